//! Fields' definitions as typed properties.

use std::rc::Rc;

use pyssel_scene::{Declared, Hint, Result, Stored, Symbol, Type, Value};
use pyssel_scene_2d::Texture;
use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use super::Source;
use super::json::{self, Definitions, FieldDefinition};
use crate::class::{Enumeration, Script};
use crate::job::Import;
use crate::value::IntoStored;

/// What a field, or each item of an array, holds.
#[derive(Clone)]
pub enum Item {
    Integer,
    Float,
    Bool,
    Text,
    Path,
    Color,
    Enum(Rc<Enumeration>),
    Point,
    Entity,
    /// A resource of this class.
    Tile(Symbol),
    /// Of a later version's type, kept as its JSON.
    Unknown,
}

pub struct Property {
    pub name: Symbol,
    pub item: Item,
    pub is_array: bool,
    pub value_type: Type,
    /// `None` where the class has its type's zero.
    pub default: Option<Stored>,
}

/// By their fields' uids.
pub type Properties = FxHashMap<i64, Property>;

pub struct FieldTypes {
    enums: FxHashMap<String, Rc<Enumeration>>,
    tile_class: Option<Symbol>,
}

impl FieldTypes {
    pub fn new(import: &mut Import, source: &Source, definitions: &Definitions) -> Result<Self> {
        let enums = definitions.enums.iter().chain(&definitions.external_enums).map(|own| {
            let options = own.values.iter().map(|value| &*value.id);
            (own.identifier.clone(), Rc::new(Enumeration::new(options)))
        });
        let fields = definitions.entities.iter().flat_map(|entity| &entity.field_defs);
        let has_tiles =
            fields.chain(&definitions.level_fields).any(|own| item_name(own).0 == "Tile");
        let tile_class = has_tiles.then(|| tile_class(import, source)).transpose()?;
        Ok(Self { enums: enums.collect(), tile_class })
    }

    pub fn declare(&self, script: &mut Script, fields: &[FieldDefinition]) -> Properties {
        fields.iter().map(|field| (field.uid, self.property(script, field))).collect()
    }

    fn property(&self, script: &mut Script, field: &FieldDefinition) -> Property {
        let (item_name, is_array) = item_name(field);
        let item = self.item(item_name);
        let range = field.min.zip(field.max).map(|(min, max)| Hint::Range {
            min,
            max,
            step: matches!(item, Item::Integer).then_some(1.0),
        });
        let is_multiline = item_name == "Multilines" || field.editor_type == "F_Text";
        let (item_type, hint) = match &item {
            Item::Integer => {
                let min = field.min.map_or(i64::MIN, |min| (min as i32).into());
                let max = field.max.map_or(i64::MAX, |max| (max as i32).into());
                let is_plain = !is_array && !field.can_be_null && min <= max;
                let (min, max) = if is_plain { (min, max) } else { (i64::MIN, i64::MAX) };
                (Type::Integer { min, max }, range)
            }
            Item::Float => (Type::Double, range),
            Item::Bool => (Type::Bool, None),
            Item::Text | Item::Unknown => (Type::String, is_multiline.then_some(Hint::Multiline)),
            Item::Path => (Type::String, Some(Hint::File(&[]))),
            Item::Color => (Type::Color, None),
            Item::Enum(options) => (options.value_type.clone(), None),
            Item::Point => (Type::Vector, Some(Hint::Point)),
            Item::Entity => (Type::Node, None),
            Item::Tile(class) => (Type::Resource(*class), None),
        };
        let may_be_nil = field.can_be_null || matches!(item, Item::Entity | Item::Tile(_));
        let mut value_type = match item_type {
            Type::Bool | Type::Optional(_) => item_type,
            // A route has handles only if each of its points is there.
            Type::Vector if is_array => item_type,
            _ if may_be_nil => Type::Optional(item_type.into()),
            _ => item_type,
        };
        let mut default = default(&item, &field.default_override["params"][0]);
        if is_array {
            (value_type, default) = (Type::List(value_type.into()), None);
        }
        let default = default.and_then(|mut own| value_type.conform(&mut own).then_some(own));
        let about = field.doc.as_deref().unwrap_or_default();
        let written = default.as_ref().unwrap_or(&Value::Nil);
        let name = script.property(&field.identifier, &value_type, written, hint, about);
        Property { name, item, is_array, value_type, default }
    }

    fn item(&self, name: &str) -> Item {
        let enumeration = || self.enums.get(name.split_once("Enum.")?.1).cloned();
        match name {
            "Int" => Item::Integer,
            "Float" => Item::Float,
            "Bool" => Item::Bool,
            "String" | "Multilines" => Item::Text,
            "FilePath" => Item::Path,
            "Color" => Item::Color,
            "Point" => Item::Point,
            "EntityRef" => Item::Entity,
            "Tile" => self.tile_class.map_or(Item::Unknown, Item::Tile),
            _ => enumeration().map_or(Item::Unknown, Item::Enum),
        }
    }
}

/// And whether the field is an array of those.
fn item_name(field: &FieldDefinition) -> (&str, bool) {
    let inner = field.type_name.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>'));
    (inner.unwrap_or(&field.type_name), inner.is_some())
}

fn default(item: &Item, written: &Json) -> Option<Stored> {
    Some(match item {
        Item::Integer => written.as_i64().filter(|n| i32::try_from(*n).is_ok())?.stored(),
        Item::Float => written.as_f64()?.stored(),
        Item::Bool => written.as_bool()?.stored(),
        Item::Text => written.as_str()?.replace("\\n", "\n").stored(),
        Item::Color => json::color_of_number(written.as_u64()? as u32).stored(),
        Item::Enum(options) => options.value(written.as_str()?)?.stored(),
        _ => return None,
    })
}

fn tile_class(import: &mut Import, source: &Source) -> Result<Symbol> {
    let (name, about) = (source.class_name("tile"), "A part of a tile sheet.");
    let mut script = import.class(&source.file, "ldtk", &name, None, about)?;
    let image = Type::Optional(Type::Resource(Texture::class().name).into());
    script.property("image", &image, &Value::Nil, None, "The sheet.");
    script.property("corner", &Type::Vector, &Value::Nil, None, "Its top left corner, in pixels.");
    script.property("size", &Type::Vector, &Value::Nil, None, "Its size, in pixels.");
    let class = script.name;
    import.add_class(script).map(|()| class)
}
