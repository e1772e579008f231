//! Saving a run as a test. Its input is replayed for goals to choose from, and again to check them.

use std::time::Duration;

use egui::{Align, Layout, Ui};
use pyssel::{Error, PinnedFiles, ProjectPath, Result, Value, refuse};
use pyssel_replay::{
    Achievement, Check, Comparison, FRAME_SECONDS, Goal, MarkKind, Sources, Survey, Test,
};

use super::{Dialog, Outcome, buttons, open};
use crate::commands::Command;
use crate::shell::{Line, Severity, Shell};
use crate::{theme, widgets};

struct SaveTest {
    test: Test,
    survey: Option<Survey>,
    check: Option<Check>,
    /// The goals, and whether files were to be saved, when the check failed.
    failed_with: Option<(Vec<Goal>, bool)>,
    sources: Sources,
    offers: Vec<(Achievement, bool)>,
    path: String,
    query: String,
    saves_scenes: bool,
    error: Option<Error>,
}

pub fn save_test(shell: &mut Shell) -> Result<()> {
    shell.play.game().into_iter().for_each(|game| game.pause());
    let (Some(session), Some(follower)) = (&shell.play.session, &shell.play.follower) else {
        return Ok(());
    };
    let Some(scene) = session.sources().first_scene.clone() else {
        refuse!("a test names its scene's file; save the scene, and play it again");
    };
    let sources = shell.workspace.sources(Some(scene.clone()), follower, PinnedFiles::default());
    let survey = Some(Survey::start(sources.clone(), session.input(), shell.waker())?);
    let names = (1..).map(|n| format!("tests/{}-run-{n}.{}", scene.stem(), Test::EXTENSION));
    let mut free = names.filter(|name| !shell.workspace.project().directory.join(name).exists());
    let path = free.next().unwrap_or_default();
    let test = Test { scene, recording: session.input(), goals: Vec::new() };
    let (check, failed_with, offers, query, error) = Default::default();
    open(
        shell,
        SaveTest {
            test,
            survey,
            check,
            failed_with,
            sources,
            offers,
            path,
            query,
            saves_scenes: true,
            error,
        },
    );
    Ok(())
}

impl Dialog for SaveTest {
    fn title(&self) -> &str {
        "Save the run as a test"
    }

    fn width(&self) -> f32 {
        540.0
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Outcome {
        if let Some(found) = self.survey.as_mut().and_then(Survey::receive) {
            (self.survey, self.error) = (None, found.as_ref().err().cloned());
            self.offer(found.unwrap_or_default());
        }
        let is_busy = self.survey.is_some() || self.check.is_some();
        if is_busy {
            ui.ctx().request_repaint_after(Duration::from_millis(250));
        }
        let has_unsaved = shell.workspace.unsaved().next().is_some();
        ui.add_enabled_ui(self.check.is_none(), |ui| self.form(ui, shell, has_unsaved));
        super::show_error(ui, shell, self.error.as_ref());
        let stem = self.path.trim().trim_end_matches(&format!(".{}", Test::EXTENSION));
        let path = ProjectPath::new(&format!("{stem}.{}", Test::EXTENSION));
        let replaces =
            path.as_ref().is_ok_and(|path| shell.workspace.library().file(path).exists());
        let choice = (self.goals(), self.saves_scenes);
        let is_known_to_fail = self.failed_with.as_ref() == Some(&choice);
        let label = match (is_known_to_fail, replaces) {
            (true, false) => "Save Failing Test",
            (true, true) => "Replace With Failing Test",
            (false, false) => "Save Test",
            (false, true) => "Replace Test",
        };
        let pressed = buttons(ui, &[label, "Cancel"]);
        let saved = match (pressed, self.check.as_mut().and_then(Check::receive)) {
            (Some(1), _) => return Outcome::Cancelled,
            (Some(0), _) if is_known_to_fail => path.and_then(|path| self.save(shell, &path)),
            (Some(0), _) if !is_busy => {
                self.error = path.and_then(|path| self.start_check(shell, &path)).err();
                return Outcome::StillOpen;
            }
            (_, Some(missed)) => {
                self.check = None;
                self.judge(missed, choice).and(path).and_then(|path| self.save(shell, &path))
            }
            _ => return Outcome::StillOpen,
        };
        self.error = saved.err();
        if self.error.is_none() && has_unsaved && self.saves_scenes {
            shell.queue(Command::SaveAll);
        }
        if self.error.is_none() { Outcome::Cancelled } else { Outcome::StillOpen }
    }
}

impl SaveTest {
    fn form(&mut self, ui: &mut Ui, shell: &Shell, has_unsaved: bool) {
        let field = egui::TextEdit::singleline(&mut self.path).desired_width(f32::INFINITY);
        ui.add(field.margin(egui::Margin::symmetric(8, 6))).accessible_name("Test file");
        ui.add_space(theme::GAP);
        ui.weak(match (&self.survey, self.offers.is_empty()) {
            _ if self.check.is_some() => "Checking that the test passes…",
            (Some(_), _) => "Replaying the run in the project as it is now…",
            (None, true) => "The run emits no signal and changes no value. The test will ask only that no node fails.",
            (None, false) => "This is what the run achieves in the project as it is now. Tick what it must.",
        });
        if self.offers.len() > 8 {
            widgets::search_field(ui, &mut self.query, "Search what it achieves");
        }
        let query = self.query.to_lowercase();
        let mut shown: Vec<_> = self
            .offers
            .iter_mut()
            .filter(|(own, _)| own.goal.to_string().to_lowercase().contains(&query))
            .collect();
        // Or the dialog would grow a little in each frame, and its buttons move from under the pointer.
        let room = super::room_for_list(ui, 260.0);
        let list = egui::ScrollArea::vertical()
            .min_scrolled_height(room)
            .max_height(room)
            .auto_shrink([false, true]);
        list.show_rows(ui, theme::ROW_HEIGHT, shown.len(), |ui, rows| {
            shown[rows]
                .iter_mut()
                .for_each(|(achievement, is_chosen)| row(ui, achievement, is_chosen));
        });
        if !shell.tunings().is_empty() {
            ui.colored_label(theme::colors().warning, "Tuned values are no part of a test. If the run needs them, stop and keep them first.");
        }
        if shell.workspace.scripts().iter().any(|script| script.is_unsaved()) {
            ui.colored_label(
                theme::colors().warning,
                "Scripts are replayed as they were last saved. Save them first to try your edits.",
            );
        }
        if has_unsaved {
            ui.separator();
            ui.checkbox(
                &mut self.saves_scenes,
                "Save all files too, as tests run against what is on disk",
            );
        }
    }

