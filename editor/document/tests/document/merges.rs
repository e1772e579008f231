use pyssel_document::{Side, Text, diff};

use crate::fixture::*;

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn scene(resources: &str, children: &str) -> String {
    format!(
        r#"(:scene :format 1 :resources ({resources}) :root ((a::n :name "top") :children ({children})))"#
    )
}

/// Both orders are clean and hold `wanted`.
#[track_caller]
fn assert_joins([base, one, other]: [&str; 3], wanted: &[&str]) {
    for result in [merged([base, one, other]), merged([base, other, one])] {
        assert_eq!(result.conflicts, [""; 0], "{}", result.text);
        for part in wanted {
            assert!(squeezed(&result.text).contains(part), "no {part} in\n{}", result.text);
        }
    }
}

/// Both orders have one conflict, whose sides give each version back.
#[track_caller]
fn assert_chooses([base, one, other]: [&str; 3], topic: &str) {
    for [ours, theirs] in [[one, other], [other, one]] {
        let result = merged([base, ours, theirs]);
        assert!(
            matches!(&result.conflicts[..], [only] if only.contains(topic)),
            "{:?}",
            result.conflicts
        );
        for (side, wanted) in [(Side::Ours, ours), (Side::Theirs, theirs)] {
            let (folder, _) = level();
            std::fs::write(folder.path().join("level.scene"), &result.text).unwrap();
            let mut workspace = reopen(&folder);
            let before = workspace.active().text();
            workspace.choose(&workspace.conflicts(), side).unwrap();
            assert_eq!(changes(wanted, &workspace.active().text()), [""; 0], "{}", result.text);
            workspace.undo().unwrap();
            assert_eq!(workspace.active().text(), before);
        }
    }
}

fn changes(old: &str, new: &str) -> Vec<String> {
    let [old, new] = [old, new].map(|text| Text { text, name: "level".as_ref() });
    diff(old, new).unwrap()
}

#[test]
fn a_file_merged_with_itself_keeps_every_byte() {
    assert_eq!(merged([LEVEL; 3]).text, LEVEL);
    assert_eq!(merged(["", LEVEL, LEVEL]).text, LEVEL);
}

