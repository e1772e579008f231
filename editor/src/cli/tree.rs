use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use pyssel::{Handle, Mode, Node2D, NodeId, Registry, Resource, Symbol, Tree, Tree2D, Value};
use serde_json::{Value as Json, json};

use super::{Loaded, print_aside, status};

#[derive(clap::Args)]
pub struct Arguments {
    scene: PathBuf,
    /// Play this many frames of 1/60 s first [default: print the scene as saved]
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
}

pub fn run(arguments: &Arguments, registry: Registry) -> anyhow::Result<ExitCode> {
    let mut game = Loaded::new(&arguments.scene, registry, Mode::Play, print_aside)?;
    if let Some(frames) = arguments.frames {
        game.play_headless(frames)?;
    }
    let (tree, root) = (&game.tree, game.scene);
    let mut out = BufWriter::new(std::io::stdout().lock());
    let mut stack: Vec<_> = (!tree.is_freed(root)).then_some(root).into_iter().collect();
    while let Some(id) = stack.pop() {
        writeln!(out, "{}", describe(tree, root, id)?)?;
        let first = stack.len();
        stack.extend(tree.children(id));
        stack[first..].reverse();
    }
    out.flush()?;
    Ok(status(game.failed.get()))
}

fn describe(tree: &Tree, root: NodeId, id: NodeId) -> pyssel::Result<Json> {
    let entry = &tree[id];
    let mut line = json!({
        "path": tree.path_between(root, id),
        "class": entry.class_name().as_str(),
        "groups": entry.groups().iter().map(|group| group.name()).collect::<Vec<_>>(),
        "properties": Values { tree, holder: id, open: Vec::new() }.fields(&tree.properties(id)?),
    });
    if tree.get::<Node2D>(id).is_some() {
        let transform = tree.global_transform(id);
        line["global_position"] = json!(transform.translation.to_array());
        line["global_rotation"] = json!(transform.matrix2.x_axis.to_angle());
    }
    Ok(line)
}

struct Values<'a> {
    tree: &'a Tree,
    holder: NodeId,
    /// The embedded resources being printed, which may hold each other.
    open: Vec<Resource>,
}

impl Values<'_> {
    fn fields(&mut self, fields: &[(Symbol, Value)]) -> Json {
        fields
            .iter()
            .map(|(name, value)| (name.name(), self.value(value, self.is_flag(*name))))
            .collect()
    }

    /// Lisp has one `nil` where JSON has `false` and `null`.
    fn is_flag(&self, name: Symbol) -> bool {
        let class = self.open.last().map_or(self.tree[self.holder].class(), Resource::class);
        class.property(name).is_some_and(|property| property.value_type == pyssel::Type::Bool)
    }

    fn value(&mut self, value: &Value, is_flag: bool) -> Json {
        match value {
            Value::Nil if is_flag => false.into(),
            Value::Nil => Json::Null,
            Value::True => true.into(),
            Value::Integer(n) => (*n).into(),
            Value::Single(x) => shortest(*x as f32),
            Value::Ratio(..) | Value::Double(_) => value.as_real().into(),
            Value::String(text) => (**text).into(),
            Value::Symbol(symbol) => symbol.as_str().into(),
            Value::Vector(vector) => json!(vector.to_array()),
            Value::Color(color) => color.to_array().map(shortest).into_iter().collect(),
            Value::Cells(cells) => json!({ "cells": cells.len() }),
            Value::List(items) => items.iter().map(|item| self.value(item, false)).collect(),
            Value::Ref(Handle::Node(id)) => {
                json!({ "node": self.tree.path_between(self.holder, *id) })
            }
            Value::Ref(Handle::Resource(resource)) => self.resource(resource),
        }
    }

    fn resource(&mut self, resource: &Resource) -> Json {
        const DEEPEST: usize = 4;
        let mut described = json!({ "class": resource.class_name().as_str() });
        if let Some(path) = resource.path() {
            described["file"] = path.as_str().into();
        } else if self.open.len() < DEEPEST && !self.open.contains(resource) {
            let known = resource
                .class()
                .properties
                .iter()
                .filter_map(|p| Some((p.name, resource.property(p.name).ok()?)));
            let fields: Vec<_> = if resource.is_placeholder() {
                resource.saved_fields().to_vec()
            } else {
                known.collect()
            };
            self.open.push(resource.clone());
            described["properties"] = self.fields(&fields);
            self.open.pop();
        }
        described
    }
}

fn shortest(single: f32) -> Json {
    crate::widgets::widen(single).into()
}
