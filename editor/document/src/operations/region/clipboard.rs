//! A region as scene text, and back.
//!
//! It is the text of copied nodes, among which are the layers with the region's cells alone. The
//! root's `:region` has the area's corners, and then for each child where it came from.

use glam::{DAffine2, DVec2};
use pyssel_scene::{Cells, Error, NodeLink, RecordId, Records, Result, Stored, Value};
use pyssel_scene_2d::Rect;
use rustc_hash::FxHashMap;

use super::Slice;
use super::layer::Layer;
use super::survey::Survey;
use crate::operations::clipboard::text_of;
use crate::{Cut, Document, Holder, TileLayer};

const REGION: &str = "region";

pub fn is_region_text(text: &str) -> bool {
    text.contains(":clipboard t") && text.contains(":region (:list")
}

/// A region that is in the scene, at the place that it had in its own, and is yet to be carried.
pub struct Pasted {
    pub slice: Slice,
    /// The names of the layers that the scene had no match for.
    pub new_layers: Vec<String>,
    /// How many references and connections lead to no node of this scene.
    pub lost: usize,
}

/// Where a copied node or layer was.
struct Source {
    parent: String,
    /// To the world, from the parent's space, or from a layer's own.
    space: [DAffine2; 2],
    /// Tells a layer's tile set from others.
    tile_set: Option<String>,
}

impl Document {
    pub fn copy_region(&mut self, area: Rect) -> Result<String> {
        let Survey { layers, wholes, .. } = Survey::of(self, area);
        let mut records = self.records().clone();
        let mut entries = vec![Value::Vector(area.min), Value::Vector(area.max)];
        let mut tops = Vec::new();
        for layer in layers {
            let cells = layer.split_off(&mut layer.cells.clone(), area);
            if !cells.is_empty() {
                records[layer.id].children.clear();
                records[layer.id].fields.set("cells".into(), Some(Value::Cells(cells)));
                tops.push((layer.id, layer.to_world, Some(self.tile_set_mark(layer.id))));
            }
        }
        tops.extend(wholes.into_iter().map(|id| (id, DAffine2::IDENTITY, None)));
        if tops.is_empty() {
            return Err(Error::new("there is nothing in the region to copy"));
        }
        let ids: Vec<_> = tops.iter().map(|top| top.0).collect();
        for (id, own, tile_set) in tops {
            self.check_own(id, "copied")?;
            let parent = records[id].parent.map_or(".".into(), |parent| records.path_of(parent));
            entries
                .push(Source { parent, space: [self.parent_transform(id), own], tile_set }.write());
        }
        text_of(&records, &ids, Some((REGION.into(), Value::List(entries.into()))))
    }

    /// Copies and deletes.
    pub fn cut_region(&mut self, area: Rect) -> Result<Cut> {
        let text = self.copy_region(area)?;
        let cut = self.cut_of(&self.nodes_in_region(area), text);
        self.transact("Cut Region", |document| document.delete_region(area).map(|_| cut))
    }

    /// Within an open gesture. `corner` is a place on this scene's grid where the region may go.
    /// Nodes go under the nodes of their old parents' paths, or else under the root.
    pub fn paste_region(&mut self, text: &str, corner: DVec2, cut: Option<&Cut>) -> Result<Pasted> {
        let (from, tops) = self.read_pasted(text)?;
        let (area, sources) = read(&from)
            .filter(|(_, sources)| sources.len() == tops.len())
            .ok_or_else(|| Error::new("the clipboard's region is damaged"))?;
        let was_cut = cut.filter(|cut| cut.text == text && self.is_move(cut));
        let layers = Survey::layers_of(self);
        let marks: Vec<_> = layers.iter().map(|layer| Some(self.tile_set_mark(layer.id))).collect();
        let mut lifted: Vec<_> =
            layers.into_iter().map(|layer| layer.lift(Rect::default(), false)).collect();
        let (mut matches, mut added) = (FxHashMap::default(), Vec::new());
        for (&top, source) in tops.iter().zip(&sources) {
            let fits = |index: &usize| {
                marks[*index] == source.tile_set
                    && lifted[*index].cells.is_empty()
                    && lifted[*index].layer.steps(source.space[1], corner - area.min).is_some()
            };
            let fitting: Vec<_> = (0..lifted.len()).filter(fits).collect();
            let is_namesake =
                |index: &&usize| self.name_of(lifted[**index].layer.id) == from[top].name;
            let is_only =
                || sources.iter().filter(|other| other.tile_set == source.tile_set).count() == 1;
            let only = || fitting.first().filter(|_| fitting.len() == 1 && is_only());
            match fitting.iter().find(is_namesake).or_else(only) {
                Some(&index) => {
                    (lifted[index].cells, lifted[index].from) =
                        (cells_of(&from, top), source.space[1]);
                    matches.insert(top, NodeLink::from(lifted[index].layer.id));
                }
                None => added.push((top, source)),
            }
        }
        let places: Vec<_> =
            added.iter().map(|(top, source)| (*top, self.record_at_path(&source.parent))).collect();
        let (pasted, lost) =
            self.add_from(&from, &places, |link| matches.get(&link.record).cloned())?;
        let (mut new_layers, mut nodes) = (Vec::new(), Vec::new());
        for (&id, (top, source)) in pasted.iter().zip(&added) {
            self.stay_in_world(&[(id, source.space[0])])?;
            if source.tile_set.is_none() {
                nodes.push(id);
                continue;
            }
            if let Some(TileLayer { catalog, cells, .. }) = self.tile_layer(id) {
                let mut fitted = cells.clone();
                Layer { id, to_world: source.space[1], catalog, cells }.heal(&mut fitted, area);
                self.set_cells(id, fitted)?;
            }
            let later = tops.iter().skip_while(|other| *other != top);
            let in_front: Vec<_> = later.filter_map(|top| Some(matches.get(top)?.record)).collect();
            let others = lifted.iter().map(|lifted| lifted.layer.id).chain(new_layers.clone());
            self.put_among_layers(id, &in_front, &others.collect::<Vec<_>>());
            new_layers.push(id);
        }
        was_cut.into_iter().for_each(|cut| self.lead_back(cut, &nodes));
        let mut survey = Survey::of_all_in(self, &nodes);
        survey.movers.extend(&new_layers);
        self.selection = nodes.into_iter().collect();
        let slice = Slice { area, layers: lifted, ..self.slice_of(survey, false) };
        let new_layers = new_layers.iter().map(|&id| self.name_of(id).into()).collect();
        Ok(Pasted { slice, new_layers, lost })
    }

