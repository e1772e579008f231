//! Grids, tile sets and terrain.

use std::collections::BTreeSet;

use pyssel::*;
use pyssel_scene::*;

fn grids() -> impl Iterator<Item = TileGrid> {
    use TileShape::*;
    [Square, Isometric, Staggered, Hexagonal].into_iter().flat_map(|shape| {
        [StaggerAxis::Rows, StaggerAxis::Columns].into_iter().flat_map(move |axis| {
            [StaggerIndex::Odd, StaggerIndex::Even].map(|index| {
                let side = if shape == Hexagonal { 9.0 } else { 0.0 };
                TileGrid { shape, size: dvec2(32.0, 20.0), axis, index, side }
            })
        })
    })
}

#[test]
fn every_point_is_inside_the_outline_of_its_cell() {
    let mut random = fastrand::Rng::with_seed(1);
    for grid in grids() {
        for _ in 0..400 {
            let point = dvec2(random.f64() - 0.5, random.f64() - 0.5) * 300.0;
            let (cell, outline) = (grid.cell_at(point), grid.outline());
            let sides = outline.iter().zip(outline.iter().cycle().skip(1));
            let turns: BTreeSet<_> =
                sides.map(|(a, b)| (b - a).perp_dot(point - grid.centre(cell) - a) > 0.0).collect();
            assert_eq!(turns.len(), 1, "{grid:?} {point}");
            assert!(grid.area_of(cell - 2, cell).contains(Rect::at(point)));
        }
    }
}

#[test]
fn a_lattice_step_is_the_same_way_from_every_cell_and_neighbours_share_a_side() {
    for grid in grids() {
        let way = |cell, step| grid.centre(grid.step(cell, step)) - grid.centre(cell);
        for cell in Mask::steps().map(|step| step * 3) {
            assert_eq!(grid.from_lattice(grid.to_lattice(cell)), cell);
            assert!(
                Mask::steps().all(|step| way(cell, step) == way(IVec2::ZERO, step)),
                "{grid:?}"
            );
            for other in grid.neighbours(cell) {
                let (outline, apart) = (grid.outline(), grid.centre(other) - grid.centre(cell));
                let shared = outline.iter().filter(|&corner| outline.contains(&(corner - apart)));
                assert_eq!(shared.count(), 2, "{grid:?}");
            }
        }
    }
}

fn sheet() -> TileSource {
    let image = Image::new(uvec2(192, 128), vec![[255; 4]; 192 * 128]).unwrap();
    let texture = Texture { image };
    let (texture, tile_size) = (Some(Res::new(texture)), Some(dvec2(16.0, 16.0)));
    TileSource { texture, tile_size, ..Default::default() }
}

/// With a second tile for the inside, at 0, 7.
fn terrain_set(layout: &TerrainLayout) -> TileSet {
    let mut source = sheet();
    for (at, mask) in layout.tiles().into_iter().chain([(U16Vec2::new(0, 7), Mask::ALL)]) {
        let part = TerrainPart { name: "grass".into(), kind: layout.kind, mask: Some(mask) };
        source.tiles = source.tiles_with([at], |_, tile| tile.terrain = Some(part.clone()));
    }
    TileSet::new(dvec2(16.0, 16.0), [source])
}

#[test]
fn the_standard_layouts_have_every_shape() {
    let counts = TerrainLayout::ALL.map(|layout| {
        (layout.tiles().len(), terrain_set(&layout).catalog().terrains[0].missing_shapes())
    });
    assert_eq!(counts, [(47, 0), (47, 0), (16, 0), (15, 0), (9, 7)]);
}

#[test]
fn terrain_is_the_same_in_any_order_and_its_tiles_agree_where_they_meet() {
    let mut random = fastrand::Rng::with_seed(2);
    for layout in &TerrainLayout::ALL[..4] {
        let catalog = terrain_set(layout).catalog();
        let grass = catalog.terrain("grass");
        let mut places: Vec<_> =
            (0..260).map(|_| ivec2(random.i32(-9..9), random.i32(-9..9))).collect();
        let mut at_once = Cells::default();
        catalog.paint_terrain(&mut at_once, &places, grass);

        random.shuffle(&mut places);
        let mut one_by_one = Cells::default();
        places.iter().for_each(|&at| catalog.paint_terrain(&mut one_by_one, &[at], grass));
        assert_eq!(one_by_one, at_once, "{}", layout.name);

        catalog.paint_terrain(&mut at_once, &places[..20], None);
        let mask = |at| {
            catalog.part_at(&at_once, at).and_then(|part| Some(part.mask?.reduced(layout.kind)))
        };
        for (at, _) in at_once.iter() {
            for along in [-1, 0, 1] {
                let has = |at, step| mask(at).is_some_and(|mask| mask.has(step));
                assert_eq!(has(at, ivec2(1, along)), has(at + IVec2::X, ivec2(-1, along)));
                assert_eq!(has(at, ivec2(along, 1)), has(at + IVec2::Y, ivec2(along, -1)));
            }
        }
        catalog.paint_terrain(&mut at_once, &places, None);
        assert!(at_once.is_empty());
    }
}

