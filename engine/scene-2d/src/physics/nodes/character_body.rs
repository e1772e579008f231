use std::f64::consts::FRAC_PI_4;

use glam::{DAffine2, DVec2};
use pyssel_scene::{Choice, Node, NodeId, Result, This, Tree, methods};

use super::CollisionObject2D;
use crate::physics::sliding::{Contacts, Footing, ONE_WAY_MARGIN, Slider};
use crate::physics::{Filter, Space, layers};
use crate::{RigidBody2D, Tree2D};

/// A floor that moves this many pixels in a step has jumped, and has no speed to give.
const TELEPORT: f64 = 32.0;

/// A body that a script moves, by setting its velocity and calling move_and_slide. For one that
/// needs no script, see the controllers, Patrol and Chase.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:character-body-2d", icon = "person-standing")]
pub struct CharacterBody2D {
    #[base]
    pub object: CollisionObject2D,
    /// Grounded has floors, walls and ceilings. Floating, for a top-down game, has only walls.
    #[property]
    pub motion_mode: MotionMode,
    /// In pixels a second. A move takes from it what a wall, a floor or a ceiling stops.
    #[property]
    pub velocity: DVec2,
    /// The direction that floors face.
    #[property]
    pub up_direction: DVec2,
    /// The steepest slope that is a floor. It slides down any steeper.
    #[property(angle)]
    pub floor_max_angle: f64,
    /// How deep a step, in pixels, it follows down without leaving the floor. It always follows a slope.
    #[property(range(0.0, 32.0))]
    pub floor_snap_length: f64,
    /// How fast it can shove a rigid body of one kilogram, in pixels a second.
    #[property(range(0.0, 400.0))]
    pub push_speed: f64,
    /// As it jumps or falls off a moving platform, it goes on with that until it meets something.
    #[property]
    pub keeps_platform_speed: bool,
    pub contacts: Contacts,
    /// How far its floor has taken it since its last move.
    pub carried: DVec2,
    /// The level speed of the platform that it left. It is no part of the velocity, which steering
    /// would soon cancel.
    pub drift: DVec2,
    /// Where its floor stood when it last went along with that.
    pub floor_transform: Option<DAffine2>,
}

#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum MotionMode {
    #[default]
    Grounded,
    Floating,
}

/// A character's state between two moves, in the world.
#[derive(Clone, Copy)]
pub(crate) struct Pose {
    pub at: DVec2,
    pub velocity: DVec2,
    pub is_on_floor: bool,
}

impl Default for CharacterBody2D {
    fn default() -> Self {
        Self {
            object: CollisionObject2D::on(layers::CHARACTERS, layers::BODIES & !layers::PLAYER),
            motion_mode: MotionMode::Grounded,
            velocity: DVec2::ZERO,
            up_direction: DVec2::NEG_Y,
            floor_max_angle: FRAC_PI_4,
            floor_snap_length: 2.0,
            push_speed: 80.0,
            keeps_platform_speed: true,
            contacts: Contacts::default(),
            carried: DVec2::ZERO,
            drift: DVec2::ZERO,
            floor_transform: None,
        }
    }
}

#[methods]
impl CharacterBody2D {
    /// Moves by its velocity for one physics step, sliding along what it meets. Returns whether it
    /// touches anything.
    pub fn move_and_slide(this: &mut This<Self>) -> Result<bool> {
        let id = this.id();
        Space::with(this.tree_mut(), |space, tree| {
            Self::ride(space, tree, id);
            Self::slide(space, tree, id);
        });
        let Contacts { floor, wall, ceiling } = this.contacts;
        Ok(floor.or(wall).or(ceiling).is_some())
    }

    /// Whether its last move ended on a floor.
    pub fn is_on_floor(this: &mut This<Self>) -> Result<bool> {
        Ok(this.contacts.floor.is_some())
    }

