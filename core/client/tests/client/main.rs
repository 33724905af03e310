//! The client, driven by messages and seen through its scenes, its sound and its moves.

mod controls;
mod demos;
mod effects;
mod entities;
mod hud;
mod rig;
mod view;
mod wheel;
