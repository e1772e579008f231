//! The last run over its level: the tracked node's way, its ghosts, and what befell it.

use egui::{Align2, Color32, Painter, Pos2, Stroke};
use pyssel::{
    CanvasItem, Color, DVec2, Frame, Mode, Node2D, NodeId, Tree, Tree2D, TreeOptions, Value,
};
use pyssel_document::{Document, DocumentId};
use pyssel_replay::{Leg, MarkKind, Session, Trail};

use super::camera::Camera;
use crate::play::mark_badge;
use crate::screen::Screen;
use crate::shell::Shell;
use crate::theme;

const FRAMES_BETWEEN_GHOSTS: usize = 20;
const MOST_GHOSTS: usize = 100;
/// Of the tracked node and what is under it. More than this is a part of the level, not a figure.
const MOST_GHOST_NODES: usize = 64;
const GHOST_OPACITY: f32 = 0.35;

pub struct TrailPainter {
    screen: Screen,
    frame: Frame,
    ghosts: Option<Ghosts>,
    /// The playhead when the viewport was last drawn.
    followed: u32,
}

/// Copies of a node of the open scene, in a tree of their own.
struct Ghosts {
    of: (DocumentId, u64, NodeId),
    tree: Tree,
    copies: Vec<NodeId>,
}

impl TrailPainter {
    pub fn new(screen: Screen) -> Self {
        Self { screen, frame: Frame::default(), ghosts: None, followed: 0 }
    }

    /// Where to look, if rewinding has just taken the tracked node out of view.
    pub fn follow(&mut self, shell: &Shell, camera: &Camera) -> Option<DVec2> {
        let session = shell.play.session.as_ref().filter(|_| shell.play.shows_trail)?;
        let has_moved = std::mem::replace(&mut self.followed, session.playhead()) != self.followed;
        let (leg, place) = session.trail().at(self.followed)?;
        let is_seen = camera.area.shrink(24.0).contains(camera.to_screen(place));
        (has_moved && session.is_rewound() && !is_seen && is_in(leg, shell.workspace.active()))
            .then_some(place)
    }

    pub fn paint(&mut self, painter: &Painter, shell: &Shell, camera: &Camera) {
        let Some(session) = shell.play.session.as_ref().filter(|_| shell.play.shows_trail) else {
            self.ghosts = None;
            return;
        };
        let (document, colors) = (shell.workspace.active(), theme::colors());
        let (trail, playhead) = (session.trail(), session.playhead());
        for leg in session.trail_as_played().into_iter().flat_map(|old| legs_in(old, document)) {
            line(
                painter,
                camera,
                &leg.places,
                Stroke::new(1.5, Color32::WHITE.gamma_multiply(0.55)),
                false,
            );
        }
        self.paint_ghosts(painter, session, document, camera);
        for leg in legs_in(trail, document) {
            let split =
                (playhead.saturating_sub(leg.first_frame) as usize).min(leg.places.len() - 1);
            line(painter, camera, &leg.places[..=split], Stroke::new(2.5, colors.trail), true);
            line(painter, camera, &leg.places[split..], Stroke::new(2.5, colors.trail_ahead), true);
        }
        let is_here = |frame: u32| trail.at(frame).is_some_and(|(leg, _)| is_in(leg, document));
        for mark in trail.marks.iter().filter(|mark| is_here(mark.frame.saturating_sub(1))) {
            let (at, (icon, color)) = (camera.to_screen(mark.place), mark_badge(mark.kind));
            if camera.area.expand(10.0).contains(at) {
                let is_small = mark.kind == MarkKind::Jump;
                painter.circle(at, if is_small { 6.5 } else { 9.5 }, colors.chrome, (1.0, color));
                painter.text(at, Align2::CENTER_CENTER, icon.unicode(), theme::SMALL, color);
            }
        }
        if let Some((_, place)) = trail.at(playhead).filter(|_| is_here(playhead)) {
            painter.circle(
                camera.to_screen(place),
                4.0,
                Color32::WHITE,
                (1.5, theme::HANDLE_SHADE),
            );
        }
        if let Some(problem) = session.rerun_problem() {
            let text = format!("The trail cannot be redrawn: {}", shell.describe(problem));
            super::overlays::readout(painter, camera.area.left_top(), &text);
        }
    }

