//! Scene, resource and project files: Lisp's syntax, read without evaluation.
//!
//! `docs/scene-format.md` is the reference. The reader is our own because general S-expression
//! crates misread Lisp's `40.0d0`, and because it goes straight to records with no tree between.

mod atoms;
mod cells;
mod disk;
mod forms;
mod lexer;
mod places;
mod read_project;
mod read_records;
mod read_value;
mod resource_depth;
mod write_project;
mod write_records;
mod write_value;

pub(crate) use atoms::{fold_case, symbol_text};
pub use disk::{
    DirEntry, decode_text, io_error, is_generated, project_entries, read_bytes, read_piped_text,
    read_text, replace_file,
};
pub use forms::forms_within;
pub use places::{Places, Subject, lines, place_at};
pub(crate) use read_project::read_project;
pub use read_project::read_project_text;
pub use read_records::{FileKind, read_records};
pub use resource_depth::MAX_RESOURCE_DEPTH;
pub(crate) use resource_depth::{find_too_deep_resource, resources_too_deep};
pub use write_project::write_project;
pub use write_records::write_records;
pub use write_value::write_string;
pub(crate) use write_value::write_value;

/// The `:format` that this version writes, and the newest that it reads.
pub const FORMAT: i64 = 1;

/// The property, and the setting, in which a merge records its conflicts.
pub const CONFLICTS: &str = "merge-conflicts";

pub const MAX_FILE_BYTES: u64 = 256 << 20;
pub const MAX_NODE_DEPTH: usize = 512;
/// After instances are expanded.
pub const MAX_NODES: usize = 5_000_000;
pub const MAX_LIST_DEPTH: usize = 64;
/// With list items, groups, resources, connections and comments. Each takes many times its bytes
/// in memory, so a file's size is no bound on that.
pub const MAX_VALUES: usize = 10_000_000;
/// Different ones, which are never freed.
pub const MAX_SYMBOLS: usize = 500_000;

fn too_many_values() -> String {
    format!("the file is past the limit of {MAX_VALUES} values")
}
