//! Input's way to the controls. The pointer's goes to what is under it. The rest goes to the focus,
//! then to shortcuts, and then moves the focus.

mod actions;
mod focus;
mod pointer;
pub(crate) mod shortcut;
mod sight;
mod tooltip;

use std::time::Duration;

pub(crate) use actions::{Action, bind_actions};
pub(crate) use focus::{focus_first, grab_focus, note_shown, set_focus};
use pyssel_scene::{Button, DVec2, InputEvent, Key, Mode, NodeId, Tree};
pub(crate) use sight::is_shown;
use smallvec::SmallVec;
pub use tooltip::shown_tooltip;

use crate::control::{Event, Route};
use crate::{Control, popups, turn};

/// In seconds: until a held button first repeats, and between repeats.
const REPEAT_DELAY: f64 = 0.4;
const REPEAT_PERIOD: f64 = 0.07;

#[derive(Default)]
struct Hands {
    /// `None` until the mouse has moved.
    pointer: Option<DVec2>,
    hovered: Option<NodeId>,
    /// What the left button went down on, and so gets the pointer until it comes up.
    captured: Option<NodeId>,
    focused: Option<NodeId>,
    /// Controls that have come into view since the focus was last looked at.
    shown: Vec<NodeId>,
    /// The buttons whose press was handled, and whose release is therefore handled too.
    consumed: Vec<Button>,
    /// A held button, and when it next repeats.
    repeat: Option<(Button, f64)>,
}

/// The control that has the keyboard and the gamepad.
pub fn focused_control(tree: &Tree) -> Option<NodeId> {
    tree.system::<Hands>()?.focused.filter(|&id| !tree.is_freed(id))
}

/// The control that the pointer is on.
pub fn hovered_control(tree: &Tree) -> Option<NodeId> {
    tree.system::<Hands>()?.hovered.filter(|&id| !tree.is_freed(id))
}

/// Returns whether the event was handled.
pub(crate) fn dispatch(tree: &mut Tree, input: &InputEvent) -> bool {
    if tree.mode() == Mode::Edit {
        return false;
    }
    turn::settle(tree);
    focus::drop_if_unreachable(tree);
    let is_blocked = popups::modal(tree).is_some();
    let is_used = match input {
        InputEvent::MouseMoved(_)
        | InputEvent::Wheel(_)
        | InputEvent::Button { button: Button::Mouse(_), .. } => pointer::dispatch(tree, input),
        _ => dispatch_to_focus(tree, input, false),
    };
    let InputEvent::Button { button, pressed } = *input else { return is_used || is_blocked };
    let repeats = is_used && repeats(tree, button);
    let (due, hands) = (tree.time() + REPEAT_DELAY, tree.system_mut::<Hands>());
    let was_consumed = hands.consumed.contains(&button);
    hands.consumed.retain(|other| *other != button);
    hands.repeat.take_if(|(held, _)| pressed || *held == button);
    if !pressed {
        return was_consumed;
    }
    hands.consumed.extend((is_used || is_blocked).then_some(button));
    if repeats {
        hands.repeat = Some((button, due));
        wake_after(tree, REPEAT_DELAY);
    }
    is_used || is_blocked
}

fn repeats(tree: &Tree, button: Button) -> bool {
    matches!(button, Button::Key(Key::Backspace | Key::Delete))
        || Action::of(tree, button).is_some_and(|action| action.direction().is_some())
}

fn dispatch_to_focus(tree: &mut Tree, input: &InputEvent, is_repeat: bool) -> bool {
    let action = match *input {
        InputEvent::Button { button, .. } => Action::of(tree, button),
        _ => None,
    };
    let event = |route| Event { input: *input, route, action, is_repeat };
    focused_control(tree).is_some_and(|id| offer(tree, id, &event(Route::Focus)))
        || !is_repeat && offer_shortcut(tree, &event(Route::Shortcut))
        || event(Route::Focus).pressed_action().is_some_and(|action| focus::navigate(tree, action))
}

/// What is in front comes first, and a closed popup last: were a pause menu to take Escape from a
/// HUD that has the focus, the game would never get its keys back.
fn offer_shortcut(tree: &mut Tree, event: &Event) -> bool {
    let mut takers = SmallVec::<[_; 32]>::new();
    sight::visit_usable(tree, |seen, control| {
        takers.extend(control.state.widget.takes_shortcuts.then_some((seen.depth, seen.id)));
    });
    takers.sort_unstable_by_key(|(depth, _)| *depth);
    takers.iter().rev().any(|&(_, id)| offer(tree, id, event))
        || event.pressed_action() == Some(Action::Cancel) && focus::give_back_to_game(tree)
        || popups::open_by_shortcut(tree, event)
}

/// Returns whether the control handled it.
fn offer(tree: &mut Tree, id: NodeId, event: &Event) -> bool {
    let control = tree.get::<Control>(id).filter(|control| !control.disabled);
    let Some(input) = control.map(|control| control.state.widget.input) else { return false };
    // One that fails has had the event all the same.
    let mut is_handled = tree.behaves(id);
    tree.behave(id, |tree| input(tree, id, event).map(|handled| is_handled = handled));
    is_handled
}

/// Emits a signal of a control that may have been freed.
fn tell(tree: &mut Tree, id: NodeId, signal: pyssel_scene::Signal) {
    tree.behave(id, |tree| tree.emit_signal(id, signal, &[]));
}

fn wake_after(tree: &mut Tree, seconds: f64) {
    tree.wake_tree(Duration::from_secs_f64(seconds));
}

/// Whether the tree's clock has come to a time that [`wake_after`] was asked for.
fn is_due(tree: &Tree, time: f64) -> bool {
    tree.time() >= time - 1e-6
}

/// Repeats a held button by the tree's clock, so that a recording need not hold repeats.
pub(crate) fn pass_time(tree: &mut Tree) {
    tooltip::pass_time(tree);
    let Some((button, due)) = tree.system_mut::<Hands>().repeat else { return };
    if is_due(tree, due) {
        let goes_on = tree.input().held().contains(&button)
            && dispatch_to_focus(tree, &InputEvent::Button { button, pressed: true }, true);
        tree.system_mut::<Hands>().repeat =
            goes_on.then_some((button, tree.time() + REPEAT_PERIOD));
        wake_after(tree, REPEAT_PERIOD);
    }
}

/// Controls have moved, come or gone under a pointer and a focus that stood still.
pub(crate) fn follow_layout(tree: &mut Tree) {
    popups::forget_departed(tree);
    focus::drop_if_unreachable(tree);
    focus::give_to_newcomers(tree);
    pointer::update_hover(tree);
}
