use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

pub use pyssel::*;
pub use pyssel_scene::*;

#[derive(Resource)]
#[class(name = "arena::stats")]
pub struct Stats {
    #[property]
    pub health: u32,
}

impl Default for Stats {
    fn default() -> Self {
        Self { health: 3 }
    }
}

#[derive(Node, Default)]
#[class(name = "arena::enemy")]
#[signal(died)]
pub struct Enemy {
    #[base]
    pub node: Node2D,
    #[property]
    pub stats: Res<Stats>,
    #[property]
    pub target: Option<NodeId>,
    pub draws: Arc<AtomicU32>,
}

#[methods]
impl Enemy {
    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        this.draws.fetch_add(1, Ordering::Relaxed);
        match this.stats.read().health {
            0 => refuse!("it is dead"),
            13 => panic!("unlucky"),
            health => canvas.circle(DVec2::ZERO, f64::from(4 * health), Color::rgb(0.8, 0.2, 0.2)),
        }
        Ok(())
    }
}

/// With a viewport of 320 by 200.
pub fn tree() -> Tree {
    tree_in(".".as_ref())
}

pub fn tree_in(folder: &std::path::Path) -> Tree {
    let registry = registry().with_class::<Enemy>().with_class::<Stats>();
    let registry = registry.with_function("arena::cheer", |_: &mut This<Node>| Ok(()));
    let options = TreeOptions { viewport_size: uvec2(320, 200), ..Default::default() };
    Tree::new(Library::new(folder, registry), options)
}

pub fn add(tree: &mut Tree, parent: NodeId, fields: impl NodeClass) -> NodeId {
    let id = tree.create(fields).unwrap();
    tree.add_child(parent, id).unwrap();
    id
}

pub fn top(tree: &mut Tree, fields: impl NodeClass) -> NodeId {
    add(tree, tree.root(), fields)
}

/// White, and 16 pixels a side.
pub fn texture() -> Res<Texture> {
    Res::new(Texture { image: Image::new(uvec2(16, 16), vec![[255; 4]; 256]).unwrap() })
}

pub fn sprite(texture: &Res<Texture>, x: f64, y: f64) -> Sprite2D {
    Sprite2D { node: Node2D::at(dvec2(x, y)), texture: Some(texture.clone()), ..Default::default() }
}

pub fn node(tree: &mut Tree, id: NodeId) -> &mut Node2D {
    tree.get_mut(id).unwrap()
}

pub fn frame(tree: &mut Tree) -> Frame {
    let mut frame = Frame::default();
    tree.draw_viewport(&mut frame);
    frame
}

pub fn stage(tree: &mut Tree) -> &Stage {
    tree.prepare_viewport();
    tree.stage().unwrap()
}

/// The centre of each sprite that is drawn, back to front, in the viewport's pixels.
pub fn centres(tree: &mut Tree) -> Vec<[i32; 2]> {
    let centre = |sprite: &Sprite| {
        let [x, y] = [0, 1].map(|i| sprite.corners[0][i].midpoint(sprite.corners[2][i]));
        [(x + 1.0) * 160.0, (1.0 - y) * 100.0].map(|part| part.round() as i32)
    };
    frame(tree).sprites.iter().map(centre).collect()
}
