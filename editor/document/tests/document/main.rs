//! Documents without a window: operations, history, and scenes that instance each other.

extern crate pyssel_scene_2d as pyssel;

mod branches;
mod fixture;
mod large_scenes;
mod operations;
mod random_edits;
mod regions;
mod workspace;
