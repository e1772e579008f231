//! Puts an importer's records in the form that the editor would have saved.

use pyssel_scene::{
    Class, Fields, Object, RecordKind, Records, Registry, ResourceRecord, Stored, Symbol, Value,
};
use rustc_hash::FxHashMap;

use crate::value::is_writable;

struct Tidier {
    blanks: FxHashMap<Symbol, Box<dyn Object>>,
    refused: Vec<String>,
}

/// Drops defaults, and values that would be refused. Returns the node and the cause of each of those.
pub fn tidy(records: &mut Records, registry: &Registry) -> Vec<(String, String)> {
    let mut tidier = Tidier { blanks: FxHashMap::default(), refused: Vec::new() };
    let mut warnings = Vec::new();
    for id in records.descendants(records.root()).collect::<Vec<_>>() {
        let class = match records[id].kind {
            RecordKind::Class(name) => registry.class(name),
            RecordKind::Instance(_) | RecordKind::Change => None,
        };
        tidier.fields(&mut records[id].fields, class);
        if !records[id].meta().is_empty() {
            tidier.fields(records[id].meta_mut(), None);
        }
        warnings.extend(tidier.refused.drain(..).map(|cause| (records.path_of(id), cause)));
    }
    for resource in records.resources.values_mut() {
        if let ResourceRecord::Embedded { class, fields } = resource {
            tidier.fields(fields, registry.class(*class));
        }
    }
    warnings.extend(tidier.refused.drain(..).map(|cause| (String::new(), cause)));
    warnings
}

impl Tidier {
    fn fields(&mut self, fields: &mut Fields<Stored>, class: Option<&'static Class>) {
        let kept = fields
            .iter()
            .filter_map(|(name, value)| Some((*name, self.value(*name, value.clone(), class)?)));
        *fields = kept.collect();
        class.into_iter().for_each(|class| fields.sort_for(class));
    }

    fn value(
        &mut self,
        name: Symbol,
        mut value: Stored,
        class: Option<&'static Class>,
    ) -> Option<Stored> {
        if !is_writable(&value) {
            self.refused.push(format!("{name} is left out, as it is not a finite number"));
            return None;
        }
        let Some((class, property)) = class.and_then(|c| Some((c, c.property(name)?))) else {
            return Some(value);
        };
        if let Err(error) = property.conform(class.name, &mut value) {
            self.refused.push(format!("a value is left out: {error}"));
            return None;
        }
        let blank = self.blanks.entry(class.name).or_insert_with(class.construct);
        let default = property.get(&**blank);
        let is_default =
            !default.any_ref(&mut |_| true) && default.map_refs(|_| Value::Nil) == value;
        (!is_default).then_some(value)
    }
}
