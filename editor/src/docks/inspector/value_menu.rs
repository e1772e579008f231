//! The menu on a row's label: copying a value, and pasting or typing one as a scene spells it.

use egui::{Event, Key, Ui};

use super::editing;
use super::editors::Field;
use super::form::Form;
use super::layout::{self, Columns};
use super::slot::Step;

/// Stands in place of a row's editor. As it has the keyboard, a paste goes nowhere else.
#[derive(Clone, Default)]
struct AsText {
    text: String,
    /// What is pasted is the whole value, and needs no Enter.
    awaits_paste: bool,
    has_had_focus: bool,
}

impl Form<'_> {
    pub fn editor_with_menu(&mut self, ui: &mut Ui, columns: &Columns, field: &Field) {
        let id = ui.scope_id().with((field.slot, "as text"));
        let mut as_text = ui.data_mut(|data| data.remove_temp::<AsText>(id));
        match as_text.take() {
            Some(state) => as_text = self.text_editor(ui, columns.value, field, state),
            None => self.editor(ui, columns.value, field),
        }
        let (label, mut menu) = (&columns.label, egui::Popup::menu(&columns.label));
        if label.secondary_clicked() {
            menu = menu.open_memory(egui::SetOpenCommand::Bool(true));
        }
        menu.show(|ui| {
            let spelt = |form: &mut Self| {
                let text = form.shell.workspace.active().value_to_text(form.lead, field.value);
                form.shell.report(text)
            };
            let copy = ui.add_enabled(!field.mixed.any(), egui::Button::new("Copy Value"));
            if copy.on_disabled_hover_text("The selected nodes' values differ.").clicked() {
                spelt(self).into_iter().for_each(|text| ui.ctx().copy_text(text));
            }
            if ui.button("Paste Value").clicked() {
                as_text = Some(AsText { awaits_paste: true, ..AsText::default() });
            }
            if ui.button("Edit as Text").clicked() {
                as_text = spelt(self).map(|text| AsText { text, ..AsText::default() });
            }
            if let Some(property) = self.scripted_property(field)
                && ui.button("Rename Property…").clicked()
            {
                crate::dialogs::rename_property(self.shell, property);
            }
        });
        as_text.into_iter().for_each(|state| _ = ui.data_mut(|data| data.insert_temp(id, state)));
    }

    /// The node's property that a row shows, if one of the project's scripts declares it.
    fn scripted_property(&self, field: &Field) -> Option<&'static pyssel::Property> {
        let ([Step::Property(name)], false) = (&field.slot.steps[..], field.slot.is_remote) else {
            return None;
        };
        let workspace = &self.shell.workspace;
        let property = workspace.active().mirror().known_class(self.lead)?.property(*name)?;
        workspace.script_of(workspace.library().registry().class(property.owner)?).map(|_| property)
    }

    /// Returns the state, unless the editing is over.
    fn text_editor(
        &mut self,
        ui: &mut Ui,
        rect: egui::Rect,
        field: &Field,
        mut state: AsText,
    ) -> Option<AsText> {
        let cell = &mut layout::cell(ui, rect, (field.slot, "text"));
        let response = layout::text_field(cell, &mut state.text, "Value as scene text");
        if !std::mem::replace(&mut state.has_had_focus, true) {
            focus_and_select(&response, &state.text);
            if state.awaits_paste {
                ui.ctx().send_viewport_cmd(egui::ViewportCommand::RequestPaste);
            }
            return Some(state);
        }
        let pasted = ui.input(|input| {
            input.events.iter().find_map(|event| match event {
                Event::Paste(text) if state.awaits_paste => Some(text.clone()),
                _ => None,
            })
        });
        let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let Some(text) = pasted.or(is_entered.then(|| state.text.clone())) else {
            return response.has_focus().then_some(state);
        };
        response.surrender_focus();
        let value = self.shell.workspace.active().value_from_text(self.lead, text.trim());
        let value = self.shell.report(value)?;
        editing::change_now(self.shell, field.slot, &editing::to(value));
        None
    }
}

fn focus_and_select(field: &egui::Response, text: &str) {
    field.request_focus();
    crate::widgets::select_text(&field.ctx, field.id, 0..text.chars().count());
    field.ctx.request_repaint();
}
