//! Signals of resources. Trees on several threads may share a resource, so each tree keeps its
//! own connections to it, and only they hear what is emitted through that tree.

use std::rc::Rc;

use super::Tree;
use crate::{NodeId, Resource, Result, SignalInfo, Symbol, Value, refuse};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ResourceConnectionId(u64);

#[derive(Default)]
pub(super) struct ResourceConnections {
    /// Oldest first.
    list: Vec<Listener>,
    made: u64,
}

type Handler = Rc<dyn Fn(&mut Tree, &[Value]) -> Result<()>>;

struct Listener {
    id: ResourceConnectionId,
    source: Resource,
    signal: Symbol,
    target: Option<NodeId>,
    handler: Handler,
}

impl Tree {
    /// Has a resource's signal call `handler`, which runs as one of `target`'s callbacks if there
    /// is one. The connection keeps the resource alive, and ends with the target.
    pub fn connect_resource(
        &mut self,
        source: &Resource,
        signal: impl Into<Symbol>,
        target: impl Into<Option<NodeId>>,
        handler: impl Fn(&mut Tree, &[Value]) -> Result<()> + 'static,
    ) -> Result<ResourceConnectionId> {
        let (signal, target) = (signal_info(source, signal.into())?.name, target.into());
        target.map(|target| self.entry(target)).transpose()?;
        let ResourceConnections { list, made } = &mut self.resource_connections;
        // Those of freed targets make room, so the list follows the living ones.
        if list.len() == list.capacity() {
            list.retain(|listener| listener.target.is_none_or(|id| !self.nodes.is_freed(id)));
            list.reserve(list.len());
        }
        *made += 1;
        let id = ResourceConnectionId(*made);
        list.push(Listener {
            id,
            source: source.clone(),
            signal,
            target,
            handler: Rc::new(handler),
        });
        Ok(id)
    }

    /// Ends a connection, even in the middle of an emit. Returns whether it was there.
    pub fn disconnect_resource(&mut self, id: ResourceConnectionId) -> bool {
        let list = &mut self.resource_connections.list;
        list.binary_search_by_key(&id, |listener| listener.id).map(|at| list.remove(at)).is_ok()
    }

    /// As [`Self::emit_signal`], for a resource.
    pub fn emit_resource_signal(
        &mut self,
        source: &Resource,
        signal: impl Into<Symbol>,
        arguments: &[Value],
    ) -> Result<()> {
        let SignalInfo { name, arguments: wanted, .. } = signal_info(source, signal.into())?;
        if arguments.len() != wanted.len() {
            refuse!("{name} has {} arguments; not {}.", wanted.len(), arguments.len());
        }
        for ((argument, value_type), value) in wanted.iter().zip(arguments) {
            if !value_type.conform(&mut value.clone()) {
                return Err(value_type.refusal(format_args!("{name}'s {argument}"), value));
            }
        }
        let (mut last, newest) = (0, self.resource_connections.made);
        loop {
            // A handler may have changed the list.
            let list = &self.resource_connections.list;
            let rest = list[list.partition_point(|listener| listener.id.0 <= last)..].iter();
            let mut rest = rest.take_while(|listener| listener.id.0 <= newest);
            let Some(next) = rest.find(|l| l.source == *source && l.signal == *name) else {
                return Ok(());
            };
            last = next.id.0;
            let handler = next.handler.clone();
            self.run_for(next.target, name.name(), |tree| handler(tree, arguments));
        }
    }
}

fn signal_info(source: &Resource, name: Symbol) -> Result<&'static SignalInfo> {
    let Some(info) = source.class().signal(name) else {
        refuse!("{} has no signal {}", source.class_name(), name.name());
    };
    Ok(info)
}
