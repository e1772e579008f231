//! What waits until all of a scene's nodes are made: values that hold nodes, and connections.

use super::{Builder, Expansion, Slot};
use crate::file::Subject;
use crate::nodes::Handler;
use crate::{Error, NodeId, NodeLink, Nodes, Persist, RecordId, Result, Stored, WarningKind};

impl Expansion<'_> {
    fn find(&self, nodes: &Nodes, link: &NodeLink) -> Option<NodeId> {
        nodes.find_written(self.made[link.record.index()]?, &link.rest)
    }
}

impl Builder<'_> {
    pub(super) fn set_waiting(
        &mut self,
        scene: &Expansion,
        id: RecordId,
        node: NodeId,
        slot: Slot,
        stored: &Stored,
    ) -> Result<()> {
        let mut dangling = None;
        let mut value = scene.linked.revive(stored, &mut |link| {
            scene.find(self.nodes, link).or_else(|| {
                dangling = Some(scene.records.link_path(id, link));
                None
            })
        });
        let entry = self.nodes.slot_mut(node);
        let name = match slot {
            Slot::Property(property) => {
                if property.value_type.conform(&mut value) {
                    self.node_properties.push((node, property, value));
                }
                property.name
            }
            Slot::Meta(name) => {
                entry.rare_mut().meta.set(name, Some(value));
                name
            }
            Slot::Kept(name) => {
                let kept = entry.rare_mut().placeholder.as_mut();
                kept.map(|placeholder| placeholder.fields.set(name, Some(value)));
                name
            }
        };
        let Some(path) = dangling else { return Ok(()) };
        let error = Error::new(format!("{name} holds the node \"{path}\", which is not there"));
        self.report_on(scene, WarningKind::SceneDataDropped, error, id, Some(name))
    }

    pub(super) fn connect(&mut self, scene: &Expansion, index: usize) -> Result<()> {
        let record = &scene.records.connections[index];
        let problem =
            |cause| scene.linked.locate(Error::new(cause), Subject::Connection(index), None);
        let ends =
            [&record.source, &record.target].map(|end| scene.find(self.nodes, end).ok_or(end));
        let (source, target) = match ends {
            [Ok(source), Ok(target)] => (source, target),
            [Err(end), _] | [_, Err(end)] => {
                let path = scene.records.link_path(scene.records.root(), end);
                let error =
                    problem(format!("a connection has the node \"{path}\", which is not there"));
                return self.report(WarningKind::SceneDataDropped, error);
            }
        };
        let (from, to) = (&self.nodes[source], &self.nodes[target]);
        let signal = from.class.signal(record.signal).map(|signal| signal.name);
        let function = self.registry.handler(to.class, record.handler);
        if signal.is_none() && !from.is_placeholder() {
            let error = problem(format!("{} has no signal {}", from.class.name, record.signal));
            self.report(WarningKind::BrokenConnection, error)?;
        } else if function.is_none() && !to.is_placeholder() {
            let error = problem(format!(
                "{} is no function, and no method of {}",
                record.handler, to.class.name
            ));
            self.report(WarningKind::BrokenConnection, error)?;
        }
        let handler = Handler::Named { target, name: record.handler, function };
        self.nodes.push_connection(source, signal.unwrap_or(record.signal), Persist::Yes, handler);
        Ok(())
    }
}
