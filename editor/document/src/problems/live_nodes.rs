//! The part of examining a scene that needs its nodes: only they know what is inside an instance.

use std::collections::BTreeMap;
use std::sync::Arc;

use pyssel_scene::file::Subject;
use pyssel_scene::{Class, ClassKind, IVec2, NodeLink, RecordId, RecordKind, U16Vec2};
use pyssel_scene_2d::TileMapLayer;
use rustc_hash::{FxHashMap, FxHashSet};

use super::examiner::{Examiner, Spot, names};
use super::{Fault, MissingNode};
use crate::{Document, Mirror};

impl Document {
    /// Why some of what the scene keeps for a node has no effect, if any of it has none. It is quick
    /// enough for each frame, and so leaves cells and connections to the [`super::Survey`].
    pub fn problem_of(&self, id: RecordId) -> Option<String> {
        let mut examiner = Examiner::of_scene(self.path(), &self.records, &self.mirror);
        let changes = self.records[id].changes().iter().copied();
        [id].into_iter().chain(changes).for_each(|id| _ = examiner.node(&self.mirror, id));
        examiner.found.into_iter().next().map(|problem| problem.message)
    }
}

impl Examiner<'_> {
    pub fn nodes(&mut self, mirror: &Mirror) {
        let (records, mut advised) = (self.records, FxHashSet::default());
        for id in records.descendants(records.root()) {
            let (is_whole, spot) = (self.node(mirror, id), (Subject::Record(id), None));
            let Some(node) = mirror.node(id).filter(|_| !records[id].says_nothing()) else {
                continue;
            };
            if let Some(error) = mirror.error_of(node) {
                let stopped = super::Problem::of_error(mirror.tree().library(), self.file, error);
                self.note(spot, Fault::Other, format!("it stopped: {}", stopped.message));
            }
            self.cells(mirror, id);
            // A node that has lost its image would only say so again.
            let advise = mirror.tree()[node].class().callbacks.setup_warnings.filter(|_| is_whole);
            for advice in advise.into_iter().flat_map(|advise| advise(mirror.tree(), node)) {
                // Forty coins that lack one thing are told of once.
                let is_repeat = matches!(records[id].kind, RecordKind::Instance(number)
                    if !advised.insert((number, advice.clone())));
                if !is_repeat {
                    self.note(spot, Fault::Advice, advice);
                }
            }
        }
        (0..records.connections.len()).for_each(|index| self.connection(mirror, index));
        self.list_present_nodes(mirror);
    }

    /// Returns whether all that the record says is of use.
    fn node(&mut self, mirror: &Mirror, id: RecordId) -> bool {
        let (record, subject) = (&self.records[id], Subject::Record(id));
        let class = match record.kind {
            RecordKind::Class(class) => self.class(subject, class, ClassKind::Node, &record.fields),
            RecordKind::Instance(number) => {
                self.is_unusable(number, (subject, None));
                mirror.known_class(id)
            }
            RecordKind::Change => {
                if let Some(instance) = record.parent.filter(|_| !record.says_nothing()) {
                    let link = NodeLink { record: instance, rest: record.name.clone() };
                    if mirror.node(id).is_none() {
                        self.note_missing(mirror, (subject, None), &link);
                    }
                }
                mirror.known_class(id)
            }
        };
        self.fields(subject, class, &record.fields) & self.fields(subject, None, record.meta())
    }

    pub fn has_node(&mut self, spot: Spot, link: &NodeLink) -> bool {
        let Some(mirror) = self.mirror else { return true };
        // A game makes a scene before it joins a tree, so no path leads out of it.
        let is_there = !leads_out(link) && mirror.find(link).is_some();
        if !is_there {
            self.note_missing(mirror, spot, link);
        }
        is_there
    }

    fn note_missing(&mut self, mirror: &Mirror, spot: Spot, link: &NodeLink) {
        let (records, tree) = (self.records, mirror.tree());
        // What lies in a scene that is missing, or under an orphan, comes back with that.
        let Some(start) = mirror.node(link.record) else { return };
        let (top, scene) = match records[link.record].kind {
            RecordKind::Instance(number) if !leads_out(link) => match mirror.linked.scene(number) {
                Some(scene) => (link.record, scene.path()),
                None => return,
            },
            _ => (records.root(), self.file),
        };
        let ends = link.rest.match_indices('/').map(|(end, _)| end).filter(|_| !leads_out(link));
        let gap =
            ends.map(|end| &link.rest[..end]).find(|way| tree.find_node(start, way).is_none());
        let gap = NodeLink { record: link.record, rest: gap.unwrap_or(&link.rest).into() };
        let path = records.link_path(top, &gap);
        let sets = match spot {
            (Subject::Record(id), None) if gap.rest == link.rest => names(&records[id].fields),
            _ => Vec::new(),
        };
        let prefix = if top == records.root() { String::new() } else { records.path_of(top) + "/" };
        let scene = scene.map_or("the scene", |path| path.as_str());
        let message = format!("{scene} has no node \"{path}\"");
        let missing = MissingNode { top, prefix, path, sets, present: Arc::default() };
        self.note(spot, Fault::MissingNode(missing), message);
    }

    /// Gives each missing node those that it may have become. Instances of one scene share them.
    fn list_present_nodes(&mut self, mirror: &Mirror) {
        let (records, mut lists) = (self.records, FxHashMap::default());
        for problem in &mut self.found {
            let Fault::MissingNode(missing) = &mut problem.fault else { continue };
            let scene = match records[missing.top].kind {
                RecordKind::Instance(number) => Some(number),
                _ => None,
            };
            let is_override =
                problem.property.is_none() && matches!(problem.site, super::Site::Node { .. });
            let has_own = missing.top == records.root() && !is_override;
            let list = || -> Arc<[(String, &'static Class)]> {
                let own =
                    has_own.then(|| records.descendants(records.root())).into_iter().flatten();
                let own = own.filter(|&id| records[id].kind != RecordKind::Change);
                let own = own.filter_map(|id| Some((mirror.node(id)?, records.path_of(id))));
                let inner = scene.map(|_| mirror.inner_nodes(missing.top)).unwrap_or_default();
                let all = inner.into_iter().chain(own);
                all.map(|(node, path)| (path, mirror.tree()[node].class())).collect()
            };
            missing.present = lists.entry((scene, has_own)).or_insert_with(list).clone();
        }
    }

    fn connection(&mut self, mirror: &Mirror, index: usize) {
        let (connection, spot) =
            (&self.records.connections[index], (Subject::Connection(index), None));
        let [source, target] = [&connection.source, &connection.target].map(|end| {
            let node = self.has_node(spot, end).then(|| mirror.find(end))??;
            Some(&mirror.tree()[node]).filter(|own| !own.is_placeholder()).map(|own| own.class())
        });
        let (signal, handler) = (connection.signal, connection.handler);
        if let Some(class) = source.filter(|class| class.signal(signal).is_none()) {
            let message = format!("{} has no signal {}", class.name, signal.name());
            self.note(spot, Fault::UnknownSignal(class), message);
        }
        let registry = mirror.tree().library().registry();
        if let Some(class) = target.filter(|class| registry.handler(class, handler).is_none()) {
            let message = format!("{handler} is no function, and no method of {}", class.name);
            self.note(spot, Fault::UnknownHandler(class), message);
        }
    }

    fn cells(&mut self, mirror: &Mirror, id: RecordId) {
        let layer = mirror.node(id).and_then(|node| mirror.tree().get::<TileMapLayer>(node));
        let Some(layer) = layer else { return };
        let (name, fields, catalog) = ("cells".into(), &self.records[id].fields, layer.catalog());
        let is_own = fields.get(name).is_some();
        // A layer without a tile set or a sheet without its image has that problem, and no more.
        if catalog.sheets.is_empty() || !is_own && fields.get("tile-set".into()).is_none() {
            return;
        }
        let count_of = |source| match catalog.sheet(source) {
            Some(sheet) if sheet.image.as_ref().is_none_or(|own| own.is_missing()) => U16Vec2::MAX,
            sheet => sheet.map_or(U16Vec2::ZERO, |sheet| sheet.count),
        };
        let mut lost = BTreeMap::<u16, (usize, IVec2, U16Vec2)>::new();
        for (at, cell) in layer.cells.iter() {
            if !cell.tile.atlas.cmplt(count_of(cell.tile.source)).all() {
                let (cells, _, reach) =
                    lost.entry(cell.tile.source).or_insert((0, at, U16Vec2::ZERO));
                (*cells, *reach) = (*cells + 1, reach.max(cell.tile.atlas));
            }
        }
        for (source, (cells, first, reach)) in lost {
            let (count, plural) = (count_of(source), if cells == 1 { "" } else { "s" });
            let cause = match catalog.sheet(source) {
                Some(_) => format!("source {source} has only {} by {} tiles", count.x, count.y),
                None => format!("the tile set has no source {source}"),
            };
            let roomy =
                catalog.sheets.iter().filter(|sheet| sheet.has(reach)).map(|sheet| sheet.id);
            let fault = Fault::MissingTiles { source, count, roomy: roomy.collect() };
            let message =
                format!("{cause}: no tile for {cells} cell{plural}, from {}, {}", first.x, first.y);
            self.note(
                (Subject::Record(id), Some(name)),
                if is_own { fault } else { Fault::Other },
                message,
            );
        }
    }
}

fn leads_out(link: &NodeLink) -> bool {
    link.rest.starts_with('/') || link.rest.split('/').next() == Some("..")
}
