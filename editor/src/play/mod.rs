//! Play-testing in the editor. The run itself is a [`Session`]; this is what the docks share of it.

mod commands;
mod input;
mod timeline;

use std::sync::Arc;

pub use commands::PlayCommand;
pub use input::{translate, typed};
use pyssel::{DVec2, Frame};
use pyssel_document::{DocumentId, Follower};
use pyssel_replay::{FailedNode, RemoteNode, SceneName, Session, Start, State};
pub use timeline::{mark_badge, timeline};

use crate::docks::Dock;
use crate::screen::Screen;

pub struct Play {
    /// The run that is going on, or else the last, until its timeline is closed.
    pub session: Option<Session>,
    pub follower: Option<Follower>,
    /// Where the last run began.
    pub last_start: Option<(SceneName, Option<Start>)>,
    /// The scene that was in hand before the game last ran, and the undo steps that it had then.
    pub history_at_start: Option<(DocumentId, u64)>,
    /// The nodes that stopped in the last run, until their scripts change.
    pub errors: Vec<FailedNode>,
    pub screen: Screen,
    /// What `screen` has.
    pub picture: Option<Arc<Frame>>,
    /// The pointer, while it is over the viewport.
    pub pointer_in_level: Option<DVec2>,
    /// The next click in the viewport plays from there.
    pub asks_where_to_start: bool,
    /// A click in the game selects, and is not the game's.
    pub selects: bool,
    pub shows_shapes: bool,
    pub shows_trail: bool,
    pub is_maximised: bool,
    pub is_beside_viewport: bool,
    pub docks_to_show: Vec<Dock>,
}

impl Play {
    pub fn new(screen: Screen) -> Self {
        Self {
            session: None,
            follower: None,
            last_start: None,
            history_at_start: None,
            errors: Vec::new(),
            screen,
            picture: None,
            pointer_in_level: None,
            asks_where_to_start: false,
            selects: false,
            shows_shapes: false,
            shows_trail: true,
            is_maximised: false,
            is_beside_viewport: false,
            docks_to_show: Vec::new(),
        }
    }

    pub fn state(&self) -> Option<State> {
        self.session.as_ref().map(Session::state)
    }

    pub fn is_running(&self) -> bool {
        self.state().is_some_and(|state| state != State::Stopped)
    }

    /// The session, while it has a game.
    pub fn game(&mut self) -> Option<&mut Session> {
        self.session.as_mut().filter(|session| session.state() != State::Stopped)
    }

    /// The node of the game that is selected, which the Inspector then shows.
    pub fn remote_node(&self) -> Option<&Arc<RemoteNode>> {
        let session = self.session.as_ref()?;
        session.sight.selected.as_ref().filter(|_| session.look.selected.is_some())
    }

    pub fn select_remote(&mut self, path: Option<String>) {
        self.game().into_iter().for_each(|game| game.look.selected.clone_from(&path));
    }
}
