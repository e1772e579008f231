//! Classes: run-time descriptors of the kinds of node and resource.

mod builder;
mod callbacks;
mod function;
mod object;
mod property;
mod redefine;
mod registry;
mod signal;

use std::any::Any;
use std::fmt;

pub use builder::{ClassBuilder, NoMethods};
pub use callbacks::{Callbacks, Listen, Notify, Step};
pub use function::{Function, IntoFunction, Method};
pub use object::{Declared, Node, NodeClass, Object, ResourceClass};
pub use property::{Hint, Property};
pub(crate) use redefine::Redefinition;
pub use registry::Registry;
pub use signal::{Signal, SignalArguments, SignalInfo};

use crate::{Error, Result, Symbol};

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum ClassKind {
    Node,
    Resource,
}

/// A kind of node or resource. Its tables include what it inherits, parents first.
///
/// Descriptors last as long as the process, so trees on any thread share them without a count.
pub struct Class {
    pub name: Symbol,
    pub kind: ClassKind,
    pub parent: Option<&'static Class>,
    pub documentation: &'static str,
    /// The name of a Lucide icon, inherited unless the class has its own.
    pub icon: &'static str,
    /// Its nodes behave in edit mode too. Not inherited: a game's subclass must ask for it.
    pub tool: bool,
    /// The editor does not offer it. Not inherited.
    pub internal: bool,
    pub properties: Vec<Property>,
    /// State that is no property: neither saved nor shown. A Rust class keeps such state to itself.
    pub fields: Vec<Property>,
    pub signals: Vec<SignalInfo>,
    pub methods: Vec<Method>,
    pub callbacks: Callbacks,
    /// Callbacks that other crates define, such as `draw`. The last of a type is in force.
    pub extensions: Vec<&'static (dyn Any + Sync)>,
    /// Makes an object with every default, each made anew.
    pub construct: &'static (dyn Fn() -> Box<dyn Object> + Sync),
}

impl Class {
    /// A class that has all of its parent's, and nothing of its own yet.
    pub fn new(
        name: Symbol,
        kind: ClassKind,
        parent: Option<&'static Class>,
        construct: &'static (dyn Fn() -> Box<dyn Object> + Sync),
    ) -> Self {
        Self {
            name,
            kind,
            parent,
            documentation: "",
            icon: parent.map_or("box", |parent| parent.icon),
            tool: false,
            internal: false,
            properties: parent.map(|parent| parent.properties.clone()).unwrap_or_default(),
            fields: parent.map(|parent| parent.fields.clone()).unwrap_or_default(),
            signals: parent.map(|parent| parent.signals.clone()).unwrap_or_default(),
            methods: parent.map(|parent| parent.methods.clone()).unwrap_or_default(),
            callbacks: parent.map_or_else(Callbacks::default, |parent| parent.callbacks),
            extensions: parent.map(|parent| parent.extensions.clone()).unwrap_or_default(),
            construct,
        }
    }

    /// Its properties, and then its fields.
    pub fn state(&self) -> impl Iterator<Item = &Property> {
        self.properties.iter().chain(&self.fields)
    }

    /// This class, then its parent, and so on.
    pub fn lineage(&'static self) -> impl Iterator<Item = &'static Class> {
        std::iter::successors(Some(self), |class| class.parent)
    }

    pub fn is_a(&'static self, ancestor: Symbol) -> bool {
        self.lineage().any(|class| class.name == ancestor)
    }

    pub fn property(&self, name: Symbol) -> Option<&Property> {
        self.properties.iter().find(|property| property.name == name)
    }

    pub(crate) fn require_property(&self, name: Symbol) -> Result<&Property> {
        self.property(name).ok_or_else(|| match name.name() {
            crate::file::CONFLICTS => Error::new(format!(
                "{} has merge conflicts; choose their sides in the editor",
                self.name
            )),
            _ => Error::new(format!("{} has no property {name}", self.name)),
        })
    }

    /// The signal of that name, whatever the package: within one class the names differ.
    pub fn signal(&self, name: Symbol) -> Option<&SignalInfo> {
        self.signals.iter().find(|signal| signal.name == name || signal.name.name() == name.name())
    }

    /// The method of that name, whatever the package, so that a subclass's replaces its parent's.
    pub fn method(&self, name: Symbol) -> Option<&Method> {
        self.methods.iter().rfind(|method| method.name.name() == name.name())
    }

    pub fn extension<T: Any>(&self) -> Option<&'static T> {
        self.extensions.iter().rev().find_map(|&extension| (extension as &dyn Any).downcast_ref())
    }
}

impl fmt::Debug for Class {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name.fmt(f)
    }
}
