//! A gamepad's buttons and sticks. All that are plugged in count as one.

use glam::DVec2;

/// By its place, as makers letter them differently: `South` is A on an Xbox pad, and the cross on a
/// PlayStation's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString, strum::EnumIter)]
#[strum(serialize_all = "kebab-case")]
#[rustfmt::skip]
pub enum GamepadButton {
    South, East, West, North,
    Left, Right, Up, Down,
    LeftShoulder, RightShoulder, LeftTrigger, RightTrigger, LeftThumb, RightThumb,
    Select, Start,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Stick {
    Left,
    Right,
}

/// A stick, and a way that it leans. An action is bound to it as to a button.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString, strum::EnumIter)]
#[strum(serialize_all = "kebab-case")]
#[rustfmt::skip]
pub enum StickDirection {
    LeftLeft, LeftRight, LeftUp, LeftDown,
    RightLeft, RightRight, RightUp, RightDown,
}

impl Stick {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn directions(self) -> [StickDirection; 4] {
        use StickDirection::*;
        match self {
            Self::Left => [LeftLeft, LeftRight, LeftUp, LeftDown],
            Self::Right => [RightLeft, RightRight, RightUp, RightDown],
        }
    }
}

impl StickDirection {
    pub fn stick(self) -> Stick {
        if Stick::Left.directions().contains(&self) { Stick::Left } else { Stick::Right }
    }

    /// With y downward.
    pub fn unit(self) -> DVec2 {
        match self {
            Self::LeftLeft | Self::RightLeft => DVec2::NEG_X,
            Self::LeftRight | Self::RightRight => DVec2::X,
            Self::LeftUp | Self::RightUp => DVec2::NEG_Y,
            Self::LeftDown | Self::RightDown => DVec2::Y,
        }
    }
}
