//! Small pieces that several docks share.

use egui::{
    Align2, Color32, FontId, Rect, Response, RichText, Role, Sense, Ui, WidgetInfo, pos2, vec2,
};

use crate::icons::{Badge, Icon};
use crate::theme;

/// A square button that is only an icon. `name` is what it is called aloud.
pub fn icon_button(ui: &mut Ui, (icon, color): Badge, name: &str, selected: bool) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(egui::Vec2::splat(theme::ROW_HEIGHT + 2.0), Sense::CLICK);
    paint_icon_button(ui, rect, &response, (icon, color), name, selected);
    response
}

/// As [`icon_button`], over a place that is already laid out.
pub fn icon_button_at(ui: &Ui, rect: Rect, id: egui::Id, badge: Badge, name: &str) -> Response {
    let response = ui.interact(rect, id, Sense::CLICK);
    paint_icon_button(ui, rect, &response, badge, name, false);
    response
}

fn paint_icon_button(
    ui: &Ui,
    rect: Rect,
    response: &Response,
    (icon, color): Badge,
    name: &str,
    selected: bool,
) {
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    if selected || response.hovered() {
        ui.painter().rect_filled(
            rect,
            theme::RADIUS,
            if selected { theme::colors().selected } else { theme::colors().hover },
        );
    }
    paint_icon(
        ui,
        rect.center(),
        (icon, if selected { theme::colors().text_strong } else { color }),
    );
}

pub fn paint_icon(ui: &Ui, centre: egui::Pos2, (icon, color): Badge) {
    // The icon font sits a point high on its line.
    let centre = centre + vec2(0.0, 1.0);
    ui.painter().text(centre, Align2::CENTER_CENTER, icon.unicode(), theme::ICON, color);
}

pub fn icon_text((icon, color): Badge) -> RichText {
    RichText::new(icon.unicode()).color(color)
}

/// One line of text from the left of `rect`, cut short with an ellipsis. Returns its right end.
pub fn paint_text(ui: &Ui, rect: Rect, text: &str, font: FontId, color: Color32) -> f32 {
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width().max(0.0));
    let galley = ui.painter().layout_job(job);
    let (corner, width) =
        (pos2(rect.left(), rect.center().y - galley.size().y / 2.0), galley.size().x);
    ui.painter().galley(corner, galley, color);
    rect.left() + width
}

/// A row of a list or a tree, as wide as its dock.
pub struct Row<'a> {
    pub id: egui::Id,
    pub badge: Badge,
    pub text: &'a str,
    pub depth: usize,
    /// `Some` if it has rows to fold.
    pub is_open: Option<bool>,
    pub selected: bool,
    pub dimmed: bool,
    /// What it names belongs to another file.
    pub is_borrowed: bool,
    /// How many icons' room to leave at the right.
    pub marks: usize,
}

pub struct RowResponse {
    pub response: Response,
    pub fold_clicked: bool,
    pub text_rect: Rect,
    pub text_end: f32,
}

impl<'a> Row<'a> {
    pub fn new(id: egui::Id, badge: Badge, text: &'a str) -> Self {
        Self {
            id,
            badge,
            text,
            depth: 0,
            is_open: None,
            selected: false,
            dimmed: false,
            is_borrowed: false,
            marks: 0,
        }
    }

    pub fn show(self, ui: &mut Ui) -> RowResponse {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), theme::ROW_HEIGHT));
        let response = ui.interact(rect, self.id, Sense::CLICK | Sense::DRAG);
        response
            .widget_info(|| WidgetInfo::selected(Role::TreeItem, true, self.selected, self.text));
        if self.selected || response.contains_pointer() {
            let fill =
                if self.selected { theme::colors().selected } else { theme::colors().row_hover };
            ui.painter().rect_filled(rect.shrink2(vec2(3.0, 0.0)), theme::RADIUS, fill);
        }
        // However deep it lies, a row keeps room for its name.
        let indent = (self.depth as f32 * theme::INDENT).min(rect.width() * 0.5);
        let fold = Rect::from_min_size(
            rect.min + vec2(indent + 3.0, 0.0),
            vec2(theme::INDENT, rect.height()),
        );
        let guide = egui::Stroke::new(1.0, theme::colors().text_weak.gamma_multiply(0.25));
        for step in 0..(indent / theme::INDENT) as usize {
            let x = rect.left().round() + 3.5 + (step as f32 + 0.5) * theme::INDENT;
            ui.painter().vline(x, rect.y_range(), guide);
        }
        let fold_clicked = self.is_open.is_some_and(|is_open| {
            let (icon, verb) = if is_open {
                (Icon::ChevronDown, "Collapse")
            } else {
                (Icon::ChevronRight, "Expand")
            };
            icon_button_at(
                ui,
                fold,
                self.id.with("fold"),
                (icon, theme::colors().text_weak),
                &format!("{verb} {}", self.text),
            )
            .clicked()
        });
        let fade = if self.dimmed { 0.5 } else { 1.0 };
        paint_icon(
            ui,
            pos2(fold.right() + 10.0, rect.center().y),
            (self.badge.0, self.badge.1.gamma_multiply(fade)),
        );
        let right = Self::mark_rect(rect, self.marks).right();
        let text_rect = rect.with_min_x(fold.right() + 23.0).with_max_x(right);
        let color = if self.selected { theme::colors().text_strong } else { theme::colors().text };
        let color = if self.is_borrowed { theme::colors().family_resource } else { color };
        let text_end =
            paint_text(ui, text_rect, self.text, theme::BODY, color.gamma_multiply(fade));
        RowResponse { response, fold_clicked, text_rect, text_end }
    }

    /// The place of a mark, counted from the right of the row.
    pub fn mark_rect(row: Rect, index: usize) -> Rect {
        let side = theme::ROW_HEIGHT - 2.0;
        Rect::from_center_size(
            pos2(row.right() - 8.0 - side * (index as f32 + 0.5), row.center().y),
            egui::Vec2::splat(side),
        )
    }
}

