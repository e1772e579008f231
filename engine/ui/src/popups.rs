//! Windows that are embedded in their viewport: drawn by their tree, over all else in it.

use pyssel_scene::{Color, DVec2, Mode, Node, NodeId, Result, This, Tree, dvec2, methods};
use pyssel_scene_2d::{Canvas, Rect, TextStyle};
use smallvec::SmallVec;

use crate::containers::{largest, stack};
use crate::control::{Cell, Event, Route, Widget};
use crate::input::{self, Action, shortcut};
use crate::theme::{Lettering, faded};
use crate::{AnchorPreset, Control, layout, warnings};

/// The canvas layer of the first window to open. Each later one is in front.
const FIRST_LAYER: i32 = 1_000_000;

/// A panel over all else on the screen, wherever it is in the tree, which grows to hold its
/// children. In a game it starts closed, so the eye in the Scene dock only helps with editing.
#[derive(Node)]
#[class(name = "pyssel/ui:embedded-window", icon = "app-window")]
#[signal(opened, doc = "It has come into view.")]
#[signal(closed, doc = "It has gone out of view.")]
pub struct EmbeddedWindow {
    #[base]
    pub control: Control,
    /// A heading above its children.
    #[property]
    pub title: String,
    /// Whether it keeps all input from what is behind it.
    #[property]
    pub modal: bool,
    /// Laid over what is behind it, if it is modal.
    #[property]
    pub shade_color: Color,
    /// Whether it is open as the game starts.
    #[property]
    pub starts_open: bool,
    /// Whether the game stands still while it is open.
    #[property]
    pub pauses_game: bool,
    /// Whether Escape, or a gamepad's east button, closes it.
    #[property]
    pub closes_on_cancel: bool,
    /// Whether a click elsewhere closes it.
    #[property]
    pub closes_on_outside_click: bool,
    /// An action of the input map, or a key such as "i", that opens and closes it.
    #[property]
    pub shortcut: String,
    pub lettering: Lettering,
}

impl Default for EmbeddedWindow {
    fn default() -> Self {
        Self {
            control: Control::at_preset(AnchorPreset::Center, DVec2::ZERO).solid(),
            title: String::new(),
            modal: false,
            shade_color: Color::rgba(0.0, 0.0, 0.0, 0.5),
            starts_open: false,
            pauses_game: false,
            closes_on_cancel: true,
            closes_on_outside_click: false,
            shortcut: String::new(),
            lettering: Lettering::default(),
        }
    }
}

/// A modal window that a click elsewhere closes.
#[derive(Node)]
#[class(name = "pyssel/ui:popup", icon = "message-square")]
pub struct Popup {
    #[base]
    pub window: EmbeddedWindow,
}

impl Default for Popup {
    fn default() -> Self {
        Self {
            window: EmbeddedWindow {
                modal: true,
                closes_on_outside_click: true,
                ..Default::default()
            },
        }
    }
}

/// A modal window that pauses the game. Escape and a gamepad's Start open and close it. Give it a
/// box of buttons, with the actions Close Popup, Restart Scene and Quit.
#[derive(Node)]
#[class(name = "pyssel/ui:pause-menu", icon = "circle-pause")]
pub struct PauseMenu {
    #[base]
    pub window: EmbeddedWindow,
}

impl Default for PauseMenu {
    fn default() -> Self {
        let (title, shortcut) = ("Paused".into(), "pause".into());
        Self {
            window: EmbeddedWindow {
                title,
                shortcut,
                modal: true,
                pauses_game: true,
                ..Default::default()
            },
        }
    }
}

#[derive(Default)]
struct Windows {
    /// Back to front, each with the control that had the focus before it.
    open: Vec<(NodeId, Option<NodeId>)>,
    /// While a window pauses the game: whether the game ran before, and so goes on after.
    resumes: Option<bool>,
}

#[methods]
impl EmbeddedWindow {
    /// Shows it, and gives the focus to its first button.
    pub fn open(this: &mut This<Self>) -> Result<()> {
        this.visible = true;
        Self::follow_visibility(this)
    }

