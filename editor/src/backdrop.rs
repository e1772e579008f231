//! Large areas of one colour. egui would sample a texture and blend at each of their pixels, which
//! without a GPU is a large share of a frame.

use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait, RenderState};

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

struct Pipeline(wgpu::RenderPipeline);

pub fn install(state: &RenderState) {
    let source = wgpu::ShaderSource::Wgsl(SHADER.into());
    let label = Some("backdrop");
    let module = &state.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
    let (entry_point, compilation_options) = (None, wgpu::PipelineCompilationOptions::default);
    let pipeline = state.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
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
            targets: &[Some(state.target_format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    state.renderer.write().callback_resources.insert(Pipeline(pipeline));
}

/// `color` is taken as opaque.
pub fn fill(painter: &egui::Painter, rect: egui::Rect, color: egui::Color32) {
    painter.add(Callback::new_paint_callback(rect, Fill(color)));
}

struct Fill(egui::Color32);

impl CallbackTrait for Fill {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        resources: &CallbackResources,
    ) {
        let Some(Pipeline(pipeline)) = resources.get() else { return };
        let rgb = u32::from_le_bytes([self.0.r(), self.0.g(), self.0.b(), 0]);
        pass.set_pipeline(pipeline);
        pass.draw(0..3, rgb..rgb + 1);
    }
}