    fn paint_ghosts(
        &mut self,
        painter: &Painter,
        session: &Session,
        document: &Document,
        camera: &Camera,
    ) {
        let (trail, mirror) = (session.trail(), document.mirror().tree());
        let node = legs_in(trail, document).next().and_then(|leg| document.node_at(&leg.node.path));
        let Some(node) = node.filter(|&id| mirror.descendants(id).nth(MOST_GHOST_NODES).is_none())
        else {
            return;
        };
        let (near, mut last) = (camera.view().world_rect().grown(64.0), DVec2::MAX);
        let all = legs_in(trail, document)
            .flat_map(|leg| leg.places.iter().step_by(FRAMES_BETWEEN_GHOSTS));
        // One that stands still would pile up.
        let apart = all.filter(|place| {
            let is_apart = place.distance(last) > (16.0 / camera.zoom).max(12.0);
            last = if is_apart { **place } else { last };
            is_apart && near.touches(pyssel::Rect::at(**place))
        });
        let mut places: Vec<_> = apart.map(|place| (*place, GHOST_OPACITY)).collect();
        places = places.iter().copied().step_by(places.len() / MOST_GHOSTS + 1).collect();
        let now = trail.at(session.playhead()).filter(|(leg, _)| is_in(leg, document));
        places.extend(now.map(|(_, place)| (place, 0.95)));

        let of = (document.id(), document.revision(), node);
        self.ghosts.take_if(|ghosts| ghosts.of != of);
        let Ghosts { tree, copies, .. } = self.ghosts.get_or_insert_with(|| {
            let options = TreeOptions { mode: Mode::Edit, ..TreeOptions::default() };
            let mut tree = Tree::new(mirror.library().clone(), options);
            tree.set_output(|_| {});
            Ghosts { of, tree, copies: Vec::new() }
        });
        copies.extend(
            (copies.len()..places.len()).map_while(|_| copy(mirror, node, tree, tree.root())),
        );
        let (scale, rotation, _) = mirror.global_transform(node).to_scale_angle_translation();
        for (index, &id) in copies.iter().enumerate() {
            let (Some(ghost), place) = (tree.get_mut::<Node2D>(id), places.get(index)) else {
                continue;
            };
            let (position, a) = place.copied().unwrap_or_default();
            (ghost.position, ghost.rotation, ghost.scale) = (position, rotation, scale);
            (ghost.item.visible, ghost.item.modulate) =
                (place.is_some(), Color { a, ..Color::WHITE });
        }
        tree.override_view(Some(camera.view()));
        tree.draw_viewport(&mut self.frame);
        self.screen.set_frame(&self.frame);
        self.screen.paint(painter, camera.area);
    }
}

fn is_in(leg: &Leg, document: &Document) -> bool {
    leg.node.scene.as_ref() == document.path()
}

fn legs_in<'a>(trail: &'a Trail, document: &'a Document) -> impl Iterator<Item = &'a Leg> {
    trail.legs.iter().filter(|leg| is_in(leg, document))
}

/// Makes under `parent` what `node` and the canvas items below it look like.
fn copy(from: &Tree, node: NodeId, tree: &mut Tree, parent: NodeId) -> Option<NodeId> {
    from.get::<CanvasItem>(node)?;
    let id = tree.create_of_class(from[node].class()).ok()?;
    let values =
        from.properties(node).ok()?.into_iter().filter(|(_, value)| !Value::holds_node(value));
    values.for_each(|(name, value)| _ = tree.set_property(id, name, value));
    _ = tree.reinitialize(id);
    from.children(node).for_each(|child| _ = copy(from, child, tree, id));
    tree.add_child(parent, id).ok().map(|()| id)
}

/// Only what is in view, and no closer together than can be seen, so that a long run costs little.
fn line(painter: &Painter, camera: &Camera, places: &[DVec2], stroke: Stroke, is_edged: bool) {
    let (mut part, mut last) = (Vec::<Pos2>::new(), None::<Pos2>);
    let flush = |part: Vec<Pos2>| {
        if part.len() > 1 {
            if is_edged {
                painter.line(part.clone(), Stroke::new(stroke.width + 1.5, theme::HANDLE_SHADE));
            }
            painter.line(part, stroke);
        }
    };
    for (index, point) in places.iter().map(|place| camera.to_screen(*place)).enumerate() {
        let from = *last.get_or_insert(point);
        if from.distance_sq(point) < 6.0 && index + 1 < places.len() || from == point {
            continue;
        }
        // A line that doubles back on itself would get a spike at the turn.
        let turns_back =
            matches!(part[..], [.., before, _] if (from - before).dot(point - from) < 0.0);
        let is_seen = camera.area.intersects(egui::Rect::from_two_pos(from, point).expand(2.0));
        if turns_back || !is_seen {
            flush(std::mem::take(&mut part));
        }
        if is_seen {
            part.extend(part.is_empty().then_some(from).into_iter().chain([point]));
        }
        last = Some(point);
    }
    flush(part);
}
