//! Images on the GPU. Small ones share pages, so that sprites of different images are one draw call.

use std::sync::{Arc, Weak};

use glam::{UVec2, Vec2, uvec2};
use guillotiere::{AllocId, AtlasAllocator, size2};
use image::{RgbaImage, imageops};

use pyssel_scene_2d::{Image, TextureFilter};
use rustc_hash::FxHashMap;

use crate::Gpu;

const LARGEST_SHARING: u32 = 512;
/// Most projects need only the first. Rows of a power of two would crowd one set of a CPU's cache,
/// which slows a software driver.
const PAGE_SIDES: [u32; 2] = [1040, 2032];

/// Each image, from its first use until no one holds it.
pub(crate) struct Textures {
    pub layout: wgpu::BindGroupLayout,
    /// Samplers and bind groups are in the order of [`TextureFilter`].
    samplers: [wgpu::Sampler; 2],
    pages: Vec<Option<Page>>,
    uploaded: FxHashMap<u64, Uploaded>,
}

struct Page {
    texture: wgpu::Texture,
    groups: [wgpu::BindGroup; 2],
    /// `None` for the page of one large image.
    free_space: Option<AtlasAllocator>,
    images: usize,
}

struct Uploaded {
    image: Weak<Image>,
    allocation: Option<AllocId>,
    place: Place,
}

/// Where an image is.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub page: usize,
    /// A shared page has a white pixel at (0, 0), with which it can draw plain shapes.
    pub is_shared: bool,
    origin: Vec2,
    scale: Vec2,
}

impl Place {
    /// From the image's pixels to the page's coordinates.
    pub fn uv(&self, pixel: Vec2) -> Vec2 {
        (self.origin + pixel) * self.scale
    }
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
        Self { layout, samplers, pages: Vec::new(), uploaded: FxHashMap::default() }
    }

    /// Uploads the image if it is new.
    pub fn place(&mut self, gpu: &Gpu, image: &Arc<Image>) -> Place {
        if let Some(known) = self.uploaded.get(&image.id()) {
            return known.place;
        }
        let (allocation, place) = match image.size().max_element() <= LARGEST_SHARING {
            true => self.share_page(gpu, image),
            false => (None, self.give_page(gpu, image)),
        };
        self.page(place.page).images += 1;
        let uploaded = Uploaded { image: Arc::downgrade(image), allocation, place };
        self.uploaded.insert(image.id(), uploaded);
        place
    }

    pub fn bind_group(&mut self, page: usize, filter: TextureFilter) -> wgpu::BindGroup {
        self.page(page).groups[filter as usize].clone()
    }

    pub fn drop_unused(&mut self) {
        for (_, unused) in self.uploaded.extract_if(|_, known| known.image.strong_count() == 0) {
            self.pages[unused.place.page].take_if(|page| {
                if let Some((space, id)) = page.free_space.as_mut().zip(unused.allocation) {
                    space.deallocate(id);
                }
                page.images -= 1;
                page.images == 0
            });
        }
    }

    fn page(&mut self, index: usize) -> &mut Page {
        self.pages[index].as_mut().expect("a page lasts as long as its images")
    }

    fn share_page(&mut self, gpu: &Gpu, image: &Image) -> (Option<AllocId>, Place) {
        let size = size2(image.size().x as i32, image.size().y as i32);
        let (mut any_shared, pages) = (false, self.pages.iter_mut().enumerate());
        let mut spaces =
            pages.filter_map(|(index, page)| Some((index, page.as_mut()?.free_space.as_mut()?)));
        let found = spaces.find_map(|(index, space)| {
            any_shared = true;
            Some((index, space.allocate(size)?))
        });
        let (page, allocation) = found.unwrap_or_else(|| {
            let side = PAGE_SIDES[usize::from(any_shared)];
            let mut space = AtlasAllocator::new(size2(side as i32, side as i32));
            space.allocate(size2(1, 1));
            let allocation = space.allocate(size).expect("an empty page has room");
            let page = self.add_page(gpu, UVec2::splat(side), Some(space));
            self.write(gpu, page, UVec2::ZERO, UVec2::ONE, &[255; 4]);
            (page, allocation)
        });
        let origin = uvec2(allocation.rectangle.min.x as u32, allocation.rectangle.min.y as u32);
        self.write(gpu, page, origin, image.size(), bytemuck::cast_slice(image.pixels()));
        let scale = Vec2::splat(1.0 / self.page(page).texture.width() as f32);
        (Some(allocation.id), Place { page, is_shared: true, origin: origin.as_vec2(), scale })
    }

    fn give_page(&mut self, gpu: &Gpu, image: &Image) -> Place {
        let mut pixels: &[u8] = bytemuck::cast_slice(image.pixels());
        // A small GPU shows a large image blurred, at its right size.
        let size = image.size().map(|side| side.min(gpu.device.limits().max_texture_dimension_2d));
        let shrunk;
        if size != image.size() {
            let whole = RgbaImage::from_raw(image.size().x, image.size().y, pixels.to_vec())
                .expect("an image fills its size");
            shrunk = imageops::thumbnail(&whole, size.x, size.y);
            pixels = &shrunk;
        }
        let page = self.add_page(gpu, size, None);
        self.write(gpu, page, UVec2::ZERO, size, pixels);
        Place { page, is_shared: false, origin: Vec2::ZERO, scale: image.size().as_vec2().recip() }
    }

    fn add_page(&mut self, gpu: &Gpu, size: UVec2, free_space: Option<AtlasAllocator>) -> usize {
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let view = texture.create_view(&Default::default());
        let groups = self.samplers.each_ref().map(|sampler| {
            let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
            gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &self.layout,
                entries: &[
                    entry(0, wgpu::BindingResource::TextureView(&view)),
                    entry(1, wgpu::BindingResource::Sampler(sampler)),
                ],
            })
        });
        let index = self.pages.iter().position(Option::is_none).unwrap_or(self.pages.len());
        self.pages.resize_with(self.pages.len().max(index + 1), || None);
        self.pages[index] = Some(Page { texture, groups, free_space, images: 0 });
        index
    }

    fn write(&mut self, gpu: &Gpu, page: usize, origin: UVec2, size: UVec2, pixels: &[u8]) {
        let origin = wgpu::Origin3d { x: origin.x, y: origin.y, z: 0 };
        let target =
            wgpu::TexelCopyTextureInfo { origin, ..self.page(page).texture.as_image_copy() };
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(size.x * 4), ..Default::default() };
        gpu.queue.write_texture(target, pixels, layout, extent(size));
    }
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}
