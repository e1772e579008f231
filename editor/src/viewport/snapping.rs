//! Where a dragged point or box comes to rest: on a guide or another node, the grid, or a pixel.

use egui::{Painter, Stroke, StrokeKind};
use pyssel::{DVec2, RecordId, Rect, Tree2D};
use rustc_hash::{FxHashMap, FxHashSet};

use super::camera::Camera;
use super::grid::Grid;
use super::{overlays, rulers};
use crate::shell::Shell;
use crate::theme;

/// How near, in points, a line must be to attract.
const REACH: f64 = 6.0;

/// An edge or a centre of a node, or a guide.
#[derive(Clone, Copy)]
struct Line {
    at: f64,
    node: Option<Rect>,
}

/// Made when a drag begins, so that each of its steps is only a search.
pub struct Snapper {
    grid: Option<Grid>,
    to_pixels: bool,
    reach: f64,
    /// By axis, in order.
    lines: [Vec<Line>; 2],
    /// What the last snap met on each axis, and the box that met it.
    matches: [Option<Line>; 2],
    snapped: Rect,
}

impl Snapper {
    /// The `moving` nodes, and those under them, attract nothing.
    pub fn new(shell: &Shell, camera: &Camera, moving: &[RecordId]) -> Self {
        let (document, options) = (shell.workspace.active(), &shell.view);
        let nodes =
            if options.snaps_to_nodes { others_in_view(shell, camera, moving) } else { Vec::new() };
        let lines = [0, 1].map(|axis| {
            let guides = document.guides(axis).into_iter().filter(|_| options.shows_guides);
            let of_node = |&rect: &Rect| stops(rect, axis).map(|at| Line { at, node: Some(rect) });
            let mut lines: Vec<_> = guides
                .map(|at| Line { at, node: None })
                .chain(nodes.iter().flat_map(of_node))
                .collect();
            lines.sort_by(|a, b| a.at.total_cmp(&b.at));
            lines
        });
        Self {
            grid: options.snaps_to_grid.then(|| Grid::of(document)),
            to_pixels: options.snaps_to_pixels,
            reach: REACH / camera.zoom,
            lines,
            matches: [None; 2],
            snapped: Rect::default(),
        }
    }

    pub fn without_guides(mut self) -> Self {
        self.lines.iter_mut().for_each(|lines| lines.retain(|line| line.node.is_some()));
        self
    }

    /// Whether the last snap was to a place that must be met exactly.
    pub fn is_exact(&self) -> bool {
        self.grid.is_some() || self.matches.iter().any(Option::is_some)
    }

    /// Whether lengths are to be whole pixels.
    pub fn is_whole(&self) -> bool {
        self.to_pixels
    }

    pub fn point(&mut self, point: DVec2) -> DVec2 {
        self.shift(DVec2::ZERO, Rect::default(), point, None)
    }

    /// As [`Self::point`], but if `is_locked` level with `from`, or straight above or below it.
    pub fn point_from(&mut self, from: DVec2, point: DVec2, is_locked: bool) -> DVec2 {
        let along = is_locked.then(|| nearer_axis(point - from, [DVec2::X, DVec2::Y]));
        from + self.shift(from, Rect::at(from), point - from, along)
    }

