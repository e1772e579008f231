//! Finding what of a scene lies in an area.

use glam::DAffine2;
use pyssel_scene::{Declared, Hint, Node, NodeId, RecordId, RecordKind};
use pyssel_scene_2d::{CanvasLayer, Node2D, ParallaxLayer, Rect, TileMapLayer, Tree2D};

use super::layer::Layer;
use super::points::Points;
use super::{EVERYWHERE, holds};
use crate::{Document, tidy};

#[derive(Default)]
pub(super) struct Survey {
    pub area: Rect,
    pub layers: Vec<Layer>,
    /// The nodes that are copied or deleted with the area, in tree order.
    pub wholes: Vec<RecordId>,
    /// Those whose position moves with it.
    pub movers: Vec<RecordId>,
    /// Those that do not simply go with their node.
    pub points: Vec<Points>,
    /// The parent of the last node that was asked for its place, and its space.
    pub last_space: Option<(NodeId, DAffine2)>,
}

enum Role {
    Stays,
    Layer(Layer),
    /// Only holds others, which go each by its own place.
    Folder,
    /// Stands at its parent's origin, so its points say where it is.
    Shape(Vec<Points>),
    /// Goes whole, by its origin.
    Thing,
}

impl Survey {
    pub fn of(document: &Document, area: Rect) -> Self {
        let mut survey = Self { area, ..Self::default() };
        survey.visit(document, document.records().root());
        survey
    }

    /// The layers that any area has a part in.
    pub fn layers_of(document: &Document) -> Vec<Layer> {
        let (mut layers, mut stack) = (Vec::new(), vec![document.records().root()]);
        while let Some(id) = stack.pop() {
            match role_of(document, id, Rect::default()) {
                Role::Stays | Role::Thing => continue,
                Role::Layer(layer) => layers.push(layer),
                Role::Folder | Role::Shape(_) => {}
            }
            stack.extend(document.shown_children(id).into_iter().rev());
        }
        layers
    }

    /// Of some branches, wherever they are.
    pub fn of_all_in(document: &Document, tops: &[RecordId]) -> Self {
        let mut survey = Self { area: EVERYWHERE, ..Self::default() };
        tops.iter().for_each(|&top| _ = survey.visit(document, top));
        survey
    }

    /// Returns whether all of the branch is in the area.
    fn visit(&mut self, document: &Document, id: RecordId) -> bool {
        let marks = [self.wholes.len(), self.movers.len(), self.points.len()];
        let children = || document.shown_children(id).into_iter();
        match role_of(document, id, self.area) {
            Role::Stays => false,
            Role::Thing => self.take_if_inside(document, id),
            Role::Layer(layer) => {
                self.layers.push(layer);
                self.visit_all(document, children());
                false
            }
            Role::Folder => {
                let has_all = self.visit_all(document, children());
                if !has_all || !is_placed(document, id) || document.records()[id].parent.is_none() {
                    return has_all && is_2d(document, id);
                }
                self.holds_origin(document, id) && {
                    self.wholes.truncate(marks[0]);
                    self.movers.truncate(marks[1]);
                    self.points.truncate(marks[2]);
                    self.take_if_inside(document, id)
                }
            }
            Role::Shape(points) => {
                let mut has_all = points.iter().all(|points| points.are_all(true));
                self.points.extend(points.into_iter().filter(|points| !points.are_all(false)));
                // The others, as a path's follower, have no place but the shape's.
                let (placed, others): (Vec<_>, Vec<_>) =
                    children().partition(|&id| is_placed(document, id));
                has_all &= self.visit_all(document, placed.into_iter());
                others.into_iter().for_each(|other| self.note_points(document, other, false));
                if has_all {
                    self.wholes.truncate(marks[0]);
                    self.wholes.push(id);
                }
                has_all
            }
        }
    }

    fn visit_all(&mut self, document: &Document, ids: impl Iterator<Item = RecordId>) -> bool {
        ids.filter(|&id| !self.visit(document, id)).count() == 0
    }

    fn take_if_inside(&mut self, document: &Document, id: RecordId) -> bool {
        let is_inside = self.holds_origin(document, id);
        if is_inside {
            self.wholes.push(id);
            self.movers.push(id);
        }
        self.note_points(document, id, is_inside);
        is_inside
    }

    fn holds_origin(&mut self, document: &Document, id: RecordId) -> bool {
        let (tree, node) = (document.mirror().tree(), document.mirror().node(id));
        let own = node.and_then(|node| Some((tree.get::<Node2D>(node)?, tree[node].parent()?)));
        let Some((own, parent)) = own else { return false };
        self.last_space.take_if(|(last, _)| *last != parent);
        let (_, space) =
            self.last_space.get_or_insert_with(|| (parent, document.parent_transform(id)));
        holds(self.area, space.transform_point2(own.position).map(tidy))
    }

    fn note_points(&mut self, document: &Document, top: RecordId, node_moves: bool) {
        for id in document.records().descendants(top).filter(|&id| !document.is_locked(id)) {
            for mut points in Points::of(document, id, self.area) {
                // A route stretches, but not the outline or the ray that is one part of a character.
                let is_rigid = !matches!(points.hint, Hint::Polyline | Hint::Curve)
                    && id != top
                    && is_placed(document, top);
                points.node_moves = node_moves;
                if !is_rigid && !points.are_all(node_moves) {
                    self.points.push(points);
                }
            }
        }
    }
}

fn role_of(document: &Document, id: RecordId, area: Rect) -> Role {
    let (tree, record) = (document.mirror().tree(), &document.records()[id]);
    let Some(node) = document.mirror().node(id) else { return Role::Stays };
    let is_root = record.parent.is_none();
    if !is_root && document.is_locked(id)
        || tree.get::<CanvasLayer>(node).is_some()
        || tree.get::<ParallaxLayer>(node).is_some()
    {
        return Role::Stays;
    }
    let is_instance = matches!(record.kind, RecordKind::Instance(_));
    if is_instance && !is_root && (is_placed(document, id) || !document.has_editable_children(id)) {
        return if is_2d(document, id) { Role::Thing } else { Role::Stays };
    }
    if let Some(layer) = tree.get::<TileMapLayer>(node) {
        let (to_world, catalog) = (tree.global_transform(node), layer.catalog());
        return Role::Layer(Layer { id, to_world, catalog, cells: layer.cells.clone() });
    }
    let is_plain = [Node2D::class().name, Node::class().name].contains(&tree[node].class_name());
    if is_root || !is_2d(document, id) || is_plain && !document.is_grouped(id) {
        return Role::Folder;
    }
    let points = if is_placed(document, id) { Vec::new() } else { Points::of(document, id, area) };
    let is_shape = points.iter().any(|points| !matches!(points.hint, Hint::Point | Hint::Corner));
    if is_shape { Role::Shape(points) } else { Role::Thing }
}

fn is_2d(document: &Document, id: RecordId) -> bool {
    let mirror = document.mirror();
    mirror.node(id).is_some_and(|node| mirror.tree().get::<Node2D>(node).is_some())
}

fn is_placed(document: &Document, id: RecordId) -> bool {
    document.records()[id].fields.iter().any(|(name, _)| name.name() == "position")
}
