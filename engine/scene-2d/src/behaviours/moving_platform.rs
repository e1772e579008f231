use glam::{DVec2, dvec2};
use pyssel_scene::{Color, Mode, Node, NodeId, Result, This, Tree, methods};

use super::{Journey, RouteMode, looks, route};
use crate::physics::warnings;
use crate::{AnimatableBody2D, Canvas, CollisionObject2D};

/// A platform or a lift that patrols a route, and carries those who stand on it.
#[derive(Node)]
#[class(name = "pyssel/behaviours:moving-platform", icon = "arrow-up-down")]
#[signal(arrived, doc = "It has come to an end of its route.")]
pub struct MovingPlatform {
    #[base]
    pub body: AnimatableBody2D,
    /// The stops that it goes to from where it stands. Drag them in the viewport.
    #[property(polyline)]
    pub route: Vec<DVec2>,
    /// In pixels a second.
    #[property(range(0.0, 400.0))]
    pub speed: f64,
    /// What it does at the end. With Once it stops there, and goes back when it is next started.
    #[property]
    pub route_mode: RouteMode,
    /// The seconds that it waits at each end.
    #[property(range(0.0, 10.0))]
    pub wait_time: f64,
    /// Switch it off for a lift that waits for a signal.
    #[property]
    pub running: bool,
    pub journey: Journey,
}

impl Default for MovingPlatform {
    fn default() -> Self {
        Self {
            body: AnimatableBody2D::default(),
            route: vec![dvec2(64.0, 0.0)],
            speed: 40.0,
            route_mode: RouteMode::BackAndForth,
            wait_time: 0.5,
            running: true,
            journey: Journey::default(),
        }
    }
}

#[methods]
impl MovingPlatform {
    /// Turns it round where it is.
    pub fn reverse(this: &mut This<Self>) -> Result<()> {
        let own = &mut **this;
        own.journey.begin(own.body.transform());
        own.journey.reverse(&own.route);
        Ok(())
    }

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

    fn physics_process(this: &mut This<Self>, delta: f64) -> Result<()> {
        if this.running && !this.route.is_empty() && this.travel(delta) {
            this.emit(Self::ARRIVED, ())?;
        }
        Ok(())
    }

    /// Returns whether it came to an end.
    fn travel(&mut self, delta: f64) -> bool {
        self.journey.begin(self.body.transform());
        self.journey.pause -= delta;
        let mut distance = if self.journey.pause > 0.0 { 0.0 } else { self.speed.max(0.0) * delta };
        let mut is_at_end = false;
        for _ in 0..=self.route.len() {
            if distance <= 0.0 || is_at_end {
                break;
            }
            let (from, goal) = (self.position, self.journey.goal(&self.route));
            self.position = from.move_towards(goal, distance);
            distance -= from.distance(goal);
            is_at_end = self.position == goal && self.journey.arrive(&self.route, self.route_mode);
        }
        if is_at_end {
            self.running = self.route_mode != RouteMode::Once;
            self.journey.pause = if self.running { self.wait_time } else { 0.0 };
        }
        self.journey.last_position = Some(self.position);
        is_at_end
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let (tree, id) = (this.tree(), this.id());
        looks::draw_body(tree, id, canvas, Color::rgb(0.6, 0.65, 0.75));
        if tree.mode() == Mode::Edit {
            route::draw(
                canvas,
                &this.route,
                this.route_mode,
                CollisionObject2D::local_bounds(tree, id),
            );
        }
        Ok(())
    }

    fn setup_warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        let own = warnings([(
            self.route.is_empty(),
            "It has no route. Click the plus beside it to add a stop.",
        )]);
        [self.warnings(tree, id), own].concat()
    }
}
