//! What a node has besides its properties: metadata, groups and connections.

use pyssel_scene::{
    ConnectionRecord, Fields, NodeLink, RecordId, Result, Stored, Symbol, Type, Value,
};

use crate::edit::Edit;
use crate::{Document, Holder};

impl Document {
    /// The scene's own metadata of a node.
    pub fn meta(&self, id: RecordId, name: Symbol) -> Option<&Stored> {
        self.records[id].meta().iter().find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    /// Sets or removes metadata, within the open gesture if there is one.
    pub fn set_meta(&mut self, id: RecordId, name: Symbol, mut value: Option<Value>) -> Result<()> {
        if let Some(value) = &mut value
            && !Type::Any.conform(value)
        {
            return Err(Type::Any.refusal(format_args!("the metadata {name}"), value));
        }
        self.within_gesture(format_args!("Set {}", name.name()), |document| {
            let stored = value.map(|value| document.store(&value, Holder::Node(id))).transpose()?;
            let mut meta: Fields<_> = document.records[id].meta().iter().cloned().collect();
            meta.set(name, stored);
            document.edit(Edit::Meta(id, meta));
            Ok(())
        })
    }

    /// Whether clicks in the viewport pass through the node.
    pub fn is_locked(&self, id: RecordId) -> bool {
        self.has_mark(id, Self::LOCK)
    }

    /// Whether a click on any node under it selects this one.
    pub fn is_grouped(&self, id: RecordId) -> bool {
        self.has_mark(id, Self::GROUP)
    }

    pub fn set_locked(&mut self, ids: &[RecordId], locked: bool) -> Result<()> {
        self.set_marks(ids, Self::LOCK, locked, if locked { "Lock" } else { "Unlock" })
    }

    pub fn set_grouped(&mut self, ids: &[RecordId], grouped: bool) -> Result<()> {
        self.set_marks(ids, Self::GROUP, grouped, if grouped { "Group" } else { "Ungroup" })
    }

    /// Adds a node to a group, or takes it out of one that this scene put it in.
    pub fn set_in_group(&mut self, id: RecordId, group: Symbol, is_member: bool) -> Result<()> {
        let mut groups = self.records[id].groups().to_vec();
        if groups.contains(&group) != is_member {
            groups.retain(|other| *other != group);
            groups.extend(is_member.then_some(group));
        }
        self.within_gesture(
            if is_member { "Add to Group" } else { "Remove from Group" },
            |document| {
                document.edit(Edit::Groups(id, groups));
                Ok(())
            },
        )
    }

    /// Makes a persistent connection, unless the scene has it. The handler need not exist yet.
    pub fn connect(
        &mut self,
        source: NodeLink,
        signal: Symbol,
        target: NodeLink,
        handler: Symbol,
    ) -> Result<()> {
        let (new, mut all) = (
            ConnectionRecord { source, signal, target, handler },
            self.records.connections.clone(),
        );
        all.extend((!all.contains(&new)).then_some(new));
        self.set_connections("Connect", all)
    }

    pub fn disconnect(&mut self, connection: &ConnectionRecord) -> Result<()> {
        let others = self.records.connections.iter().filter(|other| *other != connection);
        self.set_connections("Disconnect", others.cloned().collect())
    }

    const LOCK: &str = "edit-lock";
    const GROUP: &str = "edit-group";

    fn has_mark(&self, id: RecordId, mark: &str) -> bool {
        // An editable child has its own scene's marks too.
        if let Some(node) = self.mirror.node(id).filter(|_| self.is_inner(id)) {
            return self.mirror.tree()[node].meta(mark).is_some_and(|value| !value.is_nil());
        }
        !self.records[id].meta().is_empty()
            && self.meta(id, mark.into()).is_some_and(|value| !value.is_nil())
    }

    fn set_marks(&mut self, ids: &[RecordId], mark: &str, is_set: bool, label: &str) -> Result<()> {
        self.transact(label, |document| {
            ids.iter().try_for_each(|&id| {
                if document.has_mark(id, mark) == is_set {
                    return Ok(());
                }
                document.set_meta(id, mark.into(), None)?;
                if document.has_mark(id, mark) == is_set {
                    return Ok(());
                }
                document.set_meta(
                    id,
                    mark.into(),
                    Some(if is_set { Value::True } else { Value::Nil }),
                )
            })
        })
    }

    fn set_connections(&mut self, label: &str, connections: Vec<ConnectionRecord>) -> Result<()> {
        self.within_gesture(label, |document| {
            document.edit(Edit::Connections(connections));
            Ok(())
        })
    }
}
