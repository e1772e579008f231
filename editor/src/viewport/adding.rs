//! Adding a node where the context menu was opened. As a drop does, it goes beside the selected one.

use egui::Ui;
use pyssel::DVec2;

use super::dropping::parent_at;
use crate::icons::Icon;
use crate::shell::Shell;
use crate::{dialogs, theme, widgets};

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
