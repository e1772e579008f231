//! Moves that need no drag: aligning, distributing, and moving a node's pivot.

use pyssel::{DVec2, Hint, RecordId, Rect, Result, Tree2D, Value, refuse};
use pyssel_document::{Document, Holder, Posed, tidy};
use rustc_hash::FxHashMap;

use super::bounds::Bounds;

/// The selected nodes that a move acts on. There is at least one.
pub fn movable(document: &mut Document) -> Result<Vec<Posed>> {
    let mut tops = document.selection.tops(document.records());
    if tops.is_empty() {
        refuse!("select a node first");
    }
    tops.retain(|&id| !document.is_locked(id));
    if tops.is_empty() {
        refuse!("the selection is locked");
    }
    let nodes = document.take_poses(&tops);
    if nodes.is_empty() && tops.iter().any(|&id| document.control(id).is_some()) {
        refuse!("{}", Document::CONTAINED);
    } else if nodes.is_empty() {
        refuse!("nothing that is selected has a position to change");
    }
    Ok(nodes)
}

/// Lines up the nodes' boxes at `share` of the way along `axis`: 0, ½ or 1.
pub fn align(document: &mut Document, axis: usize, share: f64) -> Result<()> {
    rearrange(document, "Align", axis, |boxes| {
        let Some(whole) =
            boxes.iter().map(|(_, rect)| *rect).reduce(Rect::union).filter(|_| boxes.len() > 1)
        else {
            refuse!("select two or more nodes to align");
        };
        let stop = |rect: Rect| rect.min[axis] + rect.size()[axis] * share;
        Ok(boxes.iter().map(|&(id, rect)| (id, stop(whole) - stop(rect))).collect())
    })
}

/// Makes the gaps between the nodes' boxes equal. The first and the last stay.
pub fn distribute(document: &mut Document, axis: usize) -> Result<()> {
    rearrange(document, "Distribute", axis, |mut boxes| {
        boxes.sort_by(|a, b| a.1.centre()[axis].total_cmp(&b.1.centre()[axis]));
        let [(_, first), _, .., (_, last)] = boxes[..] else {
            refuse!("select three or more nodes to distribute");
        };
        let filled: f64 = boxes.iter().map(|(_, rect)| rect.size()[axis]).sum();
        let gap = (last.max[axis] - first.min[axis] - filled) / (boxes.len() - 1) as f64;
        let mut next = first.min[axis];
        let place = |&(id, rect): &(RecordId, Rect)| {
            let shift = next - rect.min[axis];
            next += rect.size()[axis] + gap;
            (id, shift)
        };
        Ok(boxes.iter().map(place).collect())
    })
}

/// `plan` is given each node's box, and says how far along `axis` each goes.
fn rearrange(
    document: &mut Document,
    label: &str,
    axis: usize,
    plan: impl FnOnce(Vec<(RecordId, Rect)>) -> Result<FxHashMap<RecordId, f64>>,
) -> Result<()> {
    let nodes = movable(document)?;
    document.tree_mut().prepare_viewport();
    let measure = |node: &Posed| Some((node.id, Bounds::of_node(document, node.id)?.in_world()));
    let shifts = plan(nodes.iter().filter_map(measure).collect())?;
    let shift = |node: &Posed| DVec2::AXES[axis] * shifts.get(&node.id).unwrap_or(&0.0);
    document
        .transact(label, |document| document.set_poses(&nodes, |node| node.shifted(shift(node))))
}

/// Moves the one selected node's origin to a point in the world, and leaves its picture and its
/// children where they are. Returns `false`, and changes nothing, if there are several nodes or the
/// picture is tied to the origin.
pub fn move_origin(document: &mut Document, to: DVec2) -> Result<bool> {
    let nodes = movable(document)?;
    let [Posed { id, .. }] = nodes[..] else { return Ok(false) };
    let (mirror, tree) = (document.mirror(), document.mirror().tree());
    let (Some(node), Some(stage)) = (mirror.node(id), tree.stage()) else { return Ok(false) };
    let transform = stage.transform(node).unwrap_or_default();
    let offset = tree[node].class().properties.iter().find(|p| p.hint == Some(Hint::Offset));
    let has_parts =
        tree.children_with_internal(node).any(|child| mirror.record_of(child) == Some(id));
    let local = transform.inverse().transform_point2(to);
    if has_parts || offset.is_none() && stage.local_bounds(node).is_some() || !local.is_finite() {
        return Ok(false);
    }
    let (children, shift) =
        (Vec::from_iter(document.shown_children(id)), to - transform.translation);
    let children = document.take_poses(&children);
    document.transact("Move Pivot", |document| {
        if let Some(offset) = offset
            && let Some(Value::Vector(was)) = document.property(Holder::Node(id), offset.name)
        {
            document.set_property(
                Holder::Node(id),
                offset.name,
                Value::Vector((was - local).map(tidy)),
            )?;
        }
        document.set_poses(&nodes, |node| node.shifted(shift))?;
        document.set_poses(&children, |child| child.shifted(-shift))?;
        Ok(true)
    })
}
