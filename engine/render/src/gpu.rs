/// A graphics device and its queue.
#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    #[error("no graphics driver works here ({0}).\n{DRIVER_ADVICE}")]
    NoDriver(String),
    #[error("the graphics device failed: {0}")]
    Failed(String),
}

const DRIVER_ADVICE: &str = if cfg!(target_os = "linux") {
    "Pyssel needs Vulkan or OpenGL. Mesa has both, and works without a GPU. On Debian or Ubuntu:\n  \
     sudo apt install mesa-vulkan-drivers libvulkan1"
} else {
    "Pyssel needs Metal, DirectX 12, Vulkan or OpenGL. Install or update your graphics card's driver."
};

impl Gpu {
    /// Opens the best device there is, one that can show `surface` if one is given.
    pub fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface>,
    ) -> Result<(Self, wgpu::Adapter), GpuError> {
        let options =
            wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options));
        let adapter = adapter.map_err(|_| GpuError::NoDriver("no adapter was found".into()))?;
        let device = pollster::block_on(adapter.request_device(&Self::device_descriptor(&adapter)));
        let (device, queue) = device.map_err(|error| GpuError::NoDriver(error.to_string()))?;
        Ok((Self { device, queue }, adapter))
    }

    pub fn without_window() -> Result<Self, GpuError> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        Ok(Self::open(&instance, None)?.0)
    }

    /// Asks for little, but for textures and buffers as large as the adapter has.
    pub fn device_descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        let mut required_limits =
            wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        required_limits.max_buffer_size = adapter.limits().max_buffer_size;
        wgpu::DeviceDescriptor {
            required_limits,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }
    }
}
