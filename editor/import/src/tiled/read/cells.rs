//! A tile layer's data, in every encoding.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use glam::{IVec2, UVec2};
use pyssel_scene::{Error, Result, refuse};

use super::Reader;
use super::element::{Element, Form, shortened};
use crate::budget::Cost;
use crate::tiled::model::{Block, GlobalId};

#[derive(Clone, Copy)]
enum Compression {
    /// Tiled takes gzip and zlib under either name.
    Deflate,
    Zstandard,
}

const COMPRESSIONS: &[(&str, Compression)] = &[
    ("zlib", Compression::Deflate),
    ("gzip", Compression::Deflate),
    ("zstd", Compression::Zstandard),
];

impl Reader<'_> {
    /// The whole layer, or the chunks of an infinite one.
    pub(super) fn blocks(&mut self, layer: Element, map_size: UVec2) -> Result<Vec<Block>> {
        let holder = if layer.is_xml() { layer.child("data") } else { Some(layer) };
        let Some(holder) = holder else { return Ok(Vec::new()) };
        let is_base64 = holder.choice("encoding", &[("csv", false), ("base64", true)])?;
        let compression = holder.choice("compression", COMPRESSIONS)?;
        let corner = |own: Element| -> Result<_> {
            Ok(IVec2::new(own.whole("x")?.unwrap_or(0), own.whole("y")?.unwrap_or(0)))
        };
        let mut places = Vec::new();
        for chunk in holder.children("chunk", "chunks") {
            places.push((chunk, corner(layer)? + corner(chunk)?, chunk.size(["width", "height"])?));
        }
        if places.is_empty() {
            let size = layer.size(["width", "height"])?;
            places.push((
                holder,
                corner(layer)?,
                if size == UVec2::ZERO { map_size } else { size },
            ));
        }
        let mut blocks = Vec::new();
        for (holder, corner, size) in places {
            let Some(data) = (if holder.is_xml() { Some(holder) } else { holder.child("data") })
            else {
                continue;
            };
            let count = size.as_u64vec2().element_product();
            let tiles = match (data.form, is_base64) {
                (Form::Json(serde_json::Value::Array(items)), _) => {
                    items.iter().map(json_id).collect()
                }
                (Form::Xml(_), None) => (data.children("tile", "").into_iter())
                    .map(|tile| {
                        Ok(tile.parsed("gid", "a tile's number", global_id)?.unwrap_or(GlobalId(0)))
                    })
                    .collect(),
                (_, Some(false)) => listed(&data.content()),
                _ => self.packed(&data.content(), compression, count),
            };
            let tiles = tiles.map_err(|error| data.placed(error))?;
            // An infinite map's empty layer has no chunks.
            if tiles.is_empty() {
                continue;
            }
            if tiles.len() as u64 != count {
                let found = tiles.len();
                return Err(data.error(format!(
                    "its data has {found} cells, where {} × {} need {count}",
                    size.x, size.y
                )));
            }
            self.import.budget.spend(Cost::Cells, count).map_err(|error| data.placed(error))?;
            blocks.push(Block { corner, width: size.x, tiles });
        }
        Ok(blocks)
    }

    fn packed(
        &self,
        text: &str,
        compression: Option<Compression>,
        count: u64,
    ) -> Result<Vec<GlobalId>> {
        let (bytes, import) = (from_base64(text)?, &self.import);
        let left = import.budget.left(Cost::Cells);
        if count > left && !bytes.is_empty() {
            refuse!("its {count} cells are over the limit of an import, which leaves {left}");
        }
        let bytes = match compression.filter(|_| !bytes.is_empty()) {
            None => bytes,
            Some(Compression::Deflate) if bytes.starts_with(&[0x1f, 0x8b]) => {
                import.unpack(flate2::read::GzDecoder::new(&bytes[..]), count * 4)?
            }
            Some(Compression::Deflate) => {
                import.unpack(flate2::read::ZlibDecoder::new(&bytes[..]), count * 4)?
            }
            Some(Compression::Zstandard) => {
                let decoder = ruzstd::decoding::StreamingDecoder::new(&bytes[..])
                    .map_err(|error| Error::new(format!("its data cannot be unpacked: {error}")))?;
                import.unpack(decoder, count * 4)?
            }
        };
        let (cells, rest) = bytes.as_chunks();
        if !rest.is_empty() {
            refuse!("its data ends in the middle of a cell");
        }
        Ok(cells.iter().map(|cell| GlobalId(u32::from_le_bytes(*cell))).collect())
    }
}

pub fn from_base64(text: &str) -> Result<Vec<u8>> {
    const LENIENT: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
    );
    let letters: Vec<_> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    LENIENT.decode(letters).map_err(|error| Error::new(format!("its data is not base64: {error}")))
}

/// Some programs write a flipped tile's number as a negative one.
pub fn global_id(text: &str) -> Option<GlobalId> {
    let number: i64 = text.strip_suffix(".0").unwrap_or(text).parse().ok()?;
    (i32::MIN.into()..=u32::MAX.into()).contains(&number).then_some(GlobalId(number as u32))
}

fn listed(text: &str) -> Result<Vec<GlobalId>> {
    let words = text.split(|letter: char| letter == ',' || letter.is_whitespace());
    words.filter(|word| !word.is_empty()).map(cell).collect()
}

fn json_id(item: &serde_json::Value) -> Result<GlobalId> {
    let plain = item.as_u64().and_then(|number| number.try_into().ok());
    plain.map_or_else(|| cell(&item.to_string()), |number| Ok(GlobalId(number)))
}

fn cell(word: &str) -> Result<GlobalId> {
    global_id(word).ok_or_else(|| {
        Error::new(format!("a cell is a tile's number; not \"{}\"", shortened(word)))
    })
}
