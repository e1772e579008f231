//! Where the docks stand, in a form that is small and that any later version can read.

use egui_dock::{DockState, Node, NodeIndex, Split, Tree};
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::Dock;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    Tabs(Vec<Dock>),
    /// With the first part's share, in thousandths.
    Beside(u16, Box<Layout>, Box<Layout>),
    Above(u16, Box<Layout>, Box<Layout>),
}

impl Default for Layout {
    fn default() -> Self {
        use Dock::*;
        let tabs = |docks: &[Dock]| Box::new(Self::Tabs(docks.into()));
        let left = Self::Above(620, tabs(&[Scene]), tabs(&[Files]));
        let centre = Self::Above(790, tabs(&[Viewport, Script, Game, Classes]), tabs(&[Output]));
        Self::Beside(
            775,
            Self::Beside(250, left.into(), centre.into()).into(),
            tabs(&[Inspector, History]),
        )
    }
}

impl Layout {
    pub fn of(state: &DockState<Dock>) -> Self {
        Self::at(state.main_surface(), NodeIndex::root())
    }

    fn at(tree: &Tree<Dock>, index: NodeIndex) -> Self {
        let part = |index| Box::new(Self::at(tree, index));
        let share = |fraction: f32| (fraction * 1000.0).round() as u16;
        match &tree[index] {
            Node::Horizontal(split) => {
                Self::Beside(share(split.fraction), part(index.left()), part(index.right()))
            }
            Node::Vertical(split) => {
                Self::Above(share(split.fraction), part(index.left()), part(index.right()))
            }
            leaf => Self::Tabs(leaf.tabs().unwrap_or_default().into()),
        }
    }

    /// The default layout, unless this one has each dock exactly once.
    pub fn build(&self) -> DockState<Dock> {
        let leaves = self.leaves();
        let count = |dock| leaves.iter().copied().flatten().filter(|&&other| other == dock).count();
        if leaves.iter().any(|leaf| leaf.is_empty()) || Dock::iter().any(|dock| count(dock) != 1) {
            return Self::default().build();
        }
        let mut state = DockState::new(leaves[0].to_vec());
        self.split(state.main_surface_mut(), NodeIndex::root());
        state
    }

    /// Splits the node at `index`, which has this layout's first tabs.
    fn split(&self, tree: &mut Tree<Dock>, index: NodeIndex) {
        let (way, share, first, second) = match self {
            Self::Tabs(_) => return,
            Self::Beside(share, first, second) => (Split::Right, share, first, second),
            Self::Above(share, first, second) => (Split::Below, share, first, second),
        };
        let share = f32::from(*share.clamp(&50, &950)) / 1000.0;
        let [old, new] = tree.split_tabs(index, way, share, second.leaves()[0].to_vec());
        first.split(tree, old);
        second.split(tree, new);
    }

    fn leaves(&self) -> Vec<&[Dock]> {
        match self {
            Self::Tabs(docks) => vec![docks],
            Self::Beside(_, first, second) | Self::Above(_, first, second) => {
                [first.leaves(), second.leaves()].concat()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layout_is_built_as_it_was_and_a_broken_one_is_not() {
        let tabs = |docks: Vec<Dock>| Box::new(Layout::Tabs(docks));
        let own = Layout::Above(
            300,
            tabs(Dock::iter().take(2).collect()),
            tabs(Dock::iter().skip(2).collect()),
        );
        for layout in [Layout::default(), own] {
            assert_eq!(Layout::of(&layout.build()), layout);
        }
        assert_eq!(Layout::of(&Layout::Tabs(vec![Dock::Scene]).build()), Layout::default());
    }
}
