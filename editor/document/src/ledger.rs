//! The project's record of what was imported: from where, and as it was written.

use std::collections::BTreeMap;
use std::path::Path;

use pyssel_scene::{Error, Place, ProjectPath, Result, file};
use xxhash_rust::xxh3::xxh3_64;

const HEADER: &str = ";;;; What was imported: each file, its source and part, its checksum, and its first path if it has moved.\n";

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Origin {
    /// From the project's folder.
    pub source: String,
    pub part: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Imported {
    pub origin: Origin,
    pub checksum: String,
    /// A class is named after this, wherever its script is moved.
    pub first_path: ProjectPath,
}

#[derive(Default, Clone, PartialEq)]
pub struct Ledger(pub BTreeMap<ProjectPath, Imported>);

impl Ledger {
    pub const FILE_NAME: &str = ".pyssel-imports";

    pub fn read(directory: &Path) -> Result<Self> {
        let path = directory.join(Self::FILE_NAME);
        let text = if path.exists() { file::read_text(&path)? } else { String::new() };
        Self::parse(&text, &path)
    }

    pub(crate) fn parse(text: &str, file: &Path) -> Result<Self> {
        let lines = text.lines().zip(1..);
        let lines = lines.filter(|(line, _)| !(line.trim().is_empty() || line.starts_with(';')));
        let entries = lines.map(|(line, number)| {
            let place = || Place { file: file.into(), position: Some((number, 1)) };
            entry(line).ok_or_else(|| {
                Error::new("this line cannot be read; mend it or delete it").at(place())
            })
        });
        entries.collect::<Result<_>>().map(Self)
    }

    /// A line for each file, so that git merges it.
    pub fn text(&self) -> String {
        let lines =
            self.0.iter().filter_map(|(path, Imported { origin, checksum, first_path })| {
                let mut entry = vec![path.as_str(), &origin.source, &origin.part, checksum];
                entry.extend((first_path != path).then_some(first_path.as_str()));
                Some(serde_lexpr::to_string(&entry).ok()? + "\n")
            });
        HEADER.to_owned() + &lines.collect::<String>()
    }

    /// The same whichever way git has ended a text's lines.
    pub fn checksum(bytes: &[u8]) -> String {
        let text = std::str::from_utf8(bytes).map(|text| text.replace("\r\n", "\n"));
        format!("{:016x}", xxh3_64(text.as_ref().map_or(bytes, String::as_bytes)))
    }

    /// A file that only follows another's move has not been edited.
    pub(crate) fn note_relinked(&mut self, path: &ProjectPath, old: &str, new: &str) {
        let entry = self.0.get_mut(path);
        if let Some(entry) = entry.filter(|own| own.checksum == Self::checksum(old.as_bytes())) {
            entry.checksum = Self::checksum(new.as_bytes());
        }
    }

    pub(crate) fn note_moves(&mut self, new_path: impl Fn(&ProjectPath) -> Option<ProjectPath>) {
        let moved = self.0.extract_if(.., |path, _| new_path(path).is_some());
        let moved = Vec::from_iter(moved.filter_map(|(path, own)| Some((new_path(&path)?, own))));
        self.0.extend(moved);
    }
}

fn entry(line: &str) -> Option<(ProjectPath, Imported)> {
    let words: Vec<String> = serde_lexpr::from_str(line).ok()?;
    let ([path, source, part, checksum], rest) = words.split_first_chunk()?;
    let origin = Origin { source: source.clone(), part: part.clone() };
    let first_path = ProjectPath::new(rest.first().unwrap_or(path)).ok()?;
    Some((
        ProjectPath::new(path).ok()?,
        Imported { origin, checksum: checksum.clone(), first_path },
    ))
}
