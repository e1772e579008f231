use glam::DVec2;
use pyssel_scene::{Choice, Node, NodeId, Result, This, Tree, dvec2, methods};

use super::Node2D;
use crate::{Rect, Tree2D, View};

/// Makes the game's view follow this node. The first enabled camera in the tree is the one used.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:camera-2d", icon = "video")]
pub struct Camera2D {
    #[base]
    pub node: Node2D,
    /// Moves the view away from the node's position, even past the limits.
    #[property]
    pub offset: DVec2,
    /// Whether the node's position is the view's centre or its top left corner.
    #[property]
    pub anchor_mode: AnchorMode,
    /// Whether the game may use this camera.
    #[property]
    pub enabled: bool,
    /// How much the world is magnified.
    #[property]
    pub zoom: DVec2,
    /// Whether the view stays between the two limits. Where it cannot fit, it is centred on them.
    #[property]
    pub limit_enabled: bool,
    /// The view shows nothing left of or above this point of the world.
    #[property(world_point)]
    pub limit_top_left: DVec2,
    /// The view shows nothing right of or below this point of the world.
    #[property(world_point)]
    pub limit_bottom_right: DVec2,
    /// Whether the view glides after the node.
    #[property]
    pub smoothing_enabled: bool,
    /// How quickly it catches up. At 5 it covers half the way in about a seventh of a second.
    #[property(range(0.1, 30.0))]
    pub smoothing_speed: f64,
    /// Where smoothing has got to, in the world.
    pub smoothed_position: Option<DVec2>,
}

#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq)]
pub enum AnchorMode {
    FixedTopLeft,
    DragCenter,
}

impl Default for Camera2D {
    fn default() -> Self {
        Self {
            node: Node2D::default(),
            offset: DVec2::ZERO,
            anchor_mode: AnchorMode::DragCenter,
            enabled: true,
            zoom: DVec2::ONE,
            limit_enabled: false,
            limit_top_left: DVec2::ZERO,
            limit_bottom_right: dvec2(1280.0, 720.0),
            smoothing_enabled: false,
            smoothing_speed: 5.0,
            smoothed_position: None,
        }
    }
}

#[methods]
impl Camera2D {
    // In physics steps, as what it follows moves in them: between steps it would seem to shake.
    fn physics_process(this: &mut This<Self>, delta: f64) -> Result<()> {
        let (tree, share) = (this.tree(), (-this.smoothing_speed.max(0.0) * delta).exp());
        let smoothed = this.smoothing_enabled.then(|| {
            let position = tree.global_transform(this.id()).translation;
            let target = this.within_limits(position, tree.viewport_size().as_dvec2());
            let glided = this.smoothed_position.map(|last| target + (last - target) * share);
            // Arriving lets the picture stand still.
            glided.filter(|at| at.distance(target) > 1e-3).unwrap_or(target)
        });
        if this.smoothed_position != smoothed {
            this.smoothed_position = smoothed;
        }
        Ok(())
    }

    fn exit_tree(this: &mut This<Self>) -> Result<()> {
        Self::reset_smoothing(this)
    }

    /// Jumps to the node at once, as after a teleport.
    pub fn reset_smoothing(this: &mut This<Self>) -> Result<()> {
        this.smoothed_position = None;
        Ok(())
    }

    fn setup_warnings(&self, tree: &Tree, _: NodeId) -> Vec<String> {
        let room = self.limit_bottom_right - self.limit_top_left;
        let shown = self.extent(tree.viewport_size().as_dvec2()).size();
        let warning = (self.limit_enabled && room.cmplt(shown - 1e-6).any()).then(|| {
            format!(
                "The view, {:.0} by {:.0}, does not fit between the limits. Widen them, or zoom in.",
                shown.x, shown.y
            )
        });
        Vec::from_iter(warning)
    }

    /// What it shows in a viewport of `size` from `position` in the world. It stays upright.
    pub fn view(&self, position: DVec2, size: DVec2) -> View {
        let position = self.within_limits(position, size) + self.offset;
        View::new(position + self.corner(size), self.safe_zoom(), size)
    }

    /// Where it stands to have `centre` in the middle of its view.
    pub(crate) fn position_to_show(&self, centre: DVec2, size: DVec2) -> DVec2 {
        centre - self.offset - self.extent(size).centre()
    }

    pub fn limits(&self) -> Rect {
        Rect::from_corners(self.limit_top_left, self.limit_bottom_right)
    }

    fn within_limits(&self, position: DVec2, size: DVec2) -> DVec2 {
        if !self.limit_enabled {
            return position;
        }
        let (limits, extent) = (self.limits(), self.extent(size));
        let (least, most) = (limits.min - extent.min, limits.max - extent.max);
        DVec2::select(least.cmple(most), position.max(least).min(most), least.midpoint(most))
    }

    /// What it shows, about its position.
    fn extent(&self, size: DVec2) -> Rect {
        Rect::from_corners(self.corner(size), self.corner(size) + size / self.safe_zoom())
    }

    fn corner(&self, size: DVec2) -> DVec2 {
        match self.anchor_mode {
            AnchorMode::FixedTopLeft => DVec2::ZERO,
            AnchorMode::DragCenter => -size / self.safe_zoom() / 2.0,
        }
    }

    /// A zoom of nothing would show everything, in no pixels.
    fn safe_zoom(&self) -> DVec2 {
        self.zoom.map(|part| if part.abs() < 1e-6 { 1.0 } else { part })
    }
}
