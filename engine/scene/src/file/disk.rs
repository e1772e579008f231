use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
pub use walkdir::DirEntry;
use walkdir::WalkDir;

use super::MAX_FILE_BYTES;
use super::places::place_at;
use crate::{Error, Project, ProjectPath, Result};

/// An error that says what could not be done to which file, and why.
pub fn io_error(verb: &str, path: &Path, error: &io::Error) -> Error {
    Error::new(format!("cannot {verb} it: {error}")).in_file(path)
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    // Opening a pipe would wait for its writer.
    if path.exists() && !path.is_file() {
        return Err(Error::new("it is not a file").in_file(path));
    }
    read_to_end(path)
}

fn read_to_end(path: &Path) -> Result<Vec<u8>> {
    let failed = |error: io::Error| io_error("read", path, &error);
    let file = std::fs::File::open(path).map_err(failed)?;
    let (length, mut bytes) = (file.metadata().map_err(failed)?.len(), Vec::new());
    if length <= MAX_FILE_BYTES {
        bytes.reserve_exact(length as usize);
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(failed)?;
    }
    if length.max(bytes.len() as u64) > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        return Err(Error::new(format!("it is over the limit of {limit} MiB a file")).in_file(path));
    }
    Ok(bytes)
}

pub fn read_text(path: &Path) -> Result<String> {
    decode_text(path, read_bytes(path)?)
}

/// As [`read_text`], for a command's argument, which may be a pipe.
pub fn read_piped_text(path: &Path) -> Result<String> {
    decode_text(path, read_to_end(path)?)
}

/// UTF-8, or what a byte order mark says. `path` names the bytes in an error.
pub fn decode_text(path: &Path, bytes: Vec<u8>) -> Result<String> {
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') => return Ok(text),
        Ok(marked) => marked.into_bytes(),
        Err(error) => error.into_bytes(),
    };
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let error = Error::new("this is not UTF-8 text; save the file as UTF-8");
        return Err(error.at(place_at(path, &text, offset)));
    }
    Ok(text.into_owned())
}

/// Leaves the file wholly old or wholly new, whatever fails. Its permissions stay, and so does a
/// symbolic link to it.
pub fn replace_file(path: &Path, text: &str) -> Result<()> {
    const MOST_LINKS: usize = 40;
    let write = || {
        // A link stays one even if its file has gone.
        let step = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
        let target = std::iter::successors(Some(path.to_owned()), step).take(MOST_LINKS).last();
        let target = target.filter(|end| !end.is_symlink());
        let target = target.ok_or_else(|| io::Error::other("its links go round in a loop"))?;
        // A rename that fails leaves the temporary file behind.
        if target.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        // Renaming over a file asks only the folder's leave.
        if target.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let mut file = AtomicWriteFile::open(target)?;
        file.write_all(text.as_bytes())?;
        file.commit()
    };
    write().map_err(|error| io_error("write", path, &error))
}

/// Whether a folder holds build output, a cache or an exported game, and so is no part of a project.
pub fn is_generated(folder: &Path) -> bool {
    ["CACHEDIR.TAG", Project::EXPORT_MARK].iter().any(|mark| folder.join(mark).exists())
}

/// A project's files and folders, less those that are hidden or [generated](is_generated).
pub fn project_entries(directory: &Path) -> impl Iterator<Item = (ProjectPath, DirEntry)> + use<> {
    // A scene without a project makes one of its folder, which may be someone's whole home.
    const MOST_ENTRIES: usize = 50_000;
    let is_shown = |entry: &DirEntry| {
        let is_cache = || entry.file_type().is_dir() && is_generated(entry.path());
        entry.depth() == 0
            || !(entry.file_name().as_encoded_bytes().starts_with(b".") || is_cache())
    };
    let entries = WalkDir::new(directory).follow_links(true).into_iter().filter_entry(is_shown);
    let directory = directory.to_owned();
    entries.take(MOST_ENTRIES).flatten().filter_map(move |entry| {
        Some((ProjectPath::new(entry.path().strip_prefix(&directory).ok()?.to_str()?).ok()?, entry))
    })
}
