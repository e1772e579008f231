//! Holds what one file's records say against the classes and the files that there are.

use pyssel_scene::file::{CONFLICTS, FileKind, Subject};
use pyssel_scene::{
    Class, ClassKind, Handle, Hint, Library, Link, Linked, ProjectPath, Property, RecordId,
    RecordKind, Records, ResourceRecord, Result, Stored, Symbol, Value,
};
use pyssel_scene_2d::TileSet;
use rustc_hash::FxHashMap;

use super::{Fault, Problem, Site};
use crate::{Holder, Mirror};

pub(super) struct Examiner<'a> {
    pub file: Option<&'a ProjectPath>,
    pub records: &'a Records,
    linked: &'a Linked,
    library: &'a Library,
    /// A resource file has none.
    pub mirror: Option<&'a Mirror>,
    /// Whether each resource that has been looked at is unusable. It is told of once, at its first user.
    unusable: FxHashMap<u32, bool>,
    pub found: Vec<Problem>,
    /// The files that strings name.
    pub mentioned: Vec<ProjectPath>,
}

/// Where the examiner is looking.
pub(super) type Spot = (Subject, Option<Symbol>);

impl<'a> Examiner<'a> {
    pub fn new(
        file: Option<&'a ProjectPath>,
        records: &'a Records,
        linked: &'a Linked,
        library: &'a Library,
    ) -> Self {
        let (mirror, unusable, found, mentioned) = Default::default();
        Self { file, records, linked, library, mirror, unusable, found, mentioned }
    }

    pub fn of_scene(
        file: Option<&'a ProjectPath>,
        records: &'a Records,
        mirror: &'a Mirror,
    ) -> Self {
        let own = Self::new(file, records, &mirror.linked, mirror.tree().library());
        Self { mirror: Some(mirror), ..own }
    }

    /// The file's table of resources and, in a resource file, its own resource.
    pub fn resources(&mut self) {
        let (records, root) = (self.records, self.records.root());
        if let (FileKind::Resource, RecordKind::Class(class)) = (records.kind, records[root].kind) {
            self.resource(Holder::Node(root), class);
            let live = self.file.and_then(|path| self.library.load_resource(path.as_str()).ok());
            let catalog = live.and_then(|live| Some(live.cast::<TileSet>()?.read().catalog()));
            for advice in catalog.iter().flat_map(|catalog| &catalog.problems) {
                self.note((Subject::Record(root), None), Fault::Advice, advice.clone());
            }
        }
        for (&number, record) in &records.resources {
            if let ResourceRecord::Embedded { class, .. } = record {
                self.resource(Holder::Resource(number), *class);
            }
        }
        for &number in records.resources.keys() {
            self.is_unusable(number, (Subject::Resource(number), None));
        }
    }

    fn resource(&mut self, holder: Holder, class: Symbol) {
        let subject = match holder {
            Holder::Node(id) => Subject::Record(id),
            Holder::Resource(number) => Subject::Resource(number),
        };
        let fields = holder.fields(self.records).map_or(&[][..], |fields| fields);
        let known = self.class(subject, class, ClassKind::Resource, fields);
        self.fields(subject, known, fields);
    }

