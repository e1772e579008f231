//! Layout, of only what has changed: themes flow down, least sizes up, and rectangles down again.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::sync::Arc;

use pyssel_scene::{DVec2, NodeId, Resource, This, Tree, UVec2, Watcher};
use pyssel_scene_2d::{CanvasItem, Rect, screen_layer};

use crate::control::{Cell, Claim};
use crate::{Control, SizeFlags, Theme, input};

/// Wrapped text is measured again once it has its width, and a scroll bar may then narrow it.
const MOST_PASSES: usize = 8;

#[derive(Default)]
pub(crate) struct Layout {
    /// The controls that no control holds, by their ids' bits.
    roots: BTreeSet<u64>,
    /// Those that have a theme of their own.
    themed: BTreeSet<u64>,
    viewport: UVec2,
    resource_version: u64,
    changed: Vec<NodeId>,
    /// Each by its place in the tree, which is after its parent's.
    to_measure: BinaryHeap<(u64, u64)>,
    to_place: BinaryHeap<Reverse<(u64, u64)>>,
    /// Each of these is placed, and arranges its children whether or not its size changes.
    to_arrange: BTreeSet<u64>,
    to_announce: Vec<NodeId>,
    cells: Vec<Cell>,
}

pub(crate) fn enlist(tree: &mut Tree, id: NodeId) {
    tree.watch(Watcher::Layout, id);
    tree.mark_changed(id);
}

/// In no order that means anything.
pub(crate) fn roots(tree: &Tree) -> impl Iterator<Item = NodeId> {
    let bits = tree.system::<Layout>().into_iter().flat_map(|layout| &layout.roots);
    bits.filter_map(|&bits| NodeId::from_bits(bits))
}

/// The control in whose rectangle a control lies.
pub(crate) fn holder(tree: &Tree, id: NodeId) -> Option<NodeId> {
    let parent = tree.entry(id).ok()?.parent()?;
    (tree.get::<Control>(id)?.layer.is_none() && tree.get::<Control>(parent).is_some())
        .then_some(parent)
}

pub(crate) fn update(tree: &mut Tree) {
    tree.with_system(Layout::update);
}

/// Has the controls that have changed react to it. Returns whether there were any.
pub(crate) fn announce(tree: &mut Tree) -> bool {
    let mut changed = std::mem::take(&mut tree.system_mut::<Layout>().to_announce);
    let any = !changed.is_empty();
    for id in changed.drain(..) {
        if tree.get::<Control>(id).is_none() || !tree[id].is_inside_tree() {
            continue;
        }
        tree.behave(id, |tree| {
            let Some(own) = tree.get_mut_quietly::<Control>(id) else { return Ok(()) };
            let (size, visible, react) = (own.size, own.visible, own.state.widget.react);
            let is_resized = std::mem::replace(&mut own.state.announced_size, size) != size;
            if std::mem::replace(&mut own.state.was_visible, visible) != visible && visible {
                input::note_shown(tree, id);
            }
            react(tree, id)?;
            if is_resized && !tree.is_freed(id) {
                This::<Control>::checked(tree, id)?.emit(Control::RESIZED, ())?;
            }
            Ok(())
        });
    }
    // For its memory. A handler may have laid more out meanwhile.
    let kept = &mut tree.system_mut::<Layout>().to_announce;
    changed.append(kept);
    *kept = changed;
    any
}

impl Layout {
    fn update(&mut self, tree: &mut Tree) {
        self.notice_surroundings(tree);
        tree.take_noticed(Watcher::Layout, &mut self.changed);
        if self.changed.is_empty() {
            return;
        }
        tree.update_order();
        while let Some(id) = self.changed.pop() {
            self.take_in(tree, id);
        }
        for _ in 0..MOST_PASSES {
            while let Some((_, bits)) = pop_each_once(&mut self.to_measure) {
                NodeId::from_bits(bits).into_iter().for_each(|id| self.measure(tree, id));
            }
            while let Some(Reverse((_, bits))) = pop_each_once(&mut self.to_place) {
                NodeId::from_bits(bits).into_iter().for_each(|id| self.place(tree, id));
            }
        }
        self.to_measure.clear();
        // What layout itself changed is no news to it.
        tree.take_noticed(Watcher::Layout, &mut self.changed);
        self.changed.drain(..).for_each(|id| tree.watch(Watcher::Layout, id));
    }

