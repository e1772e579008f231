//! Importing another editor's files: which one, what becomes of edited files, and the report.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use egui::{ScrollArea, Ui};
use pyssel::{ProjectPath, Result};
use pyssel_import::{Edited, Format, Plan, Report};

use super::{Dialog, Outcome, buttons, in_background, open, room_for_list, text_field};
use crate::icons::Icon;
use crate::shell::{Line, Severity, Shell};
use crate::theme;
use crate::widgets::{Row, icon_text, sentence};

const WIDTH: f32 = 600.0;

pub fn ask_what_to_import(shell: &mut Shell) {
    choose(shell, None);
}

pub(super) fn choose(shell: &mut Shell, problem: Option<&'static str>) {
    let earlier = pyssel_import::sources(&shell.workspace.project().directory);
    open(shell, Choosing { text: String::new(), earlier, problem });
}

/// Takes other editors' files from among those that are dropped, anywhere on the window.
pub(super) fn import_dropped_files(shell: &mut Shell) {
    if shell.dialog.as_ref().is_some_and(|dialog| dialog.title() != Choosing::TITLE) {
        return;
    }
    let files: VecDeque<_> = shell.context.input_mut(|input| {
        let ours = input.raw.dropped_files.extract_if(.., |file| Format::covers(file.path()));
        ours.map(|file| file.path().to_owned()).collect()
    });
    if !files.is_empty() {
        Batch { files, done: Vec::new() }.go_on(shell);
    }
}

pub(super) fn import_file(shell: &mut Shell, file: PathBuf) {
    Batch { files: [file].into(), done: Vec::new() }.go_on(shell);
}

/// Files that are imported one after another, and reported together.
struct Batch {
    files: VecDeque<PathBuf>,
    done: Vec<(PathBuf, Result<Report>)>,
}

impl Batch {
    fn go_on(mut self, shell: &mut Shell) {
        let Some(file) = self.files.pop_front() else { return self.report(shell) };
        let (source, into) = (file.clone(), shell.workspace.project().directory.clone());
        in_background(
            shell,
            format!("Importing {}", name_of(&file)),
            move |progress| {
                let progress = progress.clone();
                Ok(pyssel_import::plan(&source, &into, move |part, step| {
                    progress.report(part, step)
                }))
            },
            |shell, plan| {
                match plan {
                    Ok(plan) if plan.edited().iter().any(|edited| edited.is_outdated) => {
                        let choices =
                            plan.edited().iter().map(|own| (own.clone(), false)).collect();
                        open(shell, Replacing { choices, work: Some((self, file, plan)) });
                    }
                    Ok(plan) => self.write(shell, file, plan, Vec::new()),
                    Err(error) => self.note(shell, file, Err(error)),
                }
                Ok(())
            },
        );
    }

    fn write(self, shell: &mut Shell, file: PathBuf, plan: Plan, replace: Vec<ProjectPath>) {
        in_background(
            shell,
            format!("Importing {}", name_of(&file)),
            move |progress| Ok(plan.write_with(&replace, &|part, step| progress.report(part, step))),
            |shell, report| {
                self.note(shell, file, report);
                Ok(())
            },
        );
    }

    fn note(mut self, shell: &mut Shell, file: PathBuf, outcome: Result<Report>) {
        self.done.push((file, outcome));
        self.go_on(shell);
    }

    fn report(self, shell: &mut Shell) {
        shell.refresh();
        let reports = self.done.iter().filter_map(|(_, outcome)| outcome.as_ref().ok());
        let mut title = "Nothing was imported";
        for report in reports {
            title = "Imported";
            report.scenes.first().into_iter().for_each(|scene| shell.open_scene(scene));
        }
        let lines: Vec<_> = self.done.iter().flat_map(|(file, own)| lines_of(file, own)).collect();
        lines.iter().for_each(|line| shell.log.push(line.clone()));
        // A question about an open file comes first, and the report is in the Output dock too.
        shell.dialog.get_or_insert(Box::new(Reporting { title, lines }));
    }
}

fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn lines_of(file: &Path, outcome: &Result<Report>) -> Vec<Line> {
    let folder = dunce::canonicalize(file).unwrap_or(file.into()).with_file_name("");
    let line = |severity, text: String| {
        Line::new(severity, sentence(&text.replace(&*folder.to_string_lossy(), "")))
    };
    let report = match outcome {
        Ok(report) => report,
        Err(error) => return vec![line(Severity::Error, error.to_string())],
    };
    let count = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let summary = match (report.written.len(), report.scenes.first()) {
        (0, _) => "nothing has changed".into(),
        (files, Some(scene)) => format!("{} written; its scene is {scene}", count(files, "file")),
        (files, None) => {
            format!("{} written, such as {}", count(files, "file"), report.written[files - 1])
        }
    };
    let kept = report.kept.iter().map(|path| format!("{path} is kept as you edited it"));
    let told = [format!("{}: {summary}", name_of(file))].into_iter().chain(kept);
    let notes = report.notes.iter().map(|note| line(Severity::Warning, note.to_string()));
    told.map(|text| line(Severity::Info, text)).chain(notes).collect()
}

