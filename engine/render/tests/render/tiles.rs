use crate::support::*;

const WHITE: Color = Color::WHITE;

fn source(width: u32, colors: &[Color], tile_size: Option<DVec2>) -> TileSource {
    TileSource { texture: texture(width, colors), tile_size, ..Default::default() }
}

fn layer(set: TileSet, cells: impl IntoIterator<Item = (IVec2, Cell)>) -> TileMapLayer {
    let (tile_set, cells) = (Some(Res::new(set)), cells.into_iter().collect());
    TileMapLayer { tile_set, cells, ..Default::default() }
}

fn tile(column: u16, row: u16) -> Cell {
    TileId::new(0, column, row).into()
}

fn square(from: i32, to: i32) -> impl Iterator<Item = IVec2> {
    (from..to).flat_map(move |y| (from..to).map(move |x| IVec2::new(x, y)))
}

fn look(sheet: &mut Sheet, corner: DVec2, zoom: f64) {
    let size = sheet.0.viewport_size().as_dvec2();
    sheet.0.override_view(Some(View::new(corner, DVec2::splat(zoom), size)));
}

fn frame(sheet: &mut Sheet) -> Frame {
    let mut frame = Frame::default();
    sheet.0.draw_viewport(&mut frame);
    frame
}

/// Tiles of 16 pixels: (1, 1) is green, and all around it are red.
fn green_among_red() -> TileSet {
    let color = |at: IVec2| if at / 16 == IVec2::ONE { GREEN } else { RED };
    let colors: Vec<_> = square(0, 48).map(color).collect();
    TileSet::new(DVec2::splat(16.0), [source(48, &colors, Some(DVec2::splat(16.0)))])
}

#[test]
fn tiles_flip_and_turn_alike_from_near_and_from_afar() {
    for (turn, expected) in [
        (Turn::NONE, "rg bw"),
        (Turn::FLIP_H, "gr wb"),
        (Turn::FLIP_V, "bw rg"),
        (Turn::CLOCKWISE, "br wg"),
        (Turn::ANTICLOCKWISE, "gw rb"),
    ] {
        for side in [2, 16] {
            let quarter = |at: IVec2| {
                [RED, GREEN, BLUE, WHITE][(at * 2 / side).dot(IVec2::new(1, 2)) as usize]
            };
            let colors: Vec<_> = square(0, side).map(quarter).collect();
            let set = TileSet::new(DVec2::splat(side.into()), [source(side as u32, &colors, None)]);
            let mut sheet =
                Sheet::new(2, 2).with(layer(set, [(IVec2::ZERO, Cell { turn, ..tile(0, 0) })]));
            look(&mut sheet, DVec2::ZERO, 2.0 / f64::from(side));
            assert_eq!(sheet.letters(), expected, "{turn:?} {side}");
        }
    }
}

#[test]
fn no_zoom_or_position_shows_a_crack_or_a_neighbouring_tile() {
    let turns = [Turn::NONE, Turn::CLOCKWISE, Turn::FLIP_V];
    let cell =
        |at: IVec2| (at, Cell { turn: turns[(at.x + at.y).rem_euclid(3) as usize], ..tile(1, 1) });
    let mut sheet = Sheet::new(131, 97);
    let id = sheet.add(None, layer(green_among_red(), square(-90, 90).map(cell)));
    let zooms = [0.11, 0.25, 0.37, 0.5, 0.731, 1.0, 1.0 / 0.7, 1.5, 2.0, 2.828, 3.0, 7.77, 41.3];
    for (index, zoom) in (0..).zip(zooms) {
        for (step, fraction) in [0.0, 0.5, 0.504, 0.25, 1.0 / 3.0, 0.999].into_iter().enumerate() {
            let own = sheet.0.get_mut::<Node2D>(id).unwrap();
            own.texture_filter = [TextureFilter::Nearest, TextureFilter::Linear][step / 4];
            own.rotation = if step == 3 { 0.1 * f64::from(index) } else { 0.0 };
            look(&mut sheet, DVec2::splat(-(30.0 + fraction) / zoom), zoom);
            let letters = sheet.letters();
            assert!(letters.chars().all(|letter| "g ".contains(letter)), "{zoom} {fraction}");
        }
    }
}

