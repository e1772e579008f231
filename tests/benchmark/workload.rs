//! The scenes that are timed: a folder that is given, or one made here.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use pyssel::{
    DVec2, Library, Node2D, NodeClass, NodeId, Sprite2D, Tree, TreeOptions, dvec2, registry,
};
use tempfile::TempDir;

pub struct Workload {
    pub folder: PathBuf,
    pub nodes: usize,
    /// Removes a generated workload when the run ends.
    _scratch: Option<TempDir>,
}

const WORLD: DVec2 = dvec2(12_800.0, 7_200.0);
const TEXTURES: u8 = 4;

impl Workload {
    pub fn open(folder: PathBuf) -> Result<Self> {
        let file = folder.join("workload.json");
        let text = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
        let nodes = serde_json::from_slice::<serde_json::Value>(&text)?["nodes"].as_u64();
        let nodes = nodes.with_context(|| format!("{} has no \"nodes\"", file.display()))?;
        Ok(Self { folder, nodes: nodes as usize, _scratch: None })
    }

    /// One that has loaded nothing yet.
    pub fn library(&self) -> Library {
        Library::new(self.folder.join("pyssel"), registry())
    }

    pub fn tree(&self) -> Tree {
        Tree::new(self.library(), TreeOptions::default())
    }

    pub fn generate(nodes: usize) -> Result<Self> {
        ensure!(nodes >= 10, "a level has at least 10 nodes");
        let scratch = tempfile::tempdir()?;
        let workload = Self { folder: scratch.path().into(), nodes, _scratch: Some(scratch) };
        fs::write(workload.folder.join("workload.json"), format!("{{\"nodes\": {nodes}}}"))?;
        let project = workload.folder.join("pyssel");
        fs::create_dir(&project)?;
        for index in 0..TEXTURES {
            let image = image::RgbaImage::from_pixel(32, 32, [index * 80, 128, 64, 255].into());
            image.save(project.join(format!("sprite-{index}.png")))?;
        }
        let tile = |x: u32, y: u32| [(x / 16 * 60) as u8, (y / 16 * 60) as u8, 128, 255].into();
        fs::create_dir(project.join("art"))?;
        image::RgbaImage::from_fn(64, 64, tile).save(project.join("art/tiles.png"))?;
        let mut maker = Maker { tree: workload.tree(), random: Rng::with_seed(1) };
        maker.level(nodes)?;
        maker.sprites("bullet", &["body", "trail"])?;
        maker.sprites("enemy", &["body", "head", "gun", "muzzle", "legs", "a", "b", "c", "d"])?;
        maker.instances(nodes / 10)?;
        Ok(workload)
    }
}

struct Maker {
    tree: Tree,
    random: Rng,
}

impl Maker {
    /// Groups of one node and 99 sprites, each group in a cell of a grid over the world.
    fn level(&mut self, nodes: usize) -> Result<()> {
        let level = self.tree.create_named("level", Node2D::default())?;
        let groups = (nodes - 1).div_ceil(100);
        let columns = (groups as f64).sqrt().ceil() as usize;
        let cell = WORLD / columns as f64;
        for index in 0..groups {
            let corner = dvec2((index % columns) as f64, (index / columns) as f64) * cell;
            let group = self.add(level, "group", Node2D::at(corner))?;
            let texture = self.random.u8(..TEXTURES);
            for _ in 1..(nodes - 1 - index * 100).min(100) {
                let mut sprite = self.sprite(texture, cell)?;
                if self.random.u8(..4) == 0 {
                    sprite.rotation = self.angle();
                }
                if self.random.u8(..4) == 0 {
                    sprite.scale = DVec2::splat(f64::from(self.random.u8(5..12)) / 4.0);
                }
                let sprite = self.add(group, "sprite", sprite)?;
                if self.random.u8(..10) == 0 {
                    self.tree.add_to_group(sprite, "enemies")?;
                }
            }
        }
        Ok(self.tree.save_scene(level, "level.scene")?)
    }

    fn sprites(&mut self, name: &str, parts: &[&str]) -> Result<()> {
        let root = self.tree.create_named(name, Node2D::default())?;
        for (part, texture) in parts.iter().zip((0..TEXTURES).cycle()) {
            let sprite = self.sprite(texture, DVec2::splat(32.0))?;
            self.add(root, part, sprite)?;
        }
        Ok(self.tree.save_scene(root, format!("{name}.scene"))?)
    }

    fn instances(&mut self, count: usize) -> Result<()> {
        let root = self.tree.create_named("instances", Node2D::default())?;
        let scene = self.tree.library().load_scene("enemy.scene")?;
        for _ in 0..count {
            let (position, angle) = (self.point(WORLD), self.angle());
            let enemy = self.tree.instantiate(&scene)?;
            let gun = self.tree.find_node(enemy, "gun").context("an enemy has a gun")?;
            self.tree.set_property(enemy, "position", pyssel::Value::Vector(position))?;
            self.tree.set_property(gun, "rotation", pyssel::Value::Double(angle))?;
            self.tree.add_child(root, enemy)?;
        }
        Ok(self.tree.save_scene(root, "instances.scene")?)
    }

    fn add(&mut self, parent: NodeId, name: &str, fields: impl NodeClass) -> Result<NodeId> {
        let id = self.tree.create_named(name, fields)?;
        self.tree.add_child(parent, id)?;
        Ok(id)
    }

    fn sprite(&mut self, texture: u8, within: DVec2) -> Result<Sprite2D> {
        let texture = self.tree.library().load_resource(&format!("sprite-{texture}.png"))?.cast();
        Ok(Sprite2D { node: Node2D::at(self.point(within)), texture, ..Sprite2D::default() })
    }

    /// In quarters of a pixel.
    fn point(&mut self, within: DVec2) -> DVec2 {
        (dvec2(self.random.f64(), self.random.f64()) * within * 4.0).floor() / 4.0
    }

    fn angle(&mut self) -> f64 {
        f64::from(self.random.u16(1..400)) / 64.0
    }
}
