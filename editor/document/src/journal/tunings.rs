//! Tuned values as text. Only those that a scene could keep are worth bringing back.

use pyssel_replay::{Address, Step, Tuning};
use pyssel_scene::{Error, ProjectPath, Result, Symbol};
use serde::{Deserialize, Serialize};

use crate::Document;

#[derive(Serialize, Deserialize)]
struct Spelt {
    scene: Option<String>,
    node: String,
    way: Vec<SpeltStep>,
    /// What the game had, and what it was tuned to, as scene files spell them.
    values: [String; 2],
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SpeltStep {
    Property(String),
    Meta(String),
    Item(usize),
    Axis(usize),
    Hue,
    Alpha,
}

/// Tuned values hold no nodes, so any `scene` can spell them.
pub(super) fn spell(tunings: &[Tuning], scene: &Document) -> Option<String> {
    let spell_one = |tuning: &Tuning| {
        let (home, root) = (tuning.home.as_ref()?, scene.records().root());
        let way = tuning.way.iter().map(|step| match *step {
            Step::Property(name) => SpeltStep::Property(name.name().into()),
            Step::Meta(name) => SpeltStep::Meta(name.as_str().into()),
            Step::Item(index) => SpeltStep::Item(index),
            Step::Axis(axis) => SpeltStep::Axis(axis),
            Step::Hue => SpeltStep::Hue,
            Step::Alpha => SpeltStep::Alpha,
        });
        let before = scene.value_to_text(root, &tuning.before).unwrap_or_else(|_| "nil".into());
        Some(Spelt {
            scene: home.scene.as_ref().map(ProjectPath::to_string),
            node: home.path.clone(),
            way: way.collect(),
            values: [before, scene.value_to_text(root, &tuning.value).ok()?],
        })
    };
    let all: Vec<_> = tunings.iter().filter_map(spell_one).collect();
    (!all.is_empty()).then(|| serde_json::to_string(&all).expect("it is only strings and numbers"))
}

pub(super) fn read(text: &str, scene: &Document) -> Result<Vec<Tuning>> {
    let read_one = |spelt: Spelt| {
        let way = spelt.way.into_iter().map(|step| match step {
            SpeltStep::Property(name) => Step::Property(Symbol::keyword(&name)),
            SpeltStep::Meta(name) => Step::Meta(name.as_str().into()),
            SpeltStep::Item(index) => Step::Item(index),
            SpeltStep::Axis(axis) => Step::Axis(axis.min(1)),
            SpeltStep::Hue => Step::Hue,
            SpeltStep::Alpha => Step::Alpha,
        });
        let file = spelt.scene.as_deref().map(ProjectPath::new).transpose()?;
        let node = Address { scene: file, path: spelt.node };
        let [before, value] =
            spelt.values.map(|text| scene.value_from_text(scene.records().root(), &text));
        Ok(Tuning {
            home: Some(node.clone()),
            node,
            way: way.collect(),
            before: before?,
            value: value?,
        })
    };
    let all: Vec<Spelt> = serde_json::from_str(text)
        .map_err(|error| Error::new(format!("it is damaged: {error}")))?;
    all.into_iter().map(read_one).collect()
}
