//! Runs without a window: rewinding, reruns, recorded tests, and games that misbehave.

extern crate pyssel_scene_2d as pyssel;

mod editing;
mod recorded_tests;
mod rewinding;
mod support;
mod trouble;
