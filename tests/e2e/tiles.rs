//! Setting up a tile set and painting with it, with mouse and keys.

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use pyssel::{Cells, Collision, IVec2, TerrainLayout, TileId, TileMapLayer, Turn, ivec2};
use pyssel_editor::Template;

use crate::driver::*;

const COLUMNS: u32 = 14;

/// Each tile has a colour of its own. The last of the top row is a slope that falls to the right.
fn save_sheet(file: &std::path::Path, columns: u32) {
    let sheet = image::RgbaImage::from_fn(columns * 16, 64, |x, y| {
        let is_clear = (x / 16, y / 16) == (COLUMNS - 1, 0) && x % 16 > y % 16;
        image::Rgba([(x / 16 * 15) as u8, (y / 16 * 60) as u8, 200, if is_clear { 0 } else { 255 }])
    });
    sheet.save(file).unwrap();
}

/// A new layer with the sheet, made as a designer would.
fn with_layer() -> Driver {
    let folder = project(Template::Empty);
    save_sheet(&folder.path().join("sheet.png"), COLUMNS);
    let mut editor = Driver::open(folder);
    editor.key(CTRL, Key::A);
    editor.type_and_enter("tile map layer");
    editor.click("Add Sheet…");
    editor.type_and_enter("sheet");
    editor.key(CTRL, Key::Num0);
    editor
}

fn with_terrain() -> Driver {
    let mut editor = with_layer();
    editor.click("Make Terrain");
    editor.click(TerrainLayout::ALL[0].name);
    editor
}

impl Driver {
    fn layer(&self) -> &TileMapLayer {
        self.tree().get(self.node("tile-map-layer")).unwrap()
    }

    fn cells(&self) -> Cells {
        self.layer().cells.clone()
    }

    fn in_palette(&self, column: u32, row: u32) -> Pos2 {
        let rect = self.widget("Tile palette").rect();
        rect.min + egui::vec2(column as f32 + 0.5, row as f32 + 0.5) * rect.height() / 4.0
    }

    fn choose(&mut self, column: u32, row: u32) {
        self.click_at(self.in_palette(column, row), PLAIN);
    }

    /// Counted from a cell near the middle of the view.
    fn cell(&self, x: i32, y: i32) -> Pos2 {
        let centre = self.layer().grid().centre(at(x, y));
        self.on_screen(centre.x, centre.y)
    }

    fn stroke(&mut self, from: (i32, i32), to: (i32, i32)) {
        self.drag(self.cell(from.0, from.1), self.cell(to.0, to.1));
    }

    fn tile_at(&self, x: i32, y: i32) -> Option<(u16, u16)> {
        self.cells().get(at(x, y)).map(|cell| cell.tile.atlas.into())
    }
}

fn at(x: i32, y: i32) -> IVec2 {
    ivec2(x + 28, y + 16)
}

#[test]
fn a_sheet_is_sliced_painted_shown_and_undone_a_stroke_at_a_time() {
    let mut editor = with_layer();
    editor.choose(2, 1);
    editor.stroke((0, 0), (9, 0));
    editor.stroke((0, 2), (0, 4));
    assert_eq!(editor.cells().len(), 13);
    assert_eq!(editor.pixel(editor.cell(5, 0)), [30, 60, 200]);
    editor.assert_saves("(28 16 \"0:2,1*4\") (28 18 \"0:2,1\")");
    editor.key(CTRL, Key::Z);
    assert_eq!(editor.cells().len(), 10);

    editor.hold_and_move(editor.cell(0, 6), editor.cell(5, 6), PLAIN);
    assert_eq!(editor.cells().len(), 16);
    editor.key(PLAIN, Key::Escape);
    editor.button(editor.cell(5, 6), false, PLAIN);
    assert_eq!(editor.cells().len(), 10);
}

