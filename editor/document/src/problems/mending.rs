//! Makes a repair in one file's records. A problem that is not there as it was found is passed
//! over, and so is a repair that would replace a value.

use pyssel_scene::{
    Fields, Link, NodeLink, ProjectPath, RecordId, RecordKind, Records, ResourceRecord, Stored,
    Symbol, Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::conversion::converted;
use super::repairs::Action;
use super::{Fault, MissingNode, Problem, Site};
use crate::Holder;
use crate::operations::relinked;
use crate::overrides::resources_reached;

/// What goes is gathered, and taken out in one pass at the end.
struct Mending<'a> {
    records: &'a mut Records,
    action: &'a Action,
    nodes: FxHashSet<RecordId>,
    resources: FxHashSet<u32>,
    connections: FxHashSet<usize>,
}

/// Returns how many of the problems it mended.
pub(super) fn mend_records(records: &mut Records, problems: &[&Problem], action: &Action) -> usize {
    let mut holders = FxHashMap::from_iter([(Site::File, Holder::Node(records.root()))]);
    let all = records.descendants(records.root());
    holders.extend(all.map(|id| (Site::of_node(records, id), Holder::Node(id))));
    holders.extend(records.resources.keys().map(|&n| (Site::Resource(n), Holder::Resource(n))));
    let mut connections = FxHashMap::<_, Vec<_>>::default();
    for (index, connection) in records.connections.iter().enumerate() {
        connections.entry(Site::of_connection(records, connection)).or_default().push(index);
    }
    let used = resources_in_use(records, &[]);
    let spare = Vec::from_iter(records.resources.keys().copied().filter(|n| !used.contains(n)));
    let (nodes, resources, gone) = Default::default();
    let mut mending = Mending { records, action, nodes, resources, connections: gone };
    let mut mend = |problem: &Problem| match (&problem.fault, connections.get(&problem.site)) {
        (_, Some(all)) => all.iter().filter_map(|&at| mending.connection(at, problem)).last(),
        (fault, None) => {
            // One file may be named both in the table of resources and by a property's string.
            let in_table = matches!(fault, Fault::MissingFile(path) if mending.file(path));
            let in_holder =
                holders.get(&problem.site).and_then(|&own| mending.holder(own, problem));
            in_holder.or(in_table.then_some(()))
        }
    };
    let count = problems.iter().filter_map(|problem| mend(problem)).count();
    mending.take_out();
    records.anchor_links(true);
    // An entry goes with its last user. One that had none stays, with all that it holds.
    let still_used = resources_in_use(records, &spare);
    records.resources.retain(|number, _| still_used.contains(number));
    count
}

