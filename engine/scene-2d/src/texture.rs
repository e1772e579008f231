//! Images, and the resource that holds one.

use std::io::Cursor;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

use glam::{DVec2, UVec2, uvec2};
use image::{DynamicImage, ImageDecoder, ImageReader};
use pyssel_scene::{Declared, Error, FileType, Resource, Result, file, refuse};

/// Pixels that never change, so trees, frames and the renderer share them freely.
#[derive(Debug)]
pub struct Image {
    id: u64,
    size: UVec2,
    pixels: Vec<[u8; 4]>,
}

static CHEQUERS: LazyLock<Arc<Image>> = LazyLock::new(|| {
    let shade = |index: u32| {
        [[255, 0, 255, 255], [32, 32, 32, 255]][((index / 8 + index / 256) % 2) as usize]
    };
    Image::new(uvec2(32, 32), (0..32 * 32).map(shade).collect()).expect("its size is right")
});

impl Image {
    pub const MAX_SIDE: u32 = 16_384;

    /// Takes rows of sRGB pixels with straight alpha.
    pub fn new(size: UVec2, mut pixels: Vec<[u8; 4]>) -> Result<Arc<Self>> {
        // Premultiplied, so that smoothing never bleeds a clear pixel's colour.
        for [r, g, b, alpha] in pixels.iter_mut().filter(|pixel| pixel[3] != 255) {
            for part in [r, g, b] {
                *part = ((u16::from(*part) * u16::from(*alpha) + 127) / 255) as u8;
            }
        }
        Self::premultiplied(size, pixels)
    }

    pub(crate) fn premultiplied(size: UVec2, pixels: Vec<[u8; 4]>) -> Result<Arc<Self>> {
        static MADE: AtomicU64 = AtomicU64::new(0);
        check_size(size)?;
        if pixels.len() != size.element_product() as usize {
            refuse!("an image of {} by {} cannot have {} pixels", size.x, size.y, pixels.len());
        }
        Ok(Arc::new(Self { id: MADE.fetch_add(1, Ordering::Relaxed), size, pixels }))
    }

    /// Reads a PNG or a JPEG, whatever its extension.
    pub fn load(path: &Path) -> Result<Arc<Self>> {
        Self::decode(&file::read_bytes(path)?).map_err(|error| error.in_file(path))
    }

    fn decode(bytes: &[u8]) -> Result<Arc<Self>> {
        let broken =
            |error: image::ImageError| Error::new(format!("cannot read the image: {error}"));
        let mut reader = ImageReader::new(Cursor::new(bytes));
        reader.set_format(image::guess_format(bytes).map_err(broken)?);
        let mut decoder = reader.into_decoder().map_err(broken)?;
        check_size(decoder.dimensions().into())?;
        let orientation = decoder.orientation().map_err(broken)?;
        let mut decoded = DynamicImage::from_decoder(decoder).map_err(broken)?;
        decoded.apply_orientation(orientation);
        let pixels = decoded.into_rgba8();
        Self::new(pixels.dimensions().into(), bytemuck::cast_vec(pixels.into_raw()))
    }

    /// The chequerboard that stands for an image that cannot be read.
    pub fn missing() -> Arc<Self> {
        CHEQUERS.clone()
    }

    pub fn is_missing(&self) -> bool {
        self.id == CHEQUERS.id
    }

    /// No other image ever has it.
    pub fn id(&self) -> u64 {
        self.id
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Rows of pixels, premultiplied by their alpha.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// The pixel that a point is in, or the nearest.
    #[inline]
    pub(crate) fn pixel_at(&self, point: DVec2) -> [u8; 4] {
        let pixel = point.as_uvec2().min(self.size - 1);
        self.pixels[(pixel.y * self.size.x + pixel.x) as usize]
    }
}

fn check_size(size: UVec2) -> Result<()> {
    if size.min_element() == 0 || size.max_element() > Image::MAX_SIDE {
        refuse!(
            "the image is {} by {}; the limit is 1 to {} pixels a side",
            size.x,
            size.y,
            Image::MAX_SIDE
        );
    }
    Ok(())
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// An image file. One that cannot be read shows as a chequerboard.
#[derive(Resource)]
#[class(name = "pyssel/scene-2d:texture", icon = "image", internal)]
pub struct Texture {
    pub image: Arc<Image>,
}

impl Texture {
    pub(crate) fn file_type() -> FileType {
        let load = |path: &Path| Ok(Box::new(Self { image: Image::load(path)? }) as _);
        FileType { class: Self::class(), extensions: &["png", "jpg", "jpeg"], load }
    }
}

impl Default for Texture {
    fn default() -> Self {
        Self { image: Image::missing() }
    }
}