    /// The same for one file, and for embedded tile sets that say the same.
    fn tile_set_mark(&mut self, layer: RecordId) -> String {
        let set = self.property(Holder::Node(layer), "tile-set").unwrap_or_default();
        format!(
            "{:016x}",
            crate::merging::digest(self.value_to_text(layer, &set).unwrap_or_default())
        )
    }

    fn record_at_path(&self, path: &str) -> RecordId {
        let root = self.records.root();
        let node = self.mirror.find(&NodeLink { record: root, rest: path.into() });
        node.and_then(|node| self.mirror.own_record(node)).unwrap_or(root)
    }

    /// Behind the layers that it was behind, or else just in front of the others, where it hides no node.
    fn put_among_layers(&mut self, new: RecordId, in_front: &[RecordId], all: &[RecordId]) {
        self.rearrange(&[new], |children| {
            children.retain(|&id| id != new);
            let after_all =
                || children.iter().rposition(|id| all.contains(id)).map_or(0, |last| last + 1);
            let place =
                children.iter().position(|id| in_front.contains(id)).unwrap_or_else(after_all);
            children.insert(place, new);
        });
    }
}

fn cells_of(records: &Records, layer: RecordId) -> Cells {
    match records[layer].fields.get("cells".into()) {
        Some(Value::Cells(cells)) => cells.clone(),
        _ => Cells::default(),
    }
}

fn read(records: &Records) -> Option<(Rect, Vec<Source>)> {
    let mut meta = records[records.root()].meta().iter();
    let Value::List(entries) = &meta.find(|(name, _)| name.name() == REGION)?.1 else {
        return None;
    };
    let [Value::Vector(min), Value::Vector(max), sources @ ..] = &entries[..] else { return None };
    Some((Rect::from_corners(*min, *max), sources.iter().map(Source::read).collect::<Option<_>>()?))
}

impl Source {
    fn write(self) -> Stored {
        let spaces = &self.space[..1 + usize::from(self.tile_set.is_some())];
        let columns = spaces
            .iter()
            .flat_map(DAffine2::to_cols_array_2d)
            .map(|column| Value::Vector(column.into()));
        let text = |text: String| Value::String(text.into());
        Value::List(
            [text(self.parent)].into_iter().chain(self.tile_set.map(text)).chain(columns).collect(),
        )
    }

    fn read(entry: &Stored) -> Option<Self> {
        use Value::{List, String, Vector};
        let List(items) = entry else { return None };
        let space = |columns: &[Stored]| match *columns {
            [Vector(x), Vector(y), Vector(origin)] => Some(DAffine2::from_cols(x, y, origin)),
            _ => None,
        };
        let (tile_set, space) = match items.get(1..)? {
            [String(mark), rest @ ..] => {
                (Some(mark.to_string()), [space(rest.get(..3)?)?, space(&rest[3..])?])
            }
            rest => (None, [space(rest)?, DAffine2::IDENTITY]),
        };
        let String(parent) = &items[0] else { return None };
        Some(Self { parent: parent.to_string(), space, tile_set })
    }
}
