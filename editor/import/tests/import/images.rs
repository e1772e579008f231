//! Images of the rarer formats, and where images are looked for.

use crate::support::Desk;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
/// Of BC1: red, and then blue in each row's second pixel.
const BLOCK: [u8; 8] = [0, 0xf8, 0x1f, 0, 4, 4, 4, 4];

fn words(all: &[u32]) -> Vec<u8> {
    all.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// A layer that shows, under one in a hidden group.
fn aseprite() -> Vec<u8> {
    let halves = |all: &[u16]| Vec::from_iter(all.iter().flat_map(|half| half.to_le_bytes()));
    let sized = |body: &[u8]| [&words(&[body.len() as u32 + 4]), body].concat();
    let layer =
        |shows, kind, level| sized(&halves(&[0x2004, shows, kind, level, 0, 0, 0, 255, 0, 0]));
    let cel = |layer, pixels: [[u8; 4]; 2]| {
        let head = halves(&[0x2005, layer, 0, 0, 255, 0, 0, 0, 0, 2, 1]);
        sized(&[&head, pixels.as_flattened()].concat())
    };
    let chunks =
        [layer(1, 0, 0), layer(0, 1, 0), layer(1, 0, 1), cel(0, [RED, BLUE]), cel(2, [BLUE, RED])];
    let frame = sized(&[halves(&[0xf1fa, 5, 100, 0, 5, 0]), chunks.concat()].concat());
    sized(&[halves(&[0xa5e0, 1, 2, 1, 32, 1]), vec![0; 112], frame].concat())
}

/// One unpacked line of floats, whatever width it claims.
fn exr(width: u32, channels: &[(&str, [f32; 2])]) -> Vec<u8> {
    let named = |name: &str, rest: &[u32]| [name.as_bytes(), &[0], &words(rest)].concat();
    let list = channels.iter().flat_map(|(name, _)| named(name, &[2, 0, 1, 1])).chain([0]);
    let (window, one) = (words(&[0, 0, width - 1, 0]), words(&[1f32.to_bits()]));
    let attributes = [
        ("channels\0chlist", list.collect()),
        ("compression\0compression", vec![0]),
        ("dataWindow\0box2i", window.clone()),
        ("displayWindow\0box2i", window),
        ("lineOrder\0lineOrder", vec![0]),
        ("pixelAspectRatio\0float", one.clone()),
        ("screenWindowCenter\0v2f", vec![0; 8]),
        ("screenWindowWidth\0float", one),
    ];
    let attributes = attributes.map(|(name, own)| [named(name, &[own.len() as u32]), own].concat());
    let head = [words(&[20_000_630, 2]), attributes.concat(), vec![0]].concat();
    let line = Vec::from_iter(channels.iter().flat_map(|(_, own)| own.map(f32::to_bits)));
    let table = words(&[head.len() as u32 + 8, 0, 0, 4 * line.len() as u32]);
    [head, table, words(&line)].concat()
}

/// All are 2 by 1, red and then blue.
fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let dds = |format: [u32; 7], data: &[u8]| {
        let head = [&[124, 0x1007, 1, 2][..], &[0; 14], &[32], &format, &[0x1000, 0, 0, 0, 0]];
        [&b"DDS "[..], &words(&head.concat()), data].concat()
    };
    let ktx = words(&[0x0403_0201, 0x1401, 1, 0x1907, 0x8051, 0x1907, 2, 1, 0, 0, 1, 1, 0, 8]);
    let ktx2 =
        words(&[133, 1, 2, 1, 0, 0, 1, 1, 0, 104, 4, 0, 0, 0, 0, 0, 0, 108, 0, 8, 0, 8, 0, 4]);
    vec![
        ("dds", dds([4, u32::from_le_bytes(*b"DXT1"), 0, 0, 0, 0, 0], &BLOCK)),
        ("dds", dds([0x40, 0, 16, 0xf800, 0x7e0, 0x1f, 0], &BLOCK[..4])),
        ("ktx", [&b"\xabKTX 11\xbb\r\n\x1a\n"[..], &ktx, &[255, 0, 0, 0, 0, 255, 0, 0]].concat()),
        ("aseprite", aseprite()),
        ("exr", exr(2, &[("B", [0.0, 1.0]), ("G", [-1.0, 0.0]), ("R", [7.5, 0.0])])),
        ("ktx2", [&b"\xabKTX 20\xbb\r\n\x1a\n"[..], &ktx2, &BLOCK].concat()),
        (
            "hdr",
            b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\0\0\x82\0\0\x80\x82".to_vec(),
        ),
    ]
}

