//! What the editor sends a game for each frame, and what comes back.

use pyssel::{Frame, InputEvent, Result, Tree, Tree2D, UVec2};
use pyssel_document::PlaySetup;

use super::FailedNode;

pub type Errand = Box<dyn FnOnce(&mut Tree) + Send>;

pub struct Request {
    /// In the first request alone.
    pub setup: Option<PlaySetup>,
    pub errands: Vec<Errand>,
    pub events: Vec<InputEvent>,
    /// `None` in a pause, when the game only draws what its errands changed.
    pub delta: Option<f64>,
    pub frame: Frame,
    pub error_version: u64,
}

pub struct Reply {
    pub frame: Frame,
    pub frame_is_new: bool,
    pub viewport_size: UVec2,
    /// The tree's error version and its failed nodes, if those have changed.
    pub failures: Option<(u64, Vec<FailedNode>)>,
    pub quitting: bool,
}

impl Request {
    /// On the game's thread.
    pub fn run(mut self, tree: &mut Tree) -> Result<Reply> {
        if let Some(setup) = self.setup {
            let scene = tree.instantiate(&setup.load_scene()?)?;
            tree.start_autoloads(&setup.project)?;
            tree.start_scene(scene)?;
        }
        self.errands.into_iter().for_each(|errand| errand(tree));
        self.events.iter().for_each(|event| _ = tree.push_input(event));
        self.delta.map_or(Ok(()), |delta| tree.advance_tree(delta))?;
        let frame_is_new = tree.prepare_viewport();
        if frame_is_new {
            tree.draw_viewport(&mut self.frame);
        }
        let version = tree.tree_error_version();
        Ok(Reply {
            frame: self.frame,
            frame_is_new,
            viewport_size: tree.viewport_size(),
            failures: (version != self.error_version).then(|| (version, FailedNode::all_in(tree))),
            quitting: tree.is_quitting(),
        })
    }
}
