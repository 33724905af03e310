//! What the server knows of each player from one level to the next (`client_t`).
//!
//! A player's waiting messages and stats last only for a level, and are among its tables.

use core::fmt;
use core::ops::{Index, IndexMut};

use temblor_base::{Address, Name};
use temblor_net::{Allowance, NetError};
use temblor_protocol::{Extensions, MAX_PLAYERS, Move, Protocol, ProtocolError, Rules};
use temblor_quakec::Entity;

use super::MoveQueue;

/// The entity of the player whose client the engine runs.
pub(crate) const LOCAL_PLAYER: Entity = ClientId::LOCAL.entity();

/// Names a client for as long as it is connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClientId(u8);

impl ClientId {
    /// The client in the server's own program, which joins every level. The others are guests, and
    /// a dedicated server has a guest here too.
    pub const LOCAL: Self = Self(0);

    /// Its player's entity.
    pub const fn entity(self) -> Entity {
        Entity(self.0 as u16 + 1)
    }

    /// Its place on the scoreboard, from 0.
    pub const fn slot(self) -> u8 {
        self.0
    }
}

/// Why a player is no longer in the game. It reads on from their name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Departure {
    /// Their client said that it was leaving.
    Quit,
    /// Their client sent bytes that are no message.
    Malformed(ProtocolError),
    /// More reliable messages waited for them than there is room for.
    Overflow,
    /// Their client sent a datagram that its channel cannot take.
    BadDatagram(NetError),
    /// Nothing has come from them for too long.
    Silent,
    /// They have connected afresh.
    Rejoined,
    /// The host has sent them away.
    Kicked,
    /// The game has ended, or the next has no room for them.
    GameOver,
}

impl fmt::Display for Departure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Quit => f.write_str("has left"),
            Self::Malformed(error) => write!(f, "was dropped, as their client {error}"),
            Self::Overflow => f.write_str("was dropped, as their link cannot keep up"),
            Self::BadDatagram(error) => write!(f, "was dropped, as their client {error}"),
            Self::Silent => f.write_str("was dropped, as they have stopped answering"),
            Self::Rejoined => f.write_str("has connected again"),
            Self::Kicked => f.write_str("was kicked by the host"),
            Self::GameOver => f.write_str("was dropped, as their game is over"),
        }
    }
}

/// How far a player has got into the level. The three stages of joining are in `send::signon`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    /// The slot is empty.
    Away,
    /// They are on their way out of the last level, and their link has been free for so many ticks.
    Leaving(u8),
    /// The messages of a stage are due, from the item with this number on.
    Due(u8, usize),
    /// A stage has been sent, and the client has yet to answer.
    Told(u8),
    Playing,
}

pub(crate) struct Connection {
    pub(crate) presence: Presence,
    pub(crate) protocol: Protocol,
    pub(crate) name: Name,
    /// The shirt's colour times 16, plus the trousers'.
    pub(crate) colors: u8,
    /// The score that the clients know.
    pub(crate) frags: i16,
    /// What the player brought into the level.
    pub(crate) parms: [f32; 16],
    /// Whether the game has yet to say that, as the player is new to it.
    pub(super) is_new: bool,
    /// The last move, which holds until the next.
    pub(crate) last_move: Option<Move>,
    /// The rules that the client knows.
    pub(crate) rules: Option<Rules>,
    /// How many static entities the client has been told to make room for.
    pub(crate) static_entities: usize,
    /// Where a guest is.
    pub(crate) address: Option<Address>,
    /// In milliseconds.
    pub(crate) ping: u16,
    /// The moves of a guest that numbers them.
    pub(crate) moves: MoveQueue,
    /// The number of the last snapshot that was sent to it, and of the last that it is known to have.
    pub(crate) snapshot: u16,
    pub(crate) acknowledged: Option<u16>,
    /// How many more commands a guest may give.
    pub(super) commands: Allowance,
    /// Why the player has left, until the engine has heard of it.
    departure: Option<Departure>,
}

impl Connection {
    const EMPTY: Self = Self {
        presence: Presence::Away,
        protocol: Protocol::EXTENDED,
        name: Name::EMPTY,
        colors: 0,
        frags: 0,
        parms: [0.0; 16],
        last_move: None,
        rules: None,
        static_entities: 0,
        is_new: true,
        address: None,
        ping: 0,
        moves: MoveQueue::new(),
        snapshot: 0,
        acknowledged: None,
        commands: Allowance::WHOLE,
        departure: None,
    };

    pub(crate) fn is_connected(&self) -> bool {
        self.presence != Presence::Away
    }

