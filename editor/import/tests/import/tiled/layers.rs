use std::io::Write;

use base64::prelude::*;
use glam::{dvec2, ivec2};
use pyssel_scene::{Color, TileId, Turn};
use pyssel_scene_2d::{Node2D, ParallaxLayer, Rect, Sprite2D, TileOrder};

use super::*;

const IDS: [u32; 4] = [1, 0, 6 | 1 << 31, 16 | 1 << 30 | 1 << 29];

fn expected() -> Vec<(IVec2, Cell)> {
    let cell = |column, row, turn| Cell { tile: TileId::new(0, column, row), turn };
    vec![
        (ivec2(0, 0), cell(0, 0, Turn::NONE)),
        (ivec2(0, 1), cell(1, 1, Turn::FLIP_H)),
        (ivec2(1, 1), cell(3, 3, Turn::ANTICLOCKWISE)),
    ]
}

pub fn packed(bytes: &[u8], compression: &str) -> String {
    let level = flate2::Compression::fast();
    BASE64_STANDARD.encode(match compression {
        "zlib" => {
            let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), level);
            packer.write_all(bytes).and_then(|()| packer.finish()).unwrap()
        }
        "gzip" => {
            let mut packer = flate2::write::GzEncoder::new(Vec::new(), level);
            packer.write_all(bytes).and_then(|()| packer.finish()).unwrap()
        }
        "zstd" => {
            ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest)
        }
        _ => bytes.into(),
    })
}

