use std::path::Path;
use std::sync::Arc;

use fastrand::Rng;
use pyssel_replay::{Change, Comparison, Cue, Goal, Recording, Start, Survey, Test, check};
use pyssel_scene::{Button, InputEvent, Key, MouseButton, Stick, Value, dvec2};

use crate::support::*;

fn jumps(comparison: Comparison, count: i64) -> Goal {
    Goal::Has {
        node: address("hopper"),
        property: "jumps".into(),
        comparison,
        value: Value::Integer(count),
    }
}

fn winning_test(game: &Game) -> Test {
    let mut player = game.play();
    player.jump_the_gap();
    let goals = vec![
        Goal::Emits { node: address("ledge"), signal: "reached".into() },
        jumps(Comparison::Exactly, 1),
    ];
    Test { scene: path("level.scene"), recording: player.session.input(), goals }
}

#[test]
fn a_survey_offers_what_a_check_then_finds() {
    let game = Game::hopper(100.0);
    let mut test = winning_test(&game);
    let mut survey =
        Survey::start(game.sources(), test.recording.clone(), Arc::new(|| {})).unwrap();
    let found = std::iter::repeat_with(|| survey.receive()).flatten().next().unwrap().unwrap();
    let offered: Vec<_> = found.into_iter().map(|achievement| achievement.goal).collect();
    assert!(test.goals.iter().all(|goal| offered.contains(goal)), "{offered:?}");
    test.goals = offered;
    let test = Test::from_text(&test.text().unwrap(), Path::new("run")).unwrap();
    assert_eq!(check(game.sources(), &test).unwrap(), [""; 0]);
}

#[test]
fn a_check_says_what_was_missed_and_why() {
    let game = Game::hopper(100.0);
    let mut test = winning_test(&game);
    game.write("level.scene", &level(200.0));
    assert_eq!(
        check(game.sources(), &test).unwrap(),
        ["missed \"ledge emits reached\": it never happened"]
    );
    game.write("level.scene", &level(100.0).replace("\"ledge\"", "\"shelf\""));
    test.goals.extend([jumps(Comparison::AtMost, 3), jumps(Comparison::AtLeast, 2)]);
    let missed = [
        "missed \"ledge emits reached\": level.scene has no node \"ledge\"",
        "missed \"hopper ends with jumps at least 2\": it was 1",
    ];
    assert_eq!(check(game.sources(), &test).unwrap(), missed);
    test.recording.start = Some(Start { node: "hero".into(), position: dvec2(0.0, 0.0) });
    assert!(check(game.sources(), &test).unwrap_err().cause().contains("no node \"hero\""));
}

#[test]
fn a_file_gives_back_every_event_exactly() {
    let mut random = Rng::with_seed(1);
    let mut cue = |frame| {
        let (at, pressed) = (dvec2(random.f64() * 900.0, -random.f64()), random.bool());
        let events = [
            InputEvent::MouseMoved(at),
            InputEvent::Wheel(at),
            InputEvent::Text(if pressed { '"' } else { '語' }),
            InputEvent::Stick { stick: Stick::Left, position: at },
            InputEvent::key(Key::Digit1, pressed),
            InputEvent::Button { button: Button::Mouse(MouseButton::Left), pressed },
        ];
        (frame, events.get(random.usize(..7)).map_or(Cue::ReleaseAll, |event| Cue::Input(*event)))
    };
    let (typed, cues) = ("print(\"a\\n\")\n\u{7f}é) (end . 1)", (0..500).map(&mut cue).collect());
    let start = Some(Start { node: "a \"b\"".into(), position: dvec2(0.1 + 0.2, 1e-30) });
    let changes = vec![(7, Change::Console(typed.into()))];
    let recording = Recording { seed: u64::MAX, start, frames: 500, changes, cues };
    let goals = vec![jumps(Comparison::AtMost, -3), Goal::Enters { area: address("a/b") }];
    let test = Test { scene: path("levels/one.scene"), recording, goals };
    let read = Test::from_text(&test.text().unwrap(), Path::new("run")).unwrap();
    assert_eq!(
        (&read.recording.cues, &read.recording.start, &read.goals),
        (&test.recording.cues, &test.recording.start, &test.goals)
    );
    assert!(
        matches!(&read.recording.changes[..], [(7, Change::Console(line))] if **line == *typed)
    );
    assert_eq!(
        (read.recording.seed, read.recording.frames, read.scene),
        (u64::MAX, 500, test.scene)
    );
}

#[test]
fn a_damaged_file_gets_its_line_and_a_cause() {
    let good = "(format . 1)\n(scene . \"level.scene\")\n(press 3 \"right\")\n(end . 9)\n";
    let deep = "(".repeat(9000);
    for (old, new, expected) in [
        ("(end . 9)\n", "", "run:3:1: the recording is cut off"),
        ("\"right\")\n(end . 9)\n", "\"ri", "run:3:1: this is no line of a recording"),
        ("\"right\"", "\"any\"", "run:3:1: there is no key or button \"any\""),
        ("press", "poke", "run:3:1: this is no line of a recording: unknown variant `poke`"),
        ("(press 3", &deep, "run:3:1: this is no line of a recording"),
        ("(press 3", "<<<<<<< HEAD\n(press 3", "run:3:1: it has git's conflict markers"),
        ("press 3", "press 30", "run:4:1: frame 9 comes after frame 30"),
        ("end . 9", "end . 99999999", "run:4:1: the run is past the limit"),
        ("format . 1", "format . 2", "run:1:1: its format is 2"),
        ("\"level", "\"../level", "run:2:1: the path \"../level.scene\" leads out of the project"),
        ("press 3 \"right\"", "mouse 3 \"NaN 1\"", "run:3:1: \"NaN 1\" is not two numbers"),
    ] {
        let error =
            Test::from_text(&good.replace(old, new), Path::new("run")).err().unwrap().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
    for end in ["\r\n", "\r"] {
        let read = |text: &str| Test::from_text(&text.replace('\n', end), Path::new("run"));
        assert_eq!(read(&format!("; A comment\n{good}")).unwrap().recording.cues.len(), 1);
        let error = read(&good.replace("press", "poke")).err().unwrap().to_string();
        assert!(error.starts_with("run:3:1: "), "{error}");
    }
}

#[test]
fn a_tap_lasts_a_frame_and_what_changes_nothing_is_not_recorded() {
    let game = Game::hopper(100.0);
    let mut player = game.play();
    player.session.release_input();
    [(Key::F5, false), (Key::Right, true), (Key::Right, false)]
        .into_iter()
        .for_each(|(key, is)| player.key(key, is));
    player.step(3);
    [true, false].into_iter().for_each(|pressed| player.key(Key::Space, pressed));
    player.session.resume();
    player.step(3);
    let tap =
        [(0, true), (1, false)].map(|(at, is)| (at, Cue::Input(InputEvent::key(Key::Right, is))));
    assert_eq!(player.session.recording().cues, tap);
}
