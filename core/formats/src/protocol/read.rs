//! From bytes to messages.

use core::fmt;

use temblor_base::Vec3;

use super::{
    Beam, COLORED_EXPLOSION, ClientData, EntityState, EntityUpdate, Impact, MAX_MODELS, MAX_SOUNDS,
    Names, ServerInfo, ServerMessage, Sound, TempEntity, VERSION, code, data_bit, sound_bit,
    update_bit,
};

/// Why bytes are not protocol 15. It reads on from the name of the demo or game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProtocolError {
    /// The bytes end inside a message.
    CutShort,
    /// No message starts with this byte.
    UnknownMessage(u8),
    /// No temporary entity has this number.
    UnknownTempEntity(u8),
    /// The server speaks this protocol instead.
    OtherProtocol(i32),
    /// The level names more of these than a byte can number.
    TooMany(&'static str),
}

impl fmt::Display for ProtocolError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::CutShort => f.write_str("has a message that is cut short"),
            Self::UnknownMessage(code) => write!(f, "has a message of unknown kind {code}"),
            Self::UnknownTempEntity(code) => write!(f, "has an effect of unknown kind {code}"),
            Self::TooMany(what) => write!(f, "names more than 255 {what}"),
            Self::OtherProtocol(version) => {
                let name = match version {
                    666 => " (FitzQuake)",
                    999 => " (RMQ)",
                    _ => "",
                };
                write!(f, "uses protocol {version}{name}, but Temblor reads only protocol 15")
            }
        }
    }
}

/// Yields the messages in some bytes. It ends after an error.
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    rest: &'a [u8],
}

pub(super) type Parsed<T> = Result<T, ProtocolError>;

impl<'a> Iterator for Reader<'a> {
    type Item = Parsed<ServerMessage<'a>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let code = self.byte().ok()?;
        let message = if code & code::ENTITY != 0 {
            self.entity_update(code).map(ServerMessage::Entity)
        } else {
            self.message(code)
        };
        if message.is_err() {
            self.rest = &[];
        }
        Some(message)
    }
}

