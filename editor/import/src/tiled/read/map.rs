//! A map and its layers.

use glam::{DVec2, UVec2};
use pyssel_scene::{Color, Result};
use pyssel_scene_2d::{StaggerAxis, StaggerIndex, TileOrder, TileShape};

use super::element::{Element, shortened};
use super::{Reader, properties};
use crate::budget::Cost;
use crate::format::version;
use crate::tiled::model::{Content, Grid, Layer, Map, Sets};

const ORIENTATIONS: &[(&str, TileShape)] = &[
    ("orthogonal", TileShape::Square),
    ("isometric", TileShape::Isometric),
    ("staggered", TileShape::Staggered),
    ("hexagonal", TileShape::Hexagonal),
    ("oblique", TileShape::Square),
];
const ORDERS: &[(&str, TileOrder)] = &[
    ("right-down", TileOrder::RightDown),
    ("right-up", TileOrder::RightUp),
    ("left-down", TileOrder::LeftDown),
    ("left-up", TileOrder::LeftUp),
];
const AXES: &[(&str, StaggerAxis)] = &[("x", StaggerAxis::Columns), ("y", StaggerAxis::Rows)];
const INDICES: &[(&str, StaggerIndex)] =
    &[("odd", StaggerIndex::Odd), ("even", StaggerIndex::Even)];

/// What a layer is read against.
struct Context<'a> {
    sets: &'a Sets,
    size: UVec2,
}

impl Reader<'_> {
    pub(super) fn map(&mut self, map: Element) -> Result<Map> {
        let size = map.size(["width", "height"])?;
        let grid = Grid {
            shape: map.choice("orientation", ORIENTATIONS)?.unwrap_or_default(),
            cell: map.size(["tilewidth", "tileheight"])?,
            rows: size.y,
            axis: map.choice("staggeraxis", AXES)?.unwrap_or_default(),
            index: map.choice("staggerindex", INDICES)?.unwrap_or_default(),
            hex_side: map.count("hexsidelength")?.unwrap_or(0),
        };
        if grid.cell.min_element() == 0 {
            return Err(map.error("a map needs a tilewidth and a tileheight above 0"));
        }
        if map.point(["skewx", "skewy"], DVec2::ZERO)? != DVec2::ZERO {
            self.import.warn(
                map.file,
                "",
                "an oblique map's skew is left out, so its grid is square",
            );
        }
        let order = map.choice("renderorder", ORDERS)?.filter(|_| grid.shape == TileShape::Square);
        let sets = self.sets(map.children("tileset", "tilesets"))?;
        Ok(Map {
            file: map.file.into(),
            custom: properties::custom(map, "class")?,
            grid: grid.as_drawn(version(&map.string("tiledversion"))),
            order: order.unwrap_or_default(),
            parallax_origin: map.point(["parallaxoriginx", "parallaxoriginy"], DVec2::ZERO)?,
            background: map.color("backgroundcolor"),
            layers: self.layers(map, &Context { sets: &sets, size })?,
            sets,
        })
    }

    fn layers(&mut self, parent: Element, context: &Context) -> Result<Vec<Layer>> {
        let mut layers = Vec::new();
        for layer in parent.children("", "layers") {
            let named = |error: pyssel_scene::Error| {
                error.context(format!("layer \"{}\"", shortened(&layer.string("name"))))
            };
            layers.extend(self.layer(layer, context).map_err(named)?);
        }
        Ok(layers)
    }

    fn layer(&mut self, layer: Element, context: &Context) -> Result<Option<Layer>> {
        let name = layer.string("name");
        // Before offsets, an image layer had a place in pixels.
        let mut offset = DVec2::ZERO;
        let content = match layer.kind() {
            "layer" | "tilelayer" => Content::Tiles(self.blocks(layer, context.size)?),
            "objectgroup" => Content::Objects {
                objects: self.objects(layer, context.sets)?,
                sorts_by_y: layer.get("draworder").is_none_or(|order| order != "index"),
            },
            "imagelayer" => {
                offset = layer.point(["x", "y"], offset)?;
                let repeats = [layer.flag("repeatx")?, layer.flag("repeaty")?];
                Content::Image {
                    image: self.image(layer)?,
                    repeats: repeats.map(|flag| flag == Some(true)),
                }
            }
            "group" => Content::Group(self.layers(layer, context)?),
            _ if layer.is_xml() => return Ok(None),
            other => {
                let text = format!("a layer of type \"{}\" is left out", shortened(other));
                self.import.warn(layer.file, &name, text);
                return Ok(None);
            }
        };
        self.import.budget.spend(Cost::Bytes, size_of::<Layer>() as u64)?;
        if let Some(mode) = layer.text("mode").filter(|mode| mode != "normal") {
            let text = format!("its blend mode, {}, is drawn as normal", shortened(&mode));
            self.import.warn(layer.file, &name, text);
        }
        let opacity = layer.real("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0) as f32;
        Ok(Some(Layer {
            name,
            custom: properties::custom(layer, "class")?,
            visible: layer.flag("visible")?.unwrap_or(true),
            locked: layer.flag("locked")?.unwrap_or(false),
            tint: layer.color("tintcolor").unwrap_or(Color::WHITE)
                * Color::rgba(1.0, 1.0, 1.0, opacity),
            offset: layer.point(["offsetx", "offsety"], offset)?,
            parallax: layer.point(["parallaxx", "parallaxy"], DVec2::ONE)?,
            content,
        }))
    }
}
