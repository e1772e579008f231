//! The merge conflicts that files hold, and choosing between their sides.

use std::rc::Rc;

use pyssel_scene::file::CONFLICTS;
use pyssel_scene::{Project, ProjectPath, Result, Symbol, file};

use super::Workspace;
use crate::merging::{Held, choices_in, settings};
use crate::{Choice, Holder, ResourceFile, Side};

impl Workspace {
    /// Those of the active scene, of the resource files and of the project's settings.
    pub fn conflicts(&self) -> Vec<Choice> {
        let (scene, name) = (self.active(), Symbol::keyword(CONFLICTS));
        let (records, mut all) = (scene.records(), Vec::new());
        let nodes = scene.mirror.intricate_records(records).map(Holder::Node);
        let mut holders = nodes.chain(records.resources.keys().copied().map(Holder::Resource));
        if holders.any(|holder| holder.fields(records).is_some_and(|own| own.get(name).is_some())) {
            all = choices_in(records, None);
        }
        for file in self.resource_files() {
            all.extend(choices_in(&file.to_save(), Some(file.path())));
        }
        all.extend(settings::choices(&self.project));
        all
    }

    /// Settles conflicts for one side, as one undo step. A project's setting is saved at once.
    pub fn choose(&mut self, choices: &[Choice], side: Side) -> Result<()> {
        let (mut in_scene, mut file_edits) = (Vec::new(), Vec::new());
        for choice in choices {
            match &choice.held {
                Held::Records(None, holder, conflict) => in_scene.push((*holder, conflict)),
                Held::Records(Some(path), holder, conflict) => {
                    let file = self.resource_files.iter().find(|file| file.path() == path);
                    file_edits.extend(file.map(|file| (file.clone(), *holder, conflict)));
                }
                Held::Project(key) => {
                    let file = self.project.directory.join(Project::FILE_NAME);
                    let settled = settings::settle(&file::read_text(&file)?, &file, key, side)?;
                    file::replace_file(&file, &settled)?;
                    self.project = Project::containing(&file)?;
                }
            }
        }
        let label = if side == Side::Ours { "Choose Ours" } else { "Choose Theirs" };
        self.active_mut().transact(label, |document| {
            for (file, holder, conflict) in file_edits {
                let edits = file.edits_to(holder, |fields| conflict.settle(fields, side));
                edits.into_iter().for_each(|edit| document.edit_file(edit));
            }
            document.settle_conflicts(in_scene, side)
        })
    }

    /// A resource file has no tab, so one with conflicts is opened for them to be seen.
    pub(super) fn open_conflicted<'a>(&mut self, paths: impl IntoIterator<Item = &'a ProjectPath>) {
        for path in paths.into_iter().filter(|path| path.has_extension("resource")) {
            if file::read_text(&self.library.file(path)).is_ok_and(|text| text.contains(CONFLICTS))
            {
                // One that cannot be read is reported by the scenes that use it.
                _ = self.open_resource(path);
            }
        }
    }

    pub(super) fn open_resource(&mut self, path: &ProjectPath) -> Result<Rc<ResourceFile>> {
        if let Some(open) = self.resource_files.iter().find(|file| file.path() == path) {
            return Ok(open.clone());
        }
        let live = self.library.load_resource(path.as_str())?;
        let file = Rc::new(ResourceFile::open(&self.library, path, &live)?);
        Ok(self.resource_files.push_mut(file).clone())
    }
}
