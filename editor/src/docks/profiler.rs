//! The Profiler dock: plots of a run's frame time, its node count and its costliest classes.

use egui::{Color32, Rect, RichText, Stroke, Ui, pos2, vec2};
use pyssel::Symbol;
use pyssel_replay::Cost;

use crate::icons::Icon;
use crate::shell::Shell;
use crate::{theme, widgets};

/// How many samples a plot spans, and how many of the last the figures are the mean of.
const PLOTTED: usize = 300;
const AVERAGED: usize = 30;
const BAR_HEIGHT: f32 = 17.0;

pub fn show(ui: &mut Ui, shell: &Shell) {
    let sessions = shell.play.session.iter();
    let costs: Vec<_> = sessions
        .flat_map(|s| s.sight.costs.iter().filter(|cost| cost.frame <= s.playhead()))
        .collect();
    let Some(last) = costs.last() else {
        ui.centered_and_justified(|ui| {
            ui.weak("A game's frame time, node count and costliest classes are plotted here.")
        });
        return;
    };
    let [plotted, recent] =
        [PLOTTED, AVERAGED].map(|count| &costs[costs.len().saturating_sub(count)..]);
    let mean = |of: &dyn Fn(&Cost) -> f32| {
        recent.iter().map(|cost| of(cost)).sum::<f32>() / recent.len() as f32
    };
    let (colors, total) = (theme::colors(), |cost: &Cost| cost.running + cost.drawing);
    egui::Frame::new().inner_margin(egui::Margin::symmetric(10, 6)).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(14.0, 2.0);
        ui.spacing_mut().interact_size.y = BAR_HEIGHT;
        ui.columns_const(|[time, nodes, classes]| {
            title(time, Icon::Gauge, format!("Frame time: {:.2} ms", mean(&total)));
            plot(time, plotted.iter().map(|cost| total(cost)).collect(), " ms", colors.accent);
            title(nodes, Icon::Network, format!("Nodes: {}", last.nodes));
            plot(nodes, plotted.iter().map(|cost| cost.nodes as f32).collect(), "", colors.good);
            title(classes, Icon::Activity, "Costliest classes".into());
            let mut names = Vec::<Symbol>::new();
            for (name, _) in recent.iter().flat_map(|cost| &cost.classes) {
                names.extend((!names.contains(name)).then_some(*name));
            }
            let time_of = |name: Symbol| {
                mean(&|cost| cost.classes.iter().filter(|own| own.0 == name).map(|own| own.1).sum())
            };
            let mut bars: Vec<_> =
                names.iter().map(|&name| (name.name(), time_of(name), colors.selected)).collect();
            let rest = mean(&|cost| cost.running) - bars.iter().map(|bar| bar.1).sum::<f32>();
            bars.push(("Physics, tweens and the rest", rest.max(0.0), colors.control));
            bars.push(("Drawing", mean(&|cost| cost.drawing), colors.control));
            bars.sort_by(|a, b| b.1.total_cmp(&a.1));
            egui::ScrollArea::vertical().min_scrolled_height(0.0).show(classes, |ui| {
                bars.iter().for_each(|&(name, time, color)| {
                    bar(ui, name, time, time / bars[0].1.max(1e-9), color)
                });
            });
        });
    });
}

fn title(ui: &mut Ui, icon: Icon, text: String) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = theme::GAP;
        ui.label(widgets::icon_text((icon, theme::colors().text_weak)));
        ui.add(egui::Label::new(RichText::new(text).font(theme::strong(12.0))).truncate());
    });
}

fn plot(ui: &mut Ui, values: Vec<f32>, unit: &str, color: Color32) {
    let (_, rect) = ui.allocate_space(ui.available_size().max(vec2(1.0, 20.0)));
    let (painter, most) = (ui.painter_at(rect), values.iter().copied().fold(0.0, f32::max));
    painter.rect_filled(rect, theme::RADIUS, theme::colors().field);
    let point = |(back, value): (usize, &f32)| {
        let share = value / (most * 1.25).max(1e-6);
        pos2(
            rect.right() - rect.width() * back as f32 / values.len().max(AVERAGED) as f32,
            rect.bottom() - 1.0 - rect.height() * share,
        )
    };
    painter.line(values.iter().rev().enumerate().map(point).collect(), Stroke::new(1.5, color));
    let text = format!("most {most:.*}{unit}", if unit.is_empty() { 0 } else { 2 });
    painter.text(
        rect.min + vec2(5.0, 2.0),
        egui::Align2::LEFT_TOP,
        text,
        theme::SMALL,
        theme::colors().text_weak,
    );
}

fn bar(ui: &mut Ui, name: &str, milliseconds: f32, share: f32, color: Color32) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), BAR_HEIGHT), egui::Sense::hover());
    let (figure, colors) = (format!("{milliseconds:.3} ms"), theme::colors());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{name}: {figure}"))
    });
    ui.painter().rect_filled(
        Rect::from_min_size(rect.min, rect.size() * vec2(share, 1.0)),
        2,
        color,
    );
    let end = ui.painter().text(
        rect.right_center() - vec2(4.0, 0.0),
        egui::Align2::RIGHT_CENTER,
        &figure,
        theme::SMALL,
        colors.text,
    );
    widgets::paint_text(
        ui,
        rect.with_min_x(rect.left() + 4.0).with_max_x(end.left() - 4.0),
        name,
        theme::SMALL,
        colors.text,
    );
}
