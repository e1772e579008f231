use std::cell::RefCell;
use std::fs;
use std::rc::Rc;

use pyssel_scene::{Error, Library, Message, Mode, NodeId, Registry, Tree, TreeOptions};
use pyssel_script::{Scripts, evaluate};
use tempfile::TempDir;

/// A project in a scratch folder, and a tree that runs its scripts.
pub struct Game {
    pub tree: Tree,
    pub scripts: Scripts,
    pub folder: TempDir,
    output: Rc<RefCell<Vec<String>>>,
}

impl Game {
    /// With one script, `main.luau`, which must load.
    pub fn new(source: &str) -> Self {
        Self::with(&[("main.luau", source)], pyssel_scene_2d::registry())
    }

    pub fn editing(source: &str) -> Self {
        let mut game = Self::new(source);
        game.tree.set_mode(Mode::Edit);
        game
    }

    pub fn with(files: &[(&str, &str)], base: Registry) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let scripts = Scripts::load(folder.path(), base);
        assert!(scripts.errors().is_empty(), "{:?}", scripts.errors());
        let library = Library::new(folder.path(), scripts.registry());
        let (mut tree, output) =
            (Tree::new(library, TreeOptions::default()), Rc::<RefCell<Vec<_>>>::default());
        let sink = output.clone();
        tree.set_output(move |message| {
            sink.borrow_mut().push(match message {
                Message::Print(text) => text,
                Message::Warning(warning) => {
                    format!("{} [{}]", warning.error.cause(), warning.kind)
                }
            });
        });
        Self { tree, scripts, folder, output }
    }

    /// Adds a node under the root.
    pub fn add(&mut self, class: &str) -> NodeId {
        let class = self.scripts.registry().class(class.into()).unwrap();
        let id = self.tree.create_of_class(class).unwrap();
        self.tree.add_child(self.tree.root(), id).unwrap();
        id
    }

    pub fn frame(&mut self) {
        self.tree.advance_tree(1.0).unwrap();
    }

    /// Writes a script, as the editor's Save does.
    pub fn save(&mut self, name: &str, source: &str) {
        fs::write(self.folder.path().join(name), source).unwrap();
        assert!(self.scripts.reload());
        self.tree.redefine(self.scripts.registry());
    }

    /// A console line's results, with `id` as its scene, or its error.
    pub fn ask(&mut self, id: NodeId, line: &str) -> String {
        let results = evaluate(&mut self.tree, Some(id), line);
        results.map_or_else(|error| brief(&error), |results| results.join(" "))
    }

    pub fn eval(&mut self, line: &str) -> String {
        self.ask(self.tree.root(), line)
    }

    pub fn output(&self) -> Vec<String> {
        self.output.take()
    }

    pub fn stopped_by(&self, id: NodeId) -> Option<String> {
        self.tree[id].stopped_by().map(brief)
    }

    pub fn errors(&self) -> Vec<String> {
        self.scripts.errors().values().map(brief).collect()
    }
}

/// As `main.luau:3: cause`.
pub fn brief(error: &Error) -> String {
    let Some(place) = error.place() else { return error.cause().into() };
    let (file, line) =
        (place.file.file_name().unwrap().display(), place.position.map_or(0, |at| at.0));
    format!("{file}:{line}: {}", error.cause())
}

/// The error of a script that does not load.
pub fn refusal(source: &str) -> String {
    let mut game = Game::new("");
    game.save("main.luau", source);
    game.errors().join("\n")
}
