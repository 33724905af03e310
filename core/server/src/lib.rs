//! Temblor's game server: it runs a level's QuakeC and physics, and tells its clients what happens.
//! Internal: programs use `temblor-engine`.
//!
//! [`Server`] is all that the engine sees. Each of its calls opens the level's tables as a `Game`,
//! which is what QuakeC can reach, a `Physics` and a `Sender`. The work is shared among these:
//!
//! - `level`: loading, the lists of models and sounds, and spawning from the level's text.
//! - `entities` and `space`: which entities exist, where they are, and what they run into.
//! - `physics`: one tick of every kind of movement. A player's is `temblor-movement`'s.
//! - `nav`: the graph of where a body can go, and routes over it for bots.
//! - `builtins`: the functions that QuakeC calls.
//! - `players`: their connections, how they join and leave, and their moves and commands.
//! - `send`: what each of their clients is told.
//! - `save`: saved games.
//!
//! It may use `temblor-base`, `-formats`, `-protocol`, `-net`, `-movement`, `-console`, `-level`, `-resources`, `-storage`,
//! `-shared` and `-quakec`.

#![no_std]
#![forbid(unsafe_code)]

mod builtins;
mod clock;
mod entities;
mod error;
mod extras;
mod game;
mod inspect;
mod level;
mod nav;
mod physics;
mod players;
mod save;
mod send;
mod server;
mod space;
mod variables;

pub use builtins::Tallies;
pub use error::{Problem, ServerError};
pub use level::{MAX_ENTITIES, Progress};
pub use players::{COMMANDS, ClientId, Departure, Handler, host_name, set_identity};
pub use save::{Refusal, SaveFault};
pub use server::{Arrival, LocalLink, Restore, Server, Standing};
pub use variables::Var;
