//! Each edit of a whole level, and its undo, by keys and pointer. A time is the editor's own in the
//! slowest frame from the input that makes the edit to the frames that show it.

use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, ensure};
use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use pyssel::{Node, Res, Resource, Sprite2D};

use super::hand::{Hand, key};
use super::jobs::Log;

macro_rules! with_undo {
    ($($edit:literal)*) => {&[$(
        concat!("edit_", $edit, "_ms"),
        concat!("edit_", $edit, "_undo_ms"),
    )*]};
}

/// In the order that they are made.
pub const METRICS: &[&str] = with_undo!(
    "duplicate" "delete" "cut" "paste" "nudge" "lock" "inspector" "rename" "change_class"
    "own_resources" "reorder" "reparent" "add_node" "make_root" "save_branch" "move_region"
    "insert_columns" "make_local" "move_tile_region" "insert_tile_columns"
    "erase_terrain" "paint_terrain" "fill_layer" "paint_rectangle"
);

const TILES: &str = "large-layer.scene";
const PLAIN: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;

#[derive(Node, Default)]
#[class(name = "bench::unit")]
pub struct Unit {
    #[base]
    sprite: Sprite2D,
    #[property]
    stats: Res<Stats>,
}

#[derive(Resource, Default)]
#[class(name = "bench::stats")]
pub struct Stats {
    #[property]
    health: u32,
}

struct Timer {
    hand: Rc<Hand>,
    times: Vec<f64>,
}

pub async fn run(hand: Rc<Hand>) -> Result<Log> {
    let mut timer = Timer { hand: hand.clone(), times: Vec::new() };
    open_and_select_all(&hand, "level.scene").await;
    timer.time(key(CTRL, Key::D)).await?;
    timer.time(key(PLAIN, Key::Delete)).await?;
    timer.time([Event::Cut]).await?;
    let text = hand.editor.borrow().workspace().active().copy_selection()?;
    timer.time([Event::Paste(text)]).await?;
    timer.time(key(PLAIN, Key::ArrowRight)).await?;
    timer.time(key(CTRL, Key::L)).await?;
    click(&hand, "Rotation", PLAIN).await?;
    timer.time(typed("+=5")).await?;
    hand.press(Modifiers::SHIFT, Key::F2).await;
    hand.slowest([]).await;
    timer.time(typed("{name}-{n}")).await?;
    command(&hand, "Change Class").await;
    timer.time(typed("unit")).await?;

    hand.slowest(key(CTRL | Modifiers::SHIFT, Key::Z)).await;
    click(&hand, "Stats", PLAIN).await?;
    click(&hand, "Stats Health", PLAIN).await?;
    timer.time(typed("5")).await?;
    hand.slowest(key(CTRL, Key::Z)).await;

    // Every sprite but the last, which is to be their parent.
    click(&hand, "Filter nodes", PLAIN).await?;
    hand.slowest(typed("sprite")).await;
    let [before_last, last] = last_rows(&hand);
    click(&hand, &last, CTRL).await?;
    timer.time(key(CTRL, Key::ArrowDown)).await?;
    let (from, to) = (hand.find(&before_last).await?, hand.find(&last).await?);
    hand.button(PointerButton::Primary, from, true).await;
    hand.slowest([Event::PointerMoved(to)]).await;
    timer.time([button(to, false, PLAIN)]).await?;

    click(&hand, &before_last, PLAIN).await?;
    hand.press(CTRL, Key::A).await;
    hand.slowest([]).await;
    timer.time(typed("sprite")).await?;
    hand.search(CTRL | Modifiers::SHIFT, "Make Root").await;
    timer.time(key(PLAIN, Key::Enter)).await?;
    command(&hand, "Save Branch as Scene").await;
    timer.time(key(PLAIN, Key::Enter)).await?;
    timer.time_region().await?;

    open_and_select_all(&hand, "instances.scene").await;
    hand.search(CTRL | Modifiers::SHIFT, "Make Local").await;
    timer.time(key(PLAIN, Key::Enter)).await?;
    open_and_select_all(&hand, TILES).await;
    timer.time_region().await?;
    timer.time_strokes().await?;
    Ok(METRICS.iter().copied().zip(timer.times).collect())
}

/// A layer of 1000 by 1000 cells of solid terrain.
pub fn write_tile_scene(project: &Path) -> Result<()> {
    let shade = |x, y| image::Rgba([x as u8, y as u8 * 4, 90, 255]);
    image::RgbaImage::from_fn(192, 64, shade).save(project.join("terrain.png"))?;
    let tile = |(at, mask): (pyssel::U16Vec2, _)| {
        format!("(:list {} {} :solid t :terrain (:list \"rock\" :blob \"{mask}\"))", at.x, at.y)
    };
    let tiles: String = pyssel::TerrainLayout::ALL[0].tiles().into_iter().map(tile).collect();
    let rows: String = (0..1000).map(|y| format!("(0 {y} \"0:9,2*1000\")")).collect();
    let scene = format!(
        r#"(:scene :format 1
         :resources ((1 :file "terrain.png")
                     (2 :embedded (pyssel/scene-2d:tile-source :texture (:resource 1)
                                   :tile-size (:vector double-float 16 16) :tiles (:list {tiles})))
                     (3 :embedded (pyssel/scene-2d:tile-set :sources (:list (:resource 2)))))
         :root ((pyssel/scene-2d:node-2d :name "level") :children
                ((pyssel/scene-2d:tile-map-layer :name "ground"
                  :tile-set (:resource 3) :cells (:cells {rows})))))"#
    );
    Ok(std::fs::write(project.join(TILES), scene)?)
}

