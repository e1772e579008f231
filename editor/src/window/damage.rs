//! Finds the part of the window that differs from the last frame, by a hash of what is drawn over
//! each square of it.

use std::any::Any;
use std::hash::BuildHasher;
use std::sync::Arc;

use egui::epaint::Primitive;
use egui::{ClippedPrimitive, Rect};
use pyssel::{PixelRect, UVec2, uvec2};
use rustc_hash::FxBuildHasher;

/// In pixels.
const SQUARE: u32 = 32;

#[derive(Default)]
pub struct Damage {
    last: Option<Picture>,
}

struct Picture {
    size: UVec2,
    scale: f32,
    /// Row by row.
    squares: Vec<u64>,
    /// A callback is known by its address, so one that draws as before must be the same `Arc`.
    /// They are held here so that no other gets the address.
    callbacks: Vec<Arc<dyn Any + Send + Sync>>,
}

impl Damage {
    /// Has the next frame differ everywhere.
    pub fn forget(&mut self) {
        self.last = None;
    }

    /// `scale` is the pixels to a point.
    pub fn since_last(
        &mut self,
        shapes: &[ClippedPrimitive],
        size: UVec2,
        scale: f32,
    ) -> PixelRect {
        let new = Picture::of(shapes, size, scale);
        let changed = match self.last.as_ref().filter(|old| (old.size, old.scale) == (size, scale))
        {
            Some(old) => new.differences(old),
            None => PixelRect { min: UVec2::ZERO, max: size },
        };
        self.last = Some(new);
        changed
    }
}

impl Picture {
    fn of(shapes: &[ClippedPrimitive], size: UVec2, scale: f32) -> Self {
        let squares = vec![0; (size.x.div_ceil(SQUARE) * size.y.div_ceil(SQUARE)) as usize];
        let mut picture = Self { size, scale, squares, callbacks: Vec::new() };
        let bits = |rect: Rect| [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(f32::to_bits);
        for ClippedPrimitive { clip_rect, primitive } in shapes {
            match primitive {
                Primitive::Mesh(mesh) => {
                    let shared = FxBuildHasher.hash_one((bits(*clip_rect), mesh.texture_id));
                    for indices in mesh.indices.as_chunks::<3>().0 {
                        let corners = indices.map(|index| mesh.vertices[index as usize]);
                        let bounds = Rect::from_points(&corners.map(|corner| corner.pos));
                        let bytes: &[u8] = bytemuck::cast_slice(&corners);
                        let hash = FxBuildHasher.hash_one((shared, bytes));
                        picture.cover(bounds.intersect(*clip_rect), hash);
                    }
                }
                Primitive::Callback(own) => {
                    let address = Arc::as_ptr(&own.callback).addr();
                    let hash = FxBuildHasher.hash_one((bits(*clip_rect), bits(own.rect), address));
                    picture.cover(own.rect.intersect(*clip_rect), hash);
                    picture.callbacks.push(own.callback.clone());
                }
            }
        }
        picture
    }

    fn cover(&mut self, area: Rect, hash: u64) {
        if area.is_negative() {
            return;
        }
        let count = self.size.map(|side| side.div_ceil(SQUARE));
        let square = |at: egui::Pos2| uvec2(at.x as u32, at.y as u32) / SQUARE;
        // A pixel more, for rounding.
        let area = (area * self.scale).expand(1.0);
        let (min, max) = (square(area.min), (square(area.max) + 1).min(count));
        for y in min.y..max.y {
            for x in min.x..max.x {
                let own = &mut self.squares[(y * count.x + x) as usize];
                *own = FxBuildHasher.hash_one((*own, hash));
            }
        }
    }

    fn differences(&self, other: &Self) -> PixelRect {
        let columns = self.size.x.div_ceil(SQUARE);
        let pairs = (0..).zip(self.squares.iter().zip(&other.squares));
        let corners = pairs
            .filter(|(_, (new, old))| new != old)
            .map(|(index, _)| uvec2(index % columns, index / columns) * SQUARE);
        let nothing = PixelRect { min: self.size, max: UVec2::ZERO };
        corners.fold(nothing, |all, corner| PixelRect {
            min: all.min.min(corner),
            max: all.max.max(corner + SQUARE).min(self.size),
        })
    }
}

#[cfg(test)]
mod tests {
    use egui::{Color32, Mesh, pos2};

    use super::*;

    const SIZE: UVec2 = uvec2(500, 300);

    fn boxes(all: &[(f32, Color32)]) -> [ClippedPrimitive; 1] {
        let mut mesh = Mesh::default();
        for &(x, color) in all {
            mesh.add_colored_rect(Rect { min: pos2(x, 40.0), max: pos2(x + 10.0, 50.0) }, color);
        }
        [ClippedPrimitive { clip_rect: Rect::EVERYTHING, primitive: Primitive::Mesh(mesh) }]
    }

    #[test]
    fn only_what_moved_changed_colour_or_changed_order_is_damaged() {
        let (red, blue, far) = ((40.0, Color32::RED), (42.0, Color32::BLUE), (400.0, Color32::RED));
        let mut damage = Damage::default();
        let mut next = |all: &[_], scale| damage.since_last(&boxes(all), SIZE, scale);
        let near = PixelRect { min: uvec2(32, 32), max: uvec2(64, 64) };
        assert_eq!(next(&[red, blue, far], 1.0).size(), SIZE);
        assert!(next(&[red, blue, far], 1.0).is_empty());
        assert_eq!(next(&[blue, red, far], 1.0), near);
        assert_eq!(next(&[blue, (40.0, Color32::GREEN), far], 1.0), near);
        assert_eq!(next(&[far], 1.0), near);
        let moved = PixelRect { min: uvec2(384, 32), max: uvec2(500, 64) };
        assert_eq!(next(&[(495.0, Color32::RED)], 1.0), moved);
        assert_eq!(next(&[(495.0, Color32::RED)], 2.0).size(), SIZE);
    }
}
