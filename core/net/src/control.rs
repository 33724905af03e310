//! The datagrams with which a client joins a server.

use heapless::Vec;

use crate::NetError;
use crate::header::{CONTROL, header, split};

/// The code, the game's name and the version of the datagrams' format.
const CONNECT: &[u8] = b"\x01QUAKE\0\x03";
const ACCEPT: u8 = 0x81;
const REJECT: u8 = 0x82;
/// Comes before the version of Temblor's extensions, where ProQuake puts a 1 before its own. Other
/// engines ignore both bytes.
const TEMBLOR: u8 = b'T';
/// The longest reason for a refusal. The rest is dropped.
const MAX_REASON_BYTES: usize = 120;

/// A datagram that belongs to no channel. `extensions` is a version of Temblor's, or 0 for none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control<'a> {
    /// A client asks to join.
    Connect {
        /// The latest that the client knows.
        extensions: u8,
    },
    /// The server lets it.
    Accept {
        /// Where the client is to send from now on.
        port: u16,
        /// Those that the connection will use.
        extensions: u8,
    },
    /// The server refuses, for this reason.
    Reject(&'a [u8]),
}

impl<'a> Control<'a> {
    /// Reads a datagram.
    pub fn parse(datagram: &'a [u8]) -> Result<Self, NetError> {
        let extensions = |rest: &[u8]| if let [TEMBLOR, version, ..] = *rest { version } else { 0 };
        match split(datagram)? {
            (CONTROL, body) if body.starts_with(CONNECT) => {
                Ok(Self::Connect { extensions: extensions(&body[CONNECT.len()..]) })
            }
            (CONTROL, &[ACCEPT, low, high, _, _, ref rest @ ..]) => {
                let port = u16::from_le_bytes([low, high]);
                Ok(Self::Accept { port, extensions: extensions(rest) })
            }
            (CONTROL, [REJECT, reason @ .., 0]) => Ok(Self::Reject(reason)),
            _ => Err(NetError::Malformed),
        }
    }

    /// The datagram.
    pub fn to_bytes(self) -> Vec<u8, 128> {
        let mut bytes = Vec::from([0; 4]);
        let offer = |version| [TEMBLOR, version].into_iter().filter(move |_| version != 0);
        match self {
            Self::Connect { extensions } => {
                bytes.extend(CONNECT.iter().copied().chain(offer(extensions)));
            }
            Self::Accept { port, extensions } => {
                let port = u32::from(port).to_le_bytes();
                bytes.extend([ACCEPT].into_iter().chain(port).chain(offer(extensions)));
            }
            Self::Reject(reason) => {
                let reason = reason.iter().copied().take(MAX_REASON_BYTES);
                bytes.extend([REJECT].into_iter().chain(reason).chain([0]));
            }
        }
        let header = header(CONTROL, bytes.len() - 4);
        bytes[..4].copy_from_slice(&header);
        bytes
    }
}
