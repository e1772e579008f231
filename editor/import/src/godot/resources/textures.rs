//! Godot's many kinds of texture, each as an image file and a region of it.

use std::path::PathBuf;
use std::rc::Rc;

use glam::{DVec2, IVec2, UVec2};
use image::RgbaImage;
use pyssel_scene::{ProjectPath, Result};
use pyssel_scene_2d::Rect;

use super::drawn;
use crate::format::extension;
use crate::godot::Converter;
use crate::godot::files::Resource;
use crate::godot::text::Variant;

/// Of an image that is made by repeating another.
const MOST_PIXELS: f64 = 4096.0 * 4096.0;

#[derive(Clone)]
pub struct Texture {
    pub path: ProjectPath,
    pub region: Option<Rect>,
    /// Of the whole image. Zero if that is missing.
    size: DVec2,
    /// The file that it comes from, and what was done to that.
    source: (PathBuf, String),
    /// Unless they are the file's own.
    pixels: Option<Rc<RgbaImage>>,
}

impl Texture {
    fn area(&self) -> Rect {
        self.region.unwrap_or(Rect { min: DVec2::ZERO, max: self.size })
    }
}

impl Converter<'_> {
    /// `None` for a kind that we cannot show. A missing image is named all the same, so that it
    /// shows once it is put there.
    pub fn texture(&mut self, value: &Variant) -> Result<Option<Texture>> {
        self.texture_within(value, 0)
    }

    fn texture_within(&mut self, value: &Variant, depth: usize) -> Result<Option<Texture>> {
        self.import.budget.nest(depth)?;
        let Some(id) = value.resource() else { return Ok(None) };
        if let Some(known) = self.resources.textures.get(&id) {
            return Ok(Some(known.clone()));
        }
        let resource = self.files.get(id);
        let get = |name| resource.properties.get(name);
        let is_image = resource.is_file() && !matches!(&*extension(&resource.file), "tres" | "res");
        let texture = match &*resource.class {
            _ if is_image => Some(self.image_file(&resource)?),
            _ if let Some(trouble) = &resource.trouble => {
                self.note(format!(
                    "{} is not carried over: {trouble}",
                    self.files.name_of(&resource.file)
                ));
                None
            }
            "AtlasTexture" => match self.texture_within(get("atlas"), depth + 1)? {
                Some(atlas) => {
                    Some(self.atlas_part(atlas, get("region").rect(), get("margin").rect())?)
                }
                None => None,
            },
            "CanvasTexture" => {
                self.note("its CanvasTexture keeps only its diffuse texture");
                self.texture_within(get("diffuse_texture"), depth + 1)?
            }
            "AnimatedTexture" => {
                self.note("its AnimatedTexture stands still at the first frame");
                self.texture_within(get("frame_0/texture"), depth + 1)?
            }
            class => match drawn::pixels_of(self, &resource)? {
                Some(pixels) => {
                    Some(self.made((resource.file.clone(), resource.part.to_string()), pixels)?)
                }
                None => {
                    self.note(format!("its {class} is not drawn"));
                    None
                }
            },
        };
        // A missing one is reported for each node.
        let found = texture.clone().filter(|own| own.size != DVec2::ZERO);
        self.resources.textures.extend(found.map(|own| (id, own)));
        Ok(texture)
    }

    fn image_file(&mut self, image: &Resource) -> Result<Texture> {
        let (file, folder) = (&image.file, self.files.folder_of(&image.file));
        let options =
            (extension(file) == "svg").then(|| self.files.import_options(self.import, file));
        let scale = options.and_then(|own| own.get("svg/scale").number()).filter(|own| *own != 1.0);
        if let Some(pixels) = scale.and_then(|scale| self.import.svg_pixels(file, scale).ok()) {
            return self.made((file.clone(), "scaled".into()), pixels);
        }
        let (path, size) = match self.import.image(file, &folder, None) {
            Ok(picture) => (picture.path, picture.size.as_dvec2()),
            Err(error) => {
                let why = image.trouble.as_deref().unwrap_or(error.cause());
                self.note(format!("{} is not carried over: {why}", self.files.name_of(file)));
                (self.import.missing_image(file, &folder)?, DVec2::ZERO)
            }
        };
        Ok(Texture {
            path,
            region: None,
            size,
            source: (file.clone(), String::new()),
            pixels: None,
        })
    }

    fn atlas_part(
        &mut self,
        atlas: Texture,
        region: Option<Rect>,
        margin: Option<Rect>,
    ) -> Result<Texture> {
        let (whole, region, margin) =
            (atlas.area(), region.unwrap_or_default(), margin.unwrap_or_default());
        let size = DVec2::select(region.size().cmpgt(DVec2::ZERO), region.size(), whole.size());
        let min = whole.min + region.min;
        let part = Texture { region: Some(Rect { min, max: min + size }), ..atlas };
        if margin == Rect::default() {
            return Ok(part);
        }
        let padded = Rect { min: -margin.min, max: size + margin.size() - margin.min };
        self.redrawn(part, padded, "padded", |at, size| {
            (at.cmpge(IVec2::ZERO) & at.cmplt(size)).all().then_some(at)
        })
    }

    /// A region of a texture. Past its edges it repeats, or else its last pixels go on.
    pub fn part_of(&mut self, texture: Texture, region: Rect, repeats: bool) -> Result<Texture> {
        let (whole, moved) = (texture.area(), region.moved(texture.area().min));
        if texture.size == DVec2::ZERO || whole.grown(1.0).contains(moved) {
            Ok(Texture { region: Some(moved), ..texture })
        } else if repeats {
            self.redrawn(texture, region, "repeated", |at, size| Some(at.rem_euclid(size)))
        } else {
            self.redrawn(texture, region, "clamped", |at, size| {
                Some(at.clamp(IVec2::ZERO, size - 1))
            })
        }
    }

    /// As an image of its own, for a node that has no region.
    pub fn whole(&mut self, texture: Texture) -> Result<Texture> {
        let Some(region) = texture.region else { return Ok(texture) };
        self.redrawn(texture, region.moved(-region.min), "cut", |at, _| Some(at))
    }

    /// A new image of `area`. `pick` gives the pixel of the texture, of that size, that a place shows.
    fn redrawn(
        &mut self,
        texture: Texture,
        area: Rect,
        how: &str,
        pick: fn(IVec2, IVec2) -> Option<IVec2>,
    ) -> Result<Texture> {
        let (own, size) = (texture.area(), area.size().round());
        let reach = [own.min, own.max, area.min].map(|at| at.abs().max_element());
        if texture.size == DVec2::ZERO || size.min(own.size()).min_element() < 1.0 {
            return Ok(texture);
        }
        if size.element_product() > MOST_PIXELS
            || size.max_element() > 16_384.0
            || reach.iter().any(|far| *far > 1e8)
        {
            self.note(format!("its texture is too large to be {how} to {} by {}", size.x, size.y));
            return Ok(texture);
        }
        let (file, done) = &texture.source;
        let source = (
            file.clone(),
            format!("{done} {} {} {how} {} {}", own.min, own.max, area.min, area.max),
        );
        let path = self.place(&source.0, &source.1, "png")?;
        if let Some(known) = self.resources.images.get(&path) {
            return Ok(known.clone());
        }
        if texture.pixels.is_none() && !self.resources.pixels.contains_key(file) {
            self.resources.pixels.insert(file.clone(), Rc::new(self.import.pixels(file)?));
        }
        let from = texture.pixels.as_ref().unwrap_or_else(|| &self.resources.pixels[file]);
        let mut pixels = self.import.blank_image(size.as_uvec2())?;
        let [start, corner, extent] =
            [area.min, own.min, own.size()].map(|own| own.round().as_ivec2());
        for (x, y, pixel) in pixels.enumerate_pixels_mut() {
            let at = pick(start + UVec2::new(x, y).as_ivec2(), extent)
                .map(|at| (corner + at).as_uvec2());
            *pixel =
                at.and_then(|at| from.get_pixel_checked(at.x, at.y)).copied().unwrap_or(*pixel);
        }
        let made = self.made(source, pixels)?;
        self.resources.images.insert(path, made.clone());
        Ok(made)
    }

    fn made(&mut self, source: (PathBuf, String), pixels: RgbaImage) -> Result<Texture> {
        let path = self.place(&source.0, &source.1, "png")?;
        let size = self.import.add_image(&path, &pixels)?.size.as_dvec2();
        Ok(Texture { path, region: None, size, source, pixels: Some(Rc::new(pixels)) })
    }
}
