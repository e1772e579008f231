use glam::DVec2;
use pyssel_scene::{Node, NodeId, Result, This, Tree};

use crate::behaviours::depths::{Depths, depths};
use crate::behaviours::{Health, looks};
use crate::physics::Hit;
use crate::{CharacterBody2D, MotionMode, Tree2D};

/// The seconds after a hit in which it does not steer.
const STUN_TIME: f64 = 0.25;
/// Slower than this many pixels a second, it stands.
const STANDING: f64 = 1.0;

/// A character that moves with no script. It turns its child sprite to face its way, and plays the
/// animations that the sprite has of idle, run, jump, fall, walk-up, walk-down, walk-side and hurt.
#[derive(Node)]
#[class(name = "pyssel/behaviours:actor", icon = "person-standing", internal)]
#[signal(damaged(amount: f64), doc = "It has been hurt.")]
#[signal(died, doc = "Its health has run out, or it has fallen out of the level.")]
pub struct Actor {
    #[base]
    pub body: CharacterBody2D,
    /// How fast it walks, in pixels a second.
    #[property(range(0.0, 600.0))]
    pub speed: f64,
    /// Switch this on if its picture is drawn facing left.
    #[property]
    pub art_faces_left: bool,
    /// The way that it last meant to go.
    pub facing: DVec2,
    /// The seconds of being thrown back that are left.
    pub stun: f64,
    pub is_dead: bool,
    pub start_height: Option<f64>,
}

impl Default for Actor {
    fn default() -> Self {
        Self::with_speed(40.0)
    }
}

impl Actor {
    pub const PLAYER_GROUP: &str = "player";

    pub fn with_speed(speed: f64) -> Self {
        let (body, art_faces_left, stun, is_dead, start_height) = Default::default();
        Self { body, speed, art_faces_left, facing: DVec2::Y, stun, is_dead, start_height }
    }

    pub(crate) fn is_player(tree: &Tree, id: NodeId) -> bool {
        tree.entry(id).is_ok_and(|own| own.groups().iter().any(|g| g.name() == Self::PLAYER_GROUP))
    }

    /// The first node of the player's group, or the `known` one while that is in the tree.
    pub(crate) fn find_player(tree: &mut Tree, known: Option<NodeId>) -> Option<NodeId> {
        let known = known.filter(|&id| tree.entry(id).is_ok_and(|own| own.is_inside_tree()));
        known.or_else(|| tree.nodes_in_group(Self::PLAYER_GROUP).first().copied())
    }

    pub(super) fn is_grounded(&self) -> bool {
        self.motion_mode == MotionMode::Grounded
    }

    /// Throws it away from a place in the world.
    pub(crate) fn knock(this: &mut This<Self>, from: DVec2, speed: f64) -> Result<()> {
        if speed <= 0.0 {
            return Ok(());
        }
        let away = this.tree().global_transform(this.id()).translation - from;
        let way = if this.is_grounded() {
            let right = this.up().perp();
            right * away.dot(right).signum() * 0.8 + this.up()
        } else {
            away.normalize_or(-this.facing)
        };
        (this.velocity, this.stun) = (way * speed, STUN_TIME);
        Ok(())
    }

    /// Moves by its velocity, and shows that it means to go `heading`.
    pub(super) fn advance(this: &mut This<Self>, heading: DVec2, delta: f64) -> Result<()> {
        this.stun = (this.stun - delta).max(0.0);
        let before = this.position.y;
        let start = *this.start_height.get_or_insert(before);
        CharacterBody2D::move_and_slide(&mut this.as_base()?)?;
        if heading != DVec2::ZERO {
            this.facing = heading;
        }
        let is_falling =
            this.is_grounded() && this.contacts.floor.is_none() && this.velocity.y > 0.0;
        let id = this.id();
        match is_falling.then(|| depths(this.tree_mut(), id)).flatten() {
            Some(Depths::Bottomless) => return Health::with(this.tree_mut(), id, Health::kill),
            // So that it can be tried, it stands at the height where it started.
            Some(Depths::Unbuilt) if (before..=this.position.y).contains(&start) => {
                (this.position.y, this.velocity.y) = (start, 0.0);
                this.contacts.floor =
                    Some(Hit { share: 0.0, normal: this.up(), node: id, is_one_way: false });
            }
            _ => {}
        }
        show(this, heading)
    }
}

fn show(this: &mut This<Actor>, heading: DVec2) -> Result<()> {
    let (id, facing) = (this.id(), this.facing);
    let is_moving = heading != DVec2::ZERO && this.velocity.length() > STANDING;
    let is_upright = facing.y.abs() > facing.x.abs() + 0.01;
    let names: &[&str] = match (this.is_grounded(), is_moving) {
        (true, _) if this.contacts.floor.is_none() && this.velocity.dot(this.up()) > 0.0 => {
            &["jump", "fall"]
        }
        (true, _) if this.contacts.floor.is_none() => &["fall", "jump"],
        (true, true) => &["run", "walk", "idle"],
        (true, false) => &["idle", "walk", "run"],
        (false, true) if is_upright && facing.y < 0.0 => {
            &["walk-up", "walk", "run", "walk-side", "idle"]
        }
        (false, true) if is_upright => &["walk-down", "walk", "run", "walk-side", "idle"],
        (false, true) if facing.x < 0.0 => &["walk-left", "walk-side", "walk", "run", "idle"],
        (false, true) => &["walk-right", "walk-side", "walk", "run", "idle"],
        (false, false) if is_upright && facing.y < 0.0 => &["idle-up", "idle"],
        (false, false) if is_upright => &["idle-down", "idle"],
        (false, false) if facing.x < 0.0 => &["idle-left", "idle-side", "idle"],
        (false, false) => &["idle-right", "idle-side", "idle"],
    };
    let (is_stunned, art_faces_left) = (this.stun > 0.0, this.art_faces_left);
    let tree = this.tree_mut();
    let hurt = if is_stunned { looks::play(tree, id, &["hurt"])? } else { None };
    let shown = if hurt.is_some() { hurt } else { looks::play(tree, id, names)? };
    // An animation for one direction is drawn as it should look.
    let ways = ["-left", "-right", "-up", "-down"];
    if shown.is_some_and(|name| ways.iter().any(|way| name.ends_with(way))) {
        looks::flip(tree, id, false);
    } else if facing.x.abs() > 0.1 {
        looks::flip(tree, id, (facing.x < 0.0) != art_faces_left);
    }
    Ok(())
}
