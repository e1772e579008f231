//! One value that is set in the game and not in its scene.

use pyssel_scene::{Color, Error, Handle, Library, Resource, Result, Symbol, Tree, Value};
use rustc_hash::FxHashMap;

use crate::{Address, Change, Edit};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Step {
    Property(Symbol),
    Meta(Symbol),
    Item(usize),
    /// One part of a vector, so that the other stays the game's.
    Axis(usize),
    /// A colour but for its alpha, which games often fade.
    Hue,
    Alpha,
}

impl Step {
    /// The parts of `value` that are tuned apart, if it has any.
    pub fn parts_of(value: &Value) -> Vec<(Self, Value)> {
        match *value {
            Value::Vector(vector) => {
                Vec::from([0, 1].map(|axis| (Self::Axis(axis), Value::Double(vector[axis]))))
            }
            Value::Color(color) => vec![
                (Self::Hue, Value::Color(Color { a: 1.0, ..color })),
                (Self::Alpha, Value::Double(color.a.into())),
            ],
            _ => Vec::new(),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Tuning {
    pub node: Address,
    /// Where a scene could keep it. A node that code made has no such place, nor has a field.
    pub home: Option<Address>,
    /// From the node to the value, through resources and lists.
    pub way: Vec<Step>,
    /// What the game had there.
    pub before: Value,
    pub value: Value,
}

impl Tuning {
    pub(crate) fn is_of_same_value(&self, other: &Self) -> bool {
        (&self.node, &self.way) == (&other.node, &other.way)
    }

    /// One for each value, from what it first was to what it last became, the latest last.
    /// Their nodes are named as the last edit leaves them.
    pub(crate) fn latest<'a>(changes: impl Iterator<Item = &'a Change>) -> Vec<Self> {
        let mut latest = Vec::<Self>::new();
        for change in changes {
            if let Change::Edit(edit) = change {
                latest.iter_mut().for_each(|tuning| tuning.follow(edit));
            }
            let Some(tuning) = change.as_tuning() else { continue };
            let earlier = latest.extract_if(.., |other| other.is_of_same_value(tuning)).next();
            let before = earlier.map_or_else(|| tuning.before.clone(), |earlier| earlier.before);
            latest.push(Self { before, ..tuning.clone() });
        }
        latest
    }

    pub(crate) fn follow(&mut self, edit: &Edit) {
        for Address { scene, path } in self.home.iter_mut().chain([&mut self.node]) {
            edit.follow(scene, path);
        }
    }

    /// What the scene's own value becomes when this is kept: nothing of it comes from the game.
    pub fn kept_in(&self, authored: Value, library: &Library) -> Result<Value> {
        let value = value_for(library, &self.value);
        match (self.way.last(), &self.before, &value, authored) {
            (Some(&part @ (Step::Axis(_) | Step::Hue | Step::Alpha)), .., authored) => {
                replaced(authored, &[part], value)
            }
            (_, Value::List(before), Value::List(after), Value::List(authored)) => {
                Ok(rearranged(&authored, before, after))
            }
            _ => Ok(value),
        }
    }

    /// Does nothing if the node is not there, as a replay after an edit may not have it.
    pub(crate) fn apply(&self, tree: &mut Tree) -> Result<()> {
        let Some(id) = self.node.find(tree) else { return Ok(()) };
        let (class, value) = (tree[id].class(), value_for(tree.library(), &self.value));
        match self.way.split_first() {
            Some((Step::Meta(name), rest)) => {
                let old = tree[id].meta(*name).cloned().unwrap_or_default();
                tree.set_meta(id, *name, replaced(old, rest, value)?)
            }
            Some((Step::Property(name), rest)) => super::change_properties(tree, id, |tree| {
                let property = class.state().find(|own| own.name == *name).ok_or_else(gone)?;
                let new = replaced(property.get(tree[id].object()), rest, value)?;
                property.set(class.name, tree.object_mut(id), new)
            }),
            _ => Err(gone()),
        }
    }
}

/// `old`, with `value` at the end of `way`. A resource on the way is changed in place.
fn replaced(old: Value, way: &[Step], value: Value) -> Result<Value> {
    match (old, way) {
        (_, []) => Ok(value),
        (Value::Vector(mut vector), [Step::Axis(axis @ (0 | 1))]) => {
            vector[*axis] = value.as_real().ok_or_else(gone)?;
            Ok(Value::Vector(vector))
        }
        (Value::Color(Color { a, .. }), [Step::Hue]) if let Value::Color(hue) = value => {
            Ok(Value::Color(Color { a, ..hue }))
        }
        (Value::Color(color), [Step::Alpha]) => {
            Ok(Value::Color(Color { a: value.as_real().ok_or_else(gone)? as f32, ..color }))
        }
        (Value::List(items), [Step::Item(index), rest @ ..]) if *index < items.len() => {
            let mut items = items.to_vec();
            items[*index] = replaced(items[*index].clone(), rest, value)?;
            Ok(Value::List(items.into()))
        }
        (Value::Ref(Handle::Resource(resource)), [Step::Property(name), rest @ ..]) => {
            resource.set_property(*name, replaced(resource.property(*name)?, rest, value)?)?;
            Ok(Value::Ref(Handle::Resource(resource)))
        }
        _ => Err(gone()),
    }
}

/// `authored`, with items added, removed and moved as they were from `before` to `after`.
fn rearranged(authored: &[Value], before: &[Value], after: &[Value]) -> Value {
    let mut unclaimed: Vec<_> = before.iter().enumerate().collect();
    let items = after.iter().filter_map(|item| {
        match unclaimed.iter().position(|(_, old)| old.matches_default(item)) {
            Some(found) => authored.get(unclaimed.remove(found).0),
            None => Some(item),
        }
    });
    Value::List(items.chain(authored.iter().skip(before.len())).cloned().collect())
}

fn gone() -> Error {
    Error::new("the tuned value is no longer there")
}

/// A value that shares nothing with where it came from: its files are `library`'s, and its embedded
/// resources are copies.
pub(crate) fn value_for(library: &Library, value: &Value) -> Value {
    let own = |resource: &Resource| library.load_resource(resource.path()?.as_str()).ok();
    copy(value, &own, &mut FxHashMap::default())
}

/// A value for another thread to look at. Its resources are copies, and its nodes are their paths.
pub(crate) fn detached(tree: &Tree, value: &Value) -> Value {
    let named = tree.without_freed(value.clone()).map_refs(|handle| match handle {
        Handle::Node(id) => Value::String(Address::of(tree, *id).to_string().into()),
        Handle::Resource(_) => Value::Ref(handle.clone()),
    });
    copy(&named, &|_| None, &mut FxHashMap::default())
}

/// `copies` has `None` for a resource that is being copied, which is where a ring is cut.
fn copy(
    value: &Value,
    own: &dyn Fn(&Resource) -> Option<Resource>,
    copies: &mut FxHashMap<usize, Option<Resource>>,
) -> Value {
    value.map_refs(|handle| {
        let Handle::Resource(resource) = handle else { return Value::Nil };
        let is_fixed = resource.class().properties.is_empty();
        let known = own(resource).or_else(|| is_fixed.then(|| resource.clone())).map(Some);
        let made =
            known.or_else(|| copies.get(&resource.identity()).cloned()).unwrap_or_else(|| {
                copies.insert(resource.identity(), None);
                let made = resource.copy_with(|value| copy(value, own, copies));
                copies.insert(resource.identity(), Some(made.clone()));
                Some(made)
            });
        made.map_or(Value::Nil, |made| Value::Ref(Handle::Resource(made)))
    })
}
