//! An entity's definition is a class with its fields, and a scene of that class with its look.
//! What is added to that scene, such as a shape, is in every level.

use glam::{DVec2, dvec2};
use pyssel_scene::{
    Color, Declared, Hint, ProjectPath, RecordId, Result, Stored, Type, Typed, refuse,
};
use pyssel_scene_2d::{Node2D, Texture};
use rustc_hash::FxHashMap;

use super::Source;
use super::field_types::{FieldTypes, Properties};
use super::json::{self, Definitions, Entity, EntityDefinition};
use super::tile_sets::TileSets;
use crate::class::{Enumeration, Script};
use crate::job::Import;
use crate::scene::{Kind, Scene};
use crate::{names, value};

const SHAPES: [&str; 3] = ["Rectangle", "Ellipse", "Cross"];
const FITS: [&str; 7] = [
    "FitInside",
    "Cover",
    "Stretch",
    "Repeat",
    "NineSlice",
    "FullSizeCropped",
    "FullSizeUncropped",
];

/// An image, and the corner and the size of a part of it.
type Region = (ProjectPath, DVec2, DVec2);

pub struct Entities<'a> {
    kinds: FxHashMap<i64, EntityKind<'a>>,
    scenes: Vec<(ProjectPath, Scene)>,
}

struct EntityKind<'a> {
    definition: &'a EntityDefinition,
    path: ProjectPath,
    tile: Option<Region>,
    properties: Properties,
}

impl<'a> Entities<'a> {
    pub fn new(
        import: &mut Import,
        source: &Source,
        definitions: &'a Definitions,
        types: &FieldTypes,
        tile_sets: &TileSets,
    ) -> Result<Self> {
        let mut all = Self { kinds: FxHashMap::default(), scenes: Vec::new() };
        if definitions.entities.is_empty() {
            return Ok(all);
        }
        let base = base_class(import, source)?;
        for definition in &definitions.entities {
            let EntityDefinition { uid, identifier, doc, .. } = definition;
            let about = doc.as_deref().unwrap_or_default();
            let mut script = import.subclass(&source.file, "ldtk", identifier, &base, about)?;
            let properties = types.declare(&mut script, &definition.field_defs);
            let mut scene = import.scene(Kind::Class(script.name), identifier);
            import.add_class(script)?;

            let old_tile = definition.tileset_id.zip(definition.tile_id);
            let tile = match &definition.tile_rect {
                Some(rect) => tile_sets.region(rect),
                None => old_tile.and_then(|(tileset, id)| tile_sets.region_of_tile(tileset, id)),
            };
            let tile = tile.filter(|_| definition.render_mode == "Tile").map(owned);
            set_look(&mut scene, definition, tile.as_ref());
            let (part, folder) = (format!("entity {uid}"), source.folder("entities"));
            let path = import.place(&source.file, &part, &folder, identifier, "scene")?;
            all.scenes.push((path.clone(), scene));
            all.kinds.insert(*uid, EntityKind { definition, path, tile, properties });
        }
        import.add_class(base).map(|()| all)
    }

    pub fn properties(&self, uid: i64) -> Option<&Properties> {
        Some(&self.kinds.get(&uid)?.properties)
    }

    /// Adds an instance at its pivot, with all but its fields.
    pub fn add(
        &self,
        scene: &mut Scene,
        parent: RecordId,
        entity: &Entity,
        tile_sets: &TileSets,
    ) -> Result<RecordId> {
        let Some(EntityKind { definition, path, tile, .. }) = self.kinds.get(&entity.def_uid)
        else {
            refuse!("the project has no entity with the uid {}", entity.def_uid);
        };
        let usual = dvec2(definition.width, definition.height);
        let size = dvec2(entity.width.unwrap_or(usual.x), entity.height.unwrap_or(usual.y));
        let usual_color = json::color(&definition.color).unwrap_or_default();
        let color = entity.color.as_deref().and_then(json::color).unwrap_or(usual_color);
        let node = scene.add(parent, Kind::Instance(path.clone()), &entity.identifier)?;
        // Its scene has the name, so the numbering hides nothing.
        let node = node.unmarked().set_unless("position", entity.px.into(), DVec2::ZERO);
        let node = node.set_unless("entity-size", size, usual);
        let node = node.set_unless("outline-color", color, usual_color);
        let id = node.id;
        if let Some(iid) = &entity.iid {
            node.meta("iid", &**iid);
        }
        let own_tile = entity.tile.as_ref().and_then(|rect| tile_sets.region(rect)).map(owned);
        if let Some(own) = own_tile.filter(|own| Some(own) != tile.as_ref()) {
            set_tile(scene, id, &own);
        }
        Ok(id)
    }

