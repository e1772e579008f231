use glam::{DAffine2, DVec2, dvec2};
use pyssel_scene::{Choice, Color, Mode, Node, NodeId, Result, This, Tree, methods};

use super::Actor;
use crate::behaviours::{Journey, RouteMode, looks, route};
use crate::physics::{Filter, Space};
use crate::{Canvas, CharacterBody2D, CollisionObject2D, MotionMode, Tree2D};

/// A drop of more than this many pixels is a ledge.
const LEDGE: f64 = 4.0;
const MAX_FALL_SPEED: f64 = 600.0;

/// An enemy or another character that goes to and fro. Put a sprite under it, and a hit box if it
/// is to hurt. For a platform or a lift, see Moving Platform.
#[derive(Node)]
#[class(name = "pyssel/behaviours:patrol", icon = "route")]
#[signal(arrived, doc = "It has come to an end of its route, or has had to turn.")]
pub struct Patrol {
    #[base]
    pub actor: Actor,
    /// The stops that it goes to from where it stands. With none, a walker turns at walls and ledges.
    #[property(polyline)]
    pub route: Vec<DVec2>,
    /// A walker falls, and follows its route only from side to side. With Automatic it walks where
    /// the player does.
    #[property]
    pub movement: Movement,
    /// What it does at the end. With Once it stops there, and goes back when it is next started.
    #[property]
    pub route_mode: RouteMode,
    /// The seconds that it waits at each end.
    #[property(range(0.0, 10.0))]
    pub wait_time: f64,
    /// Switch it off for one that waits for a signal.
    #[property]
    pub running: bool,
    /// Keeps a walker from stepping off its floor.
    #[property]
    pub turns_at_ledges: bool,
    /// How fast a walker gains downward speed, in pixels a second each second.
    #[property(range(0.0, 4000.0))]
    pub gravity: f64,
    pub journey: Journey,
    /// It follows a way that it has found, so it steps off ledges and steers in the air.
    pub is_surefooted: bool,
}

#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq)]
pub enum Movement {
    Automatic,
    Walk,
    Float,
}

impl Default for Patrol {
    fn default() -> Self {
        Self {
            actor: Actor::default(),
            route: vec![dvec2(48.0, 0.0)],
            movement: Movement::Automatic,
            route_mode: RouteMode::BackAndForth,
            wait_time: 0.3,
            running: true,
            turns_at_ledges: true,
            gravity: 980.0,
            journey: Journey::default(),
            is_surefooted: false,
        }
    }
}

#[methods]
impl Patrol {
    /// Sets it going.
    pub fn start(this: &mut This<Self>) -> Result<()> {
        Self::set_running(this, true)
    }

    /// Halts it where it is.
    pub fn stop(this: &mut This<Self>) -> Result<()> {
        Self::set_running(this, false)
    }

    /// Starts or stops it, as a switch's toggled says.
    pub fn set_running(this: &mut This<Self>, on: bool) -> Result<()> {
        this.running = on;
        Ok(())
    }

    pub(super) fn physics_process(this: &mut This<Self>, delta: f64) -> Result<()> {
        Self::prepare(this);
        if this.is_dead {
            return Ok(());
        }
        this.journey.pause -= delta;
        let roams = this.route.is_empty();
        if !this.running || this.journey.pause > 0.0 || roams && !this.is_grounded() {
            return Self::go(this, DVec2::ZERO, 0.0, delta).map(drop);
        }
        let side = if this.journey.is_returning { -1e6 } else { 1e6 };
        let way = if roams { DVec2::X * side } else { Self::way_to_stop(this) };
        if !Self::go(this, way, this.speed, delta)? {
            return Ok(());
        }
        let own = &mut **this;
        if roams {
            own.journey.is_returning ^= true;
        } else if !own.journey.arrive(&own.route, own.route_mode) {
            return Ok(());
        }
        own.running = own.route_mode != RouteMode::Once;
        own.journey.pause = if own.running { own.wait_time } else { 0.0 };
        this.emit(Self::ARRIVED, ())
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        this.draw_with_route(this.tree(), this.id(), canvas);
        Ok(())
    }

