//! The class that every control has as its base.

mod anchoring;
mod widget;

pub use anchoring::{AnchorPreset, Anchoring, GrowDirection};
use pyssel_scene::{
    Choice, Color, DAffine2, DVec2, Node, NodeClass, NodeId, Res, Result, This, Tree, methods,
};
use pyssel_scene_2d::{Canvas, FramedItem, Node2D, Rect, screen_layer};
pub(crate) use widget::{Cell, Claim, ControlState, Event, Route, Touch, Widget};

use crate::{Theme, input, layout, turn, warnings};

const GUIDE_COLOUR: Color = Color::rgba(0.55, 0.9, 0.6, 0.55);

/// A rectangle of a user interface. Its anchors and offsets place it in its parent, unless that is
/// a container. Put it under a canvas layer to keep it on the screen.
#[derive(Node)]
#[class(name = "pyssel/ui:control", icon = "square-dashed")]
#[signal(resized, doc = "Its size has changed.")]
#[signal(mouse_entered, doc = "The pointer has come over it.")]
#[signal(mouse_exited, doc = "The pointer has left it.")]
#[signal(clicked(position: DVec2), doc = "The left button has gone down on it, at this place within it.")]
#[signal(focus_entered, doc = "It has got the keyboard and the gamepad.")]
#[signal(focus_exited, doc = "It has lost the keyboard and the gamepad.")]
pub struct Control {
    #[base]
    pub frame: FramedItem,
    /// Where its left edge holds on to its parent: 0 at the left, and 1 at the right.
    #[property(range(0.0, 1.0))]
    pub anchor_left: f64,
    /// Where its top edge holds on to its parent: 0 at the top, and 1 at the bottom.
    #[property(range(0.0, 1.0))]
    pub anchor_top: f64,
    /// Where its right edge holds on to its parent: 0 at the left, and 1 at the right.
    #[property(range(0.0, 1.0))]
    pub anchor_right: f64,
    /// Where its bottom edge holds on to its parent: 0 at the top, and 1 at the bottom.
    #[property(range(0.0, 1.0))]
    pub anchor_bottom: f64,
    /// The pixels from its left anchor to its left edge.
    #[property]
    pub offset_left: f64,
    /// The pixels from its top anchor to its top edge.
    #[property]
    pub offset_top: f64,
    /// The pixels from its right anchor to its right edge.
    #[property]
    pub offset_right: f64,
    /// The pixels from its bottom anchor to its bottom edge.
    #[property]
    pub offset_bottom: f64,
    /// Which way it grows when its content needs more width.
    #[property]
    pub grow_horizontal: GrowDirection,
    /// Which way it grows when its content needs more height.
    #[property]
    pub grow_vertical: GrowDirection,
    /// It is never smaller than this, nor than its content.
    #[property]
    pub custom_minimum_size: DVec2,
    /// In a container, whether it fills the width that it is given, or else where it stands.
    #[property]
    pub size_flags_horizontal: SizeFlags,
    /// In a container, whether it fills the height that it is given, or else where it stands.
    #[property]
    pub size_flags_vertical: SizeFlags,
    /// In a container, whether it asks for a share of the spare width.
    #[property]
    pub expand_horizontal: bool,
    /// In a container, whether it asks for a share of the spare height.
    #[property]
    pub expand_vertical: bool,
    /// In a box, how large its share is beside those of the others that expand.
    #[property(range(0.0, 10.0))]
    pub stretch_ratio: f64,
    /// How far it is turned clockwise about its pivot. Layout takes no notice.
    #[property(angle)]
    pub rotation: f64,
    /// How much it is stretched about its pivot. Layout takes no notice.
    #[property]
    pub scale: DVec2,
    /// What it turns and scales about, in pixels from its top left corner.
    #[property]
    pub pivot_offset: DVec2,
    /// Whether what is under it is cut off at its edges.
    #[property]
    pub clip_contents: bool,
    /// Stop keeps the mouse from all that is behind. Pass hands on to its parent what it has no
    /// use for. With Ignore, the mouse goes through it.
    #[property]
    pub mouse_filter: MouseFilter,
    /// Whether the keyboard and the gamepad can reach it.
    #[property]
    pub focusable: bool,
    /// Whether it takes the focus as it comes into view.
    #[property]
    pub autofocus: bool,
    /// Whether it is greyed out, and takes no input.
    #[property]
    pub disabled: bool,
    /// Shown when the pointer rests on it.
    #[property(multiline)]
    pub tooltip_text: String,
    /// The fonts and colours of it and of the controls under it. With none, its parent's.
    #[property]
    pub theme: Option<Res<Theme>>,
    pub state: ControlState,
}

#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum SizeFlags {
    #[default]
    Fill,
    ShrinkBegin,
    ShrinkCenter,
    ShrinkEnd,
}

#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq)]
pub enum MouseFilter {
    Stop,
    Pass,
    Ignore,
}

#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Alignment {
    #[default]
    Begin,
    Center,
    End,
}

impl Alignment {
    /// How much of the spare room comes before.
    pub(crate) fn share(self) -> f64 {
        f64::from(self as u8) / 2.0
    }
}

