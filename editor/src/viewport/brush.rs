//! The scene brush, which adds many instances of a scene, or sprites of an image, as one step.

use std::f64::consts::TAU;

use egui::{CursorIcon, Painter, Pos2, Stroke};
use pyssel::{DVec2, ProjectPath, RecordId, Result, refuse};
use pyssel_document::Gesture;

use super::camera::Camera;
use super::drag::{Drag, Hand};
use super::snapping::Snapper;
use super::{Tool, dropping, overlays};
use crate::shell::Shell;
use crate::{dialogs, theme};

/// A slip of the hand while zoomed far out must not bury the scene.
const MOST_IN_A_STROKE: usize = 1000;

#[derive(Debug, Clone, PartialEq)]
pub struct Brush {
    pub file: Option<ProjectPath>,
    pub stroke: BrushStroke,
    /// The distance between copies, or the least one when they are scattered.
    pub spacing: f64,
    /// How far from the pointer they are scattered.
    pub radius: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BrushStroke {
    Stamp,
    Scatter,
    Line,
}

impl Default for Brush {
    fn default() -> Self {
        Self { file: None, stroke: BrushStroke::Stamp, spacing: 32.0, radius: 48.0 }
    }
}

/// Fills an empty brush with the selected instance's scene, or else asks.
pub fn fill(shell: &mut Shell) {
    let document = shell.workspace.active();
    let selected = document.selection.last().filter(|&id| id != document.records().root());
    match selected.and_then(|id| document.source_scene(id)).cloned() {
        Some(scene) => load(shell, scene),
        None => ask_for_file(shell),
    }
}

pub fn ask_for_file(shell: &mut Shell) {
    // The letter of the key that asks is in this frame's input too, and is not a search.
    shell.context.input_mut(|input| input.events.retain(|e| !matches!(e, egui::Event::Text(_))));
    let own = shell.workspace.active().path().cloned();
    let mut offered: Vec<_> = shell.workspace.files().paths().cloned().collect();
    offered.retain(|path| {
        Some(path) != own.as_ref() && shell.workspace.active().check_can_show(path).is_ok()
    });
    let title = "Choose a scene or an image to paint with".into();
    dialogs::pick_file(shell, title, |path| offered.contains(path), load);
}

/// Takes up the brush with a file in it, or says why that file cannot be painted with.
pub fn load(shell: &mut Shell, file: ProjectPath) {
    let checked = shell.workspace.preview_file(&file);
    if shell.report(checked).is_some() {
        (shell.view.brush.file, shell.tool) = (Some(file), Tool::Brush);
    }
}

impl Brush {
    /// Shows how far it scatters.
    pub fn paint_reach(&self, painter: &Painter, camera: &Camera, pointer: Pos2) {
        if self.stroke == BrushStroke::Scatter {
            let (radius, color) = ((self.radius * camera.zoom) as f32, theme::colors().accent);
            painter.circle(pointer, radius, color.gamma_multiply(0.1), Stroke::new(1.5, color));
        }
    }
}

pub struct Painting {
    gesture: Gesture,
    brush: Brush,
    file: ProjectPath,
    parent: RecordId,
    snapper: Snapper,
    start: DVec2,
    /// How far along the pointer's way the brush has worked.
    reached: Option<DVec2>,
    /// Where the copies are or, for a line, where they will be.
    places: Vec<DVec2>,
    added: Vec<RecordId>,
    /// How many places a scatter has tried.
    tries: u32,
}

impl Painting {
    /// With nothing in the brush, asks for something.
    pub fn begin(hand: &mut Hand) -> Option<Self> {
        let brush = hand.shell.view.brush.clone();
        let Some(file) = brush.file.clone() else {
            ask_for_file(hand.shell);
            return None;
        };
        let mut snapper = Snapper::new(hand.shell, hand.camera, &[]);
        let (start, document) = (snapper.point(hand.in_world()), hand.shell.document());
        Some(Self {
            gesture: document.begin(format!("Paint {}", file.file_name())),
            parent: dropping::parent_for(document),
            // So that no two strokes scatter alike.
            tries: document.records().id_count() as u32 * 97,
            brush,
            file,
            snapper,
            start,
            reached: None,
            places: Vec::new(),
            added: Vec::new(),
        })
    }

