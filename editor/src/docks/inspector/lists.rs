//! A list: its length in the value's column, and a row for each item under that.

use egui::Ui;
use pyssel::{Type, Value};

use super::editing::Change;
use super::editors::{Field, blank};
use super::form::Form;
use super::layout;
use super::resources::new_resource;
use super::slot::Step;
use super::summary::Mixed;
use crate::icons::Icon;
use crate::{theme, widgets};

impl Form<'_> {
    pub fn list_summary(&mut self, ui: &mut Ui, field: &Field, item_type: &Type) -> Option<Change> {
        let ((summary, add), name) = (layout::with_side_button(ui.max_rect()), field.slot.name());
        let is_unfolded = self.is_unfolded(ui, field.slot, false);
        let chevron = widgets::icon_text((layout::chevron(is_unfolded), theme::colors().text_weak));
        let text = if field.mixed.any() { Mixed::WORD.into() } else { field.describe(field.value) };
        let fold = layout::cell(ui, summary, "fold").button((chevron, text)).accessible_name(&name);
        let words = format!("Add to {name}");
        let add = layout::icon_button(ui, add, (Icon::Plus, theme::colors().text), &words)
            .on_hover_text("Add an item");
        self.is_unfolded(ui, field.slot, fold.clicked() || add.clicked() && !is_unfolded);
        if !add.clicked() {
            return None;
        }
        let with_item = |item: Value| reshape(move |items| items.push(item.clone()));
        let registry = self.shell.workspace.library().registry();
        match (blank(item_type), item_type) {
            (Some(item), _) => return Some(with_item(item)),
            (None, Type::Resource(class))
                if let Some(class) = registry.class(*class).filter(|class| !class.internal) =>
            {
                return Some(reshape(move |items| items.push(new_resource(class))));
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
            let field = Field {
                slot: &slot,
                value_type: item_type,
                hint: list.hint,
                value,
                mixed: self.summary.mixed(&slot),
            };
            let columns = layout::row(ui, &slot, &(index + 1).to_string(), false, field.height());
            if ui.is_rect_visible(columns.value) {
                self.editor_with_menu(ui, &columns, &field);
                let button = |rect, icon, verb: &str| {
                    let name = format!("{verb} {}", slot.name());
                    layout::icon_button(ui, rect, (icon, theme::colors().text_weak), &name)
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
                    let change = reshape(move |items| match raises {
                        _ if index >= items.len() => {}
                        true => items.swap(index - 1, index),
                        false => drop(items.remove(index)),
                    });
                    self.changes.push((list.slot.clone(), change));
                }
            }
            self.parts(ui, &field);
        }
    }
}

/// Does the same to each selected node's own list.
fn reshape(change: impl Fn(&mut Vec<Value>) + 'static) -> Change {
    Box::new(move |old| {
        let mut items = if let Value::List(items) = old { items.to_vec() } else { Vec::new() };
        change(&mut items);
        Ok(Value::List(items.into()))
    })
}