    pub(super) fn draw_with_route(&self, tree: &Tree, id: NodeId, canvas: &mut Canvas) {
        looks::draw_body(tree, id, canvas, Color::rgb(0.9, 0.35, 0.35));
        if tree.mode() == Mode::Edit {
            route::draw(
                canvas,
                &self.route,
                self.route_mode,
                CollisionObject2D::local_bounds(tree, id),
            );
        }
    }
}

impl Patrol {
    /// Settles how it moves, and at its first step where its route starts.
    pub(super) fn prepare(this: &mut This<Self>) {
        let is_first = this.journey.origin.is_none();
        this.motion_mode = match this.movement {
            Movement::Walk => MotionMode::Grounded,
            Movement::Float => MotionMode::Floating,
            Movement::Automatic if is_first => {
                let player = Actor::find_player(this.tree_mut(), None);
                let player = player.and_then(|id| this.tree().get::<CharacterBody2D>(id));
                player.map_or(MotionMode::Floating, |player| player.motion_mode)
            }
            Movement::Automatic => this.motion_mode,
        };
        let transform = this.transform();
        this.journey.begin(transform);
    }

    /// From where it is to the stop that it is heading for, in the world.
    pub(super) fn way_to_stop(this: &This<Self>) -> DVec2 {
        let above = this.parent().map_or(DAffine2::IDENTITY, |up| this.tree().global_transform(up));
        above.transform_vector2(this.journey.goal(&this.route) - this.position)
    }

    /// Takes a step along `way`. Returns whether it has got there, or can get no nearer.
    pub(super) fn go(this: &mut This<Self>, way: DVec2, speed: f64, delta: f64) -> Result<bool> {
        let (id, up, is_walking) = (this.id(), this.up(), this.is_grounded());
        let way = if is_walking { way.reject_from_normalized(up) } else { way };
        let (heading, stride) = (way.normalize_or_zero(), speed.max(0.0) * delta);
        let floor = this
            .contacts
            .floor
            .filter(|floor| floor.node != id && !this.is_surefooted)
            .filter(|_| is_walking && this.turns_at_ledges && heading != DVec2::ZERO);
        let is_at_ledge = floor
            .is_some_and(|floor| !has_ground_ahead(this.tree_mut(), id, heading, floor.normal, up));
        let has_grip = !is_walking || this.contacts.floor.is_some() || this.is_surefooted;
        let is_steered = this.stun <= 0.0 && has_grip;
        let fall = if is_walking {
            (this.gravity * delta - this.velocity.dot(up)).min(MAX_FALL_SPEED)
        } else {
            0.0
        };
        let level = match (is_steered, is_at_ledge) {
            (true, true) => DVec2::ZERO,
            (true, false) => way.clamp_length_max(stride) / delta,
            (false, _) if is_walking => this.velocity.reject_from_normalized(up),
            (false, _) => this.velocity,
        };
        this.velocity = level - up * fall;
        Actor::advance(&mut this.as_base()?, heading, delta)?;
        this.journey.last_position = Some(this.position);
        let is_blocked = this.contacts.wall.is_some() && this.velocity.dot(heading) < speed * 0.1;
        Ok(is_steered && (is_at_ledge || is_blocked || way.length() <= stride))
    }
}

fn has_ground_ahead(tree: &mut Tree, id: NodeId, heading: DVec2, floor: DVec2, up: DVec2) -> bool {
    Space::with(tree, |space, _| {
        let own = space.object(id)?;
        let bounds = own.bounds?;
        let (width, height) = (bounds.size().dot(heading.abs()), bounds.size().dot(up.abs()));
        // On a slope only its back corner rests, and the ground ahead lies lower.
        let reach = height + width + LEDGE;
        let start = bounds.centre() + heading * width / 4.0 + up * height / 2.0;
        let ground = space.cast_ray(start, -up * reach, Filter::of(own))?;
        let is_level = floor.dot(up).min(ground.normal.dot(up)) > 0.999;
        Some(!is_level || ground.share * reach <= height + LEDGE)
    })
    .unwrap_or(false)
}
