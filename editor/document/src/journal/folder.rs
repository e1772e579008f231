//! One editor's folder in the journal, and the lock on it.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use pyssel_scene::{Error, Result, file};

use super::Entry;

/// Holds the project's path, and is what is locked.
const OWNER: &str = "project";
pub(super) const EXTENSION: &str = "json";

pub(super) struct Folder {
    path: PathBuf,
    lock: File,
}

impl Folder {
    /// A new folder, and those that dead editors of the project left, oldest first.
    pub fn claim(directory: &Path, project: &Path) -> Result<(Self, Vec<Self>)> {
        let project = project.as_os_str().as_encoded_bytes();
        let claim = || -> io::Result<_> {
            fs::create_dir_all(directory)?;
            // One editor at a time, or a folder could be taken between its making and its locking.
            let turn = File::create(directory.join("turn"))?;
            turn.lock()?;
            let dead = sorted_listing(directory).into_iter().filter_map(Self::of_dead_editor);
            let (left, others): (Vec<_>, Vec<_>) = dead.partition(|(_, own)| own == project);
            let others = others.into_iter().map(|(folder, _)| folder);
            others.filter(|folder| folder.entries().is_empty()).for_each(Self::remove);

            let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
            let path = directory.join(format!("{}-{}", now.as_nanos(), std::process::id()));
            fs::create_dir(&path)?;
            let mut lock = File::create(path.join(OWNER))?;
            lock.lock()?;
            lock.write_all(project)?;
            lock.sync_all()?;
            Ok((Self { path, lock }, left.into_iter().map(|(folder, _)| folder).collect()))
        };
        claim().map_err(|error| file::io_error("keep a journal in", directory, &error))
    }

    fn of_dead_editor(path: PathBuf) -> Option<(Self, Vec<u8>)> {
        let mut lock = File::options().read(true).write(true).open(path.join(OWNER)).ok()?;
        let mut project = Vec::new();
        lock.try_lock().ok()?;
        lock.read_to_end(&mut project).ok()?;
        Some((Self { path, lock }, project))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// In the order that their documents were opened.
    pub fn entries(&self) -> Vec<PathBuf> {
        let mut files = sorted_listing(&self.path);
        files.retain(|file| file.extension().is_some_and(|own| own == EXTENSION));
        files
    }

    /// What cannot be removed is found again, and then changes nothing that it has not already.
    pub fn remove(self) {
        self.entries().iter().for_each(|entry| _ = fs::remove_file(entry));
        drop(self.lock);
        _ = fs::remove_dir_all(&self.path);
    }
}

fn sorted_listing(directory: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(directory).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

pub(super) fn read_entry(file: &Path) -> Result<Entry> {
    let bytes = fs::read(file).map_err(|error| file::io_error("read", file, &error))?;
    serde_json::from_slice(&bytes).map_err(|error| Error::new(format!("it is damaged: {error}")))
}

/// Keeps work that cannot be reopened as a plain file, and says where.
pub(super) fn set_aside(directory: &Path, file: &Path, error: Error) -> Error {
    let named = |last: Option<&OsStr>| {
        let parts = [file.parent().and_then(Path::file_name), file.file_stem(), last];
        let parts = parts.into_iter().flatten().map(OsStr::to_string_lossy);
        directory.join(Vec::from_iter(parts).join("-"))
    };
    let as_text = read_entry(file).ok().and_then(|entry| {
        let aside = named(entry.path.as_ref().and_then(|path| Path::new(path).file_name()));
        file::replace_file(&aside, &entry.text).is_ok().then_some(aside)
    });
    // Its name may be too long, or the disk full. Moving the entry itself needs no room.
    let kept = as_text.map_or_else(|| fs::rename(file, named(None)).map(|()| named(None)), Ok);
    let place = kept.map_or_else(|error| error.to_string(), |aside| aside.display().to_string());
    Error::new(format!("unsaved work cannot be reopened: {error}. Its text: {place}"))
}
