use std::ops::Range;
use std::sync::Arc;

use glam::{DVec2, dvec2};
use lyon::math::{Box2D, Point};
use lyon::path::builder::{BorderRadii, NoAttributes};
use lyon::path::traits::{Build, PathBuilder};
use lyon::path::{PathEvent, Winding};
use lyon::tessellation::{
    BuffersBuilder, FillOptions, FillTessellator, FillVertex, StrokeOptions, StrokeTessellator,
    StrokeVertex, TessellationResult, VertexBuffers,
};
use pyssel_scene::{Color, Error, Result, Turn, refuse};

use super::canvas::{Canvas, Command, Paint, Shape, to_point};
use super::guides::GuideFills;
use super::{Quad, caption};
use crate::{Frame, Rect, ShapedText, TextStyle};

/// A recording as triangles and textured quads, in the node's own space.
#[derive(Default)]
pub(crate) struct Picture {
    pub recording: Canvas,
    pub parts: Vec<Part>,
    pub mesh: VertexBuffers<Point, u32>,
    /// `None` if it has no parts.
    pub bounds: Option<Rect>,
    pub guide_fills: GuideFills,
    /// Around its parts and all its guides.
    pub reach: Option<Rect>,
}

pub(crate) enum Part {
    /// A range of the mesh's vertices, and the range of its indices that joins them.
    Triangles {
        vertices: Range<usize>,
        indices: Range<usize>,
        color: Color,
    },
    Quad(Quad),
    Text {
        text: Arc<ShapedText>,
        corner: DVec2,
        color: Color,
    },
    Frame {
        frame: Arc<Frame>,
        target: Rect,
    },
    /// Starts to clip, or with `None` ends the last clipping.
    Clip(Option<Rect>),
}

impl Part {
    /// `None` for triangles, which are measured by their points.
    fn rect(&self) -> Option<Rect> {
        match *self {
            Self::Quad(Quad { target, .. }) | Self::Frame { target, .. } => Some(target),
            Self::Text { ref text, corner, .. } => {
                (!text.glyphs.is_empty()).then(|| Rect::from_corners(corner, corner + text.size))
            }
            Self::Triangles { .. } | Self::Clip(_) => None,
        }
    }
}

#[derive(Default)]
pub(crate) struct Tessellators {
    fill: FillTessellator,
    stroke: StrokeTessellator,
}

impl Picture {
    /// Makes this the picture of `recording`, in the memory that it has.
    pub fn rebuild(&mut self, recording: &Canvas, tessellators: &mut Tessellators) -> Result<()> {
        self.recording.copy_from(recording);
        self.parts.clear();
        self.mesh.clear();
        for command in &recording.commands {
            let part = match command {
                Command::Shape(shape, paint) => {
                    Some(self.tessellate(shape, *paint, tessellators)?)
                }
                Command::Image { image, source, target, tint } => {
                    let (image, filter, turn) = (image.clone(), recording.filter, Turn::NONE);
                    let (source, target, tint) = (*source, *target, *tint);
                    Some(Part::Quad(Quad { image, filter, source, target, turn, tint }))
                }
                Command::Caption { text, top } => {
                    let quads = caption(&recording.text[text.clone()], *top);
                    self.parts.extend(quads.into_iter().map(Part::Quad));
                    None
                }
                Command::Text { text, corner, size, color } => {
                    let style = TextStyle::of_size(*size);
                    let text = ShapedText::new(&recording.text[text.clone()], &style)?;
                    Some(Part::Text { text, corner: *corner, color: *color })
                }
                Command::Shaped { text, corner, color } => {
                    Some(Part::Text { text: text.clone(), corner: *corner, color: *color })
                }
                Command::Frame { frame, target } => {
                    Some(Part::Frame { frame: frame.clone(), target: *target })
                }
                Command::Clip(rect) => Some(Part::Clip(*rect)),
            };
            self.parts.extend(part);
        }
        let quads = self.parts.iter().filter_map(Part::rect);
        let points = self.mesh.vertices.iter().map(|&point| Rect::at(to_vector(point)));
        self.bounds = quads.chain(points).reduce(Rect::union);
        self.reach =
            recording.guides.bounds(|_| true).into_iter().chain(self.bounds).reduce(Rect::union);
        self.guide_fills.rebuild(&recording.guides, &mut tessellators.fill)
    }

