//! What a replay achieves: all of it, to choose a test's goals from, or just those goals.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use pyssel_scene::{Declared, Error, Handle, Node, NodeId, Property, Result, Tree, Value};
use pyssel_scene_2d::{AnimatedSprite2D, AudioPlayer, Camera2D, Node2D, Sprite2D};
use rustc_hash::FxHashSet;

use crate::address::current_scene_name;
use crate::worker::Progress;
use crate::{Address, Comparison, Goal, Recording, Run, find_player};

/// Of signals, and of values, in a survey.
const MOST_FOUND: usize = 400;

#[derive(Debug, Clone, PartialEq)]
pub struct Achievement {
    pub goal: Goal,
    /// When it first happened. A value has none.
    pub frame: Option<u32>,
    /// The player did it or, if it is a value, has it.
    pub is_players: bool,
}

/// Whether it is one of the engine's own nodes that are only seen or heard, and so achieve nothing.
fn is_for_show(tree: &Tree, id: NodeId) -> bool {
    let classes =
        [AnimatedSprite2D::class(), AudioPlayer::class(), Camera2D::class(), Sprite2D::class()];
    classes.iter().any(|class| class.name == tree[id].class().name)
}

#[derive(Default)]
pub(crate) struct Audit {
    events: Rc<RefCell<Vec<Achievement>>>,
    values: Vec<Watched>,
    scenes: Vec<crate::SceneName>,
    /// For each goal, whether its node was ever there.
    found: Vec<bool>,
}

struct Watched {
    node: Address,
    id: NodeId,
    property: &'static Property,
    first: Value,
    last: Value,
    is_players: bool,
}

impl Audit {
    pub fn replay(
        run: &mut Run,
        tree: &mut Tree,
        recording: &Recording,
        goals: Option<&[Goal]>,
        progress: &Progress,
    ) -> Result<Self> {
        let mut audit = Self { found: vec![false; goals.map_or(0, <[_]>::len)], ..Self::default() };
        let (player, mut scene) = (Rc::new(Cell::new(None)), None);
        audit.listen(tree, player.clone(), goals.map(<[_]>::to_vec));
        run.settle(tree, recording)?;
        loop {
            let is_new = std::mem::replace(&mut scene, tree.current_scene()) != scene;
            if is_new || player.get().is_some_and(|id| tree.is_freed(id)) {
                player.set(scene.and_then(|scene| find_player(tree, scene)));
            }
            audit.scenes.extend(is_new.then(|| current_scene_name(tree)));
            match goals {
                Some(goals) => audit.look_for(tree, goals),
                None if is_new => audit.watch_all(tree, player.get()),
                None => {}
            }
            for watched in &mut audit.values {
                if let Ok(entry) = tree.entry(watched.id) {
                    watched.last = watched.property.get(entry.object());
                }
            }
            if run.frame() >= recording.frames || tree.is_quitting() {
                return Ok(audit);
            }
            if !progress.reach(run) {
                return Err(Error::new("the replay was cancelled"));
            }
            run.step(tree, recording)?;
        }
    }

    fn listen(&self, tree: &mut Tree, player: Rc<Cell<Option<NodeId>>>, goals: Option<Vec<Goal>>) {
        let (events, heard) = (self.events.clone(), RefCell::new(FxHashSet::default()));
        tree.observe_signals(move |tree, source, signal, arguments| {
            let is_player = |body: &Value| matches!(body, Value::Ref(Handle::Node(id)) if Some(*id) == player.get());
            let is_entry = signal.name() == "body-entered" && arguments.iter().any(is_player);
            let is_in_game = tree.entry(source).is_ok_and(|entry| entry.is_inside_tree());
            if !is_in_game || !heard.borrow_mut().insert((source, signal, is_entry)) {
                return;
            }
            let (node, mut events) = (Address::of(tree, source), events.borrow_mut());
            let entry = is_entry.then(|| Goal::Enters { area: node.clone() });
            for goal in entry.into_iter().chain([Goal::Emits { node, signal: signal.name().into() }]) {
                let is_wanted = match &goals {
                    Some(goals) => goals.contains(&goal),
                    None => {
                        let is_noise = Node::class().signal(signal).is_some() || signal.name().starts_with("body-") || is_for_show(tree, source);
                        (events.len() < MOST_FOUND || signal.name() == "reached")
                            && (!is_noise || matches!(goal, Goal::Enters { .. }))
                    }
                };
                if is_wanted && events.iter().all(|other| other.goal != goal) {
                    let is_players = matches!(goal, Goal::Enters { .. }) || Some(source) == player.get();
                    events.push(Achievement { goal, frame: Some(tree.frame_count() as u32), is_players });
                }
            }
        });
    }

