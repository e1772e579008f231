//! The inspector's columns: label, value, and the button that reverts.

use egui::{Align, Layout, Rect, Response, Sense, Ui, UiBuilder, vec2};

use super::slot::Slot;
use crate::icons::{Badge, Icon};
use crate::{theme, widgets};

const MARGIN: f32 = 10.0;
const LABEL_SHARE: f32 = 0.38;
const NESTED_INDENT: f32 = 10.0;
pub const FIELD_HEIGHT: f32 = theme::ROW_HEIGHT - 2.0;

/// A row that is laid out and has its label.
pub struct Columns {
    pub label: Response,
    pub value: Rect,
    pub button: Rect,
}

/// `emphasised` marks a value that differs from its default.
pub fn row(ui: &mut Ui, slot: &Slot, label: &str, emphasised: bool, height: f32) -> Columns {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
    let first_line = rect.with_max_y(rect.top() + FIELD_HEIGHT);
    let split = rect.left() + (rect.width() * LABEL_SHARE).round();
    let indent = MARGIN + NESTED_INDENT * slot.steps.len().saturating_sub(1) as f32;
    let label_rect = first_line.with_min_x(rect.left() + indent).with_max_x(split - 4.0);
    let color = if emphasised {
        theme::colors().text_strong
    } else {
        theme::colors().text_weak.lerp_to_gamma(theme::colors().text, 0.55)
    };
    widgets::paint_text(ui, label_rect, label, theme::BODY, color);
    if emphasised {
        ui.painter().rect_filled(
            first_line
                .shrink2(vec2(0.0, 3.0))
                .with_min_x(rect.left() + 2.0)
                .with_max_x(rect.left() + 4.0),
            1,
            theme::colors().accent,
        );
    }
    let button =
        first_line.with_min_x(rect.right() - FIELD_HEIGHT - 5.0).with_max_x(rect.right() - 5.0);
    let label = ui.interact(label_rect, ui.scope_id().with((slot, "label")), Sense::hover());
    Columns { label, value: rect.with_min_x(split).with_max_x(button.left() - 2.0), button }
}

/// A place for widgets within `rect`. Their ids come from `salt` alone, so a drag survives the
/// coming and going of other rows.
pub fn cell(ui: &mut Ui, rect: Rect, salt: impl std::hash::Hash + std::fmt::Debug) -> Ui {
    let layout =
        Layout::left_to_right(Align::Center).with_main_justify(true).with_main_align(Align::Min);
    let mut cell = ui.new_child(
        UiBuilder::new().scope_id(ui.scope_id().with(salt)).max_rect(rect).layout(layout),
    );
    cell.shrink_clip_rect(rect.expand(1.0));
    cell.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    cell.spacing_mut().button_padding.x = 6.0;
    cell.visuals_mut().widgets.inactive.weak_bg_fill = theme::colors().field;
    cell
}

/// Splits off room for a small button at the right.
pub fn with_side_button(rect: Rect) -> (Rect, Rect) {
    let (field, button) = rect.split_left_right_at_x(rect.right() - FIELD_HEIGHT);
    (field.with_max_x(field.right() - 2.0), button)
}

/// A band that names a group of properties and folds it. Returns whether the group is open.
pub fn section(ui: &mut Ui, badge: Badge, title: &str, about: &str) -> bool {
    ui.add_space(2.0);
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), theme::ROW_HEIGHT + 2.0));
    ui.add_space(2.0);
    // Not salted, so that a fold stays from one node to the next.
    let id = egui::Id::unique(("inspector section", title));
    let response = ui.interact(rect, id, Sense::CLICK);
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Button, true, format!("{title} properties"))
    });
    let is_open = toggled(ui, id, true, response.clicked());
    ui.painter().rect_filled(
        rect,
        0,
        if response.hovered() { theme::colors().control } else { theme::colors().row_hover },
    );
    widgets::paint_icon(ui, rect.left_center() + vec2(MARGIN + 7.0, 0.0), badge);
    widgets::paint_text(
        ui,
        rect.shrink2(vec2(MARGIN + 21.0, 0.0)),
        title,
        theme::strong(12.5),
        theme::colors().text,
    );
    widgets::paint_icon(
        ui,
        rect.right_center() - vec2(16.0, 0.0),
        (chevron(is_open), theme::colors().text_weak),
    );
    if !about.is_empty() {
        response.on_hover_text(about);
    }
    is_open
}

pub fn chevron(is_open: bool) -> Icon {
    if is_open { Icon::ChevronDown } else { Icon::ChevronRight }
}

/// A flag that egui keeps, turned over if `flip`.
pub fn toggled(ui: &Ui, id: egui::Id, at_first: bool, flip: bool) -> bool {
    ui.data_mut(|data| {
        let flag = data.get_temp_mut_or(id, at_first);
        *flag ^= flip;
        *flag
    })
}

/// Wrapped text across both columns.
pub fn note(ui: &mut Ui, text: &str, color: egui::Color32) {
    egui::Frame::new().inner_margin(egui::Margin::symmetric(MARGIN as i8, 2)).show(ui, |ui| {
        ui.add(egui::Label::new(egui::RichText::new(text).small().color(color)).wrap());
    });
}
