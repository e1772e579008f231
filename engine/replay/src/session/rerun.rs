//! The same input again, in the background: first for the trail, and for pictures once those are wanted.

use std::sync::Arc;
use std::time::{Duration, Instant};

use pyssel_scene::{Error, Result};
use pyssel_scene_2d::{Frame, Tree2D};

use super::{Session, State};
use crate::film::Film;
use crate::trail::Tracker;
use crate::worker::Worker;
use crate::{Recording, Shot, Sources, Trail};

/// A drag outdates each rerun before it ends. A short one is let finish, or none would ever show.
const WORTH_FINISHING: Duration = Duration::from_millis(600);
const LONGEST_FRAME: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct Reruns {
    running: Option<Rerun>,
    pub needs_trail: bool,
    pub needs_film: bool,
    /// The film is outdated only until someone scrubs.
    pub is_film_wanted: bool,
    /// What a game that is paused at its end would be made from, if it started now.
    pub to_preview: Option<Sources>,
    pub preview: Option<Trail>,
    /// The trail as it was before any rerun.
    pub as_played: Option<Trail>,
    pub problem: Option<Error>,
}

struct Rerun {
    worker: Worker<(Trail, Film)>,
    purpose: Purpose,
    began: Instant,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Trail,
    Preview,
    Film,
}

impl Reruns {
    pub fn outdate(&mut self) {
        (self.needs_trail, self.needs_film, self.is_film_wanted) = (true, true, false);
        (self.to_preview, self.preview) = (None, None);
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// For when the recording is about to go another way. What was being made is still needed.
    pub fn cancel(&mut self) {
        match self.running.take().map(|rerun| rerun.purpose) {
            Some(Purpose::Trail) => self.needs_trail = true,
            Some(Purpose::Film) => self.needs_film = true,
            Some(Purpose::Preview) | None => {}
        }
    }
}

impl Session {
    /// How far the trail has been redrawn, from 0 to 1, while it is.
    pub fn rerun_progress(&self) -> Option<f32> {
        let rerun = self.reruns.running.as_ref().filter(|rerun| rerun.purpose != Purpose::Film)?;
        Some(rerun.worker.frame() as f32 / self.recording.frames.max(1) as f32)
    }

    /// Why the last rerun gave no trail.
    pub fn rerun_problem(&self) -> Option<&Error> {
        self.reruns.problem.as_ref()
    }

    pub(super) fn receive_rerun(&mut self) {
        let reruns = &mut self.reruns;
        let Some(Rerun { worker, purpose, .. }) = &mut reruns.running else { return };
        let outcome = match worker.receive() {
            Some(outcome) => outcome,
            None if worker.stalled_for() < LONGEST_FRAME => return,
            None => Err(Error::new(format!("frame {} does not end", worker.frame() + 1))),
        };
        reruns.problem = outcome.as_ref().err().cloned();
        match (*purpose, outcome) {
            (Purpose::Preview, Ok((trail, _))) => reruns.preview = Some(trail),
            (Purpose::Trail, Ok((trail, film))) => {
                let old = std::mem::replace(&mut self.trail, trail);
                reruns.as_played.get_or_insert(old);
                let is_at_playhead = |shot: &&Shot| shot.frame == self.playhead;
                if let Some(shot) = film.at(self.playhead).filter(is_at_playhead) {
                    self.sight.shot = Some(shot.clone());
                }
            }
            (Purpose::Film, Ok((_, film))) => {
                self.film = film;
                if self.game.is_none() {
                    self.show_film();
                }
            }
            (_, Err(_)) => {}
        }
        self.reruns.running = None;
    }

    pub(super) fn send_rerun(&mut self) -> Result<()> {
        let reruns = &mut self.reruns;
        if self.state == State::Playing || self.recording.frames == 0 {
            return Ok(());
        }
        let is_outdated = reruns.needs_trail || reruns.to_preview.is_some();
        if let Some(rerun) = &reruns.running {
            let is_worth_it =
                rerun.purpose != Purpose::Film && rerun.began.elapsed() < WORTH_FINISHING;
            if !is_outdated || is_worth_it {
                return Ok(());
            }
            reruns.cancel();
        }
        let (own, recording) = (self.sources.clone(), self.recording.clone());
        if std::mem::take(&mut reruns.needs_trail) {
            self.start_rerun(Purpose::Trail, own, recording)
        } else if let Some(sources) = reruns.to_preview.take() {
            let input = recording.without_edits(&sources.first_scene, true);
            self.start_rerun(Purpose::Preview, sources, Arc::new(input))
        } else if reruns.is_film_wanted && std::mem::take(&mut reruns.needs_film) {
            self.start_rerun(Purpose::Film, own, recording)
        } else {
            Ok(())
        }
    }

    fn start_rerun(
        &mut self,
        purpose: Purpose,
        sources: Sources,
        recording: Arc<Recording>,
    ) -> Result<()> {
        let mut worker = Worker::new(sources, self.waker.clone());
        let (tracked, look, playhead) = (self.tracked.clone(), self.look.clone(), self.playhead);
        worker.send(move |run, tree, progress| {
            let (mut tracker, mut film, mut scratch) =
                (Tracker::new(tree), Film::default(), Frame::default());
            tracker.track(&tracked);
            run.set_silent(true);
            run.start(tree, &recording)?;
            tree.override_view(look.view);
            tree.show_guides(look.shows_shapes);
            loop {
                tracker.note(tree);
                let is_drawn = match purpose {
                    Purpose::Film => film.wants(run.frame()),
                    Purpose::Trail => run.frame() == playhead,
                    Purpose::Preview => false,
                };
                if is_drawn {
                    run.settle(tree, &recording)?;
                    Shot::take(tree, &mut scratch).into_iter().for_each(|shot| film.push(shot));
                }
                if run.frame() >= recording.frames || tree.is_quitting() || !progress.reach(run) {
                    return Ok((tracker.take(), film));
                }
                run.step(tree, &recording)?;
            }
        })?;
        self.reruns.running = Some(Rerun { worker, purpose, began: Instant::now() });
        Ok(())
    }
}
