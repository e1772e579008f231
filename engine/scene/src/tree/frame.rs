//! A frame, and the dispatch of input between frames.

use std::time::Duration;

use super::Tree;
use super::call_list::Call;
use super::timing::{ROUNDING, check_seconds};
use crate::class::{Listen, Step};
use crate::{Callbacks, DVec2, InputEvent, ProcessCallback, Result, Stick, refuse};

/// A long frame runs no more physics steps than this, so a slow game cannot fall ever further behind.
const MAX_PHYSICS_STEPS: u32 = 8;

/// The tree's own time. Nothing in a tree reads the wall's.
pub(super) struct Clock {
    physics_step: f64,
    /// Time that no physics step has covered yet.
    owed: f64,
    now: f64,
    frames: u64,
    wake_times: Vec<f64>,
    simulation: Option<fn(&mut Tree)>,
}

impl Clock {
    pub fn new(physics_rate: u32) -> Self {
        let physics_step = 1.0 / f64::from(physics_rate.max(1));
        Self {
            physics_step,
            owed: 0.0,
            now: 0.0,
            frames: 0,
            wake_times: Vec::new(),
            simulation: None,
        }
    }

    /// Moves on by `delta`, and returns how many physics steps are due.
    fn tick(&mut self, delta: f64) -> u32 {
        self.now += delta;
        self.frames += 1;
        self.wake_times.retain(|&time| time > self.now);
        self.owed += delta;
        let steps = (self.owed / self.physics_step + ROUNDING).floor();
        self.owed -= steps * self.physics_step;
        (steps as u32).min(MAX_PHYSICS_STEPS)
    }
}

impl Tree {
    /// Runs one frame of `delta` seconds: what other threads sent, the physics steps that are due,
    /// `process`, `animate`, the root's `ui_process`, a change of scene, and the freeing of queued
    /// nodes. Timers and then tweens move on after each physics step and after `process`.
    pub fn advance_tree(&mut self, delta: f64) -> Result<()> {
        if !self.running.is_empty() {
            refuse!("a callback cannot advance its own tree");
        }
        check_seconds("a frame's delta", delta)?;
        self.run_sent_work();
        for _ in 0..self.clock.tick(delta) {
            self.input.begin_physics_step();
            self.step_nodes(Call::Physics, self.clock.physics_step, |c| c.physics_process);
            self.step_timers(ProcessCallback::Physics, self.clock.physics_step);
            self.step_tweens(ProcessCallback::Physics, self.clock.physics_step);
            if let Some(simulate) = self.clock.simulation.filter(|_| !self.is_paused) {
                self.run_for(None, "the physics", |tree| {
                    simulate(tree);
                    Ok(())
                });
            }
            self.input.end_physics_step();
        }
        self.step_nodes(Call::Process, delta, |callbacks| callbacks.process);
        self.step_timers(ProcessCallback::Idle, delta);
        self.step_tweens(ProcessCallback::Idle, delta);
        self.step_nodes(Call::Animate, delta, |callbacks| callbacks.animate);
        let root = self.root;
        if let Some(ui_process) = self.slot(root).class.callbacks.ui_process {
            self.behave(root, |tree| ui_process(tree, root, delta));
        }
        self.run_interface(|hooks, tree| (hooks.process)(tree, delta));
        self.finish_scene_change();
        self.free_queued();
        self.settle_interface();
        self.input.end_frame();
        // Lists that no pass read this frame must not pile up what joined them.
        self.prepare_call_lists();
        Ok(())
    }

    /// Has each physics step end with `simulate`, after its callbacks, timers and tweens.
    pub fn set_simulation(&mut self, simulate: fn(&mut Tree)) {
        self.clock.simulation = Some(simulate);
    }

    /// The length of a physics step, in seconds.
    pub fn physics_step(&self) -> f64 {
        self.clock.physics_step
    }

