//! Ending scripts that do not end.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use pyssel_scene::Tree;

use super::Vm;

/// How long a file's top level, an `init`, a console line or a call in edit mode may run.
pub const TIME_LIMIT: Duration = Duration::from_secs(1);

/// The limit once a script has been caught looping, or a stop was asked for. A hundred nodes with
/// the same loop must not take a hundred seconds.
const SHORT_LIMIT: Duration = Duration::from_millis(25);

/// Most calls end before the clock is first read.
const TICKS_BETWEEN_LOOKS: u32 = 64;

/// Ends a tree's looping scripts from any thread.
#[derive(Clone, Default)]
pub struct Interrupter(Arc<AtomicBool>);

impl Interrupter {
    /// Has this handle, and its clones, stand for `tree`. It can be made before the tree is.
    pub fn attach(&self, tree: &mut Tree) {
        Vm::of(tree).watch.interrupter.replace(self.clone());
    }

    /// From now on a call that does not end promptly fails, which stops its node. Calls that do end
    /// promptly, such as `exit_tree`, run as ever.
    pub fn interrupt(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Lets calls take their time again.
    pub fn clear(&self) {
        self.0.store(false, Ordering::Relaxed);
    }
}

#[derive(Default)]
pub struct Watch {
    interrupter: RefCell<Interrupter>,
    is_running: Cell<bool>,
    is_limited: Cell<bool>,
    ticks_left: Cell<u32>,
    started: Cell<Option<Instant>>,
    has_caught_one: Cell<bool>,
}

impl Watch {
    /// Times `work`, unless it is part of a call that is being timed.
    #[inline]
    pub fn time<R>(&self, is_limited: bool, work: impl FnOnce() -> R) -> R {
        let is_nested = self.is_running.replace(true);
        if !is_nested {
            self.is_limited.set(is_limited);
            self.ticks_left.set(TICKS_BETWEEN_LOOKS);
            self.started.set(None);
        }
        let result = work();
        self.is_running.set(is_nested);
        result
    }

    /// For when code has changed, and may have been mended.
    pub fn forgive(&self) {
        self.has_caught_one.set(false);
    }

    /// Whether the call must end. It stays so until the call has, so `pcall` is no way out.
    #[inline]
    pub fn tick(&self) -> bool {
        match self.ticks_left.get().checked_sub(1) {
            Some(left) => {
                self.ticks_left.set(left);
                false
            }
            None => self.is_overdue(),
        }
    }

    #[cold]
    fn is_overdue(&self) -> bool {
        let is_asked = self.interrupter.borrow().0.load(Ordering::Relaxed);
        if self.is_running.get() && (is_asked || self.is_limited.get()) {
            let started = self.started.get().unwrap_or_else(Instant::now);
            self.started.set(Some(started));
            let is_short = is_asked || self.has_caught_one.get();
            if started.elapsed() > if is_short { SHORT_LIMIT } else { TIME_LIMIT } {
                self.has_caught_one.set(true);
                return true;
            }
        }
        self.ticks_left.set(TICKS_BETWEEN_LOOKS);
        false
    }
}
