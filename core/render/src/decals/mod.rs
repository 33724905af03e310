//! Pictures that lie on a level's faces: its own, marks, which stay, and shadows, which last a frame.
//!
//! Each is a box, a [`Projector`]. The faces of the [`Ground`] that reach into it are cut to its
//! sides, and show the picture as it falls through the box. The [`Pool`] keeps the pieces of marks.

pub(crate) mod art;
mod ground;
mod pool;
mod projector;
mod statics;

pub(crate) use ground::{Body, Ground};
pub(crate) use pool::{MAX_PIECES, Outline, Piece, Pool, Tally};
pub(crate) use projector::Projector;
pub(crate) use statics::{DecalTexture, StaticDecals};
