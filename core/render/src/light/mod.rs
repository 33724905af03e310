//! How much light falls on things.
//!
//! A level's compiler stores up to four lightmaps for each face, one for each style of light that
//! reaches it. [`Styles`] has each style's brightness now, and [`Lighting`] adds them up, with any
//! dynamic lights, for the faces where something has changed. A model takes the light of the floor
//! below it ([`FloorLightCache`]), and each of its vertices a share of that by the way it faces ([`Shades`]).

mod faces;
mod floor;
mod lightmaps;
mod mix;
mod shades;
mod styles;

pub(crate) use faces::{Lighting, STALE};
pub(crate) use floor::FloorLightCache;
pub(crate) use lightmaps::{Fifths, LightmapScratch, Lightmaps};
pub(crate) use mix::Mixer;
pub(crate) use shades::Shades;
pub(crate) use styles::Styles;
