//! The rulers along the canvas's top and left, and the tool that measures.

use std::f32::consts::FRAC_PI_2;

use egui::epaint::TextShape;
use egui::{CursorIcon, FontId, Painter, Pos2, Rangef, Shape, Stroke, Vec2, pos2, vec2};
use pyssel::{DVec2, Rect, Result, dvec2};

use super::camera::Camera;
use super::drag::{Drag, Hand};
use super::overlays;
use super::snapping::Snapper;
use crate::theme;

pub const WIDTH: f32 = 18.0;
const FONT: FontId = FontId::proportional(10.0);

/// A length as a designer reads it.
pub fn number(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

/// The strip that measures along `axis`.
pub fn strip(area: egui::Rect, axis: usize) -> egui::Rect {
    match axis {
        0 => area.with_min_y(area.top() - WIDTH).with_max_y(area.top()),
        _ => area.with_min_x(area.left() - WIDTH).with_max_x(area.left()),
    }
}

/// `selected` is marked on both rulers, as the pointer is.
pub fn paint(painter: &Painter, camera: &Camera, selected: Option<Rect>, pointer: Option<Pos2>) {
    const LEAST_GAP: f64 = 56.0;
    let (colors, area, in_view) = (theme::colors(), camera.area, camera.view().world_rect());
    let corner = egui::Rect::from_min_max(area.min - Vec2::splat(WIDTH), area.min);
    painter.rect_filled(corner, 0, colors.panel);
    let least = LEAST_GAP / camera.zoom;
    let decade = 10_f64.powf(least.log10().floor());
    let step = [1.0, 2.0, 5.0].map(|m| m * decade).into_iter().find(|step| *step >= least);
    let tick = step.unwrap_or(10.0 * decade) / 10.0;
    for axis in 0..2 {
        let strip = strip(area, axis);
        let painter = painter.with_clip_rect(strip);
        painter.rect_filled(strip, 0, colors.panel);
        let band = |along: Rangef, depth: f32, color| {
            let across = Rangef::new(area.min[1 - axis] - depth, area.min[1 - axis]);
            let (x, y) = if axis == 0 { (along, across) } else { (across, along) };
            painter.rect_filled(egui::Rect::from_x_y_ranges(x, y), 0, color);
        };
        let mark =
            |at: f32, depth, color| band(Rangef::new(at.floor(), at.floor() + 1.0), depth, color);
        band(Rangef::new(strip.min[axis], strip.max[axis]), 1.0, colors.border);
        if let Some(rect) = selected {
            let [from, to] = [rect.min, rect.max].map(|end| camera.along_screen(axis, end[axis]));
            band(Rangef::new(from, to), WIDTH, colors.outline.gamma_multiply(0.16));
        }
        let index = |at: f64| (at / tick).floor() as i64;
        for index in index(in_view.min[axis]).saturating_sub(10)
            ..=index(in_view.max[axis]).saturating_add(10)
        {
            let at = camera.along_screen(axis, index as f64 * tick);
            let depth = match index.rem_euclid(10) {
                0 => WIDTH - 4.0,
                5 => 6.0,
                _ => 3.0,
            };
            mark(at, depth, colors.text_weak.gamma_multiply(0.6));
            if index % 10 == 0 {
                let words = number(index as f64 * tick).to_string();
                let text = painter.layout_no_wrap(words, FONT, colors.text_weak);
                let (corner, angle) = match axis {
                    0 => (pos2(at + 4.0, strip.top()), 0.0),
                    _ => (pos2(strip.left(), at + 4.0 + text.size().x), -FRAC_PI_2),
                };
                painter
                    .add(TextShape::new(corner.round(), text, colors.text_weak).with_angle(angle));
            }
        }
        if let Some(pointer) = pointer {
            mark(pointer[axis], WIDTH, colors.accent);
        }
    }
}

/// A drag of the Ruler tool, which changes nothing.
pub struct Measuring {
    from: DVec2,
    to: DVec2,
    snapper: Snapper,
}

impl Measuring {
    pub fn begin(hand: &Hand) -> Self {
        let mut snapper = Snapper::new(hand.shell, hand.camera, &[]);
        let from = snapper.point(hand.in_world());
        Self { from, to: from, snapper }
    }

    fn words(&self) -> String {
        let way = self.to - self.from;
        format!("{} px at {}°", number(way.length()), number(way.to_angle().to_degrees()))
    }
}

impl Drag for Measuring {
    fn update(&mut self, hand: &mut Hand) -> Result<()> {
        self.to = self.snapper.point_from(self.from, hand.in_world(), hand.modifiers.shift);
        Ok(())
    }

    fn release(&mut self, hand: &mut Hand) -> Result<()> {
        let size = (self.to - self.from).abs().map(number);
        hand.shell.inform(format!("{}: {} across, {} down", self.words(), size.x, size.y));
        Ok(())
    }

    fn hint(&self) -> &'static str {
        "Shift locks an axis."
    }

    fn cursor(&self) -> CursorIcon {
        CursorIcon::Crosshair
    }

    fn paint(&self, painter: &Painter, camera: &Camera, pointer: Pos2) {
        const ROOM_FOR_A_LABEL: f32 = 44.0;
        let (colors, size) = (theme::colors(), (self.to - self.from).abs());
        let [from, elbow, to] =
            [self.from, dvec2(self.to.x, self.from.y), self.to].map(|at| camera.to_screen(at));
        self.snapper.paint(painter, camera);
        overlays::line(painter, vec![from, to], colors.accent);
        let legs = [([from, elbow], size.x, colors.axis_x), ([elbow, to], size.y, colors.axis_y)];
        for (ends, length, color) in legs.into_iter().filter(|_| size.min_element() > 0.0) {
            painter.extend(Shape::dashed_line(&ends, Stroke::new(1.5, color), 5.0, 3.0));
            if ends[0].distance(ends[1]) > ROOM_FOR_A_LABEL {
                overlays::label(
                    painter,
                    ends[0].lerp(ends[1], 0.5),
                    &number(length).to_string(),
                    color,
                );
            }
        }
        for end in [from, to] {
            painter.circle(end, 3.5, theme::HANDLE_FILL, Stroke::new(1.5, colors.accent));
        }
        overlays::readout(painter, pointer + vec2(0.0, -4.0), &self.words());
    }
}
