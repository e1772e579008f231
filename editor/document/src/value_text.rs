//! One value as a scene file spells it, for the clipboard. The resources that it holds follow it.

use std::path::Path;

use pyssel_scene::{
    Error, Link, Linked, RecordId, Reference, ResourceRecord, ResourceStore, Result, Stored,
    Symbol, Value, file, refuse,
};

use crate::Document;
use crate::operations::no_node;

const RESOURCES: &str = " :resources ((";

/// A reference that is already text.
#[derive(Clone)]
struct Spelt(String);

impl Reference for Spelt {
    fn is_node(&self) -> bool {
        false
    }

    fn is_resource_of(&self, _: Symbol) -> bool {
        false
    }

    fn describe(&self) -> String {
        self.0.clone()
    }
}

fn quoted(text: &str) -> String {
    let mut out = String::new();
    file::write_string(&mut out, text);
    out
}

impl Document {
    /// Paths to nodes start at `from`.
    pub fn value_to_text(&self, from: RecordId, value: &Value) -> Result<String> {
        let mut store = ResourceStore::default();
        let stored = store.store(value, &|node| self.mirror.link_to(node).ok_or_else(no_node))?;
        let entries = store.added.iter().map(|(number, record, _)| match record {
            ResourceRecord::File(path) => format!("({number} :file {})", quoted(path.as_str())),
            ResourceRecord::Embedded { class, fields } => {
                let fields = fields.iter().map(|(name, value)| format!(" {name} {value}"));
                format!("({number} :embedded ({class}{}))", fields.collect::<String>())
            }
        });
        let (text, entries) = (self.stored_to_text(from, &stored), entries.collect::<Vec<_>>());
        Ok(if entries.is_empty() {
            text
        } else {
            format!("{text} :resources ({})", entries.join(" "))
        })
    }

    pub fn stored_to_text(&self, from: RecordId, value: &Stored) -> String {
        let spelt = value.map_refs(|link| {
            Value::Ref(Spelt(match link {
                Link::Node(link) => {
                    format!("(:node {})", quoted(&self.records.link_path(from, link)))
                }
                Link::Resource(_) => link.describe(),
            }))
        });
        spelt.to_string()
    }

    /// Embedded resources are made anew, so that a pasted value shares none with its original.
    pub fn value_from_text(&self, from: RecordId, text: &str) -> Result<Value> {
        let read = |(value, resources): (&str, &str)| {
            let scene = format!("(:scene :format 1 {resources}\n:root (any :value {value}\n))");
            file::read_records(&scene, Path::new("value"))
        };
        // A string may hold the word too.
        let mut splits = text.match_indices(RESOURCES).map(|(at, _)| text.split_at(at));
        let records = match splits.find_map(|parts| read(parts).ok()) {
            Some(records) => records,
            None => read((text, "")).map_err(|error| {
                Error::new(format!("that is not a value as a scene spells it: {}", error.cause()))
            })?,
        };
        let [(_, stored)] = &*records[records.root()].fields else {
            refuse!("that is more than one value");
        };
        let (tree, mut linked) = (self.mirror.tree(), Linked::new(None, false));
        tree.library().link(&records, &mut linked, records.root(), None)?;
        let (node, mut missing) = (self.mirror.node(from).ok_or_else(no_node)?, None);
        let value = linked.revive(stored, &mut |link| {
            let found = tree.find_node(node, &link.rest);
            missing = missing.take().or(found.is_none().then(|| link.rest.clone()));
            found
        });
        match missing {
            Some(path) => refuse!("there is no node \"{path}\" from here"),
            None => Ok(value),
        }
    }
}
