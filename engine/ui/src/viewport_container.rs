//! A tree that is shown inside another.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use pyssel_scene::{
    Button, Color, DVec2, Error, InputEvent, Message, Node, NodeId, ProjectPath, Res, Result,
    SceneFile, This, Tree, TreeOptions, UVec2, WarningKind, dvec2, methods, refuse,
};
use pyssel_scene_2d::{Canvas, Frame, Tree2D};

use crate::control::{Event, Route, Widget};
use crate::{Control, input, warnings};

/// How many trees may lie one within the other.
const DEEPEST: usize = 4;

/// Runs a scene in a tree of its own, with its own camera, physics and popups, and shows it. Input
/// goes in, and the picture is made again only when it has changed.
#[derive(Node)]
#[class(name = "pyssel/ui:viewport-container", icon = "picture-in-picture-2")]
#[signal(quit_requested, doc = "The scene in it has asked to quit, which ends nothing by itself.")]
pub struct ViewportContainer {
    #[base]
    pub control: Control,
    /// The scene that it runs.
    #[property]
    pub shown_scene: Option<Res<SceneFile>>,
    /// How many times the picture is magnified.
    #[property(range(0.1, 8.0))]
    pub zoom: f64,
    /// What shows where the scene draws nothing.
    #[property]
    pub background: Color,
    pub picture: Option<Arc<Frame>>,
}

impl Default for ViewportContainer {
    fn default() -> Self {
        let (control, background) = (Control::of_size(dvec2(160.0, 90.0)).solid(), Color::BLACK);
        Self { control, shown_scene: None, zoom: 1.0, background, picture: None }
    }
}

#[derive(Default)]
struct Guests {
    all: Vec<Guest>,
    /// The scenes of the containers that this tree is in, outermost first.
    hosts: Vec<Option<ProjectPath>>,
}

#[derive(Clone)]
struct Guest {
    container: NodeId,
    scene: Option<ProjectPath>,
    tree: Rc<RefCell<Tree>>,
    messages: Rc<RefCell<Vec<Message>>>,
}

/// The containers that have joined a tree, in that order.
#[derive(Default)]
struct Containers(Vec<NodeId>);

#[methods]
impl ViewportContainer {
    /// Starts its scene afresh.
    pub fn restart(this: &mut This<Self>) -> Result<()> {
        let id = this.id();
        this.tree_mut().system_mut::<Guests>().all.retain(|guest| guest.container != id);
        Ok(())
    }

    fn join_system(this: &mut This<Self>) -> Result<()> {
        let id = this.id();
        let Containers(all) = this.tree_mut().system_mut();
        all.extend((!all.contains(&id)).then_some(id));
        this.tree_mut().wake_tree(std::time::Duration::ZERO);
        Control::join(this, &Widget { input, takes_shortcuts: true, ..Widget::PLAIN })
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        canvas.rect(this.area(), this.background);
        this.picture.iter().for_each(|picture| canvas.draw_frame(picture.clone(), this.area()));
        this.draw_focus(canvas);
        Ok(())
    }

    fn setup_warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        let own =
            warnings([(self.shown_scene.is_none(), "It shows nothing. Set its Shown Scene.")]);
        [self.control.warnings(tree, id), own].concat()
    }
}

impl ViewportContainer {
    /// The tree that a container shows. It has no window, and runs in its host's frames.
    pub fn tree_of(tree: &mut Tree, id: NodeId) -> Option<Rc<RefCell<Tree>>> {
        guest_of(tree, id).map(|guest| guest.tree)
    }

    fn viewport_size(&self) -> UVec2 {
        (self.size / self.zoom.max(0.01))
            .round()
            .clamp(DVec2::ONE, DVec2::splat(16_384.0))
            .as_uvec2()
    }
}

/// Made when it is first needed, and again when the container is given another scene.
fn guest_of(tree: &mut Tree, id: NodeId) -> Option<Guest> {
    let own = tree.get::<ViewportContainer>(id)?;
    let (scene, viewport_size) = (own.shown_scene.clone(), own.viewport_size());
    let path = scene.as_ref().and_then(|scene| scene.path().cloned());
    let guests = tree.system_mut::<Guests>();
    guests.all.retain(|guest| guest.container != id || guest.scene == path);
    if let Some(guest) = guests.all.iter().find(|guest| guest.container == id) {
        return Some(guest.clone());
    }
    let hosts = guests.hosts.clone();
    let options = TreeOptions {
        mode: tree.mode(),
        low_processor_mode: tree.may_sleep(),
        physics_rate: tree.physics_step().recip().round() as u32,
        viewport_size,
        input_map: tree.input().map().clone(),
        ..TreeOptions::default()
    };
    let (mut inner, messages) =
        (Tree::new(tree.library().clone(), options), Rc::<RefCell<Vec<_>>>::default());
    let sink = messages.clone();
    inner.set_output(move |message| sink.borrow_mut().push(message));
    inner.set_seed(tree.random().bits());
    if let Some(Err(error)) = scene.map(|scene| start(&mut inner, &scene, hosts)) {
        report(tree, id, error);
    }
    let guest = Guest { container: id, scene: path, tree: Rc::new(inner.into()), messages };
    tree.system_mut::<Guests>().all.push(guest.clone());
    Some(guest)
}

