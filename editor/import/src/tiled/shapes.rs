//! Objects' shapes as polygons.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DAffine2, DMat2, DVec2, dvec2};
use pyssel_scene_2d::{Rect, TileShape};

use super::model::{Object, Shape, Tile, Tileset};

/// Of each quarter of a circle.
const SIDES: u32 = 6;
/// A polyline that blocks is this many pixels thick.
const THICKNESS: f64 = 1.0;

/// What an object covers, about its position and before its rotation.
pub fn outlines(object: &Object, projection: DMat2) -> Vec<Vec<DVec2>> {
    let (size, has_area) = (object.size, object.size.element_product() != 0.0);
    let projected = |corners: &[DVec2]| Vec::from_iter(corners.iter().map(|at| projection * *at));
    match &object.shape {
        Shape::Rectangle if has_area => {
            vec![projected(&Rect::from_corners(DVec2::ZERO, size).corners())]
        }
        Shape::Ellipse if has_area => vec![projected(&rounded(size, size.abs() / 2.0))],
        Shape::Capsule if has_area => {
            vec![projected(&rounded(size, DVec2::splat(size.abs().min_element() / 2.0)))]
        }
        Shape::Polygon(corners) if corners.len() > 2 => vec![projected(corners)],
        Shape::Polyline(points) if points.len() > 3 && points.first() == points.last() => {
            vec![projected(&points[1..])]
        }
        Shape::Polygon(points) | Shape::Polyline(points) => {
            projected(points).windows(2).filter_map(|ends| strip(ends[0], ends[1])).collect()
        }
        _ => Vec::new(),
    }
}

/// What a tile collides with, in pixels from the top left corner of its picture.
pub fn tile_outlines(set: &Tileset, tile: &Tile, picture_size: DVec2) -> Vec<Vec<DVec2>> {
    let projection = set.grid.projection();
    let is_isometric = set.grid.shape == TileShape::Isometric;
    let floor =
        dvec2(0.0, if is_isometric { picture_size.y - set.grid.cell_size().y } else { 0.0 });
    let of_shape = |shape: &Object| {
        let position = projection.transform_point2(shape.position) + floor;
        let pose = DAffine2::from_angle_translation(shape.rotation, position);
        let placed = move |corners: Vec<DVec2>| {
            corners.iter().map(|at| tidy(pose.transform_point2(*at))).collect()
        };
        outlines(shape, projection.matrix2).into_iter().map(placed)
    };
    tile.shapes.iter().flat_map(of_shape).collect()
}

/// Without the noise that sines leave in a file.
pub fn tidy(point: DVec2) -> DVec2 {
    (point * 1e4).round() / 1e4 + 0.0
}

/// A box whose corners are quarters of an ellipse.
fn rounded(size: DVec2, radii: DVec2) -> Vec<DVec2> {
    let quarter = |index: u32| {
        let start = f64::from(index) * FRAC_PI_2;
        let centre =
            size / 2.0 + (size.abs() / 2.0 - radii) * DVec2::from_angle(start + TAU / 8.0).signum();
        let angles =
            (0..=SIDES).map(move |side| start + FRAC_PI_2 * f64::from(side) / f64::from(SIDES));
        angles.map(move |angle| tidy(centre + DVec2::from_angle(angle) * radii))
    };
    let mut corners: Vec<_> = (0..4).flat_map(quarter).collect();
    corners.dedup();
    if corners.first() == corners.last() {
        corners.pop();
    }
    corners
}

/// It hangs below the line, so that what stands on it is on the line.
fn strip(from: DVec2, to: DVec2) -> Option<Vec<DVec2>> {
    let across = (to - from).try_normalize()?.perp() * THICKNESS;
    let across = if across.y < 0.0 { -across } else { across };
    Some(vec![from, to, tidy(to + across), tidy(from + across)])
}
