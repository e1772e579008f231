//! A tree's canvas items as they were last drawn: placed, tinted, tessellated and indexed.

mod compose;
mod grid;
mod order;
mod pictures;
mod queries;
mod update;
mod viewpoint;

use std::rc::Rc;

use glam::{DAffine2, DVec2};
use pyssel_scene::{Class, Color, Error, NodeId, Tree};
use rustc_hash::{FxHashMap, FxHashSet};

use self::compose::Composition;
use self::grid::Grid;
use self::order::PartDepth;
use self::pictures::Studio;
pub use self::viewpoint::Viewpoint;
pub(crate) use self::viewpoint::camera_view;
use self::viewpoint::{Outlook, animation_time};
use crate::draw::Picture;
use crate::tiles::{TileDepth, TileDrawing};
use crate::{Rect, View};

/// What culling and picking read. [`crate::Tree2D::prepare_viewport`] brings it up to date, at a
/// cost that follows the nodes that changed.
#[derive(Default)]
pub struct Stage {
    /// By the node's slot.
    items: Vec<Item>,
    grid: Grid,
    studio: Studio,
    cameras: Vec<NodeId>,
    /// Canvas and parallax layers.
    layers: Vec<NodeId>,
    viewpoint: Viewpoint,
    outlook: Option<Outlook>,
    /// Items that hold resources which can change, and so draw again when one does.
    resource_holders: Vec<NodeId>,
    resource_version: u64,
    draw_errors: FxHashMap<NodeId, Error>,
    /// Shown in place of a camera's view.
    pub(crate) view_override: Option<View>,
    shows_guides: bool,
    undimmed: Option<NodeId>,
    /// In the order given, and as a set.
    selected: (Vec<NodeId>, FxHashSet<NodeId>),
    /// What the last frame was drawn for. `None` once something in it has changed.
    shown: Option<Shown>,
    /// When a tile in that frame next changes.
    next_animation: f64,
    // Kept for their memory.
    changed_slots: Vec<u32>,
    to_place: Vec<NodeId>,
    composition: Composition,
}

#[derive(PartialEq)]
struct Shown {
    view: View,
    area: Rect,
    order_version: u64,
}

#[derive(Default)]
struct Item {
    /// `None` unless a canvas item that is in the tree has this slot.
    node: Option<NodeId>,
    /// The node's class when it was drawn. One that is redefined starts over.
    class: Option<&'static Class>,
    placement: Placement,
    is_layer: bool,
    /// A framed item's size.
    frame: Option<DVec2>,
    picture: Option<Rc<Picture>>,
    tiles: Option<Box<TileDrawing>>,
    /// In the world, guides included. Without a picture, the point where it stands.
    bounds: Rect,
}

impl Item {
    fn has_content(&self) -> bool {
        self.picture.is_some() || self.tiles.is_some()
    }

    /// Around its tiles and the part of its picture that `part` measures, in its own space.
    fn measure(&self, part: impl Fn(&Picture) -> Option<Rect>) -> Option<Rect> {
        let tiles = self.tiles.as_ref().and_then(|tiles| tiles.bounds);
        self.picture.as_deref().and_then(part).into_iter().chain(tiles).reduce(Rect::union)
    }

    /// The y in the world by which a row of its tiles is sorted, if it is.
    fn part_depth(&self, tile: TileDepth) -> PartDepth {
        let y = self.placement.transform.transform_point2(tile.point).y;
        PartDepth { y: self.placement.sorts_by_y.then_some(y), z: tile.z }
    }

    fn guided_picture(&self) -> Option<&Picture> {
        self.picture.as_deref().filter(|picture| !picture.recording.guides.all.is_empty())
    }
}

/// What an item has from itself and its ancestors together.
#[derive(Clone, Copy, PartialEq)]
struct Placement {
    transform: DAffine2,
    tint: Color,
    layer: i32,
    z: i32,
    visible: bool,
    is_editor_only: bool,
    sorts_by_y: bool,
    is_behind_parent: bool,
    /// It or an ancestor sorts by y, or is behind its parent.
    is_reordered: bool,
    /// It is in a layer that repeats, so it may be seen far from its bounds.
    repeats: bool,
    clips: bool,
    /// An ancestor clips it.
    is_clipped: bool,
}

impl Default for Placement {
    fn default() -> Self {
        Self {
            transform: DAffine2::IDENTITY,
            tint: Color::WHITE,
            layer: 0,
            z: 0,
            visible: true,
            is_editor_only: false,
            sorts_by_y: false,
            is_behind_parent: false,
            is_reordered: false,
            repeats: false,
            clips: false,
            is_clipped: false,
        }
    }
}

impl Stage {
    pub(crate) fn needs_drawing(&self, tree: &Tree) -> bool {
        self.shown != Some(self.to_show(tree)) || animation_time(tree) >= self.next_animation
    }

    pub(crate) fn dim_all_but(&mut self, id: Option<NodeId>) {
        if std::mem::replace(&mut self.undimmed, id) != id {
            self.shown = None;
        }
    }

    pub(crate) fn set_viewpoint(&mut self, viewpoint: Viewpoint) {
        if std::mem::replace(&mut self.viewpoint, viewpoint) != viewpoint {
            self.shown = None;
        }
    }

    pub(crate) fn show_guides(&mut self, shows: bool) {
        if std::mem::replace(&mut self.shows_guides, shows) != shows {
            self.shown = None;
        }
    }

    pub(crate) fn set_selected(&mut self, nodes: &[NodeId]) {
        if self.selected.0 != nodes {
            self.selected = (nodes.to_vec(), nodes.iter().copied().collect());
            self.shown = None;
        }
    }

    fn to_show(&self, tree: &Tree) -> Shown {
        let view = self.view(tree);
        Shown { view, area: view.world_rect(), order_version: tree.order_version() }
    }

    fn item(&self, id: NodeId) -> Option<&Item> {
        self.items.get(id.slot()).filter(|item| item.node == Some(id))
    }

    /// Visits the visible items whose bounds touch `area`, in no order.
    fn visit_touching(&self, area: Rect, mut visit: impl FnMut(NodeId, &Item)) {
        self.grid.visit_near(area, |slot| {
            let item = &self.items[slot as usize];
            if let Some(id) = item.node.filter(|_| item.bounds.touches(area)) {
                visit(id, item);
            }
        });
    }
}
