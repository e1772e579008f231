//! Levels for the tests of physics and behaviours, drawn as text.

use crate::support::*;

pub const STEP: f64 = 1.0 / 60.0;
/// Solid, one-way, a slope up and one down, the halves of a gentle slope, a hazard, solid spikes.
const MARKS: &str = "#-/\\12~^";

pub fn tile_set() -> Res<TileSet> {
    let mut source = TileSource { tile_size: Some(dvec2(16.0, 16.0)), ..Default::default() };
    for (column, mark) in MARKS.chars().enumerate() {
        source.tiles = source.tiles_with([U16Vec2::new(column as u16, 0)], |_, tile| {
            tile.collision = match mark {
                '/' => Collision::Slope { left: 0.0, right: 1.0 },
                '\\' => Collision::Slope { left: 1.0, right: 0.0 },
                '1' => Collision::Slope { left: 0.0, right: 0.5 },
                '2' => Collision::Slope { left: 0.5, right: 1.0 },
                '~' => Collision::None,
                _ => Collision::Solid,
            };
            tile.one_way = mark == '-';
            tile.damage = f64::from("~^".contains(mark));
        });
    }
    Res::new(TileSet::new(dvec2(16.0, 16.0), [source]))
}

pub fn cell(mark: char) -> Option<Cell> {
    MARKS.find(mark).map(|column| TileId::new(0, column as u16, 0).into())
}

/// A layer of 16-pixel cells, with one row for each line.
pub fn layer(rows: &[impl AsRef<str>]) -> TileMapLayer {
    let mut layer = TileMapLayer { tile_set: Some(tile_set()), ..Default::default() };
    for (y, row) in rows.iter().enumerate() {
        for (x, mark) in row.as_ref().chars().enumerate() {
            layer.cells.set(IVec2::new(x as i32, y as i32), cell(mark));
        }
    }
    layer
}

/// A tree that fails its test at any warning.
pub fn strict(mut tree: Tree) -> Tree {
    tree.set_output(|message| {
        if let Message::Warning(warning) = message {
            eprintln!("{warning}");
            WARNED.set(true);
        }
    });
    tree
}

thread_local!(static WARNED: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });

pub fn level(rows: &[impl AsRef<str>]) -> (Tree, NodeId) {
    let mut tree = strict(tree());
    let ground = top(&mut tree, layer(rows));
    (tree, ground)
}

/// Adds a node of a class at a place, with some of its fields changed.
pub fn put<T: NodeClass + Default>(
    tree: &mut Tree,
    at: (f64, f64),
    change: impl FnOnce(&mut T),
) -> NodeId {
    let mut fields = T::default();
    change(&mut fields);
    let id = tree.create(fields).unwrap();
    node(tree, id).position = at.into();
    tree.add_child(tree.current_scene().unwrap_or(tree.root()), id).unwrap();
    id
}

pub fn run(tree: &mut Tree, frames: u32) {
    (0..frames).for_each(|_| tree.advance_tree(STEP).unwrap());
    assert!(!WARNED.get(), "the tree gave a warning");
}

pub fn at(tree: &Tree, id: NodeId) -> DVec2 {
    tree.global_transform(id).translation
}

pub fn ask(tree: &mut Tree, id: NodeId, method: &str) -> Value {
    tree.call(id, method, &[]).unwrap()
}

pub fn is(tree: &mut Tree, id: NodeId, method: &str) -> bool {
    !ask(tree, id, method).is_nil()
}

/// Counts a signal's emits.
pub fn count(tree: &mut Tree, id: NodeId, signal: &str) -> impl Fn() -> u32 + use<> {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
    let heard = std::sync::Arc::new(AtomicU32::new(0));
    let hear = heard.clone();
    tree.connect_closure(id, signal, move |_, _| Ok(_ = hear.fetch_add(1, Relaxed))).unwrap();
    move || heard.load(Relaxed)
}

#[track_caller]
pub fn assert_near(actual: DVec2, expected: (f64, f64), within: f64) {
    assert!(actual.distance(expected.into()) <= within, "{actual} is not {expected:?}");
}
