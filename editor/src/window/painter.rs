//! Draws egui's shapes in a window.

use egui::epaint::textures::TexturesDelta;
use egui::{ClippedPrimitive, Rect, TextureId, pos2};
use pyssel::render::Gpu;
use pyssel::{PixelRect, Surface};
use winit::window::Window;

use super::damage::Damage;
use crate::theme;

/// The device that a window is drawn with, and the format of its pixels.
pub struct Graphics {
    pub gpu: Gpu,
    pub format: wgpu::TextureFormat,
}

pub struct Painter {
    surface: Surface,
    renderer: egui_wgpu::Renderer,
    damage: Damage,
    background: egui::Color32,
}

impl Painter {
    pub fn new(surface: Surface) -> Self {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let renderer = egui_wgpu::Renderer::new(&surface.gpu().device, surface.format(), options);
        Self { surface, renderer, damage: Damage::default(), background: Default::default() }
    }

    pub fn window(&self) -> &Window {
        self.surface.window()
    }

    pub fn graphics(&self) -> Graphics {
        Graphics { gpu: self.surface.gpu().clone(), format: self.surface.format() }
    }

    pub fn update_textures(&mut self, changes: &mut TexturesDelta) {
        let Gpu { device, queue } = self.surface.gpu();
        for (id, deltas) in changes.set.drain() {
            for delta in deltas {
                self.renderer.update_texture(device, queue, id, &delta);
                // A new glyph goes where no other was.
                if delta.is_whole() || id != TextureId::default() {
                    self.damage.forget();
                }
            }
        }
    }

    /// After painting, which may still have used them.
    pub fn free_textures(&mut self, changes: &mut TexturesDelta) {
        changes.free.drain().for_each(|id| self.renderer.free_texture(&id));
        // Or what was written for a frame that is not drawn would pile up.
        self.surface.gpu().queue.submit([]);
    }

    /// Returns whether the picture is a new one.
    pub fn paint(&mut self, context: &egui::Context, shapes: Vec<ClippedPrimitive>) -> bool {
        let (size, scale) = (self.surface.size(), context.pixels_per_point());
        let background = theme::colors().canvas;
        if std::mem::replace(&mut self.background, background) != background {
            self.damage.forget();
        }
        let changed = self.damage.since_last(&shapes, size, scale);
        let (whole, is_new) = (vec![PixelRect::whole(size)], !changed.is_empty());
        let parts = if self.surface.keeps_pixels(size) { changed } else { whole };
        let shapes = cut_to(shapes, &parts, scale);

        let Gpu { device, queue } = self.surface.gpu();
        let screen =
            egui_wgpu::ScreenDescriptor { size_in_pixels: size.into(), pixels_per_point: scale };
        let mut encoder = device.create_command_encoder(&Default::default());
        let prepared = self.renderer.update_buffers(device, queue, &mut encoder, &shapes, &screen);
        queue.submit(prepared.into_iter().chain([encoder.finish()]));
        let draw = |pass: &mut _| self.renderer.render(pass, &shapes, &screen);
        let is_shown =
            self.surface.present(size, &parts, background.to_normalized_gamma_f32(), draw);
        if !is_shown && size.min_element() > 0 {
            self.damage.forget();
            context.request_repaint();
        }
        is_shown && is_new
    }
}

/// Each shape once for each of the parts that it may reach.
fn cut_to(shapes: Vec<ClippedPrimitive>, parts: &[PixelRect], scale: f32) -> Vec<ClippedPrimitive> {
    let in_points = |part: &PixelRect| {
        let [min, max] = [part.min, part.max].map(|at| pos2(at.x as f32, at.y as f32) / scale);
        Rect { min, max }
    };
    let mut cut = Vec::new();
    for ClippedPrimitive { clip_rect, primitive } in shapes {
        let clips = parts.iter().map(|part| clip_rect.intersect(in_points(part)));
        let clips: Vec<_> = clips.filter(Rect::is_positive).collect();
        let copies = std::iter::repeat_n(primitive, clips.len()).zip(clips);
        cut.extend(copies.map(|(primitive, clip_rect)| ClippedPrimitive { clip_rect, primitive }));
    }
    cut
}
