//! The importers, on small files of our own.

pub mod support;