    /// Hides it, and gives the focus back.
    pub fn close(this: &mut This<Self>) -> Result<()> {
        this.visible = false;
        Self::follow_visibility(this)
    }

    fn join_system(this: &mut This<Self>) -> Result<()> {
        if this.layer.replace(FIRST_LAYER).is_none() && this.tree().mode() == Mode::Play {
            this.visible = this.starts_open;
        }
        const WIDGET: Widget = Widget {
            measure,
            arrange: Some(|tree, id, size, cells| stack(cells, size, margins(tree, id))),
            react: |tree, id| EmbeddedWindow::follow_visibility(&mut This::checked(tree, id)?),
            input,
            takes_shortcuts: true,
            ..Widget::PLAIN
        };
        Control::join(this, &WIDGET)
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let (theme, area) = (this.look(), this.area());
        let screen =
            Rect::from_corners(DVec2::ZERO, this.room()).transformed(&this.transform.inverse());
        if this.modal && this.tree().mode() == Mode::Play && screen.size().is_finite() {
            canvas.rect(screen, this.shade_color);
        }
        theme.draw_panel(canvas, area);
        if theme.panel_texture.is_none() {
            theme.draw_outline(canvas, area, theme.em(0.05), faded(theme.font_color, 0.2));
        }
        this.lettering.draw(canvas, area.grown(-theme.inset().x), dvec2(0.5, 0.0), theme.font_color)
    }

    fn setup_warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        let is_empty = tree.children(id).next().is_none();
        let advice = "Add a box container, and put labels and buttons in that.";
        warnings([(is_empty, advice), shortcut::warning(tree, &self.shortcut)])
    }
}

impl EmbeddedWindow {
    /// The window that a node is in.
    pub fn around(tree: &Tree, id: NodeId) -> Option<NodeId> {
        tree.ancestry(id).find(|&node| tree.get::<Self>(node).is_some())
    }

    fn follow_visibility(this: &mut This<Self>) -> Result<()> {
        let id = this.id();
        let tree = this.tree_mut();
        let is_shown = input::is_shown(tree, id) && tree.mode() == Mode::Play;
        if is_shown == rank(tree, id).is_some() {
            return Ok(());
        }
        if !is_shown {
            forget_departed(tree);
            return Ok(());
        }
        let top = open_windows(tree).next().and_then(|(_, top)| top.layer);
        let focused = input::focused_control(tree);
        tree.system_mut::<Windows>().open.push((id, focused));
        follow_pause(tree);
        layout::update(tree);
        input::focus_first(tree, id);
        this.layer = Some(top.map_or(FIRST_LAYER, |layer| layer.saturating_add(1)));
        this.emit(Self::OPENED, ())
    }
}

/// Front first.
fn open_windows(tree: &Tree) -> impl Iterator<Item = (NodeId, &EmbeddedWindow)> {
    let open = tree.system::<Windows>().into_iter().flat_map(|windows| windows.open.iter().rev());
    open.filter_map(|&(id, _)| Some((id, tree.get(id)?)))
}

/// How many open windows are in front of this open one.
fn rank(tree: &Tree, id: NodeId) -> Option<usize> {
    open_windows(tree).position(|(open, _)| open == id)
}

/// The front modal window.
pub(crate) fn modal(tree: &Tree) -> Option<NodeId> {
    open_windows(tree).find(|(_, window)| window.modal).map(|(id, _)| id)
}

/// Whether a control is in a window, or in one that is in front of it.
pub(crate) fn is_within_or_above(tree: &Tree, id: NodeId, window: NodeId) -> bool {
    let own = EmbeddedWindow::around(tree, id).and_then(|own| rank(tree, own));
    own.is_some() && own <= rank(tree, window)
}