impl Timer {
    /// Of most of what is in view.
    async fn time_region(&mut self) -> Result<()> {
        let (hand, reach) = (self.hand.clone(), egui::vec2(380.0, 220.0));
        let centre = hand.find("Viewport canvas").await?;
        hand.press(PLAIN, Key::A).await;
        hand.button(PointerButton::Primary, centre - reach, true).await;
        hand.button(PointerButton::Primary, centre + reach, false).await;
        self.time(key(PLAIN, Key::ArrowRight)).await?;
        hand.search(CTRL | Modifiers::SHIFT, "Insert Columns").await;
        self.time(key(PLAIN, Key::Enter)).await
    }

    /// Corner to corner of the whole layer, within one frame.
    async fn time_strokes(&mut self) -> Result<()> {
        let (hand, reach) = (self.hand.clone(), egui::vec2(220.0, 220.0));
        let centre = hand.find("Viewport canvas").await?;
        let (from, to) = (centre - reach, centre + reach);
        let stroke =
            || [button(from, true, PLAIN), Event::PointerMoved(to), button(to, false, PLAIN)];
        click(&hand, "Filter nodes", PLAIN).await?;
        hand.slowest(key(PLAIN, Key::Escape)).await;
        click(&hand, "level", PLAIN).await?;
        click(&hand, "ground", PLAIN).await?;
        hand.press(PLAIN, Key::E).await;
        hand.slowest([Event::PointerMoved(from)]).await;
        self.time(stroke()).await?;
        hand.slowest(key(CTRL | Modifiers::SHIFT, Key::Z)).await;
        click(&hand, "Terrain rock", PLAIN).await?;
        hand.slowest([Event::PointerMoved(from)]).await;
        self.time(stroke()).await?;
        hand.slowest(key(CTRL, Key::Z)).await;

        // All of it at once, which another thread works out.
        hand.press(PLAIN, Key::B).await;
        hand.press(PLAIN, Key::E).await;
        hand.slowest([Event::PointerMoved(centre)]).await;
        self.time([true, false].map(|pressed| button(centre, pressed, PLAIN))).await?;
        hand.slowest(key(CTRL | Modifiers::SHIFT, Key::Z)).await;
        hand.press(PLAIN, Key::E).await;
        hand.press(PLAIN, Key::R).await;
        hand.slowest([Event::PointerMoved(from)]).await;
        self.time(stroke()).await
    }

    async fn time(&mut self, events: impl IntoIterator<Item = Event>) -> Result<()> {
        let (hand, metric) = (&self.hand, METRICS[self.times.len()]);
        let text = || hand.editor.borrow().workspace().active().text();
        let before = text();
        let mut slowest = hand.slowest(events).await;
        while hand.editor.borrow().is_working() {
            slowest = slowest.max(hand.slowest([]).await);
        }
        self.times.push(slowest.max(hand.slowest([]).await));
        ensure!(text() != before, "{metric}: nothing changed");
        self.times.push(hand.slowest(key(CTRL, Key::Z)).await);
        ensure!(text() == before, "{metric}: it was not undone");
        Ok(())
    }
}

pub(super) fn typed(text: &str) -> impl Iterator<Item = Event> {
    [Event::Text(text.into())].into_iter().chain(key(PLAIN, Key::Enter))
}

pub(super) fn button(pos: Pos2, pressed: bool, modifiers: Modifiers) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers }
}

pub(super) async fn click(hand: &Hand, name: &str, modifiers: Modifiers) -> Result<()> {
    let pos = hand.find(name).await?;
    hand.frame([Event::ModifiersChanged(modifiers), Event::PointerMoved(pos)]).await;
    hand.slowest([true, false].map(|pressed| button(pos, pressed, modifiers))).await;
    hand.frame([Event::ModifiersChanged(PLAIN)]).await;
    Ok(())
}

pub(super) async fn command(hand: &Hand, name: &str) {
    hand.search(CTRL | Modifiers::SHIFT, name).await;
    hand.slowest(key(PLAIN, Key::Enter)).await;
}

async fn open_and_select_all(hand: &Hand, scene: &str) {
    hand.slowest([]).await;
    hand.search(CTRL, scene).await;
    hand.slowest(key(PLAIN, Key::Enter)).await;
    command(hand, "Select All").await;
}

pub(super) fn last_rows(hand: &Hand) -> [String; 2] {
    let editor = hand.editor.borrow();
    let records = editor.workspace().active().records();
    let all: Vec<_> = records.descendants(records.root()).collect();
    [2, 1].map(|back| records[all[all.len() - back]].name.to_string())
}
