//! Moving an instance's overrides into a scene that inherits from its source.

use pyssel_scene::{
    ConnectionRecord, Fields, Link, NodeLink, ProjectPath, Record, RecordId, RecordKind, Records,
    ResourceRecord, Result, Stored, Symbol, Value, refuse,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::operations::relink_nodes;
use crate::overrides::resources_reached;
use crate::placement::is_placement;

pub(crate) struct Split<'a> {
    records: &'a Records,
    instance: RecordId,
    /// The instance's record and all below it.
    branch: FxHashSet<RecordId>,
}

impl<'a> Split<'a> {
    pub fn new(records: &'a Records, instance: RecordId) -> Self {
        Self { records, instance, branch: records.descendants(instance).collect() }
    }

    /// The variant's records, and this scene's with an instance of it at `path`.
    pub fn into_scenes(self, path: &ProjectPath) -> Result<(Records, Records)> {
        Ok((self.variant(path)?, self.remainder(path)?))
    }

    fn is_inside(&self, link: &NodeLink) -> bool {
        self.branch.contains(&link.record) && !link.rest.starts_with(['/', '.'])
    }

    fn is_within(&self, connection: &ConnectionRecord) -> bool {
        self.is_inside(&connection.source) && self.is_inside(&connection.target)
    }

    /// Whether it is the instance's record or one of its changes, and not a node added to it.
    fn is_own(&self, id: RecordId) -> bool {
        id == self.instance || self.records[self.instance].changes().contains(&id)
    }

    /// The instance's place and marks, and what refers to the rest of the scene, stay there.
    fn stays(&self, id: RecordId, (name, value): &(Symbol, Stored)) -> bool {
        id == self.instance && is_placement(*name)
            || value.any_ref(&mut |link| matches!(link, Link::Node(to) if !self.is_inside(to)))
    }

    fn those(&self, id: RecordId, all: &[(Symbol, Stored)], stay: bool) -> Fields<Stored> {
        all.iter().filter(|field| self.stays(id, field) == stay).cloned().collect()
    }

    fn variant(&self, path: &ProjectPath) -> Result<Records> {
        let (source, top) = (self.records, &self.records[self.instance]);
        let mut variant = Records::new(Record::new(top.kind, top.name.clone()));
        let mut copies = FxHashMap::from_iter([(self.instance, variant.root())]);
        for id in source.descendants(self.instance).skip(1) {
            copies.insert(id, variant.add(source[id].clone()));
        }
        let follow = |link: &NodeLink| NodeLink { record: copies[&link.record], ..link.clone() };
        let mut scenes = Vec::new();
        for id in source.descendants(self.instance) {
            let mut record = source[id].clone();
            if !self.is_own(id)
                && record.fields.iter().chain(record.meta()).any(|f| self.stays(id, f))
            {
                refuse!("\"{}\" refers to a node outside the instance", record.name);
            }
            record.fields = self.those(id, &source[id].fields, false);
            *record.meta_mut() = self.those(id, source[id].meta(), false);
            record.parent = record.parent.and_then(|parent| copies.get(&parent).copied());
            record.children.iter_mut().for_each(|child| *child = copies[child]);
            record.changes_mut().iter_mut().for_each(|change| *change = copies[change]);
            relink_nodes(&mut record, follow);
            if let RecordKind::Instance(number) = record.kind {
                scenes.push(Value::Ref(Link::Resource(number)));
            }
            variant[copies[&id]] = record;
        }
        let root = variant.root();
        variant[root].comments_mut().clear();
        if pyssel_scene::check_name(path.stem()).is_ok() {
            variant[root].name = path.stem().into();
        }
        let values = variant.descendants(root).flat_map(|id| variant[id].values());
        variant.resources = resources_reached(source, values.chain(&scenes));
        let within = source.connections.iter().filter(|c| self.is_within(c));
        variant.connections = within.map(|c| with_ends(c, follow)).collect();
        Ok(variant)
    }

    fn remainder(&self, path: &ProjectPath) -> Result<Records> {
        let (source, mut scene) = (self.records, self.records.clone());
        let Some(number) = scene.resources.keys().max().unwrap_or(&0).checked_add(1) else {
            refuse!("the scene has used its last resource number");
        };
        scene.resources.insert(number, ResourceRecord::File(path.clone()));
        scene[self.instance].kind = RecordKind::Instance(number);
        for id in source.descendants(self.instance).filter(|&id| self.is_own(id)) {
            scene[id].fields = self.those(id, &source[id].fields, true);
            *scene[id].meta_mut() = self.those(id, source[id].meta(), true);
            scene[id].groups_mut().clear();
            for child in std::mem::take(&mut scene[id].children) {
                scene[child].parent = None;
            }
        }
        // The added nodes are now inside the instance, where only a path reaches them.
        let follow = |link: &NodeLink| match link.record {
            id if id != self.instance && self.branch.contains(&id) => NodeLink {
                record: self.instance,
                rest: source.link_path(self.instance, link).into(),
            },
            _ => link.clone(),
        };
        for id in scene.descendants(scene.root()).collect::<Vec<_>>() {
            relink_nodes(&mut scene[id], follow);
        }
        let others = source.connections.iter().filter(|c| !self.is_within(c));
        scene.connections = others.map(|c| with_ends(c, follow)).collect();
        Ok(scene)
    }
}

fn with_ends(old: &ConnectionRecord, follow: impl Fn(&NodeLink) -> NodeLink) -> ConnectionRecord {
    ConnectionRecord { source: follow(&old.source), target: follow(&old.target), ..*old }
}
