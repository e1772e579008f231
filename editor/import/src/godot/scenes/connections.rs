//! Connections. Their GDScript methods are lost, so each gets an empty Luau function to fill in.

use std::collections::BTreeMap;

use pyssel_scene::{ConnectionRecord, ProjectPath, Result, Stored, Symbol, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use super::writing::Draft;
use super::{Node, shown};
use crate::godot::Converter;
use crate::godot::files::Resource;
use crate::godot::text::Properties;
use crate::names;
use crate::value::IntoStored;

/// The metadata for those of a signal that we lack: the signal, the target and the method of each.
const KEPT: &str = "godot-connections";
const ONE_SHOT: i64 = 4;

/// One scene's script.
#[derive(Default)]
struct Handlers {
    place: Option<(ProjectPath, String)>,
    /// Each function's body, by its name.
    functions: BTreeMap<String, &'static str>,
    by_method: FxHashMap<String, Symbol>,
    names: names::Unique,
}

pub fn write(converter: &mut Converter, source: &Resource, draft: &mut Draft) -> Result<()> {
    let (outline, mut handlers, mut seen) =
        (draft.outline, Handlers::default(), FxHashSet::default());
    let mut kept = BTreeMap::<String, Vec<Stored>>::new();
    for section in source.sections.iter().filter(|section| section.tag == "connection") {
        let words = ["signal", "from", "to", "method"].map(|name| section.attributes.text(name));
        let [signal, from, to, method] = words;
        if words.contains(&"") {
            return Err(source.error(section, "a connection needs signal, from, to and method"));
        }
        let warn = |converter: &mut Converter, path: &str, text: &str| {
            let text = format!("the connection of {signal} to {method} {text}");
            converter.import.warn(&source.file, shown(path), text);
        };
        let find =
            |path| outline.follow("", path).and_then(|path| Some((outline.find(&path)?, path)));
        let (Some((emitter, from)), Some((receiver, to))) = (find(from), find(to)) else {
            warn(converter, from, "is left out, as one of its nodes is missing");
            continue;
        };
        if !seen.insert(words) {
            continue;
        }
        let Some(own) = emitter.converted.class.signal(names::keyword(signal)) else {
            warn(converter, &from, "is kept as metadata only, as the node has no such signal here");
            let parts = vec![signal.stored(), draft.writer.link(&to).stored(), method.stored()];
            kept.entry(from).or_default().push(parts.stored());
            continue;
        };
        let handler = match own_method(receiver, method) {
            Some(name) => name,
            None => handlers.named(converter, source, method)?,
        };
        if has_options(&section.attributes) {
            warn(converter, &from, "loses its bound arguments, or is no longer one-shot");
        }
        let (source, target) = (draft.writer.link(&from), draft.writer.link(&to));
        let connection = ConnectionRecord { source, signal: own.name, target, handler };
        draft.writer.scene.records.connections.push(connection);
    }
    for (path, connections) in kept {
        draft.node(&path).meta(KEPT, connections);
    }
    handlers.write(converter, source)
}

fn has_options(connection: &Properties) -> bool {
    let is_one_shot = connection.get("flags").integer().is_some_and(|own| own & ONE_SHOT != 0);
    is_one_shot || !connection.get("binds").items().is_empty()
}

/// One such as a timer's `start`, which needs no argument.
fn own_method(node: &Node, name: &str) -> Option<Symbol> {
    let method =
        node.converted.class.method(names::keyword(name)).filter(|_| !name.starts_with('_'))?;
    method.arguments.iter().all(|(_, own)| matches!(own, Type::Optional(_))).then_some(method.name)
}

impl Handlers {
    fn named(
        &mut self,
        converter: &mut Converter,
        source: &Resource,
        method: &str,
    ) -> Result<Symbol> {
        if let Some(known) = self.by_method.get(method) {
            return Ok(*known);
        }
        let (_, package) = match &mut self.place {
            Some(place) => place,
            none => none.insert(converter.import.place_functions(&source.file, "godot")?),
        };
        let word = names::identifier(method, "on");
        // No word of Luau's own has a hyphen.
        let name = self.names.take(&if word.contains('-') { word } else { format!("on-{word}") });
        let body = match method {
            "queue_free" => "\tself:queue_free()\n",
            "hide" => "\t(self :: any).visible = false\n",
            "show" => "\t(self :: any).visible = true\n",
            _ => "",
        };
        self.functions.insert(name.replace('-', "_"), body);
        let symbol = Symbol::new(Some(package), &name);
        self.by_method.insert(method.into(), symbol);
        Ok(symbol)
    }

    fn write(self, converter: &mut Converter, source: &Resource) -> Result<()> {
        let Some((path, package)) = self.place else { return Ok(()) };
        let mut text = format!(
            "--- What a scene from Godot connects its signals to. `self` is the connection's target.\n\
             local Handlers = functions(\"{package}\")\n"
        );
        for (name, body) in &self.functions {
            text += &format!("\nfunction Handlers.{name}(self: Node)\n{body}end\n");
        }
        if self.functions.values().any(|body| body.is_empty()) {
            converter.import.warn(
                &source.file,
                "",
                format!("its connections call empty functions; write them in {path}"),
            );
        }
        converter.import.add_bytes(&path, text.into())
    }
}