#[test]
fn a_rename_or_a_move_takes_the_other_sides_edits_and_references() {
    let base = scene(
        "",
        r#"((a::n :name "room") :children ((a::n :name "bat" :x 1))) (a::n :name "hall")"#,
    );
    let edited =
        base.replace(":x 1", ":x 2").replace("\"hall\"", r#""hall" :to (:node "../room/bat")"#);
    let renamed = base.replace("room", "cave").replace("bat", "owl");
    assert_joins([&base, &renamed, &edited], &[r#""owl" :x 2"#, r#"(:node "../cave/owl")"#]);
    let moved = scene(
        "",
        r#"(a::n :name "room") ((a::n :name "hall") :children ((a::n :name "bat" :x 1 :y 5)))"#,
    );
    assert_joins([&base, &moved, &edited], &[r#":to (:node "bat")"#, ":x 2", ":y 5"]);
}

#[test]
fn a_node_that_is_moved_and_much_changed_is_known_by_a_name_that_is_its_alone() {
    let rooms = |room: &str, hall: &str| {
        let under = |name, inner| format!(r#"((a::r :name "{name}") :children ({inner}))"#);
        scene("", &(under("room", room) + &under("hall", hall)))
    };
    let versions = |name: &str, beside: &str| {
        let node = |n| format!(r#"(a::n :name "{name}" :a {n} :b {n} :c {n} :d {n} :e {n})"#);
        let beside = |text: String| text.replacen("((a::r", &format!("{beside} ((a::r"), 1);
        let base = beside(rooms(&node(1), ""));
        [base.clone(), beside(rooms("", &node(2))), base.replace(":e 1", ":e 1 :z 9")]
    };
    let moved = versions("boss", "");
    assert_joins(moved.each_ref().map(String::as_str), &[":d 2 :e 2 :z 9"]);
    for doubtful in [versions("n-2", ""), versions("boss", r#"(a::n :name "boss")"#)] {
        assert_eq!(merged(doubtful.each_ref().map(String::as_str)).conflicts.len(), 1);
    }
}

#[test]
fn two_added_nodes_of_one_name_and_resources_of_one_number_are_all_kept() {
    let side = |file: &str| {
        let children = format!(
            r#"(a::n :name "key" :art (:resource 1)) (a::n :name "{file}" :key (:node "../key"))"#
        );
        scene(&format!(r#"(1 :file "{file}.png") (2 :file "both.png")"#), &children)
    };
    let result = merged([&scene("", ""), &side("red"), &side("blue")]);
    let resources = r#"((1 :file "red.png") (2 :file "both.png") (3 :file "blue.png"))"#;
    for part in [resources, r#""key-2" :art (:resource 3)"#, r#""blue" :key (:node "../key-2")"#] {
        assert!(squeezed(&result.text).contains(part), "{}", result.text);
    }
    assert!(result.conflicts.is_empty());
}

#[test]
fn a_renumbered_resource_takes_the_other_sides_edit() {
    let renumbered = LEVEL.replace("(1 :emb", "(9 :emb").replace("(:resource 1)", "(:resource 9)");
    let armed = renumbered.replace(":health 6", ":health 6 :armour 2");
    assert_joins(
        [LEVEL, &armed, &LEVEL.replace(":health 6", ":health 7")],
        &[":health 7", ":armour 2"],
    );
}

#[test]
fn cells_rows_and_overrides_merge_each_by_itself() {
    let layer =
        |run: &str| scene("", &format!(r#"(a::n :name "ground" :cells (:cells (0 0 "{run}")))"#));
    let [base, left, right] = ["0:0,0*3", "0:1,1 0:0,0*2", "0:0,0 . 0:2,2"].map(layer);
    assert_joins([&base, &left, &right], &["0:1,1 . 0:2,2"]);
    assert_chooses([&base, &left, &layer(". 0:0,0*2")], "1 cell from 0, 0");

    let set = |rows: &str| {
        scene(&format!("(1 :embedded (a::s :tiles (:list {rows})))"), "(a::n :s (:resource 1))")
    };
    let [base, solid, hot] = [
        "(:list 0 0 :solid t)",
        "(:list 0 0 :solid t) (:list 1 0 :solid t)",
        "(:list 0 0 :damage 1)",
    ]
    .map(set);
    assert_joins([&base, &solid, &hot], &["(:list 0 0 :damage 1) (:list 1 0 :solid t)"]);
    assert_joins(
        [&base, &hot, &set("(:list 0 0 :solid t :weight 2)")],
        &[":damage 1", ":weight 2"],
    );
    assert_chooses([&base, &hot, &set("(:list 0 0 :slope (:list 0 1))")], "tiles at 0, 0");

    let reverted = LEVEL.replace("\n              (\"tail\" :rotation 3.0d0)", "");
    let hidden = LEVEL.replace(":rotation 3.0d0", ":rotation 3.0d0 :z 1");
    assert_joins([LEVEL, &reverted, &hidden], &[r#"("tail" :z 1)"#]);
}

#[test]
fn each_kind_of_conflict_keeps_both_sides_to_choose_from() {
    let both = |from: &str, one: &str, other: &str, topic: &str| {
        assert_chooses([LEVEL, &LEVEL.replace(from, one), &LEVEL.replace(from, other)], topic);
    };
    both(" :rotation 1.0d0", " :rotation 4.0d0", "", "player: rotation");
    both(":health 6", ":health 1", ":health 2", "health");
    both("player", "hero", "knight", "name");
    both("mystery::ghost", "a::b", "a::c", "class");
    both(":groups (:flying)", ":meta (:tag 1)", ":meta (:tag 2)", "metadata tag");

    let [a, b, c] = ["a", "b", "c"].map(|name| format!(r#"(a::{name} :name "{name}")"#));
    let under = |parent: &str, child: &str| format!("({parent} :children ({child}))");
    let [base, in_a, in_b] = [
        format!("{a} {b} {c}"),
        format!("{} {b}", under(&a, &c)),
        format!("{a} {}", under(&b, &c)),
    ];
    assert_chooses(
        [base.as_str(), &in_a, &in_b].map(|own| scene("", own)).each_ref().map(String::as_str),
        "parent",
    );

    let [base, one, other] =
        [format!("{a} {b}"), under(&a, &b), under(&b, &a)].map(|own| scene("", &own));
    assert_eq!(merged([&base, &one, &other]).conflicts.len(), 1, "each is under the other");
}

#[test]
fn a_deleted_node_that_the_other_side_works_on_is_kept_with_its_wires() {
    let (_folder, mut workspace) = level();
    select(workspace.active_mut(), &["ogre"]);
    workspace.active_mut().delete_selection().unwrap();
    let deleted = workspace.active().text();
    for (from, to) in [(":health 6", ":health 7"), (":name \"ogre\"", ":name \"ogre\" :z 1")] {
        assert_chooses([LEVEL, &deleted, &LEVEL.replace(from, to)], "ogre: the node");
    }
    assert_joins([LEVEL, &deleted, &LEVEL.replace("1/3", "2/3")], &[r#""ghost" :mood 2/3"#]);
}

#[test]
fn two_orders_of_the_same_children_conflict_only_if_they_do_not_fit_together() {
    let order = |names: &str| {
        scene("", &String::from_iter(names.chars().map(|name| format!("(a::n :name \"{name}\")"))))
    };
    let base = order("abcdef");
    for [ours, theirs] in [["bacdef", "abcdfe"], ["abcdfe", "bacdef"]] {
        let result = merged([&base, &order(ours), &order(theirs)]);
        assert_eq!(changes(&order("bacdfe"), &result.text), [""; 0]);
    }
    assert_chooses([&base, &order("cabdef"), &order("abdefc")], "order of children");
}

#[test]
fn two_sheets_that_are_added_with_one_source_number_conflict() {
    let set = |sheet: &str, id: u8| {
        let source =
            format!("(2 :embedded (pyssel/scene-2d:tile-source :id {id} :sheet \"{sheet}\"))");
        scene(
            &format!("(1 :embedded (a::set :all (:list (:resource 2)))) {source}"),
            "(a::n :s (:resource 1))",
        )
    };
    let base = scene("(1 :embedded (a::set))", "(a::n :s (:resource 1))");
    assert_joins(
        [&base, &set("rock", 1), &set("sand", 2)],
        &["rock", "sand", "(:resource 2) (:resource 3)"],
    );
    assert_chooses([&base, &set("rock", 1), &set("sand", 1)], "all");
}

#[test]
fn a_diff_names_nodes_properties_and_cells() {
    let old = scene(
        "",
        r#"(a::n :name "bat" :x 1) (a::t :name "ground" :cells (:cells (0 0 "0:0,0*2"))) (a::c :name "coin")"#,
    );
    let new = scene(
        "",
        r#"(a::n :name "owl" :x 2) (a::t :name "ground" :cells (:cells (0 0 "0:0,0 0:3,1h"))) (a::k :name "key")"#,
    );
    assert_eq!(
        changes(&old, &new),
        [
            "~ owl: renamed from bat",
            "~ owl: x: 1 → 2",
            "~ ground: cells at 1, 0: 0:0,0 → 0:3,1h",
            "+ key (a::k)",
            "- coin (a::c)"
        ]
    );
    assert_eq!(
        changes(
            LEVEL,
            &LEVEL
                .replace("1.0d0", "1")
                .to_lowercase()
                .replace("by the", "By the")
                .replace("the boss", "The boss")
        ),
        [""; 0]
    );
}

#[test]
fn project_settings_merge_by_setting_and_by_action() {
    let project = |more: &str, actions: &str| {
        format!(
            "; Ours.\n(:project :format 1 :odd (1 2) {more} :input-map ((:left (:key :a)) {actions}))"
        )
    };
    let (base, ours) = (project("", ""), project(":physics-rate 30", "(:jump (:key :w))"));
    let theirs = project(":window-size (640 360)", "(:fire (:key :f))");
    assert_joins(
        [&base, &ours, &theirs],
        &["; Ours.", ":odd (1 2)", "rate 30", "(640 360)", ":jump", ":fire"],
    );
    assert!(!merged([&base, &ours, &theirs]).text.contains(":name"));

    let result = merged([&base, &ours, &project(":physics-rate 120", "(:jump (:key :x))")]);
    let (folder, _) = level();
    std::fs::write(folder.path().join("project.pyssel"), result.text).unwrap();
    let mut workspace = reopen(&folder);
    let conflicts = workspace.conflicts();
    assert_eq!(conflicts[0].to_string(), "project.pyssel: physics-rate: ours is 30, theirs is 120");
    workspace.choose(&conflicts[..1], Side::Theirs).unwrap();
    workspace.choose(&conflicts[1..], Side::Ours).unwrap();
    let text = std::fs::read_to_string(folder.path().join("project.pyssel")).unwrap();
    assert_eq!(changes(&ours, &text), ["~ physics-rate: 30 → 120"]);
    assert!(workspace.conflicts().is_empty() && workspace.project().physics_rate == 120);
}
