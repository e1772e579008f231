//! A whole recording, replayed on a thread of its own to see what comes of it.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use pyssel_scene::{Error, Message, Result, WarningKind};

use crate::audit::Audit;
use crate::worker::Worker;
use crate::{Achievement, Recording, Sources, Test, Waker};

const LONGEST_FRAME: Duration = Duration::from_secs(10);

pub struct Trial<T>(Worker<T>);

/// Finds out what a recording achieves.
pub type Survey = Trial<Vec<Achievement>>;
/// Finds out what a test misses. A node that fails is a miss too.
pub type Check = Trial<Vec<String>>;

impl Survey {
    pub fn start(sources: Sources, recording: Recording, waker: Waker) -> Result<Self> {
        let mut worker = Worker::new(sources, waker);
        worker.send(move |run, tree, progress| {
            run.set_silent(true);
            Ok(Audit::replay(run, tree, &recording, None, progress)?.achievements())
        })?;
        Ok(Self(worker))
    }
}

impl Check {
    pub fn start(sources: Sources, test: Test, waker: Waker) -> Result<Self> {
        let mut worker = Worker::new(sources, waker);
        worker.send(move |run, tree, progress| {
            let failure = Rc::new(RefCell::new(None));
            let first = failure.clone();
            tree.set_output(move |message| {
                if let Message::Warning(warning) = message
                    && matches!(warning.kind, WarningKind::NodeStopped | WarningKind::HandlerFailed)
                {
                    first.borrow_mut().get_or_insert(warning.error.to_string());
                }
            });
            let audit = Audit::replay(run, tree, &test.recording, Some(&test.goals), progress)?;
            let missed = test.goals.iter().enumerate().filter_map(|(i, goal)| audit.miss(i, goal));
            Ok(missed.chain(failure.take()).collect())
        })?;
        Ok(Self(worker))
    }
}

impl<T> Trial<T> {
    /// Call it now and then, woken or not, so that a frame that never ends is noticed.
    pub fn receive(&mut self) -> Option<Result<T>> {
        self.wait(Duration::ZERO)
    }

    fn wait(&mut self, longest: Duration) -> Option<Result<T>> {
        self.0.wait(longest).or_else(|| {
            let (frame, seconds) = (self.0.frame() + 1, LONGEST_FRAME.as_secs());
            let error =
                || Error::new(format!("frame {frame} did not end within {seconds} seconds"));
            (self.0.stalled_for() > LONGEST_FRAME).then(|| Err(error()))
        })
    }
}

/// Waits for a [`Check`].
pub fn check(sources: Sources, test: &Test) -> Result<Vec<String>> {
    let mut check = Check::start(sources, test.clone(), Arc::new(|| {}))?;
    loop {
        if let Some(missed) = check.wait(Duration::from_millis(250)) {
            return missed;
        }
    }
}
