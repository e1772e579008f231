//! Rust's values as a record's.

use glam::{DVec2, U16Vec2};
use pyssel_scene::{Cells, Color, Link, NodeLink, RecordId, Stored, Symbol, Typed, Value};
use pyssel_scene_2d::{Tile, TileSource};

pub trait IntoStored {
    fn stored(self) -> Stored;
}

/// Any of the engine's typed values, such as one of its choices. References become nil.
pub fn typed(value: impl Typed) -> Stored {
    value.to_value().map_refs(|_| Value::Nil)
}

/// A tile source's `tiles`.
pub fn tiles(tiles: impl IntoIterator<Item = (U16Vec2, Tile)>) -> Stored {
    let mut tiles: Vec<_> = tiles.into_iter().collect();
    tiles.sort_by_key(|(at, _)| (at.y, at.x));
    let places: Vec<_> = tiles.iter().map(|(at, _)| *at).collect();
    let mut tiles = tiles.into_iter().map(|(_, tile)| tile);
    typed(
        TileSource::default().tiles_with(places, |_, own| *own = tiles.next().unwrap_or_default()),
    )
}

/// Whether a file can hold it.
pub(crate) fn is_writable(value: &Stored) -> bool {
    match value {
        Value::List(items) => items.iter().all(is_writable),
        _ => pyssel_scene::Type::Any.conform(&mut value.clone()),
    }
}

macro_rules! typed_values {
    ($($rust:ty),*) => {$(
        impl IntoStored for $rust {
            fn stored(self) -> Stored {
                typed(self)
            }
        }
    )*};
}

typed_values!(bool, u8, u16, i32, u32, i64, f32, f64, String, Symbol, DVec2, Color, Cells);

impl IntoStored for Stored {
    fn stored(self) -> Stored {
        self
    }
}

impl IntoStored for &str {
    fn stored(self) -> Stored {
        Value::String(self.into())
    }
}

impl IntoStored for NodeLink {
    fn stored(self) -> Stored {
        Value::Ref(Link::Node(Box::new(self)))
    }
}

impl IntoStored for RecordId {
    fn stored(self) -> Stored {
        NodeLink::from(self).stored()
    }
}

impl<T: IntoStored> IntoStored for Option<T> {
    fn stored(self) -> Stored {
        self.map_or(Value::Nil, T::stored)
    }
}

impl<T: IntoStored> IntoStored for Vec<T> {
    fn stored(self) -> Stored {
        Value::List(self.into_iter().map(T::stored).collect())
    }
}
