//! Aseprite's files, which LDtk takes as images.

use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use image::RgbaImage;
use pyssel_scene::Result;

use super::images::{Decoder, broken, pay_for};
use crate::budget::Budget;

pub fn decoder(bytes: &[u8]) -> Option<Decoder> {
    (bytes.get(4..6)? == b"\xe0\xa5").then_some(decode)
}

/// The first frame, with the layers that show.
fn decode(bytes: &[u8], budget: &Budget) -> Result<RgbaImage> {
    let sprite =
        AsepriteFile::load(bytes).map_err(|_| broken("it is damaged, or has a tile map layer"))?;
    let first = sprite.frames().first().ok_or_else(|| broken("it has no frame"))?;
    for (width, height) in first.cels.iter().map(|cel| cel.size).chain([sprite.size()]) {
        pay_for(width.into(), height.into(), budget)?;
    }
    // Layers come in tree order, so this holds the groups above each.
    let mut groups: Vec<bool> = Vec::new();
    let shown = sprite.file.layers.iter().zip(sprite.layers()).map(|(stored, layer)| {
        groups.truncate(stored.child_level.into());
        let shows = layer.visible && groups.last() != Some(&false);
        groups.push(shows);
        shows
    });
    let mut pixels = RgbaImage::new(sprite.size().0.into(), sprite.size().1.into());
    sprite.render_frame(0, &mut pixels, &LayerSelection::Mask(shown.collect())).map_err(broken)?;
    Ok(pixels)
}
