//! Reliable and unreliable messages over datagrams (`net_dgrm.c`).
//!
//! A reliable message goes in fragments, one at a time, each sent until it is acknowledged. An
//! unreliable message is one datagram. Each direction numbers the two kinds separately, from 0.

use core::fmt;
use core::time::Duration;

use heapless::{Vec, VecView};

use crate::header::{ACKNOWLEDGEMENT, CONTROL, FRAGMENT, LAST_FRAGMENT, UNRELIABLE, header, split};
use crate::{Delivery, Outbox};

/// The most that is sent in one datagram, which every engine takes. Longer ones are received.
pub const MAX_PAYLOAD_BYTES: usize = 1024;
const RESEND_AFTER: Duration = Duration::from_secs(1);
const GIVE_UP_AFTER: Duration = Duration::from_secs(300);

/// A way to send datagrams to one peer.
pub trait Link {
    /// Sends a datagram. One that cannot be sent counts as lost.
    fn send(&mut self, datagram: &[u8]);
}

/// Why a channel cannot go on. It reads on from the peer's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NetError {
    /// A datagram is not in NetQuake's format.
    Malformed,
    /// A reliable message is longer than there is room for.
    TooLong,
    /// Nothing has come for five minutes.
    TimedOut,
}

impl fmt::Display for NetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Malformed => "sent a packet that makes no sense",
            Self::TooLong => "sent too long a message",
            Self::TimedOut => "has stopped answering",
        })
    }
}

/// One end of a connection, which sends reliable messages of up to `OUT` bytes and receives those of
/// up to `IN`. Times are from any one moment.
///
/// Append messages through [`Outbox`], call [`Channel::transmit`] once a tick, and give
/// [`Channel::receive`] each datagram from the peer.
pub struct Channel<const OUT: usize, const IN: usize> {
    reliable: Vec<u8, OUT>,
    /// How much of `reliable` the peer has acknowledged.
    acknowledged: usize,
    /// When the fragment that starts there was last sent, if the message is on its way.
    sent_at: Option<Duration>,
    unreliable: Vec<u8, MAX_PAYLOAD_BYTES>,
    /// The fragments that have come of the peer's reliable message.
    incoming: Vec<u8, IN>,
    /// Whether `incoming` is whole, and has been handed over.
    is_delivered: bool,
    outbound: Sequence,
    inbound: Sequence,
    heard_at: Duration,
}

/// The numbers of the next datagrams in one direction.
#[derive(Clone, Copy)]
struct Sequence {
    fragment: u32,
    unreliable: u32,
}

/// Whether a number has been passed, given that numbers wrap.
fn is_before(number: u32, next: u32) -> bool {
    (number.wrapping_sub(next) as i32) < 0
}

fn send(link: &mut impl Link, flags: u16, number: u32, payload: &[u8]) {
    let mut datagram = Vec::<u8, { 8 + MAX_PAYLOAD_BYTES }>::from(header(flags, 4 + payload.len()));
    datagram.extend(number.to_be_bytes().into_iter().chain(payload.iter().copied()));
    link.send(&datagram);
}

impl<const OUT: usize, const IN: usize> Channel<OUT, IN> {
    /// A channel that has just been set up.
    pub const fn new(now: Duration) -> Self {
        const START: Sequence = Sequence { fragment: 0, unreliable: 0 };
        Self {
            reliable: Vec::new(),
            acknowledged: 0,
            sent_at: None,
            unreliable: Vec::new(),
            incoming: Vec::new(),
            is_delivered: false,
            outbound: START,
            inbound: START,
            heard_at: now,
        }
    }

    /// Sends what has been appended, and sends again a fragment that seems to be lost.
    pub fn transmit(&mut self, now: Duration, link: &mut impl Link) -> Result<(), NetError> {
        if now.saturating_sub(self.heard_at) > GIVE_UP_AFTER {
            return Err(NetError::TimedOut);
        }
        let is_due = self.sent_at.is_none_or(|then| now.saturating_sub(then) >= RESEND_AFTER);
        if is_due && !self.reliable.is_empty() {
            self.send_fragment(now, link);
        }
        if !self.unreliable.is_empty() {
            send(link, UNRELIABLE, self.outbound.unreliable, &self.unreliable);
            self.outbound.unreliable = self.outbound.unreliable.wrapping_add(1);
            self.unreliable.clear();
        }
        Ok(())
    }

    /// Takes a datagram from the peer, and gives the message that it completes, if any.
    pub fn receive<'a>(
        &'a mut self,
        datagram: &'a [u8],
        now: Duration,
        link: &mut impl Link,
    ) -> Result<Option<&'a [u8]>, NetError> {
        let (flags, body) = split(datagram)?;
        // A request to connect, or its answer, may come again long after the first.
        if flags == CONTROL {
            return Ok(None);
        }
        let (&number, payload) = body.split_first_chunk().ok_or(NetError::Malformed)?;
        let number = u32::from_be_bytes(number);
        self.heard_at = now;
        match flags {
            UNRELIABLE if is_before(number, self.inbound.unreliable) => Ok(None),
            UNRELIABLE => {
                self.inbound.unreliable = number.wrapping_add(1);
                Ok(Some(payload))
            }
            ACKNOWLEDGEMENT => {
                if self.sent_at.is_some() && number == self.outbound.fragment {
                    self.next_fragment(now, link);
                }
                Ok(None)
            }
            FRAGMENT | LAST_FRAGMENT => {
                // A fragment that comes again shows that its acknowledgement was lost.
                send(link, ACKNOWLEDGEMENT, number, &[]);
                if number != self.inbound.fragment {
                    return Ok(None);
                }
                self.inbound.fragment = number.wrapping_add(1);
                if core::mem::replace(&mut self.is_delivered, flags == LAST_FRAGMENT) {
                    self.incoming.clear();
                }
                self.incoming.extend_from_slice(payload).or(Err(NetError::TooLong))?;
                Ok(self.is_delivered.then_some(&self.incoming))
            }
            _ => Err(NetError::Malformed),
        }
    }

    fn send_fragment(&mut self, now: Duration, link: &mut impl Link) {
        let rest = &self.reliable[self.acknowledged..];
        let flags = if rest.len() <= MAX_PAYLOAD_BYTES { LAST_FRAGMENT } else { FRAGMENT };
        send(link, flags, self.outbound.fragment, &rest[..rest.len().min(MAX_PAYLOAD_BYTES)]);
        self.sent_at = Some(now);
    }

    fn next_fragment(&mut self, now: Duration, link: &mut impl Link) {
        self.outbound.fragment = self.outbound.fragment.wrapping_add(1);
        self.acknowledged += MAX_PAYLOAD_BYTES;
        if self.acknowledged < self.reliable.len() {
            self.send_fragment(now, link);
        } else {
            self.reliable.clear();
            (self.acknowledged, self.sent_at) = (0, None);
        }
    }
}

impl<const OUT: usize, const IN: usize> Outbox for Channel<OUT, IN> {
    fn buffer(&mut self, delivery: Delivery) -> Option<&mut VecView<u8>> {
        match delivery {
            Delivery::Reliable if self.sent_at.is_some() => None,
            Delivery::Reliable => Some(&mut self.reliable),
            Delivery::Unreliable => Some(&mut self.unreliable),
        }
    }
}
