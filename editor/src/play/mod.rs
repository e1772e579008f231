//! A running game: a play-mode tree on a thread of its own.
//!
//! The editor drives it, one `send_to_tree` for each frame, and never waits for the reply. So a
//! pause is no more than not sending, and a game that hangs is one that does not answer.

mod failures;
mod input;
mod request;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, TryRecvError};
pub use failures::FailedNode;
pub use input::translate;
use pyssel::script::Interrupter;
use pyssel::{
    Error, Frame, InputEvent, Message, Project, Registry, Result, Tree, TreeHandle, UVec2,
};
use pyssel_document::{PlaySetup, evaluate_and_print};

use self::request::{Errand, Reply, Request};
use crate::screen::Screen;

/// Room for the deepest nesting of callbacks that a tree allows, in a debug build too.
const STACK_BYTES: usize = 64 << 20;
/// Messages past this many between two of the editor's frames are counted, not kept.
const MOST_WAITING_MESSAGES: usize = 1000;
const SHORTEST_FRAME: f64 = 1.0 / 150.0;
/// A longer wait, as after a hidden window's, is not made up for.
const LONGEST_FRAME: f64 = 0.1;
const STEPPED_FRAME: f64 = 1.0 / 60.0;
const SECONDS_UNTIL_HUNG: f64 = 2.0;

pub struct Game {
    pub project: Project,
    pub viewport_size: UVec2,
    pub screen: Screen,
    pub paused: bool,
    pub has_drawn: bool,
    /// Until the tree has been sent its scene.
    setup: Option<PlaySetup>,
    handle: Option<TreeHandle>,
    handles: Receiver<TreeHandle>,
    replies: (Sender<Result<Reply>>, Receiver<Result<Reply>>),
    messages: Receiver<Message>,
    dropped_messages: Arc<AtomicUsize>,
    /// Goes to the game to be filled, and comes back. While it is away a frame is being run.
    frame: Option<Frame>,
    sent_at: Option<f64>,
    events: Vec<InputEvent>,
    /// To be done before the next frame, even in a pause.
    errands: Vec<Errand>,
    step_once: bool,
    interrupter: Interrupter,
    /// The game's `tree_error_version` when it last told of its failed nodes.
    error_version: u64,
}

impl Game {
    pub fn start(setup: PlaySetup, screen: Screen) -> Result<Self> {
        // With no room, so that a thread whose handle is never taken finds out, and ends.
        let (handle_sender, handles) = crossbeam_channel::bounded(0);
        let (message_sender, messages) = crossbeam_channel::bounded(MOST_WAITING_MESSAGES);
        let dropped_messages = Arc::<AtomicUsize>::default();
        let (library, options, dropped) =
            (setup.library.clone(), (&setup.project).into(), dropped_messages.clone());
        let interrupter = Interrupter::default();
        let its_interrupter = interrupter.clone();
        let serve = move || {
            let mut tree = Tree::new(library, options);
            its_interrupter.attach(&mut tree);
            tree.set_output(move |message| {
                dropped
                    .fetch_add(message_sender.try_send(message).is_err().into(), Ordering::Relaxed);
            });
            if handle_sender.send(tree.handle()).is_ok() {
                while !tree.is_quitting() {
                    tree.serve_one();
                }
            }
        };
        let thread =
            std::thread::Builder::new().name("game".into()).stack_size(STACK_BYTES).spawn(serve);
        thread.map_err(|error| Error::new(format!("cannot start the game's thread: {error}")))?;
        Ok(Self {
            project: setup.project.clone(),
            viewport_size: setup.project.window_size,
            screen,
            paused: false,
            has_drawn: false,
            setup: Some(setup),
            handle: None,
            handles,
            replies: crossbeam_channel::unbounded(),
            messages,
            dropped_messages,
            frame: Some(Frame::default()),
            sent_at: None,
            events: Vec::new(),
            errands: Vec::new(),
            step_once: false,
            interrupter,
            error_version: 0,
        })
    }

    pub fn push_input(&mut self, event: InputEvent) {
        self.events.push(event);
    }

    /// For when the Game tab loses the keyboard, and so will not hear of keys coming up.
    pub fn release_input(&mut self) {
        self.events.clear();
        self.errands.push(Box::new(Tree::release_input));
    }

