//! Each control, under the mouse, the keyboard and a gamepad.

use crate::support::*;

const PLACE: [f64; 4] = [100.0, 100.0, 200.0, 40.0];

#[test]
fn a_button_takes_its_clicks_and_leaves_the_rest_to_the_game() {
    let mut game = Game::new();
    let player = game.add(None, Player::default());
    game.add(None, Control::at_preset(AnchorPreset::FullRect, DVec2::ZERO));
    let button = game.put(Button::new("Go"), PLACE);
    let (pressed, entered) = (game.listen(button, "pressed"), game.listen(button, "mouse-entered"));
    game.click(button);
    assert_eq!((pressed().len(), entered().len()), (1, 1));
    game.hold(LEFT, true);
    game.point(DVec2::ZERO);
    game.hold(LEFT, false);
    assert_eq!(pressed().len(), 1, "a press that leaves it is no click");
    assert_eq!(game.of::<Player>(player).unhandled, []);

    game.click_at(dvec2(500.0, 500.0));
    game.keys(&[Key::Space, Key::Left]);
    assert_eq!(game.of::<Player>(player).unhandled.len(), 7, "a HUD's button keeps no keys");
    game.edit::<Control>(button).disabled = true;
    game.click(button);
    assert_eq!(pressed().len(), 1);
}

#[test]
fn a_button_in_the_world_is_found_through_the_camera_with_nothing_drawn() {
    let mut game = Game::new();
    game.add(None, Camera2D { node: Node2D::at(dvec2(1000.0, 1000.0)), ..Camera2D::default() });
    let sign = game.add(None, Node2D::at(dvec2(1000.0, 1000.0)));
    let layer = game.add(None, CanvasLayer::default());
    let [in_world, on_screen] = [sign, layer].map(|parent| game.add(parent, Button::new("Go")));
    for (button, at) in [(in_world, dvec2(405.0, 305.0)), (on_screen, dvec2(5.0, 5.0))] {
        game.point(at);
        assert_eq!(hovered_control(&game), Some(button));
    }
    game.edit::<CanvasItem>(layer).visible = false;
    game.point(dvec2(6.0, 6.0));
    assert_eq!(hovered_control(&game), None);
}

#[test]
fn a_check_box_toggles_by_click_shortcut_and_property() {
    let mut game = Game::new();
    let check = game.put(CheckBox::default(), PLACE);
    game.edit::<Button>(check).shortcut = "control+m".into();
    let toggled = game.listen(check, "toggled");
    game.click(check);
    game.keys(&[Key::M]);
    game.chord(Key::Control, Key::M);
    game.set_property(check, "button-pressed", Value::True).unwrap();
    game.frames(1);
    assert_eq!(toggled(), ["t", "nil", "t"]);
}

#[test]
fn a_slider_follows_a_drag_and_a_held_arrow() {
    let mut game = Game::new();
    let slider = game.put(Slider::default(), PLACE);
    let changed = game.listen(slider, "value-changed");
    game.point(dvec2(200.0, 120.0));
    game.hold(LEFT, true);
    game.point(dvec2(900.0, 0.0));
    game.hold(LEFT, false);
    game.keys(&[Key::Tab, Key::Left]);
    assert_eq!(changed(), ["50", "100", "95"]);
    game.hold(Input::Gamepad(GamepadButton::Left), true);
    game.frames(180);
    assert_eq!(game.of::<Range>(slider).value, 0.0);
}

#[test]
fn a_line_edit_takes_text_and_keeps_it_from_the_game() {
    let mut game = Game::new();
    let player = game.add(None, Player::default());
    let edit = game.put(LineEdit { max_length: 12, ..LineEdit::default() }, PLACE);
    let submitted = game.listen(edit, "text-submitted");
    let write = |game: &mut Game, text: &str| {
        text.chars().for_each(|c| _ = game.push_input(&InputEvent::Text(c)))
    };
    game.click(edit);
    write(&mut game, "Zoe\u{308} the brave");
    assert_eq!(game.of::<LineEdit>(edit).text, "Zoe\u{308} the bra");
    game.keys(&[Key::W, Key::Home, Key::Right, Key::Right, Key::Delete, Key::End]);
    game.chord(Key::Control, Key::Backspace);
    game.keys(&[Key::Backspace, Key::Enter]);
    assert_eq!(submitted(), ["\"Zo the\""]);
    assert_eq!(game.of::<Player>(player).unhandled, []);

    game.chord(Key::Control, Key::A);
    game.chord(Key::Control, Key::X);
    game.chord(Key::Control, Key::V);
    game.click_at(dvec2(101.0, 120.0));
    write(&mut game, "¡");
    assert_eq!(game.of::<LineEdit>(edit).text, "¡Zo the");
    game.edit::<LineEdit>(edit).text = "日".into();
    write(&mut game, "x");
    assert_eq!(game.of::<LineEdit>(edit).text, "x日");
}

