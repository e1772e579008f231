//! Opening, saving and closing, with a question wherever work could be lost.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use pyssel::ui::{Button, Control};
use pyssel::{Error, Project, ProjectPath, Registry, Result};
use pyssel_document::{DocumentId, Workspace};
use pyssel_replay::Test;

use super::{Line, Severity, Shell};

use crate::commands::Command;
use crate::dialogs::{self, Answer};
use crate::docks::Dock;
use crate::settings::Settings;
use crate::watcher::ProjectWatcher;

/// What is about to close.
#[derive(Debug, Clone)]
pub enum Closing {
    /// One scene or script.
    File(DocumentId),
    /// All of them, to open the project of this file or folder.
    Project(PathBuf),
    Window,
    /// Save All, which goes through the unsaved files as closing does.
    Nothing {
        then: Option<Command>,
    },
}

/// A closing that waits on a question or a save.
#[derive(Debug, Clone)]
pub struct PendingClose {
    closing: Closing,
    /// Files whose edits may go. They stay until all is settled, so that Cancel loses nothing.
    given_up: Vec<DocumentId>,
}

/// Opens a scene within its project, or a project with the files that were last open in it. Also
/// returns why its scene did not open, if it did not.
pub fn load(
    path: &Path,
    registry: Arc<Registry>,
    settings: &Settings,
) -> Result<(Workspace, Option<Error>)> {
    let mut workspace = Workspace::open(path, registry)?;
    let recent = settings.recent(&workspace.project().directory);
    let is_project = path.is_dir() || path.ends_with(Project::FILE_NAME);
    let scene = if is_project {
        for file in recent
            .iter()
            .flat_map(|recent| &recent.open_files)
            .flat_map(|file| ProjectPath::new(file))
        {
            // A file that has gone since is only a tab the fewer.
            _ = if file.is_scene() {
                workspace.open_scene(&file)
            } else {
                workspace.open_script(&file).map(drop)
            };
        }
        let open = workspace.documents().iter().filter_map(|document| document.path());
        let was_active = open.max_by_key(|path| {
            recent.is_some_and(|r| r.active_scene.as_deref() == Some(path.as_str()))
        });
        let first = || workspace.files().paths().find(|path| path.is_scene());
        was_active.or(workspace.project().main_scene.as_ref()).or_else(first).cloned()
    } else {
        Some(
            workspace
                .library()
                .project_path(&dunce::canonicalize(path).unwrap_or(path.to_owned()))?,
        )
    };
    let problem = scene.and_then(|scene| workspace.open_scene(&scene).err());
    let level = first_level(&workspace).filter(|_| is_project && recent.is_none());
    let problem = problem.or_else(|| workspace.open_scene(&level?).err());
    Ok((workspace, problem))
}

/// Where a title menu's first button leads. A designer has come for that, and not for the menu.
fn first_level(workspace: &Workspace) -> Option<ProjectPath> {
    let tree = workspace.active().mirror().tree();
    let menu = tree.current_scene().filter(|&root| tree.get::<Control>(root).is_some())?;
    let mut buttons = tree.descendants(menu).filter_map(|id| tree.get::<Button>(id));
    buttons.find_map(|button| button.next_scene.as_ref()?.path().cloned())
}

impl Shell {
    pub fn can_open(path: &ProjectPath) -> bool {
        path.is_scene() || ["luau", Test::EXTENSION].iter().any(|own| path.has_extension(own))
    }

    /// Opens a scene, or a script at `line`. A recorded test is played back.
    pub fn open(&mut self, path: &ProjectPath, line: Option<u32>) {
        if path.is_scene() {
            self.open_scene(path);
        } else if !path.has_extension(Test::EXTENSION) {
            self.open_script(path, line);
        } else if let Err(error) = self.watch_test(path) {
            self.alert("The test cannot be played", &error);
        }
    }

    pub fn open_scene(&mut self, path: &ProjectPath) {
        self.notice = None;
        self.dock_to_show = Some(Dock::Viewport);
        if let Err(error) = self.workspace.open_scene(path) {
            self.alert("The scene cannot be opened", &error);
        }
    }

    /// Opens a scene file, and its project if that is another.
    pub fn open_file(&mut self, file: &Path) {
        let is_ours = Project::containing(file).is_ok_and(|project| {
            project.directory == self.workspace.project().directory
                || !project.directory.join(Project::FILE_NAME).exists()
        });
        match self.workspace.library().project_path(file) {
            Ok(path) if is_ours => self.open_scene(&path),
            _ => self.close(Closing::Project(file.to_owned())),
        }
    }

