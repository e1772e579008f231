//! What can be done to files and folders, from a row's menu or with the keys.

use egui::Ui;
use pyssel::{Project, ProjectPath, Result};
use pyssel_document::Listed;

use super::listing::{Entry, folder_of};
use crate::commands::Command;
use crate::dialogs::{self, Action, Listing};
use crate::docks::NodeCommand;
use crate::shell::Shell;
use crate::widgets::count_of;

/// `selected` has the row's own path, or a folder above it.
pub(super) fn menu(ui: &mut Ui, shell: &mut Shell, entry: &Entry, selected: Vec<ProjectPath>) {
    let path = &entry.path;
    if !entry.is_folder && Shell::can_open(path) && ui.button("Open").clicked() {
        shell.open(path, None);
    }
    if !entry.is_folder && path.is_scene() && ui.button("Instance in This Scene").clicked() {
        let document = shell.document();
        let added = document.add_instance(document.parent_for_new_node(), path);
        shell.report(added);
    }
    if path.has_extension("luau") && ui.button(Command::RenameMember.describe().label).clicked() {
        dialogs::rename_in_script(shell, Some(path.clone()));
    }
    if path.as_str() == Project::FILE_NAME {
        if ui.button("Project Settings…").clicked() {
            shell.queue(Command::ProjectSettings);
        }
    } else {
        if ui.button("Show What Uses It…").clicked() {
            show_users(shell, &selected);
        }
        ui.separator();
        let mut item = |label: &str, command| {
            let keys = Command::Node(command).keys(ui.ctx());
            ui.add(egui::Button::new(label).shortcut_text(keys)).accessible_name(label).clicked()
        };
        let mut outcome = Ok(());
        if item(
            if selected.len() > 1 { "Move To…" } else { "Rename or Move…" },
            NodeCommand::Rename,
        ) {
            outcome = rename_or_move(shell, selected.clone());
        }
        if selected.len() == 1 && item("Duplicate…", NodeCommand::Duplicate) {
            outcome = duplicate(shell, path);
        }
        if item("Delete…", NodeCommand::Delete) {
            outcome = delete(shell, selected);
        }
        shell.report(outcome);
    }
    ui.separator();
    folder_items(ui, shell, folder_at(shell, path).as_ref());
    if ui.button("Copy Path").clicked() {
        ui.ctx().copy_text(path.to_string());
    }
}

pub(super) fn folder_items(ui: &mut Ui, shell: &mut Shell, folder: Option<&ProjectPath>) {
    if ui.button("New Folder…").clicked() {
        new_folder(shell, folder);
    }
    if ui.button("Save This Scene Here As…").clicked() {
        dialogs::prompt_where_to_save(
            shell,
            shell.workspace.active().id(),
            Some(&prefix(folder)),
            None,
        );
    }
}

/// A folder itself, or the one that a file is in. `None` is the project's own.
pub(super) fn folder_at(shell: &Shell, path: &ProjectPath) -> Option<ProjectPath> {
    let is_folder = shell.workspace.files().folders().contains(path);
    ProjectPath::new(if is_folder { path.as_str() } else { folder_of(path) }).ok()
}

fn prefix(folder: Option<&ProjectPath>) -> String {
    folder.map(|folder| format!("{folder}/")).unwrap_or_default()
}

pub(super) fn new_folder(shell: &mut Shell, within: Option<&ProjectPath>) {
    let words = ["New folder", "Its path in the project.", "Make"];
    dialogs::prompt_until_accepted(shell, words, prefix(within) + "folder", |shell, typed| {
        let path = ProjectPath::new(typed)?;
        shell.workspace.new_folder(&path).map(|()| show_new(shell, path))
    });
}

fn show_new(shell: &mut Shell, path: ProjectPath) {
    shell.refresh();
    shell.refactoring.files_to_show = vec![path];
}

pub(super) fn rename_or_move(shell: &mut Shell, all: Vec<ProjectPath>) -> Result<()> {
    all.iter().try_for_each(|path| shell.workspace.check_movable(path))?;
    if let [from] = &all[..] {
        let (from, words) =
            (from.clone(), ["Rename or move", "Its new path. All that uses it follows.", "Next"]);
        dialogs::prompt_until_accepted(shell, words, from.to_string(), move |shell, typed| {
            let name = if typed.ends_with(['/', '\\']) { from.file_name() } else { "" };
            let to = ProjectPath::new(&format!("{typed}{name}"))?;
            if to == from { Ok(()) } else { preview_moves(shell, vec![(from.clone(), to)]) }
        });
    } else {
        let words = [
            "Move to a folder",
            "Its path, or . for the project's own. All that uses them follows.",
            "Next",
        ];
        let start = all.first().map(folder_of).unwrap_or_default().to_owned();
        dialogs::prompt_until_accepted(shell, words, start, move |shell, typed| {
            move_into(shell, &all, typed)
        });
    }
    Ok(())
}

