//! The usual way to the display: the driver's own.

use std::sync::Arc;

use pyssel_render::{Gpu, GpuError};
use pyssel_scene::{UVec2, uvec2};
use wgpu::CurrentSurfaceTexture::{Lost, Occluded, Suboptimal, Success};
use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};
use winit::window::Window;

pub struct Swapchain {
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
}

impl Swapchain {
    pub fn new(
        instance: wgpu::Instance,
        surface: wgpu::Surface<'static>,
        adapter: &wgpu::Adapter,
        waits_for_display: bool,
    ) -> Result<Self, GpuError> {
        let configuration = surface.get_default_config(adapter, 1, 1);
        let mut configuration =
            configuration.ok_or(GpuError::NoDriver("it cannot draw in a window".into()))?;
        let mut formats = surface.get_capabilities(adapter).formats.into_iter();
        configuration.format = formats
            .find(|format| matches!(format, Rgba8Unorm | Bgra8Unorm))
            .ok_or(GpuError::NoDriver("it has no 8-bit colour format".into()))?;
        configuration.present_mode = if waits_for_display {
            wgpu::PresentMode::AutoVsync
        } else {
            wgpu::PresentMode::AutoNoVsync
        };
        // A drag keeps up with the pointer.
        configuration.desired_maximum_frame_latency = 1;
        Ok(Self { instance, surface, configuration, is_configured: false })
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.configuration.format
    }

    pub fn present(
        &mut self,
        Gpu { device, queue }: &Gpu,
        window: &Arc<Window>,
        size: UVec2,
        record: impl FnOnce(&wgpu::Texture) -> wgpu::CommandEncoder,
    ) -> bool {
        if !self.is_configured || size != uvec2(self.configuration.width, self.configuration.height)
        {
            (self.configuration.width, self.configuration.height) = size.into();
            self.surface.configure(device, &self.configuration);
        }
        let current = self.surface.get_current_texture();
        self.is_configured = matches!(current, Success(_) | Occluded);
        if matches!(current, Lost)
            && let Ok(new) = self.instance.create_surface(window.clone())
        {
            self.surface = new;
        }
        let (Success(target) | Suboptimal(target)) = current else { return false };
        queue.submit([record(&target.texture).finish()]);
        window.pre_present_notify();
        queue.present(target);
        true
    }
}
