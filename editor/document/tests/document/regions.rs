//! A rectangle of a level, through its layers and nodes.

use fastrand::Rng;
use glam::{DVec2, IVec2, dvec2, ivec2};
use pyssel_document::{Cut, Document, Holder, Workspace};
use pyssel_scene::{Cell, Cells, Declared, Res, Result, TileId, Typed};
use pyssel_scene_2d::{
    Rect, TerrainLayout, TerrainPart, TileMapLayer, TileSet, TileShape, TileSource, Tree2D,
};
use tempfile::TempDir;

use crate::fixture::*;

pub const ROOMS: &str = r#"(:scene :format 1
 :resources ((1 :embedded (pyssel/scene-2d:tile-set))
             (2 :embedded (pyssel/scene-2d:tile-set :tile-size (:vector double-float 32 32))))
 :root
 ((pyssel/scene-2d:node-2d :name "level") :meta (:edit-guides-x (:list 10 80 200))
  :children
  ((pyssel/scene-2d:tile-map-layer :name "ground" :tile-set (:resource 1))
   (pyssel/scene-2d:tile-map-layer :name "decor" :position (:vector double-float 32 0) :tile-set (:resource 2))
   ((pyssel/scene-2d:node-2d :name "things")
    :children
    ((game::enemy :name "guard" :position (:vector double-float 10 10) :target (:node "../door"))
     (game::enemy :name "switch" :position (:vector double-float 70 10) :target (:node "../door"))
     (game::enemy :name "door" :position (:vector double-float 100 10))
     (game::enemy :name "boss" :position (:vector double-float 200 10))
     ((game::enemy :name "pinned" :position (:vector double-float 90 10)) :meta (:edit-lock t))))
   (pyssel/scene-2d:line-2d :name "rope"
    :points (:list (:vector double-float 0 20) (:vector double-float 90 20) (:vector double-float 200 20)))
   ((pyssel/scene-2d:canvas-layer :name "hud")
    :children ((game::enemy :name "heart" :position (:vector double-float 90 10))))
   (pyssel/scene-2d:camera-2d :name "camera" :limit-enabled t
    :limit-bottom-right (:vector double-float 256 64))))
 :connections (("things/switch" game::died "things/door" game::cheer)))"#;

const ROOM: Rect = Rect { min: dvec2(64.0, 0.0), max: dvec2(128.0, 32.0) };

fn tile(number: i32) -> Cell {
    TileId::new(0, number as u16, 0).into()
}

/// Each layer has one row of tiles, numbered by their columns, up to x = 256.
fn rooms() -> (TempDir, Workspace) {
    let (folder, mut workspace) = level();
    std::fs::write(folder.path().join("rooms.scene"), ROOMS).unwrap();
    workspace.open_scene(&path("rooms.scene")).unwrap();
    for (layer, count) in [("ground", 16), ("decor", 7)] {
        let cells: Cells = (0..count).map(|x| (ivec2(x, 0), tile(x))).collect();
        set(workspace.active_mut(), layer, "cells", cells);
    }
    (folder, workspace)
}

fn set(document: &mut Document, node: &str, property: &str, value: impl Typed) {
    document
        .set_property(Holder::Node(record(document, node)), property, value.to_value())
        .unwrap();
}

fn get<T: Typed>(document: &mut Document, node: &str, property: &str) -> T {
    T::from_value(document.property(Holder::Node(record(document, node)), property).unwrap())
        .unwrap()
}

/// Each cell's number in hexadecimal, or a dot.
fn row(document: &mut Document, layer: &str, y: i32) -> String {
    let cells: Cells = get(document, layer, "cells");
    let digit =
        |x| cells.get(ivec2(x, y)).map_or(".".into(), |cell| format!("{:x}", cell.tile.atlas.x));
    (0..30).map(digit).collect::<String>().trim_end_matches('.').into()
}

