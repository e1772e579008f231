//! An outline as a scene file.

use pyssel_scene::{RecordId, Result, Symbol, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Entry, Outline, connections, shown, split};
use crate::godot::Converter;
use crate::godot::files::Resource;
use crate::godot::nodes::Converted;
use crate::godot::own::{Own, Writer};
use crate::scene::{Kind, NodeMut};

/// A file's records, and which node each is.
pub struct Draft<'a> {
    pub writer: Writer,
    pub outline: &'a Outline,
    records: FxHashMap<&'a str, RecordId>,
}

pub fn write(converter: &mut Converter, source: &Resource, outline: &Outline) -> Result<()> {
    let name = source.sections[0].attributes.text("name");
    let scene = converter.import.scene(outline.entries[""].kind(), name);
    let records = FxHashMap::from_iter([("", scene.root())]);
    let mut draft = Draft { writer: Writer::new(scene), outline, records };
    for path in &outline.order {
        let entry = &outline.entries[path];
        let (own, base) = (&entry.node.converted, entry.base.as_ref().map(|base| &base.converted));
        for note in
            own.notes.iter().filter(|note| base.is_none_or(|base| !base.notes.contains(note)))
        {
            converter.import.warn(&source.file, shown(path), note);
        }
        draft.add(path, entry)?;
    }
    for section in source.sections.iter().filter(|section| section.tag == "editable") {
        let path = outline.follow("", section.attributes.text("path"));
        if let Some(path) =
            path.filter(|path| outline.entries.get(path).is_some_and(|own| own.instance.is_some()))
        {
            draft.node(&path).meta("edit-children", true);
        }
    }
    connections::write(converter, source, &mut draft)?;
    converter.import.add(&source.file, &outline.path, draft.writer.scene)
}

impl Entry {
    fn kind(&self) -> Kind {
        match &self.instance {
            Some(inner) => Kind::Instance(inner.path.clone()),
            None => Kind::Class(self.node.converted.class.name),
        }
    }
}

impl<'a> Draft<'a> {
    /// Its own record, or else that of its changes.
    pub fn node(&mut self, path: &str) -> NodeMut<'_> {
        match (self.records.get(path), self.outline.instance_around(path)) {
            (None, Some((top, _, rest))) => self.writer.scene.change(self.records[top], rest),
            _ => self.writer.scene.node(self.records[path]),
        }
    }

    fn add(&mut self, path: &'a str, entry: &Entry) -> Result<()> {
        let is_made_here = entry.base.is_none() || entry.instance.is_some();
        if let Some((parent, name)) = split(path).filter(|_| is_made_here) {
            let parent = self.node(parent).id;
            let id = self.writer.scene.add(parent, entry.kind(), name)?.id;
            self.records.insert(path, id);
        }
        let own = &entry.node.converted;
        let (fields, meta) = match &entry.base {
            Some(base) => {
                (changed_fields(own, &base.converted), changed_meta(own, &base.converted))
            }
            None => (own.fields.to_vec(), own.meta.clone()),
        };
        if fields.is_empty() && meta.is_empty() && entry.groups.is_empty() {
            return Ok(());
        }
        let (outline, id) = (self.outline, self.node(path).id);
        let [fields, meta] =
            [fields, meta].map(|all| self.writer.store_all(&all, &|to| outline.follow(path, to)));
        let record = &mut self.writer.scene.records[id];
        let mut seen = FxHashSet::default();
        record.groups_mut().extend(entry.groups.iter().filter(|group| seen.insert(**group)));
        (record.fields, *record.meta_mut()) = (fields, meta);
        Ok(())
    }
}

/// In the class's order. One that only the base sets goes back to the class's default.
fn changed_fields(own: &Converted, base: &Converted) -> Vec<(Symbol, Own)> {
    let blank = (own.class.construct)();
    let changed = own.class.properties.iter().filter_map(|property| {
        let [new, old] = [own, base].map(|node| {
            let mut value = node
                .fields
                .get(property.name)
                .cloned()
                .unwrap_or_else(|| property.get(&*blank).map_refs(|_| Value::Nil));
            property.value_type.conform(&mut value);
            value
        });
        (new != old).then_some((property.name, new))
    });
    changed.collect()
}

fn changed_meta(own: &Converted, base: &Converted) -> Vec<(Symbol, Own)> {
    let old: FxHashMap<_, _> = base.meta.iter().map(|(name, value)| (*name, value)).collect();
    own.meta.iter().filter(|(name, value)| old.get(name) != Some(&value)).cloned().collect()
}
