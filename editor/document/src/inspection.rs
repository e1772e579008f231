//! What the inspector shows: authored values beside their defaults.

use pyssel_scene::{Class, Handle, Property, RecordId, Resource, Result, Stored, Symbol, Value};

use crate::operations::no_node;
use crate::{Document, Holder};

pub struct Inspection {
    /// For a node of an unknown class, the class that stands in for it.
    pub class: &'static Class,
    pub properties: Vec<PropertyState>,
    /// What the scene keeps and the class has no property for.
    pub unknown: Vec<(Symbol, Stored)>,
}

pub struct PropertyState {
    pub property: &'static Property,
    /// As authored, whatever a tool class has made of it since.
    pub value: Value,
    pub default: Value,
    /// Whether reverting would do anything.
    pub is_changed: bool,
    /// Why the value that the scene keeps cannot be used. `value` is then the default.
    pub problem: Option<String>,
}

impl Document {
    pub fn inspect(&mut self, holder: Holder) -> Result<Inspection> {
        let (class, defaults) = self.class_and_defaults(holder)?;
        let fields = holder.fields(&self.records).ok_or_else(no_node)?;
        let state = |(property, default): (&'static Property, &Value)| {
            let (value, problem) = match fields
                .get(property.name)
                .map(|stored| self.usable(class, property, stored))
            {
                Some(Ok(value)) => (value, None),
                Some(Err(problem)) => (default.clone(), Some(problem)),
                None => (default.clone(), None),
            };
            let is_changed = problem.is_some() || !value.matches_default(default);
            PropertyState { property, value, default: default.clone(), is_changed, problem }
        };
        Ok(Inspection {
            class,
            properties: class.properties.iter().zip(defaults.iter()).map(state).collect(),
            unknown: fields
                .iter()
                .filter(|(name, _)| class.property(*name).is_none())
                .cloned()
                .collect(),
        })
    }

    /// What a node's class says that it still needs in order to work.
    pub fn setup_warnings(&self, id: RecordId) -> Vec<String> {
        let (tree, node) = (self.mirror.tree(), self.mirror.node(id));
        let advise = node.and_then(|node| tree[node].class().callbacks.setup_warnings);
        advise.zip(node).map(|(advise, node)| advise(tree, node)).unwrap_or_default()
    }

    /// How to edit a resource in place, if this scene embeds it.
    pub fn holder_of(&self, resource: &Resource) -> Option<Holder> {
        let number = self.mirror.linked.number_of(resource)?;
        resource.path().is_none().then_some(Holder::Resource(number))
    }

    /// A property's authored value, or else its default.
    pub fn property(&mut self, holder: Holder, name: impl Into<Symbol>) -> Option<Value> {
        let name = name.into();
        let (class, defaults) = self.class_and_defaults(holder).ok()?;
        let index = class.properties.iter().position(|property| property.name == name)?;
        let stored = holder.fields(&self.records)?.get(name);
        let own = stored.and_then(|own| self.usable(class, &class.properties[index], own).ok());
        Some(own.unwrap_or_else(|| defaults[index].clone()))
    }

    pub(crate) fn class_and_defaults(
        &mut self,
        holder: Holder,
    ) -> Result<(&'static Class, std::rc::Rc<[Value]>)> {
        match holder {
            Holder::Node(record) => {
                let class =
                    self.mirror.tree()[self.mirror.node(record).ok_or_else(no_node)?].class();
                Ok((class, self.mirror.defaults(record)?))
            }
            Holder::Resource(number) => {
                let class = self.mirror.linked.resources.get(&number).ok_or_else(no_node)?.class();
                let fresh = (class.construct)();
                Ok((class, class.properties.iter().map(|property| property.get(&*fresh)).collect()))
            }
        }
    }

    fn usable(&self, class: &Class, property: &Property, stored: &Stored) -> Result<Value, String> {
        property.conform(class.name, &mut stored.clone()).map_err(|error| error.to_string())?;
        let mut value = self.mirror.revive(stored);
        if let (Value::Ref(pyssel_scene::Link::Node(link)), Value::Nil) = (stored, &value) {
            let path = self.records.link_path(self.records.root(), link);
            return Err(format!("There is no node \"{path}\"."));
        }
        if let Value::Ref(Handle::Resource(resource)) = &value {
            let library = self.mirror.tree().library();
            match resource.path() {
                Some(path) if library.load_resource(path.as_str()).is_err() => {
                    return Err(format!("{path} cannot be loaded."));
                }
                _ if resource.is_placeholder() => {
                    return Err(format!("There is no resource class {}.", resource.class_name()));
                }
                _ => {}
            }
        }
        property.conform(class.name, &mut value).map_err(|error| error.to_string())?;
        Ok(value)
    }
}
