//! Writes several files, or none of them.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use pyssel_scene::{Result, file::io_error};

type Progress<'a> = &'a dyn Fn(f32, &str) -> Result<()>;

/// What has been done, to be undone last first.
#[derive(Default)]
struct Done {
    folders: Vec<PathBuf>,
    /// Each with the copy of what it replaced.
    files: Vec<(PathBuf, Option<PathBuf>)>,
}

/// Every file is written in full in a hidden folder before any is moved into its place.
pub fn write_all(directory: &Path, files: &[(PathBuf, &[u8])], progress: Progress) -> Result<()> {
    let mut done = Done::default();
    let staging = done
        .make_folder(directory)
        .and_then(|()| tempfile::Builder::new().prefix(".importing-").tempdir_in(directory));
    let outcome = staging.map_err(|error| io_error("write in", directory, &error));
    let outcome = outcome.and_then(|staging| {
        done.write(staging.path(), files, progress).inspect_err(|_| done.restore_files())
    });
    if outcome.is_err() {
        done.folders.iter().rev().for_each(|folder| _ = fs::remove_dir(folder));
    }
    outcome
}

impl Done {
    fn write(
        &mut self,
        staging: &Path,
        files: &[(PathBuf, &[u8])],
        progress: Progress,
    ) -> Result<()> {
        let staged = |index: usize| staging.join(index.to_string());
        for (index, (path, bytes)) in files.iter().enumerate() {
            progress(index as f32 / files.len() as f32, "Writing")?;
            let write = |mut file: fs::File| {
                file.write_all(bytes)?;
                // A new file that a power cut empties can be imported again.
                if path.exists() { file.sync_data() } else { Ok(()) }
            };
            let written = fs::File::create(staged(index)).and_then(write);
            written.map_err(|error| io_error("write", path, &error))?;
        }
        for (index, (path, _)) in files.iter().enumerate() {
            self.move_in(&staged(index), path).map_err(|error| io_error("write", path, &error))?;
        }
        Ok(())
    }

    fn move_in(&mut self, staged: &Path, path: &Path) -> io::Result<()> {
        path.parent().map_or(Ok(()), |folder| self.make_folder(folder))?;
        let old = path.metadata().ok();
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let copy = old.map(|_| staged.with_extension("old"));
        if let Some(copy) = &copy {
            fs::copy(path, copy)?;
        }
        fs::rename(staged, path)?;
        self.files.push((path.into(), copy));
        Ok(())
    }

    fn make_folder(&mut self, folder: &Path) -> io::Result<()> {
        let missing: Vec<_> = folder.ancestors().take_while(|above| !above.is_dir()).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder)?;
            self.folders.push(folder.into());
        }
        Ok(())
    }

    fn restore_files(&self) {
        for (path, copy) in self.files.iter().rev() {
            _ = copy.as_ref().map_or_else(|| fs::remove_file(path), |copy| fs::rename(copy, path));
        }
    }
}
