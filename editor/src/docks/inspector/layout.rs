//! The inspector's columns: label, value, and the button that reverts.

use egui::{Align, Layout, Rect, Response, Sense, Ui, UiBuilder, vec2};

use pyssel::Symbol;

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
    let depth = slot.steps.len().saturating_sub(1);
    let columns = lay_out(ui, slot, depth, label, emphasised, height, beside_field(ui));
    let name = format!("{} menu", slot.name());
    columns.label.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
    columns
}

fn lay_out(
    ui: &mut Ui,
    salt: impl std::hash::Hash + std::fmt::Debug,
    depth: usize,
    label: &str,
    emphasised: bool,
    height: f32,
    sense: Sense,
) -> Columns {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
    let first_line = rect.with_max_y(rect.top() + FIELD_HEIGHT);
    let split = rect.left() + (rect.width() * LABEL_SHARE).round();
    let indent = MARGIN + NESTED_INDENT * depth as f32;
    let label_rect = first_line.with_min_x(rect.left() + indent).with_max_x(split - 4.0);
    let color = if emphasised {
        theme::colors().text_strong
    } else {
        theme::colors().text_weak.lerp_to_gamma(theme::colors().text, 0.55)
    };
    let response = ui.interact(
        label_rect.with_min_x(label_rect.left() - 4.0),
        ui.scope_id().with((salt, "label")),
        sense,
    );
    highlight(ui, &response);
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
    Columns {
        label: response,
        value: rect.with_min_x(split).with_max_x(button.left() - 2.0),
        button,
    }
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
pub fn section(ui: &mut Ui, badge: Badge, title: &str, about: &str, is_held_open: bool) -> bool {
    ui.add_space(2.0);
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), theme::ROW_HEIGHT + 2.0));
    ui.add_space(2.0);
    // Not salted, so that a fold stays from one node to the next.
    let id = egui::Id::unique(("inspector section", title));
    let response = ui.interact(rect, id, Sense::CLICK);
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Button, true, format!("{title} properties"))
    });
    let is_open = is_held_open || toggled(ui, id, true, response.clicked());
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

/// A row among the parts of `slot` that is no value.
pub fn plain_row(ui: &mut Ui, slot: &Slot, label: &str) -> Columns {
    lay_out(ui, (slot, label), slot.steps.len(), label, false, FIELD_HEIGHT, Sense::hover())
}

/// `rect` without the margins at its sides.
pub fn inset(rect: Rect) -> Rect {
    rect.with_min_x(rect.left() + MARGIN).with_max_x(rect.right() - 5.0)
}

/// Room for one line across both columns.
pub fn strip(ui: &mut Ui) -> Rect {
    inset(ui.allocate_space(vec2(ui.available_width(), FIELD_HEIGHT)).1)
}

pub fn button(ui: &mut Ui, rect: Rect, text: &str, is_enabled: bool) -> Response {
    let mut cell = cell(ui, rect, text);
    cell.visuals_mut().widgets.inactive.weak_bg_fill = theme::colors().control;
    let button = egui::Button::new((egui::Atom::grow(), text, egui::Atom::grow())).gap(0.0);
    cell.add_enabled(is_enabled, button)
}

/// One that the Tab key reaches. No other in `ui` may have its name.
pub fn icon_button(ui: &Ui, rect: Rect, badge: Badge, name: &str) -> Response {
    icon_button_with_id(ui, rect, ui.scope_id().with(name), badge, name)
}

pub fn icon_button_with_id(
    ui: &Ui,
    rect: Rect,
    id: egui::Id,
    badge: Badge,
    name: &str,
) -> Response {
    let response = ui.interact(rect, id, beside_field(ui));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
    highlight(ui, &response);
    widgets::paint_icon(ui, rect.center(), badge);
    response
}

/// Tab goes from field to field: if it stopped at Revert, the next Enter would take back what was
/// just typed. Shift+Tab reaches the labels and the small buttons.
fn beside_field(ui: &Ui) -> Sense {
    let is_forward = ui.input(|input| input.key_pressed(egui::Key::Tab) && !input.modifiers.shift);
    let is_passing = is_forward && ui.memory(|memory| memory.focused().is_none());
    if is_passing { Sense::CLICK } else { Sense::click() }
}

fn highlight(ui: &Ui, response: &Response) {
    if response.has_focus() || response.hovered() && response.sense.senses_click() {
        ui.painter().rect_filled(response.rect, theme::RADIUS, theme::colors().hover);
    }
}

/// Returns whether it was clicked.
pub fn remove_button(ui: &Ui, rect: Rect, name: &str) -> bool {
    let badge = (Icon::Trash2, theme::colors().text_weak);
    icon_button(ui, rect, badge, name).on_hover_text(name).clicked()
}

/// One line that fills its cell, and shows its name while it is empty.
pub fn text_field(cell: &mut Ui, text: &mut String, name: &str) -> Response {
    let size = cell.available_size();
    let field = egui::TextEdit::singleline(text).hint_text(name).align(egui::Align2::LEFT_CENTER);
    cell.add(field.min_size(size).desired_width(size.x)).accessible_name(name)
}

/// A field for a new name, and a button that takes it as Enter does.
pub fn name_adder(ui: &mut Ui, hint: &str, verb: &str) -> Option<Symbol> {
    let ((field, side), id) = (with_side_button(strip(ui)), ui.scope_id().with((hint, "typed")));
    let mut text: String = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    let field = text_field(&mut cell(ui, field, hint), &mut text, hint);
    let button =
        icon_button(ui, side, (Icon::Plus, theme::colors().text), verb).on_hover_text(verb);
    let left_by = |key| field.lost_focus() && ui.input(|input| input.key_pressed(key));
    if !text.trim().is_empty() && (button.clicked() || left_by(egui::Key::Enter)) {
        return Some(Symbol::from(&*text.trim().replace([' ', '_'], "-")));
    }
    if button.clicked() {
        field.request_focus();
    }
    if !left_by(egui::Key::Escape) {
        ui.data_mut(|data| data.insert_temp(id, text));
    }
    None
}
