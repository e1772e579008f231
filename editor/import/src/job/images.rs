//! Decoding images of every format that the sources take, and making PNGs.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};
use pyssel_scene::{Error, Result, refuse};
use pyssel_scene_2d::Image;
use resvg::{tiny_skia, usvg};

use super::{aseprite, textures};
use crate::budget::{Budget, Cost};

pub type Decoder = fn(&[u8], &Budget) -> Result<RgbaImage>;

/// The pixels, and the format if it is a usual one. Only SVG and TGA are told by `extension`.
pub fn decode(
    bytes: &[u8],
    extension: &str,
    budget: &Budget,
) -> Result<(RgbaImage, Option<ImageFormat>)> {
    if let Some(decode) = textures::decoder(bytes).or_else(|| aseprite::decoder(bytes)) {
        // Their readers panic on a file that is cut off.
        let decoded = Error::catch(|| Ok(decode(bytes, budget)));
        return Ok((decoded.map_err(|_| broken("it is damaged"))??, None));
    }
    let format = match (image::guess_format(bytes), extension) {
        (Ok(format), _) if format.reading_enabled() => format,
        (_, "svg") => return Ok((Error::catch(|| draw_svg(bytes, 1.0, budget))?, None)),
        (_, "tga") => ImageFormat::Tga,
        _ => refuse!(
            "it is not a PNG, JPEG, WebP, BMP, GIF, TGA, SVG, DDS, KTX, HDR, EXR or Aseprite image"
        ),
    };
    Error::catch(|| {
        let mut decoder =
            ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(broken)?;
        let (width, height) = decoder.dimensions();
        pay_for(width, height, budget)?;
        let orientation = decoder.orientation().map_err(broken)?;
        let mut decoded = DynamicImage::from_decoder(decoder).map_err(broken)?;
        decoded.apply_orientation(orientation);
        Ok((decoded.into_rgba8(), Some(format)))
    })
}

/// Makes the pixels of a colour key clear. Returns whether there were any.
pub fn clear_key(pixels: &mut RgbaImage, key: Option<[u8; 3]>) -> bool {
    let Some(key) = key else { return false };
    let keyed = pixels.pixels_mut().filter(|pixel| pixel.0[..3] == key);
    keyed.fold(0, |count, pixel| {
        pixel.0 = [0; 4];
        count + 1
    }) > 0
}

pub fn encode(pixels: &RgbaImage) -> Result<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    pixels.write_to(&mut bytes, ImageFormat::Png).map_err(broken)?;
    Ok(bytes.into_inner())
}

pub fn pay_for(width: u32, height: u32, budget: &Budget) -> Result<()> {
    if width.min(height) == 0 || width.max(height) > Image::MAX_SIDE {
        let most = Image::MAX_SIDE;
        refuse!("the image is {width} by {height}; the limit is 1 to {most} pixels a side");
    }
    budget.spend(Cost::Pixels, u64::from(width) * u64::from(height))
}

pub fn draw_svg(bytes: &[u8], scale: f32, budget: &Budget) -> Result<RgbaImage> {
    // As a nested one, so that it reads no other file.
    let options = usvg::Options { max_depth: 128, ..usvg::Options::default() };
    let tree = usvg::Tree::from_data_nested(bytes, &options, &usvg::Resolvers::default());
    let tree = tree.map_err(broken)?;
    let size = tiny_skia::Size::from_wh(tree.size().width() * scale, tree.size().height() * scale);
    let size = size.ok_or_else(|| broken("no size"))?.to_int_size();
    let (width, height) = size.dimensions();
    pay_for(width, height, budget)?;
    let mut pixels = tiny_skia::Pixmap::new(width, height).ok_or_else(|| broken("no size"))?;
    let fit = tiny_skia::Transform::from_scale(
        width as f32 / tree.size().width(),
        height as f32 / tree.size().height(),
    );
    resvg::render(&tree, fit, &mut pixels.as_mut());
    RgbaImage::from_raw(width, height, pixels.take_demultiplied()).ok_or_else(|| broken("no size"))
}

pub fn broken(error: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot read the image: {error}"))
}
