//! What each command does.

use pyssel::Result;
use pyssel_document::Document;

use super::{Closing, Line, Severity, Shell};
use crate::commands::Command;
use crate::dialogs;

impl Shell {
    /// Has a command run at the start or the end of a frame, when no dock is half drawn.
    pub fn queue(&mut self, command: Command) {
        self.queued.push(command);
        self.context.request_repaint();
    }

    pub fn take_queued(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.queued)
    }

    pub fn can_run(&self, command: Command) -> bool {
        self.obstacle(command).is_none()
    }

    /// Why a command cannot run just now.
    pub fn obstacle(&self, command: Command) -> Option<&'static str> {
        use Command::*;
        let document = self.workspace.active();
        let (can_run, why_not) = match command {
            Node(command) if command.is_for_files(self) => return None,
            Node(command) => return command.obstacle(self),
            View(command) => return command.obstacle(self),
            Undo => {
                (self.workspace.undo_label().is_some(), "There is nothing to undo in this scene.")
            }
            Redo => {
                (self.workspace.redo_label().is_some(), "There is nothing to redo in this scene.")
            }
            Tile(_) if document.selected_tile_layer().is_none() => {
                (false, "Select a tile layer first.")
            }
            Tile(command) => (command.can_run(self), "There are no tiles for it to act on."),
            Play(command) if self.play.session.is_none() => {
                (command.can_run(self), "Play the game first.")
            }
            Play(command) => (command.can_run(self), "It does not apply to the run as it is now."),
            NextScene | PreviousScene => {
                (self.workspace.documents().len() > 1, "No other scene is open.")
            }
            Find | OpenOutside => (self.shown_script().is_some(), "Open a script first."),
            SaveAs => (
                !(self.works_on_script && self.shown_script().is_some()),
                "Only a scene can be saved under another name.",
            ),
            Conflicts => (self.has_conflicts(), "No open file has merge conflicts."),
            Reopen => (!self.closed_files.is_empty(), "No file has been closed."),
            _ => return None,
        };
        (!can_run).then_some(why_not)
    }

    /// Whether what the command switches on is on.
    pub fn is_on(&self, command: Command) -> bool {
        match command {
            Command::Play(command) => command.is_on(self),
            Command::LightTheme => self.settings.light_theme,
            Command::Node(command) => command.is_on(self),
            Command::View(command) => command.is_on(self),
            Command::Tile(command) => command.is_on(self),
            _ => false,
        }
    }

    /// Runs a command that is no one dock's.
    pub fn run(&mut self, command: Command) -> Result<()> {
        let script = self.shown_script().filter(|_| self.works_on_script).map(|script| script.id());
        let in_hand = script.unwrap_or(self.workspace.active().id());
        let id = self.workspace.active().id();
        match command {
            Command::NewScene => self.workspace.new_scene()?,
            Command::NewMenuScene => self.workspace.new_menu_scene()?,
            Command::OpenScene => dialogs::ask_for_scene(self),
            Command::QuickOpen => dialogs::quick_open(self),
            Command::Import => dialogs::ask_what_to_import(self),
            Command::Save => self.save(in_hand, None),
            Command::SaveAs => dialogs::ask_where_to_save(self, id, None),
            Command::Close => self.close(Closing::File(in_hand)),
            Command::SaveAll => self.close(Closing::Nothing { then: None }),
            Command::Reopen => {
                self.closed_files.pop().into_iter().for_each(|path| self.open(&path, None))
            }
            Command::NewClass => dialogs::new_class(self),
            Command::RenameMember => dialogs::rename_in_script(
                self,
                self.shown_script().filter(|_| self.works_on_script).map(|own| own.path().clone()),
            ),
            Command::OpenOutside => self.open_outside()?,
            Command::NextScene | Command::PreviousScene => {
                let mut open: Vec<_> =
                    self.workspace.documents().iter().map(Document::id).collect();
                if command == Command::PreviousScene {
                    open.reverse();
                }
                let mut ring = open.into_iter().cycle();
                let next = ring.by_ref().find(|other| *other == id).and(ring.next());
                self.workspace.activate(next.unwrap_or(id))?;
            }
            Command::NewProject => dialogs::ask_for_new_project(self),
            Command::OpenProject => dialogs::ask_for_project(self),
            Command::RecentProjects => dialogs::recent_projects(self),
            Command::ProjectSettings => {
                // From the file, so that one which cannot be read is never written over.
                let project = pyssel::Project::containing(&self.workspace.project().directory)?;
                dialogs::open(self, dialogs::ProjectSettings::of(&project));
            }
            Command::Palette => dialogs::palette(self),
            Command::Preferences => dialogs::open(self, dialogs::Preferences::default()),
            Command::LightTheme => self.settings.light_theme ^= true,
            Command::Conflicts => dialogs::open(self, dialogs::Conflicts::default()),
            Command::Export => dialogs::export(self),
            Command::RefreshFiles => self.refresh(),
            Command::Quit => self.close(Closing::Window),

            Command::Undo => {
                self.notice = self
                    .workspace
                    .undo_label()
                    .map(|label| Line::new(Severity::Info, format!("Undone: {label}")));
                // What was being dragged may be gone.
                egui::DragAndDrop::clear_payload(&self.context);
                if let Some(other) = self.workspace.undo()? {
                    let text =
                        format!("Undone here, but not in {other}, whose file has changed since");
                    self.notice = Some(Line::new(Severity::Warning, text));
                }
            }
            Command::Redo => {
                self.notice = self
                    .workspace
                    .redo_label()
                    .map(|label| Line::new(Severity::Info, format!("Redone: {label}")));
                egui::DragAndDrop::clear_payload(&self.context);
                self.workspace.redo()?;
            }

            Command::Play(command) => command.run(self)?,
            Command::Tile(command) => command.run(self)?,
            // These are the docks' own.
            Command::Find
            | Command::ClassReference
            | Command::ResetLayout
            | Command::Node(_)
            | Command::View(_) => {}
        }
        // A step may bring back the selection of a tile layer, which is no wish to paint it.
        if matches!(command, Command::Undo | Command::Redo) {
            self.follow_tile_layer(true);
        }
        Ok(())
    }
}
