//! A frame as one list of vertices and indices, in as few draw calls as its order allows.
//!
//! Quads are not instanced: a software driver sets up each instance as if it were a draw call.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, vec2};
use pyssel_scene_2d::{Batch, Frame, Image, Sprite, TextureFilter};

use crate::Gpu;
use crate::clipping::{self, Window};
use crate::lettering::Lettering;
use crate::textures::{Place, Textures};

/// Past this many calls, a change of pipeline costs more than texturing a plain shape does.
const FEW_CALLS: usize = 32;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    pub position: [f32; 2],
    pub uv: [f32; 2],
    /// The least and the greatest `uv` that may be sampled.
    pub limits: [f32; 4],
    /// In 255ths.
    pub color: [u16; 4],
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ink {
    Page { page: usize, is_shared: bool, filter: TextureFilter },
    Plain,
    Hairlines,
}

#[derive(Default)]
pub(crate) struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub calls: Vec<(Ink, Range<u32>)>,
    /// All that the calls draw from.
    pub images: Vec<Arc<Image>>,
    clips: Vec<Window>,
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x4, 3 => Uint16x4],
    };
}

impl Mesh {
    pub fn rebuild(
        &mut self,
        frame: &Frame,
        size: UVec2,
        lettering: &mut Lettering,
        textures: &mut Textures,
        gpu: &Gpu,
    ) {
        self.vertices.clear();
        self.indices.clear();
        self.calls.clear();
        self.clips.clear();
        // First, so that the frame's indices hold.
        self.vertices.extend(frame.vertices.iter().map(|vertex| Vertex {
            position: vertex.position,
            color: vertex.color.map(u16::from),
            ..Vertex::zeroed()
        }));
        for batch in &frame.batches {
            let start = self.indices.len() as u32;
            let ink = match batch {
                Batch::Sprites { image, filter, sprites } => {
                    self.images.push(image.clone());
                    let (place, size) = (textures.place(gpu, image), image.size().as_vec2());
                    for sprite in part(&frame.sprites, sprites) {
                        self.add_sprite(sprite, &place, size);
                    }
                    Ink::Page { page: place.page, is_shared: place.is_shared, filter: *filter }
                }
                Batch::Triangles { indices } => {
                    self.indices.extend_from_slice(part(&frame.indices, indices));
                    match self.calls.last().filter(|_| self.calls.len() > FEW_CALLS) {
                        Some(&(ink @ Ink::Page { is_shared: true, .. }, _)) => ink,
                        _ => Ink::Plain,
                    }
                }
                Batch::Hairlines { vertices } => {
                    self.indices.extend(vertices.clone());
                    Ink::Hairlines
                }
                Batch::Text { index } => {
                    lettering.set(&frame.texts[*index as usize], size, |image, sprite| {
                        let (start, place) =
                            (self.indices.len() as u32, textures.place(gpu, image));
                        self.images.push(image.clone());
                        self.add_sprite(&sprite, &place, image.size().as_vec2());
                        let Place { page, is_shared, .. } = place;
                        self.end_run(
                            start,
                            Ink::Page { page, is_shared, filter: TextureFilter::Linear },
                        );
                    });
                    continue;
                }
                Batch::Clip(Some(rect)) => {
                    let [min, max] = self.clips.last().copied().unwrap_or([Vec2::MIN, Vec2::MAX]);
                    self.clips.push([min.max(rect.min.as_vec2()), max.min(rect.max.as_vec2())]);
                    continue;
                }
                Batch::Clip(None) => {
                    self.clips.pop();
                    continue;
                }
            };
            self.end_run(start, ink);
        }
    }

    /// Has the indices from `start` on drawn with `ink`.
    fn end_run(&mut self, start: u32, ink: Ink) {
        if let Some(&window) = self.clips.last().filter(|_| ink != Ink::Hairlines) {
            clipping::cut(&mut self.vertices, &mut self.indices, start as usize, window);
        }
        let end = self.indices.len() as u32;
        match self.calls.last_mut() {
            Some((last, indices)) if *last == ink => indices.end = end,
            _ => self.calls.push((ink, start..end)),
        }
    }

    fn add_sprite(&mut self, sprite: &Sprite, place: &Place, image_size: Vec2) {
        let [left, top, right, bottom] = sprite.source;
        let (from, to) = (vec2(left, top), vec2(right, bottom));
        // The centres of the outermost pixels that the source has. Truncating is flooring here.
        let centre = |at: Vec2| at.min(image_size - 1.0).max(Vec2::ZERO).as_ivec2().as_vec2() + 0.5;
        let least = centre(from.min(to) + 0.01);
        let (least, most) = (place.uv(least), place.uv(centre(from.max(to) - 0.01).max(least)));
        let (from, to, limits) = (place.uv(from), place.uv(to), [least.x, least.y, most.x, most.y]);
        let uvs = [[from.x, from.y], [to.x, from.y], [to.x, to.y], [from.x, to.y]];
        let first = self.vertices.len() as u32;
        self.vertices.extend([0, 1, 2, 3].map(|corner| Vertex {
            position: sprite.corners[corner],
            uv: uvs[corner],
            limits,
            color: sprite.tint,
        }));
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }
}

fn part<'a, T>(all: &'a [T], range: &Range<u32>) -> &'a [T] {
    &all[range.start as usize..range.end as usize]
}
