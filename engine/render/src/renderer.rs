use std::ops::Range;

use pyssel_scene_2d::{Batch, Frame, Sprite, Vertex};

use crate::Gpu;
use crate::textures::Textures;

pub struct Renderer {
    gpu: Gpu,
    textures: Textures,
    sprites: wgpu::RenderPipeline,
    shapes: wgpu::RenderPipeline,
    hairlines: wgpu::RenderPipeline,
}

/// A frame on the GPU. Each view keeps its own, and may draw it any number of times.
#[derive(Default)]
pub struct Upload {
    sprites: Option<wgpu::Buffer>,
    vertices: Option<wgpu::Buffer>,
    indices: Option<wgpu::Buffer>,
    calls: Vec<(Call, Range<u32>)>,
}

enum Call {
    Sprites(wgpu::BindGroup),
    Triangles,
    Hairlines,
}

impl Renderer {
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        let device = &gpu.device;
        let textures = Textures::new(device);
        let module = &device.create_shader_module(wgpu::include_wgsl!("shader.wgsl"));
        let pipeline = |name: &str, bind_group_layouts: &[_], buffer, topology| {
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
                    entry_point: Some(&format!("{name}_vertex")),
                    compilation_options: Default::default(),
                    buffers: &[Some(buffer)],
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(&format!("{name}_fragment")),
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
        let sprite_buffer = wgpu::VertexBufferLayout {
            array_stride: size_of::<Sprite>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Float32x4, 4 => Unorm8x4],
        };
        let vertex_buffer = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Unorm8x4],
        };
        let sprites = pipeline(
            "sprite",
            &[Some(&textures.layout)],
            sprite_buffer,
            wgpu::PrimitiveTopology::TriangleStrip,
        );
        let hairlines =
            pipeline("shape", &[], vertex_buffer.clone(), wgpu::PrimitiveTopology::LineList);
        let shapes = pipeline("shape", &[], vertex_buffer, wgpu::PrimitiveTopology::TriangleList);
        Self { gpu, textures, sprites, shapes, hairlines }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Puts a frame, and the images that are new in it, on the GPU.
    pub fn upload(&mut self, frame: &Frame, upload: &mut Upload) {
        self.write(
            &mut upload.sprites,
            wgpu::BufferUsages::VERTEX,
            bytemuck::cast_slice(&frame.sprites),
        );
        self.write(
            &mut upload.vertices,
            wgpu::BufferUsages::VERTEX,
            bytemuck::cast_slice(&frame.vertices),
        );
        self.write(
            &mut upload.indices,
            wgpu::BufferUsages::INDEX,
            bytemuck::cast_slice(&frame.indices),
        );
        upload.calls.clear();
        upload.calls.extend(frame.batches.iter().map(|batch| match batch {
            Batch::Sprites { image, filter, sprites } => (
                Call::Sprites(self.textures.bind_group(&self.gpu, image, *filter).clone()),
                sprites.clone(),
            ),
            Batch::Triangles { indices } => (Call::Triangles, indices.clone()),
            Batch::Hairlines { vertices } => (Call::Hairlines, vertices.clone()),
        }));
        self.textures.drop_unused();
    }

    /// Draws over the pass's viewport.
    pub fn draw(&self, upload: &Upload, pass: &mut wgpu::RenderPass) {
        let mut drawing_sprites = None;
        for (call, range) in &upload.calls {
            let is_sprites = matches!(call, Call::Sprites(_));
            let switches = drawing_sprites.replace(is_sprites) != Some(is_sprites);
            match (call, &upload.sprites, &upload.vertices, &upload.indices) {
                (Call::Sprites(image), Some(sprites), ..) => {
                    if switches {
                        pass.set_pipeline(&self.sprites);
                        pass.set_vertex_buffer(0, sprites.slice(..));
                    }
                    pass.set_bind_group(0, image, &[]);
                    pass.draw(0..4, range.clone());
                }
                (Call::Triangles, _, Some(vertices), Some(indices)) => {
                    pass.set_pipeline(&self.shapes);
                    pass.set_vertex_buffer(0, vertices.slice(..));
                    pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
                    pass.draw_indexed(range.clone(), 0, 0..1);
                }
                (Call::Hairlines, _, Some(vertices), _) => {
                    pass.set_pipeline(&self.hairlines);
                    pass.set_vertex_buffer(0, vertices.slice(..));
                    pass.draw(range.clone(), 0..1);
                }
                _ => {}
            }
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
