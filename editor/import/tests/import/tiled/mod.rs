//! Tiled's files.

mod layers;
mod objects;
mod refusals;
mod tile_sets;

use std::sync::Arc;

use glam::{DVec2, IVec2};
use pyssel_import::Report;
use pyssel_scene::{Cell, NodeId, Object, Tree, Value};
use pyssel_scene_2d::{Catalog, TileMapLayer, Tree2D};

use crate::support::Desk;

const SQUARE: &str =
    r#"orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16""#;

/// A set of four by four tiles of 16 pixels, with more inside it.
fn sheet(inside: &str) -> String {
    format!(
        r#"<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16"><image source="sheet.png"/>{inside}</tileset>"#
    )
}

fn layer(name: &str, cells: &str) -> String {
    format!(
        r#"<layer name="{name}" width="2" height="2"><data encoding="csv">{cells}</data></layer>"#
    )
}

fn map(attributes: &str, inside: &str) -> String {
    format!("<map {attributes}>\n{inside}\n</map>")
}

fn desk() -> Desk {
    let desk = Desk::default();
    desk.image("sheet.png", 64, 64);
    desk
}

/// An imported map, in a tree that can be played.
struct Level {
    tree: Tree,
    root: NodeId,
    report: Report,
}

impl Level {
    fn of(desk: &Desk, name: &str, text: &str) -> Self {
        let report = desk.import(&desk.write(name, text)).unwrap_or_else(|error| panic!("{error}"));
        let (mut tree, root) = desk.load(&report.scenes[0]);
        tree.add_child(tree.root(), root).unwrap();
        Self { tree, root, report }
    }

    fn square(desk: &Desk, inside: &str) -> Self {
        Self::of(desk, "map.tmx", &map(SQUARE, inside))
    }

    #[track_caller]
    fn id(&self, path: &str) -> NodeId {
        self.tree.find_node(self.root, path).unwrap_or_else(|| panic!("no node {path}"))
    }

    #[track_caller]
    fn get<T: Object>(&self, path: &str) -> &T {
        self.tree.get(self.id(path)).expect("another class")
    }

    fn at(&self, path: &str) -> DVec2 {
        self.tree.global_transform(self.id(path)).translation
    }

    fn meta(&self, path: &str, name: &str) -> Value {
        self.tree[self.id(path)].meta(name).cloned().unwrap_or_else(|| panic!("no {name}"))
    }

    fn cells(&self, path: &str) -> Vec<(IVec2, Cell)> {
        self.get::<TileMapLayer>(path).cells.iter().collect()
    }

    fn catalog(&self, path: &str) -> Arc<Catalog> {
        self.get::<TileMapLayer>(path).catalog()
    }

    fn notes(&self) -> String {
        Vec::from_iter(self.report.notes.iter().map(ToString::to_string)).join("\n")
    }
}
