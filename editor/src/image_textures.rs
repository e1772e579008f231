//! The engine's images as egui's textures, for docks and overlays that show parts of them.

use std::sync::{Arc, Weak};

use egui::{ColorImage, Context, TextureHandle, TextureId, TextureOptions};
use image::{RgbaImage, imageops};
use pyssel::Image;
use rustc_hash::FxHashMap;

type Textures = FxHashMap<u64, (Weak<Image>, TextureHandle)>;

/// It is kept for as long as the image is.
pub fn texture_of(context: &Context, image: &Arc<Image>) -> TextureId {
    let with_kept = |work: &mut dyn FnMut(&mut Textures) -> Option<TextureId>| {
        context.data_mut(|data| work(data.get_temp_mut_or_default(egui::Id::NULL)))
    };
    with_kept(&mut |kept| Some(kept.get(&image.id())?.1.id())).unwrap_or_else(|| {
        let texture = load(context, image);
        with_kept(&mut |kept| {
            kept.retain(|_, (image, _)| image.strong_count() > 0);
            kept.insert(image.id(), (Arc::downgrade(image), texture.clone())).and(None)
        });
        texture.id()
    })
}

fn load(context: &Context, image: &Image) -> TextureHandle {
    let (size, most) = (image.size(), context.input(|input| input.max_texture_side) as u32);
    let pixels = RgbaImage::from_raw(size.x, size.y, image.pixels().as_flattened().to_vec());
    let mut pixels = pixels.expect("an image has as many pixels as its size says");
    if size.max_element() > most {
        pixels = imageops::thumbnail(&pixels, size.x.min(most), size.y.min(most));
    }
    let size = [pixels.width() as usize, pixels.height() as usize];
    let options =
        TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
    context.load_texture("image", ColorImage::from_rgba_premultiplied(size, &pixels), options)
}
