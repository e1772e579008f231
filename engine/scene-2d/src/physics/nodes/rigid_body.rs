use glam::DVec2;
use pyssel_scene::{Node, NodeId, Result, This, Tree, methods};

use super::CollisionObject2D;
use super::area::{emit_for_extra, living};
use crate::physics::layers;
use crate::physics::space::Overlaps;

/// A crate, a ball or anything else that falls, rolls and bounces by itself.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:rigid-body-2d", icon = "volleyball")]
#[signal(body_entered(body: NodeId), doc = "It has come to touch a body or a tile layer.")]
#[signal(body_exited(body: NodeId), doc = "It touches that no longer.")]
pub struct RigidBody2D {
    #[base]
    pub object: CollisionObject2D,
    /// In kilograms. A heavier body is harder to push.
    #[property(range(0.01, 100.0))]
    pub mass: f64,
    /// Multiplies gravity, which is 980 pixels a second each second. Use 0 in a top-down game.
    #[property(range(-4.0, 4.0))]
    pub gravity_scale: f64,
    /// From ice at 0 to rubber at 1.
    #[property(range(0.0, 1.0))]
    pub friction: f64,
    /// How much of its speed it keeps as it bounces.
    #[property(range(0.0, 1.0))]
    pub bounce: f64,
    /// How fast it loses its speed, as if in a thick air.
    #[property(range(0.0, 20.0))]
    pub linear_damp: f64,
    /// How fast it loses its spin.
    #[property(range(0.0, 20.0))]
    pub angular_damp: f64,
    /// In pixels a second.
    #[property]
    pub linear_velocity: DVec2,
    /// How far it turns clockwise in a second.
    #[property(angle)]
    pub angular_velocity: f64,
    /// Keeps it from turning.
    #[property]
    pub lock_rotation: bool,
    /// Holds it still, as an animatable body.
    #[property]
    pub freeze: bool,
    pub touching: Overlaps,
}

impl Default for RigidBody2D {
    fn default() -> Self {
        Self {
            object: CollisionObject2D::on(layers::PROPS, layers::BODIES),
            mass: 1.0,
            gravity_scale: 1.0,
            friction: 0.6,
            bounce: 0.0,
            linear_damp: 0.1,
            angular_damp: 1.0,
            linear_velocity: DVec2::ZERO,
            angular_velocity: 0.0,
            lock_rotation: false,
            freeze: false,
            touching: Overlaps::new(),
        }
    }
}

#[methods]
impl RigidBody2D {
    /// In pixels a second, each second.
    pub const GRAVITY: f64 = 980.0;

    /// Gives it a blow: its velocity changes by the impulse over its mass.
    pub fn apply_central_impulse(this: &mut This<Self>, impulse: DVec2) -> Result<()> {
        let change = impulse / this.usable_mass();
        this.linear_velocity += change;
        Ok(())
    }

    /// Pushes it for one physics step. Call it in each step for a steady force.
    pub fn apply_central_force(this: &mut This<Self>, force: DVec2) -> Result<()> {
        let impulse = force * this.tree().physics_step();
        Self::apply_central_impulse(this, impulse)
    }

    /// Lets a frozen body go, as a rock that a switch drops.
    pub fn release(this: &mut This<Self>) -> Result<()> {
        this.freeze = false;
        Ok(())
    }

    /// The bodies and tile layers that it touched in its last physics step.
    pub fn get_colliding_bodies(this: &mut This<Self>) -> Result<Vec<NodeId>> {
        Ok(living(this.tree(), &this.touching))
    }

    /// Takes in what it touches now, and emits for what has left and then for what has come.
    pub(crate) fn see_contacts(tree: &mut Tree, id: NodeId, bodies: Overlaps) -> Result<()> {
        let this = &mut This::<Self>::checked(tree, id)?;
        let old = std::mem::replace(&mut this.touching, bodies.clone());
        emit_for_extra(this, Self::BODY_EXITED, None, &old, &bodies)?;
        emit_for_extra(this, Self::BODY_ENTERED, None, &bodies, &old)
    }

    pub(crate) fn usable_mass(&self) -> f64 {
        self.mass.clamp(1e-3, 1e6)
    }
}