#[test]
fn every_encoding_gives_the_same_cells_in_xml_and_in_json() {
    let (desk, bytes) = (desk(), IDS.map(u32::to_le_bytes).concat());
    let (listed, tiles) = (
        IDS.map(|id| id.to_string()).join(",\r\n"),
        IDS.map(|id| format!(r#"<tile gid="{id}"/>"#)),
    );
    let mut xml = vec![
        format!(r#"<data encoding="csv">{listed}</data>"#),
        format!("<data>{}</data>", tiles.concat()),
    ];
    let mut json = vec![format!(r#""data": [{listed}]"#)];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(&bytes, compression);
        xml.push(format!(
            "<data encoding=\"base64\" compression=\"{compression}\">\n {data}\n</data>"
        ));
        json.push(format!(
            r#""encoding": "base64", "compression": "{compression}", "data": "{data}""#
        ));
    }
    for data in xml {
        let layer = format!(r#"{}<layer name="a" width="2" height="2">{data}</layer>"#, sheet(""));
        assert_eq!(Level::square(&desk, &layer).cells("a"), expected(), "{data}");
    }
    desk.write("sheet.tsx", sheet(""));
    for data in json {
        let text = format!(
            r#"{{"width": 2, "height": 2, "tilewidth": 16, "tileheight": 16,
            "tilesets": [{{"firstgid": 1, "source": "sheet.tsx"}}],
            "layers": [{{"type": "tilelayer", "name": "a", "width": 2, "height": 2, {data}}}]}}"#
        );
        assert_eq!(Level::of(&desk, "map.tmj", &text).cells("a"), expected(), "{data}");
    }
}

#[test]
fn an_infinite_map_keeps_its_chunks_where_they_are() {
    let chunks = r#"<layer name="a" width="2" height="2"><data encoding="csv">
        <chunk x="-16" y="-32" width="2" height="1">0,1</chunk><chunk x="64" y="0" width="1" height="1">1</chunk>
        </data></layer><layer name="empty" width="2" height="2"><data encoding="csv"/></layer>"#;
    let level = Level::square(&desk(), &(sheet("") + chunks));
    let places = Vec::from_iter(level.cells("a").into_iter().map(|(at, _)| at));
    assert_eq!((places, level.cells("empty")), (vec![ivec2(-15, -32), ivec2(64, 0)], vec![]));
}

#[test]
fn each_grid_puts_a_picture_where_tiled_does() {
    // The bottom left corner of the picture in cell (1, 1).
    for (grid, corner) in [
        (r#""orthogonal""#, (32.0, 40.0)),
        (r#""isometric""#, (16.0, 40.0)),
        (r#""staggered" staggeraxis="y" staggerindex="odd""#, (48.0, 30.0)),
        (r#""staggered" staggeraxis="y" staggerindex="even""#, (32.0, 30.0)),
        (r#""staggered" staggeraxis="x" staggerindex="odd""#, (16.0, 50.0)),
        (r#""hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="7""#, (48.0, 33.0)),
        (r#""hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="16""#, (24.0, 40.0)),
    ] {
        let attributes =
            format!(r#"orientation={grid} width="2" height="2" tilewidth="32" tileheight="20""#);
        let inside = sheet(r#"<tileoffset x="1" y="-2"/>"#) + &layer("a", "0,0,0,1");
        let level = Level::of(&desk(), "map.tmx", &map(&attributes, &inside));
        let (catalog, (at, cell)) = (level.catalog("a"), level.cells("a")[0]);
        let target = catalog.picture(at, cell).unwrap().target.moved(level.at("a"));
        let wanted = Rect::new(corner.0 + 1.0, corner.1 - 18.0, 16.0, 16.0);
        assert!(
            target.grown(1e-9).contains(wanted) && wanted.grown(1e-9).contains(target),
            "{grid}: {target:?}"
        );
    }
}

#[test]
fn hexagons_with_an_odd_side_are_spaced_as_by_the_version_that_saved_them() {
    for (version, width, two_columns) in
        [("1.8.2", 32, 47.0), ("1.8.2", 33, 47.0), ("1.10.1", 32, 46.0), ("1.11.2", 33, 48.0)]
    {
        let attributes = format!(
            r#"tiledversion="{version}" orientation="hexagonal" staggeraxis="x" hexsidelength="15" width="2" height="2" tilewidth="{width}" tileheight="20""#
        );
        let level =
            Level::of(&desk(), "map.tmx", &map(&attributes, &(sheet("") + &layer("a", "1,1,1,1"))));
        let grid = level.catalog("a").grid;
        let far = grid.centre(ivec2(200, 0)).x - grid.centre(ivec2(0, 0)).x;
        assert!((far - 100.0 * two_columns).abs() < 1e-6, "{version}, {width}: {far}");
    }
}

#[test]
fn hexagons_turn_by_sixths_and_only_square_maps_have_a_render_order() {
    let ids =
        [1 << 29, 1 << 28, 3 << 28, 1 << 31 | 1 << 29].map(|bits: u32| (bits | 1).to_string());
    let import = |orientation| {
        let attributes = SQUARE.replace("orthogonal", orientation) + r#" renderorder="left-up""#;
        Level::of(&desk(), "map.tmx", &map(&attributes, &(sheet("") + &layer("a", &ids.join(",")))))
    };
    let turns = Vec::from_iter(import("hexagonal").cells("a").iter().map(|(_, cell)| cell.turn));
    let sixths = |count| Turn::NONE.with_sixths(count);
    assert_eq!(turns, [sixths(1), sixths(2), sixths(3), Turn::FLIP_H.then(sixths(1))]);
    let orders =
        ["orthogonal", "hexagonal"].map(|own| import(own).get::<TileMapLayer>("a").draw_order);
    assert_eq!(orders, [TileOrder::LeftUp, TileOrder::RightDown]);
}

#[test]
fn groups_pass_on_their_offset_and_tint_and_multiply_parallax() {
    let inside = sheet("")
        + r##"<group name="far" offsetx="5" offsety="6" opacity="0.5" tintcolor="#ff0000" parallaxx="0.5" locked="1">
        <layer name="hills" width="1" height="1" offsetx="1" parallaxx="0.5" visible="0"><data><tile gid="1"/></data></layer>
        <imagelayer name="sky" repeatx="1" parallaxx="2" mode="multiply"><image source="sheet.png" trans="0000ff"/></imagelayer>
        </group>"##;
    let (desk, attributes) = (desk(), format!(r#"{SQUARE} parallaxoriginx="100""#));
    let level = Level::of(&desk, "map.tmx", &map(&attributes, &inside));
    assert_eq!(level.get::<Node2D>("far").modulate, Color::rgba(1.0, 0.0, 0.0, 0.5));
    assert_eq!(
        (level.meta("far", "edit-lock"), level.at("far/hills/tiles")),
        (Value::True, dvec2(6.0, 6.0))
    );
    let hills = level.get::<ParallaxLayer>("far/hills");
    assert_eq!(
        (hills.scroll_scale, hills.scroll_origin),
        (dvec2(0.25, 1.0), Some(dvec2(100.0, 0.0)))
    );
    assert!(!hills.visible && !level.get::<TileMapLayer>("far/hills/tiles").collision_enabled);

    let sky = level.get::<ParallaxLayer>("far/sky");
    assert_eq!((sky.scroll_scale, sky.repeat_size), (DVec2::ONE, dvec2(128.0, 0.0)));
    let image =
        level.get::<Sprite2D>("far/sky/image").texture.as_ref().unwrap().read().image.clone();
    assert_eq!(image.pixels()[64..66], [[0; 4], [1, 0, 255, 255]], "repeated, with its key clear");
    assert!(level.notes().contains("multiply"), "{}", level.notes());
}
