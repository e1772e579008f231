//! Errors and warnings, as words for the person who has to mend them.

use std::any::Any;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A cause and, where it lies in a file, its place. Displays as `file:line:column: cause`.
// Boxed, so that a callback's `Result<()>` is one register.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Error(Box<(String, Option<Place>)>);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Place {
    pub file: PathBuf,
    /// Line and column, both from 1.
    pub position: Option<(u32, u32)>,
}

impl Error {
    pub fn new(cause: impl Into<String>) -> Self {
        Self(Box::new((cause.into(), None)))
    }

    pub fn cause(&self) -> &str {
        &self.0.0
    }

    pub fn place(&self) -> Option<&Place> {
        self.0.1.as_ref()
    }

    /// Gives the error a place, unless it has one: the innermost is the one to go to.
    pub fn at(mut self, place: Place) -> Self {
        self.0.1.get_or_insert(place);
        self
    }

    pub fn in_file(self, file: &Path) -> Self {
        self.at(Place { file: file.to_owned(), position: None })
    }

    /// Puts `context` and a colon before the cause.
    pub fn context(mut self, context: impl fmt::Display) -> Self {
        self.0.0 = format!("{context}: {}", self.0.0);
        self
    }

    /// Runs `work`, with a panic as its error.
    #[inline]
    pub fn catch<R>(work: impl FnOnce() -> Result<R>) -> Result<R> {
        catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| Err(Self::from_panic(&*panic)))
    }

    #[cold]
    fn from_panic(payload: &(dyn Any + Send)) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied());
        Self::new(format!("panicked: {}", text.unwrap_or("no message")))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(Place { file, position }) = self.place() {
            write!(f, "{}", file.display())?;
            if let Some((line, column)) = position {
                write!(f, ":{line}:{column}")?;
            }
            f.write_str(": ")?;
        }
        f.write_str(self.cause())
    }
}

// `main` and `unwrap` print this form.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Returns early with an [`Error`] whose cause is formatted as by `format!`.
#[macro_export]
macro_rules! refuse {
    ($($cause:tt)*) => { return Err($crate::Error::new(format!($($cause)*))) };
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum WarningKind {
    NodeStopped,
    /// A handler without a node to stop failed.
    HandlerFailed,
    DrawFailed,
    PropertyDropped,
    SceneDataDropped,
    UnknownClass,
    UnknownSetting,
    /// A file that a scene names is not there.
    UnreadableFile,
    /// It is there, but is malformed or past a limit.
    BadFile,
    BrokenConnection,
    /// What a game refuses, and the editor keeps: see [`crate::Strictness`].
    Refused,
}

/// Something that went wrong while the rest carried on.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Warning {
    pub kind: WarningKind,
    pub error: Error,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} [{}]", self.error, self.kind)
    }
}

/// What a tree has to say to whoever runs it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Message {
    Print(String),
    Warning(Warning),
}
