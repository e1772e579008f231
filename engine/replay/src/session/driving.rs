//! Keeping the game at the playhead: one request at a time, and never a wait for its reply.

use std::sync::Arc;
use std::time::Duration;

use pyssel_scene::{Message, Result};

use super::request::{Report, Request};
use super::{Look, Session, State};
use crate::worker::Worker;
use crate::{Change, FRAME_SECONDS};

/// A longer wait, as after a hidden window's, is not made up for.
const LONGEST_WAIT: f64 = 0.15;
/// How long the playhead rests before the game is replayed to it.
const REST: f64 = 0.15;
const BETWEEN_OUTLINES: f64 = 0.2;
const UNTIL_HUNG: Duration = Duration::from_secs(2);
/// To notice a hang, and to show what is printed meanwhile.
const WHILE_BUSY: Duration = Duration::from_millis(250);
const MOST_COSTS: usize = 600;

pub(super) struct Game {
    worker: Worker<Report>,
    /// Where it is or, while it is busy, the furthest that it may get.
    pub frame: u32,
    /// The request that it is busy with adds frames to the recording.
    pub is_recording: bool,
    /// The playhead goes where it gets to.
    pub leads: bool,
    look: Option<Look>,
    is_hung: bool,
}

impl Game {
    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}

impl Session {
    pub fn is_hung(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.is_hung)
    }

    /// How far the game has been replayed towards the playhead, from 0 to 1, while it is not there.
    pub fn catch_up_progress(&self) -> Option<f32> {
        let reached = match &self.game {
            _ if self.state == State::Stopped || self.playhead == 0 => return None,
            Some(game) if game.leads || !game.is_busy() && game.frame == self.playhead => {
                return None;
            }
            Some(game) => game.worker.frame(),
            None => 0,
        };
        (reached + 1 < self.playhead).then(|| reached as f32 / self.playhead as f32)
    }

    /// Whether nothing is being run, and nothing waits to be.
    pub fn is_idle(&self) -> bool {
        let is_there =
            |game: &Game| !game.is_busy() && game.frame == self.playhead && !self.is_game_behind;
        let game_rests = match self.state {
            State::Stopped => true,
            State::Paused => self.game.as_ref().is_some_and(is_there) && self.steps == 0,
            State::Playing | State::Watching => false,
        };
        let waits = self.reruns.needs_trail && self.recording.frames > 0;
        game_rests && self.changes.is_empty() && !waits && !self.reruns.is_running()
    }

    pub fn take_messages(&mut self) -> Vec<Message> {
        self.keep_messages();
        std::mem::take(&mut self.messages)
    }

    fn keep_messages(&mut self) {
        self.messages.extend(self.game.iter().flat_map(|game| game.worker.take_messages()));
    }

    pub(super) fn drop_game(&mut self) {
        self.keep_messages();
        self.game = None;
    }

    /// Takes in what the threads have finished. After an error the session has stopped.
    pub fn receive(&mut self) -> Result<()> {
        self.receive_rerun();
        match self.game.as_mut().and_then(|game| game.worker.receive()) {
            Some(report) => {
                report.map(|report| self.take_report(report)).inspect_err(|_| self.stop())
            }
            None => Ok(()),
        }
    }

    fn take_report(&mut self, report: Report) {
        let Some(game) = &mut self.game else { return };
        if std::mem::take(&mut game.is_recording) {
            (Arc::make_mut(&mut self.recording).frames, game.frame) = (report.frame, report.frame);
            self.trail.append(report.trail);
        }
        if std::mem::take(&mut game.leads) {
            (self.playhead, game.frame) = (report.frame, report.frame);
        } else if game.frame > report.frame && !report.has_quit {
            // Someone scrubbed while it was on its way, and it ran out of time.
            game.frame = report.frame;
        }
        game.is_hung = false;
        if game.look.as_ref().is_some_and(|look| look.pick.is_some()) {
            self.look.selected = report.selected.as_ref().map(|node| node.path.clone());
        }
        if let Some(shot) = report.shot {
            self.film.push(shot.clone());
            if game.frame == self.playhead {
                self.sight.shot = Some(shot);
            }
        }
        let sight = &mut self.sight;
        sight.selected = report.selected.map(Arc::new);
        report.outline.into_iter().for_each(|rows| sight.outline = rows.into());
        report.failures.into_iter().for_each(|failures| sight.new_failures = Some(failures));
        if let Some(cost) = report.cost {
            sight.costs.retain(|earlier| earlier.frame < cost.frame);
            sight.costs.drain(..sight.costs.len().saturating_sub(MOST_COSTS - 1));
            sight.costs.push_back(cost);
        }
        match self.state {
            State::Playing if report.has_quit => self.stop(),
            State::Watching if report.has_quit || !self.is_rewound() => self.state = State::Paused,
            _ => {}
        }
    }

    /// Sets going whatever is due at `now`, in seconds. Returns how soon to call again, if no reply
    /// comes first. After an error the session has stopped.
    pub fn send(&mut self, now: f64) -> Result<Option<Duration>> {
        let elapsed = self.called_at.replace(now).map_or(0.0, |last| now - last);
        if std::mem::take(&mut self.has_moved) {
            self.moved_at = now;
        }
        // Those that wait for a busy game are merged. Those in the past start a new game.
        if self.is_rewound() || !self.game.as_ref().is_some_and(Game::is_busy) {
            self.record_changes();
        }
        let sent = self.send_rerun().and_then(|()| self.send_to_game(now, elapsed));
        let soon = sent.inspect_err(|_| self.stop())?;
        Ok(soon.into_iter().chain(self.reruns.is_running().then_some(WHILE_BUSY)).min())
    }

    fn send_to_game(&mut self, now: f64, elapsed: f64) -> Result<Option<Duration>> {
        let goes_on = matches!(self.state, State::Playing | State::Watching);
        self.speaker.iter().for_each(|speaker| speaker.set_paused(!goes_on));
        if self.state == State::Stopped {
            return Ok(None);
        }
        if goes_on {
            // A display's rate is never quite the game's, which would show as a skipped frame.
            let frames = elapsed * self.speed / FRAME_SECONDS;
            let frames =
                if (frames / frames.round() - 1.0).abs() < 0.05 { frames.round() } else { frames };
            self.owed =
                (self.owed + frames).min((LONGEST_WAIT * self.speed / FRAME_SECONDS).max(1.0));
        }
        self.game.take_if(|game| game.frame > self.playhead && !game.leads && !game.is_recording);
        if let Some(game) = self.game.as_mut().filter(|game| game.is_busy()) {
            let stall = game.worker.stalled_for();
            game.is_hung = stall > UNTIL_HUNG;
            // New classes may be the mending of it, and so they were if the frame was once passed.
            let may_mend = self.changes.iter().any(|change| matches!(change, Change::Reload(_)));
            if may_mend && stall > WHILE_BUSY || game.is_hung && !game.is_recording {
                game.worker.interrupt();
            }
            return Ok(Some(WHILE_BUSY));
        }
        let at = self.game.as_ref().map(|game| game.frame);
        let is_new_run = self.recording.frames == 0;
        if at != Some(self.playhead) && !is_new_run {
            let wait = self.moved_at + REST - now;
            if !goes_on && self.steps == 0 && wait > 0.0 {
                return Ok(Some(Duration::from_secs_f64(wait)));
            }
            self.owed = 0.0;
            return self.request(now, self.playhead, false);
        }
        let has_step = self.steps > 0 || is_new_run && at.is_none();
        let due = if goes_on { self.owed as u32 } else { 0 }.max(has_step.into());
        if due > 0 {
            (self.owed, self.steps) = (self.owed.fract(), self.steps.saturating_sub(1));
            return self.run_frames(now, due);
        }
        let look = self.game.as_ref().and_then(|game| game.look.as_ref());
        if self.is_game_behind || look != Some(&self.look) {
            return self.request(now, self.playhead, true);
        }
        let wait = (1.0 - self.owed) * FRAME_SECONDS / self.speed;
        Ok(goes_on.then(|| Duration::from_secs_f64(wait)))
    }

    fn run_frames(&mut self, now: f64, count: u32) -> Result<Option<Duration>> {
        let (is_recording, mut until) = (!self.is_rewound(), self.playhead + count);
        if is_recording {
            self.leave_reruns();
            Arc::make_mut(&mut self.recording).take_cues(self.playhead, &mut self.cues);
        } else {
            until = until.min(self.recording.frames);
        }
        let soon = self.request(now, until, true)?;
        self.game
            .iter_mut()
            .for_each(|game| (game.is_recording, game.leads) = (is_recording, true));
        Ok(soon)
    }

    fn request(&mut self, now: f64, until: u32, is_shown: bool) -> Result<Option<Duration>> {
        let game = self.game.get_or_insert_with(|| Game {
            worker: Worker::new(self.sources.clone(), self.waker.clone()),
            frame: 0,
            is_recording: false,
            leads: false,
            look: None,
            is_hung: false,
        });
        let mut look = self.look.clone();
        (game.frame, game.look, self.look.pick) = (until, Some(look.clone()), None);
        // The outline of a large game is too much to copy for each frame.
        let goes_on = matches!(self.state, State::Playing | State::Watching);
        look.wants_outline &= !goes_on || now - self.outlined_at > BETWEEN_OUTLINES;
        if look.wants_outline {
            self.outlined_at = now;
        }
        self.is_game_behind = false;
        let (recording, tracked) = (self.recording.clone(), self.tracked.clone());
        let request =
            Request { recording, until, is_shown, speaker: self.speaker.clone(), look, tracked };
        game.worker.send(|run, tree, progress| request.run(run, tree, progress))?;
        Ok(Some(WHILE_BUSY))
    }
}

/// A game that hangs outlives its session, and must not be heard.
impl Drop for Session {
    fn drop(&mut self) {
        self.speaker.iter().for_each(|speaker| speaker.set_paused(true));
    }
}
