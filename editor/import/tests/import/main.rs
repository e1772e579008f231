//! The importers, on small files of our own.
