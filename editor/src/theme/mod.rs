//! Every colour, size and font of the interface.

mod palette;

use std::sync::Arc;

use egui::{Color32, CornerRadius, FontData, FontFamily, FontId, Margin, Stroke, TextStyle, vec2};
pub use palette::colors;

/// Under handles, so that they show on any art.
pub const HANDLE_SHADE: Color32 = Color32::from_black_alpha(150);
/// Handles lie on the level's art, which no theme changes.
pub const HANDLE_FILL: Color32 = Color32::WHITE;

pub const ROW_HEIGHT: f32 = 24.0;
pub const INDENT: f32 = 16.0;
pub const GAP: f32 = 6.0;
pub const RADIUS: u8 = 4;

pub const BODY: FontId = FontId::proportional(13.0);
pub const SMALL: FontId = FontId::proportional(11.5);
pub const ICON: FontId = FontId::proportional(15.0);

pub fn strong(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("strong".into()))
}

pub fn install(context: &egui::Context) {
    context.set_fonts(fonts());
    // Ctrl+0 and its neighbours zoom the viewport, not the interface.
    context.options_mut(|options| options.zoom_with_keyboard = false);
}

pub fn choose(context: &egui::Context, theme: egui::Theme) {
    palette::choose(theme);
    context.set_theme(theme);
    context.style_mut_of(theme, |own| style(own, theme));
}

fn fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::default();
    let files: [(_, &[u8]); 3] = [
        ("inter", pyssel::DEFAULT_FONT),
        ("inter-semibold", include_bytes!("../../../assets/fonts/Inter-SemiBold.otf")),
        ("lucide", lucide_icons::LUCIDE_FONT_BYTES),
    ];
    fonts
        .font_data
        .extend(files.map(|(name, bytes)| (name.into(), Arc::new(FontData::from_static(bytes)))));
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (family, first) in
        [(FontFamily::Proportional, "inter"), (strong(0.0).family, "inter-semibold")]
    {
        fonts.families.insert(
            family,
            [first.into(), "lucide".into()].into_iter().chain(fallbacks.clone()).collect(),
        );
    }
    fonts
}

fn style(style: &mut egui::Style, theme: egui::Theme) {
    style.text_styles = [
        (TextStyle::Small, SMALL),
        (TextStyle::Body, BODY),
        (TextStyle::Button, BODY),
        (TextStyle::Heading, strong(15.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ]
    .into();
    // Without a GPU each frame of an animation costs as much as a click's.
    style.animation_time = 0.0;
    style.scroll_animation = egui::style::ScrollAnimation::none();
    style.interaction.selectable_labels = false;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(GAP, 4.0);
    spacing.button_padding = vec2(8.0, 3.0);
    spacing.interact_size = vec2(ROW_HEIGHT, ROW_HEIGHT - 2.0);
    spacing.window_margin = Margin::same(14);
    spacing.slider_width = 240.0;
    spacing.icon_width = 16.0;
    spacing.tooltip_width = 340.0;
    spacing.scroll = egui::style::ScrollStyle {
        floating_width: 4.0,
        foreground_color: true,
        dormant_handle_opacity: 0.25,
        active_handle_opacity: 0.3,
        interact_handle_opacity: 0.6,
        ..egui::style::ScrollStyle::thin()
    };

    let visuals = &mut style.visuals;
    *visuals = theme.default_visuals();
    (visuals.panel_fill, visuals.window_fill) = (colors().chrome, colors().popup);
    (visuals.extreme_bg_color, visuals.faint_bg_color) = (colors().field, colors().row_hover);
    (visuals.warn_fg_color, visuals.error_fg_color) = (colors().warning, colors().error);
    visuals.weak_text_color = Some(colors().text_weak);
    visuals.window_stroke = Stroke::new(1.0, colors().border);
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (8.into(), 6.into());
    visuals.selection = egui::style::Selection {
        bg_fill: colors().selected,
        stroke: Stroke::new(1.0, colors().accent),
    };
    visuals.slider_trailing_fill = true;
    visuals.text_cursor.stroke.color = colors().accent;
    // A blinking cursor would keep an idle editor drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    let looks = [
        (&mut widgets.noninteractive, colors().panel, colors().text, colors().border),
        (&mut widgets.inactive, colors().control, colors().text, Color32::TRANSPARENT),
        (&mut widgets.hovered, colors().hover, colors().text_strong, colors().border),
        (&mut widgets.active, colors().hover, colors().text_strong, colors().accent),
        (&mut widgets.open, colors().hover, colors().text_strong, colors().border),
    ];
    for (look, fill, text, border) in looks {
        (look.bg_fill, look.weak_bg_fill) = (fill, fill);
        (look.fg_stroke, look.bg_stroke) = (Stroke::new(1.5, text), Stroke::new(1.0, border));
        (look.corner_radius, look.expansion) = (RADIUS.into(), 0.0);
    }
}

pub fn dock_style(base: &egui::Style) -> egui_dock::Style {
    let mut style = egui_dock::Style::from_egui(base);
    style.main_surface_border_stroke = Stroke::NONE;
    style.separator.width = 3.0;
    style.separator.extra = 110.0;
    (style.separator.color_idle, style.separator.color_hovered, style.separator.color_dragged) =
        (colors().chrome, colors().border, colors().accent);
    (style.tab_bar.bg_fill, style.tab_bar.hline_color) = (colors().chrome, colors().chrome);
    (style.tab_bar.height, style.tab_bar.corner_radius) = (28.0, CornerRadius::ZERO);
    style.overlay.selection_color = colors().accent.gamma_multiply(0.3);
    let tab = &mut style.tab;
    tab.tab_body = egui_dock::TabBodyStyle {
        inner_margin: Margin::ZERO,
        stroke: Stroke::NONE,
        corner_radius: CornerRadius::ZERO,
        bg_fill: colors().panel,
        ..tab.tab_body.clone()
    };
    let look = |bg_fill, text_color| egui_dock::TabInteractionStyle {
        outline_color: Color32::TRANSPARENT,
        corner_radius: CornerRadius { nw: 5, ne: 5, sw: 0, se: 0 },
        bg_fill,
        text_color,
    };
    for shown in [
        &mut tab.active,
        &mut tab.focused,
        &mut tab.active_with_kb_focus,
        &mut tab.focused_with_kb_focus,
    ] {
        *shown = look(colors().panel, colors().text_strong);
    }
    (tab.inactive, tab.inactive_with_kb_focus, tab.hovered) = (
        look(colors().chrome, colors().text_weak),
        look(colors().chrome, colors().text),
        look(colors().panel, colors().text_strong),
    );
    style
}
