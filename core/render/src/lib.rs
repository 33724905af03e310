//! A [`Scene`] and a [`Canvas`] in, a picture out. Internal: programs use `temblor-engine`.
//!
//! - `cook` turns textures, levels, models and sprites into the form that the GE reads in place,
//!   and `load` spreads that work over a level's loading.
//! - `light` works out lightmaps, and the light on a model.
//! - `sight` finds what is in view, for both renderers.
//! - `atmosphere` and `skybox` are what a level's keys ask for: fog, clear water and a sky box.
//! - `decals` fits marks and shadows to a level's faces.
//! - `cells` casts rays through a world of square cells, which both can draw in place of a level.
//! - `span` draws in software, in the game's 256 colours.
//! - `ge` writes each frame's display list, in the Graphics Engine's own command words.
//!
//! It may use `temblor-level`, `temblor-protocol`, `temblor-resources` and the crates that those do.

#![no_std]
#![forbid(unsafe_code)]

mod atmosphere;
mod canvas;
mod cells;
mod cook;
mod decals;
mod ge;
mod light;
mod load;
mod palette;
mod pictures;
mod polygon;
mod renderer;
mod scene;
mod sight;
mod skybox;
mod span;
mod warning;

pub use canvas::{Canvas, GLYPH, Image};
pub use cells::{
    Air, Billboard, CELL_HEIGHT, CellBox, CellEye, CellScene, MAX_TILES, Patch, PreparedCells,
    Sighting, TILE_SIDE, Tile,
};
pub use ge::{SCREEN_STRIDE, VRAM_ADDRESS};
pub use load::Progress;
pub use pictures::CachedImage;
pub use renderer::{Drawn, Method, Renderer};
pub use scene::{
    Camera, Entity, Extras, FogSetting, LevelScene, Light, Look, MAX_LIGHTS, MAX_STYLES, Mark,
    Particle, Rect, SCREEN_HEIGHT, SCREEN_WIDTH, Scene, Stain,
};
pub use span::{Indexed, MAX_SPAN_SIZE, span_memory};
pub use warning::Warning;
