//! What the game shows, and the canvas and parallax layers that follow it.

use glam::{DAffine2, DVec2, UVec2};
use pyssel_scene::{Mode, NodeId, Tree};

use super::Stage;
use crate::viewport::own_transform;
use crate::{Camera2D, ParallaxLayer, Rect, Tree2D, View, screen_layer};

/// From where canvas and parallax layers are seen.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum Viewpoint {
    /// As the game's camera sees them, even while another view is shown.
    #[default]
    Camera,
    /// As the camera would with this point of the world in the middle, as far as its limits allow.
    Centre(DVec2),
    /// From nowhere: they stay where they were placed.
    Nowhere,
}

/// What the layers were placed for.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Outlook {
    screen_to_world: DAffine2,
    middle: DVec2,
    time: f64,
}

impl Stage {
    /// The part of the world that the viewport shows.
    pub fn view(&self, tree: &Tree) -> View {
        self.view_override.unwrap_or_else(|| self.game_view(tree))
    }

    /// What a game would show: the view of its camera or, without one, of the world's origin.
    pub fn game_view(&self, tree: &Tree) -> View {
        let size = viewport_size(tree);
        let camera = self.current_camera(tree).and_then(|id| Some((id, tree.get::<Camera2D>(id)?)));
        match (camera, self.viewpoint) {
            (Some((_, camera)), Viewpoint::Centre(centre)) => {
                camera.view(camera.position_to_show(centre, size), size)
            }
            (None, Viewpoint::Centre(centre)) => View::new(centre - size / 2.0, DVec2::ONE, size),
            (Some((id, camera)), _) => view_of(tree, id, camera),
            (None, _) => View { transform: DAffine2::IDENTITY, size },
        }
    }

    /// The cameras in the tree, enabled or not.
    pub fn cameras(&self) -> &[NodeId] {
        &self.cameras
    }

    /// The one that a game uses.
    pub fn current_camera(&self, tree: &Tree) -> Option<NodeId> {
        let is_enabled = |id: &NodeId| tree.get::<Camera2D>(*id).is_some_and(|one| one.enabled);
        self.cameras.iter().copied().filter(is_enabled).min_by_key(|id| tree.order_key(*id))
    }

    /// What a camera shows in a game, in the world.
    pub fn camera_frame(&self, tree: &Tree, id: NodeId) -> Option<Rect> {
        Some(view_of(tree, id, tree.get(id)?).world_rect())
    }

    /// A camera's limits in the world, and whether it keeps to them.
    pub fn camera_limits(&self, tree: &Tree, id: NodeId) -> Option<(Rect, bool)> {
        tree.get::<Camera2D>(id).map(|camera| (camera.limits(), camera.limit_enabled))
    }

    /// From the space of a node's position to where that is shown, as things stand now. Unlike
    /// [`Tree2D::global_transform`], it knows where canvas and parallax layers are.
    pub fn shown_space(&self, tree: &Tree, parent: Option<NodeId>, id: Option<NodeId>) -> DAffine2 {
        let above = parent.into_iter().flat_map(|parent| tree.ancestry(parent));
        let items: Vec<_> =
            above.take_while(|&id| tree.get::<crate::CanvasItem>(id).is_some()).collect();
        let space = items.iter().rev().fold(DAffine2::IDENTITY, |above, &id| {
            self.space_of(tree, id, above) * own_transform(tree, id)
        });
        id.map_or(space, |id| self.space_of(tree, id, space))
    }

    /// The space of a node's position, given its parent's own space.
    pub(super) fn space_of(&self, tree: &Tree, id: NodeId, above: DAffine2) -> DAffine2 {
        if screen_layer(tree, id).is_some() {
            return self.outlook.map_or(DAffine2::IDENTITY, |outlook| outlook.screen_to_world);
        }
        let above = match ParallaxLayer::backdrop_of(tree, id) {
            Some(backdrop) => own_transform(tree, backdrop),
            None => above,
        };
        let scroll = tree.get::<ParallaxLayer>(id).zip(self.outlook).map(|(layer, outlook)| {
            layer.scroll(outlook.screen_to_world.translation, outlook.middle, outlook.time)
        });
        DAffine2 { translation: above.translation + scroll.unwrap_or_default(), ..above }
    }

    pub(super) fn place_layers(&mut self, tree: &mut Tree) {
        let outlook = (self.viewpoint != Viewpoint::Nowhere).then(|| {
            let view = self.game_view(tree);
            let screen_to_world = view.transform.inverse();
            let middle = screen_to_world.transform_point2(view.size / 2.0);
            Outlook { screen_to_world, middle, time: animation_time(tree) }
        });
        if std::mem::replace(&mut self.outlook, outlook) == outlook {
            return;
        }
        for index in 0..self.layers.len() {
            let id = self.layers[index];
            self.place_branch(tree, id, false);
            let drifts = |layer: &ParallaxLayer| layer.autoscroll != DVec2::ZERO;
            if tree.mode() == Mode::Play && tree.get(id).is_some_and(drifts) {
                tree.wake_tree(std::time::Duration::ZERO);
            }
        }
    }
}

/// It stands still in edit mode, so that an idle editor draws nothing.
pub(super) fn animation_time(tree: &Tree) -> f64 {
    if tree.mode() == Mode::Play { tree.time() } else { 0.0 }
}

/// As [`Stage::game_view`], by a search of the tree.
pub(crate) fn camera_view(tree: &Tree) -> View {
    let enabled = |id| Some((id, tree.get::<Camera2D>(id).filter(|camera| camera.enabled)?));
    match tree.descendants(tree.root()).find_map(enabled) {
        Some((id, camera)) => view_of(tree, id, camera),
        None => View { transform: DAffine2::IDENTITY, size: viewport_size(tree) },
    }
}

fn viewport_size(tree: &Tree) -> DVec2 {
    tree.viewport_size().max(UVec2::ONE).as_dvec2()
}

fn view_of(tree: &Tree, id: NodeId, camera: &Camera2D) -> View {
    let smoothed = camera.smoothed_position.filter(|_| camera.smoothing_enabled);
    camera.view(
        smoothed.unwrap_or_else(|| tree.global_transform(id).translation),
        viewport_size(tree),
    )
}
