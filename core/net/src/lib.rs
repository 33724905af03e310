//! How messages get from a server to a client and back. Internal: programs use `temblor-engine`.
//!
//! A server or a client appends its messages to an [`Outbox`], and does not know what carries them:
//!
//! - A [`Loopback`] hands them over within one program.
//! - A [`Channel`] sends them over a [`Link`] that may lose, repeat, delay and reorder datagrams, in
//!   NetQuake's format. [`Control`] datagrams set one up.
//!
//! Nothing here knows what a message means, opens a socket or reads a clock.

#![no_std]
#![forbid(unsafe_code)]

mod channel;
mod control;
mod header;
mod loopback;

pub use channel::{Channel, Link, MAX_PAYLOAD_BYTES, NetError};
pub use control::Control;
pub use loopback::Loopback;

use heapless::VecView;

/// What becomes of a message on a bad link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// It arrives once, after the reliable messages that were sent before it.
    Reliable,
    /// It may be lost, but never arrives twice or after a later unreliable message.
    Unreliable,
}

/// Where messages wait to be sent.
pub trait Outbox {
    /// The buffer to append whole messages to. There is none for reliable messages while the last
    /// ones are on their way.
    fn buffer(&mut self, delivery: Delivery) -> Option<&mut VecView<u8>>;
}
