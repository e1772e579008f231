//! The importers, on small files of our own.

mod godot;
mod images;
mod ldtk;
pub mod support;
mod tiled;
mod writing;
