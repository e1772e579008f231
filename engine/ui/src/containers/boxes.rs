use pyssel_scene::{DVec2, Node, NodeId, Result, This, Tree, methods};
use pyssel_scene_2d::Rect;

use super::largest;
use crate::control::{Cell, Widget};
use crate::{Alignment, Control};

/// Puts its children in a line.
#[derive(Node)]
#[class(name = "pyssel/ui:box-container", icon = "columns-3", internal)]
pub struct BoxContainer {
    #[base]
    pub control: Control,
    /// The pixels between children.
    #[property(range(0, 64))]
    pub separation: i32,
    /// Where the children stand, if none of them expands.
    #[property]
    pub alignment: Alignment,
}

impl Default for BoxContainer {
    fn default() -> Self {
        Self { control: Control::default(), separation: 4, alignment: Alignment::Begin }
    }
}

/// Puts its children in a row.
#[derive(Node, Default)]
#[class(name = "pyssel/ui:h-box-container", icon = "columns-3")]
pub struct HBoxContainer {
    #[base]
    pub line: BoxContainer,
}

/// Puts its children in a column.
#[derive(Node, Default)]
#[class(name = "pyssel/ui:v-box-container", icon = "rows-3")]
pub struct VBoxContainer {
    #[base]
    pub line: BoxContainer,
}

#[methods]
impl HBoxContainer {
    fn join_system(this: &mut This<Self>) -> Result<()> {
        Control::join(this, &const { widget::<0>() })
    }
}

#[methods]
impl VBoxContainer {
    fn join_system(this: &mut This<Self>) -> Result<()> {
        Control::join(this, &const { widget::<1>() })
    }
}

const fn widget<const AXIS: usize>() -> Widget {
    Widget { measure: measure::<AXIS>, arrange: Some(arrange::<AXIS>), ..Widget::PLAIN }
}

fn measure<const AXIS: usize>(tree: &mut Tree, id: NodeId, cells: &[Cell]) -> DVec2 {
    let gap = tree.get::<BoxContainer>(id).map_or(0.0, |own| own.separation.into());
    let mut size = largest(cells).ceil();
    let lengths: f64 = cells.iter().map(|cell| cell.claim.minimum[AXIS].ceil()).sum();
    size[AXIS] = lengths + gap * cells.len().saturating_sub(1) as f64;
    size
}

#[allow(clippy::ptr_arg, reason = "every container's has this signature")]
fn arrange<const AXIS: usize>(tree: &mut Tree, id: NodeId, size: DVec2, cells: &mut Vec<Cell>) {
    let spare = (size[AXIS].floor() - measure::<AXIS>(tree, id, cells)[AXIS]).max(0.0);
    let Some(own) = tree.get::<BoxContainer>(id) else { return };
    let least = |cell: &Cell| cell.claim.minimum[AXIS].ceil();
    let expands = |cell: &Cell| cell.claim.expands[AXIS] && cell.claim.ratio > 0.0;
    let unit = length_of_a_share(
        spare,
        cells.iter().filter(|c| expands(c)).map(|c| (least(c), c.claim.ratio)),
    );
    let mut at = if unit.is_some() { 0.0 } else { (spare * own.alignment.share()).floor() };
    // Parts of pixels are saved up until they make a whole one.
    let mut saved = 0.0;
    for cell in cells {
        let share = unit.filter(|_| expands(cell)).map_or(0.0, |unit| unit * cell.claim.ratio);
        saved += share.max(least(cell));
        let length = (saved + 1e-6).floor();
        saved -= length;
        cell.slot = Rect { min: DVec2::ZERO, max: size.floor() };
        (cell.slot.min[AXIS], cell.slot.max[AXIS]) = (at, at + length);
        at += length + f64::from(own.separation);
    }
}

/// The length for a ratio of 1, given each expanding child's least length and ratio. A child whose
/// share would be too short keeps its least length, and the others share what is left.
fn length_of_a_share(spare: f64, children: impl Iterator<Item = (f64, f64)>) -> Option<f64> {
    let mut children: smallvec::SmallVec<[_; 16]> = children.collect();
    children.sort_unstable_by(|a, b| (b.0 / b.1).total_cmp(&(a.0 / a.1)));
    let (mut room, mut ratios) =
        children.iter().fold((spare, 0.0), |sum, child| (sum.0 + child.0, sum.1 + child.1));
    children.into_iter().find_map(|(least, ratio)| {
        let unit = room / ratios;
        (room, ratios) = (room - least, ratios - ratio);
        (unit * ratio >= least - 1e-6).then_some(unit)
    })
}
