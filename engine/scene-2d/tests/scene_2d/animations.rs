use std::sync::Arc;

use parking_lot::Mutex;

use crate::support::*;

/// Frames of 4 by 16 pixels, side by side in one sheet, at 10 a second.
fn animation(title: &str, looping: bool, durations: &[f64]) -> Res<SpriteAnimation> {
    let sheet = texture();
    let frames = durations.iter().zip(0..).map(|(&duration, index)| {
        let (corner, size) = (dvec2(4.0 * f64::from(index), 0.0), dvec2(4.0, 16.0));
        Res::new(SpriteFrame { texture: Some(sheet.clone()), corner, size, duration })
    });
    let (title, frames) = (title.into(), frames.collect());
    Res::new(SpriteAnimation { title, speed: 10.0, r#loop: looping, frames })
}

fn hero(tree: &mut Tree) -> NodeId {
    let animations =
        vec![animation("run", true, &[1.0, 2.0, 1.0]), animation("fall", false, &[1.0, 1.0])];
    let sprite_frames = Some(Res::new(SpriteFrames { animations }));
    top(tree, AnimatedSprite2D { sprite_frames, ..Default::default() })
}

/// The frame that shows after each of `count` tenths of a second.
fn frames(tree: &mut Tree, id: NodeId, count: usize) -> Vec<u32> {
    let step = |_| {
        (0..6).for_each(|_| tree.advance_tree(1.0 / 60.0).unwrap());
        tree.get::<AnimatedSprite2D>(id).unwrap().frame
    };
    (0..count).map(step).collect()
}

fn play(tree: &mut Tree, id: NodeId, name: &str) -> Result<Value> {
    tree.call(id, "play", &[Value::String(name.into())])
}

#[test]
fn the_first_animation_loops_by_its_frames_durations() {
    let mut tree = tree();
    let hero = hero(&mut tree);
    assert_eq!(frames(&mut tree, hero, 6), [1, 1, 2, 0, 1, 1]);
    play(&mut tree, hero, "run").unwrap();
    assert_eq!(frames(&mut tree, hero, 1), [2], "playing it again does not restart it");
    tree.call(hero, "pause", &[]).unwrap();
    assert_eq!(frames(&mut tree, hero, 2), [2, 2]);
    tree.call(hero, "play", &[]).unwrap();
    tree.advance_tree(4000.25).unwrap();
    assert_eq!(tree.get::<AnimatedSprite2D>(hero).unwrap().frame, 1);
    assert!(play(&mut tree, hero, "fly").unwrap_err().to_string().contains("no animation \"fly\""));
}

#[test]
fn one_that_does_not_loop_finishes_once_on_its_last_frame() {
    let mut tree = tree();
    let (hero, heard) = (hero(&mut tree), Arc::new(Mutex::new(Vec::new())));
    let noted = heard.clone();
    let note = move |tree: &mut Tree, _: &[Value]| {
        noted.lock().push(tree.frame_count());
        Ok(())
    };
    tree.connect_closure(hero, AnimatedSprite2D::ANIMATION_FINISHED, note).unwrap();
    for _ in 0..2 {
        play(&mut tree, hero, "fall").unwrap();
        assert_eq!(frames(&mut tree, hero, 4), [1, 1, 1, 1]);
        assert_eq!(tree.call(hero, "is-playing", &[]).unwrap(), Value::Nil);
    }
    assert_eq!(*heard.lock(), [12, 36]);
}

#[test]
fn it_draws_its_frames_region_and_only_when_the_frame_turns() {
    let mut tree = tree();
    let hero = hero(&mut tree);
    let region = |tree: &mut Tree| frame(tree).sprites[0].source;
    assert_eq!(region(&mut tree), [0.0, 0.0, 4.0, 16.0]);
    tree.advance_tree(0.05).unwrap();
    assert!(!tree.prepare_viewport());
    tree.advance_tree(0.05).unwrap();
    assert_eq!(region(&mut tree), [4.0, 0.0, 8.0, 16.0]);
    tree.set_property(hero, "flip-h", Value::True).unwrap();
    assert_eq!(region(&mut tree), [8.0, 0.0, 4.0, 16.0]);

    let mut out = Frame::default();
    let mut run = || {
        for _ in 0..60 {
            tree.advance_tree(1.0 / 60.0).unwrap();
            tree.draw_viewport(&mut out);
        }
    };
    run();
    assert_eq!(allocation_counter::measure(run).count_total, 0);
}

#[test]
fn it_stands_still_in_edit_mode_and_without_autoplay() {
    let mut tree = tree();
    let hero = hero(&mut tree);
    tree.set_mode(Mode::Edit);
    assert_eq!(frames(&mut tree, hero, 2), [0, 0]);
    tree.set_property(hero, "autoplay", Value::Nil).unwrap();
    tree.set_mode(Mode::Play);
    assert_eq!(frames(&mut tree, hero, 2), [0, 0]);
}

#[test]
fn a_missing_sheet_shows_a_placeholder_and_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let scene = r#"(:scene :format 1 :resources (
        (1 :embedded (pyssel/scene-2d:sprite-frames :animations (:list (:resource 2))))
        (2 :embedded (pyssel/scene-2d:sprite-animation :frames (:list (:resource 3))))
        (3 :embedded (pyssel/scene-2d:sprite-frame :texture (:resource 4)
            :corner (:vector double-float 64 0) :size (:vector double-float 16 16)))
        (4 :file "gone.png"))
        :root (pyssel/scene-2d:animated-sprite-2d :name "coin" :sprite-frames (:resource 1)))"#;
    std::fs::write(folder.path().join("coin.scene"), scene).unwrap();
    let mut tree = tree_in(folder.path());
    tree.set_output(drop);
    let coin = tree.instantiate(&tree.library().load_scene("coin.scene").unwrap()).unwrap();
    tree.start_scene(coin).unwrap();
    let drawn = frame(&mut tree).sprites;
    assert_eq!((drawn[0].source, drawn.len() > 1), ([0.0, 0.0, 32.0, 32.0], true));
    let warnings = tree[coin].class().callbacks.setup_warnings.unwrap()(&tree, coin);
    assert_eq!(warnings, ["gone.png is missing, or cannot be read."]);
}
