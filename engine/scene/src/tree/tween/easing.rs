//! The curves that a tweened property follows.

use std::f64::consts::{FRAC_PI_2, TAU};

/// A curve's shape.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, crate::Choice, strum::EnumIter)]
pub enum Transition {
    #[default]
    Linear,
    Sine,
    Quad,
    Cubic,
    Quart,
    Quint,
    Expo,
    Circ,
    Back,
    Elastic,
    Bounce,
}

/// Which end of the way has the curve's slow part.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, crate::Choice, strum::EnumIter)]
pub enum Ease {
    In,
    Out,
    #[default]
    InOut,
    OutIn,
}

impl Transition {
    /// How much of the way is covered after the fraction `t` of the time.
    pub fn sample(self, ease: Ease, t: f64) -> f64 {
        let out = |t: f64| 1.0 - self.ease_in(1.0 - t);
        match ease {
            Ease::In => self.ease_in(t),
            Ease::Out => out(t),
            Ease::InOut if t < 0.5 => self.ease_in(2.0 * t) / 2.0,
            Ease::InOut => 0.5 + out(2.0 * t - 1.0) / 2.0,
            Ease::OutIn if t < 0.5 => out(2.0 * t) / 2.0,
            Ease::OutIn => 0.5 + self.ease_in(2.0 * t - 1.0) / 2.0,
        }
    }

    /// Robert Penner's equations, with his constants.
    fn ease_in(self, t: f64) -> f64 {
        if t <= 0.0 || t >= 1.0 {
            return t.clamp(0.0, 1.0);
        }
        match self {
            Self::Linear => t,
            Self::Sine => 1.0 - (t * FRAC_PI_2).cos(),
            Self::Quad => t * t,
            Self::Cubic => t * t * t,
            Self::Quart => t * t * t * t,
            Self::Quint => t * t * t * t * t,
            Self::Expo => (10.0 * (t - 1.0)).exp2(),
            Self::Circ => 1.0 - (1.0 - t * t).sqrt(),
            Self::Back => t * t * (2.70158 * t - 1.70158),
            Self::Elastic => -(10.0 * (t - 1.0)).exp2() * ((t - 1.075) * TAU / 0.3).sin(),
            Self::Bounce => 1.0 - bounce_out(1.0 - t),
        }
    }
}

fn bounce_out(t: f64) -> f64 {
    let (peak, height) = match t * 2.75 {
        ..1.0 => (0.0, 0.0),
        ..2.0 => (1.5, 0.75),
        ..2.5 => (2.25, 0.9375),
        _ => (2.625, 0.984375),
    };
    let from_peak = t * 2.75 - peak;
    from_peak * from_peak + height
}
