use super::{Fields, RecordId, RecordKind, Records, ResourceRecord, Stored};
use crate::{Class, Registry};

impl Records {
    /// Puts known properties in class order, and their numbers in their types' forms. All else
    /// stays as it came. `class_within` gives the class of an instance's or a change's node.
    pub fn standardize(
        &mut self,
        registry: &Registry,
        class_within: impl Fn(RecordId) -> Option<&'static Class>,
    ) {
        for (id, record) in self.all_mut() {
            let class = match record.kind {
                RecordKind::Class(name) => registry.class(name),
                RecordKind::Instance(_) | RecordKind::Change => class_within(id),
            };
            class.into_iter().for_each(|class| record.fields.standardize(class));
        }
        for resource in self.resources.values_mut() {
            if let ResourceRecord::Embedded { class, fields } = resource
                && let Some(class) = registry.class(*class)
            {
                fields.standardize(class);
            }
        }
    }
}

impl Fields<Stored> {
    pub fn standardize(&mut self, class: &Class) {
        self.sort_for(class);
        for (name, value) in self.iter_mut() {
            if let Some(property) = class.property(name) {
                property.value_type.conform(value);
            }
        }
    }
}
