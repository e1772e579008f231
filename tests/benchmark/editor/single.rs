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
    "single_scroll_ms",
    "single_select_ms",
    "single_rename_ms",
    "single_drag_ms",
    "single_reparent_ms",
    "single_duplicate_ms",
    "single_delete_ms",
    "single_undo_ms",
    "single_save_ms",
    "single_rss_mb",
];

const PLAIN: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;

pub async fn run(hand: Rc<Hand>, nodes: usize) -> Result<Log> {
    let revision = || hand.editor.borrow().workspace().active().revision();
    let edit = async |name: &str, events: Vec<Event>| {
        let (before, time) = (revision(), hand.slowest(events).await);
        ensure!(revision() != before, "{name}: nothing changed");
        Ok(time)
    };
    hand.slowest([]).await;
    hand.search(CTRL, "level.scene").await;
    let start = Instant::now();
    hand.press(PLAIN, Key::Enter).await;
    hand.until("the level opens", |own| own.workspace().active().title() == "level.scene").await?;
    let mut times = vec![hand.until_still(start).await];
    hand.slowest(key(CTRL, Key::Num0)).await;

    let [before_last, last] = last_rows(&hand);
    click(&hand, "Filter nodes", PLAIN).await?;
    let mut slowest = 0.0_f64;
    for letter in last.chars() {
        slowest = slowest.max(hand.frame([Event::Text(letter.into())]).await);
    }
    times.push(slowest.max(hand.slowest(key(PLAIN, Key::Escape)).await));

    hand.frame([Event::PointerMoved(hand.find("level").await?)]).await;
    let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
    let (source, delta) = (egui::MouseWheelSource::Wheel, vec2(0.0, -30.0 * nodes as f32));
    let wheel = Event::MouseWheel { unit, phase, source, delta, modifiers: PLAIN };
    let mut slowest = hand.slowest([wheel]).await;
    while hand.context.input(|input| input.smooth_scroll_delta.y != 0.0) {
        slowest = slowest.max(hand.slowest([]).await);
    }
    hand.until_still(Instant::now()).await;
    times.push(slowest.max(hand.slowest([]).await));

    let (from, to) = (hand.find(&before_last).await?, hand.find(&last).await?);
    hand.frame([Event::PointerMoved(from)]).await;
    times.push(hand.slowest([true, false].map(|pressed| button(from, pressed, PLAIN))).await);
    hand.slowest(key(PLAIN, Key::F2)).await;
    times.push(edit("rename", typed("moved").collect()).await?);
    times.push(drag(&hand).await?);
    hand.button(PointerButton::Primary, from, true).await;
    hand.slowest([Event::PointerMoved(to)]).await;
    times.push(edit("reparent", vec![button(to, false, PLAIN)]).await?);
    for (modifiers, pressed) in [(CTRL, Key::D), (PLAIN, Key::Delete), (CTRL, Key::Z)] {
        times.push(edit(pressed.name(), key(modifiers, pressed).into()).await?);
    }

    let start = Instant::now();
    hand.press(CTRL, Key::S).await;
    hand.until("it is saved", |editor| !editor.workspace().active().is_unsaved()).await?;
    times.push(hand.until_still(start).await);
    times.push(memory_stats::memory_stats().map_or(0, |all| all.physical_mem) as f64 / 1_048_576.0);
    Ok(METRICS.iter().copied().zip(times).collect())
}
