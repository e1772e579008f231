use super::layers::packed;
use super::*;

fn data(size: u32, attributes: &str, text: &str) -> String {
    let layer = format!(
        "<layer name=\"a\" width=\"{size}\" height=\"{size}\">\n<data {attributes}>{text}</data></layer>"
    );
    map(SQUARE, &(sheet("") + &layer))
}

#[test]
fn a_corrupt_or_oversized_file_is_refused_with_its_place_and_leaves_nothing() {
    let bomb = |compression| {
        let attributes = format!(r#"encoding="base64" compression="{compression}""#);
        data(2, &attributes, &packed(&vec![0; 1 << 20], compression))
    };
    let (csv, zlib) = (r#"encoding="csv""#, r#"encoding="base64" compression="zlib""#);
    let cases = [
        (String::new(), "map.tmx: it is empty"),
        (data(2, csv, "1,2,3,4")[..150].into(), "it is cut off"),
        (map(SQUARE, "<layer></group>"), "map.tmx:2:8: it is not XML"),
        ("{\"layers\": [\n1,]}".into(), "map.tmx:2:3: trailing comma"),
        ("<html/>".into(), "it is not a map"),
        (map("", ""), "map.tmx:1:1: a map needs a tilewidth"),
        (
            map(&SQUARE.replace("orthogonal", "round"), ""),
            "orientation is one of orthogonal, isometric",
        ),
        (
            data(2, csv, "1,2,3"),
            "map.tmx:3:1: layer \"a\": its data has 3 cells, where 2 × 2 need 4",
        ),
        (data(2, csv, "1,2,x,4"), "map.tmx:3:1: layer \"a\": a cell is a tile's number; not \"x\""),
        (data(2, zlib, "!"), "its data is not base64"),
        (data(2, zlib, "AAAA"), "its data cannot be unpacked"),
        (
            data(2, r#"encoding="base64" compression="rar""#, ""),
            "compression is one of zlib, gzip, zstd",
        ),
        (bomb("zlib"), "map.tmx:3:1: layer \"a\": its data unpacks to more than the 16 bytes"),
        (bomb("gzip"), "unpacks to more than the 16 bytes"),
        (bomb("zstd"), "unpacks to more than the 16 bytes"),
        (
            data(200_000, zlib, &packed(&[0; 64], "zlib")),
            "map.tmx:3:1: layer \"a\": its 40000000000 cells are over the limit",
        ),
        (
            map(SQUARE, r#"<objectgroup name="o"><object id="7" x="NaN"/></objectgroup>"#),
            "layer \"o\": object 7: x is a number",
        ),
        (map(SQUARE, &"<group>".repeat(100_000)), "nest deeper than the limit"),
        (format!("<!DOCTYPE map [<!ENTITY a \"b\">]>{}", map(SQUARE, "")), "XML entities"),
        (map(SQUARE, r#"<tileset firstgid="1" source="map.tmx"/>"#), "it is not a tile set"),
    ];
    for (text, wanted) in cases {
        let desk = desk();
        let error = desk.import(&desk.write("map.tmx", text)).expect_err(wanted).to_string();
        assert!(error.contains(wanted) && error.contains("map.tmx"), "{error}\nlacks {wanted}");
        assert!(!desk.project().exists());
    }
}

#[test]
fn files_that_lead_back_to_themselves_come_to_an_end() {
    let desk = desk();
    desk.write("loop.tx", r#"<template><tileset firstgid="1" source="loop.tsx"/><object template="loop.tx" gid="1"/></template>"#);
    desk.write(
        "loop.tsx",
        sheet(r#"<tile id="0"><objectgroup><object template="loop.tx"/></objectgroup></tile>"#),
    );
    let level = Level::square(
        &desk,
        r#"<objectgroup name="../.."><object template="loop.tx" x="4"/></objectgroup>"#,
    );
    assert_eq!(level.at("..-../loop").x, 4.0);
}

#[test]
fn any_number_in_a_map_gives_a_scene_or_an_error_and_never_a_panic() {
    let tiles = r#"<tileoffset x="1" y="1"/><tile id="1" probability="1"><animation><frame tileid="2" duration="9"/></animation>
        <objectgroup><object x="1" y="1" width="4" height="4"><ellipse/></object></objectgroup></tile>
        <wangsets><wangset><wangcolor/><wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>"#;
    let inside = sheet(tiles).replace("name=", r#"margin="0" spacing="0" name="#)
        + &layer("a", "1,2,3,4").replace("name=", r#"x="0" offsetx="0" opacity="1" name="#)
        + r#"<objectgroup><object id="1" gid="2" x="1" y="1" width="9" height="9" rotation="5"/></objectgroup>"#;
    let (desk, mut random) = (desk(), fastrand::Rng::with_seed(1));
    for round in 0..150 {
        let orientation = ["orthogonal", "isometric", "hexagonal"][round % 3];
        let text =
            map(&(SQUARE.replace("orthogonal", orientation) + r#" hexsidelength="8""#), &inside);
        let pieces = text.split('"').map(|piece| match piece.parse::<u32>() {
            Ok(_) if random.u8(..12) == 0 => {
                ["0", "-1", "1", "0.5", "65536", "268435455", "4294967295", "1e308", ""]
                    [random.usize(..9)]
            }
            _ => piece,
        });
        let text = Vec::from_iter(pieces).join("\"");
        if let Err(error) = desk.plan(&desk.write("map.tmx", &text)) {
            assert!(
                error.place().is_some_and(|place| place.position.is_some())
                    || error.cause().contains("limit"),
                "{error}\n{text}"
            );
        }
    }
}
