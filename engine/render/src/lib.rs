//! Frames to pixels, with wgpu. The one [`Renderer`] serves the editor's viewport, the Game tab, a
//! game's own window and image files.
//!
//! Colours are blended as sRGB values, as in other 2D engines and in painting programs, so targets
//! are plain `Unorm` formats.

mod clipping;
mod gpu;
mod lettering;
mod mesh;
mod offscreen;
mod renderer;
mod textures;

pub use gpu::{Gpu, GpuError};
pub use offscreen::Offscreen;
pub use renderer::{Renderer, Upload, clear_pass};
