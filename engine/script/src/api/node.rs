//! What every node and every resource can do.

use pyssel_scene::{Error, Internal, refuse};
use pyssel_scene_2d::Tree2D;

use super::{Call, check_room};
use crate::names;

builtins! { NODE:
    /// Adds a last child, and returns it. If this node is in the tree, its `ready` runs now.
    add_child "(child: Node): any" |call| call.change(|tree, id| {
        let child = call.node(1)?;
        tree.add_child(id, child).map(|()| child)
    });
    /// Adds a part of this node: processed and drawn, but not counted as a child, and not saved.
    add_internal_child "(child: Node, side: (\"front\" | \"back\")?): any" |call| call.change(|tree, id| {
        let side = match call.optional(2, Call::text)? {
            None | Some("front") => Internal::Front,
            Some("back") => Internal::Back,
            Some(other) => refuse!("a side is \"front\" or \"back\"; not \"{other}\"."),
        };
        let child = call.node(1)?;
        tree.add_internal_child(id, child, side).map(|()| child)
    });
    /// Takes a child out. It lives on until it is freed.
    remove_child "(child: Node)" |call| call.change(|tree, id| tree.remove_child(id, call.node(1)?));
    /// Moves a child among the children, of which the first is 1.
    move_child "(child: Node, index: number)" |call| call.change(|tree, id| {
        tree.move_child(id, call.node(1)?, (call.number(2)? - 1.0) as usize)
    });
    /// The children in order, and with `internal` the node's parts too.
    children "(internal: boolean?): {any}" |call| call.read(|tree, id| Ok(match call.is_true(1) {
        true => tree.children_with_internal(id).collect::<Vec<_>>(),
        false => tree.children(id).collect(),
    }));
    /// Its place among its parent's children, from 1.
    index "(): number?" |call| call.read(|tree, id| Ok(tree.child_index(id).map(|at| at as i64 + 1)));
    /// The node above it, or nil.
    parent "(): any" |call| call.read(|tree, id| Ok(tree[id].parent()));
    /// The root of the instance that made it, or nil.
    owner "(): any" |call| call.read(|tree, id| Ok(tree[id].owner()));
    /// The node at a path such as "hud/score", "../player" or "/root/level", or nil.
    find_node "(path: string): any" |call| call.read(|tree, id| Ok(tree.find_node(id, call.text(1)?)));
    /// As `find_node`, but it is an error if there is none.
    get_node "(path: string): any" |call| call.read(|tree, id| {
        let path = call.text(1)?;
        let missing = || Error::new(format!("there is no node at \"{path}\""));
        tree.find_node(id, path).ok_or_else(missing)
    });
    /// Its path from the root.
    path "(): string" |call| call.read(|tree, id| Ok(tree.node_path(id)));
    /// The path that leads from it to another node.
    path_to "(other: Node): string?" |call| call.read(|tree, id| {
        let other = call.node(1)?;
        tree.entry(other)?;
        Ok(tree.path_between(id, other))
    });
    /// Frees it and its descendants at the end of the frame.
    queue_free "()" |call| call.change(|tree, id| {
        tree.queue_free(id);
        Ok(())
    });
    /// Frees it and its descendants now.
    free "()" |call| call.change(|tree, id| tree.free(id));
    /// Whether it has been freed. All else is an error on such a node.
    is_freed "(): boolean" |call| call.vm.read(|tree| Ok(tree.is_freed(call.node(0)?)));
    /// Whether it hangs under the root.
    is_inside_tree "(): boolean" |call| call.read(|tree, id| Ok(tree[id].is_inside_tree()));
    /// Whether its callbacks run: it is not stopped, and the tree's mode allows it.
    behaves "(): boolean" |call| call.read(|tree, id| Ok(tree.behaves(id)));
    /// Lets it behave again after an error.
    resume "()" |call| call.change(|tree, id| tree.resume_node(id));
    /// Whether it is of a class, or of one below that.
    is_a "(class: ClassTable | string): boolean" |call| {
        let class = call.class(1)?;
        call.read(|tree, id| Ok(tree[id].class().is_a(class.name)))
    };
    /// The name that scene files give its class.
    class_name "(): string" |call| call.read(|tree, id| Ok(tree[id].class_name()));
    /// A copy of it and of what is saved under it, outside the tree.
    duplicate "(): any" |call| call.change(|tree, id| {
        let copy = tree.duplicate_node(id)?;
        check_room(tree, copy)
    });
    /// Calls a method by its name, or a named function such as "arena::cheer" with this node first.
    call "(name: string, ...: any): any" |call| call.read(|tree, id| {
        let name = names::to_lisp(call.text(1)?).as_str().into();
        let parameters = tree[id].class().method(name).map_or(&[][..], |method| &method.arguments);

        tree.call(id, name, &call.values(2, parameters)?)
    });
    /// Makes it a member of a group.
    add_to_group "(group: string)" |call| call.change(|tree, id| tree.add_to_group(id, call.symbol(1)?));
    /// Takes it out of a group.
    remove_from_group "(group: string)" |call| call.change(|tree, id| {
        tree.remove_from_group(id, call.symbol(1)?)
    });
    /// Whether it is a member of a group.
    is_in_group "(group: string): boolean" |call| call.read(|tree, id| {
        Ok(tree[id].groups().contains(&call.symbol(1)?))
    });
    /// The groups that it is a member of.
    groups "(): {string}" |call| call.read(|tree, id| Ok(tree[id].groups().to_vec()));
    /// Data that is kept and saved beside its properties.
    meta "(name: string): any" |call| call.read(|tree, id| {
        Ok(tree[id].meta(call.symbol(1)?).map(|value| tree.without_freed(value.clone())))
    });
    /// Whether it has such metadata, even if that is nil.
    has_meta "(name: string): boolean" |call| call.read(|tree, id| {
        Ok(tree[id].meta(call.symbol(1)?).is_some())
    });
    /// Sets metadata.
    set_meta "(name: string, value: any)" |call| call.change(|tree, id| {
        tree.set_meta(id, call.symbol(1)?, call.value(2)?)
    });
    /// Takes metadata away, and returns what it was.
    remove_meta "(name: string): any" |call| call.change(|tree, id| {
        Ok(tree.remove_meta(id, call.symbol(1)?))
    });
    /// The names of its metadata.
    meta_names "(): {string}" |call| call.read(|tree, id| {
        Ok(tree[id].all_meta().iter().map(|(name, _)| *name).collect::<Vec<_>>())
    });
    /// Where it stands in the world.
    global_position "(): vector" |call| call.read(|tree, id| Ok(tree.global_transform(id).translation));
    /// Where a point of its own space is in the world.
    to_global "(point: vector): vector" |call| call.read(|tree, id| {
        Ok(tree.global_transform(id).transform_point2(call.vector(1)?))
    });
    /// Where a point of the world is in its own space.
    to_local "(point: vector): vector" |call| call.read(|tree, id| {
        Ok(tree.global_transform(id).inverse().transform_point2(call.vector(1)?))
    });
    /// Has it draw again, for a `draw` that reads more than the node's own state.
    queue_redraw "()" |call| call.change(|tree, id| {
        tree.mark_changed(id);
        Ok(())
    });
}

