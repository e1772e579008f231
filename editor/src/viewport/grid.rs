//! The scene's grid, which its root's metadata keeps.

use egui::{DragValue, Painter, Stroke, Ui};
use pyssel::{DVec2, Result, Value};
use pyssel_document::{Document, tidy};

use super::camera::Camera;
use crate::dialogs::{self, Dialog, Outcome};
use crate::shell::Shell;
use crate::theme;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Grid {
    pub step: DVec2,
    pub offset: DVec2,
}

const STEP: &str = "edit-grid-step";
const OFFSET: &str = "edit-grid-offset";
const LEAST_STEP: f64 = 0.01;

impl Grid {
    const DEFAULT: Self = Self { step: DVec2::splat(16.0), offset: DVec2::ZERO };

    pub fn of(document: &Document) -> Self {
        let vector = |name: &str| match document.meta(document.records().root(), name.into()) {
            Some(Value::Vector(vector)) if vector.is_finite() => Some(*vector),
            _ => None,
        };
        let step = vector(STEP).filter(|step| step.min_element() >= LEAST_STEP);
        Self {
            step: step.unwrap_or(Self::DEFAULT.step),
            offset: vector(OFFSET).unwrap_or(Self::DEFAULT.offset),
        }
    }

    fn save(self, document: &mut Document) -> Result<()> {
        let root = document.records().root();
        let parts =
            [(STEP, self.step, Self::DEFAULT.step), (OFFSET, self.offset, Self::DEFAULT.offset)];
        document.transact("Set Grid", |document| {
            parts.into_iter().try_for_each(|(name, value, default)| {
                document.set_meta(
                    root,
                    name.into(),
                    (value != default).then_some(Value::Vector(value)),
                )
            })
        })
    }

    pub fn nearest(self, point: DVec2) -> DVec2 {
        (((point - self.offset) / self.step).round() * self.step + self.offset).map(tidy)
    }

    pub fn paint(self, painter: &Painter, camera: &Camera) {
        /// Lines nearer than this, in points, would hide the scene, so some are left out.
        const LEAST_GAP: f64 = 10.0;
        const MAJOR_EVERY: i64 = 8;
        let in_view = camera.view().world_rect();
        for axis in 0..2 {
            let skip = (LEAST_GAP / (self.step[axis] * camera.zoom)).log2().ceil().max(0.0).exp2();
            let (step, offset) = (self.step[axis] * skip, self.offset[axis]);
            let index = |at: f64| ((at - offset) / step).floor() as i64;
            for line in index(in_view.min[axis])..=index(in_view.max[axis]) {
                let strength = if line % MAJOR_EVERY == 0 { 0.45 } else { 0.22 };
                let stroke = Stroke::new(1.0, theme::colors().text_strong.gamma_multiply(strength));
                camera.paint_line(painter, axis, offset + line as f64 * step, stroke);
            }
        }
    }
}

struct SnapSettings {
    grid: Grid,
    angle_step: f64,
}

pub fn ask_for_settings(shell: &mut Shell) {
    let (grid, angle_step) =
        (Grid::of(shell.workspace.active()), shell.view.angle_step_in_degrees());
    dialogs::open(shell, SnapSettings { grid, angle_step });
}

impl Dialog for SnapSettings {
    fn title(&self) -> &str {
        "Grid and snap steps"
    }

    fn width(&self) -> f32 {
        300.0
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Shell) -> Outcome {
        const FIELD: [f32; 2] = [92.0, theme::ROW_HEIGHT];
        ui.weak("The grid is saved with the scene.");
        ui.add_space(theme::GAP);
        egui::Grid::new("steps").min_col_width(FIELD[0]).show(ui, |ui| {
            let Grid { step, offset } = &mut self.grid;
            for (label, vector, least) in
                [("Grid step", step, LEAST_STEP), ("Grid offset", offset, -1e6)]
            {
                ui.label(label);
                for (axis, number) in [("x", &mut vector.x), ("y", &mut vector.y)] {
                    let field =
                        DragValue::new(number).range(least..=1e6).prefix(format!("{axis}  "));
                    ui.add_sized(FIELD, field).accessible_name(format!("{label} {axis}"));
                }
                ui.end_row();
            }
            ui.label("Angle step");
            let field = DragValue::new(&mut self.angle_step).range(0.1..=180.0).suffix("°");
            ui.add_sized(FIELD, field).accessible_name("Angle step in degrees");
        });
        let Self { grid, angle_step } = *self;
        match dialogs::buttons(ui, &["Apply", "Cancel"]) {
            None => Outcome::StillOpen,
            Some(0) => Outcome::Done(Box::new(move |shell| {
                shell.view.angle_step = (angle_step * 100.0).round() as u32;
                let saved = grid.save(shell.document());
                shell.report(saved);
            })),
            Some(_) => Outcome::Cancelled,
        }
    }
}
