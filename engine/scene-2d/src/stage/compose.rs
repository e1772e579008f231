//! Turns what is in view into a frame.

use std::time::Duration;

use glam::{DAffine2, DVec2, dvec2};
use pyssel_scene::{Color, Mode, NodeId, Tree};

use super::order::{DrawOrder, PartDepth};
use super::viewpoint::animation_time;
use super::{Item, Stage};
use crate::tiles::{PlacedTile, Sight};
use crate::{Batch, CollisionObject2D, Frame, ParallaxLayer, Rect, View};

const DIMMED: Color = Color::rgba(0.8, 0.8, 0.8, 0.4);
/// Along each axis. Zoomed out, a repeating layer ends after this many copies.
const MOST_COPIES: f64 = 96.0;
const MOST_COPIES_OF_A_LAYER: usize = 20_000;
/// Along each axis. A repeat size of 2, on the way to 256, must not draw an image 128 deep.
const DEEPEST_OVERLAP: f64 = 4.0;

/// Kept from frame to frame for its memory.
#[derive(Default)]
pub(super) struct Composition {
    /// The slot of each item in view, and how far from it this copy of it is.
    copies: Vec<(u32, DVec2)>,
    tiles: Vec<PlacedTile>,
    order: DrawOrder<Piece>,
    count: u64,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Piece {
    copy: u32,
    part: Part,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Tiles { start: u32, end: u32 },
    Picture,
}

impl Stage {
    pub(crate) fn draw(&mut self, tree: &mut Tree, frame: &mut Frame) {
        let (shown, mut composition) = (self.to_show(tree), std::mem::take(&mut self.composition));
        composition.count += 1;
        self.find_copies(tree, shown.area, &mut composition.copies);
        self.next_animation = self.arrange(tree, &shown.view, &mut composition);
        if self.next_animation.is_finite() && tree.mode() == Mode::Play {
            let delay = Duration::try_from_secs_f64(self.next_animation - tree.time());
            tree.wake_tree(delay.unwrap_or_default());
        }

        frame.clear();
        let (to_clip, Composition { copies, tiles, order, .. }) =
            (shown.view.to_clip(), &composition);
        for piece in order.iter() {
            let (slot, shift) = copies[piece.copy as usize];
            let item = &self.items[slot as usize];
            let is_dimmed = self.undimmed.is_some() && self.undimmed != item.node;
            let tint = if is_dimmed { item.placement.tint * DIMMED } else { item.placement.tint };
            let clip = self.clip(tree, item);
            if let Some(clip) = clip {
                if !(clip.size().min_element() > 0.0 && clip.touches(item.bounds)) {
                    continue;
                }
                frame.batches.push(Batch::Clip(Some(clip.moved(shift).transformed(&to_clip))));
            }
            let to_clip = to_clip * item.shifted(shift);
            match (&piece.part, &item.picture) {
                (&Part::Tiles { start, end }, _) => {
                    let tiles = &tiles[start as usize..end as usize];
                    tiles.iter().for_each(|(_, quad)| frame.add_quad(quad, &to_clip, tint));
                }
                (Part::Picture, Some(picture)) => frame.add(picture, &to_clip, tint),
                (Part::Picture, None) => {}
            }
            if clip.is_some() {
                frame.batches.push(Batch::Clip(None));
            }
        }
        if self.shows_guides {
            self.add_guides(tree, &shown.view, copies, frame);
        }
        composition.tiles.clear();
        (self.composition, self.shown) = (composition, Some(shown));
    }

    fn find_copies(&self, tree: &Tree, area: Rect, copies: &mut Vec<(u32, DVec2)>) {
        copies.clear();
        self.visit_touching(area, |id, item| {
            copies.extend(item.has_content().then_some((id.slot() as u32, DVec2::ZERO)));
        });
        for &layer in &self.layers {
            let Some(step) = self.repeat_step(tree, layer) else { continue };
            let most = copies.len() + MOST_COPIES_OF_A_LAYER;
            for item in tree.descendants(layer).filter_map(|id| self.item(id)) {
                if let Some(id) = item.node.filter(|_| item.has_content() && item.placement.visible)
                {
                    copies.extend(
                        repeats(item.bounds, step, area)
                            .take(most - copies.len())
                            .map(|by| (id.slot() as u32, by)),
                    );
                }
            }
        }
    }

    /// In the world, if the node is a layer that repeats.
    fn repeat_step(&self, tree: &Tree, id: NodeId) -> Option<DVec2> {
        let (size, axes) =
            (tree.get::<ParallaxLayer>(id)?.repeat_size, self.transform(id)?.matrix2);
        let step = size.abs() * dvec2(axes.x_axis.length(), axes.y_axis.length());
        (step != DVec2::ZERO).then_some(step)
    }

