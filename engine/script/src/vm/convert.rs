//! Between the engine's values and Luau's.

use std::ffi::{c_int, c_void};

use mlua::{LightUserData, Table, Value as Lua, Vector};
use pyssel_scene::{
    Cells, Color, Handle, NodeId, Result, Symbol, Type, Typed, Value, dvec2, refuse,
};

use super::Vm;
use super::errors::Explain;
use super::resources::Held;
use crate::names;

const _: () = assert!(usize::BITS == 64, "a node's id is held in a pointer");

/// The most that one value may take in the engine, whose memory the VM's limit does not cover.
const VALUE_BYTES: usize = 16 << 20;
const VALUE_DEPTH: usize = 32;

/// A value that crosses into Luau or out of it without taking memory.
#[derive(Clone, Copy)]
pub enum Plain {
    Nil,
    Boolean(bool),
    Number(f64),
    Vector(f32, f32),
    Node(NodeId),
    /// What has this number in Luau's registry.
    Registered(c_int),
}

impl Plain {
    #[inline(always)]
    pub fn of(value: &Value, value_type: &Type) -> Option<Self> {
        Some(match *value {
            Value::Double(number) | Value::Single(number) => Self::Number(number),
            Value::Integer(number) => Self::Number(number as f64),
            // The engine has one value for false, nothing and the empty list.
            Value::Nil => match value_type {
                Type::Bool => Self::Boolean(false),
                Type::List(_) => return None,
                _ => Self::Nil,
            },
            Value::True => Self::Boolean(true),
            Value::Vector(vector) => Self::Vector(vector.x as f32, vector.y as f32),
            Value::Ref(Handle::Node(id)) => Self::Node(id),
            _ => return None,
        })
    }

    #[inline(always)]
    pub fn to_value(self) -> Value {
        match self {
            Self::Nil | Self::Boolean(false) | Self::Registered(_) => Value::Nil,
            Self::Boolean(true) => Value::True,
            Self::Number(number) if number as i64 as f64 == number => Value::Integer(number as i64),
            Self::Number(number) => Value::Double(number),
            Self::Vector(x, y) => Value::Vector(dvec2(x.into(), y.into())),
            Self::Node(id) => id.to_value(),
        }
    }
}

#[inline]
pub fn pointer_of_node(id: NodeId) -> *mut c_void {
    std::ptr::without_provenance_mut(id.to_bits() as usize)
}

#[inline]
pub fn node_of_pointer(pointer: *mut c_void) -> Option<NodeId> {
    NodeId::from_bits(pointer.addr() as u64)
}

pub fn lua_node(id: NodeId) -> Lua {
    Lua::LightUserData(LightUserData(pointer_of_node(id)))
}

pub fn vector_text(vector: Vector) -> String {
    let z = if vector.z() == 0.0 { String::new() } else { format!(", {}", vector.z()) };
    format!("vec({}, {}{z})", vector.x(), vector.y())
}

/// Whether every key is a place in the table's sequence, so that reading that loses nothing.
pub fn is_list(table: &Table) -> bool {
    let (places, mut is_list) = (1..=table.raw_len() as i64, true);
    let visited = table.for_each(|key: Lua, _: Lua| {
        is_list &= matches!(key, Lua::Integer(place) if places.contains(&place));
        Ok(())
    });
    is_list && visited.is_ok()
}

/// Refuses a table of settings that has a key besides those `known`. `noun` is what a key is called.
pub fn check_keys(table: &Table, noun: &str, known: &[&str]) -> Result<()> {
    for (key, _) in table.pairs::<Lua, Lua>().flatten() {
        let key = key.as_string().map_or("without a name".into(), |key| key.to_string_lossy());
        if !known.contains(&&*key) {
            refuse!("there is no {noun} {key}; there are {}", known.join(", "));
        }
    }
    Ok(())
}

/// Makes symbols of the strings that stand where `value_type` has them.
pub fn coerce(value: Value, value_type: &Type) -> Value {
    match (value_type, value) {
        (Type::Symbol | Type::Choice(_), Value::String(text)) => Symbol::from(&*text).to_value(),
        (Type::Optional(inner), value) => coerce(value, inner),
        (Type::List(item), Value::List(items)) => {
            Value::List(items.iter().map(|value| coerce(value.clone(), item)).collect())
        }
        (_, value) => value,
    }
}

/// Luau's vectors are of single floats. This gives a `0.1` that a person typed its full precision.
pub fn as_typed(value: Value) -> Value {
    let widen = |part: f64| (part as f32).to_string().parse().unwrap_or(part);
    match value {
        Value::Vector(vector) => Value::Vector(vector.map(widen)),
        Value::List(items) => Value::List(items.iter().cloned().map(as_typed).collect()),
        value => value,
    }
}

