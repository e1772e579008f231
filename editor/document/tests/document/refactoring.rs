//! Renames and moves that reach other files, open or closed.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use pyssel_document::{Destination, Holder, Plan, Workspace};
use pyssel_scene::{Handle, Registry, Result, Value, file};
use tempfile::TempDir;

use crate::fixture::{assert_saves, path, record, select, turn};

const NODE: &str = "pyssel/scene-2d:node-2d";

const SCRIPT: &str = r#"local Mood = class("game::mood", Resource)
Mood.speed = property("number", 1)

local Bat = class("game::bat", Node2D)
Bat.speed = property("number", 10)
Bat.target = property("Node?")
Bat.mood = property("Mood?")
Bat.skin = property("string", "", { file = { "resource" } })
Bat.died = signal()

function Bat.cheer(self: Bat)
	-- The speed of a Bat.
	print(`{self.speed}`, self.mood.speed, (self.target :: any).speed)
	tree.instantiate("actors/bat.scene")
	tree.load("actors/" .. "calm.resource")
	self:get_node("wing")
end
"#;

const FILES: [(&str, &str); 9] = [
    (
        "project.pyssel",
        r#"(:project :format 1 :name "Bats" :main-scene "level.scene" :autoloads (("pet" "actors/bat.scene") ("boss" game::bat)))"#,
    ),
    ("actors/bat.luau", SCRIPT),
    ("giant.luau", "local Giant = class(\"game::giant\", Bat)\n"),
    ("actors/calm.resource", "(:resource :format 1 :root (game::mood :speed 3.0d0))"),
    (
        "actors/bat.scene",
        r#"(:scene :format 1 :resources ((1 :file "actors/calm.resource")) :root
        ((game::bat :name "bat" :speed 20.0d0 :mood (:resource 1))
         :children (((NODE :name "wing") :children ((game::bat :name "tip"))) (NODE :name "body"))))"#,
    ),
    (
        "red-bat.scene",
        r#"(:scene :format 1 :resources ((1 :file "actors/bat.scene")) :root
        ((:instance 1 :name "red" :skin "actors/calm.resource")
         :changes ((("wing" :rotation 1.0d0) :children ((NODE :name "claw"))))
         :children ((NODE :name "horn"))))"#,
    ),
    (
        "cave.scene",
        r#"(:scene :format 1 :resources ((1 :file "red-bat.scene")) :root
        ((NODE :name "cave") :children (((:instance 1 :name "red") :changes (("horn" :rotation 4.0d0))))))"#,
    ),
    (
        "level.scene",
        r#"(:scene :format 1 :resources ((1 :file "cave.scene")) :root
        ((NODE :name "level") :children
         (((:instance 1 :name "cave")
           :changes (("red/wing/tip" :speed 30.0d0) ("red/wing/claw" :rotation 2.0d0) ("red/horn" :rotation 5.0d0)))
          (game::giant :name "giant" :speed 40.0d0 :target (:node "../cave/red/wing"))))
        :connections (("cave/red/wing/tip" game::died "giant" game::cheer)))"#,
    ),
    (
        "run.replay",
        "; Ours.\n(format . 1)\n(scene . \"level.scene\")\n(seed . 0)\n(exactly \"level.scene\" \"cave/red/wing/tip\" \"speed\" \"30\")\n(end . 1)\n",
    ),
];

pub fn project() -> (TempDir, Workspace) {
    let folder = TempDir::new().unwrap();
    std::fs::create_dir(folder.path().join("actors")).unwrap();
    for (name, text) in FILES {
        std::fs::write(folder.path().join(name), text.replace("NODE", NODE)).unwrap();
    }
    let workspace = open(folder.path());
    assert_eq!(workspace.script_errors().next(), None);
    (folder, workspace)
}

pub fn open(folder: &Path) -> Workspace {
    Workspace::open(folder, Arc::new(pyssel_scene_2d::registry())).unwrap()
}

/// Each file's text, and each folder with none.
pub fn on_disk(folder: &Path) -> BTreeMap<String, String> {
    let text = |entry: file::DirEntry| std::fs::read_to_string(entry.path()).unwrap_or_default();
    file::project_entries(folder).map(|(path, entry)| (path.to_string(), text(entry))).collect()
}

#[track_caller]
fn assert_has(folder: &TempDir, file: &str, text: &str) {
    let read = std::fs::read_to_string(folder.path().join(file)).unwrap();
    assert!(
        read.split_whitespace().collect::<Vec<_>>().join(" ").contains(text),
        "no {text} in\n{read}"
    );
}

