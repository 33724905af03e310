//! Messages that wait for the end of the tick, or for a client's link to be free.

use bytemuck::{Pod, Zeroable};
use heapless::{Vec, VecView};
use temblor_protocol::{BufferFull, Protocol, ServerMessage, Version};

use crate::players::{ClientId, Connections};

/// The bytes that can wait for each [`Audience`].
const MAILBOX_BYTES: usize = 8192;

/// Whom a message is for.
#[derive(Clone, Copy)]
pub(crate) enum Audience {
    /// The players who are in the level now, unreliably (`MSG_BROADCAST`).
    Present,
    /// Every player, as soon as they are in the level (`MSG_ALL`).
    All,
    /// Each player who enters the level (`MSG_INIT`).
    Arriving,
    /// One player (`MSG_ONE`).
    One(ClientId),
}

impl Audience {
    /// How many there are besides single players.
    const GROUPS: usize = 3;

    fn index(self) -> usize {
        match self {
            Self::Present => 0,
            Self::All => 1,
            Self::Arriving => 2,
            Self::One(client) => Self::GROUPS + usize::from(client.slot()),
        }
    }
}

/// Messages end to end.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Mailbox {
    len: u16,
    /// Nonzero once something has not fitted.
    has_lost_any: u8,
    /// Nonzero if that was part of a message, so that nobody could tell where the others start.
    is_torn: u8,
    bytes: [u8; MAILBOX_BYTES],
}

impl Mailbox {
    pub(super) fn len(&self) -> usize {
        self.messages().len()
    }

    pub(super) fn has_lost_any(&self) -> bool {
        self.has_lost_any != 0
    }

    pub(super) fn messages(&self) -> &[u8] {
        if self.is_torn != 0 { &[] } else { &self.bytes[..self.len.into()] }
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), BufferFull> {
        let Some(room) = self.bytes[self.len.into()..].get_mut(..bytes.len()) else {
            self.has_lost_any = 1;
            return Err(BufferFull);
        };
        room.copy_from_slice(bytes);
        self.len += bytes.len() as u16;
        Ok(())
    }

    /// Appends part of a message.
    pub(crate) fn add_part(&mut self, bytes: &[u8]) -> Result<(), BufferFull> {
        self.append(bytes).inspect_err(|_| self.is_torn = 1)
    }

    /// Appends all of it to a buffer, or nothing.
    pub(super) fn copy_to(&self, buffer: &mut VecView<u8>) -> Result<(), BufferFull> {
        buffer.extend_from_slice(self.messages()).or(Err(BufferFull))
    }

    /// Empties it into a buffer, if that has room.
    pub(super) fn move_to(&mut self, buffer: &mut VecView<u8>) {
        if self.copy_to(buffer).is_ok() {
            (self.len, self.is_torn) = (0, 0);
        }
    }

    pub(crate) fn clear(&mut self) {
        (self.len, self.has_lost_any, self.is_torn) = (0, 0, 0);
    }
}

/// A mailbox for each [`Audience`], and the level's protocol.
pub(crate) struct Mail<'a>(pub(crate) &'a mut [Mailbox], pub(crate) &'a mut Version);

impl Mail<'_> {
    /// What waits is for any client, so it has no extensions.
    pub(crate) fn protocol(&self) -> Protocol {
        Protocol { version: self.version(), ..Protocol::PLAIN }
    }

    pub(crate) fn version(&self) -> Version {
        *self.1
    }

    pub(crate) fn set_version(&mut self, version: Version) {
        *self.1 = version;
    }

    /// How many mailboxes a game with so many slots for players has.
    pub(crate) fn mailboxes_for(players: usize) -> usize {
        Audience::GROUPS + players
    }

    pub(super) fn mailbox(&self, audience: Audience) -> &Mailbox {
        &self.0[audience.index()]
    }

    pub(crate) fn mailbox_mut(&mut self, audience: Audience) -> &mut Mailbox {
        &mut self.0[audience.index()]
    }

    #[inline(never)] // The buffer takes 8 KiB of stack.
    pub(crate) fn add(
        &mut self,
        audience: Audience,
        message: ServerMessage<'_>,
    ) -> Result<(), BufferFull> {
        let mut bytes = Vec::<u8, MAILBOX_BYTES>::new();
        message.write(&mut bytes, self.protocol())?;
        self.mailbox_mut(audience).append(&bytes)
    }

    pub(crate) fn clear(&mut self) {
        self.0.iter_mut().for_each(Mailbox::clear);
    }

    /// Moves what is for all to each player who has a body. The rest are told how things stand when
    /// they get one. An error is the local player's: a guest's mailbox shows its own loss.
    pub(super) fn share_out(&mut self, clients: &Connections) -> Result<(), BufferFull> {
        let (groups, players) = self.0.split_at_mut(Audience::GROUPS);
        let (all, mut outcome) = (&mut groups[Audience::All.index()], Ok(()));
        for (client, own) in clients.ids().zip(players) {
            if !clients[client].has_body() {
                own.clear();
            } else if own.append(all.messages()).is_err() && clients.is_local(client) {
                outcome = Err(BufferFull);
            }
        }
        all.clear();
        outcome
    }
}
