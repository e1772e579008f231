//! A tree that follows a recording.

use std::cell::Cell;
use std::rc::Rc;

use pyssel_scene::{Error, Message, NodeId, Result, Tree, Value, WarningKind};
use pyssel_scene_2d::Tree2D;

use crate::address::current_scene_name;
use crate::{Cue, FRAME_SECONDS, Recording, Sources, Start, Tuning, changes};

/// How far a tree has come through its recording. The recording may grow between calls, and change
/// in what the run has yet to reach.
pub struct Run {
    /// With the edits so far.
    sources: Sources,
    frame: u32,
    changes_done: usize,
    cues_done: usize,
    has_started: bool,
    /// The current scene as of the last frame.
    scene: Option<NodeId>,
    has_left_first_scene: bool,
    is_silent: Rc<Cell<bool>>,
}

impl Run {
    /// What the game prints and warns of goes to `output`.
    pub fn new(sources: Sources, mut output: impl FnMut(Message) + 'static) -> (Self, Tree) {
        let mut tree = Tree::new(sources.library(), (&sources.project).into());
        let is_silent = Rc::<Cell<bool>>::default();
        let silence = is_silent.clone();
        tree.set_output(move |message| {
            if !silence.get() {
                output(message);
            }
        });
        let run = Self {
            sources,
            frame: 0,
            changes_done: 0,
            cues_done: 0,
            has_started: false,
            scene: None,
            has_left_first_scene: false,
            is_silent,
        };
        (run, tree)
    }

    /// How many frames have run.
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// For frames that have been seen before.
    pub fn set_silent(&mut self, is_silent: bool) {
        self.is_silent.set(is_silent);
    }

    /// Starts the game if need be, and makes the changes that the recording has for this frame.
    pub fn settle(&mut self, tree: &mut Tree, recording: &Recording) -> Result<()> {
        self.start(tree, recording)?;
        while let Some((at, change)) = recording.changes.get(self.changes_done)
            && *at <= self.frame
        {
            self.changes_done += 1;
            if let Err(error) = changes::apply(tree, &mut self.sources, change) {
                tree.warn(WarningKind::Refused, error);
            }
        }
        Ok(())
    }

    /// Runs one frame.
    pub fn step(&mut self, tree: &mut Tree, recording: &Recording) -> Result<()> {
        self.settle(tree, recording)?;
        while let Some((at, cue)) = recording.cues.get(self.cues_done)
            && *at <= self.frame
        {
            self.cues_done += 1;
            match cue {
                Cue::Input(event) => _ = tree.push_input(event),
                Cue::ReleaseAll => tree.release_input(),
            }
        }
        tree.advance_tree(FRAME_SECONDS)?;
        self.frame += 1;
        if std::mem::replace(&mut self.scene, tree.current_scene()) != self.scene {
            self.follow_into_scene(tree, recording);
        }
        Ok(())
    }

    pub(crate) fn start(&mut self, tree: &mut Tree, recording: &Recording) -> Result<()> {
        if std::mem::replace(&mut self.has_started, true) {
            return Ok(());
        }
        tree.set_seed(recording.seed);
        let scene = self.sources.load(tree.library(), &self.sources.first_scene)?;
        let scene = tree.instantiate(&scene)?;
        // Before `ready`, where a player may note the place to come back to.
        recording.start.iter().try_for_each(|start| place(tree, scene, start))?;
        tree.start_autoloads(&self.sources.project)?;
        self.scene = Some(scene);
        tree.start_scene(scene)
    }

    /// A level that starts over, as after a death, keeps what was set up for trying it.
    fn follow_into_scene(&mut self, tree: &mut Tree, recording: &Recording) {
        let Some(scene) = self.scene else { return };
        self.has_left_first_scene |= current_scene_name(tree) != self.sources.first_scene;
        if let Some(start) = recording.start.as_ref().filter(|_| !self.has_left_first_scene) {
            // An edit may have taken the node away since.
            _ = place(tree, scene, start);
        }
        let made = recording.changes[..self.changes_done].iter().map(|(_, change)| change);
        for tuning in Tuning::latest(made) {
            if tuning.home.is_some() && !tuning.node.path.starts_with('/') {
                _ = tuning.apply(tree);
            }
        }
    }
}

fn place(tree: &mut Tree, scene: NodeId, start: &Start) -> Result<()> {
    let lost = || Error::new(format!("the level has no node \"{}\" to start with", start.node));
    let node = tree.find_node(scene, &start.node).ok_or_else(lost)?;
    let above = tree[node].parent().map(|parent| tree.global_transform(parent));
    let position = above.unwrap_or_default().inverse().transform_point2(start.position);
    tree.set_property(node, "position", Value::Vector(position))
}