builtins! { RESOURCE:
    /// Whether it is of a class, or of one below that.
    is_a "(class: ClassTable | string): boolean" |call| {
        Ok(call.resource(0)?.class().is_a(call.class(1)?.name))
    };
    /// The name that scene files give its class.
    class_name "(): string" |call| Ok(call.resource(0)?.class_name());
    /// Its file in the project, or nil if scenes embed it.
    path "(): string?" |call| Ok(call.resource(0)?.path().map(ToString::to_string));
    /// Runs a signal's handlers now.
    emit "(signal: string, ...: any)" |call| {
        let resource = call.resource(0)?;
        let signal = call.vm.signal(resource.class(), call.string(1)?)?;
        let arguments = call.values(2, &signal.arguments)?;
        call.vm.change(|tree| tree.emit_resource_signal(&resource, signal.name, &arguments))
    };
    /// Has a signal call a function, for as long as `owner` lives. Returns a function that disconnects it.
    on "(signal: string, handler: (...any) -> ...any, owner: Node?): () -> boolean" |call| {
        let (resource, callback) = (call.resource(0)?, call.callback(2)?);
        let signal = call.vm.signal(resource.class(), call.string(1)?)?;
        let connection = call.vm.change(|tree| {
            let owner = call.optional(3, Call::node)?;
            tree.connect_resource(&resource, signal.name, owner, move |tree, arguments| {
                callback.call(tree, arguments, &signal.arguments)
            })
        })?;
        call.canceller(move |tree| tree.disconnect_resource(connection))
    };
}