    /// The exits that it reached come first, and are chosen. Without one, the player's last deed is.
    fn offer(&mut self, found: Vec<Achievement>) {
        let is_exit = |own: &Achievement| matches!(&own.goal, Goal::Emits { signal, .. } if signal == "reached");
        let is_mishap = |goal: &Goal| matches!(goal, Goal::Emits { signal, .. } if MarkKind::of_signal(signal).is_some_and(|kind| kind != MarkKind::Jump));
        let is_deed =
            |own: &Achievement| own.is_players && own.frame.is_some() && !is_mishap(&own.goal);
        let last = found.iter().position(is_deed).filter(|_| !found.iter().any(is_exit));
        let chosen = found
            .into_iter()
            .enumerate()
            .map(|(index, own)| (is_exit(&own) || last == Some(index), own));
        self.offers = chosen.map(|(is_chosen, own)| (own, is_chosen)).collect();
        self.offers
            .sort_by_key(|(own, is_chosen)| (!is_chosen, !own.is_players || own.frame.is_none()));
    }

    fn goals(&self) -> Vec<Goal> {
        let chosen = self.offers.iter().filter(|(_, is_chosen)| *is_chosen);
        chosen.map(|(own, _)| own.goal.clone()).collect()
    }

    /// Of the test as its file will have it, in the project as the disk will have it.
    fn start_check(&mut self, shell: &Shell, path: &ProjectPath) -> Result<()> {
        self.test.goals = self.goals();
        let test = Test::from_text(&self.test.text()?, path.as_str().as_ref())?;
        let mut sources = self.sources.clone();
        sources.unsaved.retain(|_, _| self.saves_scenes);
        self.check = Some(Check::start(sources, test, shell.waker())?);
        Ok(())
    }

    fn judge(&mut self, missed: Result<Vec<String>>, choice: (Vec<Goal>, bool)) -> Result<()> {
        let missed = missed.unwrap_or_else(|error| vec![error.to_string()]);
        let Some(first) = missed.first() else { return Ok(()) };
        self.failed_with = Some(choice);
        refuse!("the test fails: {first}")
    }

    fn save(&mut self, shell: &mut Shell, path: &ProjectPath) -> Result<()> {
        if path.file_name().starts_with('.') {
            refuse!("give the test a name");
        }
        self.test.goals = self.goals();
        shell.workspace.save_test(path, &self.test)?;
        shell.refresh_soon();
        shell
            .log
            .push(Line::new(Severity::Info, format!("Saved {path}, which pyssel check replays.")));
        shell.notice = shell.log.lines().back().cloned();
        Ok(())
    }
}

fn row(ui: &mut Ui, Achievement { goal, frame, .. }: &mut Achievement, is_chosen: &mut bool) {
    let size = egui::vec2(ui.available_width() - 10.0, theme::ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let mut text = goal.to_string();
        if let Goal::Has { node, property, comparison, value } = goal {
            text = format!("{node} ends with {}", property.name());
            match &mut *value {
                Value::Integer(number) => {
                    *is_chosen |= ui
                        .add(egui::DragValue::new(number))
                        .accessible_name(format!("Value of {text}"))
                        .changed()
                }
                Value::Single(number) | Value::Double(number) => {
                    *is_chosen |= ui
                        .add(egui::DragValue::new(number))
                        .accessible_name(format!("Value of {text}"))
                        .changed()
                }
                other => _ = ui.weak(super::tunings::in_words(other)),
            }
            if value.as_real().is_some() {
                let choice = egui::ComboBox::from_id_salt(&text)
                    .selected_text(comparison.to_string())
                    .width(84.0);
                let shown = choice.show_ui(ui, |ui| {
                    for other in Comparison::ALL {
                        *is_chosen |=
                            ui.selectable_value(comparison, other, other.to_string()).clicked();
                    }
                });
                shown.response.accessible_name(format!("Comparison of {text}"));
            }
        }
        frame.iter().for_each(|frame| {
            _ = ui.weak(format!("at {:.1} s", f64::from(*frame) * FRAME_SECONDS))
        });
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            ui.checkbox(is_chosen, text);
        });
    });
}
