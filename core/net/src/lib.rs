//! How messages get from a server to a client and back. Internal: programs use `temblor-engine`.
//!
//! A server or a client appends its messages to an [`Outbox`], and does not know what carries them:
//!
//! - A [`Loopback`] hands them over within one program.
//! - A [`Parcel`] goes to a [`Channel`], which sends it over a [`Link`] that may lose, repeat, delay and
//!   reorder datagrams, in NetQuake's format.
//!
//! [`Control`] datagrams set a channel up, and answer a [`Search`] for games.
//!
//! Nothing here knows what a message means, opens a socket or reads a clock. It may use `temblor-base`.

#![no_std]
#![forbid(unsafe_code)]

mod channel;
mod control;
mod header;
mod loopback;
mod rate;
mod search;

pub use channel::{Channel, FRAGMENT_BYTES, Link, MAX_UNRELIABLE_BYTES, NetError};
pub use control::{Control, FORMAT_VERSION, Offer, Player, Summary};
pub use loopback::Loopback;
pub use rate::{Allowance, Rate};
pub use search::{Found, Search};

use heapless::VecView;

/// Milliseconds, from any one moment.
pub type Millis = u64;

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

/// One tick's messages for a [`Channel`].
pub struct Parcel<'a> {
    /// There is none unless the channel [is free](Channel::is_free).
    pub reliable: Option<&'a mut VecView<u8>>,
    /// One datagram's worth.
    pub unreliable: heapless::Vec<u8, MAX_UNRELIABLE_BYTES>,
}

impl Outbox for Parcel<'_> {
    fn buffer(&mut self, delivery: Delivery) -> Option<&mut VecView<u8>> {
        match delivery {
            Delivery::Reliable => self.reliable.as_deref_mut(),
            Delivery::Unreliable => Some(&mut self.unreliable),
        }
    }
}
