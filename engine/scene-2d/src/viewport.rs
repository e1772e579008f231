use glam::DAffine2;
use pyssel_scene::{NodeId, Tree};

use crate::{CanvasItem, Frame, Node2D, Stage, View};

/// What a tree can do in 2D. A tree draws wherever its host calls [`Self::draw_viewport`]: in a
/// game's window, in a tab of the editor, or into a file.
pub trait Tree2D {
    /// From a node's own space to the world, as things stand now.
    fn global_transform(&self, id: NodeId) -> DAffine2;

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

    /// The canvas items as of the last [`Self::prepare_viewport`], if there has been one.
    fn stage(&self) -> Option<&Stage>;
}

impl Tree2D for Tree {
    fn global_transform(&self, id: NodeId) -> DAffine2 {
        let items = self.ancestry(id).take_while(|&node| self.get::<CanvasItem>(node).is_some());
        let placed = items.filter_map(|node| self.get::<Node2D>(node));
        placed.fold(DAffine2::IDENTITY, |below, node| node.transform() * below)
    }

    fn prepare_viewport(&mut self) -> bool {
        self.with_system(|stage: &mut Stage, tree| {
            stage.update(tree);
            stage.needs_drawing(tree)
        })
    }

    fn draw_viewport(&mut self, frame: &mut Frame) {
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

    fn stage(&self) -> Option<&Stage> {
        self.system()
    }
}
