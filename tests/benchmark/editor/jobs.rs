//! What a designer does in one process: start, play, open the level, pan, select, drag and save.

use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use pyssel::{Tree2D, View};
use pyssel_editor::Editor;

use super::epoch_ms;
use super::hand::Hand;

pub type Log = Vec<(&'static str, f64)>;

const PLAIN: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
/// Within the viewport, with the default docks.
const CANVAS: Pos2 = Pos2::new(760.0, 400.0);

pub async fn run(hand: Rc<Hand>, nodes: usize, launched_ms: f64) -> Result<Log> {
    hand.frame([]).await;
    let mut log = vec![("editor_start_ms", epoch_ms() - launched_ms)];
    hand.settle().await;
    log.push(("editor_empty_frame_ms", pan(&hand).await?));

    hand.search(CTRL, "level.scene").await;
    let start = Instant::now();
    hand.press(PLAIN, Key::Enter).await;
    hand.until("the level opens", |editor| {
        editor.workspace().active().records().id_count() == nodes
    })
    .await?;
    log.push(("editor_open_ms", hand.until_still(start).await));
    let (resident, idle) = hand.aside(rest).await;
    log.push(("editor_rss_mb", resident.context("resident memory cannot be read here")?));
    log.push(("editor_idle_cpu_percent", idle));

    // A scene opens with all of it in view.
    ensure!(view(&hand).world_rect().size().x > 12_000.0, "the whole level is not in view");
    log.push(("editor_pan_all_frame_ms", pan(&hand).await?));
    hand.press(CTRL, Key::Num0).await;
    hand.settle().await;
    ensure!(view(&hand).world_rect().size().x < 1_600.0, "the zoom is not 100%");
    log.push(("editor_pan_frame_ms", pan(&hand).await?));

    hand.search(CTRL | Modifiers::SHIFT, "Select All").await;
    let start = Instant::now();
    hand.press(PLAIN, Key::Enter).await;
    hand.until("all under the root is selected", |editor| {
        editor.workspace().active().selection.ids().len() == nodes - 1
    })
    .await?;
    log.push(("editor_select_all_ms", hand.until_still(start).await));
    log.push(("editor_drag_all_own_ms", drag(&hand).await?));

    let start = Instant::now();
    hand.press(CTRL, Key::S).await;
    hand.until("it is saved", |editor| !is_unsaved(editor)).await?;
    log.push(("editor_save_ms", since(start)));
    hand.settle().await;
    log.push(("editor_undo_all_own_ms", hand.press(CTRL, Key::Z).await));
    ensure!(is_unsaved(&hand.editor.borrow()), "the drag was not undone");
    hand.settle().await;

    hand.search(CTRL, "bullet.scene").await;
    hand.press(PLAIN, Key::Enter).await;
    hand.settle().await;
    let start = Instant::now();
    hand.press(PLAIN, Key::F6).await;
    hand.until("the game shows", Editor::is_game_shown).await?;
    log.push(("play_start_ms", since(start)));
    Ok(log)
}

/// The mean frame of a drag with the middle button.
async fn pan(hand: &Hand) -> Result<f64> {
    const WARM_UP: usize = 10;
    const FRAMES: usize = 20;
    hand.button(PointerButton::Middle, CANVAS, true).await;
    let mut start = Instant::now();
    for frame in 0..WARM_UP + FRAMES {
        if frame == WARM_UP {
            start = Instant::now();
        }
        let before = view(hand);
        let swing = vec2(16.0, 9.0) * [1.0, 0.0, -1.0, 0.0][frame % 4];
        hand.frame([Event::PointerMoved(CANVAS + swing)]).await;
        ensure!(view(hand) != before, "the view did not move");
    }
    let mean = since(start) / FRAMES as f64;
    hand.button(PointerButton::Middle, CANVAS, false).await;
    Ok(mean)
}

/// The editor's own time in the slowest frame of a drag of the selection.
pub(super) async fn drag(hand: &Hand) -> Result<f64> {
    hand.settle().await;
    hand.press(PLAIN, Key::W).await;
    hand.button(PointerButton::Primary, CANVAS, true).await;
    let (mut slowest, mut pointer) = (0.0_f64, CANVAS);
    for _ in 0..10 {
        pointer += vec2(16.0, 9.0);
        slowest = slowest.max(hand.frame([Event::PointerMoved(pointer)]).await);
    }
    hand.button(PointerButton::Primary, pointer, false).await;
    ensure!(is_unsaved(&hand.editor.borrow()), "the drag moved nothing");
    Ok(slowest)
}

/// Resident megabytes after a pause, and then the share of a core that three idle seconds take.
fn rest() -> (Option<f64>, f64) {
    std::thread::sleep(Duration::from_millis(1500));
    let resident =
        memory_stats::memory_stats().map(|stats| stats.physical_mem as f64 / 1_048_576.0);
    let (start, used) = (Instant::now(), cpu_time::ProcessTime::now());
    std::thread::sleep(Duration::from_secs(3));
    (resident, 100.0 * used.elapsed().div_duration_f64(start.elapsed()))
}

fn view(hand: &Hand) -> View {
    let editor = hand.editor.borrow();
    let tree = editor.workspace().active().mirror().tree();
    tree.stage().expect("the viewport has drawn").view(tree)
}

fn is_unsaved(editor: &Editor) -> bool {
    editor.workspace().active().is_unsaved()
}

fn since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}
