//! What an editor does to a running game.

mod edit;
mod moves;
mod pairing;
mod patching;
mod tuning;

use std::sync::Arc;

use pyssel_scene::{NodeId, Registry, Result, Tree, Value};

pub use self::edit::Edit;
pub use self::tuning::{Step, Tuning};
pub(crate) use self::tuning::{detached, value_for};
use crate::Sources;

#[derive(Clone)]
pub enum Change {
    /// Of a scene or a resource file.
    Edit(Arc<Edit>),
    /// Of one value in the game alone.
    Tune(Arc<Tuning>),
    /// The classes, after a script was saved.
    Reload(Arc<Registry>),
    Console(Arc<str>),
}

impl Change {
    pub(crate) fn lasts(&self) -> bool {
        !matches!(self, Self::Console(_))
    }

    pub(crate) fn as_tuning(&self) -> Option<&Tuning> {
        if let Self::Tune(tuning) = self { Some(tuning) } else { None }
    }

    /// Becomes itself and then `next`, if one change can be both.
    pub(crate) fn absorb(&mut self, next: &Self) -> bool {
        match (self, next) {
            (Self::Edit(own), Self::Edit(next)) => Arc::make_mut(own).absorb(next),
            (Self::Tune(own), Self::Tune(next)) if own.is_of_same_value(next) => {
                *own = Arc::new(Tuning { before: own.before.clone(), ..(**next).clone() });
                true
            }
            _ => false,
        }
    }
}

pub(crate) fn apply(tree: &mut Tree, sources: &mut Sources, change: &Change) -> Result<()> {
    match change {
        Change::Edit(edit) => edit.apply(tree, sources),
        Change::Tune(tuning) => tuning.apply(tree),
        Change::Reload(registry) => {
            sources.registry = registry.clone();
            tree.redefine(registry.clone());
            Ok(())
        }
        Change::Console(line) => evaluate_and_print(tree, line),
    }
}

pub fn evaluate_and_print(tree: &mut Tree, line: &str) -> Result<()> {
    let values = pyssel_script::evaluate(tree, None, line)?;
    if !values.is_empty() {
        tree.print(values.join(", "));
    }
    Ok(())
}

/// Changes a node's properties, and with them what its `init` works out from those. The rest of its
/// state stays as the game has made it.
fn change_properties(
    tree: &mut Tree,
    id: NodeId,
    change: impl FnOnce(&mut Tree) -> Result<()>,
) -> Result<()> {
    let class = tree.entry(id)?.class();
    let worked_out = |tree: &Tree| -> Result<Vec<Value>> {
        let Some(init) = class.callbacks.init else { return Ok(Vec::new()) };
        let mut fresh = (class.construct)();
        for property in &class.properties {
            property.set(class.name, &mut *fresh, property.get(tree[id].object()))?;
        }
        init(&mut *fresh)?;
        Ok(class.fields.iter().map(|field| field.get(&*fresh)).collect())
    };
    let before = worked_out(tree).unwrap_or_default();
    change(tree)?;
    if class.fields.is_empty() {
        // A Rust class keeps its state to itself.
        tree.reinitialize(id)?;
    }
    for (index, new) in worked_out(tree)?.into_iter().enumerate() {
        if !before.get(index).is_some_and(|old| old.matches_default(&new)) {
            class.fields[index].set(class.name, tree.object_mut(id), new)?;
        }
    }
    // The new value may be the mending of what stopped it.
    tree.resume_node(id)
}
