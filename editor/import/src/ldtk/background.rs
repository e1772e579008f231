//! A level's colour and image, behind its layers.

use glam::{DVec2, dvec2};
use pyssel_scene::Result;
use pyssel_scene_2d::{Polygon2D, Rect, Sprite2D};

use super::Source;
use super::json::{self, Level};
use crate::job::{Import, Picture};
use crate::scene::{LOCK, Scene, of};

pub fn add(import: &mut Import, source: &Source, scene: &mut Scene, level: &Level) -> Result<()> {
    let root = scene.root();
    if let Some(color) = level.color.as_deref().and_then(json::color) {
        let corners = Rect::from_corners(DVec2::ZERO, level.size()).corners().to_vec();
        let node = scene.add(root, of::<Polygon2D>(), "Background colour")?;
        node.set("color", color).set("polygon", corners).meta(LOCK, true);
    }
    let Some(written) = &level.bg_rel_path else { return Ok(()) };
    let repeats = level.bg_pos.as_deref() == Some("Repeat");
    let picture = match repeats {
        true => repeated(import, source, level, written),
        false => source.resolve(written).and_then(|file| import.image(&file, "art", None)),
    };
    let picture = match picture {
        Ok(picture) => picture,
        Err(error) => {
            let text = format!("its background image is left out: {error}");
            import.warn(&source.file, &level.identifier, text);
            return Ok(());
        }
    };
    let texture = scene.file(&picture.path);
    let node = scene.add(root, of::<Sprite2D>(), "Background image")?;
    let node = node.set("texture", texture).set("centered", false).meta(LOCK, true);
    if let Some(place) = level.background_place.as_ref().filter(|_| !repeats) {
        let [x, y, width, height] = place.crop_rect;
        node.set("position", DVec2::from(place.top_left_px))
            .set("scale", DVec2::from(place.scale))
            .set("region-position", dvec2(x, y))
            .set("region-size", dvec2(width, height));
    }
    Ok(())
}

/// One image of the level's size, as a sprite does not repeat.
fn repeated(import: &mut Import, source: &Source, level: &Level, written: &str) -> Result<Picture> {
    let tile = import.pixels(&source.resolve(written)?)?;
    let size = dvec2(tile.width().into(), tile.height().into());
    let start = ((level.size() - size) * dvec2(level.bg_pivot_x, level.bg_pivot_y)).floor();
    let pixels = import.repeated(&tile, level.size().as_uvec2(), start.as_ivec2())?;
    let part = format!("background {}", level.uid);
    let path =
        import.place(&source.file, &part, &source.folder("art"), &level.identifier, "png")?;
    import.add_image(&path, &pixels)
}
