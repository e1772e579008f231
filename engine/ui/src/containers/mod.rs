//! Controls that place their children. They work in whole pixels.

mod boxes;
mod grid;
mod scroll;
mod scroll_bar;
mod single;

pub use boxes::{BoxContainer, HBoxContainer, VBoxContainer};
pub use grid::GridContainer;
use pyssel_scene::{DVec2, Registry};
use pyssel_scene_2d::Rect;
pub use scroll::{ScrollContainer, ScrollMode};
pub use scroll_bar::ScrollBar;
pub use single::{CenterContainer, MarginContainer, PanelContainer};

use crate::control::Cell;

pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_class::<HBoxContainer>()
        .with_class::<VBoxContainer>()
        .with_class::<GridContainer>()
        .with_class::<MarginContainer>()
        .with_class::<CenterContainer>()
        .with_class::<PanelContainer>()
        .with_class::<ScrollContainer>()
        .with_class::<ScrollBar>()
}

/// What children need that lie on top of each other.
pub(crate) fn largest(cells: &[Cell]) -> DVec2 {
    cells.iter().fold(DVec2::ZERO, |most, cell| most.max(cell.claim.minimum))
}

/// Gives each child all of `size` but the margins: the left and top, then the right and bottom.
pub(crate) fn stack(cells: &mut [Cell], size: DVec2, [before, after]: [DVec2; 2]) {
    cells.iter_mut().for_each(|cell| cell.slot = Rect { min: before, max: size - after });
}
