//! A resource file that is being edited. Its edits are steps of the scene they were made in.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use pyssel_scene::file::{self, FileKind};
use pyssel_scene::{
    Fields, Library, Linked, ProjectPath, Records, Resource, ResourceRecord, ResourceStore, Result,
    Stored, Symbol, Value, refuse,
};

use crate::DocumentId;
use crate::overrides::resources_reached;
use crate::saving::Fingerprint;

pub struct ResourceFile {
    id: DocumentId,
    path: ProjectPath,
    state: RefCell<State>,
}

struct State {
    /// Shared with runs, and copied at the next edit.
    records: Arc<Records>,
    /// As last read or written.
    saved: Records,
    is_unsaved: bool,
    on_disk: Option<Fingerprint>,
    library: Library,
    /// The resource that the open scenes hold, and those that it embeds.
    live: Resource,
    linked: Linked,
}

/// Swaps one property alone, so that undoing it in one scene keeps what others have set since.
pub(crate) struct FileEdit {
    file: Rc<ResourceFile>,
    /// An embedded resource's number, or `None` for the file's own.
    part: Option<u32>,
    name: Symbol,
    place: usize,
    value: Option<Stored>,
}

impl ResourceFile {
    pub(crate) fn open(library: &Library, path: &ProjectPath, live: &Resource) -> Result<Self> {
        let on_disk = Fingerprint::of_file(&library.file(path));
        let records = library.read(path, FileKind::Resource)?;
        let mut state = State {
            saved: records.clone(),
            records: Arc::new(records),
            is_unsaved: false,
            on_disk,
            library: library.clone(),
            live: live.clone(),
            linked: Linked::new(None, false),
        };
        state.show();
        Ok(Self { id: DocumentId::new(), path: path.clone(), state: state.into() })
    }

    pub fn id(&self) -> DocumentId {
        self.id
    }

    pub fn path(&self) -> &ProjectPath {
        &self.path
    }

    pub(crate) fn records(&self) -> Arc<Records> {
        self.state.borrow().records.clone()
    }

    pub fn is_unsaved(&self) -> bool {
        self.state.borrow().is_unsaved
    }

    /// Whether another program has changed the file since it was read or saved here.
    pub fn changed_on_disk(&self) -> bool {
        let state = self.state.borrow();
        Fingerprint::of_file(&state.library.file(&self.path))
            .is_some_and(|now| Some(now) != state.on_disk)
    }

    pub(crate) fn save(&self) -> Result<()> {
        let state = &mut *self.state.borrow_mut();
        let records = state.to_save();
        let text = file::write_records(&records);
        file::replace_file(&state.library.file(&self.path), &text)?;
        (state.saved, state.is_unsaved) = (records, false);
        state.on_disk = Some(Fingerprint::of(text.as_bytes()));
        Ok(())
    }

    /// Gives another library's copy of the resource the edits made here.
    pub(crate) fn show_in(&self, library: &Library) {
        if let Ok(live) = library.load_resource(self.path.as_str()) {
            show(&self.state.borrow().records, library, &live, &mut Linked::new(None, false));
        }
    }

    /// Goes on with the editor's new library.
    pub(crate) fn move_to(&self, library: &Library) {
        if let Ok(live) = library.load_resource(self.path.as_str()) {
            let state = &mut *self.state.borrow_mut();
            (state.library, state.live) = (library.clone(), live);
            state.linked = Linked::new(None, false);
            state.show();
        }
    }

    pub(crate) fn holds(&self, resource: &Resource) -> bool {
        self.state.borrow().part_of(resource).is_some()
    }

    /// The edit that sets a property of one of its resources, or with `None` reverts it.
    pub(crate) fn edit(
        self: &Rc<Self>,
        resource: &Resource,
        name: Symbol,
        mut value: Option<Value>,
    ) -> Result<FileEdit> {
        let (state, class) = (&mut *self.state.borrow_mut(), resource.class());
        let (Some(part), Some(property)) = (state.part_of(resource), class.property(name)) else {
            refuse!("{} has no property {name}", self.path);
        };
        value.iter_mut().try_for_each(|value| property.conform(class.name, value))?;
        let default = Resource::of_class(class).get(property);
        let mut store = ResourceStore::of(&state.records, &state.linked);
        let value = value.filter(|value| *value != default);
        let no_nodes = |_| refuse!("a resource cannot hold a node");
        let value = value.map(|value| store.store(&value, &no_nodes)).transpose()?;
        let mut records = Records::clone(&state.records);
        records.resources.extend(store.added.into_iter().map(|(n, record, _)| (n, record)));
        if leads_to(&state.library, &records, &self.path, 0) {
            refuse!("{} cannot hold itself", self.path);
        }
        state.records = Arc::new(records);
        let place = state.fields(part).map_or(0, |fields| fields.place_for(class, name));
        Ok(FileEdit { file: self.clone(), part, name, place, value })
    }
}

