//! A game's user interface: controls, the containers that arrange them, themes and popups.
//!
//! ```text
//! a change ──▶ layout ──▶ draw        an event ──▶ input ──▶ a control's Widget
//!              only what changed                   pointer, focus, shortcuts
//! ```
//!
//! Nothing here reads what was drawn, so a run is the same with and without a picture.

// The derives write `::pyssel::…`, as they must in a game.
extern crate self as pyssel;

mod containers;
mod control;
mod controls;
mod input;
mod layout;
mod popups;
mod theme;
mod turn;
mod viewport_container;

pub use containers::*;
pub use control::{
    Alignment, AnchorPreset, Anchoring, Control, GrowDirection, MouseFilter, SizeFlags,
};
pub use controls::*;
pub use input::{focused_control, hovered_control, shown_tooltip};
pub use popups::{EmbeddedWindow, PauseMenu, Popup};
use pyssel_scene::Registry;
#[doc(hidden)]
pub use pyssel_scene_2d::__derive;
pub use theme::Theme;
pub use viewport_container::ViewportContainer;

/// The classes of `pyssel-scene-2d`, and this crate's.
pub fn registry() -> Registry {
    let base = controls::register(containers::register(pyssel_scene_2d::registry()));
    let base = base.with_class::<Theme>().with_class::<ViewportContainer>();
    base.with_class::<Popup>().with_class::<PauseMenu>()
}

/// The sentences whose condition holds.
fn warnings<'a>(cases: impl IntoIterator<Item = (bool, &'a str)>) -> Vec<String> {
    cases.into_iter().filter(|case| case.0).map(|case| case.1.into()).collect()
}
