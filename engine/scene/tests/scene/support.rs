//! Classes and trees that the tests share.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};
use pyssel::*;
use tempfile::TempDir;

pub const ARENA: &str = include_str!("arena.scene");
pub const FRAME: f64 = 1.0 / 60.0;

type Reaction = Arc<dyn Fn(&mut This<Probe>, &str) -> Result<()> + Send + Sync>;

/// Prints its name and each callback that it gets, and then runs the test's own code.
#[derive(Node, Default)]
#[class(name = "test::probe")]
#[signal(ping)]
pub struct Probe {
    pub count: i64,
    pub reaction: Option<Reaction>,
}

#[methods]
impl Probe {
    pub fn on(
        wanted: &'static str,
        react: impl Fn(&mut This<Probe>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        let reaction: Reaction =
            Arc::new(move |this, event| if event == wanted { react(this) } else { Ok(()) });
        Self { count: 0, reaction: Some(reaction) }
    }

    fn enter_tree(this: &mut This<Self>) -> Result<()> {
        note(this, "enter")
    }

    fn ready(this: &mut This<Self>) -> Result<()> {
        note(this, "ready")
    }

    fn exit_tree(this: &mut This<Self>) -> Result<()> {
        note(this, "exit")
    }

    fn physics_process(this: &mut This<Self>, _: f64) -> Result<()> {
        note(this, "physics")
    }

    fn process(this: &mut This<Self>, _: f64) -> Result<()> {
        note(this, "process")
    }

    fn ui_process(this: &mut This<Self>, _: f64) -> Result<()> {
        note(this, "ui")
    }

    fn input(this: &mut This<Self>, _: &InputEvent) -> Result<()> {
        note(this, "input")
    }

    fn unhandled_input(this: &mut This<Self>, _: &InputEvent) -> Result<()> {
        note(this, "unhandled")
    }

    fn mode_changed(this: &mut This<Self>) -> Result<()> {
        note(this, "mode")
    }

    fn behaviour_changed(this: &mut This<Self>) -> Result<()> {
        note(this, "behaviour")
    }

    fn hear(this: &mut This<Self>) -> Result<()> {
        note(this, "hear")
    }
}

fn note(this: &mut This<Probe>, event: &str) -> Result<()> {
    this.print(format!("{}.{event}", this.name()));
    this.reaction.clone().map_or(Ok(()), |react| react(this, event))
}

#[derive(Resource)]
#[class(name = "test::stats")]
pub struct Stats {
    #[property]
    pub health: u32,
    #[property]
    pub next: Option<Res<Stats>>,
}

impl Default for Stats {
    fn default() -> Self {
        Self { health: 3, next: None }
    }
}

#[derive(Node, Default)]
#[class(name = "test::unit")]
#[signal(died)]
pub struct Unit {
    #[property]
    pub speed: f64,
    #[property]
    pub label: String,
    #[property]
    pub stats: Res<Stats>,
    #[property]
    pub target: Option<NodeId>,
    #[property]
    pub friends: Vec<NodeId>,
    #[property]
    pub bullet: Option<Res<SceneFile>>,
    /// The speed, and whether there was a target, when `init` ran.
    pub seen_by_init: Option<(f64, bool)>,
}

#[methods]
impl Unit {
    fn init(&mut self) -> Result<()> {
        if self.label == "cursed" {
            refuse!("it is cursed");
        }
        self.seen_by_init = Some((self.speed, self.target.is_some()));
        Ok(())
    }

    fn mourn(this: &mut This<Self>) -> Result<()> {
        this.print(format!("{} mourns", this.name()));
        Ok(())
    }
}

fn cheer(this: &mut This<Node>) -> Result<()> {
    this.print(format!("{} cheers", this.name()));
    Ok(())
}

/// A tree in a project folder of its own, with all that it has printed and warned of.
pub struct World {
    pub tree: Tree,
    pub folder: TempDir,
    prints: Rc<RefCell<Vec<String>>>,
    warnings: Rc<RefCell<Vec<Warning>>>,
}

impl World {
    pub fn new() -> Self {
        Self::with(TreeOptions::default())
    }

