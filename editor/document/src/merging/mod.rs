//! Comparing and merging versions of a scene, a resource or a project file. It needs no classes.
//!
//! ```text
//! texts ──▶ Records ── pairing ──▶ Versions ─┬─ diff ──▶ lines
//!                                            └─ join ──▶ Records, with their conflicts in them
//! ```
//!
//! Files give nodes no ids, so pairing works out which node is which. A `Version` is a file's
//! records under ids that all versions share, which makes a rename or a move a change of one field.

mod conflict;
mod deletions;
mod diff;
mod digest;
mod join;
mod lists;
mod node_pairs;
mod resource_pairs;
pub(crate) mod settings;
mod structure;
mod values;
mod versions;
mod wording;

use std::path::Path;

pub use conflict::{Choice, Side};
pub(crate) use conflict::{Conflict, Held, Topic, choices_in};
pub(crate) use digest::digest;
use pyssel_scene::{Error, Record, Records, Registry, Result, file};

/// One version of a file. `name` only names it in errors.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub text: &'a str,
    pub name: &'a Path,
}

pub struct Merged {
    /// A file that opens. Where there is a conflict it has our value, and a record of both.
    pub text: String,
    /// In words. Those that a version held already are not among them.
    pub conflicts: Vec<String>,
}

/// Joins the changes that two versions made to `base`, which is empty if each made the file.
/// `registry` only orders properties that the two added to one node.
pub fn merge([base, ours, theirs]: [Text; 3], registry: &Registry) -> Result<Merged> {
    // A side that is empty was cut off, or is being written. It has not deleted everything.
    if let Some(side) = [ours, theirs].into_iter().find(|side| side.is_empty()) {
        return Err(Error::new("the file is empty").in_file(side.name));
    }
    if settings::is_project(ours.text) {
        return settings::merge([base, ours, theirs]);
    }
    let own = ours.records()?;
    let (base, other) = (base.records_like(&own)?, theirs.records_like(&own)?);
    let (records, conflicts) = join::join(&base, [&own, &other], registry);
    drop((base, own, other));
    // Two versions within the limits can be past them together.
    let refused =
        |error: Error| Error::new(error.cause()).context("it cannot be merged").in_file(ours.name);
    let text = records.text_to_save().map_err(refused)?;
    drop(records);
    file::read_records(&text, ours.name).map_err(refused)?;
    Ok(Merged { text, conflicts })
}

/// What changed, a line for each node, property and cell. Either version may be empty.
pub fn diff(old: Text, new: Text) -> Result<Vec<String>> {
    if settings::is_project(old.text) || settings::is_project(new.text) {
        return settings::diff([old, new]);
    }
    if new.is_empty() {
        let old = old.records()?;
        return Ok(diff::changes(&old, &new.records_like(&old)?));
    }
    let new = new.records()?;
    Ok(diff::changes(&old.records_like(&new)?, &new))
}

/// As [`merge`], for a script. A conflict has both versions' lines between git's markers.
pub(crate) fn merge_lines(versions: [&str; 3]) -> Merged {
    // A marker has to start a line.
    let ended = |text: &str| text.lines().flat_map(|line| [line, "\n"]).collect::<String>();
    let [base, ours, theirs] = versions.map(ended);
    let mut options = diffy::MergeOptions::new();
    match options.set_conflict_style(diffy::ConflictStyle::Merge).merge(&base, &ours, &theirs) {
        Ok(text) => Merged { text, conflicts: Vec::new() },
        Err(text) => {
            let marked = (1..).zip(text.lines()).filter(|(_, line)| line.starts_with("<<<<<<<"));
            let conflicts = marked.map(|(number, _)| format!("line {number}")).collect();
            Merged { text, conflicts }
        }
    }
}

impl Text<'_> {
    fn is_empty(self) -> bool {
        self.text.trim().is_empty()
    }

    fn records(self) -> Result<Records> {
        file::read_records(self.text, self.name)
    }

    /// An empty text stands for the bare root of `other`.
    fn records_like(self, other: &Records) -> Result<Records> {
        if self.is_empty() {
            let root = &other[other.root()];
            let mut bare = Records::new(Record::new(root.kind, root.name.clone()));
            bare.kind = other.kind;
            if let pyssel_scene::RecordKind::Instance(number) = root.kind {
                bare.resources.insert(number, other.resources[&number].clone());
            }
            return Ok(bare);
        }
        let records = self.records()?;
        if records.kind != other.kind {
            let cause = format!("it is a {} file, and the other a {}", records.kind, other.kind);
            return Err(Error::new(cause).in_file(self.name));
        }
        Ok(records)
    }
}
