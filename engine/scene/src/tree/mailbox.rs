//! The way into a tree from other threads.

use std::sync::{Arc, OnceLock};
use std::thread::{self, ThreadId};

use crossbeam_channel::{Receiver, Sender};
use parking_lot::RwLock;

use super::Tree;
use crate::{Error, Result, WarningKind, refuse};

/// Gets `None` if the tree ends before its turn.
type Work = Box<dyn FnOnce(Option<&mut Tree>) + Send>;
type Waker = Box<dyn Fn() + Send + Sync>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the tree has been destroyed")]
pub struct TreeDestroyed;

impl From<TreeDestroyed> for Error {
    fn from(destroyed: TreeDestroyed) -> Self {
        Self::new(destroyed.to_string())
    }
}

/// A tree, as any thread may hold it.
#[derive(Clone)]
pub struct TreeHandle(Arc<Address>);

struct Address {
    /// Taken away as the tree ends, so that all work is either refused or answered.
    sender: RwLock<Option<Sender<Work>>>,
    thread: ThreadId,
    waker: OnceLock<Waker>,
}

pub(super) struct Mailbox {
    handle: TreeHandle,
    receiver: Receiver<Work>,
}

impl Mailbox {
    pub fn new() -> Self {
        let (sender, receiver) = crossbeam_channel::unbounded();
        let (sender, thread) = (RwLock::new(Some(sender)), thread::current().id());
        Self {
            handle: TreeHandle(Arc::new(Address { sender, thread, waker: OnceLock::new() })),
            receiver,
        }
    }

    pub fn has_work(&self) -> bool {
        !self.receiver.is_empty()
    }
}

impl Drop for Mailbox {
    fn drop(&mut self) {
        self.handle.0.sender.write().take();
        self.receiver.try_iter().for_each(|work| work(None));
    }
}

impl TreeHandle {
    /// Runs `work` on the tree's thread, before its next frame, and waits for the result.
    pub fn call_in_tree<R: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Tree) -> Result<R> + Send + 'static,
    ) -> Result<R> {
        if self.check_tree_thread().is_ok() {
            refuse!("call_in_tree would wait for its own thread; use the tree itself here");
        }
        let (sender, receiver) = crossbeam_channel::bounded(1);
        self.send_to_tree_with_reply(work, move |result| drop(sender.send(result)))?;
        receiver.recv().map_err(|_| TreeDestroyed)?
    }

    /// Hands `work` to the tree and returns at once. If it fails, that tree warns.
    pub fn send_to_tree(
        &self,
        work: impl FnOnce(&mut Tree) -> Result<()> + Send + 'static,
    ) -> Result<(), TreeDestroyed> {
        self.post(Box::new(|tree| {
            if let Some(tree) = tree
                && let Err(error) = Error::catch(|| work(tree))
            {
                tree.warn(WarningKind::HandlerFailed, error.context("work sent to the tree"));
            }
        }))
    }

    /// As [`Self::send_to_tree`]. `reply` gets the result straight after, on the tree's thread, or
    /// an error if the tree ends first. From another tree, use [`Tree::send_to_tree`].
    pub fn send_to_tree_with_reply<R>(
        &self,
        work: impl FnOnce(&mut Tree) -> Result<R> + Send + 'static,
        reply: impl FnOnce(Result<R>) + Send + 'static,
    ) -> Result<(), TreeDestroyed> {
        self.post(Box::new(|tree| {
            reply(tree.map_or(Err(TreeDestroyed.into()), |tree| Error::catch(|| work(tree))));
        }))
    }

    /// Refuses a call from any thread but the tree's.
    pub fn check_tree_thread(&self) -> Result<()> {
        if thread::current().id() != self.0.thread {
            refuse!("a tree is used from its own thread; go through call_in_tree or send_to_tree");
        }
        Ok(())
    }

    fn post(&self, work: Work) -> Result<(), TreeDestroyed> {
        self.0
            .sender
            .read()
            .as_ref()
            .and_then(|sender| sender.send(work).ok())
            .ok_or(TreeDestroyed)?;
        if let Some(wake) = self.0.waker.get() {
            wake();
        }
        Ok(())
    }
}

impl Tree {
    pub fn handle(&self) -> TreeHandle {
        self.mailbox.handle.clone()
    }

    /// Hands `work` to another tree and returns at once. `reply` runs at this tree's next frame
    /// after the work is done.
    pub fn send_to_tree<R: Send + 'static>(
        &self,
        other: &TreeHandle,
        work: impl FnOnce(&mut Tree) -> Result<R> + Send + 'static,
        reply: impl FnOnce(&mut Tree, Result<R>) -> Result<()> + Send + 'static,
    ) -> Result<(), TreeDestroyed> {
        let sender = self.handle();
        other.send_to_tree_with_reply(work, move |result| {
            // If the sender has gone, no one is left to tell.
            let _ = sender.send_to_tree(|tree| reply(tree, result));
        })
    }

    /// Sets what rouses the tree's host when work is sent. Only the first call counts.
    pub fn set_waker(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        self.mailbox.handle.0.waker.get_or_init(|| Box::new(wake));
    }

    /// Sleeps until work is sent, and runs it: the loop of a tree that another thread drives.
    pub fn serve_one(&mut self) {
        if let Ok(work) = self.mailbox.receiver.recv() {
            work(Some(self));
        }
    }

    /// Only what has come so far, so that work which sends more cannot hold up the frame.
    pub(super) fn run_sent_work(&mut self) {
        for _ in 0..self.mailbox.receiver.len() {
            if let Ok(work) = self.mailbox.receiver.try_recv() {
                work(Some(self));
            }
        }
    }
}
