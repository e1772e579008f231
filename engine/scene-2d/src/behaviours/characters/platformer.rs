use glam::{DVec2, dvec2};
use pyssel_scene::{Color, Mode, Node, Res, Result, Symbol, This, methods};

use super::controller::PLAYER_COLOR;
use super::{Actor, Controller, Role};
use crate::behaviours::looks;
use crate::{Canvas, CharacterBody2D, CollisionObject2D, Sound, Tree2D};

const ARC: Color = Color::rgb(1.0, 0.85, 0.3);
const SHORT_ARC: Color = Color::rgba(1.0, 0.85, 0.3, 0.5);
/// An arc is drawn for no more physics steps.
const LONGEST_ARC: usize = 600;

/// The player of a platform game: a character that runs and jumps. Put a sprite under it. Down and
/// jump together drop it through a one-way platform.
#[derive(Node)]
#[class(name = "pyssel/behaviours:platformer-controller", icon = "rabbit")]
#[signal(jumped, doc = "The player has jumped.")]
#[signal(landed, doc = "It has come down on a floor.")]
pub struct PlatformerController {
    #[base]
    pub controller: Controller,
    /// How fast it leaves the ground, in pixels a second. The viewport shows the arc.
    #[property(range(0.0, 1200.0))]
    pub jump_speed: f64,
    /// How fast it gains downward speed, in pixels a second each second.
    #[property(range(0.0, 4000.0))]
    pub gravity: f64,
    /// Multiplies gravity on the way down, which makes a jump feel less floaty.
    #[property(range(0.5, 3.0))]
    pub fall_gravity_scale: f64,
    /// In pixels a second.
    #[property(range(0.0, 2000.0))]
    pub max_fall_speed: f64,
    /// How much of its upward speed it keeps when jump is let go. With 1, every jump is full.
    #[property(range(0.0, 1.0))]
    pub jump_cut: f64,
    /// The seconds after it runs off a ledge in which it can still jump.
    #[property(range(0.0, 0.5))]
    pub coyote_time: f64,
    /// A jump pressed this many seconds before it lands still counts.
    #[property(range(0.0, 0.5))]
    pub jump_buffer_time: f64,
    /// How many more times it can jump before it lands: 1 is a double jump.
    #[property(range(0, 5))]
    pub air_jumps: u32,
    /// How well it steers in the air, as a part of how it does on the ground.
    #[property(range(0.0, 1.0))]
    pub air_control: f64,
    /// By default Space, the up arrow or W.
    #[property]
    pub jump_action: Symbol,
    /// Heard at each jump.
    #[property]
    pub jump_sound: Option<Res<Sound>>,
    pub jump: JumpState,
}

#[derive(Default)]
pub struct JumpState {
    /// The seconds for which the floor that it left still counts, and likewise a press of jump.
    footing: Option<f64>,
    wish: Option<f64>,
    made_in_air: u32,
    /// It is rising from a jump whose button is still held.
    can_be_cut: bool,
}

impl Default for PlatformerController {
    fn default() -> Self {
        Self {
            controller: Controller::default(),
            jump_speed: 320.0,
            gravity: 980.0,
            fall_gravity_scale: 1.3,
            max_fall_speed: 420.0,
            jump_cut: 0.5,
            coyote_time: 0.1,
            jump_buffer_time: 0.12,
            air_jumps: 0,
            air_control: 0.8,
            jump_action: "jump".into(),
            jump_sound: None,
            jump: JumpState::default(),
        }
    }
}

#[methods]
impl PlatformerController {
    fn join_system(this: &mut This<Self>) -> Result<()> {
        let action = this.jump_action;
        Role::Jump.ensure_bound(this.tree_mut(), action);
        Controller::join_system(&mut this.as_base()?)
    }

