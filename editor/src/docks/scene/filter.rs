//! Narrowing the rows by name, class and group.

use egui::{Key, Ui};
use pyssel::{RecordId, Symbol};
use pyssel_document::Document;

use crate::icons::Icon;
use crate::{theme, widgets};

pub const ADVICE: &str = "Type part of a name, class:sprite or group:enemies.";

/// Words that must all fit a node. Case does not count.
pub struct Filter(Vec<(Part, String)>);

enum Part {
    Name,
    Class,
    Group,
}

impl Filter {
    pub fn new(text: &str) -> Self {
        let term = |word: &str| match word.split_once(':') {
            // Godot calls a class a type.
            Some(("class" | "c" | "type" | "t", rest)) => (Part::Class, rest.into()),
            Some(("group" | "g", rest)) => (Part::Group, rest.into()),
            _ => (Part::Name, word.into()),
        };
        Self(text.to_lowercase().split_whitespace().map(term).collect())
    }

    pub fn passes(&self, document: &Document, id: RecordId) -> bool {
        let mirror = document.mirror();
        self.0.iter().all(|(part, word)| {
            let entry = mirror.node(id).map(|node| &mirror.tree()[node]);
            let fits = |symbol: Symbol| symbol.name().contains(word.as_str());
            match part {
                Part::Name => holds(document.name_of(id), word),
                Part::Class => entry.is_some_and(|entry| {
                    fits(entry.class_name())
                        || !entry.is_placeholder()
                            && entry.class().lineage().any(|class| fits(class.name))
                }),
                Part::Group => entry.is_some_and(|entry| entry.groups().iter().copied().any(fits)),
            }
        })
    }
}

/// `word` is in lower case. Most are ASCII, and need no copy of each of 100,000 names.
fn holds(name: &str, word: &str) -> bool {
    if !word.is_ascii() {
        return name.to_lowercase().contains(word);
    }
    name.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
}

/// Fills the rest of a toolbar. Escape empties it. Returns whether Enter was pressed in it.
pub fn field(ui: &mut Ui, text: &mut String) -> bool {
    ui.add_space(2.0);
    let field = egui::TextEdit::singleline(text)
        .id(egui::Id::unique("node filter"))
        .hint_text("Filter nodes")
        .margin(egui::Margin { left: 24, right: 22, top: 3, bottom: 3 })
        .desired_width(f32::INFINITY);
    let response = ui.add(field).accessible_name("Filter nodes");
    let (rect, weak) = (response.rect, theme::colors().text_weak);
    widgets::paint_icon(ui, rect.left_center() + egui::vec2(12.0, 0.0), (Icon::Search, weak));
    let left_by = |key| response.lost_focus() && ui.input(|input| input.key_pressed(key));
    let (cancelled, entered) = (left_by(Key::Escape), left_by(Key::Enter));
    let end = rect.with_min_x(rect.right() - rect.height()).shrink(2.0);
    let clear = || {
        widgets::icon_button_at(
            ui,
            end,
            response.id.with("clear"),
            (Icon::X, weak),
            "Clear the filter",
        )
    };
    if cancelled || !text.is_empty() && clear().clicked() {
        text.clear();
    }
    response.on_hover_text(format!("{ADVICE} Enter selects what is found."));
    entered
}
