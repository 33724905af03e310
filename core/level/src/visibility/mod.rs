//! What can be seen from where.
//!
//! The level compiler stores, for each leaf, the leaves that any point of it might see: its
//! potentially visible set, a [`Pvs`]. [`Marks`] carries that set up the tree and out to the faces
//! whenever the eye enters another leaf. Each frame, [`Marks::walk`] then visits only marked nodes
//! that are inside the [`Frustum`], nearest first.

mod frustum;
mod marks;
mod pvs;

pub use frustum::{ClipFlags, Frustum};
pub use marks::Marks;
pub use pvs::Pvs;
