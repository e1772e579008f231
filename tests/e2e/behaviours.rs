//! Making a game from behaviours, in the editor.

use std::fs;

use egui::Key;
use pyssel::{DVec2, Tree2D};

use crate::driver::*;

#[test]
fn an_image_dropped_while_a_bare_character_is_selected_becomes_its_sprite() {
    let mut editor = Driver::meadow();
    editor.key(CTRL, Key::A);
    editor.type_and_enter("platformer controller");
    let size = |editor: &Driver| {
        let bounds =
            editor.tree().stage().unwrap().local_bounds(editor.node("platformer-controller"));
        bounds.unwrap().size()
    };
    let plain = size(&editor);
    editor.select("art");
    editor.drag(editor.row("tree.png").center(), editor.on_screen(30.0, 140.0));
    assert_eq!(editor.pose("platformer-controller/tree").position, DVec2::ZERO);
    assert!(size(&editor).y > plain.y + 4.0, "its shape fits the tree");
    editor.key(CTRL, Key::Z);
    assert_eq!(size(&editor), plain);
}

#[test]
fn a_click_on_a_shape_selects_its_body_and_add_node_finds_a_class_by_its_use() {
    let mut editor = Driver::with_nodes(
        r#"((pyssel/scene-2d:static-body-2d :name "wall" :position (:vector double-float 200 200))
            :children ((pyssel/scene-2d:collision-circle-2d :name "shape" :radius 60)))"#,
    );
    editor.click_at(editor.on_screen(220.0, 220.0), PLAIN);
    assert_eq!(editor.selected(), ["wall"]);
    editor.key(CTRL, Key::A);
    editor.type_and_enter("coin");
    assert_eq!(editor.selected(), ["wall/pickup"]);
}