impl Mending<'_> {
    /// Returns whether the table of resources has the file.
    fn file(&mut self, missing: &ProjectPath) -> bool {
        let is_it =
            |own: &ResourceRecord| matches!(own, ResourceRecord::File(path) if path == missing);
        let entries = self.records.resources.iter_mut().filter(|(_, own)| is_it(own));
        let mended = entries.map(|(&number, entry)| match self.action {
            Action::Relink(new) => *entry = ResourceRecord::File(new.clone()),
            _ => _ = self.resources.insert(number),
        });
        mended.count() > 0
    }

    fn holder(&mut self, holder: Holder, problem: &Problem) -> Option<()> {
        let Some(name) = problem.property else {
            return match (&problem.fault, holder) {
                (Fault::UnknownClass { class, .. }, _) => self.class(holder, *class),
                (Fault::MissingNode(missing), Holder::Node(id)) => self.orphan(id, missing),
                _ => None,
            };
        };
        if let (Fault::MissingNode(missing), Holder::Node(id)) = (&problem.fault, holder) {
            return self.references(id, name, missing);
        }
        let (action, fields) = (self.action, fields_mut(self.records, holder)?);
        let old = fields.get(name)?.clone();
        let new = match (&problem.fault, action, &old) {
            (Fault::UnknownProperty { class, .. }, Action::Name(new), _) => {
                fields.get(*new).is_none().then(|| fields.set(*new, Some(old)))?;
                fields.set(name, None);
                fields.standardize(class);
                return Some(());
            }
            (Fault::WrongType { value, .. }, ..) if !is_like(value, &old) => return None,
            (Fault::WrongType { property, .. }, Action::Convert, _) => {
                Some(converted(&old, &property.value_type)?)
            }
            (Fault::WrongType { .. }, Action::Set(new), _) => Some(new.clone()),
            (Fault::MissingFile(path), _, Value::String(text))
                if ProjectPath::new(text).ok().as_ref() == Some(path) =>
            {
                if let Action::Relink(new) = action {
                    Some(Value::String(new.as_str().into()))
                } else {
                    None
                }
            }
            (&Fault::MissingTiles { source, count, .. }, _, Value::Cells(cells)) => {
                let lost = cells.iter().filter(|(_, own)| own.tile.source == source);
                let mut mended = cells.clone();
                for (at, mut cell) in lost.filter(|(_, own)| !own.tile.atlas.cmplt(count).all()) {
                    let moved = if let Action::Source(new) = action { Some(*new) } else { None };
                    cell.tile.source = moved.unwrap_or(source);
                    mended.set(at, moved.map(|_| cell));
                }
                Some(Value::Cells(mended))
            }
            (Fault::UnknownProperty { .. } | Fault::WrongType { .. }, Action::Remove, _) => None,
            _ => return None,
        };
        fields.set(name, new);
        Some(())
    }

    fn class(&mut self, holder: Holder, unknown: Symbol) -> Option<()> {
        let is_root = holder == Holder::Node(self.records.root());
        let (class, fields) = match holder {
            Holder::Node(id) => match &mut self.records[id] {
                pyssel_scene::Record { kind: RecordKind::Class(class), fields, .. } => {
                    (class, fields)
                }
                _ => return None,
            },
            Holder::Resource(number) => match self.records.resources.get_mut(&number)? {
                ResourceRecord::Embedded { class, fields } => (class, fields),
                ResourceRecord::File(_) => return None,
            },
        };
        match (self.action, holder) {
            _ if *class != unknown => return None,
            (Action::Class(new), _) => {
                *class = new.name;
                fields.standardize(new);
            }
            (Action::Remove, Holder::Node(id)) if !is_root => _ = self.nodes.insert(id),
            (Action::Remove, Holder::Resource(number)) => _ = self.resources.insert(number),
            _ => return None,
        }
        Some(())
    }

    fn orphan(&mut self, id: RecordId, missing: &MissingNode) -> Option<()> {
        let Action::Node(new) = self.action else { return self.nodes.insert(id).then_some(()) };
        let records = &mut *self.records;
        let name = format!("{new}{}", below(&records[id].name, &missing.path)?);
        let siblings = records[records[id].parent?].changes().iter();
        let Some(twin) = siblings.copied().find(|&other| records[other].name == name) else {
            records[id].name = name.into();
            return Some(());
        };
        // The node has an override already, which takes this one in unless they disagree.
        let (from, mut to) = (records[id].clone(), records[twin].clone());
        let joins = |new: &[(Symbol, Stored)], to: &mut Fields<Stored>| {
            new.iter()
                .all(|(name, own)| to.set(*name, Some(own.clone())).is_none_or(|old| old == *own))
        };
        let taken: FxHashSet<_> = to.children.iter().map(|&child| &records[child].name).collect();
        if from.children.iter().any(|&child| taken.contains(&records[child].name))
            || !joins(&from.fields, &mut to.fields)
            || !joins(from.meta(), to.meta_mut())
        {
            return None;
        }
        to.groups_mut().retain(|group| !from.groups().contains(group));
        to.groups_mut().extend(from.groups());
        to.comments_mut().extend_from_slice(from.comments());
        to.children.extend(&from.children);
        from.children.iter().for_each(|&child| records[child].parent = Some(twin));
        (records[twin], records[id].children) = (to, Vec::new());
        self.nodes.insert(id).then_some(())
    }

    fn references(&mut self, id: RecordId, name: Symbol, missing: &MissingNode) -> Option<()> {
        let mut is_mended = false;
        let mut mend = |fields: &[(Symbol, Stored)]| -> Fields<Stored> {
            let each = fields.iter().flat_map(|field| {
                let mended = relinked(std::slice::from_ref(field), &mut |link| match link {
                    Link::Node(own)
                        if field.0 == name
                            && let Some(new) = self.link(own, missing) =>
                    {
                        is_mended = true;
                        new.map(|new| Link::Node(new.into()))
                    }
                    _ => Some(link.clone()),
                });
                mended.to_vec()
            });
            each.collect()
        };
        let (fields, meta) = (mend(&self.records[id].fields), mend(self.records[id].meta()));
        self.set(id, fields, meta);
        is_mended.then_some(())
    }

    /// What becomes of a link, if it leads to or through the node that is missing.
    fn link(&self, link: &NodeLink, missing: &MissingNode) -> Option<Option<NodeLink>> {
        let path = self.records.link_path(self.records.root(), link);
        let rest = below(path.strip_prefix(&missing.prefix)?, &missing.path)?;
        let Action::Node(new) = self.action else { return Some(None) };
        let rest = format!("{}{new}{rest}", missing.prefix).into();
        Some(Some(NodeLink { record: self.records.root(), rest }))
    }

    fn connection(&mut self, index: usize, problem: &Problem) -> Option<()> {
        let mut connection = self.records.connections[index].clone();
        match (&problem.fault, self.action) {
            (_, Action::Remove) => _ = self.connections.insert(index),
            (Fault::UnknownSignal(_), Action::Name(new)) => connection.signal = *new,
            (Fault::UnknownHandler(_), Action::Name(new)) => connection.handler = *new,
            (Fault::MissingNode(missing), _) => {
                for end in [&mut connection.source, &mut connection.target] {
                    self.link(end, missing).flatten().into_iter().for_each(|new| *end = new);
                }
            }
            _ => return None,
        }
        self.records.connections[index] = connection;
        Some(())
    }

    fn set(&mut self, id: RecordId, fields: Fields<Stored>, meta: Fields<Stored>) {
        self.records[id].fields = fields;
        if self.records[id].meta() != &*meta {
            *self.records[id].meta_mut() = meta;
        }
    }

    /// Takes out what is to go, and every reference to it.
    fn take_out(mut self) {
        let (records, mut resources) = (&*self.records, std::mem::take(&mut self.resources));
        if let RecordKind::Instance(base) = records[records.root()].kind {
            resources.remove(&base);
        }
        let (mut doomed, mut kept) = (FxHashSet::default(), Vec::new());
        for id in records.descendants(records.root()) {
            let goes = self.nodes.contains(&id)
                || matches!(records[id].kind, RecordKind::Instance(n) if resources.contains(&n))
                || records[id].parent.is_some_and(|parent| doomed.contains(&parent));
            if goes { _ = doomed.insert(id) } else { kept.push(id) }
        }
        let mut staying = |link: &Link| match link {
            Link::Node(own) if doomed.contains(&own.record) => None,
            Link::Resource(number) if resources.contains(number) => None,
            _ => Some(link.clone()),
        };
        for id in kept {
            let record = &mut self.records[id];
            let is_gone = |id: &RecordId| doomed.contains(id);
            let mut gone = Vec::from_iter(record.children.extract_if(.., |id| is_gone(id)));
            if record.changes().iter().any(is_gone) {
                gone.extend(record.changes_mut().extract_if(.., |id| is_gone(id)));
            }
            let (fields, meta) =
                (relinked(&record.fields, &mut staying), relinked(record.meta(), &mut staying));
            self.set(id, fields, meta);
            gone.into_iter().for_each(|id| self.records[id].parent = None);
        }
        self.records.resources.retain(|number, _| !resources.contains(number));
        for entry in self.records.resources.values_mut() {
            if let ResourceRecord::Embedded { fields, .. } = entry {
                *fields = relinked(fields, &mut staying);
            }
        }
        let all = std::mem::take(&mut self.records.connections).into_iter().enumerate();
        let kept = all.filter(|(index, own)| {
            !self.connections.contains(index)
                && ![own.source.record, own.target.record].iter().any(|end| doomed.contains(end))
        });
        self.records.connections = kept.map(|(_, connection)| connection).collect();
    }
}