    pub fn finish(self, import: &mut Import, source: &Source) -> Result<()> {
        self.scenes.into_iter().try_for_each(|(path, scene)| import.add(&source.file, &path, scene))
    }
}

fn owned((image, corner, size): (&ProjectPath, DVec2, DVec2)) -> Region {
    (image.clone(), corner, size)
}

fn set_look(scene: &mut Scene, definition: &EntityDefinition, tile: Option<&Region>) {
    let root = scene.root();
    let fit = match &*definition.tile_render_mode {
        // Before 1.0.
        "Crop" => "FullSizeCropped",
        fit => fit,
    };
    let option =
        |all: &[&str], own: &str| names::keyword(if all.contains(&own) { own } else { all[0] });
    let node = scene
        .node(root)
        .set("entity-size", dvec2(definition.width, definition.height))
        .set("entity-pivot", dvec2(definition.pivot_x, definition.pivot_y))
        .set("outline-color", json::color(&definition.color).unwrap_or_default())
        .set_unless("outline-shape", option(&SHAPES, &definition.render_mode), option(&SHAPES, ""))
        .set_unless("tile-fit", option(&FITS, fit), option(&FITS, ""))
        .set_unless("tile-opacity", definition.tile_opacity.unwrap_or(1.0), 1.0)
        .set_unless("tile-borders", definition.nine_slice_borders.clone(), Vec::new());
    definition.tags.iter().fold(node, |node, tag| node.group(names::keyword(tag)));
    tile.into_iter().for_each(|tile| set_tile(scene, root, tile));
}

fn set_tile(scene: &mut Scene, id: RecordId, (image, corner, size): &Region) {
    let image = scene.file(image);
    scene.node(id).set("tile-image", image).set("tile-corner", *corner).set("tile-size", *size);
}

/// Draws an entity. Its names keep clear of those that fields are likely to have.
fn base_class(import: &mut Import, source: &Source) -> Result<Script> {
    let about = "An entity of LDtk's: a tile, or else an outline that only the editor shows.";
    let name = source.class_name("entity");
    let mut script = import.class(&source.file, "ldtk", &name, Some(Node2D::class()), about)?;
    let choice = |options: &[&str]| Enumeration::new(options.iter().copied()).value_type;
    let image = Type::Optional(Type::Resource(Texture::class().name).into());
    let (nil, part) = (Stored::Nil, Some(Hint::Range { min: 0.0, max: 1.0, step: None }));
    let properties = [
        (
            "entity-size",
            Type::Vector,
            &value::typed(DVec2::splat(16.0)),
            None,
            "Its width and height.",
        ),
        ("entity-pivot", Type::Vector, &nil, None, "Where its position is in that, from 0 to 1."),
        ("outline-color", Color::value_type(), &nil, None, "The colour of its outline."),
        ("outline-shape", choice(&SHAPES), &nil, None, "The shape of its outline."),
        ("tile-image", image, &nil, None, "The sheet that its tile is in."),
        ("tile-corner", Type::Vector, &nil, None, "The tile's top left corner in the sheet."),
        ("tile-size", Type::Vector, &nil, None, "The tile's size in the sheet."),
        ("tile-fit", choice(&FITS), &nil, None, "How the tile fills the entity."),
        ("tile-opacity", Type::Double, &value::typed(1.0), part, "How much the tile hides."),
        (
            "tile-borders",
            Vec::<f64>::value_type(),
            &nil,
            None,
            "Of nine slices: top, right, bottom and left.",
        ),
    ];
    for (name, value_type, default, hint, about) in properties {
        script.property(name, &value_type, default, hint, about);
    }
    script.code(include_str!("entity.luau.in"));
    Ok(script)
}
