//! What a client says, to and from bytes.
//!
//! Protocol 15 carries a player's aim in 256ths of a turn, which is a body's width at 1,300 units.
//! So where both ends have agreed on extensions, a move has a code of its own and its angles are floats.

use heapless::VecView;
use temblor_base::Vec3;

use super::read::Parsed;
use super::version::flag;
use super::write::Writer;
use super::{BufferFull, ClientMessage, Extensions, Move, Protocol, ProtocolError, Reader};

const NOP: u8 = 1;
const DISCONNECT: u8 = 2;
const MOVE: u8 = 3;
const COMMAND: u8 = 4;
const EXACT_MOVE: u8 = 64;

impl ClientMessage<'_> {
    /// Appends the whole message to a buffer (any `heapless::Vec<u8, N>`), or nothing.
    pub fn write(&self, buffer: &mut VecView<u8>, protocol: Protocol) -> Result<(), BufferFull> {
        Writer::whole(buffer, protocol, |writer| match *self {
            Self::Disconnect => _ = writer.byte(DISCONNECT),
            Self::Command(line) => _ = writer.byte(COMMAND).text(line),
            Self::Move(Move {
                time,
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
                let (code, flags) = match protocol.extensions {
                    Extensions::Messages => (EXACT_MOVE, flag::FLOAT_ANGLES),
                    _ => (MOVE, protocol.version.move_flags()),
                };
                writer.byte(code).float(time);
                for angle in Vec3::from(angles).to_array() {
                    writer.angle_as(flags, angle);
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
    pub const fn new(bytes: &'a [u8], protocol: Protocol) -> Self {
        Self(Reader::new(bytes, protocol))
    }

    fn message(&mut self, code: u8) -> Parsed<ClientMessage<'a>> {
        let reader = &mut self.0;
        let Protocol { version, extensions } = reader.protocol();
        let flags = match code {
            DISCONNECT => return Ok(ClientMessage::Disconnect),
            COMMAND => return reader.text().map(ClientMessage::Command),
            MOVE => version.move_flags(),
            EXACT_MOVE if extensions == Extensions::Messages => flag::FLOAT_ANGLES,
            _ => return Err(ProtocolError::UnknownMessage(code)),
        };
        let time = reader.finite_float()?;
        let angles = reader.vector(|reader| reader.angle_as(flags))?.into();
        let (forward, side, up) =
            (reader.word()? as i16, reader.word()? as i16, reader.word()? as i16);
        let [buttons, impulse] = reader.array()?;
        let ([attack, jump, uses], buttons) =
            ([1, 2, 4].map(|bit| buttons & bit != 0), buttons >> 3);
        Ok(ClientMessage::Move(Move {
            time,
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
        Some(self.message(code).inspect_err(|_| *self = Self::new(&[], self.0.protocol())))
    }
}
