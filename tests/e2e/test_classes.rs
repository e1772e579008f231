//! Classes linked into the editor under test, as a game links its own.

use std::sync::atomic::{AtomicBool, Ordering};

use pyssel::*;

pub fn registry() -> Registry {
    pyssel::registry()
        .with_class::<Gadget>()
        .with_class::<Stats>()
        .with_class::<Block>()
        .with_class::<Zone>()
        .with_class::<Trouble>()
}

/// Has a property of each type and hint.
#[derive(Node, Default)]
#[class(name = "test::gadget")]
pub struct Gadget {
    #[property(range(0, 100))]
    power: f32,
    #[property]
    count: i32,
    #[property]
    armed: bool,
    #[property]
    facing: Facing,
    #[property(flags("fire", "ice", "wind"))]
    elements: u32,
    #[property(angle)]
    aim: f64,
    #[property]
    tint: Color,
    #[property]
    reach: DVec2,
    #[property]
    title: String,
    #[property(multiline)]
    notes: String,
    #[property(file("pyssel"))]
    source: String,
    #[property]
    friend: Option<NodeId>,
    #[property]
    stats: Res<Stats>,
    #[property]
    stops: Vec<f64>,
    #[property]
    limit: Option<i32>,
}

#[derive(Choice, Default)]
enum Facing {
    #[default]
    North,
    SouthWest,
}

#[derive(Resource, Default)]
#[class(name = "test::stats")]
pub struct Stats {
    #[property]
    health: u32,
}

/// A red square of 100 pixels.
#[derive(Node, Default)]
#[class(name = "test::block")]
pub struct Block {
    #[base]
    node: Node2D,
}

#[methods]
impl Block {
    fn draw(_: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        canvas.rect(Rect::new(-50.0, -50.0, 100.0, 100.0), Color::rgb(1.0, 0.0, 0.0));
        Ok(())
    }
}

/// Has shapes that the viewport edits.
#[derive(Node, Default)]
#[class(name = "test::zone")]
pub struct Zone {
    #[base]
    node: Node2D,
    #[property(polygon)]
    area: Vec<DVec2>,
    #[property(curve)]
    road: Vec<DVec2>,
    #[property(polyline)]
    fence: Vec<DVec2>,
    #[property(corner)]
    room: Option<DVec2>,
}

/// Lets the thread of a hung game end with its test.
pub static STOP_HANGING: AtomicBool = AtomicBool::new(false);

#[derive(Node, Default)]
#[class(name = "test::trouble")]
pub struct Trouble {
    #[property]
    does: Deed,
}

#[derive(Choice, Default, Clone, Copy)]
enum Deed {
    #[default]
    Count,
    Panic,
    Hang,
    Quit,
}

#[methods]
impl Trouble {
    fn process(this: &mut This<Self>, _delta: f64) -> Result<()> {
        let frame = this.tree().frame_count();
        match this.does {
            Deed::Count => this.print(format!("frame {frame}.")),
            Deed::Panic => panic!("the bridge is out"),
            Deed::Quit => this.tree_mut().quit(),
            Deed::Hang => {
                this.print("about to hang");
                while !STOP_HANGING.load(Ordering::Relaxed) {
                    std::thread::sleep(std::time::Duration::from_millis(10));
                }
            }
        }
        Ok(())
    }
}
