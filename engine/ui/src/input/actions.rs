//! The actions that work a menu. A project's input map may bind them otherwise.

use pyssel_scene::{Button, DVec2, GamepadButton, InputEvent, Key, StickDirection, Tree};

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case", prefix = "ui-")]
pub(crate) enum Action {
    Accept,
    Cancel,
    FocusNext,
    Left,
    Right,
    Up,
    Down,
}

impl Action {
    const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    pub fn of(tree: &Tree, button: Button) -> Option<Self> {
        let (map, press) = (tree.input().map(), InputEvent::Button { button, pressed: true });
        Self::ALL.iter().copied().find(|action| map.is_action_press(&press, <&str>::from(action)))
    }

    pub fn direction(self) -> Option<DVec2> {
        match self {
            Self::Left => Some(DVec2::NEG_X),
            Self::Right => Some(DVec2::X),
            Self::Up => Some(DVec2::NEG_Y),
            Self::Down => Some(DVec2::Y),
            _ => None,
        }
    }

    fn standard_buttons(self) -> Vec<Button> {
        use GamepadButton as Pad;
        use StickDirection::*;
        let (key, pad, stick) = (Button::Key, Button::Gamepad, Button::Stick);
        match self {
            Self::Accept => vec![key(Key::Enter), key(Key::Space), pad(Pad::South)],
            Self::Cancel => vec![key(Key::Escape), pad(Pad::East)],
            Self::FocusNext => vec![key(Key::Tab)],
            Self::Left => vec![key(Key::Left), pad(Pad::Left), stick(LeftLeft)],
            Self::Right => vec![key(Key::Right), pad(Pad::Right), stick(LeftRight)],
            Self::Up => vec![key(Key::Up), pad(Pad::Up), stick(LeftUp)],
            Self::Down => vec![key(Key::Down), pad(Pad::Down), stick(LeftDown)],
        }
    }
}

pub(crate) fn bind_actions(tree: &mut Tree) {
    for action in Action::ALL {
        tree.bind_if_unbound(<&str>::from(action).into(), action.standard_buttons());
    }
    let pause = [Button::Key(Key::Escape), Button::Gamepad(GamepadButton::Start)];
    tree.bind_if_unbound("pause".into(), pause);
}
