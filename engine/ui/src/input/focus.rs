//! Which control has the keyboard and the gamepad.

use pyssel_scene::{Button, DVec2, Key, NodeId, This, Tree};
use pyssel_scene_2d::{Rect, TreeAudio};

use super::{Action, Hands, focused_control, sight, tell};
use crate::{Control, LineEdit, ScrollContainer, layout, popups};

pub(crate) fn set_focus(tree: &mut Tree, new: Option<NodeId>) {
    let old = std::mem::replace(&mut tree.system_mut::<Hands>().focused, new);
    if old == new {
        return;
    }
    for (id, has_focus, signal) in
        [(old, false, Control::FOCUS_EXITED), (new, true, Control::FOCUS_ENTERED)]
    {
        // The first handler may have moved it on.
        if has_focus == (focused_control(tree) == id)
            && let Some((id, control)) = id.and_then(|id| Some((id, tree.get_mut::<Control>(id)?)))
        {
            (control.state.has_focus, control.state.is_held) = (has_focus, false);
            tell(tree, id, signal);
        }
    }
}

fn wants_focus(control: &Control) -> bool {
    control.focusable && !control.disabled
}

fn is_reachable(tree: &Tree, id: NodeId) -> bool {
    tree.get(id).is_some_and(wants_focus)
        && sight::is_shown(tree, id)
        && popups::modal(tree).is_none_or(|modal| popups::is_within_or_above(tree, id, modal))
}

/// Gives a control the focus if it can have it, and scrolls it into view. Returns whether it could.
pub(crate) fn grab_focus(tree: &mut Tree, id: NodeId) -> bool {
    if !is_reachable(tree, id) {
        return false;
    }
    let mut below = id;
    while let Some(above) = layout::holder(tree, below) {
        if tree.get::<ScrollContainer>(above).is_some() {
            tree.behave(above, |tree| {
                ScrollContainer::ensure_control_visible(&mut This::checked(tree, above)?, id)
            });
        }
        below = above;
    }
    set_focus(tree, Some(id));
    true
}

/// Gives it to a control in a branch: one with autofocus, or else the first.
pub(crate) fn focus_first(tree: &mut Tree, top: NodeId) {
    let reachable = tree.descendants(top).filter(|&id| is_reachable(tree, id));
    let first =
        reachable.min_by_key(|&id| tree.get::<Control>(id).is_some_and(|own| !own.autofocus));
    first.into_iter().for_each(|id| _ = grab_focus(tree, id));
}

pub(super) fn drop_if_unreachable(tree: &mut Tree) {
    if tree.system_mut::<Hands>().focused.is_some_and(|id| !is_reachable(tree, id)) {
        set_focus(tree, None);
    }
}

pub(crate) fn note_shown(tree: &mut Tree, id: NodeId) {
    // A parent that comes into view stands for all under it.
    let parent = layout::holder(tree, id).and_then(|parent| tree.get::<Control>(parent));
    if parent.is_none_or(|parent| parent.state.was_visible) {
        tree.system_mut::<Hands>().shown.push(id);
    }
}

/// A scene whose root is a control is a menu, and is never left without the focus.
pub(super) fn give_to_newcomers(tree: &mut Tree) {
    let shown = std::mem::take(&mut tree.system_mut::<Hands>().shown);
    let asks = |&id: &NodeId| {
        tree.get::<Control>(id).is_some_and(|own| own.autofocus) && is_reachable(tree, id)
    };
    let asking = shown.iter().flat_map(|&top| tree.descendants(top)).filter(asks);
    if let Some(first) = asking.min_by_key(|&id| tree.order_key(id)) {
        grab_focus(tree, first);
    } else if let Some(menu) =
        menu(tree).filter(|_| !shown.is_empty() && focused_control(tree).is_none())
    {
        focus_first(tree, menu);
    }
}

/// What the arrows belong to even while nothing has the focus.
fn menu(tree: &Tree) -> Option<NodeId> {
    popups::modal(tree).or(tree.current_scene().filter(|&id| tree.get::<Control>(id).is_some()))
}

/// A click moves the focus within a menu. It does not bring it to a HUD, where it would take the
/// arrows and the space bar from the game.
pub(super) fn follow_click(tree: &mut Tree, clicked: Option<NodeId>, focused: Option<NodeId>) {
    let is_in_menu = menu(tree).is_some();
    let is_typing = focused.is_some_and(|id| tree.get::<LineEdit>(id).is_some());
    match clicked.filter(|&id| is_reachable(tree, id)) {
        Some(id) if is_in_menu || focused.is_some() => set_focus(tree, Some(id)),
        None if is_typing => set_focus(tree, None),
        _ => {}
    }
}

/// Takes the focus from a HUD. Returns whether one had it.
pub(super) fn give_back_to_game(tree: &mut Tree) -> bool {
    let is_on_hud = focused_control(tree).is_some() && menu(tree).is_none();
    if is_on_hud {
        set_focus(tree, None);
    }
    is_on_hud
}

/// Returns whether the action was for the controls.
pub(super) fn navigate(tree: &mut Tree, action: Action) -> bool {
    let focused = focused_control(tree);
    let next = match (action.direction(), focused) {
        (Some(direction), Some(from)) => nearest(tree, from, direction),
        (Some(_), None) if menu(tree).is_some() => next_in_order(tree, None),
        (None, _) if action == Action::FocusNext => next_in_order(tree, focused),
        _ => return false,
    };
    if let Some(id) = next.filter(|&id| Some(id) != focused && grab_focus(tree, id))
        && let Some(sound) = tree.get::<Control>(id).and_then(|own| own.look().focus_sound.clone())
    {
        tree.play_sound(&sound);
    }
    next.or(focused).is_some()
}

/// In tree order, or back with Shift, and round again at the end.
fn next_in_order(tree: &Tree, from: Option<NodeId>) -> Option<NodeId> {
    let is_back = tree.input().held().contains(&Button::Key(Key::Shift));
    let (start, mut best) = (from.map_or(0, |id| tree.order_key(id)), None);
    sight::visit_usable(tree, |seen, control| {
        let ahead = seen.depth.2.wrapping_sub(start);
        let distance = if is_back { ahead.wrapping_neg() } else { ahead }.wrapping_sub(1);
        if wants_focus(control) && best.is_none_or(|(least, _)| distance < least) {
            best = Some((distance, seen.id));
        }
    });
    best.map(|(_, id)| id)
}

/// The nearest control that lies wholly further that way. One in line comes before one aside.
fn nearest(tree: &Tree, from: NodeId, direction: DVec2) -> Option<NodeId> {
    let start = tree.get::<Control>(from)?.area().transformed(&sight::to_screen(tree, from));
    let mut best = None;
    sight::visit_usable(tree, |seen, control| {
        let rect: Rect = control.area().transformed(&seen.to_screen);
        let apart = rect.centre() - start.centre();
        let gaps = apart.abs() - (rect.size() + start.size()) / 2.0;
        let (ahead, aside) = (gaps.dot(direction.abs()), gaps.dot(direction.perp().abs()));
        let is_that_way = apart.dot(direction) > 0.0 && ahead > -1.0;
        let score = (aside >= 0.0, ahead + 2.0 * aside.max(0.0), apart.length(), seen.depth.2);
        if wants_focus(control) && is_that_way && best.is_none_or(|(least, _)| score < least) {
            best = Some((score, seen.id));
        }
    });
    best.map(|(_, id)| id)
}
