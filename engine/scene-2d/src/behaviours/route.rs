//! Going from stop to stop. A route starts where its node stands, which is stop 0.

use glam::{DAffine2, DVec2};
use pyssel_scene::{Choice, Color};

use crate::{Canvas, Rect};

const ROUTE: Color = Color::rgb(1.0, 0.75, 0.25);

#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq)]
pub enum RouteMode {
    BackAndForth,
    /// From the last stop straight to the first.
    Loop,
    /// It stops at the end, and goes back when it is started again.
    Once,
}

/// How far along its route a node has come.
#[derive(Default)]
pub struct Journey {
    /// The node's own transform as it set out.
    pub origin: Option<DAffine2>,
    pub stop: usize,
    pub is_returning: bool,
    /// The seconds that it has yet to wait.
    pub pause: f64,
    /// Where the node last moved itself to.
    pub last_position: Option<DVec2>,
}

impl Journey {
    /// The stop that it is heading for, in its parent's space.
    pub fn goal(&self, route: &[DVec2]) -> DVec2 {
        let point = self.stop.min(route.len()).checked_sub(1).map_or(DVec2::ZERO, |at| route[at]);
        self.origin.unwrap_or_default().transform_point2(point)
    }

    /// Sets out from `transform`, if it has not yet. A node that someone else has moved since, as
    /// the editor does during play, takes its route along.
    pub fn begin(&mut self, transform: DAffine2) {
        if self.origin.is_none() {
            (self.origin, self.stop) = (Some(transform), 1);
        }
        if let (Some(origin), Some(last)) = (&mut self.origin, self.last_position.take()) {
            origin.translation += transform.translation - last;
        }
    }

    /// Heads for the next stop. Returns whether the one it leaves is an end of the route.
    pub fn arrive(&mut self, route: &[DVec2], route_mode: RouteMode) -> bool {
        let (here, last) = (self.stop.min(route.len()), route.len());
        let is_end = here == 0 || here == last && route_mode != RouteMode::Loop;
        if is_end {
            self.is_returning = here != 0;
        }
        self.stop =
            if self.is_returning { here.saturating_sub(1) } else { (here + 1) % (last + 1) };
        is_end
    }

    /// Turns round between two stops.
    pub fn reverse(&mut self, route: &[DVec2]) {
        let stops = route.len() + 1;
        self.stop = (self.stop + if self.is_returning { 1 } else { stops - 1 }) % stops;
        self.is_returning ^= true;
    }
}

/// The line, and while the node is selected its `outline` at each stop.
pub fn draw(canvas: &mut Canvas, route: &[DVec2], route_mode: RouteMode, outline: Rect) {
    let home = (route_mode == RouteMode::Loop).then_some(&DVec2::ZERO);
    let line: Vec<_> = [DVec2::ZERO].iter().chain(route).chain(home).copied().collect();
    canvas.guide_line(&line, ROUTE);
    canvas.while_selected(|canvas| {
        for stop in route {
            canvas.guide_shape(&outline.corners().map(|corner| corner + stop), ROUTE);
        }
    });
}
