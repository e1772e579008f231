//! What the designer has switched on. It belongs to no one scene.

use serde::{Deserialize, Serialize};

use super::brush::Brush;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct ViewOptions {
    pub shows_rulers: bool,
    pub shows_grid: bool,
    pub shows_guides: bool,
    pub shows_wires: bool,
    /// The game's frame, and the layers that follow it, go along with the viewport.
    #[serde(skip)]
    pub previews_camera: bool,
    /// The size of the window that the game's frame is shown in.
    #[serde(skip)]
    pub window: Option<pyssel::UVec2>,
    pub snaps_to_grid: bool,
    pub snaps_to_nodes: bool,
    pub snaps_to_pixels: bool,
    pub snaps_angles: bool,
    /// In hundredths of a degree.
    pub angle_step: u32,
    /// Moves follow the selected node's axes, and not the world's.
    pub is_local: bool,
    #[serde(skip)]
    pub brush: Brush,
    /// The dock that was clicked last has no use of its own for the arrow keys.
    #[serde(skip)]
    has_arrows: bool,
}

impl Default for ViewOptions {
    fn default() -> Self {
        Self {
            shows_rulers: true,
            shows_grid: false,
            shows_guides: true,
            shows_wires: true,
            previews_camera: false,
            window: None,
            snaps_to_grid: false,
            snaps_to_nodes: false,
            snaps_to_pixels: true,
            snaps_angles: false,
            angle_step: 1500,
            is_local: false,
            brush: Brush::default(),
            has_arrows: true,
        }
    }
}

impl ViewOptions {
    /// Less what lasts only while a project is open.
    pub fn remembered(&self) -> Self {
        Self {
            brush: Brush::default(),
            has_arrows: true,
            previews_camera: false,
            window: None,
            ..self.clone()
        }
    }

    pub fn angle_step_in_degrees(&self) -> f64 {
        f64::from(self.angle_step.max(1)) / 100.0
    }

    /// Each dock calls it. `nudges` says whether the arrow keys nudge after a press in that dock.
    pub fn notice_press(&mut self, dock: &egui::Ui, nudges: bool) {
        if dock.input(|input| input.pointer.any_pressed())
            && dock.rect_contains_pointer(dock.max_rect())
        {
            self.has_arrows = nudges;
        }
    }

    /// Whether the arrow keys are a list's, a menu's or a widget's, and so do not nudge.
    pub fn leaves_arrows(&self, context: &egui::Context) -> bool {
        !self.has_arrows
            || egui::Popup::is_any_open(context)
            || context.memory(|memory| memory.focused().is_some())
    }
}