    /// Whether the game has put this player in the level.
    #[inline]
    pub(crate) fn has_body(&self) -> bool {
        matches!(self.presence, Presence::Due(3, _) | Presence::Told(3) | Presence::Playing)
    }

    /// Starts the way into a level.
    pub(super) fn begin_joining(&mut self) {
        let knows_a_level = !matches!(self.presence, Presence::Away | Presence::Due(1, _));
        let is_leaving = knows_a_level && self.address.is_some();
        self.presence = if is_leaving { Presence::Leaving(0) } else { Presence::Due(1, 0) };
        (self.frags, self.last_move, self.moves) = (0, None, MoveQueue::new());
    }

    pub(crate) fn close(&mut self, why: Departure) {
        *self = Self { departure: Some(why), ..Self::EMPTY };
    }
}

/// Every slot. The entities after the world's are kept for the first [`Connections::slots`].
pub(crate) struct Connections {
    all: [Connection; MAX_PLAYERS],
    slots: usize,
    /// Whether there is no local player.
    pub(crate) is_dedicated: bool,
}

impl Connections {
    pub(crate) const fn new() -> Self {
        Self { all: [Connection::EMPTY; MAX_PLAYERS], slots: 1, is_dedicated: false }
    }

    /// How many players the game has room for.
    #[inline]
    pub(crate) fn slots(&self) -> usize {
        self.slots
    }

    /// Whether anyone could join.
    #[inline]
    pub(crate) fn is_shared(&self) -> bool {
        self.slots > 1 || self.is_dedicated
    }

    /// Whether a slot is the local player's.
    #[inline]
    pub(crate) fn is_local(&self, id: ClientId) -> bool {
        id == ClientId::LOCAL && !self.is_dedicated
    }

    /// The other slots, empty or not.
    #[inline]
    pub(crate) fn guests(&self) -> impl Iterator<Item = ClientId> + use<> {
        (u8::from(!self.is_dedicated)..self.slots as u8).map(ClientId)
    }

    /// Each slot of the game, empty or not.
    #[inline]
    pub(crate) fn ids(&self) -> impl Iterator<Item = ClientId> + use<> {
        (0..self.slots as u8).map(ClientId)
    }

    /// The slot that an entity is kept for.
    #[inline]
    pub(crate) fn of_entity(&self, entity: Entity) -> Option<ClientId> {
        let slot = entity.index().wrapping_sub(1);
        (slot < self.slots).then_some(ClientId(slot as u8))
    }

    /// Makes room for so many players in a new game, which the guests that fit go on to.
    pub(crate) fn begin_game(&mut self, slots: usize) {
        let slots = slots.clamp(1, MAX_PLAYERS);
        self.close_guests_from(slots);
        if !self.is_dedicated {
            self[ClientId::LOCAL] = Connection::EMPTY;
        }
        self.all.iter_mut().for_each(|connection| connection.is_new = true);
        self.slots = slots;
        self.change_level();
    }

    /// Ends the connections of the guests in a slot and in those after it.
    pub(crate) fn close_guests_from(&mut self, slot: usize) {
        for guest in self.guests().filter(|guest| usize::from(guest.0) >= slot) {
            if self[guest].is_connected() {
                self[guest].close(Departure::GameOver);
            }
        }
    }

    /// Sends those who are connected on to another level.
    pub(crate) fn change_level(&mut self) {
        for connection in self.all.iter_mut().filter(|it| it.is_connected()) {
            connection.begin_joining();
        }
    }

    /// Starts a guest on the way in, if there is room (`SV_ConnectClient`).
    pub(crate) fn admit(&mut self, address: Address, extensions: Extensions) -> Option<ClientId> {
        let id =
            self.guests().find(|&id| !self[id].is_connected() && self[id].departure.is_none())?;
        let guest = &mut self[id];
        (guest.address, guest.protocol.extensions) = (Some(address), extensions);
        guest.name = Name::truncated(b"player");
        guest.begin_joining();
        Some(id)
    }

    /// A player who has left since the last call.
    pub(crate) fn take_departure(&mut self) -> Option<(ClientId, Departure)> {
        let mut slots = (0..).map(ClientId).zip(&mut self.all);
        slots.find_map(|(id, connection)| Some((id, connection.departure.take()?)))
    }
}

impl Index<ClientId> for Connections {
    type Output = Connection;

    #[inline]
    fn index(&self, id: ClientId) -> &Connection {
        &self.all[usize::from(id.0)]
    }
}

impl IndexMut<ClientId> for Connections {
    #[inline]
    fn index_mut(&mut self, id: ClientId) -> &mut Connection {
        &mut self.all[usize::from(id.0)]
    }
}
