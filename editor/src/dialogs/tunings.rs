//! Keep or Discard, for each value that was tuned in the game.

use egui::{Align, Layout, RichText, Ui};
use pyssel::{Error, Handle, Result, Value};
use pyssel_replay::{SceneName, Tuning};

use super::{Dialog, Outcome, buttons, open};
use crate::docks::{keep_tuning, name_of_tuning};
use crate::shell::{Line, Severity, Shell};
use crate::theme;

struct Review {
    values: Vec<(Tuning, bool)>,
    /// The steps that were made in the active scene during the run, and whether they stay.
    edits: Option<(Vec<String>, bool)>,
    error: Option<Error>,
}

pub fn review_tunings(shell: &mut Shell) {
    if shell.dialog.is_some() {
        return;
    }
    let values = shell.tunings().into_iter().map(|tuning| (tuning.home.is_some(), tuning));
    let document = shell.workspace.active();
    let since = shell.play.history_at_start.filter(|(id, _)| *id == document.id());
    let steps =
        since.map(|(_, position)| document.steps_since(position)).filter(|steps| !steps.is_empty());
    let edits = steps.map(|steps| (steps.into_iter().map(String::from).collect(), true));
    open(
        shell,
        Review {
            values: values.map(|(keeps, tuning)| (tuning, keeps)).collect(),
            edits,
            error: None,
        },
    );
}

impl Dialog for Review {
    fn title(&self) -> &str {
        "Keep what you tuned?"
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn is_costly_to_lose(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Outcome {
        ui.weak("What you keep goes into the scene as one undo step. Nothing that the game itself changed does.");
        ui.add_space(theme::GAP);
        egui::ScrollArea::vertical().max_height(super::room_for_list(ui, 150.0) * 1.3).show(
            ui,
            |ui| {
                for (tuning, keeps) in &mut self.values {
                    let name = format!("{}: {}", tuning.node, name_of_tuning(tuning));
                    let mut about =
                        format!("{}  →  {}", in_words(&tuning.before), in_words(&tuning.value));
                    match &tuning.home {
                        None => about += ", which no scene keeps",
                        Some(home) if home.scene.as_ref() == shell.workspace.active().path() => {}
                        Some(home) => {
                            about.extend(home.scene.iter().map(|scene| format!(", in {scene}")))
                        }
                    }
                    ui.add_enabled_ui(tuning.home.is_some(), |ui| row(ui, &name, &about, keeps));
                }
                if let Some((steps, keeps)) = &mut self.edits {
                    let mut labels = steps.clone();
                    labels.dedup();
                    let name =
                        format!("Edits to {} while playing", shell.workspace.active().title());
                    row(ui, &name, &labels.join(", "), keeps);
                }
            },
        );
        super::show_error(ui, shell, self.error.as_ref());
        match buttons(ui, &["Apply", "Discard Values", "Decide Later"]) {
            Some(choice @ (0 | 1)) => {
                if choice == 1 {
                    self.values.iter_mut().for_each(|(_, keeps)| *keeps = false);
                }
                self.error = self.apply(shell).err();
                if self.error.is_none() { Outcome::Cancelled } else { Outcome::StillOpen }
            }
            Some(_) => Outcome::Cancelled,
            None => Outcome::StillOpen,
        }
    }
}

impl Review {
    fn apply(&mut self, shell: &mut Shell) -> Result<()> {
        let undone = self.edits.take_if(|(_, keeps)| !*keeps);
        undone
            .iter()
            .flat_map(|(steps, _)| steps)
            .try_for_each(|_| shell.workspace.undo().map(drop))?;
        // That may have given nodes their old names back.
        shell.follow_edits();
        self.values.iter_mut().zip(shell.tunings()).for_each(|((old, _), now)| *old = now);
        let kept: Vec<_> =
            self.values.iter().filter(|(_, keeps)| *keeps).map(|(tuning, _)| tuning).collect();
        let scene_of = |tuning: &Tuning| tuning.home.as_ref().and_then(|home| home.scene.clone());
        let scenes: std::collections::BTreeSet<SceneName> =
            kept.iter().map(|tuning| scene_of(tuning)).collect();
        let in_hand = shell.workspace.active().id();
        for scene in &scenes {
            match scene {
                Some(path) => shell.workspace.open_scene(path)?,
                None => {
                    let played =
                        shell.play.follower.as_ref().and_then(|follower| follower.untitled());
                    shell.workspace.activate(played.unwrap_or(in_hand))?
                }
            }
            // A scene that opens now is seen as it was, so that the keeping counts as an edit.
            shell.follow_edits();
            shell.workspace.transact("Keep Tuned Values", |workspace| {
                let mut own = kept.iter().filter(|tuning| scene_of(tuning) == *scene);
                own.try_for_each(|tuning| keep_tuning(workspace, tuning))
            })?;
        }
        if let (Some(session), Some(follower)) = (&mut shell.play.session, &mut shell.play.follower)
        {
            session.settle_tunings(follower.changes(&shell.workspace));
        }
        shell.mark_history();
        let text = format!(
            "Tuned values: {} kept, {} discarded",
            kept.len(),
            self.values.len() - kept.len()
        );
        shell.notice = Some(Line::new(Severity::Info, text));
        Ok(())
    }
}

fn row(ui: &mut Ui, name: &str, about: &str, keeps: &mut bool) {
    let frame = egui::Frame::new().fill(theme::colors().panel).corner_radius(theme::RADIUS);
    frame.inner_margin(egui::Margin::symmetric(10, 5)).show(ui, |ui| {
        let size = egui::vec2(ui.available_width(), 34.0);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            for (word, value) in [("Discard", false), ("Keep", true)] {
                let button = egui::Button::new(word)
                    .selected(*keeps == value)
                    .min_size(egui::vec2(68.0, 26.0));
                if ui.add(button).accessible_name(format!("{word} {name}")).clicked() {
                    *keeps = value;
                }
            }
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                ui.label(RichText::new(name).font(theme::strong(13.0)));
                ui.weak(about);
            });
        });
    });
}

pub(super) fn in_words(value: &Value) -> String {
    match value {
        Value::Nil => "off".into(),
        Value::True => "on".into(),
        Value::Symbol(symbol) => crate::widgets::title_case(symbol.name()),
        Value::Color(color) => {
            color.to_bytes().iter().fold("#".into(), |text, byte| format!("{text}{byte:02x}"))
        }
        Value::List(items) => format!("a list of {}", items.len()),
        Value::Ref(Handle::Resource(resource)) if let Some(path) = resource.path() => {
            path.file_name().into()
        }
        _ => value
            .as_real()
            .map_or_else(|| value.to_string(), |real| ((real * 1e3).round() / 1e3).to_string()),
    }
}
