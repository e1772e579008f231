//! References between records. A file spells them as paths; in memory they hold on to a record,
//! so that they follow it through renames and moves.

use rustc_hash::FxHashMap;

use super::{Link, RecordId, Records};
use crate::{Name, Value};

/// A node, as the nearest record and the rest of the way.
#[derive(Debug, Clone, PartialEq)]
pub struct NodeLink {
    pub record: RecordId,
    /// Empty for the record's own node. Otherwise a path into an instance, to a node that is not
    /// there, or out of the scene.
    pub rest: Name,
}

impl From<RecordId> for NodeLink {
    fn from(record: RecordId) -> Self {
        Self { record, rest: Name::default() }
    }
}

/// Every record by its parent and its name.
struct ChildIndex<'a> {
    records: &'a Records,
    by_name: FxHashMap<(RecordId, &'a str), RecordId>,
}

impl Records {
    /// The path that a file gives for `link` in the record `from`.
    pub fn link_path(&self, from: RecordId, link: &NodeLink) -> String {
        if link.rest.starts_with('/') {
            return link.rest.to_string();
        }
        let (from, to) = (self.steps_to(from, ""), self.steps_to(link.record, &link.rest));
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        let up = from[shared..].iter().map(|_| "..");
        let steps: Vec<_> = up.chain(to[shared..].iter().copied()).collect();
        if steps.is_empty() { ".".into() } else { steps.join("/") }
    }

    /// The path from the root to a record.
    pub fn path_of(&self, id: RecordId) -> String {
        self.link_path(self.root(), &id.into())
    }

    /// The steps from the root to `rest` from a record. Any `..` that is left comes first.
    fn steps_to<'a>(&'a self, id: RecordId, rest: &'a str) -> Vec<&'a str> {
        let below_root = self.ancestry(id).filter(|&id| self[id].parent.is_some());
        let mut steps: Vec<_> = below_root.flat_map(|id| self[id].name.rsplit('/')).collect();
        steps.reverse();
        for step in rest.split('/') {
            match step {
                "" | "." => {}
                ".." if steps.last().is_some_and(|last| *last != "..") => _ = steps.pop(),
                _ => steps.push(step),
            }
        }
        steps
    }

    /// Gives, for any link, the one to the same place that holds on to the record nearest its end.
    pub fn anchorer(&self) -> impl Fn(&NodeLink) -> NodeLink {
        let named = |id| Some(((self[id].parent?, self[id].name.as_str()), id));
        let by_name = self.descendants(self.root()).filter_map(named).collect();
        let index = ChildIndex { records: self, by_name };
        move |link| index.anchor(link)
    }

    /// Makes each link, as it was read, hold on to the record that is nearest its end.
    pub fn anchor_links(&mut self, values_have_links: bool) {
        if !values_have_links && self.connections.is_empty() {
            return;
        }
        let anchor_node = self.anchorer();
        let mut anchor = |link: &Link| match link {
            Link::Node(link) => Value::Ref(Link::Node(Box::new(anchor_node(link)))),
            Link::Resource(_) => Value::Ref(link.clone()),
        };
        let holders =
            self.descendants(self.root()).filter(|&id| self[id].values().any(Value::holds_node));
        let anchored: Vec<(_, Vec<_>)> = holders
            .map(|id| (id, self[id].values().map(|value| value.map_refs(&mut anchor)).collect()))
            .collect();
        let ends: Vec<_> = self
            .connections
            .iter()
            .map(|c| (anchor_node(&c.source), anchor_node(&c.target)))
            .collect();
        drop(anchor_node);

        for (id, values) in anchored {
            self[id].values_mut().zip(values).for_each(|(old, new)| *old = new);
        }
        for (connection, ends) in self.connections.iter_mut().zip(ends) {
            (connection.source, connection.target) = ends;
        }
    }
}

impl ChildIndex<'_> {
    fn anchor(&self, link: &NodeLink) -> NodeLink {
        if link.rest.starts_with('/') {
            return NodeLink { record: self.records.root(), rest: link.rest.clone() };
        }
        let as_written = self.follow(link.record, &link.rest);
        // A name may hold a `\`, so it is a separator only where the path leads nowhere otherwise.
        // Inside an instance only its nodes can tell, unless the path has no other separator.
        let is_instance =
            matches!(self.records[as_written.record].kind, super::RecordKind::Instance(_));
        if as_written.rest.contains('\\') && !(is_instance && link.rest.contains('/')) {
            return self.follow(link.record, &link.rest.replace('\\', "/"));
        }
        as_written
    }

    fn follow(&self, from: RecordId, path: &str) -> NodeLink {
        let steps = self.records.steps_to(from, path);
        let (mut record, mut rest) = (self.records.root(), &steps[..]);
        while let Some((child, used)) = self.child_at(record, rest) {
            (record, rest) = (child, &rest[used..]);
        }
        NodeLink { record, rest: rest.join("/").into() }
    }

    /// The record of a node that `steps` start with, and how many of them lead to it. That is a
    /// child of `parent`, or a node that it adds inside its instance.
    fn child_at(&self, parent: RecordId, steps: &[&str]) -> Option<(RecordId, usize)> {
        let is_change = |id: &RecordId| self.records[*id].kind == super::RecordKind::Change;
        let child = |parent, name: &str| self.by_name.get(&(parent, name)).copied();
        if let Some(own) = child(parent, steps.first()?).filter(|id| !is_change(id)) {
            return Some((own, 1));
        }
        self.records[parent].changes().iter().find_map(|&change| {
            let path = &self.records[change].name;
            let length = path.split('/').count();
            let added = child(change, steps.get(length)?)?;
            path.split('/').eq(steps[..length].iter().copied()).then_some((added, length + 1))
        })
    }
}
