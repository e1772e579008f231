//! Controls, run without a window.

// The derives write `::pyssel::…`, as they must in a game.
extern crate self as pyssel;
pub use pyssel_scene_2d::__derive;

mod layout;
mod menus;
mod pictures;
mod scripts;
mod support;
mod text;
mod using;
mod viewports;