/// Every scene makes its nodes with nothing dropped or missing.
#[track_caller]
fn assert_whole(folder: &TempDir) {
    let workspace = open(folder.path());
    assert_eq!(workspace.script_errors().next(), None);
    let (library, registry): (_, &Registry) = (workspace.library(), workspace.library().registry());
    for scene in workspace.files().paths().filter(|path| path.is_scene()) {
        let warnings = library.scene(scene).unwrap().instantiate(registry).unwrap().warnings;
        assert!(warnings.is_empty(), "{scene}: {warnings:?}");
    }
}

pub fn moving(workspace: &Workspace, from: &str, to: &str) -> Result<Plan> {
    workspace.plan_move(&[(path(from), path(to))])
}

pub fn apply(workspace: &mut Workspace, plan: impl FnOnce(&Workspace) -> Result<Plan>) {
    let plan = plan(workspace).unwrap();
    workspace.apply(plan).unwrap();
}

fn refusal(plan: Result<Plan>) -> String {
    plan.err().expect("it is refused").to_string()
}

fn rename(workspace: &mut Workspace, node: &str, name: &str) {
    let id = record(workspace.active(), node);
    workspace.active_mut().rename(id, name).unwrap();
    apply(workspace, |own| Ok(own.plan_after_node_moves()?.unwrap()));
}

