//! Adding, renaming, moving and deleting nodes.

use std::sync::Arc;

use pyssel_scene::{
    Class, ClassKind, ProjectPath, Record, RecordId, RecordKind, ResourceStore, Result, check_name,
    refuse,
};

use super::naming::Namer;
use super::no_node;
use crate::Document;
use crate::edit::Edit;

/// Where moved nodes go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    Before(RecordId),
    After(RecordId),
    LastUnder(RecordId),
}

impl Document {
    /// Where a new node goes: under the selected node, or under the root if there is none.
    pub fn parent_for_new_node(&self) -> RecordId {
        self.selection.last().unwrap_or(self.records.root())
    }

    /// Adds a node of `class`, and selects it.
    pub fn add_node(&mut self, parent: RecordId, class: &Class) -> Result<RecordId> {
        if class.kind != ClassKind::Node {
            refuse!("{} is not a node class", class.name);
        }
        self.within_gesture(&format!("Add {}", class.name.name()), |document| {
            document.add_record(parent, RecordKind::Class(class.name))
        })
    }

    /// Adds an instance of a scene file, and selects it.
    pub fn add_instance(&mut self, parent: RecordId, path: &ProjectPath) -> Result<RecordId> {
        if Some(path) == self.path() {
            refuse!("a scene cannot hold an instance of itself");
        }
        let scene = self.mirror.tree().library().scene(path)?;
        if let Some((own, chain)) = self.path().and_then(|own| Some((own, scene.chain_to(own)?))) {
            refuse!("a scene cannot hold an instance of itself: {own} → {chain}");
        }
        self.within_gesture(&format!("Instance {}", path.file_name()), |document| {
            let mut store = ResourceStore::of(&document.records, &document.mirror.linked);
            let number = store.file(path, None)?;
            document.add_resources(store);
            document.add_record(parent, RecordKind::Instance(number))
        })
    }

    /// Renames a node. If a sibling has that name, it is numbered.
    pub fn rename(&mut self, id: RecordId, name: &str) -> Result<()> {
        check_name(name)?;
        let name = match self.records[id].parent {
            _ if self.records[id].name == name => return Ok(()),
            Some(parent) => Namer::default().claim(self, parent, name),
            None => name.into(),
        };
        self.transact("Rename", |document| {
            document.edit(Edit::Name(id, name));
            Ok(())
        })
    }

    /// Moves the selected nodes in the tree. In the world they stay where they are.
    pub fn move_selection(&mut self, destination: Destination) -> Result<()> {
        let tops = self.movable_selection("moved")?;
        let parent = self.check_destination(destination)?;
        let siblings = &self.records[parent].children;
        let start = match destination {
            Destination::Before(sibling) => self.place_of(sibling)?.1,
            Destination::After(sibling) => self.place_of(sibling)?.1 + 1,
            Destination::LastUnder(_) => siblings.len(),
        };
        let before = siblings[start..].iter().copied().find(|&id| !self.selection.contains(id));
        let end =
            before.map_or(Ok(siblings.len()), |next| self.place_of(next).map(|place| place.1))?;
        if siblings[..end].ends_with(&tops) {
            return Ok(());
        }
        self.transact("Move in the tree", |document| {
            let mut namer = Namer::default();
            for top in tops {
                document.move_before(top, parent, before, &mut namer)?;
            }
            document.check_limits()
        })
    }

    /// The parent that the selection would get, or why it cannot go there.
    pub fn check_destination(&self, destination: Destination) -> Result<RecordId> {
        let parent = match destination {
            Destination::Before(sibling) | Destination::After(sibling) => {
                self.records[sibling].parent
            }
            Destination::LastUnder(parent) => Some(parent),
        };
        let Some(parent) = parent else { refuse!("nothing can stand beside the root") };
        if self.records.ancestry(parent).any(|id| self.selection.contains(id)) {
            refuse!("a node cannot be moved under itself");
        }
        Ok(parent)
    }

    /// Swaps each selected node with the unselected sibling before it, or after it.
    pub fn shift_selection(&mut self, later: bool) -> Result<()> {
        let mut tops = self.movable_selection("moved")?;
        if later {
            tops.reverse();
        }
        self.transact(if later { "Move down" } else { "Move up" }, |document| {
            for top in tops {
                let (parent, index) = document.place_of(top)?;
                let index = if later { index + 1 } else { index.wrapping_sub(1) };
                if document.records[parent]
                    .children
                    .get(index)
                    .is_some_and(|&id| !document.selection.contains(id))
                {
                    document.edit(Edit::Place(top, Some((parent, index))));
                }
            }
            Ok(())
        })
    }

    pub(super) fn movable_selection(&self, verb: &str) -> Result<Vec<RecordId>> {
        if self.selection.contains(self.records.root()) {
            refuse!("the scene's root cannot be {verb}");
        }
        Ok(self.selection.tops(&self.records))
    }

    pub(super) fn place_of(&self, id: RecordId) -> Result<(RecordId, usize)> {
        let parent = self.records[id].parent.ok_or_else(no_node)?;
        Ok((
            parent,
            self.records[parent]
                .children
                .iter()
                .rposition(|&child| child == id)
                .ok_or_else(no_node)?,
        ))
    }

    /// Refuses a scene that could be saved but not opened again.
    pub(super) fn check_limits(&mut self) -> Result<()> {
        let library = self.mirror.tree().library().clone();
        library.link(
            &self.records,
            &mut self.mirror.linked,
            self.records.root(),
            self.path.as_ref(),
        )
    }

    fn add_record(&mut self, parent: RecordId, kind: RecordKind) -> Result<RecordId> {
        let name = Namer::default().claim(self, parent, &self.records.default_name(kind));
        let id = Arc::make_mut(&mut self.records).add(Record::new(kind, name));
        self.edit(Edit::Place(id, Some((parent, self.records[parent].children.len()))));
        self.selection = [id].into_iter().collect();
        self.check_limits().map(|()| id)
    }

    fn move_before(
        &mut self,
        id: RecordId,
        parent: RecordId,
        before: Option<RecordId>,
        namer: &mut Namer,
    ) -> Result<()> {
        let (old_parent, old_index) = self.place_of(id)?;
        let index = before.map_or(Ok(self.records[parent].children.len()), |next| {
            self.place_of(next).map(|p| p.1)
        })?;
        if old_parent == parent {
            self.edit(Edit::Place(id, Some((parent, index - usize::from(old_index < index)))));
            return Ok(());
        }
        let (name, old_space) =
            (namer.claim(self, parent, &self.records[id].name), self.parent_transform(id));
        self.edit(Edit::Place(id, Some((parent, index))));
        self.edit(Edit::Name(id, name));
        let change = self.parent_transform(id).inverse() * old_space;
        match self.pose(id) {
            Some(pose) if change.is_finite() => self.keep_pose(id, &pose, change),
            _ => Ok(()),
        }
    }
}
