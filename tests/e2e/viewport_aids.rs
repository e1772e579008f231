//! The viewport's aids: snapping, guides, pivots, arranging, shapes, the brush, drops and wires.

use std::f64::consts::FRAC_PI_2;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton, vec2};
use pyssel::{DVec2, Typed, dvec2};
use pyssel_editor::Template;

use crate::driver::*;

const SHIFT: Modifiers = Modifiers::SHIFT;

/// Squares of 100 named a, b, c… at 100% zoom.
fn blocks(places: &[(i32, i32)]) -> Driver {
    let block = |((x, y), name): (&(i32, i32), char)| {
        format!("(test::block :name \"{name}\" :position (:vector double-float {x} {y}))")
    };
    at_actual_size(Driver::with_nodes(&places.iter().zip('a'..).map(block).collect::<String>()))
}

fn at_actual_size(mut editor: Driver) -> Driver {
    editor.key(CTRL, Key::Num0);
    editor
}

impl Driver {
    fn drag_in_world(&mut self, from: (f64, f64), to: (f64, f64)) {
        self.drag(self.on_screen(from.0, from.1), self.on_screen(to.0, to.1));
    }

    fn click_in_world(&mut self, x: f64, y: f64, modifiers: Modifiers) {
        self.click_at(self.on_screen(x, y), modifiers);
    }

    fn point_at(&mut self, x: f64, y: f64) {
        self.harness.hover_at(self.on_screen(x, y));
        self.settle();
    }

    fn live<T: Typed>(&self, node: &str, property: &str) -> T {
        T::from_value(self.tree().property(self.node(node), property).unwrap()).unwrap()
    }

    #[track_caller]
    fn assert_undone_in(&mut self, steps: usize) {
        for _ in 0..steps {
            assert!(self.document().is_unsaved());
            self.key(CTRL, Key::Z);
        }
        assert!(!self.document().is_unsaved());
    }
}

#[test]
fn a_move_snaps_to_the_scenes_grid_and_to_other_nodes() {
    let mut editor = blocks(&[(0, 0), (203, 7)]);
    editor.click("Snapping");
    editor.click("Grid and Snap Steps…");
    editor.fill("Grid step x", "25");
    editor.assert_saves(":edit-grid-step (:vector double-float 25.0d0 16.0d0)");
    editor.key(SHIFT, Key::G);
    editor.drag_in_world((10.0, 10.0), (38.0, 45.0));
    assert_eq!(editor.pose("a").position, dvec2(25.0, 32.0));
    editor.key(SHIFT, Key::G);
    editor.key(SHIFT, Key::S);
    editor.drag_in_world((25.0, 32.0), (99.0, 11.0));
    assert_eq!(editor.pose("a").position, dvec2(103.0, 7.0));
    editor.assert_undone_in(3);
}

#[test]
fn a_guide_comes_from_a_ruler_attracts_nodes_and_goes_back() {
    let mut editor = blocks(&[(0, 0)]);
    let ruler = editor.widget("Left ruler").rect().center();
    editor.drag(ruler, editor.on_screen(120.0, 0.0));
    editor.assert_saves(":edit-guides-x (:list 120.0d0)");
    editor.drag_in_world((0.0, 0.0), (66.0, 0.0));
    assert_eq!(editor.pose("a").position, dvec2(70.0, 0.0));
    editor.drag(editor.on_screen(120.0, 150.0), ruler);
    assert!(!editor.document().text().contains("guides"));
    editor.assert_undone_in(3);
}

#[test]
fn the_ruler_measures_and_changes_nothing() {
    let mut editor = blocks(&[(0, 0)]);
    editor.key(PLAIN, Key::M);
    editor.drag_in_world((0.0, 0.0), (30.0, 40.0));
    assert!(editor.shows("50 px at 53.13°"));
    editor.assert_undone_in(0);
}

#[test]
fn arrows_nudge_unless_the_scene_dock_was_clicked_last() {
    let mut editor = blocks(&[(0, 0), (200, 0)]);
    editor.click_in_world(0.0, 0.0, PLAIN);
    editor.key(PLAIN, Key::ArrowRight);
    editor.key(SHIFT, Key::ArrowUp);
    editor.select("a");
    editor.key(PLAIN, Key::ArrowDown);
    assert_eq!(editor.pose("a").position, dvec2(1.0, -8.0));
    assert_eq!(editor.selected(), ["b"]);
    editor.assert_undone_in(2);
}

