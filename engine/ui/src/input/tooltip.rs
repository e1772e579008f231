use pyssel_scene::{DVec2, Internal, NodeId, Result, Tree, dvec2};
use pyssel_scene_2d::Rect;

use super::{is_due, wake_after};
use crate::{Control, Label, MouseFilter, PanelContainer, layout};

/// The seconds that the pointer rests on a control first.
const DELAY: f64 = 0.5;

#[derive(Default)]
enum Tooltip {
    #[default]
    Hidden,
    Waiting(NodeId, f64),
    /// An internal child of its control, so it has that one's theme and goes with it.
    Shown(NodeId),
}

/// The panel of the tooltip that is showing.
pub fn shown_tooltip(tree: &Tree) -> Option<NodeId> {
    match tree.system()? {
        &Tooltip::Shown(id) if !tree.is_freed(id) => Some(id),
        _ => None,
    }
}

/// Hides the tooltip, and starts to wait for that of `hovered`.
pub(super) fn restart(tree: &mut Tree, hovered: Option<NodeId>) {
    shown_tooltip(tree).into_iter().for_each(|panel| _ = tree.free(panel));
    let has_text =
        |&id: &NodeId| tree.get::<Control>(id).is_some_and(|own| !own.tooltip_text.is_empty());
    let owner = std::iter::successors(hovered, |&id| layout::holder(tree, id)).find(has_text);
    let due = tree.time() + DELAY;
    *tree.system_mut() = owner.map_or(Tooltip::Hidden, |id| Tooltip::Waiting(id, due));
    if owner.is_some() {
        wake_after(tree, DELAY);
    }
}

pub(super) fn pass_time(tree: &mut Tree) {
    if let Tooltip::Waiting(id, due) = *tree.system_mut::<Tooltip>()
        && is_due(tree, due)
    {
        *tree.system_mut() = Tooltip::Hidden;
        tree.behave(id, |tree| show(tree, id));
    }
}

fn show(tree: &mut Tree, id: NodeId) -> Result<()> {
    let Some(owner) = tree.get::<Control>(id) else { return Ok(()) };
    let (label, gap) = (Label::new(&owner.tooltip_text), owner.look().em(1.0));
    let mut panel = PanelContainer::default();
    (panel.mouse_filter, panel.layer) = (MouseFilter::Ignore, Some(i32::MAX));
    let (panel, label) = (tree.create_named("tooltip", panel)?, tree.create(label)?);
    tree.add_child(panel, label)?;
    tree.add_internal_child(id, panel, Internal::Back)?;
    *tree.system_mut() = Tooltip::Shown(panel);
    layout::update(tree);
    let (pointer, screen) = (tree.input().mouse_position(), tree.viewport_size().as_dvec2());
    let excess = tree.get::<Control>(panel).map_or(0.0, |panel| panel.size.x - screen.x);
    if excess > 0.0
        && let Some(label) = tree.get_mut::<Label>(label)
    {
        (label.autowrap, label.custom_minimum_size.x) = (true, label.size.x - excess);
        layout::update(tree);
    }
    if let Some(panel) = tree.get_mut::<Control>(panel) {
        let is_low = pointer.y + gap + panel.size.y > screen.y;
        let wanted = pointer + dvec2(gap / 2.0, if is_low { -panel.size.y } else { gap });
        let corner = wanted.min(screen - panel.size).max(DVec2::ZERO).round();
        panel.set_anchoring(panel.anchoring().placed_at(Rect::at(corner), screen));
    }
    Ok(())
}
