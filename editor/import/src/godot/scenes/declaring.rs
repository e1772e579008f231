//! Fills an outline from a file's `[node]` sections.

use std::rc::Rc;

use pyssel_scene::file::MAX_NODE_DEPTH;
use pyssel_scene::{NameCounter, Result, Symbol, refuse};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Entry, Node, Outline, join, shown, split};
use crate::budget::Cost;
use crate::godot::Converter;
use crate::godot::files::{Resource, ResourceId};
use crate::godot::nodes::{Extra, Inherited, is_top_level};
use crate::godot::text::{Properties, Section, Variant};
use crate::names;

/// With neither a class nor an instance, it overrides a node that is there.
#[derive(Default)]
struct Declaration {
    path: String,
    class: Option<Rc<str>>,
    instance: Option<ResourceId>,
    properties: Properties,
    groups: Vec<Symbol>,
    /// Its place among its siblings.
    index: Option<usize>,
}

struct Declarer<'a, 'b> {
    converter: &'a mut Converter<'b>,
    source: &'a Resource,
    outline: &'a mut Outline,
    depth: usize,
    /// The paths that the file has, and those given to extra nodes.
    taken: FxHashSet<String>,
    parents: FxHashSet<String>,
    counter: NameCounter,
    /// The last is next.
    waiting: Vec<Declaration>,
}

pub fn declare_all(
    converter: &mut Converter,
    source: &Resource,
    outline: &mut Outline,
    depth: usize,
) -> Result<()> {
    let placed = |section: &Section, error: pyssel_scene::Error| match error.place() {
        Some(_) => error,
        None => source.error(section, error.cause()),
    };
    let sections = source.sections.iter().filter(|section| section.tag == "node").enumerate();
    let all = sections.map(|(index, section)| {
        Ok((section, read(section, index == 0).map_err(|error| placed(section, error))?))
    });
    let all: Vec<_> = all.collect::<Result<_>>()?;
    let taken: FxHashSet<_> = all.iter().map(|(_, own)| own.path.clone()).collect();
    let parents = taken.iter().filter_map(|path| Some(split(path)?.0.to_owned())).collect();
    let (counter, waiting) = Default::default();
    let mut declarer =
        Declarer { converter, source, outline, depth, taken, parents, counter, waiting };
    for (section, declaration) in all {
        declarer.waiting.push(declaration);
        while let Some(next) = declarer.waiting.pop() {
            declarer.declare(next).map_err(|error| placed(section, error))?;
        }
    }
    Ok(())
}

fn read(section: &Section, is_root: bool) -> Result<Declaration> {
    let attributes = &section.attributes;
    let path = match (attributes.get("name").text(), attributes.get("parent").text()) {
        (None, _) => refuse!("this node has no name"),
        (_, None) if is_root => String::new(),
        (_, None) => refuse!("this node has no parent, and only the first may be the root"),
        (_, Some(_)) if is_root => refuse!("the first node is the root, and cannot have a parent"),
        (Some(name), Some(parent)) => {
            let steps = parent.split('/').filter(|step| !matches!(*step, "" | "."));
            let steps: Vec<_> = steps.chain([name]).map(names::node_name).collect();
            if steps.len() >= MAX_NODE_DEPTH {
                refuse!("nodes nest deeper than the limit of {MAX_NODE_DEPTH}");
            }
            steps.join("/")
        }
    };
    let (mut class, mut properties) = (attributes.get("type").text(), section.properties.clone());
    if attributes.has("instance_placeholder") {
        properties.copy(attributes, &["instance_placeholder"]);
        class = Some("InstancePlaceholder");
    }
    let groups = attributes.get("groups").items().iter().filter_map(Variant::text);
    let index = attributes.get("index");
    Ok(Declaration {
        path,
        class: class.map(Rc::from),
        instance: attributes.get("instance").resource(),
        properties,
        groups: groups.map(names::keyword).collect(),
        index: index
            .text()
            .and_then(|own| own.parse().ok())
            .or(index.number().map(|own| own as usize)),
    })
}

