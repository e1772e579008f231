//! Every colour of the interface, in each theme.

use std::cell::Cell;

use egui::Color32;

pub struct Palette {
    /// Behind the docks: bars, tab strips and the gaps between.
    pub chrome: Color32,
    pub panel: Color32,
    /// The viewport's ground. It is the window's clear colour, so those pixels are painted once.
    pub canvas: Color32,
    pub popup: Color32,
    pub field: Color32,
    pub control: Color32,
    pub hover: Color32,
    pub row_hover: Color32,
    pub border: Color32,
    pub text: Color32,
    pub text_strong: Color32,
    pub text_weak: Color32,
    pub accent: Color32,
    pub selected: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
    pub error_ground: Color32,
    /// Behind what a search has found.
    pub found: Color32,
    pub found_current: Color32,
    pub axis_x: Color32,
    pub axis_y: Color32,
    pub outline: Color32,
    pub guide: Color32,
    pub ruler_guide: Color32,
    pub snap: Color32,
    pub shape: Color32,
    /// A run's way up to the playhead, and after it.
    pub trail: Color32,
    pub trail_ahead: Color32,
    pub family_2d: Color32,
    pub family_game: Color32,
    pub family_resource: Color32,
}

const DARK: Palette = Palette {
    chrome: rgb(0x15171c),
    panel: rgb(0x1f2229),
    canvas: rgb(0x2b2e36),
    popup: rgb(0x262a33),
    field: rgb(0x15171c),
    control: rgb(0x303540),
    hover: rgb(0x3a404d),
    row_hover: rgb(0x2a2e38),
    border: rgb(0x383d49),
    text: rgb(0xd3d7e0),
    text_strong: rgb(0xf4f6fa),
    text_weak: rgb(0x8e95a5),
    accent: rgb(0x6ca8ff),
    selected: rgb(0x2c4774),
    good: rgb(0x74d68e),
    warning: rgb(0xf2c25b),
    error: rgb(0xff7d78),
    error_ground: rgb(0x3d262a),
    found: rgb(0x483f24),
    found_current: rgb(0x8a6214),
    axis_x: rgb(0xf26b74),
    axis_y: rgb(0x8fd65c),
    outline: rgb(0xffa048),
    guide: rgb(0xd08cff),
    ruler_guide: rgb(0x3fd8f0),
    snap: rgb(0xff5fb8),
    shape: rgb(0x5ff0d8),
    trail: rgb(0xffd84a),
    trail_ahead: rgb(0xff7ad9),
    family_2d: rgb(0x8db4ff),
    family_game: rgb(0x7fd8b8),
    family_resource: rgb(0xe5b07c),
};

const LIGHT: Palette = Palette {
    chrome: rgb(0xd9dce3),
    panel: rgb(0xf3f4f7),
    canvas: rgb(0xb9bec9),
    popup: rgb(0xf1f2f6),
    field: rgb(0xffffff),
    control: rgb(0xdfe2e9),
    hover: rgb(0xcfd4de),
    row_hover: rgb(0xe5e8ee),
    border: rgb(0xc3c8d3),
    text: rgb(0x272b35),
    text_strong: rgb(0x0d0f14),
    text_weak: rgb(0x626a7b),
    accent: rgb(0x2468d8),
    selected: rgb(0xbcd4fa),
    good: rgb(0x1c8a40),
    warning: rgb(0xa86a00),
    error: rgb(0xc9302c),
    error_ground: rgb(0xfadcdb),
    found: rgb(0xfbefb8),
    found_current: rgb(0xf7c94a),
    axis_x: rgb(0xd6303e),
    axis_y: rgb(0x3f9a16),
    outline: rgb(0xf27a10),
    guide: rgb(0x9440d6),
    ruler_guide: rgb(0x0790b0),
    snap: rgb(0xe0208c),
    shape: rgb(0x00b8a0),
    trail: rgb(0xffd84a),
    trail_ahead: rgb(0xff7ad9),
    family_2d: rgb(0x3566c9),
    family_game: rgb(0x12866a),
    family_resource: rgb(0xb0621a),
};

const fn rgb(code: u32) -> Color32 {
    let [_, r, g, b] = code.to_be_bytes();
    Color32::from_rgb(r, g, b)
}

thread_local! {
    // A window is drawn on one thread, so its theme need not be passed to all that names a colour.
    static CURRENT: Cell<&'static Palette> = const { Cell::new(&DARK) };
}

pub fn colors() -> &'static Palette {
    CURRENT.get()
}

pub(super) fn choose(theme: egui::Theme) {
    CURRENT.set(if theme == egui::Theme::Dark { &DARK } else { &LIGHT });
}
