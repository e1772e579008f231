//! Painting tile layers, and setting up their tile sets.

mod paint;
mod places;
mod sets;
mod stamp;

pub use paint::Paint;
pub use places::{CellBox, Flood, MOST_CELLS, flood, line};
pub use sets::TileLayer;
pub use stamp::TileStamp;