impl Declarer<'_, '_> {
    fn declare(&mut self, mut own: Declaration) -> Result<()> {
        self.converter.import.budget.spend(Cost::Nodes, 1)?;
        let parent = split(&own.path).map(|(parent, _)| parent.to_owned());
        if let Some(path) =
            parent.clone().filter(|parent| !self.outline.entries.contains_key(parent))
        {
            self.waiting.extend([own, Declaration { path, ..Declaration::default() }]);
            return Ok(());
        }
        let is_new = own.class.is_some() || own.instance.is_some();
        if is_new && self.outline.find(&own.path).is_some() {
            own.path = self.free_path(&own.path);
            self.warn(&own.path, "it is renamed, as another node has its name");
        }
        let instance = self.instance_of(&mut own)?;
        let before = match &instance {
            Some(inner) => inner.find("").cloned(),
            None => self.outline.find(&own.path).cloned(),
        };
        if !is_new && before.is_none() {
            self.warn(
                &own.path,
                "the node that this overrides is missing, so a plain one stands in",
            );
        }
        let above =
            parent.as_ref().map(|parent| self.outline.entries[parent].node.converted.passed_down);
        let above = above.unwrap_or_else(|| self.converter.outermost());
        let node = Rc::new(self.convert(&own, before.as_deref(), above)?);
        if own.properties.get("unique_name_in_owner").flag() == Some(true) {
            let name = split(&own.path).map(|(_, name)| (name.to_owned(), own.path.clone()));
            self.outline.unique.extend(name);
        }
        let around = self.outline.instance_around(&own.path).map(|(_, inner, _)| inner);
        let space_matters = instance.as_deref().or(around).is_some_and(|own| own.has_top_level);
        self.outline.has_top_level |= space_matters || is_top_level(&node.properties);
        let passes_other = before.as_ref().is_some_and(|before| {
            let [old, new] = [before, &node].map(|own| own.converted.passed_down);
            let space = if space_matters { old.space } else { new.space };
            Inherited { z_index: new.z_index, space, ..old } != new
        });
        if let Some(entry) = self.outline.entries.get_mut(&own.path) {
            entry.node = node;
            entry.groups.extend(own.groups);
        } else {
            let groups = std::mem::take(&mut own.groups);
            self.add(&own, Entry { node, base: before, instance, groups, children: Vec::new() });
        }
        if passes_other {
            let names = self.outline.inherited_children(&own.path).into_iter().rev();
            self.waiting.extend(
                names.map(|name| Declaration {
                    path: join(&own.path, name),
                    ..Declaration::default()
                }),
            );
        }
        Ok(())
    }

    fn instance_of(&mut self, own: &mut Declaration) -> Result<Option<Rc<Outline>>> {
        let Some(id) = own.instance else { return Ok(None) };
        if self.converter.files.get(id).is_scene() {
            return self.converter.scene(id, self.depth + 1).map(Some);
        }
        own.properties.set("instance", Variant::Resource(id));
        Ok(None)
    }

    fn add(&mut self, own: &Declaration, entry: Entry) {
        if entry.base.is_none() || entry.instance.is_some() {
            let (count, depth) =
                entry.instance.as_ref().map_or((1, 0), |own| (own.node_count, own.depth));
            self.outline.node_count += count;
            self.outline.depth = self.outline.depth.max(own.path.split('/').count() + 1 + depth);
            if let Some((parent, name)) = split(&own.path) {
                if own
                    .index
                    .is_some_and(|index| index < self.outline.inherited_children(parent).len())
                {
                    self.warn(
                        &own.path,
                        "it now comes after the children that its parent inherits",
                    );
                }
                self.outline
                    .entries
                    .entry(parent.into())
                    .and_modify(|above| above.children.push(name.into()));
            }
        }
        self.outline.order.push(own.path.clone());
        self.outline.entries.insert(own.path.clone(), entry);
    }

