//! The icons at the right of a node's row.

use egui::{Response, Ui};
use pyssel::{CanvasItem, ProjectPath, RecordId, RecordKind, Tree2D, Typed};
use pyssel_document::{Document, Holder};

use crate::icons::Icon;
use crate::shell::Shell;
use crate::theme;
use crate::widgets::{self, Row};

pub enum Mark {
    Visible(bool),
    Locked,
    Instance(ProjectPath),
    Problem(String),
}

/// From right to left.
pub fn of(document: &Document, id: RecordId) -> Vec<Mark> {
    let (tree, node) = (document.mirror().tree(), document.mirror().node(id));
    let scene = match document.records()[id].kind {
        RecordKind::Instance(number) => document.records().resource_path(number),
        _ => None,
    };
    let problem = match node {
        None => Some(
            "It was added under a node that the instance no longer has. It is kept in the file."
                .into(),
        ),
        Some(node) if tree[node].is_placeholder() => Some(match scene {
            Some(scene) => format!("{scene} cannot be loaded. The instance is kept as it is."),
            None => {
                format!("There is no class {}. The node is kept as it is.", tree[node].class_name())
            }
        }),
        Some(node) => tree[node]
            .stopped_by()
            .or_else(|| tree.stage()?.draw_error(node))
            .map(ToString::to_string),
    };
    let marks = [
        node.and_then(|node| tree.get::<CanvasItem>(node)).map(|item| Mark::Visible(item.visible)),
        document.is_locked(id).then_some(Mark::Locked),
        scene.cloned().map(Mark::Instance),
        problem.map(Mark::Problem),
    ];
    marks.into_iter().flatten().collect()
}

pub fn show(ui: &Ui, shell: &mut Shell, id: RecordId, marks: &[Mark], row: &Response) {
    let name = shell.workspace.active().records()[id].name.clone();
    for (index, mark) in marks.iter().enumerate() {
        let (badge, words) = match mark {
            Mark::Visible(true) => ((Icon::Eye, theme::TEXT_WEAK), format!("Hide {name}")),
            Mark::Visible(false) => ((Icon::EyeOff, theme::TEXT_WEAK), format!("Show {name}")),
            Mark::Locked => (
                (Icon::Lock, theme::TEXT_WEAK),
                format!("Unlock {name}, so that the viewport can select it"),
            ),
            Mark::Instance(path) => (
                (Icon::Clapperboard, theme::TEXT_WEAK),
                format!("An instance of {path}. Click to open that."),
            ),
            Mark::Problem(text) => ((Icon::TriangleAlert, theme::WARNING), text.clone()),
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
            Mark::Locked => document.set_locked(&[id], false),
            Mark::Instance(path) => return shell.open_scene(path),
            Mark::Problem(_) => Ok(()),
        };
        shell.report(outcome);
    }
}
