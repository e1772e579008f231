//! Reading and setting one value of a node, however deep it lies.

use pyssel::{Error, Handle, RecordId, Resource, Result, Symbol, Value};
use pyssel_document::{Document, Holder, Workspace};

/// The way from a node to one value that a field edits, through resources and lists.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Slot {
    pub steps: Vec<Step>,
    /// It starts at the running game's selected node, and not at the scene's.
    pub is_remote: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Step {
    Property(Symbol),
    Meta(Symbol),
    Item(usize),
}

impl Slot {
    pub fn then(&self, step: Step) -> Self {
        Self { steps: self.steps.iter().copied().chain([step]).collect(), ..*self }
    }

    /// As "Stats Health" or "Route 2", for screen readers and the undo menu.
    pub fn name(&self) -> String {
        let word = |step: &Step| match step {
            Step::Property(name) | Step::Meta(name) => crate::widgets::title_case(name.name()),
            Step::Item(index) => (index + 1).to_string(),
        };
        self.steps.iter().map(word).collect::<Vec<_>>().join(" ")
    }

    pub fn undo_label(&self) -> String {
        format!("Set {}", self.name())
    }

    pub fn read(&self, document: &mut Document, id: RecordId) -> Option<Value> {
        let (first, rest) = self.steps.split_first()?;
        within(top_value(document, Holder::Node(id), *first)?, rest)
    }

    /// For a part of a property of an instance's node, what its source scene has there.
    pub fn in_source(&self, document: &mut Document, id: RecordId) -> Option<Value> {
        let [Step::Property(name), rest @ ..] = &self.steps[..] else { return None };
        document.instance_of(id).filter(|_| !rest.is_empty() && !self.is_remote)?;
        let states = document.inspect(Holder::Node(id)).ok()?.properties;
        within(states.into_iter().find(|state| state.property.name == *name)?.default, rest)
    }

    /// Sets it in a node of the active scene, or with `None` reverts it.
    pub fn set(&self, workspace: &mut Workspace, id: RecordId, value: Option<Value>) -> Result<()> {
        let value = value.or_else(|| self.in_source(workspace.active_mut(), id));
        set_in_holder(workspace, Holder::Node(id), &self.steps, value)
    }
}

/// The part of `value` that `steps` lead to.
pub fn within(value: Value, steps: &[Step]) -> Option<Value> {
    steps.iter().try_fold(value, |value, step| match (value, step) {
        (Value::List(items), Step::Item(index)) => items.get(*index).cloned(),
        (Value::Ref(Handle::Resource(resource)), Step::Property(name)) => {
            Some(resource.get(resource.class().property(*name)?))
        }
        _ => None,
    })
}

fn top_value(document: &mut Document, holder: Holder, step: Step) -> Option<Value> {
    match (holder, step) {
        (_, Step::Property(name)) => document.property(holder, name),
        (Holder::Node(id), Step::Meta(name)) => {
            let mirror = document.mirror();
            let own = document.meta(id, name).map(|own| mirror.revive(own));
            own.or_else(|| mirror.tree()[mirror.node(id)?].meta(name).cloned())
        }
        _ => None,
    }
}

enum Outcome {
    /// A resource took the change, so what holds it stays as it is.
    InPlace,
    Becomes(Option<Value>),
}

fn set_in_holder(
    workspace: &mut Workspace,
    holder: Holder,
    steps: &[Step],
    value: Option<Value>,
) -> Result<()> {
    let (&first, rest) = steps.split_first().ok_or_else(gone)?;
    let old = match rest {
        [] => Value::Nil,
        _ => top_value(workspace.active_mut(), holder, first).ok_or_else(gone)?,
    };
    let Outcome::Becomes(new) = replaced(workspace, old, rest, value)? else { return Ok(()) };
    let document = workspace.active_mut();
    match (holder, first, new) {
        (_, Step::Property(name), Some(new)) => document.set_property(holder, name, new),
        (_, Step::Property(name), None) => document.unset_property(holder, name),
        (Holder::Node(id), Step::Meta(name), new) => document.set_meta(id, name, new),
        _ => Err(gone()),
    }
}

/// What becomes of `old` when it has `value` at the end of `steps`.
fn replaced(
    workspace: &mut Workspace,
    old: Value,
    steps: &[Step],
    value: Option<Value>,
) -> Result<Outcome> {
    match (old, steps) {
        (_, []) => Ok(Outcome::Becomes(value)),
        (Value::List(items), [Step::Item(index), rest @ ..]) => {
            let mut items = items.to_vec();
            let item = items.get(*index).cloned().ok_or_else(gone)?;
            let Outcome::Becomes(new) = replaced(workspace, item, rest, value)? else {
                return Ok(Outcome::InPlace);
            };
            items[*index] = new.ok_or_else(gone)?;
            Ok(Outcome::Becomes(Some(Value::List(items.into()))))
        }
        (Value::Ref(Handle::Resource(resource)), [Step::Property(name), rest @ ..]) => {
            if let Some(holder) = workspace.active().holder_of(&resource) {
                return set_in_holder(workspace, holder, steps, value).map(|()| Outcome::InPlace);
            }
            let is_in_file = workspace.edits_in_file(&resource)?;
            let Outcome::Becomes(new) =
                replaced(workspace, resource.property(*name)?, rest, value)?
            else {
                return Ok(Outcome::InPlace);
            };
            if is_in_file {
                return workspace.set_in_file(&resource, *name, new).map(|()| Outcome::InPlace);
            }
            // It is a default, or a source scene's, so this scene gets a copy of its own.
            let default = || Resource::of_class(resource.class()).property(*name);
            let new = new.map_or_else(default, Ok)?;
            if new == resource.property(*name)? {
                return Ok(Outcome::InPlace);
            }
            let copy = copy_of(&resource)?;
            copy.set_property(*name, new)?;
            Ok(Outcome::Becomes(Some(Value::Ref(Handle::Resource(copy)))))
        }
        _ => Err(gone()),
    }
}

fn gone() -> Error {
    Error::new("that value is no longer there")
}

/// A new embedded resource with the same properties.
pub fn copy_of(resource: &Resource) -> Result<Resource> {
    let copy = Resource::of_class(resource.class());
    resource
        .saved_fields()
        .iter()
        .try_for_each(|(name, value)| copy.set_property(*name, value.clone()))?;
    Ok(copy)
}
