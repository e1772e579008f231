//! Laws that hold whatever is done: undo gives each earlier text back, and the live tree is the one
//! that the saved file would make.

use fastrand::Rng;
use pyssel_document::{Cut, Destination, Document, Holder, RenamePattern, Workspace};
use pyssel_replay::Recording;
use pyssel_scene::{
    Declared, Handle, RecordId, RecordKind, Res, Result, Tree, Typed, Value, dvec2,
};
use pyssel_scene_2d::Node2D;

use crate::fixture::*;

pub fn edit(document: &mut Document, random: &mut Rng, cut: &mut Option<Cut>) -> Result<()> {
    let mut ids: Vec<RecordId> = vec![document.records().root()];
    for index in 0.. {
        let Some(&id) = ids.get(index) else { break };
        ids.extend(document.shown_children(id));
    }
    let is_instance =
        |id: &RecordId| matches!(document.records()[*id].kind, RecordKind::Instance(_));
    let instance = random.choice(ids.iter().copied().filter(is_instance).collect::<Vec<_>>());
    let [one, other, third] = [(); 3].map(|()| ids[random.usize(..ids.len())]);
    document.selection = [one, third].into_iter().take(random.usize(1..=2)).collect();
    let (holder, target) = (Holder::Node(one), document.mirror().node(other));
    match random.u8(..29) {
        0 => document.add_node(one, Node2D::class()).map(drop),
        1 | 2 => document.add_node(one, Enemy::class()).map(drop),
        3 => document
            .add_instance(one, &path(["bat.scene", "spare.scene"][random.usize(..2)]))
            .map(drop),
        4 => document.rename(one, ["wing", "a b", "ogre", "\"\\é"][random.usize(..4)]),
        5 if ids.len() < 60 => document.duplicate_selection(),
        5 | 6 => document.delete_selection().map(drop),
        7 => document.move_selection([
            Destination::Before,
            Destination::After,
            Destination::LastUnder,
        ][random.usize(..3)](other)),
        8 => document.shift_selection(random.bool()),
        9 => document.set_property(holder, "position", Value::Vector(dvec2(random.f64(), 2.0))),
        10 => document.set_property(holder, "target", target.to_value()),
        11 => document.set_property(
            holder,
            "stats",
            Res::new(Stats { health: random.u32(..3) }).to_value(),
        ),
        12 => match document.property(holder, "stats") {
            Some(Value::Ref(Handle::Resource(stats)))
                if let Some(holder) = document.holder_of(&stats) =>
            {
                document.set_property(holder, "health", Value::Integer(random.i64(0..3)))
            }
            _ => Ok(()),
        },
        13 => document.revert_property(
            holder,
            ["position", "target", "stats", "rotation"][random.usize(..4)],
        ),
        14 => document.set_grouped(&[one], random.bool()),
        15 if ids.len() < 60 => {
            let text = document.copy_selection()?;
            document.paste(other, &text).map(drop)
        }
        15 | 16 => document.cut_selection().map(|new| *cut = Some(new)),
        26 => cut.take().map_or(Ok(()), |cut| document.paste_cut(one, &cut).map(drop)),
        27 => document.set_in_group(one, "flying".into(), random.bool()),
        17 => {
            let template = ["n-{n}", "wing", "{parent} {name}"][random.usize(..3)].into();
            document.rename_selection(&RenamePattern { template, ..Default::default() })
        }
        18 => document.change_class([Node2D::class(), Enemy::class()][random.usize(..2)]),
        19 => document.make_root(one),
        20 => document.save_branch(one, &path(&format!("parts/{}.scene", random.u32(..)))),
        21 | 22 => {
            document.selection = instance.into_iter().chain(random.bool().then_some(one)).collect();
            document.make_local()
        }
        23..=25 => document.set_editable_children(instance.as_slice(), random.u8(..4) > 0),
        _ => document.set_locked(&[one], random.bool()),
    }
}

/// Each live node's path, class, groups, properties and metadata.
fn live_tree(document: &Document) -> Vec<String> {
    describe_tree(document.mirror().tree())
}

