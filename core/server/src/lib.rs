//! Temblor's game server: it runs a level's QuakeC and physics, and tells the client what happens.
//! Internal: programs use `temblor-engine`.
//!
//! [`Server`] is all that the engine sees. Each of its calls opens the level's tables as a `Game`,
//! whose work is shared among these:
//!
//! - `level`: loading, the lists of models and sounds, and spawning from the level's text.
//! - `entities` and `space`: which entities exist, where they are, and what they run into.
//! - `physics`: one tick of every kind of movement.
//! - `nav`: the graph of where a body can go, and routes over it for bots.
//! - `builtins`: the functions that QuakeC calls.
//! - `net`: the players, their commands, and the protocol's messages both ways.
//! - `save`: saved games.
//!
//! It may use `temblor-base`, `-formats`, `-console`, `-world` and `-quakec`.

#![no_std]
#![forbid(unsafe_code)]

mod builtins;
mod clock;
mod entities;
mod error;
mod extras;
mod game;
mod level;
mod nav;
mod net;
mod physics;
mod save;
mod server;
mod space;
mod variables;

pub use builtins::Tallies;
pub use error::{Problem, ServerError};
pub use level::{MAX_ENTITIES, Progress};
pub use net::{COMMANDS, Handler};
pub use save::{Refusal, SaveFault};
pub use server::{Arrival, Restore, Server};
pub use variables::Var;