impl<'a> Reader<'a> {
    /// Starts at the first byte.
    pub const fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    /// The bytes not yet read, from which a new reader can go on.
    pub const fn rest(&self) -> &'a [u8] {
        self.rest
    }

    fn message(&mut self, code: u8) -> Parsed<ServerMessage<'a>> {
        use ServerMessage as M;
        Ok(match code {
            code::NOP => M::Nop,
            code::DISCONNECT => M::Disconnect,
            code::STAT => M::Stat { index: self.byte()?, value: self.long()? },
            code::VERSION => self.version().map(|()| M::Nop)?,
            code::SET_VIEW => M::SetView(self.word()?),
            code::SOUND => M::Sound(self.sound()?),
            code::TIME => M::Time(f32::from_le_bytes(self.array()?)),
            code::PRINT => M::Print(self.text()?),
            code::STUFF_TEXT => {
                let text = self.text()?;
                super::comment::read(text).unwrap_or(M::StuffText(text))
            }
            code::SET_ANGLES => M::SetAngles(self.vector(Self::angle)?.into()),
            code::SERVER_INFO => M::ServerInfo(self.server_info()?),
            code::LIGHT_STYLE => M::LightStyle { index: self.byte()?, pattern: self.text()? },
            code::PLAYER_NAME => M::PlayerName { player: self.byte()?, name: self.text()? },
            code::PLAYER_FRAGS => {
                M::PlayerFrags { player: self.byte()?, frags: self.word()? as i16 }
            }
            code::CLIENT_DATA => M::ClientData(self.client_data()?),
            code::STOP_SOUND => {
                let (entity, channel) = self.entity_and_channel()?;
                M::StopSound { entity, channel }
            }
            code::PLAYER_COLORS => M::PlayerColors { player: self.byte()?, colors: self.byte()? },
            code::PARTICLES => M::Particles {
                origin: self.point()?,
                direction: self.vector(Self::signed)? * (1.0 / 16.0),
                count: self.byte()?,
                color: self.byte()?,
            },
            code::DAMAGE => {
                M::Damage { armor: self.byte()?, blood: self.byte()?, from: self.point()? }
            }
            code::STATIC_ENTITY => M::StaticEntity(self.entity_state()?),
            code::BASELINE => M::Baseline { entity: self.word()?, state: self.entity_state()? },
            code::TEMP_ENTITY => M::TempEntity(self.temp_entity()?),
            code::PAUSE => M::Pause(self.byte()? != 0),
            code::SIGNON => M::Signon(self.byte()?),
            code::CENTER_PRINT => M::CenterPrint(self.text()?),
            code::KILLED_MONSTER => M::KilledMonster,
            code::FOUND_SECRET => M::FoundSecret,
            code::STATIC_SOUND => M::StaticSound {
                origin: self.point()?,
                sound: self.byte()?,
                volume: self.byte()?,
                attenuation: self.byte()?,
            },
            code::INTERMISSION => M::Intermission,
            code::FINALE => M::Finale(self.text()?),
            code::MUSIC => M::Music { track: self.byte()?, repeat: self.byte()? },
            code::SELL_SCREEN => M::SellScreen,
            code::CUTSCENE => M::Cutscene(self.text()?),
            _ => return Err(ProtocolError::UnknownMessage(code)),
        })
    }

    fn version(&mut self) -> Parsed<()> {
        match self.long()? {
            VERSION => Ok(()),
            other => Err(ProtocolError::OtherProtocol(other)),
        }
    }

    fn server_info(&mut self) -> Parsed<ServerInfo<'a>> {
        self.version()?;
        Ok(ServerInfo {
            max_clients: self.byte()?,
            deathmatch: self.byte()? != 0,
            title: self.text()?,
            models: self.names(MAX_MODELS, "models")?,
            sounds: self.names(MAX_SOUNDS, "sounds")?,
        })
    }

    fn names(&mut self, limit: usize, what: &'static str) -> Parsed<Names<'a>> {
        let start = self.rest;
        for _ in 0..limit {
            let len = start.len() - self.rest.len();
            if self.text()?.is_empty() {
                return Ok(Names(&start[..len]));
            }
        }
        Err(ProtocolError::TooMany(what))
    }

    fn sound(&mut self) -> Parsed<Sound> {
        let bits = self.byte()?;
        let volume = self.byte_or(bits & sound_bit::VOLUME != 0, Sound::USUAL_VOLUME)?;
        let attenuation =
            self.byte_or(bits & sound_bit::ATTENUATION != 0, Sound::USUAL_ATTENUATION)?;
        let (entity, channel) = self.entity_and_channel()?;
        let (sound, origin) = (self.byte()?, self.point()?);
        Ok(Sound { entity, channel, sound, volume, attenuation, origin })
    }

    fn entity_and_channel(&mut self) -> Parsed<(u16, u8)> {
        self.word().map(|both| (both >> 3, both as u8 & 7))
    }

    fn temp_entity(&mut self) -> Parsed<TempEntity> {
        use Impact::*;
        const IMPACTS: [Impact; 9] = [
            Spike,
            SuperSpike,
            Gunshot,
            Explosion,
            TarExplosion,
            WizardSpike,
            KnightSpike,
            LavaSplash,
            Teleport,
        ];
        const BEAMS: [Beam; 4] =
            [Beam::Lightning1, Beam::Lightning2, Beam::Lightning3, Beam::Grapple];

        let code = self.byte()?;
        if let Some(&kind) = IMPACTS.iter().find(|&&kind| kind as u8 == code) {
            Ok(TempEntity::Impact(kind, self.point()?))
        } else if let Some(&kind) = BEAMS.iter().find(|&&kind| kind as u8 == code) {
            let (entity, start, end) = (self.word()?, self.point()?, self.point()?);
            Ok(TempEntity::Beam { kind, entity, start, end })
        } else if code == COLORED_EXPLOSION {
            let (origin, [first_color, colors]) = (self.point()?, self.array()?);
            Ok(TempEntity::ColoredExplosion { origin, first_color, colors })
        } else {
            Err(ProtocolError::UnknownTempEntity(code))
        }
    }

    fn entity_state(&mut self) -> Parsed<EntityState> {
        let [model, frame, colormap, skin] = self.array()?;
        let (mut origin, mut angles) = (Vec3::ZERO, Vec3::ZERO);
        for axis in 0..3 {
            (origin[axis], angles[axis]) = (self.coordinate()?, self.angle()?);
        }
        Ok(EntityState { origin, angles: angles.into(), model, frame, colormap, skin })
    }

    #[inline]
    fn entity_update(&mut self, first: u8) -> Parsed<EntityUpdate> {
        use update_bit as bit;
        let mut bits = u16::from(first & !code::ENTITY);
        bits |= u16::from(self.byte_or(bits & bit::SECOND_BYTE != 0, 0)?) << 8;
        let has = |bit: u16| bits & bit != 0;
        let entity = if has(bit::WIDE_NUMBER) { self.word()? } else { self.byte()?.into() };
        let model = self.byte_or(has(bit::MODEL), 0)?;
        let frame = self.byte_or(has(bit::FRAME), 0)?;
        let colormap = self.byte_or(has(bit::COLORMAP), 0)?;
        let skin = self.byte_or(has(bit::SKIN), 0)?;
        let effects = self.byte_or(has(bit::EFFECTS), 0)?;
        let (mut origin, mut angles) = (Vec3::ZERO, Vec3::ZERO);
        for axis in 0..3 {
            if has(bit::ORIGIN[axis]) {
                origin[axis] = self.coordinate()?;
            }
            if has(bit::ANGLES[axis]) {
                angles[axis] = self.angle()?;
            }
        }
        let changed = EntityState { origin, angles: angles.into(), model, frame, colormap, skin };
        let bits = bits & !(bit::SECOND_BYTE | bit::WIDE_NUMBER);
        Ok(EntityUpdate { entity, effects, bits, changed })
    }

    fn client_data(&mut self) -> Parsed<ClientData> {
        use data_bit as bit;
        let bits = self.word()?;
        let has = |bit: u16| bits & bit != 0;
        let usual_height = ClientData::USUAL_VIEW_HEIGHT as u8;
        let view_height = self.byte_or(has(bit::VIEW_HEIGHT), usual_height)? as i8;
        let ideal_pitch = self.byte_or(has(bit::IDEAL_PITCH), 0)? as i8;
        let (mut punch, mut velocity) = (Vec3::ZERO, Vec3::ZERO);
        for axis in 0..3 {
            punch[axis] = f32::from(self.byte_or(has(bit::PUNCH[axis]), 0)? as i8);
            velocity[axis] = f32::from(self.byte_or(has(bit::VELOCITY[axis]), 0)? as i8) * 16.0;
        }
        Ok(ClientData {
            view_height,
            ideal_pitch,
            punch: punch.into(),
            velocity,
            items: self.long()? as u32,
            on_ground: has(bit::ON_GROUND),
            in_water: has(bit::IN_WATER),
            weapon_frame: self.byte_or(has(bit::WEAPON_FRAME), 0)?,
            armor: self.byte_or(has(bit::ARMOR), 0)?,
            weapon_model: self.byte_or(has(bit::WEAPON_MODEL), 0)?,
            health: self.word()? as i16,
            ammo: self.byte()?,
            ammo_counts: self.array()?,
            active_weapon: self.byte()?,
        })
    }

    #[inline]
    pub(super) fn array<const N: usize>(&mut self) -> Parsed<[u8; N]> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or(ProtocolError::CutShort)?;
        self.rest = rest;
        Ok(*bytes)
    }

    #[inline]
    pub(super) fn byte(&mut self) -> Parsed<u8> {
        self.array().map(|[byte]| byte)
    }

    #[inline]
    fn byte_or(&mut self, present: bool, otherwise: u8) -> Parsed<u8> {
        if present { self.byte() } else { Ok(otherwise) }
    }

    #[inline]
    fn signed(&mut self) -> Parsed<f32> {
        self.byte().map(|byte| f32::from(byte as i8))
    }

    #[inline]
    pub(super) fn word(&mut self) -> Parsed<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub(super) fn long(&mut self) -> Parsed<i32> {
        self.array().map(i32::from_le_bytes)
    }

    #[inline]
    fn coordinate(&mut self) -> Parsed<f32> {
        self.word().map(|eighths| f32::from(eighths as i16) * 0.125)
    }

    #[inline]
    pub(super) fn angle(&mut self) -> Parsed<f32> {
        self.signed().map(|steps| steps * (360.0 / 256.0))
    }

    pub(super) fn vector(&mut self, component: impl Fn(&mut Self) -> Parsed<f32>) -> Parsed<Vec3> {
        Ok(Vec3::new(component(self)?, component(self)?, component(self)?))
    }

    fn point(&mut self) -> Parsed<Vec3> {
        self.vector(Self::coordinate)
    }

    pub(super) fn text(&mut self) -> Parsed<&'a [u8]> {
        let end = self.rest.iter().position(|&byte| byte == 0).ok_or(ProtocolError::CutShort)?;
        let text = &self.rest[..end];
        self.rest = &self.rest[end + 1..];
        Ok(text)
    }
}