#[test]
fn a_stroke_within_one_frame_follows_its_bends_without_gaps_and_the_right_button_erases() {
    let mut editor = with_layer();
    editor.choose(0, 0);
    let flick = |editor: &mut Driver, button, way: &[(i32, i32)]| {
        let way: Vec<_> = way.iter().map(|&(x, y)| editor.cell(x, y)).collect();
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: PLAIN };
        editor.harness.hover_at(way[0]);
        editor.harness.event(press(way[0], true));
        editor.settle();
        let events = way.iter().map(|at| Event::PointerMoved(*at));
        editor.harness.input_mut().events.extend(events.chain([press(way[way.len() - 1], false)]));
        editor.settle();
    };
    flick(&mut editor, PointerButton::Primary, &[(0, 0), (10, 0), (10, 5), (7, 8)]);
    assert_eq!(editor.cells().len(), 11 + 5 + 6);
    assert!(editor.tile_at(10, 0).is_some() && editor.tile_at(7, 8).is_some());
    flick(&mut editor, PointerButton::Secondary, &[(0, 0), (10, 0)]);
    assert_eq!(editor.cells().len(), 11);
    assert!(!editor.has("Duplicate"), "no menu opens");
}

#[test]
fn a_standard_terrain_takes_one_step_and_tiles_alike_in_any_order() {
    let mut editor = with_terrain();
    assert_eq!(editor.document().undo_label(), Some("Make Terrain"));
    editor.click("Solid");
    let catalog = editor.layer().catalog();
    let solid =
        catalog.terrains[0].tiles().filter(|id| catalog.tile(*id).collision == Collision::Solid);
    assert_eq!(solid.count(), 47);

    let strokes = [((0, 0), (6, 0)), ((0, 1), (4, 1)), ((2, -3), (2, 4))];
    strokes.iter().for_each(|&(from, to)| editor.stroke(from, to));
    let first = editor.cells();
    assert_eq!((editor.tile_at(0, 0), editor.tile_at(2, -3)), (Some((8, 0)), Some((0, 0))));
    (0..3).for_each(|_| editor.key(CTRL, Key::Z));
    assert!(editor.cells().is_empty());
    strokes.iter().rev().for_each(|&(from, to)| editor.stroke(to, from));
    assert_eq!(editor.cells(), first);
}

#[test]
fn tiles_are_marked_as_slopes_one_way_hazards_and_polygons_with_data() {
    let mut editor = with_layer();
    let tile = |editor: &Driver, x, y| editor.layer().catalog().tile(TileId::new(0, x, y)).clone();
    editor.choose(13, 0);
    editor.click("Slope");
    assert_eq!(tile(&editor, 13, 0).collision, Collision::Slope { left: 1.0, right: 0.0 });
    editor.click("Slope Low Up");
    assert_eq!(tile(&editor, 13, 0).collision, Collision::Slope { left: 0.0, right: 0.5 });

    editor.drag(editor.in_palette(0, 3), editor.in_palette(2, 3));
    editor.click("One-Way");
    editor.fill("Damage", "2");
    editor.fill("New name", "slip");
    editor.fill("Slip", "0.5");
    editor.assert_saves("(:list 2 3 :solid t :one-way t :damage 2.0d0 :data (:list :slip 0.5d0))");
    editor.fill("Tile Z Index", "-1");
    editor.fill("Y Sort Origin", "6");
    editor.click("Custom");
    editor.assert_saves(
        "2 3 :origin (:vector double-float 8.0d0 8.0d0) :z-index -1 :y-sort-origin 6.0d0",
    );
    editor.click("Animate");
    assert_eq!((tile(&editor, 0, 3).frames.len(), tile(&editor, 1, 3).frames.len()), (3, 0));

    editor.choose(5, 0);
    editor.click("Polygon");
    let rect = editor.widget("Tile polygon").rect().shrink(9.0);
    editor.drag(rect.left_top(), rect.center());
    editor.click_at(rect.center_bottom() - egui::vec2(0.0, rect.height() / 8.0), PLAIN);
    let corners = [(8.0, 8.0), (16.0, 0.0), (16.0, 16.0), (8.0, 14.0), (0.0, 16.0)];
    assert_eq!(
        tile(&editor, 5, 0).collision,
        Collision::Polygons(vec![corners.map(Into::into).into()])
    );
}

