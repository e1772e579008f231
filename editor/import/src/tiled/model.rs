//! What Tiled's files say, whether in XML or in JSON, and of whichever version.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use glam::{DVec2, IVec2, UVec2};
use pyssel_scene::{Color, ProjectPath};
use pyssel_scene_2d::{StaggerAxis, StaggerIndex, TerrainKind, TileOrder, TileShape};
use pyssel_ui::Alignment;

pub struct Map {
    pub file: PathBuf,
    pub custom: Custom,
    pub grid: Grid,
    pub order: TileOrder,
    pub parallax_origin: DVec2,
    pub background: Option<Color>,
    pub sets: Sets,
    pub layers: Vec<Layer>,
}

#[derive(Clone, Copy, Default)]
pub struct Grid {
    pub shape: TileShape,
    pub cell: UVec2,
    /// How many the map has, which is what places an isometric one.
    pub rows: u32,
    pub axis: StaggerAxis,
    pub index: StaggerIndex,
    pub hex_side: u32,
}

/// A designer's own class and properties.
#[derive(Clone, Default)]
pub struct Custom {
    pub class: String,
    pub properties: Properties,
}

impl Custom {
    /// Lays what `nearer` says over its own.
    pub fn take_over(&mut self, nearer: &Self) {
        if !nearer.class.is_empty() {
            self.class.clone_from(&nearer.class);
        }
        self.properties.extend(nearer.properties.clone());
    }

    /// About what a copy takes.
    pub fn bytes(&self) -> usize {
        let entries =
            self.properties.keys().map(|name| name.len() + size_of::<(String, Property)>());
        self.class.len() + entries.sum::<usize>()
    }
}

pub type Properties = BTreeMap<String, Property>;

#[derive(Clone, PartialEq)]
pub enum Property {
    Bool(bool),
    Integer(i64),
    Real(f64),
    Text(Rc<str>),
    Color(Option<Color>),
    /// By its id, of which 0 is none.
    Object(u32),
    Class(String, Rc<Properties>),
    List(Rc<[Property]>),
}

pub struct Layer {
    pub name: String,
    pub custom: Custom,
    pub visible: bool,
    pub locked: bool,
    /// With the opacity.
    pub tint: Color,
    pub offset: DVec2,
    pub parallax: DVec2,
    pub content: Content,
}

pub enum Content {
    Tiles(Vec<Block>),
    Objects { objects: Vec<Object>, sorts_by_y: bool },
    Image { image: Option<Image>, repeats: [bool; 2] },
    Group(Vec<Layer>),
}

/// A rectangle of cells, row by row.
pub struct Block {
    pub corner: IVec2,
    pub width: u32,
    pub tiles: Vec<GlobalId>,
}

/// A tile's number among all of a file's sets, under four bits that say how it lies. 0 is no tile.
#[derive(Clone, Copy, PartialEq)]
pub struct GlobalId(pub u32);

impl GlobalId {
    pub fn number(self) -> u32 {
        self.0 & 0x0fff_ffff
    }

    /// Horizontally, vertically, diagonally or by 60°, and by 120°.
    pub fn flips(self) -> [bool; 4] {
        [31, 30, 29, 28].map(|bit| self.0 >> bit & 1 == 1)
    }
}

/// A file's tile sets, each with the number of its first tile, in order of that.
#[derive(Default)]
pub struct Sets(pub Vec<(u32, Rc<Tileset>)>);

impl Sets {
    /// The set's index, and the tile's id within it.
    pub fn find(&self, id: GlobalId) -> Option<(usize, u32)> {
        let index = self.0.partition_point(|(first, _)| *first <= id.number()).checked_sub(1)?;
        (id.number() > 0).then(|| (index, id.number() - self.0[index].0))
    }
}

#[derive(Default)]
pub struct Tileset {
    /// The map's, if it is not a file of its own.
    pub file: PathBuf,
    pub name: String,
    /// `None` for a collection of images.
    pub sheet: Option<Sheet>,
    pub tile_size: UVec2,
    pub offset: DVec2,
    /// The point of a tile object that is at its position, in parts of its size.
    pub alignment: Option<DVec2>,
    /// Whether tiles are drawn at the size of the map's cells.
    pub fits_cell: bool,
    pub keeps_aspect: bool,
    /// What its tiles' collision shapes are drawn on.
    pub grid: Grid,
    pub tiles: BTreeMap<u32, Tile>,
    pub wang_sets: Vec<WangSet>,
}

pub struct Sheet {
    /// `None` if the tile set's own file is missing.
    pub image: Option<Image>,
    pub margin: u32,
    pub spacing: u32,
    pub columns: u32,
}

/// One that has been copied into the project, or the place that is kept for one that is missing.
#[derive(Clone)]
pub struct Image {
    pub path: ProjectPath,
    pub size: UVec2,
    /// The file that it came from, and the colour that was made clear.
    pub original: Option<(PathBuf, Option<[u8; 3]>)>,
}

#[derive(Default)]
pub struct Tile {
    pub custom: Custom,
    pub probability: f64,
    /// In a collection: an image, and the corner and size of the part of it.
    pub picture: Option<(Image, UVec2, UVec2)>,
    pub shapes: Vec<Object>,
    /// Tiles of the set, each with its seconds.
    pub frames: Vec<(u32, f64)>,
}

pub struct WangSet {
    pub name: String,
    pub kind: TerrainKind,
    /// Their names. The first is colour 1.
    pub colors: Vec<String>,
    /// Each with its colours, clockwise from the top side. 0 is none.
    pub tiles: Vec<(u32, [u8; 8])>,
}

/// With what it has from its template.
#[derive(Clone, Default)]
pub struct Object {
    pub id: u32,
    pub name: String,
    pub custom: Custom,
    pub position: DVec2,
    pub size: DVec2,
    /// In radians.
    pub rotation: f64,
    pub is_hidden: bool,
    pub opacity: f64,
    pub shape: Shape,
    pub template: Option<Rc<Template>>,
}

#[derive(Clone, Default)]
pub enum Shape {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Polygon(Rc<[DVec2]>),
    Polyline(Rc<[DVec2]>),
    Text(Rc<Text>),
    Tile {
        set: Rc<Tileset>,
        id: u32,
        flips: [bool; 4],
    },
}

pub struct Text {
    pub words: String,
    pub size: f64,
    pub color: Color,
    pub wraps: bool,
    /// Horizontal and vertical.
    pub alignment: [Alignment; 2],
}

pub struct Template {
    pub file: PathBuf,
    pub object: Object,
}

impl Tileset {
    /// A tile's image, and the corner and size of its part of that.
    pub fn picture(&self, id: u32) -> Option<(&Image, UVec2, UVec2)> {
        let Some(sheet) = &self.sheet else {
            let (image, corner, size) = self.tiles.get(&id)?.picture.as_ref()?;
            return Some((image, *corner, *size));
        };
        let step = self.tile_size + sheet.spacing;
        let corner =
            sheet.place_of(id).saturating_mul(step).saturating_add(UVec2::splat(sheet.margin));
        Some((sheet.image.as_ref()?, corner, self.tile_size))
    }
}

impl Sheet {
    pub fn place_of(&self, id: u32) -> UVec2 {
        UVec2::new(id % self.columns, id / self.columns)
    }
}
