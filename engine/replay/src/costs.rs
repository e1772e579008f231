//! Where a game's time goes.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use pyssel_scene::{Symbol, Tree};
use rustc_hash::FxHashMap;

const MOST_CLASSES: usize = 12;

/// Of the frames that were run between two pictures. Times are milliseconds for one frame.
#[derive(Debug, Clone)]
pub struct Cost {
    pub frame: u32,
    pub running: f32,
    pub drawing: f32,
    pub nodes: usize,
    /// The part of `running` that each class's `process` and `physics_process` took, most first.
    pub classes: Vec<(Symbol, f32)>,
}

pub(crate) struct Stopwatch(Rc<RefCell<FxHashMap<Symbol, Duration>>>);

impl Stopwatch {
    pub fn new(tree: &mut Tree) -> Self {
        let times = Rc::<RefCell<FxHashMap<_, Duration>>>::default();
        let (own, mut turn) = (Self(times.clone()), None);
        tree.observe_turns(move |next| {
            let now = Instant::now();
            if let Some((class, since)) = std::mem::replace(&mut turn, next.zip(Some(now))) {
                *times.borrow_mut().entry(class).or_default() += now - since;
            }
        });
        own
    }

    /// Starts over, and tells of the last `frames`.
    pub fn read(&self, tree: &Tree, frames: u32, running: Duration, drawing: Duration) -> Cost {
        let each = |time: Duration| time.as_secs_f32() * 1e3 / frames.max(1) as f32;
        let mut classes: Vec<_> = self.0.borrow_mut().drain().map(|(c, t)| (c, each(t))).collect();
        classes.sort_by(|a, b| b.1.total_cmp(&a.1));
        classes.truncate(MOST_CLASSES);
        Cost {
            frame: tree.frame_count() as u32,
            running: each(running),
            drawing: drawing.as_secs_f32() * 1e3,
            nodes: tree.node_count(),
            classes,
        }
    }
}
