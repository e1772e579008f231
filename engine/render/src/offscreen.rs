use image::RgbaImage;
use pyssel_scene_2d::Frame;

use crate::{Gpu, GpuError, Renderer, Upload, clear_pass};

/// Draws frames into images, with no window or display.
pub struct Offscreen {
    renderer: Renderer,
    upload: Upload,
}

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

impl Offscreen {
    /// Every device can draw an image of this many pixels a side. Draw a larger one in tiles.
    pub const SAFE_SIDE: u32 = 2048;

    pub fn new() -> Result<Self, GpuError> {
        Ok(Self {
            renderer: Renderer::new(Gpu::without_window()?, FORMAT),
            upload: Upload::default(),
        })
    }

    /// How many the last frame took.
    pub fn draw_calls(&self) -> usize {
        self.upload.draw_calls()
    }

    /// The frame on a clear ground, with straight alpha.
    pub fn render(
        &mut self,
        frame: &Frame,
        width: u32,
        height: u32,
    ) -> Result<RgbaImage, GpuError> {
        self.renderer.upload(frame, glam::uvec2(width, height), &mut self.upload);
        let Gpu { device, queue } = self.renderer.gpu();
        let sides = 1..=device.limits().max_texture_dimension_2d;
        if !(sides.contains(&width) && sides.contains(&height)) {
            return Err(GpuError::Failed(format!(
                "it cannot draw {width} by {height} pixels at once"
            )));
        }
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        let target = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let row_bytes = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(row_bytes) * u64::from(height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });

        let mut encoder = device.create_command_encoder(&Default::default());
        self.renderer.draw(&self.upload, &mut clear_pass(&mut encoder, &target, [0.0; 4]));
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        encoder.copy_texture_to_buffer(
            target.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            size,
        );
        queue.submit([encoder.finish()]);

        // A mapping that failed shows when the range is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        device
            .poll(wgpu::PollType::wait_indefinitely())
            .map_err(|error| GpuError::Failed(error.to_string()))?;
        let bytes =
            buffer.get_mapped_range(..).map_err(|error| GpuError::Failed(error.to_string()))?;
        Ok(RgbaImage::from_fn(width, height, |x, y| {
            let start = y as usize * row_bytes as usize + x as usize * 4;
            let [r, g, b, alpha] = std::array::from_fn(|part| u16::from(bytes[start + part]));
            let straight =
                |part: u16| (part * 255 + alpha / 2).checked_div(alpha).unwrap_or(0).min(255) as u8;
            [straight(r), straight(g), straight(b), alpha as u8].into()
        }))
    }
}
