//! Whatever happens around it, each place in a scene's history goes on naming one scene.

use std::collections::HashMap;
use std::fs;

use fastrand::Rng;
use pyssel_document::{Document, DocumentId, Holder, Text, Workspace, diff};
use pyssel_scene::{Declared, RecordKind, Result, TileId, Value, dvec2, ivec2};
use pyssel_scene_2d::{Rect, TileMapLayer};
use pyssel_ui::AnchorPreset;
use tempfile::TempDir;

use crate::fixture::*;
use crate::random_edits::{assert_shows_its_file, edit};
use crate::regions::ROOMS;

/// The kinds that `edit` leaves out: those of the viewport, of the docks, and of several scenes.
fn other_edit(workspace: &mut Workspace, random: &mut Rng) -> Result<()> {
    let document = workspace.active_mut();
    let records = document.records();
    let ids = Vec::from_iter(records.descendants(records.root()));
    let own = || ids.iter().copied().filter(|&id| records[id].kind != RecordKind::Change);
    let [one, other] = [(); 2].map(|()| random.choice(Vec::from_iter(own())).unwrap());
    let instance = own().filter(|&id| matches!(records[id].kind, RecordKind::Instance(_)));
    let instance = random.choice(Vec::from_iter(instance));
    let layer = own().find(|&id| records[id].kind == RecordKind::Class(TileMapLayer::class().name));
    let (wire, is_small) = (records.connections.first().cloned(), ids.len() < 60);
    let [corner, by] =
        [(); 2].map(|()| ivec2(random.i32(-2..6), random.i32(-1..2)).as_dvec2() * 32.0);
    let area = Rect { min: corner, max: corner + dvec2(96.0, 64.0) };
    let number = random.i64(0..5);
    match random.u8(..19) {
        0 => document.set_meta(one, "note".into(), (number > 0).then_some(Value::Integer(number))),
        1 => document.connect(one.into(), "game::died".into(), other.into(), "game::cheer".into()),
        2 => wire.map_or(Ok(()), |wire| document.disconnect(&wire)),
        3 => document.set_guides(random.usize(..2), &[corner.x]),
        4 => {
            let nodes = document.take_poses(&[one]);
            document.set_poses(&nodes, |node| node.shifted(by))
        }
        5 if let Some(layer) = layer => document.paint_cells(layer, |cells| {
            let tile = (number > 0).then(|| TileId::new(0, number as u16, 0).into());
            (0..8).for_each(|x| cells.set(ivec2(x + random.i32(0..8), 0), tile));
        }),
        6 if let Some(layer) = layer.and_then(|id| document.tile_layer(id)) => {
            document.add_tile_layer(&layer)
        }
        7 => document.transact("Move", |document| {
            let slice = document.lift_region(area);
            document.carry(&slice, by)
        }),
        8 if is_small => document.transact("Copy", |document| {
            let slice = document.duplicate_region(area)?;
            document.carry(&slice, by)
        }),
        9 => {
            let cut = document.cut_region(area)?;
            document.transact("Paste", |own| own.paste_region(&cut.text, by, Some(&cut))).map(drop)
        }
        10 => document.transact("Space", |document| document.insert_space(0, corner.x, by.x)),
        11 => document.add_file(one, &path("bat.scene"), Some(corner)).map(drop),
        12 if let Some(instance) = instance => document.revert_overrides(instance),
        13 if let Some(&first) =
            instance.map(|id| document.overrides(id)).unwrap_or_default().first() =>
        {
            workspace.apply_override(first)
        }
        14 if let Some(instance) = instance => {
            workspace.save_as_variant(instance, &format!("v{}", random.u32(..))).map(drop)
        }
        15 => workspace.evaluate(&format!("scene:children()[1].z_index = {number}")),
        16 => document.add_node(one, pyssel_ui::Control::class()).map(drop),
        17 => document.apply_anchor_preset(AnchorPreset::FullRect, false),
        _ => document.set_property(Holder::Node(one), "z-index", Value::Integer(number)),
    }
}

