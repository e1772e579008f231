//! Choosing or writing the method that a signal calls, for the Signals tab and the Wire tool.

use pyssel::{Class, Error, NodeId, NodeLink, RecordId, SignalInfo, Symbol};

use super::{Item, pick, prompt};
use crate::icons::{self, Icon};
use crate::shell::{Line, Severity, Shell};
use crate::theme;

/// The class's own come before its ancestors', each in the order of their declaration.
pub fn signals_of(class: &'static Class) -> impl Iterator<Item = &'static SignalInfo> {
    std::iter::successors(Some(class), |class| class.parent).flat_map(|class| {
        class.signals.iter().skip(class.parent.map_or(0, |parent| parent.signals.len()))
    })
}

pub fn parameters(all: &[(&str, pyssel::Type)]) -> String {
    let names: Vec<_> = all.iter().map(|(name, _)| *name).collect();
    if names.is_empty() { String::new() } else { format!("({})", names.join(", ")) }
}

/// Offers the target's methods that the signal has enough arguments for, and a new one.
pub fn choose_handler(
    shell: &mut Shell,
    source: RecordId,
    signal: &'static SignalInfo,
    node: NodeId,
) {
    let mirror = shell.workspace.active().mirror();
    let (Some(target), Ok(entry)) = (mirror.link_to(node), mirror.tree().entry(node)) else {
        return;
    };
    let class = entry.class();
    let methods = class.methods.iter().rev().filter(|method| {
        class.method(method.name).is_some_and(|newest| std::ptr::eq(newest, *method))
            && method.arguments.len() <= signal.arguments.len()
    });
    let methods = methods.map(|method| {
        let (name, place) = (method.name.name().into(), parameters(&method.arguments));
        let about = method.documentation;
        (Item { badge: icons::of_class(class), name, place, about }, Some(method.name))
    });
    let new = shell.workspace.script_of(class).map(|script| {
        let (name, place) = ("New Method…".into(), format!("in {script}"));
        let about = "Writes a method into the script, for you to fill in.";
        (Item { badge: (Icon::Plus, theme::colors().good), name, place, about }, None)
    });
    let options: Vec<_> = methods.chain(new).collect();
    if options.is_empty() {
        let why = format!(
            "\"{}\" has no method for this signal, and no script to write one in",
            entry.name()
        );
        shell.report::<()>(Err(Error::new(why)));
        return;
    }
    let title = format!("Choose what {} does", entry.name());
    pick(shell, title, options, move |shell, method| match method {
        Some(method) => connect(shell, source, signal, target, method),
        None => write_handler(shell, source, signal, target, class),
    });
}

fn connect(
    shell: &mut Shell,
    source: RecordId,
    signal: &SignalInfo,
    target: NodeLink,
    method: Symbol,
) {
    let mirror = shell.workspace.active().mirror();
    // As a file's would be read: a node inside an instance is a path from that.
    let source = mirror.node(source).and_then(|node| mirror.link_to(node)).unwrap_or(source.into());
    let connected = shell.document().connect(source, signal.name, target, method);
    shell.report(connected);
}

fn write_handler(
    shell: &mut Shell,
    source: RecordId,
    signal: &'static SignalInfo,
    target: NodeLink,
    class: &'static Class,
) {
    let words =
        ["Name the new method", "It is added to the end of the target's script.", "Connect"];
    let suggested = format!("on_{}", signal.name.name().replace('-', "_"));
    prompt(shell, words, suggested, move |shell, name| {
        let written = shell.workspace.write_handler(class, name, signal);
        let Some(handler) = shell.report(written) else { return };
        shell.refresh();
        connect(shell, source, signal, target, handler.name);
        shell.open_script(&handler.script, Some(handler.line));
        let rest = if handler.is_saved {
            ""
        } else {
            ", which has unsaved edits. It works once you save that"
        };
        let text = format!("Added {name} to {}{rest}", handler.script);
        shell.notice = Some(Line::new(Severity::Info, text));
    });
}