#[test]
fn the_inspector_offers_layers_by_the_names_in_the_project_settings() {
    let mut editor =
        Driver::with_nodes(r#"(pyssel/scene-2d:area-2d :name "pool" :collision-mask 2)"#);
    editor.command("project settings");
    editor.click("Physics Layers");
    editor.fill("Layer 7", "boats \"big\"");
    editor.fill("Layer 2", "hero");
    editor.click("Save");
    let names =
        r#":physics-layers ("world" "hero" "characters" "props" "areas" "" "boats \"big\"")"#;
    assert!(editor.read("project.pyssel").contains(names));
    editor.select("pool");
    editor.click("Collision Mask");
    assert!(!editor.has("Collision Mask Layer 6"));
    editor.click("Collision Mask Boats \"big\"");
    editor.click("Collision Mask Hero");
    editor.assert_saves(":collision-mask 64");
}

#[test]
fn a_copy_of_an_enemy_keeps_its_target_and_has_a_shape_of_its_own() {
    let mut editor = Driver::with_nodes(
        r#"(pyssel/behaviours:top-down-controller :name "hero")
           (pyssel/behaviours:chase :name "bat" :target (:node "../hero"))"#,
    );
    editor.select("bat");
    editor.fill("Search properties", "size");
    editor.click("Set Size");
    editor.select("bat");
    editor.key(CTRL, Key::D);
    editor.drag(editor.on_screen(16.0, 16.0), editor.on_screen(30.0, 20.0));
    let [original, copy] =
        ["bat", "bat-2"].map(|name| editor.tree().get::<pyssel::Chase>(editor.node(name)).unwrap());
    assert_eq!(
        (original.size, copy.size),
        (Some(DVec2::splat(32.0)), Some(DVec2::new(60.0, 40.0)))
    );
    assert_eq!(copy.target, Some(editor.node("hero")));
}

#[test]
fn the_manuals_scripts_move_their_characters() {
    for (page, class) in [
        (include_str!("../../docs/physics.md"), "game::runner"),
        (include_str!("../../docs/behaviours.md"), "game::dasher"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(
            folder.path().join("own.luau"),
            page.split("```").nth(1).unwrap().trim_start_matches("luau"),
        )
        .unwrap();
        let scripts = pyssel::script::Scripts::load(folder.path(), pyssel::registry());
        let input_map =
            ["left", "up", "down"].into_iter().fold(pyssel::InputMap::default(), |map, action| {
                map.with_keys(action, &[pyssel::Key::Q])
            });
        let input_map = input_map.with_keys("right", &[pyssel::Key::D]);
        let library = pyssel::Library::new(folder.path(), scripts.registry());
        let mut tree =
            pyssel::Tree::new(library, pyssel::TreeOptions { input_map, ..Default::default() });
        let mut floor = pyssel::StaticBody2D::default();
        (floor.size, floor.position.y) = (Some(DVec2::new(999.0, 16.0)), 40.0);
        let own = tree.create_of_class(scripts.registry().class(class.into()).unwrap()).unwrap();
        for id in [tree.create(floor).unwrap(), own] {
            tree.add_child(tree.root(), id).unwrap();
        }
        tree.push_input(&pyssel::InputEvent::key(pyssel::Key::D, true));
        (0..60).for_each(|_| tree.advance_tree(1.0 / 60.0).unwrap());
        assert_eq!(tree[own].stopped_by(), None);
        assert!(
            tree.global_transform(own).translation.distance(DVec2::new(115.0, 24.0)) < 6.0,
            "{class}"
        );
    }
}

#[test]
fn two_processes_play_bodies_and_scripted_areas_alike() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"
        local Pit = class("game::pit", Area2D)
        Pit.left = property("integer", 0)
        function Pit.enter_tree(self: Pit)
            self:on("body_entered", function(body: Node) body:free() end)
            self:on("body_exited", function() self.left += 1 end)
        end"#;
    let at = |x: i32, y: i32| format!(":position (:vector double-float {x} {y})");
    let crates = (0..9)
        .map(|n| format!("(pyssel/scene-2d:rigid-body-2d :name \"c{n}\" {})", at(n * 5, -n * 20)));
    let level = format!(
        r#"(:scene :format 1 :root ((pyssel/scene-2d:node-2d :name "level") :children ({}
             (pyssel/scene-2d:static-body-2d :name "floor" {} :size (:vector double-float 900 16))
             (pyssel/behaviours:patrol :name "doomed" {} :movement :walk)
             (game::pit :name "pit" {}))))"#,
        crates.collect::<String>(),
        at(0, 40),
        at(-340, 0),
        at(-300, 24),
    );
    fs::write(folder.path().join("pit.luau"), script).unwrap();
    fs::write(folder.path().join("level.scene"), level).unwrap();
    let [first, second] =
        [(); 2].map(|()| crate::command_line::run(&folder, "tree level.scene --frames 300"));
    assert_eq!((first.status, &*first.err), (0, ""));
    assert_eq!(first.out, second.out);
    assert!(first.out.contains(r#""left":1"#) && !first.out.contains("doomed"), "{}", first.out);
}

#[test]
fn a_pictured_bodys_shape_shows_only_while_it_is_worked_on_and_its_box_leaves_out_its_route() {
    let editor = Driver::with_nodes(
        r#"(pyssel/behaviours:patrol :name "foe" :position (:vector double-float 200 200))"#,
    );
    let red = image::RgbaImage::from_pixel(40, 40, [200, 0, 0, 255].into());
    red.save(editor.file("red.png")).unwrap();
    let mut editor = editor.restart();
    editor.select("foe");
    editor.drag(editor.row("red.png").center(), editor.on_screen(200.0, 200.0));
    let bounds = editor.tree().stage().unwrap().local_bounds(editor.node("foe"));
    assert_eq!(bounds.unwrap().size(), DVec2::splat(40.0));
    let place = editor.on_screen(190.0, 210.0);
    for name in ["foe", "red", "level"] {
        editor.select(name);
        assert_ne!(editor.pixel(place), [200, 0, 0], "{name}");
    }
    editor.click_at(editor.widget("Viewport canvas").rect().min + egui::vec2(50.0, 50.0), PLAIN);
    assert!(editor.selected().is_empty());
    assert_eq!(editor.pixel(place), [200, 0, 0]);
}

#[test]
fn the_brush_takes_up_the_selected_instances_scene() {
    let mut editor = Driver::meadow();
    editor.select("gem-4");
    editor.key(PLAIN, Key::B);
    editor.click_at(editor.widget("Viewport canvas").rect().center(), PLAIN);
    assert_eq!(editor.document().undo_label(), Some("Paint gem.scene"));
}

#[test]
fn the_keys_after_a_drop_from_a_search_go_to_the_scene() {
    let mut editor = Driver::meadow();
    let before = editor.document().text();
    editor.click("Search files");
    editor.type_text("tree.png");
    editor.drag(editor.row("tree.png").center(), editor.on_screen(30.0, 140.0));
    assert_ne!(editor.document().text(), before);
    editor.key(CTRL, Key::Z);
    assert_eq!(editor.document().text(), before);
}

#[test]
fn the_platformer_opens_at_its_hero_with_a_larger_interface_too() {
    let mut editor = Driver::open(project(pyssel_editor::Template::Platformer));
    editor.key(CTRL, Key::Comma);
    editor.click("125%");
    editor.click("Close");
    let editor = editor.restart();
    let hero = editor.tree().global_transform(editor.node("hero")).translation;
    let place = editor.on_screen(hero.x, hero.y);
    assert!((250.0..900.0).contains(&place.x), "{place}");
}

#[test]
fn a_sound_dropped_while_a_pickup_with_a_sprite_is_selected_goes_under_it() {
    let editor = Driver::with_nodes(
        r#"((pyssel/behaviours:pickup :name "coin") :children ((pyssel/scene-2d:sprite-2d :name "look")))"#,
    );
    let sound = include_bytes!("../../engine/scene-2d/tests/scene_2d/sine.ogg");
    fs::write(editor.file("ding.ogg"), sound).unwrap();
    let mut editor = editor.restart();
    editor.select("coin");
    editor.drag(editor.row("ding.ogg").center(), editor.widget("Viewport canvas").rect().center());
    assert_eq!(editor.pose("coin/ding").position, DVec2::ZERO);
}
