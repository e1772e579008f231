use pyssel_scene::{Fields, ResourceRecord, ResourceStore, Result, Stored, Symbol, Value, refuse};

use super::no_node;
use crate::edit::Edit;
use crate::{Document, Holder};

impl Document {
    /// Sets a property, within the open gesture if there is one. A value that equals the default
    /// is not kept, so that the node follows its class or its source scene again.
    pub fn set_property(
        &mut self,
        holder: Holder,
        name: impl Into<Symbol>,
        mut value: Value,
    ) -> Result<()> {
        let name = name.into();
        let (class, defaults) = self.class_and_defaults(holder)?;
        let Some(index) = class.properties.iter().position(|property| property.name == name) else {
            refuse!("{} has no property {name}", class.name);
        };
        class.properties[index].conform(class.name, &mut value)?;
        self.check_no_loop_through(holder, name, &value)?;
        // An unknown class has defaults of its own. A new resource is kept although it is as the
        // default, so that it can be edited and shared.
        let is_placeholder =
            matches!(holder, Holder::Node(id) if self.mirror.known_class(id).is_none());
        let is_kept = is_placeholder || value != defaults[index];
        self.within_gesture(format_args!("Set {}", name.name()), |document| {
            let stored = is_kept.then(|| document.store(&value, holder)).transpose()?;
            let mut fields = holder.fields(&document.records).ok_or_else(no_node)?.clone();
            let place = if is_placeholder { fields.len() } else { fields.place_for(class, name) };
            fields.set_at(place, name, stored);
            document.set_fields(holder, fields);
            Ok(())
        })
    }

    /// Takes away the scene's own value of a property, even one that its class does not have.
    pub fn revert_property(&mut self, holder: Holder, name: impl Into<Symbol>) -> Result<()> {
        let name = name.into();
        self.transact(&format!("Revert {}", name.name()), |document| {
            document.unset_property(holder, name)
        })
    }

    /// As [`Self::revert_property`], within the open gesture if there is one.
    pub fn unset_property(&mut self, holder: Holder, name: Symbol) -> Result<()> {
        self.within_gesture(format_args!("Revert {}", name.name()), |document| {
            let mut fields = holder.fields(&document.records).ok_or_else(no_node)?.clone();
            fields.set(name, None);
            document.set_fields(holder, fields);
            Ok(())
        })
    }

    fn set_fields(&mut self, holder: Holder, fields: Fields<Stored>) {
        match holder {
            Holder::Node(id) => self.edit(Edit::Fields(id, fields)),
            Holder::Resource(number) => {
                if let Some(&ResourceRecord::Embedded { class, .. }) =
                    self.records.resources.get(&number)
                {
                    self.edit(Edit::Resource(
                        number,
                        Some(ResourceRecord::Embedded { class, fields }),
                    ));
                }
            }
        }
    }

    /// A value as a record keeps it. The scene gains the resources that it lacks.
    pub(super) fn store(&mut self, value: &Value, holder: Holder) -> Result<Stored> {
        let mut store = ResourceStore::of(&self.records, &self.mirror.linked);
        let stored = store.store(value, &|node| match holder {
            Holder::Node(_) => self.mirror.link_to(node).ok_or_else(no_node),
            Holder::Resource(_) => refuse!("a resource cannot hold a node"),
        })?;
        self.add_resources(store.added);
        Ok(stored)
    }
}
