//! Documents without a window: operations, history, and scenes that instance each other.

extern crate pyssel_scene_2d as pyssel;

mod branches;
mod fixture;
mod journal;
mod large_scenes;
mod merges;
mod operations;
mod outside_changes;
mod problems;
mod random_edits;
mod random_merges;
mod random_sessions;
mod random_survival;
mod refactoring;
mod refactoring_faults;
mod regions;
mod workspace;
