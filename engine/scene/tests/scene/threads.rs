//! Reaching a tree from other threads and other trees.

use std::sync::mpsc;
use std::thread;

use pyssel::*;

use crate::support::*;

#[test]
fn call_in_tree_waits_for_the_value_the_error_or_the_panic() {
    let mut world = World::new();
    let handle = world.handle();
    assert!(cause(handle.call_in_tree(|_| Ok(()))).contains("would wait for its own thread"));
    let caller = thread::spawn(move || {
        assert!(handle.check_tree_thread().is_err());
        assert_eq!(handle.call_in_tree(|tree| Ok(tree.node_path(tree.root()))).unwrap(), "/root");
        assert_eq!(cause(handle.call_in_tree::<()>(|_| refuse!("no"))), "no");
        assert_eq!(cause(handle.call_in_tree::<()>(|_| panic!("oh"))), "panicked: oh");
    });
    (0..3).for_each(|_| world.serve_one());
    caller.join().unwrap();
}

#[test]
fn a_reply_runs_at_the_next_frame_of_the_tree_that_sent() {
    let (mut editor, mut game) = (World::new(), World::new());
    game.top("player", Node);
    let count = |tree: &mut Tree| Ok(tree.children(tree.root()).count());
    let reply = |tree: &mut Tree, count: Result<usize>| count.map(|n| tree.print(n.to_string()));
    editor.send_to_tree(&game.handle(), count, reply).unwrap();
    editor.frame();
    game.frame();
    assert_eq!(editor.log(), "");
    editor.frame();
    assert_eq!(editor.log(), "1");
}

#[test]
fn a_destroyed_tree_answers_what_it_held_and_refuses_more() {
    let world = World::new();
    let (handle, (sender, replies)) = (world.handle(), mpsc::channel());
    handle.send_to_tree_with_reply(|_| Ok(()), move |reply| sender.send(reply).unwrap()).unwrap();
    drop(world);
    assert_eq!(cause(replies.try_recv().unwrap()), "the tree has been destroyed");
    assert_eq!(handle.send_to_tree(|_| Ok(())), Err(TreeDestroyed));
}

#[test]
fn sent_work_wakes_the_host_and_warns_if_it_fails() {
    let mut world = World::with(TreeOptions { mode: Mode::Edit, ..Default::default() });
    let (sender, wakes) = mpsc::channel();
    world.set_waker(move || sender.send(()).unwrap());
    world.handle().send_to_tree(|_| refuse!("no")).unwrap();
    assert!(wakes.try_recv().is_ok() && world.next_frame_delay().is_some());
    world.frame();
    assert_eq!(world.warnings(), ["work sent to the tree: no [handler-failed]"]);
}
