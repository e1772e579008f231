//! The animation, playing. It runs on the interface's clock, and changes nothing in the scene.

use egui::{Ui, vec2};
use pyssel::{SpriteAnimation, SpriteFrame};

use super::images;
use crate::icons::Icon;
use crate::{theme, widgets};

/// How long an animation that does not loop rests on its last frame before it is shown again.
const REST_SECONDS: f64 = 0.75;

#[derive(Default)]
pub struct Preview {
    started: Option<f64>,
    /// The seconds that it had played for when it was paused.
    paused_at: Option<f64>,
}

impl Preview {
    pub fn restart(&mut self) {
        (self.started, self.paused_at) = (None, self.paused_at.and(Some(0.0)));
    }

    pub fn show(&mut self, ui: &mut Ui, animation: &SpriteAnimation) {
        let (now, speed) = (ui.input(|input| input.time), animation.speed.clamp(0.0, 1e6));
        let seconds = self.paused_at.unwrap_or(now - *self.started.get_or_insert(now));
        let rest = if animation.r#loop { 0.0 } else { REST_SECONDS * speed };
        let (index, passed) = animation.frame_at(seconds * speed % (animation.length() + rest));
        let Some(frame) = animation.frames.get(index) else { return };
        let place = ui.max_rect().with_min_y(ui.max_rect().top() - theme::GAP).shrink(theme::GAP);
        ui.painter().rect_filled(place, theme::RADIUS, theme::colors().field);
        paint_frame(ui, &frame.read(), place.shrink(4.0));
        let picture = ui.interact(place, ui.scope_id().with("preview"), egui::Sense::hover());
        let name = format!("Preview of frame {index}");
        picture.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, &name));

        let (icon, name) = match self.paused_at {
            Some(_) => (Icon::Play, "Play the Preview"),
            None => (Icon::Pause, "Pause the Preview"),
        };
        let corner = egui::Rect::from_min_max(place.max - vec2(22.0, 22.0), place.max);
        let badge = (icon, theme::colors().text_weak);
        let button = widgets::icon_button_at(ui, corner, picture.id.with("play"), badge, name);
        if button.on_hover_text(name).clicked() {
            (self.started, self.paused_at) =
                (Some(now - seconds), self.paused_at.xor(Some(seconds)));
        }
        if self.paused_at.is_none() && speed > 0.0 && animation.frames.len() > 1 {
            let left = frame.read().span() - passed;
            let wait = if left > 0.0 { left / speed } else { REST_SECONDS / 4.0 };
            // egui takes a frame's expected length off the wait.
            let early = ui.input(|input| input.predicted_dt);
            ui.ctx().request_repaint_after_secs(wait.min(60.0) as f32 + early);
        }
    }
}

pub fn paint_frame(ui: &Ui, frame: &SpriteFrame, room: egui::Rect) {
    if let Some((texture, source)) = frame.picture() {
        images::paint(ui, &texture.read().image, source, images::fit(source.size(), room));
    }
}
