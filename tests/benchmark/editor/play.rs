//! Play-testing the platformer: starting, redrawing a trail, scrubbing, and many rounds of it.

use std::path::Path;
use std::rc::Rc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use egui::{Event, Key, Modifiers, PointerButton, vec2};
use pyssel::{InputEvent, ProjectPath};
use pyssel_editor::{Editor, Template};
use pyssel_replay::{Cue, Recording, Session, State, Test};

use super::hand::Hand;
use super::jobs::Log;

pub const METRICS: &[&str] = &[
    "play_first_frame_ms",
    "play_trail_follows_edit_ms",
    "play_scrub_frame_ms",
    "play_scrub_own_ms",
    "play_rewind_ten_minutes_ms",
];
pub const ROUND_METRICS: &[&str] = &["play_rounds_growth_mb", "play_rounds_growth_threads"];

const PLAIN: Modifiers = Modifiers::NONE;

/// The platformer, with runs of 20 seconds and of ten minutes that hop to and fro.
pub fn make_project(folder: &Path) -> Result<()> {
    Template::Platformer.create(folder)?;
    let scene = ProjectPath::new("levels/1-hills.scene")?;
    for (name, frames) in [("twenty-seconds", 1200), ("ten-minutes", 36_000)] {
        let keys = (0..frames).step_by(20).flat_map(|frame| {
            let is_out = frame / 200 % 2 == 0;
            let keys = [
                (pyssel::Key::Right, is_out),
                (pyssel::Key::Left, !is_out),
                (pyssel::Key::Space, frame % 60 == 0),
            ];
            keys.map(|(key, pressed)| (frame, Cue::Input(InputEvent::key(key, pressed))))
        });
        let recording = Recording { frames, cues: keys.collect(), ..Recording::default() };
        let test = Test { scene: scene.clone(), recording, goals: Vec::new() };
        std::fs::write(folder.join(name).with_extension(Test::EXTENSION), test.text()?)?;
    }
    Ok(())
}

fn since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

fn rests(editor: &Editor) -> bool {
    editor.session().is_some_and(Session::is_idle)
}

fn read<T>(hand: &Hand, read: impl FnOnce(&Session) -> T) -> Result<T> {
    Ok(read(hand.editor.borrow().session().context("there is no run")?))
}

async fn open_run(hand: &Hand, name: &str) -> Result<()> {
    hand.press(PLAIN, Key::F8).await;
    hand.settle().await;
    hand.search(Modifiers::COMMAND, name).await;
    hand.press(PLAIN, Key::Enter).await;
    hand.until("it is played back", |e| e.session().is_some_and(|s| s.state() == State::Watching))
        .await
}

pub async fn run(hand: Rc<Hand>) -> Result<Log> {
    hand.settle().await;
    let start = Instant::now();
    hand.press(PLAIN, Key::F6).await;
    hand.until("the game shows", Editor::is_game_shown).await?;
    let mut log = vec![("play_first_frame_ms", since(start))];

    open_run(&hand, "twenty-seconds").await?;
    hand.press(PLAIN, Key::F8).await;
    hand.until("there is a trail", rests).await?;
    let (row, played) = (hand.find("hero").await?, read(&hand, |run| run.trail().clone())?);
    let canvas = hand.find("Viewport canvas").await?;
    for (button, place) in [(PointerButton::Primary, row), (PointerButton::Middle, canvas)] {
        hand.button(button, place, true).await;
        hand.button(button, place, false).await;
    }
    let start = Instant::now();
    hand.press(Modifiers::SHIFT, Key::ArrowRight).await;
    hand.until("the trail is redrawn", |e| e.session().is_some_and(|run| *run.trail() != played))
        .await?;
    log.push(("play_trail_follows_edit_ms", since(start)));

    open_run(&hand, "ten-minutes").await?;
    let middle = hand.find("Timeline").await?;
    hand.button(PointerButton::Primary, middle, true).await;
    hand.until("the pictures are there", rests).await?;
    let (start, mut slowest) = (Instant::now(), 0.0_f64);
    for step in 0..40 {
        let before = read(&hand, |run| run.sight.shot.as_ref().map(|shot| shot.frame))?;
        let place = middle + vec2((step * 97 % 600 - 310) as f32, 0.0);
        slowest = slowest.max(hand.frame([Event::PointerMoved(place)]).await);
        let (shown, playhead) =
            read(&hand, |run| (run.sight.shot.as_ref().map(|shot| shot.frame), run.playhead()))?;
        ensure!(
            shown != before && shown.is_some_and(|shown| playhead - shown < 40),
            "the picture lags"
        );
    }
    log.extend([("play_scrub_frame_ms", since(start) / 40.0), ("play_scrub_own_ms", slowest)]);
    hand.frame([Event::PointerMoved(middle + vec2(2000.0, 0.0))]).await;
    let start = Instant::now();
    hand.aside(|| ()).await;
    while !rests(&hand.editor.borrow()) {
        hand.settle().await;
    }
    log.push(("play_rewind_ten_minutes_ms", since(start)));
    ensure!(read(&hand, Session::playhead)? == 36_000, "the playhead is not at the end");
    Ok(log)
}

/// What 200 rounds of Play and Stop add, once the first few have filled the caches.
pub async fn run_rounds(hand: Rc<Hand>) -> Result<Log> {
    let mut levels = Vec::new();
    for rounds in [10, 200] {
        for _ in 0..rounds {
            hand.press(PLAIN, Key::F6).await;
            hand.until("the game shows", Editor::is_game_shown).await?;
            hand.press(PLAIN, Key::F8).await;
            hand.until("it stops", |editor| !editor.is_game_shown()).await?;
        }
        hand.settle().await;
        let bytes =
            memory_stats::memory_stats().context("cannot read the memory in use")?.physical_mem;
        levels.push((bytes as f64 / 1e6, std::fs::read_dir("/proc/self/task")?.count() as f64));
    }
    Ok(vec![
        (ROUND_METRICS[0], levels[1].0 - levels[0].0),
        (ROUND_METRICS[1], levels[1].1 - levels[0].1),
    ])
}
