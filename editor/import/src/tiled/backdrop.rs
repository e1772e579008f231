//! Images that repeat.

use glam::{BVec2, UVec2};
use image::RgbaImage;
use pyssel_scene::Result;

use super::model::Image;
use super::read::IMAGE_FOLDER;
use crate::job::Import;
use crate::names;

/// A layer draws a limited number of copies, which a smaller pattern would soon use up.
const SHORTEST_SIDE: u32 = 128;

/// The image itself or, if that is small, one with it side by side.
pub fn widened(import: &mut Import, image: &Image, repeats: BVec2) -> Result<Image> {
    let copies = image.size.max(UVec2::ONE).map(|side| SHORTEST_SIDE.div_ceil(side));
    let copies = UVec2::select(repeats, copies, UVec2::ONE);
    let Some((file, key)) = image.original.as_ref().filter(|_| copies != UVec2::ONE) else {
        return Ok(image.clone());
    };
    let (name, part) = (format!("{}-repeated", names::stem(file)), format!("{copies} {key:?}"));
    let (path, size) =
        (import.place(file, &part, IMAGE_FOLDER, &name, "png")?, image.size * copies);
    if !import.has(&path) {
        let (mut pattern, mut pixels) = (import.pixels(file)?, import.blank_image(size)?);
        clear(&mut pattern, *key);
        image::imageops::tile(&mut pixels, &pattern);
        import.add_image(&path, &pixels)?;
    }
    Ok(Image { path, size, original: None })
}

/// Makes the pixels of a colour key clear.
pub fn clear(pixels: &mut RgbaImage, key: Option<[u8; 3]>) {
    let keyed = pixels.pixels_mut().filter(|pixel| key.is_some_and(|key| pixel.0[..3] == key));
    keyed.for_each(|pixel| pixel.0 = [0; 4]);
}
