//! Fields' values. They are set last, as an entity may refer to any other.

use glam::{DVec2, dvec2};
use pyssel_scene::{NodeLink, RecordId, Stored, Type, Value};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value as Json;

use super::field_types::{Item, Property};
use super::json::{self, Entity, Field, Level, TileRect};
use super::{Built, Kit};
use crate::job::Import;
use crate::scene::Scene;
use crate::value::IntoStored;

/// A node that has fields.
pub struct Holder<'a> {
    node: RecordId,
    /// `None` for the level itself.
    entity: Option<&'a Entity>,
    fields: &'a [Field],
    /// The size of the cells that its points name.
    grid: f64,
}

impl<'a> Holder<'a> {
    pub fn level(node: RecordId, level: &'a Level, grid: f64) -> Self {
        Self { node, entity: None, fields: &level.field_instances, grid }
    }

    pub fn entity(node: RecordId, entity: &'a Entity, grid: f64) -> Self {
        Self { node, entity: Some(entity), fields: &entity.field_instances, grid }
    }
}

/// Each entity by its iid: its level's index, and its node and path there.
pub struct References<'a>(FxHashMap<&'a str, (usize, RecordId, String)>);

impl<'a> References<'a> {
    pub fn new(levels: &[Built<'a>]) -> Self {
        let all = levels.iter().enumerate().flat_map(|(index, level)| {
            level.holders.iter().filter_map(move |holder| {
                let path = level.scene.records.path_of(holder.node);
                Some((holder.entity?.iid.as_deref()?, (index, holder.node, path)))
            })
        });
        Self(all.collect())
    }

    fn target(&self, value: &Json) -> Option<&(usize, RecordId, String)> {
        self.0.get(value["entityIid"].as_str()?)
    }
}

/// A reference to another level is empty in the level's own scene, and is set on its instance in
/// the world's, where both are.
pub fn set_all(
    import: &mut Import,
    kit: &Kit,
    references: &References,
    (index, built): (usize, &mut Built),
    (world, instances): (&mut Scene, &[RecordId]),
) {
    for holder in &built.holders {
        let properties = match holder.entity {
            Some(entity) => kit.entities.properties(entity.def_uid),
            None => Some(&kit.level_properties),
        };
        for field in holder.fields {
            let scene = &mut built.scene;
            let mut reader =
                Reader { import, kit, references, holder, index, scene, problems: Vec::new() };
            let property = properties.and_then(|all| all.get(&field.def_uid));
            let value = property.and_then(|property| reader.field(property, &field.value));
            let mut problems = reader.problems;
            problems.extend(property.is_none().then(|| "the project does not define it".into()));
            for problem in problems {
                let node = format!(
                    "{}/{}",
                    built.level.identifier,
                    built.scene.records.path_of(holder.node)
                );
                let text = format!("{}: {problem}", field.identifier);
                import.warn(&kit.source.file, node.trim_end_matches("/."), text);
            }
            let Some((property, value)) = property.zip(value) else { continue };
            if !is_default(property, &value) {
                built.scene.node(holder.node).set(property.name, value);
            }

            let items =
                field.value.as_array().map_or(std::slice::from_ref(&field.value), |all| all);
            let targets = items.iter().map(|item| references.target(item));
            if targets.clone().flatten().any(|(level, ..)| *level != index) {
                let link = |(level, _, path): &(usize, _, String)| NodeLink {
                    record: instances[*level],
                    rest: path.into(),
                };
                let links: Vec<_> = targets.map(|target| target.map(link)).collect();
                let value =
                    if property.is_array { links.stored() } else { links[0].clone().stored() };
                let node = match holder.entity {
                    Some(_) => {
                        world.change(instances[index], &built.scene.records.path_of(holder.node))
                    }
                    None => world.node(instances[index]),
                };
                node.set(property.name, value);
            }
        }
    }
}

fn is_default(property: &Property, value: &Stored) -> bool {
    match (&property.default, value) {
        (Some(default), _) => default == value,
        (None, Value::List(items)) => items.is_empty(),
        (None, _) => value.is_nil(),
    }
}

struct Reader<'r> {
    import: &'r mut Import,
    kit: &'r Kit<'r>,
    references: &'r References<'r>,
    holder: &'r Holder<'r>,
    index: usize,
    scene: &'r mut Scene,
    problems: Vec<String>,
}

impl Reader<'_> {
    fn field(&mut self, property: &Property, written: &Json) -> Option<Stored> {
        match (&property.value_type, written) {
            (Type::List(item_type), Json::Array(items)) => {
                let items =
                    items.iter().filter_map(|item| self.fitting(&property.item, item_type, item));
                Some(items.collect::<Vec<_>>().stored())
            }
            (value_type, _) => self.fitting(&property.item, value_type, written),
        }
    }

    fn fitting(&mut self, item: &Item, value_type: &Type, written: &Json) -> Option<Stored> {
        let value = if written.is_null() { Some(Value::Nil) } else { self.item(item, written) };
        let value = value.and_then(|mut value| value_type.conform(&mut value).then_some(value));
        if value.is_none() {
            let shown: String = written.to_string().chars().take(80).collect();
            self.problems.push(format!("{shown} is left out, as it is not {value_type}"));
        }
        value
    }

    fn item(&mut self, item: &Item, written: &Json) -> Option<Stored> {
        Some(match item {
            Item::Integer => written.as_i64()?.stored(),
            Item::Float => written.as_f64()?.stored(),
            Item::Bool => written.as_bool()?.stored(),
            Item::Text => written.as_str()?.stored(),
            Item::Path => self.path(written.as_str()?).stored(),
            Item::Color => json::color(written.as_str()?)?.stored(),
            Item::Enum(options) => options.value(written.as_str()?)?.stored(),
            Item::Point => {
                let cell = dvec2(written["cx"].as_f64()?, written["cy"].as_f64()?);
                let own = self.holder.entity.map_or(DVec2::ZERO, |entity| entity.px.into());
                ((cell + 0.5) * self.holder.grid - own).stored()
            }
            Item::Entity => {
                let target = self.references.target(written);
                self.problems.extend(target.is_none().then(|| "its entity is missing".into()));
                target.filter(|(level, ..)| *level == self.index).map(|(_, node, _)| *node).stored()
            }
            Item::Tile(class) => {
                let rect = TileRect::deserialize(written).ok()?;
                let image =
                    self.kit.tile_sets.region(&rect).map(|(image, ..)| self.scene.file(image));
                let (corner, size) = rect.region();
                let parts = [
                    ("image", image.stored()),
                    ("corner", corner.stored()),
                    ("size", size.stored()),
                ];
                self.scene.embed(*class, parts)
            }
            Item::Unknown => {
                self.problems.push("its type is unknown, so it is kept as JSON".into());
                written.to_string().stored()
            }
        })
    }

    /// An image or a sound is copied in. Any other path stays as it was written.
    fn path(&mut self, written: &str) -> String {
        let file = self.kit.source.resolve(written);
        let copied = file.and_then(|file| match &*crate::format::extension(&file) {
            "wav" | "ogg" => self.import.sound(&file, "sounds"),
            _ => self.import.image(&file, "art", None).map(|picture| picture.path),
        });
        copied.map(|path| path.to_string()).unwrap_or_else(|_| {
            self.problems.push(format!("{written} is not copied, as only images and sounds are"));
            written.into()
        })
    }
}
