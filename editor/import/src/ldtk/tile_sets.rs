//! Tile sets as resource files, which all levels share: LDtk's own, and one for the values of each
//! IntGrid layer.

use std::collections::BTreeMap;

use glam::{DVec2, U16Vec2, UVec2, dvec2, uvec2};
use pyssel_scene::{Declared, ProjectPath, Result, Symbol, Typed, refuse};
use pyssel_scene_2d::{Tile, TileSet, TileSource};
use rustc_hash::FxHashMap;

use super::Source;
use super::json::{self, LayerDefinition, Level, TileRect, Tileset};
use crate::job::Import;
use crate::{names, value};

pub struct TileSets<'a> {
    source: &'a Source,
    /// Each with its image, unless it has none.
    sheets: FxHashMap<i64, (&'a Tileset, Option<ProjectPath>)>,
}

impl Tileset {
    fn step(&self) -> u32 {
        (u32::from(self.tile_grid_size) + u32::from(self.spacing)).max(1)
    }

    /// The column and row of the tile whose corner is at a pixel.
    pub fn atlas_at(&self, corner: [u16; 2]) -> U16Vec2 {
        let within = U16Vec2::from(corner).saturating_sub(U16Vec2::splat(self.padding));
        (within.as_uvec2() / self.step()).as_u16vec2()
    }

    /// LDtk counts a last column that the image holds only a part of.
    fn atlas_of(&self, id: u32) -> U16Vec2 {
        let columns = self.px_wid.saturating_sub(2 * u32::from(self.padding)).div_ceil(self.step());
        uvec2(id % columns.max(1), id / columns.max(1)).as_u16vec2()
    }
}

/// The place of an IntGrid value's tile, which no other value ever has.
pub fn atlas_of_value(value: u16) -> U16Vec2 {
    const COLUMNS: u16 = 8;
    U16Vec2::new((value - 1) % COLUMNS, (value - 1) / COLUMNS)
}

impl<'a> TileSets<'a> {
    pub fn new(
        import: &mut Import,
        source: &'a Source,
        tilesets: &'a [Tileset],
        levels: &[&Level],
    ) -> Result<Self> {
        let mut furthest = FxHashMap::<_, UVec2>::default();
        for layer in levels.iter().flat_map(|level| level.layers()) {
            let own = furthest.entry(layer.tileset).or_default();
            *own = layer.tiles().fold(*own, |most, tile| most.max(U16Vec2::from(tile.src).into()));
        }
        let mut all = Self { source, sheets: FxHashMap::default() };
        for tileset in tilesets {
            let reach =
                furthest.get(&Some(tileset.uid)).map(|at| at + u32::from(tileset.tile_grid_size));
            let image = all.image(import, tileset, reach.unwrap_or_default())?;
            let has_image = image.is_some();
            all.sheets.insert(tileset.uid, (tileset, image));
            if has_image && reach.is_none() {
                all.of_tiles(import, tileset, tileset.tile_grid_size)?;
            }
        }
        Ok(all)
    }

