//! Finding a project's problems, keeping them current, and repairing them.

use std::fs;
use std::sync::Arc;
use std::time::{Duration, Instant};

use pyssel_document::{Findings, Holder, Survey, Workspace};
use pyssel_scene::Value;
use tempfile::TempDir;

use crate::fixture::*;

const GUARD: &str = r#"local Guard = class("game::guard", Node2D)
Guard.speed = property("number", 1.5)
Guard.reach = property("number", 2.5)
Guard.alerted = signal()
function Guard.wake(self: Guard) end
"#;

struct Project {
    folder: TempDir,
    workspace: Workspace,
    survey: Survey,
}

fn scene(resources: &str, children: &str, connections: &str) -> String {
    format!(
        "(:scene :format 1 :resources ({resources})
          :root ((pyssel/scene-2d:node-2d :name \"level\") :children ({children}))
          :connections ({connections}))"
    )
}

impl Project {
    /// With `bat.scene` and the class `game::guard`. No file is open.
    fn with(files: &[(&str, &str)]) -> Self {
        let (folder, _) = level();
        fs::remove_file(folder.path().join("level.scene")).unwrap();
        for (name, text) in [("guard.luau", GUARD)].iter().chain(files) {
            let file = folder.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
        }
        let registry = pyssel_scene_2d::registry().with_class::<Enemy>().with_class::<Stats>();
        let workspace = Workspace::open(folder.path(), Arc::new(registry)).unwrap();
        Self { folder, workspace, survey: Survey::new(|| {}) }
    }

    fn findings(&mut self) -> Arc<Findings> {
        self.workspace.refresh();
        self.survey.files_changed();
        let deadline = Instant::now() + Duration::from_secs(60);
        while !self.survey.is_current() {
            assert!(Instant::now() < deadline, "the survey never ended");
            self.survey.follow(&self.workspace);
            std::thread::sleep(Duration::from_millis(1));
        }
        self.survey.findings().clone()
    }

    fn listed(&mut self) -> Vec<String> {
        let findings = self.findings();
        findings.groups.iter().flat_map(|own| &own.problems).map(|own| format!("{own:?}")).collect()
    }

    /// Makes a repair of all the problems under a heading. Returns whether it was the suggested one.
    #[track_caller]
    fn repair(&mut self, heading: &str, label: &str) -> bool {
        let findings = self.findings();
        let group = findings.groups.iter().find(|own| own.heading.contains(heading));
        let problems =
            &group.unwrap_or_else(|| panic!("no {heading} in {:#?}", self.listed())).problems;
        let repairs = findings.repairs(&self.workspace, problems);
        let labels = Vec::from_iter(repairs.iter().map(|own| own.label()));
        let index = labels.iter().position(|own| own == label);
        let index = index.unwrap_or_else(|| panic!("no {label} in {labels:?}"));
        let plan = self.workspace.plan_repair(problems, &repairs[index]).unwrap();
        self.workspace.apply(plan).unwrap();
        index == 0 && repairs[0].is_likely
    }

    fn read(&self, file: &str) -> String {
        let text = fs::read_to_string(self.folder.path().join(file)).unwrap();
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn assert_has(&self, file: &str, text: &str) {
        assert!(self.read(file).contains(text), "no {text} in {}", self.read(file));
    }
}

fn troubled() -> Project {
    let level = scene(
        r#"(1 :file "bat.scene") (2 :file "gone.png") (3 :embedded (game::stat :health 2))
           (4 :file "gone.scene") (5 :file "unused.wav")"#,
        r#"(game::gard :name "a" :speed 2.0d0)
           (game::guard :name "b" :sped 2.0d0 :reach "7" :z-index 1.6d0)
           ((:instance 1 :name "bat") :changes (("wings" :rotation 1.0d0)))
           (game::enemy :name "c" :target (:node "../bat/wings") :stats (:resource 3)
                        :friends (:list (:node "../b") (:node "../nobody")))
           (pyssel/scene-2d:sprite-2d :name "d" :texture (:resource 2))
           (pyssel/scene-2d:sprite-2d :name "e" :texture (:resource 2))
           ((:instance 4 :name "f") :changes (("arm" :rotation 1.0d0)))
           (pyssel/scene-2d:canvas-layer :name "g")"#,
        r#"("b" game::alert "b" game::wake) ("c" game::died "b" game::waken)
           ("c" game::died "bat/wings" game::wake) ("f/arm" game::x "f" game::y)"#,
    );
    let settings = r#"(:project :format 1 :main-scene "levl.scene" :colour 3
                       :autoloads (("score" game::score)))"#;
    Project::with(&[
        ("level.scene", &level),
        ("project.pyssel", settings),
        ("stats.resource", "(:resource :format 1 :root (game::stats :helth 3))"),
    ])
}

#[test]
fn each_fault_is_listed_once_and_in_the_file_that_has_it() {
    let mut project = troubled();
    let loops =
        |next: &str| scene(&format!("(1 :file \"{next}\")"), "(:instance 1 :name \"x\")", "");
    let conflict = scene("", "(pyssel/scene:node :name \"n\" :merge-conflicts (:list))", "");
    for (name, text) in [
        ("one.scene", &*loops("two.scene")),
        ("two.scene", &loops("one.scene")),
        ("user.scene", &loops("level.scene")),
        ("merged.scene", &conflict),
        ("cut.scene", "(:scene :format 1"),
        ("bad.luau", "local = 1"),
    ] {
        fs::write(project.folder.path().join(name), text).unwrap();
    }
    let mut listed = project.listed();
    for start in [
        "project.pyssel: : there is no setting :colour",
        "project.pyssel: : levl.scene is missing",
        "project.pyssel: : there is no node class game::score",
        "bad.luau: : ",
        "cut.scene: : ",
        "level.scene: a: there is no node class game::gard",
        "level.scene: b: game::guard has no property :sped",
        "level.scene: b: game::guard's :reach is a number; not \"7\".",
        "level.scene: b: game::guard's :z-index is an integer",
        "level.scene: bat/wings: bat.scene has no node \"wings\"",
        "level.scene: c: bat.scene has no node \"wings\"",
        "level.scene: c: level.scene has no node \"nobody\"",
        "level.scene: c: died → bat/wings: wake: bat.scene has no node \"wings\"",
        "level.scene: d: gone.png is missing",
        "level.scene: f: gone.scene is missing",
        "level.scene: g: Add children",
        "level.scene: b: alert → b: wake: game::guard has no signal alert",
        "level.scene: c: died → b: waken: game::waken is no function",
        "level.scene: resource 3: there is no resource class game::stat",
        "level.scene: resource 5: unused.wav is missing",
        "merged.scene: n: it has merge conflicts",
        "one.scene: x: two.scene cannot be loaded: a file cannot hold an instance of itself: \
         one.scene → two.scene → one.scene",
        "two.scene: x: one.scene cannot be loaded",
        "stats.resource: : game::stats has no property :helth",
    ] {
        let index = listed.iter().position(|own| own.starts_with(start));
        listed.remove(index.unwrap_or_else(|| panic!("no {start} in {listed:#?}")));
    }
    assert_eq!(listed, [""; 0]);
}

#[test]
fn the_likeliest_repairs_mend_a_project_open_or_closed_and_each_is_one_undo_step() {
    for is_open in [false, true] {
        let mut project = troubled();
        let files = ["level.scene", "project.pyssel", "stats.resource"];
        let (before, listed) = (files.map(|file| project.read(file)), project.listed());
        if is_open {
            project.workspace.open_scene(&path("level.scene")).unwrap();
        }
        let steps = [
            ("game::gard", "Remap to game::guard", true),
            (":sped", "Remap to speed", true),
            (":reach", "Convert to 7", true),
            (":z-index", "Convert to 2", true),
            ("\"wings\"", "Remap to wing", true),
            ("class game::stat", "Remap to game::stats", true),
            ("signal alert", "Remap to alerted", true),
            ("game::waken", "Remap to wake", true),
            (":helth", "Remap to health", true),
            ("levl.scene", "Relink to level.scene", true),
            ("game::wake is no function", "Remove", false),
            ("\"nobody\"", "Remove", false),
            ("gone.png", "Remove", false),
            ("gone.scene", "Remove, with Any Instances", false),
            ("unused.wav", "Remove", false),
            (":colour", "Remove", false),
            ("game::score", "Remove", false),
        ];
        for (heading, label, is_suggested) in steps {
            assert_eq!(project.repair(heading, label), is_suggested, "{heading}");
        }
        assert_eq!(project.findings().problems, 0, "{:#?}", project.listed());
        for text in [
            "(game::guard :name \"b\" :z-index 2 :speed 2.0d0 :reach 7.0d0)",
            "(\"wing\" :rotation 1.0d0)",
            ":target (:node \"../bat/wing\")",
            ":friends (:list (:node \"../b\"))",
            "(3 :embedded (game::stats :health 2)))",
            "((\"b\" game::alerted \"b\" game::wake) (\"c\" game::died \"b\" game::wake))",
        ] {
            project.assert_has("level.scene", text);
        }
        project.assert_has("project.pyssel", ":main-scene \"level.scene\"");
        assert_eq!(project.workspace.unsaved().count(), 0);
        steps.iter().for_each(|_| _ = project.workspace.undo().unwrap());
        assert_eq!(files.map(|file| project.read(file)), before);
        let [mut now, mut listed] = [project.listed(), listed];
        now.sort();
        listed.sort();
        assert_eq!(now, listed);
    }
}

#[test]
fn a_rename_from_outside_is_suggested_although_the_names_are_unlike() {
    let bat = scene("", r#"(game::guard :name "wing") (game::guard :name "tail")"#, "");
    let level = scene(
        r#"(1 :file "bat.scene")"#,
        r#"((:instance 1 :name "bat")
            :changes ((("wing" :speed 3.0d0) :children ((pyssel/scene:node :name "claw")))))
           (game::enemy :name "ogre" :target (:node "../bat/wing/claw"))"#,
        r#"("ogre" game::died "bat/wing" game::wake)"#,
    );
    let nested = scene(
        r#"(1 :file "a.scene")"#,
        r#"((:instance 1 :name "a") :changes (("bat/wing" :speed 4.0d0)))"#,
        "",
    );
    let mut project = Project::with(&[
        ("bat.scene", &bat),
        ("a.scene", &level),
        ("b.scene", &level),
        ("c.scene", &nested),
    ]);
    assert_eq!(project.listed(), [""; 0]);
    replace_in(&project.folder, "bat.scene", "\"wing\"", "\"flap\"");
    replace_in(&project.folder, "guard.luau", "speed", "pace");
    assert!(project.repair("bat.scene has no node \"wing\"", "Remap to flap"));
    assert!(project.repair("a.scene has no node \"bat/wing\"", "Remap to bat/flap"));
    assert!(project.repair(":speed", "Remap to pace"));
    assert_eq!(project.listed(), [""; 0]);
    project.assert_has("c.scene", "(\"bat/flap\" :pace 4.0d0)");
    for text in
        ["((\"flap\" :pace 3.0d0) :children", "\"../bat/flap/claw\"", "\"bat/flap\" game::wake"]
    {
        project.assert_has("b.scene", text);
    }
}

#[test]
fn a_remap_joins_an_override_that_is_there_and_never_replaces_its_values() {
    let level = |other: &str| {
        let changes = format!("(\"wings\" :rotation 1.0d0) (\"wing\" {other})");
        scene(
            "(1 :file \"bat.scene\")",
            &format!("((:instance 1 :name \"bat\") :changes ({changes}))"),
            "",
        )
    };
    let mut project =
        Project::with(&[("a.scene", &level(":z-index 2")), ("b.scene", &level(":rotation 2.0d0"))]);
    project.repair("wings", "Remap to wing");
    project.assert_has("a.scene", ":changes ((\"wing\" :z-index 2 :rotation 1.0d0))");
    assert_eq!(project.listed(), ["b.scene: bat/wings: bat.scene has no node \"wings\""]);
    let findings = project.findings();
    let problems = &findings.groups[0].problems;
    let repair = &findings.repairs(&project.workspace, problems)[0];
    assert!(project.workspace.plan_repair(problems, repair).is_err());
}

#[test]
fn a_relink_that_would_put_a_scene_inside_itself_is_refused_with_the_chain() {
    let holding = |file: &str| scene(&format!("(1 :file \"{file}\")"), "(:instance 1)", "");
    let (lost, outer) = (holding("gone.scene"), holding("a.scene"));
    let mut project = Project::with(&[("a.scene", &lost), ("b.scene", &lost), ("c.scene", &outer)]);
    let findings = project.findings();
    let relink = |problems: &[_]| {
        let repairs = findings.repairs(&project.workspace, problems);
        let repair = repairs.iter().find(|own| own.object == "c.scene").unwrap();
        project.workspace.plan_repair(problems, repair).err().map(|error| error.to_string())
    };
    let (both, chain) = (&findings.groups[0].problems, "a.scene → c.scene → a.scene");
    assert_eq!(relink(both), Some(format!("a scene cannot hold an instance of itself: {chain}")));
    assert_eq!(relink(&both[1..]), None);
}

#[test]
fn a_relink_mends_a_file_that_is_named_as_a_resource_and_by_its_path() {
    let sign = r#"local Sign = class("game::sign", Node2D)
        Sign.goal = property("string", "", { file = { "scene" } })"#;
    let children = "(game::sign :goal \"gone.scene\") (:instance 1)";
    let level = scene("(1 :file \"gone.scene\")", children, "");
    let mut project = Project::with(&[("sign.luau", sign), ("a.scene", &level)]);
    assert_eq!(project.listed().len(), 2);
    project.repair("gone.scene", "Relink to bat.scene");
    assert_eq!(project.listed(), [""; 0]);
}

#[test]
fn problems_keep_their_order_when_their_scene_opens() {
    let children = "(game::dragon) (pyssel/scene-2d:sprite-2d :texture (:resource 1) :rotation t)";
    let mut project = Project::with(&[("a.scene", &scene("(1 :file \"gone.png\")", children, ""))]);
    let closed = project.listed();
    project.workspace.open_scene(&path("a.scene")).unwrap();
    assert_eq!((closed.len(), project.listed()), (3, closed));
}

#[test]
fn a_repair_of_what_an_unsaved_edit_broke_leaves_the_saved_file_alone() {
    let level = scene("", "(game::guard :name \"guard\" :speed 3.0d0 :odd 1)", "");
    let mut project = Project::with(&[("a.scene", &level)]);
    project.workspace.open_scene(&path("a.scene")).unwrap();
    let plain = project.workspace.library().registry().class("pyssel/scene-2d:node-2d".into());
    let document = project.workspace.active_mut();
    select(document, &["guard"]);
    document.change_class(plain.unwrap()).unwrap();
    project.repair(":speed", "Remove");
    project.repair(":odd", "Remove");
    assert_eq!(project.listed(), [""; 0]);
    project.assert_has("a.scene", "(game::guard :name \"guard\" :speed 3.0d0)");
    project.workspace.undo().unwrap();
    project.workspace.undo().unwrap();
    assert_saves(project.workspace.active(), ":speed 3.0d0");
}

#[test]
fn unsaved_edits_count_in_their_scene_and_in_those_that_are_made_from_it() {
    let level = scene(
        "(1 :file \"bat.scene\")",
        r#"((:instance 1 :name "bat") :changes (("wing" :z-index 1)))"#,
        "",
    );
    let mut project = Project::with(&[("level.scene", &level)]);
    project.workspace.open_scene(&path("bat.scene")).unwrap();
    let document = project.workspace.active_mut();
    let wing = Holder::Node(record(document, "wing"));
    document.set_property(wing, "z-index", Value::Integer(3)).unwrap();
    select(document, &["wing"]);
    document.delete_selection().unwrap();
    assert_eq!(project.listed(), ["level.scene: bat/wing: bat.scene has no node \"wing\""]);
    project.workspace.undo().unwrap();
    assert_eq!(project.listed(), [""; 0]);
    fs::remove_file(project.folder.path().join("level.scene")).unwrap();
    fs::write(project.folder.path().join("new.scene"), level.replace("bat.scene", "later.scene"))
        .unwrap();
    assert_eq!(project.listed(), ["new.scene: bat: later.scene is missing"]);
    fs::copy(project.folder.path().join("bat.scene"), project.folder.path().join("later.scene"))
        .unwrap();
    assert_eq!(project.listed(), [""; 0]);
}
