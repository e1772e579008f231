use base64::prelude::*;
use glam::{dvec2, ivec2};
use pyssel_scene::{Cells, TileId, Typed};
use pyssel_scene_2d::{Collision, Mask, Rect, TerrainKind};

use super::*;

#[test]
fn tiles_keep_their_shapes_animation_and_data() {
    let tiles = r#"
        <tile id="0"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
        <tile id="1" type="OneWay"><objectgroup><object x="0" y="0" width="16" height="4"/>
            <object x="16" y="8" rotation="90"><polygon points="0,0 8,0 8,8"/></object></objectgroup></tile>
        <tile id="2" probability="0.25"><properties><property name="maxSpeed" type="float" value="2"/>
            <property name="collides" type="bool" value="true"/></properties>
            <animation><frame tileid="2" duration="100"/><frame tileid="7" duration="250"/></animation></tile>"#;
    let catalog = Level::square(&desk(), &(sheet(tiles) + &layer("a", "1,2,3,4"))).catalog("a");
    let [block, ledge, water] = [0, 1, 2].map(|column| catalog.tile(TileId::new(0, column, 0)));
    assert_eq!((&block.collision, &water.collision), (&Collision::Solid, &Collision::Solid));
    let triangle = vec![dvec2(16.0, 8.0), dvec2(16.0, 16.0), dvec2(8.0, 16.0)];
    let shapes =
        Collision::Polygons(vec![Rect::new(0.0, 0.0, 16.0, 4.0).corners().into(), triangle]);
    assert_eq!(
        (&ledge.collision, ledge.one_way, ledge.datum("class")),
        (&shapes, true, Some(&"OneWay".to_string().to_value()))
    );
    assert_eq!((water.weight, water.datum("max-speed")), (0.25, Some(&Value::Double(2.0))));
    let frames =
        Vec::from_iter(water.frames.iter().map(|frame| (frame.atlas.to_array(), frame.seconds)));
    assert_eq!(frames, [([2, 0], 0.1), ([3, 1], 0.25)]);
}

#[test]
fn a_collection_has_parts_of_images_held_images_and_frames_from_each() {
    let desk = desk();
    let held = BASE64_STANDARD.encode(std::fs::read(desk.image("dot.png", 3, 5)).unwrap());
    let set = format!(
        r#"<tileset firstgid="1" name="things" tilewidth="64" tileheight="64">
        <tile id="0" x="8" y="16" width="20" height="10"><image source="sheet.png"/>
            <animation><frame tileid="9" duration="50"/></animation></tile>
        <tile id="9"><image format="png"><data encoding="base64">{held}</data></image></tile></tileset>"#
    );
    let level = Level::square(&desk, &(set + &layer("a", "1,10,5,0")));
    let (catalog, cells) = (level.catalog("a"), level.cells("a"));
    let pictures = Vec::from_iter(cells.iter().map(|&(at, cell)| catalog.picture(at, cell)));
    let sources = Vec::from_iter(pictures.iter().map(|own| Some(own.as_ref()?.source)));
    assert_eq!(
        sources,
        [Some(Rect::new(8.0, 16.0, 20.0, 10.0)), Some(Rect::new(0.0, 0.0, 3.0, 5.0)), None]
    );
    let first = pictures[0].as_ref().unwrap();
    assert_eq!(
        (first.sheet.count.to_array(), first.tile.frames[0].source),
        ([1, 1], Some(cells[1].1.tile.source))
    );
}

