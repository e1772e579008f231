//! Where one node went in a run, and what befell it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use pyssel_scene::{DVec2, NodeId, Tree};
use pyssel_scene_2d::{Node2D, Tree2D};

use crate::{Address, find_player};

/// How often a scene that has no such node is searched for it again.
const FRAMES_BETWEEN_SEARCHES: u32 = 15;
/// A step that is this long, and this many times the last, is a respawn and not a movement.
const LEAP: (f64, f64) = (40.0, 4.0);

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Trail {
    /// In the order of their frames.
    pub legs: Vec<Leg>,
    pub marks: Vec<Mark>,
}

/// An unbroken part of the way.
#[derive(Debug, Clone, PartialEq)]
pub struct Leg {
    pub node: Address,
    pub first_frame: u32,
    /// One for each frame, in the world.
    pub places: Vec<DVec2>,
    /// It goes straight on from the leg that the last piece of the trail ended with.
    goes_on: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mark {
    pub kind: MarkKind,
    pub frame: u32,
    pub place: DVec2,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MarkKind {
    Jump,
    Damage,
    Death,
}

impl MarkKind {
    pub fn of_signal(name: &str) -> Option<Self> {
        match name {
            "jumped" => Some(Self::Jump),
            "damaged" => Some(Self::Damage),
            "died" => Some(Self::Death),
            _ => None,
        }
    }
}

impl Leg {
    /// One past its last.
    pub fn end_frame(&self) -> u32 {
        self.first_frame + self.places.len() as u32
    }
}

impl Trail {
    pub fn at(&self, frame: u32) -> Option<(&Leg, DVec2)> {
        let leg = self.legs[..self.legs.partition_point(|leg| leg.first_frame <= frame)].last()?;
        Some((leg, *leg.places.get((frame - leg.first_frame) as usize)?))
    }

    /// Keeps what came up to `frame`, and at it.
    pub(crate) fn cut_at(&mut self, frame: u32) {
        self.legs.retain(|leg| leg.first_frame <= frame);
        if let Some(last) = self.legs.last_mut() {
            last.places.truncate((frame - last.first_frame) as usize + 1);
        }
        self.marks.retain(|mark| mark.frame <= frame);
    }

    pub(crate) fn append(&mut self, piece: Self) {
        for leg in piece.legs {
            match self.legs.last_mut() {
                Some(last) if leg.goes_on && last.end_frame() == leg.first_frame => {
                    last.places.extend(leg.places)
                }
                _ => self.legs.push(Leg { goes_on: false, ..leg }),
            }
        }
        self.marks.extend(piece.marks);
    }
}

/// Makes a trail, on the game's thread.
pub(crate) struct Tracker {
    /// `None` for the player of whichever scene is running.
    pub wanted: Option<Address>,
    node: Rc<Cell<Option<NodeId>>>,
    piece: Rc<RefCell<Trail>>,
    /// The last place, and the length of the step to it.
    last: Option<(DVec2, f64)>,
    scene: Option<NodeId>,
}

impl Tracker {
    pub fn new(tree: &mut Tree) -> Self {
        let (node, piece) = <(Rc<Cell<Option<NodeId>>>, Rc<RefCell<Trail>>)>::default();
        let (tracked, trail) = (node.clone(), piece.clone());
        tree.observe_signals(move |tree, source, signal, _| {
            let Some(kind) = MarkKind::of_signal(signal.name()) else { return };
            let is_own = |&node: &NodeId| tree.ancestry(source).any(|above| above == node);
            if let Some(node) = tracked.get().filter(|_| !tree.is_freed(source)).filter(is_own) {
                let (frame, place) = (tree.frame_count(), tree.global_transform(node).translation);
                let (mark, marks) =
                    (Mark { kind, frame: frame as u32, place }, &mut trail.borrow_mut().marks);
                // A body and its health both tell of a hit, and the last hit is only a death.
                let is_same_blow =
                    |last: &Mark| last.frame == mark.frame && last.kind != MarkKind::Jump;
                let earlier = marks
                    .pop_if(|last| *last == mark || kind != MarkKind::Jump && is_same_blow(last));
                marks.push(earlier.filter(|last| last.kind == MarkKind::Death).unwrap_or(mark));
            }
        });
        Self { wanted: None, node, piece, last: None, scene: None }
    }

    pub fn track(&mut self, wanted: &Option<Address>) {
        if self.wanted != *wanted {
            (self.wanted, self.scene) = (wanted.clone(), None);
        }
    }

    /// Call it once for each frame.
    pub fn note(&mut self, tree: &Tree) {
        let frame = tree.frame_count() as u32;
        let is_there = |id: NodeId| tree.entry(id).is_ok_and(|entry| entry.is_inside_tree());
        let is_new_scene = std::mem::replace(&mut self.scene, tree.current_scene()) != self.scene;
        let is_due = frame.is_multiple_of(FRAMES_BETWEEN_SEARCHES);
        if is_new_scene || self.node.get().map_or(is_due, |id| !is_there(id)) {
            let found = match &self.wanted {
                Some(address) => address.find(tree),
                None => self.scene.and_then(|scene| find_player(tree, scene)),
            };
            self.node.set(found.filter(|&id| tree.get::<Node2D>(id).is_some()));
            self.last = None;
        }
        let Some(node) = self.node.get() else { return };
        let place = tree.global_transform(node).translation;
        let step = self.last.map(|(last, before)| (last.distance(place), before));
        let goes_on = step.is_some_and(|(step, before)| step < LEAP.0.max(before * LEAP.1));
        self.last = Some((place, step.map_or(0.0, |(step, _)| step)));
        let legs = &mut self.piece.borrow_mut().legs;
        match legs.last_mut() {
            Some(leg) if goes_on => leg.places.push(place),
            _ => {
                let node = Address::of(tree, node);
                legs.push(Leg { node, first_frame: frame, places: vec![place], goes_on });
            }
        }
    }

    /// What has been added since the last call.
    pub fn take(&mut self) -> Trail {
        self.piece.take()
    }
}
