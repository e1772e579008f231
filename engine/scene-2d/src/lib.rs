//! 2D nodes, and the draw lists that they make. Nothing here touches a GPU.
//!
//! ```text
//! draw(canvas) ──▶ Picture ──▶ Stage ── draw_viewport ──▶ Frame ──▶ pyssel-render
//! per change       tessellated  placed, indexed            culled, batched
//! ```

// The derives write `::pyssel::…`, as they must in a game.
extern crate self as pyssel;

mod audio;
mod behaviours;
mod draw;
mod frame;
mod geometry;
mod nodes;
mod physics;
mod stage;
mod text;
mod texture;
mod tiles;
mod viewport;

pub use audio::{AudioPlayer, Mixer, Sound, Speaker, Tone, TreeAudio, Voice};
pub use behaviours::{
    Actor, Chase, Checkpoint, Controller, Counter, CounterStyle, Death, Door, Health, HitBox,
    LevelExit, Movement, MovingPlatform, Patrol, Pickup, PlatformerController, RouteMode, Spawner,
    Switch, SwitchKind, TopDownController,
};
pub use draw::{Canvas, DrawHook, GuideHit, Paint};
pub use frame::{Batch, Frame, PlacedText, Sprite, Vertex};
pub use geometry::{Rect, View};
pub use lyon;
pub use nodes::*;
pub use physics::{
    AnimatableBody2D, Area2D, CharacterBody2D, CollisionCapsule2D, CollisionCircle2D,
    CollisionObject2D, CollisionPolygon2D, CollisionRectangle2D, CollisionShape2D, MotionMode,
    RayCast2D, RigidBody2D, StaticBody2D, layers,
};
use pyssel_scene::Registry;
pub use stage::{Stage, Viewpoint};
pub use text::{DEFAULT_FONT, Font, Glyph, GlyphImage, ShapedText, TextStyle, Typeface};
pub use texture::{Image, Texture};
pub use tiles::{
    AnimationFrame, Catalog, Collision, Mask, Sheet, StaggerAxis, StaggerIndex, Terrain,
    TerrainKind, TerrainLayout, TerrainPart, Tile, TileAnchor, TileGrid, TileMapLayer, TileOrder,
    TileOutline, TilePicture, TileSet, TileShape, TileSource, chance_at, choose_by_weight,
};
pub use viewport::Tree2D;

/// The engine's own classes and file types. A game adds its own to it.
pub fn registry() -> Registry {
    let families = [
        nodes::register,
        tiles::register,
        audio::register,
        physics::register,
        behaviours::register,
    ];
    let base = Registry::default()
        .with_file_type(Texture::file_type())
        .with_file_type(Font::file_type())
        .with_placeholder::<Node2D>();
    families.into_iter().fold(base, |registry, register| register(registry))
}

#[doc(hidden)]
pub mod __derive {
    pub use pyssel_scene::__derive::*;

    pub use crate::DrawHook;
}
