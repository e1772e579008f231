//! An animation's frames, and the toolbar over them.

use egui::{Align2, DragValue, Role, Sense, Ui, WidgetInfo, vec2};
use pyssel::{Res, SpriteFrame, Typed, Value};

use super::edits::{Sprite, animation_slot, duration_slot, edit};
use super::preview::paint_frame;
use super::{FramesDock, slicer, tool_button};
use crate::docks::inspector::editing;
use crate::icons::Icon;
use crate::shell::Shell;
use crate::{theme, widgets};

const CELL: egui::Vec2 = vec2(56.0, 70.0);

/// The selected frames are being dragged.
struct DraggedFrames;

impl FramesDock {
    pub(super) fn frames_toolbar(&mut self, ui: &mut Ui, shell: &mut Shell, sprite: &Sprite) {
        let (first, last) = (self.picked.first().copied(), self.picked.last().copied());
        widgets::toolbar(ui, |ui| {
            if tool_button(ui, Icon::Grid3x3, "Add Frames from a Sheet…", true) {
                slicer::choose_image(shell, sprite, self.animation, true);
            }
            if tool_button(ui, Icon::ImagePlus, "Add an Image…", true) {
                slicer::choose_image(shell, sprite, self.animation, false);
            }
            ui.separator();
            if tool_button(ui, Icon::ArrowLeft, "Move Frames Earlier", first.is_some()) {
                self.move_frames(shell, sprite, first.unwrap_or(0).saturating_sub(1));
            }
            if tool_button(ui, Icon::ArrowRight, "Move Frames Later", last.is_some()) {
                self.move_frames(shell, sprite, last.unwrap_or(0) + 2);
            }
            if tool_button(ui, Icon::Copy, "Duplicate Frames", first.is_some()) {
                self.duplicate_frames(shell, sprite);
            }
            if tool_button(ui, Icon::Trash2, "Delete Frames", first.is_some()) {
                self.delete_frames(shell, sprite);
            }
            ui.spacing_mut().item_spacing.x = theme::GAP;
            self.timing(ui, shell, sprite);
        });
    }

