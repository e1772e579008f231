//! Adding, renaming, moving and deleting nodes.

use std::sync::Arc;

use pyssel_scene::{
    Class, ClassKind, ProjectPath, Record, RecordId, RecordKind, ResourceStore, Result, check_name,
    refuse,
};
use rustc_hash::FxHashSet;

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
        self.within_gesture(format_args!("Add {}", class.name.name()), |document| {
            document.add_record(parent, RecordKind::Class(class.name))
        })
    }

    /// Adds an instance of a scene file, and selects it.
    pub fn add_instance(&mut self, parent: RecordId, path: &ProjectPath) -> Result<RecordId> {
        self.check_no_loop(path)?;
        self.mirror.tree().library().scene(path)?;
        self.within_gesture(format_args!("Instance {}", path.file_name()), |document| {
            let mut store = ResourceStore::of(&document.records, &document.mirror.linked);
            let number = store.file(path, None)?;
            document.add_resources(store.added);
            document.add_record(parent, RecordKind::Instance(number))
        })
    }

    /// Renames a node. If a sibling has that name, it is numbered.
    pub fn rename(&mut self, id: RecordId, name: &str) -> Result<()> {
        self.check_own(id, "renamed")?;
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
            Destination::After(sibling) if self.is_inner(sibling) => 0,
            Destination::Before(sibling) => self.place_of(sibling)?.1,
            Destination::After(sibling) => self.place_of(sibling)?.1 + 1,
            Destination::LastUnder(_) => siblings.len(),
        };
        let moving: FxHashSet<_> = tops.iter().copied().collect();
        let [before, after] = [&siblings[..start], &siblings[start..]]
            .map(|part| part.iter().filter(|id| !moving.contains(id)));
        let order: Vec<_> = before.chain(&tops).chain(after).copied().collect();
        let newcomers = tops.iter().filter(|&&id| self.records[id].parent != Some(parent));
        let newcomers: Vec<_> = newcomers.map(|&id| (id, self.parent_transform(id))).collect();
        self.transact("Move in the tree", |document| {
            let mut namer = Namer::default();
            let names: Vec<_> = newcomers
                .iter()
                .map(|&(id, _)| {
                    Edit::Name(id, namer.claim(document, parent, &document.records[id].name))
                })
                .collect();
            let mut lists = document.lists_around(&tops);
            lists.retain(|(other, _)| *other != parent);
            lists.iter_mut().for_each(|(_, children)| children.retain(|id| !moving.contains(id)));
            lists.push((parent, order));
            // Named first, so that the tree need not number them as they arrive, or as they return.
            names.into_iter().for_each(|name| document.edit(name));
            document.edit(Edit::Children(lists));
            document.stay_in_world(&newcomers)?;
            document.check_limits()
        })
    }

    /// The parent that the selection would get, or why it cannot go there.
    pub fn check_destination(&self, destination: Destination) -> Result<RecordId> {
        let parent = match destination {
            Destination::After(sibling) if self.is_last_inner(sibling) => {
                self.shown_parent(sibling)
            }
            Destination::Before(sibling) | Destination::After(sibling) => {
                if self.is_inner(sibling) {
                    refuse!("an instance's own nodes come first, in their scene's order");
                }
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

    fn is_last_inner(&self, id: RecordId) -> bool {
        let parent = self.is_inner(id).then(|| self.shown_parent(id)).flatten();
        let siblings = parent.map(|parent| self.shown_children(parent)).unwrap_or_default();
        siblings.into_iter().rfind(|&other| self.is_inner(other)) == Some(id)
    }

    /// Swaps each selected node with the unselected sibling before it, or after it.
    pub fn shift_selection(&mut self, later: bool) -> Result<()> {
        let tops = self.movable_selection("moved")?;
        let moving: FxHashSet<_> = tops.iter().copied().collect();
        self.transact(if later { "Move down" } else { "Move up" }, |document| {
            document.rearrange(&tops, |children| {
                let last = children.len() - 1;
                for step in 1..=last {
                    let (from, to) =
                        if later { (last - step, last - step + 1) } else { (step, step - 1) };
                    if moving.contains(&children[from]) && !moving.contains(&children[to]) {
                        children.swap(from, to);
                    }
                }
            });
            Ok(())
        })
    }

    pub(super) fn movable_selection(&self, verb: &str) -> Result<Vec<RecordId>> {
        if self.selection.contains(self.records.root()) {
            refuse!("the scene's root cannot be {verb}");
        }
        self.own_selection(verb)
    }

    /// The selection's tops, unless one of them is an instance's and not this scene's.
    pub(super) fn own_selection(&self, verb: &str) -> Result<Vec<RecordId>> {
        let tops = self.selection.tops(&self.records);
        tops.iter().try_for_each(|&id| self.check_own(id, verb)).map(|()| tops)
    }

    /// Changes the children of each parent of `ids`, in one edit.
    pub(crate) fn rearrange(&mut self, ids: &[RecordId], change: impl Fn(&mut Vec<RecordId>)) {
        let mut lists = self.lists_around(ids);
        lists.iter_mut().for_each(|(_, children)| change(children));
        self.edit(Edit::Children(lists));
    }

    /// Each parent of `ids` once, with its children.
    fn lists_around(&self, ids: &[RecordId]) -> Vec<(RecordId, Vec<RecordId>)> {
        let mut seen = FxHashSet::default();
        let parents = ids.iter().filter_map(|&id| self.records[id].parent);
        parents
            .filter(|&id| seen.insert(id))
            .map(|id| (id, self.records[id].children.clone()))
            .collect()
    }

    fn place_of(&self, id: RecordId) -> Result<(RecordId, usize)> {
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
}
