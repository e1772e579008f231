//! Luau classes, through the crate's public API.

// The derives write `::pyssel::…`, as they must in a game.
extern crate pyssel_scene_2d as pyssel;

mod classes;
mod console;
mod errors;
mod media;
mod mistakes;
mod programs;
mod reloading;
mod sandbox;
mod support;
mod values;
