//! Shows a tree's frames inside egui, drawn by the engine's renderer straight into the window.

use std::sync::Arc;

use egui::mutex::Mutex;
use egui_wgpu::{Callback, CallbackResources, CallbackTrait};
use pyssel::render::{Renderer, Upload};
use pyssel::{Frame, UVec2, uvec2};

use crate::window::Graphics;

/// One place where frames are shown, such as the viewport or the Game tab.
#[derive(Clone)]
pub struct Screen {
    renderer: Arc<Mutex<Renderer>>,
    shown: Arc<Mutex<Shown>>,
    /// The same one for as long as the picture is, which is how the window knows not to draw it again.
    callback: Arc<Mutex<Option<egui::PaintCallback>>>,
}

struct Drawing {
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
    pub fn new(graphics: &Graphics) -> Self {
        let renderer = Arc::new(Mutex::new(Renderer::new(graphics.gpu.clone(), graphics.format)));
        Self { renderer, shown: Arc::default(), callback: Arc::default() }
    }

    /// Another screen, which shares this one's renderer and so its images.
    pub fn another(&self) -> Self {
        Self { renderer: self.renderer.clone(), shown: Arc::default(), callback: Arc::default() }
    }

    pub fn set_frame(&self, frame: &Frame) {
        let shown = &mut *self.shown.lock();
        self.renderer.lock().upload(frame, shown.size, &mut shown.upload);
        shown.frame = (!frame.texts.is_empty()).then(|| frame.clone());
        *self.callback.lock() = None;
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
        let drawing = || Drawing { renderer: self.renderer.clone(), shown: self.shown.clone() };
        let mut kept = self.callback.lock();
        let callback = kept.get_or_insert_with(|| Callback::new_paint_callback(rect, drawing()));
        painter.add(egui::PaintCallback { rect, ..callback.clone() });
    }
}

impl CallbackTrait for Drawing {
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
