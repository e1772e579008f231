//! The `input` library, and the events that `input` callbacks get.

use pyssel_scene::{Button, Error, InputEvent, Mode, Result, Symbol, WarningKind};

use super::Call;

builtins! { INPUT:
    /// Whether one of an action's keys or buttons is down.
    pressed "(action: string): boolean" |call| {
        let action = action(call, 0)?;
        call.vm.read(|tree| Ok(tree.input().action_pressed(action)))
    };
    /// Whether it was pressed since the last frame or, in `physics_process`, the last step.
    just_pressed "(action: string): boolean" |call| {
        let action = action(call, 0)?;
        call.vm.read(|tree| Ok(tree.input().action_just_pressed(action)))
    };
    /// How hard an action is pressed, from 0 to 1. Only a stick gives what lies between.
    strength "(action: string): number" |call| {
        let action = action(call, 0)?;
        call.vm.read(|tree| Ok(tree.input().strength(action)))
    };
    /// A direction by four actions, never longer than 1.
    vector "(left: string, right: string, up: string, down: string): vector" |call| {
        let [left, right, up, down] = [action(call, 0)?, action(call, 1)?, action(call, 2)?, action(call, 3)?];
        call.vm.read(|tree| Ok(tree.input().vector(left, right, up, down)))
    };
    /// From -1 to 1, by two opposed actions.
    axis "(negative: string, positive: string): number" |call| {
        let (negative, positive) = (action(call, 0)?, action(call, 1)?);
        call.vm.read(|tree| Ok(tree.input().axis(negative, positive)))
    };
    /// Where the pointer is, from the viewport's top left corner.
    mouse_position "(): vector" |call| call.vm.read(|tree| Ok(tree.input().mouse_position()));
}

builtins! { EVENT:
    /// Whether it presses one of an action's keys or buttons.
    is_action_press "(action: string): boolean" |call| {
        let action = action(call, 1)?;
        call.vm.read(|tree| Ok(tree.input().map().is_action_press(&call.event()?, action)))
    };
    /// Whether it presses or releases a key, named as in a project file: "a", "left", "digit-1".
    is_key "(key: string): boolean" |call| is_button(call, Button::Key(named(call, "key")?));
    /// Whether it presses or releases a button of the mouse.
    is_mouse_button "(button: \"left\" | \"right\" | \"middle\"): boolean" |call| {
        is_button(call, Button::Mouse(named(call, "mouse button")?))
    };
    /// Whether it presses or releases a gamepad's button, named as in a project file: "south", "start".
    is_gamepad_button "(button: string): boolean" |call| {
        is_button(call, Button::Gamepad(named(call, "gamepad button")?))
    };
    /// Whether it presses a key or a button.
    is_press "(): boolean" |call| Ok(matches!(call.event()?, InputEvent::Button { pressed: true, .. }));
    /// Where the pointer has moved to, if that is what happened.
    moved_to "(): vector?" |call| {
        Ok(if let InputEvent::MouseMoved(position) = call.event()? { Some(position) } else { None })
    };
    /// How many notches the wheel has turned, if that is what happened.
    wheel "(): vector?" |call| {
        Ok(if let InputEvent::Wheel(notches) = call.event()? { Some(notches) } else { None })
    };
    /// The character that was typed, if that is what happened.
    typed "(): string?" |call| {
        Ok(if let InputEvent::Text(letter) = call.event()? { Some(letter.to_string()) } else { None })
    };
    /// Keeps it from the nodes that have yet to see it.
    set_handled "()" |call| call.vm.read(|tree| call.event().map(|_| tree.set_input_as_handled()));
}

/// An action that the map lacks is never pressed, so a game warns of it, once.
fn action(call: &Call, index: usize) -> Result<Symbol> {
    let action = call.symbol(index)?;
    if call.vm.checked_actions.borrow().contains(&action) {
        return Ok(action);
    }
    call.vm.read(|tree| {
        if tree.mode() == Mode::Edit {
            return Ok(action);
        }
        call.vm.checked_actions.borrow_mut().insert(action);
        if tree.input().map().actions().iter().all(|(bound, _)| *bound != action) {
            let cause = format!("the project's input map has no action \"{}\"", action.name());
            let error = call.vm.running_place().into_iter().fold(Error::new(cause), Error::at);
            tree.warn(WarningKind::UnknownSetting, error);
        }
        Ok(action)
    })
}

fn named<T: std::str::FromStr>(call: &Call, kind: &str) -> Result<T> {
    let name = call.text(1)?;
    name.parse().map_err(|_| Error::new(format!("there is no {kind} \"{name}\"")))
}

fn is_button(call: &Call, wanted: Button) -> Result<bool> {
    Ok(matches!(call.event()?, InputEvent::Button { button, .. } if button == wanted))
}
