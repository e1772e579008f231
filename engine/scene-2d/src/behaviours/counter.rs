use glam::{DVec2, dvec2};
use pyssel_scene::{Choice, Color, Mode, Node, NodeId, Res, Result, This, Tree, methods};

use super::inventory;
use crate::physics::warnings;
use crate::{Canvas, Node2D, Rect, Texture};

/// More icons than this in a row would leave the screen.
const MAX_ICONS: i64 = 50;

/// Shows how many of an item the player has, such as coins, keys or health. Put it under a canvas
/// layer to keep it on the screen.
#[derive(Node)]
#[class(name = "pyssel/behaviours:counter", icon = "tally-5")]
#[signal(changed(count: i64), doc = "The count has gone up or down.")]
#[signal(measured(count: i64, goal: u32), doc = "Its count, at the start and at each change. Connect it to a label's or a progress bar's show-value.")]
#[signal(filled, doc = "The count has come up to the goal.")]
pub struct Counter {
    #[base]
    pub node: Node2D,
    /// What it counts: the Item of some pickups, or "health" for the player's.
    #[property]
    pub item: String,
    /// How many the player has. A level starts with this many, unless they were kept.
    #[property]
    pub count: i64,
    /// The count at which it emits filled, shown as "3/10". With 0 there is none.
    #[property]
    pub goal: u32,
    /// Keeps the item from level to level. Otherwise each level starts afresh.
    #[property]
    pub keeps_count: bool,
    /// An icon and a number, or a row of icons, such as hearts.
    #[property]
    pub style: CounterStyle,
    /// The picture of the item.
    #[property]
    pub icon: Option<Res<Texture>>,
    /// The height of the number, in pixels.
    #[property(range(4.0, 96.0))]
    pub font_size: f64,
    /// The colour of the number.
    #[property]
    pub color: Color,
    /// The count that the inventory last gave. If `count` differs, someone has set it.
    pub known_count: i64,
}

#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq)]
pub enum CounterStyle {
    Number,
    Icons,
}

impl Default for Counter {
    fn default() -> Self {
        Self {
            node: Node2D::default(),
            item: "coin".into(),
            count: 0,
            goal: 0,
            keeps_count: false,
            style: CounterStyle::Number,
            icon: None,
            font_size: 16.0,
            color: Color::WHITE,
            known_count: 0,
        }
    }
}

#[methods]
impl Counter {
    /// Counts one more, as when an enemy has died.
    pub fn add_one(this: &mut This<Self>) -> Result<()> {
        Self::add(this, 1)
    }

    /// Adds to the count, or with a negative amount takes from it. It never goes below 0.
    pub fn add(this: &mut This<Self>, amount: i64) -> Result<()> {
        let item = this.item.clone();
        inventory::add(this.tree_mut(), &item, amount);
        Ok(())
    }

    /// Sets the count to 0.
    pub fn reset(this: &mut This<Self>) -> Result<()> {
        Self::add(this, i64::MIN)
    }

    fn join_system(this: &mut This<Self>) -> Result<()> {
        if this.tree().mode() == Mode::Play {
            let (id, item, keeps, start) =
                (this.id(), this.item.clone(), this.keeps_count, this.count);
            let count = inventory::find(this.tree_mut(), &item);
            let was_kept = inventory::is_kept(this.tree(), &item);
            let count = count.filter(|&count| count > 0 || was_kept).unwrap_or(start).max(0);
            (this.count, this.known_count) = (count, count);
            inventory::add_counter(this.tree_mut(), id, &item, keeps);
            inventory::set(this.tree_mut(), &item, count);
        }
        Ok(())
    }

    fn ready(this: &mut This<Self>) -> Result<()> {
        let reading = (this.count, this.goal);
        this.emit(Self::MEASURED, reading)
    }

    fn animate(this: &mut This<Self>, _: f64) -> Result<()> {
        if this.count != this.known_count {
            let (item, count) = (this.item.clone(), this.count);
            this.count = this.known_count;
            inventory::set(this.tree_mut(), &item, count);
        }
        Ok(())
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let image = this.icon.as_ref().map(|icon| icon.read().image.clone());
        let font_size = this.font_size.clamp(1.0, 512.0);
        let size =
            image.as_ref().map_or(DVec2::splat(font_size * 0.75), |own| own.size().as_dvec2());
        let pitch = size.x + (size.x / 8.0).ceil();
        let is_row = this.style == CounterStyle::Icons;
        let slots = if is_row { this.count.max(this.goal.into()).clamp(1, MAX_ICONS) } else { 1 };
        for slot in 0..slots {
            let corner = dvec2(slot as f64 * pitch, 0.0);
            let place = Rect::from_corners(corner, corner + size);
            let is_had = !is_row || slot < this.count || this.tree().mode() == Mode::Edit;
            let tint = |full| if is_had { full } else { Color::rgba(0.0, 0.0, 0.0, 0.35) };
            match &image {
                Some(image) => {
                    let whole = Rect::from_corners(DVec2::ZERO, size);
                    canvas.draw_image_region(image, whole, place, tint(Color::WHITE));
                }
                None => canvas.circle(place.centre(), size.x / 2.0, tint(this.color)),
            }
        }
        if !is_row {
            let text = match this.goal {
                0 => this.count.to_string(),
                goal => format!("{}/{goal}", this.count),
            };
            let corner = dvec2(pitch + font_size / 8.0, size.y / 2.0 - font_size * 0.6);
            // A shadow keeps it readable on any backdrop.
            canvas.draw_text(
                &text,
                corner + font_size / 16.0,
                font_size,
                Color::rgba(0.0, 0.0, 0.0, 0.6),
            );
            canvas.draw_text(&text, corner, font_size, this.color);
        }
        Ok(())
    }

    fn setup_warnings(&self, _: &Tree, _: NodeId) -> Vec<String> {
        warnings([(self.item.is_empty(), "It counts nothing. Give it the Item of some pickups.")])
    }
}

impl Counter {
    pub(super) fn follow_inventory(this: &mut This<Self>) -> Result<()> {
        let (item, before) = (this.item.clone(), this.known_count);
        let count = inventory::count(this.tree_mut(), &item);
        if count == before {
            return Ok(());
        }
        (this.count, this.known_count) = (count, count);
        this.emit(Self::CHANGED, (count,))?;
        Self::ready(this)?;
        let goal = i64::from(this.goal);
        if before < goal && goal <= count { this.emit(Self::FILLED, ()) } else { Ok(()) }
    }
}
