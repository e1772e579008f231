//! What a tile set says of one tile, and how a file keeps that.

use std::sync::Arc;

use glam::{DVec2, U16Vec2};
use pyssel_scene::{Color, Symbol, Typed, Value};

use super::TerrainPart;

/// Every place in a sheet is a tile. Only one that differs from the default is written down.
#[derive(Debug, Clone, PartialEq)]
pub struct Tile {
    /// How many columns and rows of the sheet its picture takes.
    pub span: U16Vec2,
    /// The point of its picture that lies on the cell's centre, and that it turns about. With none,
    /// the picture stands on the middle of the cell's bottom edge.
    pub origin: Option<DVec2>,
    pub tint: Color,
    /// Added to the layer's.
    pub z_index: i32,
    /// How far below the cell's centre the point is by which it is sorted.
    pub y_sort_origin: f64,
    pub collision: Collision,
    /// Whether it holds up only what comes from above.
    pub one_way: bool,
    /// What touching it takes from a body's health.
    pub damage: f64,
    /// How often it is chosen among its variants, and when scattered.
    pub weight: f64,
    pub terrain: Option<TerrainPart>,
    /// Further terrains that it shows, if it is where they meet.
    pub blends: Vec<TerrainPart>,
    /// The tiles that it shows in turn, if it is animated.
    pub frames: Vec<AnimationFrame>,
    /// A game's own values.
    pub data: Vec<(Symbol, Value)>,
    /// What could not be understood, which is written back as it was.
    pub unread: Vec<Value>,
}