    /// Saves a scene, a script or a resource to its file, asking for one if it has none. Then goes
    /// on with `then`.
    pub fn save(&mut self, id: DocumentId, then: Option<PendingClose>) {
        match self.workspace.path_of(id).cloned() {
            None => dialogs::ask_where_to_save(self, id, then),
            Some(path) if self.is_ready_to_save(id, &then) => self.save_to(id, &path, then),
            Some(_) => {}
        }
    }

    pub fn save_to(&mut self, id: DocumentId, path: &ProjectPath, then: Option<PendingClose>) {
        self.journal_before_saving();
        if let Err(error) = self.workspace.save(id, path) {
            return self.alert("The file was not saved", &error);
        }
        self.notice = None;
        // A script's classes change now.
        self.refresh();
        self.notice.get_or_insert(Line::new(Severity::Info, format!("Saved {path}")));
        then.into_iter().for_each(|pending| self.go_on_closing(pending));
    }

    pub fn close(&mut self, closing: Closing) {
        if matches!(closing, Closing::Window | Closing::Project(_)) && !self.tunings().is_empty() {
            self.dialog = None;
            self.stop();
            return dialogs::review_tunings(self);
        }
        self.go_on_closing(PendingClose { closing, given_up: Vec::new() });
    }

    /// Shows an error that must not be missed.
    pub fn alert(&mut self, title: &'static str, error: &Error) {
        self.fail(error);
        dialogs::ask(self, title, self.describe(error), Vec::new());
    }

    pub(super) fn project_opened(&mut self, problem: Option<Error>) {
        self.log.clear();
        self.problems = super::problems::new_survey(&self.context);
        self.log_script_errors();
        self.play.errors.clear();
        let (changed, context) = (self.files_changed.clone(), self.context.clone());
        // Without one, changes are still noticed when the window gets the focus.
        self.watcher = ProjectWatcher::new(move || {
            changed.store(true, Ordering::Relaxed);
            context.request_repaint();
        })
        .ok();
        self.follow_files();
        problem.into_iter().for_each(|error| self.alert("The scene cannot be opened", &error));
        self.open_journal();
        self.start_refactoring();
    }

    pub(super) fn follow_files(&mut self) {
        self.problems.files_changed();
        if let Some(watcher) = &mut self.watcher {
            watcher.follow(self.workspace.library(), self.workspace.files());
        }
    }

    fn go_on_closing(&mut self, mut pending: PendingClose) {
        let is_at_risk = |(id, _): &(DocumentId, &str)| {
            !matches!(pending.closing, Closing::File(only) if only != *id)
                && !pending.given_up.contains(id)
        };
        let Some((id, title)) = self.workspace.unsaved().find(is_at_risk) else {
            return self.finish_closing(pending.closing);
        };
        let text = format!(
            "{title} has changes that are not saved. They are lost if it is closed without saving."
        );
        let after_saving = pending.clone();
        pending.given_up.push(id);
        if let Closing::Nothing { .. } = pending.closing {
            return self.save(id, Some(pending));
        }
        let answers = vec![
            Answer::new("Save", move |shell| shell.save(id, Some(after_saving))),
            Answer::new("Don't Save", move |shell| shell.go_on_closing(pending)),
        ];
        dialogs::ask(self, "Save before closing?", text, answers);
    }

    fn finish_closing(&mut self, closing: Closing) {
        match closing {
            Closing::File(id) => {
                let script = self
                    .workspace
                    .scripts()
                    .iter()
                    .find(|script| script.id() == id)
                    .map(|script| script.path());
                self.closed_files
                    .extend(script.or_else(|| self.workspace.document(id)?.path()).cloned());
                let closed = self.workspace.close(id);
                self.report(closed);
            }
            Closing::Project(path) => {
                match load(&path, self.workspace.base_registry().clone(), &self.settings) {
                    Ok((workspace, problem)) => {
                        self.forget_run();
                        self.close_journal();
                        (self.play.last_start, self.dock_to_show) = (None, Some(Dock::Viewport));
                        (self.workspace, self.notice) = (workspace, None);
                        self.closed_files.clear();
                        (self.view, self.tool) = (self.view.remembered(), super::Tool::Select);
                        self.project_opened(problem);
                    }
                    Err(error) => self.alert("The project cannot be opened", &error),
                }
            }
            Closing::Nothing { then } => then.into_iter().for_each(|command| self.queue(command)),
            Closing::Window => {
                self.may_exit = true;
                self.close_journal();
                self.context.send_viewport_cmd(egui::ViewportCommand::Close);
            }
        }
    }
}
