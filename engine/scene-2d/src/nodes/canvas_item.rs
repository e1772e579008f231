use pyssel_scene::{Choice, Color, Node};

/// A node that can draw. Parents draw before children, and earlier children before later ones.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:canvas-item", icon = "brush", internal)]
pub struct CanvasItem {
    /// Whether it and its children are drawn.
    #[property]
    pub visible: bool,
    /// Whether it and its children are drawn only where guides are, as suits a note or a sketch.
    #[property]
    pub editor_only: bool,
    /// A colour that tints it and its children.
    #[property]
    pub modulate: Color,
    /// Higher values draw in front. It is added to the parent's.
    #[property]
    pub z_index: i32,
    /// Whether it and its children draw just before its parent, as a shadow does.
    #[property]
    pub show_behind_parent: bool,
    /// Whether it and its children draw in order of their y, the lowest on the screen in front.
    /// A child that has this too mixes its own children, or its tiles, among them.
    #[property]
    pub y_sort_enabled: bool,
    /// How its images look when they are scaled: nearest keeps pixel art crisp.
    #[property]
    pub texture_filter: TextureFilter,
}

impl Default for CanvasItem {
    fn default() -> Self {
        Self {
            visible: true,
            editor_only: false,
            modulate: Color::WHITE,
            z_index: 0,
            show_behind_parent: false,
            y_sort_enabled: false,
            texture_filter: TextureFilter::Nearest,
        }
    }
}

#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum TextureFilter {
    #[default]
    Nearest,
    Linear,
}
