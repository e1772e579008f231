//! The nodes that an object becomes.

use std::f64::consts::FRAC_PI_2;

use glam::{DAffine2, DMat2, DVec2, dvec2};
use pyssel_scene::{Color, Declared, Result};
use pyssel_scene_2d::{
    AnimatedSprite2D, Area2D, CollisionCapsule2D, CollisionCircle2D, CollisionPolygon2D,
    CollisionRectangle2D, Marker2D, Node2D, Path2D, Sprite2D, StaticBody2D,
};
use pyssel_ui::{Label, MouseFilter};

use super::blocking::Blocking;
use super::model::{Custom, Object, Shape, Text, Tile, Tileset};
use super::parts::{Field, Frame, Part};
use super::read::Classes;
use super::shapes::{self, tidy};
use crate::budget::{Budget, Cost};
use crate::names;
use crate::value::typed;

/// What a map and a layer make of their objects.
#[derive(Clone, Copy, Default)]
pub struct Setting {
    pub projection: DAffine2,
    /// Whether a shape blocks, or else is an area, and whether a picture without shapes does.
    pub is_solid: bool,
}

impl Setting {
    pub fn is_isometric(&self) -> bool {
        self.projection.matrix2 != DMat2::IDENTITY
    }
}

impl Object {
    /// With what it has from its tile and its class.
    pub fn whole_custom(&self, classes: &Classes, budget: &Budget) -> Result<Custom> {
        let mut custom = self.tile().map(|tile| tile.custom.clone()).unwrap_or_default();
        custom.take_over(&self.custom);
        classes.filled(&custom, budget)
    }

    pub fn is_solid(&self, blocking: Blocking) -> bool {
        match &self.shape {
            Shape::Point | Shape::Text(_) => false,
            Shape::Tile { .. } => blocking == Blocking::All,
            _ => blocking >= Blocking::Shapes,
        }
    }

    /// Objects share their templates' and tiles' shapes, so each pays for its own copy.
    pub fn part(&self, custom: &Custom, setting: Setting, budget: &Budget) -> Result<Part> {
        budget.spend(Cost::Bytes, self.bytes() as u64)?;
        let position = setting.projection.transform_point2(self.position);
        let part = match &self.shape {
            Shape::Text(text) => label(text, position, self.size),
            Shape::Tile { set, id, flips } => {
                self.tile_part(set, *id, *flips, setting).set("position", position)
            }
            _ => self.shape_part(setting).set("position", position),
        };
        let is_one_way = custom.is_one_way() || self.tile().is_some_and(Tile::has_one_way_shape);
        let part = if part.class == StaticBody2D::class().name {
            part.set("one-way", is_one_way)
        } else {
            part
        };
        let tint = Color::rgba(1.0, 1.0, 1.0, self.opacity as f32);
        Ok(part
            .set("rotation", self.rotation)
            .set("visible", !self.is_hidden)
            .set("modulate", tint))
    }

    fn tile(&self) -> Option<&Tile> {
        if let Shape::Tile { set, id, .. } = &self.shape { set.tiles.get(id) } else { None }
    }

