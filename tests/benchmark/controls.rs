//! A change to one label among 5,000 controls: its layout, and its new picture.

use anyhow::{Context, Result, ensure};
use pyssel::ui::{Control, GridContainer, HBoxContainer, Label, VBoxContainer};
use pyssel::{Library, NodeClass, NodeId, Tree, Tree2D, TreeOptions, registry};

use crate::report::{Samples, sample, timed};
use crate::workload::Workload;

pub const METRICS: &[&str] = &["label_change_ms", "label_change_grid_ms"];
const SIDE: u16 = 71;
const CHANGES: usize = 100;

pub fn change_label(_: &Workload) -> Result<Vec<Samples>> {
    // In rows, where the new text pushes the rest of its row along.
    let mut rows = tree();
    let (column, mut labels) = (add(&mut rows, None, VBoxContainer::default())?, Vec::new());
    for _ in 0..SIDE {
        let row = add(&mut rows, Some(column), HBoxContainer::default())?;
        for _ in 0..SIDE {
            labels.push(add(&mut rows, Some(row), Label::new("Label"))?);
        }
    }
    let in_rows = time_changes(rows, labels[labels.len() / 2])?;

    // In one container, which must look at every child again. The cells keep their width.
    let mut grid = tree();
    let all = add(&mut grid, None, GridContainer { columns: SIDE, ..GridContainer::default() })?;
    let cell = || Label::new("A much longer label");
    let labels = (0..SIDE * SIDE).map(|_| add(&mut grid, Some(all), cell()));
    let labels = labels.collect::<Result<Vec<_>>>()?;
    Ok([in_rows, time_changes(grid, labels[labels.len() / 2])?].concat())
}

fn time_changes(mut tree: Tree, label: NodeId) -> Result<Vec<Samples>> {
    let width = |tree: &Tree| tree.get::<Control>(label).map(|own| own.minimum_size().x);
    let mut count = 0;
    sample(|| {
        let mut total = 0.0;
        for _ in 0..CHANGES {
            count += 1;
            let (before, text) = (width(&tree), format!("{count}{}", [" coins", ""][count % 2]));
            tree.get_mut::<Label>(label).context("the label is gone")?.text = text;
            total += timed(|| tree.advance_tree(1.0 / 60.0).map(|()| tree.prepare_viewport()))?.1;
            ensure!(width(&tree) != before, "the label was not laid out");
        }
        Ok([total / CHANGES as f64])
    })
}

fn tree() -> Tree {
    Tree::new(Library::new(".", registry()), TreeOptions::default())
}

fn add(tree: &mut Tree, parent: Option<NodeId>, fields: impl NodeClass) -> Result<NodeId> {
    let id = tree.create(fields)?;
    tree.add_child(parent.unwrap_or(tree.root()), id)?;
    Ok(id)
}
