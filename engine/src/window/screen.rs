use std::sync::Arc;

use pyssel_render::{Gpu, GpuError, Renderer, Upload, clear_pass};
use pyssel_scene::{Color, UVec2, uvec2};
use pyssel_scene_2d::{Frame, Rect};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

/// A window, and the means to draw frames in it.
pub struct Screen {
    pub window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
    renderer: Renderer,
    upload: Upload,
}

impl Screen {
    pub fn new(
        window: Window,
        display: OwnedDisplayHandle,
        waits_for_display: bool,
    ) -> Result<Self, GpuError> {
        let window = Arc::new(window);
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display)),
        );
        let surface = instance.create_surface(window.clone());
        let surface =
            surface.map_err(|_| GpuError::NoDriver("none can draw in a window".into()))?;
        let (gpu, adapter) = Gpu::open(&instance, Some(&surface))?;
        let configuration = surface.get_default_config(&adapter, 1, 1);
        let mut configuration =
            configuration.ok_or(GpuError::NoDriver("it cannot draw in a window".into()))?;
        let is_plain = |format: &_| {
            matches!(format, wgpu::TextureFormat::Rgba8Unorm | wgpu::TextureFormat::Bgra8Unorm)
        };
        let plain = surface.get_capabilities(&adapter).formats.into_iter().find(is_plain);
        configuration.format =
            plain.ok_or(GpuError::NoDriver("it has no 8-bit colour format".into()))?;
        configuration.present_mode = if waits_for_display {
            wgpu::PresentMode::AutoVsync
        } else {
            wgpu::PresentMode::AutoNoVsync
        };
        let renderer = Renderer::new(gpu, configuration.format);
        Ok(Self {
            window,
            surface,
            configuration,
            is_configured: false,
            renderer,
            upload: Upload::default(),
        })
    }

    pub fn size(&self) -> UVec2 {
        let size = self.window.inner_size();
        uvec2(size.width, size.height)
    }

    pub fn upload(&mut self, frame: &Frame, area: Rect) {
        self.renderer.upload(frame, area.size().as_uvec2(), &mut self.upload);
    }

    /// Shows the last frame uploaded within `area`, over a window of `background`.
    pub fn present(&mut self, area: Rect, background: Color) {
        let (size, Gpu { device, queue }) = (self.size(), self.renderer.gpu());
        if size.min_element() == 0 {
            return;
        }
        if !self.is_configured || size != uvec2(self.configuration.width, self.configuration.height)
        {
            (self.configuration.width, self.configuration.height) = size.into();
            self.surface.configure(device, &self.configuration);
        }
        let current = self.surface.get_current_texture();
        self.is_configured = matches!(
            current,
            wgpu::CurrentSurfaceTexture::Success(_) | wgpu::CurrentSurfaceTexture::Occluded
        );
        let (wgpu::CurrentSurfaceTexture::Success(target)
        | wgpu::CurrentSurfaceTexture::Suboptimal(target)) = current
        else {
            return;
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass =
            clear_pass(&mut encoder, &target.texture, Color { a: 1.0, ..background }.to_array());
        let (corner, extent) = (area.min.as_vec2(), area.size().as_vec2());
        pass.set_viewport(corner.x, corner.y, extent.x, extent.y, 0.0, 1.0);
        self.renderer.draw(&self.upload, &mut pass);
        drop(pass);
        queue.submit([encoder.finish()]);
        self.window.pre_present_notify();
        queue.present(target);
    }
}