    /// Whether its last move met a wall.
    pub fn is_on_wall(this: &mut This<Self>) -> Result<bool> {
        Ok(this.contacts.wall.is_some())
    }

    /// Whether its last move met a ceiling.
    pub fn is_on_ceiling(this: &mut This<Self>) -> Result<bool> {
        Ok(this.contacts.ceiling.is_some())
    }

    /// The direction that its floor faces, or zero in the air.
    pub fn get_floor_normal(this: &mut This<Self>) -> Result<DVec2> {
        Ok(this.contacts.floor.map_or(DVec2::ZERO, |hit| hit.normal))
    }

    /// The direction that the wall it met faces, or zero.
    pub fn get_wall_normal(this: &mut This<Self>) -> Result<DVec2> {
        Ok(this.contacts.wall.map_or(DVec2::ZERO, |hit| hit.normal))
    }

    /// The body or tile layer that it stands on, or nil.
    pub fn get_floor(this: &mut This<Self>) -> Result<Option<NodeId>> {
        Ok(this.contacts.floor.map(|hit| hit.node).filter(|&id| !this.tree().is_freed(id)))
    }

    /// The body or tile layer that was the wall it met, or nil.
    pub fn get_wall(this: &mut This<Self>) -> Result<Option<NodeId>> {
        Ok(this.contacts.wall.map(|hit| hit.node).filter(|&id| !this.tree().is_freed(id)))
    }

    /// Whether something would stop it in this motion, in pixels. It does not move.
    pub fn test_move(this: &mut This<Self>, motion: DVec2) -> Result<bool> {
        let id = this.id();
        Ok(Space::with(this.tree_mut(), |space, _| {
            let Some(own) = space.object(id) else { return false };
            space.cast(own.mover(), motion, Filter::of(own)).is_some()
        }))
    }

    /// Falls through the one-way platform that it stands on. Returns whether it stood on one.
    pub fn drop_through(this: &mut This<Self>) -> Result<bool> {
        let Some(floor) = this.contacts.floor.filter(|hit| hit.is_one_way) else {
            return Ok(false);
        };
        let (id, down, step) = (this.id(), -this.up(), this.tree().physics_step());
        let sinking =
            Space::with(this.tree_mut(), |space, _| space.travel_of(floor.node).dot(down));
        let depth = 1.5 * ONE_WAY_MARGIN + sinking.abs();
        shift(this.tree_mut(), id, down * depth);
        // Or a lift on its way down would catch it again.
        this.velocity += down * sinking.max(0.0) / step;
        this.leave_floor();
        Ok(true)
    }

    /// For after a jump to another place.
    pub fn leave_floor(&mut self) {
        (self.contacts, self.floor_transform, self.carried, self.drift) = Default::default();
    }

    pub fn up(&self) -> DVec2 {
        self.up_direction.normalize_or(DVec2::NEG_Y)
    }

    /// Goes where its floor has gone since it last looked.
    pub(crate) fn ride(space: &mut Space, tree: &mut Tree, id: NodeId) {
        let Some(body) = tree.get::<Self>(id) else { return };
        let Some((floor, before)) = body.contacts.floor.zip(body.floor_transform) else { return };
        let Some(now) = space.floor_transform(floor.node).filter(|now| *now != before) else {
            return;
        };
        let Some(mut slider) = body.slider(space, id) else { return };
        let (start, bounds) = (slider.mover.at, slider.mover.bounds());
        let feet = bounds.centre() - body.up() * bounds.size() / 2.0;
        let motion = (now * before.inverse()).transform_point2(feet) - feet;
        // One that is under its platform in the tree has been moved with it already.
        if motion.is_finite() && !tree.ancestry(id).any(|above| above == floor.node) {
            slider.be_carried(motion, floor.node);
        }
        let moved = slider.mover.at - start;
        drop(slider);
        shift(tree, id, moved);
        if let Some(body) = tree.get_mut::<Self>(id) {
            (body.floor_transform, body.carried) = (Some(now), body.carried + moved);
        }
        space.catch_up(tree);
    }

