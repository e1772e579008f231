use std::f64::consts::{PI, TAU};

use glam::{DVec2, dvec2};
use rapier2d::parry::shape::TriMesh;
use rapier2d::parry::transformation::hertel_mehlhorn_idx;
use smallvec::SmallVec;

use super::Round;
use crate::Rect;

/// How far, in pixels, the polygon that stands for a circle may stand out from it.
const ROUNDNESS: f64 = 0.1;

/// A convex polygon that has some area.
#[derive(Clone)]
pub struct Convex {
    sides: SmallVec<[Side; 4]>,
    bounds: Rect,
}

#[derive(Clone, Copy)]
pub struct Side {
    pub start: DVec2,
    pub end: DVec2,
    /// Outward.
    pub normal: DVec2,
}

impl Convex {
    /// Cutting a concave polygon takes time by the square of its corners.
    pub const MAX_CORNERS: usize = 1024;

    /// From the corners of a convex polygon, either way round.
    pub fn new(corners: impl IntoIterator<Item = DVec2>) -> Option<Self> {
        let corners = tidied(corners)?;
        let side = |(start, end): (DVec2, DVec2)| {
            Some(Side { start, end, normal: -(end - start).perp().try_normalize()? })
        };
        let bounds = corners.iter().copied().map(Rect::at).reduce(Rect::union)?;
        Some(Self { sides: edges(&corners).map(side).collect::<Option<_>>()?, bounds })
    }

    pub fn rectangle(rect: Rect) -> Option<Self> {
        Self::new(rect.corners())
    }

    /// It has flat sides at every eighth of a turn, so it stands level on floors and on slopes.
    pub fn around(round: Round) -> Option<Self> {
        let needed = PI / (round.radius / (round.radius + ROUNDNESS)).acos();
        let count = (needed / 8.0).ceil().clamp(2.0, 16.0) * 8.0;
        let reach = round.radius / (PI / count).cos();
        let [start, end] = round.ends;
        Self::new((0..count as u32).map(|index| {
            let outward = DVec2::from_angle((f64::from(index) + 0.5) * TAU / count);
            outward * reach + if outward.dot(end - start) > 0.0 { end } else { start }
        }))
    }

    /// Cuts any polygon into convex pieces. `None` if it has no area, or its sides cross.
    pub fn pieces(corners: &[DVec2]) -> Option<Vec<Self>> {
        let corners = tidied(corners.iter().copied()).filter(|c| c.len() <= Self::MAX_CORNERS)?;
        let ways: Vec<_> = edges(&corners).map(|(start, end)| end - start).collect();
        let turning: f64 = edges(&ways).map(|(before, after)| before.angle_to(after).abs()).sum();
        if turning < TAU + 1e-6 {
            return Some(vec![Self::new(corners)?]);
        }
        if crosses_itself(&corners) {
            return None;
        }
        let mesh = TriMesh::from_polygon(corners.iter().map(|at| at.as_vec2()).collect())?;
        let pieces = hertel_mehlhorn_idx(mesh.vertices(), mesh.indices()).into_iter();
        Some(
            pieces
                .filter_map(|piece| Self::new(piece.iter().map(|&i| corners[i as usize])))
                .collect(),
        )
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn sides(&self) -> &[Side] {
        &self.sides
    }

    pub fn corners(&self) -> impl Iterator<Item = DVec2> {
        self.sides.iter().map(|side| side.start)
    }

    pub fn contains(&self, point: DVec2) -> bool {
        self.sides.iter().all(|side| side.normal.dot(point - side.start) <= 0.0)
    }

    /// Each direction that could part this shape, at `offset`, from `other`, and the gap between
    /// them along it. The directions point away from `other`. They overlap if every gap is negative.
    #[inline]
    pub fn gaps(&self, offset: DVec2, other: &Self) -> impl Iterator<Item = (DVec2, f64)> {
        let theirs = other.sides.iter().map(move |side| {
            (side.normal, self.least_along(side.normal) + side.normal.dot(offset - side.start))
        });
        theirs.chain(self.sides.iter().map(move |side| {
            (-side.normal, other.least_along(side.normal) - side.normal.dot(offset + side.start))
        }))
    }

    #[inline]
    fn least_along(&self, direction: DVec2) -> f64 {
        self.sides.iter().fold(f64::MAX, |least, side| least.min(side.start.dot(direction)))
    }

    /// A square too small to see, which stands for a point. It cannot slip between two tiles.
    pub fn speck() -> Self {
        let size = dvec2(1.0, 1.0) * 4.0 * super::TOUCH;
        Self::rectangle(Rect::from_centre(DVec2::ZERO, size)).expect("it has an area")
    }
}

type Corners = SmallVec<[DVec2; 8]>;

fn edges(corners: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> + Clone {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// Clockwise on the screen, and without the corners that turn nothing.
fn tidied(corners: impl IntoIterator<Item = DVec2>) -> Option<Corners> {
    let mut all: Corners = corners.into_iter().collect();
    all.dedup();
    if all.len() > 1 && all.first() == all.last() {
        all.pop();
    }
    let turns = |index: &usize| {
        let [before, at, after] = [all.len() - 1, 0, 1].map(|step| all[(index + step) % all.len()]);
        (at - before).normalize().perp_dot((after - at).normalize()).abs() > 1e-9
    };
    let mut kept: Corners = (0..all.len()).filter(turns).map(|index| all[index]).collect();
    let first = *kept.first()?;
    let area: f64 = edges(&kept).map(|(a, b)| (a - first).perp_dot(b - first)).sum();
    if area < 0.0 {
        kept.reverse();
    }
    area.is_normal().then_some(kept)
}

fn crosses_itself(corners: &[DVec2]) -> bool {
    let straddles = |(a, b): (DVec2, DVec2), (c, d): (DVec2, DVec2)| {
        (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0
    };
    let all = edges(corners);
    all.clone().any(|one| all.clone().any(|other| straddles(one, other) && straddles(other, one)))
}