#[test]
fn arrows_tab_and_a_stick_move_the_focus_past_what_cannot_have_it() {
    let mut game = Game::new();
    let grid = game.add(None, GridContainer { columns: 2, ..GridContainer::default() });
    for name in ["a", "b", "c", "d", "e", "f"] {
        let control =
            Control { autofocus: name == "a", disabled: name == "d", ..Button::default().control };
        let button = game.create_named(name, Button { control, ..Button::default() }).unwrap();
        game.add_child(grid, button).unwrap();
    }
    game.frames(1);
    for (key, name) in
        [(Key::Up, "a"), (Key::Right, "b"), (Key::Down, "f"), (Key::Tab, "a"), (Key::Down, "c")]
    {
        game.keys(&[key]);
        assert_eq!(game.focused(), Some(name));
    }
    game.chord(Key::Shift, Key::Tab);
    game.push_input(&InputEvent::Stick { stick: Stick::Left, position: DVec2::NEG_X });
    assert_eq!(game.focused(), Some("a"));
    game.edit::<Control>(grid).visible = false;
    game.frames(1);
    assert_eq!(game.focused(), None);
}

#[test]
fn a_list_scrolls_by_the_wheel_its_bar_and_the_focus() {
    let mut game = Game::new();
    let scroll = game.put(ScrollContainer::default(), [0.0, 0.0, 200.0, 100.0]);
    let column = game.add(scroll, VBoxContainer::default());
    let buttons: Vec<_> = (0..20).map(|_| game.add(column, Button::default())).collect();
    game.point(dvec2(10.0, 110.0));
    assert_eq!(hovered_control(&game), None, "what is clipped is out of reach");
    game.point(dvec2(10.0, 10.0));
    game.push_input(&InputEvent::Wheel(DVec2::NEG_Y));
    assert_eq!(game.rect(column).min.y, -48.0);
    assert_eq!(hovered_control(&game), Some(buttons[1]));
    game.click_at(dvec2(196.0, 99.0));
    assert_eq!(game.rect(column).max.y, 100.0);
    game.keys(&[Key::Tab]);
    assert_eq!(game.rect(buttons[0]).min.y, 0.0);
    game.keys(&[Key::Down; 5]);
    assert_eq!(game.rect(buttons[5]).max.y, 100.0);
}

#[test]
fn a_menu_that_is_left_alone_sleeps_and_wakes_only_for_a_tooltip() {
    let mut game =
        Game::with(&[], TreeOptions { low_processor_mode: true, ..TreeOptions::default() });
    let button = game.put(Button::new("Go"), [700.0, 560.0, 100.0, 40.0]);
    game.edit::<Control>(button).tooltip_text = "Starts a new game".into();
    game.frames(1);
    assert!(game.redraws());
    game.point(DVec2::ONE);
    game.frames(1);
    assert_eq!((game.redraws(), game.next_frame_delay()), (false, None));

    game.point(dvec2(790.0, 590.0));
    game.frames(1);
    assert!(game.redraws() && shown_tooltip(&game).is_none());
    let delay = game.next_frame_delay().unwrap();
    game.advance_tree(delay.as_secs_f64() + 1e-6).unwrap();
    let tooltip = shown_tooltip(&game).unwrap();
    assert!(Rect::new(0.0, 0.0, 800.0, 600.0).contains(game.rect(tooltip)));
    assert_eq!((game.redraws(), game.next_frame_delay()), (true, None));
    assert_eq!(game.children(button).count(), 0);
    game.point(DVec2::ONE);
    assert_eq!(shown_tooltip(&game), None);
}

#[test]
fn warm_frames_and_input_allocate_nothing() {
    let mut game = Game::new();
    let column = game.add(None, VBoxContainer::default());
    (0..3).for_each(|_| _ = game.add(column, Button::default()));
    let mut play = || {
        game.point(dvec2(10.0, 10.0));
        game.keys(&[Key::W]);
        game.point(dvec2(12.0, 10.0));
        game.frames(3);
    };
    (0..3).for_each(|_| play());
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}

#[test]
fn a_long_tooltip_wraps_to_stay_on_the_screen() {
    let mut game = Game::new();
    let button = game.put(Button::new("Go"), [700.0, 560.0, 100.0, 40.0]);
    game.edit::<Control>(button).tooltip_text = "Many words. ".repeat(30);
    game.point(dvec2(750.0, 580.0));
    game.frames(40);
    let panel = shown_tooltip(&game).unwrap();
    let Rect { min, max } = game.rect(panel);
    assert!(min.cmpge(DVec2::ZERO).all() && max.cmple(dvec2(800.0, 600.0)).all(), "{min} {max}");
    assert!(max.y - min.y > 60.0, "it has several lines");
}
