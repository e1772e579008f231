//! Follows a tree's changes.

use glam::DVec2;
use pyssel_scene::{Declared, Handle, Mode, NodeId, Resource, Tree, Type, Value, WarningKind};

use super::{Item, Placement, Stage};
use crate::{
    Camera2D, CanvasItem, CollisionObject2D, FramedItem, Node2D, ParallaxLayer, Texture,
    TileMapLayer, screen_layer,
};

impl Stage {
    pub(crate) fn update(&mut self, tree: &mut Tree) {
        self.notice_changed_resources(tree);
        let mut slots = std::mem::take(&mut self.changed_slots);
        tree.take_changed_slots(&mut slots);
        if tree.mode() == Mode::Edit {
            add_fitted_parents(tree, &mut slots);
        }
        tree.update_order();
        // Parents first, as a child is placed from its parent.
        let node_in =
            |tree: &Tree, slot| tree.in_slot(slot).filter(|&id| tree[id].is_inside_tree());
        slots.sort_unstable_by_key(|&slot| node_in(tree, slot).map_or(0, |id| tree.order_key(id)));

        // At once, as growing step by step through a large level leaves holes in the heap.
        let slot_count = slots.iter().max().map_or(0, |&last| last as usize + 1);
        self.items.resize_with(slot_count.max(self.items.len()), Item::default);
        self.grid.make_room(slot_count);

        let (mut any_left, mut any_redefined) = (false, false);
        for slot in slots.drain(..) {
            let node = node_in(tree, slot).filter(|&id| tree.get::<CanvasItem>(id).is_some());
            let Item { node: held, class, .. } = self.items[slot as usize];
            let redefined = held == node
                && node
                    .zip(class)
                    .is_some_and(|(id, class)| !std::ptr::eq(tree[id].class(), class));
            let is_new = held != node || redefined;
            if is_new {
                any_redefined |= redefined;
                any_left |= held.is_some();
                held.into_iter().for_each(|id| self.remove(tree, id));
                node.into_iter().for_each(|id| self.insert(tree, id));
            }
            if let Some(id) = node {
                let redrawn = self.redraw(tree, id);
                let item = &mut self.items[id.slot()];
                if let Some(size) = &mut item.frame {
                    *size = tree.get::<FramedItem>(id).map_or(*size, |own| own.size);
                }
                // How a layer repeats, or an item clips, is in neither picture nor placement.
                if item.is_layer || item.placement.clips {
                    self.shown = None;
                }
                self.place_branch(tree, id, redrawn || is_new);
            }
        }
        self.changed_slots = slots;
        if any_left {
            let is_held = |id: &NodeId| self.items[id.slot()].node == Some(*id);
            self.cameras.retain(is_held);
            self.layers.retain(is_held);
            self.resource_holders.retain(is_held);
        }
        for list in [&mut self.cameras, &mut self.layers, &mut self.resource_holders]
            .into_iter()
            .filter(|_| any_redefined)
        {
            list.sort_unstable_by_key(|id| id.slot());
            list.dedup();
        }
        self.place_layers(tree);
    }

    fn insert(&mut self, tree: &Tree, id: NodeId) {
        self.items[id.slot()].node = Some(id);
        self.items[id.slot()].class = Some(tree[id].class());
        if tree.get::<Camera2D>(id).is_some() {
            self.cameras.push(id);
        }
        if screen_layer(tree, id).is_some() || tree.get::<ParallaxLayer>(id).is_some() {
            self.items[id.slot()].is_layer = true;
            self.layers.push(id);
        }
        self.items[id.slot()].frame = tree.get::<FramedItem>(id).map(|own| own.size);
        self.items[id.slot()].tiles = tree.get::<TileMapLayer>(id).map(|_| Box::default());
        if tree[id].class().properties.iter().any(|p| may_hold_changing_resource(&p.value_type)) {
            self.resource_holders.push(id);
        }
    }

    fn remove(&mut self, tree: &mut Tree, id: NodeId) {
        self.note_change(id);
        self.items[id.slot()] = Item::default();
        self.grid.place(id.slot() as u32, None);
        if self.draw_errors.remove(&id).is_some() {
            tree.errors_changed();
        }
    }

    /// Runs the item's `draw`, and returns whether its picture changed.
    fn redraw(&mut self, tree: &mut Tree, id: NodeId) -> bool {
        let had_picture = self.items[id.slot()].picture.is_some();
        let result = self.studio.redraw(tree, id, &mut self.items);
        // A failed drawing is tried again at each change, and reported only when its error is new.
        if self.draw_errors.get(&id) != result.as_ref().err() {
            self.draw_errors.remove(&id);
            if let Err(error) = &result {
                self.draw_errors.insert(id, error.clone());
                let context = format!("{} cannot draw", tree.node_path(id));
                tree.warn(WarningKind::DrawFailed, error.clone().context(context));
            }
            tree.errors_changed();
        }
        let changed = result.unwrap_or(true);
        if changed && had_picture {
            self.note_change_within(id);
        }
        let drawing = self.items[id.slot()].tiles.as_mut();
        let has_new_tiles =
            drawing.is_some_and(|tiles| tree.get(id).is_some_and(|own| tiles.follow(own)));
        changed || has_new_tiles
    }