#[test]
fn a_folder_moves_with_all_that_names_it_and_undo_restores_every_byte() {
    let (folder, mut workspace) = project();
    let before = on_disk(folder.path());
    let plan = moving(&workspace, "actors", "cast/flying").unwrap();
    let titles: Vec<_> = plan.files.iter().map(|own| &*own.title).collect();
    assert_eq!(titles, ["actors/bat.luau", "actors/bat.scene", "project.pyssel", "red-bat.scene"]);
    assert_eq!(on_disk(folder.path()), before);
    workspace.apply(plan).unwrap();
    assert_whole(&folder);
    assert_has(
        &folder,
        "cast/flying/bat.luau",
        r#"instantiate("cast/flying/bat.scene") tree.load("cast/flying/" .."#,
    );
    assert_has(&folder, "red-bat.scene", r#":skin "cast/flying/calm.resource""#);
    assert_has(&folder, "project.pyssel", r#"("pet" "cast/flying/bat.scene")"#);
    let moved = on_disk(folder.path());
    apply(&mut workspace, |own| moving(own, "level.scene", "one.scene"));
    assert_eq!(workspace.project().main_scene, Some(path("one.scene")));
    assert_has(
        &folder,
        "run.replay",
        r#"; Ours. (format . 1) (scene . "one.scene") (seed . 0) (exactly "one.scene""#,
    );

    assert_eq!(workspace.undo_label(), Some("Rename level.scene"));
    (0..2).for_each(|_| _ = workspace.undo().unwrap());
    assert_eq!((on_disk(folder.path()), workspace.undo_label()), (before, None));
    workspace.redo().unwrap();
    assert_eq!(on_disk(folder.path()), moved);
}

#[test]
fn a_path_that_a_script_puts_together_is_shown() {
    let (_folder, workspace) = project();
    let plan = moving(&workspace, "actors/calm.resource", "actors/still.resource").unwrap();
    assert_eq!(plan.warnings[0].lines, [r#"line 15: tree.load("actors/" .. "calm.resource")"#]);
}

#[test]
fn open_files_follow_and_their_unsaved_edits_stay_unsaved() {
    let (folder, mut workspace) = project();
    let script = workspace.open_script(&path("actors/bat.luau")).unwrap();
    workspace.script_mut(script).unwrap().text += "-- Unsaved.\n";
    let mood = workspace.library().load_resource("actors/calm.resource").unwrap();
    for scene in ["actors/bat.scene", "red-bat.scene", "cave.scene"] {
        workspace.open_scene(&path(scene)).unwrap();
    }
    workspace.set_in_file(&mood, "speed".into(), Some(Value::Double(9.0))).unwrap();
    let root = workspace.active().records().root();
    workspace.active_mut().add_instance(root, &path("actors/bat.scene")).unwrap();
    let (before, draft) = (on_disk(folder.path()), workspace.active().text());

    apply(&mut workspace, |own| moving(own, "actors", "cast"));
    let unsaved = |own: &Workspace| Vec::from_iter(own.unsaved().map(|own| own.1.to_owned()));
    assert_eq!(unsaved(&workspace), ["cave.scene", "calm.resource", "bat.luau"]);
    assert_eq!(workspace.documents()[0].path(), Some(&path("cast/bat.scene")));
    assert_saves(workspace.active(), r#"(2 :file "cast/bat.scene")"#);
    let text = &workspace.scripts()[0].text;
    assert!(text.contains("cast/bat.scene") && text.contains("Unsaved"));
    assert!(!on_disk(folder.path())["cast/bat.luau"].contains("Unsaved"));
    assert_eq!(on_disk(folder.path())["cave.scene"], before["cave.scene"]);
    assert!(workspace.documents().iter().all(|own| own.mirror().take_messages().is_empty()));
    assert_whole(&folder);

    workspace.undo().unwrap();
    assert_eq!((on_disk(folder.path()), workspace.active().text()), (before, draft));
    assert_eq!(unsaved(&workspace), ["cave.scene", "calm.resource", "bat.luau"]);
    workspace.redo().unwrap();
    workspace.save(workspace.active().id(), &path("cave.scene")).unwrap();
    assert_has(&folder, "cast/calm.resource", ":speed 9.0d0");
    // What was saved in between is taken back too.
    workspace.undo().unwrap();
    assert_has(&folder, "cave.scene", r#"(2 :file "actors/bat.scene")"#);
    assert_eq!(unsaved(&workspace), ["bat.luau"]);
    assert_whole(&folder);
}

#[test]
fn a_renamed_or_moved_node_is_followed_through_every_depth() {
    let (folder, mut workspace) = project();
    let before = on_disk(folder.path());
    workspace.open_scene(&path("actors/bat.scene")).unwrap();
    rename(&mut workspace, "wing", "arm");
    assert!(!workspace.active().is_unsaved());
    assert_whole(&folder);
    assert_has(
        &folder,
        "level.scene",
        r#"("red/arm/tip" :speed 30.0d0) ("red/arm/claw" :rotation 2.0d0)"#,
    );
    assert_has(&folder, "level.scene", r#"(:node "../cave/red/arm")"#);
    assert_has(&folder, "level.scene", r#"(("cave/red/arm/tip" game::died"#);

    select(workspace.active_mut(), &["arm"]);
    let body = record(workspace.active(), "body");
    workspace.active_mut().move_selection(Destination::LastUnder(body)).unwrap();
    apply(&mut workspace, |own| Ok(own.plan_after_node_moves()?.unwrap()));
    assert_whole(&folder);
    assert_has(&folder, "run.replay", "cave/red/body/arm/tip");

    // Onto the name of a child that an inheriting scene adds, and that others change.
    rename(&mut workspace, "body", "horn");
    assert_whole(&folder);
    assert_has(&folder, "cave.scene", r#"("horn-2" :rotation 4.0d0)"#);
    assert_has(
        &folder,
        "level.scene",
        r#"("red/horn/arm/claw" :rotation 2.0d0) ("red/horn-2" :rotation 5.0d0)"#,
    );

    // A scene that is opened to look at it goes back with the rest.
    workspace.open_scene(&path("level.scene")).unwrap();
    (0..3).for_each(|_| _ = workspace.undo().unwrap());
    assert_eq!((on_disk(folder.path()), workspace.undo_label()), (before, None));
    assert_saves(workspace.active(), "red/wing/tip");
    assert_eq!(workspace.unsaved().count(), 0);
}

#[test]
fn a_node_that_nothing_names_needs_no_plan_and_one_that_is_saves_its_scene() {
    let (folder, mut workspace) = project();
    workspace.open_scene(&path("actors/bat.scene")).unwrap();
    let body = record(workspace.active(), "body");
    workspace.active_mut().rename(body, "trunk").unwrap();
    assert!(workspace.plan_after_node_moves().unwrap().is_none());
    rename(&mut workspace, "wing", "arm");
    workspace.undo().unwrap();
    assert_has(&folder, "actors/bat.scene", "trunk");
    assert!(!workspace.active().is_unsaved());
    assert_whole(&folder);
}

#[test]
fn undo_waits_for_later_edits_and_merges_with_saved_ones() {
    let (folder, mut workspace) = project();
    workspace.open_scene(&path("level.scene")).unwrap();
    workspace.open_scene(&path("actors/bat.scene")).unwrap();
    rename(&mut workspace, "wing", "arm");
    workspace.open_scene(&path("level.scene")).unwrap();
    turn(workspace.active_mut(), "giant", 7.0);
    let level = workspace.active().id();
    workspace.open_scene(&path("actors/bat.scene")).unwrap();
    assert!(
        workspace
            .undo()
            .unwrap_err()
            .to_string()
            .contains("level.scene too, which has later edits")
    );
    workspace.save(level, &path("level.scene")).unwrap();
    workspace.close(level).unwrap();
    workspace.undo().unwrap();
    assert_has(&folder, "level.scene", ":rotation 7.0d0");
    assert_whole(&folder);
}

#[test]
fn a_move_that_can_no_longer_be_undone_says_so_and_lets_earlier_steps_by() {
    let (folder, mut workspace) = project();
    workspace.open_scene(&path("cave.scene")).unwrap();
    turn(workspace.active_mut(), "red", 1.0);
    apply(&mut workspace, |own| moving(own, "run.replay", "walk.replay"));
    std::fs::remove_file(folder.path().join("walk.replay")).unwrap();
    assert!(workspace.undo().unwrap_err().to_string().contains("cannot be undone"));
    workspace.undo().unwrap();
    assert!(!workspace.active().is_unsaved());
}

#[test]
fn a_property_is_renamed_in_its_class_and_subclasses_and_nowhere_else() {
    let (folder, mut workspace) = project();
    let before = on_disk(folder.path());
    let property = |own: &Workspace, class: &str| {
        own.library().registry().class(class.into()).unwrap().property("speed".into()).unwrap()
    };
    let speed = property(&workspace, "game::bat");
    assert!(
        refusal(workspace.plan_property_rename(speed, "target")).contains("has a target already")
    );
    assert!(refusal(workspace.plan_property_rename(speed, "Top\"")).contains("a name is like"));
    // Only the script can tell that this one is taken.
    let plan = workspace.plan_property_rename(speed, "children").unwrap();
    assert!(workspace.apply(plan).is_err());
    assert_eq!((on_disk(folder.path()), workspace.redo_label()), (before, None));

    let plan = workspace.plan_property_rename(speed, "top_speed").unwrap();
    assert_eq!(plan.warnings[0].lines.len(), 2);
    workspace.apply(plan).unwrap();
    assert_whole(&folder);
    assert_has(
        &folder,
        "actors/bat.luau",
        "-- The speed of a Bat. print(`{self.top_speed}`, self.mood.speed, (self.target :: any).speed)",
    );
    assert_has(&folder, "level.scene", r#"("red/wing/tip" :top-speed 30.0d0)"#);
    assert_has(&folder, "level.scene", ":top-speed 40.0d0");
    assert_has(&folder, "run.replay", "\"top-speed\"");
    apply(&mut workspace, |own| own.plan_property_rename(property(own, "game::mood"), "pace"));
    assert_has(&folder, "actors/bat.luau", "self.mood.pace");
    assert_has(&folder, "actors/calm.resource", ":pace 3.0d0");
}

#[test]
fn a_class_is_renamed_in_scripts_scenes_resources_and_settings() {
    let (folder, mut workspace) = project();
    for (old, new) in [("game::bat", "night_owl"), ("game::mood", "zoo::temper")] {
        apply(&mut workspace, |own| {
            own.plan_class_rename(own.library().registry().class(old.into()).unwrap(), new)
        });
        assert_whole(&folder);
    }
    assert_has(&folder, "giant.luau", "\"game::giant\", NightOwl)");
    assert_has(&folder, "actors/bat.luau", "NightOwl.mood = property(\"Temper?\")");
    assert_has(&folder, "project.pyssel", "(\"boss\" game::night-owl)");
    assert_has(&folder, "actors/calm.resource", "zoo::temper");
}

#[test]
fn a_name_that_is_changed_by_hand_in_a_script_is_noticed() {
    let (folder, mut workspace) = project();
    let earlier = workspace.library().registry().clone();
    crate::fixture::replace_in(&folder, "actors/bat.luau", "Bat.speed", "Bat.pace");
    workspace.refresh();
    let (words, plan) = workspace.plan_after_script_edit(&earlier).unwrap();
    assert_eq!(words, "game::bat now has pace in place of speed");
    workspace.apply(plan).unwrap();
    assert_whole(&folder);
}

#[test]
fn files_moved_from_outside_are_found_while_it_runs_and_after_it_was_closed() {
    let (folder, mut workspace) = project();
    let (home, at) = (TempDir::new().unwrap(), |name: &str| folder.path().join(name));
    workspace.open_scene(&path("actors/bat.scene")).unwrap();
    turn(workspace.active_mut(), "body", 1.0);
    std::fs::rename(at("actors"), at("cast")).unwrap();
    workspace.refresh();
    assert_eq!(workspace.active().path(), Some(&path("cast/bat.scene")));
    assert_eq!(workspace.moved_files(), [(path("actors"), path("cast"))]);
    apply(&mut workspace, |own| own.plan_relink(&own.moved_files()));
    assert_saves(workspace.active(), ":rotation 1.0d0");
    assert_whole(&folder);

    workspace.surveying(Some(home.path()))();
    std::fs::rename(at("cave.scene"), at("cast/grotto.scene")).unwrap();
    let mut workspace = open(folder.path());
    assert_eq!(workspace.moved_files(), []);
    workspace.recall_files(home.path());
    assert_eq!(workspace.moved_files(), [(path("cave.scene"), path("cast/grotto.scene"))]);

    // With nothing to go by but its name.
    std::fs::rename(at("cast/grotto.scene"), at("cast/cave.scene")).unwrap();
    let mut workspace = open(folder.path());
    apply(&mut workspace, |own| own.plan_relink(&own.moved_files()));
    assert_whole(&folder);

    // A namesake that was there all along is not a file that has been deleted.
    workspace.duplicate_file(&path("cast/cave.scene"), &path("cave.scene")).unwrap();
    let mut workspace = open(folder.path());
    std::fs::remove_file(at("cast/cave.scene")).unwrap();
    workspace.refresh();
    assert_eq!(
        (workspace.moved_files(), workspace.find_moved(&path("cast/cave.scene"))),
        (vec![], vec![path("cave.scene")])
    );
}

#[test]
fn moves_that_would_do_harm_are_refused() {
    let (_folder, workspace) = project();
    for (from, to, words) in [
        ("cave.scene", "level.scene", "there already"),
        ("actors", "actors/inner", "inside itself"),
        ("cave.scene", "cave.txt", "ending in .scene"),
        ("cave.scene", ".git/cave.scene", "hidden"),
        ("cave.scene", "what?.scene", "cannot hold"),
        ("project.pyssel", "other.pyssel", "stays as it is"),
        ("nothing.scene", "other.scene", "cannot find"),
    ] {
        let said = refusal(moving(&workspace, from, to));
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn every_way_to_put_a_scene_in_itself_is_refused_with_the_chain() {
    const CHAIN: &str = "red-bat.scene → level.scene → cave.scene → red-bat.scene";
    let (folder, mut workspace) = project();
    workspace.new_inherited_scene(&path("level.scene")).unwrap();
    let said = workspace.save(workspace.active().id(), &path("red-bat.scene")).unwrap_err();
    assert!(said.to_string().ends_with(CHAIN), "{said}");

    workspace.open_scene(&path("red-bat.scene")).unwrap();
    let level =
        Value::Ref(Handle::Resource(workspace.library().load_resource("level.scene").unwrap()));
    let class = |name: &str| workspace.library().registry().class(name.into()).unwrap();
    let [spawner, exit] = ["pyssel/behaviours:spawner", "pyssel/behaviours:level-exit"].map(class);
    let scene = workspace.active_mut();
    let root = scene.records().root();
    let [spawner, exit] =
        [spawner, exit].map(|class| Holder::Node(scene.add_node(root, class).unwrap()));
    scene.set_property(exit, "next-scene", level.clone()).unwrap();
    let pasted = r#"(:scene :format 1 :resources ((1 :file "level.scene")) :root (:instance 1))"#;
    for outcome in [
        scene.add_instance(root, &path("level.scene")).map(drop),
        scene.paste(root, pasted).map(drop),
        scene.set_property(spawner, "scene", level),
    ] {
        assert!(outcome.as_ref().unwrap_err().to_string().ends_with(CHAIN), "{outcome:?}");
    }

    std::fs::remove_file(folder.path().join("actors/bat.scene")).unwrap();
    workspace.refresh();
    assert!(
        refusal(workspace.plan_relink(&[(path("actors/bat.scene"), path("level.scene"))]))
            .ends_with(CHAIN)
    );
    let said = refusal(moving(&workspace, "level.scene", "actors/bat.scene"));
    assert!(said.ends_with(&CHAIN.replace("level", "actors/bat")), "{said}");
}

#[test]
fn a_script_is_used_by_all_that_has_its_classes_their_heirs_or_its_functions() {
    let (folder, _) = project();
    let arena = "local Arena = functions(\"arena\")\nfunction Arena.cheer() end";
    let hall = format!(
        "(:scene :format 1 :root ({NODE}) :connections ((\".\" ready \".\" arena::cheer)))"
    );
    std::fs::write(folder.path().join("arena.luau"), arena).unwrap();
    std::fs::write(folder.path().join("hall.scene"), hall).unwrap();
    let workspace = open(folder.path());
    let users = |file| {
        Vec::from_iter(workspace.users_of(&path(file)).iter().map(|own| own.to_string())).join(" ")
    };
    assert_eq!(
        users("actors/bat.luau"),
        "actors/bat.scene actors/calm.resource giant.luau level.scene project.pyssel"
    );
    assert_eq!([users("giant.luau"), users("arena.luau")], ["level.scene", "hall.scene"]);
}
