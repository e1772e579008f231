//! Writes and moves of many files, all or none.
//!
//! What is about to be done goes first into a locked record in the project, and removing that is
//! the moment at which it has happened. A record that nobody locks is a dead editor's, to take back.

use std::fs::{self, File};
use std::io::{self, Read, Write as _};
use std::path::{Path, PathBuf};

use pyssel_scene::{Error, ProjectPath, Result, file, refuse};

use crate::ledger::Ledger;

const RECORD: &str = ".pyssel-unfinished";

#[derive(Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Transaction {
    /// A path before the moves, its text, and its new text.
    pub writes: Vec<[String; 3]>,
    /// Those that the moves need, the outer first.
    pub new_folders: Vec<String>,
    pub moves: Vec<[String; 2]>,
}

impl Transaction {
    pub fn commit(&self, project: &Path) -> Result<()> {
        roll_back_unfinished(project)?;
        let path = project.join(RECORD);
        let mut record = match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                refuse!("another editor is changing this project's files; try again")
            }
            made => made.map_err(|error| file::io_error("write", &path, &error))?,
        };
        let noted = (record.lock())
            .and_then(|()| record.write_all(&serde_json::to_vec(self)?))
            .and_then(|()| record.sync_all());
        sync_folder(project);
        let outcome = noted.map_err(|error| file::io_error("write", &path, &error));
        let outcome = outcome.and_then(|()| self.carry_out(project));
        if let Err(error) = &outcome {
            self.take_back(project).map_err(|stuck| {
                Error::new(format!("{error}. Nor can it all be taken back until the project is next opened: {stuck}"))
            })?;
        }
        fs::remove_file(&path).map_err(|error| file::io_error("remove", &path, &error))?;
        sync_folder(project);
        outcome
    }

    fn carry_out(&self, project: &Path) -> Result<()> {
        let write = |[path, _, new]: &[String; 3]| file::replace_file(&within(project, path)?, new);
        // Each write waits for the disk, and a disk takes several at once.
        const THREADS: usize = 8;
        std::thread::scope(|scope| {
            let shares = self.writes.chunks(self.writes.len().div_ceil(THREADS).max(1));
            let writers =
                Vec::from_iter(shares.map(|own| scope.spawn(|| own.iter().try_for_each(write))));
            let panicked = |_| Err(Error::new("a write was cut short"));
            writers.into_iter().try_for_each(|writer| writer.join().unwrap_or_else(panicked))
        })?;
        for folder in &self.new_folders {
            let folder = within(project, folder)?;
            fs::create_dir_all(&folder).map_err(|error| file::io_error("make", &folder, &error))?;
        }
        self.moves.iter().try_for_each(|[from, to]| {
            let (from, to) = (within(project, from)?, within(project, to)?);
            if is_taken(&to, &from) {
                return Err(Error::new("it is there already").in_file(&to));
            }
            rename(&from, &to)
        })
    }

    /// Leaves alone whatever has not been done, and whatever has been changed since.
    fn take_back(&self, project: &Path) -> Result<()> {
        for [from, to] in self.moves.iter().rev() {
            let (from, to) = (within(project, from)?, within(project, to)?);
            if is_taken(&to, &from) && !is_taken(&from, &to) {
                rename(&to, &from)?;
            }
        }
        remove_if_empty(project, &self.new_folders);
        for [path, old, new] in &self.writes {
            let file = within(project, path)?;
            if file::read_text(&file).is_ok_and(|now| now == *new) {
                file::replace_file(&file, old)?;
            }
        }
        Ok(())
    }
}

/// Takes back what a dead editor left half done. Returns whether there was any such thing.
pub(super) fn roll_back_unfinished(project: &Path) -> Result<bool> {
    let path = project.join(RECORD);
    let is_plain = path.symlink_metadata().is_ok_and(|own| own.is_file());
    let Some(mut record) = is_plain.then(|| File::open(&path).ok()).flatten() else {
        return Ok(false);
    };
    if record.try_lock().is_err() || !path.exists() {
        return Ok(false);
    }
    let mut bytes = Vec::new();
    record.read_to_end(&mut bytes).map_err(|error| file::io_error("read", &path, &error))?;
    // One that is cut off was being written, so nothing else had been.
    serde_json::from_slice::<Transaction>(&bytes).unwrap_or_default().take_back(project)?;
    fs::remove_file(&path).map_err(|error| file::io_error("remove", &path, &error))?;
    Ok(true)
}

pub(super) fn remove_if_empty(project: &Path, folders: &[String]) {
    folders
        .iter()
        .rev()
        .flat_map(|own| within(project, own))
        .for_each(|own| _ = fs::remove_dir(own));
}

/// Whether something is at `path`. Where letter case does not count, `other` may only seem to be.
pub(super) fn is_taken(path: &Path, other: &Path) -> bool {
    let folded = |path: &Path| path.to_string_lossy().to_lowercase();
    if folded(path) != folded(other) {
        return path.symlink_metadata().is_ok();
    }
    let entries = path.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten();
    entries.flatten().any(|entry| Some(&*entry.file_name()) == path.file_name())
}

/// A record may have come with someone else's project, and must not reach such places as `.git`.
fn within(project: &Path, path: &str) -> Result<PathBuf> {
    let path = ProjectPath::new(path)?;
    let is_hidden = path.as_str().split('/').any(|part| part.starts_with('.'));
    if is_hidden && path.as_str() != Ledger::FILE_NAME {
        refuse!("{path} is hidden, so the editor does not change it");
    }
    Ok(path.as_str().split('/').fold(project.to_owned(), |file, part| file.join(part)))
}

fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to).map_err(|error| file::io_error("move", from, &error))?;
    [from, to].into_iter().filter_map(Path::parent).for_each(sync_folder);
    Ok(())
}

/// Not every system can, and those that cannot keep their folders in order themselves.
fn sync_folder(folder: &Path) {
    _ = File::open(folder).and_then(|folder| folder.sync_all());
}
