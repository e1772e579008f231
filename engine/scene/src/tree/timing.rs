//! What tweens and timers share: when their time passes, and who answers for their errors.

use std::rc::Rc;

use super::{Mode, Tree};
use crate::{NodeId, Result, WarningKind, refuse};

/// Sixty frames of a sixtieth of a second must make a second.
pub(super) const ROUNDING: f64 = 1e-9;

pub(super) type Callback = Rc<dyn Fn(&mut Tree) -> Result<()>>;

/// When a tween or a timer moves on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, crate::Choice)]
pub enum ProcessCallback {
    /// After every node's `process`.
    #[default]
    Idle,
    /// After each physics step.
    Physics,
}

pub(super) fn check_seconds(subject: &str, seconds: f64) -> Result<f64> {
    if !(seconds.is_finite() && seconds >= 0.0) {
        refuse!("{subject} is a number of seconds from 0 up; not {seconds}.");
    }
    Ok(seconds)
}

impl Tree {
    /// Whether the tree has frames only when something asks for one.
    pub fn may_sleep(&self) -> bool {
        self.mode == Mode::Edit || self.low_processor_mode
    }

    /// See [`super::TreeOptions::low_processor_mode`].
    pub fn set_low_processor_mode(&mut self, is_on: bool) {
        self.low_processor_mode = is_on;
    }

    pub(super) fn time_passes_for(&self, node: Option<NodeId>) -> bool {
        node.is_none_or(|node| {
            self.behaves(node) && self[node].is_inside_tree() && !self.is_held_by_pause(node)
        })
    }

    /// The frame that ends a sleep has all of the sleep as its delta. None of that belongs to
    /// what has only just started.
    pub(super) fn counted_delta(&self, when: ProcessCallback, is_fresh: bool, delta: f64) -> f64 {
        if is_fresh && when == ProcessCallback::Idle && self.may_sleep() { 0.0 } else { delta }
    }

    /// Runs `work`, whose failure stops `node`, or is only a warning if there is none.
    pub(super) fn run_for(
        &mut self,
        node: Option<NodeId>,
        subject: &str,
        work: impl FnOnce(&mut Self) -> Result<()>,
    ) {
        let work = |tree: &mut Self| work(tree).map_err(|error| error.context(subject));
        if let Some(node) = node {
            self.behave(node, work);
        } else if let Err(error) = self.guarded(self.root, work) {
            self.warn(WarningKind::HandlerFailed, error);
        }
    }
}
