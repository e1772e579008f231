//! One step of a tween, and the values between a property's two ends.

use super::{Ease, Transition};
use crate::tree::timing::{Callback, ROUNDING};
use crate::{Color, NodeId, Result, Symbol, Tree, Value};

#[derive(Clone)]
pub(super) struct Step {
    pub action: Action,
    pub delay: f64,
    pub duration: f64,
    /// It starts with the step before it, not after.
    pub is_parallel: bool,
    pub is_done: bool,
}

#[derive(Clone)]
pub(super) enum Action {
    Property(Change),
    Interval,
    Call(Callback),
}

#[derive(Clone)]
pub(super) struct Change {
    pub target: NodeId,
    pub property: Symbol,
    /// Without one, each loop starts from the value that it finds.
    pub from: Option<Value>,
    pub to: Value,
    pub is_relative: bool,
    pub curve: (Transition, Ease),
    /// Where the loop under way started.
    pub start: Option<Value>,
}

impl Step {
    pub fn end(&self) -> f64 {
        self.delay + self.duration
    }

    /// How much of it is done `elapsed` seconds into its stage, if it has anything to do then.
    pub fn progress(&self, elapsed: f64) -> Option<f64> {
        if self.is_done || elapsed + ROUNDING < self.delay {
            return None;
        }
        let is_over = elapsed + ROUNDING >= self.end();
        Some(if is_over { 1.0 } else { ((elapsed - self.delay) / self.duration).max(0.0) })
    }

    /// Seconds until it next has anything to do.
    pub fn rest(&self, elapsed: f64) -> f64 {
        let next = if matches!(self.action, Action::Interval) { self.end() } else { self.delay };
        (next - elapsed).max(0.0)
    }

    pub fn rewind(&mut self) {
        self.is_done = false;
        if let Action::Property(change) = &mut self.action {
            change.start = None;
        }
    }
}

impl Change {
    /// Gives the property the value that it has after the fraction `progress` of the time.
    pub fn apply(&self, tree: &mut Tree, start: &Value, progress: f64) -> Result<()> {
        let weight = self.curve.0.sample(self.curve.1, progress);
        let value = match self.is_relative {
            true => combine(start, &self.to, |start, by| start + by * weight),
            false if progress == 1.0 => Some(self.to.clone()),
            false => combine(start, &self.to, |start, end| start + (end - start) * weight),
        };
        // What has no values in between, such as a string, changes at the end.
        let Some(mut value) = value else { return Ok(()) };
        // A curve that overshoots must not take an integer out of its type.
        if let Value::Integer(n) = &mut value
            && let Some(property) = tree.entry(self.target)?.class().property(self.property)
            && let crate::Type::Integer { min, max } = property.value_type
        {
            *n = (*n).clamp(min, max);
        }
        tree.set_property(self.target, self.property, value)
    }
}

/// `mix` of each pair of parts, for the values that are made of numbers.
pub(super) fn combine(a: &Value, b: &Value, mix: impl Fn(f64, f64) -> f64) -> Option<Value> {
    Some(match (a, b) {
        (Value::Integer(a), Value::Integer(b)) => {
            Value::Integer(mix(*a as f64, *b as f64).round() as i64)
        }
        (Value::Vector(a), Value::Vector(b)) => {
            Value::Vector(glam::dvec2(mix(a.x, b.x), mix(a.y, b.y)))
        }
        (Value::Color(a), Value::Color(b)) => {
            let mix = |a: f32, b: f32| mix(a.into(), b.into()) as f32;
            Value::Color(Color::rgba(mix(a.r, b.r), mix(a.g, b.g), mix(a.b, b.b), mix(a.a, b.a)))
        }
        _ => Value::Double(mix(a.as_real()?, b.as_real()?)),
    })
}
