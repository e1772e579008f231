//! One play-test: a recording, a playhead in it, and a game that is kept at the playhead.

mod driving;
mod request;
mod rerun;

use std::collections::VecDeque;
use std::sync::Arc;

use pyssel_scene::{InputEvent, Message};
use pyssel_scene_2d::Speaker;

use self::driving::Game;
pub use self::request::Look;
use self::rerun::Reruns;
use crate::film::Film;
use crate::{
    Address, Change, Cost, Cue, FailedNode, Recording, RemoteNode, Row, Shot, Sources, Trail,
    Tuning, Waker,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum State {
    /// Input is being added to the recording.
    Playing,
    /// The recording is being played back.
    Watching,
    Paused,
    /// There is no game, only what it left.
    Stopped,
}

/// What is known of the game at the playhead.
#[derive(Default)]
pub struct Sight {
    pub shot: Option<Shot>,
    pub outline: Arc<[Row]>,
    pub selected: Option<Arc<RemoteNode>>,
    /// The latest last.
    pub costs: VecDeque<Cost>,
    /// For whoever takes them.
    pub new_failures: Option<Vec<FailedNode>>,
}

/// Its owner calls [`Self::receive`] and [`Self::send`] in each of its own frames.
pub struct Session {
    pub look: Look,
    pub sight: Sight,
    /// Of the game's time against the wall's. Frames are as long at any speed.
    pub speed: f64,
    /// Without one the game is silent, as replays always are.
    pub speaker: Option<Speaker>,
    sources: Sources,
    recording: Arc<Recording>,
    state: State,
    playhead: u32,
    tracked: Option<Address>,
    trail: Trail,
    film: Film,
    reruns: Reruns,
    /// Each has been kept or discarded.
    are_tunings_settled: bool,

    game: Option<Game>,
    /// The recording has changes at the playhead that the game has not been sent.
    is_game_behind: bool,
    /// These wait for the playhead to be known, and for the next frame.
    changes: Vec<Change>,
    cues: Vec<Cue>,
    messages: Vec<Message>,
    /// Frames that are due by the clock, and single steps.
    owed: f64,
    steps: u32,
    called_at: Option<f64>,
    has_moved: bool,
    moved_at: f64,
    outlined_at: f64,
    waker: Waker,
}

impl Session {
    /// Plays on from a recording that has no frames yet, and otherwise plays it back.
    pub fn new(
        sources: Sources,
        recording: Recording,
        tracked: Option<Address>,
        waker: Waker,
    ) -> Self {
        let (is_new, mut reruns) = (recording.frames == 0, Reruns::default());
        if !is_new {
            reruns.outdate();
        }
        Self {
            look: Look::default(),
            sight: Sight::default(),
            speed: 1.0,
            speaker: None,
            sources,
            recording: Arc::new(recording),
            state: if is_new { State::Playing } else { State::Watching },
            playhead: 0,
            tracked,
            trail: Trail::default(),
            film: Film::default(),
            reruns,
            are_tunings_settled: false,
            game: None,
            is_game_behind: false,
            changes: Vec::new(),
            cues: Vec::new(),
            messages: Vec::new(),
            owed: 0.0,
            steps: 0,
            called_at: None,
            has_moved: false,
            moved_at: f64::MIN,
            outlined_at: f64::MIN,
            waker,
        }
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// The input and the console lines, as a test keeps them.
    pub fn input(&self) -> Recording {
        self.recording.without_edits(&self.sources.first_scene, false)
    }

    pub fn state(&self) -> State {
        self.state
    }

    pub fn playhead(&self) -> u32 {
        self.playhead
    }

    pub fn is_rewound(&self) -> bool {
        self.playhead < self.recording.frames
    }

    /// As the last edit leaves it.
    pub fn trail(&self) -> &Trail {
        self.reruns.preview.as_ref().unwrap_or(&self.trail)
    }

    /// As it was played, once an edit has had it redrawn.
    pub fn trail_as_played(&self) -> Option<&Trail> {
        self.reruns.as_played.as_ref().or(self.reruns.preview.as_ref().and(Some(&self.trail)))
    }

    pub fn tracked(&self) -> Option<&Address> {
        self.tracked.as_ref()
    }

    /// Has the trail follow a node or, with `None`, the player.
    pub fn track(&mut self, node: Option<Address>) {
        self.reruns.cancel();
        (self.tracked, self.reruns.needs_trail) = (node, true);
        (self.reruns.preview, self.reruns.as_played) = (None, Some(Trail::default()));
    }

    pub fn push_input(&mut self, event: InputEvent) {
        let is_move = |cue: &Cue| matches!(cue, Cue::Input(InputEvent::MouseMoved(_)));
        if is_move(&Cue::Input(event)) {
            self.cues.pop_if(|last| is_move(last));
        }
        self.cues.push(Cue::Input(event));
    }

    /// For when the game loses the keyboard, and so will not hear of keys coming up.
    pub fn release_input(&mut self) {
        self.cues = vec![Cue::ReleaseAll];
    }

    pub fn pause(&mut self) {
        (self.state, self.owed) = (State::Paused, 0.0);
        // The outline of the last moment may have been spared.
        self.is_game_behind = true;
    }

    /// Plays on from the playhead. What was recorded after it is dropped, all but its edits.
    pub fn resume(&mut self) {
        if self.is_rewound() || self.state == State::Stopped {
            if self.game.as_ref().is_some_and(|game| game.is_busy() && game.frame > self.playhead) {
                self.drop_game();
            }
            Arc::make_mut(&mut self.recording).cut_at(self.playhead);
            self.trail.cut_at(self.playhead);
            self.film.cut_at(self.playhead);
            self.cues.insert(0, Cue::ReleaseAll);
            if self.playhead == 0 {
                self.drop_game();
                self.trail = Trail::default();
            }
        }
        if self.state != State::Playing {
            self.forget_taps();
        }
        self.leave_reruns();
        (self.state, self.called_at, self.are_tunings_settled) = (State::Playing, None, false);
    }

    /// Plays the recording back, from the playhead or, if that is at its end, from its start.
    pub fn watch(&mut self) {
        if !self.is_rewound() {
            self.seek(0);
        }
        if self.reruns.preview.is_some() {
            self.rewrite_future();
        }
        self.state = if self.is_rewound() { State::Watching } else { State::Paused };
        self.called_at = None;
        self.release_input();
    }

    /// Runs one frame: the next of the recording, if it has one.
    pub fn step(&mut self) {
        self.pause();
        self.steps += 1;
    }

    /// Shows at once the nearest picture that was kept. The game follows once the playhead rests.
    pub fn seek(&mut self, frame: u32) {
        if self.state != State::Stopped {
            self.state = State::Paused;
        }
        let frame = frame.min(self.recording.frames);
        if frame == self.playhead {
            return;
        }
        self.record_changes();
        (self.playhead, self.steps, self.has_moved) = (frame, 0, true);
        self.reruns.is_film_wanted = true;
        self.game.iter_mut().for_each(|game| game.leads = false);
        self.show_film();
    }

    pub fn stop(&mut self) {
        self.drop_game();
        self.record_changes();
        let frames = self.recording.frames;
        Arc::make_mut(&mut self.recording).cues.retain(|(at, _)| *at < frames);
        (self.state, self.steps) = (State::Stopped, 0);
        (self.sight.outline, self.sight.selected, self.look.selected) = Default::default();
        self.cues.clear();
    }

    /// Has the game take a change at the playhead. If that is wound back, what follows is run again.
    pub fn change(&mut self, change: Change) {
        self.are_tunings_settled &= change.as_tuning().is_none();
        // Each edit costs the game two makings of its scene, so a drag must not queue them up.
        if !self.changes.last_mut().is_some_and(|last| last.absorb(&change)) {
            self.changes.push(change);
        }
    }

    /// Takes the edits that have made the project `now`. A game has them from the playhead on, and
    /// a run that has stopped from its start. Returns whether the run is now made from `now`.
    pub fn edit(&mut self, edits: Vec<Change>, now: impl FnOnce(&Sources) -> Sources) -> bool {
        if self.state == State::Stopped {
            self.sources = now(&self.sources);
            self.append(edits);
            let (scene, keeps_tunings) = (&self.sources.first_scene, !self.are_tunings_settled);
            self.recording = Arc::new(self.recording.without_edits(scene, keeps_tunings));
            self.reruns.outdate();
            return true;
        }
        if self.state == State::Paused && !self.is_rewound() {
            self.reruns.to_preview = Some(now(&self.sources));
        }
        edits.into_iter().for_each(|edit| self.change(edit));
        false
    }

    /// The values that were set in the game alone, and are neither kept nor discarded yet.
    pub fn tunings(&self) -> Vec<Tuning> {
        let all = self.recording.changes.iter().map(|(_, change)| change).chain(&self.changes);
        Tuning::latest(all.filter(|_| !self.are_tunings_settled))
    }

    /// `edits` are those that kept some of them, which is no reason to redraw what was played.
    pub fn settle_tunings(&mut self, edits: Vec<Change>) {
        self.append(edits);
        self.are_tunings_settled = true;
    }

    fn append(&mut self, edits: Vec<Change>) {
        let recording = Arc::make_mut(&mut self.recording);
        edits.into_iter().for_each(|edit| recording.insert(recording.frames, edit, false));
    }

    /// What was pressed and let go in a pause was not meant for the game that now goes on.
    fn forget_taps(&mut self) {
        let waiting = std::mem::take(&mut self.cues);
        for cue in waiting {
            if let Cue::Input(InputEvent::Button { button, pressed: false }) = cue {
                self.cues
                    .retain(|own| *own != Cue::Input(InputEvent::Button { button, pressed: true }));
            }
            self.cues.push(cue);
        }
    }

    /// The playhead is not known while the game is on its way to a new frame.
    fn record_changes(&mut self) {
        if self.changes.is_empty() || self.game.as_ref().is_some_and(|g| g.leads || g.is_recording)
        {
            return;
        }
        let is_rewound = self.is_rewound();
        if is_rewound {
            self.rewrite_future();
        }
        let recording = Arc::make_mut(&mut self.recording);
        for change in self.changes.drain(..) {
            recording.insert(self.playhead, change, is_rewound);
        }
        self.is_game_behind = true;
    }

    fn rewrite_future(&mut self) {
        Arc::make_mut(&mut self.recording).bring_changes_back_to(self.playhead);
        // It may have had a change that the next will be merged into.
        self.drop_game();
        self.has_moved = true;
        self.reruns.outdate();
    }

    /// New frames make the trail the one that was played.
    fn leave_reruns(&mut self) {
        self.reruns.cancel();
        (self.reruns.to_preview, self.reruns.preview) = (None, None);
        self.reruns.as_played = self.reruns.needs_trail.then(Trail::default);
    }

    fn show_film(&mut self) {
        self.sight.shot = self.film.at(self.playhead).cloned().or(self.sight.shot.take());
    }
}
