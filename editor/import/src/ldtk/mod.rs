//! LDtk's projects. A level is a scene, an entity's definition a class and a scene of it, and the
//! project's own scene instances the levels.

mod background;
mod entities;
mod field_types;
mod fields;
mod json;
mod layers;
mod reading;
mod stacks;
mod tile_sets;
mod world;

use std::path::{Path, PathBuf};

use pyssel_scene::{Declared, ProjectPath, Result};
use pyssel_scene_2d::Node2D;
use rustc_hash::FxHashMap;

use self::entities::Entities;
use self::field_types::{FieldTypes, Properties};
use self::fields::{Holder, References};
use self::json::{LayerDefinition, Level};
use self::tile_sets::TileSets;
use crate::job::{Import, resolve};
use crate::names;
use crate::scene::{Kind, Scene, of};

/// The project's file, which its paths start from.
struct Source {
    file: PathBuf,
    name: String,
}

impl Source {
    fn new(file: &Path) -> Self {
        Self { file: file.into(), name: names::stem(file) }
    }

    /// For a class of the importer's own. LDtk's identifiers have no spaces.
    fn class_name(&self, what: &str) -> String {
        format!("{} {what}", names::identifier(&self.name, "ldtk"))
    }

    fn resolve(&self, written: &str) -> Result<PathBuf> {
        resolve(self.file.parent().unwrap_or(&self.file), written)
    }

    fn folder(&self, within: &str) -> String {
        format!("{within}/{}", self.name)
    }
}

/// What the levels are made of.
struct Kit<'a> {
    source: &'a Source,
    layers: FxHashMap<i64, &'a LayerDefinition>,
    tile_sets: TileSets<'a>,
    entities: Entities<'a>,
    level_class: Kind,
    level_properties: Properties,
    default_grid: f64,
}

/// A level's scene, before its fields are set.
struct Built<'a> {
    level: &'a Level,
    path: ProjectPath,
    scene: Scene,
    holders: Vec<Holder<'a>>,
}

/// A level's own file brings its whole project, and is the scene that is returned.
pub fn import(import: &mut Import, file: &Path) -> Result<Option<ProjectPath>> {
    let (source, mut project, own_level) = reading::read(import, file)?;
    let worlds = reading::worlds(import, &source, &mut project)?;
    let levels: Vec<_> = worlds.iter().flat_map(|world| &world.levels).collect();
    let own = import.place(&source.file, "", "levels", &source.name, "scene")?;
    if let Some(color) = project.bg_color.as_deref().and_then(json::color) {
        import.settings.background = color;
    }

    let kit = Kit::new(import, &source, &project, &levels)?;
    let mut built = Vec::new();
    for (index, level) in levels.iter().enumerate() {
        import.budget.progress(index as f32 / levels.len() as f32, &level.identifier)?;
        let level = kit.level(import, level).map_err(|error| error.context(&level.identifier));
        built.push(level?);
    }
    let references = References::new(&built);
    let (mut world, instances) = world::build(import, &source, &worlds, &built)?;
    for (index, level) in built.iter_mut().enumerate() {
        fields::set_all(import, &kit, &references, (index, level), (&mut world, &instances));
    }

    let own_level = built.iter().find(|built| Some(built.level.uid) == own_level);
    let own_level = own_level.map(|built| built.path.clone());
    import.add(&source.file, &own, world)?;
    for Built { path, scene, .. } in built {
        import.add(&source.file, &path, scene)?;
    }
    kit.entities.finish(import, &source)?;
    Ok(own_level.or(Some(own)))
}

impl<'a> Kit<'a> {
    fn new(
        import: &mut Import,
        source: &'a Source,
        project: &'a json::Project,
        levels: &[&Level],
    ) -> Result<Self> {
        let definitions = &project.defs;
        let tile_sets = TileSets::new(import, source, &definitions.tilesets, levels)?;
        let field_types = FieldTypes::new(import, source, definitions)?;
        let entities = Entities::new(import, source, definitions, &field_types, &tile_sets)?;
        let (mut level_class, mut level_properties) = (of::<Node2D>(), Properties::default());
        if !definitions.level_fields.is_empty() {
            let (name, about) = (source.class_name("level"), "A level, with its fields.");
            let mut script =
                import.class(&source.file, "ldtk", &name, Some(Node2D::class()), about)?;
            level_properties = field_types.declare(&mut script, &definitions.level_fields);
            level_class = Kind::Class(script.name);
            import.add_class(script)?;
        }
        Ok(Self {
            source,
            layers: definitions.layers.iter().map(|layer| (layer.uid, layer)).collect(),
            tile_sets,
            entities,
            level_class,
            level_properties,
            default_grid: project.default_grid_size.unwrap_or(16.0),
        })
    }

    fn level(&self, import: &mut Import, level: &'a Level) -> Result<Built<'a>> {
        let (part, folder) = (format!("level {}", level.uid), self.source.folder("levels"));
        let path = import.place(&self.source.file, &part, &folder, &level.identifier, "scene")?;
        let mut scene = import.scene(self.level_class.clone(), &level.identifier);
        let root = scene.root();
        if let Some(iid) = &level.iid {
            scene.node(root).meta("iid", &**iid);
        }
        background::add(import, self.source, &mut scene, level)?;
        let mut holders = vec![Holder::level(root, level, self.default_grid)];
        for layer in level.layers() {
            let added = layers::add(import, self, &mut scene, level, layer);
            holders.extend(added.map_err(|error| error.context(&layer.identifier))?);
        }
        Ok(Built { level, path, scene, holders })
    }
}