    fn convert(
        &mut self,
        own: &Declaration,
        before: Option<&Node>,
        above: Inherited,
    ) -> Result<Node> {
        let class = before.map(|own| &own.godot_class).or(own.class.as_ref());
        let godot_class = class.cloned().unwrap_or_default();
        let mut properties = before.map(|own| own.properties.clone()).unwrap_or_default();
        self.converter.import.budget.spend(Cost::Bytes, properties.weight())?;
        own.properties.iter().for_each(|(name, value)| properties.set(name.clone(), value.clone()));
        let has_children =
            self.parents.contains(&own.path) || before.is_some_and(|own| own.has_children);
        let mut converted = self.converter.node(&godot_class, &properties, above, has_children)?;
        if let Some(before) = before.filter(|own| own.converted.class.name != converted.class.name)
        {
            // No override can change a class. So a shape of another kind goes beside the old one.
            let mut old = properties.clone();
            old.set("shape", before.properties.get("shape").clone());
            old.set("disabled", Variant::Bool(true));
            converted = self.converter.node(&godot_class, &old, above, has_children)?;
            let name = split(&own.path).map_or("Shape", |(_, name)| name).to_owned();
            let (key, class, new) =
                ("shape".into(), "CollisionShape2D", std::mem::replace(&mut properties, old));
            converted.extras.push(Extra {
                key,
                name,
                is_sibling: true,
                class,
                instance: None,
                properties: new,
            });
        }
        let extras = self.declare_extras(&own.path, std::mem::take(&mut converted.extras), before);
        Ok(Node { godot_class, properties, has_children, converted, extras })
    }

    /// Has each made, or overridden if the node had it before.
    fn declare_extras(
        &mut self,
        path: &str,
        extras: Vec<Extra>,
        before: Option<&Node>,
    ) -> FxHashMap<String, (String, Extra)> {
        let (mut placed, start) = (FxHashMap::default(), self.waiting.len());
        let parent_of =
            |extra: &Extra| split(path).filter(|_| extra.is_sibling).map_or(path, |own| own.0);
        for extra in extras {
            let (parent, properties) = (parent_of(&extra), extra.properties.clone());
            let known = before.and_then(|own| own.extras.get(&extra.key));
            let name = match known.filter(|(name, _)| {
                self.outline.find(&join(parent, name)).is_some() || !extra.is_sibling
            }) {
                Some((name, old)) => {
                    let path = join(parent, name);
                    self.waiting.extend((*old != extra).then(|| Declaration {
                        path,
                        properties,
                        ..Declaration::default()
                    }));
                    name.clone()
                }
                None => {
                    let path = self.free_path(&join(parent, &names::node_name(&extra.name)));
                    let name = split(&path).unwrap_or_default().1.to_owned();
                    let (class, instance) = (Some(extra.class.into()), extra.instance);
                    self.waiting.push(Declaration {
                        path,
                        class,
                        instance,
                        properties,
                        ..Declaration::default()
                    });
                    name
                }
            };
            placed.insert(extra.key.clone(), (name, extra));
        }
        self.waiting[start..].reverse();
        if before.is_some_and(|own| own.extras.keys().any(|key| !placed.contains_key(key))) {
            self.warn(path, "it keeps the scene tiles or the walls that it inherits, although it overrides them");
        }
        placed
    }

    fn free_path(&mut self, wanted: &str) -> String {
        let is_taken = |path: &str| self.taken.contains(path) || self.outline.find(path).is_some();
        let path = if is_taken(wanted) {
            self.counter.next(wanted, is_taken).into()
        } else {
            wanted.to_owned()
        };
        self.taken.insert(path.clone());
        path
    }

    fn warn(&mut self, path: &str, text: &str) {
        self.converter.import.warn(&self.source.file, shown(path), text);
    }
}
