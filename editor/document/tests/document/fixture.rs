use std::sync::Arc;

use pyssel_document::{Document, Workspace};
use pyssel_replay::Run;
use pyssel_scene::{Node, NodeId, ProjectPath, RecordId, Res, Resource, Tree};
use pyssel_scene_2d::Node2D;
use tempfile::TempDir;

#[derive(Resource, Default)]
#[class(name = "game::stats")]
pub struct Stats {
    #[property]
    pub health: u32,
}

#[derive(Node, Default)]
#[class(name = "game::enemy")]
#[signal(died)]
pub struct Enemy {
    #[base]
    node: Node2D,
    #[property]
    stats: Res<Stats>,
    #[property]
    pub target: Option<NodeId>,
    #[property]
    friends: Vec<NodeId>,
}

const BAT: &str = r#"(:scene :format 1 :root
 ((game::enemy :name "bat" :rotation 0.5d0 :target (:node "wing"))
  :children ((pyssel/scene-2d:node-2d :name "wing"))))"#;

/// In the standard layout, with some of all that a scene can hold.
pub const LEVEL: &str = r#";;;; A Pyssel scene file.  -*- mode: lisp -*-
;; By the river.
(:scene
 :format 1
 :resources ((1 :embedded (game::stats :health 6)) (2 :file "bat.scene") (7 :file "spare.scene"))
 :root
 ((pyssel/scene-2d:node-2d :name "level")
  :children
  ((pyssel/scene-2d:node-2d :name "player" :rotation 1.0d0)
   ;; The boss.
   (game::enemy
    :name "ogre"
    :stats (:resource 1)
    :target (:node "../player")
    :friends (:list (:node "../bat/wing") (:node "../ghost")))
   ((:instance 2 :name "bat")
    :groups (:flying)
    :changes ((("wing" :rotation 2.0d0)
               :children
               ((pyssel/scene-2d:node-2d :name "claw")))
              ("tail" :rotation 3.0d0)))
   (mystery::ghost :name "ghost" :haunts (:node "../ogre") :mood 1/3)))
 :connections (("ogre" game::died "player" game::cheer)))
"#;

pub fn path(text: &str) -> ProjectPath {
    ProjectPath::new(text).unwrap()
}

/// A workspace with `LEVEL` open.
pub fn level() -> (TempDir, Workspace) {
    let folder = TempDir::new().unwrap();
    for (name, text) in [("bat.scene", BAT), ("spare.scene", BAT), ("level.scene", LEVEL)] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let workspace = reopen(&folder);
    (folder, workspace)
}

pub fn reopen(folder: &TempDir) -> Workspace {
    let registry = pyssel_ui::registry().with_class::<Enemy>().with_class::<Stats>();
    let mut workspace = Workspace::open(folder.path(), Arc::new(registry)).unwrap();
    workspace.open_scene(&path("level.scene")).unwrap();
    workspace
}

pub fn merged(versions: [&str; 3]) -> pyssel_document::Merged {
    let versions = versions.map(|text| pyssel_document::Text { text, name: "level".as_ref() });
    pyssel_document::merge(versions, &pyssel_scene_2d::registry()).unwrap()
}

pub fn turn(document: &mut Document, node: &str, rotation: f64) {
    let holder = pyssel_document::Holder::Node(record(document, node));
    document.set_property(holder, "rotation", pyssel_scene::Value::Double(rotation)).unwrap();
}

/// Changes a file as another program would.
pub fn replace_in(folder: &TempDir, file: &str, from: &str, to: &str) {
    let text = std::fs::read_to_string(folder.path().join(file)).unwrap();
    assert!(text.contains(from), "no {from} in\n{text}");
    std::fs::write(folder.path().join(file), text.replace(from, to)).unwrap();
}

/// A run of the active scene as it is now, which has yet to start.
pub fn new_run(workspace: &Workspace) -> (Run, Tree) {
    let scene = workspace.active().path().cloned();
    let follower = workspace.follower(&scene);
    Run::new(workspace.sources(scene, &follower, Default::default()), |_| {})
}

pub fn record(document: &Document, path: &str) -> RecordId {
    let records = document.records();
    records.descendants(records.root()).find(|&id| records.path_of(id) == path).unwrap()
}

pub fn select(document: &mut Document, paths: &[&str]) {
    document.selection = paths.iter().map(|path| record(document, path)).collect();
}

#[track_caller]
pub fn assert_saves(document: &Document, text: &str) {
    let saved = document.text();
    assert!(
        saved.split_whitespace().collect::<Vec<_>>().join(" ").contains(text),
        "no {text} in\n{saved}"
    );
}
