//! A map's tile sets as one of ours, which maps with the same sets and grid share.

use std::collections::BTreeSet;

use glam::{DVec2, U16Vec2, UVec2};
use pyssel_scene::{Declared, ProjectPath, Result, Stored, TileId, Value, refuse};
use pyssel_scene_2d::{
    AnimationFrame, Collision, Rect, TerrainPart, Tile, TileAnchor, TileSet, TileShape, TileSource,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::blocking::Blocking;
use super::model::{Grid, Image, Tileset};
use super::read::Classes;
use super::{properties, shapes, terrain};
use crate::job::Import;
use crate::names::Unique;
use crate::scene::Scene;
use crate::value::{self, IntoStored, typed};

/// What cells call each tile.
pub struct TileNames<'a> {
    sets: &'a [&'a Tileset],
    /// By the set's index and, in a collection, the tile's id.
    sources: FxHashMap<(usize, Option<u32>), u16>,
}

impl<'a> TileNames<'a> {
    /// Ids follow Tiled's as far as they can, so an image that is added there changes no other's.
    fn new(sets: &'a [&'a Tileset]) -> Result<Self> {
        const IDS_OF_A_COLLECTION: usize = 1000;
        let whole = (0..sets.len()).map(|index| ((index, None), index));
        let singles = sets.iter().enumerate().filter(|(_, set)| set.sheet.is_none()).flat_map(
            |(index, set)| {
                let ids = set.tiles.keys();
                ids.map(move |&id| {
                    ((index, Some(id)), (index + 1) * IDS_OF_A_COLLECTION + id as usize)
                })
            },
        );
        let (mut sources, mut taken, mut spare) =
            (FxHashMap::default(), FxHashSet::default(), 0..=u16::MAX);
        for (key, wanted) in whole.chain(singles) {
            let mut offered = u16::try_from(wanted).into_iter().chain(&mut spare);
            let Some(id) = offered.find(|&id| taken.insert(id)) else {
                refuse!("its tile sets are over the limit of 65,536 images");
            };
            sources.insert(key, id);
        }
        Ok(Self { sets, sources })
    }

    /// A tile that its set lacks has a name too, and shows as a placeholder.
    pub fn of(&self, index: usize, id: u32) -> TileId {
        let narrow = |at: UVec2| at.min(UVec2::splat(u16::MAX.into())).as_u16vec2();
        let whole = |at| TileId { source: self.sources[&(index, None)], atlas: narrow(at) };
        match (&self.sets[index].sheet, || self.sources.get(&(index, Some(id)))) {
            (Some(sheet), _) => whole(sheet.place_of(id)),
            (None, single) => single()
                .map_or_else(|| whole(UVec2::new(id, 0)), |&source| TileId::new(source, 0, 0)),
        }
    }
}

struct Maker<'a> {
    import: &'a mut Import,
    classes: &'a Classes,
    grid: Grid,
    names: &'a TileNames<'a>,
    resource: Scene,
}

/// `None` without any set.
pub fn add<'a>(
    import: &mut Import,
    classes: &Classes,
    grid: Grid,
    sets: &'a [&'a Tileset],
) -> Result<Option<(ProjectPath, TileNames<'a>)>> {
    let Some(first) = sets.first() else { return Ok(None) };
    let (path, names) = (place(import, grid, sets)?, TileNames::new(sets)?);
    let resource = import.resource(TileSet::class().name);
    let mut maker = Maker { import, classes, grid, names: &names, resource };
    let (mut sources, mut terrain_names) = (Vec::new(), Unique::default());
    for index in 0..sets.len() {
        sources.extend(maker.sources(index, &mut terrain_names)?);
    }
    let (root, mut resource) = (maker.resource.root(), maker.resource);
    let node =
        resource.node(root).set("tile-shape", typed(grid.shape)).set("tile-size", grid.cell_size());
    let node = match grid.shape {
        TileShape::Square | TileShape::Isometric => node,
        _ => node.set("stagger-axis", typed(grid.axis)).set("stagger-index", typed(grid.index)),
    };
    let node = if grid.shape == TileShape::Hexagonal {
        node.set("hex-side", grid.hex_share())
    } else {
        node
    };
    node.set("sources", sources);
    import.add(&first.file, &path, resource)?;
    Ok(Some((path, names)))
}

fn place(import: &mut Import, grid: Grid, sets: &[&Tileset]) -> Result<ProjectPath> {
    let (first, mut part) = (sets[0], format!("{:?} {}", grid.shape, grid.cell));
    if matches!(grid.shape, TileShape::Staggered | TileShape::Hexagonal) {
        part += &format!(" {:?} {:?} {}", grid.axis, grid.index, grid.hex_side);
    }
    for set in sets {
        // From the folder that it shares with the first, so that moving both changes nothing.
        let shared = set.file.components().zip(first.file.components()).take_while(|(a, b)| a == b);
        let steps = set.file.components().skip(shared.count());
        part.extend(steps.map(|step| format!("/{}", step.as_os_str().display())));
        part.push('+');
    }
    let names: Vec<_> =
        sets.iter().take(3).map(|set| &*set.name).filter(|own| !own.is_empty()).collect();
    let name = if names.is_empty() { crate::names::stem(&first.file) } else { names.join("+") };
    import.place(&first.file, &part, "tiles", &name, "resource")
}

