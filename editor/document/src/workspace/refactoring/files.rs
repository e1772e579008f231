//! Moving, relinking, making, copying and deleting files.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use pyssel_scene::{
    AutoloadSource, Error, Fields, Hint, Project, ProjectPath, Records, ResourceRecord, Result,
    Stored, Symbol, Value, file, refuse,
};
use rustc_hash::FxHashSet;

use super::moves::{Moves, ancestors, rest_within};
use super::transaction::is_taken;
use super::{Content, Plan, script_names};
use crate::Workspace;

impl Workspace {
    /// Renames or moves files and folders, and has all that names them follow.
    pub fn plan_move(&self, pairs: &[(ProjectPath, ProjectPath)]) -> Result<Plan> {
        let mut targets = FxHashSet::default();
        for (from, to) in pairs {
            self.check_move(from, to)?;
            if !targets.insert(to) {
                refuse!("two of them would be {to}");
            }
        }
        let label = match pairs {
            [(from, to)] if ancestors(from).nth(1) == ancestors(to).nth(1) => {
                format!("Rename {}", from.file_name())
            }
            [(from, _)] => format!("Move {}", from.file_name()),
            _ => format!("Move {} files", pairs.len()),
        };
        let moves = Moves::new(pairs);
        let plan = self.plan_paths(&label, &moves)?;
        Ok(Plan { moves, ..plan })
    }

    fn check_move(&self, from: &ProjectPath, to: &ProjectPath) -> Result<()> {
        self.check_movable(from)?;
        self.check_free(to, from)?;
        let (source, target) = (self.library.file(from), self.library.file(to));
        let is_renaming = source.parent() == target.parent();
        if source.read_link().is_ok_and(|link| link.is_relative() && !is_renaming) {
            refuse!("{from} is a link, which would lead nowhere from another folder");
        }
        let mut types = self.library.registry().file_types().iter();
        let is_known = Content::is_in(from) || types.any(|kind| kind.covers(from));
        if let Some(extension) = from.file_name().rsplit('.').next()
            && is_known
            && source.is_file()
            && !to.has_extension(extension)
        {
            refuse!("its name must go on ending in .{extension}");
        }
        Ok(())
    }

    /// Has all that names each first path name the second. No file moves.
    pub fn plan_relink(&self, pairs: &[(ProjectPath, ProjectPath)]) -> Result<Plan> {
        let label = match pairs {
            [(from, _)] => format!("Relink {}", from.file_name()),
            _ => format!("Relink {} files", pairs.len()),
        };
        self.plan_paths(&label, &Moves::new(pairs))
    }

    fn plan_paths(&self, label: &str, moves: &Moves) -> Result<Plan> {
        self.check_no_new_loop(moves, |_| true)?;
        let properties =
            self.library.registry().classes().into_iter().flat_map(|own| &own.properties);
        let for_paths = properties.filter(|own| matches!(own.hint, Some(Hint::File(_))));
        let for_paths = for_paths.map(|property| property.name).collect();
        let mut plan = self.plan(
            label,
            |path, uses| {
                path.has_extension("luau") || uses.paths().any(|own| moves.of(own).is_some())
            },
            |_, content| {
                Relinker { moves, for_paths: &for_paths, lines: BTreeSet::new() }.run(content)
            },
        )?;
        self.warn_of_scripts(&mut plan, script_names::near_paths(moves));
        Ok(plan)
    }

    pub fn new_folder(&self, path: &ProjectPath) -> Result<()> {
        self.check_free(path, &ProjectPath::new(Project::FILE_NAME)?)?;
        let folder = self.library.file(path);
        fs::create_dir_all(&folder).map_err(|error| file::io_error("make", &folder, &error))
    }

    /// Copies a file or a folder as it is on the disk. The copy is there whole or not at all.
    pub fn duplicate_file(&self, from: &ProjectPath, to: &ProjectPath) -> Result<()> {
        self.check_movable(from)?;
        self.check_free(to, from)?;
        let (source, target) = (self.library.file(from), self.library.file(to));
        if target.exists() {
            refuse!("{to} is there already");
        }
        let hidden = target.with_file_name(format!(".{}.{}", to.file_name(), std::process::id()));
        let copy = || {
            fs::create_dir_all(if source.is_dir() {
                &hidden
            } else {
                hidden.parent().unwrap_or(Path::new(""))
            })?;
            if source.is_file() {
                fs::copy(&source, &hidden)?;
            }
            let listed = self.files.folders().iter().chain(self.files.paths());
            for path in listed.filter(|path| *path != from) {
                let Some(rest) = rest_within(path, from) else { continue };
                let (own, copy) = (self.library.file(path), hidden.join(&rest[1..]));
                if own.is_dir() { fs::create_dir_all(copy)? } else { _ = fs::copy(own, copy)? }
            }
            fs::rename(&hidden, &target)
        };
        copy().map_err(|error| {
            _ = fs::remove_file(&hidden).or_else(|_| fs::remove_dir_all(&hidden));
            file::io_error("copy", &source, &error)
        })
    }