    fn notice_surroundings(&mut self, tree: &mut Tree) {
        let living = |tree: &Tree, bits| NodeId::from_bits(bits).filter(|&id| !tree.is_freed(id));
        if std::mem::replace(&mut self.viewport, tree.viewport_size()) != self.viewport {
            for &bits in &self.roots {
                living(tree, bits).into_iter().for_each(|id| tree.mark_changed(id));
            }
        }
        let version = Resource::newest_version();
        if std::mem::replace(&mut self.resource_version, version) != version {
            let is_stale = |own: &Control| own.state.own_theme != theme_stamp(own);
            let themed = self.themed.iter().filter_map(|&bits| living(tree, bits));
            self.changed.extend(themed.filter(|&id| tree.get(id).is_some_and(is_stale)));
        }
    }

    fn take_in(&mut self, tree: &mut Tree, id: NodeId) {
        let bits = id.to_bits();
        let own = tree.get::<Control>(id).filter(|_| tree[id].is_inside_tree());
        let is_root = own.is_some() && holder(tree, id).is_none();
        let is_themed = own.is_some_and(|own| own.theme.is_some());
        for (set, belongs) in [(&mut self.roots, is_root), (&mut self.themed, is_themed)] {
            _ = if belongs { set.insert(bits) } else { set.remove(&bits) };
        }
        self.to_announce.push(id);
        if own.is_some() {
            tree.watch(Watcher::Layout, id);
            self.restyle(tree, id);
            self.to_measure.push((tree.order_key(id), bits));
        }
    }

    /// A child that is styled before its parent is styled again after it.
    fn restyle(&mut self, tree: &mut Tree, id: NodeId) {
        let Some(own) = tree.get::<Control>(id) else { return };
        let stamp = theme_stamp(own);
        let theme = match &own.theme {
            Some(_) if stamp == own.state.own_theme => return,
            Some(theme) => Arc::new(theme.read().clone()),
            None => {
                let above = tree[id].parent().and_then(|parent| tree.get::<Control>(parent));
                above.map_or_else(Theme::standard, |above| above.state.theme.clone())
            }
        };
        let Some(own) = tree.get_mut_quietly::<Control>(id) else { return };
        own.state.own_theme = stamp;
        if !Arc::ptr_eq(&own.state.theme, &theme) {
            own.state.theme = theme;
            let children = tree.children_with_internal(id);
            self.changed.extend(children.filter(|&child| tree.get::<Control>(child).is_some()));
        }
    }

    fn measure(&mut self, tree: &mut Tree, id: NodeId) {
        let Some(widget) = tree.get::<Control>(id).map(|own| own.state.widget) else { return };
        self.gather(tree, id, widget.arrange.is_some());
        let content = (widget.measure)(tree, id, &self.cells);
        let Some(own) = tree.get_mut::<Control>(id) else { return };
        let claim = own.claim_with(content);
        let is_new = std::mem::replace(&mut own.state.claim, claim) != claim;
        if let Some(container) = container_of(tree, id).filter(|_| is_new) {
            self.to_measure.push((tree.order_key(container), container.to_bits()));
        }
        if widget.arrange.is_some() {
            self.to_arrange.insert(id.to_bits());
        }
        self.to_place.push(Reverse((tree.order_key(id), id.to_bits())));
    }

