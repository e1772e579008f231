//! What a change would do to each file, worked out before any is touched.

use std::collections::BTreeMap;
use std::sync::Arc;

use pyssel_scene::{ProjectPath, Records, Result, file};

use super::index::title_of;
use super::moves::Moves;
use super::{Content, Uses};
use crate::open_file::{Draft, OpenKind};
use crate::{DocumentId, Workspace};

/// A text as it is, and as it is to be.
pub(super) type Pair = [Arc<str>; 2];

#[derive(Default)]
pub struct Plan {
    pub label: String,
    /// Those that change, with what changes in each.
    pub files: Vec<Listed>,
    /// Those that may need a change by hand.
    pub warnings: Vec<Listed>,
    pub(super) moves: Moves,
    /// For each file, what it may hold with what that becomes: its text, and that of its draft.
    pub(super) texts: BTreeMap<ProjectPath, Vec<Pair>>,
    pub(super) scenes: Vec<(DocumentId, SceneChange)>,
    /// The drafts of scripts and resource files.
    pub(super) drafts: Vec<(DocumentId, Pair)>,
    /// Of the drafts that it was made from.
    pub(super) editions: Vec<(DocumentId, u64)>,
    /// Whether it is taken back if it leaves a script with an error.
    pub(super) must_compile: bool,
}

pub(super) enum SceneChange {
    To(Box<Records>),
    /// The scene's last step has made it.
    Made,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Listed {
    pub title: String,
    pub lines: Vec<String>,
}

impl Plan {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && !self.moves_files()
    }

    pub fn moves_files(&self) -> bool {
        self.moves.iter().next().is_some()
    }
}

impl Workspace {
    /// Has `rewrite` change a copy of each file that is `wanted`, and of its draft if it is open.
    /// That returns a line for each change it made. An untitled scene has no path for it.
    pub fn plan(
        &self,
        label: &str,
        wanted: impl Fn(&ProjectPath, &Uses) -> bool,
        mut rewrite: impl FnMut(Option<&ProjectPath>, &mut Content) -> Vec<String>,
    ) -> Result<Plan> {
        let mut plan = Plan { label: label.into(), ..Plan::default() };
        let mut listed = BTreeMap::new();
        for (path, uses) in self.uses_on_disk() {
            if uses.is_unreadable {
                let lines = vec!["It cannot be read, so it stays as it is.".into()];
                plan.warnings.push(Listed { title: path.to_string(), lines });
            } else if wanted(&path, &uses) {
                let file = self.library.file(&path);
                let old = file::read_text(&file)?;
                let mut content = Content::read(&path, &old, &file)?;
                let lines = rewrite(Some(&path), &mut content);
                if !lines.is_empty() {
                    let new = content.write(&old, &file)?;
                    plan.texts.insert(path.clone(), vec![[old.into(), new.into()]]);
                    listed.insert(path, lines);
                }
            }
        }
        let mut untitled = Vec::new();
        for open in self.all_open() {
            let (id, title, path) = (open.file_id(), title_of(open), open.file_path());
            let is_edited = open.has_edits() || path.is_none();
            let is_written = plan.texts.contains_key(&title);
            if !(is_written || is_edited && wanted(&title, &open.draft().uses())) {
                continue;
            }
            let mut content = match open.draft() {
                Draft::Records(records) => Content::Records(Records::clone(&records)),
                Draft::Text(text) => Content::Script(text),
            };
            let lines = rewrite(path, &mut content);
            if lines.is_empty() && !is_written {
                continue;
            }
            plan.editions.push((id, open.edition()));
            if is_edited || open.kind() != OpenKind::Scene {
                let old = open.draft().into_text();
                let new = content.write(&old, &self.library.file(&title))?;
                let pair = [old.into(), new.into()];
                // It may have been saved by the time that this is undone.
                if let Some(path) = path.filter(|_| is_edited) {
                    let unchanged =
                        || Vec::from_iter(open.seen().text().map(|t| [t.clone(), t.clone()]));
                    plan.texts.entry(path.clone()).or_insert_with(unchanged).push(pair.clone());
                }
                plan.drafts.extend((open.kind() != OpenKind::Scene).then_some((id, pair)));
            }
            if let (OpenKind::Scene, Content::Records(records)) = (open.kind(), content) {
                plan.scenes.push((id, SceneChange::To(Box::new(records))));
            }
            match path {
                None => untitled.push((title, lines)),
                Some(_) if !lines.is_empty() => _ = listed.insert(title, lines),
                Some(_) => {}
            }
        }
        let listed = listed.into_iter().chain(untitled);
        plan.files.extend(listed.map(|(path, lines)| Listed { title: path.to_string(), lines }));
        Ok(plan)
    }

    /// Warns of the lines that `find` gives places in, in each script as the plan leaves it.
    pub(super) fn warn_of_scripts(&self, plan: &mut Plan, find: impl Fn(&str) -> Vec<usize>) {
        for path in self.files.paths().filter(|path| path.has_extension("luau")) {
            let planned = plan.texts.get(path).and_then(|pairs| Some(pairs.last()?[1].to_string()));
            let open =
                || self.scripts.iter().find(|own| own.path() == path).map(|s| s.text.clone());
            let text =
                planned.or_else(open).or_else(|| file::read_text(&self.library.file(path)).ok());
            let lines =
                text.map(|text| crate::luau::lines_at(&text, find(&text))).unwrap_or_default();
            if !lines.is_empty() {
                plan.warnings.push(Listed { title: path.to_string(), lines });
            }
        }
    }
}
