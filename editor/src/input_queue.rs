//! Keeps fast input in order on slow frames.
//!
//! egui treats a frame's events as simultaneous. Without a GPU, "Ctrl+A, type, Enter" can arrive in
//! one frame, and the letters would go to the tools and not to the dialog that is yet to open. So
//! an event that can change who gets the next one ends its frame.

use std::collections::VecDeque;

use egui::{Event, RawInput};

#[derive(Default)]
pub struct InputQueue {
    waiting: VecDeque<Event>,
    /// What the last event opened needs a frame to be measured, before it can take any input.
    is_settling: bool,
}

impl InputQueue {
    /// Gives the next frame no events.
    pub fn hold(&mut self) {
        self.is_settling = true;
    }

    /// Leaves this frame's share of the events in `input`. Returns whether more are waiting.
    pub fn ration(&mut self, input: &mut RawInput) -> bool {
        self.waiting.extend(input.events.drain(..));
        if !std::mem::take(&mut self.is_settling) {
            // Typing goes in a frame before a shortcut, so that Save has all of it.
            let end = self.waiting.iter().position(ends_frame);
            let is_after_typing = |end| {
                self.waiting
                    .range(..end)
                    .any(|event| matches!(event, Event::Text(_) | Event::Key { pressed: true, .. }))
            };
            let last = end.map(|end| end - usize::from(is_after_typing(end)));
            input
                .events
                .extend(self.waiting.drain(..last.map_or(self.waiting.len(), |last| last + 1)));
            self.is_settling = input.events.last().is_some_and(may_open_something);
        }
        self.is_settling || !self.waiting.is_empty()
    }
}

fn ends_frame(event: &Event) -> bool {
    matches!(event, Event::PointerButton { .. }) || may_open_something(event)
}

fn may_open_something(event: &Event) -> bool {
    use egui::Key::{Enter, Escape, F2, F5, F6, F8, Tab};
    match event {
        Event::PointerButton { pressed, .. } => !pressed,
        Event::Cut | Event::Copy | Event::Paste(_) => true,
        Event::Key { key, pressed: true, repeat: false, modifiers, .. } => {
            modifiers.command || matches!(key, Enter | Escape | Tab | F2 | F5 | F6 | F8)
        }
        _ => false,
    }
}
