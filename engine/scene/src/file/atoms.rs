//! Numbers and symbols, as Common Lisp spells them.

use compact_str::format_compact;

use crate::{Result, Symbol, Value, refuse};

/// The number that `text` spells, or `None` if it is a symbol.
#[inline]
pub(super) fn parse_number<R>(text: &str) -> Option<Result<Value<R>>> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let whole = count_digits(unsigned);
    let (has_point, fraction) = match unsigned[whole..].strip_prefix('.') {
        Some(rest) => (true, count_digits(rest)),
        None => (false, 0),
    };
    if whole + fraction == 0 {
        return None;
    }
    let suffix = &unsigned[whole + usize::from(has_point) + fraction..];
    let mantissa = &text[..text.len() - suffix.len()];
    match suffix.as_bytes() {
        b"d0" => Some(float(mantissa, text, true)),
        // A point with nothing after it marks an integer.
        [] if fraction == 0 => Some(match mantissa.trim_end_matches('.').parse() {
            Ok(n) => Ok(Value::Integer(n)),
            Err(_) => float(mantissa, text, true),
        }),
        [] => Some(float(mantissa, text, false)),
        [b'/', ..] if !has_point && is_digits(&suffix[1..]) => Some(ratio(mantissa, &suffix[1..])),
        [marker, ..] if b"defslDEFSL".contains(marker) => {
            let exponent = &suffix[1..];
            is_digits(exponent.strip_prefix(['-', '+']).unwrap_or(exponent)).then(|| {
                float(&format_compact!("{mantissa}e{exponent}"), text, b"dlDL".contains(marker))
            })
        }
        _ => None,
    }
}

fn count_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && count_digits(text) == text.len()
}

#[inline]
fn float<R>(decimal: &str, spelling: &str, is_double: bool) -> Result<Value<R>> {
    let Some(wide) = decimal.parse().ok().filter(|x: &f64| x.is_finite()) else {
        refuse!("the number {spelling} is too large");
    };
    if is_double {
        return Ok(Value::Double(wide));
    }
    Ok(match decimal.parse::<f32>() {
        // It would be written in a single's fewer digits, which are another number as a double.
        Ok(narrow) if f64::from(narrow) == wide && !is_shortest(narrow) => Value::Double(wide),
        // Rounding twice can miss the nearest single.
        Ok(narrow) if narrow.is_finite() && (narrow != 0.0 || wide == 0.0) => {
            Value::Single(if wide as f32 == narrow { wide } else { narrow.into() })
        }
        _ => Value::Double(wide),
    })
}

/// Whether a single's shortest text is exactly its value.
fn is_shortest(single: f32) -> bool {
    ryu::Buffer::new().format(single).parse() == Ok(f64::from(single))
}

fn ratio<R>(numerator: &str, denominator: &str) -> Result<Value<R>> {
    match (numerator.parse(), denominator.parse()) {
        (Ok(_), Ok(0)) => refuse!("the ratio {numerator}/{denominator} divides by zero"),
        (Ok(numerator), Ok(denominator)) => Ok(Value::Ratio(numerator, denominator)),
        _ => refuse!("the ratio {numerator}/{denominator} has too many digits"),
    }
}

pub(super) fn parse_symbol(text: &str) -> Result<Symbol> {
    let (mut package, mut name, mut quoted) = (None, String::new(), false);
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\\' => name.extend(characters.next()),
            '|' => quoted = !quoted,
            ':' if !quoted => {
                characters.next_if_eq(&':');
                if package.replace(std::mem::take(&mut name)).is_some() {
                    refuse!("the symbol {text} has too many colons");
                }
            }
            _ => name.push(character),
        }
    }
    if text.ends_with(':') && name.is_empty() || text.bytes().all(|byte| byte == b'.') {
        refuse!("\"{text}\" is not a symbol: it has no name");
    }
    Ok(Symbol::new(package.as_deref(), &name))
}

/// Changes only letters that change back, as Lisp's reader does.
fn other_case<I: ExactSizeIterator<Item = char>, J: Iterator<Item = char>>(
    letter: char,
    there: fn(char) -> I,
    back: fn(char) -> J,
) -> char {
    let mut changed = there(letter);
    let single = changed.len() == 1;
    changed.next().filter(|&other| single && back(other).eq([letter])).unwrap_or(letter)
}

pub(crate) fn fold_case(text: &str) -> String {
    text.chars().map(|c| other_case(c, char::to_lowercase, char::to_uppercase)).collect()
}

/// A symbol as we write it, from parts in lower case.
pub(crate) fn symbol_text(package: Option<&str>, name: &str) -> String {
    match package {
        None => escaped(name),
        Some("") => format!(":{}", escaped(name)),
        Some(package) if package.starts_with("pyssel/") => {
            format!("{}:{}", escaped(package), escaped(name))
        }
        Some(package) => format!("{}::{}", escaped(package), escaped(name)),
    }
}

fn escaped(name: &str) -> String {
    let is_special = |c: char| c.is_whitespace() || c.is_control() || "()\"';`,|\\:#".contains(c);
    let is_plain = !name.contains(is_special)
        && !name.bytes().all(|byte| byte == b'.')
        && parse_number::<()>(name).is_none();
    if is_plain {
        return name.to_owned();
    }
    // Between bars Lisp keeps the case, and its own symbols are upper case.
    let upper: String =
        name.chars().map(|c| other_case(c, char::to_uppercase, char::to_lowercase)).collect();
    format!("|{}|", upper.replace('\\', "\\\\").replace('|', "\\|"))
}