    /// Also ends a script that hangs, which the new classes may be the mending of.
    pub fn redefine(&mut self, registry: Arc<Registry>) {
        self.interrupter.interrupt();
        let interrupter = self.interrupter.clone();
        self.errands.push(Box::new(move |tree| {
            interrupter.clear();
            tree.redefine(registry);
        }));
    }

    pub fn evaluate(&mut self, line: String) {
        self.errands.push(Box::new(move |tree| {
            if let Err(error) = evaluate_and_print(tree, &line) {
                tree.warn(pyssel::WarningKind::Refused, error);
            }
        }));
    }

    pub fn step_one_frame(&mut self) {
        (self.paused, self.step_once) = (true, true);
    }

    pub fn is_hung(&self, now: f64) -> bool {
        self.frame.is_none() && self.sent_at.is_some_and(|sent| now - sent > SECONDS_UNTIL_HUNG)
    }

    pub fn take_messages(&self) -> Vec<Message> {
        let mut messages: Vec<_> = self.messages.try_iter().take(MOST_WAITING_MESSAGES).collect();
        let dropped = self.dropped_messages.swap(0, Ordering::Relaxed);
        messages.extend(
            (dropped > 0)
                .then(|| Message::Print(format!("… and {dropped} more lines, too many to show"))),
        );
        messages
    }

    /// Takes in the last frame, if it is done. Returns whether the game goes on.
    pub fn receive(&mut self, failed: &mut Vec<FailedNode>) -> Result<bool> {
        let Ok(reply) = self.replies.1.try_recv() else { return Ok(true) };
        let reply = reply?;
        if let Some(failures) = reply.failures {
            (self.error_version, *failed) = failures;
        }
        if reply.frame_is_new {
            self.screen.set_frame(&reply.frame);
            self.has_drawn = true;
        }
        (self.frame, self.viewport_size) = (Some(reply.frame), reply.viewport_size);
        Ok(!reply.quitting)
    }

    /// Has the game run its next frame, if one is due.
    pub fn send(&mut self, context: &egui::Context) -> Result<()> {
        let now = context.input(|input| input.time);
        if self.frame.is_none() {
            // To notice that it hangs, and to show what it prints meanwhile.
            context.request_repaint_after(Duration::from_millis(250));
            return Ok(());
        }
        let Some(handle) = self.handle()? else {
            context.request_repaint();
            return Ok(());
        };
        let delta = match self.sent_at.map(|sent| now - sent) {
            _ if std::mem::take(&mut self.step_once) => Some(STEPPED_FRAME),
            None => Some(STEPPED_FRAME),
            Some(_) if self.paused && self.errands.is_empty() => return Ok(()),
            Some(_) if self.paused => None,
            Some(elapsed) if elapsed < SHORTEST_FRAME => {
                context.request_repaint();
                return Ok(());
            }
            Some(elapsed) => Some(elapsed.min(LONGEST_FRAME)),
        };
        self.sent_at = Some(now);
        let request = Request {
            setup: self.setup.take(),
            errands: std::mem::take(&mut self.errands),
            events: std::mem::take(&mut self.events),
            delta,
            frame: self.frame.take().unwrap_or_default(),
            error_version: self.error_version,
        };
        let (replies, waker) = (self.replies.0.clone(), context.clone());
        handle.send_to_tree_with_reply(
            |tree| request.run(tree),
            move |reply| {
                if replies.send(reply).is_ok() {
                    waker.request_repaint();
                }
            },
        )?;
        context.request_repaint_after(Duration::from_millis(250));
        Ok(())
    }

    fn handle(&mut self) -> Result<Option<TreeHandle>> {
        if self.handle.is_none() {
            match self.handles.try_recv() {
                Ok(handle) => self.handle = Some(handle),
                Err(TryRecvError::Empty) => {}
                Err(TryRecvError::Disconnected) => {
                    return Err(Error::new("the game's thread ended"));
                }
            }
        }
        Ok(self.handle.clone())
    }
}

/// Asks the game to end, and does not wait: a script that loops is interrupted, and Rust code
/// that never returns keeps only its thread.
impl Drop for Game {
    fn drop(&mut self) {
        self.interrupter.interrupt();
        if let Some(handle) = &self.handle {
            // If it has gone already, so much the better.
            _ = handle.send_to_tree(|tree| {
                tree.set_mode(pyssel::Mode::Play);
                tree.quit();
                Ok(())
            });
        }
    }
}
