//! Where things stand in a file. Records carry no places: when a problem needs one, the file is
//! read again with a note kept of each.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::{Place, RecordId, Symbol};

/// A part of a file that a problem can be about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    Record(RecordId),
    Resource(u32),
    Connection(usize),
}

/// The offset of each subject, and of each of its properties' values.
pub(super) type Offsets = Vec<((Subject, Option<Symbol>), usize)>;

pub struct Places {
    file: PathBuf,
    positions: FxHashMap<(Subject, Option<Symbol>), (u32, u32)>,
}

impl Places {
    /// Knows only the file, if it can no longer be read.
    pub fn of_file(file: &Path) -> Self {
        let text = super::read_text(file).unwrap_or_default();
        let mut offsets = super::read_records::read_offsets(&text, file);
        offsets.sort_by_key(|(_, offset)| *offset);
        let (mut position, mut done) = ((1, 1), 0);
        let positions = offsets.into_iter().map(|(key, offset)| {
            (position, done) = (advance(position, &text[done..offset]), offset);
            (key, position)
        });
        Self { file: file.to_owned(), positions: positions.collect() }
    }

    pub fn find(&self, subject: Subject, property: Option<Symbol>) -> Place {
        let exact = self.positions.get(&(subject, property));
        let position = exact.or_else(|| self.positions.get(&(subject, None))).copied();
        Place { file: self.file.clone(), position }
    }
}

pub fn place_at(file: &Path, text: &str, offset: usize) -> Place {
    Place { file: file.to_owned(), position: Some(advance((1, 1), &text[..offset])) }
}

fn advance(position: (u32, u32), text: &str) -> (u32, u32) {
    let (ends, last) = lines(text).fold((0, ""), |(count, _), line| (count + 1, line));
    let column = if ends > 1 { 1 } else { position.1 };
    (position.0 + ends - 1, column + last.chars().count() as u32)
}

/// What stands between line ends of any system: LF, CR LF or CR. There is always a last line.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split("\r\n").flat_map(|part| part.split(['\n', '\r']))
}
