use std::ops::Range;
use std::sync::Arc;

use glam::DVec2;
use lyon::math::{Point, point};
use lyon::path::{Path, PathEvent, Polygon};
use pyssel_scene::{Color, Res};

use super::guides::Guides;
use crate::{Frame, Image, Rect, ShapedText, Texture, TextureFilter};

/// What a `draw` callback records into, in the node's own space.
///
/// Recording is cheap. Shapes are tessellated only when the recording differs from the last one,
/// so a node that merely moves costs none.
#[derive(Default)]
pub struct Canvas {
    pub(super) commands: Vec<Command>,
    pub(super) path_events: Vec<PathEvent>,
    pub(super) text: String,
    pub(crate) guides: Guides,
    pub(super) filter: TextureFilter,
}

impl PartialEq for Canvas {
    fn eq(&self, other: &Self) -> bool {
        let Self { commands, path_events, text, guides, filter } = self;
        // Not `==`, whose `memcmp` takes a hundred nanoseconds over empty strings on some processors.
        text.bytes().eq(other.text.bytes())
            && (commands, path_events, guides, filter)
                == (&other.commands, &other.path_events, &other.guides, &other.filter)
    }
}

/// How a shape is inked. A colour alone fills it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Paint {
    Fill(Color),
    Stroke { color: Color, width: f64 },
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::Fill(color)
    }
}

#[derive(Clone, PartialEq)]
pub(super) enum Command {
    Shape(Shape, Paint),
    Image { image: Arc<Image>, source: Rect, target: Rect, tint: Color },
    Text { text: Range<usize>, corner: DVec2, size: f64, color: Color },
    Caption { text: Range<usize>, top: DVec2 },
    Shaped { text: Arc<ShapedText>, corner: DVec2, color: Color },
    Frame { frame: Arc<Frame>, target: Rect },
    Clip(Option<Rect>),
}

#[derive(Clone, PartialEq)]
pub(super) enum Shape {
    Rect { rect: Rect, radius: f64 },
    Circle { centre: DVec2, radius: f64 },
    Path(Range<usize>),
}

impl Canvas {
    pub fn rect(&mut self, rect: Rect, paint: impl Into<Paint>) {
        self.rounded_rect(rect, 0.0, paint);
    }

    pub fn rounded_rect(&mut self, rect: Rect, radius: f64, paint: impl Into<Paint>) {
        self.commands.push(Command::Shape(Shape::Rect { rect, radius }, paint.into()));
    }

    pub fn circle(&mut self, centre: DVec2, radius: f64, paint: impl Into<Paint>) {
        self.commands.push(Command::Shape(Shape::Circle { centre, radius }, paint.into()));
    }

    pub fn polygon(&mut self, corners: &[DVec2], paint: impl Into<Paint>) {
        self.points(corners, true, paint.into());
    }

    /// A line through `points`.
    pub fn line(&mut self, points: &[DVec2], width: f64, color: Color) {
        self.points(points, false, Paint::Stroke { color, width });
    }

    /// Any lyon path, curves included.
    pub fn path(&mut self, path: &Path, paint: impl Into<Paint>) {
        self.events(path.iter(), paint.into());
    }

    /// An image at its own size.
    pub fn draw_image(&mut self, image: &Arc<Image>, corner: DVec2) {
        let size = image.size().as_dvec2();
        let (source, target) =
            (Rect::from_corners(DVec2::ZERO, size), Rect::from_corners(corner, corner + size));
        self.draw_image_region(image, source, target, Color::WHITE);
    }

    /// The pixels `source` of an image, stretched over `target`. A source whose `min` is past its
    /// `max` is mirrored.
    pub fn draw_image_region(
        &mut self,
        image: &Arc<Image>,
        source: Rect,
        target: Rect,
        tint: Color,
    ) {
        self.commands.push(Command::Image { image: image.clone(), source, target, tint });
    }

    /// Text of `size` pixels to the em, with its top left corner at `corner`.
    pub fn draw_text(&mut self, text: &str, corner: DVec2, size: f64, color: Color) {
        let start = self.text.len();
        self.text.push_str(text);
        self.commands.push(Command::Text { text: start..self.text.len(), corner, size, color });
    }

    /// Text that was shaped before, in any font and perhaps wrapped.
    pub fn draw_shaped_text(&mut self, text: Arc<ShapedText>, corner: DVec2, color: Color) {
        self.commands.push(Command::Shaped { text, corner, color });
    }

    /// What another tree's viewport shows, stretched over `target`.
    pub fn draw_frame(&mut self, frame: Arc<Frame>, target: Rect) {
        self.clipped(target, |canvas| canvas.commands.push(Command::Frame { frame, target }));
    }

    /// Cuts off at the edges of `rect` what `record` draws.
    pub fn clipped<T>(&mut self, rect: Rect, record: impl FnOnce(&mut Self) -> T) -> T {
        self.commands.push(Command::Clip(Some(rect)));
        let result = record(self);
        self.commands.push(Command::Clip(None));
        result
    }

    /// If a texture's file could not be read, writes its name below `target`, where its
    /// placeholder is drawn.
    pub fn name_if_missing(&mut self, texture: &Res<Texture>, target: Rect) {
        if let Some(path) = texture.path().filter(|_| texture.read().image.is_missing()) {
            let (start, top) = (self.text.len(), target.centre().with_y(target.max.y));
            self.text.push_str(path.file_name());
            self.commands.push(Command::Caption { text: start..self.text.len(), top });
        }
    }

    pub(crate) fn restart(&mut self, filter: TextureFilter) {
        self.commands.clear();
        self.path_events.clear();
        self.text.clear();
        self.guides.clear();
        self.filter = filter;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.commands.is_empty() && self.guides.all.is_empty()
    }

    /// Into the memory that it has.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.commands.clone_from(&other.commands);
        self.path_events.clone_from(&other.path_events);
        self.text.clone_from(&other.text);
        self.guides.copy_from(&other.guides);
        self.filter = other.filter;
    }

    fn points(&mut self, points: &[DVec2], closed: bool, paint: Paint) {
        let points: smallvec::SmallVec<[Point; 64]> =
            points.iter().copied().map(to_point).collect();
        if points.len() > 1 {
            self.events(Polygon { points: &points, closed }.path_events(), paint);
        }
    }

    fn events(&mut self, events: impl Iterator<Item = PathEvent>, paint: Paint) {
        let start = self.path_events.len();
        self.path_events.extend(events);
        self.commands.push(Command::Shape(Shape::Path(start..self.path_events.len()), paint));
    }
}

pub(super) fn to_point(vector: DVec2) -> Point {
    point(vector.x as f32, vector.y as f32)
}
