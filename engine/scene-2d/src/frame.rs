//! What a viewport shows at one moment, in the form that the renderer uploads.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DAffine2, DVec2, dvec2};
use lyon::math::Point;
use lyon::tessellation::VertexBuffers;
use pyssel_scene::Color;

use crate::draw::{Guide, Part, Picture, Quad};
use crate::{Image, Rect, ShapedText, TextureFilter};

const GUIDE_FILL: Color = Color::rgba(1.0, 1.0, 1.0, 0.16);

/// Only what is in view, back to front. It holds nothing of its tree but immutable images, so it
/// can go to another thread. Positions are in clip space, worked out in doubles, so that the far
/// end of a large world is as steady as its origin.
#[derive(Default, Clone)]
pub struct Frame {
    pub batches: Vec<Batch>,
    pub sprites: Vec<Sprite>,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub texts: Vec<PlacedText>,
}

/// A frame is shared once it is made, so one that has not changed is the very same one.
impl PartialEq for Frame {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// Text stays glyphs until the renderer knows how large they are on the screen.
#[derive(Clone)]
pub struct PlacedText {
    pub text: Arc<ShapedText>,
    pub to_clip: DAffine2,
    /// With straight alpha.
    pub tint: [u8; 4],
}

/// A run of things that are drawn alike.
#[derive(Clone)]
pub enum Batch {
    Sprites {
        image: Arc<Image>,
        filter: TextureFilter,
        sprites: Range<u32>,
    },
    Triangles {
        indices: Range<u32>,
    },
    /// Pairs of vertices, joined by lines one pixel of the screen wide.
    Hairlines {
        vertices: Range<u32>,
    },
    Text {
        index: u32,
    },
    /// Cuts what follows to a rectangle, within any before it. `None` ends the last of these.
    Clip(Option<Rect>),
}

/// A textured quad.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sprite {
    /// In order round it.
    pub corners: [[f32; 2]; 4],
    /// The point of the image, in pixels, at the first corner and then at the third.
    pub source: [f32; 4],
    /// With straight alpha. 255 leaves a part as it is, and more brightens it.
    pub tint: [u16; 4],
}

fn sprite_tint(color: Color) -> [u16; 4] {
    Color { a: color.a.min(1.0), ..color }.to_array().map(|part| (part * 255.0 + 0.5) as u16)
}

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: [f32; 2],
    /// With straight alpha.
    pub color: [u8; 4],
}

impl Vertex {
    fn at(point: DVec2, to_clip: &DAffine2, color: [u8; 4]) -> Self {
        Self { position: to_clip.transform_point2(point).as_vec2().into(), color }
    }
}

impl Frame {
    pub(crate) fn clear(&mut self) {
        self.batches.clear();
        self.sprites.clear();
        self.vertices.clear();
        self.indices.clear();
        self.texts.clear();
    }

    pub(crate) fn add(&mut self, picture: &Picture, to_clip: &DAffine2, tint: Color) {
        for part in &picture.parts {
            match part {
                Part::Quad(quad) => self.add_quad(quad, to_clip, tint),
                Part::Triangles { vertices, indices, color } => {
                    self.add_mesh(&picture.mesh, (vertices, indices), to_clip, *color * tint);
                }
                Part::Text { text, corner, color } => {
                    let to_clip = *to_clip * DAffine2::from_translation(*corner);
                    self.batches.push(Batch::Text { index: self.texts.len() as u32 });
                    let tint = (*color * tint).to_bytes();
                    self.texts.push(PlacedText { text: text.clone(), to_clip, tint });
                }
                Part::Frame { frame, target } => {
                    let half = target.size() * dvec2(0.5, -0.5);
                    let place = DAffine2::from_scale_angle_translation(half, 0.0, target.centre());
                    self.add_frame(frame, &(*to_clip * place), tint);
                }
                Part::Clip(rect) => {
                    self.batches.push(Batch::Clip(rect.map(|rect| rect.transformed(to_clip))));
                }
            }
        }
    }