/// Counts as closed those that are out of sight or gone, as after a change of scene.
pub(crate) fn forget_departed(tree: &mut Tree) {
    let departed = |tree: &Tree| {
        tree.system::<Windows>()?.open.iter().rposition(|&(id, _)| !input::is_shown(tree, id))
    };
    while let Some(index) = departed(tree) {
        let (id, focused_before) = tree.system_mut::<Windows>().open.remove(index);
        follow_pause(tree);
        if input::focused_control(tree).is_none_or(|now| !input::is_shown(tree, now)) {
            input::set_focus(tree, None);
            focused_before.into_iter().for_each(|before| _ = input::grab_focus(tree, before));
        }
        tree.behave(id, |tree| tree.emit_signal(id, EmbeddedWindow::CLOSED, &[]));
    }
}

fn follow_pause(tree: &mut Tree) {
    let pauses = open_windows(tree).any(|(_, window)| window.pauses_game);
    let runs = !tree.is_paused();
    let resumes = &mut tree.system_mut::<Windows>().resumes;
    if pauses && resumes.is_none() {
        *resumes = Some(runs);
        tree.set_paused(true);
    } else if !pauses && resumes.take() == Some(true) {
        tree.set_paused(false);
    }
}

/// Returns whether the press closed a window.
pub(crate) fn close_if_outside(tree: &mut Tree, pressed: Option<NodeId>) -> bool {
    let front = open_windows(tree).next().filter(|(_, window)| window.closes_on_outside_click);
    let is_outside = |&id: &NodeId| !pressed.is_some_and(|on| is_within_or_above(tree, on, id));
    let Some(id) = front.map(|(id, _)| id).filter(is_outside) else { return false };
    tree.behave(id, |tree| EmbeddedWindow::close(&mut This::checked(tree, id)?));
    true
}

/// Returns whether the event opened a window.
pub(crate) fn open_by_shortcut(tree: &mut Tree, event: &Event) -> bool {
    let is_called =
        |own: &EmbeddedWindow| !own.visible && shortcut::is_pressed(tree, &own.shortcut, event);
    let is_free =
        |id| modal(tree).is_none_or(|modal| tree.ancestry(id).any(|above| above == modal));
    let called =
        layout::roots(tree).filter(|&id| tree.get(id).is_some_and(is_called) && is_free(id));
    let mut called: SmallVec<[_; 2]> = called.collect();
    called.retain(|&mut id| tree[id].parent().is_some_and(|parent| input::is_shown(tree, parent)));
    let Some(id) = called.into_iter().max_by_key(|&id| tree.order_key(id)) else { return false };
    tree.behave(id, |tree| EmbeddedWindow::open(&mut This::checked(tree, id)?));
    true
}

/// The left and top, with the title, then the right and bottom.
fn margins(tree: &Tree, id: NodeId) -> [DVec2; 2] {
    let Some(own) = tree.get::<EmbeddedWindow>(id) else { return [DVec2::ZERO; 2] };
    let margin = DVec2::splat(own.look().inset().x);
    let title = if own.title.is_empty() { 0.0 } else { own.lettering.size().y + margin.y };
    [margin + DVec2::Y * title, margin]
}

fn measure(tree: &mut Tree, id: NodeId, cells: &[Cell]) -> DVec2 {
    let Some(own) = tree.get_mut_quietly::<EmbeddedWindow>(id) else { return DVec2::ZERO };
    let style = TextStyle { alignment: 0.5, ..own.look().text_style(own.look().em(1.4)) };
    let title = own.lettering.shape(&own.title, style);
    largest(cells).max(title.with_y(0.0)) + margins(tree, id).iter().sum::<DVec2>()
}

fn input(tree: &mut Tree, id: NodeId, event: &Event) -> Result<bool> {
    let this = &mut This::<EmbeddedWindow>::checked(tree, id)?;
    let is_cancelled = this.closes_on_cancel && event.pressed_action() == Some(Action::Cancel);
    let closes = event.route == Route::Shortcut
        && (is_cancelled || shortcut::is_pressed(this.tree(), &this.shortcut, event));
    if closes {
        EmbeddedWindow::close(this)?;
    }
    Ok(closes)
}