fn describe_tree(tree: &Tree) -> Vec<String> {
    let describe = |value: &Value| {
        value.map_refs::<Handle>(|handle| match handle {
            Handle::Node(id) => tree.node_path(*id).to_value(),
            Handle::Resource(resource) => format!("{:?}", resource.saved_fields()).to_value(),
        })
    };
    let line = |id| {
        let known = tree
            .properties(id)
            .unwrap()
            .into_iter()
            .filter(|(name, _)| tree[id].class().property(*name).is_some());
        let values: Vec<_> = known
            .chain(tree[id].all_meta().iter().cloned())
            .map(|(name, value)| (name, describe(&value)))
            .collect();
        format!(
            "{} {} {:?} {values:?}",
            tree.node_path(id),
            tree[id].class_name(),
            tree[id].groups()
        )
    };
    tree.descendants(tree.root()).map(line).collect()
}

fn assert_is_as_its_file_would_be(workspace: &Workspace) {
    assert_eq!(assert_shows_its_file(workspace).text(), workspace.active().text());
}

/// Returns the scene as it opens from its text.
pub fn assert_shows_its_file(workspace: &Workspace) -> Document {
    let (library, file) = (workspace.library(), path("copy.scene"));
    std::fs::write(library.file(&file), workspace.active().text()).unwrap();
    let reopened = Document::open(library, workspace.project(), &file).unwrap();
    let [shown, expected] = [workspace.active(), &reopened].map(live_tree);
    for (shown, expected) in shown.iter().zip(&expected) {
        assert_eq!(shown, expected, "after {:?}", workspace.active().undo_label());
    }
    assert_eq!(shown.len(), expected.len());
    reopened
}

#[test]
fn random_edits_undo_to_each_earlier_text_and_redo_to_the_last() {
    // The last two make a root of its twin.
    for seed in (0..12).chain([98, 190]) {
        let ((_folder, mut workspace), mut random) = (level(), Rng::with_seed(seed));
        let (mut texts, mut cut) = (vec![LEVEL.to_owned()], None);
        for _ in 0..200 {
            let refused = edit(workspace.active_mut(), &mut random, &mut cut).is_err();
            let text = workspace.active().text();
            assert!(!refused || Some(&text) == texts.last(), "seed {seed}");
            texts.push(text);
            assert_is_as_its_file_would_be(&workspace);
        }
        texts.dedup();
        assert!(texts.len() > 40, "seed {seed} made few edits");
        let mut passed = vec![workspace.active().text()];
        while workspace.active().undo_label().is_some() {
            workspace.active_mut().undo();
            passed.push(workspace.active().text());
            assert_is_as_its_file_would_be(&workspace);
        }
        passed.iter().zip(texts.iter().rev()).for_each(|(a, b)| assert_eq!(a, b, "seed {seed}"));
        assert_eq!(passed.len(), texts.len(), "seed {seed}");
        while workspace.active().redo_label().is_some() {
            workspace.active_mut().redo();
        }
        assert_eq!(Some(&workspace.active().text()), texts.last());
    }
}

#[test]
fn a_game_that_follows_random_edits_and_undos_is_as_one_that_starts_after_them() {
    for seed in 0..12 {
        let ((_folder, mut workspace), mut random) = (level(), Rng::with_seed(seed));
        let (scene, mut cut) = (Some(path("level.scene")), None);
        let (mut follower, mut recording) = (workspace.follower(&scene), Recording::default());
        let start = |workspace: &Workspace| {
            let (mut run, mut tree) = new_run(workspace);
            run.settle(&mut tree, &Recording::default()).unwrap();
            (run, tree)
        };
        let (mut run, mut game) = start(&workspace);
        for step in 0..150 {
            for _ in 0..random.usize(1..3) {
                match random.u8(..8) {
                    0 => workspace.active_mut().undo(),
                    _ => _ = edit(workspace.active_mut(), &mut random, &mut cut),
                }
            }
            recording
                .changes
                .extend(follower.changes(&workspace).into_iter().map(|edit| (0, edit)));
            run.settle(&mut game, &recording).unwrap();
            let (_, fresh) = start(&workspace);
            let [followed, expected] = [&game, &fresh].map(describe_tree);
            let label = workspace.active().undo_label();
            for (followed, expected) in followed.iter().zip(&expected) {
                assert_eq!(followed, expected, "seed {seed}, step {step}, {label:?}");
            }
            assert_eq!(followed.len(), expected.len(), "seed {seed}, step {step}, {label:?}");
        }
    }
}
