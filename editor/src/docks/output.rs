//! The Output dock: what the game and the scene's tools print, what went wrong, and the console.

use egui::{Key, Label, Modifiers, Rect, RichText, Sense, Ui, vec2};

use crate::icons::Icon;
use crate::shell::{Line, Shell};
use crate::{theme, widgets};

const LINE_HEIGHT: f32 = 16.0;

#[derive(Default)]
pub struct OutputDock {
    typed: String,
    history: Vec<String>,
    /// How many lines back the arrow keys have gone.
    recalled: usize,
}

impl OutputDock {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let frame =
            egui::Frame::new().inner_margin(egui::Margin { left: 6, right: 6, top: 0, bottom: 6 });
        egui::Panel::bottom("console")
            .frame(frame)
            .show_separator_line(false)
            .show(ui, |ui| self.console(ui, shell));
        lines(ui, shell);
    }

    fn console(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let id = egui::Id::unique("console line");
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let pressed =
            |key| has_focus && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let (older, newer) = (pressed(Key::ArrowUp), pressed(Key::ArrowDown));
        if older || newer {
            self.recalled = (self.recalled + usize::from(older))
                .saturating_sub(newer.into())
                .min(self.history.len());
            self.typed =
                self.history.get(self.history.len() - self.recalled).cloned().unwrap_or_default();
            let end = self.typed.chars().count();
            widgets::select_text(ui.ctx(), id, end..end);
        }
        let hint = if shell.play.is_running() {
            "Evaluate Luau in the running game"
        } else {
            "Evaluate Luau in the open scene, as one undo step"
        };
        let field = egui::TextEdit::singleline(&mut self.typed)
            .id(id)
            .font(egui::TextStyle::Monospace)
            .hint_text(hint)
            .return_key(None);
        ui.add(field.desired_width(f32::INFINITY).margin(egui::Margin::symmetric(6, 4)))
            .accessible_name("Console");
        if has_focus
            && ui.input(|input| input.key_pressed(Key::Enter))
            && !self.typed.trim().is_empty()
        {
            shell.evaluate(&self.typed);
            self.history.push(std::mem::take(&mut self.typed));
            self.recalled = 0;
        }
    }
}

fn lines(ui: &mut Ui, shell: &mut Shell) {
    let (area, lines) = (ui.available_rect_before_wrap(), shell.log.lines());
    if lines.is_empty() {
        ui.centered_and_justified(|ui| ui.weak("What the game prints, and any error, shows here."));
        return;
    }
    let mut chosen = None;
    let margin = egui::Margin { left: 10, right: 34, top: 4, bottom: 4 };
    egui::Frame::new().inner_margin(margin).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = LINE_HEIGHT;
        let list = egui::ScrollArea::vertical()
            .auto_shrink(false)
            .stick_to_bottom(true)
            .min_scrolled_height(0.0);
        list.show(ui, |ui| {
            chosen = lines
                .iter()
                .filter(|shown| line(ui, shown))
                .filter_map(|clicked| clicked.place.clone())
                .last();
        });
    });
    chosen.into_iter().for_each(|place| shell.go_to(&place));
    let corner = Rect::from_min_size(
        area.right_top() + vec2(-29.0, 3.0),
        egui::Vec2::splat(theme::ROW_HEIGHT),
    );
    let (id, badge) = (ui.scope_id().with("clear"), (Icon::Eraser, theme::colors().text_weak));
    if widgets::icon_button_at(ui, corner, id, badge, "Clear Output")
        .on_hover_text("Clear")
        .clicked()
    {
        shell.log.clear();
    }
}

/// Returns whether it was clicked.
fn line(ui: &mut Ui, line: &Line) -> bool {
    let row = ui.horizontal_top(|ui| {
        ui.label(widgets::icon_text(line.severity.badge()));
        if line.count > 1 {
            ui.weak(format!("{}×", line.count));
        }
        let label =
            Label::new(RichText::new(&line.text).monospace().color(line.severity.text_color()))
                .wrap();
        match line.place {
            Some(_) => ui
                .add(label.sense(Sense::CLICK))
                .on_hover_cursor(egui::CursorIcon::PointingHand)
                .clicked(),
            None => ui.add(label.selectable(true)).clicked(),
        }
    });
    row.inner
}