    fn timing(&mut self, ui: &mut Ui, shell: &mut Shell, sprite: &Sprite) {
        let (index, Some(animation)) = (self.animation, sprite.animations.get(self.animation))
        else {
            return;
        };
        let (mut speed, mut loops) = (animation.read().speed, animation.read().r#loop);
        ui.separator();
        let field = DragValue::new(&mut speed).range(0.0..=240.0).clamp_existing_to_range(false);
        let field = ui.add(field.speed(0.1).max_decimals(2).suffix(" fps"));
        if field.accessible_name("Animation speed").on_hover_text("Frames a second").changed() {
            let (slot, change) = (animation_slot(index, "speed"), editing::to(speed.to_value()));
            self.editing.go_on(shell, &slot, &change);
        }
        if ui.checkbox(&mut loops, "Loop").changed() {
            edit(shell, "Set Loop", |all| sprite.set(all, animation_slot(index, "loop"), loops));
        }
        let only = self.picked.first().filter(|_| self.picked.len() == 1);
        let frames = sprite.frames(index);
        let Some((&at, frame)) = only.and_then(|at| Some((at, frames.get(*at)?))) else { return };
        let mut duration = frame.read().duration;
        ui.separator();
        ui.label("Duration");
        let field = DragValue::new(&mut duration).range(0.1..=100.0).clamp_existing_to_range(false);
        let field = ui.add(field.speed(0.02).max_decimals(2).prefix("× "));
        let about = "How long the selected frame shows, against the others";
        if field.accessible_name("Frame duration").on_hover_text(about).changed() {
            let change = editing::to(Value::Double(duration));
            self.editing.go_on(shell, &duration_slot(index, at), &change);
        }
    }

    pub(super) fn show_frames(&mut self, ui: &mut Ui, shell: &mut Shell, sprite: &Sprite) {
        let frames = sprite.frames(self.animation);
        if frames.is_empty() {
            let advice = "Drop a sheet or an image here from Files, or use the two buttons above.";
            return widgets::empty_state(ui, Icon::Images, "No frames yet", advice);
        }
        let columns = (((ui.available_width() - 16.0) / (CELL.x + 4.0)) as usize).max(1);
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        let (area, rows) = (egui::ScrollArea::vertical(), frames.len().div_ceil(columns));
        area.auto_shrink(false).show_rows(ui, CELL.y, rows, |ui, rows| {
            for row in rows {
                ui.horizontal(|ui| {
                    ui.add_space(theme::GAP);
                    for (index, frame) in
                        frames.iter().enumerate().skip(row * columns).take(columns)
                    {
                        self.cell(ui, shell, sprite, index, frame);
                    }
                });
            }
        });
    }

    fn cell(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        sprite: &Sprite,
        index: usize,
        frame: &Res<SpriteFrame>,
    ) {
        let (colors, is_picked) = (theme::colors(), self.picked.contains(&index));
        let (rect, cell) = ui.allocate_exact_size(CELL, Sense::CLICK | Sense::DRAG);
        let name = format!("Frame {index}");
        cell.widget_info(|| WidgetInfo::selected(Role::ListItem, true, is_picked, &name));
        let ground = if cell.hovered() { colors.hover } else { colors.control };
        ui.painter().rect_filled(
            rect,
            theme::RADIUS,
            if is_picked { colors.selected } else { ground },
        );
        paint_frame(ui, &frame.read(), rect.with_max_y(rect.top() + CELL.x).shrink(2.0));
        let caption = match frame.read().duration {
            1.0 => index.to_string(),
            duration => format!("{index}  × {duration}"),
        };
        let foot = rect.center_bottom() - vec2(0.0, 2.0);
        ui.painter().text(foot, Align2::CENTER_BOTTOM, caption, theme::SMALL, colors.text_weak);

        if cell.clicked() || cell.drag_started() && !is_picked {
            self.pick(index, ui.input(|input| input.modifiers));
        }
        cell.dnd_set_drag_payload(DraggedFrames);
        if cell.dnd_hover_payload::<DraggedFrames>().is_some() {
            let is_after = ui.ctx().pointer_latest_pos().is_some_and(|at| at.x > rect.center().x);
            let gap = if is_after { rect.right() + 2.0 } else { rect.left() - 2.0 };
            ui.painter().vline(gap, rect.y_range(), (2.0, colors.accent));
            if cell.dnd_release_payload::<DraggedFrames>().is_some() {
                self.move_frames(shell, sprite, index + usize::from(is_after));
            }
        }
        if let Some(path) = frame.read().texture.as_ref().and_then(|texture| texture.path()) {
            cell.on_hover_text(path.as_str());
        }
    }

    fn pick(&mut self, index: usize, modifiers: egui::Modifiers) {
        match self.picked.first().copied() {
            Some(first) if modifiers.shift => {
                self.picked.extend(first.min(index)..=first.max(index))
            }
            _ if modifiers.command => _ = self.picked.remove(&index) || self.picked.insert(index),
            _ => self.picked = [index].into(),
        }
    }

    /// The selected frames, and the others.
    fn split(&self, sprite: &Sprite) -> [Vec<Res<SpriteFrame>>; 2] {
        [true, false].map(|is_picked| {
            let frames = sprite.frames(self.animation).into_iter().enumerate();
            let frames = frames.filter(|(index, _)| self.picked.contains(index) == is_picked);
            frames.map(|(_, frame)| frame).collect()
        })
    }

    /// Puts the selected frames together, before the one that now has the index `before`.
    fn move_frames(&mut self, shell: &mut Shell, sprite: &Sprite, before: usize) {
        let [picked, mut frames] = self.split(sprite);
        let at = (before - self.picked.range(..before).count()).min(frames.len());
        self.picked = (at..at + picked.len()).collect();
        frames.splice(at..at, picked);
        sprite.set_frames(shell, "Move Frames", self.animation, frames);
    }

    pub(super) fn duplicate_frames(&mut self, shell: &mut Shell, sprite: &Sprite) {
        let ([picked, _], mut frames) = (self.split(sprite), sprite.frames(self.animation));
        let Some(at) = self.picked.last().map(|last| frames.len().min(last + 1)) else { return };
        self.picked = (at..at + picked.len()).collect();
        frames.splice(at..at, picked.iter().map(|frame| Res::new(frame.read().clone())));
        sprite.set_frames(shell, "Duplicate Frames", self.animation, frames);
    }

    pub(super) fn delete_frames(&mut self, shell: &mut Shell, sprite: &Sprite) {
        let [picked, rest] = self.split(sprite);
        if !picked.is_empty() {
            self.picked.clear();
            sprite.set_frames(shell, "Delete Frames", self.animation, rest);
        }
    }
}
