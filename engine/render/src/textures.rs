use std::sync::{Arc, Weak};

use image::{RgbaImage, imageops};
use pyssel_scene_2d::{Image, TextureFilter};
use rustc_hash::FxHashMap;
use wgpu::util::DeviceExt;

use crate::Gpu;

/// Each image on the GPU, from its first use until no one holds it.
pub(crate) struct Textures {
    pub layout: wgpu::BindGroupLayout,
    /// Samplers and bind groups are in the order of [`TextureFilter`].
    samplers: [wgpu::Sampler; 2],
    uploaded: FxHashMap<u64, (Weak<Image>, [wgpu::BindGroup; 2])>,
}

impl Textures {
    pub fn new(device: &wgpu::Device) -> Self {
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::FRAGMENT,
            ty,
            count: None,
        };
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let entries = &[
            entry(0, texture),
            entry(1, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)),
        ];
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("image"),
            entries,
        });
        let samplers = [wgpu::FilterMode::Nearest, wgpu::FilterMode::Linear].map(|filter| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            })
        });
        Self { layout, samplers, uploaded: FxHashMap::default() }
    }

    pub fn bind_group(
        &mut self,
        gpu: &Gpu,
        image: &Arc<Image>,
        filter: TextureFilter,
    ) -> &wgpu::BindGroup {
        let (_, groups) = self.uploaded.entry(image.id()).or_insert_with(|| {
            let view = upload(gpu, image).create_view(&Default::default());
            let groups = self.samplers.each_ref().map(|sampler| {
                let entries = &[
                    wgpu::BindGroupEntry {
                        binding: 0,
                        resource: wgpu::BindingResource::TextureView(&view),
                    },
                    wgpu::BindGroupEntry {
                        binding: 1,
                        resource: wgpu::BindingResource::Sampler(sampler),
                    },
                ];
                gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                    label: None,
                    layout: &self.layout,
                    entries,
                })
            });
            (Arc::downgrade(image), groups)
        });
        &groups[filter as usize]
    }

    pub fn drop_unused(&mut self) {
        self.uploaded.retain(|_, (image, _)| image.strong_count() > 0);
    }
}

fn upload(gpu: &Gpu, image: &Image) -> wgpu::Texture {
    let mut pixels: &[u8] = bytemuck::cast_slice(image.pixels());
    // A small GPU shows a large image blurred, at its right size, as coordinates are fractions.
    let (width, height) =
        image.size().map(|side| side.min(gpu.device.limits().max_texture_dimension_2d)).into();
    let shrunk;
    if (width, height) != image.size().into() {
        let whole = RgbaImage::from_raw(image.size().x, image.size().y, pixels.to_vec())
            .expect("an image fills its size");
        shrunk = imageops::thumbnail(&whole, width, height);
        pixels = &shrunk;
    }
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    gpu.device.create_texture_with_data(&gpu.queue, &descriptor, Default::default(), pixels)
}
