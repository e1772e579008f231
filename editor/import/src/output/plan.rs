//! An import compared with what the project has.

use std::path::Path;

use pyssel_document::ledger::{Imported, Ledger};
use pyssel_scene::{Project, ProjectPath, Result, file};
use rustc_hash::FxHashSet;

use super::{Destination, Edited, Note, Report, writing};

/// Has the actions that the ready-made characters move by.
const NEW_PROJECT: &str = include_str!("../../../../assets/projects/empty/project.pyssel");

/// All that an import would write.
pub struct Plan {
    destination: Destination,
    files: Vec<Planned>,
    settings: Project,
    own_scene: Option<ProjectPath>,
    notes: Vec<Note>,
    edited: Vec<Edited>,
}

struct Planned {
    path: ProjectPath,
    bytes: Vec<u8>,
    checksum: String,
}

enum OnDisk {
    Same,
    /// Not there, or as the last import left it.
    Replaceable,
    Edited {
        is_outdated: bool,
    },
}

impl Plan {
    pub(crate) fn new(
        destination: Destination,
        files: Vec<(ProjectPath, Vec<u8>)>,
        settings: Project,
        own_scene: Option<ProjectPath>,
        notes: Vec<Note>,
    ) -> Result<Self> {
        let planned = |(path, bytes): (_, Vec<u8>)| Planned {
            path,
            checksum: Ledger::checksum(&bytes),
            bytes,
        };
        let files = files.into_iter().map(planned).collect();
        let mut plan = Self { destination, files, settings, own_scene, notes, edited: Vec::new() };
        for file in &plan.files {
            if let OnDisk::Edited { is_outdated } = plan.on_disk(file)? {
                plan.edited.push(Edited { path: file.path.clone(), is_outdated });
            }
        }
        plan.note_leftovers();
        Ok(plan)
    }

    /// The project's folder.
    pub fn directory(&self) -> &Path {
        &self.destination.directory
    }

    /// The files that [`Self::write`] keeps, unless it is told to replace them.
    pub fn edited(&self) -> &[Edited] {
        &self.edited
    }

    /// Writes all of it or none. Of the edited files, only those in `replace` are replaced.
    pub fn write(self, replace: &[ProjectPath]) -> Result<Report> {
        self.write_with(replace, &|_, _| Ok(()))
    }

    /// As [`Self::write`], telling of its progress, which cancels by failing.
    pub fn write_with(
        self,
        replace: &[ProjectPath],
        progress: &dyn Fn(f32, &str) -> Result<()>,
    ) -> Result<Report> {
        let directory = self.directory().to_owned();
        let scenes = self.files.iter().map(|file| file.path.clone());
        let others = scenes.filter(|path| path.is_scene() && Some(path) != self.own_scene.as_ref());
        let scenes = self.own_scene.iter().cloned().chain(others).collect();
        // The disk may have changed while the user was being asked.
        let mut ledger = Ledger::read(&directory)?;
        let mut report = Report { directory, scenes, ..Report::default() };
        let mut writes = Vec::new();
        for file in &self.files {
            let on_disk = self.on_disk(file)?;
            if matches!(on_disk, OnDisk::Edited { .. }) && !replace.contains(&file.path) {
                report.kept.push(file.path.clone());
                continue;
            }
            if !matches!(on_disk, OnDisk::Same) {
                writes.push((self.destination.file(&file.path)?, &*file.bytes));
                report.written.push(file.path.clone());
            }
            let entry = self.destination.entry(&file.path, file.checksum.clone());
            ledger.0.insert(file.path.clone(), entry);
        }
        for path in &self.destination.awaited {
            ledger.0.entry(path.clone()).or_insert(self.destination.entry(path, String::new()));
        }
        let (ledger, settings) = (ledger.text(), self.settings_text()?);
        writes.push((report.directory.join(Ledger::FILE_NAME), ledger.as_bytes()));
        let settings_file = report.directory.join(Project::FILE_NAME);
        writes.extend(settings.as_ref().map(|text| (settings_file, text.as_bytes())));
        writing::write_all(&report.directory, &writes, progress)?;
        Ok(Report { notes: self.notes, ..report })
    }

    /// They are not deleted, as the designer's own scenes may use them.
    fn note_leftovers(&mut self) {
        let Destination { directory, ledger, origins, .. } = &self.destination;
        let Some(own) = self.own_scene.as_ref().and_then(|scene| origins.get(scene)) else {
            return;
        };
        let made: FxHashSet<_> = self.files.iter().map(|file| &file.path).collect();
        for (path, Imported { origin, .. }) in &ledger.0 {
            let is_left = origin.source == own.source && !made.contains(path);
            if is_left && directory.join(path.as_str()).exists() {
                let text = format!("it no longer makes {path}; delete that unless you use it");
                let file = self.destination.source_of(path);
                self.notes.push(Note { file, node: String::new(), text });
            }
        }
    }

    fn last_checksum(&self, file: &Planned) -> Option<&String> {
        self.destination.ledger.0.get(&file.path).map(|own| &own.checksum)
    }

    fn on_disk(&self, file: &Planned) -> Result<OnDisk> {
        let path = self.destination.file(&file.path)?;
        if path.symlink_metadata().is_err() {
            return Ok(OnDisk::Replaceable);
        }
        let now = file::read_bytes(&path).ok().map(|bytes| Ledger::checksum(&bytes));
        Ok(match (now.as_ref(), self.last_checksum(file)) {
            (Some(now), _) if *now == file.checksum => OnDisk::Same,
            (Some(now), Some(last)) if now == last => OnDisk::Replaceable,
            (_, last) => OnDisk::Edited { is_outdated: last != Some(&file.checksum) },
        })
    }

    /// The project file, if it gains anything.
    fn settings_text(&self) -> Result<Option<String>> {
        let (mut project, offered);
        if self.destination.is_new {
            let mut usual = Project::default();
            file::read_project_text(NEW_PROJECT, Path::new(Project::FILE_NAME), &mut usual)?;
            (project, offered) = (self.settings.clone(), usual.input_map);
        } else {
            (project, offered) =
                (Project::containing(self.directory())?, self.settings.input_map.clone());
        }
        let (before, own) = (project.clone(), project.input_map.actions());
        for (action, buttons) in offered.actions() {
            if own.iter().all(|(other, _)| *other != action) {
                buttons.into_iter().for_each(|button| project.input_map.bind(action, button));
            }
        }
        let main_scene = self.settings.main_scene.as_ref().or(self.own_scene.as_ref());
        project.main_scene = project.main_scene.or(main_scene.cloned());
        let text = file::write_project(&project);
        file::read_project_text(&text, Path::new(Project::FILE_NAME), &mut Project::default())?;
        Ok((self.destination.is_new || project != before).then_some(text))
    }
}
