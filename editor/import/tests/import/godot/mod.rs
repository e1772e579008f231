//! Godot's scenes, resources and projects.

mod corpus;
mod nodes;
mod projects;
mod refusals;
mod scenes;
mod tiles;

use pyssel_import::Report;
use pyssel_scene::{DVec2, NodeClass, NodeId, Symbol, Tree};
use pyssel_scene_2d::Tree2D;

use crate::support::Desk;

/// An imported scene, as a game makes it.
struct Level {
    tree: Tree,
    root: NodeId,
    report: Report,
}

/// With a project file, and `art/sheet.png` of 64 by 64 pixels.
fn desk() -> Desk {
    let desk = Desk::default();
    desk.write("project.godot", "config_version=5\n");
    desk.image("art/sheet.png", 64, 64);
    desk
}

/// `ExtResource("sheet")` is declared for the body.
fn write_scene(desk: &Desk, name: &str, body: &str) {
    let sheet = r#"[ext_resource type="Texture2D" path="res://art/sheet.png" id="sheet"]"#;
    desk.write(name, format!("[gd_scene format=3]\n{sheet}\n{body}"));
}

impl Level {
    fn of(desk: &Desk, body: &str) -> Self {
        write_scene(desk, "level.tscn", body);
        Self::from(desk, desk.import(&desk.source("level.tscn")).unwrap())
    }

    fn from(desk: &Desk, report: Report) -> Self {
        let (tree, root) = desk.load(&report.scenes[0]);
        Self { tree, root, report }
    }

    #[track_caller]
    fn id(&self, path: &str) -> NodeId {
        self.tree.find_node(self.root, path).unwrap_or_else(|| panic!("there is no {path}"))
    }

    #[track_caller]
    fn get<T: NodeClass>(&self, path: &str) -> &T {
        self.tree.get(self.id(path)).unwrap()
    }

    fn place(&self, path: &str) -> DVec2 {
        self.tree.global_transform(self.id(path)).translation
    }

    /// As a file spells it.
    fn meta(&self, path: &str, name: &str) -> String {
        self.tree[self.id(path)].meta(name).unwrap().to_string()
    }

    #[track_caller]
    fn assert_notes(&self, node: &str, words: &str) {
        let notes = &self.report.notes;
        assert!(notes.iter().any(|own| own.node == node && own.text.contains(words)), "{notes:#?}");
    }
}
