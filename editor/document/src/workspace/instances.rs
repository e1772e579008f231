//! Taking an instance's overrides to other scenes: to its source, or to a new variant.

use pyssel_scene::{Error, Handle, ProjectPath, RecordId, Result, Value, file, refuse};

use super::Workspace;
use crate::inner_nodes::add_change;
use crate::operations::no_node;
use crate::variant::Split;
use crate::{Document, Holder, Overridden, Override};

impl Workspace {
    /// Moves an override of the active scene into the source scene, which is left open and unsaved.
    pub fn apply_override(&mut self, one: Override) -> Result<()> {
        self.active_mut().finish_gesture();
        let (instance, path) = self.active().instance_of(one.record).ok_or_else(no_instance)?;
        if one.is_placement_of(instance) {
            refuse!("an instance's position belongs to this scene, and not to {path}");
        }
        let path = path.clone();
        if self.active().path() == Some(&path) {
            refuse!("the instance is of this scene itself");
        }
        let was_open = self.document_at(&path).is_some();
        if !was_open {
            self.publish();
            let source = self.read_scene(&path)?;
            self.documents.push(source);
        }
        let index = self.documents.iter().position(|d| d.path() == Some(&path));
        let indices = [self.active, index.ok_or_else(no_instance)?];
        let [scene, source] =
            self.documents.get_disjoint_mut(indices).map_err(|_| no_instance())?;
        let (label, before) = (format!("Apply to {}", path.file_name()), source.history.position());
        let applied = scene.transact(&label, |scene| {
            source.transact(&label, |source| {
                copy_override(scene, source, one)?;
                scene.take_away(&[one])
            })
        });
        if applied.is_ok() && source.history.position() != before {
            self.unsaved_applies.push([scene.id(), source.id()]);
            self.joints.push([scene, source].map(|d| (d.id(), d.history.position())));
        } else if let Some(source) = self.documents.pop_if(|_| !was_open) {
            self.keep_if_joined(source);
        }
        self.publish();
        applied
    }

    /// Writes a new scene that inherits from the instance's and has its overrides, and makes the
    /// instance one of that. Undo restores the instance, and leaves the file.
    pub fn save_as_variant(&mut self, instance: RecordId, path: &str) -> Result<ProjectPath> {
        let path = self.unused_path(path, "scene")?;
        let document = self.active_mut();
        document.finish_gesture();
        let instance = document.instance_of(instance).ok_or_else(no_instance)?.0;
        let (variant, scene) = Split::new(&document.records, instance).into_scenes(&path)?;
        self.write_new(&path, &file::write_records(&variant))?;
        self.files.note_saved(&self.library, &path);
        self.active_mut().transact("Save as Variant", |document| {
            document.replace_records(scene)?;
            document.drop_unused_resources(variant.resources.into_keys().collect());
            document.selection = [instance].into_iter().collect();
            Ok(path)
        })
    }

    /// A path that was typed, with its extension, unless a file or an open scene has it.
    pub(super) fn unused_path(&self, typed: &str, extension: &str) -> Result<ProjectPath> {
        let stem = typed.strip_suffix(&format!(".{extension}")).unwrap_or(typed);
        let path = ProjectPath::new(&format!("{stem}.{extension}"))?;
        if self.library.file(&path).symlink_metadata().is_ok() || self.document_at(&path).is_some()
        {
            refuse!("{path} is there already");
        }
        Ok(path)
    }
}

fn no_instance() -> Error {
    Error::new("that node is not an instance")
}

fn copy_override(scene: &mut Document, source: &mut Document, one: Override) -> Result<()> {
    let instance = scene.instance_of(one.record).ok_or_else(no_instance)?.0;
    let inner = if one.record == instance { "." } else { &scene.records[one.record].name };
    let target = record_at(source, inner)?;
    let value = match one.part {
        Overridden::Property(name) => {
            let states = scene.inspect(Holder::Node(one.record))?.properties;
            match states.into_iter().find(|state| state.property.name == name) {
                Some(state) => state.problem.map_or(Ok(state.value), |why| Err(Error::new(why)))?,
                None => refuse!("the node's class has no property {name}"),
            }
        }
        Overridden::Meta(name) => {
            scene.mirror.revive(scene.meta(one.record, name).ok_or_else(no_node)?)
        }
        Overridden::Group(group) => return source.set_in_group(target, group, true),
        Overridden::Child(_) => refuse!("an added node is moved by cutting and pasting it"),
    };
    let top = scene.mirror.node(instance).ok_or_else(no_node)?;
    let root = source.mirror.node(source.records.root()).ok_or_else(no_node)?;
    let value = value.try_map_refs(&mut |handle| {
        let Handle::Node(node) = handle else { return Ok(Value::Ref(handle.clone())) };
        let path = scene.mirror.tree().path_between(top, *node).filter(|p| !p.starts_with(".."));
        match path.and_then(|path| source.mirror.tree().find_node(root, &path)) {
            Some(twin) => Ok(Value::Ref(Handle::Node(twin))),
            None => refuse!(
                "it refers to \"{}\", which {} does not have",
                scene.mirror.tree()[*node].name(),
                source.title()
            ),
        }
    })?;
    match one.part {
        Overridden::Property(name) => source.set_property(Holder::Node(target), name, value),
        Overridden::Meta(name) => source.set_meta(target, name, Some(value)),
        Overridden::Group(_) | Overridden::Child(_) => Ok(()),
    }
}

/// The record that sets the node at `path`. A node inside an instance gains one if it has none.
fn record_at(document: &mut Document, path: &str) -> Result<RecordId> {
    let (mirror, records) = (&document.mirror, &document.records);
    let node = mirror.node(records.root()).and_then(|root| mirror.tree().find_node(root, path));
    let Some(node) = node else { refuse!("{} has no node \"{path}\"", document.title()) };
    if let Some(id) = records.descendants(records.root()).find(|&id| mirror.node(id) == Some(node))
    {
        return Ok(id);
    }
    let link = mirror.link_to(node).ok_or_else(no_node)?;
    Ok(document.rewrite(|records| add_change(records, link.record, &link.rest)))
}
