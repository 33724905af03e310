//! A [`Scene`] and a [`Canvas`] in, a picture out. Internal: programs use `temblor-engine`.
//!
//! - `cook` turns textures, levels, models and sprites into the form that the GE reads in place,
//!   and `load` spreads that work over a level's loading.
//! - `light` works out lightmaps, and the light on a model.
//! - `ge` writes each frame's display list, in the Graphics Engine's own command words.
//!
//! It may use `temblor-base`, `temblor-formats` and `temblor-world`.

#![no_std]
#![forbid(unsafe_code)]

mod canvas;
mod cook;
mod ge;
mod light;
mod load;
mod pictures;
mod renderer;
mod scene;

pub use canvas::{Canvas, GLYPH, Image};
pub use ge::Drawn;
pub use load::Progress;
pub use pictures::CachedImage;
pub use renderer::Renderer;
pub use scene::{
    Camera, Entity, Light, Look, MAX_LIGHTS, MAX_STYLES, Particle, Rect, SCREEN_HEIGHT,
    SCREEN_WIDTH, Scene,
};
