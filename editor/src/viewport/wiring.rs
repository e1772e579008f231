//! Making a reference or a connection by a drag from one node to another, and removing one.

use egui::{CursorIcon, Painter, Pos2};
use pyssel::{
    Class, DVec2, Handle, NodeId, RecordId, Result, SignalInfo, Symbol, Tree2D, Type, Value, refuse,
};
use pyssel_document::{Document, Holder};

use super::bounds::Bounds;
use super::camera::Camera;
use super::drag::{Drag, Hand};
use super::wires::{self, Meaning};
use super::{overlays, selecting};
use crate::dialogs::{self, Item};
use crate::icons::Icon;
use crate::shell::Shell;
use crate::theme;

pub struct Wiring {
    source: RecordId,
    from: DVec2,
    target: Option<(RecordId, Bounds)>,
    words: String,
}

/// What a source can be joined to a target by.
enum Outlet {
    Property(Symbol),
    Signal(&'static SignalInfo),
}

impl Wiring {
    pub fn begin(hand: &mut Hand) -> Result<Self> {
        let document = hand.shell.workspace.active();
        let Some(&source) = selecting::hits(hand).first() else {
            refuse!("start a wire on the node that refers to the other, or that has the signal");
        };
        let (node, tree) = (node_of(document, source)?, document.mirror().tree());
        if outlets(tree[node].class()).is_empty() {
            refuse!("{} has no signal, and no property that holds a node", tree[node].name());
        }
        let from =
            tree.stage().and_then(|stage| stage.transform(node)).unwrap_or_default().translation;
        Ok(Self { source, from, target: None, words: String::new() })
    }
}

impl Drag for Wiring {
    fn update(&mut self, hand: &mut Hand) -> Result<()> {
        let (document, hit) =
            (hand.shell.workspace.active(), selecting::hits(hand).first().copied());
        self.target = hit.and_then(|id| Some((id, Bounds::of_node(document, id)?)));
        self.words =
            hit.map_or("Choose from a list".into(), |id| document.records()[id].name.to_string());
        Ok(())
    }

    fn release(&mut self, hand: &mut Hand) -> Result<()> {
        let (source, shell) = (self.source, &mut *hand.shell);
        match self.target {
            _ if !hand.camera.area.contains(hand.pointer) => {}
            Some((target, _)) => {
                let target = node_of(shell.workspace.active(), target)?;
                ask_for_outlet(shell, source, target)?
            }
            None => dialogs::pick_node(
                shell,
                "Choose the wire's target".into(),
                move |shell, target| {
                    let asked = ask_for_outlet(shell, source, target);
                    shell.report(asked);
                },
            ),
        }
        Ok(())
    }

    fn hint(&self) -> &'static str {
        "Let go on the target, or on nothing to choose it from a list. Escape cancels."
    }

    fn cursor(&self) -> CursorIcon {
        CursorIcon::Crosshair
    }

    fn paint(&self, painter: &Painter, camera: &Camera, pointer: Pos2) {
        if let Some((_, bounds)) = &self.target {
            overlays::hovered(painter, bounds, camera);
        }
        let to = self.target.map_or(pointer, |(_, bounds)| camera.to_screen(bounds.origin()));
        let course = wires::course(camera.to_screen(self.from), to, 0);
        wires::paint_course(painter, course, theme::colors().text_strong);
        overlays::readout(painter, pointer, &self.words);
    }
}

pub fn remove_under(hand: &mut Hand) -> Result<()> {
    let document = hand.shell.document();
    let Some(wire) = wires::under(&hand.measures.wires, document, hand.camera, hand.pointer) else {
        refuse!("there is no wire under the pointer");
    };
    document.transact("Remove Wire", |document| match &wire.meaning {
        Meaning::Connection(connection) => document.disconnect(connection),
        &Meaning::Reference(id, name) => {
            let target = Value::Ref(Handle::Node(wire.ends[1]));
            let rest = match document.property(Holder::Node(id), name) {
                Some(Value::List(all)) => {
                    Value::List(all.iter().filter(|item| **item != target).cloned().collect())
                }
                _ => Value::Nil,
            };
            document.set_property(Holder::Node(id), name, rest)
        }
    })?;
    hand.shell.inform(format!("Removed the wire {}", wire.name()));
    Ok(())
}

fn node_of(document: &Document, id: RecordId) -> Result<NodeId> {
    document.mirror().node(id).ok_or_else(|| pyssel::Error::new("that node is not in the scene"))
}

fn holds_nodes(value_type: &Type) -> bool {
    match value_type {
        Type::Optional(inner) | Type::List(inner) => **inner == Type::Node,
        other => *other == Type::Node,
    }
}

fn outlets(class: &'static Class) -> Vec<(Item, Outlet)> {
    let colors = theme::colors();
    let properties =
        class.properties.iter().filter(|p| holds_nodes(&p.value_type)).map(|property| {
            let (name, about) = (property.name.name().into(), property.documentation);
            (
                Item {
                    badge: (Icon::Link2, colors.accent),
                    name,
                    place: "reference".into(),
                    about,
                },
                Outlet::Property(property.name),
            )
        });
    let signals = dialogs::signals_of(class).map(|signal| {
        let (name, about) = (signal.name.name().into(), signal.documentation);
        (
            Item { badge: (Icon::Zap, colors.warning), name, place: "signal".into(), about },
            Outlet::Signal(signal),
        )
    });
    properties.chain(signals).collect()
}

fn ask_for_outlet(shell: &mut Shell, source: RecordId, target: NodeId) -> Result<()> {
    let document = shell.workspace.active();
    let tree = document.mirror().tree();
    let (from, to) = (&tree[node_of(document, source)?], tree.entry(target)?);
    let (title, options) =
        (format!("Wire {} to {}", from.name(), to.name()), outlets(from.class()));
    dialogs::pick(shell, title, options, move |shell, outlet| match outlet {
        Outlet::Property(name) => {
            let made = refer(shell.document(), source, name, target);
            shell.report(made);
        }
        Outlet::Signal(signal) => dialogs::choose_handler(shell, source, signal, target),
    });
    Ok(())
}

/// A list gains the target, and any other property becomes it.
fn refer(document: &mut Document, source: RecordId, name: Symbol, target: NodeId) -> Result<()> {
    let (holder, target) = (Holder::Node(source), Value::Ref(Handle::Node(target)));
    let class = document.mirror().tree()[node_of(document, source)?].class();
    let is_list = class.property(name).is_some_and(|p| matches!(p.value_type, Type::List(_)));
    let value = match document.property(holder, name) {
        Some(Value::List(all)) => Value::List(all.iter().cloned().chain([target]).collect()),
        _ if is_list => Value::List([target].into()),
        _ => target,
    };
    document.transact(&format!("Set {}", name.name()), |document| {
        document.set_property(holder, name, value)
    })
}
