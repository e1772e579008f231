//! The rows and fields that the dock's forms are made of.

use std::ops::RangeInclusive;

use egui::{Align, Button, DragValue, Layout, RichText, Ui, vec2};
use pyssel::DVec2;

use crate::{theme, widgets};

const LABEL_WIDTH: f32 = 74.0;

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(theme::GAP / 2.0);
    ui.label(RichText::new(text).font(theme::strong(12.0)).color(theme::colors().text_weak));
}

/// A label in its column, and fields that wrap beside it.
pub fn row<R>(ui: &mut Ui, label: &str, about: &str, fields: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = ui.horizontal_top(|ui| {
        let (rect, name) =
            ui.allocate_exact_size(vec2(LABEL_WIDTH, theme::ROW_HEIGHT), egui::Sense::hover());
        widgets::paint_text(ui, rect, label, theme::BODY, theme::colors().text);
        name.on_hover_text(about);
        let (size, wraps) = (
            vec2(ui.available_width(), theme::ROW_HEIGHT),
            Layout::left_to_right(Align::Center).with_main_wrap(true),
        );
        let shown = ui.allocate_ui_with_layout(size, wraps, |ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            fields(ui)
        });
        shown.inner
    });
    shown.inner
}

/// What all the values are, if they are the same.
pub fn shared<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    values.next().filter(|first| values.all(|other| other == *first))
}

/// `None` shows as mixed.
pub fn number(
    ui: &mut Ui,
    name: &str,
    value: Option<f64>,
    range: RangeInclusive<f64>,
    speed: f64,
) -> Option<f64> {
    let mut number = value.unwrap_or(*range.start());
    let mut field = DragValue::new(&mut number).range(range).clamp_existing_to_range(false);
    field = field.speed(speed).update_while_editing(false);
    field = field.custom_formatter(|number, _| match value {
        Some(_) => ((number * 1000.0).round() / 1000.0).to_string(),
        None => "Mixed".into(),
    });
    let response = ui.add_sized([52.0, theme::ROW_HEIGHT], field).accessible_name(name);
    response.changed().then_some(number)
}

/// Of whole pixels.
pub fn pair(ui: &mut Ui, name: &str, value: DVec2, least: f64) -> Option<DVec2> {
    let [x, y] = [("X", value.x), ("Y", value.y)].map(|(axis, part)| {
        number(ui, &format!("{name} {axis}"), Some(part), least..=16_384.0, 0.15).map(f64::round)
    });
    x.or(y).map(|_| DVec2::new(x.unwrap_or(value.x), y.unwrap_or(value.y)))
}

/// A button that is lit while what it stands for is so.
pub fn option(ui: &mut Ui, text: &str, is_on: bool, about: &str) -> bool {
    ui.add(Button::new(text).selected(is_on)).on_hover_text(about).clicked()
}

/// A line of text that counts when it is left, unless by Escape.
pub fn text(ui: &mut Ui, name: &str, value: &str, width: f32) -> Option<String> {
    let id = ui.scope_id().with(name);
    let mut typed = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| value.to_owned());
    let field = egui::TextEdit::singleline(&mut typed).id(id).hint_text(name).desired_width(width);
    let response = ui.add(field).accessible_name(name);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(id));
    let is_meant = response.lost_focus() && !ui.input(|input| input.key_pressed(egui::Key::Escape));
    Some(typed).filter(|typed| is_meant && typed != value)
}
