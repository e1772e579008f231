//! The strip under the docks that scrubs a run. It is there whichever docks are in front.

use egui::{Align, Layout, Margin, Rect, RichText, Sense, Ui, pos2, vec2};
use pyssel_replay::{Change, FRAME_SECONDS, MarkKind, Session, State};

use super::PlayCommand::{self, *};
use crate::commands::Command::Play;
use crate::icons::{Badge, Icon};
use crate::shell::{Shell, command_button};
use crate::{theme, widgets};

/// A short run does not fill the track, so that the playhead is seen to move.
const LEAST_FRAMES: u32 = 300;

pub fn mark_badge(kind: MarkKind) -> Badge {
    match kind {
        MarkKind::Jump => (Icon::ChevronUp, theme::colors().good),
        MarkKind::Damage => (Icon::HeartCrack, theme::colors().warning),
        MarkKind::Death => (Icon::Skull, theme::colors().error),
    }
}

pub fn timeline(ui: &mut Ui, shell: &mut Shell) {
    let Some(session) = &shell.play.session else { return };
    let (state, speed, is_rewound) = (session.state(), session.speed, session.is_rewound());
    let times = format!("{} / {}", clock(session.playhead()), clock(session.recording().frames));
    let frame =
        egui::Frame::new().fill(theme::colors().chrome).inner_margin(Margin::symmetric(8, 3));
    egui::Panel::bottom("timeline").frame(frame).show_separator_line(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let size = vec2(ui.available_width(), theme::ROW_HEIGHT + 2.0);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            buttons(ui, shell, &[Rewind, PreviousFrame, Watch]);
            let (icon, label, about) = match state {
                State::Playing | State::Watching => {
                    (Icon::Pause, "Pause", "Hold the game where it is")
                }
                _ if is_rewound => {
                    (Icon::Play, "Play On", "Take over here, and drop what was played after it")
                }
                _ => (Icon::Play, "Play On", "Go on from the end of the run"),
            };
            let about = format!("{about}  ({})", Play(Pause).keys(ui.ctx()));
            text_button(ui, shell, Pause, (icon, theme::colors().good), label, &about);
            ui.add_space(theme::GAP);
            ui.label(RichText::new(times).monospace().color(theme::colors().text_weak));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                buttons(ui, shell, &[CloseTimeline]);
                let about = "Save this input with what it must achieve, for pyssel check";
                text_button(
                    ui,
                    shell,
                    SaveAsTest,
                    (Icon::FlaskConical, theme::colors().text),
                    "Save as Test",
                    about,
                );
                if let count @ 1.. = shell.tunings().len() {
                    let (badge, label) = (
                        (Icon::SlidersHorizontal, theme::colors().warning),
                        format!("{count} Tuned"),
                    );
                    text_button(
                        ui,
                        shell,
                        ReviewTunings,
                        badge,
                        &label,
                        "Stop the game, and keep or discard each",
                    );
                }
                ui.add_space(theme::GAP);
                buttons(ui, shell, &[TrackSelected, ShowTrail, Faster]);
                let color =
                    if speed == 1.0 { theme::colors().text_weak } else { theme::colors().warning };
                ui.add_sized(
                    [38.0, size.y],
                    egui::Label::new(RichText::new(format!("{speed}×")).color(color)),
                );
                buttons(ui, shell, &[Slower]);
                shell.play.session.iter_mut().for_each(|session| track(ui, session));
            });
        });
    });
}

fn buttons(ui: &mut Ui, shell: &mut Shell, commands: &[PlayCommand]) {
    commands.iter().for_each(|&command| command_button(ui, shell, Play(command)));
}

fn text_button(
    ui: &mut Ui,
    shell: &mut Shell,
    command: PlayCommand,
    badge: Badge,
    label: &str,
    about: &str,
) {
    let button = egui::Button::new((widgets::icon_text(badge), label))
        .min_size(vec2(84.0, theme::ROW_HEIGHT));
    let response = ui.add_enabled(command.can_run(shell), button).accessible_name(label);
    if response.on_hover_text(about).on_disabled_hover_text(about).clicked() {
        shell.queue(Play(command));
    }
}

fn clock(frame: u32) -> String {
    let hundredths = (f64::from(frame) * FRAME_SECONDS * 100.0).round() as u64;
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

fn track(ui: &mut Ui, session: &mut Session) {
    let (whole, colors) = (ui.available_rect_before_wrap(), theme::colors());
    let rect = whole.shrink2(vec2(12.0, 0.0));
    if !rect.is_positive() {
        return;
    }
    let frames = session.recording().frames;
    let span =
        if session.state() == State::Playing { frames.max(LEAST_FRAMES) } else { frames.max(1) };
    let frame_at =
        |x: f32| ((x - rect.left()) / rect.width() * span as f32).round().max(0.0) as u32;
    let response =
        ui.interact(whole, egui::Id::unique("timeline track"), Sense::CLICK | Sense::DRAG);
    if let Some(pointer) = response.interact_pointer_pos() {
        session.seek(frame_at(pointer.x));
        ui.ctx().request_repaint();
    }
    response.widget_info(|| egui::WidgetInfo::slider(true, session.playhead().into(), "Timeline"));

    let (painter, middle) = (ui.painter(), rect.center().y + 4.0);
    let x_of = |frame: u32| rect.left() + rect.width() * frame as f32 / span as f32;
    let bar = |to: f32, color| {
        painter.rect_filled(
            Rect::from_x_y_ranges(rect.left()..=to, middle - 2.5..=middle + 2.5),
            2,
            color,
        );
    };
    let playhead = x_of(session.playhead());
    bar(rect.right(), colors.panel);
    bar(x_of(frames), colors.hover);
    bar(playhead, colors.selected);
    bar(
        egui::lerp(rect.left()..=playhead, session.catch_up_progress().unwrap_or(1.0)),
        colors.accent,
    );
    if let Some(share) = session.rerun_progress() {
        painter.hline(
            rect.left()..=egui::lerp(rect.x_range(), share),
            rect.bottom() - 1.0,
            (2.0, colors.warning),
        );
    }
    let mut last = f32::MIN;
    let mut is_clear = |x: f32, gap: f32| (x < last || x - last >= gap).then(|| last = x).is_some();
    for (frame, change) in &session.recording().changes {
        if is_clear(x_of(*frame), 3.0) {
            let color =
                if matches!(change, Change::Tune(_)) { colors.warning } else { colors.text };
            painter.vline(x_of(*frame), middle + 4.0..=middle + 8.0, (2.0, color));
        }
    }
    for mark in &session.trail().marks {
        let (x, (icon, color)) = (x_of(mark.frame), mark_badge(mark.kind));
        if is_clear(x, if mark.kind == MarkKind::Jump { 5.0 } else { 1.0 }) {
            painter.text(
                pos2(x, middle - 9.0),
                egui::Align2::CENTER_CENTER,
                icon.unicode(),
                theme::SMALL,
                color,
            );
        }
    }
    let radius = if response.hovered() || response.dragged() { 7.0 } else { 5.5 };
    painter.circle(pos2(playhead, middle), radius, colors.text_strong, (1.5, colors.chrome));
    if let Some(frame) = response.hover_pos().map(|pointer| frame_at(pointer.x).min(frames)) {
        response.on_hover_text_at_pointer(format!("{}, frame {frame}", clock(frame)));
    }
}
