//! Guides, the camera's frame and limits, layers, and images that change or go missing.

use egui::{Key, Modifiers};
use pyssel::{Camera2D, Tree2D, dvec2};

use crate::driver::*;

fn at(x: i32, y: i32) -> String {
    format!("(:vector double-float {x} {y})")
}

fn block(name: &str, x: i32, y: i32) -> String {
    format!("(test::block :name \"{name}\" :position {})", at(x, y))
}

fn write_scene(project: &tempfile::TempDir, resources: &str, children: &str) {
    let root = format!("((pyssel/scene-2d:node-2d :name \"level\") :children ({children}))");
    let scene = format!("(:scene :format 1 :resources ({resources}) :root {root})");
    std::fs::write(project.path().join("level.scene"), scene).unwrap();
}

/// Zoomed to 100% about `node`.
fn centred_on(mut editor: Driver, node: &str) -> Driver {
    editor.select(node);
    editor.command("Centre Selection");
    editor.key(CTRL, Key::Num0);
    editor
}

fn shown_at(editor: &Driver, node: &str) -> pyssel::DVec2 {
    editor.tree().stage().unwrap().transform(editor.node(node)).unwrap().translation
}

#[test]
fn a_node_of_a_canvas_layer_is_shown_in_the_cameras_frame_and_follows_a_drag() {
    let camera = format!(
        "(pyssel/scene-2d:camera-2d :name \"eye\" :position {} :anchor-mode :fixed-top-left :zoom {})",
        at(1000, 500),
        at(2, 2)
    );
    let hud = format!(
        "((pyssel/scene-2d:canvas-layer :name \"hud\") :children ({}))",
        block("score", 200, 100)
    );
    let mut editor = centred_on(Driver::with_nodes(&(camera + &hud)), "score");
    assert_eq!(shown_at(&editor, "hud/score"), dvec2(1100.0, 550.0));
    editor.drag(editor.on_screen(1110.0, 560.0), editor.on_screen(1140.0, 560.0));
    assert_eq!(editor.pose("hud/score").position, dvec2(260.0, 100.0));
}

#[test]
fn a_cameras_limit_is_dragged_in_the_world_and_holds_its_frame() {
    let camera = format!(
        "(pyssel/scene-2d:camera-2d :name \"eye\" :position {} :limit-enabled t :limit-top-left {} :limit-bottom-right {})",
        at(300, 200),
        at(200, 150),
        at(9000, 9000)
    );
    let mut editor = centred_on(Driver::with_nodes(&camera), "eye");
    editor.drag(editor.on_screen(200.0, 150.0), editor.on_screen(160.0, 120.0));
    let (tree, eye) = (editor.tree(), editor.node("eye"));
    assert_eq!(tree.get::<Camera2D>(eye).unwrap().limit_top_left, dvec2(160.0, 120.0));
    assert_eq!(tree.stage().unwrap().game_view(tree).world_rect().min, dvec2(160.0, 120.0));
}

#[test]
fn the_camera_preview_scrolls_parallax_with_the_viewport() {
    let sky = format!(
        "((pyssel/scene-2d:parallax-layer :name \"sky\" :scroll-scale {}) :children ({}))",
        at(0, 0),
        block("sun", 50, 50)
    );
    let mut editor = centred_on(Driver::with_nodes(&(sky + &block("far", 5000, 3000))), "far");
    assert_eq!(shown_at(&editor, "sky/sun"), dvec2(50.0, 50.0));
    editor.command("Preview Camera");
    let frame = editor.tree().stage().unwrap().game_view(editor.tree()).world_rect();
    assert!(frame.centre().distance(dvec2(5000.0, 3000.0)) < 80.0, "{frame:?}");
    assert_eq!(shown_at(&editor, "sky/sun"), frame.min + 50.0);
    editor.command("Preview Camera");
    assert_eq!(shown_at(&editor, "sky/sun"), dvec2(50.0, 50.0));
}

