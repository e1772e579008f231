//! Edits of many siblings cost in proportion to their number.

use std::time::{Duration, Instant};

use pyssel_document::{Destination, Document, Holder, RenamePattern};
use pyssel_scene::{Declared, Res, Typed};
use pyssel_scene_2d::Node2D;

use crate::fixture::*;

type Operation = fn(&mut Document) -> pyssel_scene::Result<()>;

const OPERATIONS: [(&str, Operation); 8] = [
    ("duplicate", Document::duplicate_selection),
    ("delete", |document| document.delete_selection().map(drop)),
    ("paste", |document| {
        document.paste(document.records().root(), &document.copy_selection()?).map(drop)
    }),
    ("change class", |document| document.change_class(Node2D::class())),
    ("own resources", |document| {
        let ids = document.selection.ids().to_vec();
        document.transact("Make Unique", |document| {
            ids.into_iter().try_for_each(|id| {
                let stats = Res::new(Stats { health: 1 }).to_value();
                document.set_property(Holder::Node(id), "stats", stats)
            })
        })
    }),
    ("move up", |document| document.shift_selection(false)),
    ("reparent", |document| {
        document.move_selection(Destination::LastUnder(record(document, "n0")))
    }),
    ("rename", |document| {
        document.rename_selection(&RenamePattern { template: "m{n}".into(), ..Default::default() })
    }),
];

/// The best of three, of each operation and its undo, on all but the first of `count` siblings.
fn costs(count: usize) -> [Duration; 8] {
    let (folder, mut workspace) = level();
    let nodes: String = (0..count).map(|n| format!("(game::enemy :name \"n{n}\")")).collect();
    let scene = format!("(:scene :format 1 :root ((game::enemy) :children ({nodes})))");
    std::fs::write(folder.path().join("flat.scene"), scene).unwrap();
    workspace.open_scene(&path("flat.scene")).unwrap();
    let document = workspace.active_mut();
    document.select_all();
    document.selection.toggle(record(document, "n0"));
    OPERATIONS.map(|(_, operation)| {
        let once = |_| {
            let start = Instant::now();
            operation(document).unwrap();
            document.undo();
            start.elapsed()
        };
        (0..3).map(once).min().unwrap()
    })
}

#[test]
fn twenty_times_the_siblings_cost_nowhere_near_four_hundred_times_as_much() {
    for (((name, _), few), many) in OPERATIONS.iter().zip(costs(500)).zip(costs(10_000)) {
        println!("{name}: {few:?}, {many:?}");
        assert!(many < few * 120, "{name}: {few:?}, then {many:?}");
    }
}
