//! The icons at the right of a node's row.

use egui::{Response, Ui};
use pyssel::{CanvasItem, Error, ProjectPath, RecordId, RecordKind, Typed};
use pyssel_document::Holder;

use crate::icons::Icon;
use crate::shell::Shell;
use crate::theme;
use crate::widgets::{self, Row};

pub enum Mark {
    Visible(bool),
    Locked,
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
    let problem = document.problem_of(id).map(|problem| problem + " The file keeps what it says.");
    let in_game = || {
        shell
            .game_errors
            .iter()
            .find(|failed| failed.record_in(document) == Some(id))
            .map(|failed| &failed.error)
    };
    let script = mirror
        .known_class(id)
        .filter(|_| scene.is_none())
        .and_then(|class| shell.workspace.script_of(class));
    let marks = [
        node.and_then(|node| tree.get::<CanvasItem>(node)).map(|item| Mark::Visible(item.visible)),
        document.is_locked(id).then_some(Mark::Locked),
        scene.cloned().map(Mark::Instance),
        script.cloned().map(Mark::Script),
        problem.map(Mark::Problem),
        node.and_then(|node| mirror.error_of(node)).or_else(in_game).cloned().map(Mark::Failed),
    ];
    marks.into_iter().flatten().collect()
}

pub fn show(ui: &Ui, shell: &mut Shell, id: RecordId, marks: &[Mark], row: &Response) {
    let name = shell.workspace.active().records()[id].name.clone();
    for (index, mark) in marks.iter().enumerate() {
        let (badge, words) = match mark {
            Mark::Visible(true) => ((Icon::Eye, theme::colors().text_weak), format!("Hide {name}")),
            Mark::Visible(false) => {
                ((Icon::EyeOff, theme::colors().text_weak), format!("Show {name}"))
            }
            Mark::Locked => (
                (Icon::Lock, theme::colors().text_weak),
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
            Mark::Locked => document.set_locked(&[id], false),
            Mark::Instance(path) | Mark::Script(path) => return shell.open(path, None),
            Mark::Failed(error) => {
                return error.place().into_iter().for_each(|place| shell.go_to(place));
            }
            Mark::Problem(_) => Ok(()),
        };
        shell.report(outcome);
    }
}
