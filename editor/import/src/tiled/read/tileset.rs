//! Tile sets, in a map or in files of their own.

use std::rc::Rc;

use glam::{DVec2, UVec2, dvec2};
use pyssel_scene::Result;
use pyssel_scene_2d::TileShape;

use super::element::{Element, Form, shortened};
use super::{Reader, properties, wang};
use crate::names;
use crate::tiled::model::{Grid, Sets, Sheet, Tile, Tileset};

const ALIGNMENTS: &[(&str, Option<DVec2>)] = &[
    ("unspecified", None),
    ("topleft", Some(dvec2(0.0, 0.0))),
    ("top", Some(dvec2(0.5, 0.0))),
    ("topright", Some(dvec2(1.0, 0.0))),
    ("left", Some(dvec2(0.0, 0.5))),
    ("center", Some(dvec2(0.5, 0.5))),
    ("right", Some(dvec2(1.0, 0.5))),
    ("bottomleft", Some(dvec2(0.0, 1.0))),
    ("bottom", Some(dvec2(0.5, 1.0))),
    ("bottomright", Some(dvec2(1.0, 1.0))),
];
/// Where nothing says how wide a sheet is, its tiles are kept as if in one row.
const UNKNOWN_COLUMNS: u32 = 1 << 16;

impl Reader<'_> {
    pub(super) fn sets(&mut self, entries: Vec<Element>) -> Result<Sets> {
        let mut sets = Vec::new();
        for entry in entries {
            let set = match entry.path("source")? {
                None => Rc::new(self.tileset(entry)?),
                Some(file) => {
                    let words = ("tile set", "its tiles are placeholders");
                    let set =
                        self.linked((entry, &file), words, |own| &mut own.tilesets, Self::tileset)?;
                    set.unwrap_or_else(|| {
                        let sheet = Some(Sheet {
                            image: None,
                            margin: 0,
                            spacing: 0,
                            columns: UNKNOWN_COLUMNS,
                        });
                        Rc::new(Tileset {
                            name: names::stem(&file),
                            file,
                            sheet,
                            ..Tileset::default()
                        })
                    })
                }
            };
            sets.push((entry.count("firstgid")?.unwrap_or(1), set));
        }
        sets.sort_by_key(|(first, _)| *first);
        Ok(Sets(sets))
    }

    pub(super) fn tileset(&mut self, set: Element) -> Result<Tileset> {
        let name = set.string("name");
        self.named_tileset(set, name.clone())
            .map_err(|error| error.context(format!("tile set \"{}\"", shortened(&name))))
    }

    fn named_tileset(&mut self, set: Element, name: String) -> Result<Tileset> {
        let tile_size = set.size(["tilewidth", "tileheight"])?;
        let sheet = self.image(set)?.map(|image| {
            if tile_size.min_element() == 0 {
                return Err(set.error("a sheet needs a tilewidth and a tileheight above 0"));
            }
            let [margin, spacing] = set.size(["margin", "spacing"])?.into();
            // As in Tiled, the image as it is now counts, not what the file remembers of it.
            let fitting = (image.size.x + spacing).saturating_sub(margin) / (tile_size.x + spacing);
            let columns =
                [Some(fitting), set.count("columns")?].into_iter().flatten().find(|&own| own > 0);
            Ok(Sheet {
                image: Some(image),
                margin,
                spacing,
                columns: columns.unwrap_or(UNKNOWN_COLUMNS),
            })
        });
        let grid = set.child("grid").filter(|grid| grid.string("orientation") == "isometric");
        let grid = match grid {
            Some(grid) => {
                let cell = grid.size(["width", "height"])?.max(UVec2::ONE);
                Grid { shape: TileShape::Isometric, cell, rows: 1, ..Grid::default() }
            }
            None => Grid { cell: tile_size, ..Grid::default() },
        };
        let entries = tile_entries(set)?;
        let mut tileset = Tileset {
            file: set.file.into(),
            sheet: sheet.transpose()?,
            tile_size,
            offset: set
                .child("tileoffset")
                .map_or(Ok(DVec2::ZERO), |own| own.point(["x", "y"], DVec2::ZERO))?,
            alignment: set.choice("objectalignment", ALIGNMENTS)?.flatten(),
            fits_cell: set.string("tilerendersize") == "grid",
            keeps_aspect: set.string("fillmode") == "preserve-aspect-fit",
            grid,
            wang_sets: wang::wang_sets(set, &name, &entries)?,
            name,
            ..Tileset::default()
        };
        for (id, entry) in entries {
            let tile = self.tile(entry).map_err(|error| error.context(format!("tile {id}")))?;
            tileset.tiles.insert(id, tile);
        }
        // Early JSON keeps these apart from the tiles.
        for (id, values) in numbered(set, "tileproperties") {
            let types = set.child("tilepropertytypes").and_then(|all| all.child(&id.to_string()));
            let tile = tileset
                .tiles
                .entry(id)
                .or_insert_with(|| Tile { probability: 1.0, ..Tile::default() });
            tile.custom.properties = properties::keyed(values, types)?;
        }
        let may_turn = |own: Element| {
            ["hflip", "vflip", "rotate"].iter().any(|name| own.flag(name) == Ok(Some(true)))
        };
        if !tileset.wang_sets.is_empty() && set.child("transformations").is_some_and(may_turn) {
            let text = "its terrain paints tiles as they are, and does not flip or turn them";
            self.import.warn(set.file, &tileset.name, text);
        }
        Ok(tileset)
    }

    fn tile(&mut self, tile: Element) -> Result<Tile> {
        let picture = self.image(tile)?.map(|image| -> Result<_> {
            let (corner, size) = (tile.size(["x", "y"])?, tile.size(["width", "height"])?);
            let size = if size.min_element() == 0 { image.size.max(UVec2::ONE) } else { size };
            Ok((image, corner, size))
        });
        let frames = tile.list("animation", "frame", "animation").into_iter().map(|frame| {
            // Tiled stays at a frame of no length.
            let seconds =
                frame.real("duration")?.filter(|own| *own > 0.0).map_or(1e6, |own| own / 1000.0);
            Ok((frame.count("tileid")?.unwrap_or(0), seconds))
        });
        let shapes = tile.child("objectgroup").map(|group| self.objects(group, &Sets::default()));
        Ok(Tile {
            custom: properties::custom(tile, "type")?,
            probability: tile.real("probability")?.unwrap_or(1.0).max(0.0),
            picture: picture.transpose()?,
            shapes: shapes.transpose()?.unwrap_or_default(),
            frames: frames.collect::<Result<_>>()?,
        })
    }
}

/// With their ids, which early JSON has as keys.
fn tile_entries(set: Element) -> Result<Vec<(u32, Element)>> {
    let listed = set.children("tile", "tiles").into_iter();
    let listed = listed.map(|tile| Ok((tile.count("id")?.unwrap_or(0), tile)));
    listed.chain(numbered(set, "tiles").map(Ok)).collect()
}

fn numbered<'a>(set: Element<'a>, key: &str) -> impl Iterator<Item = (u32, Element<'a>)> {
    let entries = if let Form::Json(value) = set.form { value[key].as_object() } else { None };
    entries
        .into_iter()
        .flatten()
        .filter_map(move |(id, own)| Some((id.parse().ok()?, set.json(own))))
}
