//! Saves a scene as `arena.scene` in the current folder, and plays what it loads from there.

use pyssel::*;

#[derive(Resource)]
#[class(name = "arena::stats")]
struct Stats {
    #[property]
    health: u32,
}

impl Default for Stats {
    fn default() -> Self {
        Self { health: 3 }
    }
}

#[derive(Node, Default)]
#[class(name = "arena::enemy")]
#[signal(died)]
struct Enemy {
    #[base]
    node: Node2D,
    #[property]
    stats: Res<Stats>,
    #[property]
    target: Option<NodeId>,
}

#[methods]
impl Enemy {
    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let radius = 4.0 * f64::from(this.stats.read().health);
        canvas.circle(DVec2::ZERO, radius, Color::rgb(0.8, 0.2, 0.2));
        Ok(())
    }
}

fn cheer(arena: &mut This<Node>) -> Result<()> {
    arena.print(format!("{} lost an enemy.", arena.name()));
    Ok(())
}

fn main() -> Result<()> {
    let classes = registry().with_class::<Stats>().with_class::<Enemy>();
    let library = Library::new(".", classes.with_function("arena::cheer", cheer));
    let options = TreeOptions { viewport_size: uvec2(320, 200), ..Default::default() };
    let mut tree = Tree::new(library.clone(), options);

    let arena = tree.create_named("arena", Node2D::default())?;
    let player = tree.create_named("player", Node2D::at(dvec2(40.0, 100.0)))?;
    tree.add_child(arena, player)?;
    let brute = Res::new(Stats { health: 6 });
    for x in [160.0, 240.0] {
        let node = Node2D::at(dvec2(x, 100.0));
        let enemy = tree.create(Enemy { node, stats: brute.clone(), target: Some(player) })?;
        tree.add_child(arena, enemy)?;
        tree.connect(enemy, Enemy::DIED, arena, "arena::cheer", Persist::Yes)?;
    }
    tree.save_scene(arena, "arena.scene")?;

    let loaded = tree.instantiate(&library.load_scene("arena.scene")?)?;
    tree.start_scene(loaded)?;
    run(tree, RunOptions::titled("Arena"))
}
