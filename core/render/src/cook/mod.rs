//! Turns a game's files into the form that the GE reads in place.
//!
//! A level's textures and geometry are cooked once, into its arena or VRAM. Models and sprites are
//! cooked into the cache. Each is kept in its folder's store, and fetched from there the next time.

mod alias;
mod atlas;
mod colours;
mod entry;
mod goldsrc;
mod image;
mod level;
mod materials;
mod resample;
mod skin;
mod sprite;
mod strips;
mod surfaces;
mod texture;
mod wads;

pub(crate) use alias::{CookedAlias, Mesh, SHORT_EDGE};
pub(crate) use atlas::{Atlas, PAGE_SIDE};
pub(crate) use colours::ColouredLight;
pub(crate) use goldsrc::{shrink_to_fit, texture_room};
pub(crate) use image::{cook_image, plan_image};
pub(crate) use level::{CookedLevel, LevelCook, LevelOrder};
pub(crate) use materials::{Finish, Material, chequer};
pub(crate) use resample::{Blender, Colours, Usage};
pub(crate) use sprite::{CookedCel, CookedSprite};
pub(crate) use strips::triangles;
pub(crate) use surfaces::{LIGHT_STEPS, LIQUID_PERIOD, Surface, TEXEL_STEPS, WorldVertex};
pub(crate) use texture::{Texture, swizzle, swizzled_offset};
pub(crate) use wads::{read_materials, read_texture_header, with_directory, with_home};