    pub fn class(
        &mut self,
        subject: Subject,
        class: Symbol,
        kind: ClassKind,
        fields: &[(Symbol, Stored)],
    ) -> Option<&'static Class> {
        let known = self.library.registry().class(class).filter(|known| known.kind == kind);
        if known.is_none() {
            let fault = Fault::UnknownClass { class, kind, sets: names(fields) };
            self.note((subject, None), fault, format!("there is no {kind} class {class}"));
        }
        known
    }

    /// Without a class, only what the values refer to can be wrong. Returns whether all are of use.
    pub fn fields(
        &mut self,
        subject: Subject,
        class: Option<&'static Class>,
        fields: &[(Symbol, Stored)],
    ) -> bool {
        let mut are_of_use = true;
        for (name, value) in fields {
            let spot = (subject, Some(*name));
            if name.name() == CONFLICTS {
                let message = "it has merge conflicts; choose their sides in the editor";
                self.note(spot, Fault::Conflict, message.into());
                continue;
            }
            let is_whole = self.references(spot, value);
            are_of_use &= is_whole;
            let Some(class) = class else { continue };
            let Some(property) = class.property(*name) else {
                let fault =
                    Fault::UnknownProperty { class, value: value.clone(), sets: names(fields) };
                self.note(spot, fault, format!("{} has no property {name}", class.name));
                continue;
            };
            if let Err(error) = self.conform(class, property, value, is_whole) {
                let fault = Fault::WrongType { property, value: value.clone() };
                self.note(spot, fault, error.cause().into());
                are_of_use = false;
            } else if let (Some(Hint::File(_)), Value::String(text)) = (property.hint, value)
                && let Ok(path) = ProjectPath::new(text)
            {
                if !self.library.file(&path).is_file() {
                    self.note(spot, Fault::MissingFile(path.clone()), format!("{path} is missing"));
                }
                self.mentioned.push(path);
            }
        }
        are_of_use
    }

    fn conform(&self, class: &Class, of: &Property, value: &Stored, is_whole: bool) -> Result<()> {
        of.conform(class.name, &mut value.clone())?;
        // Only a loaded resource has a class. One that failed to load is told of by itself.
        if !is_whole || value.holds_node() || !value.any_ref(&mut |_| true) {
            return Ok(());
        }
        let mut live = self.linked.revive(value, &mut |_| None);
        let is_unknown =
            live.any_ref(&mut |r| matches!(r, Handle::Resource(r) if r.is_placeholder()));
        if is_unknown { Ok(()) } else { of.conform(class.name, &mut live) }
    }

    /// Returns whether all that a value refers to is there.
    fn references(&mut self, spot: Spot, value: &Stored) -> bool {
        let mut is_whole = true;
        value.any_ref(&mut |link| {
            is_whole &= match link {
                Link::Node(link) => self.has_node(spot, link),
                Link::Resource(number) => !self.is_unusable(*number, spot),
            };
            false
        });
        is_whole
    }

    pub fn is_unusable(&mut self, number: u32, user: Spot) -> bool {
        if let Some(&known) = self.unusable.get(&number) {
            return known;
        }
        let is_placeholder = self.linked.resources.get(&number).is_some_and(|r| r.is_placeholder());
        let path = self.records.resource_path(number);
        // A resource file that loads with a value refused has that problem itself.
        let path_to_load = path.filter(|path| is_placeholder || !path.has_extension("resource"));
        let error = (self.linked.scene_error(number).cloned())
            .or_else(|| self.library.load_resource(path_to_load?.as_str()).err());
        self.unusable.insert(number, error.is_some() || is_placeholder);
        let Some(error) = error else { return is_placeholder };
        let (fault, message) = match path {
            Some(path) if self.library.file(path).exists() => (
                Fault::MissingFile(path.clone()),
                format!("{path} cannot be loaded: {}", error.cause()),
            ),
            Some(path) => (Fault::MissingFile(path.clone()), format!("{path} is missing")),
            None => (Fault::Other, error.cause().into()),
        };
        // Its line is the one that has the path.
        self.note(user, fault, message).subject = Some(Subject::Resource(number));
        true
    }

    pub fn note(
        &mut self,
        (subject, property): Spot,
        fault: Fault,
        message: String,
    ) -> &mut Problem {
        let records = self.records;
        let (site, node): (_, Option<RecordId>) = match subject {
            Subject::Record(_) if records.kind == FileKind::Resource => (Site::File, None),
            Subject::Record(id) => (Site::of_node(records, id), Some(id)),
            Subject::Resource(number) => (Site::Resource(number), None),
            Subject::Connection(index) => {
                let connection = &records.connections[index];
                (Site::of_connection(records, connection), Some(connection.source.record))
            }
        };
        let problem = Problem::in_file(self.file, fault, message);
        self.found.push_mut(Problem { site, property, node, subject: Some(subject), ..problem })
    }
}

pub(super) fn names(fields: &[(Symbol, Stored)]) -> Vec<Symbol> {
    fields.iter().map(|(name, _)| *name).collect()
}
