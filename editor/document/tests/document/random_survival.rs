//! What nothing can use outlasts any edit, a save, `fmt` and a merge.

use std::fs;

use fastrand::Rng;
use pyssel_document::{Workspace, formatted};
use tempfile::TempDir;

use crate::fixture::*;
use crate::random_edits::edit;

const TROUBLED: &str = r#";; top-comment
(:scene :format 1
 :resources ((1 :embedded (game::stats :health "mistyped-in-resource" :unknown-in-resource 1))
             (2 :file "bat.scene") (3 :file "missing-image.png") (4 :file "missing-scene.scene")
             (5 :embedded (mystery::unknown-resource :held-by-unknown-resource (:resource 6)))
             (6 :file "missing-sound.wav"))
 :root
 ((pyssel/scene-2d:node-2d :name "level")
  :children
  (;; node-comment
   (pyssel/scene-2d:sprite-2d :name "player" :texture (:resource 3) :z-index "mistyped-value")
   ((game::enemy :name "ogre" :unknown-property 1/3 :friends (:list (:node "../dangling-friend"))
                 :loot (:resource 1) :charm (:resource 5))
    :meta (:note (:node "../dangling-in-meta")))
   ((:instance 2 :name "bat" :unknown-override t)
    :changes (#| change-comment |#
              (("orphaned-change" :orphaned-value 3.0d0)
               :children ((pyssel/scene-2d:node-2d :name "claw" :under-an-orphan 1)))))
   ((:instance 4 :name "lost" :value-of-missing-scene 2)
    :changes (("arm" :change-in-missing-scene 1)))
   (mystery::unknown-class :name "ghost" :value-of-unknown-class (:list 1 "two" :three))))
 :connections (("ogre" game::died "player" game::unknown-method)
               ("ogre" game::unknown-signal "bat" game::cheer)
               ("ogre" game::died "dangling-end" game::cheer)))
"#;

/// These go only with the node that has them.
const ON_NODES: &str = "node-comment change-comment mistyped-value unknown-property \
    unknown-override orphaned-change orphaned-value under-an-orphan value-of-missing-scene \
    change-in-missing-scene value-of-unknown-class";
/// These may also go with a node that leads to them.
const LINKED: &str = "mistyped-in-resource unknown-in-resource missing-image.png \
    missing-scene.scene mystery::unknown-resource held-by-unknown-resource missing-sound.wav \
    dangling-friend dangling-in-meta dangling-end unknown-method unknown-signal";

fn keepsakes() -> impl Iterator<Item = &'static str> {
    [ON_NODES, LINKED, "top-comment mystery::unknown-class"]
        .into_iter()
        .flat_map(str::split_whitespace)
}

fn troubled() -> (TempDir, Workspace) {
    let (folder, _) = level();
    fs::write(folder.path().join("level.scene"), TROUBLED).unwrap();
    let workspace = reopen(&folder);
    (folder, workspace)
}

/// With the branches that have been saved as scenes.
fn all_text(folder: &TempDir, workspace: &Workspace) -> String {
    let parts = fs::read_dir(folder.path().join("parts")).into_iter().flatten();
    let parts = parts.map(|part| fs::read_to_string(part.unwrap().path()).unwrap());
    parts.chain([workspace.active().text()]).collect()
}

/// Random edits, less those that ask for a keepsake to go. Returns the saved text.
fn edited(seed: u64) -> String {
    let ((folder, mut workspace), mut random, mut cut) = (troubled(), Rng::with_seed(seed), None);
    for step in 0..40 {
        let before = workspace.active().records().clone();
        _ = edit(workspace.active_mut(), &mut random, &mut cut);
        let (text, document) = (all_text(&folder, &workspace), workspace.active());
        let lost = Vec::from_iter(keepsakes().filter(|own| !text.contains(own)));
        let all = before.descendants(before.root());
        let gone = all.filter(|&id| !document.records().is_in_scene(id));
        let gone: String = gone.map(|id| format!("{:?}", before[id])).collect();
        let label = document.undo_label().unwrap_or_default();
        for keepsake in &lost {
            let was_asked = match label {
                "Delete" | "Cut" => gone.contains(keepsake) || LINKED.contains(keepsake),
                _ => label == "Change Class" && *keepsake == "mystery::unknown-class",
            };
            assert!(was_asked, "seed {seed}, step {step}: {label} lost {keepsake}\n{text}");
        }
        if !lost.is_empty() {
            workspace.active_mut().undo();
        }
    }
    let text = workspace.active().text();
    workspace.save(workspace.active().id(), &path("level.scene")).unwrap();
    assert_eq!(reopen(&folder).active().text(), text, "seed {seed}");
    text
}

#[test]
fn missing_things_and_comments_outlast_random_edits_a_save_fmt_and_a_merge() {
    assert!(keepsakes().all(|own| TROUBLED.contains(own)));
    let (_folder, workspace) = troubled();
    for seed in 0..30 {
        let [ours, theirs] = [2 * seed, 2 * seed + 1].map(edited);
        let tidied = formatted(&ours, "level".as_ref(), workspace.library()).unwrap();
        let joined = merged([TROUBLED, &ours, &theirs]).text;
        for keepsake in keepsakes().filter(|own| ours.contains(own)) {
            assert!(tidied.contains(keepsake), "seed {seed}: fmt lost {keepsake}");
            assert!(
                joined.contains(keepsake) || !theirs.contains(keepsake),
                "seed {seed}: the merge lost {keepsake}\n{ours}\n{theirs}\n{joined}"
            );
        }
    }
}