    /// Whether something is drawn at `point`: a clear pixel of an image is not.
    pub fn covers(&self, point: DVec2) -> bool {
        self.parts.iter().any(|part| match part {
            Part::Quad(quad) => quad.covers(point),
            Part::Text { .. } | Part::Frame { .. } | Part::Clip(_) => {
                part.rect().is_some_and(|rect| rect.touches(Rect::at(point)))
            }
            Part::Triangles { indices, .. } => {
                self.mesh.indices[indices.clone()].chunks(3).any(|corners| {
                    let [a, b, c] = [0, 1, 2]
                        .map(|i| to_vector(self.mesh.vertices[corners[i] as usize]) - point);
                    let sides = [a.perp_dot(b), b.perp_dot(c), c.perp_dot(a)];
                    sides.iter().any(|side| *side > 0.0) != sides.iter().any(|side| *side < 0.0)
                })
            }
        })
    }

    fn tessellate(
        &mut self,
        shape: &Shape,
        paint: Paint,
        tessellators: &mut Tessellators,
    ) -> Result<Part> {
        let (first_vertex, first_index) = (self.mesh.vertices.len(), self.mesh.indices.len());
        let events = &self.recording.path_events;
        let reach = match shape {
            Shape::Rect { rect, radius } => rect.min.length() + rect.max.length() + radius.abs(),
            Shape::Circle { centre, radius } => centre.length() + radius.abs(),
            Shape::Path(range) => events[range.clone()].iter().map(reach_of).fold(0.0, max_or_nan),
        } as f32;
        let width = if let Paint::Stroke { width, .. } = paint { width as f32 } else { 0.0 };
        if !(reach + width).is_finite() {
            refuse!("a shape has a number that is not finite");
        }
        // Fine enough to zoom in on, and never so fine that a vast shape takes for ever.
        let tolerance = f32::max(0.02, reach * 1e-5);
        let (result, color) = match paint {
            Paint::Fill(color) => {
                let mut output =
                    BuffersBuilder::new(&mut self.mesh, |vertex: FillVertex| vertex.position());
                let options = FillOptions::tolerance(tolerance);
                (outline(tessellators.fill.builder(&options, &mut output), shape, events), color)
            }
            Paint::Stroke { color, width } => {
                let mut output =
                    BuffersBuilder::new(&mut self.mesh, |vertex: StrokeVertex| vertex.position());
                let options = StrokeOptions::tolerance(tolerance).with_line_width(width as f32);
                (outline(tessellators.stroke.builder(&options, &mut output), shape, events), color)
            }
        };
        result.map_err(|error| Error::new(format!("cannot draw a shape: {error}")))?;
        let (vertices, indices) =
            (first_vertex..self.mesh.vertices.len(), first_index..self.mesh.indices.len());
        Ok(Part::Triangles { vertices, indices, color })
    }
}

fn outline<B>(
    mut builder: NoAttributes<B>,
    shape: &Shape,
    events: &[PathEvent],
) -> TessellationResult
where
    B: PathBuilder + Build<PathType = TessellationResult>,
{
    match shape {
        Shape::Rect { rect, radius } => {
            let corners = Box2D::new(to_point(rect.min), to_point(rect.max));
            builder.add_rounded_rectangle(
                &corners,
                &BorderRadii::new(*radius as f32),
                Winding::Positive,
            );
        }
        Shape::Circle { centre, radius } => {
            builder.add_circle(to_point(*centre), *radius as f32, Winding::Positive)
        }
        Shape::Path(range) => {
            events[range.clone()].iter().for_each(|event| builder.path_event(*event))
        }
    }
    builder.build()
}

/// How far from the origin a step of a path may go. A curve stays within its control points.
fn reach_of(event: &PathEvent) -> f64 {
    let length = |point| to_vector(point).length();
    length(event.to())
        + match *event {
            PathEvent::Quadratic { ctrl, .. } => length(ctrl),
            PathEvent::Cubic { ctrl1, ctrl2, .. } => length(ctrl1) + length(ctrl2),
            _ => 0.0,
        }
}

fn max_or_nan(a: f64, b: f64) -> f64 {
    if b > a || b.is_nan() { b } else { a }
}

fn to_vector(point: Point) -> DVec2 {
    dvec2(point.x.into(), point.y.into())
}
