//! Messages that wait for the end of the tick.

use heapless::{Vec, VecView};
use temblor_formats::protocol::{BufferFull, MAX_MESSAGE_BYTES, ServerMessage};
use temblor_level::visibility::Pvs;
use temblor_quakec::Entity;

use crate::game::{Game, State};

/// The bytes that can wait for each [`Audience`].
const PACKET_BYTES: usize = 8192;

/// Whom a message is for.
#[derive(Clone, Copy)]
pub(crate) enum Audience {
    /// The players who are in the level now (`MSG_BROADCAST`).
    Present,
    /// One player (`MSG_ONE`).
    One(Entity),
    /// Every player, as soon as they are in the level (`MSG_ALL`).
    All,
    /// Each player who enters the level (`MSG_INIT`).
    Arriving,
}

/// Messages end to end.
pub(crate) struct Packet {
    bytes: Vec<u8, PACKET_BYTES>,
    /// Part of a message did not fit, so that nobody could tell where the others start.
    is_torn: bool,
}

impl Packet {
    pub(super) const fn new() -> Self {
        Self { bytes: Vec::new(), is_torn: false }
    }

    pub(crate) fn add(&mut self, message: ServerMessage<'_>) -> Result<(), BufferFull> {
        message.write(&mut self.bytes)
    }

    pub(crate) fn add_part(&mut self, bytes: &[u8]) -> Result<(), BufferFull> {
        self.bytes.extend_from_slice(bytes).map_err(|_| {
            self.is_torn = true;
            BufferFull
        })
    }

    /// Appends all of it to a buffer, or nothing.
    pub(super) fn copy_to(&self, buffer: &mut VecView<u8>) -> Result<(), BufferFull> {
        buffer.extend_from_slice(self.whole()).or(Err(BufferFull))
    }

    pub(super) fn add_packet(&mut self, other: &Self) -> Result<(), BufferFull> {
        other.copy_to(&mut self.bytes)
    }

    fn whole(&self) -> &[u8] {
        if self.is_torn { &[] } else { &self.bytes }
    }

    pub(super) fn clear(&mut self) {
        self.bytes.clear();
        self.is_torn = false;
    }
}

pub(crate) struct Mail {
    pub(super) present: Packet,
    pub(super) all: Packet,
    pub(super) arriving: Packet,
    /// What the client gets from this tick.
    pub(super) outgoing: Vec<u8, MAX_MESSAGE_BYTES>,
    /// Whether `outgoing` is still the last tick's.
    is_delivered: bool,
    /// The leaves that the client may see.
    pub(super) in_sight: Pvs,
}

impl Mail {
    pub(crate) const fn new() -> Self {
        Self {
            present: Packet::new(),
            all: Packet::new(),
            arriving: Packet::new(),
            outgoing: Vec::new(),
            is_delivered: false,
            in_sight: Pvs::new(),
        }
    }

    pub(crate) fn clear(&mut self) {
        [&mut self.present, &mut self.all, &mut self.arriving].into_iter().for_each(Packet::clear);
        self.outgoing.clear();
        self.is_delivered = false;
    }

    /// Drops what the last tick delivered.
    pub(crate) fn begin_tick(&mut self) {
        if core::mem::take(&mut self.is_delivered) {
            self.outgoing.clear();
        }
    }

    pub(crate) fn deliver(&mut self) -> &[u8] {
        self.is_delivered = true;
        &self.outgoing
    }
}

impl State {
    /// Where messages for an audience wait. [`Audience::One`] must name a player.
    pub(crate) fn packet(&mut self, audience: Audience) -> &mut Packet {
        match audience {
            Audience::Present => &mut self.mail.present,
            Audience::One(player) => &mut self.players[player.index() - 1].mail,
            Audience::All => &mut self.mail.all,
            Audience::Arriving => &mut self.mail.arriving,
        }
    }
}

impl Game<'_> {
    pub(crate) fn send(&mut self, audience: Audience, message: ServerMessage<'_>) {
        let sent = self.state.packet(audience).add(message);
        self.check_sent(sent);
    }

    /// Puts a message straight into what the client gets next.
    #[inline]
    pub(super) fn send_now(&mut self, message: ServerMessage<'_>) {
        let sent = message.write(&mut self.state.mail.outgoing);
        self.check_sent(sent);
    }

    #[inline]
    pub(crate) fn check_sent(&mut self, sent: Result<(), BufferFull>) {
        if sent.is_err() {
            self.overflow("messages");
        }
    }
}
