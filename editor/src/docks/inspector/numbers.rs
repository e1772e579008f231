//! Fields for numbers: drag them, or click and type.

use std::cell::Cell;

use egui::{DragValue, RichText, Ui};
use pyssel::{DVec2, Error, Hint, Type, Value};

use super::arithmetic::Operation;
use super::editing::Change;
use super::editors::Field;
use super::layout;
use super::summary::Mixed;
use crate::shell::Shell;
use crate::{theme, widgets};

/// To three decimals, or six if it is tiny, without trailing zeros.
pub fn format(number: f64) -> String {
    let scale = if number.abs() < 0.01 { 1e6 } else { 1e3 };
    // Adding zero turns -0 into 0.
    ((number * scale).round() / scale + 0.0).to_string()
}

/// A field as it was when a drag or a spell of typing began.
#[derive(Clone, Copy)]
struct Start {
    number: f64,
    was_mixed: bool,
    /// What egui is given during the typing. It would drop the text if that changed under it.
    held: f64,
}

/// `customise` adds a range, a prefix or a speed.
fn drag(
    ui: &mut Ui,
    shell: &mut Shell,
    (old, is_mixed): (f64, bool),
    name: &str,
    customise: impl FnOnce(DragValue) -> DragValue,
) -> Option<Operation> {
    let (start_id, own_id) = (ui.scope_id().with("start"), ui.next_auto_id());
    let is_typed_in = ui.memory(|memory| memory.has_focus(own_id));
    let kept = ui.data(|data| data.get_temp(start_id));
    let start = kept.unwrap_or(Start { number: old, was_mixed: is_mixed, held: old });
    let given = if is_typed_in { start.held } else { old };
    let show = |number, is_mixed| if is_mixed { Mixed::WORD.into() } else { format(number) };
    let (mut number, typed) = (given, Cell::new(None));
    let field = DragValue::new(&mut number)
        .custom_formatter(|number, _| show(number, is_mixed))
        .custom_parser(|text| {
            typed.set(Some(text.to_owned()));
            None
        });
    let field = field.min_size(ui.available_size()).clip_text(true).clamp_existing_to_range(false);
    if is_mixed && !is_typed_in {
        ui.visuals_mut().override_text_color = Some(theme::colors().text_weak);
    }
    let response = ui.add(customise(field)).accessible_name(name);
    let is_in_hand = response.has_focus() || response.dragged();
    ui.data_mut(|data| match is_in_hand {
        true => _ = data.insert_temp(start_id, Start { held: number, ..start }),
        false => data.remove::<Start>(start_id),
    });
    let Some(text) = typed.take() else {
        let moved = if start.was_mixed {
            Operation::Add(number - start.number)
        } else {
            Operation::Set(number)
        };
        return (number != given).then_some(moved);
    };
    // The text that was shown changes nothing: looking at a number must not round it.
    let is_as_shown = text == show(start.number, start.was_mixed);
    let operation = if is_as_shown { Some(Operation::Keep) } else { Operation::parse(&text) };
    if operation.is_none() && !is_in_hand && !text.is_empty() {
        let why = format!(
            "{name} takes a number, a sum such as 16*3, or a change such as +=20; not {text}"
        );
        shell.report::<()>(Err(Error::new(why)));
    }
    is_typed_in.then(|| operation.unwrap_or(Operation::Keep))
}

pub fn number(ui: &mut Ui, shell: &mut Shell, field: &Field) -> Option<Change> {
    let (value_type, name, is_angle) =
        (field.inner_type(), field.slot.name(), field.hint == Some(Hint::Angle));
    let (is_single, is_integer) =
        (*value_type == Type::Single, matches!(value_type, Type::Integer { .. }));
    let shown = move |value: &Value| {
        Some(match value.as_real()? {
            // Rounded, so that 30 comes back from radians as 30.
            radians if is_angle => (radians.to_degrees() * 1e4).round() / 1e4,
            single if is_single => widgets::widen(single as f32),
            number => number,
        })
    };
    let (old, is_mixed) = (shown(field.value)?, field.mixed.any());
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
    let operation = drag(ui, shell, (old, is_mixed), &name, |drag| {
        let drag = if is_mixed { drag } else { drag.range(range.clone()) };
        drag.speed(speed).suffix(if is_angle && !is_mixed { "°" } else { "" })
    });
    if !is_mixed && matches!(field.hint, Some(Hint::Range { .. })) {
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
    let step = step.filter(|step| ui.ctx().dragged_id().is_some() && *step > 0.0);
    let operation = operation?;
    Some(Box::new(move |old| {
        let Some(new) = operation.on(shown(old)) else { return Ok(old.clone()) };
        let new = step.map_or(new, |step| ((new / step).round() * step * 1e9).round() / 1e9);
        let new = new.max(*range.start()).min(*range.end());
        let new = if is_angle { new.to_radians() } else { new };
        Ok(match () {
            () if is_integer => Value::Integer(new.round() as i64),
            () if is_single => Value::Single(new),
            () => Value::Double(new),
        })
    }))
}

pub fn vector(ui: &mut Ui, shell: &mut Shell, field: &Field, old: DVec2) -> Option<Change> {
    let (left, right) = ui.max_rect().split_left_right_at_fraction(0.5);
    let halves = [
        (left.with_max_x(left.right() - 2.0), "x", theme::colors().axis_x),
        (right.with_min_x(right.left() + 2.0), "y", theme::colors().axis_y),
    ];
    let mut changed = None;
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
        let operation = drag(
            &mut layout::cell(ui, rect, axis),
            shell,
            (old[index], field.mixed.at(index)),
            &format!("{} {axis}", field.slot.name()),
            |drag| drag.prefix(prefix).speed(speed),
        );
        changed = changed.or(operation.map(|operation| (index, operation)));
    }
    let (axis, operation) = changed?;
    Some(Box::new(move |old| {
        let Value::Vector(mut vector) = *old else { return Ok(old.clone()) };
        vector[axis] = operation.on(Some(vector[axis])).unwrap_or(vector[axis]);
        Ok(Value::Vector(vector))
    }))
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_show_without_needless_digits() {
        let shown = [100.0, 0.5, -0.25, -0.0, -0.0004, 1.0 / 3.0].map(super::format);
        assert_eq!(shown, ["100", "0.5", "-0.25", "0", "-0.0004", "0.333"]);
    }
}
