use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use pyssel_scene::{
    Declared, Library, Project, ProjectPath, Record, RecordKind, Records, Result, Tree, file,
};
use pyssel_scene_2d::Node2D;
use rustc_hash::FxHashSet;

use crate::edit::Edit;
use crate::history::{History, Step};
use crate::open_file::{OnDisk, parse};
use crate::resource_file::FileEdit;
use crate::{Holder, Mirror, Selection};

/// Names an open scene or script.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct DocumentId(u64);

impl DocumentId {
    pub(crate) fn new() -> Self {
        Self(next_number())
    }

    pub(crate) fn number(self) -> u64 {
        self.0
    }
}

/// An open transaction, such as a drag. It ends by `commit` or `abort`, or when another begins.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Gesture(u64);

/// An open scene: what its author made, and the history of that.
pub struct Document {
    id: DocumentId,
    pub(crate) path: Option<ProjectPath>,
    /// The file as it was last read or written here.
    pub(crate) on_disk: OnDisk,
    /// Its file has been deleted or moved, so this may be the only copy.
    pub(crate) file_is_gone: bool,
    /// Shared with running games and with other scenes' instances, and copied at the next edit.
    pub(crate) records: Arc<Records>,
    pub(crate) mirror: Mirror,
    pub(crate) history: History,
    pub selection: Selection,
    open: Option<OpenStep>,
    revision: u64,
    pub(crate) outline_revision: u64,
}

struct OpenStep {
    step: Step,
    touched: FxHashSet<Holder>,
}

fn next_number() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

impl Document {
    /// A scene of one 2D node, in no file.
    pub fn untitled(library: &Library, project: &Project) -> Result<Self> {
        let root = Record::new(RecordKind::Class(Node2D::class().name), "level".into());
        Self::new(library, project, None, Records::new(root))
    }

