//! The importers, on small files of our own.

mod ldtk;
pub mod support;
mod writing;
