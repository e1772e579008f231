//! What `draw` records with, in the node's own space.

use pyssel_scene::{Color, Res, Result, refuse};
use pyssel_scene_2d::{Canvas, Paint, Rect, Texture};

use super::Call;
use crate::vm::Meter;

builtins! { CANVAS:
    /// Fills a rectangle, whose corners a radius rounds.
    rect "(corner: vector, size: vector, color: Color, radius: number?)" |call| {
        let (rect, color, radius) = (rect(call, 1)?, call.color(3)?, or(call, 4, 0.0)?);
        record(call, |canvas| canvas.rounded_rect(rect, radius, color))
    };
    /// Outlines a rectangle.
    stroke_rect "(corner: vector, size: vector, color: Color, width: number?, radius: number?)" |call| {
        let (rect, paint, radius) = (rect(call, 1)?, stroke(call, 3)?, or(call, 5, 0.0)?);
        record(call, |canvas| canvas.rounded_rect(rect, radius, paint))
    };
    /// Fills a circle.
    circle "(centre: vector, radius: number, color: Color)" |call| {
        let (centre, radius, color) = (call.vector(1)?, call.number(2)?, call.color(3)?);
        record(call, |canvas| canvas.circle(centre, radius, color))
    };
    /// Outlines a circle.
    stroke_circle "(centre: vector, radius: number, color: Color, width: number?)" |call| {
        let (centre, radius, paint) = (call.vector(1)?, call.number(2)?, stroke(call, 3)?);
        record(call, |canvas| canvas.circle(centre, radius, paint))
    };
    /// Fills a polygon.
    polygon "(corners: { vector }, color: Color)" |call| {
        let (corners, color) = (call.points(1)?, call.color(2)?);
        record(call, |canvas| canvas.polygon(&corners, color))
    };
    /// Outlines a polygon.
    stroke_polygon "(corners: { vector }, color: Color, width: number?)" |call| {
        let (corners, paint) = (call.points(1)?, stroke(call, 2)?);
        record(call, |canvas| canvas.polygon(&corners, paint))
    };
    /// Draws a line through points.
    line "(points: { vector }, color: Color, width: number?)" |call| {
        let (points, color, width) = (call.points(1)?, call.color(2)?, or(call, 3, 1.0)?);
        record(call, |canvas| canvas.line(&points, width, color))
    };
    /// Writes text of `size` pixels to the em, from its top left corner.
    text "(text: string, corner: vector, size: number, color: Color)" |call| {
        let (text, corner, size) = (call.text(1)?, call.vector(2)?, call.number(3)?);
        let color = call.color(4)?;
        record(call, |canvas| canvas.draw_text(text, corner, size, color))
    };
    /// Draws an image at its own size.
    image "(texture: Texture, corner: vector)" |call| {
        let (texture, corner) = (texture(call)?, call.vector(2)?);
        record(call, |canvas| {
            let image = &texture.read().image;
            canvas.draw_image(image, corner);
            canvas.name_if_missing(&texture, Rect::from_corners(corner, corner + image.size().as_dvec2()));
        })
    };
    /// Stretches a part of an image over a rectangle.
    image_region "(texture: Texture, from: vector, from_size: vector, corner: vector, size: vector, tint: Color?)" |call| {
        let (texture, source, target) = (texture(call)?, rect(call, 2)?, rect(call, 4)?);
        let tint = call.optional(6, Call::color)?.unwrap_or(Color::WHITE);
        record(call, |canvas| {
            canvas.draw_image_region(&texture.read().image, source, target, tint);
            canvas.name_if_missing(&texture, target);
        })
    };
    /// A hairline through points, which the editor shows and a game does not.
    guide_line "(points: { vector }, color: Color, while_selected: boolean?)" |call| {
        let (points, color) = (call.points(1)?, call.color(2)?);
        record_guide(call, 3, |canvas| canvas.guide_line(&points, color))
    };
    /// A closed guide, faintly filled.
    guide_shape "(corners: { vector }, color: Color, while_selected: boolean?)" |call| {
        let (corners, color) = (call.points(1)?, call.color(2)?);
        record_guide(call, 3, |canvas| canvas.guide_shape(&corners, color))
    };
    /// A round guide, faintly filled.
    guide_circle "(centre: vector, radius: number, color: Color, while_selected: boolean?)" |call| {
        let (centre, radius, color) = (call.vector(1)?, call.number(2)?, call.color(3)?);
        record_guide(call, 4, |canvas| canvas.guide_circle(centre, radius, color))
    };
}

/// The argument at `flag` says whether the guide needs a selection.
fn record_guide(call: &Call, flag: usize, work: impl FnOnce(&mut Canvas)) -> Result<()> {
    let needs_selection = call.is_true(flag);
    record(call, |canvas| if needs_selection { canvas.while_selected(work) } else { work(canvas) })
}

fn record(call: &Call, work: impl FnOnce(&mut Canvas)) -> Result<()> {
    call.vm.meter.spend(Meter::CALL)?;
    let Some(canvas) = &mut *call.vm.canvas.borrow_mut() else {
        refuse!("a canvas lasts only as long as its draw");
    };
    work(canvas);
    Ok(())
}

fn rect(call: &Call, index: usize) -> Result<Rect> {
    let corner = call.vector(index)?;
    Ok(Rect::from_corners(corner, corner + call.vector(index + 1)?))
}

fn or(call: &Call, index: usize, default: f64) -> Result<f64> {
    Ok(call.optional(index, Call::number)?.unwrap_or(default))
}

fn stroke(call: &Call, index: usize) -> Result<Paint> {
    Ok(Paint::Stroke { color: call.color(index)?, width: or(call, index + 1, 1.0)? })
}

fn texture(call: &Call) -> Result<Res<Texture>> {
    let Some(texture) = call.resource(1)?.cast() else { refuse!("that resource is not an image") };
    Ok(texture)
}
