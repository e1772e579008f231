use pyssel_render::{Renderer, Upload};
use pyssel_scene::{Color, UVec2};
use pyssel_scene_2d::{Frame, Rect};

use super::{PixelRect, Surface};

/// A window, and the means to draw frames in it.
pub struct Screen {
    pub surface: Surface,
    renderer: Renderer,
    upload: Upload,
}

impl Screen {
    pub fn new(surface: Surface) -> Self {
        let renderer = Renderer::new(surface.gpu().clone(), surface.format());
        Self { surface, renderer, upload: Upload::default() }
    }

    pub fn size(&self) -> UVec2 {
        self.surface.size()
    }

    /// Shows a frame within `area`, over a window of `background`.
    pub fn show(&mut self, frame: &Frame, area: Rect, background: Color) {
        self.renderer.upload(frame, area.size().as_uvec2(), &mut self.upload);
        let (size, background) = (self.size(), Color { a: 1.0, ..background }.to_array());
        let (corner, extent) = (area.min.as_vec2(), area.size().as_vec2());
        self.surface.present(size, &[PixelRect::whole(size)], background, |pass| {
            pass.set_viewport(corner.x, corner.y, extent.x, extent.y, 0.0, 1.0);
            self.renderer.draw(&self.upload, pass);
        });
    }
}
