//! The way to an X server when there is no GPU. Mesa's software Vulkan would write each whole
//! picture down the server's socket, which takes longer than drawing it does.

use std::num::NonZeroU32;
use std::sync::Arc;

use pyssel_render::Gpu;
use pyssel_scene::{UVec2, uvec2};
use winit::window::Window;

use super::PixelRect;

pub struct SharedMemory {
    surface: softbuffer::Surface<Arc<Window>, Arc<Window>>,
    /// What the last picture was drawn in, and read back through.
    canvas: Option<(wgpu::Texture, wgpu::Buffer)>,
}

impl SharedMemory {
    /// The order of an X server's bytes.
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;

    pub fn if_faster(window: &Arc<Window>, adapter: &wgpu::Adapter) -> Option<Self> {
        let wgpu::AdapterInfo { device_type, backend, .. } = adapter.get_info();
        let is_software = device_type == wgpu::DeviceType::Cpu && backend == wgpu::Backend::Vulkan;
        // softbuffer is built without Wayland, where Mesa shares memory by itself.
        let context = is_software.then(|| softbuffer::Context::new(window.clone()).ok())??;
        let surface = softbuffer::Surface::new(&context, window.clone()).ok()?;
        Some(Self { surface, canvas: None })
    }

    pub fn holds_picture(&self, size: UVec2) -> bool {
        self.canvas.as_ref().is_some_and(|(own, _)| uvec2(own.width(), own.height()) == size)
    }

    pub fn present(
        &mut self,
        gpu: &Gpu,
        size: UVec2,
        parts: &[PixelRect],
        record: impl FnOnce(&wgpu::Texture) -> wgpu::CommandEncoder,
    ) -> Option<()> {
        // It is put back only if all goes well, so that a failure is followed by a whole picture.
        let is_kept = self.holds_picture(size);
        let kept = self.canvas.take().filter(|_| is_kept);
        let (texture, buffer) = kept.unwrap_or_else(|| new_canvas(&gpu.device, size));
        self.surface.resize(NonZeroU32::new(size.x)?, NonZeroU32::new(size.y)?).ok()?;
        let bytes_per_row = row_bytes(size.x);
        let offset = |at: UVec2| at.y as usize * bytes_per_row as usize + at.x as usize * 4;
        if !parts.is_empty() {
            let mut encoder = record(&texture);
            for part in parts {
                let origin = wgpu::Origin3d { x: part.min.x, y: part.min.y, z: 0 };
                let layout = wgpu::TexelCopyBufferLayout {
                    offset: offset(part.min) as u64,
                    bytes_per_row: Some(bytes_per_row),
                    rows_per_image: None,
                };
                encoder.copy_texture_to_buffer(
                    wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
                    wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                    extent(part.size()),
                );
            }
            gpu.queue.submit([encoder.finish()]);
            buffer.map_async(wgpu::MapMode::Read, .., drop);
            gpu.device.poll(wgpu::PollType::wait_indefinitely()).ok()?;
        }
        let mut pixels = self.surface.buffer_mut().ok()?;
        if !parts.is_empty() {
            let drawn = buffer.get_mapped_range(..).ok()?;
            for part in parts {
                for start in (part.min.y..part.max.y).map(|y| part.min.with_y(y)) {
                    let row = &mut pixels[(start.y * size.x + start.x) as usize..];
                    let row: &mut [u8] =
                        bytemuck::cast_slice_mut(&mut row[..part.size().x as usize]);
                    row.copy_from_slice(&drawn[offset(start)..][..row.len()]);
                }
            }
            drop(drawn);
            buffer.unmap();
        }
        // All of it, as any of the window may have been uncovered.
        pixels.present().ok()?;
        self.canvas = Some((texture, buffer));
        Some(())
    }
}

fn new_canvas(device: &wgpu::Device, size: UVec2) -> (wgpu::Texture, wgpu::Buffer) {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: SharedMemory::FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(row_bytes(size.x)) * u64::from(size.y),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    (texture, buffer)
}

fn row_bytes(width: u32) -> u32 {
    (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}
