//! Every colour, size and font of the interface.

use std::sync::Arc;

use egui::{Color32, CornerRadius, FontData, FontFamily, FontId, Margin, Stroke, TextStyle, vec2};

/// Behind the docks: bars, tab strips and the gaps between.
pub const CHROME: Color32 = Color32::from_rgb(0x15, 0x17, 0x1c);
pub const PANEL: Color32 = Color32::from_rgb(0x1f, 0x22, 0x29);
/// The viewport's ground. It is the window's clear colour, so those pixels are painted once.
pub const CANVAS: Color32 = Color32::from_rgb(0x2b, 0x2e, 0x36);
pub const POPUP: Color32 = Color32::from_rgb(0x26, 0x2a, 0x33);
pub const FIELD: Color32 = Color32::from_rgb(0x15, 0x17, 0x1c);
pub const CONTROL: Color32 = Color32::from_rgb(0x30, 0x35, 0x40);
pub const HOVER: Color32 = Color32::from_rgb(0x3a, 0x40, 0x4d);
pub const ROW_HOVER: Color32 = Color32::from_rgb(0x2a, 0x2e, 0x38);
pub const BORDER: Color32 = Color32::from_rgb(0x38, 0x3d, 0x49);

pub const TEXT: Color32 = Color32::from_rgb(0xd3, 0xd7, 0xe0);
pub const TEXT_STRONG: Color32 = Color32::from_rgb(0xf4, 0xf6, 0xfa);
pub const TEXT_WEAK: Color32 = Color32::from_rgb(0x8e, 0x95, 0xa5);

pub const ACCENT: Color32 = Color32::from_rgb(0x6c, 0xa8, 0xff);
pub const SELECTED: Color32 = Color32::from_rgb(0x2c, 0x47, 0x74);
pub const GOOD: Color32 = Color32::from_rgb(0x74, 0xd6, 0x8e);
pub const WARNING: Color32 = Color32::from_rgb(0xf2, 0xc2, 0x5b);
pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x7d, 0x78);
pub const ERROR_GROUND: Color32 = Color32::from_rgb(0x3d, 0x26, 0x2a);
/// Behind what a search has found.
pub const FOUND: Color32 = Color32::from_rgb(0x48, 0x3f, 0x24);
pub const FOUND_CURRENT: Color32 = Color32::from_rgb(0x8a, 0x62, 0x14);

pub const AXIS_X: Color32 = Color32::from_rgb(0xf2, 0x6b, 0x74);
pub const AXIS_Y: Color32 = Color32::from_rgb(0x8f, 0xd6, 0x5c);
pub const OUTLINE: Color32 = Color32::from_rgb(0xff, 0xa0, 0x48);
pub const GUIDE: Color32 = Color32::from_rgb(0xd0, 0x8c, 0xff);
/// Under handles, so that they show on any art.
pub const HANDLE_SHADE: Color32 = Color32::from_black_alpha(150);

pub const FAMILY_2D: Color32 = Color32::from_rgb(0x8d, 0xb4, 0xff);
pub const FAMILY_GAME: Color32 = Color32::from_rgb(0x7f, 0xd8, 0xb8);
pub const FAMILY_RESOURCE: Color32 = Color32::from_rgb(0xe5, 0xb0, 0x7c);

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
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(style);
    // Ctrl+0 and its neighbours zoom the viewport, not the interface.
    context.options_mut(|options| options.zoom_with_keyboard = false);
}

fn fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::default();
    let files: [(_, &[u8]); 3] = [
        ("inter", pyssel::DEFAULT_FONT),
        ("inter-semibold", include_bytes!("../../assets/fonts/Inter-SemiBold.otf")),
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

fn style(style: &mut egui::Style) {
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
    // The colour picker is as wide as a slider.
    spacing.slider_width = 240.0;
    spacing.icon_width = 16.0;
    spacing.tooltip_width = 340.0;
    spacing.scroll = egui::style::ScrollStyle {
        floating_width: 4.0,
        foreground_color: true,
        dormant_handle_opacity: 0.25,
        ..egui::style::ScrollStyle::thin()
    };

    let visuals = &mut style.visuals;
    *visuals = egui::Visuals::dark();
    (visuals.panel_fill, visuals.window_fill) = (CHROME, POPUP);
    (visuals.extreme_bg_color, visuals.faint_bg_color) = (FIELD, ROW_HOVER);
    (visuals.warn_fg_color, visuals.error_fg_color) = (WARNING, ERROR);
    visuals.weak_text_color = Some(TEXT_WEAK);
    visuals.window_stroke = Stroke::new(1.0, BORDER);
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (8.into(), 6.into());
    visuals.selection =
        egui::style::Selection { bg_fill: SELECTED, stroke: Stroke::new(1.0, ACCENT) };
    visuals.slider_trailing_fill = true;
    visuals.text_cursor.stroke.color = ACCENT;
    // A blinking cursor would keep an idle editor drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    let looks = [
        (&mut widgets.noninteractive, PANEL, TEXT, BORDER),
        (&mut widgets.inactive, CONTROL, TEXT, Color32::TRANSPARENT),
        (&mut widgets.hovered, HOVER, TEXT_STRONG, BORDER),
        (&mut widgets.active, HOVER, TEXT_STRONG, ACCENT),
        (&mut widgets.open, HOVER, TEXT_STRONG, BORDER),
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
        (CHROME, BORDER, ACCENT);
    (style.tab_bar.bg_fill, style.tab_bar.hline_color) = (CHROME, CHROME);
    (style.tab_bar.height, style.tab_bar.corner_radius) = (28.0, CornerRadius::ZERO);
    style.overlay.selection_color = ACCENT.gamma_multiply(0.3);
    let tab = &mut style.tab;
    tab.tab_body = egui_dock::TabBodyStyle {
        inner_margin: Margin::ZERO,
        stroke: Stroke::NONE,
        corner_radius: CornerRadius::ZERO,
        bg_fill: PANEL,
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
        *shown = look(PANEL, TEXT_STRONG);
    }
    (tab.inactive, tab.inactive_with_kb_focus, tab.hovered) =
        (look(CHROME, TEXT_WEAK), look(CHROME, TEXT), look(PANEL, TEXT_STRONG));
    style
}
