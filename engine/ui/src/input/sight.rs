//! Where controls are on the screen, worked out from the nodes and never from what was drawn.

use std::cell::LazyCell;

use pyssel_scene::{DAffine2, DVec2, NodeId, Tree};
use pyssel_scene_2d::{CanvasItem, Rect, Tree2D, screen_layer};
use smallvec::SmallVec;

use crate::{Control, layout, popups};

/// A visible control.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    pub id: NodeId,
    pub to_screen: DAffine2,
    /// The part of the screen that those above it leave to it.
    pub clip: Rect,
    /// Its canvas layer, z index and place in the tree. Greater is in front.
    pub depth: (i32, i32, u64),
}

impl Seen {
    pub fn covers(&self, control: &Control, point: DVec2) -> bool {
        let rough = control.area().transformed(&self.to_screen);
        rough.touches(Rect::at(point)) && self.clip.touches(Rect::at(point)) && {
            let local = self.to_screen.inverse().transform_point2(point);
            local.cmpge(DVec2::ZERO).all() && local.cmplt(control.size).all()
        }
    }
}

/// The node, and the canvas items above it from which it has its place and its visibility.
fn line(tree: &Tree, id: NodeId) -> impl Iterator<Item = (NodeId, &CanvasItem)> {
    tree.ancestry(id).map_while(|node| Some((node, tree.get(node)?)))
}

pub(crate) fn is_shown(tree: &Tree, id: NodeId) -> bool {
    tree.entry(id).is_ok_and(|entry| entry.is_inside_tree())
        && line(tree, id).all(|(_, own)| own.visible)
}

fn layer_of(tree: &Tree, id: NodeId) -> Option<i32> {
    line(tree, id).find_map(|(node, _)| screen_layer(tree, node))
}

/// From a control's own space.
pub(super) fn to_screen(tree: &Tree, id: NodeId) -> DAffine2 {
    let own = tree.global_transform(id);
    if layer_of(tree, id).is_some() { own } else { tree.camera_view().transform * own }
}

/// Visits the visible controls that no modal popup keeps from the player.
pub(super) fn visit_usable(tree: &Tree, mut visit: impl FnMut(&Seen, &Control)) {
    let (camera, modal) = (LazyCell::new(|| tree.camera_view().transform), popups::modal(tree));
    let screen = Rect::from_corners(DVec2::ZERO, tree.viewport_size().as_dvec2());
    for id in layout::roots(tree).filter(|&id| is_shown(tree, id)) {
        if modal.is_some_and(|modal| !popups::is_within_or_above(tree, id, modal)) {
            continue;
        }
        let (layer, own) = (layer_of(tree, id), tree.global_transform(id));
        let mut is_past_layer = false;
        let within_layer = line(tree, id).take_while(|&(node, _)| {
            !std::mem::replace(&mut is_past_layer, screen_layer(tree, node).is_some())
        });
        let z = within_layer.fold(0_i32, |z, (_, item)| z.saturating_add(item.z_index));
        let to_screen = if layer.is_some() { own } else { *camera * own };
        let depth = (layer.unwrap_or(0), z, tree.order_key(id));
        visit_branch(tree, Seen { id, to_screen, clip: screen, depth }, &mut visit);
    }
}

fn visit_branch(tree: &Tree, top: Seen, visit: &mut impl FnMut(&Seen, &Control)) {
    // Each parent on the way down, with the next of its children.
    let mut way = SmallVec::<[(Seen, Option<NodeId>); 24]>::new();
    let mut next = tree.get::<Control>(top.id).map(|control| (top, control));
    loop {
        if let Some((mut seen, control)) = next.take() {
            visit(&seen, control);
            if control.clips {
                seen.clip = seen.clip.within(control.area().transformed(&seen.to_screen));
            }
            way.extend(
                tree.children_with_internal(seen.id).next().map(|first| (seen, Some(first))),
            );
        }
        let Some((parent, child)) = way.last_mut() else { return };
        let Some(id) = *child else {
            way.pop();
            continue;
        };
        *child = tree.next_sibling(id);
        let control = tree.get::<Control>(id).filter(|own| own.visible && own.layer.is_none());
        next = control.map(|own| {
            let (layer, z, _) = parent.depth;
            let depth = (layer, z.saturating_add(own.z_index), tree.order_key(id));
            (
                Seen { id, to_screen: parent.to_screen * own.transform, clip: parent.clip, depth },
                own,
            )
        });
    }
}
