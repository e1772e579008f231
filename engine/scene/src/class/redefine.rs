//! Carrying an object's state over to a new definition of its class.

use std::any::Any;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Class, Object, Property, Registry};
use crate::{Error, Handle, Resource, Value};

/// One pass over the objects that may be of classes which a registry defines anew.
pub(crate) struct Redefinition<'a> {
    registry: &'a Registry,
    /// A new object of each class met, by the descriptor's address.
    defaults: FxHashMap<usize, Box<dyn Object>>,
    /// Those that have been through this pass. Resources may hold each other in a ring.
    visited: FxHashSet<usize>,
    /// Why values that no longer fit their property were dropped.
    pub dropped: Vec<Error>,
}

impl<'a> Redefinition<'a> {
    pub fn new(registry: &'a Registry) -> Self {
        let (defaults, visited, dropped) = Default::default();
        Self { registry, defaults, visited, dropped }
    }

    /// The class that replaces `old`, if one does. A class that is gone stays with its objects.
    pub fn successor(&self, old: &'static Class) -> Option<&'static Class> {
        self.registry.class(old.name).filter(|new| !std::ptr::eq(*new, old) && new.kind == old.kind)
    }

    /// Makes `object`, which is of class `old`, one of class `new`.
    pub fn convert(&mut self, object: &mut Box<dyn Object>, old: &Class, new: &Class) {
        let mut fresh = (new.construct)();
        let old_defaults = self.defaults.entry(std::ptr::from_ref(old).addr());
        let old_defaults = &**old_defaults.or_insert_with(old.construct);
        let carry = |property: &Property| {
            let default = property.get(&*fresh);
            let Some(was) = old.state().find(|was| was.name == property.name) else {
                return default;
            };
            let (value, old_default) = (was.get(&**object), was.get(old_defaults));
            let follows =
                value.matches_default(&old_default) && !same_recipe(&old_default, &default);
            if follows { default } else { value }
        };
        let values: Vec<_> = new.state().map(|p| (carry(p), p.get(&*fresh))).collect();

        // The Rust ancestor may have state that is no property.
        if let (Some(old_base), Some(new_base)) = (object.boxed_base(), fresh.boxed_base())
            && (&**old_base as &dyn Any).type_id() == (&**new_base as &dyn Any).type_id()
        {
            std::mem::swap(old_base, new_base);
        }
        for (property, (value, default)) in new.state().zip(values) {
            if let Err(error) = property.set(new.name, &mut *fresh, value) {
                (property.write)(&mut *fresh, default);
                self.dropped.push(error);
            }
        }
        *object = fresh;
    }

    /// Redefines the resources in `value`, and those that they hold.
    pub fn resources_in(&mut self, value: &Value) {
        let mut waiting = Vec::new();
        collect_resources(value, &mut waiting);
        while let Some(resource) = waiting.pop() {
            if !self.visited.insert(resource.identity()) {
                continue;
            }
            let old = resource.class();
            if let Some(new) = self.successor(old) {
                resource.change_class(new, |object| self.convert(object, old, new));
            }
            for property in resource.class().state() {
                collect_resources(&resource.get(property), &mut waiting);
            }
        }
    }

    pub fn resource(&mut self, resource: &Resource) {
        self.resources_in(&Value::Ref(Handle::Resource(resource.clone())));
    }
}

fn collect_resources(value: &Value, found: &mut Vec<Resource>) {
    value.any_ref(&mut |handle| {
        if let Handle::Resource(resource) = handle {
            found.push(resource.clone());
        }
        false
    });
}

/// Whether two defaults were declared alike. A default resource whose own class changed is not
/// replaced, as nodes may share it: it is redefined in its turn.
fn same_recipe(a: &Value, b: &Value) -> bool {
    a.equals_by(b, &mut |a, b| match (a, b) {
        (Handle::Resource(a), Handle::Resource(b)) => {
            let (ours, theirs) = (a.saved_fields(), b.saved_fields());
            (a.class().name, ours.len()) == (b.class().name, theirs.len())
                && ours.iter().all(|(name, v)| theirs.get(*name).is_some_and(|w| same_recipe(v, w)))
        }
        _ => a == b,
    })
}
