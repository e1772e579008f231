//! Images that repeat.

use glam::{BVec2, IVec2, UVec2};
use pyssel_scene::Result;

use super::model::Image;
use super::read::IMAGE_FOLDER;
use crate::job::{Import, clear_key};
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
        let mut pattern = import.pixels(file)?;
        clear_key(&mut pattern, *key);
        let pixels = import.repeated(&pattern, size, IVec2::ZERO)?;
        import.add_image(&path, &pixels)?;
    }
    Ok(Image { path, size, original: None })
}
