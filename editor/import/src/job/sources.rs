//! Finding and reading a source's files.

use std::io::Read;
use std::path::{Component, Path, PathBuf};

use pyssel_scene::{Error, Place, Result, file, refuse};

use super::Import;
use crate::budget::Cost;

/// The file that `written` names, from a folder. Any file has one such path, whether it exists or not.
pub fn resolve(folder: &Path, written: &str) -> Result<PathBuf> {
    let path = written.replace('\\', "/");
    // Windows would sign in to that machine.
    if path.starts_with("//") {
        refuse!("\"{written}\" is on another machine");
    }
    let file = resolve_path(&folder.join(path));
    Ok(in_another_case(&file).map_or(file, |found| resolve_path(&found)))
}

/// A path that was written on Windows or macOS may spell a name with other capitals than it has.
fn in_another_case(path: &Path) -> Option<PathBuf> {
    const MOST_COMPARED: usize = 4096;
    let there = path.ancestors().find(|above| above.exists()).filter(|there| *there != path)?;
    let folded = |name: &std::ffi::OsStr| name.to_string_lossy().to_lowercase();
    path.strip_prefix(there).ok()?.iter().try_fold(there.to_owned(), |folder, step| {
        let (entries, step) = (folder.read_dir().ok()?.take(MOST_COMPARED).flatten(), folded(step));
        entries.filter(|entry| folded(&entry.file_name()) == step).map(|entry| entry.path()).min()
    })
}

/// Absolute, and without links as far as it exists.
pub fn resolve_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let existing = path
        .ancestors()
        .find_map(|above| Some((dunce::canonicalize(above).ok()?, path.strip_prefix(above).ok()?)));
    let (mut resolved, rest) = existing.unwrap_or((PathBuf::new(), &path));
    for step in rest.components() {
        match step {
            Component::ParentDir => _ = resolved.pop(),
            _ => resolved.push(step),
        }
    }
    resolved
}

/// Whether two files share a folder, other than one that holds files of every kind.
pub fn are_related(file: &Path, source: &Path) -> bool {
    let commons = [std::env::home_dir(), Some(std::env::temp_dir())];
    let holds_all = |folder: &Path| {
        folder.parent().is_none()
            || commons.iter().flatten().any(|own| resolve_path(own).starts_with(folder))
    };
    let shared = source.ancestors().find(|folder| file.starts_with(folder));
    file.parent() == source.parent() || shared.is_some_and(|folder| !holds_all(folder))
}

/// With its line and column.
pub fn json_error(file: &Path, error: &serde_json::Error) -> Error {
    let (line, column) = (error.line(), error.column());
    let text = error.to_string();
    let cause = text.strip_suffix(&format!(" at line {line} column {column}")).unwrap_or(&text);
    let position = (line > 0).then_some((line as u32, column.max(1) as u32));
    Error::new(cause).at(Place { file: file.into(), position })
}

impl Import {
    pub fn read_text(&self, file: &Path) -> Result<String> {
        let text = file::read_text(file)?;
        self.pay_for(text.len()).map(|()| text)
    }

    pub fn read_bytes(&self, file: &Path) -> Result<Vec<u8>> {
        let bytes = file::read_bytes(file)?;
        self.pay_for(bytes.len()).map(|()| bytes)
    }

    /// All that a decompressor gives, which may be at most `most` bytes.
    pub fn unpack(&self, packed: impl Read, most: u64) -> Result<Vec<u8>> {
        self.budget.spend(Cost::Bytes, most)?;
        let mut bytes = Vec::new();
        let read = packed.take(most + 1).read_to_end(&mut bytes);
        read.map_err(|error| Error::new(format!("its data cannot be unpacked: {error}")))?;
        if bytes.len() as u64 > most {
            refuse!("its data unpacks to more than the {most} bytes that it should");
        }
        Ok(bytes)
    }

    fn pay_for(&self, bytes: usize) -> Result<()> {
        self.budget.report();
        self.budget.spend(Cost::Bytes, bytes as u64)
    }
}