#[test]
fn lines_rectangles_and_fills_cover_their_cells_and_open_ground_bounds_a_fill() {
    let mut editor = with_layer();
    editor.choose(1, 0);
    editor.key(PLAIN, Key::R);
    editor.stroke((0, 0), (5, 4));
    assert_eq!(editor.cells().len(), 30);
    editor.key(PLAIN, Key::E);
    editor.stroke((1, 1), (4, 3));
    editor.choose(2, 0);
    editor.key(PLAIN, Key::B);
    editor.stroke((2, 2), (2, 2));
    assert_eq!((editor.cells().len(), editor.tile_at(4, 3)), (30, Some((2, 0))));
    editor.key(PLAIN, Key::L);
    editor.stroke((0, 6), (4, 10));
    assert_eq!((editor.cells().len(), editor.tile_at(2, 8)), (35, Some((2, 0))));

    editor.key(PLAIN, Key::B);
    editor.stroke((9, 0), (9, 0));
    let canvas = editor.widget("Viewport canvas").rect().size() / 16.0;
    let most = (canvas.x + 2.0) * (canvas.y + 2.0);
    assert!((canvas.x * canvas.y..most).contains(&(editor.cells().len() as f32)));
    assert!(editor.shows("That ground is open"));
}

#[test]
fn a_large_fill_is_worked_out_aside_as_one_undo_step_and_escape_cancels_it() {
    let mut editor = with_terrain();
    editor.stroke((0, 0), (3, 0));
    let (before, centre) = (editor.cells(), editor.widget("Viewport canvas").rect().center());
    editor.harness.event(Event::PointerMoved(centre));
    editor.harness.event(Event::Zoom(0.04));
    editor.key(PLAIN, Key::B);
    editor.click_at(centre + egui::vec2(90.0, 90.0), PLAIN);
    assert!(editor.harness.state().is_working());
    editor.key(PLAIN, Key::Escape);
    assert!(!editor.harness.state().is_working() && editor.cells() == before);

    editor.harness.event(Event::Zoom(4.0));
    editor.click_at(centre + egui::vec2(90.0, 90.0), PLAIN);
    editor.wait_for_text("That ground is open");
    let (filled, catalog) = (editor.cells(), editor.layer().catalog());
    let (places, mut at_once) = (Vec::from_iter(filled.iter().map(|own| own.0)), Cells::default());
    catalog.paint_terrain(&mut at_once, &places, catalog.terrains.first());
    assert!(places.len() > 60_000 && filled == at_once);
    editor.key(CTRL, Key::Z);
    assert!(editor.cells() == before);
    editor.key(CTRL, Key::Y);
    assert!(editor.cells() == filled);

    editor.key(PLAIN, Key::S);
    editor.drag(centre - egui::vec2(200.0, 200.0), centre);
    editor.drag(centre - egui::vec2(100.0, 100.0), centre + egui::vec2(100.0, 100.0));
    editor.key(CTRL, Key::S);
    editor.wait_until("they have moved", |editor| editor.cells().len() < filled.len() - 5_000);
    editor.settle();
    assert!(!editor.harness.state().workspace().active().is_unsaved());
}

#[test]
fn stamps_are_picked_turned_saved_and_scattered_and_marked_cells_move() {
    let mut editor = with_layer();
    editor.drag(editor.in_palette(0, 0), editor.in_palette(1, 0));
    editor.key(PLAIN, Key::X);
    editor.stroke((0, 0), (0, 0));
    assert_eq!((editor.tile_at(0, 0), editor.tile_at(0, 1)), (Some((0, 0)), Some((1, 0))));
    assert_eq!(editor.cells().get(at(0, 0)).unwrap().turn, Turn::CLOCKWISE);

    editor.choose(9, 2);
    editor.drag_with(editor.cell(0, 0), editor.cell(0, 1), CTRL);
    editor.click("Save Stamp");
    editor.assert_saves(":stamps (:list (:cells (0 0 \"0:0,0th\") (0 1 \"0:1,0th\")))");
    editor.choose(9, 2);
    editor.click("Stamp 1");
    editor.stroke((3, 0), (3, 3));
    assert_eq!((editor.cells().len(), editor.tile_at(3, 2)), (6, Some((0, 0))));

    editor.key(PLAIN, Key::S);
    editor.stroke((3, 0), (4, 3));
    editor.stroke((3, 0), (8, 0));
    assert_eq!((editor.tile_at(3, 0), editor.tile_at(8, 3)), (None, Some((1, 0))));
    editor.harness.event(Event::Cut);
    editor.settle();
    assert_eq!(editor.cells().len(), 2);
    editor.harness.event(Event::Paste("Pyssel tiles".into()));
    editor.settle();
    editor.stroke((12, 1), (12, 1));
    assert_eq!((editor.cells().len(), editor.tile_at(12, 3)), (6, Some((1, 0))));

    editor.key(Modifiers::SHIFT, Key::D);
    editor.fill("Part of the cells that are scattered on", "50");
    editor.key(PLAIN, Key::R);
    editor.stroke((-10, -10), (9, -1));
    let scattered: Vec<_> = editor.cells().within(at(-10, -10), at(9, -1)).collect();
    assert!((70..130).contains(&scattered.len()), "{}", scattered.len());
    assert!([0, 1].iter().all(|x| scattered.iter().any(|(_, cell)| cell.tile.atlas.x == *x)));
}

