//! A row of tabs for open files.

use egui::{Align, Layout, Rect, Sense, Ui, vec2};
use pyssel::ProjectPath;
use pyssel_document::DocumentId;

use crate::icons::Icon;
use crate::{theme, widgets};

pub struct Tab<'a> {
    pub id: DocumentId,
    pub path: Option<&'a ProjectPath>,
    pub is_unsaved: bool,
}

pub enum TabAction {
    Activate,
    Close,
}

pub fn show(
    ui: &mut Ui,
    tabs: &[Tab],
    active: Option<DocumentId>,
) -> Option<(DocumentId, TabAction)> {
    const NARROWEST: f32 = 110.0;
    let row = ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        // They share the room for as long as they can be read, and then scroll.
        let share = ui.available_width() / tabs.len().max(1) as f32 - ui.spacing().item_spacing.x;
        let shown_id = ui.scope_id().with("active tab");
        let has_moved = ui
            .data_mut(|data| std::mem::replace(data.get_temp_mut_or(shown_id, None), active))
            != active;
        ui.style_mut().always_scroll_the_only_direction = true;
        let strip = egui::ScrollArea::horizontal()
            .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden);
        let strip = strip.show(ui, |ui| {
            let mut action = None;
            for tab in tabs {
                let (is_active, start) = (active == Some(tab.id), ui.cursor().left());
                action = tab
                    .show(ui, is_active, share.max(NARROWEST))
                    .map(|action| (tab.id, action))
                    .or(action);
                if is_active && has_moved {
                    ui.scroll_to_rect(
                        Rect::from_x_y_ranges(start..=ui.cursor().left(), ui.max_rect().y_range()),
                        None,
                    );
                }
            }
            action
        });
        strip.inner
    });
    row.inner.inspect(|_| ui.ctx().request_repaint())
}

impl Tab<'_> {
    fn show(&self, ui: &mut Ui, is_active: bool, widest: f32) -> Option<TabAction> {
        let title = self.path.map_or("Untitled", ProjectPath::file_name);
        let text_width =
            ui.painter().layout_no_wrap(title.into(), theme::BODY, theme::colors().text).size().x;
        let size = vec2((text_width + 40.0).min(widest).max(1.0), theme::ROW_HEIGHT + 2.0);
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
        response
            .widget_info(|| egui::WidgetInfo::selected(egui::Role::Tab, true, is_active, title));
        let is_hovered = response.contains_pointer();
        if is_active || is_hovered {
            ui.painter().rect_filled(
                rect,
                theme::RADIUS,
                if is_active { theme::colors().control } else { theme::colors().row_hover },
            );
        }
        let close =
            Rect::from_center_size(rect.right_center() - vec2(13.0, 0.0), egui::Vec2::splat(18.0));
        let text_rect = rect.with_min_x(rect.left() + 10.0).with_max_x(close.left() - 2.0);
        widgets::paint_text(
            ui,
            text_rect,
            title,
            theme::BODY,
            if is_active { theme::colors().text_strong } else { theme::colors().text_weak },
        );
        let response = response
            .on_hover_text(self.path.map_or("Not saved to a file yet", ProjectPath::as_str));
        let mut closes = response.middle_clicked();
        if self.is_unsaved && !is_hovered {
            ui.painter().circle_filled(close.center(), 3.5, theme::colors().warning);
        } else if is_active || is_hovered {
            let (id, name) = (response.id.with("close"), format!("Close {title}"));
            closes |=
                widgets::icon_button_at(ui, close, id, (Icon::X, theme::colors().text_weak), &name)
                    .clicked();
        }
        closes.then_some(TabAction::Close).or(response.clicked().then_some(TabAction::Activate))
    }
}
