use crate::support::*;

const INNER: &str = r#"(:scene :format 1 :root ((pyssel/ui:control :name "inner" :anchor-right 1 :anchor-bottom 1)
 :children ((test::player :name "player") (pyssel/ui:button :name "quit" :action :quit)
            (pyssel/ui:popup :name "popup" :shortcut "i"))))"#;

const OUTER: &str = r#"(:scene :format 1 :resources ((1 :file "inner.scene"))
 :root (pyssel/ui:viewport-container :name "view" :shown-scene (:resource 1) :zoom 2
        :offset-left 100 :offset-top 100 :offset-right 500 :offset-bottom 400))"#;

#[test]
fn a_contained_tree_gets_its_input_and_its_popups_and_ends_nothing() {
    let mut game = Game::playing(&[("outer.scene", OUTER), ("inner.scene", INNER)]);
    let view = game.node(".");
    let asked = game.listen(view, "quit-requested");
    game.frames(1);
    let inner = ViewportContainer::tree_of(&mut game, view).unwrap();
    assert_eq!(inner.borrow().viewport_size(), uvec2(200, 150));
    assert!(inner.borrow().tree_window().is_none());
    game.keys(&[Key::I]);
    {
        let inner = inner.borrow();
        let popup: &Control =
            inner.get(inner.find_node(inner.root(), "inner/popup").unwrap()).unwrap();
        assert_eq!((popup.visible, popup.rect().centre()), (true, dvec2(100.0, 75.0)));
    }
    game.keys(&[Key::Escape]);
    game.click_at(dvec2(120.0, 130.0));
    game.frames(2);
    assert_eq!(inner.borrow().input().mouse_position(), dvec2(10.0, 15.0));
    assert!(inner.borrow().is_quitting() && !game.is_quitting());
    assert_eq!(asked().len(), 1);
}

#[test]
fn a_contained_tree_is_drawn_again_only_when_it_changes() {
    let mut game = Game::playing(&[("outer.scene", OUTER), ("inner.scene", INNER)]);
    game.frames(2);
    assert!(game.redraws());
    game.frames(5);
    assert!(!game.redraws());
    game.keys(&[Key::I]);
    assert!(game.redraws());
}

#[test]
fn a_scene_that_shows_itself_is_refused() {
    let mut game = Game::playing(&[("inner.scene", OUTER)]);
    game.frames(3);
    let messages = game.messages.take();
    assert!(matches!(&messages[..], [only] if only.contains("shows itself")), "{messages:?}");
}

#[test]
fn a_contained_tree_with_the_focus_gets_each_key_once() {
    let mut game = Game::playing(&[("outer.scene", OUTER), ("inner.scene", INNER)]);
    let view = game.node(".");
    game.edit::<Control>(view).focusable = true;
    game.call(view, "grab-focus", &[]).unwrap();
    game.keys(&[Key::W]);
    let inner = ViewportContainer::tree_of(&mut game, view).unwrap();
    let inner = inner.borrow();
    let player: &Player =
        inner.get(inner.find_node(inner.root(), "inner/player").unwrap()).unwrap();
    assert_eq!(player.unhandled, [true, false].map(|pressed| InputEvent::key(Key::W, pressed)));
}

#[test]
fn a_project_keeps_how_it_scales_and_refuses_an_unknown_way() {
    let text = "(:project :format 1 :window-zoom 3 :scaling :whole :fullscreen t)";
    let game = Game::with(&[("project.pyssel", text)], TreeOptions::default());
    let read = |text: &str| {
        std::fs::write(game.folder.path().join("project.pyssel"), text).unwrap();
        Project::containing(game.folder.path())
    };
    let project = read(&file::write_project(&read(text).unwrap())).unwrap();
    assert_eq!((project.window_zoom, project.scaling), (3, Scaling::Whole));
    assert!(TreeOptions::from(&project).viewport_fullscreen);
    let error = read(&text.replace(":whole", ":huge")).unwrap_err().to_string();
    assert!(error.contains(":1:45: :scaling is :fit, :whole"), "{error}");
}

#[test]
fn a_contained_tree_waits_through_a_pause_unless_it_is_in_the_unpaused_group() {
    let mut game = Game::playing(&[("outer.scene", OUTER), ("inner.scene", INNER)]);
    let view = game.node(".");
    let inner = ViewportContainer::tree_of(&mut game, view).unwrap();
    let before = inner.borrow().frame_count();
    game.set_paused(true);
    game.frames(3);
    assert_eq!(inner.borrow().frame_count(), before);
    game.add_to_group(view, "unpaused").unwrap();
    game.frames(3);
    assert_eq!(inner.borrow().frame_count(), before + 3);
}
