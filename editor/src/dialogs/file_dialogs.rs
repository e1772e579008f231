//! Asking for files and folders: with the system's dialogs, or without them in the editor's own.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, TryRecvError};
use pyssel::{Error, ProjectPath, file};
use pyssel_document::DocumentId;
use rfd::{AsyncFileDialog, FileHandle};
use strum::IntoEnumIterator;

use super::{
    Answer, Dialog, Item, Outcome, ask, buttons, pick, prompt, prompt_until_accepted, quick_open,
};
use crate::icons::Icon;
use crate::shell::{Closing, PendingClose, Shell};
use crate::widgets::title_case;
use crate::{Template, theme};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileDialogs {
    System,
    /// The editor's own, as on a Linux system with neither a desktop portal nor zenity.
    BuiltIn,
}

/// rfd answers "cancelled" when it has no way to show a dialog. No person answers this fast.
const TOO_SOON: Duration = Duration::from_millis(400);

enum Reply {
    Chosen(PathBuf),
    NoDialog,
}

type TakeReply = Box<dyn FnOnce(&mut Shell, Reply)>;

/// Holds the editor's input while a system dialog is open, and lets it go on drawing.
struct Waiting {
    title: &'static str,
    replies: Receiver<Reply>,
    then: Option<TakeReply>,
}

impl Dialog for Waiting {
    fn title(&self) -> &str {
        self.title
    }

    fn show(&mut self, ui: &mut egui::Ui, _: &mut Shell) -> Outcome {
        ui.weak("Choose in the dialog that has opened.");
        let cancelled = buttons(ui, &["Cancel"]).is_some();
        match self.replies.try_recv() {
            Ok(reply) if let Some(then) = self.then.take() => {
                Outcome::Done(Box::new(|shell| then(shell, reply)))
            }
            Err(TryRecvError::Empty) if !cancelled => Outcome::StillOpen,
            _ => Outcome::Cancelled,
        }
    }
}

fn system_dialog<F: Future<Output = Option<FileHandle>> + Send + 'static>(
    shell: &mut Shell,
    title: &'static str,
    open: impl FnOnce(AsyncFileDialog) -> F,
    then: impl FnOnce(&mut Shell, Reply) + 'static,
) {
    if shell.file_dialogs == FileDialogs::BuiltIn {
        return then(shell, Reply::NoDialog);
    }
    // Made on this thread, as macOS requires, and awaited on another.
    let dialog = open(
        AsyncFileDialog::new().set_title(title).set_directory(&shell.workspace.project().directory),
    );
    let ((sender, replies), context, opened) =
        (crossbeam_channel::bounded(1), shell.context.clone(), Instant::now());
    std::thread::spawn(move || {
        let chosen =
            pollster::block_on(dialog).map(|handle| Reply::Chosen(handle.path().to_owned()));
        chosen
            .or((opened.elapsed() < TOO_SOON).then_some(Reply::NoDialog))
            .into_iter()
            .for_each(|reply| _ = sender.send(reply));
        drop(sender);
        context.request_repaint();
    });
    super::open(shell, Waiting { title, replies, then: Some(Box::new(then)) });
}

pub fn ask_for_scene(shell: &mut Shell) {
    let open = |dialog: AsyncFileDialog| dialog.add_filter("Scenes", &["scene"]).pick_file();
    system_dialog(shell, "Open a scene", open, |shell, reply| match reply {
        Reply::Chosen(file) => shell.open_file(&file),
        Reply::NoDialog => quick_open(shell),
    });
}

pub(super) fn browse_for_import(shell: &mut Shell) {
    let filter = ("Tiled, LDtk and Godot", pyssel_import::Format::EXTENSIONS);
    let open = |dialog: AsyncFileDialog| dialog.add_filter(filter.0, filter.1).pick_file();
    system_dialog(shell, "Import a file", open, |shell, reply| match reply {
        Reply::Chosen(file) => super::importing::import_file(shell, file),
        Reply::NoDialog => {
            super::importing::choose(shell, Some("This system has no file dialog. Type the path."))
        }
    });
}

/// `then` has `None` where the system has no dialog.
pub(super) fn browse_for_folder(
    shell: &mut Shell,
    title: &'static str,
    then: impl FnOnce(&mut Shell, Option<PathBuf>) + 'static,
) {
    system_dialog(shell, title, AsyncFileDialog::pick_folder, |shell, reply| match reply {
        Reply::Chosen(folder) => then(shell, Some(folder)),
        Reply::NoDialog => then(shell, None),
    });
}

pub fn ask_for_project(shell: &mut Shell) {
    ask_for_folder(shell, ["Open a project", "The project's folder.", "Open"], |shell, folder| {
        shell.close(Closing::Project(folder))
    });
}

