//! What stops a moving box.
//!
//! The level compiler has grown the walls by each of three box sizes, so moving a box is moving a
//! point through one of three trees, a hull. An [`Obstacle`] picks the hull for a brush model,
//! or grows another entity's box in the same way. The [`Area`] finds the few entities that are
//! near enough to try.

mod area;
mod hull;
mod lowest;
mod obstacle;
mod precedence;

pub use area::{Area, AreaGrids, AreaLink, Role};
use hull::Hull;
pub use hull::Trace;
pub use lowest::Lowest;
pub use obstacle::{Obstacle, Sweep};
