use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;
use std::sync::{Arc, Mutex};

pub use pyssel_scene::Button as Input;
pub use pyssel_scene::*;
pub use pyssel_scene_2d::*;
pub use pyssel_ui::{Button, registry, *};

pub const FRAME: f64 = 1.0 / 60.0;

/// Counts what reaches a game.
#[derive(Node, Default)]
#[class(name = "test::player")]
pub struct Player {
    pub unhandled: Vec<InputEvent>,
    pub frames: u32,
    pub steps: u32,
}

#[methods]
impl Player {
    fn unhandled_input(this: &mut This<Self>, event: &InputEvent) -> Result<()> {
        this.unhandled.push(*event);
        Ok(())
    }

    fn process(this: &mut This<Self>, _: f64) -> Result<()> {
        this.frames += 1;
        Ok(())
    }

    fn physics_process(this: &mut This<Self>, _: f64) -> Result<()> {
        this.steps += 1;
        Ok(())
    }
}

/// A tree of 800 by 600, in a project of its own.
pub struct Game {
    pub tree: Tree,
    pub messages: Rc<RefCell<Vec<String>>>,
    pub folder: tempfile::TempDir,
}

impl Game {
    pub fn new() -> Self {
        Self::with(&[], TreeOptions::default())
    }

    pub fn with(files: &[(&str, &str)], options: TreeOptions) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files
            .iter()
            .for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        let scripts =
            pyssel_script::Scripts::load(folder.path(), registry().with_class::<Player>());
        let library = Library::new(folder.path(), scripts.registry());
        assert!(scripts.errors().is_empty(), "{:?}", scripts.errors());
        let mut tree =
            Tree::new(library, TreeOptions { viewport_size: uvec2(800, 600), ..options });
        let messages = Rc::<RefCell<Vec<_>>>::default();
        let sink = messages.clone();
        tree.set_output(move |message| {
            sink.borrow_mut().push(match message {
                Message::Print(text) => text,
                Message::Warning(warning) => warning.to_string(),
            })
        });
        Self { tree, messages, folder }
    }

    /// Starts the first of `files`.
    pub fn playing(files: &[(&str, &str)]) -> Self {
        let mut game = Self::with(files, TreeOptions::default());
        game.change_scene_to_file(files[0].0).unwrap();
        game.frames(1);
        game
    }

    pub fn add<T: NodeClass>(&mut self, parent: impl Into<Option<NodeId>>, fields: T) -> NodeId {
        let (parent, id) = (parent.into().unwrap_or(self.root()), self.create(fields).unwrap());
        self.add_child(parent, id).unwrap();
        id
    }

    /// Under the root, at a place on the screen.
    pub fn put<T: NodeClass>(&mut self, fields: T, [x, y, width, height]: [f64; 4]) -> NodeId {
        let id = self.add(None, fields);
        self.call(id, "set-rect", &[dvec2(x, y).to_value(), dvec2(width, height).to_value()])
            .unwrap();
        id
    }

    pub fn node(&self, path: &str) -> NodeId {
        self.find_node(self.current_scene().unwrap(), path).expect(path)
    }

    pub fn of<T: NodeClass>(&self, id: NodeId) -> &T {
        self.get(id).unwrap()
    }

    pub fn edit<T: NodeClass>(&mut self, id: NodeId) -> &mut T {
        self.get_mut(id).unwrap()
    }

    pub fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.advance_tree(FRAME).unwrap());
    }

    pub fn rect(&mut self, id: NodeId) -> Rect {
        self.frames(1);
        self.of::<Control>(id).area().transformed(&self.global_transform(id))
    }

    pub fn point(&mut self, at: DVec2) {
        self.push_input(&InputEvent::MouseMoved(at));
    }

    pub fn hold(&mut self, button: Input, pressed: bool) {
        self.push_input(&InputEvent::Button { button, pressed });
    }

    pub fn tap(&mut self, button: Input) {
        self.hold(button, true);
        self.hold(button, false);
        self.frames(1);
    }

    pub fn keys(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.tap(Input::Key(key)));
    }

    pub fn chord(&mut self, modifier: Key, key: Key) {
        self.hold(Input::Key(modifier), true);
        self.keys(&[key]);
        self.hold(Input::Key(modifier), false);
    }

    pub fn click_at(&mut self, at: DVec2) {
        self.point(at);
        self.tap(LEFT);
    }

    pub fn click(&mut self, id: NodeId) {
        let centre = self.rect(id).centre();
        self.click_at(centre);
    }

    pub fn focused(&self) -> Option<&str> {
        focused_control(self).map(|id| self[id].name())
    }

    /// What a signal has passed so far: the first argument of each emit.
    pub fn listen(&mut self, id: NodeId, signal: &str) -> impl Fn() -> Vec<String> + use<> {
        let heard = Arc::<Mutex<Vec<_>>>::default();
        let sink = heard.clone();
        let note = move |_: &mut Tree, arguments: &[Value]| {
            let first = arguments.first().cloned().unwrap_or_default();
            sink.lock()
                .unwrap()
                .push(first.as_real().map_or_else(|| first.to_string(), |x| x.to_string()));
            Ok(())
        };
        self.connect_closure(id, signal, note).unwrap();
        move || heard.lock().unwrap().clone()
    }

    /// Whether the picture has changed since this was last asked.
    pub fn redraws(&mut self) -> bool {
        let changed = self.prepare_viewport();
        self.draw_viewport(&mut Frame::default());
        changed
    }
}

pub const LEFT: Input = Input::Mouse(MouseButton::Left);

impl Deref for Game {
    type Target = Tree;

    fn deref(&self) -> &Tree {
        &self.tree
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Tree {
        &mut self.tree
    }
}

/// A warning that a test has not taken is a failure.
impl Drop for Game {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(self.messages.take(), [""; 0]);
        }
    }
}

pub fn block(width: f64, height: f64) -> ColorRect {
    let control = Control { custom_minimum_size: dvec2(width, height), ..Control::default() };
    ColorRect { control, color: Color::WHITE }
}