impl Vm {
    /// Lists come frozen, so that changing a copy by mistake is an error.
    pub fn lua_value(&self, value: &Value, value_type: &Type) -> Result<Lua> {
        let string = |text: &str| self.lua.create_string(text).map(Lua::String).explain(self);
        let list = |items: &[Value]| -> Result<Lua> {
            let own = if let Type::Optional(inner) = value_type { inner } else { value_type };
            let item_type = if let Type::List(item) = own { item } else { &Type::Any };
            let table = self.lua.create_table_with_capacity(items.len(), 0).explain(self)?;
            for (index, item) in items.iter().enumerate() {
                table.raw_set(index + 1, self.lua_value(item, item_type)?).explain(self)?;
            }
            table.set_readonly(true);
            Ok(Lua::Table(table))
        };
        Ok(match value {
            Value::Nil if *value_type == Type::Bool => Lua::Boolean(false),
            Value::Nil if matches!(value_type, Type::List(_)) => list(&[])?,
            Value::Nil => Lua::Nil,
            Value::True => Lua::Boolean(true),
            Value::Integer(_) | Value::Ratio(..) | Value::Single(_) | Value::Double(_) => {
                Lua::Number(value.as_real().unwrap_or_default())
            }
            Value::String(text) => string(text)?,
            Value::Symbol(symbol) => string(names::symbol_text(*symbol))?,
            Value::Vector(vector) => {
                Lua::Vector(Vector::new(vector.x as f32, vector.y as f32, 0.0))
            }
            Value::Color(color) => Lua::Table(self.lua_color(*color).explain(self)?),
            Value::Cells(cells) => {
                Lua::UserData(self.lua.create_any_userdata(cells.clone()).explain(self)?)
            }
            Value::List(items) => list(items)?,
            Value::Ref(Handle::Node(id)) => lua_node(*id),
            Value::Ref(Handle::Resource(resource)) => self.lua_resource(resource).explain(self)?,
        })
    }

    /// It is for the property or the function that takes the value to check its type.
    pub fn engine_value(&self, value: &Lua, value_type: &Type) -> Result<Value> {
        let mut bytes_left = VALUE_BYTES;
        let value = self.untyped(value, 0, &mut bytes_left)?;
        self.meter.spend(VALUE_BYTES - bytes_left).map(|()| coerce(value, value_type))
    }

    fn untyped(&self, value: &Lua, depth: usize, bytes_left: &mut usize) -> Result<Value> {
        let length = if let Lua::String(text) = value { self.bytes(text).len() } else { 0 };
        match bytes_left.checked_sub(size_of::<Value>() + length) {
            Some(left) if depth <= VALUE_DEPTH => *bytes_left = left,
            _ => refuse!(
                "a value takes at most {} MiB, and nests {VALUE_DEPTH} deep",
                VALUE_BYTES >> 20
            ),
        }
        Ok(match value {
            Lua::Nil => Value::Nil,
            Lua::Boolean(truth) => truth.to_value(),
            Lua::Integer(number) => Value::Integer(*number),
            Lua::Number(number) => Plain::Number(*number).to_value(),
            Lua::Vector(vector) => Plain::Vector(vector.x(), vector.y()).to_value(),
            Lua::String(text) => Value::String(String::from_utf8_lossy(self.bytes(text)).into()),
            Lua::LightUserData(node) => node_of_pointer(node.0).to_value(),
            Lua::UserData(data) if let Ok(held) = data.borrow::<Held>() => {
                Value::Ref(Handle::Resource(held.0.clone()))
            }
            Lua::UserData(data) if let Ok(cells) = data.borrow::<Cells>() => {
                Value::Cells(cells.clone())
            }
            Lua::Table(table) if let Some(color) = self.color(table) => Value::Color(color),
            Lua::Table(table) if is_list(table) => {
                let item = |index| {
                    self.untyped(&table.raw_get(index).explain(self)?, depth + 1, bytes_left)
                };
                Value::List((1..=table.raw_len()).map(item).collect::<Result<_>>()?)
            }
            Lua::Table(_) => refuse!("the engine holds lists, but not tables with named keys"),
            other => refuse!("the engine cannot hold a {}", other.type_name()),
        })
    }

    pub fn color(&self, table: &Table) -> Option<Color> {
        table.metatable().filter(|own| *own == self.prelude().color)?;
        let [r, g, b, a] =
            self.prelude().color_parts.each_ref().map(|part| table.raw_get(part).ok());
        Some(Color::rgba(r?, g?, b?, a?))
    }

    fn lua_color(&self, color: Color) -> mlua::Result<Table> {
        let table =
            self.lua.create_table_from(["r", "g", "b", "a"].into_iter().zip(color.to_array()))?;
        table.set_metatable(Some(self.prelude().color.clone()))?;
        table.set_readonly(true);
        Ok(table)
    }
}
