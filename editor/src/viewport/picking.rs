//! What is under the pointer, or in a box. A part of an instance counts as the instance.

use pyssel::{CollisionObject2D, DVec2, GuideHit, NodeId, RecordId, Rect, Stage, Tree, Tree2D};
use pyssel_document::Document;

use super::bounds::Bounds;

/// How near, in points, a click must be to a node that draws nothing.
const MARKER_REACH: f64 = 8.0;
const GUIDE_REACH: f64 = 4.0;
/// A picture with a side longer than this, in pixels of the world, is scenery.
const SCENERY_SIDE: f64 = 128.0;

/// The scene's own nodes in `area` that draw nothing and have no children, such as spawn points.
/// They are shown as markers, or there would be nothing to click.
pub fn markers_in(document: &Document, stage: &Stage, area: Rect) -> Vec<(RecordId, DVec2)> {
    let (mirror, tree) = (document.mirror(), document.mirror().tree());
    let bare = stage.bare_items_touching(area).into_iter().filter(|&id| is_bare(tree, stage, id));
    let markers = bare.filter_map(|id| {
        let record = mirror.record_of(id).filter(|&record| mirror.node(record) == Some(id))?;
        (record != document.records().root()).then_some((record, stage.transform(id)?.translation))
    });
    markers.collect()
}

fn is_bare(tree: &Tree, stage: &Stage, id: NodeId) -> bool {
    stage.local_bounds(id).is_none() && tree.children_with_internal(id).next().is_none()
}

fn is_scenery(bounds: Rect) -> bool {
    bounds.size().max_element() > SCENERY_SIDE
}

/// The unlocked nodes at `point`, front first. A grouped node stands for those under it.
pub fn at(document: &Document, point: DVec2, zoom: f64) -> Vec<RecordId> {
    let all = all_at(document, point, zoom).into_iter();
    let all: Vec<_> = all.filter_map(|id| picked_for(document, id)).collect();
    let mut ordered = all.clone();
    ordered.sort_by_cached_key(|&id| is_marker_on_one_of(document, id, &all));
    ordered
}

/// A click on a character means the character, and not the camera that it carries.
fn is_marker_on_one_of(document: &Document, id: RecordId, hits: &[RecordId]) -> bool {
    let tree = document.mirror().tree();
    let is_marker = (tree.stage().zip(document.mirror().node(id)))
        .is_some_and(|(stage, node)| is_bare(tree, stage, node));
    let parent = document.shown_parent(id).filter(|parent| {
        is_marker && *parent != document.records().root() && hits.contains(parent)
    });
    let bounds = parent.and_then(|parent| Bounds::of_node(document, parent));
    bounds.is_some_and(|bounds| !is_scenery(bounds.in_world()))
}

/// What a click on a node selects: the outermost group that it is in, the body that it is a part
/// of, or itself.
fn picked_for(document: &Document, id: RecordId) -> Option<RecordId> {
    let group = document.shown_ancestry(id).filter(|&id| document.is_grouped(id)).last();
    Some(group.or_else(|| body_of(document, id)).unwrap_or(id))
        .filter(|&picked| !document.is_locked(picked))
}

/// A sprite that is dragged off its body leaves the body behind, so a click takes the whole. A part
/// is still picked once it is selected in the Scene dock, and in the body's own scene.
fn body_of(document: &Document, id: RecordId) -> Option<RecordId> {
    let (mirror, body) = (document.mirror(), document.shown_parent(id)?);
    let is_whole = body != document.records().root() && !document.selection.ids().contains(&id);
    (is_whole && CollisionObject2D::is_part(mirror.tree(), mirror.node(id)?)).then_some(body)
}

/// Every node at `point`, front first, whatever is locked or grouped.
pub fn all_at(document: &Document, point: DVec2, zoom: f64) -> Vec<RecordId> {
    let (mirror, tree) = (document.mirror(), document.mirror().tree());
    let Some(stage) = tree.stage() else { return Vec::new() };
    let mut markers = markers_in(document, stage, Rect::at(point).grown(MARKER_REACH / zoom));
    markers.sort_by(|a, b| a.1.distance(point).total_cmp(&b.1.distance(point)).then(b.0.cmp(&a.0)));
    let drawn =
        items_at(tree, stage, point, zoom).into_iter().filter_map(|id| mirror.record_of(id));
    let mut seen = rustc_hash::FxHashSet::default();
    let found = markers.into_iter().map(|(record, _)| record).chain(drawn);
    found.filter(|&id| seen.insert(id)).collect()
}

/// A click on a character means the character, not its shape. So a guide's line comes only before
/// scenery, and its inside comes last.
fn items_at(tree: &Tree, stage: &Stage, point: DVec2, zoom: f64) -> Vec<NodeId> {
    let (mut items, guides) =
        (stage.items_drawn_at(tree, point), stage.guides_at(point, GUIDE_REACH / zoom));
    let with = |wanted| guides.iter().filter(move |(_, hit)| *hit == wanted).map(|(id, _)| *id);
    let scenery = items.iter().position(|&id| stage.bounds(id).is_some_and(is_scenery));
    let scenery = scenery.unwrap_or(items.len());
    items.splice(scenery..scenery, with(GuideHit::Line));
    items.extend(with(GuideHit::Inside));
    items
}

/// The unlocked nodes with a picture, or a marker, wholly in `area`. Each may come more than once.
pub fn within(document: &Document, area: Rect) -> Vec<RecordId> {
    let (mirror, tree) = (document.mirror(), document.mirror().tree());
    let Some(stage) = tree.stage() else { return Vec::new() };
    let is_inside = |&id: &NodeId| {
        stage.local_bounds(id).is_some()
            && stage.bounds(id).is_some_and(|bounds| area.contains(bounds))
    };
    let drawn = stage
        .items_touching(area)
        .into_iter()
        .filter(is_inside)
        .filter_map(|id| mirror.record_of(id));
    let markers = markers_in(document, stage, area).into_iter().map(|(record, _)| record);
    let mut found: Vec<_> =
        drawn.chain(markers).filter_map(|id| picked_for(document, id)).collect();
    found.sort_unstable();
    found
}
