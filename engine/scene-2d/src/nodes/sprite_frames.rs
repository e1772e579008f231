use glam::DVec2;
use pyssel_scene::{Res, Resource};

use crate::{Rect, Texture};

/// Named animations, for animated sprites.
#[derive(Resource, Default)]
#[class(name = "pyssel/scene-2d:sprite-frames", icon = "images")]
pub struct SpriteFrames {
    /// A sprite that names no animation shows the first.
    #[property]
    pub animations: Vec<Res<SpriteAnimation>>,
}

/// One animation among a sprite's frames.
#[derive(Resource)]
#[class(name = "pyssel/scene-2d:sprite-animation", icon = "gallery-horizontal")]
pub struct SpriteAnimation {
    /// The name that it is played by.
    #[property]
    pub title: String,
    /// Frames a second.
    #[property(range(0.0, 60.0))]
    pub speed: f64,
    /// Start again after the last frame.
    #[property]
    pub r#loop: bool,
    /// Its pictures, in order.
    #[property]
    pub frames: Vec<Res<SpriteFrame>>,
}

/// One picture of an animation: an image, or a region of a sheet.
#[derive(Resource, Clone)]
#[class(name = "pyssel/scene-2d:sprite-frame", icon = "image")]
pub struct SpriteFrame {
    /// The image or the sheet.
    #[property]
    pub texture: Option<Res<Texture>>,
    /// The region's top left corner in the sheet, in pixels.
    #[property]
    pub corner: DVec2,
    /// The region's size. With none, the frame is the whole image.
    #[property]
    pub size: DVec2,
    /// How long it shows: 2 is twice as long as the animation's speed says.
    #[property(range(0.1, 10.0))]
    pub duration: f64,
}

impl SpriteFrames {
    /// The animation of that name, or for an empty name the first.
    pub fn animation(&self, name: &str) -> Option<Res<SpriteAnimation>> {
        self.animations.iter().find(|each| name.is_empty() || each.read().title == name).cloned()
    }
}

impl Default for SpriteAnimation {
    fn default() -> Self {
        Self { title: "default".into(), speed: 8.0, r#loop: true, frames: Vec::new() }
    }
}

impl SpriteAnimation {
    /// The sum of its frames' durations.
    pub fn length(&self) -> f64 {
        self.start_of(self.frames.len())
    }

    /// The sum of the durations before a frame.
    pub fn start_of(&self, frame: usize) -> f64 {
        self.frames.iter().take(frame).map(|frame| frame.read().span()).sum()
    }

    /// The frame that shows after durations that sum to `time`, and how much of it has passed. Past
    /// the end that is all of the last.
    pub fn frame_at(&self, mut time: f64) -> (usize, f64) {
        for (index, frame) in self.frames.iter().enumerate() {
            let span = frame.read().span();
            if time < span || index + 1 == self.frames.len() {
                return (index, time.min(span));
            }
            time -= span;
        }
        (0, 0.0)
    }
}

impl Default for SpriteFrame {
    fn default() -> Self {
        Self { texture: None, corner: DVec2::ZERO, size: DVec2::ZERO, duration: 1.0 }
    }
}

impl SpriteFrame {
    /// Its pixels in the image, or `None` for all of them.
    pub fn region(&self) -> Option<Rect> {
        let region = Rect::from_corners(self.corner, self.corner + self.size);
        (self.size.min_element() > 0.0).then_some(region)
    }

    /// Its image, and the pixels of that to show. A missing image shows its whole placeholder.
    pub fn picture(&self) -> Option<(Res<Texture>, Rect)> {
        let texture = self.texture.clone()?;
        let image = texture.read().image.clone();
        let whole = Rect::from_corners(DVec2::ZERO, image.size().as_dvec2());
        Some((texture, self.region().filter(|_| !image.is_missing()).unwrap_or(whole)))
    }

    /// Its duration, kept above nothing so that time always moves through it.
    pub fn span(&self) -> f64 {
        self.duration.clamp(0.001, 1e6)
    }
}
