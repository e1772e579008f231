//! One node's class and properties, as ours. A property whose name and type we share passes through
//! the class's descriptor, a class's own function sees to the exceptions, and the rest is kept.

mod classes;
mod controls;
mod physics;
mod plain;
mod poses;
mod reading;
mod visuals;

use std::rc::Rc;

use glam::DVec2;
use pyssel_scene::{Class, Fields, Result, Symbol, Value};

pub use self::poses::{Space, is_top_level};
pub use self::reading::Reading;
use super::files::ResourceId;
use super::own::{Own, own};
use super::text::{Properties, Variant};
use super::{Converter, listed};
use crate::budget::Cost;
use crate::names::{self, Unique};

/// What Godot calls a node whose class we lack.
const GODOT_CLASS: &str = "godot-class";

pub struct Converted {
    pub class: &'static Class,
    pub fields: Fields<Own>,
    pub meta: Vec<(Symbol, Own)>,
    pub notes: Vec<String>,
    pub extras: Vec<Extra>,
    pub passed_down: Inherited,
}

/// What a node takes from those above it.
#[derive(Clone, Copy, PartialEq)]
pub struct Inherited {
    pub is_smooth: bool,
    pub repeats: bool,
    pub z_index: i64,
    /// A `ParallaxBackground`'s scale and offset.
    pub scroll: (DVec2, DVec2),
    pub space: Space,
}

/// A node that Godot's file lacks, but that we need: a `TileMap`'s layer, say. It is said in Godot's
/// terms, and so is converted and overridden as any other is.
#[derive(Clone, PartialEq)]
pub struct Extra {
    /// Tells it from the others of its node.
    pub key: String,
    pub name: String,
    pub is_sibling: bool,
    pub class: &'static str,
    pub instance: Option<ResourceId>,
    pub properties: Properties,
}

impl Converter<'_> {
    /// What a scene's root takes from the project.
    pub(super) fn outermost(&self) -> Inherited {
        let (scroll, space) = ((DVec2::ONE, DVec2::ZERO), Space::WORLD);
        Inherited { is_smooth: self.defaults.is_smooth, repeats: false, z_index: 0, scroll, space }
    }

    pub(super) fn node(
        &mut self,
        godot_class: &str,
        properties: &Properties,
        above: Inherited,
        has_children: bool,
    ) -> Result<Converted> {
        let kind = classes::kind_of(godot_class, properties);
        let mut node = Reading::new(godot_class, &kind, properties, above, has_children);
        let mut meta = Vec::new();
        if !kind.is_same && !godot_class.is_empty() {
            meta.push((GODOT_CLASS.into(), own(godot_class.to_owned())));
        }
        plain::family(self, &mut node);
        (kind.convert)(self, &mut node)?;
        node.take_shared();
        poses::place(self, &mut node);

        // Many nodes may share one long curve or polygon, and each gets a copy.
        let length = |value: &Own| if let Value::List(items) = value { items.len() } else { 0 };
        let points: usize = node.fields.iter().map(|(_, value)| length(value)).sum();
        self.import
            .budget
            .spend(Cost::Bytes, 64 * points as u64 + 512 * node.extras.len() as u64)?;

        let (mut names, mut idle) = (Unique::default(), Vec::new());
        names.take(GODOT_CLASS);
        for (name, value) in properties.iter().filter(|(name, _)| !node.is_taken(name)) {
            let key = match (name.strip_prefix("metadata/"), value) {
                (Some("_edit_lock_"), _) => crate::scene::LOCK.into(),
                (Some("_edit_group_"), _) => "edit-group".into(),
                (Some(editors), _) if editors.starts_with("_edit_") => continue,
                (Some("_custom_type_script"), _) => continue,
                (Some(name), _) => names::word(name, "unnamed"),
                (None, Variant::Null) if &**name == "script" => continue,
                (None, _) => format!("godot-{}", names::word(name, "unnamed")),
            };
            let is_unusable = self.files.of(value).is_some_and(|own| own.trouble.is_some());
            let is_told = is_unusable
                || matches!(&**name, "script" | "top_level")
                || name.starts_with("metadata/");
            idle.extend((!is_told && !classes::is_harmless(name)).then_some(name));
            meta.push((Symbol::keyword(&names.take(&key)), self.keep(value, 0)?));
        }
        let what = (!kind.is_same && !godot_class.is_empty()).then(|| {
            format!("this {godot_class} became the nearest class, {}", node.class.name.name())
        });
        let kept = (!idle.is_empty()).then(|| format!("kept as metadata only: {}", listed(idle)));
        self.notes.extend(what.into_iter().chain(kept).reduce(|a, b| format!("{a}; {b}")));
        let notes = std::mem::take(&mut self.notes);
        let Reading { class, fields, extras, passed_down, .. } = node;
        Ok(Converted { class, fields, meta, notes, extras, passed_down })
    }
}

fn numbers(name: &str, parts: impl Into<Rc<[f64]>>) -> Variant {
    Variant::Numbers(name.into(), parts.into())
}

pub fn vector(vector: DVec2) -> Variant {
    numbers("Vector2", vector.to_array())
}
