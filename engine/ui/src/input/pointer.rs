//! The mouse.

use pyssel_scene::{Button, DVec2, InputEvent, MouseButton, NodeId, Tree, Value};

use super::{Hands, focus, focused_control, hovered_control, offer, sight, tell, tooltip};
use crate::control::{Event, Route};
use crate::{Control, MouseFilter, layout, popups};

const LEFT: Button = Button::Mouse(MouseButton::Left);

pub(super) fn dispatch(tree: &mut Tree, input: &InputEvent) -> bool {
    let pointer = tree.input().mouse_position();
    tree.system_mut::<Hands>().pointer = Some(pointer);
    update_hover(tree);
    if !matches!(input, InputEvent::MouseMoved(_)) {
        tooltip::restart(tree, None);
    }
    let is_press = matches!(input, InputEvent::Button { pressed: true, .. });
    if is_press && popups::close_if_outside(tree, hovered_control(tree)) {
        return true;
    }
    let is_click = *input == InputEvent::Button { button: LEFT, pressed: true };
    if is_click {
        let_go(tree);
        focus::follow_click(tree, hovered_control(tree), focused_control(tree));
    }
    let captured = tree.system_mut::<Hands>().captured.filter(|&id| sight::is_shown(tree, id));
    let is_handled = bubble(tree, captured.or(hovered_control(tree)), input, is_click);
    if *input == (InputEvent::Button { button: LEFT, pressed: false }) {
        let_go(tree);
    }
    is_handled
}

/// Offers it to a control, and then to those above it.
fn bubble(tree: &mut Tree, mut next: Option<NodeId>, input: &InputEvent, is_click: bool) -> bool {
    let (pointer, mut is_stopped) = (tree.input().mouse_position(), false);
    while let Some((id, control)) = next.and_then(|id| Some((id, tree.get::<Control>(id)?))) {
        let filter = filter_of(control);
        next = layout::holder(tree, id);
        let at = sight::to_screen(tree, id).inverse().transform_point2(pointer);
        if filter == MouseFilter::Ignore || !at.is_finite() {
            continue;
        }
        if is_click && !control.disabled {
            tree.behave(id, |tree| tree.emit_signal(id, Control::CLICKED, &[Value::Vector(at)]));
        }
        let event =
            Event { input: *input, route: Route::Pointer(at), action: None, is_repeat: false };
        if offer(tree, id, &event) {
            if is_click && let Some(control) = tree.get_mut::<Control>(id) {
                control.state.is_held = true;
                tree.system_mut::<Hands>().captured = Some(id);
            }
            return true;
        }
        is_stopped |= filter == MouseFilter::Stop;
        // The wheel goes on, so that a list of buttons scrolls.
        if is_stopped && !matches!(input, InputEvent::Wheel(_)) {
            break;
        }
    }
    is_stopped
}

fn let_go(tree: &mut Tree) {
    let captured = tree.system_mut::<Hands>().captured.take();
    if let Some(control) = captured.and_then(|id| tree.get_mut::<Control>(id)) {
        control.state.is_held = false;
    }
}

/// A tooltip needs the pointer, whatever the filter says.
fn filter_of(control: &Control) -> MouseFilter {
    match control.mouse_filter {
        MouseFilter::Ignore if !control.tooltip_text.is_empty() => MouseFilter::Pass,
        filter => filter,
    }
}

fn control_at(tree: &Tree, point: DVec2) -> Option<NodeId> {
    let mut front = None;
    sight::visit_usable(tree, |seen, control| {
        if filter_of(control) != MouseFilter::Ignore
            && front.is_none_or(|(depth, _)| seen.depth > depth)
            && seen.covers(control, point)
        {
            front = Some((seen.depth, seen.id));
        }
    });
    front.map(|(_, id)| id)
}

pub(super) fn update_hover(tree: &mut Tree) {
    tree.update_order();
    let Hands { pointer, captured, .. } = *tree.system_mut::<Hands>();
    let under = pointer.and_then(|pointer| control_at(tree, pointer));
    let new = under.filter(|&id| captured.is_none_or(|captured| captured == id));
    let old = std::mem::replace(&mut tree.system_mut::<Hands>().hovered, new);
    if old == new {
        return;
    }
    tooltip::restart(tree, new);
    for (id, is_hovered, signal) in
        [(old, false, Control::MOUSE_EXITED), (new, true, Control::MOUSE_ENTERED)]
    {
        if let Some((id, control)) = id.and_then(|id| Some((id, tree.get_mut::<Control>(id)?))) {
            control.state.is_hovered = is_hovered;
            tell(tree, id, signal);
        }
    }
}