fn place(document: &Document, node: &str) -> DVec2 {
    let mirror = document.mirror();
    mirror.tree().global_transform(mirror.node(record(document, node)).unwrap()).translation
}

fn rope(document: &mut Document) -> Vec<(f64, f64)> {
    get::<Vec<DVec2>>(document, "rope", "points").into_iter().map(Into::into).collect()
}

fn shift(document: &mut Document, area: Rect, by: DVec2) -> Result<()> {
    let slice = document.lift_region(area);
    document.carry(&slice, by)
}

#[test]
fn inserted_columns_push_all_beyond_them_in_one_step() {
    let (_folder, mut workspace) = rooms();
    let (before, document) = (workspace.active().text(), workspace.active_mut());
    document.insert_space(0, 64.0, 128.0).unwrap();
    assert_eq!(row(document, "ground", 0), "0123........456789abcdef");
    assert_eq!(row(document, "decor", 0), "0....123456");
    let xs =
        ["things/guard", "things/door", "things/pinned", "hud/heart"].map(|n| place(document, n).x);
    assert_eq!(xs, [10.0, 228.0, 90.0, 90.0]);
    assert_eq!(rope(document), [(0.0, 20.0), (218.0, 20.0), (328.0, 20.0)]);
    assert_eq!(document.guides(0), [10.0, 208.0, 328.0]);
    assert_eq!(get::<DVec2>(document, "camera", "limit-bottom-right"), dvec2(384.0, 64.0));
    document.insert_space(0, 64.0, -128.0).unwrap();
    assert_eq!(row(document, "ground", 0), "0123456789abcdef");
    (0..2).for_each(|_| document.undo());
    assert_eq!(document.text(), before);
}

#[test]
fn removed_columns_take_their_nodes_and_close_up() {
    let (_folder, mut workspace) = rooms();
    let document = workspace.active_mut();
    document.insert_space(0, 64.0, -64.0).unwrap();
    assert_eq!(row(document, "ground", 0), "012389abcdef");
    assert_eq!(place(document, "things/boss").x, 136.0);
    assert_eq!(rope(document), [(0.0, 20.0), (64.0, 20.0), (136.0, 20.0)]);
    assert_eq!(document.guides(0), [10.0, 136.0]);
    assert!(!document.text().contains("door") && document.text().contains("pinned"));
}

