//! Operations on a rectangle of the world, through all tile layers and nodes.
//!
//! ```text
//! Survey: what is in the area ──▶ Slice: that, taken up ──▶ carry: put down, any number of times
//! ```

mod clipboard;
mod layer;
mod points;
mod pushing;
mod survey;

pub use clipboard::{Pasted, is_region_text};
use glam::DVec2;
use pyssel_scene::{RecordId, Result, Typed};
use pyssel_scene_2d::Rect;

use self::layer::Lifted;
use self::points::Points;
use self::survey::Survey;
use super::Posed;
use crate::{Document, Holder};

/// Wider than any level, with digits to spare.
const EVERYWHERE: Rect = Rect { min: DVec2::splat(-1e12), max: DVec2::splat(1e12) };

/// What was in an area when it was taken up. Each carry starts from there, so nothing drifts.
pub struct Slice {
    pub area: Rect,
    layers: Vec<Lifted>,
    nodes: Vec<Posed>,
    points: Vec<Points>,
    /// Nothing is carried to before this: where rows or columns are removed.
    floor: DVec2,
}

impl Document {
    /// The step and a corner of the finest grid on which every painted layer moves by whole cells.
    pub fn region_grid(&self) -> Option<(DVec2, DVec2)> {
        layer::common_grid(&Survey::layers_of(self))
    }

    /// The nodes that go with an area when it is copied or deleted.
    pub fn nodes_in_region(&self, area: Rect) -> Vec<RecordId> {
        Survey::of(self, area).wholes
    }

    /// Takes up an area to move it, and selects its nodes.
    pub fn lift_region(&mut self, area: Rect) -> Slice {
        let survey = Survey::of(self, area);
        self.selection = survey.wholes.iter().copied().collect();
        self.slice_of(survey, true)
    }

    /// Within an open gesture: copies an area's nodes, and takes those up with a copy of its tiles.
    pub fn duplicate_region(&mut self, area: Rect) -> Result<Slice> {
        let Survey { layers, wholes, .. } = Survey::of(self, area);
        wholes.iter().try_for_each(|&id| self.check_own(id, "duplicated"))?;
        let copies = self.duplicate(&wholes)?;
        let survey = Survey { area, layers, ..Survey::of_all_in(self, &copies) };
        Ok(self.slice_of(survey, false))
    }

    /// Puts a slice down, `by` from where it was. Its tiles replace all in the area that it covers.
    pub fn carry(&mut self, slice: &Slice, by: DVec2) -> Result<()> {
        let area = Rect { min: (slice.area.min + by).max(slice.floor), max: slice.area.max + by };
        self.within_gesture("Move Region", |document| {
            for lifted in &slice.layers {
                let cells = lifted.put_down(area, by).map_err(|error| {
                    error.context(format_args!(
                        "the layer \"{}\"",
                        document.name_of(lifted.layer.id)
                    ))
                })?;
                document.set_cells(lifted.layer.id, cells)?;
            }
            document.set_poses(&slice.nodes, |node| node.shifted(by))?;
            slice.points.iter().try_for_each(|points| {
                document.set_property(
                    Holder::Node(points.id),
                    points.name,
                    points.carried(by, slice.floor),
                )
            })
        })
    }

    /// Returns how many other nodes lost a reference.
    pub fn delete_region(&mut self, area: Rect) -> Result<usize> {
        self.within_gesture("Delete Region", |document| {
            let Survey { layers, wholes, .. } = Survey::of(document, area);
            wholes.iter().try_for_each(|&id| document.check_own(id, "deleted"))?;
            layers
                .iter()
                .try_for_each(|layer| document.set_cells(layer.id, layer.without(area)))?;
            document.selection = Default::default();
            Ok(document.delete(&wholes))
        })
    }

    fn slice_of(&mut self, survey: Survey, leaves_hole: bool) -> Slice {
        let Survey { area, layers, movers, points, .. } = survey;
        let layers = layers.into_iter().map(|layer| layer.lift(area, leaves_hole)).collect();
        Slice { area, layers, nodes: self.take_poses(&movers), points, floor: EVERYWHERE.min }
    }

    fn set_cells(&mut self, layer: RecordId, cells: pyssel_scene::Cells) -> Result<()> {
        self.set_property(Holder::Node(layer), "cells", cells.to_value())
    }
}

/// The far edges are outside, so that two areas side by side share nothing.
fn holds(area: Rect, point: DVec2) -> bool {
    point.cmpge(area.min).all() && point.cmplt(area.max).all()
}
