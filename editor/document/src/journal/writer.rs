//! The thread that makes texts of unsaved documents and writes them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use pyssel_scene::{Error, ProjectPath, Result, file};
use rustc_hash::FxHashMap;

use super::Entry;
use super::folder::EXTENSION;
use crate::DocumentId;
use crate::open_file::{Draft, OpenKind};

const RETRY: Duration = Duration::from_secs(1);

pub(super) struct Unsaved {
    pub kind: OpenKind,
    pub path: Option<ProjectPath>,
    pub base: Option<Arc<str>>,
    pub draft: Draft,
}

enum Order {
    /// With `None`, the document has no unsaved work any more.
    Keep(DocumentId, Option<Unsaved>),
    Flush(Sender<Result<()>>),
}

pub(super) struct Writer {
    thread: Option<(Sender<Order>, JoinHandle<()>)>,
    errors: Receiver<Error>,
}

impl Writer {
    pub fn start(folder: &Path) -> Result<Self> {
        let ((orders, taken), (failures, errors), own) = (channel(), channel(), folder.to_owned());
        let thread = std::thread::Builder::new().name("journal".into());
        let thread = thread.spawn(move || write_until_dropped(&own, &taken, &failures));
        let thread = thread.map_err(|error| file::io_error("keep a journal in", folder, &error))?;
        Ok(Self { thread: Some((orders, thread)), errors })
    }

    pub fn send(&self, id: DocumentId, unsaved: Option<Unsaved>) {
        self.order(Order::Keep(id, unsaved));
    }

    pub fn flush(&self) -> Result<()> {
        let (reply, outcome) = channel();
        self.order(Order::Flush(reply));
        outcome.recv().unwrap_or_else(|_| Err(Error::new("the journal has stopped")))
    }

    pub fn take_error(&self) -> Option<Error> {
        self.errors.try_recv().ok()
    }

    fn order(&self, order: Order) {
        if let Some((orders, _)) = &self.thread {
            _ = orders.send(order);
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Some((orders, thread)) = self.thread.take() {
            drop(orders);
            _ = thread.join();
        }
    }
}

fn write_until_dropped(folder: &Path, orders: &Receiver<Order>, failures: &Sender<Error>) {
    let mut unwritten = FxHashMap::<PathBuf, Option<Entry>>::default();
    let mut is_failing = false;
    loop {
        let first = match orders.recv_timeout(if is_failing { RETRY } else { Duration::MAX }) {
            Err(RecvTimeoutError::Disconnected) => return,
            first => first.ok(),
        };
        let (mut latest, mut waiting) = (FxHashMap::default(), Vec::new());
        for order in first.into_iter().chain(orders.try_iter()) {
            match order {
                Order::Keep(id, unsaved) => _ = latest.insert(id, unsaved),
                Order::Flush(reply) => waiting.push(reply),
            }
        }
        // All the records are let go before the first wait for the disk.
        unwritten.extend(latest.into_iter().map(|(id, unsaved)| {
            (folder.join(format!("{:012}.{EXTENSION}", id.number())), unsaved.map(Entry::from))
        }));
        let mut outcome = Ok(());
        unwritten.retain(|file, entry| {
            write(file, entry.as_ref()).map_err(|error| outcome = Err(error)).is_err()
        });
        if let Some(error) = outcome.clone().err().filter(|_| !is_failing) {
            _ = failures.send(error);
        }
        is_failing = outcome.is_err();
        waiting.into_iter().for_each(|reply| _ = reply.send(outcome.clone()));
    }
}

fn write(file: &Path, entry: Option<&Entry>) -> Result<()> {
    match entry {
        Some(entry) => {
            file::replace_file(file, &serde_json::to_string(entry).expect("it is only strings"))
        }
        None if !file.exists() => Ok(()),
        None => std::fs::remove_file(file).map_err(|error| file::io_error("remove", file, &error)),
    }
}

impl From<Unsaved> for Entry {
    fn from(Unsaved { kind, path, base, draft }: Unsaved) -> Self {
        let (path, base) = (path.map(|own| own.to_string()), base.map(|own| own.to_string()));
        Self { kind, path, base, text: draft.into_text() }
    }
}
