//! The `tree` library.

use std::borrow::Cow;

use pyssel_scene::{
    Error, Handle, Mode, PackedScene, Result, SceneFile, SceneSource, Tree, Value, file, refuse,
};

use super::{Call, check_room};

builtins! { TREE:
    /// The node that all others hang under.
    root "(): Node" |call| call.vm.read(|tree| Ok(tree.root()));
    /// The scene that runs under the root, or nil while it changes.
    current_scene "(): any" |call| call.vm.read(|tree| Ok(tree.current_scene()));
    /// The members of a group that are in the tree, in tree order.
    nodes_in_group "(group: string): {any}" |call| {
        call.vm.read(|tree| Ok(tree.nodes_in_group(call.symbol(0)?)))
    };
    /// Loads a resource, an image or a scene by its path in the project.
    load "(path: string): any" |call| call.vm.read(|tree| {
        Ok(Value::Ref(Handle::Resource(tree.library().load_resource(call.text(0)?)?)))
    });
    /// Makes a scene's nodes, outside the tree, and returns their root.
    instantiate "(scene: PackedScene | string): any" |call| call.vm.change(|tree| {
        let root = tree.instantiate(&scene(call, tree)?)?;
        check_room(tree, root)
    });
    /// The text of the scene file that saving a node would write.
    pack_scene "(root: Node): string" |call| {
        call.vm.read(|tree| Ok(file::write_records(tree.pack_scene(call.node(0)?)?.records())))
    };
    /// Takes the current scene out now, and starts another when the frame's processing ends.
    change_scene "(scene: PackedScene | string)" |call| play(call, |tree| {
        tree.change_scene_to_packed(&scene(call, tree)?)
    });
    /// Changes to a new instance of the current scene's file.
    reload_current_scene "()" |call| play(call, Tree::reload_current_scene);
    /// Frees the current scene now.
    unload_current_scene "()" |call| play(call, Tree::unload_current_scene);
    /// The node that emits the tree's own signals, such as `scene_changed`.
    signals "(): Node" |call| call.vm.read(|tree| Ok(tree.tree_signals()));
    /// Seconds of frames so far.
    time "(): number" |call| call.vm.read(|tree| Ok(tree.time()));
    /// Frames so far.
    frame_count "(): number" |call| call.vm.read(|tree| Ok(tree.frame_count() as f64));
    /// Whether this is an editor's tree, where only tool classes behave.
    is_editing "(): boolean" |call| call.vm.read(|tree| Ok(tree.mode() == Mode::Edit));
    /// How much of the world the viewport shows, before a camera's zoom.
    viewport_size "(): vector" |call| call.vm.read(|tree| Ok(tree.viewport_size().as_dvec2()));
    /// Asks for a frame after some seconds, in a tree that has frames only when something changes.
    wake "(seconds: number?)" |call| call.vm.read(|tree| {
        let seconds = call.optional(0, Call::number)?.unwrap_or(0.0);
        tree.wake_tree(seconds_of(seconds)?);
        Ok(())
    });
    /// Whether the game stands still.
    is_paused "(): boolean" |call| call.vm.read(|tree| Ok(tree.is_paused()));
    /// Stops or resumes physics and all nodes, but for controls and those in the group "unpaused".
    set_paused "(paused: boolean)" |call| call.vm.change(|tree| {
        tree.set_paused(call.is_true(0));
        Ok(())
    });
    /// Whether the game's window fills the screen.
    viewport_fullscreen "(): boolean" |call| call.vm.read(|tree| Ok(tree.viewport_fullscreen()));
    /// Has the game's window fill the screen, or not.
    set_viewport_fullscreen "(fullscreen: boolean)" |call| call.vm.change(|tree| {
        tree.set_viewport_fullscreen(call.is_true(0));
        Ok(())
    });
    /// With true, frames come only after input or a change, as suits a menu.
    set_low_processor_mode "(on: boolean)" |call| call.vm.change(|tree| {
        tree.set_low_processor_mode(call.is_true(0));
        Ok(())
    });
    /// Ends the game after this frame.
    quit "()" |call| call.vm.change(|tree| {
        tree.quit();
        Ok(())
    });
}

fn seconds_of(seconds: f64) -> Result<std::time::Duration> {
    let wrong = |_| Error::new(format!("a delay is a number of seconds from 0 up; not {seconds}."));
    std::time::Duration::try_from_secs_f64(seconds).map_err(wrong)
}

fn play(call: &Call, work: impl FnOnce(&mut Tree) -> Result<()>) -> Result<()> {
    call.vm.change(|tree| match tree.mode() {
        Mode::Play => work(tree),
        Mode::Edit => refuse!("only a running game changes its scene"),
    })
}

fn scene(call: &Call, tree: &Tree) -> Result<PackedScene> {
    if let Ok(path) = call.text(0) {
        return tree.library().load_scene(path);
    }
    let Some(file) = call.resource(0)?.cast::<SceneFile>() else {
        refuse!("that resource is not a scene");
    };
    file.packed(tree.library()).map(Cow::into_owned)
}
