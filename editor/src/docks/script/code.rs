//! The text of a script: highlighted, with line numbers, and with the line of its error marked.

use std::ops::Range;

use egui::text::CCursor;
use egui::{Align2, FontId, Id, Rect, TextEdit, Ui, pos2};

use super::search::Found;
use super::{highlight, indent};
use crate::{theme, widgets};

const FONT: FontId = FontId::monospace(13.0);
const LINE_HEIGHT: f32 = 19.0;
const GUTTER: f32 = 48.0;

pub struct Code<'a> {
    pub id: Id,
    pub text: &'a mut String,
    pub found: Found,
    pub error_line: Option<u32>,
}

impl Code<'_> {
    pub fn show(self, ui: &mut Ui) {
        let go_to = self
            .found
            .go_to
            .clone()
            .map(|bytes| [bytes.start, bytes.end].map(|end| self.text[..end].chars().count()));
        if let Some([start, end]) = go_to {
            widgets::select_text(ui.ctx(), self.id, start..end);
        }
        indent::handle_keys(ui, self.id, self.text);
        let size = ui.available_size();
        egui::ScrollArea::both().id_salt(self.id).auto_shrink(false).show(ui, |ui| {
            let (ground, length) = (ui.painter().add(egui::Shape::Noop), self.text.len());
            let ground_of = |range: &Range<usize>| {
                if Some(range) == self.found.current.as_ref() {
                    theme::colors().found_current
                } else {
                    theme::colors().found
                }
            };
            let mut layout = |ui: &Ui, text: &dyn egui::TextBuffer, _| {
                // What was found lies elsewhere once a key has changed the text.
                let found = self.found.all.iter().filter(|range| {
                    text.as_str().len() == length && text.as_str().get((*range).clone()).is_some()
                });
                ui.painter().layout_job(highlight::layout(
                    text.as_str(),
                    &FONT,
                    LINE_HEIGHT,
                    &found.map(|range| (range.clone(), ground_of(range))).collect::<Vec<_>>(),
                ))
            };
            let frame = egui::Frame::new().inner_margin(egui::Margin {
                left: GUTTER as i8 + 8,
                right: 8,
                top: 6,
                bottom: 6,
            });
            let field = TextEdit::multiline(self.text)
                .id(self.id)
                .code_editor()
                .font(FONT)
                .frame(frame)
                .layouter(&mut layout);
            let shown = field.desired_width(f32::INFINITY).min_size(size).show(ui);
            shown.response.response.clone().accessible_name("Script text");

            let (origin, view) = (shown.galley_pos, ui.clip_rect());
            // The numbers stay while long lines scroll under them.
            ui.painter().rect_filled(
                view.with_max_x(view.left() + GUTTER),
                0,
                theme::colors().panel,
            );
            for (line, row) in (1..).zip(&shown.galley.rows) {
                let rect = Rect::from_x_y_ranges(
                    view.x_range(),
                    row.rect().translate(origin.to_vec2()).y_range(),
                );
                if !view.intersects(rect) {
                    continue;
                }
                let is_wrong = self.error_line == Some(line);
                if is_wrong {
                    ui.painter().set(
                        ground,
                        egui::Shape::rect_filled(
                            rect,
                            0,
                            theme::colors().error.gamma_multiply(0.16),
                        ),
                    );
                }
                let color = if is_wrong {
                    theme::colors().error
                } else {
                    theme::colors().text_weak.gamma_multiply(0.7)
                };
                ui.painter().text(
                    pos2(view.left() + GUTTER - 8.0, rect.top() + 1.0),
                    Align2::RIGHT_TOP,
                    line,
                    FONT,
                    color,
                );
            }
            if let Some([start, _]) = go_to {
                let rect =
                    shown.galley.pos_from_cursor(CCursor::new(start)).translate(origin.to_vec2());
                ui.scroll_to_rect(rect.expand2(egui::vec2(2.0 * GUTTER, 3.0 * LINE_HEIGHT)), None);
            }
        });
    }
}

/// The bytes of a line, counted from 1, less its indent.
pub fn line_range(text: &str, line: u32) -> Range<usize> {
    let start: usize =
        text.split_inclusive('\n').take(line.saturating_sub(1) as usize).map(str::len).sum();
    let whole = text[start..].lines().next().unwrap_or_default();
    start + whole.len() - whole.trim_start().len()..start + whole.len()
}
