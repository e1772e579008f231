//! A running game: a play-mode tree on a thread of its own.
//!
//! The editor drives it, one `send_to_tree` for each frame, and never waits for the reply. So a
//! pause is no more than not sending, and a game that hangs is one that does not answer.

mod input;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, TryRecvError};
pub use input::translate;
use pyssel::{Error, Frame, InputEvent, Message, Project, Result, Tree, Tree2D, TreeHandle, UVec2};
use pyssel_document::PlaySetup;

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
    release_input: bool,
    step_once: bool,
}

struct Reply {
    frame: Frame,
    frame_is_new: bool,
    viewport_size: UVec2,
    quitting: bool,
}

impl Game {
    pub fn start(setup: PlaySetup, screen: Screen) -> Result<Self> {
        // With no room, so that a thread whose handle is never taken finds out, and ends.
        let (handle_sender, handles) = crossbeam_channel::bounded(0);
        let (message_sender, messages) = crossbeam_channel::bounded(MOST_WAITING_MESSAGES);
        let dropped_messages = Arc::<AtomicUsize>::default();
        let (library, options, dropped) =
            (setup.library.clone(), (&setup.project).into(), dropped_messages.clone());
        let serve = move || {
            let mut tree = Tree::new(library, options);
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
            setup: Some(setup),
            handle: None,
            handles,
            replies: crossbeam_channel::unbounded(),
            messages,
            dropped_messages,
            frame: Some(Frame::default()),
            sent_at: None,
            events: Vec::new(),
            release_input: false,
            step_once: false,
        })
    }

    pub fn push_input(&mut self, event: InputEvent) {
        self.events.push(event);
    }

    /// For when the Game tab loses the keyboard, and so will not hear of keys coming up.
    pub fn release_input(&mut self) {
        self.events.clear();
        self.release_input = true;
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
    pub fn receive(&mut self) -> Result<bool> {
        let Ok(reply) = self.replies.1.try_recv() else { return Ok(true) };
        let reply = reply?;
        if reply.frame_is_new {
            self.screen.set_frame(&reply.frame);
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
            _ if std::mem::take(&mut self.step_once) => STEPPED_FRAME,
            None => STEPPED_FRAME,
            Some(_) if self.paused => return Ok(()),
            Some(elapsed) if elapsed < SHORTEST_FRAME => {
                context.request_repaint();
                return Ok(());
            }
            Some(elapsed) => elapsed.min(LONGEST_FRAME),
        };
        self.sent_at = Some(now);
        let (setup, release) = (self.setup.take(), std::mem::take(&mut self.release_input));
        let (mut frame, events) =
            (self.frame.take().unwrap_or_default(), std::mem::take(&mut self.events));
        let run_frame = move |tree: &mut Tree| {
            if let Some(setup) = setup {
                let scene = tree.instantiate(&setup.load_scene()?)?;
                tree.start_scene(scene)?;
            }
            if release {
                tree.release_input();
            }
            events.iter().for_each(|event| _ = tree.push_input(event));
            tree.advance_tree(delta)?;
            let frame_is_new = tree.prepare_viewport();
            if frame_is_new {
                tree.draw_viewport(&mut frame);
            }
            Ok(Reply {
                frame,
                frame_is_new,
                viewport_size: tree.viewport_size(),
                quitting: tree.is_quitting(),
            })
        };
        let (replies, waker) = (self.replies.0.clone(), context.clone());
        handle.send_to_tree_with_reply(run_frame, move |reply| {
            if replies.send(reply).is_ok() {
                waker.request_repaint();
            }
        })?;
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

/// Asks the game to end, and does not wait: a callback that never returns keeps only its thread.
impl Drop for Game {
    fn drop(&mut self) {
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
