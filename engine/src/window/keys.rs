use pyssel_scene::{InputEvent, Key, MouseButton};
use winit::event::WindowEvent;
use winit::keyboard::KeyCode;
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

pub fn key(code: KeyCode) -> Option<Key> {
    macro_rules! table {
        (same: $($same:ident)*; renamed: $($($theirs:ident)|+ => $ours:ident),*) => {
            match code {
                $(KeyCode::$same => Some(Key::$same),)*
                $($(KeyCode::$theirs)|+ => Some(Key::$ours),)*
                _ => None,
            }
        };
    }
    table! {
        same: Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
            F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Home End PageUp PageDown
            Space Escape Tab Backspace Insert Delete
            Minus Equal Comma Period Slash Backslash Semicolon Quote Backquote BracketLeft BracketRight;
        renamed: KeyA => A, KeyB => B, KeyC => C, KeyD => D, KeyE => E, KeyF => F, KeyG => G,
            KeyH => H, KeyI => I, KeyJ => J, KeyK => K, KeyL => L, KeyM => M, KeyN => N, KeyO => O,
            KeyP => P, KeyQ => Q, KeyR => R, KeyS => S, KeyT => T, KeyU => U, KeyV => V, KeyW => W,
            KeyX => X, KeyY => Y, KeyZ => Z,
            ArrowLeft => Left, ArrowRight => Right, ArrowUp => Up, ArrowDown => Down,
            Enter | NumpadEnter => Enter, ShiftLeft | ShiftRight => Shift,
            ControlLeft | ControlRight => Control, AltLeft | AltRight => Alt
    }
}

pub fn mouse_button(button: winit::event::MouseButton) -> Option<MouseButton> {
    match button {
        winit::event::MouseButton::Left => Some(MouseButton::Left),
        winit::event::MouseButton::Right => Some(MouseButton::Right),
        winit::event::MouseButton::Middle => Some(MouseButton::Middle),
        _ => None,
    }
}

/// The characters that an event types, repeats included.
pub fn typed(event: &WindowEvent) -> impl Iterator<Item = InputEvent> {
    let text = match event {
        WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() => {
            // With Control held, a letter is a control character.
            event.text_with_all_modifiers()
        }
        _ => None,
    };
    text.into_iter().flat_map(str::chars).filter(|c| !c.is_control()).map(InputEvent::Text)
}
