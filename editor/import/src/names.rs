//! A source's names, made safe for nodes, symbols and files.

use std::path::Path;

use heck::ToKebabCase;
use pyssel_scene::{Name, NameCounter, Symbol};
use rustc_hash::FxHashSet;

const LONGEST: usize = 60;

/// In kebab-case, of letters and digits: `MaxHealth` is `max-health`. `fallback` serves for none.
pub fn word(name: &str, fallback: &str) -> String {
    let word = name.chars().take(LONGEST).collect::<String>().to_kebab_case();
    if word.is_empty() { fallback.into() } else { word }
}

/// As [`word`], but in ASCII and starting with a letter, as Luau wants.
pub fn identifier(name: &str, fallback: &str) -> String {
    match word(&name.replace(|letter: char| !letter.is_ascii(), " "), fallback) {
        word if word.starts_with(|first: char| first.is_ascii_digit()) => {
            format!("{fallback}-{word}")
        }
        word => word,
    }
}

/// For a group, an action, or a key of metadata or of a tile's data.
pub fn keyword(name: &str) -> Symbol {
    Symbol::keyword(&word(name, "unnamed"))
}

/// The name itself, if a node may have it.
pub fn node_name(name: &str) -> Name {
    match name {
        "" | "." | ".." => "node".into(),
        _ => name.replace(|letter: char| letter == '/' || letter.is_control(), "-").into(),
    }
}

/// One step of a path, which every system takes and none hides.
pub fn file_name(name: &str) -> String {
    const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
    let is_safe = |letter: char| letter.is_alphanumeric() || "-_. @+()".contains(letter);
    let safe: String =
        name.chars().take(LONGEST).map(|c| if is_safe(c) { c } else { '-' }).collect();
    let safe = safe.trim_matches(['.', ' ']);
    let first = safe.split('.').next().unwrap_or_default().to_lowercase();
    let is_device = DEVICES.contains(&first.trim_end_matches(|c: char| c.is_ascii_digit()));
    match safe {
        "" => "unnamed".into(),
        _ if is_device => format!("_{safe}"),
        _ => safe.into(),
    }
}

/// A file's name without its extension.
pub fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Hands out names that differ: `door`, `door-2`.
#[derive(Default)]
pub struct Unique {
    taken: FxHashSet<Name>,
    counter: NameCounter,
}

impl Unique {
    /// One that has the same names taken.
    pub fn branch(&self) -> Self {
        Self { taken: self.taken.clone(), counter: NameCounter::default() }
    }

    pub fn take(&mut self, wanted: &str) -> Name {
        let name = match self.taken.contains(wanted) {
            true => self.counter.next(wanted, |name| self.taken.contains(name)),
            false => wanted.into(),
        };
        self.taken.insert(name.clone());
        name
    }
}
