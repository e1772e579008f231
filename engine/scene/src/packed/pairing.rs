use rustc_hash::FxHashMap;

use crate::{Branch, NodeId, Nodes, Value};

/// Pairs the nodes that an instance made with their twins in a new instance of its scene. Pairs go
/// by origin, so they hold for nodes that have been renamed since.
pub(crate) struct Pairing {
    twins: FxHashMap<NodeId, NodeId>,
    /// By the twin's slot.
    actual: Vec<Option<NodeId>>,
}

impl Pairing {
    pub fn new(fresh: &Branch, nodes: &Nodes, top: NodeId) -> Self {
        let key = |id| Some(((nodes[id].owner()?, nodes[id].origin()?), id));
        let by_origin: FxHashMap<_, _> = nodes.descendants(top).filter_map(key).collect();
        let mut pairing = Self { twins: FxHashMap::default(), actual: Vec::new() };
        for twin in fresh.descendants(fresh.root) {
            let made_by = fresh[twin].owner().and_then(|owner| pairing.actual_of(owner));
            let found =
                made_by.zip(fresh[twin].origin()).and_then(|key| by_origin.get(&key).copied());
            let Some(id) = (twin == fresh.root).then_some(top).or(found) else { continue };
            pairing.twins.insert(id, twin);
            pairing.actual.resize(pairing.actual.len().max(twin.slot() + 1), None);
            pairing.actual[twin.slot()] = Some(id);
        }
        pairing
    }

    pub fn twin_of(&self, id: NodeId) -> Option<NodeId> {
        self.twins.get(&id).copied()
    }

    pub fn actual_of(&self, twin: NodeId) -> Option<NodeId> {
        *self.actual.get(twin.slot())?
    }

    /// A twin's value, with the nodes that it holds changed for the actual ones.
    pub fn to_actual(&self, value: &Value) -> Value {
        value.map_nodes(|twin| self.actual_of(twin))
    }
}
