use super::Object;
use crate::{InputEvent, NodeId, Result, Tree};

pub type Notify = &'static (dyn Fn(&mut Tree, NodeId) -> Result<()> + Sync);
pub type Step = &'static (dyn Fn(&mut Tree, NodeId, f64) -> Result<()> + Sync);
pub type Listen = &'static (dyn Fn(&mut Tree, NodeId, &InputEvent) -> Result<()> + Sync);
pub type Advise = &'static (dyn Fn(&Tree, NodeId) -> Vec<String> + Sync);
pub type Init = &'static (dyn Fn(&mut dyn Object) -> Result<()> + Sync);

/// What a tree calls on a class's nodes. A class's own callback replaces its parent's.
#[derive(Clone, Copy, Default)]
pub struct Callbacks {
    /// The object is made and has its saved properties, but for those that hold nodes.
    pub init: Option<Init>,
    /// It joins a tree, in any mode, just before `enter_tree`. A base class makes itself known to
    /// a system here, so that a subclass's `enter_tree` cannot undo that.
    pub join_system: Option<Notify>,
    pub enter_tree: Option<Notify>,
    /// Once in a node's life, when it and its children have first entered a tree.
    pub ready: Option<Notify>,
    pub exit_tree: Option<Notify>,
    pub physics_process: Option<Step>,
    pub process: Option<Step>,
    /// After every `process`, for what a class does by itself, such as turning a sprite's frames.
    /// Scripts cannot declare it, so their `process` leaves that working.
    pub animate: Option<Step>,
    /// Called on the root alone, after every `process`.
    pub ui_process: Option<Step>,
    pub input: Option<Listen>,
    pub unhandled_input: Option<Listen>,
    /// The tree went between play and edit mode. Called whether or not the node now behaves.
    pub mode_changed: Option<Notify>,
    /// The node was stopped or resumed. Called although it is stopped.
    pub behaviour_changed: Option<Notify>,
    /// What the node still needs in order to work, in sentences for the editor to show.
    pub setup_warnings: Option<Advise>,
}
