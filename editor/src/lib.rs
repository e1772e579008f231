//! The `pyssel` program: the editor and its command line.
//!
//! A game with Rust classes of its own gets an editor that knows them from a `main` of one line:
//!
//! ```no_run
//! # #[derive(pyssel::Node, Default)]
//! # #[class(name = "game::player")]
//! # struct Player;
//! fn main() -> std::process::ExitCode {
//!     pyssel_editor::main(pyssel::registry().with_class::<Player>())
//! }
//! ```

mod app;
mod backdrop;
mod class_reference;
mod cli;
mod colour_picker;
mod commands;
mod dialogs;
mod docks;
mod form_gesture;
mod icons;
mod image_textures;
mod input_queue;
mod launch;
mod play;
mod screen;
mod settings;
mod shell;
mod tabs;
mod templates;
mod theme;
mod tiles;
mod viewport;
mod watcher;
mod widgets;
mod window;

pub use app::{Editor, Start};
pub use cli::main;
pub use dialogs::FileDialogs;

pub use templates::Template;
pub use window::{Application, Graphics, run_in_window};