#[test]
fn large_tiles_overlap_from_the_top_down_across_chunks_on_every_grid() {
    use TileShape::*;
    let grids = [Square, Isometric, Staggered, Hexagonal].into_iter();
    for (shape, axis) in
        grids.flat_map(|shape| [(shape, StaggerAxis::Rows), (shape, StaggerAxis::Columns)])
    {
        let colors: Vec<_> =
            (0..48 * 24).map(|index| [RED, GREEN, BLUE][index % 48 / 16]).collect();
        let mut set = TileSet::new(dvec2(8.0, 8.0), [source(48, &colors, Some(dvec2(16.0, 24.0)))]);
        (set.tile_shape, set.stagger_axis) = (shape, axis);
        let (grid, kind) = (set.grid(), |at: IVec2| (at.x + 2 * at.y).rem_euclid(3) as u16);
        let cells = square(-9, 9).map(|at| (at, tile(kind(at), 0)));
        let mut sheet = Sheet::new(24, 24).with(layer(set, cells));
        look(&mut sheet, DVec2::splat(-12.0), 1.0);
        let pixels = sheet.pixels();
        for pixel in square(0, 24) {
            let point = pixel.as_dvec2() - 11.5;
            let covers = |at: &IVec2| {
                Rect::from_centre(grid.centre(*at) - dvec2(0.0, 8.0), dvec2(16.0, 24.0))
                    .contains(Rect::at(point))
            };
            let front = square(-9, 9)
                .filter(covers)
                .max_by_key(|&at| (grid.centre(at).y as i32, grid.centre(at).x as i32));
            let expected = [RED, GREEN, BLUE][usize::from(kind(front.unwrap()))].to_bytes();
            assert_eq!(
                pixels[(pixel.x as u32, pixel.y as u32)].0,
                expected,
                "{shape:?} {axis:?} {pixel}"
            );
        }
    }
}

#[test]
fn tiles_sort_by_y_among_siblings_and_children() {
    for is_child in [false, true] {
        let mut sheet = Sheet::new(1, 1);
        let room = sheet.add(None, Node2D::default());
        let set = TileSet::new(DVec2::splat(8.0), [source(8, &[GREEN; 8 * 32], None)]);
        let trees = sheet.add(Some(room), layer(set, [(IVec2::new(0, 2), tile(0, 0))]));
        let hero =
            sheet.add(Some(if is_child { trees } else { room }), sprite(2, &[RED; 200], 0.0, 19.0));
        assert_eq!(sheet.letters(), "r");
        for id in [room, trees] {
            sheet.0.get_mut::<Node2D>(id).unwrap().y_sort_enabled = true;
        }
        assert_eq!(sheet.letters(), "g");
        assert_eq!(
            sheet.0.stage().unwrap().items_drawn_at(&sheet.0, DVec2::splat(0.5)),
            [trees, hero]
        );
        sheet.0.get_mut::<Node2D>(hero).unwrap().position.y = 21.0;
        assert_eq!(sheet.letters(), "r");
    }
}

#[test]
fn an_animated_tile_follows_the_clock_in_a_game_and_rests_in_the_editor() {
    let mut water = source(2, &[RED, BLUE], Some(DVec2::ONE));
    water.tiles = water.tiles_with([Default::default()], |_, tile| {
        let frame = |column: u16, seconds| AnimationFrame {
            source: None,
            atlas: [column, 0].into(),
            seconds,
        };
        tile.frames = vec![frame(0, 0.5), frame(1, 0.25)];
    });
    let mut sheet = Sheet::new(1, 1)
        .with(layer(TileSet::new(DVec2::ONE, [water]), [(IVec2::ZERO, tile(0, 0))]));
    assert_eq!(sheet.letters(), "r");
    let after = |sheet: &mut Sheet, seconds| {
        sheet.0.advance_tree(seconds).unwrap();
        (sheet.0.prepare_viewport(), sheet.letters())
    };
    assert_eq!(after(&mut sheet, 0.4), (false, "r".into()));
    assert_eq!(after(&mut sheet, 0.2), (true, "b".into()));
    assert_eq!(after(&mut sheet, 0.2), (true, "r".into()));
    sheet.0.set_mode(Mode::Edit);
    assert_eq!(after(&mut sheet, 0.5), (false, "r".into()));
    assert_eq!(sheet.0.next_frame_delay(), None);
}

