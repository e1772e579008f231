use std::f64::consts::TAU;

use glam::DVec2;
use pyssel_scene::{Color, Node, NodeId, Res, Result, SceneFile, This, Tree, methods, refuse};

use super::depths::{Depths, depths};
use crate::physics::warnings;
use crate::{Canvas, CharacterBody2D, Node2D, RigidBody2D, Tree2D};

const GUIDE: Color = Color::rgb(0.85, 0.5, 0.95);
const ENDLESS: &str =
    "Its Scene is one that it is in, so the copies would have no end. Choose another.";

/// Makes copies of a scene where it stands, by the clock or at a signal. They become its siblings.
#[derive(Node)]
#[class(name = "pyssel/behaviours:spawner", icon = "sparkles")]
#[signal(spawned(node: NodeId), doc = "A copy has joined the level.")]
#[signal(cleared, doc = "It has made its Total, and all of them are gone.")]
pub struct Spawner {
    #[base]
    pub node: Node2D,
    /// What it makes.
    #[property]
    pub scene: Option<Res<SceneFile>>,
    /// Whether it makes them by the clock, the first at once.
    #[property]
    pub running: bool,
    /// The seconds from one to the next.
    #[property(range(0.1, 30.0))]
    pub interval: f64,
    /// It makes no more while this many of its copies are in the level.
    #[property(range(1, 100))]
    pub max_alive: u32,
    /// How many it makes in all. With 0 there is no end.
    #[property(range(0, 100))]
    pub total: u32,
    /// Puts each at a random place within this many pixels.
    #[property(radius)]
    pub spread: Option<f64>,
    /// Throws a body that it makes, in pixels a second. It turns with the spawner.
    #[property]
    pub launch_velocity: DVec2,
    pub alive: Vec<NodeId>,
    pub made: u32,
    /// The seconds until the next.
    pub countdown: f64,
}

impl Default for Spawner {
    fn default() -> Self {
        Self {
            node: Node2D::default(),
            scene: None,
            running: true,
            interval: 2.0,
            max_alive: 5,
            total: 0,
            spread: None,
            launch_velocity: DVec2::ZERO,
            alive: Vec::new(),
            made: 0,
            countdown: 0.0,
        }
    }
}

#[methods]
impl Spawner {
    /// Makes one now, if its limits allow, and returns it.
    pub fn spawn(this: &mut This<Self>) -> Result<Option<NodeId>> {
        forget_the_gone(this)?;
        let has_room = !this.is_spent() && this.alive.len() < this.max_alive as usize;
        let Some((scene, parent)) = this.scene.clone().zip(this.parent()).filter(|_| has_room)
        else {
            return Ok(None);
        };
        if this.makes_itself(this.tree(), this.id()) {
            refuse!("{ENDLESS}");
        }
        let copy = this.instantiate(&scene)?;
        let (mut position, spread) = (this.position, this.spread);
        let aim = this.tree().global_transform(this.id()).transform_vector2(this.launch_velocity);
        let velocity = aim.normalize_or_zero() * this.launch_velocity.length();
        let tree = this.tree_mut();
        if let Some(spread) = spread {
            let random = tree.random();
            position += DVec2::from_angle(random.float() * TAU) * spread * random.float().sqrt();
        }
        tree.get_mut::<Node2D>(copy).into_iter().for_each(|node| node.position = position);
        tree.get_mut::<RigidBody2D>(copy)
            .into_iter()
            .for_each(|own| own.linear_velocity += velocity);
        tree.get_mut::<CharacterBody2D>(copy).into_iter().for_each(|own| own.velocity += velocity);
        this.alive.push(copy);
        this.made = this.made.saturating_add(1);
        this.tree_mut().add_child(parent, copy)?;
        this.emit(Self::SPAWNED, (copy,))?;
        Ok(Some(copy))
    }

    /// Has it make them by the clock.
    pub fn start(this: &mut This<Self>) -> Result<()> {
        Self::set_running(this, true)
    }

    /// Stops the clock. The copies stay.
    pub fn stop(this: &mut This<Self>) -> Result<()> {
        Self::set_running(this, false)
    }

    /// Starts or stops it, as a switch's toggled says.
    pub fn set_running(this: &mut This<Self>, on: bool) -> Result<()> {
        this.running = on;
        Ok(())
    }

    fn is_spent(&self) -> bool {
        self.total > 0 && self.made >= self.total
    }

    fn makes_itself(&self, tree: &Tree, id: NodeId) -> bool {
        let Some(path) = self.scene.as_ref().and_then(|scene| scene.path()) else { return false };
        tree.ancestry(id)
            .any(|above| tree[above].scene().is_some_and(|own| own.path() == Some(path)))
    }

    fn physics_process(this: &mut This<Self>, delta: f64) -> Result<()> {
        remove_the_fallen(this);
        forget_the_gone(this)?;
        if !this.running || this.is_spent() {
            return Ok(());
        }
        this.countdown -= delta;
        if this.countdown < delta / 2.0 {
            this.countdown = this.interval;
            Self::spawn(this)?;
        }
        Ok(())
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        canvas.guide_shape(
            &[DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|at| at * 6.0),
            GUIDE,
        );
        canvas.while_selected(|canvas| {
            this.spread
                .into_iter()
                .for_each(|spread| canvas.guide_circle(DVec2::ZERO, spread, GUIDE));
            canvas.guide_line(&[DVec2::ZERO, this.launch_velocity / 4.0], GUIDE);
        });
        Ok(())
    }

    fn setup_warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        warnings([
            (self.scene.is_none(), "It has nothing to make. Choose its Scene."),
            (self.makes_itself(tree, id), ENDLESS),
        ])
    }
}

/// Or rocks that miss the ground would count as alive for ever. A character dies by itself.
fn remove_the_fallen(this: &mut This<Spawner>) {
    for index in 0..this.alive.len() {
        let (id, tree) = (this.alive[index], this.tree_mut());
        let is_falling = tree.get::<RigidBody2D>(id).is_some_and(|own| own.linear_velocity.y > 0.0);
        if is_falling && matches!(depths(tree, id), Some(Depths::Bottomless)) {
            tree.queue_free(id);
        }
    }
}

fn forget_the_gone(this: &mut This<Spawner>) -> Result<()> {
    if !this.alive.iter().any(|&id| this.tree().is_freed(id)) {
        return Ok(());
    }
    this.alive = this.alive.iter().copied().filter(|&id| !this.tree().is_freed(id)).collect();
    if this.alive.is_empty() && this.is_spent() { this.emit(Spawner::CLEARED, ()) } else { Ok(()) }
}
