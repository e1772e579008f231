//! Node references and persistent connections, drawn as wires between their nodes.

use egui::epaint::CubicBezierShape;
use egui::{Color32, Painter, Pos2, Shape, Stroke};
use pyssel::{ConnectionRecord, Link, NodeId, NodeLink, RecordId, Symbol, Tree2D};
use pyssel_document::Document;

use super::camera::Camera;
use super::{Tool, overlays};
use crate::shell::Shell;
use crate::theme;

const REACH: f32 = 7.0;
/// More wires than this are a tangle, and more names than this hide the scene.
const MOST_WIRES: usize = 300;
const MOST_NAMES: usize = 24;

pub struct Wire {
    pub meaning: Meaning,
    /// The source and the target, and the records that answer for them.
    pub ends: [NodeId; 2],
    records: [RecordId; 2],
    /// How many other wires between the same nodes it must bend around.
    lane: u16,
}

pub enum Meaning {
    Reference(RecordId, Symbol),
    Connection(ConnectionRecord),
}

pub fn of(document: &Document) -> Vec<Wire> {
    let (records, mirror) = (document.records(), document.mirror());
    let (mut wires, mut lanes) = (Vec::new(), rustc_hash::FxHashMap::default());
    let mut add = |meaning, source: &NodeLink, target: &NodeLink| {
        if let (Some(from), Some(to)) = (mirror.find(source), mirror.find(target)) {
            let lane: &mut u16 = lanes.entry([from, to]).or_default();
            wires.push(Wire {
                meaning,
                ends: [from, to],
                records: [source.record, target.record],
                lane: *lane,
            });
            *lane = lane.saturating_add(1);
        }
    };
    for record in mirror.intricate_records(records) {
        for (name, value) in records[record].fields.iter() {
            value.any_ref(&mut |link| {
                if let Link::Node(target) = link {
                    add(
                        Meaning::Reference(record, *name),
                        &NodeLink { record, rest: Default::default() },
                        target,
                    );
                }
                false
            });
        }
    }
    for connection in &records.connections {
        add(Meaning::Connection(connection.clone()), &connection.source, &connection.target);
    }
    wires
}

/// A curve that bends to the left of its way, so that a wire and its answer do not meet.
pub fn course(from: Pos2, to: Pos2, lane: u16) -> Vec<Pos2> {
    const PIECES: u8 = 24;
    let (way, lane) = (to - from, f32::from(lane));
    let points = if way.length() < 1.0 {
        let reach = 50.0 + 24.0 * lane;
        [from, from + egui::vec2(-reach, -reach), to + egui::vec2(reach, -reach), to]
    } else {
        let bend = way.normalized().rot90() * ((way.length() * 0.16).min(60.0) + 30.0 * lane);
        [from, from + way / 3.0 + bend, to - way / 3.0 + bend, to]
    };
    let curve =
        CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, Stroke::NONE);
    (0..=PIECES).map(|step| curve.sample(f32::from(step) / f32::from(PIECES))).collect()
}

/// With a dot at its source and an arrow at its target.
pub fn paint_course(painter: &Painter, points: Vec<Pos2>, color: Color32) {
    let [from, .., before, to] = points[..] else { return };
    let (along, rim) = ((to - before).normalized(), Stroke::new(1.0, theme::HANDLE_SHADE));
    overlays::line(painter, points, color);
    painter.circle(from, 3.0, color, rim);
    let (base, side) = (to - along * 11.0, along.rot90() * 4.5);
    painter.add(Shape::convex_polygon(vec![to, base - side, base + side], color, rim));
}

impl Wire {
    pub fn name(&self) -> String {
        match &self.meaning {
            Meaning::Reference(_, property) => property.name().into(),
            Meaning::Connection(made) => {
                format!("{} › {}", made.signal.name(), made.handler.name())
            }
        }
    }

    fn color(&self) -> Color32 {
        match self.meaning {
            Meaning::Reference(..) => theme::colors().accent,
            Meaning::Connection(_) => theme::colors().warning,
        }
    }

    /// `None` if an end has no place in the world, or the wire is out of view.
    fn course(&self, document: &Document, camera: &Camera) -> Option<Vec<Pos2>> {
        let stage = document.mirror().tree().stage()?;
        let [from, to] =
            self.ends.map(|end| Some(camera.to_screen(stage.transform(end)?.translation)));
        let (from, to) = from.zip(to)?;
        let span = egui::Rect::from_two_pos(from, to).expand(60.0);
        span.intersects(camera.area).then(|| course(from, to, self.lane))
    }
}

pub fn under<'a>(
    wires: &'a [Wire],
    document: &Document,
    camera: &Camera,
    pointer: Pos2,
) -> Option<&'a Wire> {
    let distance = |wire: &'a Wire| {
        let to_piece = |piece: &[Pos2]| {
            let way = piece[1] - piece[0];
            let share = (pointer - piece[0]).dot(way) / way.length_sq().max(f32::EPSILON);
            pointer.distance(piece[0] + way * share.clamp(0.0, 1.0))
        };
        let least = wire.course(document, camera)?.windows(2).map(to_piece).reduce(f32::min)?;
        (least <= REACH).then_some((wire, least))
    };
    wires.iter().filter_map(distance).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(wire, _)| wire)
}

/// The selection's wires are bright and named, as all are for the Wire tool. The rest are faint.
pub fn paint(painter: &Painter, shell: &Shell, wires: &[Wire], camera: &Camera) {
    let (document, is_wiring) = (shell.workspace.active(), shell.tool == Tool::Wire);
    if !(shell.view.shows_wires || is_wiring) {
        return;
    }
    let (own, others): (Vec<_>, Vec<_>) = wires
        .iter()
        .partition(|wire| wire.records.iter().any(|&end| document.selection.contains(end)));
    let ranked =
        own.iter().map(|wire| (wire, true)).chain(others.iter().map(|wire| (wire, is_wiring)));
    let shown =
        ranked.filter_map(|(wire, is_lit)| Some((wire, is_lit, wire.course(document, camera)?)));
    let mut names = Vec::new();
    for (wire, is_lit, points) in shown.take(MOST_WIRES) {
        let mut painter = painter.clone();
        painter.multiply_opacity(if is_lit { 1.0 } else { 0.55 });
        // Beside the wire, as a name on a short one would hide it.
        let outward = (points[points.len() - 1] - points[0]).normalized().rot90();
        names.extend(is_lit.then_some((wire, points[points.len() / 2] + outward * 14.0)));
        paint_course(&painter, points, wire.color());
    }
    for (wire, at) in names.into_iter().take(MOST_NAMES) {
        overlays::label(painter, at, &wire.name(), wire.color());
    }
}
