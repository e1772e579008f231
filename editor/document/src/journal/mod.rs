//! Unsaved work, kept outside the project so that it outlives the editor.
//!
//! Each editor has a folder of its own, with a file for each unsaved document, and holds a lock on
//! it. The system ends that lock with the process, so a folder that can be locked is a dead editor's.

mod folder;
mod tunings;
mod writer;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use pyssel_replay::Tuning;
use pyssel_scene::{Error, ProjectPath, Result, refuse};
use rustc_hash::FxHashMap;

use self::folder::Folder;
use self::writer::{Unsaved, Writer};
use crate::open_file::{Draft, OnDisk, OpenKind};
use crate::{DocumentId, Workspace};

/// Between two writes of a document that goes on changing. While the writer holds a scene's
/// records an edit has to copy them, which should not be in each frame of a drag.
const PAUSE: Duration = Duration::from_millis(250);

/// One unsaved document, as its file in the journal has it.
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Entry {
    pub kind: OpenKind,
    pub path: Option<String>,
    /// The file that the edits were made to, for a merge if that has changed since.
    pub base: Option<String>,
    pub text: String,
}

/// What came of taking up dead editors' work.
#[derive(Default)]
pub struct Recovered {
    /// Of the documents that have their edits back.
    pub titles: Vec<String>,
    /// The texts of the project's settings as their dialog had them: when it opened, and last.
    pub settings: Option<[String; 2]>,
    /// Values that were tuned in a game, and neither kept nor discarded.
    pub tunings: Vec<Tuning>,
    pub errors: Vec<Error>,
}

/// Dropping it leaves its work for the next editor to recover.
pub struct Journal {
    // Before the folder, so that it has finished when the lock ends.
    writer: Writer,
    folder: Folder,
    sent: FxHashMap<DocumentId, Sent>,
    settings: Aside,
    tunings: Aside,
}

/// Work that is in no document, as its base and its text were last sent.
struct Aside {
    id: DocumentId,
    kind: OpenKind,
    texts: Option<[String; 2]>,
}

impl Aside {
    fn new(kind: OpenKind) -> Self {
        Self { id: DocumentId::new(), kind, texts: None }
    }

    fn follow(&mut self, writer: &Writer, texts: Option<[String; 2]>) {
        if self.texts != texts {
            self.texts = texts.clone();
            let unsaved = texts.map(|[base, text]| {
                let (base, draft) = (Some(base.into()), Draft::Text(text));
                Unsaved { kind: self.kind, path: None, base, draft }
            });
            writer.send(self.id, unsaved);
        }
    }
}

struct Sent {
    edition: u64,
    path: Option<ProjectPath>,
    seen: OnDisk,
    at: Instant,
}

impl Journal {
    /// Starts a journal in `directory`, and gives the workspace the work that editors of its
    /// project left there.
    pub fn open(directory: &Path, workspace: &mut Workspace) -> Result<(Self, Recovered)> {
        let (folder, left) = Folder::claim(directory, &workspace.project().directory)?;
        let writer = Writer::start(folder.path())?;
        let [settings, tunings] = [OpenKind::Settings, OpenKind::Tunings].map(Aside::new);
        let mut journal = Self { writer, folder, sent: FxHashMap::default(), settings, tunings };
        let mut recovered = Recovered::default();
        for file in left.iter().flat_map(Folder::entries) {
            let outcome = Error::catch(|| match folder::read_entry(&file)? {
                Entry { kind: OpenKind::Settings, base, text, .. } => {
                    if recovered.settings.is_some() {
                        refuse!("two editors had unsaved project settings");
                    }
                    recovered.settings = Some([base.unwrap_or_default(), text]);
                    Ok(Some("Project Settings".into()))
                }
                Entry { kind: OpenKind::Tunings, text, .. } => {
                    recovered.tunings.extend(tunings::read(&text, workspace.active())?);
                    Ok(None)
                }
                entry => workspace.recover(&entry),
            });
            match outcome {
                Ok(title) => recovered.titles.extend(title),
                Err(error) => recovered.errors.push(folder::set_aside(directory, &file, error)),
            }
        }
        journal.follow_settings(recovered.settings.clone());
        journal.follow_tunings(&recovered.tunings, workspace);
        // The old copies go only when the new ones are on the disk.
        journal.follow(workspace);
        match journal.flush() {
            Ok(()) => left.into_iter().for_each(Folder::remove),
            Err(error) => recovered.errors.push(error),
        }
        Ok((journal, recovered))
    }

    /// Hands what has changed to the writer, and waits for nothing. Returns when to call it again,
    /// if some change has been put off.
    pub fn follow(&mut self, workspace: &Workspace) -> Option<Duration> {
        self.hand_over(workspace, PAUSE)
    }

    /// For just before a save. A kill straight after it would otherwise leave an older draft, which
    /// the next editor would lay over the file.
    pub fn catch_up(&mut self, workspace: &Workspace) -> Result<()> {
        self.hand_over(workspace, Duration::ZERO);
        self.flush()
    }

    fn hand_over(&mut self, workspace: &Workspace, pause: Duration) -> Option<Duration> {
        let (mut earlier, mut soonest) = (std::mem::take(&mut self.sent), None);
        for file in workspace.all_open().filter(|file| file.has_edits()) {
            let (id, path, seen) = (file.file_id(), file.file_path().cloned(), file.seen());
            let now = Sent { edition: file.edition(), path, seen, at: Instant::now() };
            let is_enough = |sent: &Sent| {
                let wait = pause.checked_sub(sent.at.elapsed()).filter(|wait| !wait.is_zero());
                if sent.edition != now.edition {
                    soonest = soonest.into_iter().chain(wait).min();
                }
                let [base, base_now] = [sent, &now].map(|own| own.seen.text().map(Arc::as_ptr));
                (&sent.path, base) == (&now.path, base_now)
                    && (sent.edition == now.edition || wait.is_some())
            };
            let sent = earlier.remove(&id).filter(is_enough).unwrap_or_else(|| {
                let (path, base) = (now.path.clone(), now.seen.text().cloned());
                self.writer
                    .send(id, Some(Unsaved { kind: file.kind(), path, base, draft: file.draft() }));
                now
            });
            self.sent.insert(id, sent);
        }
        earlier.into_keys().for_each(|id| self.writer.send(id, None));
        soonest
    }

    /// As [`Self::follow`], for what [`Recovered::settings`] gives back.
    pub fn follow_settings(&mut self, texts: Option<[String; 2]>) {
        self.settings.follow(&self.writer, texts);
    }

    /// As [`Self::follow`], for what [`Recovered::tunings`] gives back.
    pub fn follow_tunings(&mut self, tunings: &[Tuning], workspace: &Workspace) {
        let text = tunings::spell(tunings, workspace.active());
        self.tunings.follow(&self.writer, text.map(|text| [String::new(), text]));
    }

    /// Why a write has failed, if one has since the last call. It is tried again until it works.
    pub fn take_error(&self) -> Option<Error> {
        self.writer.take_error()
    }

    /// Waits until all that has been handed over is on the disk.
    pub fn flush(&self) -> Result<()> {
        self.writer.flush()
    }

    /// For when all its work has been saved or given up.
    pub fn discard(self) {
        drop(self.writer);
        self.folder.remove();
    }
}