    /// The points of the pointer's way that have come due, `step` apart.
    fn advance(&mut self, to: DVec2, step: f64) -> Vec<DVec2> {
        let mut due = Vec::from_iter(self.reached.is_none().then_some(self.start));
        let mut at = self.reached.unwrap_or(self.start);
        while at.distance(to) >= step - 1e-6 && due.len() < MOST_IN_A_STROKE {
            at = at.move_towards(to, step);
            due.push(at);
        }
        self.reached = Some(at);
        due
    }

    /// A point in the brush's circle. The sequence is uneven to the eye, and leaves no large holes.
    fn scattered(&mut self) -> DVec2 {
        self.tries = self.tries.wrapping_add(1);
        let [turn, area] =
            [0.754_877_666, 0.569_840_291].map(|ratio| (f64::from(self.tries) * ratio).fract());
        DVec2::from_angle(turn * TAU) * area.sqrt() * self.brush.radius
    }

    fn offer(&mut self, wanted: DVec2, least_gap: f64) {
        let place = self.snapper.point(wanted);
        if self.places.len() < MOST_IN_A_STROKE
            && self.places.iter().all(|other| other.distance(place) >= least_gap)
        {
            self.places.push(place);
        }
    }

    fn add_what_is_due(&mut self, shell: &mut Shell) -> Result<()> {
        let document = shell.document();
        if !document.records().is_in_scene(self.parent) {
            refuse!("the node that was being painted under has gone");
        }
        for &place in &self.places[self.added.len()..] {
            self.added.push(document.stamp_file(self.parent, &self.file, Some(place))?);
        }
        document.selection = self.added.iter().copied().collect();
        Ok(())
    }
}

impl Drag for Painting {
    fn update(&mut self, hand: &mut Hand) -> Result<()> {
        const TRIES_FOR_EACH_DAB: usize = 6;
        let Brush { stroke, spacing, radius, .. } = self.brush;
        match stroke {
            BrushStroke::Stamp => {
                // Only so far apart that two never snap to one place.
                self.advance(hand.in_world(), spacing)
                    .into_iter()
                    .for_each(|at| self.offer(at, 0.5));
            }
            BrushStroke::Scatter => {
                for centre in self.advance(hand.in_world(), radius / 2.0) {
                    for _ in 0..TRIES_FOR_EACH_DAB {
                        let place = centre + self.scattered();
                        self.offer(place, spacing);
                    }
                }
            }
            BrushStroke::Line => {
                let end =
                    self.snapper.point_from(self.start, hand.in_world(), hand.modifiers.shift);
                self.reached = None;
                let precision = if self.snapper.is_whole() { 1.0 } else { 100.0 };
                let places = self.advance(end, spacing).into_iter();
                self.places = places.map(|at| (at * precision).round() / precision).collect();
                return Ok(());
            }
        }
        self.add_what_is_due(hand.shell)
    }

    fn release(&mut self, hand: &mut Hand) -> Result<()> {
        self.add_what_is_due(hand.shell)
    }

    fn gesture(&self) -> Option<Gesture> {
        Some(self.gesture)
    }

    fn hint(&self) -> &'static str {
        match self.brush.stroke {
            BrushStroke::Line => "Let go to add them. Shift locks an axis, and Escape cancels.",
            _ => "Escape cancels the stroke.",
        }
    }

    fn cursor(&self) -> CursorIcon {
        CursorIcon::Crosshair
    }

    fn ghosts(&self) -> &[DVec2] {
        &self.places[self.added.len()..]
    }

    fn paint(&self, painter: &Painter, camera: &Camera, pointer: Pos2) {
        if self.brush.stroke == BrushStroke::Line {
            let way = self.places.iter().map(|&at| camera.to_screen(at));
            overlays::line(painter, way.collect(), theme::colors().accent);
        }
        self.brush.paint_reach(painter, camera, pointer);
        overlays::readout(
            painter,
            pointer,
            &format!("{} × {}", self.places.len(), self.file.stem()),
        );
    }
}
