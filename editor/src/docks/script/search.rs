use std::ops::Range;

use egui::{Id, Key, Ui};

use crate::icons::Icon;
use crate::{theme, widgets};

/// The bar that finds text in a script.
#[derive(Default)]
pub struct Search {
    query: String,
    is_open: bool,
    current: usize,
}

/// Ranges of bytes.
#[derive(Default)]
pub struct Found {
    pub all: Vec<Range<usize>>,
    pub current: Option<Range<usize>>,
    /// To be selected and brought into view.
    pub go_to: Option<Range<usize>>,
}

fn field_id() -> Id {
    Id::unique("find in script")
}

impl Search {
    pub fn open(&mut self, context: &egui::Context) {
        self.is_open = true;
        widgets::select_text(context, field_id(), 0..self.query.chars().count());
        context.memory_mut(|memory| memory.request_focus(field_id()));
    }

    /// When it closes, `editor` gets the keyboard, with the current match selected.
    pub fn show(&mut self, ui: &mut Ui, text: &str, editor: Id) -> Found {
        if !self.is_open {
            return Default::default();
        }
        let (mut found, mut moved) = (Vec::new(), false);
        widgets::toolbar(ui, |ui| {
            let field = egui::TextEdit::singleline(&mut self.query)
                .id(field_id())
                .hint_text("Find")
                .return_key(None);
            let field = ui.add(field.desired_width(220.0)).accessible_name("Find");
            let pressed = |key| {
                (field.has_focus() || field.lost_focus())
                    && ui.input(|input| input.key_pressed(key))
            };
            let (enter, escape, shift) = (
                pressed(Key::Enter),
                pressed(Key::Escape),
                ui.input(|input| input.modifiers.shift),
            );
            found = matches(text, &self.query);
            let mut button = |icon, name: &str| {
                widgets::icon_button(ui, (icon, theme::colors().text), name, false)
                    .on_hover_text(name)
                    .clicked()
            };
            let back = button(Icon::ChevronUp, "Previous Match") || enter && shift;
            let on = button(Icon::ChevronDown, "Next Match") || enter && !shift;
            self.is_open = !(button(Icon::X, "Close Search") || escape);
            let count = found.len().max(1);
            self.current = if field.changed() {
                0
            } else {
                (self.current + usize::from(on) + count - usize::from(back)) % count
            };
            moved = field.changed() || back || on;
            match found.len() {
                _ if self.query.is_empty() => {}
                0 => _ = ui.colored_label(theme::colors().warning, "No match"),
                count => _ = ui.weak(format!("{} of {count}", self.current + 1)),
            }
        });
        if !self.is_open {
            ui.memory_mut(|memory| memory.request_focus(editor));
        }
        let current = found.get(self.current).cloned();
        Found { all: found, go_to: current.clone().filter(|_| moved || !self.is_open), current }
    }
}

/// Whatever their case, in ASCII, so that offsets stay true.
fn matches(text: &str, query: &str) -> Vec<Range<usize>> {
    let (text, query) = (text.to_ascii_lowercase(), query.to_ascii_lowercase());
    text.match_indices(&query)
        .filter(|_| !query.is_empty())
        .map(|(at, _)| at..at + query.len())
        .collect()
}
