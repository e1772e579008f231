//! The primary button from press to release: a click, or one of the kinds of drag.

use egui::{CursorIcon, Modifiers, Painter, Pos2};
use pyssel::{DVec2, Result};
use pyssel_document::{Document, Gesture};

use super::camera::Camera;
use super::measures::Measures;
use super::tools::{self, Grip};
use crate::shell::Shell;

/// A press that travels less than this, in points, is a click.
const CLICK_SLOP: f32 = 4.0;

/// The pointer, and what it works on.
pub struct Hand<'a> {
    pub shell: &'a mut Shell,
    pub camera: &'a Camera,
    pub measures: &'a Measures,
    pub pointer: Pos2,
    pub modifiers: Modifiers,
}

impl Hand<'_> {
    pub fn in_world(&self) -> DVec2 {
        self.camera.to_world(self.pointer)
    }

    /// The same hand as it was at the press.
    pub fn at(&mut self, pointer: Pos2, modifiers: Modifiers) -> Hand<'_> {
        Hand { shell: self.shell, pointer, modifiers, ..*self }
    }
}

pub trait Drag {
    /// Follows the pointer. An error cancels the drag.
    fn update(&mut self, hand: &mut Hand) -> Result<()>;

    fn release(&mut self, _: &mut Hand) -> Result<()> {
        Ok(())
    }

    /// Takes back what it did outside its gesture.
    fn cancel(&mut self, _: &mut Document) {}

    /// The undo step that it adds to, which is committed or aborted for it.
    fn gesture(&self) -> Option<Gesture> {
        None
    }

    /// Whether it goes on with no button held, and the next press ends it.
    fn waits_for_press(&self) -> bool {
        false
    }

    /// Whether it leaves every node as it is but for its pose, so that little need be measured anew.
    fn only_poses(&self) -> bool {
        false
    }

    /// Whether the selection's handles stay while it goes on.
    fn shows_handles(&self) -> bool {
        true
    }

    /// Where the brush's file is yet to be added.
    fn ghosts(&self) -> &[DVec2] {
        &[]
    }

    fn hint(&self) -> &'static str;

    fn cursor(&self) -> CursorIcon;

    fn paint(&self, painter: &Painter, camera: &Camera, pointer: Pos2);
}

#[derive(Default)]
pub enum Press {
    #[default]
    Up,
    /// Not yet known to be a click or a drag.
    Down { at: Pos2, modifiers: Modifiers, grip: Option<Grip> },
    /// With where the pointer last was in the world, as a still one needs no work.
    Dragging(Box<dyn Drag>, Option<(DVec2, Modifiers)>),
}

impl Press {
    pub fn drag(&self) -> Option<&dyn Drag> {
        match self {
            Self::Dragging(drag, _) => Some(&**drag),
            _ => None,
        }
    }

    pub fn follow(&mut self, hand: &mut Hand) {
        let followed = self.try_to_follow(hand);
        if hand.shell.report(followed).is_none() {
            self.cancel(hand.shell.document());
        }
    }

    fn try_to_follow(&mut self, hand: &mut Hand) -> Result<()> {
        if let Self::Down { at, modifiers, grip } = *self
            && (at.distance(hand.pointer) >= CLICK_SLOP
                || tools::starts_at_once(hand.shell.tool, grip, modifiers))
        {
            let drag = tools::begin_drag(&mut hand.at(at, modifiers), grip)?;
            *self = drag.map_or(Self::Up, |drag| Self::Dragging(drag, None));
        }
        let Self::Dragging(drag, last) = self else { return Ok(()) };
        let now = (hand.in_world(), hand.modifiers);
        // An undo or a save may have ended it.
        if drag.gesture().is_some_and(|gesture| !hand.shell.document().is_open(gesture)) {
            *self = Self::Up;
        } else if last.replace(now) != Some(now) {
            drag.update(hand)?;
        }
        Ok(())
    }

    pub fn release(&mut self, hand: &mut Hand) {
        self.follow(hand);
        let released = match self {
            Self::Up => Ok(()),
            Self::Down { at, modifiers, grip } => {
                tools::click(&mut hand.at(*at, *modifiers), *grip)
            }
            Self::Dragging(drag, _) => drag.release(hand),
        };
        if hand.shell.report(released).is_none() {
            self.cancel(hand.shell.document());
        } else if let Some(gesture) = std::mem::take(self).drag().and_then(Drag::gesture) {
            hand.shell.document().commit(gesture);
        }
    }

    pub fn cancel(&mut self, document: &mut Document) {
        if let Self::Dragging(mut drag, _) = std::mem::take(self) {
            drag.gesture().into_iter().for_each(|gesture| document.abort(gesture));
            drag.cancel(document);
        }
    }
}
