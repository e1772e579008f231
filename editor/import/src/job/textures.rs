//! The images that are made for graphics cards, which Godot takes: DDS, KTX, Radiance HDR and OpenEXR.

use ddsfile::{Dds, DxgiFormat};
use image::{DynamicImage, Rgb32FImage, Rgba, RgbaImage};
use ktx::KtxInfo;
use pyssel_scene::{Result, refuse};
use zune_hdr::{HdrDecoder, zune_core::bytestream::ZCursor};

use super::images::{Decoder, broken, pay_for};
use crate::budget::{Budget, Cost};

/// How the pixels of a texture's largest level lie in its bytes.
#[derive(Clone, Copy)]
enum Packing {
    /// The bytes of a pixel, and which of their bits are red, green, blue and alpha.
    Masked(usize, [u32; 4]),
    /// The bytes of a block of 4 by 4 pixels, and what unpacks one.
    Blocks(usize, fn(&[u8], &mut [u8], usize)),
}

const RGB: Packing = Packing::Masked(3, [0xff, 0xff00, 0xff_0000, 0]);
const RGBA: Packing = Packing::Masked(4, [0xff, 0xff00, 0xff_0000, 0xff00_0000]);
const BGRA: Packing = Packing::Masked(4, [0xff_0000, 0xff00, 0xff, 0xff00_0000]);
const BC1: Packing = Packing::Blocks(8, bcdec_rs::bc1);
const BC2: Packing = Packing::Blocks(16, bcdec_rs::bc2);
const BC3: Packing = Packing::Blocks(16, bcdec_rs::bc3);
const BC7: Packing = Packing::Blocks(16, bcdec_rs::bc7);
const UNKNOWN_PACKING: &str =
    "its pixels are not plain colours, or BC1, BC2, BC3 or BC7; save it as a PNG";

/// What decodes a file, if it starts as one of these.
pub fn decoder(bytes: &[u8]) -> Option<Decoder> {
    match bytes {
        _ if bytes.starts_with(b"DDS ") => Some(dds),
        _ if bytes.starts_with(b"\xabKTX 11") => Some(ktx),
        _ if bytes.starts_with(b"\xabKTX 20") => Some(ktx2),
        _ if bytes.starts_with(b"#?R") => Some(hdr),
        _ if bytes.starts_with(b"v/1\x01") => Some(open_exr),
        _ => None,
    }
}

fn dds(bytes: &[u8], budget: &Budget) -> Result<RgbaImage> {
    use DxgiFormat::*;
    let file = Dds::read(bytes).map_err(broken)?;
    let own = &file.header.spf;
    let packing = match (file.get_dxgi_format(), own.rgb_bit_count) {
        (Some(BC1_UNorm | BC1_UNorm_sRGB), _) => BC1,
        (Some(BC2_UNorm | BC2_UNorm_sRGB), _) => BC2,
        (Some(BC3_UNorm | BC3_UNorm_sRGB), _) => BC3,
        (Some(BC7_UNorm | BC7_UNorm_sRGB), _) => BC7,
        (Some(R8G8B8A8_UNorm | R8G8B8A8_UNorm_sRGB), _) => RGBA,
        (Some(B8G8R8A8_UNorm | B8G8R8A8_UNorm_sRGB), _) => BGRA,
        (None, Some(bits @ (8 | 16 | 24 | 32))) if own.r_bit_mask.is_some() => {
            let masks = [own.r_bit_mask, own.g_bit_mask, own.b_bit_mask, own.a_bit_mask];
            Packing::Masked(bits as usize / 8, masks.map(Option::unwrap_or_default))
        }
        _ => refuse!("{UNKNOWN_PACKING}"),
    };
    packing.unpack(&file.data, [file.get_width(), file.get_height()], 1, budget)
}

fn ktx(bytes: &[u8], budget: &Budget) -> Result<RgbaImage> {
    const ROW_ALIGNMENT: usize = 4;
    let file = ktx::Ktx::new(bytes);
    // OpenGL's numbers, for linear colours and for sRGB.
    let packing = match file.gl_internal_format() {
        0x8051 | 0x8c41 => RGB,
        0x8058 | 0x8c43 => RGBA,
        0x83f0 | 0x83f1 | 0x8c4c | 0x8c4d => BC1,
        0x83f2 | 0x8c4e => BC2,
        0x83f3 | 0x8c4f => BC3,
        0x8e8c | 0x8e8d => BC7,
        _ => refuse!("{UNKNOWN_PACKING}"),
    };
    let size = [file.pixel_width(), file.pixel_height()];
    packing.unpack(file.texture_level(0), size, ROW_ALIGNMENT, budget)
}

