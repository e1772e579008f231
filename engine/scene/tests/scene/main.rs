//! The tests of values, classes, the tree and scene files.

// The derives write `::pyssel::…`, as they must in a game.
extern crate pyssel_scene as pyssel;

mod callbacks;
mod cells;
mod classes;
mod file_refusals;
mod file_round_trips;
mod file_spellings;
mod frames;
mod gamepads;
mod instances;
mod nodes;
mod projects;
mod random_edits;
mod scene_changes;
mod scenes;
mod signals;
mod support;
mod systems;
mod threads;
mod timers;
mod tweens;
