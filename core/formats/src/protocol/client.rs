//! What a client says, to and from bytes.
//!
//! Protocol 15 carries a player's aim in 256ths of a turn, which is a body's width at 1,300 units.
//! So a move travels as an extension message, whose second byte is its version and whose angles are
//! whole floats. Protocol 15's own move is understood too.

use heapless::VecView;
use temblor_base::{Angles, Vec3};

use super::read::Parsed;
use super::write::Writer;
use super::{BufferFull, ClientMessage, Move, ProtocolError, Reader};

const NOP: u8 = 1;
const DISCONNECT: u8 = 2;
const MOVE: u8 = 3;
const COMMAND: u8 = 4;
const EXACT_MOVE: u8 = 64;
const EXACT_MOVE_VERSION: u8 = 1;

impl ClientMessage<'_> {
    /// Appends the whole message to a buffer (any `heapless::Vec<u8, N>`), or nothing.
    pub fn write(&self, buffer: &mut VecView<u8>) -> Result<(), BufferFull> {
        Writer::whole(buffer, |writer| match *self {
            Self::Disconnect => _ = writer.byte(DISCONNECT),
            Self::Command(line) => _ = writer.byte(COMMAND).text(line),
            Self::Move(Move {
                angles,
                forward,
                side,
                up,
                attack,
                jump,
                uses,
                buttons,
                impulse,
            }) => {
                writer.bytes(&[EXACT_MOVE, EXACT_MOVE_VERSION]);
                for angle in Vec3::from(angles).to_array() {
                    writer.bytes(&angle.to_le_bytes());
                }
                writer.word(forward as u16).word(side as u16).word(up as u16);
                let first = u8::from(attack) | u8::from(jump) << 1 | u8::from(uses) << 2;
                writer.bytes(&[first | buttons << 3, impulse]);
            }
        })
    }
}

/// Yields the messages in a client's bytes. It ends after an error.
#[derive(Clone, Debug)]
pub struct ClientReader<'a>(Reader<'a>);

impl<'a> ClientReader<'a> {
    /// Starts at the first byte.
    pub const fn new(bytes: &'a [u8]) -> Self {
        Self(Reader::new(bytes))
    }

    fn message(&mut self, code: u8) -> Parsed<ClientMessage<'a>> {
        let reader = &mut self.0;
        let angles = match code {
            DISCONNECT => return Ok(ClientMessage::Disconnect),
            COMMAND => return reader.text().map(ClientMessage::Command),
            MOVE => {
                let _time_for_ping = reader.long()?;
                reader.vector(Reader::angle)?
            }
            EXACT_MOVE if reader.byte()? == EXACT_MOVE_VERSION => {
                reader.vector(|reader| reader.array().map(f32::from_le_bytes))?
            }
            _ => return Err(ProtocolError::UnknownMessage(code)),
        };
        let angles = if angles.is_finite() { angles.into() } else { Angles::ZERO };
        let (forward, side, up) =
            (reader.word()? as i16, reader.word()? as i16, reader.word()? as i16);
        let [buttons, impulse] = reader.array()?;
        let ([attack, jump, uses], buttons) =
            ([1, 2, 4].map(|bit| buttons & bit != 0), buttons >> 3);
        Ok(ClientMessage::Move(Move {
            angles,
            forward,
            side,
            up,
            attack,
            jump,
            uses,
            buttons,
            impulse,
        }))
    }
}

impl<'a> Iterator for ClientReader<'a> {
    type Item = Parsed<ClientMessage<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        let code = core::iter::from_fn(|| self.0.byte().ok()).find(|&code| code != NOP)?;
        Some(self.message(code).inspect_err(|_| *self = Self::new(&[])))
    }
}
