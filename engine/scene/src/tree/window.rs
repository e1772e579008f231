//! What a tree knows of where it is shown.

use glam::UVec2;

use super::Tree;

/// The window that a tree's root draws in and takes input from.
#[derive(Debug, Clone, PartialEq)]
pub struct TreeWindow {
    pub title: String,
    /// In pixels of the screen.
    pub size: UVec2,
}

impl Tree {
    /// `None` for a tree that is drawn where its host chooses, as the editor's are, or not at all.
    pub fn tree_window(&self) -> Option<&TreeWindow> {
        self.window.as_ref()
    }

    /// For the code that runs the tree in a window.
    pub fn set_tree_window(&mut self, window: Option<TreeWindow>) {
        self.window = window;
    }

    /// How much of the world the root's viewport shows, before a camera's zoom.
    pub fn viewport_size(&self) -> UVec2 {
        self.viewport_size
    }

    pub fn set_viewport_size(&mut self, size: UVec2) {
        self.viewport_size = size;
    }

    pub fn viewport_fullscreen(&self) -> bool {
        self.viewport_fullscreen
    }

    /// Has the tree's window fill the screen. A tree without one only remembers the wish.
    pub fn set_viewport_fullscreen(&mut self, fullscreen: bool) {
        self.viewport_fullscreen = fullscreen;
    }
}
