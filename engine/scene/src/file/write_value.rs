use std::fmt::Write;

use super::cells::write_cells;
use crate::Value;

/// Appends a value as a file spells it. `write_ref` spells references.
pub(crate) fn write_value<R>(
    out: &mut String,
    value: &Value<R>,
    write_ref: &mut impl FnMut(&mut String, &R),
) {
    match value {
        Value::Nil => out.push_str("nil"),
        Value::True => out.push('t'),
        Value::Integer(n) => _ = write!(out, "{n}"),
        Value::Ratio(numerator, denominator) => _ = write!(out, "{numerator}/{denominator}"),
        // Digits that were typed past a single's stay, in case the property is a double.
        Value::Single(x) if f64::from(*x as f32) != *x => {
            out.push_str(ryu::Buffer::new().format(*x))
        }
        Value::Single(x) => write_single(out, *x as f32),
        Value::Double(x) => write_double(out, *x),
        Value::String(text) => write_string(out, text),
        Value::Symbol(symbol) => out.push_str(symbol.as_str()),
        Value::Vector(vector) => {
            out.push_str("(:vector double-float ");
            write_double(out, vector.x);
            out.push(' ');
            write_double(out, vector.y);
            out.push(')');
        }
        Value::Color(color) => {
            out.push_str("(:color");
            for part in color.to_array() {
                out.push(' ');
                write_single(out, part);
            }
            out.push(')');
        }
        Value::Cells(cells) => write_cells(out, cells, |out| out.push(' ')),
        Value::List(items) => {
            out.push_str("(:list");
            for item in items.iter() {
                out.push(' ');
                write_value(out, item, write_ref);
            }
            out.push(')');
        }
        Value::Ref(reference) => write_ref(out, reference),
    }
}

fn write_single(out: &mut String, x: f32) {
    out.push_str(ryu::Buffer::new().format(x));
}

fn write_double(out: &mut String, x: f64) {
    let mut buffer = ryu::Buffer::new();
    let text = buffer.format(x);
    match text.split_once('e') {
        Some((mantissa, exponent)) => out.extend([mantissa, "d", exponent]),
        None => out.extend([text, if x.is_finite() { "d0" } else { "" }]),
    }
}

/// Appends `text` in quotes, escaped so that it is read back as that text and nothing else.
pub fn write_string(out: &mut String, text: &str) {
    out.push('"');
    let mut done = 0;
    for (at, byte) in text.bytes().enumerate() {
        // A bare CR LF would be taken for a line's end that Windows had changed.
        if matches!(byte, b'"' | b'\\') || byte == b'\r' && text[at + 1..].starts_with('\n') {
            out.extend([&text[done..at], "\\"]);
            done = at;
        }
    }
    out.extend([&text[done..], "\""]);
}
