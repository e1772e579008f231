use pyssel_scene::{
    Button, Choice, DVec2, InputEvent, Internal, Key, Node, NodeId, Result, This, Tree, dvec2,
    methods,
};
use pyssel_scene_2d::Rect;

use super::{ScrollBar, largest};
use crate::control::{Cell, Event, Widget};
use crate::{Control, MouseFilter, layout, warnings};

/// How far a notch of the wheel scrolls, in font sizes.
const NOTCH: f64 = 3.0;

/// Shows a part of a child that is larger than itself. The wheel, its bars and the focus scroll it.
#[derive(Node)]
#[class(name = "pyssel/ui:scroll-container", icon = "scroll-text")]
pub struct ScrollContainer {
    #[base]
    pub control: Control,
    /// How many pixels are scrolled out of sight at the left.
    #[property]
    pub scroll_horizontal: f64,
    /// How many pixels are scrolled out of sight at the top.
    #[property]
    pub scroll_vertical: f64,
    /// When it has a bar along its bottom. Disabled makes it as wide as its child.
    #[property]
    pub horizontal_scroll_mode: ScrollMode,
    /// When it has a bar at its right. Disabled makes it as tall as its child.
    #[property]
    pub vertical_scroll_mode: ScrollMode,
    /// The size of the part in sight.
    pub page: DVec2,
    /// How far it can scroll.
    pub reach: DVec2,
}

#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq)]
pub enum ScrollMode {
    Auto,
    Always,
    Never,
    Disabled,
}

impl Default for ScrollContainer {
    fn default() -> Self {
        let (size, mouse_filter) = (dvec2(160.0, 120.0), MouseFilter::Pass);
        Self {
            control: Control { clip_contents: true, mouse_filter, ..Control::of_size(size) },
            scroll_horizontal: 0.0,
            scroll_vertical: 0.0,
            horizontal_scroll_mode: ScrollMode::Auto,
            vertical_scroll_mode: ScrollMode::Auto,
            page: DVec2::ZERO,
            reach: DVec2::ZERO,
        }
    }
}

#[methods]
impl ScrollContainer {
    /// Scrolls just far enough to show a control that is under it.
    pub fn ensure_control_visible(this: &mut This<Self>, control: NodeId) -> Result<()> {
        layout::update(this.tree_mut());
        let (id, tree) = (this.id(), this.tree());
        let between = tree.ancestry(control).take_while(|&node| node != id);
        let rect = between
            .filter_map(|node| tree.get::<Control>(node))
            .fold(this.node::<Control>(control)?.area(), |rect, above| {
                rect.transformed(&above.transform)
            });
        let to = this.scroll() + (rect.max - this.page).max(DVec2::ZERO).min(rect.min);
        this.scroll_to(to);
        Ok(())
    }

    fn join_system(this: &mut This<Self>) -> Result<()> {
        Control::join(this, &Widget { measure, arrange: Some(arrange), input, ..Widget::PLAIN })?;
        let (id, tree) = (this.id(), this.tree_mut());
        for axis in bars(tree, id).count()..2 {
            let bar = tree.create_named(["h-scroll", "v-scroll"][axis], ScrollBar::along(axis))?;
            tree.add_internal_child(id, bar, Internal::Back)?;
        }
        Ok(())
    }

    fn setup_warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        let advice = "It scrolls one child. Give it a box or a grid that holds the rest.";
        warnings([(tree.children(id).count() != 1, advice)])
    }
}

impl ScrollContainer {
    pub fn scroll(&self) -> DVec2 {
        dvec2(self.scroll_horizontal, self.scroll_vertical).min(self.reach).max(DVec2::ZERO)
    }

    pub fn scroll_to(&mut self, to: DVec2) {
        [self.scroll_horizontal, self.scroll_vertical] = to.min(self.reach).max(DVec2::ZERO).into();
    }

    fn modes(&self) -> [ScrollMode; 2] {
        [self.horizontal_scroll_mode, self.vertical_scroll_mode]
    }

    fn bar_width(&self) -> f64 {
        self.look().em(0.5)
    }

    /// Which bars it has. One may take so much room that the other is needed.
    fn shown_bars(&self, content: DVec2, size: DVec2) -> [bool; 2] {
        let needs = |axis: usize, has_other: bool| match self.modes()[axis] {
            ScrollMode::Auto => {
                content[axis] > size[axis] - self.bar_width() * f64::from(has_other)
            }
            mode => mode == ScrollMode::Always,
        };
        [0, 1].map(|axis| needs(axis, needs(1 - axis, false)))
    }
}

fn bars(tree: &Tree, id: NodeId) -> impl Iterator<Item = NodeId> {
    let is_bar =
        |&child: &NodeId| tree[child].is_internal() && tree.get::<ScrollBar>(child).is_some();
    tree.children_with_internal(id).filter(is_bar)
}

fn measure(tree: &mut Tree, id: NodeId, cells: &[Cell]) -> DVec2 {
    let Some(own) = tree.get::<ScrollContainer>(id) else { return DVec2::ZERO };
    let modes = own.modes();
    DVec2::from([0, 1].map(|axis| {
        let may_have_bar = matches!(modes[1 - axis], ScrollMode::Auto | ScrollMode::Always);
        let content = if modes[axis] == ScrollMode::Disabled { largest(cells)[axis] } else { 0.0 };
        content + own.bar_width() * f64::from(may_have_bar)
    }))
}

fn arrange(tree: &mut Tree, id: NodeId, size: DVec2, cells: &mut Vec<Cell>) {
    let Some(own) = tree.get_mut_quietly::<ScrollContainer>(id) else { return };
    let content = largest(cells);
    let shown = own.shown_bars(content, size);
    let page = size - own.bar_width() * dvec2(shown[1].into(), shown[0].into());
    (own.page, own.reach) = (page, (content - page).max(DVec2::ZERO));
    let (scroll, modes) = (own.scroll().round(), own.modes());
    for Cell { claim, slot, .. } in cells.iter_mut() {
        let fills = |axis: usize| claim.expands[axis] || modes[axis] == ScrollMode::Disabled;
        let filled = page * dvec2(fills(0).into(), fills(1).into());
        *slot = Rect { min: -scroll, max: claim.minimum.max(filled) - scroll };
    }
    let parts: smallvec::SmallVec<[_; 2]> = bars(tree, id).collect();
    for (axis, id) in parts.into_iter().enumerate().take(2) {
        let Some(bar) = tree.get_mut::<ScrollBar>(id) else { continue };
        let whole = content[axis].max(page[axis]).max(1.0);
        (bar.visible, bar.start, bar.share) =
            (shown[axis], scroll[axis] / whole, page[axis] / whole);
        let mut slot = Rect { min: page, max: size };
        (slot.min[axis], slot.max[axis]) = (0.0, page[axis]);
        cells.push(Cell { id, claim: bar.state.claim, slot });
    }
}

fn input(tree: &mut Tree, id: NodeId, event: &Event) -> Result<bool> {
    let InputEvent::Wheel(notches) = event.input else { return Ok(false) };
    let has_shift = tree.input().held().contains(&Button::Key(Key::Shift));
    let this = &mut This::<ScrollContainer>::checked(tree, id)?;
    let is_sideways = has_shift || this.reach.y == 0.0;
    let notches = if is_sideways { dvec2(notches.element_sum(), 0.0) } else { notches };
    let (was, step) = (this.scroll(), this.look().em(NOTCH));
    this.scroll_to(was - notches * step);
    Ok(this.scroll() != was)
}
