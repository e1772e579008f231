use glam::DVec2;
use pyssel_scene::{Node, NodeId, Result, This, Tree, methods};

use super::{Actor, Controller};
use crate::MotionMode;
use crate::physics::{Filter, Space, shift};

/// The player of a game seen from above: a character that walks in any direction. Put a sprite
/// under it.
#[derive(Node)]
#[class(name = "pyssel/behaviours:top-down-controller", icon = "move")]
pub struct TopDownController {
    #[base]
    pub controller: Controller,
    /// It slips round a corner that it clips by no more than this many pixels, as into a doorway.
    #[property(range(0, 16))]
    pub corner_slip: u8,
}

impl Default for TopDownController {
    fn default() -> Self {
        let mut controller = Controller::default();
        (controller.motion_mode, controller.speed) = (MotionMode::Floating, 90.0);
        Self { controller, corner_slip: 6 }
    }
}

#[methods]
impl TopDownController {
    fn physics_process(this: &mut This<Self>, delta: f64) -> Result<()> {
        if this.is_dead {
            return Ok(());
        }
        let heading = this.steering(this.tree()).clamp_length_max(1.0);
        this.velocity = this.accelerated(this.velocity, heading * this.speed, delta);
        Actor::advance(&mut this.as_base()?, heading, delta)?;
        let way = heading.normalize_or_zero();
        if this.contacts.wall.is_some_and(|wall| wall.normal.dot(way) < -0.99) {
            let (id, reach, step) = (this.id(), this.corner_slip, this.speed.abs() * delta);
            let slip = way_round(this.tree_mut(), id, way, reach).unwrap_or_default();
            shift(this.tree_mut(), id, slip.clamp_length_max(step));
        }
        Ok(())
    }
}

/// The shortest sidestep after which it could go on.
fn way_round(tree: &mut Tree, id: NodeId, way: DVec2, reach: u8) -> Option<DVec2> {
    Space::with(tree, |space, _| {
        let own = space.object(id)?;
        let (mover, filter) = (own.mover(), Filter::of(own));
        let mut sidesteps =
            (0..=reach).flat_map(|far| [way.perp(), -way.perp()].map(|side| side * f64::from(far)));
        sidesteps.find_map(|step| {
            let past = mover.moved(step + way);
            let is_free = |by: DVec2| !space.is_blocked(past.moved(by), filter);
            // A gap of just its own width can be entered only on a whole pixel.
            let to_whole_pixels = past.bounds().min.round() - past.bounds().min;
            let fit = [DVec2::ZERO, to_whole_pixels.reject_from_normalized(way)]
                .into_iter()
                .find(|&by| is_free(by))?;
            space.cast(mover, step + fit, filter).is_none().then_some(step + fit)
        })
    })
}
