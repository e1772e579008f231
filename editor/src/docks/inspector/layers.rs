//! The editor for physics layers: a menu of those that the project names.

use egui::{PopupCloseBehavior, RichText, Ui};
use pyssel::{Project, Value};

use super::editing::Change;
use super::editors::check_box;
use super::summary::Mixed;
use crate::widgets;

pub fn layers(
    ui: &mut Ui,
    project: &Project,
    bits: i64,
    mixed: Mixed,
    name: &str,
) -> Option<Change> {
    let is_on = |index: usize| bits >> index & 1 == 1;
    let title = |index: usize| match project.layer_name(index) {
        Some(name) => widgets::title_case(name),
        None => format!("Layer {}", index + 1),
    };
    let chosen: Vec<_> = (0..u32::BITS as usize).filter(|&index| is_on(index)).map(title).collect();
    let text = match () {
        _ if mixed.any() => RichText::new(Mixed::WORD).weak(),
        _ if chosen.is_empty() => RichText::new("None").weak(),
        _ => RichText::new(chosen.join(", ")),
    };
    let menu = widgets::drop_down("layers").width(ui.available_width()).truncate().height(400.0);
    let menu = menu.selected_text(text).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let mut changed: Option<Change> = None;
    let shown = menu.show_ui(ui, |ui| {
        let is_listed =
            |&index: &usize| project.layer_name(index).is_some() || is_on(index) || mixed.at(index);
        for index in (0..u32::BITS as usize).filter(is_listed) {
            let title = title(index);
            if let Some(on) =
                check_box(ui, is_on(index), mixed.at(index), &title, &format!("{name} {title}"))
            {
                changed = Some(with_bit(index, on));
            }
        }
        ui.add(
            egui::Label::new(RichText::new("Name more in Project Settings.").weak().small())
                .extend(),
        );
    });
    shown.response.accessible_name(name);
    changed
}

/// Sets one bit, and leaves each selected node its others.
pub fn with_bit(index: usize, on: bool) -> Change {
    Box::new(move |old| {
        let Value::Integer(bits) = *old else { return Ok(old.clone()) };
        Ok(Value::Integer(bits & !(1 << index) | i64::from(on) << index))
    })
}
