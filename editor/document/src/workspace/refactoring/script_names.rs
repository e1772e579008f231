//! Paths and names in scripts. Those whose meaning is plain are changed, and the rest only found.

use std::ops::Range;

use pyssel_scene::{ProjectPath, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use super::moves::Moves;
use crate::luau::{self, Kind};

/// Changes the strings that are a moved file's path, or that start with a moved folder's.
pub(super) fn move_paths(text: &mut String, moves: &Moves) -> Vec<String> {
    let edit = |at: Range<usize>| {
        let old = Some(&text[at.clone()]).filter(|own| own.contains(['/', '.']))?;
        let path = ProjectPath::new(old).ok()?;
        let (end, new) = (old.strip_prefix(path.as_str())?, moves.of(&path)?);
        let marks = |text: &str| text.matches(['"', '\'', '`', '{', '}']).count();
        (marks(new.as_str()) == marks(old)).then(|| (at, format!("{new}{end}")))
    };
    let edits = luau::strings(text).filter_map(edit).collect();
    luau::replace(text, edits)
}

/// Finds the strings that may be pieces of a path that has moved.
pub(super) fn near_paths(moves: &Moves) -> impl Fn(&str) -> Vec<usize> + use<> {
    let names = moves.iter().flat_map(|(from, _)| [from.file_name(), from.stem()]);
    let (names, arrived) = (FxHashSet::from_iter(names.map(str::to_owned)), moves.reversed());
    move |text| {
        let is_new =
            |own: &str| ProjectPath::new(own).is_ok_and(|path| arrived.of(&path).is_some());
        let is_near =
            |own: &str| own.split(['/', '\\']).any(|part| names.contains(part)) && !is_new(own);
        luau::strings(text).filter(|at| is_near(&text[at.clone()])).map(|at| at.start).collect()
    }
}

/// Finds the strings that are one of the names, or a path through one.
pub(super) fn strings_with(names: FxHashSet<String>) -> impl Fn(&str) -> Vec<usize> {
    move |text| {
        let has_one =
            |at: &Range<usize>| text[at.clone()].split('/').any(|part| names.contains(part));
        luau::strings(text).filter(has_one).map(|at| at.start).collect()
    }
}

/// `globals` are the words that classes go by, each with its new one.
pub(super) fn rename_class(
    text: &mut String,
    [old, new]: [Symbol; 2],
    globals: &[(String, String)],
) -> Vec<String> {
    let renamed = |at: Range<usize>| {
        let (_, new) = globals.iter().find(|own| own.0 == text[at.clone()])?;
        (!text[..at.start].ends_with('.') || text[..at.start].ends_with(".."))
            .then(|| (at, new.clone()))
    };
    let words = luau::code(text).into_iter().filter(|own| own.0 == Kind::TypeName);
    let mut edits: Vec<_> = words.filter_map(|own| renamed(own.1)).collect();
    for at in luau::strings(text) {
        let (string, before) = (&text[at.clone()], text[..at.start - 1].trim_end());
        let line = before.rsplit('\n').next().unwrap_or_default();
        let is_type = ["property(", "field(", "is_a("].iter().any(|call| before.ends_with(call))
            || line.contains("signal(");
        if string.contains(':')
            && string.replace("::", ":").eq_ignore_ascii_case(&old.as_str().replace("::", ":"))
        {
            edits.push((at, new.to_string()));
        } else if is_type {
            let words = luau::code(string)
                .into_iter()
                .map(|(_, own)| at.start + own.start..at.start + own.end);
            edits.extend(words.filter_map(renamed));
        }
    }
    luau::replace(text, edits)
}

/// Changes `x.old`, where `x` is one of the `types`, is annotated as one, is its method's `self`,
/// or is named as one of the `holders`: the properties that have such a type.
pub(super) fn rename_property(
    text: &mut String,
    [old, new]: &[String; 2],
    types: &FxHashSet<String>,
    holders: &FxHashSet<String>,
) -> Vec<String> {
    let tokens = luau::code(text);
    let words: Vec<_> = tokens.iter().map(|(_, at)| &text[at.clone()]).collect();
    let (mut has_type, mut edits) = (FxHashMap::default(), Vec::new());
    for (index, three) in words.windows(3).enumerate() {
        let is_whole =
            index == 0 || words[index - 1] != "." || index > 1 && words[index - 2] == ".";
        match *three {
            ["function", class, "." | ":"] => _ = has_type.insert("self", types.contains(class)),
            ["local", name, "="] => {
                let is_made =
                    matches!(words[index + 3..], [class, ".", "new", ..] if types.contains(class));
                has_type.insert(name, is_made);
            }
            [name, ":", of] if tokens[index + 2].0 == Kind::TypeName || of == "any" => {
                has_type.insert(name, types.contains(of));
            }
            [name, ".", member]
                if member == old
                    && (holders.contains(name)
                        || is_whole
                            && (types.contains(name) || has_type.get(name) == Some(&true))) =>
            {
                edits.push((tokens[index + 2].1.clone(), new.clone()));
            }
            _ => {}
        }
    }
    luau::replace(text, edits)
}

/// Finds a name after a dot, as a table's key, and as a string.
pub(super) fn members_like(text: &str, name: &str) -> Vec<usize> {
    let tokens = luau::code(text);
    let is_member = |three: &&[(Kind, Range<usize>)]| {
        let [before, word, after] = [0, 1, 2].map(|index| &text[three[index].1.clone()]);
        word == name && (before == "." || matches!(before, "{" | ",") && after == "=")
    };
    let padded = [tokens, vec![(Kind::Plain, 0..0)]].concat();
    let members = padded.windows(3).filter(is_member).map(|three| three[1].1.start);
    members
        .chain(luau::strings(text).filter(|at| text[at.clone()] == *name).map(|at| at.start))
        .collect()
}
