//! The one layout that is written, and the spellings that are read.

use pyssel::*;

use crate::support::*;

#[test]
fn every_spelling_of_the_arena_is_written_as_the_clean_file() {
    let body = ARENA.split_once('\n').unwrap().1;
    let resources = " :resources ((1 :embedded (arena::stats :health 6)))\n";
    let in_any_case = ARENA.split('"').enumerate().map(|(index, part)| match index % 2 {
        0 => part.to_uppercase(),
        _ => format!("\"{part}\""),
    });
    let utf_16 = format!("\u{feff}{ARENA}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spellings = [
        ARENA.into(),
        body.into(),
        in_any_case.collect(),
        ARENA.replace("arena::", "arena:").replace("2d:node", "2d::node"),
        ARENA.replace("arena::enemy", "|ARENA|::|ENEMY|").replace(":name", ":|NAME|"),
        one_line(body).replace(" (", "(").replace(") ", ")"),
        body.replace(' ', " \t\n\u{a0}"),
        ARENA.replace('\n', "\r\n"),
        format!("\u{feff}{ARENA}"),
        ARENA.replace(" 40.0d0 100.0d0", " 40 100.").replace("160.0d0 100.0d0", "1.6e2 1f2"),
        ARENA.replace(" 40.0d0 100.0d0", " +.4D2 200/2"),
        ARENA.replace(resources, "").replace("cheer)))", &format!("cheer)){resources})")),
        ARENA.replace(":name \"enemy\"", "").replacen(":stats (", ":name \"enemy\" :stats (", 1),
        ARENA.replace(":children", ":groups () :meta nil :children"),
        ARENA.replace("../player", "..\\player"),
        ARENA.replace("../player", "..\\\\player"),
    ];
    let world = World::new();
    let path = ProjectPath::new("a.scene").unwrap();
    for spelling in spellings.map(String::into_bytes).into_iter().chain([utf_16]) {
        world.write("a.scene", &spelling);
        let records = world.library().read(&path, file::FileKind::Scene).unwrap();
        assert_eq!(file::write_records(&records), ARENA, "{}", String::from_utf8_lossy(&spelling));
    }
}

#[test]
fn known_properties_take_class_order_and_unknown_ones_keep_their_order_and_kind() {
    let text = r#":root (test::unit :z 1/2 :label "敵 \"é\\" :a 2e2 :speed 1/2 :m () :n 200.)"#;
    let mut records = read(&scene(text)).unwrap();
    records.standardize(World::new().library().registry(), |_| None);
    assert_eq!(
        sections(&records),
        r#":root (test::unit :name "unit" :speed 0.5d0 :label "敵 \"é\\" :z 1/2 :a 200.0 :m nil :n 200)"#
    );
}

#[test]
fn any_real_is_read_for_a_double_as_it_was_typed() {
    let mut world = World::new();
    for (spelling, speed) in [
        ("200", 200.0),
        ("200.", 200.0),
        (".5", 0.5),
        ("2e2", 200.0),
        ("2f2", 200.0),
        ("-1/2", -0.5),
        ("0.1", 0.1),
        ("1e300", 1e300),
    ] {
        world.write_scene("a.scene", &format!(":root (test::unit :speed {spelling})"));
        let id = world.open("a.scene");
        assert_eq!(world.unit(id, ".").speed, speed, "{spelling}");
    }
}

#[test]
fn a_single_of_an_unknown_property_keeps_the_value_that_a_double_would_read() {
    let root = |x| format!(r#":root (a::b :name "b" :x (:list {x}))"#);
    let records = read(&scene(&root("0.1 1.5 3.141592653589793 1025.0009765625"))).unwrap();
    assert_eq!(sections(&records), root("0.1 1.5 3.141592653589793 1025.0009765625d0"));
}

#[test]
fn paths_take_backslashes_and_children_without_names_are_numbered() {
    let text = r#":resources ((1 :file "art\.\ёж.png"))
                  :root ((a::b) :children ((a::c) (a::c :name "c") (:instance 1)))"#;
    let expected = r#":resources ((1 :file "art/ёж.png")) :root ((a::b :name "b") :children
                      ((a::c :name "c-2") (a::c :name "c") (:instance 1 :name "ёж")))"#;
    assert_eq!(sections(&read(&scene(text)).unwrap()), one_line(expected));
}

#[test]
fn a_head_stands_on_one_line_up_to_a_hundred_columns() {
    let lines = |name_length| {
        let name = "é".repeat(name_length);
        format(&scene(&format!(":root (a::b :name \"{name}\")"))).lines().count()
    };
    let room = 100 - r#" (a::b :name "")"#.len();
    assert_eq!([lines(room), lines(room + 1)], [5, 6]);
}

const COMMENTED: &str = r#";;;; A Pyssel scene file.  -*- mode: lisp -*-
;; The first level.
#| Nested #| block |#
comment |#
(:scene
 :format 1
 :resources ((7 :file "bat.scene"))
 :root
 ;; The root.
 ((a::b :name "level")
  :children
  (;; The first child.
   (a::b :name "spawn")
   ;; A bat.
   ((:instance 7 :name "bat")
    :groups (:enemies)
    :meta (:edit-lock t)
    :changes (;; Aims low.
              ("gun" :rotation 1.5d0))))))
"#;

#[test]
fn comments_at_the_top_and_above_nodes_stay_where_they_are() {
    assert_eq!(format(COMMENTED), COMMENTED);
    assert_eq!(format(&COMMENTED.replace('\n', "\r\n")), COMMENTED);
}

#[test]
fn a_comment_anywhere_else_moves_but_is_not_lost() {
    let gaps = ARENA.match_indices(' ').map(|(at, _)| at).filter(|&at| at > 50);
    for at in gaps {
        let text = format(&format!("{} ; note\n{}", &ARENA[..at], &ARENA[at..]));
        assert_eq!(text.matches("; note").count(), 1, "{text}");
        assert_eq!(format(&text), text);
        assert_eq!(format(&text.replace("; note", "")), ARENA);
    }
}
