//! Adding, renaming, moving and deleting nodes.

use std::sync::Arc;

use glam::{DAffine2, DVec2};
use pyssel_scene::{
    Class, ClassKind, Fields, Link, ProjectPath, Record, RecordId, RecordKind, ResourceStore,
    Result, Stored, Symbol, Typed, Value, check_name, refuse,
};
use pyssel_scene_2d::{CanvasItem, Node2D, Tree2D};
use rustc_hash::FxHashSet;

use super::naming::Namer;
use super::no_node;
use crate::edit::Edit;
use crate::{Document, Holder};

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

    /// Deletes the selected nodes, with their connections and the references to them.
    pub fn delete_selection(&mut self) -> Result<()> {
        let tops = self.movable_selection("deleted")?;
        self.transact("Delete", |document| {
            let records = &document.records;
            let doomed: FxHashSet<_> =
                tops.iter().flat_map(|&top| records.descendants(top)).collect();
            let ends_live = |ends: [RecordId; 2]| !ends.iter().any(|end| doomed.contains(end));
            let connections = records
                .connections
                .iter()
                .filter(|c| ends_live([c.source.record, c.target.record]));
            let mut edits = vec![Edit::Connections(connections.cloned().collect())];
            let holders = records.descendants(records.root()).filter(|id| !doomed.contains(id));
            for id in holders.filter(|&id| records[id].values().any(Value::holds_node)) {
                edits.push(Edit::Fields(id, without_links(&records[id].fields, &doomed)));
                edits.push(Edit::Meta(id, without_links(records[id].meta(), &doomed)));
            }
            // Last first, so that no sibling has to close a gap that the next deletion widens.
            edits.extend(tops.iter().rev().map(|&top| Edit::Place(top, None)));
            edits.into_iter().for_each(|edit| document.edit(edit));
            document.selection = Default::default();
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

    /// From the space that a node's position is in to the world.
    pub fn parent_transform(&self, id: RecordId) -> DAffine2 {
        let tree = self.mirror.tree();
        let parent = self.mirror.node(id).and_then(|node| tree[node].parent());
        let item = parent.filter(|&parent| tree.get::<CanvasItem>(parent).is_some());
        item.map_or(DAffine2::IDENTITY, |parent| tree.global_transform(parent))
    }

    /// The authored position, rotation and scale of a 2D node.
    pub fn pose(&mut self, id: RecordId) -> Option<Node2D> {
        self.mirror.tree().get::<Node2D>(self.mirror.node(id)?)?;
        let properties = self.inspect(Holder::Node(id)).ok()?.properties;
        let value = |name: &str| {
            Some(properties.iter().find(|state| state.property.name.name() == name)?.value.clone())
        };
        let (position, scale) =
            (DVec2::from_value(value("position")?)?, DVec2::from_value(value("scale")?)?);
        Some(Node2D { rotation: value("rotation")?.as_real()?, scale, ..Node2D::at(position) })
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

    /// Gives a node the pose that it has after `change` of its parent's space.
    fn keep_pose(&mut self, id: RecordId, pose: &Node2D, change: DAffine2) -> Result<()> {
        const ROUNDING: f64 = 1e-9;
        let tidy = |x: f64| (x / ROUNDING).round() / (1.0 / ROUNDING).round();
        let (holder, moved) = (Holder::Node(id), change * pose.transform());
        if !moved.translation.abs_diff_eq(pose.position, ROUNDING) {
            self.set_property(holder, "position", Value::Vector(moved.translation.map(tidy)))?;
        }
        if !change.matrix2.abs_diff_eq(glam::DMat2::IDENTITY, ROUNDING)
            && moved.matrix2.determinant() != 0.0
        {
            let (scale, rotation, _) = moved.to_scale_angle_translation();
            self.set_property(holder, "rotation", Value::Double(tidy(rotation)))?;
            self.set_property(holder, "scale", Value::Vector(scale.map(tidy)))?;
        }
        Ok(())
    }
}

/// `fields` less those that hold one of `doomed`, and with lists less those items.
fn without_links(fields: &[(Symbol, Stored)], doomed: &FxHashSet<RecordId>) -> Fields<Stored> {
    fn without(value: &Stored, doomed: &FxHashSet<RecordId>) -> Option<Stored> {
        match value {
            Value::Ref(Link::Node(link)) if doomed.contains(&link.record) => None,
            Value::List(items) => {
                Some(Value::List(items.iter().filter_map(|item| without(item, doomed)).collect()))
            }
            _ => Some(value.clone()),
        }
    }
    fields.iter().filter_map(|(name, value)| Some((*name, without(value, doomed)?))).collect()
}
