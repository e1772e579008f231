//! A chunk seen from afar, as one image that stays on the GPU until the chunk is painted.

use glam::{DVec2, IVec2, UVec2, uvec2};
use pyssel_scene::{Chunk, Color, Turn};
use rustc_hash::FxHashMap;

use super::stamps::{Stamp, Stamps};
use super::{Look, Sight};
use crate::draw::Quad;
use crate::{Image, Rect, TextureFilter};

/// Cells with a shorter side than this on the screen are too many to draw one by one.
const SMALLEST_CELL: f64 = 7.0;
const MOST_CELLS: f64 = 65_536.0;
/// In an overview's pixels. It bounds the work when tiles are far larger than their cells.
const LONGEST_OVERHANG: f64 = 32.0;
const FRAMES_KEPT: u64 = 30;
/// The pixels that one frame paints in place of outdated ones. After an edit of a whole large layer,
/// or a zoom, the old overviews show for the few frames until their turn.
const REPAINTED_IN_A_FRAME: f64 = 65_536.0;

#[derive(Default)]
pub(super) struct Overviews {
    kept: FxHashMap<IVec2, Overview>,
    stamps: Stamps,
    /// Pixels, in this frame.
    repainted: f64,
    any_outdated: bool,
}

struct Overview {
    /// `None` once its chunk has changed.
    scale: Option<f64>,
    quad: Option<Quad>,
    last_seen: u64,
}

/// An overview's pixels for each of the layer's, if that sight needs overviews.
pub(super) fn scale_for(look: &Look, sight: &Sight) -> Option<f64> {
    let side = look.catalog.grid.size.element_product().sqrt();
    let (scale, cells) = (sight.scale, sight.area.size().element_product() / side.powi(2));
    // Small tiles at their own size, as in a game of low resolution, are drawn while they are few.
    (scale * side < SMALLEST_CELL && (scale <= 0.5 || cells > MOST_CELLS)).then(|| {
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
        let mut new = || {
            let quad = paint(look, &mut self.stamps, (key, chunk), bounds, scale);
            Overview { scale: Some(scale), quad, last_seen: now }
        };
        let overview = self.kept.entry(key).or_insert_with(&mut new);
        if overview.scale != Some(scale) && self.repainted < REPAINTED_IN_A_FRAME {
            self.repainted += (bounds.size() * scale).element_product();
            *overview = new();
        }
        self.any_outdated |= overview.scale != Some(scale);
        overview.last_seen = now;
        overview.quad.clone()
    }

    pub fn outdate(&mut self, key: IVec2) {
        self.kept.entry(key).and_modify(|overview| overview.scale = None);
    }

    /// Returns whether another frame is needed to bring all that were shown up to date.
    pub fn end_frame(&mut self, now: u64) -> bool {
        self.kept.retain(|_, overview| overview.last_seen + FRAMES_KEPT > now);
        self.repainted = 0.0;
        std::mem::take(&mut self.any_outdated)
    }
}

/// Samples as the GPU would, on pixels that line up from chunk to chunk.
fn paint(
    look: &Look,
    stamps: &mut Stamps,
    (key, chunk): (IVec2, &Chunk),
    bounds: Rect,
    scale: f64,
) -> Option<Quad> {
    let (corner, end) = ((bounds.min * scale).floor(), (bounds.max * scale).ceil());
    let size = (end - corner).as_uvec2().clamp(UVec2::ONE, UVec2::splat(Image::MAX_SIDE));
    let mut pixels = vec![[0; 4]; size.element_product() as usize];
    let (grid, pixel_size) = (&look.catalog.grid, scale.recip());
    let mut stamp_cell = |(at, cell)| {
        let (Stamp { quad, bounds, to_source }, centre) = (stamps.of(look, cell), grid.centre(at));
        // The pixels whose centres are in the quad.
        let first_from =
            |edge: DVec2| ((edge + centre) * scale - corner + 0.499).as_uvec2().min(size);
        let (first, last) = (first_from(bounds.min), first_from(bounds.max));
        for y in first.y..last.y {
            for x in first.x..last.x {
                let point = (corner + uvec2(x, y).as_dvec2() + 0.501) * pixel_size - centre;
                let over = quad.pixel_at(to_source.transform_point2(point));
                let over = if quad.tint == Color::WHITE { over } else { tinted(over, quad.tint) };
                let under = &mut pixels[(y * size.x + x) as usize];
                *under = if over[3] == 255 { over } else { blend(over, *under) };
            }
        }
    };
    if look.overlaps() {
        look.in_order(chunk.cells(key)).into_iter().for_each(stamp_cell);
    } else {
        chunk.cells(key).for_each(&mut stamp_cell);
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

fn tinted(pixel: [u8; 4], Color { r, g, b, a }: Color) -> [u8; 4] {
    (Color::from_bytes(pixel) * Color::rgba(r * a, g * a, b * a, a)).to_bytes()
}

fn blend(over: [u8; 4], under: [u8; 4]) -> [u8; 4] {
    let shows = |part: u8| (u16::from(part) * u16::from(255 - over[3]) / 255) as u8;
    [0, 1, 2, 3].map(|part| over[part].saturating_add(shows(under[part])))
}