#[test]
fn in_local_space_an_arrow_follows_the_node() {
    let mut editor = at_actual_size(Driver::with_nodes(
        r#"(test::block :name "a" :rotation 0.6435011087932844d0)"#,
    ));
    editor.select("a");
    [Key::W, Key::T].into_iter().for_each(|key| editor.key(PLAIN, key));
    editor.drag_in_world((48.0, 36.0), (110.5, 36.0));
    assert_eq!(editor.pose("a").position, dvec2(40.0, 30.0));
}

#[test]
fn a_pivot_moves_a_sprites_origin_or_is_temporary() {
    let mut editor = Driver::meadow();
    editor.select("cottage");
    editor.point_at(80.0, 90.0);
    editor.key(PLAIN, Key::V);
    assert_eq!(editor.pose("cottage").position, dvec2(80.0, 90.0));
    assert_eq!(editor.live::<DVec2>("cottage", "offset"), dvec2(16.0, -18.0));
    editor.assert_undone_in(1);

    let mut editor = blocks(&[(0, 0)]);
    editor.select("a");
    editor.point_at(100.0, 0.0);
    editor.key(PLAIN, Key::V);
    editor.drag_with(editor.on_screen(200.0, 0.0), editor.on_screen(100.0, 100.0), CTRL);
    assert_eq!(
        (editor.pose("a").position, editor.pose("a").rotation),
        (dvec2(100.0, -100.0), FRAC_PI_2)
    );
}

#[test]
fn several_nodes_stretch_align_and_spread_as_one_step_each() {
    let mut editor = blocks(&[(0, 0), (110, 30), (300, -40)]);
    editor.select("a");
    editor.click("Align and Distribute");
    editor.click("Align Top Edges");
    assert!(editor.shows("Select two or more nodes to align."));
    editor.drag_in_world((-90.0, -150.0), (370.0, 120.0));
    for command in ["Align Top Edges", "Distribute Horizontally"] {
        editor.click("Align and Distribute");
        editor.click(command);
    }
    assert_eq!(editor.pose("b").position, dvec2(150.0, -40.0));
    editor.drag_in_world((150.0, 10.0), (150.0, 110.0));
    assert_eq!(
        (editor.pose("c").position, editor.pose("c").scale),
        (dvec2(300.0, 10.0), dvec2(1.0, 2.0))
    );
    editor.assert_undone_in(3);
}

#[test]
fn a_click_takes_a_group_and_the_list_reaches_into_it() {
    let mut editor = at_actual_size(Driver::with_nodes(
        r#"((pyssel/scene-2d:node-2d :name "pair") :meta (:edit-group t)
            :children ((test::block :name "a") (test::block :name "b")))"#,
    ));
    editor.click_in_world(10.0, 10.0, PLAIN);
    assert_eq!(editor.selected(), ["pair"]);
    for pressed in [true, false] {
        let (pos, button) = (editor.on_screen(10.0, 10.0), PointerButton::Secondary);
        editor.harness.event(Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::ALT,
        });
        editor.settle();
    }
    editor.click("Select pair/a");
    assert_eq!(editor.selected(), ["pair/a"]);
}

#[test]
fn the_samples_scripts_have_handles() {
    let mut editor = Driver::meadow();
    editor.select("pond");
    editor.drag_in_world((370.0, 226.0), (380.0, 230.0));
    assert_eq!(editor.live::<DVec2>("pond", "size"), dvec2(124.0, 60.0));
    editor.click_in_world(292.0, 236.0, CTRL);
    assert_eq!(editor.live::<Vec<DVec2>>("pond", "lilies"), [dvec2(30.0, 4.0)]);
    editor.select("fence");
    editor.drag_in_world((162.0, 96.0), (166.0, 104.0));
    assert_eq!(editor.live::<DVec2>("fence", "step"), dvec2(20.0, 8.0));
    editor.click_in_world(262.0, 161.0, PLAIN);
    editor.drag_in_world((274.0, 164.0), (292.0, 164.0));
    assert_eq!(editor.live::<f64>("gems/gem", "reach"), 30.0);
    editor.assert_undone_in(4);
}

