//! Adding a node where the context menu was opened. As a drop does, it goes beside the selected one.

use egui::Ui;
use pyssel::{Area2D, CharacterBody2D, DVec2, RecordId, Rect};
use pyssel_document::Document;

use super::bounds::Bounds;
use super::dropping::parent_for;
use crate::icons::Icon;
use crate::shell::Shell;
use crate::{dialogs, theme, widgets};

/// Beside the selected node. If that is a part of a character or an area, such as its sprite, what
/// is put somewhere else is no such part, and goes beside the whole.
pub fn parent_at(document: &Document, place: DVec2) -> RecordId {
    let (mirror, mut parent) = (document.mirror(), parent_for(document));
    while let Some((node, above)) = mirror.node(parent).zip(document.shown_parent(parent))
        && (mirror.tree().get::<CharacterBody2D>(node).is_some()
            || mirror.tree().get::<Area2D>(node).is_some())
        && !Bounds::of_node(document, parent)
            .is_some_and(|own| own.in_world().grown(8.0).touches(Rect::at(place)))
    {
        parent = above;
    }
    parent
}

pub fn menu_items(ui: &mut Ui, shell: &mut Shell, place: DVec2) {
    let mut is_chosen = |icon, label: &str| {
        let icon = widgets::icon_text((icon, theme::colors().text_weak));
        ui.add(egui::Button::new((icon, label)).gap(8.0)).accessible_name(label).clicked()
    };
    if is_chosen(Icon::Plus, "Add Node Here…") {
        let (title, options) = ("Add a node here".into(), dialogs::node_classes(shell));
        dialogs::pick(shell, title, options, move |shell, class| {
            let added =
                shell.document().transact(&format!("Add {}", class.name.name()), |document| {
                    let id = document.add_node(parent_at(document, place), class)?;
                    document.place_at(id, place.round())
                });
            shell.report(added);
        });
    }
    if is_chosen(Icon::Link, "Instance Scene Here…") {
        dialogs::pick_other_scene(shell, "Instance a scene here".into(), move |shell, path| {
            let document = shell.document();
            let added = document.add_file(parent_at(document, place), &path, Some(place));
            shell.report(added);
        });
    }
    ui.separator();
}