    /// Puts the copies' pictures and tiles in order. Returns when an animated tile next changes.
    fn arrange(&mut self, tree: &Tree, view: &View, composition: &mut Composition) -> f64 {
        let Composition { copies, tiles, order, count } = composition;
        let mut next_animation = f64::INFINITY;
        order.clear();
        for (copy, &(slot, shift)) in (0..).zip(copies.iter()) {
            let (item, mut start) = (&mut self.items[slot as usize], tiles.len() as u32);
            let is_shown = self.shows_guides || !item.placement.is_editor_only;
            let Some(id) = item.node.filter(|_| is_shown) else { continue };
            let sight = item.tiles.as_ref().and_then(|_| item.sight(tree, view, shift, *count));
            if let Some((drawing, sight)) = item.tiles.as_mut().zip(sight) {
                next_animation = next_animation.min(drawing.gather(&sight, tiles));
            }
            let item = &self.items[slot as usize];
            let in_one_row = |a: &PlacedTile, b: &PlacedTile| {
                a.0.z == b.0.z && (!item.placement.sorts_by_y || a.0.point.y == b.0.point.y)
            };
            for row in tiles[start as usize..].chunk_by(in_one_row) {
                let (depth, end) = (item.part_depth(row[0].0), start + row.len() as u32);
                order.push(self, tree, id, depth, Piece { copy, part: Part::Tiles { start, end } });
                start = end;
            }
            if item.picture.as_ref().is_some_and(|picture| picture.bounds.is_some()) {
                order.push(
                    self,
                    tree,
                    id,
                    PartDepth::default(),
                    Piece { copy, part: Part::Picture },
                );
            }
        }
        order.sort();
        next_animation
    }

    fn add_guides(&self, tree: &Tree, view: &View, copies: &[(u32, DVec2)], frame: &mut Frame) {
        let originals = copies.iter().filter(|(_, shift)| *shift == DVec2::ZERO);
        let items = originals.map(|&(slot, _)| &self.items[slot as usize]);
        let mut guided: Vec<_> = items
            .filter(|item| item.tiles.is_some() || item.guided_picture().is_some())
            .filter_map(|item| Some((item.node?, item, view.to_clip() * item.placement.transform)))
            .collect();
        guided.sort_unstable_by_key(|(id, ..)| tree.order_key(*id));
        let is_selected = |id: NodeId| self.selected.1.contains(&id);
        // All fills and then all lines, which makes two batches.
        for add in [Frame::add_guide_fills, Frame::add_guide_lines] {
            for (id, item, to_clip) in &guided {
                let Some(picture) = item.guided_picture() else { continue };
                let shows_all = tree.ancestry(*id).any(is_selected);
                // A shape would only dull the sprite that stands for it.
                let hides_shapes = tree.mode() != Mode::Play
                    && CollisionObject2D::pictured_body(tree, *id)
                        .is_some_and(|body| !tree.children_with_internal(body).any(is_selected));
                add(frame, picture, to_clip, &|guide| {
                    shows_all || !(guide.needs_selection || hides_shapes && guide.is_closed)
                });
            }
        }
        // In the editor they would hide the tiles.
        for (_, item, to_clip) in guided.iter().filter(|_| tree.mode() == Mode::Play) {
            if let Some((drawing, sight)) =
                item.tiles.as_ref().zip(item.sight(tree, view, DVec2::ZERO, 0))
            {
                drawing.add_collision_guides(&sight, to_clip, frame);
            }
        }
    }
}

impl Item {
    fn shifted(&self, by: DVec2) -> DAffine2 {
        let transform = self.placement.transform;
        DAffine2 { translation: transform.translation + by, ..transform }
    }

    /// `None` if the item is squashed to nothing.
    fn sight(&self, tree: &Tree, view: &View, shift: DVec2, number: u64) -> Option<Sight> {
        let to_view = view.transform * self.shifted(shift);
        let area = Rect::from_corners(DVec2::ZERO, view.size).transformed(&to_view.inverse());
        let scale = to_view.matrix2.determinant().abs().sqrt();
        let (time, sorts_by_y) = (animation_time(tree), self.placement.sorts_by_y);
        area.size().is_finite().then_some(Sight { area, scale, time, number, sorts_by_y })
    }
}

/// The shifts by whole steps, other than none, that bring `bounds` into `area`.
fn repeats(bounds: Rect, step: DVec2, area: Rect) -> impl Iterator<Item = DVec2> {
    let skipping = step * (bounds.size() / (step * DEEPEST_OVERLAP)).ceil().max(DVec2::ONE);
    let step = DVec2::select(step.cmpgt(DVec2::ZERO), skipping, DVec2::ZERO);
    let shifts = move |axis: usize| {
        let steps =
            |distance: DVec2| if step[axis] > 0.0 { distance[axis] / step[axis] } else { 0.0 };
        let (least, most) =
            (steps(area.min - bounds.max).ceil(), steps(area.max - bounds.min).floor());
        let first = least.max((least.midpoint(most) - MOST_COPIES / 2.0).ceil());
        let count = (most - first + 1.0).min(MOST_COPIES) as u32;
        (0..count).map(move |index| (first + f64::from(index)) * step[axis])
    };
    let all = shifts(1).flat_map(move |y| shifts(0).map(move |x| dvec2(x, y)));
    all.filter(move |&by| by != DVec2::ZERO && bounds.moved(by).touches(area))
}
