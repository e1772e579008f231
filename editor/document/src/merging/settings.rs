//! A project file, compared and merged by setting, by action, by autoload and by pattern.
//!
//! Settings are taken as their text in the standard layout, so a new one needs no code here.

use std::path::Path;

use pyssel_scene::file::CONFLICTS;
use pyssel_scene::{Project, Result, file};

use super::conflict::{Choice, Held, Side};
use super::diff::compare;
use super::lists::{merge_items, merge_keyed, pick};
use super::{Merged, Text};

/// Those whose items are merged each by itself, under the name that it is or starts with.
const LISTS: [&str; 3] = [":input-map", ":autoloads", ":export-excludes"];

#[derive(Default)]
struct Settings {
    /// The header, and the comments.
    lines: Vec<String>,
    /// The key of a list's item is the list's, a space and the item's name.
    entries: Vec<(String, String)>,
    /// Each is `((key) (ours) (theirs))`.
    conflicts: Vec<String>,
}

pub(super) fn is_project(text: &str) -> bool {
    let forms = file::forms_within(text).unwrap_or_default();
    forms.first().is_some_and(|first| first.to_lowercase().starts_with(":project"))
}

pub(super) fn merge(texts: [Text; 3]) -> Result<Merged> {
    let all = [Settings::read(texts[0])?, Settings::read(texts[1])?, Settings::read(texts[2])?];
    let all = all.each_ref();
    let mut conflicts = merge_items(all.map(|own| &own.conflicts[..]), String::clone);
    let mut words = Vec::new();
    let entries =
        merge_keyed(all.map(|own| &own.entries[..]), |key, values @ [_, ours, theirs]| {
            let value = pick(values, PartialEq::eq).unwrap_or_else(|| {
                let parts =
                    [Some(key), ours, theirs].map(|part| listed(part.map_or("", |own| own)));
                let record = conflicts.push_mut(listed(&parts.join(" ")));
                words.extend(choice(record).map(|choice| choice.to_string()));
                ours
            });
            value.cloned()
        });
    let lines = merge_items(all.map(|own| &own.lines[..]), String::clone);
    let text = Settings { lines, entries, conflicts }.text();
    file::read_project_text(&text, texts[1].name, &mut Project::default())?;
    Ok(Merged { text, conflicts: words })
}

pub(super) fn diff([old, new]: [Text; 2]) -> Result<Vec<String>> {
    let (old, new, mut lines) = (Settings::read(old)?, Settings::read(new)?, Vec::new());
    compare([&old.entries, &new.entries], |key, values| {
        if values[0] != values[1] {
            let [was, now] = values.map(|value| value.map_or("not set", |own| own));
            lines.push(format!("~ {}: {was} → {now}", &key[1..]));
        }
    });
    Ok(lines)
}

pub(crate) fn choices(project: &Project) -> Vec<Choice> {
    let key = format!(":{CONFLICTS}");
    let lists = project.unknown_settings.iter().filter_map(|setting| setting.strip_prefix(&key));
    lists.flat_map(|list| file::forms_within(list).unwrap_or_default()).filter_map(choice).collect()
}

/// The file with one side of a conflict, and without its record.
pub(crate) fn settle(text: &str, name: &Path, key: &str, side: Side) -> Result<String> {
    let mut settings = Settings::read(Text { text, name })?;
    let is_about = |record: &mut String| parts(record).is_some_and(|[own, ..]| own == key);
    for record in Vec::from_iter(settings.conflicts.extract_if(.., is_about)) {
        let chosen = parts(&record).map(|parts| parts[1 + side as usize].to_owned());
        let entry = chosen.filter(|value| !value.is_empty()).map(|value| (key.to_owned(), value));
        let (place, end) =
            (settings.entries.iter().position(|own| own.0 == key), settings.entries.len());
        settings.entries.splice(place.map_or(end..end, |at| at..at + 1), entry);
    }
    let text = settings.text();
    file::read_project_text(&text, name, &mut Project::default()).map(|()| text)
}

/// In parentheses, the last of which is not lost in a comment.
fn listed(text: &str) -> String {
    let may_end_in_comment = text.lines().last().is_some_and(|last| last.contains(';'));
    format!("({text}{})", if may_end_in_comment { "\n" } else { "" })
}

fn parts(record: &str) -> Option<[&str; 3]> {
    let parts = file::forms_within(record).ok()?.into_iter();
    let parts = parts.map(|part| Some(part.strip_prefix('(')?.strip_suffix(')')?.trim()));
    parts.collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn choice(record: &str) -> Option<Choice> {
    let [key, ours, theirs] = parts(record)?;
    Some(Choice {
        place: Project::FILE_NAME.into(),
        topic: key.trim_start_matches(':').into(),
        values: [ours, theirs].map(|value| if value.is_empty() { "not set" } else { value }.into()),
        held: Held::Project(key.into()),
    })
}

impl Settings {
    fn read(source: Text) -> Result<Self> {
        if source.is_empty() {
            return Ok(Self::default());
        }
        // A project without a name has its folder's, and is to go on so.
        let mut project = Project { name: "\0".into(), ..Project::default() };
        file::read_project_text(source.text, source.name, &mut project)?;
        let comments = std::mem::take(&mut project.comments);
        let text = file::write_project(&project);
        let lines = text.lines().take(1).map(String::from).chain(comments).collect();
        let mut settings = Self { lines, ..Self::default() };
        for &[key, value] in file::forms_within(&text)?[1..].as_chunks().0 {
            if LISTS.contains(&key) {
                for item in file::forms_within(value)? {
                    let name =
                        if item.starts_with('(') { file::forms_within(item)?[0] } else { item };
                    settings.entries.push((format!("{key} {name}"), item.into()));
                }
            } else if key[1..] == *CONFLICTS {
                settings.conflicts.extend(file::forms_within(value)?.into_iter().map(String::from));
            } else if value != "\"\0\"" {
                settings.entries.push((key.into(), value.into()));
            }
        }
        Ok(settings)
    }

    fn text(&self) -> String {
        let list = |key: &str, items: Vec<&str>| {
            let between = format!("\n{}", " ".repeat(key.len() + 3));
            (!items.is_empty()).then(|| format!("{key} ({})", items.join(&between)))
        };
        let is_in = |key: &str, list: &str| key.split_once(' ').is_some_and(|own| own.0 == list);
        let plain = self.entries.iter().filter(|(key, _)| !LISTS.iter().any(|own| is_in(key, own)));
        let lists = LISTS.iter().filter_map(|name| {
            let items = self.entries.iter().filter(|(key, _)| is_in(key, name));
            list(name, items.map(|(_, item)| item.as_str()).collect())
        });
        let conflicts =
            list(&format!(":{CONFLICTS}"), self.conflicts.iter().map(String::as_str).collect());
        let all = plain.map(|(key, value)| format!("{key} {value}")).chain(lists).chain(conflicts);
        format!("{}\n(:project\n {})\n", self.lines.join("\n"), Vec::from_iter(all).join("\n "))
    }
}