pub fn ask_for_new_project(shell: &mut Shell) {
    let options = Template::iter().map(|template| {
        let badge = (Icon::FolderPlus, theme::colors().text_weak);
        (
            Item {
                badge,
                name: title_case(&template.to_string()),
                place: template.about().into(),
                about: "",
            },
            template,
        )
    });
    pick(shell, "Start a project from".into(), options.collect(), |shell, template| {
        let words = ["Make a project", "The folder to make it in.", "Create"];
        ask_for_folder(shell, words, move |shell, folder| make_project(shell, template, folder));
    });
}

/// In a folder that holds other things, the project gets a folder of its own.
fn make_project(shell: &mut Shell, template: Template, folder: PathBuf) {
    if folder.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        let words = [
            "Name the project",
            "That folder has files, so the project gets a new one within it.",
            "Create",
        ];
        return prompt(shell, words, title_case(&template.to_string()), move |shell, name| {
            make_project(shell, template, folder.join(name))
        });
    }
    match template.create(&folder) {
        Ok(()) => shell.close(Closing::Project(folder)),
        Err(error) => shell.alert("The project was not made", &error),
    }
}

fn ask_for_folder(
    shell: &mut Shell,
    words: [&'static str; 3],
    then: impl FnOnce(&mut Shell, PathBuf) + 'static,
) {
    browse_for_folder(shell, words[0], move |shell, folder| match folder {
        Some(folder) => then(shell, folder),
        None => {
            let directory = &shell.workspace.project().directory;
            let beside = directory.parent().unwrap_or(directory).to_owned();
            let start = beside.join("").display().to_string();
            prompt(shell, words, start, move |shell, text| then(shell, beside.join(text)));
        }
    });
}

pub fn ask_where_to_save(shell: &mut Shell, id: DocumentId, then: Option<PendingClose>) {
    let suggested = shell.workspace.library().directory().join(suggested_path(shell, id, None));
    let open = move |dialog: AsyncFileDialog| {
        let name = suggested.file_name().unwrap_or_default().to_string_lossy();
        let folder = suggested.parent().unwrap_or(Path::new("."));
        dialog
            .add_filter("Scenes", &["scene"])
            .set_directory(folder)
            .set_file_name(name)
            .save_file()
    };
    system_dialog(shell, "Save the scene as", open, move |shell, reply| match reply {
        Reply::Chosen(file) => {
            let path = shell.workspace.library().project_path(&file);
            save_as(shell, id, path, then);
        }
        Reply::NoDialog => prompt_where_to_save(shell, id, None, then),
    });
}

/// Asks in the editor's own dialog, starting in `folder` if one is given.
pub fn prompt_where_to_save(
    shell: &mut Shell,
    id: DocumentId,
    folder: Option<&str>,
    then: Option<PendingClose>,
) {
    let words = ["Save the scene as", "A path in the project. Folders are made as needed.", "Save"];
    prompt_until_accepted(shell, words, suggested_path(shell, id, folder), move |shell, text| {
        ProjectPath::new(text).map(|path| save_as(shell, id, Ok(path), then.clone()))
    });
}

fn suggested_path(shell: &Shell, id: DocumentId, folder: Option<&str>) -> String {
    let Some(document) = shell.workspace.document(id) else { return String::new() };
    match (document.path(), folder) {
        (Some(path), None) => path.to_string(),
        (Some(path), Some(folder)) => format!("{folder}{}", path.file_name()),
        (None, _) => {
            let stem = format!(
                "{}{}",
                folder.unwrap_or_default(),
                document.records()[document.records().root()].name
            );
            let others = (2..).map(|number| format!("{stem}-{number}.scene"));
            let is_free =
                |path: &String| !shell.workspace.library().directory().join(path).exists();
            [format!("{stem}.scene")].into_iter().chain(others).find(is_free).unwrap_or_default()
        }
    }
}

fn save_as(
    shell: &mut Shell,
    id: DocumentId,
    path: pyssel::Result<ProjectPath>,
    then: Option<PendingClose>,
) {
    let prepared = path.and_then(|path| {
        let path = if path.is_scene() { path } else { ProjectPath::new(&format!("{path}.scene"))? };
        let file = shell.workspace.library().file(&path);
        let folder = file.parent().unwrap_or(&file);
        std::fs::create_dir_all(folder).map_err(|error| file::io_error("make", folder, &error))?;
        Ok::<_, Error>((path, file.exists()))
    });
    match prepared {
        Err(error) => shell.alert("The scene was not saved", &error),
        Ok((path, _))
            if shell.workspace.document(id).is_some_and(|own| own.path() == Some(&path)) =>
        {
            shell.save(id, then)
        }
        Ok((path, false)) => shell.save_to(id, &path, then),
        // Not every system's dialog asks, and none knows of the extension that was added.
        Ok((path, true)) => {
            let (text, then_too) = (
                format!("{path} is there already. Replacing it loses what it holds."),
                then.clone(),
            );
            let answers = vec![
                Answer::new("Choose Another…", move |shell| {
                    ask_where_to_save(shell, id, then_too)
                }),
                Answer::new("Replace", move |shell| shell.save_to(id, &path, then)),
            ];
            ask(shell, "Replace the file?", text, answers);
        }
    }
}
