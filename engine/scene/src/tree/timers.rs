//! Timers: the timer node, and one-shot timers that need no node.

use super::Tree;
use super::timing::{ROUNDING, check_seconds};
use crate::{NodeClass, NodeId, ProcessCallback, Result, This, refuse};

/// Counts down and emits timeout, once or again and again.
#[derive(crate::Node)]
#[class(name = "pyssel/scene:timer", icon = "timer")]
#[signal(timeout, doc = "The wait is over.")]
pub struct Timer {
    /// Seconds from the start to the timeout, which comes at most once a frame.
    #[property(range(0.001, 60.0))]
    pub wait_time: f64,
    /// Stop at the first timeout.
    #[property]
    pub one_shot: bool,
    /// Start when the node is ready.
    #[property]
    pub autostart: bool,
    /// Keep the time that is left, without counting.
    #[property]
    pub paused: bool,
    /// Whether it counts frames or physics steps.
    #[property]
    pub process_callback: ProcessCallback,
    /// Its latest countdown in the tree.
    pub countdown: Option<TimerId>,
}

impl Default for Timer {
    fn default() -> Self {
        let (one_shot, autostart, paused, process_callback, countdown) = Default::default();
        Self { wait_time: 1.0, one_shot, autostart, paused, process_callback, countdown }
    }
}

#[crate::methods]
impl Timer {
    fn ready(this: &mut This<Self>) -> Result<()> {
        if this.autostart { Self::start(this) } else { Ok(()) }
    }

    /// Starts counting down from the wait time, even if it is counting already.
    pub fn start(this: &mut This<Self>) -> Result<()> {
        let (id, seconds, when) = (this.id(), this.wait_time, this.process_callback);
        if !(seconds.is_finite() && seconds > 0.0) {
            refuse!("a timer's :wait-time is a number of seconds above 0; not {seconds}.");
        }
        Self::stop(this)?;
        this.countdown = Some(this.tree_mut().count_down(Some(id), seconds, when, Alarm::Timeout));
        Ok(())
    }

    /// Stops counting, without a timeout.
    pub fn stop(this: &mut This<Self>) -> Result<()> {
        if let Some(countdown) = this.countdown.take() {
            this.tree_mut().cancel_timer(countdown);
        }
        Ok(())
    }

    /// Seconds until the timeout, or 0 if the timer is stopped.
    pub fn time_left(this: &mut This<Self>) -> Result<f64> {
        Ok(this.countdown.and_then(|id| this.tree().timer_time_left(id)).unwrap_or(0.0))
    }

    /// Whether no timeout is on its way.
    pub fn is_stopped(this: &mut This<Self>) -> Result<bool> {
        Ok(this.countdown.and_then(|id| this.tree().timer_time_left(id)).is_none())
    }
}

/// Names a countdown within one tree. After that ends it names nothing, ever.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TimerId(u64);

#[derive(Default)]
pub(super) struct Timers {
    /// Oldest first. Ended ones stay until a pass is over, so that indices hold through callbacks.
    list: Vec<Countdown>,
    made: u64,
}

struct Countdown {
    id: TimerId,
    node: Option<NodeId>,
    when: ProcessCallback,
    left: f64,
    is_fresh: bool,
    alarm: Alarm,
}

type Call = Box<dyn FnOnce(&mut Tree) -> Result<()>>;

enum Alarm {
    /// The node is a [`Timer`].
    Timeout,
    Call(Call),
    Ended,
}

impl Countdown {
    fn lives(&self, tree: &Tree) -> bool {
        !matches!(self.alarm, Alarm::Ended) && self.node.is_none_or(|node| !tree.is_freed(node))
    }

    fn runs(&self, tree: &Tree) -> bool {
        match (&self.alarm, self.node) {
            (Alarm::Ended, _) => false,
            // In edit mode a timer serves a parent of a tool class, though it is of none itself.
            (Alarm::Timeout, Some(node)) => {
                tree.get::<Timer>(node).is_some_and(|timer| !timer.paused)
                    && tree[node].stopped_by().is_none()
                    && (tree.time_passes_for(self.node)
                        || tree[node].parent().is_some_and(|up| tree.time_passes_for(Some(up))))
            }
            _ => tree.time_passes_for(self.node),
        }
    }
}

