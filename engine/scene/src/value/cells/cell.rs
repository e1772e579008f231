//! What one place of a tile layer holds.

use std::f64::consts::FRAC_PI_3;
use std::num::NonZeroU8;

use glam::{DVec2, U16Vec2, dvec2};

/// A tile's name: where it is in its tile set. Widening a sheet changes none.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TileId {
    /// The `id` of a source of the tile set.
    pub source: u16,
    /// The column and row in that source's sheet.
    pub atlas: U16Vec2,
}

impl TileId {
    pub const fn new(source: u16, column: u16, row: u16) -> Self {
        Self { source, atlas: U16Vec2::new(column, row) }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell {
    pub tile: TileId,
    pub turn: Turn,
}

impl From<TileId> for Cell {
    fn from(tile: TileId) -> Self {
        Self { tile, turn: Turn::NONE }
    }
}

/// How a tile lies: its axes swapped or not, then each mirrored or not, and last, as suits a
/// hexagon, turned clockwise by no, one or two sixths of a circle.
// A bit that is always set leaves room for an empty cell, in eight bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Turn(NonZeroU8);

impl Turn {
    pub const NONE: Self = Self::new(false, false, false);
    pub const FLIP_H: Self = Self::new(false, true, false);
    pub const FLIP_V: Self = Self::new(false, false, true);
    pub const CLOCKWISE: Self = Self::new(true, true, false);
    pub const ANTICLOCKWISE: Self = Self::new(true, false, true);

    pub const fn new(transposes: bool, flips_h: bool, flips_v: bool) -> Self {
        let bits = 8 | (transposes as u8) << 2 | (flips_v as u8) << 1 | flips_h as u8;
        Self(NonZeroU8::new(bits).expect("one bit is set"))
    }

    /// Its flips, and then that many sixths of a circle clockwise.
    pub fn with_sixths(self, sixths: u8) -> Self {
        // Three sixths are both flips.
        let flips = self.square().0.get() ^ if sixths % 6 >= 3 { 3 } else { 0 };
        Self(NonZeroU8::new(flips | (sixths % 3) << 4).expect("one bit is set"))
    }

    /// From 0 to 2.
    #[inline]
    pub fn sixths(self) -> u8 {
        self.0.get() >> 4
    }

    /// Without its sixths.
    #[inline]
    pub fn square(self) -> Self {
        Self::new(self.transposes(), self.flips_h(), self.flips_v())
    }

    /// Every way that a tile can lie.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..24).map(|n| Self::new(n & 1 != 0, n & 2 != 0, n & 4 != 0).with_sixths(n / 8))
    }

    pub fn flips_h(self) -> bool {
        self.0.get() & 1 != 0
    }

    pub fn flips_v(self) -> bool {
        self.0.get() & 2 != 0
    }

    pub fn transposes(self) -> bool {
        self.0.get() & 4 != 0
    }

    /// Where it takes a point, about the origin.
    pub fn apply(self, point: DVec2) -> DVec2 {
        let point = if self.transposes() { dvec2(point.y, point.x) } else { point };
        let sign = |flips| if flips { -1.0 } else { 1.0 };
        let point = point * dvec2(sign(self.flips_h()), sign(self.flips_v()));
        match self.sixths() {
            0 => point,
            sixths => DVec2::from_angle(f64::from(sixths) * FRAC_PI_3).rotate(point),
        }
    }

    /// This turn, followed by `next`.
    pub fn then(self, next: Self) -> Self {
        // No two turns take this point to the same place.
        let probe = dvec2(1.0, 2.0);
        let turned = next.apply(self.apply(probe));
        Self::all().find(|own| own.apply(probe).abs_diff_eq(turned, 1e-6)).unwrap_or(self)
    }
}
