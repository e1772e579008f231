//! The tests of 2D nodes and their draw lists. Pixels are the renderer's tests.

// The derives write `::pyssel::…`, as they must in a game.
extern crate pyssel_scene_2d as pyssel;

mod animations;
mod audio;
mod behaviours;
mod bodies;
mod characters;
mod controllers;
mod ground;
mod paths;
mod placing;
mod redrawing;
mod scenes;
mod searching;
mod support;
mod tiles;