    /// Places an item, and those below it for as far as that changes them.
    pub(super) fn place_branch(&mut self, tree: &Tree, top: NodeId, has_new_picture: bool) {
        self.to_place.push(top);
        while let Some(id) = self.to_place.pop() {
            let Some(placement) = self.placement(tree, id) else { continue };
            let moved = placement != self.items[id.slot()].placement;
            if !(moved || id == top && has_new_picture) {
                continue;
            }
            self.note_change(id);
            let item = &mut self.items[id.slot()];
            let own_bounds = item.measure(|picture| picture.reach);
            item.placement = placement;
            item.bounds = own_bounds.unwrap_or_default().transformed(&placement.transform);
            self.grid.place(id.slot() as u32, placement.visible.then_some(item.bounds));
            self.note_change(id);
            if moved {
                self.to_place.extend(tree.children_with_internal(id));
            }
        }
    }

    /// A parent that is no canvas item passes nothing on.
    fn placement(&self, tree: &Tree, id: NodeId) -> Option<Placement> {
        let is_layer = self.item(id)?.is_layer;
        let entry = tree.entry(id).ok()?;
        let above = entry
            .parent()
            .and_then(|parent| self.item(parent))
            .map_or_else(Placement::default, |p| p.placement);
        let above = if is_layer { self.layer_placement(tree, id, above) } else { above };
        let object = entry.object();
        let (own, transform, clips) = if let Some(node) = object.cast::<Node2D>() {
            (&node.item, above.transform * node.transform(), false)
        } else if let Some(framed) = object.cast::<FramedItem>() {
            (&framed.item, above.transform * framed.transform, framed.clips)
        } else {
            (object.cast::<CanvasItem>()?, above.transform, false)
        };
        Some(Placement {
            transform,
            tint: above.tint * own.modulate,
            z: above.z.saturating_add(own.z_index),
            visible: above.visible && own.visible,
            is_editor_only: above.is_editor_only || own.editor_only,
            sorts_by_y: own.y_sort_enabled,
            is_behind_parent: own.show_behind_parent,
            is_reordered: above.is_reordered || own.y_sort_enabled || own.show_behind_parent,
            clips,
            is_clipped: above.is_clipped || above.clips,
            ..above
        })
    }

    /// What a canvas or parallax layer makes of the placement that it has from its parent.
    fn layer_placement(&self, tree: &Tree, id: NodeId, above: Placement) -> Placement {
        let transform = self.space_of(tree, id, above.transform);
        if let Some(layer) = screen_layer(tree, id) {
            return Placement { transform, layer, visible: above.visible, ..Placement::default() };
        }
        let repeats =
            tree.get::<ParallaxLayer>(id).is_some_and(|own| own.repeat_size != DVec2::ZERO);
        Placement { transform, repeats: repeats || above.repeats, ..above }
    }

    fn note_change(&mut self, id: NodeId) {
        let item = &self.items[id.slot()];
        if item.has_content() && item.placement.visible {
            self.note_change_within(id);
        }
    }

    fn note_change_within(&mut self, id: NodeId) {
        let item = &self.items[id.slot()];
        self.shown.take_if(|shown| item.placement.repeats || shown.area.touches(item.bounds));
    }

    fn notice_changed_resources(&mut self, tree: &mut Tree) {
        let seen = std::mem::replace(&mut self.resource_version, Resource::newest_version());
        if seen == self.resource_version {
            return;
        }
        for &id in &self.resource_holders {
            let Ok(entry) = tree.entry(id) else { continue };
            if entry
                .class()
                .properties
                .iter()
                .filter(|p| may_hold_changing_resource(&p.value_type))
                .any(|p| changed_since(&p.get(entry.object()), seen, 0))
            {
                tree.mark_changed(id);
            }
        }
    }
}

fn may_hold_changing_resource(value_type: &Type) -> bool {
    match value_type {
        Type::Any => true,
        Type::Resource(class) => *class != Texture::class().name,
        Type::Optional(inner) | Type::List(inner) => may_hold_changing_resource(inner),
        _ => false,
    }
}

fn changed_since(value: &Value, version: u64, depth: usize) -> bool {
    // Resources may hold each other in a ring.
    const DEEPEST: usize = 4;
    value.any_ref(&mut |handle| {
        let Handle::Resource(resource) = handle else { return false };
        let mut held =
            resource.class().properties.iter().filter_map(|p| resource.property(p.name).ok());
        resource.version() > version
            || depth < DEEPEST && held.any(|value| changed_since(&value, version, depth + 1))
    })
}

/// A body shows the shape that it would take from its children, so it is drawn again with them.
fn add_fitted_parents(tree: &mut Tree, slots: &mut Vec<u32>) {
    for &slot in slots.iter() {
        let parent = tree.in_slot(slot).and_then(|id| tree[id].parent());
        if let Some(body) = parent.filter(|&id| tree.get::<CollisionObject2D>(id).is_some()) {
            tree.mark_changed(body);
        }
    }
    tree.take_changed_slots(slots);
}
