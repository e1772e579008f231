//! A run on a thread of its own, which is sent one job at a time and never waited for.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use pyssel_scene::{Error, Message, Result, Tree, TreeHandle};
use pyssel_script::Interrupter;

use crate::{Run, Sources};

/// Room for the deepest nesting of callbacks that a tree allows, in a debug build too.
const STACK_BYTES: usize = 64 << 20;
/// Messages past this many between two looks are counted, not kept.
const MOST_WAITING_MESSAGES: usize = 1000;

/// Called from another thread when there is something to take in.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// What a job shares with whoever sent it.
#[derive(Default)]
pub(crate) struct Progress {
    frame: AtomicU32,
    is_cancelled: AtomicBool,
    dropped_messages: AtomicUsize,
}

impl Progress {
    /// Tells how far the run has come, and returns whether to go on.
    pub fn reach(&self, run: &Run) -> bool {
        self.frame.store(run.frame(), Ordering::Relaxed);
        !self.is_cancelled.load(Ordering::SeqCst)
    }
}

type Job = Box<dyn FnOnce(&TreeHandle) -> Result<()> + Send>;

pub(crate) struct Worker<R> {
    /// Until the first job starts the thread.
    unstarted: Option<(Sources, Sender<Message>, Sender<TreeHandle>)>,
    handles: Receiver<TreeHandle>,
    handle: Option<TreeHandle>,
    replies: (Sender<Result<R>>, Receiver<Result<R>>),
    messages: Receiver<Message>,
    progress: Arc<Progress>,
    interrupter: Interrupter,
    waker: Waker,
    /// While there is a job: the frame that it was last seen at, and since when.
    seen: Option<(u32, Instant)>,
}

impl<R: Send + 'static> Worker<R> {
    pub fn new(sources: Sources, waker: Waker) -> Self {
        let (handle_sender, handles) = crossbeam_channel::bounded(1);
        let (message_sender, messages) = crossbeam_channel::bounded(MOST_WAITING_MESSAGES);
        Self {
            unstarted: Some((sources, message_sender, handle_sender)),
            handles,
            handle: None,
            replies: crossbeam_channel::unbounded(),
            messages,
            progress: Arc::default(),
            interrupter: Interrupter::default(),
            waker,
            seen: None,
        }
    }

    /// Call it only when the last job has been answered.
    pub fn send(
        &mut self,
        work: impl FnOnce(&mut Run, &mut Tree, &Progress) -> Result<R> + Send + 'static,
    ) -> Result<()> {
        let (progress, replies) = (self.progress.clone(), self.replies.0.clone());
        let waker = self.waker.clone();
        let work = move |tree: &mut Tree| {
            tree.with_system(|run: &mut Option<Run>, tree| {
                work(run.as_mut().ok_or_else(ended)?, tree, &progress)
            })
        };
        let reply = move |reply| replies.send(reply).into_iter().for_each(|()| waker());
        let job: Job = Box::new(|handle| Ok(handle.send_to_tree_with_reply(work, reply)?));
        self.seen = Some((self.frame(), Instant::now()));
        self.interrupter.clear();
        match self.unstarted.take() {
            Some(parts) => self.spawn(parts, job),
            None => job(self.handle().ok_or_else(ended)?),
        }
    }

    fn spawn(
        &self,
        (sources, messages, handles): (Sources, Sender<Message>, Sender<TreeHandle>),
        first: Job,
    ) -> Result<()> {
        let (progress, interrupter) = (self.progress.clone(), self.interrupter.clone());
        let serve = move || {
            let counts = progress.clone();
            let (run, mut tree) = Run::new(sources, move |message| {
                let is_dropped = messages.try_send(message).is_err();
                counts.dropped_messages.fetch_add(is_dropped.into(), Ordering::Relaxed);
            });
            interrupter.attach(&mut tree);
            tree.with_system(|own: &mut Option<Run>, _| *own = Some(run));
            // Before the flag is read: whoever sets it either finds the handle to wake this thread
            // with, or has set it in time.
            _ = handles.send(tree.handle());
            _ = first(&tree.handle());
            while !progress.is_cancelled.load(Ordering::SeqCst) {
                tree.serve_one();
            }
        };
        let thread = std::thread::Builder::new().name("game".into()).stack_size(STACK_BYTES);
        let failed = |error| Error::new(format!("cannot start the game's thread: {error}"));
        thread.spawn(serve).map(drop).map_err(failed)
    }
}

impl<R> Worker<R> {
    pub fn is_busy(&self) -> bool {
        self.seen.is_some()
    }

    /// The frame that its job has reached.
    pub fn frame(&self) -> u32 {
        self.progress.frame.load(Ordering::Relaxed)
    }

    /// How long its job has been seen in one frame.
    pub fn stalled_for(&mut self) -> Duration {
        let frame = self.frame();
        let Some(seen) = &mut self.seen else { return Duration::ZERO };
        if seen.0 != frame {
            *seen = (frame, Instant::now());
        }
        seen.1.elapsed()
    }

    /// Ends a script that loops, until the next job.
    pub fn interrupt(&self) {
        self.interrupter.interrupt();
    }

    pub fn receive(&mut self) -> Option<Result<R>> {
        self.wait(Duration::ZERO)
    }

    pub fn wait(&mut self, longest: Duration) -> Option<Result<R>> {
        let reply = match longest.is_zero() {
            true => self.replies.1.try_recv().ok(),
            false => self.replies.1.recv_timeout(longest).ok(),
        };
        reply.inspect(|_| self.seen = None)
    }

    pub fn take_messages(&self) -> Vec<Message> {
        let mut messages: Vec<_> = self.messages.try_iter().take(MOST_WAITING_MESSAGES).collect();
        let dropped = self.progress.dropped_messages.swap(0, Ordering::Relaxed);
        let note = || Message::Print(format!("… and {dropped} more lines, too many to show"));
        messages.extend((dropped > 0).then(note));
        messages
    }

    fn handle(&mut self) -> Option<&TreeHandle> {
        self.handle = self.handle.take().or_else(|| self.handles.try_recv().ok());
        self.handle.as_ref()
    }
}

/// Asks the run to end, and does not wait: a script that loops is interrupted, and Rust code that
/// never returns keeps only its thread.
impl<R> Drop for Worker<R> {
    fn drop(&mut self) {
        self.progress.is_cancelled.store(true, Ordering::SeqCst);
        self.interrupt();
        // If it has gone already, so much the better.
        _ = self.handle().map(|handle| handle.send_to_tree(|_| Ok(())));
    }
}

fn ended() -> Error {
    Error::new("the game's thread ended")
}
