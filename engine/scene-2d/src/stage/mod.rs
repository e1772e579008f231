//! A tree's canvas items as they were last drawn: placed, tinted, tessellated and indexed.

mod grid;
mod pictures;
mod queries;
mod update;

use std::rc::Rc;

use glam::DAffine2;
use pyssel_scene::{Class, Color, Error, NodeId, Tree};
use rustc_hash::{FxHashMap, FxHashSet};

use self::grid::Grid;
use self::pictures::Studio;
use crate::draw::Picture;
use crate::{Camera2D, Frame, Rect, View};

/// What culling and picking read. [`crate::Tree2D::prepare_viewport`] brings it up to date, at a
/// cost that follows the nodes that changed.
#[derive(Default)]
pub struct Stage {
    /// By the node's slot.
    items: Vec<Item>,
    grid: Grid,
    studio: Studio,
    cameras: Vec<NodeId>,
    /// Items that hold resources which can change, and so draw again when one does.
    resource_holders: Vec<NodeId>,
    resource_version: u64,
    draw_errors: FxHashMap<NodeId, Error>,
    /// Shown in place of a camera's view.
    pub(crate) view_override: Option<View>,
    shows_guides: bool,
    /// In the order given, and as a set.
    selected: (Vec<NodeId>, FxHashSet<NodeId>),
    /// What the last frame was drawn for. `None` once something in it has changed.
    shown: Option<Shown>,
    // Kept for their memory.
    changed_slots: Vec<u32>,
    to_place: Vec<NodeId>,
    in_view: Vec<(i32, u64, u32)>,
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
    picture: Option<Rc<Picture>>,
    /// In the world, guides included. Without a picture, the point where it stands.
    bounds: Rect,
}

impl Item {
    fn guided_picture(&self) -> Option<&Picture> {
        self.picture.as_deref().filter(|picture| !picture.recording.guides.all.is_empty())
    }
}

/// What an item has from itself and its ancestors together.
#[derive(Clone, Copy, PartialEq)]
struct Placement {
    transform: DAffine2,
    tint: Color,
    z: i32,
    visible: bool,
}

impl Default for Placement {
    fn default() -> Self {
        Self { transform: DAffine2::IDENTITY, tint: Color::WHITE, z: 0, visible: true }
    }
}

impl Stage {
    /// The part of the world that the viewport shows.
    pub fn view(&self, tree: &Tree) -> View {
        let size = tree.viewport_size().max(glam::UVec2::ONE).as_dvec2();
        let from_camera = || {
            let cameras =
                self.cameras.iter().filter_map(|&id| Some((id, tree.get::<Camera2D>(id)?)));
            let (id, camera) =
                cameras.filter(|(_, c)| c.enabled).min_by_key(|(id, _)| tree.order_key(*id))?;
            Some(camera.view(self.transform(id)?.translation, size))
        };
        self.view_override
            .or_else(from_camera)
            .unwrap_or(View { transform: DAffine2::IDENTITY, size })
    }

    pub(crate) fn needs_drawing(&self, tree: &Tree) -> bool {
        self.shown != Some(self.to_show(tree))
    }

    pub(crate) fn draw(&mut self, tree: &Tree, frame: &mut Frame) {
        let shown = self.to_show(tree);
        let mut in_view = std::mem::take(&mut self.in_view);
        in_view.clear();
        self.visit_touching(shown.area, |id, item| {
            in_view.extend(
                item.picture
                    .as_ref()
                    .map(|_| (item.placement.z, tree.order_key(id), id.slot() as u32)),
            );
        });
        in_view.sort_unstable();

        frame.clear();
        let to_clip = shown.view.to_clip();
        for item in in_view.iter().map(|&(_, _, slot)| &self.items[slot as usize]) {
            if let Some(picture) = &item.picture {
                frame.add(picture, &(to_clip * item.placement.transform), item.placement.tint);
            }
        }
        if self.shows_guides {
            // All fills and then all lines, which makes two batches.
            for add in [Frame::add_guide_fills, Frame::add_guide_lines] {
                for item in in_view.iter().map(|&(_, _, slot)| &self.items[slot as usize]) {
                    if let Some((id, picture)) = item.node.zip(item.guided_picture()) {
                        let is_selected = tree.ancestry(id).any(|id| self.selected.1.contains(&id));
                        add(frame, picture, &(to_clip * item.placement.transform), is_selected);
                    }
                }
            }
        }
        (self.in_view, self.shown) = (in_view, Some(shown));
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
