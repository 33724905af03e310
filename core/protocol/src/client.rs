//! What a client says, to and from bytes.
//!
//! Protocol 15 carries a player's aim in 256ths of a turn, which is a body's width at 1,300 units.
//! So where both ends have agreed on extensions, a move has a code of its own and its angles are floats.

use heapless::VecView;
use temblor_base::Vec3;

use super::read::Parsed;
use super::version::flag;
use super::write::{Writer, nearest};
use super::{BufferFull, ClientMessage, Extensions, Move, Protocol, ProtocolError, Reader};

const NOP: u8 = 1;
const DISCONNECT: u8 = 2;
const MOVE: u8 = 3;
const COMMAND: u8 = 4;
/// Protocol 15's move with its angles as floats. Its buttons go on with `+use` and `+button3` to `+button6`.
const EXACT_MOVE: u8 = 64;
/// A number in two bytes, and a move with 16-bit angles.
const NUMBERED_MOVE: u8 = 65;
/// The last snapshot's number.
const ACKNOWLEDGE: u8 = 66;

impl Move {
    /// The same with its angles as a numbered move carries them, in 65,536ths of a turn.
    #[must_use]
    pub fn rounded(self) -> Self {
        let round = |degrees| f32::from(nearest(degrees * (65536.0 / 360.0)) as i16);
        Self { angles: (Vec3::from(self.angles).map(round) * (360.0 / 65536.0)).into(), ..self }
    }

    fn write(&self, writer: &mut Writer<'_>, angle_flags: u32) {
        let &Self { time, angles, forward, side, up, attack, jump, uses, buttons, impulse } = self;
        writer.float(time);
        for angle in Vec3::from(angles).to_array() {
            writer.angle_as(angle_flags, angle);
        }
        writer.word(forward as u16).word(side as u16).word(up as u16);
        let first = u8::from(attack) | u8::from(jump) << 1 | u8::from(uses) << 2;
        writer.bytes(&[first | buttons << 3, impulse]);
    }

    fn read(reader: &mut Reader<'_>, angle_flags: u32) -> Parsed<Self> {
        let time = reader.finite_float()?;
        let angles = reader.vector(|reader| reader.angle_as(angle_flags))?.into();
        let (forward, side, up) =
            (reader.word()? as i16, reader.word()? as i16, reader.word()? as i16);
        let [buttons, impulse] = reader.array()?;
        let ([attack, jump, uses], buttons) =
            ([1, 2, 4].map(|bit| buttons & bit != 0), buttons >> 3);
        Ok(Self { time, angles, forward, side, up, attack, jump, uses, buttons, impulse })
    }
}

impl ClientMessage<'_> {
    /// Appends the whole message to a buffer (any `heapless::Vec<u8, N>`), or nothing.
    pub fn write(&self, buffer: &mut VecView<u8>, protocol: Protocol) -> Result<(), BufferFull> {
        Writer::whole(buffer, protocol, |writer| match *self {
            Self::Nop => _ = writer.byte(NOP),
            Self::Disconnect => _ = writer.byte(DISCONNECT),
            Self::Command(line) => _ = writer.byte(COMMAND).text(line),
            Self::Acknowledge(snapshot) => _ = writer.byte(ACKNOWLEDGE).word(snapshot),
            Self::NumberedMove(number, wish) => {
                wish.write(writer.byte(NUMBERED_MOVE).word(number), flag::SHORT_ANGLES)
            }
            Self::Move(wish) if protocol.extensions == Extensions::Messages => {
                wish.write(writer.byte(EXACT_MOVE), flag::FLOAT_ANGLES)
            }
            Self::Move(wish) => wish.write(writer.byte(MOVE), protocol.version.move_flags()),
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
        let is_extended = extensions == Extensions::Messages;
        Ok(match code {
            DISCONNECT => ClientMessage::Disconnect,
            COMMAND => ClientMessage::Command(reader.text()?),
            MOVE => ClientMessage::Move(Move::read(reader, version.move_flags())?),
            EXACT_MOVE if is_extended => {
                ClientMessage::Move(Move::read(reader, flag::FLOAT_ANGLES)?)
            }
            NUMBERED_MOVE if is_extended => {
                ClientMessage::NumberedMove(reader.word()?, Move::read(reader, flag::SHORT_ANGLES)?)
            }
            ACKNOWLEDGE if is_extended => ClientMessage::Acknowledge(reader.word()?),
            _ => return Err(ProtocolError::UnknownMessage(code)),
        })
    }
}

impl<'a> Iterator for ClientReader<'a> {
    type Item = Parsed<ClientMessage<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        let code = core::iter::from_fn(|| self.0.byte().ok()).find(|&code| code != NOP)?;
        Some(self.message(code).inspect_err(|_| *self = Self::new(&[], self.0.protocol())))
    }
}
