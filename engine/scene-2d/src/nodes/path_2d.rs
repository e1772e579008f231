use std::sync::Arc;

use glam::{DVec2, dvec2};
use lyon::geom::{CubicBezierSegment, point};
use parking_lot::Mutex;
use pyssel_scene::{Color, Node, NodeId, Result, This, Tree, methods};

use super::Node2D;
use crate::Canvas;

/// A curve for other nodes to follow. Only the editor shows it.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:path-2d", icon = "spline")]
pub struct Path2D {
    #[base]
    pub node: Node2D,
    /// Join the last point to the first with a straight line.
    #[property]
    pub closed: bool,
    /// A point, then two controls and a point for each piece of the curve.
    #[property(curve)]
    pub curve: Vec<DVec2>,
    /// What [`Self::track`] last made.
    pub measured: Mutex<Arc<Track>>,
}

impl Default for Path2D {
    fn default() -> Self {
        let curve = [0.0, 32.0, 64.0, 96.0].map(|x| dvec2(x, 0.0)).into();
        Self { node: Node2D::default(), closed: false, curve, measured: Mutex::default() }
    }
}

#[methods]
impl Path2D {
    /// The curve as it is now, measured. That is done again only after it has changed.
    pub fn track(&self) -> Arc<Track> {
        let mut track = self.measured.lock();
        if track.curve != self.curve || track.closed != self.closed {
            *track = Arc::new(Track::of(&self.curve, self.closed));
        }
        track.clone()
    }

    /// How long the curve is, in pixels.
    pub fn length(this: &mut This<Self>) -> Result<f64> {
        Ok(this.track().length())
    }

    /// The point that far along the curve, in the path's own space.
    pub fn sample(this: &mut This<Self>, distance: f64) -> Result<DVec2> {
        Ok(this.track().sample(distance).0)
    }

    /// How far along the curve it comes nearest to a point in the path's own space.
    pub fn closest_offset(this: &mut This<Self>, point: DVec2) -> Result<f64> {
        Ok(this.track().closest(point))
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let (track, color) = (this.track(), Color::rgb(0.5, 0.65, 1.0));
        if track.length() > 0.0 {
            canvas.guide_line(&track.points, color);
            let (tip, onward) = track.sample(track.length() / 2.0);
            let barb = |side: f64| tip + onward.rotate(dvec2(-4.0, 3.0 * side));
            canvas.guide_line(&[barb(-1.0), tip, barb(1.0)], color);
        }
        Ok(())
    }

    fn setup_warnings(&self, _: &Tree, _: NodeId) -> Vec<String> {
        let warning = match self.curve.len() % 3 {
            _ if self.track().length() == 0.0 => {
                "It has no length. Click the plus in the viewport to add a point."
            }
            1 => return Vec::new(),
            _ => "Its curve ends in controls without a point, which are left out.",
        };
        vec![warning.into()]
    }
}

/// A curve as short straight steps, so that a distance along it gives a place.
#[derive(Default)]
pub struct Track {
    curve: Vec<DVec2>,
    closed: bool,
    points: Vec<DVec2>,
    /// From the start to each point. They only grow.
    distances: Vec<f64>,
}

impl Track {
    fn of(curve: &[DVec2], closed: bool) -> Self {
        let mut track = Self { curve: curve.into(), closed, ..Self::default() };
        curve.first().into_iter().for_each(|start| track.extend(*start));
        for piece in curve.windows(4).step_by(3) {
            let [from, ctrl1, ctrl2, to] = [0, 1, 2, 3].map(|i| point(piece[i].x, piece[i].y));
            let reach = piece.iter().map(|at| at.distance(piece[0])).fold(0.0, f64::max);
            // lyon's sums overflow on a curve that is larger than any world.
            if reach < 1e12 {
                let piece = CubicBezierSegment { from, ctrl1, ctrl2, to };
                let steps = piece.flattened(f64::max(0.02, reach * 1e-5));
                steps.for_each(|at| track.extend(dvec2(at.x, at.y)));
            }
            track.extend(piece[3]);
        }
        curve.first().filter(|_| closed).into_iter().for_each(|start| track.extend(*start));
        track
    }

    fn extend(&mut self, to: DVec2) {
        let distance = self.length() + self.points.last().map_or(0.0, |last| last.distance(to));
        if self.points.is_empty() || distance.is_finite() && distance > self.length() + 1e-6 {
            self.points.push(to);
            self.distances.push(distance);
        }
    }

    pub fn length(&self) -> f64 {
        self.distances.last().copied().unwrap_or(0.0)
    }

    /// The point that far along, and the direction there. Past an end, it is that end.
    pub fn sample(&self, distance: f64) -> (DVec2, DVec2) {
        if self.points.len() < 2 {
            return (self.points.first().copied().unwrap_or_default(), DVec2::X);
        }
        let end = self.distances.partition_point(|&far| far <= distance);
        let end = end.clamp(1, self.points.len() - 1);
        let (from, to) = (self.points[end - 1], self.points[end]);
        let (start, direction) = (self.distances[end - 1], (to - from).normalize_or(DVec2::X));
        let point = from + direction * (distance - start).max(0.0);
        (if distance >= self.length() { to } else { point }, direction)
    }

    /// How far along it comes nearest to `point`.
    pub fn closest(&self, point: DVec2) -> f64 {
        let nearest = self.points.windows(2).zip(&self.distances).map(|(step, start)| {
            let (direction, length) = (step[1] - step[0]).normalize_and_length();
            let along = (point - step[0]).dot(direction).clamp(0.0, length);
            (point.distance_squared(step[0] + direction * along), start + along)
        });
        nearest.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, distance)| distance)
    }
}
