//! Shows a tree's frames inside egui, drawn by the engine's renderer straight into the window.

use std::sync::Arc;

use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait, RenderState};
use egui::mutex::Mutex;
use pyssel::render::{Gpu, Renderer, Upload};
use pyssel::{Frame, UVec2, uvec2};

/// One place where frames are shown, such as the viewport or the Game tab.
#[derive(Clone)]
pub struct Screen {
    renderer: Arc<Mutex<Renderer>>,
    shown: Arc<Mutex<Shown>>,
}

#[derive(Default)]
struct Shown {
    upload: Upload,
    /// In pixels, as it was last painted.
    size: UVec2,
    /// Kept if it has text, whose glyphs are made again for another size.
    frame: Option<Frame>,
}

impl Screen {
    pub fn new(state: &RenderState) -> Self {
        let gpu = Gpu { device: state.device.clone(), queue: state.queue.clone() };
        Self {
            renderer: Arc::new(Mutex::new(Renderer::new(gpu, state.target_format))),
            shown: Arc::default(),
        }
    }

    /// Another screen, which shares this one's renderer and so its images.
    pub fn another(&self) -> Self {
        Self { renderer: self.renderer.clone(), shown: Arc::default() }
    }

    pub fn set_frame(&self, frame: &Frame) {
        let shown = &mut *self.shown.lock();
        self.renderer.lock().upload(frame, shown.size, &mut shown.upload);
        shown.frame = (!frame.texts.is_empty()).then(|| frame.clone());
    }

    /// Paints the last frame that was set, stretched over `rect`.
    pub fn paint(&self, painter: &egui::Painter, rect: egui::Rect) {
        let (pixels, shown) =
            ((rect.size() * painter.pixels_per_point()).round(), &mut *self.shown.lock());
        let size = uvec2(pixels.x as u32, pixels.y as u32);
        if std::mem::replace(&mut shown.size, size) != size
            && let Some(frame) = &shown.frame
        {
            self.renderer.lock().upload(frame, size, &mut shown.upload);
        }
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
        let shown = self.shown.lock();
        self.renderer.lock().draw(&shown.upload, pass);
    }
}
