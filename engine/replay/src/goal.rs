use std::fmt;

use pyssel_scene::{Symbol, Value};

use crate::Address;

/// What a recorded run must achieve.
#[derive(Debug, Clone, PartialEq)]
pub enum Goal {
    /// At some time. The signal is named without its package.
    Emits { node: Address, signal: String },
    /// The player enters the area at some time.
    Enters { area: Address },
    /// When the run ends or, if the node goes before that, when it was last there.
    Has { node: Address, property: Symbol, comparison: Comparison, value: Value },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Exactly,
    AtLeast,
    AtMost,
}

impl Goal {
    pub fn node(&self) -> &Address {
        let (Self::Emits { node, .. } | Self::Enters { area: node } | Self::Has { node, .. }) =
            self;
        node
    }
}

impl Comparison {
    pub const ALL: [Self; 3] = [Self::Exactly, Self::AtLeast, Self::AtMost];

    pub(crate) fn holds(self, actual: &Value, wanted: &Value) -> bool {
        // A single is written with fewer digits than it is held in.
        let is_near = |a: f64, b: f64| (a - b).abs() <= 1e-6 * b.abs().max(1.0);
        match (self, actual.as_real().zip(wanted.as_real())) {
            (_, Some((a, b))) if !matches!(actual, Value::Integer(_)) && is_near(a, b) => true,
            (Self::Exactly, Some((a, b))) => a == b,
            (Self::AtLeast, Some((a, b))) => a >= b,
            (Self::AtMost, Some((a, b))) => a <= b,
            (_, None) => actual == wanted,
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Exactly => "exactly",
            Self::AtLeast => "at least",
            Self::AtMost => "at most",
        })
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Emits { node, signal } => write!(f, "{node} emits {signal}"),
            Self::Enters { area } => write!(f, "the player enters {area}"),
            Self::Has { node, property, comparison, value } => {
                write!(f, "{node} ends with {} {comparison} {value}", property.name())
            }
        }
    }
}
