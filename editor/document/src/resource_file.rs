//! A resource file that is being edited. Its edits are steps of the scene they were made in.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use pyssel_scene::file::{self, FileKind};
use pyssel_scene::{
    Fields, Library, Linked, ProjectPath, Records, Resource, ResourceRecord, ResourceStore, Result,
    Stored, Symbol, Value, refuse,
};

use crate::merging::{Text, merge};
use crate::open_file::{Draft, OnDisk, OpenFile, OpenKind, parse};
use crate::overrides::resources_reached;
use crate::{DocumentId, Holder};

pub struct ResourceFile {
    id: DocumentId,
    /// Undo steps share the file, and it may move. So each of its paths is kept for good.
    path: Cell<&'static ProjectPath>,
    state: RefCell<State>,
}

struct State {
    /// Shared with runs, and copied at the next edit.
    records: Arc<Records>,
    /// As last read or written.
    saved: Records,
    is_unsaved: bool,
    on_disk: OnDisk,
    /// Moves on at every change to the records.
    revision: u64,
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
        let text = file::read_text(&library.file(path))?;
        let records = parse(library, Some(path), &text, FileKind::Resource)?;
        let mut state = State {
            saved: records.clone(),
            records: Arc::new(records),
            is_unsaved: false,
            on_disk: text.as_str().into(),
            revision: 0,
            library: library.clone(),
            live: live.clone(),
            linked: Linked::new(None, false),
        };
        state.show();
        Ok(Self {
            id: DocumentId::new(),
            path: Cell::new(Box::leak(Box::new(path.clone()))),
            state: state.into(),
        })
    }

    pub fn id(&self) -> DocumentId {
        self.id
    }

    pub fn path(&self) -> &ProjectPath {
        self.path.get()
    }

    pub(crate) fn records(&self) -> Arc<Records> {
        self.state.borrow().records.clone()
    }

    pub fn is_unsaved(&self) -> bool {
        self.state.borrow().is_unsaved
    }

    pub(crate) fn to_save(&self) -> Records {
        self.state.borrow().to_save()
    }

    pub(crate) fn save(&self) -> Result<()> {
        let state = &mut *self.state.borrow_mut();
        let records = state.to_save();
        state.on_disk.replace(&state.library.file(self.path()), &file::write_records(&records))?;
        (state.saved, state.is_unsaved) = (records, false);
        Ok(())
    }

    /// The edits that change one of its resources as `change` does.
    pub(crate) fn edits_to(
        self: &Rc<Self>,
        holder: Holder,
        change: impl FnOnce(&mut Fields<Stored>),
    ) -> Vec<FileEdit> {
        let old = holder.fields(&self.records()).cloned().unwrap_or_default();
        let (mut new, part) =
            (old.clone(), if let Holder::Resource(n) = holder { Some(n) } else { None });
        change(&mut new);
        let names = old.iter().chain(new.iter()).map(|(name, _)| *name);
        let edits = names.filter(|&name| old.get(name) != new.get(name)).map(|name| {
            let (place, value) = (new.position(name).unwrap_or(0), new.get(name).cloned());
            FileEdit { file: self.clone(), part, name, place, value }
        });
        edits.collect()
    }

    /// Gives another library's copy of the resource the edits made here.
    pub(crate) fn show_in(&self, library: &Library) {
        if let Ok(live) = library.load_resource(self.path().as_str()) {
            show(&self.state.borrow().records, library, &live, &mut Linked::new(None, false));
        }
    }

    /// Goes on with the editor's new library.
    pub(crate) fn move_to(&self, library: &Library) {
        if let Ok(live) = library.load_resource(self.path().as_str()) {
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
            refuse!("{} has no property {name}", self.path());
        };
        value.iter_mut().try_for_each(|value| property.conform(class.name, value))?;
        let default = Resource::of_class(class).get(property);
        let mut store = ResourceStore::of(&state.records, &state.linked);
        let value = value.filter(|value| *value != default);
        let no_nodes = |_| refuse!("a resource cannot hold a node");
        let value = value.map(|value| store.store(&value, &no_nodes)).transpose()?;
        let mut records = Records::clone(&state.records);
        records.resources.extend(store.added.into_iter().map(|(n, record, _)| (n, record)));
        if leads_to(&state.library, &records, self.path(), 0) {
            refuse!("{} cannot hold itself", self.path());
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

    fn has_changed(&mut self) {
        self.show();
        self.revision += 1;
        self.is_unsaved = file::write_records(&self.to_save()) != file::write_records(&self.saved);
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

impl OpenFile for Rc<ResourceFile> {
    fn kind(&self) -> OpenKind {
        OpenKind::Resource
    }

    fn file_id(&self) -> DocumentId {
        self.id
    }

    fn file_path(&self) -> Option<&ProjectPath> {
        Some(self.path())
    }

    fn set_path(&mut self, path: ProjectPath) {
        self.path.set(Box::leak(Box::new(path)));
    }

    fn has_edits(&self) -> bool {
        self.is_unsaved()
    }

    fn edition(&self) -> u64 {
        self.state.borrow().revision
    }

    fn draft(&self) -> Draft {
        Draft::Records(Arc::new(self.to_save()))
    }

    fn seen(&self) -> OnDisk {
        self.state.borrow().on_disk.clone()
    }

    /// Undo steps name embedded resources by number. So a merge puts the text in our numbers, and
    /// the entries that it lacks stay in memory.
    fn take_text(&mut self, text: &str, _: &str) -> Result<()> {
        let state = &mut *self.state.borrow_mut();
        let read = |text: &str| parse(&state.library, Some(self.path()), text, FileKind::Resource);
        read(text)?;
        let (own, name) = (file::write_records(&state.records), &state.library.file(self.path()));
        let versions = [&own, &own, text].map(|text| Text { text, name });
        let mut records = read(&merge(versions, state.library.registry())?.text)?;
        for (number, resource) in &state.records.resources {
            records.resources.entry(*number).or_insert_with(|| resource.clone());
        }
        (state.records, state.linked) = (Arc::new(records), Linked::new(None, false));
        state.has_changed();
        Ok(())
    }

    fn set_seen(&mut self, now: OnDisk, is_saved: bool) {
        let state = &mut *self.state.borrow_mut();
        let read = now.text().map(|text| parse(&state.library, None, text, FileKind::Resource));
        if let Some(Ok(saved)) = read {
            state.saved = saved;
        }
        if is_saved {
            state.saved = state.to_save();
        }
        (state.on_disk, state.is_unsaved) = (now, !is_saved);
    }

    /// It has no tab to close, so only one with edits is kept as unsaved.
    fn set_gone(&mut self, _: bool) {}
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
        state.has_changed();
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
