//! Saving a run as a test. Its input is replayed first, so only what it achieves can be asked of it.

use egui::{Align, Layout, Ui};
use pyssel::{Error, ProjectPath, Result, Value, refuse};
use pyssel_replay::{Achievement, Comparison, FRAME_SECONDS, Goal, Survey, Test};

use super::{Dialog, Outcome, buttons, open};
use crate::commands::Command;
use crate::shell::{Line, Severity, Shell};
use crate::{theme, widgets};

struct SaveTest {
    /// Without its goals.
    test: Test,
    survey: Option<Survey>,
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
    let pinned = session.sources().pinned.with_assets_only();
    let sources = shell.workspace.sources(Some(scene.clone()), follower, pinned);
    let survey = Some(Survey::start(sources, session.input(), shell.waker())?);
    let names = (1..).map(|n| format!("tests/{}-run-{n}.{}", scene.stem(), Test::EXTENSION));
    let mut free = names.filter(|name| !shell.workspace.project().directory.join(name).exists());
    let path = free.next().unwrap_or_default();
    let test = Test { scene, recording: session.input(), goals: Vec::new() };
    let (offers, query, error) = Default::default();
    open(shell, SaveTest { test, survey, offers, path, query, saves_scenes: true, error });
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
        let field = egui::TextEdit::singleline(&mut self.path).desired_width(f32::INFINITY);
        ui.add(field.margin(egui::Margin::symmetric(8, 6))).accessible_name("Test file");
        ui.add_space(theme::GAP);
        ui.weak(match (&self.survey, self.offers.is_empty()) {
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
        let list = egui::ScrollArea::vertical()
            .max_height(super::room_for_list(ui, 260.0))
            .auto_shrink([false, true]);
        list.show_rows(ui, theme::ROW_HEIGHT, shown.len(), |ui, rows| {
            shown[rows]
                .iter_mut()
                .for_each(|(achievement, is_chosen)| row(ui, achievement, is_chosen));
        });
        if !shell.tunings().is_empty() {
            ui.colored_label(theme::colors().warning, "Tuned values are no part of a test. If the run needs them, stop and keep them first.");
        }
        let has_unsaved = shell.workspace.unsaved().next().is_some();
        if has_unsaved {
            ui.separator();
            ui.checkbox(
                &mut self.saves_scenes,
                "Save all files too, as tests run against what is on disk",
            );
        }
        super::show_error(ui, shell, self.error.as_ref());
        let stem = self.path.trim().trim_end_matches(&format!(".{}", Test::EXTENSION));
        let path = ProjectPath::new(&format!("{stem}.{}", Test::EXTENSION));
        let replaces =
            path.as_ref().is_ok_and(|path| shell.workspace.library().file(path).exists());
        match buttons(ui, &[if replaces { "Replace Test" } else { "Save Test" }, "Cancel"]) {
            Some(0) if self.survey.is_none() => {
                self.error = path.and_then(|path| self.save(shell, &path)).err();
                if self.error.is_none() && has_unsaved && self.saves_scenes {
                    shell.queue(Command::SaveAll);
                }
                if self.error.is_none() { Outcome::Cancelled } else { Outcome::StillOpen }
            }
            Some(1) => Outcome::Cancelled,
            _ => Outcome::StillOpen,
        }
    }
}

impl SaveTest {
    /// The exits that it reached come first, and are chosen. Without one, the last thing that happened is.
    fn offer(&mut self, found: Vec<Achievement>) {
        let is_exit = |own: &Achievement| matches!(&own.goal, Goal::Emits { signal, .. } if signal == "reached");
        let last =
            found.iter().position(|own| own.frame.is_some()).filter(|_| !found.iter().any(is_exit));
        let chosen = found
            .into_iter()
            .enumerate()
            .map(|(index, own)| (is_exit(&own) || last == Some(index), own));
        self.offers = chosen.map(|(is_chosen, own)| (own, is_chosen)).collect();
        self.offers.sort_by_key(|(_, is_chosen)| !is_chosen);
    }

    fn save(&mut self, shell: &mut Shell, path: &ProjectPath) -> Result<()> {
        if path.file_name().starts_with('.') {
            refuse!("give the test a name");
        }
        let chosen = self.offers.iter().filter(|(_, is_chosen)| *is_chosen);
        self.test.goals = chosen.map(|(own, _)| own.goal.clone()).collect();
        shell.workspace.save_test(path, &self.test)?;
        shell.refresh_soon();
        shell
            .log
            .push(Line::new(Severity::Info, format!("Saved {path}, which pyssel check replays.")));
        shell.notice = shell.log.lines().back().cloned();
        Ok(())
    }
}

fn row(ui: &mut Ui, Achievement { goal, frame }: &mut Achievement, is_chosen: &mut bool) {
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
