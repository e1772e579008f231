//! The `pyssel` program from outside: the editor through input events, and the command line.

mod behaviours;
mod checking;
mod command_line;
mod controls;
mod crashes;
mod drawing;
mod driver;
mod files;
mod frames_dock;
mod git;
mod inspector;
mod inspector_several;
mod play_testing;
mod playing;
mod real_window;
mod regions;
mod scene_dock;
mod scene_dock_branches;
mod scripts;
mod shell;
mod story;
mod templates;
mod test_classes;
mod tiles;
mod viewport;
mod viewport_aids;
