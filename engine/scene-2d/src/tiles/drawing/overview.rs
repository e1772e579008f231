//! A chunk seen from afar, as one image that stays on the GPU until the chunk is painted.

use glam::{DVec2, IVec2, UVec2, uvec2};
use pyssel_scene::{Chunk, Color, Turn};
use rustc_hash::FxHashMap;

use super::{Look, back_to_front};
use crate::draw::Quad;
use crate::{Image, Rect, TextureFilter};

/// Cells with a shorter side than this on the screen are too many to draw one by one.
const SMALLEST_CELL: f64 = 7.0;
/// In an overview's pixels. It bounds the work when tiles are far larger than their cells.
const LONGEST_OVERHANG: f64 = 32.0;
const FRAMES_KEPT: u64 = 30;

#[derive(Default)]
pub(super) struct Overviews(FxHashMap<IVec2, Overview>);

struct Overview {
    scale: f64,
    quad: Option<Quad>,
    last_seen: u64,
}

/// An overview's pixels for each of the layer's, if a view of that `scale` needs overviews.
pub(super) fn scale_for(look: &Look, scale: f64) -> Option<f64> {
    let side = look.catalog.grid.size.element_product().sqrt();
    (scale * side < SMALLEST_CELL && scale <= 0.5).then(|| {
        // Powers of two, so that zooming seldom needs new ones.
        let enough = scale.max(1.0 / side).log2().ceil().exp2();
        enough.min((LONGEST_OVERHANG / look.overhang).log2().floor().exp2())
    })
}

impl Overviews {
    pub fn of(
        &mut self,
        look: &Look,
        (key, chunk): (IVec2, &Chunk),
        bounds: Rect,
        scale: f64,
        now: u64,
    ) -> Option<Quad> {
        let new =
            || Overview { scale, quad: paint(look, key, chunk, bounds, scale), last_seen: now };
        let overview = self.0.entry(key).or_insert_with(new);
        if overview.scale != scale {
            *overview = new();
        }
        overview.last_seen = now;
        overview.quad.clone()
    }

    pub fn forget(&mut self, key: IVec2) {
        self.0.remove(&key);
    }

    pub fn drop_stale(&mut self, now: u64) {
        self.0.retain(|_, overview| overview.last_seen + FRAMES_KEPT > now);
    }
}

/// Samples as the GPU would, on pixels that line up from chunk to chunk.
fn paint(look: &Look, key: IVec2, chunk: &Chunk, bounds: Rect, scale: f64) -> Option<Quad> {
    let (corner, end) = ((bounds.min * scale).floor(), (bounds.max * scale).ceil());
    let size = (end - corner).as_uvec2().clamp(UVec2::ONE, UVec2::splat(Image::MAX_SIDE));
    let mut pixels = vec![[0; 4]; size.element_product() as usize];
    let mut cells: Vec<_> = chunk.cells(key).collect();
    if look.overlaps() {
        let grid = &look.catalog.grid;
        cells.sort_by(|a, b| back_to_front(grid.centre(a.0), grid.centre(b.0)));
    }
    for (at, cell) in cells {
        let (quad, _) = look.quad(at, cell, 0.0);
        // The pixels whose centres are in the quad.
        let first_from = |edge: DVec2| (edge * scale - corner + 0.499).as_uvec2().min(size);
        let (first, last) = (first_from(quad.target.min), first_from(quad.target.max));
        let to_source = quad.to_source();
        for pixel in (first.y..last.y).flat_map(|y| (first.x..last.x).map(move |x| uvec2(x, y))) {
            let point = (corner + pixel.as_dvec2() + 0.501) / scale;
            let over = quad.image.pixel_at(to_source.transform_point2(point));
            let under = &mut pixels[(pixel.y * size.x + pixel.x) as usize];
            let shows = |part: u8| (u16::from(part) * u16::from(255 - over[3]) / 255) as u8;
            *under = [0, 1, 2, 3].map(|part| over[part].saturating_add(shows(under[part])));
        }
    }
    Some(Quad {
        image: Image::premultiplied(size, pixels).ok()?,
        filter: TextureFilter::Nearest,
        source: Rect::from_corners(DVec2::ZERO, size.as_dvec2()),
        target: Rect::from_corners(corner / scale, (corner + size.as_dvec2()) / scale),
        turn: Turn::NONE,
        tint: Color::WHITE,
    })
}
