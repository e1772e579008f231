//! Finds the parts of the window that differ from the last frame, by a hash of what is drawn over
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
/// Shapes are drawn once for each part, so past this many the parts become one.
const MOST_PARTS: usize = 8;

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

    /// Parts that do not overlap. `scale` is the pixels to a point.
    pub fn since_last(
        &mut self,
        shapes: &[ClippedPrimitive],
        size: UVec2,
        scale: f32,
    ) -> Vec<PixelRect> {
        let new = Picture::of(shapes, size, scale);
        let changed = match self.last.as_ref().filter(|old| (old.size, old.scale) == (size, scale))
        {
            Some(old) => new.differences(old),
            None => vec![PixelRect::whole(size)],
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

    fn differences(&self, other: &Self) -> Vec<PixelRect> {
        let columns = self.size.x.div_ceil(SQUARE);
        let pairs = (0..).zip(self.squares.iter().zip(&other.squares));
        let corners = pairs
            .filter(|(_, (new, old))| new != old)
            .map(|(index, _)| uvec2(index % columns, index / columns) * SQUARE);
        let touches =
            |a: PixelRect, b: PixelRect| a.min.cmple(b.max).all() && b.min.cmple(a.max).all();
        let around =
            |a: PixelRect, b: PixelRect| PixelRect { min: a.min.min(b.min), max: a.max.max(b.max) };
        let mut parts = Vec::new();
        for corner in corners {
            let mut new = PixelRect { min: corner, max: (corner + SQUARE).min(self.size) };
            while let Some(index) = parts.iter().position(|&old| touches(old, new)) {
                new = around(parts.swap_remove(index), new);
            }
            parts.push(new);
        }
        if parts.len() > MOST_PARTS {
            Vec::from_iter(parts.into_iter().reduce(around))
        } else {
            parts
        }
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
        let near = [PixelRect { min: uvec2(32, 32), max: uvec2(64, 64) }];
        assert_eq!(next(&[red, blue, far], 1.0), [PixelRect::whole(SIZE)]);
        assert!(next(&[red, blue, far], 1.0).is_empty());
        assert_eq!(next(&[blue, red, far], 1.0), near);
        assert_eq!(next(&[blue, (40.0, Color32::GREEN), far], 1.0), near);
        assert_eq!(next(&[far], 1.0), near);
        let moved = [(384, 416), (480, 500)]
            .map(|(left, right)| PixelRect { min: uvec2(left, 32), max: uvec2(right, 64) });
        assert_eq!(next(&[(495.0, Color32::RED)], 1.0), moved);
        assert_eq!(next(&[(495.0, Color32::RED)], 2.0), [PixelRect::whole(SIZE)]);
    }
}
