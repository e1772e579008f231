//! Tweens: steps that a tree plays over time.

mod builder;
mod easing;
mod step;

pub use self::builder::TweenBuilder;
pub use self::easing::{Ease, Transition};
use self::step::{Action, Step};
use super::Tree;
use super::timing::{Callback, ROUNDING};
use crate::{NodeClass, NodeId, ProcessCallback, Result, This, refuse};

/// A very short loop in a very long frame drops the rest of that frame's time.
const MAX_LOOPS_A_FRAME: u32 = 1000;

/// Names a tween within one tree. After the tween ends it names nothing, ever.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Default)]
pub struct TweenId(u64);

#[derive(Default)]
pub(super) struct Tweens {
    /// Oldest first. Ended ones stay until a pass is over, so that indices hold through callbacks.
    list: Vec<Tween>,
    made: u64,
}

#[derive(Default)]
struct Tween {
    id: TweenId,
    node: Option<NodeId>,
    when: ProcessCallback,
    steps: Vec<Step>,
    curve: (Transition, Ease),
    next_is_parallel: bool,
    on_finished: Option<Callback>,
    /// 0 is for ever.
    loops: u32,
    loops_done: u32,
    /// The first step of the stage under way. A stage is the steps that start together.
    stage: usize,
    /// Seconds into that stage.
    elapsed: f64,
    is_fresh: bool,
    is_paused: bool,
    has_ended: bool,
}

impl Tween {
    fn stage(&self) -> &[Step] {
        let rest = &self.steps[self.stage..];
        let parallel = rest.iter().skip(1).take_while(|step| step.is_parallel).count();
        &rest[..rest.len().min(1 + parallel)]
    }

    fn lives(&self, tree: &Tree) -> bool {
        !self.has_ended && self.node.is_none_or(|node| !tree.is_freed(node))
    }

    fn runs(&self, tree: &Tree) -> bool {
        !self.has_ended && !self.is_paused && tree.time_passes_for(self.node)
    }
}

impl Tree {
    /// Makes a tween, which starts by itself. One with a node ends with it, and waits while the
    /// node is outside the tree or does not behave. One without runs in every mode.
    pub fn create_tween(&mut self, node: impl Into<Option<NodeId>>) -> Result<TweenBuilder<'_>> {
        let node = node.into();
        node.map(|node| self.entry(node)).transpose()?;
        self.tweens.made += 1;
        let (id, index) = (TweenId(self.tweens.made), self.tweens.list.len());
        self.tweens.list.push(Tween { id, node, loops: 1, is_fresh: true, ..Tween::default() });
        Ok(TweenBuilder { tree: self, index })
    }

    /// Opens a tween again, to add steps or to pause it.
    pub fn edit_tween(&mut self, id: TweenId) -> Result<TweenBuilder<'_>> {
        let Some(index) = self.tween_index(id) else { refuse!("the tween has ended") };
        Ok(TweenBuilder { tree: self, index })
    }

    /// Ends a tween where it stands. Returns whether it had yet to end.
    pub fn kill_tween(&mut self, id: TweenId) -> bool {
        self.tween_index(id).map(|index| self.tweens.list[index].has_ended = true).is_some()
    }

    /// Whether the tween has yet to end, though it may be paused.
    pub fn is_tween_alive(&self, id: TweenId) -> bool {
        self.tween_index(id).is_some()
    }

    fn tween_index(&self, id: TweenId) -> Option<usize> {
        let index = self.tweens.list.binary_search_by_key(&id, |tween| tween.id).ok()?;
        self.tweens.list[index].lives(self).then_some(index)
    }

    /// Seconds until a tween next has anything to do.
    pub(super) fn next_tween_delay(&self) -> Option<f64> {
        let delay = |tween: &Tween| {
            if tween.is_fresh || tween.when == ProcessCallback::Physics {
                return 0.0;
            }
            let waiting = tween.stage().iter().filter(|step| !step.is_done);
            waiting.map(|step| step.rest(tween.elapsed)).reduce(f64::min).unwrap_or(0.0)
        };
        self.tweens.list.iter().filter(|tween| tween.runs(self)).map(delay).reduce(f64::min)
    }

    /// Tweens made during the pass wait for the next.
    pub(super) fn step_tweens(&mut self, when: ProcessCallback, delta: f64) {
        for index in 0..self.tweens.list.len() {
            let tween = &self.tweens.list[index];
            if tween.when != when {
                continue;
            }
            let (node, runs) = (tween.node, tween.runs(self));
            let delta = self.counted_delta(when, tween.is_fresh, delta);
            // One that waits starts afresh, as the tree may sleep meanwhile.
            self.tweens.list[index].is_fresh = !runs;
            if runs {
                self.run_for(node, "a tween", |tree| tree.step_tween(index, delta));
            }
        }
        let mut list = std::mem::take(&mut self.tweens.list);
        list.retain(|tween| tween.lives(self));
        self.tweens.list = list;
    }

    /// Time left over from one stage goes to the next, so the frame rate changes no outcome.
    fn step_tween(&mut self, index: usize, delta: f64) -> Result<()> {
        self.tweens.list[index].elapsed += delta;
        let mut loops = 0;
        while loops < MAX_LOOPS_A_FRAME {
            let tween = &self.tweens.list[index];
            for step in tween.stage..tween.stage + tween.stage().len() {
                self.run_tween_step(index, step)?;
                if !self.tweens.list[index].runs(self) {
                    return Ok(());
                }
            }
            let tween = &mut self.tweens.list[index];
            if !tween.stage().iter().all(|step| step.is_done) {
                return Ok(());
            }
            let length = tween.stage().iter().map(Step::end).fold(0.0, f64::max);
            tween.elapsed = (tween.elapsed - length).max(0.0);
            tween.stage += tween.stage().len();
            if tween.stage < tween.steps.len() {
                continue;
            }
            tween.loops_done = tween.loops_done.saturating_add(1);
            if tween.loops != 0 && tween.loops_done >= tween.loops {
                tween.has_ended = true;
                return tween.on_finished.take().map_or(Ok(()), |finished| finished(self));
            }
            if tween.loops == 0 && tween.steps.iter().all(|step| step.end() <= ROUNDING) {
                tween.has_ended = true;
                refuse!("a tween that loops for ever needs a step that takes time");
            }
            tween.stage = 0;
            tween.steps.iter_mut().for_each(Step::rewind);
            loops += 1;
        }
        self.tweens.list[index].elapsed = 0.0;
        Ok(())
    }

    fn run_tween_step(&mut self, index: usize, step: usize) -> Result<()> {
        let tween = &mut self.tweens.list[index];
        let step = &mut tween.steps[step];
        let Some(progress) = step.progress(tween.elapsed) else { return Ok(()) };
        step.is_done = progress == 1.0;
        match &mut step.action {
            Action::Interval => Ok(()),
            Action::Call(callback) => callback.clone()(self),
            Action::Property(change) if self.nodes.is_freed(change.target) => Ok(()),
            Action::Property(change) => {
                let start = match change.start.as_ref().or(change.from.as_ref()) {
                    Some(start) => start.clone(),
                    None => self.nodes.property(change.target, change.property)?,
                };
                change.start = Some(start.clone());
                change.clone().apply(self, &start, progress)
            }
        }
    }
}

impl<T: NodeClass> This<'_, T> {
    /// Makes a tween that is bound to this node.
    pub fn create_tween(&mut self) -> Result<TweenBuilder<'_>> {
        let id = self.id();
        self.tree_mut().create_tween(id)
    }
}
