//! The record of a conflict. It is a property of the node or resource in question, so it survives
//! as any unknown one does, its references follow renames, and its resources stay in the file.

use std::fmt;

use pyssel_scene::file::CONFLICTS;
use pyssel_scene::{Fields, Link, ProjectPath, RecordKind, Records, Stored, Symbol, Value};

use super::values::{cells, items, list, row_key};
use super::wording::{counted, describe, holder_name};
use crate::Holder;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Ours,
    Theirs,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Topic {
    Property,
    Meta,
    /// The values have only the cells in question.
    Cells,
    Row,
    Name,
    Class,
    Parent,
    /// Of its children.
    Order,
    /// One value is `:deleted`, and the other `:changed`.
    Node,
}

/// `(:list topic name (:list :ours value) (:list :theirs value))`, less what it lacks.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Conflict {
    pub topic: Topic,
    pub name: Option<Symbol>,
    /// By [`Side`].
    pub values: [Option<Stored>; 2],
}

/// A conflict as it is shown to be chosen from.
#[derive(Debug, Clone)]
pub struct Choice {
    /// The node, the resource or the file.
    pub place: String,
    pub topic: String,
    /// By [`Side`].
    pub values: [String; 2],
    pub(crate) held: Held,
}

#[derive(Debug, Clone)]
pub(crate) enum Held {
    /// In a resource file, or else in the active scene.
    Records(Option<ProjectPath>, Holder, Conflict),
    /// By the setting's key.
    Project(String),
}

const SIDES: [&str; 2] = ["ours", "theirs"];

fn keyword(name: &str) -> Stored {
    Value::Symbol(Symbol::keyword(name))
}

pub(super) fn record_conflicts(fields: &mut Fields<Stored>, conflicts: &[Conflict]) {
    if !conflicts.is_empty() {
        let earlier = items(fields.get(CONFLICTS.into())).unwrap_or_default().iter().cloned();
        let all = earlier.chain(conflicts.iter().map(Conflict::to_value)).collect();
        fields.set(CONFLICTS.into(), list(all));
    }
}

/// The conflicts that a scene or a resource file holds.
pub(crate) fn choices_in(records: &Records, file: Option<&ProjectPath>) -> Vec<Choice> {
    let (name, mut choices) = (Symbol::keyword(CONFLICTS), Vec::new());
    let nodes = records.descendants(records.root()).map(Holder::Node);
    for holder in nodes.chain(records.resources.keys().map(|&number| Holder::Resource(number))) {
        let rows = holder.fields(records).and_then(|fields| items(fields.get(name)));
        for conflict in rows.unwrap_or_default().iter().filter_map(Conflict::from_value) {
            let mut choice = conflict.choice(records, holder);
            if let Some(file) = file {
                choice.place = format!("{file}: {}", choice.place);
            }
            choices.push(Choice { held: Held::Records(file.cloned(), holder, conflict), ..choice });
        }
    }
    choices
}

impl Conflict {
    pub(super) fn new(topic: Topic, name: Option<Symbol>, values: [Option<Stored>; 2]) -> Self {
        Self { topic, name, values }
    }

    pub(super) fn of_kinds(kinds: [RecordKind; 2]) -> Self {
        let values = kinds.map(|kind| match kind {
            RecordKind::Class(class) => Some(Value::Symbol(class)),
            RecordKind::Instance(number) => Some(Value::Ref(Link::Resource(number))),
            RecordKind::Change => None,
        });
        Self::new(Topic::Class, None, values)
    }

    fn to_value(&self) -> Stored {
        let sides = SIDES.iter().zip(&self.values).map(|(side, value)| {
            Value::List([keyword(side)].into_iter().chain(value.clone()).collect())
        });
        let head = [keyword(self.topic.into())].into_iter().chain(self.name.map(Value::Symbol));
        Value::List(head.chain(sides).collect())
    }

    fn from_value(row: &Stored) -> Option<Self> {
        let [Value::Symbol(topic), name @ .., ours, theirs] = items(Some(row))? else {
            return None;
        };
        let name = if let [Value::Symbol(name)] = name { Some(*name) } else { None };
        let values = [ours, theirs].map(|side| items(Some(side))?.get(1).cloned());
        Some(Self::new(topic.name().parse().ok()?, name, values))
    }

    /// Takes the record out of its holder's properties and, if it is about one of those, gives
    /// that a side's value.
    pub fn settle(&self, fields: &mut Fields<Stored>, side: Side) {
        let mut rows = items(fields.get(CONFLICTS.into())).unwrap_or_default().to_vec();
        rows.retain(|row| Self::from_value(row).as_ref() != Some(self));
        fields.set(CONFLICTS.into(), list(rows));
        let (Some(name), chosen) = (self.name, self.values[side as usize].clone()) else { return };
        let value = match self.topic {
            Topic::Property => chosen,
            Topic::Cells => {
                let painted = |value: Option<&Stored>| cells(value).unwrap_or_default();
                let (mut layer, chosen) = (painted(fields.get(name)), painted(chosen.as_ref()));
                for contested in self.values.iter().map(|value| painted(value.as_ref())) {
                    layer.extend(contested.iter().map(|(at, _)| (at, chosen.get(at))));
                }
                Some(Value::Cells(layer))
            }
            Topic::Row => {
                let mut rows = items(fields.get(name)).unwrap_or_default().to_vec();
                let key = self.row_key();
                let place = rows.iter().position(|row| row_key(row) == key);
                rows.splice(place.map_or(rows.len()..rows.len(), |at| at..at + 1), chosen);
                list(rows)
            }
            _ => return,
        };
        fields.set(name, value);
    }

    fn row_key(&self) -> Option<String> {
        self.values.iter().flatten().find_map(row_key)
    }

    pub(super) fn choice(&self, records: &Records, holder: Holder) -> Choice {
        let name = self.name.map_or("", Symbol::name);
        let mut values = self.values.each_ref().map(|value| describe(records, value.as_ref()));
        let topic = match self.topic {
            Topic::Property => name.into(),
            Topic::Meta => format!("metadata {name}"),
            Topic::Row => format!("{name} at {}", self.row_key().unwrap_or_default()),
            Topic::Cells => {
                let sides =
                    self.values.each_ref().map(|own| cells(own.as_ref()).unwrap_or_default());
                let mut all = sides[0].clone();
                all.extend(sides[1].iter());
                let (first, _) = all.bounds().unwrap_or_default();
                values = sides.map(|side| super::wording::describe_cells(&side, &all));
                format!("{} from {}, {}", counted(all.len(), "cell"), first.x, first.y)
            }
            Topic::Order => "order of children".into(),
            Topic::Node => {
                values = values.map(|word| word.trim_start_matches(':').into());
                "the node".into()
            }
            Topic::Name | Topic::Class | Topic::Parent => <&str>::from(self.topic).into(),
        };
        let held = Held::Records(None, holder, self.clone());
        Choice { place: holder_name(records, holder), topic, values, held }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { place, topic, values: [ours, theirs], .. } = self;
        write!(f, "{place}: {topic}: ours is {ours}, theirs is {theirs}")
    }
}
