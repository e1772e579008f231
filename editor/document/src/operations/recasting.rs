//! Operations that change what a node is: its class, or its being the root.

use glam::DAffine2;
use pyssel_scene::{
    Class, ClassKind, NodeLink, RecordId, RecordKind, Records, Result, Value, refuse,
};

use super::naming::Namer;
use super::transfer::{adopt, relink_scene};
use crate::Document;
use crate::edit::Edit;
use crate::inner_nodes::EDITABLE_CHILDREN;

impl Document {
    /// Refuses a selection in which some node's class is another scene's to choose.
    pub fn check_class_can_change(&self) -> Result<()> {
        for &id in self.selection.ids() {
            self.check_own(id, "given another class")?;
            if let Some(scene) = self.source_scene(id) {
                refuse!("\"{}\" has its class from {scene}; make it local first", self.name_of(id));
            }
        }
        Ok(())
    }

    /// Gives the selected nodes another class. Values that it has no property for stay in the file.
    pub fn change_class(&mut self, class: &Class) -> Result<()> {
        if class.kind != ClassKind::Node {
            refuse!("{} is not a node class", class.name);
        }
        self.check_class_can_change()?;
        let kind = RecordKind::Class(class.name);
        if self.selection.ids().iter().all(|&id| self.records[id].kind == kind) {
            return Ok(());
        }
        let mut records = self.records().clone();
        self.selection.ids().iter().for_each(|&id| records[id].kind = kind);
        self.transact("Change Class", |document| document.replace_records(records))
    }

    /// Makes a node the root, with the old root as its last child. Nothing moves in the world.
    pub fn make_root(&mut self, id: RecordId) -> Result<()> {
        self.check_own(id, "made the root")?;
        let Some(parent) = self.records[id].parent else {
            refuse!("\"{}\" is the root already", self.name_of(id));
        };
        let (old_root, old_space) = (self.records.root(), self.parent_transform(id));
        let mut records = self.records().clone();
        if self.has_editable_children(old_root) {
            records[old_root].meta_mut().set(EDITABLE_CHILDREN.into(), Some(Value::True));
        }
        records[old_root].name = Namer::default().claim(self, id, &self.records[old_root].name);
        records[parent].children.retain(|&child| child != id);
        records[id].parent = None;
        records.set_root(id);
        adopt(&mut records, id, vec![old_root]);
        // A path out of the scene starts at whichever node is its root.
        relink_scene(&mut records, |link| match link.rest.split('/').next() {
            Some("..") => NodeLink { record: id, rest: link.rest.clone() },
            _ => link.clone(),
        });
        // A root and its only child may be alike in all things, and then swap without a trace.
        let if_alike = (self.records[id].name == self.records[old_root].name).then(|| self.text());
        self.transact("Make Root", |document| {
            document.selection = [id].into_iter().collect();
            document.replace_records(records)?;
            document.stay_in_world(id, old_space)?;
            document.stay_in_world(old_root, DAffine2::IDENTITY)?;
            if if_alike.is_some_and(|before| before == document.text()) {
                refuse!("it is just like the root, so that would change nothing");
            }
            Ok(())
        })
    }

    /// Takes a changed clone of the records, in which ids mean what they did.
    pub(super) fn replace_records(&mut self, records: Records) -> Result<()> {
        let used = self.resources_in_use();
        self.edit(Edit::All(Box::new(records)));
        self.standardize();
        self.drop_unused_resources(used);
        self.check_limits()
    }
}