    fn look_for(&mut self, tree: &Tree, goals: &[Goal]) {
        for (index, goal) in goals.iter().enumerate() {
            let Some(id) = goal.node().find(tree) else { continue };
            self.found[index] = true;
            if let Goal::Has { node, property, .. } = goal
                && let Some(property) = tree[id].class().state().find(|own| own.name == *property)
            {
                self.watch(tree, node, id, property, false);
            }
        }
    }

    /// The plain values of a scene that has just begun, less those that every 2D node has.
    fn watch_all(&mut self, tree: &Tree, player: Option<NodeId>) {
        let players = player.into_iter().flat_map(|id| tree.descendants(id)).map(|id| (id, true));
        let others = tree.descendants(tree.root()).map(|id| (id, false));
        let most = self.values.len() + MOST_FOUND;
        for (id, is_players) in players.chain(others).filter(|(id, _)| !is_for_show(tree, *id)) {
            for property in tree[id].class().state() {
                let is_plain = match property.get(tree[id].object()) {
                    Value::Nil | Value::True | Value::String(_) | Value::Symbol(_) => true,
                    other => other.as_real().is_some(),
                };
                let is_of_drawing = Node2D::class().property(property.name).is_some();
                if is_plain && !is_of_drawing && self.values.len() < most {
                    self.watch(tree, &Address::of(tree, id), id, property, is_players);
                }
            }
        }
    }

    fn watch(
        &mut self,
        tree: &Tree,
        node: &Address,
        id: NodeId,
        property: &'static Property,
        is_players: bool,
    ) {
        let is_same = |own: &&mut Watched| own.property.name == property.name && own.node == *node;
        match self.values.iter_mut().find(is_same) {
            Some(known) => (known.id, known.property) = (id, property),
            None => {
                let (node, first) = (node.clone(), property.get(tree[id].object()));
                self.values.push(Watched {
                    node,
                    id,
                    property,
                    last: first.clone(),
                    first,
                    is_players,
                });
            }
        }
    }

    /// What happened, the latest first; the values that changed; and the player's other numbers.
    pub fn achievements(mut self) -> Vec<Achievement> {
        self.values.retain(|own| {
            let can_be_written =
                own.last.as_real().is_none_or(f64::is_finite) && !own.last.any_ref(&mut |_| true);
            can_be_written
                && (own.first != own.last || own.is_players && own.last.as_real().is_some())
        });
        self.values.sort_by_key(|own| own.first == own.last);
        let values =
            self.values.into_iter().map(|Watched { node, property, last, is_players, .. }| {
                let (property, comparison) = (property.name, Comparison::Exactly);
                Achievement {
                    goal: Goal::Has { node, property, comparison, value: last },
                    frame: None,
                    is_players,
                }
            });
        self.events.take().into_iter().rev().chain(values).collect()
    }

    pub fn miss(&self, index: usize, goal: &Goal) -> Option<String> {
        let (node, events) = (goal.node(), self.events.borrow());
        let scene = node.scene.as_ref().map_or("the level", |path| path.as_str());
        let why = match goal {
            _ if events.iter().any(|event| event.goal == *goal) => return None,
            _ if !self.found[index] && !self.scenes.contains(&node.scene) => {
                format!("the run never came to {scene}")
            }
            _ if !self.found[index] => format!("{scene} has no node \"{}\"", node.path),
            Goal::Has { property, comparison, value, .. } => {
                let is_same = |own: &&Watched| own.property.name == *property && own.node == *node;
                match self.values.iter().find(is_same) {
                    Some(own) if comparison.holds(&own.last, value) => return None,
                    Some(own) => format!("it was {}", own.last),
                    None => "it has no such property".into(),
                }
            }
            _ => "it never happened".into(),
        };
        Some(format!("missed \"{goal}\": {why}"))
    }
}