    /// Seconds of frames so far.
    pub fn time(&self) -> f64 {
        self.clock.now
    }

    pub fn frame_count(&self) -> u64 {
        self.clock.frames
    }

    /// Asks for a frame after `delay`, in a tree that has frames only when something changes.
    pub fn wake_tree(&mut self, delay: Duration) {
        let time = self.clock.now + delay.as_secs_f64();
        if !self.clock.wake_times.contains(&time) {
            self.clock.wake_times.push(time);
        }
    }

    /// How long after its last frame the tree wants another, or `None` if it can sleep until
    /// something reaches it.
    pub fn next_frame_delay(&self) -> Option<Duration> {
        let has_work = !self.queued_to_free.is_empty() || self.scene_change.is_pending();
        if !self.may_sleep() || has_work || self.mailbox.has_work() {
            return Some(Duration::ZERO);
        }
        let wakes = self.clock.wake_times.iter().map(|time| time - self.clock.now);
        let delays = wakes.chain(self.next_timer_delay()).chain(self.next_tween_delay());
        let delay = Duration::try_from_secs_f64(delays.reduce(f64::min)?.max(0.0));
        Some(delay.unwrap_or(Duration::MAX))
    }

    /// Gives an event to `input` callbacks, the controls and `unhandled_input` callbacks, each from the last
    /// node in the tree to the first, until one calls [`Self::set_input_as_handled`]. Returns
    /// whether one did. A stick that leaves or enters its dead zone also presses or releases that
    /// direction, as a button.
    pub fn push_input(&mut self, event: &InputEvent) -> bool {
        self.input.record(event);
        if let InputEvent::Stick { stick, .. } = *event {
            for direction in stick.directions() {
                if let Some(change) = self.input.stick_change(direction) {
                    self.push_input(&change);
                }
            }
        }
        let outer = std::mem::take(&mut self.input.handled);
        self.offer_event(Call::Input, event, |callbacks| callbacks.input);
        if !self.input.handled {
            self.run_interface(|hooks, tree| tree.input.handled |= (hooks.input)(tree, event));
        }
        self.offer_event(Call::UnhandledInput, event, |callbacks| callbacks.unhandled_input);
        std::mem::replace(&mut self.input.handled, outer)
    }

    pub fn set_input_as_handled(&mut self) {
        self.input.handled = true;
    }

    /// Releases every key, button and stick, for when the window loses the keyboard.
    pub fn release_input(&mut self) {
        for stick in Stick::BOTH {
            if self.input.stick(stick) != DVec2::ZERO {
                self.push_input(&InputEvent::Stick { stick, position: DVec2::ZERO });
            }
        }
        for button in self.input.held().to_vec() {
            self.push_input(&InputEvent::Button { button, pressed: false });
        }
    }

    #[inline]
    fn step_nodes(&mut self, call: Call, delta: f64, pick: impl Fn(&Callbacks) -> Option<Step>) {
        let (is_observed, mut turn) = (self.observers.turns.is_some(), None);
        for index in 0..self.prepare_call_list(call) {
            if let Some((id, callbacks)) = self.listed(call, index)
                && let Some(callback) = pick(callbacks)
            {
                if is_observed && turn.replace(self.slot(id).class.name) != turn {
                    self.tell_of_turn(turn);
                }
                self.run_or_stop(id, |tree| callback(tree, id, delta));
            }
        }
        if turn.is_some() {
            self.tell_of_turn(None);
        }
    }

    fn offer_event(
        &mut self,
        call: Call,
        event: &InputEvent,
        pick: fn(&Callbacks) -> Option<Listen>,
    ) {
        for index in (0..self.prepare_call_list(call)).rev() {
            if self.input.handled {
                return;
            }
            if let Some((id, callbacks)) = self.listed(call, index)
                && let Some(callback) = pick(callbacks)
            {
                self.run_or_stop(id, |tree| callback(tree, id, event));
            }
        }
    }
}
