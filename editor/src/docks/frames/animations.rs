//! The list of a sprite's animations.

use egui::Ui;

use super::edits::Sprite;
use super::{FramesDock, tool_button};
use crate::icons::Icon;
use crate::shell::Shell;
use crate::theme;
use crate::widgets::{self, Row};

impl FramesDock {
    pub(super) fn list_animations(&mut self, ui: &mut Ui, shell: &mut Shell, sprite: &Sprite) {
        let (count, before) = (sprite.animations.len(), self.animation);
        widgets::toolbar(ui, |ui| {
            if tool_button(ui, Icon::Plus, "Add Animation", true) {
                sprite.add_animation(shell, None);
                self.animation = count;
                let grown = Sprite::selected(shell.workspace.active());
                grown.into_iter().for_each(|sprite| sprite.ask_for_name(shell, count));
            }
            if tool_button(ui, Icon::Pencil, "Rename Animation", count > 0) {
                sprite.ask_for_name(shell, self.animation);
            }
            if tool_button(ui, Icon::Copy, "Duplicate Animation", count > 0) {
                sprite.add_animation(shell, Some(self.animation));
                self.animation = count;
            }
            if tool_button(ui, Icon::Trash2, "Delete Animation", count > 0) {
                sprite.delete_animation(shell, self.animation);
                self.picked.clear();
            }
        });
        let reveal = (self.animation != before).then_some(self.animation);
        widgets::row_list(ui, count, reveal, |ui, index| {
            self.animation_row(ui, shell, sprite, index)
        });
        if self.animation != before {
            self.picked.clear();
            self.preview.restart();
        }
    }

    fn animation_row(&mut self, ui: &mut Ui, shell: &mut Shell, sprite: &Sprite, index: usize) {
        let (colors, title, id) = (theme::colors(), sprite.title(index), ui.scope_id().with(index));
        let row = Row::new(id, (Icon::GalleryHorizontal, colors.family_resource), &title);
        let row = Row { selected: index == self.animation, marks: 1, ..row }.show(ui).response;
        if row.clicked() {
            self.animation = index;
        }
        if row.double_clicked() {
            sprite.ask_for_name(shell, index);
        }
        if index == sprite.shown || row.contains_pointer() {
            let color = if index == sprite.shown { colors.accent } else { colors.text_weak };
            let (place, name) = (Row::mark_rect(row.rect, 0), format!("Start with {title}"));
            let flag =
                widgets::icon_button_at(ui, place, id.with("flag"), (Icon::Flag, color), &name);
            if flag
                .on_hover_text("The sprite shows the flagged animation, and starts with it.")
                .clicked()
            {
                sprite.show_animation(shell, index);
            }
        }
    }
}
