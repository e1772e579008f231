//! What was done to a run, by frame.

use std::sync::Arc;

use pyssel_scene::{DVec2, InputEvent};

use crate::{Change, Edit, SceneName};

/// Every frame is this long, on any machine and at any speed, so a recording needs no times.
pub const FRAME_SECONDS: f64 = 1.0 / 60.0;

/// An entry for frame N takes effect once N frames have run: changes first, and cues as the next
/// frame begins. Both lists are in the order of their frames.
#[derive(Clone, Default)]
pub struct Recording {
    pub seed: u64,
    pub start: Option<Start>,
    pub frames: u32,
    pub changes: Vec<(u32, Change)>,
    pub cues: Vec<(u32, Cue)>,
}

/// Where a node of the first scene stands, for this run only.
#[derive(Debug, Clone, PartialEq)]
pub struct Start {
    /// Its path from the scene's root.
    pub node: String,
    /// In the world.
    pub position: DVec2,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cue {
    Input(InputEvent),
    /// The game has lost the keyboard, or someone else has taken it.
    ReleaseAll,
}

impl Recording {
    /// Takes the cues that `frame` begins with out of `waiting`, less those that would change nothing.
    /// A tap's release waits for a later frame, or a game that asks what is held would miss it.
    pub(crate) fn take_cues(&mut self, frame: u32, waiting: &mut Vec<Cue>) {
        let mut taken = 0;
        for &cue in &*waiting {
            let mut since = self.cues.iter().rev().take_while(|(_, cue)| *cue != Cue::ReleaseAll);
            let is_needed = match cue {
                Cue::ReleaseAll => since.next().is_some(),
                Cue::Input(InputEvent::Button { button, pressed: false }) => {
                    let last = since.find_map(|&(at, cue)| match cue {
                        Cue::Input(InputEvent::Button { button: own, pressed })
                            if own == button =>
                        {
                            Some((at, pressed))
                        }
                        _ => None,
                    });
                    if last == Some((frame, true)) {
                        break;
                    }
                    last.is_some_and(|(_, pressed)| pressed)
                }
                Cue::Input(_) => true,
            };
            self.cues.extend(is_needed.then_some((frame, cue)));
            taken += 1;
        }
        waiting.drain(..taken);
    }

    /// Moves to `frame` the later changes that describe the game, such as edits, which still hold
    /// after going back. A console line belongs to its moment.
    pub(crate) fn bring_changes_back_to(&mut self, frame: u32) -> bool {
        let later = self.changes.iter_mut().filter(|(at, change)| *at > frame && change.lasts());
        let moved = later.map(|(at, _)| *at = frame).count();
        self.changes.sort_by_key(|(at, _)| *at);
        moved > 0
    }

    /// Ends it at `frame`, so that another future can be played.
    pub(crate) fn cut_at(&mut self, frame: u32) {
        self.bring_changes_back_to(frame);
        self.changes.retain(|(at, _)| *at <= frame);
        self.cues.retain(|(at, _)| *at < frame);
        self.frames = frame;
    }

    /// Adds a change after those of its frame. With `merges`, a drag's edits become one.
    pub(crate) fn insert(&mut self, frame: u32, change: Change, merges: bool) {
        let index = self.changes.partition_point(|(at, _)| *at <= frame);
        let last = self.changes[..index].last_mut().filter(|(at, _)| merges && *at == frame);
        if !last.is_some_and(|(_, last)| last.absorb(&change)) {
            self.changes.insert(index, (frame, change));
        }
    }

    /// The same input, for scenes and classes that have had its edits from the start.
    pub(crate) fn without_edits(&self, first_scene: &SceneName, keeps_tunings: bool) -> Self {
        let (start, cues) = (self.start.clone(), self.cues.clone());
        let mut rest = Self { start, cues, changes: Vec::new(), ..*self };
        for (at, change) in &self.changes {
            match change {
                Change::Console(_) => rest.changes.push((*at, change.clone())),
                Change::Tune(_) if keeps_tunings => rest.changes.push((*at, change.clone())),
                Change::Edit(edit) if edit.moves_nodes() => rest.follow(edit, first_scene),
                _ => {}
            }
        }
        rest
    }

    /// Names its nodes as an edit leaves them.
    fn follow(&mut self, edit: &Edit, first_scene: &SceneName) {
        self.start.iter_mut().for_each(|start| edit.follow(first_scene, &mut start.node));
        for (_, change) in &mut self.changes {
            if let Change::Tune(tuning) = change {
                Arc::make_mut(tuning).follow(edit);
            }
        }
    }
}
