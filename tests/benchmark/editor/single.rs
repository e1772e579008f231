//! Work on one node of a large level, at 100%. A time is the editor's own in the slowest frame, but
//! for opening and saving, which are until the picture rests.

use std::rc::Rc;
use std::time::Instant;

use anyhow::{Result, ensure};
use egui::{Event, Key, Modifiers, PointerButton, vec2};

use super::edits::{button, click, last_rows, typed};
use super::hand::{Hand, key};
use super::jobs::{Log, drag};

pub const METRICS: &[&str] = &[
    "single_open_ms",
    "single_filter_ms",
    "single_select_ms",
    "single_rename_ms",
    "single_drag_ms",
    "single_duplicate_ms",
    "single_delete_ms",
    "single_undo_ms",
    "single_reparent_ms",
    "single_scroll_ms",
    "single_save_ms",
    "single_rss_mb",
];

const PLAIN: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;

pub async fn run(hand: Rc<Hand>) -> Result<Log> {
    let revision = || hand.editor.borrow().workspace().active().revision();
    let edit = async |events: Vec<Event>| {
        let (before, time) = (revision(), hand.slowest(events).await);
        ensure!(revision() != before, "an edit changed nothing");
        Ok(time)
    };
    hand.slowest([]).await;
    hand.search(CTRL, "level.scene").await;
    let start = Instant::now();
    hand.press(PLAIN, Key::Enter).await;
    hand.until("the level opens", |own| own.workspace().active().title() == "level.scene").await?;
    let mut times = vec![hand.until_still(start).await];
    hand.slowest(key(CTRL, Key::Num0)).await;

    // Enter selects what is found, which brings the last rows into view.
    let [before_last, last] = last_rows(&hand);
    click(&hand, "Filter nodes", PLAIN).await?;
    let mut slowest = 0.0_f64;
    for letter in last.chars() {
        slowest = slowest.max(hand.frame([Event::Text(letter.into())]).await);
    }
    hand.slowest(key(PLAIN, Key::Enter)).await;
    click(&hand, "Clear the filter", PLAIN).await?;
    // An edit has the dock scroll to the selection again.
    hand.slowest(key(CTRL, Key::D)).await;
    hand.slowest(key(CTRL, Key::Z)).await;
    times.push(slowest);

    let row = hand.find(&before_last).await?;
    hand.frame([Event::PointerMoved(row)]).await;
    times.push(hand.slowest([true, false].map(|pressed| button(row, pressed, PLAIN))).await);
    hand.slowest(key(PLAIN, Key::F2)).await;
    times.push(edit(typed("moved").collect()).await?);
    times.push(drag(&hand).await?);
    for (modifiers, pressed) in [(CTRL, Key::D), (PLAIN, Key::Delete), (CTRL, Key::Z)] {
        times.push(edit(key(modifiers, pressed).into()).await?);
    }

    let (from, to) = (hand.find("moved").await?, hand.find(&last).await?);
    hand.button(PointerButton::Primary, from, true).await;
    hand.slowest([Event::PointerMoved(to)]).await;
    times.push(edit(vec![button(to, false, PLAIN)]).await?);

    let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
    let wheel = Event::MouseWheel {
        unit,
        phase,
        source: egui::MouseWheelSource::Trackpad,
        delta: vec2(0.0, 4000.0),
        modifiers: PLAIN,
    };
    times.push(hand.slowest([wheel]).await);
    hand.until_still(Instant::now()).await;
    ensure!(hand.find("moved").await.is_err(), "the Scene dock did not scroll");

    let start = Instant::now();
    hand.press(CTRL, Key::S).await;
    hand.until("it is saved", |editor| !editor.workspace().active().is_unsaved()).await?;
    times.push(hand.until_still(start).await);
    times.push(memory_stats::memory_stats().map_or(0, |all| all.physical_mem) as f64 / 1_048_576.0);
    Ok(METRICS.iter().copied().zip(times).collect())
}