fn start(
    inner: &mut Tree,
    scene: &Res<SceneFile>,
    mut hosts: Vec<Option<ProjectPath>>,
) -> Result<()> {
    let path = scene.path().cloned();
    if hosts.contains(&path) {
        refuse!("its scene shows itself");
    }
    if hosts.len() == DEEPEST {
        refuse!("viewport containers nest at most {DEEPEST} deep");
    }
    hosts.push(path);
    inner.system_mut::<Guests>().hosts = hosts;
    let root = inner.instantiate(scene)?;
    inner.start_scene(root)
}

fn report(tree: &mut Tree, id: NodeId, error: Error) {
    let context = format!("{} cannot show its scene", tree.node_path(id));
    tree.warn(WarningKind::DrawFailed, error.context(context));
}

pub(crate) fn advance_all(tree: &mut Tree, delta: f64) {
    let mut index = 0;
    while let Some(&id) = tree.system_mut::<Containers>().0.get(index) {
        if tree.entry(id).is_ok_and(|entry| entry.is_inside_tree()) {
            guest_of(tree, id).into_iter().for_each(|guest| guest.advance(tree, delta));
            index += 1;
        } else {
            tree.system_mut::<Containers>().0.remove(index);
            tree.system_mut::<Guests>().all.retain(|guest| guest.container != id);
        }
    }
}

impl Guest {
    fn advance(&self, tree: &mut Tree, delta: f64) {
        let (id, mut inner) = (self.container, self.tree.borrow_mut());
        let Some(size) = tree.get(id).map(ViewportContainer::viewport_size) else { return };
        inner.set_viewport_size(size);
        // A release may have gone elsewhere, as to a popup.
        let is_up = |button: &&Button| !tree.input().held().contains(button);
        while let Some(&button) = inner.input().held().iter().find(is_up) {
            inner.push_input(&InputEvent::Button { button, pressed: false });
        }
        // One in a menu goes on through the menu's pause.
        if !tree.is_paused()
            || tree.is_in_unpaused_branch(id)
            || crate::EmbeddedWindow::around(tree, id).is_some()
        {
            inner.advance_tree(delta).err().into_iter().for_each(|error| report(tree, id, error));
            inner.next_frame_delay().into_iter().for_each(|delay| tree.wake_tree(delay));
        }
        if input::is_shown(tree, id) && inner.prepare_viewport() {
            let mut frame = Frame::default();
            inner.draw_viewport(&mut frame);
            if let Some(own) = tree.get_mut::<ViewportContainer>(id) {
                own.picture = Some(Arc::new(frame));
            }
        }
        let is_quitting = inner.is_quitting();
        let was_quitting = std::mem::replace(&mut inner.system_mut::<Quitting>().0, is_quitting);
        drop(inner);
        for message in self.messages.take() {
            match message {
                Message::Print(text) => tree.print(text),
                Message::Warning(warning) => tree.warn(warning.kind, warning.error),
            }
        }
        if is_quitting && !was_quitting {
            tree.behave(id, |tree| tree.emit_signal(id, ViewportContainer::QUIT_REQUESTED, &[]));
        }
    }
}

/// In a guest: whether its container has said that it asked to quit.
#[derive(Default)]
struct Quitting(bool);

fn input(tree: &mut Tree, id: NodeId, event: &Event) -> Result<bool> {
    let Some(guest) = guest_of(tree, id) else { return Ok(false) };
    let size = tree.get::<Control>(id).map_or(DVec2::ONE, |own| own.size.max(DVec2::ONE));
    let (has_focus, mut inner) =
        (input::focused_control(tree) == Some(id), guest.tree.borrow_mut());
    match event.route {
        Route::Pointer(at) => {
            let at = at / size * inner.viewport_size().as_dvec2();
            if at != inner.input().mouse_position() {
                inner.push_input(&InputEvent::MouseMoved(at));
            }
            if !matches!(event.input, InputEvent::MouseMoved(_)) {
                inner.push_input(&event.input);
            }
            Ok(true)
        }
        // The host's stick has pressed these, and so will the guest's.
        _ if matches!(event.input, InputEvent::Button { button: Button::Stick(_), .. }) => {
            Ok(false)
        }
        Route::Shortcut => Ok(!has_focus && inner.push_input(&event.input)),
        // The arrows steer what is in it. Tab leaves it.
        Route::Focus => Ok(!event.is_repeat && inner.push_input(&event.input)
            || event.action.is_some_and(|action| action.direction().is_some())),
    }
}