impl Maker<'_> {
    fn sources(&mut self, index: usize, terrain_names: &mut Unique) -> Result<Vec<Stored>> {
        let set = self.names.sets[index];
        let mut terrains = terrain::parts(set, self.grid, terrain_names);
        let ids: BTreeSet<_> = set.tiles.keys().chain(terrains.keys()).copied().collect();
        let (mut sources, mut tiles) = (Vec::new(), Vec::new());
        for id in ids {
            let Some((image, corner, size)) = set.picture(id) else { continue };
            let tile =
                self.tile(index, id, size.as_dvec2(), terrains.remove(&id).unwrap_or_default())?;
            let name = self.names.of(index, id);
            tiles.push((name.atlas, tile));
            if set.sheet.is_none() {
                // Spacing as wide as the image leaves room for one slice.
                let slices = (size != image.size).then_some([size, corner, image.size]);
                sources.push(self.source(
                    set,
                    name.source,
                    image,
                    slices,
                    std::mem::take(&mut tiles),
                ));
            }
        }
        if let Some((sheet, image)) =
            set.sheet.as_ref().and_then(|sheet| Some((sheet, sheet.image.as_ref()?)))
        {
            let slices = [set.tile_size, UVec2::splat(sheet.margin), UVec2::splat(sheet.spacing)];
            sources.push(self.source(
                set,
                self.names.of(index, 0).source,
                image,
                Some(slices),
                tiles,
            ));
        }
        Ok(sources)
    }

    /// `slices` are a size, a margin and a spacing.
    fn source(
        &mut self,
        set: &Tileset,
        id: u16,
        image: &Image,
        slices: Option<[UVec2; 3]>,
        tiles: Vec<(U16Vec2, Tile)>,
    ) -> Stored {
        let slices = slices.map(|all| all.map(|own| own.as_dvec2()));
        let [size, margin, spacing] =
            slices.unwrap_or([image.size.as_dvec2(), DVec2::ZERO, DVec2::ZERO]);
        let scale =
            if set.fits_cell { set.scale_for(size, self.grid.cell.as_dvec2()) } else { DVec2::ONE };
        let anchor = if set.fits_cell && set.keeps_aspect {
            TileAnchor::Centre
        } else {
            TileAnchor::BottomLeft
        };
        let properties = [
            ("id", id.stored()),
            ("texture", self.resource.file(&image.path)),
            ("tile-size", slices.map(|_| size).stored()),
            ("margin", margin.stored()),
            ("spacing", spacing.stored()),
            ("anchor", typed(anchor)),
            ("offset", (set.offset * scale).stored()),
            ("drawn-size", (scale != DVec2::ONE).then_some(size * scale).stored()),
            ("tiles", value::tiles(tiles)),
        ];
        self.resource.embed(TileSource::class().name, properties)
    }

    fn tile(&self, index: usize, id: u32, size: DVec2, terrains: Vec<TerrainPart>) -> Result<Tile> {
        let (set, mut terrains) = (self.names.sets[index], terrains.into_iter());
        let tile = Tile { terrain: terrains.next(), blends: terrains.collect(), ..Tile::PLAIN };
        let Some(own) = set.tiles.get(&id) else { return Ok(tile) };
        let outlines = shapes::tile_outlines(set, own, size);
        let is_whole_cell = self.grid.shape == TileShape::Square
            && (size, set.offset) == (self.grid.cell_size(), DVec2::ZERO)
            && outlines == [Rect::from_corners(DVec2::ZERO, size).corners()];
        let custom = self.classes.filled(&own.custom, &self.import.budget)?;
        let collision = match outlines.is_empty() {
            true if custom.blocking() == Blocking::All => Collision::Solid,
            true => Collision::None,
            false if is_whole_cell => Collision::Solid,
            false => Collision::Polygons(outlines),
        };
        let source = self.names.of(index, id).source;
        let frames = own.frames.iter().map(|&(id, seconds)| {
            let name = self.names.of(index, id);
            AnimationFrame {
                source: (name.source != source).then_some(name.source),
                atlas: name.atlas,
                seconds,
            }
        });
        let data =
            properties::entries(&custom.class, &custom.properties, &mut |_| Value::Nil).into_iter();
        Ok(Tile {
            one_way: collision != Collision::None
                && (custom.is_one_way() || own.has_one_way_shape()),
            collision,
            weight: own.probability,
            frames: frames.collect(),
            data: data.map(|(name, value)| (name, value.map_refs(|_| Value::Nil))).collect(),
            ..tile
        })
    }
}

impl Tileset {
    /// How a picture is stretched to fill a box.
    pub fn scale_for(&self, picture: DVec2, filled: DVec2) -> DVec2 {
        let scale = filled / picture.max(DVec2::ONE);
        if self.keeps_aspect { DVec2::splat(scale.min_element()) } else { scale }
    }
}
