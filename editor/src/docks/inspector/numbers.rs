//! Fields for numbers: drag them, or click and type.

use egui::{DragValue, RichText, Ui};
use pyssel::{DVec2, Hint, Type, Value};

use super::editors::Field;
use super::layout;
use crate::{theme, widgets};

/// To three decimals, or six if it is tiny, without trailing zeros.
pub fn format(number: f64) -> String {
    let scale = if number.abs() < 0.01 { 1e6 } else { 1e3 };
    // Adding zero turns -0 into 0.
    ((number * scale).round() / scale + 0.0).to_string()
}

/// A number or a sum, such as `16*3`. A comma is a decimal point.
fn calculate(text: &str) -> Option<f64> {
    let text = text.trim().trim_end_matches('°').replace(',', ".");
    let is_sum = text.chars().all(|c| c.is_ascii_digit() || "+-*/(). ".contains(c));
    let sum = || fasteval::ez_eval(&text, &mut fasteval::EmptyNamespace).ok().filter(|_| is_sum);
    text.parse().ok().or_else(sum).filter(|number: &f64| number.is_finite())
}

/// `customise` adds a range, a prefix or a speed.
fn drag(
    ui: &mut Ui,
    old: f64,
    name: &str,
    customise: impl FnOnce(DragValue) -> DragValue,
) -> Option<f64> {
    // The number as it was before any typing. Text that is no number leaves it so, and so does
    // the text that was shown, which egui reads back: looking at a number must not round it.
    let start_id = ui.scope_id().with("start");
    let (mut number, start) = (old, ui.data(|data| data.get_temp(start_id)).unwrap_or(old));
    let parse =
        |text: &str| Some(calculate(text).filter(|_| text != format(start)).unwrap_or(start));
    let field = DragValue::new(&mut number)
        .custom_formatter(|number, _| format(number))
        .custom_parser(parse);
    let field = field.min_size(ui.available_size()).clip_text(true).clamp_existing_to_range(false);
    let response = ui.add(customise(field)).accessible_name(name);
    let is_typed_in = response.has_focus() || response.lost_focus();
    ui.data_mut(|data| {
        if is_typed_in {
            _ = data.insert_temp(start_id, start)
        } else {
            data.remove::<f64>(start_id)
        }
    });
    (number != old).then_some(number)
}

pub fn number(ui: &mut Ui, field: &Field) -> Option<Value> {
    let (value_type, name, is_angle) =
        (field.inner_type(), field.slot.name(), field.hint == Some(Hint::Angle));
    let old = match (field.value.as_real()?, value_type) {
        // Rounded, so that 30 comes back from radians as 30 while more digits are being typed.
        (radians, _) if is_angle => (radians.to_degrees() * 1e4).round() / 1e4,
        (single, Type::Single) => widgets::widen(single as f32),
        (number, _) => number,
    };
    let (mut range, mut speed, mut step) = match *value_type {
        Type::Integer { min, max } => (min as f64..=max as f64, 0.2, Some(1.0)),
        Type::Single => (f32::MIN.into()..=f32::MAX.into(), 0.1, None),
        _ => (f64::MIN..=f64::MAX, if is_angle { 0.5 } else { 0.1 }, None),
    };
    if let Some(Hint::Range { min, max, step: hinted }) = field.hint.filter(|_| !is_angle) {
        (range, step) = (min.max(*range.start())..=max.min(*range.end()), hinted.or(step));
        speed = (max - min) / f64::from(ui.available_width());
    }
    let rect = ui.max_rect();
    let new = drag(ui, old, &name, |drag| {
        drag.range(range.clone()).speed(speed).suffix(if is_angle { "°" } else { "" })
    });
    if matches!(field.hint, Some(Hint::Range { .. })) {
        let share = ((old - range.start()) / (range.end() - range.start())).clamp(0.0, 1.0) as f32;
        let track = rect
            .shrink2(egui::vec2(3.0, 0.0))
            .with_min_y(rect.bottom() - 3.0)
            .with_max_y(rect.bottom() - 1.0);
        ui.painter().rect_filled(track, 1, theme::colors().control);
        ui.painter().rect_filled(
            track.with_max_x(track.left() + track.width() * share),
            1,
            theme::colors().accent,
        );
    }
    let is_dragged = ui.ctx().dragged_id().is_some();
    let new = new.map(|new| {
        step.filter(|step| is_dragged && *step > 0.0)
            .map_or(new, |step| ((new / step).round() * step * 1e9).round() / 1e9)
    })?;
    Some(match value_type {
        Type::Integer { .. } => Value::Integer(new.round() as i64),
        Type::Single => Value::Single(if is_angle { new.to_radians() } else { new }),
        _ => Value::Double(if is_angle { new.to_radians() } else { new }),
    })
}

pub fn vector(ui: &mut Ui, old: DVec2, name: &str) -> Option<Value> {
    let (left, right) = ui.max_rect().split_left_right_at_fraction(0.5);
    let halves = [
        (left.with_max_x(left.right() - 2.0), "x", theme::colors().axis_x),
        (right.with_min_x(right.left() + 2.0), "y", theme::colors().axis_y),
    ];
    let mut new = old;
    for (index, (rect, axis, color)) in halves.into_iter().enumerate() {
        // Scales and zooms lie near 1 and want a finer drag than positions. The speed is kept for
        // the length of a drag, or it would change under the hand.
        let id = ui.scope_id().with((axis, "speed"));
        let kept = ui.ctx().dragged_id().and(ui.data(|data| data.get_temp(id)));
        let speed =
            kept.unwrap_or(if old.abs().min_element() > 0.0 && old.abs().max_element() <= 4.0 {
                0.01
            } else {
                1.0
            });
        ui.data_mut(|data| data.insert_temp::<f64>(id, speed));
        let prefix = RichText::new(format!("{axis}  ")).color(color);
        let changed = drag(
            &mut layout::cell(ui, rect, axis),
            old[index],
            &format!("{name} {axis}"),
            |drag| drag.prefix(prefix).speed(speed),
        );
        new[index] = changed.unwrap_or(old[index]);
    }
    (new != old).then_some(Value::Vector(new))
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_show_without_needless_digits() {
        let shown = [100.0, 0.5, -0.25, -0.0, -0.0004, 1.0 / 3.0].map(super::format);
        assert_eq!(shown, ["100", "0.5", "-0.25", "0", "-0.0004", "0.333"]);
    }
}