#[test]
fn tiles_are_stretched_or_fitted_to_the_grid() {
    for (mode, wanted) in [
        ("stretch", Rect::new(0.0, 0.0, 16.0, 16.0)),
        ("preserve-aspect-fit", Rect::new(4.0, 0.0, 8.0, 16.0)),
    ] {
        let set = sheet("").replace(
            r#"tileheight="16""#,
            &format!(r#"tileheight="32" tilerendersize="grid" fillmode="{mode}""#),
        );
        let level = Level::square(&desk(), &(set + &layer("a", "1,0,0,0")));
        let (catalog, (at, cell)) = (level.catalog("a"), level.cells("a")[0]);
        assert_eq!(catalog.picture(at, cell).unwrap().target, wanted);
    }
}

#[test]
fn wang_sets_of_every_age_paint_as_terrain() {
    // Tile n has grass at the corners of its bits: top left, top right, bottom left, bottom right.
    let each = |write: &dyn Fn(u32, [u32; 4]) -> String, between| {
        Vec::from_iter((0..16).map(|id| write(id, [0, 1, 2, 3].map(|bit| 1 + (id >> bit & 1)))))
            .join(between)
    };
    let wang = |color: &str, tiles: String| {
        sheet(&format!(
            r#"<wangsets><wangset><{color} name="sand"/><{color} name="grass"/>{tiles}</wangset></wangsets>"#
        ))
    };
    let sets = [
        wang(
            "wangcolor",
            each(
                &|id, [a, b, c, d]| {
                    format!(r#"<wangtile tileid="{id}" wangid="0,{b},0,{d},0,{c},0,{a}"/>"#)
                },
                "",
            ),
        ),
        wang(
            "wangcornercolor",
            each(
                &|id, [a, b, c, d]| {
                    format!(r#"<wangtile tileid="{id}" wangid="0x{a}0{c}0{d}0{b}0"/>"#)
                },
                "",
            ),
        ),
        sheet(&format!(
            r#"<terraintypes><terrain name="sand"/><terrain name="grass"/></terraintypes>{}"#,
            each(
                &|id, own| format!(
                    r#"<tile id="{id}" terrain="{}"/>"#,
                    own.map(|n| (n - 1).to_string()).join(",")
                ),
                ""
            )
        )),
        format!(
            r#"{{"name": "sheet", "tilewidth": 16, "tileheight": 16, "image": "sheet.png",
            "terrains": [{{"name": "sand"}}, {{"name": "grass"}}], "tiles": {{{}}}}}"#,
            each(&|id, own| format!(r#""{id}": {{"terrain": {:?}}}"#, own.map(|n| n - 1)), ",")
        ),
    ];
    for set in sets {
        let desk = desk();
        desk.write("set", &set);
        let level = Level::square(
            &desk,
            &(r#"<tileset firstgid="1" source="set"/>"#.to_owned() + &layer("a", "1,1,1,1")),
        );
        let (catalog, mut cells) = (level.catalog("a"), Cells::from_iter(level.cells("a")));
        catalog.paint_terrain(&mut cells, &[ivec2(0, 0)], catalog.terrain("grass"));
        let ids =
            Vec::from_iter(cells.iter().map(|(_, cell)| cell.tile.atlas.x + 4 * cell.tile.atlas.y));
        assert_eq!(ids, [0b1111, 0b0101, 0b0011, 0b0001], "{set}");
    }
}

#[test]
fn a_wang_set_of_edges_or_of_both_keeps_its_kind() {
    let sets = r#"<wangsets>
        <wangset name="road" type="edge"><wangcolor name=""/><wangtile tileid="0" wangid="1,0,1,0,0,0,0,0"/></wangset>
        <wangset name="b" type="mixed"><wangcolor name="road"/><wangtile tileid="1" wangid="0,0,1,1,1,0,0,0"/></wangset>
        </wangsets>"#;
    let catalog = Level::square(&desk(), &(sheet(sets) + &layer("a", "1,1,1,1"))).catalog("a");
    let parts =
        [0, 1].map(|column| catalog.tile(TileId::new(0, column, 0)).terrain.clone().unwrap());
    assert_eq!(
        parts.each_ref().map(|part| (&*part.name, part.kind, part.mask)),
        [
            ("road", TerrainKind::Edges, Mask::parse(".#. .## ...")),
            ("road-2", TerrainKind::Blob, Mask::parse("... .## .##"))
        ]
    );
}

#[test]
fn maps_share_a_tile_set_unless_their_grids_differ() {
    let desk = desk();
    desk.write("sheet.tsx", sheet(""));
    let inside =
        r#"<tileset firstgid="1" source="sheet.tsx"/>"#.to_owned() + &layer("a", "1,1,1,1");
    let paths = [("a.tmx", "orthogonal"), ("b.tmx", "orthogonal"), ("c.tmx", "isometric")].map(
        |(name, grid)| {
            let level = Level::of(&desk, name, &map(&SQUARE.replace("orthogonal", grid), &inside));
            level.get::<TileMapLayer>("a").tile_set.as_ref().unwrap().path().unwrap().to_string()
        },
    );
    assert!(
        paths[0] == "tiles/sheet.resource" && paths[0] == paths[1] && paths[0] != paths[2],
        "{paths:?}"
    );
    assert!(
        desk.import(&desk.source("sheet.tsx")).unwrap().written.is_empty(),
        "it is that file alone too"
    );
}

#[test]
fn what_is_missing_is_named_and_the_cells_stay() {
    let inside = sheet("").replace(r#"sheet.png""#, r#"gone.png" width="32" height="32""#)
        + r#"<tileset firstgid="50" source="lost.tsx"/><objectgroup name="o"><object name="x" template="none.tx" x="3"/></objectgroup>"#
        + &layer("a", "4,51,0,0");
    let level = Level::square(&desk(), &inside);
    let tiles = Vec::from_iter(level.cells("a").iter().map(|(_, cell)| cell.tile));
    assert_eq!(
        (tiles, level.at("o/x")),
        (vec![TileId::new(0, 1, 1), TileId::new(1, 1, 0)], dvec2(3.0, 0.0))
    );
    assert!(
        ["gone.png", "lost.tsx", "none.tx"].iter().all(|name| level.notes().contains(name)),
        "{}",
        level.notes()
    );
}
