//! The datagrams with which a client asks about a server, and joins it.

use heapless::Vec;
use temblor_base::text::until_nul;

use crate::NetError;
use crate::header::{CONTROL, header, split};

/// The version of the datagrams' format.
pub const FORMAT_VERSION: u8 = 3;

const GAME: &[u8] = b"QUAKE";
/// The first byte of each request.
const CONNECT: u8 = 1;
const SERVER: u8 = 2;
const PLAYER: u8 = 3;
const RULE: u8 = 4;
/// That of each answer.
const ACCEPT: u8 = 0x81;
const REJECT: u8 = 0x82;
const SERVER_INFO: u8 = 0x83;
const PLAYER_INFO: u8 = 0x84;
const RULE_INFO: u8 = 0x85;
/// Comes before what Temblor adds to a datagram, where ProQuake puts a 1 before its own. Other engines
/// ignore the rest.
const TEMBLOR: u8 = b'T';
/// The longest text that is written. The rest is dropped.
const MAX_TEXT_BYTES: usize = 120;

/// A datagram that belongs to no channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control<'a> {
    /// A client asks to join.
    Connect {
        /// Its [`FORMAT_VERSION`].
        version: u8,
        /// What it adds if it is Temblor.
        offer: Option<Offer<'a>>,
    },
    /// The server lets it.
    Accept {
        /// Where the client is to send from now on.
        port: u16,
        /// The version of Temblor's extensions that the connection will use, or 0.
        extensions: u8,
    },
    /// The server refuses, for this reason.
    Reject(&'a [u8]),
    /// Asks what is being played.
    ServerQuery,
    /// The answer.
    Server(Summary<'a>),
    /// Asks about a player, counting only those who are there.
    PlayerQuery(u8),
    /// The answer.
    Player(Player<'a>),
    /// Asks for the rule after one, or for the first.
    RuleQuery(&'a [u8]),
    /// Its name and its value, unless there are no more.
    Rule(Option<[&'a [u8]; 2]>),
}

/// What Temblor says of itself as it asks to join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer<'a> {
    /// The latest version of the extensions that it knows.
    pub extensions: u8,
    /// Its own version.
    pub release: &'a [u8],
    /// The folder of its game.
    pub game: &'a [u8],
    /// Nothing, until the server has asked for one.
    pub password: &'a [u8],
}

/// What a server is playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary<'a> {
    /// Where it believes that it is.
    pub address: &'a [u8],
    /// What it is called.
    pub name: &'a [u8],
    /// Without folder or extension.
    pub level: &'a [u8],
    /// How many players it has, and how many it can have.
    pub players: [u8; 2],
    /// The folder of its game, which only Temblor gives.
    pub game: &'a [u8],
    /// Whether it needs a password.
    pub is_locked: bool,
}

/// One of a server's players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Player<'a> {
    /// As in the query.
    pub index: u8,
    /// What they are called.
    pub name: &'a [u8],
    /// The shirt's colour times 16, plus the trousers'.
    pub colors: i32,
    /// Their score.
    pub frags: i32,
    /// How long they have been there.
    pub seconds: i32,
}

/// What is left to read.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    fn long(&mut self) -> Option<i32> {
        self.array().map(i32::from_le_bytes)
    }

    fn text(&mut self) -> Option<&'a [u8]> {
        let text = until_nul(self.0);
        self.0.split_off(..=text.len()).map(|_| text)
    }

    /// The byte after [`TEMBLOR`], if that is next.
    fn addition(&mut self) -> Option<u8> {
        self.array().and_then(|[mark, byte]| (mark == TEMBLOR).then_some(byte))
    }

    fn offer(&mut self) -> Option<Offer<'a>> {
        let extensions = self.addition()?;
        Some(Offer {
            extensions,
            release: self.text()?,
            game: self.text()?,
            password: self.text()?,
        })
    }

    fn summary(&mut self) -> Option<Summary<'a>> {
        let (address, name, level) = (self.text()?, self.text()?, self.text()?);
        let [players, limit, _] = self.array()?;
        let (locks, game) = self.addition().zip(self.text()).unwrap_or_default();
        Some(Summary {
            address,
            name,
            level,
            players: [players, limit],
            game,
            is_locked: locks != 0,
        })
    }

    fn control(&mut self) -> Option<Control<'a>> {
        Some(match self.byte()? {
            CONNECT if self.text()? == GAME => {
                Control::Connect { version: self.byte()?, offer: self.offer() }
            }
            SERVER if self.text()? == GAME => Control::ServerQuery,
            PLAYER => Control::PlayerQuery(self.byte()?),
            RULE => Control::RuleQuery(until_nul(self.0)),
            ACCEPT => Control::Accept {
                port: self.long()? as u16,
                extensions: self.addition().unwrap_or(0),
            },
            REJECT => Control::Reject(until_nul(self.0)),
            SERVER_INFO => Control::Server(self.summary()?),
            PLAYER_INFO => Control::Player(Player {
                index: self.byte()?,
                name: self.text()?,
                colors: self.long()?,
                frags: self.long()?,
                seconds: self.long()?,
            }),
            RULE_INFO => Control::Rule(self.text().zip(self.text()).map(Into::into)),
            _ => return None,
        })
    }
}

