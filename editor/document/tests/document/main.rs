//! Documents without a window: operations, history, and scenes that instance each other.

extern crate pyssel_scene_2d as pyssel;

mod fixture;
mod operations;
mod random_edits;
mod workspace;