#[test]
fn tile_keys_work_only_while_painting_and_a_click_on_ground_does_not_start_it() {
    let mut editor = with_layer();
    editor.choose(0, 0);
    editor.stroke((0, 0), (3, 0));
    editor.key(PLAIN, Key::Q);
    editor.click_at(editor.cell(0, 5), PLAIN);
    assert!(editor.selected().is_empty() && !editor.has("Tile palette"));
    editor.click_at(editor.cell(1, 0), PLAIN);
    editor.key(PLAIN, Key::L);
    editor.click_at(editor.cell(2, 0), PLAIN);
    assert_eq!(editor.selected(), ["tile-map-layer"]);
    assert!(!editor.has("Line of Tiles"));
    assert_eq!(editor.document().undo_label(), Some("Paint Tiles"));
    assert_eq!(editor.cells().len(), 4);
}

#[test]
fn cells_outlast_a_wider_sheet_a_missing_one_and_a_missing_tile_set() {
    let mut editor = with_layer();
    editor.choose(3, 2);
    editor.stroke((0, 0), (2, 0));
    editor.click("Tile Set");
    editor.click("Save Tile Set to File…");
    editor.key(PLAIN, Key::Enter);
    editor.click("Solid");
    editor.key(CTRL, Key::S);
    assert!(editor.read("tiles.resource").contains("(:list 3 2 :solid t)"));

    save_sheet(&editor.file("sheet.png"), 17);
    editor
        .wait_until("the sheet reloads", |editor| editor.layer().catalog().sheets[0].count.x == 17);
    assert_eq!(editor.pixel(editor.cell(1, 0)), [45, 120, 200]);

    let (cells, saved) = (editor.cells(), editor.read("level.scene"));
    for file in ["sheet.png", "tiles.resource"] {
        std::fs::remove_file(editor.file(file)).unwrap();
        editor = editor.restart();
        assert_eq!((editor.cells(), editor.document().text()), (cells.clone(), saved.clone()));
    }
    assert!(editor.shows("tiles.resource is missing"));
}

/// A floor, with a block in front of its middle. The Select tool is in hand.
fn with_floor_and_block() -> Driver {
    let mut editor = with_layer();
    editor.choose(0, 0);
    editor.drag(editor.cell(-12, 0), editor.cell(12, 0));
    editor.key(PLAIN, Key::Q);
    editor.select("level");
    editor.key(CTRL, Key::A);
    editor.type_and_enter("block");
    let centre = editor.layer().grid().centre(at(0, 0));
    editor.fill("Position x", &centre.x.to_string());
    editor.fill("Position y", &centre.y.to_string());
    editor.select("level");
    editor
}

#[test]
fn a_drag_from_a_tile_is_a_box_until_its_layer_is_selected() {
    let mut editor = with_floor_and_block();
    let (tile, down) = (editor.cell(-8, 0), egui::vec2(0.0, 32.0));
    editor.drag(tile, editor.cell(8, 8));
    assert_eq!(editor.pose("tile-map-layer").position.y, 0.0);

    editor.click_at(tile, PLAIN);
    editor.drag(editor.cell(2, 0), editor.cell(2, 0) + down);
    assert_eq!(editor.selected(), ["block"]);

    editor.click_at(tile, PLAIN);
    editor.drag(tile, tile + down);
    assert_eq!(editor.pose("tile-map-layer").position.y, 32.0);
}

#[test]
fn an_undo_that_selects_a_layer_does_not_take_up_the_brush() {
    let mut editor = with_floor_and_block();
    editor.click_at(editor.cell(-8, 0), PLAIN);
    editor.key(PLAIN, Key::ArrowDown);
    editor.select("block");
    editor.key(CTRL, Key::Z);
    assert_eq!(editor.selected(), ["tile-map-layer"]);
    editor.click_at(editor.cell(0, 2), PLAIN);
    assert_eq!(editor.selected(), ["block"]);
}

