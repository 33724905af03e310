//! What stops a moving box.
//!
//! The level compiler has grown the walls by each of three box sizes, so moving a box is moving a
//! point through one of three trees, a hull. An [`Obstacle`] picks the hull for a brush model,
//! or grows another entity's box in the same way. The [`AreaTree`] finds the few entities that are
//! near enough to try.

mod area;
mod hull;
mod obstacle;

pub use area::{AreaLink, AreaTree, Role};
use hull::Hull;
pub use hull::Trace;
pub use obstacle::{Obstacle, Sweep};
