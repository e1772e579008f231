//! A running game's nodes, as copies that another thread can look at.

use pyssel_scene::{Class, DVec2, Error, Name, NodeId, Symbol, Tree, Value};
use pyssel_scene_2d::{CanvasItem, Rect, Tree2D};

use crate::Address;
use crate::changes::detached;
use crate::failures::error_of;

/// One node of the game's outline, which is in tree order.
#[derive(Clone)]
pub struct Row {
    pub id: NodeId,
    pub name: Name,
    pub class: &'static Class,
    pub depth: usize,
    /// It is the root of an instance within the running scene.
    pub is_instance: bool,
    pub error: Option<Error>,
}

pub struct RemoteNode {
    /// From `/root`.
    pub path: String,
    pub address: Address,
    /// The scene that the game made it from, and its path there.
    pub home: Option<Address>,
    pub class: &'static Class,
    /// In the order of [`Class::state`]. A node is given as its path.
    pub values: Vec<Value>,
    pub meta: Vec<(Symbol, Value)>,
    pub groups: Vec<Symbol>,
    /// Around it and its visible children, in the viewport.
    pub bounds: Option<Rect>,
    pub error: Option<Error>,
}

pub(crate) fn outline(tree: &Tree) -> Vec<Row> {
    let (mut rows, mut above) = (Vec::new(), Vec::new());
    for id in tree.descendants(tree.root()) {
        let entry = &tree[id];
        while above.pop_if(|last| Some(*last) != entry.parent()).is_some() {}
        rows.push(Row {
            id,
            name: entry.name().into(),
            class: entry.class(),
            depth: above.len(),
            is_instance: above.len() > 1 && entry.scene().is_some(),
            error: error_of(tree, id).cloned(),
        });
        above.push(id);
    }
    rows
}

/// The path of what is drawn at a point of the viewport: the whole instance, and not its sprite.
pub(crate) fn pick(tree: &Tree, point: DVec2) -> Option<String> {
    let stage = tree.stage()?;
    let point = stage.view(tree).transform.inverse().transform_point2(point);
    let front = *stage.items_drawn_at(tree, point).first()?;
    let within = tree.ancestry(front).take_while(|&id| tree[id].parent() != Some(tree.root()));
    Some(tree.node_path(within.filter(|&id| tree[id].scene().is_some()).last().unwrap_or(front)))
}

impl RemoteNode {
    pub(crate) fn at(tree: &Tree, path: &str) -> Option<Self> {
        let id = tree.find_node(tree.root(), path)?;
        let (entry, class) = (&tree[id], tree[id].class());
        let is_top = |&top: &NodeId| tree[top].owner().is_none() && tree[top].scene().is_some();
        let home = entry.origin().and(tree.ancestry(id).find(is_top)).and_then(|top| {
            let scene = tree[top].scene()?.path().cloned();
            Some(Address { scene, path: tree.path_between(top, id)? })
        });
        let bounds = tree.stage().and_then(|stage| {
            let is_hidden = |id| tree.get::<CanvasItem>(id).is_some_and(|item| !item.visible);
            let shows =
                |&own: &NodeId| !tree.ancestry(own).take_while(|&above| above != id).any(is_hidden);
            let all = tree.descendants(id).filter(shows).filter_map(|id| stage.bounds(id));
            Some(all.reduce(Rect::union)?.transformed(&stage.view(tree).transform))
        });
        Some(Self {
            path: path.into(),
            address: Address::of(tree, id),
            home,
            class,
            values: class.state().map(|own| detached(tree, &own.get(entry.object()))).collect(),
            meta: entry.all_meta().iter().map(|(name, own)| (*name, detached(tree, own))).collect(),
            groups: entry.groups().to_vec(),
            bounds,
            error: error_of(tree, id).cloned(),
        })
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }
}
