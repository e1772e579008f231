use egui::{Painter, Pos2, Stroke, vec2};
use pyssel::{DVec2, Rect, View, dvec2};

/// Where the designer is looking in one scene.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Camera {
    pub centre: DVec2,
    /// Points on the screen for each pixel of the world.
    pub zoom: f64,
    /// The viewport's place on the screen.
    pub area: egui::Rect,
}

const LEAST_ZOOM: f64 = 1.0 / 256.0;
const MOST_ZOOM: f64 = 128.0;

pub fn to_dvec(vector: egui::Vec2) -> DVec2 {
    dvec2(vector.x.into(), vector.y.into())
}

impl Camera {
    /// Shows all of `bounds`.
    pub fn framing(bounds: Rect, area: egui::Rect) -> Self {
        const FILL: f64 = 0.97;
        const MOST: f64 = 8.0;
        let fit = (to_dvec(area.size()) * FILL / bounds.size()).min_element();
        // At a whole number pixel art is even, which is worth some room but not half of it.
        let zoom = if fit.floor() > 0.75 * fit { fit.floor() } else { fit }.clamp(LEAST_ZOOM, MOST);
        Self { centre: bounds.centre(), zoom, area }
    }

    pub fn view(&self) -> View {
        View::new(self.to_world(self.area.min), DVec2::splat(self.zoom), to_dvec(self.area.size()))
    }

    pub fn to_world(self, point: Pos2) -> DVec2 {
        self.centre + to_dvec(point - self.area.center()) / self.zoom
    }

    pub fn to_screen(self, point: DVec2) -> Pos2 {
        // Far enough off the screen not to matter, and near enough for egui's singles.
        let offset = ((point - self.centre) * self.zoom).clamp_length_max(1e6).as_vec2();
        self.area.center() + vec2(offset.x, offset.y)
    }

    pub fn rect_on_screen(self, rect: Rect) -> egui::Rect {
        egui::Rect::from_two_pos(self.to_screen(rect.min), self.to_screen(rect.max))
    }

    /// Where an x of the world is on the screen, or with `axis` 1 a y.
    pub fn along_screen(self, axis: usize, at: f64) -> f32 {
        let mut point = self.centre;
        point[axis] = at;
        self.to_screen(point)[axis]
    }

    /// Draws a line across the view, at an x of the world or with `axis` 1 a y.
    pub fn paint_line(self, painter: &Painter, axis: usize, at: f64, stroke: Stroke) {
        match axis {
            0 => painter.vline(self.along_screen(0, at), self.area.y_range(), stroke),
            _ => painter.hline(self.area.x_range(), self.along_screen(1, at), stroke),
        };
    }

    pub fn pan(&mut self, by: egui::Vec2) {
        self.centre -= to_dvec(by) / self.zoom;
    }

    /// Keeps what is under `anchor` there.
    pub fn zoom_to(&mut self, zoom: f64, anchor: Pos2) {
        let held = self.to_world(anchor);
        self.zoom = zoom.clamp(LEAST_ZOOM, MOST_ZOOM);
        self.centre += held - self.to_world(anchor);
    }

    /// Steps along a ladder of `rungs` to each doubling, which passes through 100%.
    pub fn zoom_by_steps(&mut self, steps: f64, rungs: f64, anchor: Pos2) {
        self.zoom_to(((self.zoom.log2() * rungs + steps).round() / rungs).exp2(), anchor);
    }
}