    /// `to_clip` is from the other frame's clip space.
    fn add_frame(&mut self, other: &Self, to_clip: &DAffine2, tint: Color) {
        let point =
            |at: [f32; 2]| to_clip.transform_point2(at.map(f64::from).into()).as_vec2().into();
        let tinted = |color| (Color::from_bytes(color) * tint).to_bytes();
        let retinted = |parts: [u16; 4]| {
            let [r, g, b, a] = parts.map(|part| f32::from(part) / 255.0);
            sprite_tint(Color::rgba(r, g, b, a) * tint)
        };
        let [sprites, vertices, indices, texts] =
            [self.sprites.len(), self.vertices.len(), self.indices.len(), self.texts.len()]
                .map(|count| count as u32);
        self.sprites.extend(other.sprites.iter().map(|own| Sprite {
            corners: own.corners.map(point),
            tint: retinted(own.tint),
            ..*own
        }));
        let placed =
            |own: &Vertex| Vertex { position: point(own.position), color: tinted(own.color) };
        self.vertices.extend(other.vertices.iter().map(placed));
        self.indices.extend(other.indices.iter().map(|index| index + vertices));
        self.texts.extend(other.texts.iter().map(|own| PlacedText {
            text: own.text.clone(),
            to_clip: *to_clip * own.to_clip,
            tint: tinted(own.tint),
        }));
        let shift = |range: &mut Range<u32>, by| *range = range.start + by..range.end + by;
        self.batches.extend(other.batches.iter().cloned().map(|mut batch| {
            match &mut batch {
                Batch::Sprites { sprites: own, .. } => shift(own, sprites),
                Batch::Triangles { indices: own } => shift(own, indices),
                Batch::Hairlines { vertices: own } => shift(own, vertices),
                Batch::Text { index } => *index += texts,
                Batch::Clip(rect) => *rect = rect.map(|rect| rect.transformed(to_clip)),
            }
            batch
        }));
    }

    pub(crate) fn add_guide_fills(
        &mut self,
        picture: &Picture,
        to_clip: &DAffine2,
        is_shown: &dyn Fn(&Guide) -> bool,
    ) {
        let (guides, fills) = (&picture.recording.guides, &picture.guide_fills);
        for (guide, (vertices, indices)) in guides.all.iter().zip(&fills.ranges) {
            if is_shown(guide) {
                self.add_mesh(&fills.mesh, (vertices, indices), to_clip, guide.color * GUIDE_FILL);
            }
        }
    }

    pub(crate) fn add_guide_lines(
        &mut self,
        picture: &Picture,
        to_clip: &DAffine2,
        is_shown: &dyn Fn(&Guide) -> bool,
    ) {
        let guides = &picture.recording.guides;
        for guide in guides.all.iter().filter(|guide| is_shown(guide)) {
            self.add_hairlines(guides.segments(guide), to_clip, guide.color);
        }
    }

    pub(crate) fn add_hairlines(
        &mut self,
        segments: impl Iterator<Item = [DVec2; 2]>,
        to_clip: &DAffine2,
        color: Color,
    ) {
        let (start, color) = (self.vertices.len() as u32, color.to_bytes());
        self.vertices.extend(segments.flatten().map(|end| Vertex::at(end, to_clip, color)));
        let end = self.vertices.len() as u32;
        match self.batches.last_mut() {
            Some(Batch::Hairlines { vertices }) if vertices.end == start => vertices.end = end,
            _ if end > start => self.batches.push(Batch::Hairlines { vertices: start..end }),
            _ => {}
        }
    }

    fn add_mesh(
        &mut self,
        mesh: &VertexBuffers<Point, u32>,
        (vertices, indices): (&Range<usize>, &Range<usize>),
        to_clip: &DAffine2,
        color: Color,
    ) {
        let (first, color) = (self.vertices.len() as u32, color.to_bytes());
        let points = mesh.vertices[vertices.clone()].iter();
        self.vertices
            .extend(points.map(|at| Vertex::at(dvec2(at.x.into(), at.y.into()), to_clip, color)));
        let own = mesh.indices[indices.clone()].iter();
        self.add_triangles(own.map(|index| index - vertices.start as u32 + first));
    }

    pub(crate) fn add_quad(&mut self, quad: &Quad, to_clip: &DAffine2, tint: Color) {
        let (source, index) = (quad.source, self.sprites.len() as u32);
        self.sprites.push(Sprite {
            corners: quad.corners().map(|corner| to_clip.transform_point2(corner).as_vec2().into()),
            source: [source.min.x, source.min.y, source.max.x, source.max.y]
                .map(|part| part as f32),
            tint: sprite_tint(quad.tint * tint),
        });
        match self.batches.last_mut() {
            Some(Batch::Sprites { image, filter, sprites })
                if *image == quad.image && *filter == quad.filter =>
            {
                sprites.end += 1;
            }
            _ => {
                let (image, filter) = (quad.image.clone(), quad.filter);
                self.batches.push(Batch::Sprites { image, filter, sprites: index..index + 1 });
            }
        }
    }

    fn add_triangles(&mut self, new: impl Iterator<Item = u32>) {
        let start = self.indices.len() as u32;
        self.indices.extend(new);
        let end = self.indices.len() as u32;
        match self.batches.last_mut() {
            Some(Batch::Triangles { indices }) => indices.end = end,
            _ if end > start => self.batches.push(Batch::Triangles { indices: start..end }),
            _ => {}
        }
    }
}