pub(super) fn move_into(shell: &mut Shell, all: &[ProjectPath], folder: &str) -> Result<()> {
    let folder = if folder.is_empty() { "." } else { folder };
    let pair = |from: &ProjectPath| {
        Ok((from.clone(), ProjectPath::new(&format!("{folder}/{}", from.file_name()))?))
    };
    let mut pairs = all.iter().map(pair).collect::<Result<Vec<_>>>()?;
    pairs.retain(|(from, to)| from != to);
    preview_moves(shell, pairs)
}

fn preview_moves(shell: &mut Shell, pairs: Vec<(ProjectPath, ProjectPath)>) -> Result<()> {
    shell.refresh();
    let plan = shell.workspace.plan_move(&pairs)?;
    shell.refactoring.files_to_show = pairs.into_iter().map(|(_, to)| to).collect();
    shell.preview(plan);
    Ok(())
}

pub(super) fn duplicate(shell: &mut Shell, from: &ProjectPath) -> Result<()> {
    shell.workspace.check_movable(from)?;
    let ending = &from.file_name()[from.stem().len()..];
    let start = from.as_str().strip_suffix(ending).unwrap_or(from.as_str());
    let is_taken = |start: &str| {
        shell.workspace.library().directory().join(format!("{start}{ending}")).exists()
    };
    let free = format!("{}{ending}", pyssel::NameCounter::default().next(start, is_taken));
    let (from, words) = (
        from.clone(),
        ["Duplicate", "The copy's path. It is made from what is saved.", "Duplicate"],
    );
    dialogs::prompt_until_accepted(shell, words, free, move |shell, typed| {
        let to = ProjectPath::new(typed)?;
        shell.workspace.duplicate_file(&from, &to).map(|()| show_new(shell, to))
    });
    Ok(())
}

fn users(shell: &mut Shell, all: &[ProjectPath]) -> Vec<Listed> {
    shell.refresh();
    let users = shell.workspace.users_within(all).into_iter();
    users
        .map(|(user, used)| Listed {
            title: user.to_string(),
            lines: used.iter().map(ProjectPath::to_string).collect(),
        })
        .collect()
}

fn in_words(all: &[ProjectPath]) -> String {
    if let [only] = all { only.file_name().into() } else { count_of(all.len(), "item") }
}

fn show_users(shell: &mut Shell, all: &[ProjectPath]) {
    let (title, files) = (format!("What uses {}", in_words(all)), users(shell, all));
    let text = match files.len() {
        0 => "No file does.".into(),
        count => format!("It is used in {}.", count_of(count, "file")),
    };
    let answers: Vec<(_, Action)> = vec![("Close", Box::new(|_| {}))];
    dialogs::show_listing(shell, Listing { title, text, files, warnings: Vec::new(), answers });
}

pub(super) fn delete(shell: &mut Shell, all: Vec<ProjectPath>) -> Result<()> {
    all.iter().try_for_each(|path| shell.workspace.check_movable(path))?;
    let (title, files) = (format!("Delete {}?", in_words(&all)), users(shell, &all));
    let text = match files.len() {
        0 => "No file uses it. It goes to the trash.".into(),
        count => {
            format!("It goes to the trash, and will be missed in {}:", count_of(count, "file"))
        }
    };
    let trash = move |shell: &mut Shell| {
        let outcome = all.iter().try_for_each(|path| shell.workspace.trash(path));
        shell.refresh();
        match outcome {
            Ok(()) => shell.tell(format!("Moved {} to the trash", in_words(&all))),
            Err(error) => shell.alert("It was not deleted", &error),
        }
    };
    let answers: Vec<(_, Action)> =
        vec![("Move to Trash", Box::new(trash)), ("Cancel", Box::new(|_| {}))];
    dialogs::show_listing(shell, Listing { title, text, files, warnings: Vec::new(), answers });
    Ok(())
}