    /// Its root is a control that fills the screen, so anchors and the arrow keys work at once.
    pub(crate) fn untitled_menu(library: &Library, project: &Project) -> Result<Self> {
        let text = r#"(:scene :format 1 :root
            (pyssel/ui:control :name "menu" :anchor-right 1.0d0 :anchor-bottom 1.0d0))"#;
        Self::new(library, project, None, parse(library, None, text, file::FileKind::Scene)?)
    }

    pub fn open(library: &Library, project: &Project, path: &ProjectPath) -> Result<Self> {
        let text = file::read_text(&library.file(path))?;
        let records = parse(library, Some(path), &text, file::FileKind::Scene)?;
        let on_disk = text.as_str().into();
        Ok(Self { on_disk, ..Self::new(library, project, Some(path.clone()), records)? })
    }

    pub(crate) fn new(
        library: &Library,
        project: &Project,
        path: Option<ProjectPath>,
        records: Records,
    ) -> Result<Self> {
        let mirror = Mirror::build(library, project, &records, path.as_ref(), true)?;
        let mut document = Self {
            id: DocumentId::new(),
            path,
            on_disk: OnDisk::default(),
            file_is_gone: false,
            records: Arc::new(records),
            mirror,
            history: History::default(),
            selection: Selection::default(),
            open: None,
            revision: 0,
            outline_revision: 0,
        };
        document.standardize();
        document.settle();
        Ok(document)
    }

    /// Puts records that have just been read in the order and the forms that a save writes.
    pub(crate) fn standardize(&mut self) {
        let registry = self.mirror.tree().library().registry();
        Arc::make_mut(&mut self.records).standardize(registry, |id| self.mirror.known_class(id));
    }

    pub fn id(&self) -> DocumentId {
        self.id
    }

    pub fn path(&self) -> Option<&ProjectPath> {
        self.path.as_ref()
    }

    pub fn title(&self) -> &str {
        self.path.as_ref().map_or("Untitled", ProjectPath::file_name)
    }

    pub fn records(&self) -> &Records {
        &self.records
    }

    pub fn mirror(&self) -> &Mirror {
        &self.mirror
    }

    /// To advance and draw it. What is changed here is never saved.
    pub fn tree_mut(&mut self) -> &mut Tree {
        self.mirror.tree_mut()
    }

    /// Moves on at every change to the records.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Moves on when nodes are added, removed or moved, and when the live tree is made anew.
    pub fn outline_revision(&self) -> u64 {
        self.outline_revision
    }

    pub fn is_unsaved(&self) -> bool {
        self.file_is_gone
            || !self.history.is_at_saved()
            || self.open.as_ref().is_some_and(|open| !open.step.is_empty())
    }

    /// Makes the live tree anew, after the files that the scene uses have changed.
    pub(crate) fn rebuild(&mut self, library: &Library, project: &Project) {
        self.finish_gesture();
        self.mirror.rebuild(library, project, &self.records, self.path.as_ref());
        self.outline_revision += 1;
        self.settle();
    }

    /// Starts an undo step that operations add to until it ends.
    pub fn begin(&mut self, label: impl Into<String>) -> Gesture {
        self.finish_gesture();
        let (id, label) = (next_number(), label.into());
        let (subject, edits, file_edits) = Default::default();
        let step =
            Step { id, label, subject, edits, file_edits, selection: self.selection.clone() };
        self.open = Some(OpenStep { step, touched: FxHashSet::default() });
        Gesture(id)
    }

    pub fn open_gesture(&self) -> Option<Gesture> {
        self.open.as_ref().map(|open| Gesture(open.step.id))
    }

    pub fn is_open(&self, gesture: Gesture) -> bool {
        self.open_gesture() == Some(gesture)
    }

    pub fn commit(&mut self, gesture: Gesture) {
        if self.is_open(gesture) {
            self.finish_gesture();
        }
    }

    pub fn abort(&mut self, gesture: Gesture) {
        if let Some(open) = self.open.take_if(|open| open.step.id == gesture.0) {
            self.cross(open.step);
        }
    }

    /// As [`Self::abort`], but Redo brings back what the gesture did.
    pub fn set_aside(&mut self, gesture: Gesture) {
        if self.is_open(gesture) {
            self.finish_gesture();
            if self.history.position() == gesture.0 {
                self.undo();
            }
        }
    }

    /// Commits the open gesture, if there is one. One that changed nothing leaves no undo step.
    pub fn finish_gesture(&mut self) {
        let Some(open) = &self.open else { return };
        let released = self.resources_released_by(&open.step.edits);
        self.drop_unused_resources(released);
        self.settle();
        let Some(OpenStep { step, .. }) = self.open.take() else { return };
        if !step.edits.iter().all(|edit| edit.changes_nothing(&self.records))
            || !step.file_edits.iter().all(FileEdit::changes_nothing)
        {
            self.history.push(Step { subject: self.subject_of(&step), ..step });
        }
    }

    /// Runs an operation as one undo step, which is whole or not at all.
    pub fn transact<T>(
        &mut self,
        label: &str,
        operation: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let gesture = self.begin(label);
        let result = operation(self);
        if result.is_ok() {
            self.commit(gesture)
        } else {
            self.abort(gesture)
        }
        result
    }

    /// Adds to the open gesture, or if there is none runs as [`Self::transact`] does.
    pub(crate) fn within_gesture<T>(
        &mut self,
        label: impl std::fmt::Display,
        operation: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.open.is_some() {
            operation(self)
        } else {
            self.transact(&label.to_string(), operation)
        }
    }

    pub(crate) fn edit(&mut self, edit: Edit) {
        if edit.changes_nothing(&self.records) {
            return;
        }
        let inverse = self.apply(edit);
        let open = self.open.as_mut().expect("edits are made within a transaction");
        if inverse.holder().is_none_or(|holder| open.touched.insert(holder)) {
            open.step.edits.push(inverse);
        }
    }

    pub(crate) fn edit_file(&mut self, edit: FileEdit) {
        let inverse = self.apply_to_file(edit);
        let step = &mut self.open.as_mut().expect("edits are made within a transaction").step;
        if !step.file_edits.iter().any(|earlier| earlier.has_same_target(&inverse)) {
            step.file_edits.push(inverse);
        }
    }

    fn apply_to_file(&mut self, edit: FileEdit) -> FileEdit {
        let inverse = edit.apply();
        self.revision += 1;
        self.tree_mut().wake_tree(std::time::Duration::ZERO);
        inverse
    }

    pub fn undo_label(&self) -> Option<&str> {
        let open = self.open.as_ref().map(|open| &open.step).filter(|step| !step.is_empty());
        Some(&open.or(self.history.done.last())?.label)
    }

    pub fn redo_label(&self) -> Option<&str> {
        Some(&self.history.undone.last()?.label)
    }

    /// In the middle of a gesture, ends it and undoes that.
    pub fn undo(&mut self) {
        self.finish_gesture();
        if let Some(step) = self.history.done.pop() {
            let step = self.cross(step);
            self.history.undone.push(step);
        }
    }

    pub fn redo(&mut self) {
        self.finish_gesture();
        if let Some(step) = self.history.undone.pop() {
            let step = self.cross(step);
            self.history.done.push(step);
        }
    }

    /// Takes the scene to the other side of a step, and returns the step that leads back.
    fn cross(&mut self, step: Step) -> Step {
        let edits = step.edits.into_iter().rev().map(|edit| self.apply(edit)).collect();
        let file_edits =
            step.file_edits.into_iter().rev().map(|edit| self.apply_to_file(edit)).collect();
        let in_scene =
            step.selection.ids().iter().copied().filter(|&id| self.records.is_in_scene(id));
        let selection = std::mem::replace(&mut self.selection, in_scene.collect());
        self.settle();
        Step { edits, file_edits, selection, ..step }
    }

    fn apply(&mut self, edit: Edit) -> Edit {
        let inverse = edit.apply(Arc::make_mut(&mut self.records));
        self.mirror.patch(&self.records, &inverse, self.path.as_ref());
        self.revision += 1;
        self.outline_revision += u64::from(inverse.changes_outline());
        inverse
    }
}
