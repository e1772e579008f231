//! The interface's turns in a frame.

use pyssel_scene::{InterfaceHooks, Mode, Tree};

use crate::{input, layout, viewport_container};

/// What a control does about a change may change others. After this many rounds they wait a frame.
const MOST_ROUNDS: usize = 8;

#[derive(Default)]
struct Turn {
    is_installed: bool,
    is_settling: bool,
}

pub fn install(tree: &mut Tree) {
    if !std::mem::replace(&mut tree.system_mut::<Turn>().is_installed, true) {
        tree.set_interface(InterfaceHooks { process, settle, input: input::dispatch });
        input::bind_actions(tree);
    }
}

fn process(tree: &mut Tree, delta: f64) {
    input::pass_time(tree);
    settle(tree);
    viewport_container::advance_all(tree, delta);
}

/// Lays out what has changed, and lets those controls react.
pub fn settle(tree: &mut Tree) {
    if std::mem::replace(&mut tree.system_mut::<Turn>().is_settling, true) {
        return;
    }
    let is_settled = (0..MOST_ROUNDS).any(|_| {
        layout::update(tree);
        let any_changed = layout::announce(tree);
        if any_changed && tree.mode() == Mode::Play {
            input::follow_layout(tree);
        }
        !any_changed
    });
    if !is_settled {
        tree.wake_tree(std::time::Duration::ZERO);
    }
    tree.system_mut::<Turn>().is_settling = false;
}