#[test]
fn a_missing_sheet_or_tile_set_is_named_and_no_drop_replaces_the_link_to_it() {
    let mut editor = with_layer();
    editor.click("Tile Set");
    editor.click("Save Tile Set to File…");
    editor.key(PLAIN, Key::Enter);
    editor.key(CTRL, Key::S);
    std::fs::rename(editor.file("sheet.png"), editor.file("other.png")).unwrap();
    let mut editor = editor.restart();
    editor.select("tile-map-layer");
    let warnings = editor.document().setup_warnings(editor.document().selection.ids()[0]);
    assert_eq!(warnings, ["Its tile set's image sheet.png cannot be read."]);

    std::fs::remove_file(editor.file("tiles.resource")).unwrap();
    let mut editor = editor.restart();
    editor.select("tile-map-layer");
    assert!(editor.has("Use a Tile Set File…") && !editor.has("Add Sheet…"));
    let dock = editor.widget("Use a Tile Set File…").rect().center();
    editor.drag(editor.row("other.png").center(), dock + egui::vec2(0.0, 60.0));
    assert!(editor.shows("layer's tile set, tiles.resource"));
    assert_eq!(editor.document().text(), editor.read("level.scene"));
}

#[test]
fn the_form_lets_go_of_tiles_that_another_sheet_hides() {
    let mut editor = with_layer();
    save_sheet(&editor.file("second.png"), COLUMNS);
    editor.wait_until("the sheet is listed", |editor| editor.has("second.png"));
    editor.choose(1, 1);
    assert!(editor.has("Solid"));
    editor.drag(editor.row("second.png").center(), editor.in_palette(0, 0));
    assert_eq!(editor.layer().catalog().sheets.len(), 2);
    assert!(!editor.has("Solid"));
}

impl Driver {
    fn assert_is_as_if_painted(&self) {
        let (catalog, cells, mut painted) =
            (self.layer().catalog(), self.cells(), Cells::default());
        let places = Vec::from_iter(cells.iter().map(|(at, _)| at));
        catalog.paint_terrain(&mut painted, &places, catalog.terrains.first());
        assert!(!cells.is_empty() && cells == painted);
    }
}

#[test]
fn a_variant_that_is_added_later_reaches_painted_terrain_by_a_refit() {
    let mut editor = with_terrain();
    editor.key(PLAIN, Key::R);
    editor.stroke((0, 0), (9, 6));
    editor.choose(12, 0);
    editor.click("Make Terrain");
    editor.click("Variant of sheet");
    let before = editor.cells();
    editor.click("Refit");
    assert_ne!(editor.cells(), before);
    editor.assert_is_as_if_painted();
    editor.key(CTRL, Key::Z);
    assert_eq!(editor.cells(), before);
}

#[test]
fn marked_terrain_that_is_turned_fits_its_new_shape() {
    let mut editor = with_terrain();
    editor.stroke((0, 0), (5, 0));
    editor.stroke((0, 0), (0, 2));
    editor.key(PLAIN, Key::S);
    editor.stroke((0, 0), (3, 2));
    for key in [Key::X, Key::V] {
        let before = editor.cells();
        editor.key(PLAIN, key);
        assert_ne!(editor.cells(), before);
        editor.assert_is_as_if_painted();
    }
}

#[test]
fn turned_corner_terrain_keeps_its_outline() {
    let mut editor = with_layer();
    editor.click("Make Terrain");
    editor.click("Corners, 4 × 4");
    editor.stroke((1, 1), (1, 3));
    let upright = editor.cells();
    editor.key(CTRL, Key::Z);
    editor.stroke((1, 1), (3, 1));
    editor.key(PLAIN, Key::S);
    editor.stroke((0, 0), (4, 2));
    editor.key(PLAIN, Key::X);
    assert_eq!(editor.cells(), upright);
}

#[test]
fn a_new_layer_goes_just_in_front_of_the_painted_one() {
    let mut editor = Driver::with_nodes(
        r#"(pyssel/scene-2d:tile-map-layer :name "ground") (pyssel/scene-2d:node-2d :name "hero")"#,
    );
    editor.select("ground");
    editor.click("Add Layer");
    let document = editor.document();
    let children = document.shown_children(document.records().root());
    let names = Vec::from_iter(children.iter().map(|id| document.name_of(*id)));
    assert_eq!(names, ["ground", "tile-map-layer", "hero"]);
}
