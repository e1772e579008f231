use std::ops::Range;
use std::sync::Arc;

use glam::UVec2;
use pyssel_scene_2d::{Frame, Image};
use wgpu::PrimitiveTopology::{LineList, TriangleList};

use crate::Gpu;
use crate::lettering::Lettering;
use crate::mesh::{Ink, Mesh, Vertex};
use crate::textures::Textures;

pub struct Renderer {
    gpu: Gpu,
    textures: Textures,
    lettering: Lettering,
    textured: wgpu::RenderPipeline,
    plain: wgpu::RenderPipeline,
    hairlines: wgpu::RenderPipeline,
    /// Kept for its memory.
    mesh: Mesh,
}

/// A frame on the GPU. Each view keeps its own, and may draw it any number of times.
#[derive(Default)]
pub struct Upload {
    vertices: Option<wgpu::Buffer>,
    indices: Option<wgpu::Buffer>,
    calls: Vec<(wgpu::RenderPipeline, Option<wgpu::BindGroup>, Range<u32>)>,
    /// So that no other image takes their place in a page.
    images: Vec<Arc<Image>>,
}

impl Upload {
    pub fn draw_calls(&self) -> usize {
        self.calls.len()
    }
}

impl Renderer {
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        let device = &gpu.device;
        let textures = Textures::new(device);
        let module = &device.create_shader_module(wgpu::include_wgsl!("shader.wgsl"));
        let pipeline = |name: &str, bind_group_layouts: &[_], topology| {
            let layout = wgpu::PipelineLayoutDescriptor {
                label: Some(name),
                bind_group_layouts,
                immediate_size: 0,
            };
            let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(name),
                layout: Some(&device.create_pipeline_layout(&layout)),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some("vertex"),
                    compilation_options: Default::default(),
                    buffers: &[Some(Vertex::LAYOUT)],
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(name),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState {
                        format,
                        blend,
                        write_mask: wgpu::ColorWrites::ALL,
                    })],
                }),
                primitive: wgpu::PrimitiveState { topology, ..Default::default() },
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        };
        let textured = pipeline("textured", &[Some(&textures.layout)], TriangleList);
        let [plain, hairlines] = [TriangleList, LineList].map(|kind| pipeline("plain", &[], kind));
        Self {
            gpu,
            textures,
            textured,
            plain,
            hairlines,
            lettering: Lettering::default(),
            mesh: Mesh::default(),
        }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Puts a frame, and the images that are new in it, on the GPU. Its text is sharp when it is
    /// drawn over `size` pixels.
    pub fn upload(&mut self, frame: &Frame, size: UVec2, upload: &mut Upload) {
        self.lettering.forget_if_full();
        self.mesh.rebuild(frame, size, &mut self.lettering, &mut self.textures, &self.gpu);
        upload.images.clear();
        upload.images.append(&mut self.mesh.images);
        self.textures.drop_unused();
        let Mesh { vertices, indices, calls, .. } = &self.mesh;
        self.write(
            &mut upload.vertices,
            wgpu::BufferUsages::VERTEX,
            bytemuck::cast_slice(vertices),
        );
        self.write(&mut upload.indices, wgpu::BufferUsages::INDEX, bytemuck::cast_slice(indices));
        upload.calls.clear();
        upload.calls.extend(calls.iter().cloned().map(|(ink, indices)| match ink {
            Ink::Page { page, filter, .. } => {
                (self.textured.clone(), Some(self.textures.bind_group(page, filter)), indices)
            }
            Ink::Plain => (self.plain.clone(), None, indices),
            Ink::Hairlines => (self.hairlines.clone(), None, indices),
        }));
    }

    /// Draws over the pass's viewport.
    pub fn draw(&self, upload: &Upload, pass: &mut wgpu::RenderPass) {
        let (Some(vertices), Some(indices)) = (&upload.vertices, &upload.indices) else { return };
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        for (pipeline, page, indices) in &upload.calls {
            pass.set_pipeline(pipeline);
            if let Some(page) = page {
                pass.set_bind_group(0, page, &[]);
            }
            pass.draw_indexed(indices.clone(), 0, 0..1);
        }
    }

    fn write(&self, buffer: &mut Option<wgpu::Buffer>, usage: wgpu::BufferUsages, bytes: &[u8]) {
        if bytes.is_empty() {
            return;
        }
        buffer.take_if(|buffer| buffer.size() < bytes.len() as u64);
        let buffer = buffer.get_or_insert_with(|| {
            self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: bytes.len().next_power_of_two() as u64,
                usage: usage | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        self.gpu.queue.write_buffer(buffer, 0, bytes);
    }
}

/// Begins a pass that first fills `target` with a premultiplied colour.
pub fn clear_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    target: &wgpu::Texture,
    color: [f32; 4],
) -> wgpu::RenderPass<'a> {
    let [r, g, b, a] = color.map(f64::from);
    let ops = wgpu::Operations {
        load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
        store: wgpu::StoreOp::Store,
    };
    // Without sRGB, which would convert colours that are sRGB already.
    let format = Some(target.format().remove_srgb_suffix());
    let view = &target.create_view(&wgpu::TextureViewDescriptor { format, ..Default::default() });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        ..Default::default()
    })
}
