//! Looking into the game's picture: the free camera, and selecting what is drawn.

use egui::{CursorIcon, Event, MouseWheelUnit, Pos2, Rect, Response, StrokeKind, Ui, vec2};
use pyssel::{DAffine2, DVec2, UVec2, dvec2};
use pyssel_replay::{Session, State};

use crate::theme;

/// Where a viewport of `size` is shown.
pub struct Picture {
    pub rect: Rect,
    pub size: UVec2,
}

impl Picture {
    fn to_viewport(&self, point: Pos2) -> DVec2 {
        let across = (point - self.rect.min) / self.rect.size();
        dvec2(across.x.into(), across.y.into()) * self.size.as_dvec2()
    }

    fn to_screen(&self, point: DVec2) -> Pos2 {
        let across = (point / self.size.as_dvec2()).clamp_length_max(100.0).as_vec2();
        self.rect.min + vec2(across.x, across.y) * self.rect.size()
    }

    pub fn move_camera(&self, ui: &Ui, response: &Response, session: &mut Session) {
        let Some(view) = &mut session.look.view else { return };
        view.transform.translation += self.to_viewport(self.rect.min + response.drag_delta());
        let Some(pointer) = response.hover_pos().map(|at| self.to_viewport(at)) else { return };
        ui.set_cursor_icon(if response.dragged() {
            CursorIcon::Grabbing
        } else {
            CursorIcon::Grab
        });
        let zoom_of = |event: &Event| match *event {
            Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => (delta.y / 200.0).exp(),
            Event::MouseWheel { delta, .. } => (delta.y / 4.0).exp2(),
            Event::Zoom(factor) => factor,
            _ => 1.0,
        };
        let factor = f64::from(ui.input(|input| input.events.iter().map(zoom_of).product::<f32>()));
        let zoom = view.transform.x_axis.length() * factor;
        if factor != 1.0 && (1.0 / 64.0..=64.0).contains(&zoom) {
            let about_pointer = DAffine2::from_scale_angle_translation(
                DVec2::splat(factor),
                0.0,
                pointer * (1.0 - factor),
            );
            view.transform = about_pointer * view.transform;
        }
    }

    /// Returns whether there was a click.
    pub fn pick(&self, ui: &Ui, response: &Response, session: &mut Session) -> bool {
        if response.hovered() && session.look.view.is_none() && session.state() != State::Stopped {
            ui.set_cursor_icon(CursorIcon::Crosshair);
        }
        let click = response.interact_pointer_pos().filter(|_| response.clicked());
        click.map(|at| session.look.pick = Some(self.to_viewport(at))).is_some()
    }

    pub fn outline_selected(&self, ui: &Ui, session: &Session) {
        let is_current = session.look.selected.is_some() && session.catch_up_progress().is_none();
        if let Some(bounds) =
            session.sight.selected.as_ref().filter(|_| is_current).and_then(|node| node.bounds)
        {
            let rect = Rect::from_two_pos(self.to_screen(bounds.min), self.to_screen(bounds.max));
            let stroke = (1.5, theme::colors().outline);
            ui.painter_at(self.rect).rect_stroke(rect.expand(2.0), 2, stroke, StrokeKind::Outside);
        }
    }
}
