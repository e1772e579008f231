//! Cuts triangles to a rectangle. A scissor would split draw calls, and needs the target's size.

use glam::Vec2;

use crate::mesh::Vertex;

/// The least and the greatest corner, in clip space.
pub(crate) type Window = [Vec2; 2];

/// Replaces the triangles from `start` on with their parts in `window`.
pub(crate) fn cut(
    vertices: &mut Vec<Vertex>,
    indices: &mut Vec<u32>,
    start: usize,
    window: Window,
) {
    let (end, [min, max]) = (indices.len(), window);
    let (mut polygon, mut next) = (Vec::new(), Vec::new());
    for first in (start..end).step_by(3) {
        let triangle = [0, 1, 2].map(|corner| indices[first + corner]);
        let corners = triangle.map(|index| vertices[index as usize]);
        let points = corners.map(|corner| Vec2::from(corner.position));
        if points.iter().all(|point| point.cmpge(min).all() && point.cmple(max).all()) {
            indices.extend(triangle);
            continue;
        }
        polygon.clear();
        polygon.extend(corners);
        for axis in 0..2 {
            for (edge, sign) in [(min[axis], 1.0), (max[axis], -1.0)] {
                keep_side(&polygon, &mut next, |vertex| (vertex.position[axis] - edge) * sign);
                std::mem::swap(&mut polygon, &mut next);
            }
        }
        let hub = vertices.len() as u32;
        vertices.extend_from_slice(&polygon);
        indices.extend((hub + 2..vertices.len() as u32).flat_map(|last| [hub, last - 1, last]));
    }
    indices.drain(start..end);
}

/// The part of a convex polygon where `depth` is not negative.
fn keep_side(polygon: &[Vertex], kept: &mut Vec<Vertex>, depth: impl Fn(&Vertex) -> f32) {
    kept.clear();
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (here, there) = (depth(from), depth(to));
        kept.extend((here >= 0.0).then_some(*from));
        if (here >= 0.0) != (there >= 0.0) {
            // From the inner end, so that triangles that share the edge agree on the point.
            let (inner, outer) = if here >= 0.0 { (from, to) } else { (to, from) };
            let share = depth(inner) / (depth(inner) - depth(outer));
            let between = |a: [f32; 2], b: [f32; 2]| Vec2::from(a).lerp(b.into(), share).into();
            let position = between(inner.position, outer.position);
            kept.push(Vertex { position, uv: between(inner.uv, outer.uv), ..*inner });
        }
    }
}
