//! The physics layers that the built-in classes start on, as bits. A project may rename them.

/// Tiles, walls, doors and platforms.
pub const WORLD: u32 = 1;
pub const PLAYER: u32 = 1 << 1;
/// Every character but the player.
pub const CHARACTERS: u32 = 1 << 2;
/// Rigid bodies.
pub const PROPS: u32 = 1 << 3;
pub const AREAS: u32 = 1 << 4;
pub const BODIES: u32 = WORLD | PLAYER | CHARACTERS | PROPS;
