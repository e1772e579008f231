//! The icons at the right of a node's row.

use egui::{Response, Ui};
use pyssel::{
    CanvasItem, ConnectionRecord, Error, NodeLink, ProjectPath, RecordId, RecordKind, Typed,
};
use pyssel_document::{Document, Holder};

use crate::docks::Dock;
use crate::icons::Icon;
use crate::shell::Shell;
use crate::theme;
use crate::widgets::{self, Row};

const MOST_LINES: usize = 8;

pub enum Mark {
    Visible(bool),
    /// Where a node that cannot be hidden has no eye, so that the locks stay in one column.
    Gap,
    Locked(bool),
    Grouped,
    /// A line for each connection from or to the node.
    Connections(Vec<String>),
    Groups(Vec<String>),
    Instance(ProjectPath),
    Script(ProjectPath),
    /// The node is kept, but cannot be shown as it should be.
    Problem(String),
    Failed(Error),
}

/// From right to left.
pub fn of(shell: &Shell, id: RecordId) -> Vec<Mark> {
    let document = shell.workspace.active();
    let (mirror, tree, node) =
        (document.mirror(), document.mirror().tree(), document.mirror().node(id));
    let scene = match document.records()[id].kind {
        RecordKind::Instance(number) => document.records().resource_path(number),
        _ => None,
    };
    let problem = document.problem_of(id);
    let problem = problem.as_deref().or(shell.problems.findings().problem_of(document.id(), id));
    let problem = problem.map(|own| widgets::sentence(own) + " The file keeps what it says.");
    let advice = || Some(document.setup_warnings(id).join("\n")).filter(|all| !all.is_empty());
    let in_game = || {
        let record = |path| mirror.record_of(document.node_at(path)?);
        let mut failed = shell.play.errors.iter();
        failed
            .find(|own| own.path_in(document.path()).and_then(record) == Some(id))
            .map(|own| &own.error)
    };
    let script = mirror
        .known_class(id)
        .filter(|_| scene.is_none())
        .and_then(|class| shell.workspace.script_of(class));
    let item = node.and_then(|node| tree.get::<CanvasItem>(node));
    let groups = node.iter().flat_map(|&node| tree[node].groups());
    let groups: Vec<_> = groups.map(|group| group.name().to_owned()).collect();
    let connections = connections_of(document, id);
    let marks = [
        Some(item.map_or(Mark::Gap, |item| Mark::Visible(item.visible))),
        Some(Mark::Locked(document.is_locked(id))),
        document.is_grouped(id).then_some(Mark::Grouped),
        scene.cloned().map(Mark::Instance),
        script.cloned().map(Mark::Script),
        (!connections.is_empty()).then_some(Mark::Connections(connections)),
        (!groups.is_empty()).then_some(Mark::Groups(groups)),
        problem.or_else(advice).map(Mark::Problem),
        node.and_then(|node| mirror.error_of(node)).or_else(in_game).cloned().map(Mark::Failed),
    ];
    marks.into_iter().flatten().collect()
}

/// Leaves out the marks that tell least, until a row of that width has room for a name.
pub fn fit(marks: &mut Vec<Mark>, width: f32) {
    const ICON_AND_NAME: f32 = 92.0;
    let room = ((width - ICON_AND_NAME) / (theme::ROW_HEIGHT - 2.0)) as usize;
    let is_minor =
        |mark: &Mark| matches!(mark, Mark::Groups(_) | Mark::Connections(_) | Mark::Script(_));
    while marks.len() > room
        && let Some(index) = marks.iter().rposition(is_minor)
    {
        marks.remove(index);
    }
}