impl Tree {
    /// Calls `callback` once, after `seconds`. A timer with a node ends with it, and waits while
    /// the node is outside the tree or does not behave. One without runs in every mode.
    pub fn create_timer(
        &mut self,
        node: impl Into<Option<NodeId>>,
        seconds: f64,
        when: ProcessCallback,
        callback: impl FnOnce(&mut Tree) -> Result<()> + 'static,
    ) -> Result<TimerId> {
        let (node, seconds) = (node.into(), check_seconds("a timer's wait", seconds)?);
        node.map(|node| self.entry(node)).transpose()?;
        Ok(self.count_down(node, seconds, when, Alarm::Call(Box::new(callback))))
    }

    /// Returns whether the timer had yet to end.
    pub fn cancel_timer(&mut self, id: TimerId) -> bool {
        self.timer_index(id).map(|index| self.timers.list[index].alarm = Alarm::Ended).is_some()
    }

    /// `None` once the timer has ended.
    pub fn timer_time_left(&self, id: TimerId) -> Option<f64> {
        Some(self.timers.list[self.timer_index(id)?].left.max(0.0))
    }

    fn timer_index(&self, id: TimerId) -> Option<usize> {
        let index = self.timers.list.binary_search_by_key(&id, |countdown| countdown.id).ok()?;
        self.timers.list[index].lives(self).then_some(index)
    }

    fn count_down(
        &mut self,
        node: Option<NodeId>,
        left: f64,
        when: ProcessCallback,
        alarm: Alarm,
    ) -> TimerId {
        self.timers.made += 1;
        let id = TimerId(self.timers.made);
        self.timers.list.push(Countdown { id, node, when, left, is_fresh: true, alarm });
        id
    }

    /// Seconds until a timer next needs a frame. A long frame drops physics steps, so those that
    /// count them need every frame.
    pub(super) fn next_timer_delay(&self) -> Option<f64> {
        let running = self.timers.list.iter().filter(|countdown| countdown.runs(self));
        let needs_every_frame = |c: &Countdown| c.is_fresh || c.when == ProcessCallback::Physics;
        running.map(|c| if needs_every_frame(c) { 0.0 } else { c.left }).reduce(f64::min)
    }

    /// Timers started during the pass wait for the next.
    pub(super) fn step_timers(&mut self, when: ProcessCallback, delta: f64) {
        for index in 0..self.timers.list.len() {
            let countdown = &self.timers.list[index];
            if countdown.when != when {
                continue;
            }
            let (runs, delta) =
                (countdown.runs(self), self.counted_delta(when, countdown.is_fresh, delta));
            let countdown = &mut self.timers.list[index];
            // One that waits starts afresh, as the tree may sleep meanwhile.
            countdown.is_fresh = !runs;
            if runs {
                countdown.left -= delta;
                if countdown.left <= ROUNDING {
                    self.ring(index);
                }
            }
        }
        let mut list = std::mem::take(&mut self.timers.list);
        list.retain(|countdown| countdown.lives(self));
        self.timers.list = list;
    }

    fn ring(&mut self, index: usize) {
        let countdown = &mut self.timers.list[index];
        match (std::mem::replace(&mut countdown.alarm, Alarm::Ended), countdown.node) {
            (Alarm::Call(callback), node) => self.run_for(node, "a timer", callback),
            (Alarm::Timeout, Some(node)) => {
                if let Some(timer) = self.nodes.get::<Timer>(node).filter(|timer| !timer.one_shot) {
                    // The overshoot carries over, so it does not drift; missed timeouts do not.
                    countdown.left = (countdown.left + timer.wait_time).max(0.0);
                    countdown.alarm = Alarm::Timeout;
                }
                self.run_for(None, "a timer", |tree| tree.emit_signal(node, Timer::TIMEOUT, &[]));
            }
            _ => {}
        }
    }
}

impl<T: NodeClass> This<'_, T> {
    /// Calls `callback` with this node once, after `seconds`, unless the node is freed first.
    pub fn after(
        &mut self,
        seconds: f64,
        callback: impl FnOnce(&mut This<T>) -> Result<()> + 'static,
    ) -> Result<TimerId> {
        let id = self.id();
        let callback = move |tree: &mut Tree| callback(&mut This::checked(tree, id)?);
        self.tree_mut().create_timer(id, seconds, ProcessCallback::Idle, callback)
    }
}
