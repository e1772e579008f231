//! A window's pixels, and the way that they get to the display.

mod shared_memory;
mod swapchain;

use std::sync::Arc;

use pyssel_render::{Gpu, GpuError};
use pyssel_scene::{UVec2, uvec2};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use self::shared_memory::SharedMemory;
use self::swapchain::Swapchain;

/// A window that wgpu draws in.
pub struct Surface {
    window: Arc<Window>,
    gpu: Gpu,
    output: Output,
}

enum Output {
    Swapchain(Swapchain),
    SharedMemory(SharedMemory),
}

/// A rectangle of a window's pixels. `max` is just outside it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PixelRect {
    pub min: UVec2,
    pub max: UVec2,
}

impl PixelRect {
    pub fn size(self) -> UVec2 {
        self.max.saturating_sub(self.min)
    }

    pub fn whole(size: UVec2) -> Self {
        Self { min: UVec2::ZERO, max: size }
    }
}

impl Surface {
    /// Opens the best graphics device that can draw in `window`.
    pub fn new(
        window: Arc<Window>,
        display: OwnedDisplayHandle,
        waits_for_display: bool,
    ) -> Result<Self, GpuError> {
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display)),
        );
        let surface = instance.create_surface(window.clone());
        let surface =
            surface.map_err(|_| GpuError::NoDriver("none can draw in a window".into()))?;
        let (gpu, adapter) = Gpu::open(&instance, Some(&surface))?;
        let output = match SharedMemory::if_faster(&window, &adapter) {
            Some(memory) => Output::SharedMemory(memory),
            None => {
                Output::Swapchain(Swapchain::new(instance, surface, &adapter, waits_for_display)?)
            }
        };
        Ok(Self { window, gpu, output })
    }

    pub fn window(&self) -> &Window {
        &self.window
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        match &self.output {
            Output::Swapchain(swapchain) => swapchain.format(),
            Output::SharedMemory(_) => SharedMemory::FORMAT,
        }
    }

    pub fn size(&self) -> UVec2 {
        let size = self.window.inner_size();
        uvec2(size.width, size.height)
    }

    /// Whether a picture of `size` may be presented in part, the rest staying as it is.
    pub fn keeps_pixels(&self, size: UVec2) -> bool {
        matches!(&self.output, Output::SharedMemory(memory) if memory.holds_picture(size))
    }

    /// Shows `parts` of what `draw` makes on `background`, in a window of `size`. Unless the surface
    /// [keeps its pixels](Self::keeps_pixels), they must be all of it. Returns whether it was shown.
    pub fn present(
        &mut self,
        size: UVec2,
        parts: &[PixelRect],
        background: [f32; 4],
        draw: impl FnOnce(&mut wgpu::RenderPass<'static>),
    ) -> bool {
        if size.min_element() == 0 {
            return false;
        }
        let record = |target: &wgpu::Texture| {
            let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
            let pass = pyssel_render::clear_pass(&mut encoder, target, background);
            draw(&mut pass.forget_lifetime());
            encoder
        };
        match &mut self.output {
            Output::Swapchain(chain) => chain.present(&self.gpu, &self.window, size, record),
            Output::SharedMemory(memory) => {
                memory.present(&self.gpu, size, parts, record).is_some()
            }
        }
    }
}