    pub fn with(options: TreeOptions) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let registry = Registry::default().with_class::<Unit>().with_class::<Stats>();
        let library = Library::new(folder.path(), registry.with_function("test::cheer", cheer));
        let mut tree = Tree::new(library, options);
        let prints = Rc::new(RefCell::new(Vec::new()));
        let warnings = Rc::new(RefCell::new(Vec::new()));
        let sinks = (prints.clone(), warnings.clone());
        tree.set_output(move |message| match message {
            Message::Print(text) => sinks.0.borrow_mut().push(text),
            Message::Warning(warning) => sinks.1.borrow_mut().push(warning),
        });
        Self { tree, folder, prints, warnings }
    }

    pub fn add(&mut self, parent: NodeId, name: &str, fields: impl NodeClass) -> NodeId {
        let id = self.create_named(name, fields).unwrap();
        self.add_child(parent, id).unwrap();
        id
    }

    /// Adds a node under the root, and forgets what that printed.
    pub fn top(&mut self, name: &str, fields: impl NodeClass) -> NodeId {
        let id = self.add(self.root(), name, fields);
        self.log();
        id
    }

    pub fn frame(&mut self) {
        self.advance_tree(FRAME).unwrap();
    }

    /// The prints since the last call.
    pub fn log(&self) -> String {
        self.prints.take().join(" ")
    }

    /// The names of the probes that got `event` since the last call.
    pub fn got(&self, event: &str) -> String {
        let prints = self.prints.take();
        let names = prints.iter().filter_map(|print| print.strip_suffix(event)?.strip_suffix('.'));
        names.collect::<Vec<_>>().join(" ")
    }

    /// The warnings since the last call, without the project's folder.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.take().iter().map(|warning| self.relative(warning)).collect()
    }

    pub fn relative(&self, message: impl ToString) -> String {
        let folder = self.library().directory().join("");
        message.to_string().replace(folder.to_str().unwrap(), "")
    }

    pub fn names(&self, ids: impl IntoIterator<Item = NodeId>) -> String {
        ids.into_iter().map(|id| self[id].name()).collect::<Vec<_>>().join(" ")
    }

    pub fn at(&self, from: NodeId, path: &str) -> NodeId {
        self.find_node(from, path).unwrap_or_else(|| panic!("no node at {path}"))
    }

    pub fn unit(&mut self, from: NodeId, path: &str) -> &mut Unit {
        let id = self.at(from, path);
        self.get_mut(id).unwrap()
    }

    pub fn write(&self, path: &str, text: impl AsRef<[u8]>) {
        std::fs::write(self.folder.path().join(path), text).unwrap();
        self.library().forget_scenes();
    }

    /// Writes a scene file with these sections after `:format`.
    pub fn write_scene(&self, path: &str, sections: &str) {
        self.write(path, scene(sections));
    }

    pub fn try_open(&mut self, path: &str) -> Result<NodeId, String> {
        let root = self.library().load_scene(path).and_then(|scene| self.instantiate(&scene));
        root.map_err(|error| self.relative(error))
    }

    pub fn open(&mut self, path: &str) -> NodeId {
        self.try_open(path).unwrap()
    }

    /// The sections that saving `root` writes after `:format`, on one line.
    pub fn saved(&self, root: NodeId) -> String {
        sections(self.pack_scene(root).unwrap().records())
    }
}

impl Deref for World {
    type Target = Tree;

    fn deref(&self) -> &Tree {
        &self.tree
    }
}

impl DerefMut for World {
    fn deref_mut(&mut self) -> &mut Tree {
        &mut self.tree
    }
}

pub fn scene(sections: &str) -> String {
    format!("(:scene :format 1\n{sections})")
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn sections(records: &Records) -> String {
    let text = one_line(&file::write_records(records));
    text.split_once(":format 1 ").unwrap().1.strip_suffix(')').unwrap().into()
}

pub fn read(text: &str) -> Result<Records> {
    file::read_records(text, Path::new("a.scene"))
}

pub fn format(text: &str) -> String {
    file::write_records(&read(text).unwrap())
}

pub fn cause<T>(result: Result<T>) -> String {
    result.err().expect("it was not refused").cause().into()
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 500,
        ..Config::default()
    }
}

/// A callback that prints `text`.
pub fn says(text: &'static str) -> impl Fn(&mut Tree) -> Result<()> {
    move |tree| {
        tree.print(text);
        Ok(())
    }
}

/// The two kinds of tree that have frames only when they ask.
pub fn sleeping_worlds() -> [World; 2] {
    let editing = TreeOptions { mode: Mode::Edit, ..Default::default() };
    [editing, TreeOptions { low_processor_mode: true, ..Default::default() }].map(World::with)
}
