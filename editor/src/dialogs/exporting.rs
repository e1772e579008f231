//! Project > Export: unsaved work, the folder, and what came of it.

use std::path::PathBuf;

use egui::Ui;
use pyssel::{Error, Project, Registry, Result};
use pyssel_document::{Export, ReadyExport};

use super::file_dialogs::browse_for_folder;
use super::{
    Answer, Dialog, Outcome, ProjectSettings, ask, buttons, in_background, open, text_field,
};
use crate::commands::Command;
use crate::shell::{Closing, Shell};

const TITLE: &str = "Export the game";
/// A dialog names no more than this many files or problems.
const MOST_NAMED: usize = 6;

pub fn export(shell: &mut Shell) {
    let unsaved: Vec<_> = shell.workspace.unsaved().map(|(_, title)| title.to_owned()).collect();
    if unsaved.is_empty() {
        return ask_for_folder(shell);
    }
    let text = format!(
        "An export is made from the saved files. These have changes that are not saved:\n{}",
        listed(&unsaved, "")
    );
    let answers = vec![
        Answer::new("Save All", |shell| {
            shell.close(Closing::Nothing { then: Some(Command::Export) })
        }),
        Answer::new("Don't Save", ask_for_folder),
    ];
    ask(shell, "Save before exporting?", text, answers);
}

fn ask_for_folder(shell: &mut Shell) {
    let project = shell.workspace.project();
    let last = shell.settings.recent(&project.directory).and_then(|own| own.export_folder.clone());
    let folder = last.unwrap_or_else(|| Export::usual_folder(project));
    open(shell, Choosing { folder: folder.display().to_string(), error: None });
}

struct Choosing {
    folder: String,
    error: Option<Error>,
}

impl Dialog for Choosing {
    fn title(&self) -> &str {
        TITLE
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Outcome {
        ui.weak("It gets a program that plays the game on a computer like this one, without Pyssel. Name a new or an empty folder, or an earlier export to replace.");
        if text_field(ui, &mut self.folder, "Folder to export to").changed() {
            self.error = None;
        }
        super::show_error(ui, shell, self.error.as_ref());
        let folder = self.folder.trim().to_owned();
        Outcome::Done(match buttons(ui, &["Export", "Cancel", "Browse…", "Files to Leave Out…"])
        {
            Some(0) if !folder.is_empty() => Box::new(|shell| start(shell, folder)),
            Some(1) => return Outcome::Cancelled,
            Some(2) => Box::new(|shell| browse(shell, folder)),
            Some(3) => Box::new(|shell| {
                let back = |shell: &mut Shell| open(shell, Choosing { folder, error: None });
                let project = Project::containing(&shell.workspace.project().directory);
                if let Some(project) = shell.report(project) {
                    open(shell, ProjectSettings::of(&project).for_export(Box::new(back)));
                }
            }),
            _ => return Outcome::StillOpen,
        })
    }
}

fn browse(shell: &mut Shell, typed: String) {
    browse_for_folder(shell, TITLE, |shell, chosen| {
        let error = Error::new("this system has no file dialog; type the folder's path");
        let error = chosen.is_none().then_some(error);
        let folder = chosen.map_or(typed, |folder| folder.display().to_string());
        open(shell, Choosing { folder, error });
    });
}

fn start(shell: &mut Shell, typed: String) {
    let project = shell.workspace.project().directory.clone();
    let home = typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    let folder = home.unwrap_or_else(|| project.with_file_name("").join(&typed));
    let (registry, into) = (Registry::clone(shell.workspace.base_registry()), folder.clone());
    in_background(
        shell,
        "Exporting the game",
        move |progress| {
            Ok(Export::prepare(&project, &into, registry, |done, step| progress.report(done, step)))
        },
        |shell, prepared| {
            let outcome = prepared.and_then(|export| match export {
                Export::Ready(export) => finish(shell, export, folder),
                Export::Refused(problems) => {
                    refuse(shell, problems);
                    Ok(())
                }
            });
            if let Err(error) = outcome {
                open(shell, Choosing { folder: typed, error: Some(error) });
            }
            Ok(())
        },
    );
}

fn refuse(shell: &mut Shell, problems: Vec<Error>) {
    let lines: Vec<_> = problems.iter().map(|problem| shell.describe(problem)).collect();
    problems.into_iter().for_each(|problem| _ = shell.report_failure::<()>(Err(problem)));
    let text = format!("Mend these first:\n{}", listed(&lines, ", in the Output dock"));
    ask(shell, "Nothing was exported", text, Vec::new());
}

fn finish(shell: &mut Shell, export: ReadyExport, folder: PathBuf) -> Result<()> {
    export.put_in_place()?;
    let text = format!(
        "{} plays the game. Give players its whole folder, which has {} of the project's files.\n{}",
        export.program.display(),
        export.file_count,
        listed(&export.notes, ""),
    );
    // Deleting an earlier export takes a while.
    std::thread::spawn(|| drop(export));
    shell.settings.note_project(&shell.workspace);
    shell.settings.recent_projects[0].export_folder = Some(folder.clone());
    shell.inform(format!("Exported to {}", folder.display()));
    open(shell, Finished { text: text.trim_end().into(), folder });
    Ok(())
}

struct Finished {
    text: String,
    folder: PathBuf,
}

impl Dialog for Finished {
    fn title(&self) -> &str {
        "Exported"
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Outcome {
        ui.add(egui::Label::new(&self.text).selectable(true));
        let Some(pressed) = buttons(ui, &["OK", "Show Folder"]) else { return Outcome::StillOpen };
        if pressed == 1 {
            let failed = |error| pyssel::file::io_error("show", &self.folder, &error);
            shell.report(open::that_detached(&self.folder).map_err(failed));
        }
        Outcome::Cancelled
    }
}

/// `place` says where the rest are.
fn listed(items: &[String], place: &str) -> String {
    let named = items.iter().take(MOST_NAMED).map(|item| format!("\n•  {item}"));
    let rest = items.len().saturating_sub(MOST_NAMED);
    named.chain((rest > 0).then(|| format!("\nand {rest} more{place}"))).collect()
}
