use pyssel::{Error, Handle, Resource, Result, Symbol, Value};
use pyssel_document::{Document, Holder};

/// The way from a node to one value that a field edits, through resources and lists.
#[derive(Debug, Clone, Hash)]
pub struct Slot {
    pub holder: Holder,
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone, Copy, Hash)]
pub enum Step {
    Property(Symbol),
    Item(usize),
}

impl Slot {
    pub fn of(holder: Holder) -> Self {
        Self { holder, steps: Vec::new() }
    }

    pub fn then(&self, step: Step) -> Self {
        Self { holder: self.holder, steps: self.steps.iter().copied().chain([step]).collect() }
    }

    /// As "Stats Health" or "Route 2", for screen readers and the undo menu.
    pub fn name(&self) -> String {
        let word = |step: &Step| match step {
            Step::Property(name) => crate::widgets::title_case(name.name()),
            Step::Item(index) => (index + 1).to_string(),
        };
        self.steps.iter().map(word).collect::<Vec<_>>().join(" ")
    }

    pub fn undo_label(&self) -> String {
        format!("Set {}", self.name())
    }

    pub fn set(&self, document: &mut Document, value: Value) -> Result<()> {
        set_in_holder(document, self.holder, &self.steps, value)
    }
}

fn set_in_holder(
    document: &mut Document,
    holder: Holder,
    steps: &[Step],
    value: Value,
) -> Result<()> {
    let [Step::Property(name), rest @ ..] = steps else { return Err(gone()) };
    let old = document.property(holder, *name).ok_or_else(gone)?;
    match replaced(document, old, rest, value)? {
        Some(new) => document.set_property(holder, *name, new),
        None => Ok(()),
    }
}

/// `old` with `value` at the end of `steps`, or `None` if that was changed in place.
fn replaced(
    document: &mut Document,
    old: Value,
    steps: &[Step],
    value: Value,
) -> Result<Option<Value>> {
    match (old, steps) {
        (_, []) => Ok(Some(value)),
        (Value::List(items), [Step::Item(index), rest @ ..]) => {
            let mut items = items.to_vec();
            let item = items.get(*index).cloned().ok_or_else(gone)?;
            Ok(replaced(document, item, rest, value)?.map(|item| {
                items[*index] = item;
                Value::List(items.into())
            }))
        }
        (Value::Ref(Handle::Resource(resource)), [Step::Property(name), rest @ ..]) => {
            if let Some(holder) = document.holder_of(&resource) {
                return set_in_holder(document, holder, steps, value).map(|()| None);
            }
            // It is a default, or a source scene's, so this scene gets a copy of its own.
            let copy = copy_of(&resource)?;
            if let Some(new) = replaced(document, resource.property(*name)?, rest, value)? {
                copy.set_property(*name, new)?;
            }
            Ok(Some(Value::Ref(Handle::Resource(copy))))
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
