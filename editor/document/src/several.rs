//! What the inspector shows of several nodes: the properties that all have, and their values.

use std::rc::Rc;

use pyssel_scene::{Class, Property, RecordId, RecordKind, Result, Stored, Symbol, Value};
use rustc_hash::FxHashMap;

use crate::operations::no_node;
use crate::{Document, Holder, Inspection};

pub struct Several {
    /// Of the node that was given last, less the properties that any other lacks.
    pub inspection: Inspection,
    /// For each of those, every value that a node has. Some may be there more than once.
    values: Vec<Vec<Value>>,
}

impl Several {
    pub fn values(&self, name: Symbol) -> &[Value] {
        let mut all = self.inspection.properties.iter().zip(&self.values);
        all.find(|(state, _)| state.property.name == name).map_or(&[], |(_, values)| values)
    }
}

/// Nodes that have the same class and defaults, which are costly to find for each.
struct Kind {
    class: &'static Class,
    defaults: Rc<[Value]>,
    members: Vec<RecordId>,
}

impl Document {
    /// Its cost follows what the records hold, not how many properties the classes have.
    pub fn inspect_several(&mut self, ids: &[RecordId]) -> Result<Several> {
        let mut inspection = self.inspect(Holder::Node(*ids.last().ok_or_else(no_node)?))?;
        let kinds = self.kinds_among(ids)?;
        inspection.properties.retain(|state| {
            let is_alike = |other: &Property| other.value_type == state.property.value_type;
            kinds.iter().all(|kind| kind.class.property(state.property.name).is_some_and(is_alike))
        });
        if ids.len() > 1 {
            inspection.unknown.clear();
        }
        let mut values = vec![Vec::new(); inspection.properties.len()];
        for kind in &kinds {
            // How many set each property, and the last value that one set.
            let mut seen: Vec<(usize, Option<&Stored>)> = vec![(0, None); values.len()];
            for (name, stored) in kind.members.iter().flat_map(|&id| self.records[id].fields.iter())
            {
                let states = &inspection.properties;
                let Some(index) = states.iter().position(|state| state.property.name == *name)
                else {
                    continue;
                };
                if seen[index].1 != Some(stored) {
                    let mut value = self.mirror.revive(stored);
                    if !states[index].property.value_type.conform(&mut value) {
                        continue;
                    }
                    values[index].push(value);
                }
                seen[index] = (seen[index].0 + 1, Some(stored));
            }
            for (index, state) in inspection.properties.iter_mut().enumerate() {
                state.is_changed |= ids.len() > 1 && seen[index].0 > 0;
                if seen[index].0 < kind.members.len() {
                    let mut defaults = kind.class.properties.iter().zip(kind.defaults.iter());
                    let own = defaults.find(|(property, _)| property.name == state.property.name);
                    values[index].extend(own.map(|(_, default)| default.clone()));
                }
            }
        }
        Ok(Several { inspection, values })
    }

    fn kinds_among(&mut self, ids: &[RecordId]) -> Result<Vec<Kind>> {
        let (mut kinds, mut indices) = (Vec::<Kind>::new(), FxHashMap::default());
        for &id in ids {
            let key = match self.records[id].kind {
                RecordKind::Class(class) => (Some(class), None, None),
                RecordKind::Instance(number) => (None, Some(number), None),
                RecordKind::Change => (None, None, Some(id)),
            };
            let index = *indices.entry(key).or_insert(kinds.len());
            if index == kinds.len() {
                let (class, defaults) = self.class_and_defaults(Holder::Node(id))?;
                kinds.push(Kind { class, defaults, members: Vec::new() });
            }
            kinds[index].members.push(id);
        }
        Ok(kinds)
    }
}
