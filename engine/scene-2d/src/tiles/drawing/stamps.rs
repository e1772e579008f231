//! The picture of each kind of cell, worked out once for work that goes through whole chunks.

use glam::{DAffine2, IVec2};
use pyssel_scene::{Cell, TileId};
use rustc_hash::FxHashMap;

use super::Look;
use crate::Rect;
use crate::draw::Quad;

/// A cell's picture, about the cell's centre.
pub(super) struct Stamp {
    pub quad: Quad,
    pub bounds: Rect,
    pub to_source: DAffine2,
}

#[derive(Default)]
pub(super) struct Stamps(FxHashMap<u64, Stamp>);

impl Stamps {
    #[inline]
    pub fn of(&mut self, look: &Look, cell: Cell) -> &Stamp {
        let (TileId { source, atlas }, turn) = (cell.tile, cell.turn);
        let flips = [turn.transposes(), turn.flips_h(), turn.flips_v()];
        let turn =
            flips.into_iter().fold(u16::from(turn.sixths()), |bits, is| bits << 1 | u16::from(is));
        self.0.entry(bytemuck::cast([source, atlas.x, atlas.y, turn])).or_insert_with(|| {
            let (mut quad, centre) =
                (look.quad(IVec2::ZERO, cell, 0.0).0, look.catalog.grid.centre(IVec2::ZERO));
            quad.target = quad.target.moved(-centre);
            Stamp { bounds: quad.bounds(), to_source: quad.to_source(), quad }
        })
    }
}
