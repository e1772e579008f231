//! The files that are copied in. Each is decoded first, so a source can name no other kind of file.

use std::path::Path;

use glam::{IVec2, UVec2};
use image::{ImageFormat, RgbaImage};
use pyssel_scene::{ProjectPath, Result};
use pyssel_scene_2d::{Sound, Typeface};

use super::{Import, images};
use crate::format::extension;
use crate::names;

#[derive(Debug, Clone)]
pub struct Picture {
    pub path: ProjectPath,
    pub size: UVec2,
}

impl Import {
    /// Copies an image into `folder`, as a PNG unless the engine reads it as it is. Pixels of the
    /// colour `key` become clear. One that is in the project already is used where it is.
    pub fn image(&mut self, file: &Path, folder: &str, key: Option<[u8; 3]>) -> Result<Picture> {
        let wanted = (file.to_owned(), key);
        if !self.pictures.contains_key(&wanted) {
            let copied = self.copy_image(file, folder, key).map_err(|error| error.in_file(file));
            self.pictures.insert(wanted.clone(), copied);
        }
        self.pictures[&wanted].clone()
    }

    /// Where [`Self::image`] would put a PNG that cannot be read. Tiles that name that path keep
    /// their places until the image is put there.
    pub fn missing_image(&mut self, file: &Path, folder: &str) -> Result<ProjectPath> {
        let path = self.place(file, "", folder, &names::stem(file), "png")?;
        self.destination.awaited.push(path.clone());
        Ok(path)
    }

    /// An image file's pixels, to make other images of.
    pub fn pixels(&self, file: &Path) -> Result<RgbaImage> {
        self.decode(&self.read_bytes(file)?, &extension(file)).map_err(|error| error.in_file(file))
    }

    /// An SVG file's pixels, at that many times its own size.
    pub fn svg_pixels(&self, file: &Path, scale: f64) -> Result<RgbaImage> {
        let bytes = self.read_bytes(file)?;
        pyssel_scene::Error::catch(|| images::draw_svg(&bytes, scale as f32, &self.budget))
    }

    /// The pixels of an image that a source holds.
    pub fn decode(&self, bytes: &[u8], extension: &str) -> Result<RgbaImage> {
        Ok(images::decode(bytes, extension, &self.budget)?.0)
    }

    /// A clear image, within the limits.
    pub fn blank_image(&self, size: UVec2) -> Result<RgbaImage> {
        images::pay_for(size.x, size.y, &self.budget).map(|()| RgbaImage::new(size.x, size.y))
    }

    /// An image that is filled with a pattern, one copy of which has its corner at `start`.
    pub fn repeated(&self, pattern: &RgbaImage, size: UVec2, start: IVec2) -> Result<RgbaImage> {
        let (mut pixels, step) = (self.blank_image(size)?, UVec2::from(pattern.dimensions()));
        let shift = step - start.rem_euclid(step.as_ivec2()).as_uvec2();
        for (x, y, pixel) in pixels.enumerate_pixels_mut() {
            *pixel = pattern[((UVec2::new(x, y) + shift) % step).into()];
        }
        Ok(pixels)
    }

    /// Adds a PNG at a path from [`Self::place`].
    pub fn add_image(&mut self, path: &ProjectPath, pixels: &RgbaImage) -> Result<Picture> {
        self.add_bytes(path, images::encode(pixels)?)?;
        Ok(Picture { path: path.clone(), size: pixels.dimensions().into() })
    }

    /// Copies a WAV or an Ogg Vorbis file.
    pub fn sound(&mut self, file: &Path, folder: &str) -> Result<ProjectPath> {
        self.copy_checked(file, folder, ["wav", "ogg"], |_| Sound::load(file).map(drop))
    }

    /// Copies a TrueType or an OpenType font.
    pub fn font(&mut self, file: &Path, folder: &str) -> Result<ProjectPath> {
        self.copy_checked(file, folder, ["ttf", "otf"], |bytes| {
            Typeface::read(bytes.into()).map(drop)
        })
    }

    fn copy_checked(
        &mut self,
        file: &Path,
        folder: &str,
        [usual, other]: [&'static str; 2],
        check: impl Fn(&[u8]) -> Result<()>,
    ) -> Result<ProjectPath> {
        let extension = if extension(file) == other { other } else { usual };
        let path = self.place(file, "", folder, &names::stem(file), extension)?;
        if self.has(&path) {
            return Ok(path);
        }
        let bytes = self.read_bytes(file)?;
        check(&bytes).map_err(|error| error.in_file(file))?;
        self.copy(file, folder, extension, bytes)
    }

    fn copy_image(&mut self, file: &Path, folder: &str, key: Option<[u8; 3]>) -> Result<Picture> {
        let bytes = self.read_bytes(file)?;
        let (mut pixels, format) = images::decode(&bytes, &extension(file), &self.budget)?;
        let size = pixels.dimensions().into();
        let is_keyed = images::clear_key(&mut pixels, key);
        let path = match format.filter(|_| !is_keyed) {
            Some(ImageFormat::Png) => self.copy(file, folder, "png", bytes)?,
            Some(ImageFormat::Jpeg) => self.copy(file, folder, "jpg", bytes)?,
            _ => {
                let part = key.filter(|_| is_keyed).map_or(String::new(), |key| format!("{key:?}"));
                let path = self.place(file, &part, folder, &names::stem(file), "png")?;
                self.add_image(&path, &pixels)?.path
            }
        };
        Ok(Picture { path, size })
    }

    fn copy(
        &mut self,
        file: &Path,
        folder: &str,
        extension: &'static str,
        bytes: Vec<u8>,
    ) -> Result<ProjectPath> {
        if let Some(own) = self.destination.within(file).filter(|own| own.has_extension(extension))
        {
            return Ok(own);
        }
        let path = self.place(file, "", folder, &names::stem(file), extension)?;
        self.add_bytes(&path, bytes).map(|()| path)
    }
}