#[test]
fn a_frame_has_only_the_cells_in_view_or_from_afar_an_image_for_each_chunk() {
    let mut sheet = Sheet::new(64, 64);
    let id = sheet.add(None, layer(green_among_red(), square(0, 128).map(|at| (at, tile(1, 1)))));
    look(&mut sheet, DVec2::splat(8.0), 1.0);
    assert_eq!(frame(&mut sheet).sprites.len(), 25);
    assert_eq!(sheet.0.stage().unwrap().drawn_bounds(), Some(Rect::new(0.0, 0.0, 2048.0, 2048.0)));

    look(&mut sheet, DVec2::ZERO, 1.0 / 32.0);
    let images = |sheet: &mut Sheet| -> Vec<_> {
        let id_of =
            |batch: &Batch| if let Batch::Sprites { image, .. } = batch { image.id() } else { 0 };
        frame(sheet).batches.iter().map(id_of).collect()
    };
    let before = images(&mut sheet);
    let red = square(40, 44).map(|at| (at, tile(0, 0)));
    sheet.0.get_mut::<TileMapLayer>(id).unwrap().cells.extend(red);
    let after = images(&mut sheet);
    assert_eq!((after.len(), after.iter().filter(|id| !before.contains(id)).count()), (16, 1));
    assert_eq!(sheet.letters().matches('r').count(), 4);
}

#[test]
fn from_afar_a_wholly_changed_layer_is_repainted_over_a_few_frames() {
    let mut sheet = Sheet::new(64, 64);
    let id = sheet.add(None, layer(green_among_red(), square(0, 320).map(|at| (at, tile(1, 1)))));
    look(&mut sheet, DVec2::ZERO, 1.0 / 80.0);
    frame(&mut sheet);
    let red = square(0, 320).map(|at| (at, tile(0, 0)));
    sheet.0.get_mut::<TileMapLayer>(id).unwrap().cells.extend(red);
    let frames = std::iter::from_fn(|| sheet.0.prepare_viewport().then(|| frame(&mut sheet)));
    assert_eq!(frames.take(9).count(), 2);
    assert_eq!(sheet.letters().matches('r').count(), 64 * 64);
}

#[test]
fn a_cell_without_a_tile_is_a_placeholder_that_can_be_picked() {
    let cells = || [(IVec2::ZERO, tile(9, 9)), (IVec2::new(2, 0), TileId::new(7, 0, 0).into())];
    let no_set = TileMapLayer { cells: cells().into_iter().collect(), ..Default::default() };
    for layer in [layer(green_among_red(), cells()), no_set] {
        let mut sheet = Sheet::new(48, 1);
        let id = sheet.add(None, layer);
        let pixels = sheet.pixels();
        assert_eq!(
            [0, 16, 32].map(|x| pixels[(x, 0)].0),
            [[255, 0, 255, 255], [0; 4], [255, 0, 255, 255]]
        );
        let picked = [8.0, 24.0]
            .map(|x| sheet.0.stage().unwrap().items_drawn_at(&sheet.0, dvec2(x, 8.0)).pop());
        assert_eq!(picked, [Some(id), None]);
    }
}

#[test]
fn a_game_that_shows_guides_outlines_solid_tiles() {
    let mut wall = source(1, &[RED], None);
    wall.tiles = wall.tiles_with([Default::default()], |_, tile| tile.collision = Collision::Solid);
    let mut sheet = Sheet::new(48, 48)
        .with(layer(TileSet::new(DVec2::splat(16.0), [wall]), [(IVec2::ONE, tile(0, 0))]));
    assert!(!sheet.letters().contains('?'));
    sheet.0.show_guides(true);
    assert!((60..=68).contains(&sheet.letters().matches('?').count()));
}

/// A red tile in cell (0, 0) of a grid of single pixels. Its picture is two pixels wide.
fn one_tile(turn: Turn, change: impl Fn(&mut Tile)) -> TileMapLayer {
    let mut source = source(2, &[RED, WHITE], None);
    source.tiles = source.tiles_with([U16Vec2::ZERO], |_, tile| {
        tile.origin = Some(dvec2(0.5, 0.5));
        change(tile);
    });
    layer(TileSet::new(DVec2::ONE, [source]), [(IVec2::ZERO, Cell { turn, ..tile(0, 0) })])
}

#[test]
fn a_tile_turns_about_its_origin_and_takes_its_tint() {
    for (turn, tint, expected) in [
        (Turn::NONE, WHITE, "... .rw ..."),
        (Turn::FLIP_H, WHITE, "... wr. ..."),
        (Turn::CLOCKWISE, RED, "... .r. .r."),
    ] {
        let mut sheet = Sheet::new(3, 3).with(one_tile(turn, |tile| tile.tint = tint));
        look(&mut sheet, DVec2::NEG_ONE, 1.0);
        assert_eq!(sheet.letters(), expected);
    }
}

