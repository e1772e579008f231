//! Shows a tree's frames inside egui, drawn by the engine's renderer straight into the window.

use std::sync::Arc;

use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait, RenderState};
use egui::mutex::Mutex;
use pyssel::Frame;
use pyssel::render::{Gpu, Renderer, Upload};

/// One place where frames are shown, such as the viewport or the Game tab.
#[derive(Clone)]
pub struct Screen {
    renderer: Arc<Mutex<Renderer>>,
    upload: Arc<Mutex<Upload>>,
}

impl Screen {
    pub fn new(state: &RenderState) -> Self {
        let gpu = Gpu { device: state.device.clone(), queue: state.queue.clone() };
        Self {
            renderer: Arc::new(Mutex::new(Renderer::new(gpu, state.target_format))),
            upload: Arc::default(),
        }
    }

    /// Another screen, which shares this one's renderer and so its images.
    pub fn another(&self) -> Self {
        Self { renderer: self.renderer.clone(), upload: Arc::default() }
    }

    pub fn set_frame(&self, frame: &Frame) {
        self.renderer.lock().upload(frame, &mut self.upload.lock());
    }

    /// Paints the last frame that was set, stretched over `rect`.
    pub fn paint(&self, painter: &egui::Painter, rect: egui::Rect) {
        painter.add(Callback::new_paint_callback(rect, self.clone()));
    }
}

impl CallbackTrait for Screen {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &CallbackResources,
    ) {
        self.renderer.lock().draw(&self.upload.lock(), pass);
    }
}
