//! What stands above the rows: the selection's name, the tabs, and the filter.

use egui::{RichText, Sense, Ui, vec2};
use pyssel::{Handle, RecordId, RecordKind, Symbol, Value};
use pyssel_document::Document;
use strum::IntoEnumIterator;

use super::layout;
use crate::icons::{self, Icon};
use crate::{theme, widgets};

pub fn title(ui: &mut Ui, document: &Document, id: RecordId) {
    let (record, class) = (&document.records()[id], document.mirror().known_class(id));
    let kind = match (record.kind, document.instance_of(id)) {
        (RecordKind::Change, Some((_, path))) => format!("Inside an instance of {path}"),
        (_, Some((_, path))) => format!("An instance of {path}"),
        (RecordKind::Class(name), _) if class.is_none() => {
            format!("{name}, a class that is not known here")
        }
        (RecordKind::Class(name), _) => name.to_string(),
        _ => String::new(),
    };
    let (badge, name, kind) = match document.selection.ids().len() {
        1 => (class.map_or(icons::unknown(), icons::of_class), document.name_of(id).into(), kind),
        count => (
            (Icon::Boxes, theme::colors().accent),
            format!("{count} nodes are selected"),
            "An edit here changes them all".into(),
        ),
    };
    heading(ui, badge, name, kind);
}

pub fn heading(ui: &mut Ui, badge: icons::Badge, name: String, kind: String) {
    egui::Frame::new().inner_margin(egui::Margin::symmetric(10, 6)).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(widgets::icon_text(badge).size(22.0));
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                let name = RichText::new(name).font(theme::strong(14.0));
                ui.label(name.color(theme::colors().text_strong));
                ui.label(RichText::new(kind).small().weak());
            });
        });
    });
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, strum::Display, strum::EnumIter)]
pub enum Tab {
    #[default]
    Properties,
    Overrides,
    Signals,
    Groups,
}

impl Tab {
    /// Returns the one to show, which is the one chosen if the selection has that.
    pub fn show(&mut self, ui: &mut Ui, document: &Document, lead: RecordId) -> Self {
        let is_one = document.selection.ids().len() == 1;
        let is_offered = |tab: &Self| match tab {
            Self::Overrides => is_one && document.instance_of(lead).is_some(),
            Self::Signals => is_one,
            Self::Properties | Self::Groups => true,
        };
        let (shown, colors) = (Some(*self).filter(is_offered).unwrap_or_default(), theme::colors());
        let (_, strip) = ui.allocate_space(vec2(ui.available_width(), theme::ROW_HEIGHT + 2.0));
        ui.painter().hline(strip.x_range(), strip.bottom() - 0.5, (1.0, colors.border));
        let text = |tab: Self| {
            let color = if tab == shown { colors.text_strong } else { colors.text_weak };
            ui.painter().layout_no_wrap(tab.to_string(), theme::strong(12.0), color)
        };
        let tabs: Vec<_> = Self::iter().filter(is_offered).map(|tab| (tab, text(tab))).collect();
        let spare = strip.width() - 4.0 - tabs.iter().map(|(_, text)| text.size().x).sum::<f32>();
        let (padding, mut left) =
            ((spare / tabs.len() as f32).clamp(2.0, 16.0), strip.left() + 2.0);
        for (tab, text) in tabs {
            let rect = strip.with_min_x(left).with_max_x(left + text.size().x + padding);
            left = rect.right();
            let response = ui.interact(rect, ui.scope_id().with(tab), Sense::click());
            response.widget_info(|| {
                egui::WidgetInfo::selected(egui::Role::Tab, true, tab == shown, tab.to_string())
            });
            if response.hovered() || response.has_focus() {
                ui.painter().rect_filled(rect.shrink2(vec2(0.0, 2.0)), theme::RADIUS, colors.hover);
            }
            if tab == shown {
                let line = rect.shrink2(vec2(padding / 2.0, 0.0)).with_min_y(rect.bottom() - 2.0);
                ui.painter().rect_filled(line, 1, colors.accent);
            }
            ui.painter().galley(rect.center() - text.size() / 2.0, text, colors.text);
            if response.clicked() {
                *self = tab;
            }
        }
        ui.add_space(2.0);
        shown
    }
}

#[derive(Default)]
pub struct Filter {
    query: String,
    pub changed_only: bool,
}

impl Filter {
    pub fn show(&mut self, ui: &mut Ui) {
        let (field, side) = layout::with_side_button(layout::strip(ui));
        let cell = &mut layout::cell(ui, field, "search");
        widgets::search_field(cell, &mut self.query, "Search properties");
        let colors = theme::colors();
        if self.changed_only {
            ui.painter().rect_filled(side, theme::RADIUS, colors.selected);
        }
        let color = if self.changed_only { colors.accent } else { colors.text_weak };
        let button = layout::icon_button(ui, side, (Icon::ListFilter, color), "Changed only");
        self.changed_only ^= button.on_hover_text("Show only what has been changed").clicked();
    }

    pub fn is_on(&self) -> bool {
        self.changed_only || !self.query.trim().is_empty()
    }

    /// Case, spaces and hyphens do not count.
    pub fn finds(&self, name: Symbol) -> bool {
        let letters = |text: &str| text.to_lowercase().replace([' ', '-', '_'], "");
        self.query.is_empty() || letters(name.name()).contains(&letters(&self.query))
    }

    /// Whether the search is for one of a resource's own properties.
    pub fn finds_inside(&self, value: &Value) -> bool {
        let Value::Ref(Handle::Resource(resource)) = value else { return false };
        !self.query.trim().is_empty()
            && resource.class().properties.iter().any(|property| self.finds(property.name))
    }
}