    fn place(&mut self, tree: &mut Tree, id: NodeId) {
        let (room, is_contained) = (room_of(tree, id), container_of(tree, id).is_some());
        let Some(own) = tree.get_mut::<Control>(id) else { return };
        own.state.slot = is_contained.then(|| own.state.slot.unwrap_or_default());
        let rect = match own.state.slot {
            Some(slot) => fit(slot, &own.state.claim),
            None => own.anchoring().rect(room, own.minimum_size()),
        };
        let (was, size, widget) = (own.size, rect.size(), own.state.widget);
        (own.state.position, own.state.room) = (rect.min, room);
        (own.transform, own.size, own.clips) =
            (own.transform_at(rect.min), size, own.clip_contents);
        if size != was {
            self.to_announce.push(id);
        }
        if size.x != was.x && (widget.wraps)(tree, id) {
            self.to_measure.push((tree.order_key(id), id.to_bits()));
        }
        if !self.to_arrange.remove(&id.to_bits()) && size == was {
            return;
        }
        let Some(arrange) = widget.arrange else {
            let held =
                tree.children_with_internal(id).filter(|&child| holder(tree, child).is_some());
            return self
                .to_place
                .extend(held.map(|id| Reverse((tree.order_key(id), id.to_bits()))));
        };
        self.gather(tree, id, true);
        arrange(tree, id, size, &mut self.cells);
        for cell in &self.cells {
            let child = tree.get_mut_quietly::<Control>(cell.id);
            if child.is_some_and(|child| child.state.slot.replace(cell.slot) != Some(cell.slot)) {
                self.to_place.push(Reverse((tree.order_key(cell.id), cell.id.to_bits())));
            }
        }
    }

    fn gather(&mut self, tree: &Tree, id: NodeId, is_container: bool) {
        self.cells.clear();
        if is_container {
            self.cells.extend(tree.children(id).filter_map(|id| {
                let child = tree.get::<Control>(id).filter(|c| c.visible && c.layer.is_none())?;
                Some(Cell { id, claim: child.state.claim, slot: Rect::default() })
            }));
        }
    }
}

fn pop_each_once<T: Ord>(heap: &mut BinaryHeap<T>) -> Option<T> {
    let first = heap.pop()?;
    while heap.peek() == Some(&first) {
        heap.pop();
    }
    Some(first)
}

fn theme_stamp(control: &Control) -> Option<(usize, u64)> {
    control.theme.as_ref().map(|theme| (theme.identity(), theme.version()))
}

fn container_of(tree: &Tree, id: NodeId) -> Option<NodeId> {
    let arranges = |above: &Control| above.state.widget.arrange.is_some();
    holder(tree, id).filter(|&parent| tree.get(parent).is_some_and(arranges))
}

/// A 2D node is a point, so anchors under one are shares of nothing.
fn room_of(tree: &Tree, id: NodeId) -> DVec2 {
    if let Some(above) = holder(tree, id).and_then(|parent| tree.get::<Control>(parent)) {
        return above.size;
    }
    let is_in_world =
        |node| screen_layer(tree, node).is_none() && tree.get::<CanvasItem>(node).is_some();
    let is_on_point = is_in_world(id) && tree[id].parent().is_some_and(is_in_world);
    if is_on_point { DVec2::ZERO } else { tree.viewport_size().as_dvec2() }
}

fn fit(slot: Rect, claim: &Claim) -> Rect {
    let spare = (slot.size() - claim.minimum).max(DVec2::ZERO);
    let (mut min, mut size) = (slot.min, claim.minimum);
    for axis in 0..2 {
        match claim.flags[axis] {
            SizeFlags::Fill => size[axis] += spare[axis],
            SizeFlags::ShrinkBegin => {}
            SizeFlags::ShrinkCenter => min[axis] += (spare[axis] / 2.0).floor(),
            SizeFlags::ShrinkEnd => min[axis] += spare[axis],
        }
    }
    Rect { min, max: min + size }
}