#[test]
fn variants_are_chosen_by_weight() {
    let set = terrain_set(&TerrainLayout::ALL[0]);
    let variant = U16Vec2::new(0, 7);
    let tiles = set.sources[0].read().tiles_with([variant], |_, tile| tile.weight = 0.25);
    set.sources[0].write().tiles = tiles;
    let catalog = set.catalog();
    let chosen =
        (0..10_000).map(|n| catalog.terrains[0].tile_for(Mask::ALL, ivec2(n % 100, n / 100)));
    let count = chosen.filter(|tile| tile.atlas == variant).count();
    assert!((1850..2150).contains(&count), "{count}");
}

#[test]
fn a_tile_keeps_all_that_is_set_and_what_is_not_understood() {
    let (at, mut source) = (U16Vec2::new(2, 1), sheet());
    let strange = [Symbol::keyword("glow").to_value(), Value::Integer(3)];
    source.tiles =
        vec![[Value::Integer(2), Value::Integer(1)].into_iter().chain(strange.clone()).collect()];
    let triangle = vec![dvec2(0.0, 48.0), dvec2(32.0, 48.0), dvec2(0.0, 0.0)];
    let wanted = Tile {
        span: U16Vec2::new(2, 3),
        collision: Collision::Polygons(vec![triangle.clone(), triangle]),
        origin: None,
        tint: Color::rgb(1.0, 0.5, 0.0),
        z_index: -2,
        y_sort_origin: 6.0,
        one_way: true,
        damage: 2.0,
        weight: 0.5,
        terrain: Some(TerrainPart { name: "a".into(), kind: TerrainKind::Edges, mask: None }),
        blends: vec![TerrainPart { name: "b".into(), kind: TerrainKind::Edges, mask: None }],
        frames: vec![AnimationFrame { source: Some(3), atlas: at, seconds: 0.25 }],
        data: vec![(Symbol::keyword("slip"), Value::True)],
        unread: strange.into(),
    };
    source.tiles = source.tiles_with([at], |_, tile| {
        *tile = Tile { unread: tile.unread.clone(), ..wanted.clone() };
    });
    let catalog = TileSet::new(dvec2(16.0, 16.0), [source]).catalog();
    let cell = Cell { tile: TileId { source: 0, atlas: at }, turn: Turn::FLIP_H };
    assert_eq!(*catalog.tile(cell.tile), wanted);
    assert_eq!(catalog.problems, ["The :glow of tile 0:2,1 cannot be understood."]);
    // It stands on the bottom of its cell, and its polygon is mirrored with it.
    assert_eq!(
        catalog.picture(IVec2::ZERO, cell).unwrap().target,
        Rect::new(-8.0, -32.0, 32.0, 48.0)
    );
    let corners = [dvec2(24.0, 16.0), dvec2(-8.0, 16.0), dvec2(24.0, -32.0)];
    assert_eq!(catalog.collision(IVec2::ZERO, cell)[1][..], corners);
}

#[test]
fn blended_terrains_agree_at_every_corner_and_lay_what_comes_between_them() {
    let corners = [ivec2(-1, -1), ivec2(1, -1), ivec2(-1, 1), ivec2(1, 1)];
    let mut source = sheet();
    for (row, names) in [(0, ["grass", "sand"]), (4, ["sand", "water"])] {
        for bits in 0..16_u16 {
            let has = |step| corners.iter().position(|at| *at == step).map(|n| bits >> n & 1);
            let mut parts = (0..2).filter_map(|n| {
                let mask = Mask::of(|step| has(step) == Some(n));
                let (name, kind) = (names[usize::from(n)].into(), TerrainKind::Corners);
                (mask != Mask::of(|_| false)).then_some(TerrainPart {
                    name,
                    kind,
                    mask: Some(mask),
                })
            });
            source.tiles =
                source.tiles_with([U16Vec2::new(bits % 4, row + bits / 4)], |_, tile| {
                    (tile.terrain, tile.blends) = (parts.next(), parts.by_ref().collect());
                });
        }
    }
    let (catalog, mut cells) =
        (TileSet::new(dvec2(16.0, 16.0), [source]).catalog(), Cells::default());
    let field: Vec<_> = (0..900).map(|n| ivec2(n % 30, n / 30)).collect();
    catalog.paint_terrain(&mut cells, &field, catalog.terrain("grass"));
    assert_eq!(cells.len(), 900, "no tile shows where grass ends");
    let name_at = |cells: &Cells, at: IVec2, step| {
        let mut parts = catalog.tile(cells.get(at).unwrap().tile).terrains();
        parts.find(|part| part.mask.unwrap().has(step)).unwrap().name.to_string()
    };
    catalog.paint_terrain(&mut cells, &[ivec2(15, 15)], catalog.terrain("water"));
    let outward = [15, 16, 17].map(|x| name_at(&cells, ivec2(x, 15), ivec2(1, 1)));
    assert_eq!(outward, ["water", "sand", "grass"]);

    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..300 {
        let (at, name) = (
            ivec2(random.i32(6..24), random.i32(6..24)),
            ["grass", "sand", "water"][random.usize(..3)],
        );
        catalog.paint_terrain(&mut cells, &[at], catalog.terrain(name));
        assert!(corners.iter().all(|step| name_at(&cells, at, *step) == name));
    }
    for &at in field.iter().filter(|at| at.max_element() < 29) {
        let names = corners.map(|step| name_at(&cells, at + step.max(IVec2::ZERO), -step));
        assert!(names.iter().all(|name| *name == names[0]), "{at} {names:?}");
    }
}