impl State {
    fn part_of(&self, resource: &Resource) -> Option<Option<u32>> {
        let number =
            self.linked.number_of(resource).filter(|_| resource.path().is_none()).map(Some);
        number.or((self.live == *resource).then_some(None))
    }

    fn fields(&mut self, part: Option<u32>) -> Option<&mut Fields<Stored>> {
        let (root, records) = (self.records.root(), Arc::make_mut(&mut self.records));
        let Some(number) = part else { return Some(&mut records[root].fields) };
        match records.resources.get_mut(&number)? {
            ResourceRecord::Embedded { fields, .. } => Some(fields),
            ResourceRecord::File(_) => None,
        }
    }

    fn show(&mut self) {
        show(&self.records, &self.library, &self.live, &mut self.linked);
    }

    /// Entries that lost their last user stay in memory, for undo, but are not written.
    fn to_save(&self) -> Records {
        let used = |of: &Records| resources_reached(of, of[of.root()].values());
        let (now, before, mut records) =
            (used(&self.records), used(&self.saved), Records::clone(&self.records));
        records.resources.retain(|number, _| {
            now.contains_key(number)
                || self.saved.resources.contains_key(number) && !before.contains_key(number)
        });
        records
    }
}

/// Whether resource files lead from `records` to the one at `path`.
fn leads_to(library: &Library, records: &Records, path: &ProjectPath, depth: usize) -> bool {
    let files = records.resources.keys().filter_map(|&number| records.resource_path(number));
    files.filter(|file| file.has_extension("resource")).any(|file| {
        let inner = || library.read(file, FileKind::Resource);
        file == path
            || depth < file::MAX_RESOURCE_DEPTH
                && inner().is_ok_and(|inner| leads_to(library, &inner, path, depth + 1))
    })
}

/// Makes live resources say what the records do, in place, so that all who hold them see it.
fn show(records: &Records, library: &Library, live: &Resource, linked: &mut Linked) {
    // What cannot be loaded was reported when the scene that uses it was opened.
    _ = library.link(records, linked, records.root(), None);
    let embedded = records.resources.iter().filter_map(|(number, record)| match record {
        ResourceRecord::Embedded { fields, .. } => Some((linked.resources.get(number)?, fields)),
        ResourceRecord::File(_) => None,
    });
    for (resource, fields) in embedded.chain([(live, &records[records.root()].fields)]) {
        let defaults = Resource::of_class(resource.class());
        for property in &resource.class().properties {
            let value = fields.get(property.name).map(|value| linked.revive(value, &mut |_| None));
            if value.is_none_or(|value| resource.set(property, value).is_err()) {
                _ = resource.set(property, defaults.get(property));
            }
        }
        _ = resource.initialize();
    }
}

impl FileEdit {
    /// Makes the change, and returns the edit that takes it back.
    pub fn apply(self) -> Self {
        let file = self.file.clone();
        let state = &mut *file.state.borrow_mut();
        let Some(fields) = state.fields(self.part) else { return self };
        let place = fields.position(self.name).unwrap_or(self.place);
        let value = fields.set_at(place, self.name, self.value);
        state.show();
        state.is_unsaved =
            file::write_records(&state.to_save()) != file::write_records(&state.saved);
        Self { place, value, ..self }
    }

    pub fn has_same_target(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.file, &other.file) && (self.part, self.name) == (other.part, other.name)
    }

    pub fn changes_nothing(&self) -> bool {
        let state = &mut *self.file.state.borrow_mut();
        state.fields(self.part).is_none_or(|fields| fields.get(self.name) == self.value.as_ref())
    }
}
