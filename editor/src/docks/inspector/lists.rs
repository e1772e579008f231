//! A list: its length in the value's column, and a row for each item under that.

use egui::Ui;
use pyssel::{Type, Value};

use super::editors::{Field, blank};
use super::form::Form;
use super::layout;
use super::slot::Step;
use crate::icons::Icon;
use crate::{theme, widgets};

impl Form<'_> {
    pub fn list_summary(
        &mut self,
        ui: &mut Ui,
        field: &Field,
        item_type: &Type,
        items: &[Value],
    ) -> Option<Value> {
        let ((summary, add), name) = (layout::with_side_button(ui.max_rect()), field.slot.name());
        let is_unfolded = self.is_unfolded(ui, field.slot, false);
        let chevron = widgets::icon_text((layout::chevron(is_unfolded), theme::colors().text_weak));
        let fold = layout::cell(ui, summary, "fold")
            .button((chevron, field.describe(field.value)))
            .accessible_name(&name);
        let words = format!("Add to {name}");
        let add = widgets::icon_button_at(
            ui,
            add,
            ui.scope_id().with("add"),
            (Icon::Plus, theme::colors().text),
            &words,
        )
        .on_hover_text("Add an item");
        self.is_unfolded(ui, field.slot, fold.clicked() || add.clicked() && !is_unfolded);
        if !add.clicked() {
            return None;
        }
        let items = items.to_vec();
        let with_item = move |item| Value::List(items.into_iter().chain([item]).collect());
        match (blank(item_type), item_type) {
            (Some(item), _) => return Some(with_item(item)),
            (None, Type::Resource(class)) if let Some(new) = self.new_resource(*class) => {
                return Some(with_item(new));
            }
            (None, Type::Resource(class)) => {
                self.choose_resource_file(field.slot, *class, with_item)
            }
            (None, _) => self.choose_node(field.slot, with_item),
        }
        None
    }

    pub fn list_items(&mut self, ui: &mut Ui, list: &Field, item_type: &Type, items: &[Value]) {
        for (index, value) in items.iter().enumerate() {
            let slot = list.slot.then(Step::Item(index));
            let field = Field { slot: &slot, value_type: item_type, hint: list.hint, value };
            let columns = layout::row(ui, &slot, &(index + 1).to_string(), false, field.height());
            if ui.is_rect_visible(columns.value) {
                self.editor(ui, columns.value, &field);
                let button = |rect, icon, verb: &str| {
                    let name = format!("{verb} {}", slot.name());
                    widgets::icon_button_at(
                        ui,
                        rect,
                        ui.scope_id().with((&slot, verb)),
                        (icon, theme::colors().text_weak),
                        &name,
                    )
                    .on_hover_text(verb)
                    .clicked()
                };
                let raises = index > 0
                    && button(
                        layout::with_side_button(columns.label.rect).1,
                        Icon::ArrowUp,
                        "Move up",
                    );
                if button(columns.button, Icon::X, "Remove") || raises {
                    let mut items = items.to_vec();
                    if raises {
                        items.swap(index - 1, index)
                    } else {
                        drop(items.remove(index))
                    }
                    self.changes.push((list.slot.clone(), Value::List(items.into())));
                }
            }
            self.parts(ui, &field);
        }
    }
}
