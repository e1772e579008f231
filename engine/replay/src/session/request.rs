//! What a session sends its game, and what comes back.

use std::sync::Arc;
use std::time::{Duration, Instant};

use pyssel_scene::{DVec2, Result, Tree};
use pyssel_scene_2d::{Frame, Speaker, Tree2D, TreeAudio, View};

use crate::costs::Stopwatch;
use crate::trail::Tracker;
use crate::worker::Progress;
use crate::{Address, Cost, FailedNode, Recording, RemoteNode, Row, Run, Shot, Trail, remote};

/// A game too slow to keep up runs fewer frames, and is still seen and steered.
const LONGEST_BATCH: Duration = Duration::from_millis(30);

/// What the editor wants to see of the game. None of it changes the run.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Look {
    /// In place of the game's camera.
    pub view: Option<View>,
    pub shows_shapes: bool,
    pub wants_outline: bool,
    /// A node's path from `/root`.
    pub selected: Option<String>,
    /// A point of the viewport, whose node is to become the selected one.
    pub pick: Option<DVec2>,
}

pub(super) struct Request {
    pub recording: Arc<Recording>,
    pub until: u32,
    /// The frames are for someone to see and hear, and not just the way to `until`.
    pub is_shown: bool,
    pub speaker: Option<Speaker>,
    pub look: Look,
    pub tracked: Option<Address>,
}

pub(super) struct Report {
    pub frame: u32,
    pub shot: Option<Shot>,
    pub trail: Trail,
    pub cost: Option<Cost>,
    pub outline: Option<Vec<Row>>,
    pub selected: Option<RemoteNode>,
    /// If they have changed.
    pub failures: Option<Vec<FailedNode>>,
    pub has_quit: bool,
}

/// What the game's thread keeps between requests.
struct Instruments {
    tracker: Tracker,
    stopwatch: Stopwatch,
    scratch: Frame,
    error_version: Option<u64>,
    is_heard: bool,
}

impl Request {
    /// On the game's thread.
    pub fn run(self, run: &mut Run, tree: &mut Tree, progress: &Progress) -> Result<Report> {
        tree.with_system(|kept: &mut Option<Instruments>, tree| {
            let is_first = kept.is_none();
            let instruments = kept.get_or_insert_with(|| Instruments {
                tracker: Tracker::new(tree),
                stopwatch: Stopwatch::new(tree),
                scratch: Frame::default(),
                error_version: None,
                is_heard: false,
            });
            instruments.tracker.track(&self.tracked);
            run.set_silent(!self.is_shown);
            // A device can be slow to open, and the first picture does not wait for it.
            let is_heard = self.is_shown && !is_first;
            if std::mem::replace(&mut instruments.is_heard, is_heard) != is_heard {
                tree.set_speaker(self.speaker.clone().filter(|_| is_heard));
            }
            if is_first {
                run.start(tree, &self.recording)?;
                instruments.tracker.note(tree);
            }
            self.advance(run, tree, progress, instruments)
        })
    }

    fn advance(
        self,
        run: &mut Run,
        tree: &mut Tree,
        progress: &Progress,
        Instruments { tracker, stopwatch, scratch, error_version, .. }: &mut Instruments,
    ) -> Result<Report> {
        let (from, began) = (run.frame(), Instant::now());
        while run.frame() < self.until && !tree.is_quitting() && progress.reach(run) {
            run.step(tree, &self.recording)?;
            tracker.note(tree);
            if self.is_shown && began.elapsed() > LONGEST_BATCH {
                break;
            }
        }
        // What is typed into a game that has been wound back is answered.
        run.set_silent(false);
        run.settle(tree, &self.recording)?;

        let (running, Look { view, shows_shapes, wants_outline, selected, pick }) =
            (began.elapsed(), self.look);
        tree.override_view(view);
        tree.show_guides(shows_shapes);
        let shot = Shot::take(tree, scratch);
        let cost = stopwatch.read(tree, run.frame() - from, running, began.elapsed() - running);
        let selected = pick.map_or(selected, |point| remote::pick(tree, point));
        let version = Some(tree.tree_error_version());
        Ok(Report {
            frame: run.frame(),
            shot,
            trail: tracker.take(),
            // The first frame has the loading in it.
            cost: (self.is_shown && run.frame() > from && from > 0).then_some(cost),
            outline: wants_outline.then(|| remote::outline(tree)),
            selected: selected.and_then(|path| RemoteNode::at(tree, &path)),
            failures: (std::mem::replace(error_version, version) != version)
                .then(|| FailedNode::all_in(tree)),
            has_quit: tree.is_quitting(),
        })
    }
}
