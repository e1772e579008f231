//! Our values, before they belong to any one file. So an override can be compared with the value
//! that another scene gives.

use std::rc::Rc;

use pyssel_scene::{
    Declared, Fields, NodeLink, ProjectPath, Reference, Stored, Symbol, Typed, Value,
};
use rustc_hash::FxHashMap;

use crate::scene::Scene;
use crate::value::IntoStored;

pub type Own = Value<Target>;

#[derive(Debug, Clone, PartialEq)]
pub enum Target {
    File(ProjectPath),
    Embedded(Embedded),
    /// A path as Godot spells it, from the node that has the value.
    Node(Rc<str>),
}

/// A resource's class and properties. It equals only its own copies.
#[derive(Debug, Clone)]
pub struct Embedded(pub Rc<(Symbol, Fields<Own>)>);

impl PartialEq for Embedded {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Reference for Target {
    fn is_node(&self) -> bool {
        matches!(self, Self::Node(_))
    }

    fn is_resource_of(&self, _: Symbol) -> bool {
        !self.is_node()
    }

    fn describe(&self) -> String {
        "a reference".into()
    }
}

pub fn own(value: impl Typed) -> Own {
    value.to_value().map_refs(|_| Value::Nil)
}

pub fn file(path: ProjectPath) -> Own {
    Value::Ref(Target::File(path))
}

pub fn list(items: impl IntoIterator<Item = Own>) -> Own {
    Value::List(items.into_iter().collect())
}

pub fn embedded<T: Declared>(properties: impl IntoIterator<Item = (&'static str, Own)>) -> Own {
    let fields = properties.into_iter().map(|(name, value)| (name.into(), value)).collect();
    Value::Ref(Target::Embedded(Embedded(Rc::new((T::class().name, fields)))))
}

/// A file's records, which hold each embedded resource once.
pub struct Writer {
    pub scene: Scene,
    /// By address. The resource is held so that no other gets that.
    embedded: FxHashMap<usize, (Embedded, Stored)>,
}

impl Writer {
    pub fn new(scene: Scene) -> Self {
        Self { scene, embedded: FxHashMap::default() }
    }

    /// `find` gives a node's path from the root. A path that leads to none stays text.
    pub fn store(&mut self, value: &Own, find: &dyn Fn(&str) -> Option<String>) -> Stored {
        value.map_refs(|target| match target {
            Target::File(path) => self.scene.file(path),
            Target::Node(path) => {
                find(path).map_or_else(|| path.stored(), |to| self.link(&to).stored())
            }
            Target::Embedded(resource) => self.embed(resource),
        })
    }

    pub fn store_all(
        &mut self,
        fields: &[(Symbol, Own)],
        find: &dyn Fn(&str) -> Option<String>,
    ) -> Fields<Stored> {
        fields.iter().map(|(name, value)| (*name, self.store(value, find))).collect()
    }

    pub fn link(&self, path: &str) -> NodeLink {
        NodeLink { record: self.scene.root(), rest: path.into() }
    }

    fn embed(&mut self, resource: &Embedded) -> Stored {
        let address = Rc::as_ptr(&resource.0).addr();
        if !self.embedded.contains_key(&address) {
            let (class, fields) = &*resource.0;
            let fields = self.store_all(fields, &|_| None);
            let stored = self.scene.embed(*class, fields.iter().cloned());
            self.embedded.insert(address, (resource.clone(), stored));
        }
        self.embedded[&address].1.clone()
    }
}