/// Shows only the rows that are in view, and scrolls `reveal` into it.
pub fn row_list(
    ui: &mut Ui,
    count: usize,
    reveal: Option<usize>,
    mut row: impl FnMut(&mut Ui, usize),
) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = egui::ScrollArea::vertical().auto_shrink(false).scroll_source(
        egui::scroll_area::ScrollSource::MOUSE_WHEEL | egui::scroll_area::ScrollSource::SCROLL_BAR,
    );
    area.show_rows(ui, theme::ROW_HEIGHT, count, |ui, range| {
        if let Some(index) = reveal {
            let top = ui.cursor().top() + (index as f32 - range.start as f32) * theme::ROW_HEIGHT;
            ui.scroll_to_rect(
                Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + theme::ROW_HEIGHT),
                None,
            );
        }
        range.for_each(|index| row(ui, index));
    });
}

/// A menu that shows what is chosen in it.
pub fn drop_down(name: &'static str) -> egui::ComboBox<'static> {
    egui::ComboBox::from_id_salt(name).icon(|ui, rect, _, _| {
        paint_icon(ui, rect.center(), (Icon::ChevronDown, theme::colors().text_weak));
    })
}

/// The strip of buttons along the top of a dock.
pub fn toolbar(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame =
        egui::Frame::new().fill(theme::colors().panel).inner_margin(egui::Margin::symmetric(6, 4));
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.x = 2.0;
        let size = vec2(ui.available_width(), theme::ROW_HEIGHT + 2.0);
        ui.allocate_ui_with_layout(
            size,
            egui::Layout::left_to_right(egui::Align::Center),
            contents,
        );
    });
}

/// What an empty dock shows: what it is for, and what to do next.
pub fn empty_state(ui: &mut Ui, icon: Icon, title: &str, advice: &str) {
    ui.add_space(((ui.available_height() - 110.0) * 0.4).max(0.0));
    egui::Frame::new().inner_margin(egui::Margin::symmetric(16, 0)).show(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.label(icon_text((icon, theme::colors().text_weak)).size(24.0));
            ui.label(RichText::new(title).font(theme::strong(13.0)));
            ui.weak(advice);
        });
    });
}

/// `z-index` as "Z Index".
pub fn title_case(name: &str) -> String {
    let word = |word: &str| match word {
        "2d" => "2D".to_owned(),
        _ => {
            word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
        }
    };
    name.split('-').map(word).collect::<Vec<_>>().join(" ")
}

/// As "1 file" or "2 files".
pub fn count_of(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// An error's cause as a sentence.
pub fn sentence(text: &str) -> String {
    let first_word_is_plain =
        text.split(' ').next().is_some_and(|word| word.chars().all(char::is_alphabetic));
    let mut sentence = text.to_owned();
    if let Some(first) = sentence.get_mut(..1).filter(|_| first_word_is_plain) {
        first.make_ascii_uppercase();
    }
    sentence + if text.ends_with(['.', '?', ']']) { "" } else { "." }
}

/// The double that is written as `single` is: 0.1, and not 0.10000000149.
pub fn widen(single: f32) -> f64 {
    single.to_string().parse().unwrap_or(single.into())
}

/// Selects characters in the text field that is about to be shown with `id`.
pub fn select_text(context: &egui::Context, id: egui::Id, range: std::ops::Range<usize>) {
    use egui::text::{CCursor, CCursorRange};
    let mut state = egui::text_edit::TextEditState::default();
    state.cursor.set_char_range(Some(CCursorRange::two(
        CCursor::new(range.start),
        CCursor::new(range.end),
    )));
    state.store(context, id);
}

/// Shows beside the pointer what is being dragged.
pub fn drag_label(ui: &Ui, badge: Badge, text: &str) {
    let Some(pointer) = ui.ctx().pointer_latest_pos() else { return };
    let area = egui::Area::new(egui::Id::unique("dragged"))
        .order(egui::Order::Tooltip)
        .interactable(false);
    area.fixed_pos(pointer + vec2(16.0, 10.0)).show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style()).inner_margin(egui::Margin::symmetric(8, 2)).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.horizontal(|ui| {
                ui.label(icon_text(badge));
                ui.label(text);
            });
        });
    });
}

/// A field that narrows a list, as wide as there is room.
pub fn search_field(ui: &mut Ui, query: &mut String, name: &'static str) -> Response {
    let field = egui::TextEdit::singleline(query)
        .hint_text(name)
        .prefix(icon_text((Icon::Search, theme::colors().text_weak)));
    let response = ui
        .add(field.desired_width(f32::INFINITY).margin(egui::Margin::symmetric(6, 4)))
        .accessible_name(name);
    if response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        query.clear();
    }
    response
}
