//! Large areas of one colour. egui would sample a texture and blend at each of their pixels, which
//! without a GPU is a large share of a frame.

use egui_wgpu::{Callback, CallbackResources, CallbackTrait};
use rustc_hash::FxHashMap;

use crate::window::Graphics;

/// One triangle over the callback's area. The colour comes as the number of its instance.
const SHADER: &str = "
struct Corner { @builtin(position) position: vec4f, @location(0) @interpolate(flat, either) color: vec3f }

@vertex fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) rgb: u32) -> Corner {
    let place = vec2f(f32(index & 1), f32(index >> 1)) * 4 - 1;
    return Corner(vec4f(place, 0, 1), unpack4x8unorm(rgb).rgb);
}

@fragment fn fragment(corner: Corner) -> @location(0) vec4f {
    return vec4f(corner.color, 1);
}";

pub struct Backdrop {
    pipeline: wgpu::RenderPipeline,
    /// One for each colour, by which the window knows that an area has not changed.
    callbacks: FxHashMap<egui::Color32, egui::PaintCallback>,
}

impl Backdrop {
    pub fn new(Graphics { gpu, format }: &Graphics) -> Self {
        let source = wgpu::ShaderSource::Wgsl(SHADER.into());
        let label = Some("backdrop");
        let module =
            &gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let (entry_point, compilation_options) = (None, wgpu::PipelineCompilationOptions::default);
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point,
                compilation_options: compilation_options(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point,
                compilation_options: compilation_options(),
                targets: &[Some((*format).into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Self { pipeline, callbacks: FxHashMap::default() }
    }

    /// `color` is taken as opaque.
    pub fn fill(&mut self, painter: &egui::Painter, rect: egui::Rect, color: egui::Color32) {
        let new = || Callback::new_paint_callback(rect, Fill(self.pipeline.clone(), color));
        let callback = self.callbacks.entry(color).or_insert_with(new).clone();
        painter.add(egui::PaintCallback { rect, ..callback });
    }
}

struct Fill(wgpu::RenderPipeline, egui::Color32);

impl CallbackTrait for Fill {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &CallbackResources,
    ) {
        let Self(pipeline, color) = self;
        let rgb = u32::from_le_bytes([color.r(), color.g(), color.b(), 0]);
        pass.set_pipeline(pipeline);
        pass.draw(0..3, rgb..rgb + 1);
    }
}
