//! The scene tree: an arena of nodes, and the running of their callbacks.

mod behaviour;
mod call_list;
mod current_scene;
mod frame;
mod interface;
mod lifecycle;
mod mailbox;
mod observers;
mod order;
mod random;
mod redefine;
mod resource_signals;
mod scenes;
mod signals;
mod this;
mod timers;
mod timing;
mod tween;
mod window;

use std::any::Any;
use std::ops::{Deref, DerefMut};

use glam::UVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use self::call_list::CallLists;
use self::current_scene::SceneChange;
pub use self::current_scene::TreeSignals;
use self::frame::Clock;
pub use self::interface::InterfaceHooks;
use self::mailbox::Mailbox;
pub use self::mailbox::{TreeDestroyed, TreeHandle};
use self::observers::Observers;
use self::order::Order;
pub use self::random::Random;
pub use self::resource_signals::ResourceConnectionId;
use self::resource_signals::ResourceConnections;
pub use self::this::This;
use self::timers::Timers;
pub use self::timers::{Timer, TimerId};
pub use self::timing::ProcessCallback;
use self::tween::Tweens;
pub use self::tween::{Ease, Transition, TweenBuilder, TweenId};
pub use self::window::TreeWindow;
use crate::nodes::Flags;
use crate::{
    Button, Class, Declared, Error, Input, InputMap, Library, Message, Node, NodeId, Nodes,
    Project, Symbol, Warning, WarningKind,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Mode {
    /// Every node behaves.
    #[default]
    Play,
    /// Only nodes of tool classes behave, though everything draws.
    Edit,
}

#[derive(Clone)]
pub struct TreeOptions {
    pub mode: Mode,
    /// In play mode too, ask for frames only when something changes.
    pub low_processor_mode: bool,
    /// Physics steps a second.
    pub physics_rate: u32,
    pub viewport_size: UVec2,
    pub viewport_fullscreen: bool,
    pub input_map: InputMap,
    pub root_class: &'static Class,
}

impl Default for TreeOptions {
    fn default() -> Self {
        Self::from(&Project::default())
    }
}

impl From<&Project> for TreeOptions {
    fn from(project: &Project) -> Self {
        Self {
            mode: Mode::Play,
            low_processor_mode: false,
            physics_rate: project.physics_rate,
            viewport_size: project.window_size,
            viewport_fullscreen: project.fullscreen,
            input_map: project.input_map.clone(),
            root_class: Node::class(),
        }
    }
}

/// A root node, what hangs under it, and nodes that are yet to join. It dereferences to [`Nodes`].
///
/// A tree stays on the thread that made it. Other threads go through its [`TreeHandle`].
pub struct Tree {
    nodes: Nodes,
    library: Library,
    root: NodeId,
    current_scene: Option<NodeId>,
    scene_change: SceneChange,
    mode: Mode,
    low_processor_mode: bool,
    quitting: bool,
    is_paused: bool,
    interface: Option<InterfaceHooks>,
    /// The nodes whose callbacks have not returned, outermost first.
    running: Vec<NodeId>,
    /// The innermost signal whose arguments cannot be read without their types, and their address.
    emitting: Option<(&'static crate::SignalInfo, usize)>,
    /// Walks push here and pop what they pushed, so they nest and allocate nothing once warm.
    walk_stack: Vec<NodeId>,
    queued_to_free: Vec<NodeId>,
    call_lists: CallLists,
    order: Order,
    clock: Clock,
    tweens: Tweens,
    timers: Timers,
    random: Random,
    resource_connections: ResourceConnections,
    input: Input,
    mailbox: Mailbox,
    observers: Observers,
    window: Option<TreeWindow>,
    viewport_size: UVec2,
    viewport_fullscreen: bool,
    error_version: u64,
    output: Box<dyn FnMut(Message)>,
    /// A scene's warnings are given once, however often it is instantiated.
    scene_warnings: FxHashSet<Warning>,
    systems: FxHashMap<std::any::TypeId, Box<dyn Any>>,
}

impl Tree {
    /// A tree without a window, which prints to standard output and warns to standard error.
    pub fn new(library: Library, options: TreeOptions) -> Self {
        let mut nodes = Nodes::default();
        let root =
            nodes.insert(options.root_class, (options.root_class.construct)(), "root".into());
        nodes.slot_mut(root).flags.insert(Flags::INSIDE | Flags::READIED);
        nodes.slot_mut(root).order = 1;
        let mut tree = Self {
            nodes,
            library,
            root,
            current_scene: None,
            scene_change: SceneChange::default(),
            mode: options.mode,
            low_processor_mode: options.low_processor_mode,
            quitting: false,
            is_paused: false,
            interface: None,
            running: Vec::with_capacity(Self::MAX_NESTING),
            emitting: None,
            walk_stack: Vec::new(),
            queued_to_free: Vec::new(),
            call_lists: CallLists::default(),
            order: Order::default(),
            clock: Clock::new(options.physics_rate),
            tweens: Tweens::default(),
            timers: Timers::default(),
            random: Random::default(),
            resource_connections: ResourceConnections::default(),
            input: Input::new(options.input_map),
            mailbox: Mailbox::new(),
            observers: Observers::default(),
            window: None,
            viewport_size: options.viewport_size,
            viewport_fullscreen: options.viewport_fullscreen,
            error_version: 0,
            output: Box::new(print_message),
            scene_warnings: FxHashSet::default(),
            systems: FxHashMap::default(),
        };
        tree.join_call_lists(root);
        tree.mark_changed(root);
        tree
    }

    pub fn root(&self) -> NodeId {
        self.root
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn input(&self) -> &Input {
        &self.input
    }

    /// Gives an action some buttons, unless the input map has some for it already.
    pub fn bind_if_unbound(&mut self, action: Symbol, buttons: impl IntoIterator<Item = Button>) {
        self.input.bind_if_unbound(action, buttons.into_iter());
    }

    /// The members of a group that are in the tree, in tree order.
    pub fn nodes_in_group(&mut self, group: impl Into<Symbol>) -> Vec<NodeId> {
        self.update_order();
        let members = self.group_members(group.into());
        let mut inside: Vec<_> = members.filter(|&id| self[id].is_inside_tree()).collect();
        inside.sort_unstable_by_key(|&id| self[id].order);
        inside
    }

    /// Asks whoever runs the tree to stop after this frame. A tree in edit mode does not quit.
    pub fn quit(&mut self) {
        self.quitting |= self.mode == Mode::Play;
    }

    pub fn is_quitting(&self) -> bool {
        self.quitting
    }

    /// Sends prints and warnings to `output` from now on.
    pub fn set_output(&mut self, output: impl FnMut(Message) + 'static) {
        self.output = Box::new(output);
    }

    pub fn print(&mut self, text: impl Into<String>) {
        (self.output)(Message::Print(text.into()));
    }

    pub fn warn(&mut self, kind: WarningKind, error: Error) {
        (self.output)(Message::Warning(Warning { kind, error }));
    }

    /// Lends out the state that another crate keeps for this tree, made at its first use.
    pub fn with_system<S: Any + Default, R>(
        &mut self,
        work: impl FnOnce(&mut S, &mut Self) -> R,
    ) -> R {
        let key = std::any::TypeId::of::<S>();
        let kept = self.systems.remove(&key).and_then(|system| system.downcast().ok());
        let mut system: Box<S> = kept.unwrap_or_default();
        let result = work(&mut system, self);
        self.systems.insert(key, system);
        result
    }

    /// That state, for work that needs nothing else of the tree meanwhile.
    pub fn system_mut<S: Any + Default>(&mut self) -> &mut S {
        let kept = self.systems.entry(std::any::TypeId::of::<S>());
        kept.or_insert_with(|| Box::<S>::default()).downcast_mut().expect("it is kept by its type")
    }

    pub fn system<S: Any>(&self) -> Option<&S> {
        self.systems.get(&std::any::TypeId::of::<S>())?.downcast_ref()
    }
}

fn print_message(message: Message) {
    use std::io::Write;
    // A closed pipe is no fault of the node that printed.
    let _ = match message {
        Message::Print(text) => writeln!(std::io::stdout(), "{text}"),
        Message::Warning(warning) => writeln!(std::io::stderr(), "{warning}"),
    };
}

impl Deref for Tree {
    type Target = Nodes;

    #[inline]
    fn deref(&self) -> &Nodes {
        &self.nodes
    }
}

impl DerefMut for Tree {
    #[inline]
    fn deref_mut(&mut self) -> &mut Nodes {
        &mut self.nodes
    }
}