#[test]
fn polygons_and_curves_gain_move_and_lose_points() {
    let list = |points: &[(i32, i32)]| {
        points.iter().map(|(x, y)| format!("(:vector double-float {x} {y})")).collect::<String>()
    };
    let (area, road) = (
        list(&[(0, 0), (100, 0), (0, 100)]),
        list(&[(0, -60), (0, -140), (160, -140), (160, -60)]),
    );
    let mut editor = at_actual_size(Driver::with_nodes(&format!(
        "(test::zone :name \"zone\" :area (:list {area}) :road (:list {road}))"
    )));
    editor.select("zone");
    editor.drag_in_world((50.0, 50.0), (90.0, 80.0));
    assert_eq!(editor.live::<Vec<DVec2>>("zone", "area")[2], dvec2(90.0, 80.0));
    editor.click_in_world(80.0, -120.0, PLAIN);
    editor.drag_in_world((80.0, -120.0), (80.0, -150.0));
    let road = editor.live::<Vec<DVec2>>("zone", "road");
    assert_eq!(road[2..5], [dvec2(40.0, -150.0), dvec2(80.0, -150.0), dvec2(120.0, -150.0)]);
    editor.click_in_world(160.0, -60.0, CTRL);
    assert_eq!(editor.live::<Vec<DVec2>>("zone", "road"), road[..4]);
    editor.assert_undone_in(4);
}

#[test]
fn the_brush_stamps_lines_up_and_scatters_and_escape_cancels_a_stroke() {
    let mut editor = Driver::meadow();
    let before = editor.outline().len();
    // A real key brings its letter with it.
    editor.harness.input_mut().events.extend([
        Event::Key {
            key: Key::B,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: PLAIN,
        },
        Event::Text("b".into()),
    ]);
    editor.settle();
    editor.type_and_enter("gem.scene");
    editor.click_in_world(40.0, 120.0, PLAIN);
    assert_eq!(editor.pose("gem").position, dvec2(40.0, 120.0));
    editor.click("Brush: Line");
    editor.drag_in_world((40.0, 140.0), (140.0, 140.0));
    let line: Vec<_> = editor.selected().iter().map(|path| editor.pose(path).position.x).collect();
    assert_eq!(line, [40.0, 72.0, 104.0, 136.0]);

    editor.click("Brush: Scatter");
    let (from, to) = (editor.on_screen(100.0, 200.0), editor.on_screen(300.0, 200.0));
    editor.hold_and_move(from, to, PLAIN);
    let places: Vec<_> = editor.selected().iter().map(|path| editor.pose(path).position).collect();
    assert!(places.len() > 6);
    assert!(places.iter().all(|a| places.iter().all(|b| a == b || a.distance(*b) >= 32.0)));
    editor.key(PLAIN, Key::Escape);
    editor.button(to, false, PLAIN);
    assert_eq!(editor.outline().len(), before + 5);
    editor.assert_undone_in(2);
}

#[test]
fn a_held_file_is_previewed_and_a_scene_is_refused_by_itself() {
    let mut editor = Driver::meadow();
    editor.select("art");
    let place = editor.on_screen(30.0, 140.0);
    let ground = editor.pixel(place);
    editor.hold_and_move(editor.row("cottage.png").center(), place - vec2(8.0, 8.0), PLAIN);
    editor.settle();
    assert_ne!(editor.pixel(place), ground);
    editor.key(PLAIN, Key::Escape);
    editor.button(place, false, PLAIN);
    editor.select("art");
    editor.drag(editor.row("level.scene").center(), place);
    assert!(editor.shows("cannot hold an instance of itself"));
    editor.assert_undone_in(0);
}

#[derive(Debug)]
pub struct DesktopFile(pub PathBuf);