/// A file and its draft number their records and resources apart.
fn is_like(one: &Stored, other: &Stored) -> bool {
    one.equals_by(other, &mut |_, _| true)
}

/// What follows `top` in a path that leads to it or through it.
fn below<'a>(path: &'a str, top: &str) -> Option<&'a str> {
    path.strip_prefix(top).filter(|rest| rest.is_empty() || rest.starts_with('/'))
}

fn fields_mut(records: &mut Records, holder: Holder) -> Option<&mut Fields<Stored>> {
    match holder {
        Holder::Node(id) => Some(&mut records[id].fields),
        Holder::Resource(number) => match records.resources.get_mut(&number)? {
            ResourceRecord::Embedded { fields, .. } => Some(fields),
            ResourceRecord::File(_) => None,
        },
    }
}

/// Those that the nodes and `also` lead to.
fn resources_in_use(records: &Records, also: &[u32]) -> FxHashSet<u32> {
    let all = || records.descendants(records.root()).map(|id| &records[id]);
    let scenes =
        all().filter_map(|own| if let RecordKind::Instance(n) = own.kind { Some(n) } else { None });
    let tops =
        Vec::from_iter(scenes.chain(also.iter().copied()).map(|n| Value::Ref(Link::Resource(n))));
    resources_reached(records, all().flat_map(|own| own.values()).chain(&tops))
        .into_keys()
        .collect()
}