/// The notes of importing a sprite with that image.
fn import(desk: &Desk, image: &str) -> String {
    let scene = format!(
        "[gd_scene format=3]\n[ext_resource type=\"Texture2D\" path=\"{image}\" id=\"1\"]\n\
         [node name=\"Sprite\" type=\"Sprite2D\"]\ntexture = ExtResource(\"1\")\n"
    );
    let report = desk.import(&desk.write("a.tscn", scene)).unwrap();
    report.notes.iter().map(ToString::to_string).collect()
}

#[test]
fn textures_become_pngs_and_one_that_is_cut_off_is_reported() {
    for (extension, bytes) in samples() {
        let (desk, name) = (Desk::default(), format!("a.{extension}"));
        desk.write(&name, &bytes[..bytes.len() - 3]);
        let notes = import(&desk, &name);
        assert!(notes.contains("cannot read the image"), "{extension}: {notes}");
        desk.write(&name, bytes);
        assert_eq!(import(&desk, &name), "");
        let pixels = image::open(desk.project().join("a.png")).unwrap().into_rgba8();
        assert_eq!(pixels.as_raw(), &[RED, BLUE].concat(), "{extension}");
    }
}

#[test]
fn an_exr_may_be_grey_and_clear_but_not_too_large_or_without_colours() {
    let desk = Desk::default();
    desk.write("a.exr", exr(16_385, &[("Y", [0.0; 2])]));
    assert!(import(&desk, "a.exr").contains("the image is 16385 by 1; the limit is"));
    desk.write("a.exr", exr(2, &[("Z", [0.0; 2])]));
    assert!(import(&desk, "a.exr").contains("no channel named R"));
    desk.write("a.exr", exr(2, &[("A", [1.0, 0.4]), ("Y", [0.2, 1.0])]));
    assert_eq!(import(&desk, "a.exr"), "");
    let pixels = image::open(desk.project().join("a.png")).unwrap().into_rgba8();
    assert_eq!(pixels.as_raw(), &[51, 51, 51, 255, 255, 255, 255, 102]);
}

#[test]
fn a_damaged_texture_never_stops_the_import() {
    let mut random = fastrand::Rng::with_seed(1);
    for (extension, bytes) in samples() {
        let desk = Desk::default();
        for _ in 0..20 {
            let mut bytes = bytes.clone();
            let at = random.usize(..bytes.len());
            bytes[at] = random.u8(..);
            desk.write(&format!("a.{extension}"), bytes);
            import(&desk, &format!("a.{extension}"));
            assert!(desk.read("a.scene").contains("a.png"));
        }
    }
}

#[test]
fn an_image_from_outside_the_sources_folders_is_named_in_the_report() {
    let (desk, other) = (Desk::default(), Desk::default());
    desk.image("../art/near.png", 1, 1);
    assert_eq!(import(&desk, "../art/near.png"), "");
    let far = other.image("photo.png", 1, 1).to_string_lossy().replace('\\', "/");
    let notes = import(&desk, &far);
    assert!(notes.contains("photo.png: it lies outside"), "{notes}");
}

#[test]
fn a_path_with_other_capitals_finds_its_file() {
    let desk = Desk::default();
    desk.image("art/hero.png", 1, 1);
    assert_eq!(import(&desk, "Art/Hero.PNG"), "");
    assert!(desk.project().join("art/hero.png").is_file());
}
