//! The Frames dock: the animations of the selected animated sprite.

mod animations;
mod edits;
mod images;
mod preview;
mod slicer;
mod slicing;
mod strip;

use std::collections::BTreeSet;

use egui::Ui;
use pyssel::{ProjectPath, RecordId, Texture};
use pyssel_document::DocumentId;

use self::edits::Sprite;
use self::preview::Preview;
use super::inspector::editing::Editing;
use super::{Dock, DraggedFile, NodeCommand};
use crate::icons::Icon;
use crate::shell::Shell;
use crate::{theme, widgets};

const LIST_WIDTH: f32 = 170.0;

#[derive(Default)]
pub struct FramesDock {
    /// The sprite that the rest is about.
    sprite: Option<(DocumentId, RecordId)>,
    /// The index of the animation that is being edited.
    animation: usize,
    /// The indices of its selected frames.
    picked: BTreeSet<usize>,
    /// Whether this dock had the last click, so that Delete and Duplicate mean its frames.
    has_keys: bool,
    editing: Editing,
    preview: Preview,
}

impl FramesDock {
    /// Comes forward when an animated sprite is selected.
    pub fn notice_selection(&mut self, shell: &mut Shell) {
        let sprite = Sprite::selected(shell.workspace.active());
        let key = sprite.as_ref().map(|sprite| (shell.workspace.active().id(), sprite.id));
        if key != self.sprite {
            let animation = sprite.map_or(0, |sprite| sprite.shown);
            *self = Self {
                sprite: key,
                animation,
                editing: std::mem::take(&mut self.editing),
                ..Self::default()
            };
            // Empty, it would only hide what the game prints.
            shell.dock_to_show.get_or_insert(if key.is_some() {
                Dock::Frames
            } else {
                Dock::Output
            });
            shell.context.request_repaint();
        }
        self.has_keys &= !shell.context.input(|input| input.pointer.any_pressed());
    }

    /// Returns whether the command was meant for frames, and so is not for the node.
    pub fn takes(&mut self, command: NodeCommand, shell: &mut Shell) -> bool {
        let sprite = Sprite::selected(shell.workspace.active()).filter(|_| self.has_keys);
        match (command, sprite) {
            (NodeCommand::Delete, Some(sprite)) => self.delete_frames(shell, &sprite),
            (NodeCommand::Duplicate, Some(sprite)) => self.duplicate_frames(shell, &sprite),
            (NodeCommand::Rename, Some(sprite)) => sprite.ask_for_name(shell, self.animation),
            (NodeCommand::SelectAll, Some(sprite)) => {
                self.picked = (0..sprite.frames(self.animation).len()).collect();
            }
            _ => return false,
        }
        true
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let Some(sprite) = Sprite::selected(shell.workspace.active()) else {
            let advice = "Select an Animated Sprite 2D to edit its animations here.";
            return widgets::empty_state(ui, Icon::Film, "No animated sprite", advice);
        };
        let all = ui.available_rect_before_wrap();
        self.has_keys |=
            ui.input(|input| input.pointer.any_pressed()) && ui.rect_contains_pointer(all);
        if !self.has_keys {
            self.picked.clear();
        }
        // An undo may have taken away what was selected.
        self.animation = self.animation.min(sprite.animations.len().saturating_sub(1));
        self.picked.split_off(&sprite.frames(self.animation).len());

        let (list, rest) = all.split_left_right_at_x(all.left() + LIST_WIDTH);
        let side = (rest.height() - 32.0).min(rest.width() * 0.25).clamp(0.0, 200.0);
        let (bar, below) = rest.split_top_bottom_at_y(rest.top() + 34.0);
        let (strip, preview) = below.split_left_right_at_x(below.right() - side);
        ui.painter().vline(list.right(), all.y_range(), (1.0, theme::colors().border));
        let part = |ui: &mut Ui, name: &str, rect: egui::Rect| {
            let mut part = ui.new_child(egui::UiBuilder::new().id_salt(name).max_rect(rect));
            part.shrink_clip_rect(rect);
            part
        };
        self.list_animations(&mut part(ui, "list", list), shell, &sprite);
        self.frames_toolbar(&mut part(ui, "bar", bar), shell, &sprite);
        self.show_frames(&mut part(ui, "strip", strip), shell, &sprite);
        if let Some(animation) = sprite.animations.get(self.animation) {
            self.preview.show(&mut part(ui, "preview", preview), &animation.read());
        }
        self.take_dropped_image(ui, all, shell, &sprite);
        self.editing.end_if_over(ui, shell.document());
    }

    fn take_dropped_image(&self, ui: &Ui, place: egui::Rect, shell: &mut Shell, sprite: &Sprite) {
        let file = egui::DragAndDrop::payload::<DraggedFile>(ui.ctx());
        let is_for_us =
            |file: &DraggedFile| ui.rect_contains_pointer(place) && is_image(shell, &file.0);
        let Some(file) = file.filter(|file| is_for_us(file)) else { return };
        let outline = (2.0, theme::colors().accent);
        ui.painter().rect_stroke(place, theme::RADIUS, outline, egui::StrokeKind::Inside);
        if ui.input(|input| input.pointer.any_released()) {
            egui::DragAndDrop::clear_payload(ui.ctx());
            slicer::add_image_or_sheet(shell, sprite, self.animation, &file.0);
        }
    }
}

fn is_image(shell: &Shell, path: &ProjectPath) -> bool {
    shell.workspace.library().registry().reads_as::<Texture>(path)
}

fn tool_button(ui: &mut Ui, icon: Icon, name: &str, enabled: bool) -> bool {
    let button = |ui: &mut Ui| widgets::icon_button(ui, (icon, theme::colors().text), name, false);
    ui.add_enabled_ui(enabled, button).inner.on_hover_text(name).clicked()
}