/// What goes on around the edits.
fn event(folder: &TempDir, workspace: &mut Workspace, random: &mut Rng) -> Result<()> {
    let (id, file) = (workspace.active().id(), workspace.active().path().unwrap().clone());
    let number = random.u32(..);
    match random.u8(..12) {
        0..=3 => (0..random.usize(1..4)).try_for_each(|_| workspace.undo().map(drop)),
        4 | 5 => (0..random.usize(1..4)).try_for_each(|_| workspace.redo()),
        6 => workspace
            .open_scene(&path(["level.scene", "rooms.scene", "bat.scene"][random.usize(..3)])),
        7 => workspace.save(id, &file),
        8 => {
            let old = fs::read_to_string(workspace.library().file(&file)).unwrap();
            let new = old.replacen("(:scene", &format!(";; {number}\n(:scene"), 1);
            fs::write(workspace.library().file(&file), new).unwrap();
            for clash in workspace.refresh().clashes {
                workspace.merge_clash(&clash)?;
            }
            Ok(())
        }
        9 => {
            let mood = ["property(\"number\", 1)", "property(\"string\", \"calm\")", "nil"];
            let class = "local C = class(\"mystery::ghost\", Node2D)";
            let script = format!("{class}\nC.mood = {}\n-- {number}", mood[random.usize(..3)]);
            fs::write(folder.path().join("ghost.luau"), script).unwrap();
            workspace.refresh();
            Ok(())
        }
        // A drag, which whatever comes next is in the middle of.
        _ => {
            let document = workspace.active_mut();
            let root = Holder::Node(document.records().root());
            document.begin("Drag");
            document.set_property(root, "z-index", Value::Integer((number % 100).into()))
        }
    }
}

#[track_caller]
fn assert_same(old: &str, new: &str, when: &str) {
    let [old, new] = [old, new].map(|text| Text { text, name: "scene".as_ref() });
    assert_eq!(diff(old, new).unwrap(), [""; 0], "{when}");
}

/// Each scene's text at each place in its history.
#[derive(Default)]
struct Seen(HashMap<(DocumentId, u64), String>);

impl Seen {
    fn check(&mut self, workspace: &Workspace, when: &str) {
        for scene in workspace.documents().iter().filter(|scene| scene.open_gesture().is_none()) {
            let (place, text) = ((scene.id(), scene.history_position()), scene.text());
            assert_eq!(*self.0.entry(place).or_insert_with(|| text.clone()), text, "{when}");
            if !scene.is_unsaved() {
                let file = workspace.library().file(scene.path().unwrap());
                assert_same(&fs::read_to_string(file).unwrap(), &text, when);
            }
        }
    }
}

#[test]
fn undo_stays_right_through_drags_tabs_saves_reloads_and_changed_classes() {
    for seed in 0..std::env::var("PYSSEL_SEEDS").map_or(10, |count| count.parse().unwrap()) {
        let ((folder, mut workspace), mut random) = (level(), Rng::with_seed(seed));
        fs::write(folder.path().join("rooms.scene"), ROOMS).unwrap();
        workspace.open_scene(&path(["level.scene", "rooms.scene"][seed as usize % 2])).unwrap();
        let (mut seen, mut cut) = (Seen::default(), None);
        seen.check(&workspace, "at first");
        for step in 0..200 {
            _ = match random.u8(..3) {
                0 => edit(workspace.active_mut(), &mut random, &mut cut),
                1 => other_edit(&mut workspace, &mut random),
                _ => event(&folder, &mut workspace, &mut random),
            };
            seen.check(&workspace, &format!("seed {seed}, step {step}"));
            assert_shows_its_file(&workspace);
        }
        // A step of two scenes waits for the later steps of both.
        let scenes = Vec::from_iter(workspace.documents().iter().map(Document::id));
        for id in scenes.iter().cycle().take(20 * scenes.len()) {
            workspace.activate(*id).unwrap();
            while workspace.active().undo_label().is_some() && workspace.undo().is_ok() {
                seen.check(&workspace, &format!("seed {seed}, undoing"));
            }
        }
        assert!(
            workspace.documents().iter().all(|scene| scene.history_position() == 0),
            "seed {seed}"
        );
        assert!(seen.0.len() > 30, "seed {seed} made few edits");
    }
}
