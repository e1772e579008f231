//! What scenes, resource files and scripts have in common: a text, and a file that may change.

use std::path::Path;
use std::sync::Arc;

use pyssel_scene::file::{self, FileKind};
use pyssel_scene::{Error, Library, ProjectPath, Records, Result};

use crate::DocumentId;

/// A file at one time: missing, unreadable, or its text. The last that was read or written here is
/// the base of a merge with whatever another program makes of it.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct OnDisk(pub Option<Result<Arc<str>>>);

impl OnDisk {
    pub fn read(file: &Path) -> Self {
        Self(file.exists().then(|| file::read_text(file).map(Arc::from)))
    }

    pub fn text(&self) -> Option<&Arc<str>> {
        self.0.as_ref()?.as_ref().ok()
    }

    /// Whether saving over the file would lose something that has not been seen here.
    pub fn is_outdated(&self, file: &Path) -> bool {
        let now = Self::read(file);
        now.0.is_some() && now != *self
    }

    /// Writes the file, unless another program has changed it.
    pub fn replace(&mut self, file: &Path, text: &str) -> Result<()> {
        if self.is_outdated(file) {
            return Err(Error::new("another program has changed it").in_file(file));
        }
        file::replace_file(file, text).map(|()| *self = text.into())
    }
}

impl From<&str> for OnDisk {
    fn from(text: &str) -> Self {
        Self(Some(Ok(text.into())))
    }
}

/// An open file's content, which is cheap to take and can be made a text on another thread.
pub(crate) enum Draft {
    Records(Arc<Records>),
    Text(String),
}

impl Draft {
    pub fn into_text(self) -> String {
        match self {
            Self::Records(records) => file::write_records(&records),
            Self::Text(text) => text,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OpenKind {
    Scene,
    Resource,
    Script,
    /// The project's, while their dialog is open.
    Settings,
    /// Values that were tuned in a game, and await a decision.
    Tunings,
}

pub(crate) trait OpenFile {
    fn kind(&self) -> OpenKind;
    fn file_id(&self) -> DocumentId;
    fn file_path(&self) -> Option<&ProjectPath>;
    /// Its file has moved.
    fn set_path(&mut self, path: ProjectPath);
    fn has_edits(&self) -> bool;
    /// Changes whenever the draft does.
    fn edition(&self) -> u64;
    fn draft(&self) -> Draft;
    fn seen(&self) -> OnDisk;

    /// Takes another content. In a scene that is an undo step.
    fn take_text(&mut self, text: &str, label: &str) -> Result<()>;
    /// Takes `now` as the file that has been seen, and says whether the content is just that.
    fn set_seen(&mut self, now: OnDisk, is_saved: bool);
    /// A file that has been deleted or moved leaves this as perhaps the only copy.
    fn set_gone(&mut self, is_gone: bool);
}

pub(crate) fn parse(
    library: &Library,
    path: Option<&ProjectPath>,
    text: &str,
    kind: FileKind,
) -> Result<Records> {
    let name = path.map_or_else(|| "Untitled".into(), |path| library.file(path));
    let records = file::read_records(text, &name)?;
    if records.kind != kind {
        let cause = format!("it is a {} file, not a {kind}", records.kind);
        return Err(Error::new(cause).in_file(&name));
    }
    Ok(records)
}
