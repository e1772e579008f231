//! Objects and their templates.

use std::rc::Rc;

use glam::DVec2;
use pyssel_scene::{Color, Result};
use pyssel_ui::Alignment;

use super::cells::global_id;
use super::element::{Element, real};
use super::{Reader, properties};
use crate::budget::Cost;
use crate::tiled::model::{Object, Sets, Shape, Template, Text};

const ALIGNMENTS: &[(&str, Alignment)] = &[
    ("left", Alignment::Begin),
    ("top", Alignment::Begin),
    ("justify", Alignment::Begin),
    ("center", Alignment::Center),
    ("right", Alignment::End),
    ("bottom", Alignment::End),
];

impl Reader<'_> {
    pub(super) fn objects(&mut self, layer: Element, sets: &Sets) -> Result<Vec<Object>> {
        let read = |object: Element| {
            let named = |error: pyssel_scene::Error| {
                error.context(format!("object {}", object.string("id")).trim_end())
            };
            self.object(object, sets).map_err(named)
        };
        layer.children("object", "objects").into_iter().map(read).collect()
    }

    pub(super) fn template(&mut self, root: Element) -> Result<Template> {
        let sets = self.sets(Vec::from_iter(root.child("tileset")))?;
        let object =
            root.child("object").ok_or_else(|| root.error("the template has no object"))?;
        let object =
            Object { position: DVec2::ZERO, template: None, ..self.object(object, &sets)? };
        Ok(Template { file: root.file.into(), object })
    }

    /// What an instance leaves unsaid is its template's.
    fn object(&mut self, own: Element, sets: &Sets) -> Result<Object> {
        let template = match own.path("template")? {
            Some(file) => {
                let words = ("template", "its objects have only what the map says of them");
                self.linked((own, &file), words, |own| &mut own.templates, Self::template)?
            }
            None => None,
        };
        let plain = Object { opacity: 1.0, ..Object::default() };
        let base = template.as_ref().map_or(&plain, |template| &template.object);
        let inherited = base.name.len() + base.custom.bytes();
        self.import.budget.spend(Cost::Bytes, (size_of::<Object>() + inherited) as u64)?;
        let mut custom = base.custom.clone();
        custom.take_over(&properties::custom(own, "type")?);
        let size = own.point(["width", "height"], DVec2::ZERO)?;
        Ok(Object {
            id: own.count("id")?.unwrap_or(0),
            name: own.text("name").map_or_else(|| base.name.clone(), Into::into),
            custom,
            position: own.point(["x", "y"], DVec2::ZERO)?,
            size: if size == DVec2::ZERO { base.size } else { size },
            rotation: own.real("rotation")?.map_or(base.rotation, f64::to_radians),
            is_hidden: own.flag("visible")?.map_or(base.is_hidden, |visible| !visible),
            opacity: own.real("opacity")?.unwrap_or(base.opacity).clamp(0.0, 1.0),
            shape: self.shape(own, sets)?.unwrap_or_else(|| base.shape.clone()),
            template,
        })
    }

    fn shape(&mut self, object: Element, sets: &Sets) -> Result<Option<Shape>> {
        if let Some(tile) =
            object.parsed("gid", "a tile's number", global_id)?.filter(|tile| tile.number() > 0)
        {
            if let Some((index, id)) = sets.find(tile) {
                return Ok(Some(Shape::Tile {
                    set: sets.0[index].1.clone(),
                    id,
                    flips: tile.flips(),
                }));
            }
            self.import.warn(
                object.file,
                &object.string("name"),
                format!("no tile set has tile {}", tile.number()),
            );
        }
        let plain =
            [("ellipse", Shape::Ellipse), ("capsule", Shape::Capsule), ("point", Shape::Point)];
        Ok(if object.child("polygon").is_some() {
            Some(Shape::Polygon(points(object, "polygon")?))
        } else if object.child("polyline").is_some() {
            Some(Shape::Polyline(points(object, "polyline")?))
        } else if let Some(own) = object.child("text") {
            Some(Shape::Text(Rc::new(text(own)?)))
        } else {
            plain.into_iter().find(|(name, _)| object.child(name).is_some()).map(|(_, shape)| shape)
        })
    }
}

fn points(object: Element, name: &str) -> Result<Rc<[DVec2]>> {
    let Some(shape) = object.child(name).filter(|own| own.is_xml()) else {
        return object
            .children("", name)
            .iter()
            .map(|own| own.point(["x", "y"], DVec2::ZERO))
            .collect();
    };
    let point =
        |pair: &str| pair.split_once(',').and_then(|(x, y)| Some(DVec2::new(real(x)?, real(y)?)));
    let all = |text: &str| text.split_whitespace().map(point).collect();
    Ok(shape.parsed("points", "pairs of numbers, as \"0,0 8,4\"", all)?.unwrap_or_default())
}

fn text(text: Element) -> Result<Text> {
    let alignment = |name| text.choice(name, ALIGNMENTS).map(Option::unwrap_or_default);
    Ok(Text {
        words: text.get("text").unwrap_or_else(|| text.content()).into(),
        size: text.real("pixelsize")?.unwrap_or(16.0),
        color: text.color("color").unwrap_or(Color::BLACK),
        wraps: text.flag("wrap")?.unwrap_or(false),
        alignment: [alignment("halign")?, alignment("valign")?],
    })
}
