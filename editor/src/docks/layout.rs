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
        let left = Self::Above(620, tabs(&[Scene, Remote]), tabs(&[Files]));
        let centre = Self::Above(
            790,
            tabs(&[Viewport, Script, Game, Classes]),
            tabs(&[Output, Problems, Frames, Profiler]),
        );
        Self::Beside(
            775,
            Self::Beside(250, left.into(), centre.into()).into(),
            tabs(&[Inspector, Tiles, History]),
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

    /// With the docks that it lacks. One that is broken gives the default.
    pub fn build(&self) -> DockState<Dock> {
        let leaves = self.leaves();
        let count = |dock| leaves.iter().copied().flatten().filter(|&&other| other == dock).count();
        if leaves.iter().any(|leaf| leaf.is_empty()) || Dock::iter().any(|dock| count(dock) > 1) {
            return Self::default().build();
        }
        let mut state = DockState::new(leaves[0].to_vec());
        self.split(state.main_surface_mut(), NodeIndex::root());
        Dock::iter().filter(|&dock| count(dock) == 0).for_each(|dock| add(&mut state, dock));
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

/// Puts a dock behind one that it shares a group with by default, or else the nearest to it there.
fn add(state: &mut DockState<Dock>, dock: Dock) {
    let default = Layout::default();
    let mut groups: Vec<_> = default.leaves().into_iter().enumerate().collect();
    let own = groups.iter().position(|(_, group)| group.contains(&dock)).unwrap_or(0);
    groups.sort_by_key(|(index, _)| index.abs_diff(own));
    let tree = state.main_surface_mut();
    let host = groups.iter().flat_map(|(_, group)| *group).find_map(|other| tree.find_tab(other));
    if let Some(leaf) = host.and_then(|(node, _)| tree[node].get_leaf_mut()) {
        leaf.tabs.push(dock);
    }
}

/// The dock that each group shows, where that is not its first.
pub fn front_docks(state: &DockState<Dock>) -> Vec<Dock> {
    let groups = state.main_surface().iter().filter_map(Node::get_leaf);
    let fronts =
        groups.filter_map(|leaf| leaf.tabs.get(leaf.active.0).filter(|_| leaf.active.0 > 0));
    // When the editor starts no game runs, and no node is selected.
    fronts
        .copied()
        .filter(|dock| !matches!(dock, Dock::Game | Dock::Remote | Dock::Tiles | Dock::Frames))
        .collect()
}

pub fn bring_forward(state: &mut DockState<Dock>, dock: Dock) {
    if let Some(tab) = state.find_tab(&dock) {
        _ = state.set_active_tab(tab);
    }
}

/// Whether the game and the viewport can both be seen.
pub fn is_game_apart(state: &DockState<Dock>) -> bool {
    let group = |dock| state.main_surface().find_tab(&dock).map(|(node, _)| node);
    group(Dock::Game) != group(Dock::Viewport)
}

/// Puts the Game tab beside the viewport or, if it is apart, back behind it.
pub fn move_game(state: &mut DockState<Dock>) {
    let was_apart = is_game_apart(state);
    let tree = state.main_surface_mut();
    tree.find_tab(&Dock::Game).and_then(|tab| tree.remove_tab(tab));
    let Some((group, _)) = tree.find_tab(&Dock::Viewport) else { return };
    if was_apart {
        tree[group].append_tab(Dock::Game);
    } else {
        tree.split_right(group, 0.5, vec![Dock::Game]);
        bring_forward(state, Dock::Viewport);
    }
}

/// egui_dock gives its splitters no names, so each is found by its place.
pub fn name_splitters(context: &egui::Context, state: &DockState<Dock>) {
    let unnamed = context.viewport(|viewport| {
        let nodes = viewport.this_pass.accesskit_state.iter().flat_map(|state| &state.nodes);
        let splitters = nodes.filter(|(_, node)| node.role() == egui::Role::Splitter);
        let centre = |bounds: egui::accesskit::Rect| {
            egui::pos2((bounds.x0 + bounds.x1) as f32, (bounds.y0 + bounds.y1) as f32) / 2.0
        };
        splitters.filter_map(|(id, node)| Some((*id, centre(node.bounds()?)))).collect::<Vec<_>>()
    });
    let tree = state.main_surface();
    for (id, centre) in unnamed {
        let distance = |(index, node): (usize, &Node<Dock>)| {
            let share = match node {
                Node::Horizontal(split) => egui::vec2(split.fraction, 0.5),
                Node::Vertical(split) => egui::vec2(0.5, split.fraction),
                _ => return None,
            };
            Some((node.rect()?.lerp_inside(share).distance(centre), NodeIndex(index)))
        };
        let nearest =
            tree.iter().enumerate().filter_map(distance).min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, index)) = nearest else { continue };
        let [first, second] = [index.left(), index.right()]
            .map(|side| Layout::at(tree, side).leaves()[0].first().copied());
        if let Some((first, second)) = first.zip(second) {
            let name = format!("Splitter between {first} and {second}");
            context.accesskit_node_builder(id, |node| node.set_label(name));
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
        assert_eq!(Layout::of(&Layout::Tabs(vec![Dock::Scene; 2]).build()), Layout::default());
    }

    #[test]
    fn a_layout_gains_the_docks_that_it_lacks_beside_their_usual_neighbours() {
        let rest = Dock::iter().filter(|dock| ![Dock::Inspector, Dock::History].contains(dock));
        let rest = Layout::Tabs(rest.collect());
        let beside = |own| Layout::Beside(300, Layout::Tabs(own).into(), rest.clone().into());
        let built = beside(vec![Dock::Inspector]).build();
        assert_eq!(Layout::of(&built), beside(vec![Dock::Inspector, Dock::History]));
        assert!(front_docks(&built).is_empty());
    }
}
