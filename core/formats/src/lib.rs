//! Checked views of Quake's files. Internal: programs use `temblor-engine`.
//!
//! Each module reads one format from borrowed bytes and checks it once, so that nothing which uses
//! the view can fail or panic afterwards. Nothing here opens a file or allocates: the crate may
//! use only `temblor-base`.

#![no_std]
#![forbid(unsafe_code)]

pub mod animation;
pub mod bitmap;
pub mod bsp;
mod cursor;
pub mod demo;
pub mod entities;
mod error;
pub mod localisation;
pub mod mdl;
mod normals;
pub mod pak;
pub mod picture;
pub mod progs;
pub mod sprite;
pub mod wad;
pub mod wav;
pub mod zip;

pub use error::FormatError;
pub use normals::NORMALS;
