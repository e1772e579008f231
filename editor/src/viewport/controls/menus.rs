use egui::{Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use pyssel::ui::AnchorPreset;
use pyssel_document::Document;

use crate::icons::Icon;
use crate::shell::Shell;
use crate::{theme, widgets};

/// The preview's window size and, while a control is selected, the anchor presets.
pub fn toolbar(ui: &mut Ui, shell: &mut Shell) {
    let (document, is_previewing) = (shell.workspace.active(), shell.view.window.is_some());
    let has_control = document.selection.last().is_some_and(|id| document.control(id).is_some());
    let mut menu = |ui: &mut Ui, icon, name, is_on, contents: fn(&mut Ui, &mut Shell)| {
        let button = widgets::icon_button(ui, (icon, theme::colors().text), name, is_on);
        egui::Popup::menu(&button.on_hover_text(name)).show(|ui| contents(ui, shell));
    };
    menu(
        ui,
        Icon::MonitorSmartphone,
        "Preview Window Size",
        is_previewing,
        super::window_preview::menu,
    );
    if has_control {
        menu(ui, Icon::Anchor, "Anchor Presets", false, presets);
    }
}

fn presets(ui: &mut Ui, shell: &mut Shell) {
    let document = shell.workspace.active();
    let Some(current) = document.selection.ids().iter().find_map(|&id| document.anchored(id))
    else {
        ui.set_max_width(240.0);
        ui.label(widgets::sentence(Document::CONTAINED));
        return;
    };
    let mut chosen = None;
    ui.spacing_mut().item_spacing = Vec2::splat(2.0);
    for row in AnchorPreset::ALL.chunks(4) {
        ui.horizontal(|ui| {
            for &preset in row {
                if preset_button(ui, preset, preset.anchors() == current.anchoring.anchors)
                    .clicked()
                {
                    chosen = Some(preset);
                }
            }
        });
    }
    ui.weak("Shift leaves it where it is.");
    if let Some(preset) = chosen {
        let applied =
            shell.document().apply_anchor_preset(preset, ui.input(|input| input.modifiers.shift));
        shell.report(applied);
    }
}

/// A small picture of a control in its parent.
fn preset_button(ui: &mut Ui, preset: AnchorPreset, is_current: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(38.0, 30.0), Sense::click());
    let name = preset.to_string();
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
    let (colors, painter, parent) = (theme::colors(), ui.painter(), rect.shrink(4.0));
    if response.hovered() {
        painter.rect_filled(rect, theme::RADIUS, ui.visuals().widgets.hovered.weak_bg_fill);
    }
    painter.rect_stroke(parent, 1, Stroke::new(1.0, colors.text_weak), StrokeKind::Inside);
    let (anchors, least) = (preset.anchors(), vec2(9.0, 6.0));
    let room = parent.shrink2(least / 2.0 + Vec2::splat(2.0));
    let [min, max] = [anchors.min, anchors.max]
        .map(|at| room.min + room.size() * vec2(at.x as f32, at.y as f32));
    let color = if is_current { colors.accent } else { colors.text };
    painter.rect_filled(egui::Rect { min, max }.expand2(least / 2.0), 1, color);
    response.on_hover_text(name)
}
