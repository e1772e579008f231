use std::ops::Deref;

use crate::{Class, Symbol};

/// Named values in the order they came: a record's properties, or a node's metadata.
#[derive(Debug, Clone, PartialEq)]
pub struct Fields<V>(Vec<(Symbol, V)>);

impl<V> Fields<V> {
    pub fn get(&self, name: Symbol) -> Option<&V> {
        self.0.iter().find(|(other, _)| *other == name).map(|(_, value)| value)
    }

    pub fn position(&self, name: Symbol) -> Option<usize> {
        self.0.iter().position(|(other, _)| *other == name)
    }

    /// Sets a value, last if it is new, or removes it. Returns what it was.
    pub fn set(&mut self, name: Symbol, value: Option<V>) -> Option<V> {
        self.set_at(self.0.len(), name, value)
    }

    /// As [`Self::set`], with a new value put at `index`.
    pub fn set_at(&mut self, index: usize, name: Symbol, value: Option<V>) -> Option<V> {
        match (self.position(name), value) {
            (Some(at), Some(value)) => Some(std::mem::replace(&mut self.0[at].1, value)),
            (Some(at), None) => Some(self.0.remove(at).1),
            (None, value) => {
                value
                    .into_iter()
                    .for_each(|value| self.0.insert(index.min(self.0.len()), (name, value)));
                None
            }
        }
    }

    /// Where a new field `name` belongs among fields that are in class order.
    pub fn place_for(&self, class: &Class, name: Symbol) -> usize {
        self.0.partition_point(|(other, _)| rank(class, *other) <= rank(class, name))
    }

    /// Class order, parents first. Those that the class lacks follow, in the order they had.
    pub fn sort_for(&mut self, class: &Class) {
        self.0.sort_by_key(|(name, _)| rank(class, *name));
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.iter_mut().map(|(_, value)| value)
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (Symbol, &mut V)> {
        self.0.iter_mut().map(|(name, value)| (*name, value))
    }
}

fn rank(class: &Class, name: Symbol) -> usize {
    class.properties.iter().position(|property| property.name == name).unwrap_or(usize::MAX)
}

impl<V> Default for Fields<V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<V> Deref for Fields<V> {
    type Target = [(Symbol, V)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// The names must differ.
impl<V> FromIterator<(Symbol, V)> for Fields<V> {
    fn from_iter<I: IntoIterator<Item = (Symbol, V)>>(fields: I) -> Self {
        Self(fields.into_iter().collect())
    }
}