    /// Moves a file or a folder to the system's trash. Its tabs close, unless they have edits.
    pub fn trash(&mut self, path: &ProjectPath) -> Result<()> {
        self.check_movable(path)?;
        let file = self.library.file(path);
        trash::delete(&file).map_err(|error| {
            let cause = match error {
                trash::Error::Unknown { description } | trash::Error::Os { description, .. } => {
                    description
                }
                other => std::error::Error::source(&other)
                    .map_or(other.to_string(), |own| own.to_string()),
            };
            Error::new(format!("it cannot be moved to the trash, so it stays: {cause}"))
                .in_file(&file)
        })?;
        let is_within = |own: &ProjectPath| rest_within(own, path).is_some();
        self.resource_files.retain(|own| own.is_unsaved() || !is_within(own.path()));
        let clean = self
            .all_open()
            .filter(|own| !own.has_edits() && own.file_path().is_some_and(is_within));
        Vec::from_iter(clean.map(|own| own.file_id())).into_iter().try_for_each(|id| self.close(id))
    }

    pub fn check_movable(&self, path: &ProjectPath) -> Result<()> {
        if path.as_str() == Project::FILE_NAME {
            refuse!("{path} is what makes this folder a project, so it stays as it is");
        }
        let file = self.library.file(path);
        file.symlink_metadata().map(drop).map_err(|error| file::io_error("find", &file, &error))
    }

    /// Refuses a path that is taken, that the project would not list, or that Windows would refuse.
    fn check_free(&self, path: &ProjectPath, source: &ProjectPath) -> Result<()> {
        let is_open = self.all_open().any(|own| own.file_path() == Some(path));
        if is_open || is_taken(&self.library.file(path), &self.library.file(source)) {
            refuse!("{path} is there already");
        }
        if rest_within(path, source).is_some() {
            refuse!("{source} cannot go inside itself");
        }
        if path.file_name() == Project::FILE_NAME {
            refuse!("that name is kept for a project's settings");
        }
        for part in path.as_str().split('/') {
            if part.starts_with('.') {
                refuse!("a name that starts with a dot would be hidden from the project");
            }
            if part.contains(|c: char| c.is_control() || "<>:\"|?*".contains(c))
                || part.ends_with([' ', '.'])
            {
                refuse!("a name cannot hold < > : \" | ? or *, or end in a space or a dot");
            }
        }
        Ok(())
    }
}

struct Relinker<'a> {
    moves: &'a Moves,
    /// The properties whose strings are paths.
    for_paths: &'a FxHashSet<Symbol>,
    lines: BTreeSet<String>,
}

impl Relinker<'_> {
    fn run(mut self, content: &mut Content) -> Vec<String> {
        match content {
            Content::Records(records) => self.records(records),
            Content::Settings(project) => {
                project.main_scene.iter_mut().for_each(|path| self.path(path));
                for autoload in &mut project.autoloads {
                    if let AutoloadSource::Scene(path) = &mut autoload.source {
                        self.path(path);
                    }
                }
            }
            Content::Test(test) => {
                self.path(&mut test.scene);
                let of_goals = test.goals.iter_mut().map(super::scenes::address_of);
                of_goals.flat_map(|own| &mut own.scene).for_each(|path| self.path(path));
            }
            Content::Script(text) => return script_names::move_paths(text, self.moves),
        }
        self.lines.into_iter().collect()
    }

    fn records(&mut self, records: &mut Records) {
        for resource in records.resources.values_mut() {
            match resource {
                ResourceRecord::File(path) => self.path(path),
                ResourceRecord::Embedded { fields, .. } => self.fields(fields),
            }
        }
        for id in Vec::from_iter(records.descendants(records.root())) {
            self.fields(&mut records[id].fields);
        }
    }

    fn fields(&mut self, fields: &mut Fields<Stored>) {
        let held = fields.iter().filter(|(name, _)| self.for_paths.contains(name));
        for (name, value) in Vec::from_iter(held.cloned()) {
            fields.set(name, Some(self.value(&value)));
        }
    }

    fn value(&mut self, value: &Stored) -> Stored {
        match value {
            Value::List(items) => Value::List(items.iter().map(|item| self.value(item)).collect()),
            Value::String(text)
                if let Ok(mut path) = ProjectPath::new(text)
                    && self.moves.of(&path).is_some() =>
            {
                self.path(&mut path);
                Value::String(path.as_str().into())
            }
            _ => value.clone(),
        }
    }

    fn path(&mut self, path: &mut ProjectPath) {
        if let Some(new) = self.moves.of(path) {
            self.lines.insert(format!("{path} → {new}"));
            *path = new;
        }
    }
}
