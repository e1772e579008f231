//! Who listens to a node's signals. Emitting is the tree's part.

use std::sync::Arc;

use super::{NodeId, Nodes};
use crate::{Function, Result, Symbol, Tree, Value};

/// Whether a saved scene keeps a connection.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Persist {
    No,
    Yes,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ConnectionId {
    pub(crate) source: NodeId,
    /// Grows with each connection made, so an emit can find its place in a list that changed.
    pub(crate) serial: u64,
}

#[derive(Clone)]
pub struct Connection {
    pub id: ConnectionId,
    pub signal: Symbol,
    pub persist: Persist,
    pub(crate) handler: Handler,
}

pub(crate) type Closure = Arc<dyn Fn(&mut Tree, &[Value]) -> Result<()> + Send + Sync>;

#[derive(Clone)]
pub(crate) enum Handler {
    /// `function` is `None` if nothing has that name; the connection is still saved.
    Named {
        target: NodeId,
        name: Symbol,
        function: Option<Function>,
    },
    Closure(Closure),
}

impl Connection {
    /// The target and the name of its handler, unless a closure handles the signal.
    pub fn named_handler(&self) -> Option<(NodeId, Symbol)> {
        match self.handler {
            Handler::Named { target, name, .. } => Some((target, name)),
            Handler::Closure(_) => None,
        }
    }

    fn is_live(&self, nodes: &Nodes) -> bool {
        self.named_handler().is_none_or(|(target, _)| !nodes.is_freed(target))
    }
}

impl Nodes {
    /// The connections from a node's signals, oldest first.
    pub fn signal_connections(&self, source: NodeId) -> impl Iterator<Item = &Connection> {
        let all = self.try_entry(source).map_or(&[][..], |entry| entry.connections());
        all.iter().filter(|connection| connection.is_live(self))
    }

    /// Those that may lead to `target`. A new listener need not look through a crowd of old ones.
    pub(crate) fn connections_since_listening(
        &self,
        source: NodeId,
        target: NodeId,
    ) -> &[Connection] {
        let all = self.slot(source).connections();
        let first = self.slot(target).rare.as_ref().and_then(|rare| rare.first_listened);
        first.map_or(&[], |first| &all[all.partition_point(|c| c.id.serial < first)..])
    }

    /// Ends a connection, even in the middle of an emit. Returns whether it was there.
    pub fn disconnect(&mut self, id: ConnectionId) -> bool {
        let Ok(entry) = self.entry_mut(id.source) else { return false };
        let connections = &mut entry.rare_mut().connections;
        let found = connections.binary_search_by_key(&id.serial, |connection| connection.id.serial);
        found.map(|index| connections.remove(index)).is_ok()
    }

    pub(crate) fn push_connection(
        &mut self,
        source: NodeId,
        signal: Symbol,
        persist: Persist,
        handler: Handler,
    ) -> ConnectionId {
        self.connections_made += 1;
        let id = ConnectionId { source, serial: self.connections_made };
        if let Handler::Named { target, .. } = handler {
            self.slot_mut(target).rare_mut().first_listened.get_or_insert(id.serial);
        }
        let mut connections = std::mem::take(&mut self.slot_mut(source).rare_mut().connections);
        // A freed target does not know its sources. They forget it instead of growing.
        if connections.len() == connections.capacity() {
            connections.retain(|connection| connection.is_live(self));
            connections.reserve(connections.len());
        }
        connections.push(Connection { id, signal, persist, handler });
        self.slot_mut(source).rare_mut().connections = connections;
        id
    }
}
