//! Where things are: what an editor asks in order to pick and to draw handles.

use glam::{DAffine2, DVec2};
use pyssel_scene::{Error, NodeId, Tree};

use super::Stage;
use crate::Rect;

impl Stage {
    /// From a canvas item's own space to the world.
    pub fn transform(&self, id: NodeId) -> Option<DAffine2> {
        Some(self.item(id)?.placement.transform)
    }

    /// Around what an item draws, in its own space.
    pub fn local_bounds(&self, id: NodeId) -> Option<Rect> {
        self.item(id)?.picture.as_ref()?.bounds
    }

    /// Around what an item draws, in the world. Without a picture, the point where it stands.
    pub fn bounds(&self, id: NodeId) -> Option<Rect> {
        Some(self.item(id)?.bounds)
    }

    /// Around all that is drawn.
    pub fn drawn_bounds(&self) -> Option<Rect> {
        let drawn = self.items.iter().filter(|item| {
            item.placement.visible
                && item.picture.as_ref().is_some_and(|picture| picture.bounds.is_some())
        });
        drawn.map(|item| item.bounds).reduce(Rect::union)
    }

    /// The outline that an item asked the editor to show, in the world.
    pub fn guide(&self, id: NodeId) -> Option<Rect> {
        let item = self.item(id)?;
        let shift = DAffine2::from_translation(item.placement.transform.translation);
        Some(item.picture.as_ref()?.recording.guide?.transformed(&shift))
    }

    /// The cameras in the tree, enabled or not.
    pub fn cameras(&self) -> &[NodeId] {
        &self.cameras
    }

    /// Why an item's `draw` last failed, until it next succeeds.
    pub fn draw_error(&self, id: NodeId) -> Option<&Error> {
        self.draw_errors.get(&id)
    }

    /// The visible items whose bounds touch `area`, in no order.
    pub fn items_touching(&self, area: Rect) -> Vec<NodeId> {
        let mut found = Vec::new();
        self.visit_touching(area, |id, _| found.push(id));
        found
    }

    /// The items that draw something at `point`, front first.
    pub fn items_drawn_at(&self, tree: &Tree, point: DVec2) -> Vec<NodeId> {
        let mut found = Vec::new();
        self.visit_touching(Rect::at(point), |id, item| {
            let local = item.placement.transform.inverse().transform_point2(point);
            if item.picture.as_ref().is_some_and(|picture| picture.covers(local)) {
                found.push((item.placement.z, tree.order_key(id), id));
            }
        });
        found.sort_unstable_by_key(|&(z, order, _)| std::cmp::Reverse((z, order)));
        found.into_iter().map(|(_, _, id)| id).collect()
    }
}
