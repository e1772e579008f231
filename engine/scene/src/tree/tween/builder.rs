//! Giving a tween its steps and settings.

use std::rc::Rc;

use super::step::{Action, Change, Step, combine};
use super::{Ease, Transition, Tween, TweenId};
use crate::tree::timing::check_seconds;
use crate::{NodeId, ProcessCallback, Result, Symbol, Tree, Typed, Value, refuse};

/// A tween that is open to changes. Each takes effect at once, so there is nothing to finish.
pub struct TweenBuilder<'tree> {
    pub(super) tree: &'tree mut Tree,
    pub(super) index: usize,
}

impl TweenBuilder<'_> {
    pub fn id(mut self) -> TweenId {
        self.tween().id
    }

    /// Adds a step that takes a property to `to`. It is skipped if `target` has been freed.
    pub fn property(
        mut self,
        target: NodeId,
        property: impl Into<Symbol>,
        to: impl Typed,
        seconds: f64,
    ) -> Result<Self> {
        let (property, curve) = (property.into(), self.tween().curve);
        let to = self.conformed(target, property, to.to_value())?;
        let change =
            Change { target, property, from: None, to, is_relative: false, curve, start: None };
        Ok(self.step(Action::Property(change), check_seconds("a tween's duration", seconds)?))
    }

    /// Adds a step that only waits.
    pub fn interval(self, seconds: f64) -> Result<Self> {
        Ok(self.step(Action::Interval, check_seconds("a tween's interval", seconds)?))
    }

    /// Adds a step that calls a closure. If that fails, the tween's node is stopped.
    pub fn callback(self, callback: impl Fn(&mut Tree) -> Result<()> + 'static) -> Self {
        self.step(Action::Call(Rc::new(callback)), 0.0)
    }

    /// Has the next step start together with the last one.
    pub fn parallel(mut self) -> Self {
        self.tween().next_is_parallel = true;
        self
    }

    /// Holds the last step back.
    pub fn delay(mut self, seconds: f64) -> Result<Self> {
        let Some(step) = self.tween().steps.last_mut() else {
            refuse!("a delay is for the step before it, and the tween has none");
        };
        step.delay = check_seconds("a step's delay", seconds)?;
        Ok(self)
    }

    /// Has the last step, a property's, start from `value` and not from the value that it finds.
    pub fn from(mut self, value: impl Typed) -> Result<Self> {
        let &mut Change { target, property, .. } = self.last_change("from")?;
        let value = self.conformed(target, property, value.to_value())?;
        self.last_change("from")?.from = Some(value);
        Ok(self)
    }

    /// Has the last step, a property's, move by its value and not to it.
    pub fn relative(mut self) -> Result<Self> {
        let change = self.last_change("relative")?;
        if combine(&change.to, &change.to, f64::max).is_none() {
            refuse!("a relative step moves by a number, a vector or a colour; not {}.", change.to);
        }
        change.is_relative = true;
        Ok(self)
    }

    /// Sets the curve of the last step if that is a property's, and otherwise of those to come.
    pub fn ease(mut self, transition: Transition, ease: Ease) -> Self {
        let tween = self.tween();
        match tween.steps.last_mut() {
            Some(Step { action: Action::Property(change), .. }) => {
                change.curve = (transition, ease);
            }
            _ => tween.curve = (transition, ease),
        }
        self
    }

    /// Runs the steps `count` times in all, or with 0 until the tween is killed.
    pub fn loops(mut self, count: u32) -> Self {
        self.tween().loops = count;
        self
    }

    pub fn process_callback(mut self, when: ProcessCallback) -> Self {
        self.tween().when = when;
        self
    }

    pub fn paused(mut self, paused: bool) -> Self {
        self.tween().is_paused = paused;
        self
    }

    /// Sets what is called after the last loop. A tween that is killed does not call it.
    pub fn on_finished(mut self, callback: impl Fn(&mut Tree) -> Result<()> + 'static) -> Self {
        self.tween().on_finished = Some(Rc::new(callback));
        self
    }

    fn tween(&mut self) -> &mut Tween {
        &mut self.tree.tweens.list[self.index]
    }

    fn step(mut self, action: Action, duration: f64) -> Self {
        let tween = self.tween();
        let is_parallel = std::mem::take(&mut tween.next_is_parallel);
        tween.steps.push(Step { action, delay: 0.0, duration, is_parallel, is_done: false });
        self
    }

    fn last_change(&mut self, setting: &str) -> Result<&mut Change> {
        match self.tween().steps.last_mut() {
            Some(Step { action: Action::Property(change), .. }) => Ok(change),
            _ => refuse!("{setting} is for a property's step, and must follow one"),
        }
    }

    fn conformed(&self, target: NodeId, property: Symbol, mut value: Value) -> Result<Value> {
        let class = self.tree.entry(target)?.class();
        class.require_property(property)?.conform(class.name, &mut value)?;
        Ok(value)
    }
}
