//! What can be typed in a number's field.

/// What to make of each selected node's number.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Operation {
    Keep,
    Set(f64),
    Add(f64),
    Multiply(f64),
    Divide(f64),
}

impl Operation {
    /// A number or a sum, alone or after `+=`, `-=`, `*=` or `/=`.
    pub fn parse(text: &str) -> Option<Self> {
        match text.split_once('=').map(|(sign, rest)| (sign.trim(), calculate(rest))) {
            None => calculate(text).map(Self::Set),
            Some(("+", by)) => by.map(Self::Add),
            Some(("-", by)) => by.map(|by| Self::Add(-by)),
            Some(("*", by)) => by.map(Self::Multiply),
            Some(("/", by)) => by.filter(|by| *by != 0.0).map(Self::Divide),
            Some(_) => None,
        }
    }

    /// `None` if the number stays as it is, to its last digit.
    pub fn on(self, old: Option<f64>) -> Option<f64> {
        let new = match self {
            Self::Keep => return None,
            Self::Set(new) => return Some(new),
            Self::Add(by) => old? + by,
            Self::Multiply(by) => old? * by,
            Self::Divide(by) => old? / by,
        };
        // So that 0.1 and 0.2 make 0.3.
        let is_short = (new * 1e4).round() / 1e4 == new;
        let rounded = if is_short { Some(new) } else { format!("{new:.13e}").parse().ok() };
        rounded.filter(|_| Some(new) != old)
    }
}

/// A number or a sum, such as `16*3`. A comma is a decimal point.
fn calculate(text: &str) -> Option<f64> {
    let text = text.trim().trim_end_matches('°').replace(',', ".");
    let is_sum = text.chars().all(|c| c.is_ascii_digit() || "+-*/(). ".contains(c));
    let sum = || fasteval::ez_eval(&text, &mut fasteval::EmptyNamespace).ok().filter(|_| is_sum);
    text.parse().ok().or_else(sum).filter(|number: &f64| number.is_finite())
}
