//! Scripts in the shell: opening them, making them, evaluating lines, and taking up their changes.

use pyssel::{Class, Error, Place, ProjectPath, Result};
use pyssel_document::{Refreshed, ScriptFile, Workspace};

use super::{Line, Severity, Shell};
use crate::docks::Dock;

impl Shell {
    pub fn shown_script(&self) -> Option<&ScriptFile> {
        let scripts = self.workspace.scripts();
        scripts.iter().find(|script| Some(script.id()) == self.script).or(scripts.last())
    }

    pub fn open_script(&mut self, path: &ProjectPath, line: Option<u32>) {
        match self.workspace.open_script(path) {
            Ok(id) => {
                (self.script, self.line_to_show, self.dock_to_show) =
                    (Some(id), line, Some(Dock::Script))
            }
            Err(error) => self.alert("The script cannot be opened", &error),
        }
        self.context.request_repaint();
    }

    /// The scene or script that a place is in, if the editor can open it.
    pub fn file_at(&self, place: &Place) -> Option<ProjectPath> {
        let library = self.workspace.library();
        let path = library.project_path(&library.directory().join(&place.file)).ok()?;
        Self::can_open(&path).then_some(path)
    }

    pub fn go_to(&mut self, place: &Place) {
        if let Some(path) = self.file_at(place) {
            self.open(&path, place.position.map(|(line, _)| line));
        }
    }

    /// Why a script does not compile or, if it does, what last stopped a node in it.
    pub fn error_in(&self, script: &ProjectPath) -> Option<&Error> {
        let of_nodes = self.play.errors.iter().map(|failed| &failed.error);
        let mut errors = self
            .workspace
            .script_errors()
            .chain(of_nodes)
            .chain(self.workspace.active().mirror().errors());
        errors.find(|error| {
            error.place().and_then(|place| self.file_at(place)).as_ref() == Some(script)
        })
    }

    pub fn new_class(&mut self, path: &str, parent: &'static Class) -> Result<()> {
        let path = self.workspace.new_class(path, parent)?;
        self.refresh();
        self.open_script(&path, None);
        Ok(())
    }

    pub(super) fn open_outside(&mut self) -> Result<()> {
        let Some(path) = self.shown_script().map(|script| script.path().clone()) else {
            return Ok(());
        };
        let definitions = self.workspace.write_type_definitions()?;
        let file = self.workspace.library().file(&path);
        open::that_detached(&file).map_err(|error| {
            Error::new(format!("no program could open it: {error}")).in_file(&file)
        })?;
        self.notice = Some(Line::new(
            Severity::Info,
            format!("Opened {path}. Its types, for luau-lsp, are in {definitions}"),
        ));
        Ok(())
    }

    /// In the game while one runs, and otherwise in the open scene.
    pub fn evaluate(&mut self, line: &str) {
        self.log.push(Line::new(Severity::Typed, line.to_owned()));
        match self.play.game() {
            Some(game) => game.change(pyssel_replay::Change::Console(line.into())),
            None => {
                let outcome = self.workspace.evaluate(line);
                self.collect_messages();
                self.report_failure(outcome);
            }
        }
    }

    pub(super) fn log_script_errors(&mut self) {
        let lines: Vec<_> = self
            .workspace
            .script_errors()
            .map(|error| self.line_about(Severity::Error, error))
            .collect();
        lines.into_iter().for_each(|line| self.log.push(line));
    }

    /// Takes in what has changed on disk.
    pub fn refresh(&mut self) {
        self.take_in(Workspace::refresh);
    }

    pub(super) fn take_in(
        &mut self,
        refresh: impl FnOnce(&mut Workspace) -> Refreshed,
    ) -> Refreshed {
        let known: Vec<_> = self.workspace.script_errors().cloned().collect();
        let classes = self.workspace.library().registry().clone();
        let refreshed = refresh(&mut self.workspace);
        self.offer_after_refresh(classes, &refreshed);
        self.follow_files();
        self.tell_of_outside_changes(&refreshed);
        if refreshed.has_new_classes {
            self.play.errors.clear();
            self.notice.take_if(|line| line.severity == Severity::Error);
        }
        for mended in
            known.iter().filter(|old| !self.workspace.script_errors().any(|error| error == *old))
        {
            let text = self.describe(mended);
            self.log.withdraw(&text);
        }
        let new: Vec<_> = self
            .workspace
            .script_errors()
            .filter(|error| !known.contains(error))
            .cloned()
            .collect();
        refreshed.errors.iter().chain(&new).for_each(|error| self.fail(error));
        refreshed
    }
}