    /// Adjusts a `wanted` shift of a box, whose `origin` goes on the grid. With `along`, it keeps
    /// to that direction.
    pub fn shift(
        &mut self,
        origin: DVec2,
        rect: Rect,
        wanted: DVec2,
        along: Option<DVec2>,
    ) -> DVec2 {
        self.matches = [None; 2];
        let wanted = along.map_or(wanted, |along| wanted.project_onto(along));
        if let Some(along) = along.filter(|along| along.abs().min_element() > 1e-9) {
            // No grid lies on a slant, so it is the distance that is whole.
            let step =
                self.grid.map_or(if self.to_pixels { 1.0 } else { 0.01 }, |grid| grid.step.x);
            return along * (wanted.dot(along) / step).round() * step;
        }
        let mut shift = match self.grid {
            Some(grid) => grid.nearest(origin + wanted) - origin,
            None if self.to_pixels => (origin + wanted).round() - origin,
            None => wanted.map(rulers::number),
        };
        for axis in 0..2 {
            if along.is_some_and(|along| along[axis].abs() < 0.5) {
                shift[axis] = 0.0;
                continue;
            }
            let met = stops(rect, axis).into_iter().filter_map(|stop| {
                let line = self.nearest_line(axis, stop + wanted[axis], rect.centre() + wanted)?;
                Some((line.at - stop, line))
            });
            let miss = |(by, _): &(f64, Line)| (by - wanted[axis]).abs();
            if let Some((by, line)) = met.min_by(|a, b| miss(a).total_cmp(&miss(b))) {
                (shift[axis], self.matches[axis]) = (by, Some(line));
            }
        }
        self.snapped = Rect { min: rect.min + shift, max: rect.max + shift };
        shift + 0.0
    }

    /// Of lines in one place, the one whose node is nearest to `centre`, as that is the one meant.
    fn nearest_line(&self, axis: usize, at: f64, centre: DVec2) -> Option<Line> {
        let lines = &self.lines[axis];
        let first = lines.partition_point(|line| line.at < at - self.reach);
        let near = lines[first..].iter().take_while(|line| line.at <= at + self.reach);
        let rank = |line: &Line| {
            (
                (line.at - at).abs(),
                line.node.map_or(0.0, |node| node.centre().distance_squared(centre)),
            )
        };
        near.min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal))
            .copied()
    }

    /// Shows what was met: a line through both boxes, or the whole guide.
    pub fn paint(&self, painter: &Painter, camera: &Camera) {
        let color = theme::colors().snap;
        for (axis, line) in self.matches.iter().enumerate() {
            match *line {
                None => {}
                Some(Line { at, node: None }) => {
                    camera.paint_line(painter, axis, at, Stroke::new(2.0, color))
                }
                Some(Line { at, node: Some(node) }) => {
                    let frame = Stroke::new(1.0, color.gamma_multiply(0.7));
                    painter.rect_stroke(camera.rect_on_screen(node), 0, frame, StrokeKind::Middle);
                    let mut span = node.union(self.snapped).grown(10.0 / camera.zoom);
                    (span.min[axis], span.max[axis]) = (at, at);
                    overlays::line(
                        painter,
                        vec![camera.to_screen(span.min), camera.to_screen(span.max)],
                        color,
                    );
                }
            }
        }
    }
}

/// The one of two directions that `way` follows more.
pub fn nearer_axis(way: DVec2, [x, y]: [DVec2; 2]) -> DVec2 {
    if way.dot(x).abs() >= way.dot(y).abs() { x } else { y }
}

fn stops(rect: Rect, axis: usize) -> [f64; 3] {
    [rect.centre()[axis], rect.min[axis], rect.max[axis]]
}

/// The box of each of the scene's nodes in view. The parts of an instance have one between them.
fn others_in_view(shell: &Shell, camera: &Camera, moving: &[RecordId]) -> Vec<Rect> {
    let document = shell.workspace.active();
    let (mirror, tree) = (document.mirror(), document.mirror().tree());
    let Some(stage) = tree.stage() else { return Vec::new() };
    let moving: FxHashSet<_> = moving.iter().collect();
    let mut boxes: FxHashMap<RecordId, Rect> = FxHashMap::default();
    for node in stage.items_touching(camera.view().world_rect()) {
        let shows = stage.local_bounds(node).is_some()
            || tree.children_with_internal(node).next().is_none();
        if let (true, Some(id), Some(rect)) = (shows, mirror.record_of(node), stage.bounds(node))
            && !document.shown_ancestry(id).any(|id| moving.contains(&id))
        {
            boxes.entry(id).and_modify(|all| *all = all.union(rect)).or_insert(rect);
        }
    }
    boxes.into_values().collect()
}
