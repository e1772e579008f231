//! A node's properties while they are being converted.

use glam::DVec2;
use pyssel_scene::{Class, Fields, Symbol, Type, Typed, Value};
use rustc_hash::FxHashSet;

use super::classes::{self, Kind};
use super::{Extra, Inherited};
use crate::godot::own::{Own, own};
use crate::godot::text::{Properties, Variant};

pub struct Reading<'a> {
    pub godot_class: &'a str,
    /// A class's function may put a nearer one in its place.
    pub class: &'static Class,
    pub properties: &'a Properties,
    pub has_children: bool,
    pub above: Inherited,
    pub passed_down: Inherited,
    pub fields: Fields<Own>,
    pub extras: Vec<Extra>,
    /// Godot's, where they differ from ours or a function needs them.
    defaults: Properties,
    taken: FxHashSet<String>,
}

impl<'a> Reading<'a> {
    pub fn new(
        godot_class: &'a str,
        kind: &Kind,
        properties: &'a Properties,
        above: Inherited,
        has_children: bool,
    ) -> Self {
        let (fields, extras, taken) = Default::default();
        let (class, defaults, passed_down) = (kind.class, kind.defaults(), above);
        Self {
            godot_class,
            class,
            properties,
            has_children,
            above,
            passed_down,
            fields,
            extras,
            defaults,
            taken,
        }
    }

    /// The file's value, or else Godot's default if that is listed.
    pub fn peek(&self, name: &str) -> &Variant {
        if self.properties.has(name) { self.properties.get(name) } else { self.defaults.get(name) }
    }

    /// As [`Self::peek`], for a property that has found its home.
    pub fn take(&mut self, name: &str) -> Variant {
        self.taken.insert(name.into());
        self.peek(name).clone()
    }

    /// Takes a property only if `read` can make something of it. Otherwise it will be kept.
    pub fn take_with<T>(
        &mut self,
        name: &str,
        read: impl FnOnce(&Variant) -> Option<T>,
    ) -> Option<T> {
        read(self.peek(name)).inspect(|_| _ = self.taken.insert(name.into()))
    }

    pub fn flag(&mut self, name: &str) -> bool {
        self.take_with(name, Variant::flag).unwrap_or(false)
    }

    pub fn number(&mut self, name: &str) -> f64 {
        self.take_with(name, Variant::number).unwrap_or(0.0)
    }

    pub fn vector(&mut self, name: &str) -> DVec2 {
        self.take_with(name, Variant::vector).unwrap_or_default()
    }

    pub fn is_taken(&self, name: &str) -> bool {
        self.taken.contains(name)
    }

    pub fn set(&mut self, name: &str, value: impl Typed) {
        self.set_own(name, own(value));
    }

    pub fn set_own(&mut self, name: &str, value: Own) {
        self.fields.set(name.into(), Some(value));
    }

    /// Takes every property that our class has too, and that no function has seen to.
    pub(super) fn take_shared(&mut self) {
        for property in &self.class.properties {
            let ours = property.name.name();
            let Some(name) = classes::godot_name(self.class, ours) else { continue };
            if self.is_taken(&name) || self.fields.get(property.name).is_some() {
                continue;
            }
            let fitting = |value: &Variant| {
                let mut value = shared(ours, &property.value_type, value)?;
                property.value_type.conform(&mut value).then_some(value)
            };
            let value =
                self.take_with(&name, fitting).or_else(|| fitting(self.defaults.get(&name)));
            self.fields.set(property.name, value);
        }
    }
}

fn shared(name: &str, wanted: &Type, value: &Variant) -> Option<Own> {
    Some(match wanted {
        Type::Optional(inner) => shared(name, inner, value)?,
        Type::Bool => own(value.flag()?),
        Type::Integer { .. } => own(value.integer()?),
        Type::Single | Type::Double => own(value.number()?),
        Type::String => Value::String(value.text()?.into()),
        Type::Vector => own(value.vector()?),
        Type::Color => own(value.color()?),
        Type::List(item) if **item == Type::Vector => own(value.points()?),
        Type::Choice(_) => {
            let option = classes::options(name).get(usize::try_from(value.integer()?).ok()?)?;
            own(Symbol::keyword(option))
        }
        _ => return None,
    })
}