#[test]
fn the_camera_preview_shows_layers_and_a_hud_where_a_game_does() {
    let layers = [("sky", 0.0), ("hills", 0.3), ("woods", 0.8)].map(|(name, scale)| {
        let layer = format!("pyssel/scene-2d:parallax-layer :name \"{name}\"");
        let scale = format!("(:vector double-float {scale} {scale})");
        format!("(({layer} :scroll-scale {scale}) :children ({}))", block("art", 50, 70))
    });
    // Its limits keep it from where it stands.
    let camera = format!(
        "(pyssel/scene-2d:camera-2d :name \"eye\" :position {} :zoom {} :limit-enabled t :limit-bottom-right {})",
        at(3000, 2000),
        at(2, 2),
        at(2500, 1500)
    );
    let hud = r#"((pyssel/scene-2d:canvas-layer :name "hud") :children
        ((pyssel/ui:label :name "score" :anchor-left 1 :anchor-right 1 :grow-horizontal :start)))"#;
    let mut editor = centred_on(Driver::with_nodes(&(layers.concat() + &camera + hud)), "eye");
    editor.command("Preview Camera");

    let project = pyssel::Project::containing(&editor.file("")).unwrap();
    let library = editor.tree().library().clone();
    let mut game = pyssel::Tree::new(library, (&project).into());
    game.change_scene_to_file("level.scene").unwrap();
    (0..2).for_each(|_| game.advance_tree(1.0 / 60.0).unwrap());
    game.prepare_viewport();
    let on_screen = |tree: &pyssel::Tree, id| {
        let stage = tree.stage().unwrap();
        stage.game_view(tree).transform * stage.transform(id).unwrap()
    };
    for path in ["sky/art", "hills/art", "woods/art", "hud/score", "eye"] {
        let played = on_screen(&game, game.find_node(game.current_scene().unwrap(), path).unwrap());
        let previewed = on_screen(editor.tree(), editor.node(path));
        assert!(played.abs_diff_eq(previewed, 1e-6), "{path}: {played} and {previewed}");
    }
}

#[test]
fn a_guide_takes_clicks_but_not_from_what_is_drawn_inside_it() {
    let project = project(pyssel_editor::Template::Empty);
    let script = "local Zone = class(\"test::sight\", Node2D)\n\
        function Zone.draw(self, canvas) canvas:guide_circle(vec(0, 0), 150, rgb(0, 1, 0)) end\n";
    std::fs::write(project.path().join("zone.luau"), script).unwrap();
    write_scene(&project, "", &(block("crate", 0, 0) + "(test::sight :name \"zone\")"));
    let mut editor = centred_on(Driver::open(project), "zone");
    for (x, y, picked) in [
        (20.0, 20.0, "crate"),
        (-100.0, -60.0, "zone"),
        (20.0, 20.0, "crate"),
        (-106.0, 108.0, "zone"),
    ] {
        editor.click_at(editor.on_screen(x, y), Modifiers::NONE);
        assert_eq!(editor.selected(), [picked], "{x} {y}");
    }
}

#[test]
fn an_image_that_changes_on_disk_is_shown_anew_and_one_that_breaks_is_named() {
    let project = project(pyssel_editor::Template::Empty);
    let file = project.path().join("wall.png");
    let paint =
        |color: [u8; 4]| image::RgbaImage::from_pixel(64, 64, color.into()).save(&file).unwrap();
    paint([200, 0, 0, 255]);
    let resources = format!(
        "(1 :file \"wall.png\") \
         (2 :embedded (pyssel/scene-2d:tile-source :texture (:resource 1) :tile-size {})) \
         (3 :embedded (pyssel/scene-2d:tile-set :sources (:list (:resource 2))))",
        at(16, 16)
    );
    let nodes = "(pyssel/scene-2d:sprite-2d :name \"wall\" :texture (:resource 1)) \
        (pyssel/scene-2d:tile-map-layer :tile-set (:resource 3) :cells (:cells (6 0 \"0:3,3\")))";
    write_scene(&project, &resources, nodes);
    let mut editor = centred_on(Driver::open(project), "wall");
    let shows = |editor: &mut Driver, color: [u8; 3]| {
        [(-12.0, -12.0), (108.0, 8.0)]
            .iter()
            .all(|&(x, y)| editor.pixel(editor.on_screen(x, y)) == color)
    };
    assert!(shows(&mut editor, [200, 0, 0]));
    paint([0, 0, 200, 255]);
    editor.wait_until("the new image", |editor| shows(editor, [0, 0, 200]));

    std::fs::write(&file, "no picture").unwrap();
    editor.wait_until("the placeholder", |editor| {
        editor.pixel(editor.on_screen(-12.0, -12.0)) == [255, 0, 255]
    });
    let bounds = editor.tree().stage().unwrap().local_bounds(editor.node("wall")).unwrap();
    assert!(bounds.max.y > 22.0, "its name hangs below it: {bounds:?}");
    paint([0, 200, 0, 255]);
    editor.wait_until("the mended image", |editor| shows(editor, [0, 200, 0]));
}
