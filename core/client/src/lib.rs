//! Messages in, a scene and sounds out. Internal: programs use `temblor-engine`.
//!
//! The [`Client`] learns of the game only from a server's bytes, be they live or from a [`Demo`].
//!
//! | When | Live play | Demo |
//! | --- | --- | --- |
//! | A game starts | [`Client::load_pictures`] | the same |
//! | Play starts | [`Client::connect`], [`Client::connect_as_guest`] | [`Demo::open`] |
//! | Each tick | [`Client::steer`], [`Client::send`], [`Client::receive`] | |
//! | Each frame | | [`Demo::feed`] |
//! | Each frame in [`SignonPhase::Loading`] | [`Client::load_step`] | the same |
//! | Each frame in [`SignonPhase::Playing`] | [`Client::advance`], [`Client::scene`], [`Client::draw_hud`] | the same |
//!
//! - `link` has the handshake, and what waits to go to the server.
//! - `receive` applies messages to the `status`, the `entities` and the `effects`.
//! - In each `frame`, `view` places the eye and the weapon, and `hud` draws over them, or else the game's own `script`.
//! - `controls` turns buttons, mouse and sticks into a move, unless the weapon `wheel` has them.
//! - `guest` makes up for the delays of a server on another machine.
//! - A [`Recorder`] makes a demo of live play.
//!
//! It may use `temblor-movement`, `temblor-net`, `temblor-render`, `temblor-sound`, `temblor-quakec` and the crates that those do.

#![no_std]
#![forbid(unsafe_code)]

mod between;
mod blend;
mod client;
mod clock;
mod commands;
mod controls;
mod demo;
mod effects;
mod entities;
mod error;
mod frame;
mod guest;
mod hud;
mod link;
mod precache;
mod receive;
mod recorder;
mod script;
mod sky_and_fog;
mod status;
mod styles;
mod table;
mod variables;
mod view;
mod wheel;

pub use between::Between;
pub use client::{Client, Host};
pub use clock::Feed;
pub use commands::{BUTTONS, COMMANDS, Handler};
pub use controls::{Action, Controls, Steering};
pub use demo::Demo;
pub use error::{ClientError, ScriptFault};
pub use guest::Corrections;
pub use link::SignonPhase;
pub use recorder::Recorder;
pub use variables::{DEPARTURES, Var};
