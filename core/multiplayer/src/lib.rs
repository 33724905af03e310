//! Joins a server or a client to other machines. Internal: programs use `temblor-engine`.
//!
//! - The [`Socket`] is the platform's network, for as long as the player hosts, searches or joins.
//! - [`Guests`] lets other machines into this one's game, and answers their queries.
//! - A [`Remote`] is the game of another machine, which this one joins.
//!
//! Their buffers are set aside from the cache, so a game that is played alone pays nothing for them. The calls
//! that take a `scratch` need 64,000 bytes of it, and leave it empty.
//!
//! It may use `temblor-net`, `temblor-server`, `temblor-client` and the crates that those do.

#![no_std]
#![forbid(unsafe_code)]

mod admission;
mod error;
mod guests;
mod limiter;
mod peer;
mod queries;
mod remote;
mod signon_log;
mod socket;
mod variables;

pub use admission::Identity;
pub use error::{JoinError, JoinFailure, SocketError};
pub use guests::Guests;
pub use remote::{Recipient, Remote};
pub use socket::{Socket, Traffic};
pub use variables::Var;
