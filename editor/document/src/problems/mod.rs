//! What is wrong in a project, and how to mend it.
//!
//! ```text
//! records ── Examiner ──▶ Problem ──▶ Repair ── mending ──▶ records
//!               ▲            │
//!   Finder: any file       Survey: all files, kept current on a thread
//! ```
//!
//! A problem names its site by path, so it can be mended in a file and in that file's open draft.

mod applying;
mod conversion;
mod examiner;
mod finder;
mod findings;
mod live_nodes;
mod locating;
mod mending;
mod renames;
mod repairs;
mod settings;
mod survey;

use std::fmt;
use std::sync::Arc;

pub use finder::find_problems;
pub use findings::{Alike, Findings};
use pyssel_scene::file::Subject;
use pyssel_scene::{
    Class, ClassKind, ConnectionRecord, Error, Library, Place, ProjectPath, Property, RecordId,
    RecordKind, Records, Stored, Symbol, U16Vec2,
};
pub use repairs::Repair;
pub use survey::Survey;

use crate::DocumentId;

#[derive(Clone)]
pub struct Problem {
    /// `None` in a scene that has never been saved.
    pub file: Option<ProjectPath>,
    /// The open scene or resource file that it was found in.
    pub document: Option<DocumentId>,
    /// Line and column, in a file that is not open.
    pub position: Option<(u32, u32)>,
    pub message: String,
    pub(crate) site: Site,
    pub(crate) property: Option<Symbol>,
    /// The node whose row is marked, among the records that it was found in.
    pub(crate) node: Option<RecordId>,
    /// What to find its line by.
    subject: Option<Subject>,
    pub(crate) fault: Fault,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Site {
    File,
    /// By its path from the root. A change may have the path of one of the scene's own nodes.
    Node {
        path: String,
        is_change: bool,
    },
    Resource(u32),
    Connection {
        source: String,
        signal: Symbol,
        target: String,
        handler: Symbol,
    },
}

#[derive(Clone)]
pub(crate) enum Fault {
    UnknownClass {
        class: Symbol,
        kind: ClassKind,
        sets: Vec<Symbol>,
    },
    UnknownProperty {
        class: &'static Class,
        value: Stored,
        sets: Vec<Symbol>,
    },
    WrongType {
        property: &'static Property,
        value: Stored,
    },
    MissingNode(MissingNode),
    /// Or one that is there and cannot be loaded.
    MissingFile(ProjectPath),
    UnknownSignal(&'static Class),
    UnknownHandler(&'static Class),
    /// The cells of a source that lie past its `count` of columns and rows. `roomy` sources have them.
    MissingTiles {
        source: u16,
        count: U16Vec2,
        roomy: Vec<u16>,
    },
    UnknownSetting(String),
    Conflict,
    /// Only editing the file mends it.
    Other,
    /// What a node still needs in order to work. The file is sound.
    Advice,
}

/// An override, a reference or a connection leads to a node that is not there.
#[derive(Clone)]
pub(crate) struct MissingNode {
    /// The instance that should have it, or else the root.
    top: RecordId,
    /// The path of `top`, which ends in `/` unless it is empty.
    prefix: String,
    /// From `top` to the first node that is missing.
    path: String,
    /// The properties that an override sets in it.
    sets: Vec<Symbol>,
    /// The nodes that `top` has, by path.
    present: Arc<[(String, &'static Class)]>,
}

impl Problem {
    pub(crate) fn in_file(file: Option<&ProjectPath>, fault: Fault, message: String) -> Self {
        let (document, position, property, node, subject) = Default::default();
        let (file, site) = (file.cloned(), Site::File);
        Self { file, document, position, message, site, property, node, subject, fault }
    }

    /// An error that was met in reading or loading `file`, and may lie in another.
    pub(crate) fn of_error(library: &Library, file: Option<&ProjectPath>, error: &Error) -> Self {
        let lies_in = error.place().and_then(|place| library.project_path(&place.file).ok());
        let mut problem =
            Self::in_file(file.or(lies_in.as_ref()), Fault::Other, error.cause().into());
        match lies_in {
            Some(other) if problem.file.as_ref() != Some(&other) => {
                problem.message = format!("in {other}: {}", error.cause());
            }
            _ => problem.position = error.place().and_then(|place| place.position),
        }
        problem
    }

    /// Whether it is only advice: the game runs, and nothing in the file is passed over.
    pub fn is_warning(&self) -> bool {
        matches!(self.fault, Fault::Advice)
    }

    pub fn is_conflict(&self) -> bool {
        matches!(self.fault, Fault::Conflict)
    }

    /// The node, the resource or the connection that it is in. Empty for a file as a whole.
    pub fn part(&self) -> String {
        match &self.site {
            Site::File => String::new(),
            Site::Node { path, .. } if path == "." => "the root".into(),
            Site::Node { path, .. } => path.clone(),
            Site::Resource(number) => format!("resource {number}"),
            Site::Connection { source, signal, target, handler } => {
                format!("{source}: {} → {target}: {}", signal.name(), handler.name())
            }
        }
    }

    /// As the command line tells it.
    pub fn to_error(&self, library: &Library) -> Error {
        let warning = if self.is_warning() { "warning: " } else { "" };
        let part = Some(self.part()).filter(|part| !part.is_empty());
        let part = part.map(|part| format!(" ({part})")).unwrap_or_default();
        let file = self.file.as_ref().map_or_else(|| "Untitled".into(), |path| library.file(path));
        let place = Place { file, position: self.position.or(Some((1, 1))) };
        Error::new(format!("{warning}{}{part}", self.message)).at(place)
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let file = self.file.as_ref().map_or("Untitled", ProjectPath::as_str);
        write!(f, "{file}: {}: {}", self.part(), self.message)
    }
}

impl Site {
    pub fn of_node(records: &Records, id: RecordId) -> Self {
        Self::Node { path: records.path_of(id), is_change: records[id].kind == RecordKind::Change }
    }

    pub fn of_connection(records: &Records, connection: &ConnectionRecord) -> Self {
        let [source, target] = [&connection.source, &connection.target]
            .map(|end| records.link_path(records.root(), end));
        Self::Connection { source, signal: connection.signal, target, handler: connection.handler }
    }
}

fn last_step(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
