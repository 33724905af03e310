//! A level's space. Internal: programs use `temblor-engine`.
//!
//! - [`Tables`] says where a checked BSP file is in the block, and [`Level`] is those tables at hand.
//! - [`visibility`] says what can be seen from where.
//! - [`collision`] says what stops a moving box.
//!
//! It may use `temblor-base` and `temblor-formats`.

#![no_std]
#![forbid(unsafe_code)]

pub mod collision;
mod level;
mod tables;
pub mod visibility;

pub use level::Level;
pub use tables::Tables;
