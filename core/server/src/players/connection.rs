//! What the server knows of each player from one level to the next (`client_t`).
//!
//! A player's waiting messages and stats last only for a level, and are among its tables.

use core::fmt;
use core::ops::{Index, IndexMut};

use temblor_base::Name;
use temblor_protocol::{MAX_PLAYERS, Move, Protocol, ProtocolError, Rules};
use temblor_quakec::Entity;

/// The entity of the player whose client the engine runs.
pub(crate) const LOCAL_PLAYER: Entity = ClientId::LOCAL.entity();

/// Names a client for as long as it is connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClientId(u8);

impl ClientId {
    /// The client in the server's own program, which joins every level. The others are guests.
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
    /// The engine gave up their link.
    LinkFailed,
    /// The game that they were in has been replaced by another.
    GameOver,
}

impl fmt::Display for Departure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Quit => f.write_str("has left"),
            Self::Malformed(error) => write!(f, "was dropped, as their client {error}"),
            Self::Overflow => f.write_str("was dropped, as their link cannot keep up"),
            Self::LinkFailed => f.write_str("was dropped, as their link has failed"),
            Self::GameOver => f.write_str("was dropped, as their game is over"),
        }
    }
}

/// How far a player has got into the level. The three stages of joining are in `send::signon`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    /// The slot is empty.
    Away,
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
    /// The last move, which holds until the next.
    pub(crate) last_move: Option<Move>,
    /// The rules that the client knows.
    pub(crate) rules: Option<Rules>,
    /// How many static entities the client has been told to make room for.
    pub(crate) static_entities: usize,
    /// Whether the client has been in an earlier level, and so must be told to reconnect.
    pub(crate) has_travelled: bool,
    /// How often the player has changed name in this level.
    pub(super) renames: u8,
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
        has_travelled: false,
        renames: 0,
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
        (self.presence, self.last_move) = (Presence::Due(1, 0), None);
        (self.frags, self.renames) = (0, 0);
    }

    pub(crate) fn close(&mut self, why: Departure) {
        *self = Self { departure: Some(why), ..Self::EMPTY };
    }
}

/// Every slot. The entities after the world's are kept for the first [`Connections::slots`].
pub(crate) struct Connections {
    all: [Connection; MAX_PLAYERS],
    slots: usize,
}

impl Connections {
    pub(crate) const fn new() -> Self {
        Self { all: [Connection::EMPTY; MAX_PLAYERS], slots: 1 }
    }

    /// How many players the game has room for.
    #[inline]
    pub(crate) fn slots(&self) -> usize {
        self.slots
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

    /// Ends every connection, and makes room for so many players in the next game.
    pub(crate) fn begin_game(&mut self, slots: usize) {
        self.all[0] = Connection::EMPTY;
        let guests = self.all.iter_mut().filter(|guest| guest.is_connected());
        guests.for_each(|guest| guest.close(Departure::GameOver));
        self.slots = slots.clamp(1, MAX_PLAYERS);
    }

    /// Sends those who are connected on to another level.
    pub(crate) fn change_level(&mut self) {
        for connection in self.all.iter_mut().filter(|it| it.is_connected()) {
            connection.begin_joining();
            connection.has_travelled = true;
        }
    }

    /// A slot for a guest.
    pub(super) fn vacancy(&self) -> Option<ClientId> {
        self.ids().skip(1).find(|&id| !self[id].is_connected() && self[id].departure.is_none())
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
