//! Each kind of file that can name another, a class, a node or a property.

use std::collections::BTreeSet;
use std::path::Path;

use pyssel_replay::Test;
use pyssel_scene::{
    AutoloadSource, Project, ProjectPath, RecordKind, Records, ResourceRecord, Result, Stored,
    Symbol, Value, file,
};
use rustc_hash::FxHashSet;

use crate::luau::{self, Kind};
use crate::merging::merge_lines;

pub enum Content {
    /// A scene or a resource file.
    Records(Records),
    Settings(Box<Project>),
    Test(Test),
    Script(String),
}

/// What a file names.
#[derive(Debug, Default)]
pub struct Uses {
    pub files: BTreeSet<ProjectPath>,
    /// The scenes that it has instances of. They are among `files`.
    pub instances: BTreeSet<ProjectPath>,
    /// Its strings that look like paths.
    pub mentions: BTreeSet<ProjectPath>,
    pub classes: Vec<Symbol>,
    /// The methods and functions that its connections call.
    pub(super) handlers: FxHashSet<Symbol>,
    /// A script's capitalised words, which may be classes.
    pub(super) type_names: FxHashSet<String>,
    /// Whether all that is unknown, as the file cannot be read.
    pub(super) is_unreadable: bool,
}

impl Content {
    pub(crate) fn is_in(path: &ProjectPath) -> bool {
        path.as_str() == Project::FILE_NAME
            || ["scene", "resource", "luau", Test::EXTENSION].iter().any(|x| path.has_extension(x))
    }

    pub(super) fn is_by_line(path: &ProjectPath) -> bool {
        path.has_extension("luau") || path.has_extension(Test::EXTENSION)
    }

    pub(crate) fn read(path: &ProjectPath, text: &str, file: &Path) -> Result<Self> {
        Ok(if path.as_str() == Project::FILE_NAME {
            let folder = file.parent().and_then(Path::file_name).unwrap_or_default();
            let mut project =
                Project { name: folder.to_string_lossy().into(), ..Project::default() };
            file::read_project_text(text, file, &mut project)?;
            Self::Settings(Box::new(project))
        } else if path.has_extension("luau") {
            Self::Script(text.into())
        } else if path.has_extension(Test::EXTENSION) {
            Self::Test(Test::from_text(text, file)?)
        } else {
            Self::Records(file::read_records(text, file)?)
        })
    }

    /// `old` is the text that it was read from. The result is sure to be readable.
    pub(super) fn write(&self, old: &str, file: &Path) -> Result<String> {
        match self {
            Self::Records(records) => {
                let text = records.text_to_save().map_err(|error| error.in_file(file))?;
                let unreadable = |error: pyssel_scene::Error| {
                    pyssel_scene::Error::new(error.cause()).context("it cannot be changed so")
                };
                file::read_records(&text, file).map_err(|error| unreadable(error).in_file(file))?;
                Ok(text)
            }
            Self::Settings(project) => Ok(file::write_project(project)),
            Self::Script(text) => Ok(text.clone()),
            // A test does not hold its comments, so only its changed lines are taken.
            Self::Test(test) => {
                let (before, after) = (Test::from_text(old, file)?.text()?, test.text()?);
                let merged = merge_lines([&before, old, &after]);
                Ok(if merged.conflicts.is_empty() { merged.text } else { after })
            }
        }
    }

    pub(crate) fn uses(&self) -> Uses {
        let mut uses = Uses::default();
        match self {
            Self::Records(records) => return Uses::of(records),
            Self::Settings(project) => {
                uses.files.extend(project.main_scene.clone());
                for autoload in &project.autoloads {
                    match &autoload.source {
                        AutoloadSource::Scene(path) => _ = uses.files.insert(path.clone()),
                        AutoloadSource::Class(class) => uses.classes.push(*class),
                    }
                }
            }
            Self::Test(test) => {
                let of_goals = test.goals.iter().filter_map(|goal| goal.node().scene.clone());
                uses.files.extend(of_goals.chain([test.scene.clone()]));
            }
            Self::Script(text) => {
                luau::strings(text).for_each(|at| uses.mention(&text[at]));
                let words = luau::code(text).into_iter().filter(|own| own.0 == Kind::TypeName);
                uses.type_names.extend(words.map(|(_, at)| text[at].into()));
            }
        }
        uses
    }
}

impl Uses {
    pub(super) fn of(records: &Records) -> Self {
        let mut uses = Self::default();
        uses.handlers.extend(records.connections.iter().map(|own| own.handler));
        for resource in records.resources.values() {
            match resource {
                ResourceRecord::File(path) => _ = uses.files.insert(path.clone()),
                ResourceRecord::Embedded { class, fields } => {
                    uses.add_class(*class);
                    fields.iter().for_each(|(_, value)| uses.look_in(value));
                }
            }
        }
        for id in records.descendants(records.root()) {
            match records[id].kind {
                RecordKind::Class(class) => uses.add_class(class),
                RecordKind::Instance(n) => uses.instances.extend(records.resource_path(n).cloned()),
                RecordKind::Change => {}
            }
            records[id].fields.iter().for_each(|(_, value)| uses.look_in(value));
        }
        uses
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &ProjectPath> {
        self.files.iter().chain(&self.mentions)
    }

    fn add_class(&mut self, class: Symbol) {
        if !self.classes.contains(&class) {
            self.classes.push(class);
        }
    }

    fn look_in(&mut self, value: &Stored) {
        match value {
            Value::String(text) => self.mention(text),
            Value::List(items) => items.iter().for_each(|item| self.look_in(item)),
            _ => {}
        }
    }

    fn mention(&mut self, text: &str) {
        const LONGEST: usize = 1024;
        let extension = text.rsplit_once('.').map_or("", |(_, extension)| extension);
        if text.len() <= LONGEST && extension.starts_with(char::is_alphabetic) {
            self.mentions.extend(ProjectPath::new(text).ok());
        }
    }
}