fn ktx2(bytes: &[u8], budget: &Budget) -> Result<RgbaImage> {
    let file = ktx2::Reader::new(bytes).map_err(broken)?;
    let header = file.header();
    let format = header.format.filter(|_| header.supercompression_scheme.is_none());
    // Vulkan's numbers, likewise.
    let packing = match format.map(|own| own.value()) {
        Some(23 | 29) => RGB,
        Some(37 | 43) => RGBA,
        Some(44 | 50) => BGRA,
        Some(131..=134) => BC1,
        Some(135 | 136) => BC2,
        Some(137 | 138) => BC3,
        Some(145 | 146) => BC7,
        _ => refuse!("{UNKNOWN_PACKING}"),
    };
    let largest = file.levels().next().map_or(&[][..], |level| level.data);
    packing.unpack(largest, [header.pixel_width, header.pixel_height], 1, budget)
}

/// Godot's 2D shows its numbers as they are, and those above 1 as white.
fn hdr(bytes: &[u8], budget: &Budget) -> Result<RgbaImage> {
    let mut decoder = HdrDecoder::new(ZCursor::new(bytes));
    let unread = |error| broken(format!("{error:?}").trim_end());
    decoder.decode_headers().map_err(unread)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let (width, height) = (width as u32, height as u32);
    pay_for(width, height, budget)?;
    budget.spend(Cost::Bytes, u64::from(width * height) * size_of::<[f32; 3]>() as u64)?;
    let pixels = Rgb32FImage::from_raw(width, height, decoder.decode().map_err(unread)?);
    Ok(DynamicImage::from(pixels.ok_or_else(|| broken("it is cut off"))?).into_rgba8())
}

/// Shown as an HDR image is. Of several layers it is the first.
fn open_exr(bytes: &[u8], budget: &Budget) -> Result<RgbaImage> {
    use exr::prelude::{ReadChannels, ReadLayers, ReadSpecificChannel, Vec2};
    let file = exr::block::read(std::io::Cursor::new(bytes), false).map_err(broken)?;
    for layer in file.headers() {
        let Vec2(width, height) = layer.layer_size;
        let [width, height] = [width, height].map(|own| own.try_into().unwrap_or(u32::MAX));
        pay_for(width, height, budget)?;
        budget.spend(
            Cost::Bytes,
            u64::from(width * height) * layer.channels.bytes_per_pixel as u64,
        )?;
    }
    let mut channels = file.headers().iter().take(1).flat_map(|layer| &layer.channels.list);
    if !channels.any(|own| matches!(own.name.as_slice(), b"R" | b"G" | b"B" | b"Y")) {
        refuse!("it has no channel named R, G, B or Y; save it as a PNG");
    }
    let channels =
        exr::prelude::read().no_deep_data().largest_resolution_level().specific_channels();
    let colours = channels.optional("R", 0f32).optional("G", 0f32).optional("B", 0f32);
    let pixels = colours.optional("Y", 0f32).optional("A", 1f32).collect_pixels(
        |size, _| RgbaImage::new(size.width() as u32, size.height() as u32),
        |image: &mut RgbaImage, at, (red, green, blue, grey, alpha): (f32, f32, f32, f32, f32)| {
            let parts = [red.max(grey), green.max(grey), blue.max(grey), alpha];
            let pixel = Rgba(parts.map(|part| (part * 255.0).round() as u8));
            image.put_pixel(at.x() as u32, at.y() as u32, pixel);
        },
    );
    let image = pixels.first_valid_layer().all_attributes().non_parallel().from_chunks(file);
    Ok(image.map_err(broken)?.layer_data.channel_data.pixels)
}

impl Packing {
    fn unpack(
        self,
        data: &[u8],
        [width, height]: [u32; 2],
        alignment: usize,
        budget: &Budget,
    ) -> Result<RgbaImage> {
        pay_for(width, height, budget)?;
        let (side, bytes) = match self {
            Self::Masked(bytes, _) => (1, bytes),
            Self::Blocks(bytes, _) => (4, bytes),
        };
        let [columns, rows] = [width, height].map(|own| own.div_ceil(side) as usize);
        let pitch = (columns * bytes).next_multiple_of(alignment);
        let data = data.get(..rows * pitch).ok_or_else(|| broken("it is cut off"))?;
        let (mut image, mut pixels) = (RgbaImage::new(width, height), [[0; 4]; 16]);
        for (row, line) in (0..).zip(data.chunks(pitch)) {
            for (column, packed) in (0..).zip(line.chunks(bytes).take(columns)) {
                match self {
                    Self::Masked(_, masks) => pixels[0] = unmasked(packed, masks),
                    Self::Blocks(_, unpack) => unpack(packed, pixels.as_flattened_mut(), 16),
                }
                for (index, pixel) in (0..side * side).zip(pixels) {
                    let (x, y) = (column * side + index % side, row * side + index / side);
                    image
                        .get_pixel_mut_checked(x, y)
                        .into_iter()
                        .for_each(|own| *own = Rgba(pixel));
                }
            }
        }
        Ok(image)
    }
}

/// A part that has no bits is full.
fn unmasked(packed: &[u8], masks: [u32; 4]) -> [u8; 4] {
    let bits = packed.iter().rfold(0, |bits, byte| bits << 8 | u64::from(*byte));
    masks.map(u64::from).map(|mask| ((bits & mask) * 255).checked_div(mask).unwrap_or(255) as u8)
}
