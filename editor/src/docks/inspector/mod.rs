//! The Inspector. It is made from the class's property table, and knows no class by name.

mod editors;
mod form;
mod layout;
mod lists;
mod numbers;
mod references;
mod slot;

use egui::{Id, RichText, Ui};
use pyssel::{RecordId, RecordKind};
use pyssel_document::{Document, Gesture, Holder};

use self::form::Form;
use self::slot::Slot;
use crate::icons::{self, Icon};
use crate::shell::Shell;
use crate::{theme, widgets};

#[derive(Default)]
pub struct Inspector {
    /// A drag or a spell of typing, which is one undo step, and the field that has the keyboard.
    editing: Option<(Gesture, Option<Id>)>,
    /// Escape only leaves a field of text, as what was typed there may be a lot to lose.
    is_editing_text: bool,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.end_gesture_if_over(ui, shell.document());
        let id = match shell.workspace.active().selection.ids() {
            [id] => *id,
            [] => {
                let advice =
                    "Click a node in the viewport or in the Scene dock to see its properties.";
                return widgets::empty_state(
                    ui,
                    Icon::MousePointerClick,
                    "Nothing is selected",
                    advice,
                );
            }
            several => {
                let advice = "They move, turn and scale together in the viewport. Select one to see its properties.";
                return widgets::empty_state(
                    ui,
                    Icon::Boxes,
                    &format!("{} nodes are selected", several.len()),
                    advice,
                );
            }
        };
        header(ui, shell.workspace.active(), id);
        let mut form = Form::new(shell);
        // Salted, so that a field's half-typed text never carries over to another node.
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.push_id((form.shell.workspace.active().id(), id), |ui| {
                form.holder(ui, &Slot::of(Holder::Node(id)))
            });
            ui.add_space(theme::GAP);
        });
        for (slot, value) in form.changes {
            let document = shell.document();
            if !self.editing.is_some_and(|(gesture, _)| document.is_open(gesture)) {
                self.editing =
                    Some((document.begin(slot.undo_label()), ui.memory(|memory| memory.focused())));
            }
            self.is_editing_text = matches!(value, pyssel::Value::String(_));
            let set = slot.set(document, value);
            shell.report(set);
        }
        self.end_gesture_if_over(ui, shell.document());
    }

    fn end_gesture_if_over(&mut self, ui: &Ui, document: &mut Document) {
        let Some((gesture, field)) = self.editing else { return };
        let is_typing = field.is_some()
            && field == ui.memory(|memory| memory.focused())
            && ui.ctx().text_edit_focused();
        if !self.is_editing_text && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            document.abort(gesture);
            ui.ctx().stop_dragging();
        } else if is_typing || field.is_none() && ui.input(|input| input.pointer.any_down()) {
            return;
        }
        document.commit(gesture);
        self.editing = None;
    }
}

fn header(ui: &mut Ui, document: &Document, id: RecordId) {
    let (record, class) = (&document.records()[id], document.mirror().known_class(id));
    let kind = match record.kind {
        RecordKind::Instance(number)
            if let Some(path) = document.records().resource_path(number) =>
        {
            format!("An instance of {path}")
        }
        RecordKind::Class(name) if class.is_none() => {
            format!("{name}, a class that is not known here")
        }
        RecordKind::Class(name) => name.to_string(),
        _ => String::new(),
    };
    egui::Frame::new().inner_margin(egui::Margin::symmetric(10, 8)).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(
                widgets::icon_text(class.map_or(icons::unknown(), icons::of_class)).size(22.0),
            );
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                ui.label(
                    RichText::new(record.name.as_str())
                        .font(theme::strong(14.0))
                        .color(theme::colors().text_strong),
                );
                ui.label(RichText::new(kind).small().weak());
            });
        });
    });
}
