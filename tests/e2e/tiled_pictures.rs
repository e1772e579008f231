//! Other people's Tiled maps against Tiled's own pictures, if `PYSSEL_LEVELS` names their folder.

use std::path::{Path, PathBuf};

use image::{Rgba, RgbaImage};
use tempfile::TempDir;

use crate::command_line::{finish, program};

/// Of 255. Tints and translucent layers round otherwise in Tiled.
const UNSEEN: u32 = 8;

/// From a line such as "- `a/b.tmx`: orthogonal (64x64 @0,16)": the map, and where its origin is.
fn entry(line: &str) -> Option<(&str, i32, i32)> {
    let (name, rest) = line.strip_prefix("- `")?.split_once('`')?;
    let (x, y) = rest.rsplit_once('@')?.1.trim_end().strip_suffix(')')?.split_once(',')?;
    Some((name, x.parse().ok()?, y.parse().ok()?))
}

/// The part of the drawn pixels that differ visibly.
fn difference(ours: &RgbaImage, theirs: &RgbaImage) -> f64 {
    let shown = |&Rgba([red, green, blue, alpha]): &Rgba<u8>| {
        [red, green, blue, 255].map(|part| u32::from(part) * u32::from(alpha) / 255)
    };
    let (mut drawn, mut differing) = (0_u32, 0_u32);
    for (a, b) in ours.pixels().zip(theirs.pixels()).filter(|(a, b)| a[3] > 0 || b[3] > 0) {
        drawn += 1;
        differing += u32::from(shown(a).iter().zip(shown(b)).any(|(a, b)| a.abs_diff(b) > UNSEEN));
    }
    f64::from(differing) / f64::from(drawn.max(1))
}

fn picture_of(map: &Path, rect: &str) -> RgbaImage {
    let folder = TempDir::new().unwrap();
    let imported = finish(program(folder.path()).arg("import").arg(map).args(["--into", "game"]));
    assert_eq!((imported.status, &*imported.err), (0, ""), "{}", map.display());
    let scene = imported.out.lines().next().unwrap();
    let rendered = finish(program(folder.path()).args(["render", scene, "-o", "out.png", rect]));
    assert_eq!(rendered.status, 0, "{}", rendered.err);
    image::open(folder.path().join("out.png")).unwrap().into_rgba8()
}

#[test]
fn each_map_of_the_corpus_looks_as_it_does_in_tiled() {
    let Some(levels) = std::env::var_os("PYSSEL_LEVELS").map(PathBuf::from) else { return };
    let list = std::fs::read_to_string(levels.join("README.md")).unwrap();
    let maps: Vec<_> = list.lines().filter_map(entry).collect();
    assert!(maps.len() >= 35, "only {} maps are listed", maps.len());
    for (name, x, y) in maps {
        let map = levels.join("tiled").join(name);
        let theirs = image::open(map.with_extension("expected.png")).unwrap().into_rgba8();
        let rect = format!("--rect={},{},{},{}", -x, -y, theirs.width(), theirs.height());
        let part = difference(&picture_of(&map, &rect), &theirs);
        assert!(part <= 0.01, "{name} differs in {:.2}% of its pixels", part * 100.0);
    }
}
