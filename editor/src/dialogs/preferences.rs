//! The editor's own settings: its look and its keys. Each takes effect at once.

use egui::{Event, Key, RichText, Ui};

use super::{Dialog, Outcome, buttons};
use crate::commands::{Command, clipboard_key, shortcut_of};
use crate::icons::Icon;
use crate::settings::Settings;
use crate::shell::Shell;
use crate::theme;
use crate::widgets::{self, Row};

#[derive(Default)]
pub struct Preferences {
    query: String,
    /// The command that the next key is for.
    listening: Option<Command>,
    note: String,
}

impl Dialog for Preferences {
    fn title(&self) -> &str {
        "Preferences"
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Outcome {
        let settings = &mut shell.settings;
        self.listen(ui, settings);
        egui::Grid::new("look").min_col_width(90.0).spacing([theme::GAP, theme::GAP]).show(
            ui,
            |ui| {
                ui.label("Theme");
                ui.horizontal(|ui| {
                    ui.selectable_value(&mut settings.light_theme, false, "Dark");
                    ui.selectable_value(&mut settings.light_theme, true, "Light");
                });
                ui.end_row();
                ui.label("Interface size");
                ui.horizontal(|ui| {
                    for percent in Settings::SCALES {
                        ui.selectable_value(
                            &mut settings.scale_percent,
                            percent,
                            format!("{percent}%"),
                        );
                    }
                });
                ui.end_row();
            },
        );
        ui.separator();
        widgets::search_field(ui, &mut self.query, "Search commands");
        let height = super::room_for_list(ui, 250.0);
        ui.allocate_ui(egui::vec2(ui.available_width(), height), |ui| self.keys(ui, settings));
        ui.weak(if self.note.is_empty() {
            "Click a command, and then press its new key."
        } else {
            &self.note
        });
        if buttons(ui, &["Close"]).is_some() { Outcome::Cancelled } else { Outcome::StillOpen }
    }
}

impl Preferences {
    fn listen(&mut self, ui: &Ui, settings: &mut Settings) {
        let Some(command) = self.listening else { return };
        let Some(keys) = take_shortcut(ui) else { return };
        (self.listening, self.note) = (None, String::new());
        match keys.logical_key {
            Key::Escape => {}
            Key::Backspace => _ = settings.keys.bind(command, None),
            _ => self.bind(settings, command, Some(keys)),
        }
    }

    fn bind(
        &mut self,
        settings: &mut Settings,
        command: Command,
        keys: Option<egui::KeyboardShortcut>,
    ) {
        if let Some(loser) = settings.keys.bind(command, keys) {
            self.note = format!("That was the key of {}, which now has none.", loser.name());
        }
    }

    fn keys(&mut self, ui: &mut Ui, settings: &mut Settings) {
        let query = self.query.trim().to_lowercase();
        let keys_of = |command: Command| command.keys(ui.ctx());
        let commands: Vec<_> = Command::all()
            .filter(|&c| format!("{} {}", c.name(), keys_of(c)).to_lowercase().contains(&query))
            .collect();
        widgets::row_list(ui, commands.len(), None, |ui, index| {
            let (command, colors) = (commands[index], theme::colors());
            let is_listening = self.listening == Some(command);
            let row = Row::new(
                ui.scope_id().with(command),
                (command.describe().icon, colors.text_weak),
                command.name(),
            );
            let row = Row { selected: is_listening, marks: 1, ..row }.show(ui);
            let keys = if is_listening { "Press a key…".into() } else { command.keys(ui.ctx()) };
            let text = egui::WidgetText::from(RichText::new(keys).color(colors.accent))
                .into_galley(ui, None, f32::INFINITY, theme::BODY);
            ui.painter().galley(
                row.text_rect.right_center() - egui::vec2(text.size().x + 4.0, text.size().y / 2.0),
                text,
                colors.text,
            );
            if row.response.clicked() {
                (self.listening, self.note) = (
                    Some(command),
                    "Backspace leaves it without a key, and Escape as it is.".into(),
                );
            }
            let (rect, name) =
                (Row::mark_rect(row.response.rect, 0), format!("Reset {}", command.name()));
            if settings.keys.is_changed(command)
                && widgets::icon_button_at(
                    ui,
                    rect,
                    row.response.id.with("reset"),
                    (Icon::RotateCcw, colors.accent),
                    &name,
                )
                .on_hover_text(&name)
                .clicked()
            {
                self.bind(settings, command, command.describe().shortcut);
            }
        });
    }
}

/// Takes the first press of a key, other than a modifier, out of this frame's input.
fn take_shortcut(ui: &Ui) -> Option<egui::KeyboardShortcut> {
    use Key::*;
    let shortcut = |event: &Event| match *event {
        Event::Key { key: ShiftLeft | ShiftRight | ControlLeft | ControlRight, .. }
        | Event::Key { key: AltLeft | AltRight | SuperLeft | SuperRight, .. } => None,
        Event::Key { key, pressed: true, modifiers, .. } => Some(shortcut_of(modifiers, key)),
        _ => clipboard_key(event),
    };
    ui.input_mut(|input| {
        let at = input.events.iter().position(|event| shortcut(event).is_some())?;
        shortcut(&input.events.remove(at))
    })
}
