//! A node's properties, groups and metadata, by name.

use super::{NodeId, Nodes};
use crate::{Handle, Result, Symbol, Value};

impl Nodes {
    /// How many there are, in a tree or not.
    pub fn node_count(&self) -> usize {
        self.entries.len() - self.vacant.len()
    }

    /// A property's value. A node that it held and that has been freed reads as nil.
    pub fn property(&self, id: NodeId, name: impl Into<Symbol>) -> Result<Value> {
        let entry = self.entry(id)?;
        let value = entry.class.require_property(name.into())?.get(&*entry.object);
        Ok(self.without_freed(value))
    }

    /// Every property in class order, and then what a placeholder keeps.
    pub fn properties(&self, id: NodeId) -> Result<Vec<(Symbol, Value)>> {
        let entry = self.entry(id)?;
        let own = entry.class.properties.iter().map(|p| (p.name, p.get(&*entry.object)));
        let kept = entry.placeholder().into_iter().flat_map(|p| p.fields.iter().cloned());
        let kept = kept.filter(|(name, _)| entry.class.property(*name).is_none());
        Ok(own.chain(kept).map(|(name, value)| (name, self.without_freed(value))).collect())
    }

    pub fn set_property(
        &mut self,
        id: NodeId,
        name: impl Into<Symbol>,
        value: Value,
    ) -> Result<()> {
        let class = self.entry(id)?.class;
        class.require_property(name.into())?.set(class.name, self.object_mut(id), value)
    }

    pub fn set_meta(&mut self, id: NodeId, name: impl Into<Symbol>, value: Value) -> Result<()> {
        self.entry_mut(id)?.rare_mut().meta.set(name.into(), Some(value));
        Ok(())
    }

    /// Returns what the metadata was, if the node had it.
    pub fn remove_meta(&mut self, id: NodeId, name: impl Into<Symbol>) -> Option<Value> {
        self.entry_mut(id).ok()?.rare.as_mut()?.meta.set(name.into(), None)
    }

    pub fn add_to_group(&mut self, id: NodeId, group: impl Into<Symbol>) -> Result<()> {
        let group = group.into();
        let groups = &mut self.entry_mut(id)?.rare_mut().groups;
        if !groups.contains(&group) {
            groups.push(group);
            self.groups.entry(group).or_default().insert(id);
        }
        Ok(())
    }

    pub fn remove_from_group(&mut self, id: NodeId, group: impl Into<Symbol>) -> Result<()> {
        let group = group.into();
        self.entry_mut(id)?.rare_mut().groups.retain(|other| *other != group);
        self.groups.entry(group).or_default().remove(&id);
        Ok(())
    }

    /// In no order, and in a tree or not.
    pub(crate) fn group_members(&self, group: Symbol) -> impl Iterator<Item = NodeId> {
        self.groups.get(&group).into_iter().flatten().copied()
    }

    /// `value`, with a freed node as nil, or left out if it is an item of a list.
    pub fn without_freed(&self, value: Value) -> Value {
        let mut is_freed = |r: &Handle| matches!(r, Handle::Node(id) if self.is_freed(*id));
        match value {
            _ if !value.any_ref(&mut is_freed) => value,
            Value::List(items) => {
                let left =
                    items.iter().filter(|item| !matches!(item, Value::Ref(r) if is_freed(r)));
                Value::List(left.map(|item| self.without_freed(item.clone())).collect())
            }
            _ => Value::Nil,
        }
    }
}
