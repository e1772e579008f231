use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use glam::DVec2;
use pyssel_scene::{Class, Declared, Error, Handle, ProjectPath, RecordId, Result, Value, refuse};
use pyssel_scene_2d::{AudioPlayer, Sound, Sprite2D, Texture};

use super::naming::Namer;
use crate::edit::Edit;
use crate::{Document, Holder, Workspace};

impl Document {
    /// Adds a node that shows a file: an instance of a scene, a sprite of an image, or a player of a
    /// sound. It stands at `position` in the world, if one is given.
    pub fn add_file(
        &mut self,
        parent: RecordId,
        path: &ProjectPath,
        position: Option<DVec2>,
    ) -> Result<RecordId> {
        self.transact(&format!("Add {}", path.file_name()), |document| {
            document.stamp_file(parent, path, position.map(DVec2::round))
        })
    }

    /// As [`Self::add_file`], within the open gesture if there is one.
    pub fn stamp_file(
        &mut self,
        parent: RecordId,
        path: &ProjectPath,
        position: Option<DVec2>,
    ) -> Result<RecordId> {
        self.within_gesture(format_args!("Add {}", path.file_name()), |document| {
            let id = if path.is_scene() {
                document.add_instance(parent, path)?
            } else {
                document.add_holder(parent, path)?
            };
            if let Some(position) = position {
                document.place_at(id, position)?;
            }
            Ok(id)
        })
    }

    /// Refuses a file that is no scene, image or sound.
    pub fn check_can_show(&self, path: &ProjectPath) -> Result<()> {
        if path.is_scene() { Ok(()) } else { self.holder_for(path).map(drop) }
    }

    /// The class of node that shows or plays a file, and its property for that.
    fn holder_for(&self, path: &ProjectPath) -> Result<(&'static Class, &'static str)> {
        match self.mirror.tree().library().registry() {
            registry if registry.reads_as::<Texture>(path) => Ok((Sprite2D::class(), "texture")),
            registry if registry.reads_as::<Sound>(path) => Ok((AudioPlayer::class(), "stream")),
            _ => refuse!("{path} is not a scene, an image or a sound, so no node can show it"),
        }
    }

    fn add_holder(&mut self, parent: RecordId, path: &ProjectPath) -> Result<RecordId> {
        let (class, property) = self.holder_for(path)?;
        let resource = self.mirror.tree().library().load_resource(path.as_str())?;
        let name = Namer::default().claim(self, parent, path.stem());
        let id = self.add_node(parent, class)?;
        if pyssel_scene::check_name(&name).is_ok() {
            self.edit(Edit::Name(id, name));
        }
        self.set_property(Holder::Node(id), property, Value::Ref(Handle::Resource(resource)))
            .map(|()| id)
    }
}

impl Workspace {
    /// A scene of only what adding `path` to the active one would make, or why that is refused.
    pub fn preview_file(&self, path: &ProjectPath) -> Result<Document> {
        let mut preview = Document::untitled(self.library(), self.project())?;
        preview.path = self.active().path().cloned();
        preview.add_file(preview.records.root(), path, Some(DVec2::ZERO))?;
        Ok(preview)
    }

    /// A file's path in the project, if it lies there.
    pub fn path_in_project(&self, file: &Path) -> Option<ProjectPath> {
        let (file, project) =
            (file.canonicalize().ok()?, self.project().directory.canonicalize().ok()?);
        let parts: Option<Vec<_>> =
            file.strip_prefix(project).ok()?.iter().map(|part| part.to_str()).collect();
        ProjectPath::new(&parts?.join("/")).ok()
    }

    /// Adds files from anywhere to the active scene, as one step. Those from outside the project
    /// are copied into it, and the copies are taken away again if the step is refused.
    pub fn add_outside_files(
        &mut self,
        parent: RecordId,
        files: &[(PathBuf, DVec2)],
    ) -> Result<Vec<ProjectPath>> {
        let mut copies = Vec::new();
        let paths: Result<Vec<_>> = files
            .iter()
            .map(|(file, _)| {
                self.path_in_project(file).map_or_else(|| self.copy_in(file, &mut copies), Ok)
            })
            .collect();
        let added = paths.and_then(|paths| {
            let label = match &paths[..] {
                [only] => format!("Add {}", only.file_name()),
                _ => format!("Add {} Files", paths.len()),
            };
            self.active_mut().transact(&label, |document| {
                let places = paths.iter().zip(files);
                let add = |(path, (_, at)): (_, &(_, DVec2))| {
                    document.stamp_file(parent, path, Some(*at))
                };
                document.selection = places.map(add).collect::<Result<_>>()?;
                Ok(())
            })
        });
        if added.is_err() {
            copies.iter().for_each(|copy| _ = fs::remove_file(self.library().file(copy)));
        }
        added.map(|()| copies)
    }

    /// Copies a file beside the active scene, under a numbered name if another has its own.
    fn copy_in(&self, file: &Path, copies: &mut Vec<ProjectPath>) -> Result<ProjectPath> {
        let name = ProjectPath::new(&file.file_name().unwrap_or_default().to_string_lossy())?;
        self.active().check_can_show(&name)?;
        let failed =
            |error: std::io::Error| Error::new(format!("{name} cannot be copied: {error}"));
        let bytes = fs::read(file).map_err(failed)?;
        let scene = self.active().path();
        let folder = scene.and_then(|path| path.as_str().strip_suffix(path.file_name()));
        let (folder, stem) = (folder.unwrap_or_default(), name.stem());
        let (ending, mut number) = (&name.as_str()[stem.len()..], 0);
        loop {
            number += 1;
            let mark = if number == 1 { String::new() } else { format!("-{number}") };
            let path = ProjectPath::new(&format!("{folder}{stem}{mark}{ending}"))?;
            let target = self.library().file(&path);
            match File::create_new(&target) {
                Ok(mut copy) => {
                    copies.push(path.clone());
                    return copy.write_all(&bytes).map_err(failed).map(|()| path);
                }
                Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                    return Err(failed(error));
                }
                // The same file, dropped before.
                Err(_) if fs::read(&target).is_ok_and(|there| there == bytes) => return Ok(path),
                Err(_) => {}
            }
        }
    }
}
