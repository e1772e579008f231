//! Pyssel's engine: a tree of nodes, scenes as text files, and a 2D renderer.
//!
//! ```no_run
//! use pyssel::*;
//!
//! /// A square that walks.
//! #[derive(Node, Default)]
//! #[class(name = "walk::player")]
//! struct Player {
//!     #[base]
//!     node: Node2D,
//! }
//!
//! #[methods]
//! impl Player {
//!     fn draw(_: &This<Self>, canvas: &mut Canvas) -> Result<()> {
//!         canvas.rect(Rect::new(-10.0, -10.0, 20.0, 20.0), Color::rgb(1.0, 0.6, 0.2));
//!         Ok(())
//!     }
//!
//!     fn process(this: &mut This<Self>, delta: f64) -> Result<()> {
//!         this.position.x += 120.0 * this.tree().input().axis("left", "right") * delta;
//!         Ok(())
//!     }
//! }
//!
//! fn main() -> Result<()> {
//!     let project = Project::containing(".".as_ref())?;
//!     let library = Library::new(&project.directory, registry().with_class::<Player>());
//!     let mut tree = Tree::new(library.clone(), (&project).into());
//!     let level = tree.instantiate(&library.load_scene("level.scene")?)?;
//!     tree.start_scene(level)?;
//!     run(tree, (&project).into())
//! }
//! ```

mod gamepads;
mod window;

pub use gamepads::Gamepads;
pub use pyssel_render as render;
pub use pyssel_scene::*;
#[doc(hidden)]
pub use pyssel_scene_2d::__derive;
pub use pyssel_scene_2d::*;
pub use pyssel_script as script;
pub use pyssel_ui as ui;
pub use pyssel_ui::registry;
pub use window::{
    PixelRect, RunOptions, Surface, fit_viewport, no_display, run, run_driven, scale_viewport,
};
