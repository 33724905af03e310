//! Reliable and unreliable messages over datagrams (`net_dgrm.c`).
//!
//! A reliable message goes in fragments, one at a time, each sent until it is acknowledged. An
//! unreliable message is one datagram. Each direction numbers the two kinds separately, from 0.

use core::fmt;

use heapless::Vec;

use crate::header::{ACKNOWLEDGEMENT, CONTROL, FRAGMENT, LAST_FRAGMENT, UNRELIABLE, header, split};
use crate::{Delivery, Millis};

/// The most of a reliable message that is sent in one datagram, which every engine takes. Longer
/// fragments are received.
pub const FRAGMENT_BYTES: usize = 1024;
/// The longest unreliable message that is sent. No link has to split it.
pub const MAX_UNRELIABLE_BYTES: usize = 1400;

/// The least and the most that a fragment waits before it is sent again.
const RESEND_MILLIS: [Millis; 2] = [80, 1000];

/// A way to send datagrams to one peer.
pub trait Link {
    /// Sends a datagram. One that cannot be sent counts as lost.
    fn send(&mut self, datagram: &[u8]);
}

/// Why a channel cannot go on. Its text is meant to follow the peer's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NetError {
    /// A datagram is not in NetQuake's format.
    Malformed,
    /// A reliable message is longer than there is room for.
    TooLong,
}

impl fmt::Display for NetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Malformed => "sent a packet that makes no sense",
            Self::TooLong => "sent too long a message",
        })
    }
}

/// One end of a connection. Its owner keeps two buffers for it, and lends the same ones to each call:
/// `outgoing` has the reliable message that is on its way, and `incoming` gathers the peer's.
#[derive(Clone, Copy)]
pub struct Channel {
    /// How long the message in `outgoing` is, and how much of it the peer has acknowledged.
    len: usize,
    acknowledged: usize,
    /// When the first unacknowledged fragment was last sent, and how many times it has been.
    fragment_sent_at: Millis,
    tries: u32,
    /// How much has come of the peer's message.
    gathered: usize,
    outbound: Sequence,
    inbound: Sequence,
    round_trip: Option<Millis>,
    /// When the peer was last heard, or else when the channel was made.
    pub heard_at: Millis,
    /// When a message was last sent.
    pub sent_at: Millis,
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

fn send(link: &mut dyn Link, flags: u16, number: u32, payload: &[u8]) {
    let mut datagram = Vec::<u8, { 8 + MAX_UNRELIABLE_BYTES }>::new();
    let parts = [&header(flags, 4 + payload.len()), &number.to_be_bytes(), payload];
    if parts.into_iter().all(|part| datagram.extend_from_slice(part).is_ok()) {
        link.send(&datagram);
    }
}

impl Channel {
    /// A channel that has just been set up.
    pub const fn new(now: Millis) -> Self {
        const START: Sequence = Sequence { fragment: 0, unreliable: 0 };
        Self {
            len: 0,
            acknowledged: 0,
            fragment_sent_at: now,
            tries: 0,
            gathered: 0,
            outbound: START,
            inbound: START,
            round_trip: None,
            heard_at: now,
            sent_at: now,
        }
    }

    /// Whether no reliable message is on its way.
    pub fn is_free(&self) -> bool {
        self.len == 0
    }

    /// How long a fragment and its acknowledgement have lately taken.
    pub fn round_trip(&self) -> Option<Millis> {
        self.round_trip
    }

    /// Has a channel that is free send the first `len` bytes of `outgoing`.
    pub fn begin_reliable(&mut self, len: usize) {
        (self.len, self.acknowledged, self.tries) = (len, 0, 0);
    }

    /// Sends a fragment that is new, or that seems to be lost.
    pub fn transmit(&mut self, outgoing: &[u8], now: Millis, link: &mut dyn Link) {
        let [least, most] = RESEND_MILLIS;
        let wait = self.round_trip.map_or(most / 2, |time| time + time / 2 + least / 2);
        // A peer that stays silent is asked less and less often.
        let wait = (wait.max(least) << (self.tries / 2).min(4)).min(most);
        if !self.is_free() && (self.tries == 0 || now.saturating_sub(self.fragment_sent_at) >= wait)
        {
            let rest = &outgoing[self.acknowledged..self.len];
            let flags = if rest.len() <= FRAGMENT_BYTES { LAST_FRAGMENT } else { FRAGMENT };
            send(link, flags, self.outbound.fragment, &rest[..rest.len().min(FRAGMENT_BYTES)]);
            self.tries += 1;
            (self.fragment_sent_at, self.sent_at) = (now, now);
        }
    }

    /// Sends a message of up to [`MAX_UNRELIABLE_BYTES`], once.
    pub fn send_unreliable(&mut self, message: &[u8], now: Millis, link: &mut dyn Link) {
        send(link, UNRELIABLE, self.outbound.unreliable, message);
        (self.outbound.unreliable, self.sent_at) = (self.outbound.unreliable.wrapping_add(1), now);
    }

    /// Takes a datagram from the peer, and gives the message that it completes, if any.
    pub fn receive<'a>(
        &mut self,
        datagram: &'a [u8],
        incoming: &'a mut [u8],
        now: Millis,
        link: &mut dyn Link,
    ) -> Result<Option<(Delivery, &'a [u8])>, NetError> {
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
                Ok(Some((Delivery::Unreliable, payload)))
            }
            ACKNOWLEDGEMENT => {
                if !self.is_free() && self.tries > 0 && number == self.outbound.fragment {
                    self.next_fragment(now);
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
                let whole = self.gather(payload, flags == LAST_FRAGMENT, incoming)?;
                Ok(whole.map(|message| (Delivery::Reliable, message)))
            }
            _ => Err(NetError::Malformed),
        }
    }

    fn gather<'a>(
        &mut self,
        fragment: &'a [u8],
        is_last: bool,
        incoming: &'a mut [u8],
    ) -> Result<Option<&'a [u8]>, NetError> {
        if is_last && self.gathered == 0 {
            return Ok(Some(fragment));
        }
        let end = self.gathered + fragment.len();
        incoming.get_mut(self.gathered..end).ok_or(NetError::TooLong)?.copy_from_slice(fragment);
        self.gathered = if is_last { 0 } else { end };
        Ok(is_last.then_some(&incoming[..end]))
    }

    fn next_fragment(&mut self, now: Millis) {
        // After a second try, nobody can tell which was answered.
        if self.tries == 1 {
            let time = now.saturating_sub(self.fragment_sent_at);
            self.round_trip = Some(self.round_trip.map_or(time, |mean| (3 * mean + time + 2) / 4));
        }
        self.outbound.fragment = self.outbound.fragment.wrapping_add(1);
        (self.acknowledged, self.tries) = (self.acknowledged + FRAGMENT_BYTES, 0);
        if self.acknowledged >= self.len {
            self.begin_reliable(0);
        }
    }
}