/// One more than a tooltip lists, if there are more.
fn connections_of(document: &Document, id: RecordId) -> Vec<String> {
    let (records, mirror) = (document.records(), document.mirror());
    let is_here = |end: &NodeLink| match end.rest.is_empty() {
        true => end.record == id,
        false => mirror.find(end).and_then(|node| mirror.record_of(node)) == Some(id),
    };
    let path = |end: &NodeLink| match records.link_path(records.root(), end) {
        path if path == "." => document.name_of(records.root()).to_owned(),
        path => path,
    };
    let own = records.connections.iter().filter(|c| is_here(&c.source) || is_here(&c.target));
    let line = |c: &ConnectionRecord| {
        format!(
            "{}: {}  →  {}: {}",
            path(&c.source),
            c.signal.name(),
            path(&c.target),
            c.handler.name()
        )
    };
    own.take(MOST_LINES + 1).map(line).collect()
}

fn listing(title: String, lines: &[String]) -> String {
    let more = (lines.len() > MOST_LINES).then_some("and more");
    let shown = lines.iter().take(MOST_LINES).map(String::as_str).chain(more);
    shown.fold(title, |text, line| text + "\n" + line)
}

pub fn show(ui: &Ui, shell: &mut Shell, id: RecordId, marks: &[Mark], row: &Response) {
    let name = shell.workspace.active().name_of(id).to_owned();
    let is_hovered = row.contains_pointer();
    for (index, mark) in marks.iter().enumerate() {
        let (badge, words) = match mark {
            Mark::Visible(true) => ((Icon::Eye, theme::colors().text_weak), format!("Hide {name}")),
            Mark::Visible(false) => {
                ((Icon::EyeOff, theme::colors().text_weak), format!("Show {name}"))
            }
            Mark::Gap => continue,
            Mark::Locked(false) => (
                (
                    Icon::LockOpen,
                    theme::colors().text_weak.gamma_multiply(if is_hovered { 1.0 } else { 0.3 }),
                ),
                format!("Lock {name}, so that clicks in the viewport pass through it"),
            ),
            Mark::Grouped => (
                (Icon::Group, theme::colors().accent),
                format!("Ungroup {name}, so that the viewport can select its children"),
            ),
            Mark::Connections(lines) => (
                (Icon::Radio, theme::colors().text_weak),
                listing(format!("Connections of {name}"), lines),
            ),
            Mark::Groups(lines) => (
                (Icon::Tag, theme::colors().text_weak),
                listing(format!("Groups of {name}"), lines),
            ),
            Mark::Locked(true) => (
                (Icon::Lock, theme::colors().accent),
                format!("Unlock {name}, so that the viewport can select it"),
            ),
            Mark::Instance(path) => (
                (Icon::Clapperboard, theme::colors().text_weak),
                format!("An instance of {path}. Click to open that."),
            ),
            Mark::Script(path) => {
                ((Icon::FileCode, theme::colors().text_weak), format!("Open the script {path}"))
            }
            Mark::Failed(error) => (
                (Icon::CircleAlert, theme::colors().error),
                format!("{name} stopped: {}", shell.describe(error)),
            ),
            Mark::Problem(text) => ((Icon::TriangleAlert, theme::colors().warning), text.clone()),
        };
        let button = widgets::icon_button_at(
            ui,
            Row::mark_rect(row.rect, index),
            row.id.with(index),
            badge,
            &words,
        );
        if !button.on_hover_text(words).clicked() {
            continue;
        }
        let document = shell.document();
        let outcome = match mark {
            Mark::Visible(visible) => {
                document.finish_gesture();
                document.set_property(Holder::Node(id), "visible", (!visible).to_value())
            }
            Mark::Locked(locked) => document.set_locked(&[id], !locked),
            Mark::Grouped => document.set_grouped(&[id], false),
            Mark::Connections(_) | Mark::Groups(_) => {
                document.selection = [id].into_iter().collect();
                shell.dock_to_show = Some(Dock::Inspector);
                Ok(())
            }
            Mark::Instance(path) | Mark::Script(path) => return shell.open(path, None),
            Mark::Failed(error) => {
                return error.place().into_iter().for_each(|place| shell.go_to(place));
            }
            Mark::Problem(_) => return shell.dock_to_show = Some(Dock::Problems),
            Mark::Gap => Ok(()),
        };
        shell.report(outcome);
    }
}
