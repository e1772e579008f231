//! A square that the arrow keys, or A and D, move. At the right edge it is sent back.

use pyssel::*;

#[derive(Node)]
#[class(name = "walk::player")]
#[signal(reached_edge)]
struct Player {
    #[base]
    node: Node2D,
    #[property(range(0, 500))]
    velocity: f64,
}

impl Default for Player {
    fn default() -> Self {
        Self { node: Node2D::default(), velocity: 120.0 }
    }
}

#[methods]
impl Player {
    fn draw(_: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        canvas.rounded_rect(Rect::new(-10.0, -10.0, 20.0, 20.0), 4.0, Color::rgb(1.0, 0.6, 0.2));
        Ok(())
    }

    fn process(this: &mut This<Self>, delta: f64) -> Result<()> {
        this.position.x += this.tree().input().axis("left", "right") * this.velocity * delta;
        if this.position.x > 300.0 {
            this.emit(Self::REACHED_EDGE, ())?;
        }
        Ok(())
    }
}

#[derive(Node, Default)]
#[class(name = "walk::level")]
struct Level {
    #[base]
    node: Node2D,
}

#[methods]
impl Level {
    fn ready(this: &mut This<Self>) -> Result<()> {
        let (player, level) = (this.find_node("player")?, this.id());
        this.tree_mut().connect(player, "reached-edge", level, "back-to-start", Persist::No)?;
        Ok(())
    }

    fn back_to_start(this: &mut This<Self>) -> Result<()> {
        this.node_mut::<Player>(this.find_node("player")?)?.position.x = 20.0;
        Ok(())
    }
}

fn main() -> Result<()> {
    let input_map = InputMap::default()
        .with_keys("left", &[Key::Left, Key::A])
        .with_keys("right", &[Key::Right, Key::D]);
    let options = TreeOptions { viewport_size: uvec2(320, 200), input_map, ..Default::default() };
    let mut tree = Tree::new(Library::new(".", registry()), options);
    let level = tree.create(Level::default())?;
    let player =
        tree.create(Player { node: Node2D::at(dvec2(20.0, 100.0)), ..Default::default() })?;
    tree.add_child(level, player)?;
    tree.start_scene(level)?;
    run(tree, RunOptions::titled("Walk"))
}