#[test]
fn a_tile_has_a_depth_of_its_own() {
    for (z_index, y_sort_origin, expected) in [(0, 0.0, "g"), (1, 0.0, "r"), (0, 4.0, "r")] {
        let mut sheet = Sheet::new(1, 1);
        let mut layer = one_tile(Turn::NONE, |tile| {
            (tile.z_index, tile.y_sort_origin) = (z_index, y_sort_origin);
        });
        layer.y_sort_enabled = true;
        let layer = sheet.add(None, layer);
        sheet.add(Some(layer), sprite(1, &[GREEN; 9], 0.5, 2.0));
        assert_eq!(sheet.letters(), expected);
        sheet.0.get_mut::<TileMapLayer>(layer).unwrap().y_sort_origin = 2.0;
        assert_eq!(sheet.letters(), "r");
    }
}

#[test]
fn a_layer_draws_overlapping_tiles_in_its_order() {
    use TileOrder::*;
    for (draw_order, front) in [(RightDown, "w"), (RightUp, "g"), (LeftDown, "b"), (LeftUp, "r")] {
        let colors = source(2, &[RED, GREEN, BLUE, WHITE], Some(DVec2::ONE));
        let large = TileSource {
            drawn_size: Some(DVec2::splat(30.0)),
            anchor: TileAnchor::Centre,
            ..colors
        };
        let cells = square(0, 2).map(|at| (at, tile(at.x as u16, at.y as u16)));
        let layer = layer(TileSet::new(DVec2::splat(10.0), [large]), cells);
        assert_eq!(Sheet::new(1, 1).with(TileMapLayer { draw_order, ..layer }).letters(), front);
    }
}

#[test]
fn godots_orders_go_by_the_numbers_of_a_layout_and_block_by_block() {
    use TileOrder::*;
    // The first cell is red, and the second green.
    for (draw_order, draw_block, cells, front) in [
        (Stacked, 16, [(1, 0), (0, 1)], "r"),
        (Stacked, 1, [(1, 0), (0, 1)], "g"),
        (Stacked, 16, [(-1, 0), (0, 0)], "r"),
        (Stacked, 16, [(0, 0), (1, 0)], "g"),
        (StairsRight, 16, [(1, 0), (0, 1)], "r"),
        (StairsDown, 16, [(0, 2), (0, 1)], "g"),
        (DiamondRight, 16, [(1, 0), (0, 1)], "r"),
        (DiamondDown, 16, [(0, 2), (0, 1)], "r"),
    ] {
        let colors = source(2, &[RED, GREEN, BLUE, WHITE], Some(DVec2::ONE));
        let large = TileSource {
            drawn_size: Some(DVec2::splat(60.0)),
            anchor: TileAnchor::Centre,
            ..colors
        };
        let mut set = TileSet::new(DVec2::splat(10.0), [large]);
        set.tile_shape = TileShape::Hexagonal;
        let layer = layer(set, (0..).zip(cells).map(|(x, at)| (at.into(), tile(x, 0))));
        let letters =
            Sheet::new(1, 1).with(TileMapLayer { draw_order, draw_block, ..layer }).letters();
        assert_eq!(letters, front, "{draw_order:?} {draw_block} {cells:?}");
    }
}

#[test]
fn a_picture_stands_at_its_anchor() {
    use TileAnchor::*;
    for (anchor, expected) in [
        (Bottom, "... ... .r."),
        (BottomLeft, "... ... r.."),
        (Centre, "... .r. ..."),
        (TopLeft, "r.. ... ..."),
    ] {
        let set =
            TileSet::new(DVec2::splat(3.0), [TileSource { anchor, ..source(1, &[RED], None) }]);
        assert_eq!(
            Sheet::new(3, 3).with(layer(set, [(IVec2::ZERO, tile(0, 0))])).letters(),
            expected
        );
    }
}

#[test]
fn a_tile_turns_by_sixths_and_takes_frames_from_other_sources() {
    let mut first = source(1, &[GREEN], None);
    first.drawn_size = Some(dvec2(40.0, 4.0));
    first.anchor = TileAnchor::Centre;
    first.tiles = first.tiles_with([U16Vec2::ZERO], |_, tile| {
        tile.frames = vec![AnimationFrame { source: Some(1), atlas: U16Vec2::ZERO, seconds: 1.0 }];
    });
    let second = TileSource { id: 1, ..source(2, &[RED, BLUE], None) };
    let cell = Cell { turn: Turn::NONE.with_sixths(1), ..tile(0, 0) };
    let set = TileSet::new(DVec2::splat(40.0), [first, second]);
    let pixels = Sheet::new(40, 40).with(layer(set, [(IVec2::ZERO, cell)])).pixels();
    let seen = [(11, 5), (28, 34), (36, 20)].map(|(x, y)| pixels.get_pixel(x, y).0);
    assert_eq!(seen, [RED, BLUE, Color::CLEAR].map(Color::to_bytes));
}