#[derive(Debug, Clone, PartialEq, Default)]
pub enum Collision {
    #[default]
    None,
    /// The whole cell.
    Solid,
    /// Ground whose height at each side is a part of the cell's, from 0 to 1.
    Slope { left: f64, right: f64 },
    /// In pixels from the top left corner of the tile's picture.
    Polygons(Vec<Vec<DVec2>>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct AnimationFrame {
    /// `None` for the tile's own.
    pub source: Option<u16>,
    pub atlas: U16Vec2,
    pub seconds: f64,
}

impl Default for Tile {
    fn default() -> Self {
        Self::PLAIN
    }
}

impl Tile {
    pub const PLAIN: Self = Self {
        span: U16Vec2::ONE,
        origin: None,
        tint: Color::WHITE,
        z_index: 0,
        y_sort_origin: 0.0,
        collision: Collision::None,
        one_way: false,
        damage: 0.0,
        weight: 1.0,
        terrain: None,
        blends: Vec::new(),
        frames: Vec::new(),
        data: Vec::new(),
        unread: Vec::new(),
    };

    pub fn datum(&self, name: &str) -> Option<&Value> {
        self.data.iter().find(|(own, _)| own.name() == name).map(|(_, value)| value)
    }

    /// Its terrain, and those that it blends with that.
    pub fn terrains(&self) -> impl Iterator<Item = &TerrainPart> {
        self.terrain.iter().flat_map(|first| [first].into_iter().chain(&self.blends))
    }

    /// The column and row that an entry of a source's `tiles` starts with.
    pub(super) fn place_of(entry: &[Value]) -> Option<U16Vec2> {
        pair(entry.get(..2)?)
    }

    /// From `column row :key value …`.
    pub(super) fn read(entry: &[Value]) -> Self {
        let mut tile = Self::PLAIN;
        for option in entry[2..].chunks(2) {
            if !matches!(option, [Value::Symbol(key), value] if tile.set(key.name(), value).is_some())
            {
                tile.unread.extend_from_slice(option);
            }
        }
        tile
    }

    fn set(&mut self, key: &str, value: &Value) -> Option<()> {
        let items = if let Value::List(items) = value { &items[..] } else { &[] };
        match (key, value) {
            ("span", _) => self.span = pair(items).filter(|span| span.min_element() > 0)?,
            ("origin", Value::Vector(origin)) => self.origin = Some(*origin),
            ("tint", Value::Color(tint)) => self.tint = *tint,
            ("z-index", Value::Integer(z)) => self.z_index = (*z).try_into().ok()?,
            ("y-sort-origin", _) => self.y_sort_origin = value.as_real()?,
            ("solid", Value::True) => self.collision = Collision::Solid,
            ("solid", Value::Nil) => {}
            ("slope", _) => {
                let height = |index: usize| items.get(index)?.as_real().map(|h| h.clamp(0.0, 1.0));
                self.collision = Collision::Slope { left: height(0)?, right: height(1)? };
            }
            ("polygon", _) => match (&mut self.collision, Vec::from_value(value.clone())?) {
                (Collision::Polygons(earlier), corners) => earlier.push(corners),
                (other, corners) => *other = Collision::Polygons(vec![corners]),
            },
            ("one-way", Value::True | Value::Nil) => self.one_way = !value.is_nil(),
            ("damage", _) => self.damage = value.as_real()?,
            ("weight", _) => self.weight = value.as_real().filter(|weight| *weight >= 0.0)?,
            ("terrain", _) if self.terrain.is_some() => self.blends.push(TerrainPart::read(items)?),
            ("terrain", _) => self.terrain = Some(TerrainPart::read(items)?),
            ("frames", Value::List(_)) => {
                let frame = |three: &[Value]| {
                    let seconds = three.get(2)?.as_real().filter(|seconds| *seconds > 0.0)?;
                    Some(AnimationFrame { source: None, atlas: pair(&three[..2])?, seconds })
                };
                self.frames = items.chunks(3).map(frame).collect::<Option<_>>()?;
            }
            ("frame-sources", _) if items.len() == self.frames.len() => {
                let sources = Vec::<Option<u16>>::from_value(value.clone())?;
                self.frames.iter_mut().zip(sources).for_each(|(frame, id)| frame.source = id);
            }
            ("data", Value::List(_)) => {
                let datum = |two: &[Value]| match two {
                    [Value::Symbol(name), value] => Some((*name, value.clone())),
                    _ => None,
                };
                self.data = items.chunks(2).map(datum).collect::<Option<_>>()?;
            }
            _ => return None,
        }
        Some(())
    }

    /// As an entry of a source's `tiles`.
    pub fn write(&self, at: U16Vec2) -> Vec<Value> {
        let list = |items: Vec<Value>| Value::List(Arc::from(items));
        let numbers = |at: U16Vec2| at.to_array().map(|part| Value::Integer(part.into())).to_vec();
        let frames = self.frames.iter().flat_map(|frame| {
            numbers(frame.atlas).into_iter().chain([Value::Double(frame.seconds)])
        });
        let data = self.data.iter().flat_map(|(name, value)| [name.to_value(), value.clone()]);
        let polygons = if let Collision::Polygons(all) = &self.collision { &all[..] } else { &[] };
        let sources: Vec<_> = self.frames.iter().map(|frame| frame.source).collect();
        let shape = [
            (self.span != U16Vec2::ONE).then(|| ("span", list(numbers(self.span)))),
            self.origin.map(|origin| ("origin", Value::Vector(origin))),
            (self.tint != Color::WHITE).then_some(("tint", Value::Color(self.tint))),
            (self.z_index != 0).then_some(("z-index", Value::Integer(self.z_index.into()))),
            (self.y_sort_origin != 0.0)
                .then_some(("y-sort-origin", Value::Double(self.y_sort_origin))),
            match &self.collision {
                Collision::None | Collision::Polygons(_) => None,
                Collision::Solid => Some(("solid", Value::True)),
                Collision::Slope { left, right } => Some(("slope", vec![*left, *right].to_value())),
            },
        ];
        let qualities = [
            self.one_way.then_some(("one-way", Value::True)),
            (self.damage != 0.0).then_some(("damage", Value::Double(self.damage))),
            (self.weight != 1.0).then_some(("weight", Value::Double(self.weight))),
        ];
        let rest = [
            (!self.frames.is_empty()).then(|| ("frames", list(frames.collect()))),
            sources.iter().any(Option::is_some).then(|| ("frame-sources", sources.to_value())),
            (!self.data.is_empty()).then(|| ("data", list(data.collect()))),
        ];
        let options = (shape.into_iter().flatten())
            .chain(polygons.iter().map(|corners| ("polygon", corners.to_value())))
            .chain(qualities.into_iter().flatten())
            .chain(self.terrains().map(|part| ("terrain", list(part.write()))))
            .chain(rest.into_iter().flatten());
        let options = options.flat_map(|(key, value)| [Symbol::keyword(key).to_value(), value]);
        numbers(at).into_iter().chain(options).chain(self.unread.iter().cloned()).collect()
    }
}

fn pair(values: &[Value]) -> Option<U16Vec2> {
    let [Value::Integer(x), Value::Integer(y)] = *values else { return None };
    Some(U16Vec2::new(x.try_into().ok()?, y.try_into().ok()?))
}
