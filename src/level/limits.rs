//! How large a level may be. Each limit is checked before the memory for it is spent.

pub const MAP_SIDE: u32 = 1024;
pub const CELLS: u64 = 16 * 1024 * 1024;
pub const OBJECTS: usize = 100_000;
pub const GROUP_DEPTH: usize = 32;
pub const IMAGE_SIDE: u32 = 8192;
/// The side of an image of a tank's hull or turret.
pub const TANK_IMAGE_SIDE: u32 = 1024;
pub const TANK_IMAGES: usize = 64;
pub const FILE_BYTES: usize = 64 << 20;

// The rest stop files that keep to the limits above from multiplying into too much.

/// A map with all that it refers to, or the contents of a zip.
pub const TOTAL_BYTES: usize = 256 << 20;
pub const TILESETS: usize = 256;
/// Elements and attributes in one file: enough for `OBJECTS` with several properties each.
pub const NODES: usize = 4_000_000;
/// Every cell painted with a thing, and every object besides.
pub const THINGS: usize = (MAP_SIDE * MAP_SIDE) as usize + OBJECTS;
/// What templates, tiles and routes hand down to the things that use them.
pub const COPIED_BYTES: usize = 128 << 20;
/// The images in use, and likewise the pictures cut from them.
pub const PIXELS: u64 = 2 * IMAGE_SIDE as u64 * IMAGE_SIDE as u64;
/// Any position or length, in pixels. Beyond it an `f32` cannot count single pixels.
pub const DISTANCE: f64 = 16_777_216.0;