    fn bytes(&self) -> usize {
        const OF_A_POINT: usize = 256;
        match &self.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => points.len() * OF_A_POINT,
            Shape::Text(text) => text.words.len(),
            Shape::Tile { set, id, .. } => set.tiles.get(id).map_or(0, |tile| {
                tile.frames.len() * OF_A_POINT + tile.shapes.iter().map(Self::bytes).sum::<usize>()
            }),
            _ => OF_A_POINT,
        }
    }

    fn shape_part(&self, setting: Setting) -> Part {
        let (projection, size) = (setting.projection.matrix2, self.size.abs());
        let is_solid = setting.is_solid;
        if let (Shape::Polyline(points), false) = (&self.shape, is_solid) {
            return path(&Vec::from_iter(points.iter().map(|at| projection * *at)));
        }
        let outlines = shapes::outlines(self, projection);
        if outlines.is_empty() {
            return Part::of::<Marker2D>("point");
        }
        let simple = match self.shape {
            _ if setting.is_isometric() => None,
            Shape::Rectangle => Some(Part::of::<CollisionRectangle2D>("shape").set("size", size)),
            Shape::Capsule => Some(Part::of::<CollisionCapsule2D>("shape").set("size", size)),
            Shape::Ellipse if size.x == size.y => {
                Some(Part::of::<CollisionCircle2D>("shape").set("radius", size.x / 2.0))
            }
            _ => None,
        };
        let shapes = simple
            .map_or_else(|| polygons(outlines), |own| vec![own.set("position", self.size / 2.0)]);
        match is_solid {
            true => Part::of::<StaticBody2D>("solid"),
            false => Part::of::<Area2D>("area"),
        }
        .with(shapes)
    }

    /// Its scale is the node's, so the sprite and the shapes below keep the picture's own pixels.
    fn tile_part(&self, set: &Tileset, id: u32, flips: [bool; 4], setting: Setting) -> Part {
        let Some((image, corner, picture)) = set.picture(id) else {
            return Part::of::<Marker2D>("missing-tile");
        };
        let (picture, tile) = (picture.as_dvec2(), set.tiles.get(&id));
        let size = DVec2::select(self.size.cmpeq(DVec2::ZERO), picture, self.size);
        let scale = set.scale_for(picture, size);
        let usual = dvec2(if setting.is_isometric() { 0.5 } else { 0.0 }, 1.0);
        let centre = tidy(size * (0.5 - set.alignment.unwrap_or(usual)) / scale + set.offset);
        let [flip_h, flip_v, is_transposed, _] = flips;

        let frames = tile.iter().flat_map(|tile| &tile.frames).filter_map(|&(id, seconds)| {
            let (image, corner, size) = set.picture(id)?;
            Some(Frame {
                image: image.path.clone(),
                corner: corner.as_dvec2(),
                size: size.as_dvec2(),
                seconds,
            })
        });
        let (frames, is_part): (Vec<_>, _) = (frames.collect(), picture != image.size.as_dvec2());
        let sprite = match frames.is_empty() {
            true => Part::of::<Sprite2D>("sprite")
                .field("texture", Field::File(image.path.clone()))
                .set("region-position", corner.as_dvec2())
                .set("region-size", if is_part { picture } else { DVec2::ZERO }),
            false => {
                Part::of::<AnimatedSprite2D>("sprite").field("sprite-frames", Field::Frames(frames))
            }
        };
        let own_file = image.original.as_ref().filter(|_| set.sheet.is_none());
        let name = &own_file.map_or_else(|| set.name.clone(), |(file, _)| names::stem(file));
        let outlines =
            tile.map(|tile| shapes::tile_outlines(set, tile, picture)).unwrap_or_default();
        if outlines.is_empty() && !is_transposed && !setting.is_solid {
            let sprite = sprite.set("offset", centre).set("flip-h", flip_h).set("flip-v", flip_v);
            return Part { name: name.into(), ..sprite }.set("scale", scale);
        }

        // Only other programs transpose an object. Tiled then keeps its bottom left corner.
        let turn = pyssel_scene::Turn::new(is_transposed, flip_h, flip_v);
        let (centre, rotation, [flip_h, flip_v]) = match is_transposed {
            true => (
                centre + (picture.y - picture.x) / 2.0 * dvec2(1.0, 1.0),
                FRAC_PI_2,
                [flip_v, !flip_h],
            ),
            false => (centre, 0.0, [flip_h, flip_v]),
        };
        let sprite = sprite
            .set("position", centre)
            .set("rotation", rotation)
            .set("flip-h", flip_h)
            .set("flip-v", flip_v);
        let placed = |corners: Vec<DVec2>| {
            corners.iter().map(|at| centre + turn.apply(at - picture / 2.0)).collect()
        };
        let shapes = polygons(outlines.into_iter().map(placed).collect());
        // A body without shapes fits its sprite.
        match shapes.is_empty() && !setting.is_solid {
            true => Part::of::<Node2D>(name),
            false => Part::of::<StaticBody2D>(name),
        }
        .set("scale", scale)
        .with([sprite])
        .with(shapes)
    }
}

fn polygons(outlines: Vec<Vec<DVec2>>) -> Vec<Part> {
    let polygon = |(number, corners): (u32, Vec<DVec2>)| {
        let name = if number == 1 { "shape".into() } else { format!("shape-{number}") };
        Part::of::<CollisionPolygon2D>(&name)
            .set("polygon", Vec::from_iter(corners.into_iter().map(tidy)))
    };
    (1..).zip(outlines).map(polygon).collect()
}

/// Its controls lie on its pieces, which keeps them straight.
fn path(points: &[DVec2]) -> Part {
    let pieces = points
        .windows(2)
        .flat_map(|ends| [1.0, 2.0, 3.0].map(|third| ends[0].lerp(ends[1], third / 3.0)));
    let curve = points.first().copied().into_iter().chain(pieces).map(tidy);
    Part::of::<Path2D>("path").set("curve", Vec::from_iter(curve))
}

/// Like the shapes, it is a mark for the designer until it is told otherwise.
fn label(text: &Text, corner: DVec2, size: DVec2) -> Part {
    Part::of::<Label>("text")
        .set("editor-only", true)
        .set("offset-left", corner.x)
        .set("offset-top", corner.y)
        .set("offset-right", corner.x + size.x)
        .set("offset-bottom", corner.y + size.y)
        .set("mouse-filter", typed(MouseFilter::Ignore))
        .set("text", text.words.as_str())
        .set("font-size", text.size)
        .set("font-color", text.color)
        .set("horizontal-alignment", typed(text.alignment[0]))
        .set("vertical-alignment", typed(text.alignment[1]))
        .set("autowrap", text.wraps)
}