    pub fn get(&self, uid: i64) -> Option<&'a Tileset> {
        Some(self.sheets.get(&uid)?.0)
    }

    /// A rectangle's image, corner and size.
    pub fn region(&self, rect: &TileRect) -> Option<(&ProjectPath, DVec2, DVec2)> {
        let (corner, size) = rect.region();
        Some((self.sheets.get(&rect.tileset_uid)?.1.as_ref()?, corner, size))
    }

    /// As [`Self::region`], for a tile's id.
    pub fn region_of_tile(&self, uid: i64, id: u32) -> Option<(&ProjectPath, DVec2, DVec2)> {
        let (tileset, image) = self.sheets.get(&uid)?;
        let corner = tileset.atlas_of(id).as_dvec2() * f64::from(tileset.step());
        let size = DVec2::splat(tileset.tile_grid_size.into());
        Some((image.as_ref()?, corner + f64::from(tileset.padding), size))
    }

    /// The tile set for layers with cells of `grid` pixels.
    pub fn of_tiles(
        &self,
        import: &mut Import,
        tileset: &Tileset,
        grid: u16,
    ) -> Result<ProjectPath> {
        let name = match grid == tileset.tile_grid_size {
            true => tileset.identifier.clone(),
            false => format!("{} on {grid}", tileset.identifier),
        };
        let path = self.place(import, &format!("tileset {} on {grid}", tileset.uid), &name)?;
        if import.has(&path) {
            return Ok(path);
        }
        let mut tiles = BTreeMap::<u32, Tile>::new();
        for tag in &tileset.enum_tags {
            let datum = (names::keyword(&tag.enum_value_id), true.to_value());
            tag.tile_ids
                .iter()
                .for_each(|id| tiles.entry(*id).or_default().data.push(datum.clone()));
        }
        for custom in &tileset.custom_data {
            let datum = (Symbol::from("custom-data"), custom.data.to_value());
            tiles.entry(custom.tile_id).or_default().data.push(datum);
        }
        let slices = Slices {
            image: self.sheets.get(&tileset.uid).and_then(|(_, image)| image.clone()),
            size: tileset.tile_grid_size,
            margin: tileset.padding,
            spacing: tileset.spacing,
            tiles: tiles.into_iter().map(|(id, tile)| (tileset.atlas_of(id), tile)).collect(),
        };
        self.add(import, &path, grid, slices).map(|()| path)
    }

    /// A tile for each value, in its colour.
    pub fn of_values(&self, import: &mut Import, layer: &LayerDefinition) -> Result<ProjectPath> {
        let (part, name) =
            (format!("values {}", layer.uid), format!("{} values", layer.identifier));
        let path = self.place(import, &part, &name)?;
        if import.has(&path) {
            return Ok(path);
        }
        let values = layer.int_grid_values.iter().filter(|own| own.value > 0);
        let count =
            values.clone().fold(U16Vec2::ONE, |most, own| most.max(atlas_of_value(own.value) + 1));
        let side = u32::from(layer.grid_size);
        let mut pixels = import.blank_image(count.as_uvec2() * side)?;
        let mut tiles = FxHashMap::default();
        for own in values {
            let at = atlas_of_value(own.value);
            let group =
                layer.int_grid_values_groups.iter().find(|group| Some(group.uid) == own.group_uid);
            let data = [
                ("value", Some(own.value.to_value())),
                ("name", own.identifier.as_ref().map(Typed::to_value)),
                ("group", group.and_then(|group| group.identifier.as_ref()).map(Typed::to_value)),
            ];
            let data = data.into_iter().filter_map(|(name, value)| Some((name.into(), value?)));
            if tiles.insert(at, Tile { data: data.collect(), ..Tile::PLAIN }).is_some() {
                refuse!("it has the value {} twice", own.value);
            }
            let color = json::color(&own.color).unwrap_or_default().to_bytes();
            let (swatch, corner) =
                (image::RgbaImage::from_pixel(side, side, color.into()), at.as_uvec2() * side);
            image::imageops::replace(&mut pixels, &swatch, corner.x.into(), corner.y.into());
        }
        let image =
            import.place(&self.source.file, &part, &self.source.folder("art"), &name, "png")?;
        let image = Some(import.add_image(&image, &pixels)?.path);
        let tiles = tiles.into_iter().collect();
        let slices = Slices { image, size: layer.grid_size, margin: 0, spacing: 0, tiles };
        self.add(import, &path, layer.grid_size, slices).map(|()| path)
    }

    fn place(&self, import: &mut Import, part: &str, name: &str) -> Result<ProjectPath> {
        import.place(&self.source.file, part, &self.source.folder("tiles"), name, "resource")
    }

    fn add(
        &self,
        import: &mut Import,
        path: &ProjectPath,
        grid: u16,
        slices: Slices,
    ) -> Result<()> {
        let mut file = import.resource(TileSet::class().name);
        let square = |side: u16| value::typed(DVec2::splat(side.into()));
        let spare = f64::from(grid) - f64::from(slices.size);
        let properties = [
            ("texture", slices.image.map(|image| file.file(&image)).unwrap_or_default()),
            ("tile-size", square(slices.size)),
            ("margin", square(slices.margin)),
            ("spacing", square(slices.spacing)),
            // From standing on the cell's bottom edge to hanging from its top left corner.
            ("offset", value::typed(dvec2(-spare / 2.0, -spare))),
            ("tiles", value::tiles(slices.tiles)),
        ];
        let (sheet, root) = (file.embed(TileSource::class().name, properties), file.root());
        file.node(root).set("tile-size", square(grid)).set("sources", vec![sheet]);
        import.add(&self.source.file, path, file)
    }

    /// Widened to `reach`, where a tile that is painted runs over the image's edge.
    fn image(
        &self,
        import: &mut Import,
        tileset: &Tileset,
        reach: UVec2,
    ) -> Result<Option<ProjectPath>> {
        let Source { file: project, .. } = self.source;
        if tileset.embed_atlas.is_some() {
            let text = "LDtk's own icons are not in the project; outlines stand for them";
            import.warn(project, &tileset.identifier, text);
        }
        let Some(written) = tileset.rel_path.as_ref().filter(|_| tileset.embed_atlas.is_none())
        else {
            return Ok(None);
        };
        let mut copy = || {
            let file = self.source.resolve(written)?;
            let picture = import.image(&file, "art", None)?;
            let size = picture.size.max(reach);
            if size == picture.size || size.cmpge(picture.size + tileset.step()).any() {
                return Ok(picture.path);
            }
            let mut widened = import.blank_image(size)?;
            image::imageops::replace(&mut widened, &import.pixels(&file)?, 0, 0);
            let path =
                import.place(&file, &format!("{size}"), "art", &names::stem(&file), "png")?;
            Ok(import.add_image(&path, &widened)?.path)
        };
        copy().map(Some).or_else(|error: pyssel_scene::Error| {
            let Ok(file) = self.source.resolve(written) else {
                import.warn(project, &tileset.identifier, error);
                return Ok(None);
            };
            let path = import.missing_image(&file, "art")?;
            let text = format!("put its image at {path}, as a PNG: {error}");
            import.warn(project, &tileset.identifier, text);
            Ok(Some(path))
        })
    }
}

struct Slices {
    image: Option<ProjectPath>,
    size: u16,
    margin: u16,
    spacing: u16,
    tiles: Vec<(U16Vec2, Tile)>,
}
