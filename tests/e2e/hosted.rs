//! The editor as egui_kittest can run it.

use pyssel::render::Gpu;
use pyssel_editor::{Application, Editor, FileDialogs, Graphics, Start};

pub struct Hosted(Editor);

impl Hosted {
    pub fn new(creation: &eframe::CreationContext, start: Start) -> Self {
        let state = creation.wgpu_render_state.as_ref().unwrap();
        let gpu = Gpu { device: state.device.clone(), queue: state.queue.clone() };
        let graphics = Graphics { gpu, format: state.target_format };
        Self(Editor::new(&creation.egui_ctx, &graphics, start, FileDialogs::BuiltIn))
    }
}

impl eframe::App for Hosted {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.0.show(ui);
    }
}

impl std::ops::Deref for Hosted {
    type Target = Editor;

    fn deref(&self) -> &Editor {
        &self.0
    }
}
