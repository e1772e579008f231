//! The gamepads that are plugged in, as input events.

#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod listener;

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use pyssel_scene::InputEvent;

/// Listens to every gamepad, those plugged in later too, until it is dropped.
pub struct Gamepads {
    events: Receiver<InputEvent>,
    _alive: Arc<()>,
}

impl Gamepads {
    /// On Linux, reading gamepads takes the cargo feature `gamepad`. Without it there are no events.
    pub const ARE_READ: bool = cfg!(any(feature = "gamepad", not(target_os = "linux")));

    /// `wake` is called from another thread when there are events to take.
    pub fn listen(wake: impl Fn() + Send + 'static) -> Self {
        let ((sender, events), alive) = (channel(), Arc::new(()));
        let send = move |event| sender.send(event).into_iter().for_each(|()| wake());
        #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
        listener::start(Arc::downgrade(&alive), send);
        #[cfg(not(any(feature = "gamepad", not(target_os = "linux"))))]
        let _ = send;
        Self { events, _alive: alive }
    }

    /// What has happened since the last call.
    pub fn take_events(&self) -> Vec<InputEvent> {
        self.events.try_iter().collect()
    }
}