struct Choosing {
    text: String,
    earlier: Vec<PathBuf>,
    problem: Option<&'static str>,
}

impl Choosing {
    const TITLE: &str = "Import from Tiled, LDtk or Godot";
}

impl Dialog for Choosing {
    fn title(&self) -> &str {
        Self::TITLE
    }

    fn width(&self) -> f32 {
        WIDTH
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Outcome {
        let import = |file| Outcome::Done(Box::new(|shell| import_file(shell, file)));
        ui.weak("A map, a level or a project. You can also drop its file on the window.");
        if text_field(ui, &mut self.text, "Path of the file").changed() {
            self.problem = None;
        }
        if let Some(problem) = self.problem {
            ui.colored_label(theme::colors().error, problem);
        }
        let mut again = None;
        if !self.earlier.is_empty() {
            ui.add_space(theme::GAP);
            ui.weak("Import again");
            ScrollArea::vertical().max_height(room_for_list(ui, 220.0)).show(ui, |ui| {
                for file in &self.earlier {
                    let (badge, name) =
                        ((Icon::RefreshCw, theme::colors().text_weak), name_of(file));
                    let row = Row::new(egui::Id::unique(("source", file)), badge, &name).show(ui);
                    if row.response.on_hover_text(file.display().to_string()).clicked() {
                        again = Some(file.clone());
                    }
                }
            });
        }
        // A file manager copies a path in quotes.
        let file =
            shell.workspace.project().directory.join(self.text.trim().trim_matches(['"', '\'']));
        match buttons(ui, &["Import", "Cancel", "Browse…"]) {
            Some(0) if file.is_file() => return import(file),
            Some(0) => self.problem = Some("There is no such file."),
            Some(1) => return Outcome::Cancelled,
            Some(_) => return Outcome::Done(Box::new(super::file_dialogs::browse_for_import)),
            None => {}
        }
        again.map_or(Outcome::StillOpen, import)
    }
}

/// Asks which of the edited files to replace.
struct Replacing {
    choices: Vec<(Edited, bool)>,
    work: Option<(Batch, PathBuf, Plan)>,
}

impl Dialog for Replacing {
    fn title(&self) -> &str {
        "Replace edited files?"
    }

    fn width(&self) -> f32 {
        WIDTH
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Shell) -> Outcome {
        ui.label("These were edited since they were imported. Tick those to replace, which loses their edits.");
        ui.add_space(theme::GAP);
        ScrollArea::vertical().max_height(room_for_list(ui, 160.0)).show(ui, |ui| {
            for (edited, replaces) in &mut self.choices {
                ui.horizontal(|ui| {
                    ui.checkbox(replaces, edited.path.as_str());
                    ui.weak(if edited.is_outdated { "changed in the source too" } else { "" });
                });
            }
        });
        let ticked = self.choices.iter().filter(|(_, replaces)| *replaces);
        let replace: Vec<_> = ticked.map(|(edited, _)| edited.path.clone()).collect();
        let verb = if replace.is_empty() { "Keep These and Import" } else { "Replace and Import" };
        match buttons(ui, &[verb, "Cancel"]) {
            Some(0) if let Some((batch, file, plan)) = self.work.take() => {
                Outcome::Done(Box::new(|shell| batch.write(shell, file, plan, replace)))
            }
            Some(_) => Outcome::Cancelled,
            None => Outcome::StillOpen,
        }
    }
}

struct Reporting {
    title: &'static str,
    lines: Vec<Line>,
}

impl Dialog for Reporting {
    fn title(&self) -> &str {
        self.title
    }

    fn width(&self) -> f32 {
        WIDTH
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Shell) -> Outcome {
        const MOST_SHOWN: usize = 200;
        let area = ScrollArea::vertical().auto_shrink([false, true]);
        let room = room_for_list(ui, 120.0);
        area.max_height(room).min_scrolled_height(room).show(ui, |ui| {
            for line in self.lines.iter().take(MOST_SHOWN) {
                ui.horizontal_top(|ui| {
                    ui.label(icon_text(line.severity.badge()));
                    ui.add(egui::Label::new(&line.text).wrap().selectable(true));
                });
            }
            if self.lines.len() > MOST_SHOWN {
                ui.weak(format!("Copy has {} more.", self.lines.len() - MOST_SHOWN));
            }
        });
        match buttons(ui, &["OK", "Copy"]) {
            Some(0) => return Outcome::Cancelled,
            Some(_) => {
                ui.ctx().copy_text(self.lines.iter().flat_map(|line| [&line.text, "\n"]).collect())
            }
            None => {}
        }
        Outcome::StillOpen
    }
}
