use glam::DAffine2;
use pyssel_scene::{Mode, NodeId, Tree};

use crate::{CanvasItem, Frame, FramedItem, Node2D, Stage, View, Viewpoint, screen_layer};

/// What a tree can do in 2D. A tree draws wherever its host calls [`Self::draw_viewport`]: in a
/// game's window, in a tab of the editor, or into a file.
pub trait Tree2D {
    /// From a node's own space to the world, as things stand now. Under a canvas layer, it is to
    /// the screen. Parallax has no part in it.
    fn global_transform(&self, id: NodeId) -> DAffine2;

    /// What the game's camera shows, whether or not anything has been drawn.
    fn camera_view(&self) -> View;

    /// Has changed items draw. Returns whether the viewport would now show something other than
    /// it did at the last [`Self::draw_viewport`].
    fn prepare_viewport(&mut self) -> bool;

    /// Fills `frame` with what the root's viewport shows.
    fn draw_viewport(&mut self, frame: &mut Frame);

    /// Shows `view` whatever the cameras say, or with `None` follows them again.
    fn override_view(&mut self, view: Option<View>);

    /// Whether frames have the guides that nodes record, such as collision shapes. At first not.
    fn show_guides(&mut self, shows: bool);

    /// Tells the guides that need a selection what is selected.
    fn set_selected(&mut self, nodes: &[NodeId]);

    /// Draws every item faintly but this one, or with `None` all as they are.
    fn dim_all_but(&mut self, id: Option<NodeId>);

    /// Says from where canvas and parallax layers are seen.
    fn set_viewpoint(&mut self, viewpoint: Viewpoint);

    /// The canvas items as of the last [`Self::prepare_viewport`], if there has been one.
    fn stage(&self) -> Option<&Stage>;
}

impl Tree2D for Tree {
    fn global_transform(&self, id: NodeId) -> DAffine2 {
        let mut below = DAffine2::IDENTITY;
        for node in self.ancestry(id).take_while(|&node| self.get::<CanvasItem>(node).is_some()) {
            below = own_transform(self, node) * below;
            if screen_layer(self, node).is_some() {
                break;
            }
        }
        below
    }

    fn camera_view(&self) -> View {
        crate::stage::camera_view(self)
    }

    fn prepare_viewport(&mut self) -> bool {
        show_edits(self);
        self.with_system(|stage: &mut Stage, tree| {
            stage.update(tree);
            stage.needs_drawing(tree)
        })
    }

    fn draw_viewport(&mut self, frame: &mut Frame) {
        show_edits(self);
        self.with_system(|stage: &mut Stage, tree| {
            stage.update(tree);
            stage.draw(tree, frame);
        });
    }

    fn override_view(&mut self, view: Option<View>) {
        self.with_system(|stage: &mut Stage, _| stage.view_override = view);
    }

    fn show_guides(&mut self, shows: bool) {
        self.with_system(|stage: &mut Stage, _| stage.show_guides(shows));
    }

    fn set_selected(&mut self, nodes: &[NodeId]) {
        self.with_system(|stage: &mut Stage, _| stage.set_selected(nodes));
    }

    fn dim_all_but(&mut self, id: Option<NodeId>) {
        self.with_system(|stage: &mut Stage, _| stage.dim_all_but(id));
    }

    fn set_viewpoint(&mut self, viewpoint: Viewpoint) {
        self.with_system(|stage: &mut Stage, _| stage.set_viewpoint(viewpoint));
    }

    fn stage(&self) -> Option<&Stage> {
        self.system()
    }
}

/// From a node's own space to its parent's.
#[inline]
pub(crate) fn own_transform(tree: &Tree, id: NodeId) -> DAffine2 {
    let framed = || tree.get::<FramedItem>(id).map_or(DAffine2::IDENTITY, |own| own.transform);
    tree.get(id).map_or_else(framed, Node2D::transform)
}

/// An editor draws between frames. A game lays out only in its frames, so drawing cannot alter it.
fn show_edits(tree: &mut Tree) {
    if tree.mode() == Mode::Edit {
        tree.settle_interface();
    }
}