    fn physics_process(this: &mut This<Self>, delta: f64) -> Result<()> {
        if this.is_dead {
            this.jump = JumpState::default();
            return Ok(());
        }
        let (steering, input) = (this.steering(this.tree()), this.tree().input());
        let is_pressed = this.is_steered() && input.action_just_pressed(this.jump_action);
        let is_held = input.action_pressed(this.jump_action);
        let was_on_floor = this.contacts.floor.is_some();
        let drops =
            is_pressed && steering.y > 0.5 && CharacterBody2D::drop_through(&mut this.as_base()?)?;

        let (up, right) = (this.up(), this.up().perp());
        let right = right * right.x.signum();
        let grip = if was_on_floor { 1.0 } else { this.air_control };
        let (run, wanted) =
            (this.velocity.project_onto_normalized(right), right * steering.x * this.speed);
        let run = this.accelerated(run, wanted, delta * grip);
        let rise = this.velocity.dot(up);
        let jumps = this.takes_off(is_pressed && !drops, delta);
        let rise = if jumps { this.jump_speed } else { this.next_rise(rise, is_held, delta) };
        this.velocity = run + up * rise;
        if drops {
            this.jump.footing = None;
        }
        Actor::advance(&mut this.as_base()?, DVec2::X * steering.x, delta)?;

        if jumps {
            let sound = this.jump_sound.clone();
            looks::sound(this.tree_mut(), sound);
            this.emit(Self::JUMPED, ())?;
        }
        if !was_on_floor && this.contacts.floor.is_some() {
            this.emit(Self::LANDED, ())?;
        }
        Ok(())
    }

    /// Whether it jumps in this step.
    fn takes_off(&mut self, is_pressed: bool, delta: f64) -> bool {
        let aged = |left: Option<f64>| left.map(|left| left - delta).filter(|left| *left > -1e-9);
        let is_on_floor = self.contacts.floor.is_some() && self.velocity.dot(self.up()) <= 1e-6;
        let jump = &mut self.jump;
        jump.wish = if is_pressed { Some(self.jump_buffer_time) } else { aged(jump.wish) };
        jump.footing = if is_on_floor { Some(self.coyote_time) } else { aged(jump.footing) };
        if is_on_floor {
            jump.made_in_air = 0;
        }
        let jumps = match jump.footing {
            Some(_) => jump.wish.is_some(),
            None => is_pressed && jump.made_in_air < self.air_jumps,
        };
        if jumps {
            let made_in_air = jump.made_in_air + u32::from(jump.footing.is_none());
            *jump = JumpState { made_in_air, can_be_cut: true, footing: None, wish: None };
        }
        jumps
    }

    fn next_rise(&mut self, rise: f64, is_held: bool, delta: f64) -> f64 {
        let is_cut = self.jump.can_be_cut && !is_held;
        self.jump.can_be_cut &= is_held && rise > 0.0;
        self.pulled_down(rise, is_cut, delta)
    }

    /// Its upward speed after a step in the air. Play and the drawn arc share it.
    fn pulled_down(&self, rise: f64, is_cut: bool, delta: f64) -> f64 {
        let rise = if is_cut && rise > 0.0 { rise * self.jump_cut } else { rise };
        let gravity = self.gravity * if rise > 0.0 { 1.0 } else { self.fall_gravity_scale };
        (rise - gravity * delta).max(-self.max_fall_speed)
    }

    /// Where each step of a running jump to the right takes it, until it is as far below its start
    /// as it rose above. Jump is held for `held_steps`.
    pub fn jump_arc(&self, held_steps: usize, delta: f64) -> Vec<DVec2> {
        let (mut arc, mut at, mut rise, mut peak) =
            (vec![DVec2::ZERO], DVec2::ZERO, self.jump_speed, 0.0_f64);
        while arc.len() <= LONGEST_ARC && at.y <= -peak {
            at += dvec2(self.speed, -rise) * delta;
            peak = peak.min(at.y);
            rise = self.pulled_down(rise, arc.len() == held_steps, delta);
            arc.push(at);
        }
        arc
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let (tree, id) = (this.tree(), this.id());
        looks::draw_body(tree, id, canvas, PLAYER_COLOR);
        // Speeds are in the world's pixels, however the node is scaled.
        let to_own = tree.global_transform(id).matrix2.inverse();
        if tree.mode() == Mode::Play || !to_own.is_finite() {
            return Ok(());
        }
        let bounds = CollisionObject2D::local_bounds(tree, id);
        let feet = dvec2(bounds.centre().x, bounds.max.y);
        canvas.while_selected(|canvas| {
            for (held_steps, color) in [(usize::MAX, ARC), (1, SHORT_ARC)] {
                let arc = this.jump_arc(held_steps, tree.physics_step());
                for side in [1.0, -1.0] {
                    let place = |at: &DVec2| {
                        feet + to_own * (this.up().perp() * at.x * side - this.up() * at.y)
                    };
                    canvas.guide_line(&Vec::from_iter(arc.iter().map(place)), color);
                }
            }
        });
        Ok(())
    }
}