/// A datagram that is being written. It has room for four texts, and some numbers.
struct Draft(Vec<u8, 512>);

impl Draft {
    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes).ok();
        self
    }

    fn long(&mut self, number: i32) -> &mut Self {
        self.bytes(&number.to_le_bytes())
    }

    fn text(&mut self, text: &[u8]) -> &mut Self {
        self.bytes(until_nul(&text[..text.len().min(MAX_TEXT_BYTES)])).bytes(&[0])
    }
}

impl<'a> Control<'a> {
    /// Whether a datagram is outside any channel. DarkPlaces' own, which start with four bytes of 255, are.
    pub fn is_one(datagram: &[u8]) -> bool {
        datagram.first().is_some_and(|&first| first & 0x80 != 0)
    }

    /// Reads a datagram.
    pub fn parse(datagram: &'a [u8]) -> Result<Self, NetError> {
        match split(datagram)? {
            (CONTROL, body) => Fields(body).control().ok_or(NetError::Malformed),
            _ => Err(NetError::Malformed),
        }
    }

    /// The datagram.
    pub fn to_bytes(self) -> Vec<u8, 512> {
        let mut draft = Draft(Vec::from([0; 4]));
        let it = &mut draft;
        match self {
            Self::Connect { version, offer } => {
                it.bytes(&[CONNECT]).text(GAME).bytes(&[version]);
                if let Some(Offer { extensions, release, game, password }) = offer {
                    it.bytes(&[TEMBLOR, extensions]).text(release).text(game).text(password);
                }
            }
            Self::Accept { port, extensions } => {
                it.bytes(&[ACCEPT]).long(port.into());
                if extensions != 0 {
                    it.bytes(&[TEMBLOR, extensions]);
                }
            }
            Self::Reject(reason) => _ = it.bytes(&[REJECT]).text(reason),
            Self::ServerQuery => _ = it.bytes(&[SERVER]).text(GAME).bytes(&[FORMAT_VERSION]),
            Self::Server(Summary { address, name, level, players, game, is_locked }) => {
                it.bytes(&[SERVER_INFO]).text(address).text(name).text(level).bytes(&players);
                it.bytes(&[FORMAT_VERSION, TEMBLOR, is_locked.into()]).text(game);
            }
            Self::PlayerQuery(index) => _ = it.bytes(&[PLAYER, index]),
            // Other engines end with the player's address, which is no stranger's business.
            Self::Player(Player { index, name, colors, frags, seconds }) => {
                it.bytes(&[PLAYER_INFO, index]).text(name).long(colors).long(frags).long(seconds);
                it.text(b"private");
            }
            Self::RuleQuery(after) => _ = it.bytes(&[RULE]).text(after),
            Self::Rule(rule) => {
                rule.into_iter().flatten().fold(it.bytes(&[RULE_INFO]), Draft::text);
            }
        }
        let header = header(CONTROL, draft.0.len() - 4);
        draft.0[..4].copy_from_slice(&header);
        draft.0
    }
}
