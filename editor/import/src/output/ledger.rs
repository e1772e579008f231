//! The project's record of what was imported: from where, and as it was written.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use pyssel_scene::{Error, Place, ProjectPath, Result, file};
use xxhash_rust::xxh3::Xxh3;

use crate::Format;
use crate::job::resolve_path;

pub const FILE_NAME: &str = ".pyssel-imports";
const HEADER: &str = ";;;; What was imported: each file, its source and part, and its checksum.\n";

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Origin {
    /// From the project's folder.
    pub source: String,
    pub part: String,
}

#[derive(Default)]
pub struct Ledger(pub BTreeMap<ProjectPath, (Origin, String)>);

impl Ledger {
    pub fn read(directory: &Path) -> Result<Self> {
        let path = directory.join(FILE_NAME);
        let mut ledger = Self::default();
        let text = if path.exists() { file::read_text(&path)? } else { String::new() };
        for (line, number) in text.lines().zip(1..) {
            if line.trim().is_empty() || line.starts_with(';') {
                continue;
            }
            let entry = serde_lexpr::from_str::<Vec<String>>(line).ok().and_then(|entry| {
                let [path, source, part, checksum] = entry.try_into().ok()?;
                Some((ProjectPath::new(&path).ok()?, (Origin { source, part }, checksum)))
            });
            let place = || Place { file: path.clone(), position: Some((number, 1)) };
            let unread =
                || Error::new("this line cannot be read; mend it or delete it").at(place());
            ledger.0.extend([entry.ok_or_else(unread)?]);
        }
        Ok(ledger)
    }

    /// A line for each file, so that git merges it.
    pub fn text(&self) -> String {
        let lines = self.0.iter().filter_map(|(path, (origin, checksum))| {
            let entry = vec![path.as_str(), &origin.source, &origin.part, checksum];
            Some(serde_lexpr::to_string(&entry).ok()? + "\n")
        });
        HEADER.to_owned() + &lines.collect::<String>()
    }
}

/// The files that a project's scenes were imported from, and that are still there.
pub fn sources(directory: &Path) -> Vec<PathBuf> {
    let ledger = Ledger::read(directory).unwrap_or_default().0.into_iter();
    let scenes = ledger.filter(|(path, (origin, _))| path.is_scene() && origin.part.is_empty());
    let files = scenes.map(|(_, (origin, _))| resolve_path(&directory.join(origin.source)));
    files.filter(|file| Format::covers(file) && file.is_file()).collect()
}

/// The same whichever way git has ended a text's lines.
pub fn checksum(bytes: &[u8]) -> String {
    let mut hasher = Xxh3::new();
    match std::str::from_utf8(bytes) {
        Ok(text) => hasher.update(text.replace("\r\n", "\n").as_bytes()),
        Err(_) => hasher.update(bytes),
    }
    format!("{:016x}", hasher.digest())
}