#[test]
fn a_moved_region_replaces_what_it_covers_and_a_copy_is_wired_to_itself() {
    let (_folder, mut workspace) = rooms();
    let document = workspace.active_mut();
    assert_eq!(document.region_grid(), Some((DVec2::splat(32.0), DVec2::ZERO)));
    shift(document, ROOM, dvec2(32.0, 0.0)).unwrap();
    assert_eq!(row(document, "ground", 0), "0123..4567abcdef");
    assert_eq!(rope(document)[1], (122.0, 20.0));
    document.undo();
    document
        .transact("Copy Region", |document| {
            let slice = document.duplicate_region(ROOM)?;
            [dvec2(32.0, 0.0), dvec2(0.0, 64.0)]
                .into_iter()
                .try_for_each(|by| document.carry(&slice, by))
        })
        .unwrap();
    assert_eq!([0, 4].map(|y| row(document, "ground", y)), ["0123456789abcdef", "....4567"]);
    assert_eq!(place(document, "things/door-2"), dvec2(100.0, 74.0));
    assert_saves(document, r#"("things/switch-2" game::died "things/door-2" game::cheer)"#);
}

#[test]
fn a_shift_that_splits_a_layers_cells_is_refused_with_its_name() {
    let (_folder, mut workspace) = rooms();
    let (before, document) = (workspace.active().text(), workspace.active_mut());
    let error = shift(document, ROOM, dvec2(16.0, 0.0)).unwrap_err();
    assert!(error.to_string().contains("\"decor\""), "{error}");
    assert_eq!(document.text(), before);
}

fn paste(
    document: &mut Document,
    text: &str,
    cut: Option<&Cut>,
    corner: DVec2,
) -> Result<Vec<String>> {
    document.transact("Paste Region", |document| {
        let pasted = document.paste_region(text, corner, cut)?;
        document.carry(&pasted.slice, corner - pasted.slice.area.min).map(|()| pasted.new_layers)
    })
}

#[test]
fn a_room_is_pasted_into_another_levels_layers_and_brings_those_that_it_lacks() {
    let (_folder, mut workspace) = rooms();
    let text = workspace.active_mut().copy_region(ROOM).unwrap();
    assert!(pyssel_document::is_region_text(&text));
    workspace.new_scene().unwrap();
    let document = workspace.active_mut();
    let layer = document.add_node(document.records().root(), TileMapLayer::class());
    document.rename(layer.unwrap(), "floor").unwrap();
    set(document, "floor", "tile-set", Res::new(TileSet::default()));
    set(document, "floor", "position", dvec2(8.0, 0.0));
    let before = document.text();
    assert_eq!(paste(document, &text, None, dvec2(24.0, 32.0)).unwrap(), ["decor"]);
    assert_eq!([row(document, "floor", 2), row(document, "decor", 0)], [".4567", ".12"]);
    assert_eq!(
        [place(document, "decor"), place(document, "door")],
        [dvec2(-8.0, 32.0), dvec2(60.0, 42.0)]
    );
    assert_saves(document, r#"("switch" game::died "door" game::cheer)"#);
    document.undo();
    assert_eq!(document.text(), before);
    assert!(paste(document, &text.replace("\"things\"", "7"), None, DVec2::ZERO).is_err());
}

#[test]
fn a_cut_region_gets_back_the_references_to_it() {
    let (_folder, mut workspace) = rooms();
    let document = workspace.active_mut();
    let cut = document.cut_region(ROOM).unwrap();
    assert_eq!(row(document, "ground", 0), "0123....89abcdef");
    assert!(paste(document, &cut.text, Some(&cut), dvec2(0.0, 64.0)).unwrap().is_empty());
    assert_eq!(place(document, "things/door"), dvec2(36.0, 74.0));
    assert_eq!(document.text().matches(r#":target (:node "../door")"#).count(), 2);
}

#[test]
fn on_every_grid_a_move_takes_each_cell_in_the_area_and_no_other() {
    use TileShape::*;
    for (seed, tile_shape) in (0..).zip([Square, Isometric, Staggered, Hexagonal].repeat(3)) {
        let ((_folder, mut workspace), mut random) = (rooms(), Rng::with_seed(seed));
        let (document, mut tiles) = (workspace.active_mut(), TileSet::default());
        tiles.tile_shape = tile_shape;
        let grid = tiles.grid();
        let mut point = |reach: i32| ivec2(random.i32(-reach..reach), random.i32(-reach..reach));
        let before: Cells = (0..4000).map(|number| (point(70), tile(number))).collect();
        set(document, "ground", "tile-set", Res::new(tiles));
        set(document, "ground", "cells", before.clone());
        document.set_locked(&[record(document, "decor")], true).unwrap();
        let step = document.region_grid().unwrap().0;
        let [a, b, by] = [(); 3].map(|()| point(70).as_dvec2() * step);
        let area = Rect::from_corners(a, b);
        shift(document, area, by).unwrap();

        let is_in = |at: IVec2, back: DVec2| {
            let centre = grid.centre(at) - back;
            centre.cmpge(area.min).all() && centre.cmplt(area.max).all()
        };
        let left = before.iter().filter(|&(at, _)| !is_in(at, DVec2::ZERO) && !is_in(at, by));
        let moved = before.iter().filter(|&(at, _)| is_in(at, DVec2::ZERO));
        let moved = moved.map(|(at, cell)| (grid.cell_at(grid.centre(at) + by), cell));
        assert!(
            get::<Cells>(document, "ground", "cells") == left.chain(moved).collect(),
            "seed {seed}"
        );
    }
}

#[test]
fn terrain_is_as_if_painted_so_after_a_move_an_insertion_a_removal_and_a_paste() {
    let (layout, mut source) = (&TerrainLayout::ALL[0], TileSource::default());
    for (at, mask) in layout.tiles() {
        let part = TerrainPart { name: "grass".into(), kind: layout.kind, mask: Some(mask) };
        source.tiles = source.tiles_with([at], |_, tile| tile.terrain = Some(part.clone()));
    }
    let tiles = TileSet::new(DVec2::splat(16.0), [source]);
    let catalog = tiles.catalog();
    let painted = |places: Vec<IVec2>| {
        let mut cells = Cells::default();
        catalog.paint_terrain(&mut cells, &places, catalog.terrain("grass"));
        cells
    };
    let (_folder, mut workspace) = rooms();
    let document = workspace.active_mut();
    set(document, "ground", "tile-set", Res::new(tiles));
    set(
        document,
        "ground",
        "cells",
        painted((0..120).map(|n| ivec2(n % 20, n / 20 - 2)).collect()),
    );
    let edits: [fn(&mut Document) -> Result<()>; 4] = [
        |document| shift(document, ROOM, dvec2(64.0, 64.0)),
        |document| document.insert_space(0, 96.0, 64.0),
        |document| document.insert_space(1, 0.0, -32.0),
        |document| document.insert_space(0, 64.0, -128.0),
    ];
    for edit in edits {
        edit(document).unwrap();
        let cells: Cells = get(document, "ground", "cells");
        assert!(cells.len() > 30 && cells == painted(cells.iter().map(|(at, _)| at).collect()));
    }

    set(
        document,
        "ground",
        "cells",
        painted((0..400).map(|n| ivec2(n % 20, n / 20) - 5).collect()),
    );
    let text = document.copy_region(ROOM).unwrap();
    workspace.new_scene().unwrap();
    let document = workspace.active_mut();
    paste(document, &text, None, dvec2(160.0, 0.0)).unwrap();
    let cells: Cells = get(document, "ground", "cells");
    assert!(cells.len() > 3 && cells == painted(cells.iter().map(|(at, _)| at).collect()));
}

#[test]
fn a_pasted_layer_stays_behind_the_one_that_it_was_behind() {
    let (_folder, mut workspace) = rooms();
    let document = workspace.active_mut();
    let text = document.copy_region(ROOM).unwrap();
    select(document, &["ground"]);
    document.delete_selection().unwrap();
    assert_eq!(paste(document, &text, None, DVec2::ZERO).unwrap(), ["ground"]);
    assert_eq!(document.shown_children(document.records().root())[0], record(document, "ground"));
}

#[test]
fn a_route_across_the_cut_stretches_and_the_parts_of_a_character_do_not() {
    let (folder, mut workspace) = level();
    let scene = r#"(:scene :format 1 :root ((pyssel/scene-2d:node-2d) :children
        (((pyssel/behaviours:patrol :name "slime" :position (:vector double-float 70 0)
           :route (:list (:vector double-float -50 0) (:vector double-float 30 0)))
          :children ((pyssel/scene-2d:ray-cast-2d :name "ray" :target-position (:vector double-float -20 0)))))))"#;
    std::fs::write(folder.path().join("patrol.scene"), scene).unwrap();
    workspace.open_scene(&path("patrol.scene")).unwrap();
    let document = workspace.active_mut();
    document.insert_space(0, 64.0, 32.0).unwrap();
    assert_eq!(place(document, "slime").x, 102.0);
    assert_eq!(
        get::<Vec<DVec2>>(document, "slime", "route"),
        [dvec2(-82.0, 0.0), dvec2(30.0, 0.0)]
    );
    assert_eq!(get::<DVec2>(document, "slime/ray", "target-position"), dvec2(-20.0, 0.0));
}