impl egui::DroppedFile for DesktopFile {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_file_from_the_desktop_is_copied_in_and_never_over_another() {
    let (mut editor, desktop) = (blocks(&[(0, 0)]), project(Template::Meadow));
    std::fs::write(editor.file("rock.png"), "taken").unwrap();
    std::fs::write(desktop.path().join("broken.png"), "no image").unwrap();
    editor.point_at(120.0, 80.0);
    for name in ["art/rock.png", "broken.png"] {
        editor
            .harness
            .input_mut()
            .dropped_files
            .push(Arc::new(DesktopFile(desktop.path().join(name))));
        editor.settle();
    }
    assert_eq!(editor.pose("rock-2").position, dvec2(120.0, 80.0));
    editor.assert_saves(":file \"rock-2.png\"");
    assert_eq!(editor.read("rock.png"), "taken");
    assert!(!editor.file("broken.png").exists());
    editor.assert_undone_in(1);
}

#[test]
fn wires_make_and_remove_references_and_connections() {
    let mut editor = Driver::meadow();
    editor.key(PLAIN, Key::C);
    editor.drag_in_world((350.0, 122.0), (254.0, 250.0));
    editor.type_and_enter("target");
    editor.assert_saves(r#":target (:node "../rock")"#);
    editor.drag_in_world((262.0, 161.0), (200.0, 155.0));
    editor.type_and_enter("collected");
    assert!(editor.has("New Method…"));
    editor.type_and_enter("take-gem");
    assert_eq!(editor.document().records().connections.len(), 1);

    let (from, to) = (editor.on_screen(262.0, 164.0), editor.on_screen(200.0, 158.0));
    editor.click_at(from.lerp(to, 0.5) + (to - from).rot90() * 0.12, CTRL);
    assert!(editor.document().records().connections.is_empty());
    editor.assert_undone_in(3);
}

#[test]
fn angles_snap_by_shift_or_by_the_switch_but_not_by_both() {
    for (is_on, modifiers, degrees) in
        [(false, PLAIN, 37.0), (false, SHIFT, 30.0), (true, PLAIN, 30.0), (true, SHIFT, 37.0)]
    {
        let mut editor = blocks(&[(0, 0)]);
        editor.select("a");
        editor.key(PLAIN, Key::E);
        if is_on {
            editor.command("snap angles");
        }
        editor.drag_with(editor.on_screen(200.0, 0.0), editor.on_screen(160.0, 120.0), modifiers);
        assert_eq!(editor.pose("a").rotation, f64::to_radians(degrees));
    }
}

#[test]
fn shift_keeps_a_move_to_the_nearer_axis() {
    let mut editor = blocks(&[(0, 0)]);
    editor.select("a");
    editor.drag_with(editor.on_screen(-20.0, 20.0), editor.on_screen(60.0, 45.0), SHIFT);
    assert_eq!(editor.pose("a").position, dvec2(80.0, 0.0));
    editor.drag_with(editor.on_screen(60.0, 20.0), editor.on_screen(45.0, -50.0), SHIFT);
    assert_eq!(editor.pose("a").position, dvec2(80.0, -70.0));
}

#[test]
fn a_corner_and_a_polyline_have_handles() {
    let mut editor = at_actual_size(Driver::with_nodes(
        r#"(test::zone :name "z" :room (:vector double-float 100 60)
            :fence (:list (:vector double-float -200 0) (:vector double-float -100 0)
                          (:vector double-float -100 100)))"#,
    ));
    editor.select("z");
    editor.key(PLAIN, Key::F);
    editor.drag_in_world((100.0, 60.0), (120.0, 80.0));
    editor.drag_in_world((120.0, 40.0), (150.0, 55.0));
    assert_eq!(editor.live::<DVec2>("z", "room"), dvec2(150.0, 80.0));
    editor.drag_in_world((-150.0, 0.0), (-150.0, -40.0));
    editor.click_in_world(-100.0, 126.0, PLAIN);
    editor.click_in_world(-200.0, 0.0, CTRL);
    let fence = [(-150.0, -40.0), (-100.0, 0.0), (-100.0, 100.0), (-100.0, 126.0)];
    assert_eq!(editor.live::<Vec<DVec2>>("z", "fence"), fence.map(DVec2::from));
    editor.assert_undone_in(5);
}
