use egui::{Key, vec2};

use crate::driver::*;

fn gadget() -> Driver {
    let mut editor = Driver::with_nodes(r#"(test::gadget :name "g") (test::block :name "pal")"#);
    editor.select("g");
    editor
}

#[test]
fn each_type_and_hint_has_an_editor_that_sets_it_in_one_step_and_reverts() {
    type Work = fn(&mut Driver);
    let cases: [(&str, Work, &str); 13] = [
        ("Power", |e| e.fill("Power", "250"), ":power 100.0"),
        ("Count", |e| e.fill("Count", "-12"), ":count -12"),
        ("Armed", |e| e.click("Armed"), ":armed t"),
        (
            "Facing",
            |e| ["Facing", "South West"].into_iter().for_each(|name| e.click(name)),
            ":facing :south-west",
        ),
        ("Elements", |e| e.click("Elements Wind"), ":elements 4"),
        ("Aim", |e| e.fill("Aim", "180"), ":aim 3.141592653589793d0"),
        ("Tint", |e| e.fill("Tint code", "#ff003380"), ":tint (:color 1.0 0.0 0.2 0.502)"),
        ("Reach", |e| e.fill("Reach y", "0,5"), ":reach (:vector double-float 0.0d0 0.5d0)"),
        ("Title", |e| e.fill("Title", r#"say "hi" \o/"#), r#":title "say \"hi\" \\o/""#),
        (
            "Source",
            |e| (e.click("Choose Source"), e.type_and_enter("proj")).1,
            r#":source "project.pyssel""#,
        ),
        (
            "Friend",
            |e| (e.click("Friend"), e.type_and_enter("pal")).1,
            r#":friend (:node "../pal")"#,
        ),
        ("Stops", |e| e.click("Add to Stops"), ":stops (:list 0.0d0)"),
        ("Limit", |e| e.click("Set Limit"), ":limit 0"),
    ];
    let mut editor = gadget();
    let original = editor.document().text();
    for (name, work, saved) in cases {
        let revert = format!("Revert {name}");
        assert!(!editor.has(&revert));
        work(&mut editor);
        editor.assert_saves(saved);
        editor.key(CTRL, Key::Z);
        assert_eq!(editor.document().text(), original, "undoing {name}");
        editor.key(CTRL_SHIFT, Key::Z);
        editor.click(&revert);
        assert_eq!(editor.document().text(), original, "reverting {name}");
    }
}

#[test]
fn several_lines_of_typing_are_one_step_and_fire_no_shortcut() {
    let mut editor = gadget();
    editor.click("Notes");
    editor.type_and_enter("one");
    editor.key(PLAIN, Key::Delete);
    editor.type_text("two");
    editor.select("pal");
    assert!(editor.document().text().contains(":notes \"one\ntwo\""));
    editor.key(CTRL, Key::Z);
    assert!(!editor.document().is_unsaved());
}

#[test]
fn dragging_a_number_is_one_step_and_escape_cancels_typing() {
    let mut editor = gadget();
    let field = editor.widget("Count").rect().center();
    editor.drag(field, field + vec2(60.0, 0.0));
    assert_ne!(editor.value_of("Count"), "0");
    editor.key(CTRL, Key::Z);
    assert!(!editor.document().is_unsaved());

    editor.click("Count");
    editor.type_text("77");
    editor.key(PLAIN, Key::Escape);
    assert_eq!(editor.value_of("Count"), "0");
    assert!(!editor.document().is_unsaved());
}

#[test]
fn a_number_that_is_only_looked_at_keeps_every_digit() {
    let mut editor = Driver::with_nodes(
        r#"(test::gadget :name "g" :aim 0.123456789d0 :reach (:vector double-float 1/3 0))"#,
    );
    editor.select("g");
    for name in ["Aim", "Reach x"] {
        editor.click(name);
        editor.key(PLAIN, Key::Enter);
    }
    assert!(!editor.document().is_unsaved());
}

#[test]
fn editing_a_default_resource_embeds_one_and_reverting_drops_it() {
    let mut editor = gadget();
    let original = editor.document().text();
    editor.click("Stats");
    editor.fill("Stats Health", "6");
    editor.fill("Stats Health", "7");
    editor.assert_saves(":resources ((1 :embedded (test::stats :health 7)))");
    editor.click("Revert Stats");
    assert_eq!(editor.document().text(), original);
}

#[test]
fn a_lists_items_are_edited_reordered_and_removed() {
    let mut editor = gadget();
    (0..3).for_each(|_| editor.click("Add to Stops"));
    editor.fill("Stops 1", "1");
    editor.fill("Stops 3", "3");
    editor.click("Move up Stops 3");
    editor.click("Remove Stops 3");
    editor.assert_saves(":stops (:list 1.0d0 3.0d0)");
}

#[test]
fn an_instance_reverts_to_its_source_scene_as_that_is_now() {
    let mut editor = Driver::meadow();
    editor.key(CTRL, Key::P);
    editor.type_and_enter("gem.scene");
    editor.select("gem");
    editor.fill("Worth", "3");
    editor.key(CTRL, Key::P);
    editor.type_and_enter("level");

    editor.select("gem-2");
    assert_eq!(editor.value_of("Worth"), "3");
    assert!(!editor.has("Revert Worth"));
    editor.select("gem-4");
    assert_eq!(editor.value_of("Worth"), "5");
    editor.click("Revert Worth");
    assert_eq!(editor.value_of("Worth"), "3");
    assert!(!editor.document().text().contains(":worth"));
}

#[test]
fn what_no_class_takes_is_shown_and_kept_until_it_is_removed() {
    let mut editor = Driver::with_nodes(r#"(test::gadget :name "g" :count "many" :colour 1/2)"#);
    editor.select("g");
    assert!(editor.shows(r#"not "many""#));
    editor.click("Armed");
    editor.assert_saves(r#":count "many" :armed t :colour 1/2"#);
    editor.click("Remove Colour");
    editor.click("Revert Count");
    editor.assert_saves(r#"(test::gadget :name "g" :armed t)"#);
}

#[test]
fn a_number_field_takes_a_sum_and_nothing_of_text_that_is_none() {
    let mut editor = gadget();
    editor.fill("Count", "100+16*3");
    assert_eq!(editor.value_of("Count"), "148");
    editor.click("Count");
    editor.type_text("7");
    editor.type_and_enter("x");
    assert_eq!(editor.value_of("Count"), "148");
}

#[test]
fn escape_cancels_typed_text_and_redo_brings_it_back() {
    let mut editor = gadget();
    editor.click("Notes");
    editor.type_text("a long paragraph");
    editor.key(PLAIN, Key::Escape);
    assert!(!editor.document().is_unsaved() && editor.value_of("Notes").is_empty());
    editor.key(CTRL_SHIFT, Key::Z);
    editor.assert_saves("a long paragraph");
}

#[test]
fn a_shared_resource_says_so_and_can_be_made_unique() {
    let mut editor = Driver::meadow();
    editor.select("shy-slime");
    editor.key(CTRL, Key::D);
    editor.click("Temper");
    editor.click("Make Unique");
    editor.fill("Temper Speed", "99");
    editor.assert_saves("(8 :embedded (meadow::temper :mood :shy :speed 55.0d0))");
    editor.assert_saves("(11 :embedded (meadow::temper :mood :shy :speed 99.0d0))");
    assert!(!editor.has("Make Unique"));
}

#[test]
fn a_drag_in_the_colour_picker_is_one_step() {
    let mut editor = gadget();
    editor.click("Tint");
    editor.click("#e5484d");
    assert!(editor.value_of("Tint code").starts_with("#e5484d"));
    let shades = editor.widget("Shade").rect();
    editor.drag(shades.center(), shades.left_bottom() + egui::vec2(-4.0, 4.0));
    assert!(editor.value_of("Tint code").starts_with("#000000"));
    editor.key(CTRL, Key::Z);
    assert!(editor.value_of("Tint code").starts_with("#e5484d"));
}

#[test]
fn tab_goes_from_field_to_field_and_never_stops_at_revert() {
    let mut editor = Driver::with_nodes(r#"(pyssel/scene-2d:sprite-2d :name "hero")"#);
    editor.select("hero");
    editor.click("Hframes");
    editor.type_text("6");
    editor.key(PLAIN, Key::Tab);
    editor.type_and_enter("4");
    editor.assert_saves(":hframes 6 :vframes 4");
}