    fn slide(space: &Space, tree: &mut Tree, id: NodeId) {
        let Some(body) = tree.get::<Self>(id).filter(|body| body.velocity.is_finite()) else {
            return;
        };
        let (push_speed, step) = (body.push_speed, tree.physics_step());
        let Some(mut slider) = body.slider(space, id) else { return };
        let start = slider.mover.at;
        slider.velocity += body.drift;
        slider.move_and_slide(step, body.contacts.floor.is_some());
        shift(tree, id, slider.mover.at - start);
        let Some(body) = tree.get_mut::<Self>(id) else { return };
        body.end_move(slider.velocity, slider.contacts, step);
        body.floor_transform = body.contacts.floor.and_then(|hit| space.floor_transform(hit.node));

        if let Some(wall) = slider.contacts.wall
            && let Some(rigid) = tree.get::<RigidBody2D>(wall.node)
        {
            let speed = (push_speed / rigid.usable_mass()).min(push_speed);
            let gain = (speed + rigid.linear_velocity.dot(wall.normal)).max(0.0);
            let pushed = tree.get_mut::<RigidBody2D>(wall.node).into_iter();
            pushed.for_each(|rigid| rigid.linear_velocity -= wall.normal * gain);
        }
    }

    /// Takes what a move has left of its velocity and its drift together.
    fn end_move(&mut self, velocity: DVec2, contacts: Contacts, step: f64) {
        let (before, up) = (std::mem::replace(&mut self.contacts, contacts), self.up());
        let carried = std::mem::take(&mut self.carried);
        self.velocity = if contacts.wall.is_some() { velocity } else { velocity - self.drift };
        if contacts.floor.or(contacts.wall).is_some() {
            self.drift = DVec2::ZERO;
        }
        let has_left = before.floor.is_some() && contacts.floor.is_none();
        if has_left && self.keeps_platform_speed && carried.length() < TELEPORT {
            self.drift = carried.reject_from_normalized(up) / step;
            // A lift on its way down must not spoil a jump.
            self.velocity += up * carried.dot(up).max(0.0) / step;
        }
    }

    /// What a move among the layers of `mask` would make of a pose. Nothing is moved.
    pub(crate) fn rehearse(
        &self,
        space: &Space,
        id: NodeId,
        mask: u32,
        pose: Pose,
        seconds: f64,
    ) -> Pose {
        let Some(mut slider) = self.slider(space, id) else { return pose };
        (slider.mask, slider.mover.at, slider.velocity) = (mask, pose.at, pose.velocity);
        slider.move_and_slide(seconds, pose.is_on_floor);
        let is_on_floor = slider.contacts.floor.is_some();
        Pose { at: slider.mover.at, velocity: slider.velocity, is_on_floor }
    }

    fn slider<'a>(&self, space: &'a Space, id: NodeId) -> Option<Slider<'a>> {
        let footing = (self.motion_mode == MotionMode::Grounded).then(|| Footing {
            up: self.up(),
            max_angle: self.floor_max_angle,
            snap_length: self.floor_snap_length,
        });
        Some(Slider {
            space,
            node: id,
            mask: self.collision_mask,
            footing,
            mover: space.object(id)?.mover(),
            velocity: self.velocity,
            contacts: Contacts::default(),
            obstacles: space.spare.borrow_mut(),
        })
    }
}

/// Moves a node by a step in the world.
pub(crate) fn shift(tree: &mut Tree, id: NodeId, step: DVec2) {
    let above =
        tree[id].parent().map_or(DAffine2::IDENTITY, |parent| tree.global_transform(parent));
    let step = above.matrix2.inverse() * step;
    if step != DVec2::ZERO && step.is_finite() {
        tree.get_mut::<crate::Node2D>(id).into_iter().for_each(|node| node.position += step);
    }
}
