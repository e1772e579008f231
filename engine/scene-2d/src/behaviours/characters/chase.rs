use std::f64::consts::TAU;

use glam::DVec2;
use pyssel_scene::{Color, Node, NodeId, Result, This, Tree, methods};

use super::footpath::Gait;
use super::{Actor, Footpath, Navigator, Patrol};
use crate::physics::{Filter, Space, warnings};
use crate::{Canvas, Node2D, Tree2D, layers};

const SIGHT: Color = Color::rgb(1.0, 0.4, 0.35);

/// An enemy that goes after a target that comes near, finding its way round or over solid tiles.
/// Otherwise it keeps to its route, or stays at its post. Put a sprite and a hit box under it.
#[derive(Node)]
#[class(name = "pyssel/behaviours:chase", icon = "crosshair")]
#[signal(spotted, doc = "It has begun to chase.")]
#[signal(lost, doc = "It has given up, and is on its way back.")]
pub struct Chase {
    #[base]
    pub patrol: Patrol,
    /// What it chases. With none, it chases the player.
    #[property]
    pub target: Option<NodeId>,
    /// It starts to chase a target that is within this many pixels.
    #[property(radius)]
    pub sight_range: f64,
    /// It gives up when the target is this many times as far away.
    #[property(range(1.0, 10.0))]
    pub persistence: f64,
    /// Multiplies its speed while it chases.
    #[property(range(0.0, 4.0))]
    pub chase_speed_scale: f64,
    /// It comes no nearer than this many pixels, as a companion would.
    #[property(range(0.0, 200.0))]
    pub stop_distance: f64,
    /// Off, it does not notice a target behind a wall.
    #[property]
    pub sees_through_walls: bool,
    /// Lets a walker jump, and drop off ledges, where that leads to its target.
    #[property]
    pub leaves_its_floor: bool,
    /// How fast a walker jumps, in pixels a second. With 0 it only walks and drops.
    #[property(range(0.0, 1200.0))]
    pub jump_speed: f64,
    pub is_chasing: bool,
    /// It has yet to get back to its route.
    pub is_astray: bool,
    pub player: Option<NodeId>,
    pub navigator: Navigator,
    pub footpath: Footpath,
}

impl Default for Chase {
    fn default() -> Self {
        Self {
            patrol: Patrol { route: Vec::new(), ..Patrol::default() },
            target: None,
            sight_range: 128.0,
            persistence: 2.0,
            chase_speed_scale: 1.4,
            stop_distance: 0.0,
            sees_through_walls: true,
            leaves_its_floor: true,
            jump_speed: 320.0,
            is_chasing: false,
            is_astray: false,
            player: None,
            navigator: Navigator::default(),
            footpath: Footpath::default(),
        }
    }
}

#[methods]
impl Chase {
    fn physics_process(this: &mut This<Self>, delta: f64) -> Result<()> {
        Patrol::prepare(&mut this.as_base()?);
        if this.is_dead {
            return Ok(());
        }
        let quarry = way_to_quarry(this);
        if quarry.is_some() != this.is_chasing {
            // A walker without a route roams wherever it finds itself.
            let has_home = !this.is_grounded() || !this.route.is_empty();
            (this.is_chasing, this.is_astray) = (quarry.is_some(), has_home);
            this.navigator = Navigator::default();
            this.footpath.rethink();
            this.emit(if quarry.is_some() { Self::SPOTTED } else { Self::LOST }, ())?;
        }
        this.is_surefooted = false;
        let (way, speed) = match quarry {
            Some(way) if way.length() <= this.stop_distance => (DVec2::ZERO, 0.0),
            Some(way) => (way, this.speed * this.chase_speed_scale),
            None if this.is_astray && this.running => {
                (Patrol::way_to_stop(&this.as_base()?), this.speed)
            }
            None => return Patrol::physics_process(&mut this.as_base()?, delta),
        };
        let step = if speed <= 0.0 {
            way
        } else if this.is_grounded() {
            let step = step_on_foot(this, way, speed, delta);
            // Its patrol takes over once walking is all that is left to do.
            this.is_astray &= quarry.is_some() || step.is_some() || this.contacts.floor.is_none();
            step.unwrap_or(way)
        } else {
            let (id, mut navigator) = (this.id(), std::mem::take(&mut this.navigator));
            let step =
                Space::with(this.tree_mut(), |space, _| navigator.next_step(space, id, way, delta));
            this.navigator = navigator;
            step
        };
        this.is_astray &= quarry.is_some() || way.length() > speed * delta;
        Patrol::go(&mut this.as_base()?, step, speed, delta).map(drop)
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        this.draw_with_route(this.tree(), this.id(), canvas);
        // Unfilled, as the ranges of many enemies would hide the level.
        let ring: [_; 65] = std::array::from_fn(|index| {
            DVec2::from_angle(TAU * index as f64 / 64.0) * this.sight_range
        });
        canvas.while_selected(|canvas| canvas.guide_line(&ring, SIGHT));
        Ok(())
    }

    fn setup_warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        let is_placeless = self.target.is_some_and(|target| tree.get::<Node2D>(target).is_none());
        let own = warnings([
            (is_placeless, "Its Target has no position. Choose a 2D node, or none for the player."),
            (self.target == Some(id), "Its Target is itself."),
        ]);
        [self.warnings(tree, id), own].concat()
    }
}

/// The way to walk now, if going straight along `way` will not do. It jumps where it must.
fn step_on_foot(this: &mut This<Chase>, way: DVec2, speed: f64, delta: f64) -> Option<DVec2> {
    if !this.leaves_its_floor || this.stun > 0.0 {
        return None;
    }
    let gait = Gait { speed, jump_speed: this.jump_speed, gravity: this.gravity };
    let (id, mut footpath) = (this.id(), std::mem::take(&mut this.footpath));
    let step = Space::with(this.tree_mut(), |space, tree| {
        footpath.next_step(space, (id, tree.get(id)?), gait, way, delta)
    });
    let here = this.tree().global_transform(id).translation;
    this.is_surefooted =
        step.is_some() || footpath.is_sound(here, way.reject_from_normalized(this.up()));
    this.footpath = footpath;
    let (way, jumps) = step?;
    if jumps {
        // The step takes its gravity from this.
        this.velocity = this.up() * (gait.jump_speed + gait.gravity * delta);
    }
    Some(way)
}

/// From it to its target, if it is to chase that now.
fn way_to_quarry(this: &mut This<Chase>) -> Option<DVec2> {
    if this.target.is_none() {
        let known = this.player;
        this.player = Actor::find_player(this.tree_mut(), known);
    }
    let (tree, target) = (this.tree(), this.target.or(this.player).filter(|_| this.running)?);
    if !tree.entry(target).ok()?.is_inside_tree()
        || tree.get::<Actor>(target).is_some_and(|own| own.is_dead)
    {
        return None;
    }
    let own = tree.global_transform(this.id());
    let way = tree.global_transform(target).translation - own.translation;
    // In its own pixels, as the circle is drawn.
    let range = this.sight_range * own.matrix2.x_axis.length();
    if this.is_chasing {
        return (way.length() <= range * this.persistence.max(1.0)).then_some(way);
    }
    let filter = Filter {
        mask: this.collision_mask & layers::WORLD,
        except: Some(target),
        meets_areas: false,
    };
    let is_seen = way.length() <= range
        && (this.sees_through_walls
            || Space::with(this.tree_mut(), |space, _| {
                space.cast_ray(own.translation, way, filter).is_none()
            }));
    is_seen.then_some(way)
}