impl Default for Control {
    fn default() -> Self {
        Self {
            frame: FramedItem::default(),
            anchor_left: 0.0,
            anchor_top: 0.0,
            anchor_right: 0.0,
            anchor_bottom: 0.0,
            offset_left: 0.0,
            offset_top: 0.0,
            offset_right: 0.0,
            offset_bottom: 0.0,
            grow_horizontal: GrowDirection::End,
            grow_vertical: GrowDirection::End,
            custom_minimum_size: DVec2::ZERO,
            size_flags_horizontal: SizeFlags::Fill,
            size_flags_vertical: SizeFlags::Fill,
            expand_horizontal: false,
            expand_vertical: false,
            stretch_ratio: 1.0,
            rotation: 0.0,
            scale: DVec2::ONE,
            pivot_offset: DVec2::ZERO,
            clip_contents: false,
            mouse_filter: MouseFilter::Ignore,
            focusable: false,
            autofocus: false,
            disabled: false,
            tooltip_text: String::new(),
            theme: None,
            state: ControlState::default(),
        }
    }
}

#[methods]
impl Control {
    /// Its top left corner in its parent, once laid out.
    pub fn get_position(this: &mut This<Self>) -> Result<DVec2> {
        layout::update(this.tree_mut());
        Ok(this.state.position)
    }

    /// Its width and height, once laid out.
    pub fn get_size(this: &mut This<Self>) -> Result<DVec2> {
        layout::update(this.tree_mut());
        Ok(this.size)
    }

    /// The least size that it and its content need.
    pub fn get_minimum_size(this: &mut This<Self>) -> Result<DVec2> {
        layout::update(this.tree_mut());
        Ok(this.minimum_size())
    }

    /// Changes its offsets to give it this place and size in its parent.
    pub fn set_rect(this: &mut This<Self>, position: DVec2, size: DVec2) -> Result<()> {
        layout::update(this.tree_mut());
        let rect = Rect { min: position, max: position + size };
        let anchoring = this.anchoring().placed_at(rect, this.room());
        this.set_anchoring(anchoring);
        Ok(())
    }

    /// Anchors it at a corner, a side or the middle of its parent, or over all of it.
    pub fn set_anchors_preset(this: &mut This<Self>, preset: AnchorPreset) -> Result<()> {
        let size = Self::get_size(this)?;
        let anchoring = Anchoring::of_preset(preset, size).hugging(this.minimum_size());
        this.set_anchoring(anchoring);
        Ok(())
    }

    /// Gives it the keyboard and the gamepad, if it can have them.
    pub fn grab_focus(this: &mut This<Self>) -> Result<()> {
        let id = this.id();
        layout::update(this.tree_mut());
        input::grab_focus(this.tree_mut(), id);
        Ok(())
    }

    /// Gives up the keyboard and the gamepad.
    pub fn release_focus(this: &mut This<Self>) -> Result<()> {
        if this.state.has_focus {
            input::set_focus(this.tree_mut(), None);
        }
        Ok(())
    }

    /// Whether it has the keyboard and the gamepad.
    pub fn has_focus(this: &mut This<Self>) -> Result<bool> {
        Ok(this.state.has_focus)
    }

    /// Makes it visible.
    pub fn show(this: &mut This<Self>) -> Result<()> {
        this.visible = true;
        Ok(())
    }

    /// Makes it invisible.
    pub fn hide(this: &mut This<Self>) -> Result<()> {
        this.visible = false;
        Ok(())
    }

    fn join_system(this: &mut This<Self>) -> Result<()> {
        Self::join(this, &Widget::PLAIN)
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let [a, b, c, d] = this.area().corners();
        let outline = |canvas: &mut Canvas| canvas.guide_line(&[a, b, c, d, a], GUIDE_COLOUR);
        // An empty one would otherwise be nowhere to be seen.
        match this.tree().children(this.id()).next() {
            Some(_) => canvas.while_selected(outline),
            None => outline(canvas),
        }
        Ok(())
    }

    fn setup_warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        self.warnings(tree, id)
    }
}

impl Control {
    /// Its place in its parent as of the last layout, before it is turned and scaled.
    pub fn rect(&self) -> Rect {
        self.area().moved(self.state.position)
    }

    pub fn minimum_size(&self) -> DVec2 {
        self.state.claim.minimum
    }

    /// The size that its anchors are shares of.
    pub fn room(&self) -> DVec2 {
        self.state.room
    }

    /// Whether a container places it, and not its anchors.
    pub fn is_contained(&self) -> bool {
        self.state.slot.is_some()
    }

    pub(crate) fn warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        let is_anchored = self.anchoring().anchors != Rect::default();
        let parent = tree[id].parent().filter(|&up| screen_layer(tree, up).is_none());
        let is_in_world = parent.is_some_and(|up| tree.get::<Node2D>(up).is_some());
        warnings([(
            is_anchored && is_in_world && self.layer.is_none(),
            "Its anchors hold on to nothing here. Put it under a canvas layer or another control.",
        )])
    }

    /// One that the mouse and the keyboard can use.
    pub(crate) fn interactive(self) -> Self {
        Self { focusable: true, ..self.solid() }
    }

    pub(crate) fn solid(self) -> Self {
        Self { mouse_filter: MouseFilter::Stop, ..self }
    }

    pub(crate) fn join<T: NodeClass>(this: &mut This<T>, widget: &'static Widget) -> Result<()> {
        let id = this.id();
        this.as_base::<Self>()?.state.widget = widget;
        let tree = this.tree_mut();
        tree.exempt_from_pause(id);
        turn::install(tree);
        layout::enlist(tree, id);
        Ok(())
    }

    /// From its own space to its parent's, with its top left corner at `position`.
    pub(crate) fn transform_at(&self, position: DVec2) -> DAffine2 {
        let (scale, pivot) = (self.scale, self.pivot_offset);
        if self.rotation == 0.0 && scale == DVec2::ONE {
            return DAffine2::from_translation(position);
        }
        DAffine2::from_scale_angle_translation(scale, self.rotation, position + pivot)
            * DAffine2::from_translation(-pivot)
    }
}
