//! Where things are: what an editor asks in order to pick and to draw handles.

use glam::{DAffine2, DVec2};
use pyssel_scene::{Error, NodeId, Tree};

use super::order::DrawOrder;
use super::{Item, Stage};
use crate::draw::Picture;
use crate::{GuideHit, Rect};

impl Stage {
    /// From a canvas item's own space to the world.
    pub fn transform(&self, id: NodeId) -> Option<DAffine2> {
        Some(self.item(id)?.placement.transform)
    }

    /// Its frame, or around what it draws or, if that is only guides, those. In its own space.
    pub fn local_bounds(&self, id: NodeId) -> Option<Rect> {
        self.item(id)?.local_bounds()
    }

    /// [`Self::local_bounds`] in the world. Without them, the point where the item stands.
    pub fn bounds(&self, id: NodeId) -> Option<Rect> {
        Some(self.local_bounds(id).unwrap_or_default().transformed(&self.transform(id)?))
    }

    /// Around the [`Self::bounds`] of every visible item that draws or has guides.
    pub fn all_bounds(&self) -> Option<Rect> {
        let visible = self.items.iter().filter(|item| item.placement.visible);
        let boxes = visible
            .filter_map(|item| Some(item.local_bounds()?.transformed(&item.placement.transform)));
        boxes.reduce(Rect::union)
    }

    /// The part of the world that the items above an item leave to it, if any of them clips.
    #[inline]
    pub(super) fn clip(&self, tree: &Tree, item: &Item) -> Option<Rect> {
        let id = item.node.filter(|_| item.placement.is_clipped)?;
        let clipped = tree.ancestry(id).map_while(|id| {
            self.item(id).filter(|own| own.placement.is_clipped).and(tree[id].parent())
        });
        let clipping = clipped.filter(|&id| self.item(id).is_some_and(|own| own.placement.clips));
        clipping.filter_map(|id| self.bounds(id)).reduce(Rect::within)
    }

    /// Around all that is drawn, guides aside.
    pub fn drawn_bounds(&self) -> Option<Rect> {
        let is_drawn = |item: &&Item| item.placement.visible && !item.placement.is_editor_only;
        let drawn = self.items.iter().filter(is_drawn).filter_map(|item| {
            Some(item.measure(|picture| picture.bounds)?.transformed(&item.placement.transform))
        });
        drawn.reduce(Rect::union)
    }

    /// The items with a guide around `point` or within `reach` of it: lines first, then the smaller.
    pub fn guides_at(&self, point: DVec2, reach: f64) -> Vec<(NodeId, GuideHit)> {
        let mut found = Vec::new();
        self.visit_touching(Rect::at(point).grown(reach), |id, item| {
            let guides = item.guided_picture().map(|picture| &picture.recording.guides);
            let hit = guides.and_then(|guides| guides.hit(&item.placement.transform, point, reach));
            found.extend(hit.map(|hit| (hit, item.bounds.size().length() as u64, id)));
        });
        found.sort_unstable_by_key(|&(hit, size, id)| (hit, size, id.slot()));
        found.into_iter().map(|(hit, _, id)| (id, hit)).collect()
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

    /// Those of [`Self::items_touching`] that have no [`Self::local_bounds`].
    pub fn bare_items_touching(&self, area: Rect) -> Vec<NodeId> {
        let mut found = Vec::new();
        self.visit_touching(area, |id, item| {
            found.extend(item.local_bounds().is_none().then_some(id))
        });
        found
    }

    /// The items that draw something at `point`, front first.
    pub fn items_drawn_at(&self, tree: &Tree, point: DVec2) -> Vec<NodeId> {
        let mut found = DrawOrder::default();
        self.visit_touching(Rect::at(point), |id, item| {
            if self.clip(tree, item).is_some_and(|clip| !clip.touches(Rect::at(point))) {
                return;
            }
            let local = item.placement.transform.inverse().transform_point2(point);
            let tiles = item.tiles.as_ref().filter(|_| local.is_finite());
            let cell = tiles.and_then(|tiles| tiles.cell_drawn_at(local));
            if cell.is_some() || item.picture.as_ref().is_some_and(|picture| picture.covers(local))
            {
                found.push(
                    self,
                    tree,
                    id,
                    cell.map(|cell| item.part_depth(cell)).unwrap_or_default(),
                    id.slot(),
                );
            }
        });
        found.sort();
        found.iter().rev().filter_map(|&slot| self.items[slot].node).collect()
    }
}

impl Item {
    #[inline]
    fn local_bounds(&self) -> Option<Rect> {
        let guides = |picture: &Picture| {
            // A patrol's box is its shape, without its route.
            let all = &picture.recording.guides;
            all.bounds(|one| one.is_closed && !one.needs_selection)
                .or_else(|| all.bounds(|one| !one.needs_selection))
        };
        let frame = self.frame.map(|size| Rect::from_corners(DVec2::ZERO, size));
        frame.or_else(|| self.measure(|picture| picture.bounds)).or_else(|| self.measure(guides))
    }
}
