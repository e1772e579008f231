//! A title, a HUD and a pause menu, made with no code.

use crate::support::*;

const TITLE: &str = r#"(:scene :format 1 :resources ((1 :file "level.scene"))
 :root ((pyssel/ui:v-box-container :name "title") :children
  ((pyssel/ui:button :name "play" :action :change-scene :next-scene (:resource 1))
   (pyssel/ui:button :name "full" :action :toggle-fullscreen)
   (pyssel/ui:button :name "quit" :action :quit))))"#;

const LEVEL: &str = r#"(:scene :format 1 :resources ((1 :file "title.scene"))
 :root ((pyssel/scene-2d:node-2d :name "level") :children
  ((test::player :name "player")
   ((test::player :name "music") :groups (:unpaused))
   (pyssel/scene:timer :name "timer" :wait-time 5 :autostart t)
   (pyssel/behaviours:counter :name "coins" :count 2 :goal 5)
   (pyssel/behaviours:health :name "health" :max-health 4)
   (pyssel/ui:label :name "score" :value-format "Coins: {value}/{max}")
   (pyssel/ui:progress-bar :name "life")
   (pyssel/ui:button :name "behind" :offset-top 100)
   ((pyssel/ui:pause-menu :name "pause") :children
    (((pyssel/ui:v-box-container :name "box") :children
      ((pyssel/ui:button :name "resume" :action :close-popup)
       (pyssel/ui:button :name "options")
       (pyssel/ui:button :name "restart" :action :restart-scene)
       (pyssel/ui:button :name "leave" :action :change-scene :next-scene (:resource 1))))
     ((pyssel/ui:popup :name "popup") :children ((pyssel/ui:slider :name "volume")))))))
 :connections (("coins" pyssel/behaviours:measured "score" pyssel/ui:show-value)
               ("health" pyssel/behaviours:measured "life" pyssel/ui:show-value)
               ("pause/box/options" pyssel/ui:pressed "pause/popup" pyssel/ui:open)))"#;

fn level() -> Game {
    Game::playing(&[("level.scene", LEVEL), ("title.scene", TITLE)])
}

#[test]
fn the_keyboard_alone_goes_from_the_title_into_the_game_and_back_out() {
    let mut game = Game::playing(&[("title.scene", TITLE), ("level.scene", LEVEL)]);
    assert_eq!(game.focused(), Some("play"));
    game.keys(&[Key::Enter]);
    assert_eq!((game[game.node(".")].name(), game.focused()), ("level", None));
    game.keys(&[Key::Escape, Key::Down, Key::Down, Key::Down, Key::Space]);
    assert_eq!((game.is_paused(), game.focused()), (false, Some("play")));
    game.keys(&[Key::Down, Key::Enter]);
    assert!(game.viewport_fullscreen() && !game.is_quitting());
    game.keys(&[Key::Down, Key::Enter]);
    assert!(game.is_quitting());
}

#[test]
fn a_pause_menu_holds_the_game_and_keeps_input_from_it() {
    let mut game = level();
    let [player, music, timer, behind] =
        ["player", "music", "timer", "behind"].map(|path| game.node(path));
    let pressed = game.listen(behind, "pressed");
    let state = |game: &mut Game| {
        let Player { frames, steps, .. } = *game.of(player);
        (frames, steps, game.call(timer, "time-left", &[]).unwrap())
    };
    game.frames(5);
    let before = state(&mut game);
    game.tap(Input::Gamepad(GamepadButton::Start));
    game.click(behind);
    game.keys(&[Key::W]);
    assert_eq!((state(&mut game), pressed().len()), (before.clone(), 0));
    assert!(game.of::<Player>(music).frames > before.0);
    assert_eq!(game.of::<Player>(music).unhandled, []);

    let resume = game.node("pause/box/resume");
    game.click(resume);
    assert_eq!((game.is_paused(), game.focused()), (false, None));
    assert_eq!(state(&mut game).0, before.0 + 1);
}

#[test]
fn a_popup_over_a_menu_closes_first_and_gives_the_focus_back() {
    let mut game = level();
    let popup = game.node("pause/popup");
    let closed = game.listen(popup, "closed");
    game.keys(&[Key::Escape, Key::Down, Key::Enter, Key::Down]);
    assert_eq!(game.focused(), Some("volume"));
    assert_eq!(game.rect(popup).centre(), dvec2(400.0, 300.0));
    game.keys(&[Key::Escape]);
    assert_eq!((game.is_paused(), game.focused()), (true, Some("options")));
    game.keys(&[Key::Enter]);
    game.click_at(DVec2::ONE);
    assert_eq!((game.is_paused(), closed().len()), (true, 2));
    game.keys(&[Key::Escape]);
    assert!(!game.is_paused());
}

#[test]
fn a_scene_that_goes_while_its_menu_is_open_leaves_no_pause_behind() {
    let mut game = level();
    game.keys(&[Key::Escape]);
    game.change_scene_to_file("level.scene").unwrap();
    game.frames(1);
    assert!(!game.is_paused());
    let player = game.node("player");
    game.keys(&[Key::Escape, Key::Down, Key::Down, Key::Enter]);
    assert!(game.is_freed(player) && !game.is_paused());
}

#[test]
fn a_label_and_a_bar_follow_a_counter_and_a_health_from_the_start() {
    let mut game = level();
    let [coins, score, health, life] =
        ["coins", "score", "health", "life"].map(|path| game.node(path));
    let shown =
        |game: &Game| (game.of::<Label>(score).text.clone(), game.of::<Range>(life).ratio());
    assert_eq!(shown(&game), ("Coins: 2/5".into(), 1.0));
    game.call(coins, "add-one", &[]).unwrap();
    game.call(health, "hurt", &[Value::Integer(1)]).unwrap();
    assert_eq!(shown(&game), ("Coins: 3/5".into(), 0.75));
}

#[test]
fn escape_takes_the_focus_from_a_hud_before_it_opens_the_pause_menu() {
    let mut game = level();
    game.keys(&[Key::Tab]);
    assert_eq!(game.focused(), Some("behind"));
    game.keys(&[Key::Escape]);
    assert_eq!((game.is_paused(), game.focused()), (false, None));
    game.keys(&[Key::Escape]);
    assert!(game.is_paused());
}

#[test]
fn a_menu_ends_only_the_pause_that_it_began() {
    let mut game = level();
    game.set_paused(true);
    game.keys(&[Key::Escape, Key::Escape]);
    assert_eq!((game.is_paused(), game.focused()), (true, None));
    game.keys(&[Key::Escape, Key::Down, Key::Down, Key::Enter]);
    assert!(!game.is_paused(), "a level that starts again runs");
}
