//! From bytes to messages.

use core::fmt;

use temblor_base::Vec3;

use super::version::flag;
use super::{
    Alpha, Beam, COLORED_EXPLOSION, ClientData, Edition, EntityState, EntityUpdate, Extensions,
    FOURTH_BYTE, Impact, Limits, Names, Protocol, Rules, Scale, ServerInfo, ServerMessage, Sound,
    THIRD_BYTE, TempEntity, Version, code, data_bit, sound_bit, state_bit, update_bit,
};

/// Why bytes are not messages. It reads on from the name of the demo or game.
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
    /// The level names more of these than this many.
    TooMany(&'static str, u16),
}

impl fmt::Display for ProtocolError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::CutShort => f.write_str("has a message that is cut short"),
            Self::UnknownMessage(code) => write!(f, "has a message of unknown kind {code}"),
            Self::UnknownTempEntity(code) => write!(f, "has an effect of unknown kind {code}"),
            Self::TooMany(what, most) => write!(f, "names more than {most} {what}"),
            Self::OtherProtocol(version) => {
                write!(f, "uses protocol {version}, but Temblor reads only 15, 666 and 999")
            }
        }
    }
}

/// Yields the messages in some bytes. It ends after an error.
///
/// A [`ServerMessage::ServerInfo`] names the version in which it and all that follows is read.
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    rest: &'a [u8],
    protocol: Protocol,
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
    pub const fn new(bytes: &'a [u8], protocol: Protocol) -> Self {
        Self { rest: bytes, protocol }
    }

    /// The protocol of the next message.
    pub const fn protocol(&self) -> Protocol {
        self.protocol
    }

    /// The bytes not yet read, from which a new reader can go on.
    pub const fn rest(&self) -> &'a [u8] {
        self.rest
    }

    fn message(&mut self, code: u8) -> Parsed<ServerMessage<'a>> {
        use ServerMessage as M;
        let Protocol { version, extensions } = self.protocol;
        let (is_wide, is_extended) = (version.is_wide(), extensions == Extensions::Messages);
        Ok(match code {
            code::NOP => M::Nop,
            code::DISCONNECT => M::Disconnect,
            code::STAT => M::Stat { index: self.byte()?, value: self.long()? },
            code::VERSION => match self.long()? {
                number if number == version.number() => M::Nop,
                other => return Err(ProtocolError::OtherProtocol(other)),
            },
            code::SET_VIEW => M::SetView(self.word()?),
            code::SOUND => M::Sound(self.sound()?),
            code::TIME => M::Time(f32::from_le_bytes(self.array()?)),
            code::PRINT => M::Print(self.text()?),
            code::STUFF_TEXT => {
                let text = self.text()?;
                let comment =
                    (extensions == Extensions::Comments).then(|| super::comment::read(text));
                comment.flatten().unwrap_or(M::StuffText(text))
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
            code::STATIC_ENTITY => M::StaticEntity(self.entity_state(false)?),
            code::BASELINE => {
                M::Baseline { entity: self.word()?, state: self.entity_state(false)? }
            }
            code::TEMP_ENTITY => M::TempEntity(self.temp_entity()?),
            code::PAUSE => M::Pause(self.byte()? != 0),
            code::SIGNON => M::Signon(self.byte()?),
            code::CENTER_PRINT => M::CenterPrint(self.text()?),
            code::KILLED_MONSTER => M::KilledMonster,
            code::FOUND_SECRET => M::FoundSecret,
            code::STATIC_SOUND => self.static_sound(false)?,
            code::INTERMISSION => M::Intermission,
            code::FINALE => M::Finale(self.text()?),
            code::MUSIC => M::Music { track: self.byte()?, repeat: self.byte()? },
            code::SELL_SCREEN => M::SellScreen,
            code::CUTSCENE => M::Cutscene(self.text()?),

            code::SKY_BOX => M::SkyBox(self.text()?),
            code::BONUS_FLASH => M::BonusFlash,
            code::FOG => {
                M::Fog { density: self.byte()?, color: self.array()?, fade: self.word()? as i16 }
            }
            code::ACHIEVEMENT => self.text().map(|_| M::Nop)?,
            code::LOCAL_SOUND => {
                let is_wide = self.byte()? & sound_bit::WIDE_SOUND != 0;
                let (sound, volume, origin) =
                    (self.number(is_wide)?, Sound::USUAL_VOLUME, Vec3::ZERO);
                M::Sound(Sound { entity: 0, channel: 0, sound, volume, attenuation: 0, origin })
            }
            code::WIDE_BASELINE if is_wide => {
                M::Baseline { entity: self.word()?, state: self.entity_state(true)? }
            }
            code::WIDE_STATIC_ENTITY if is_wide => M::StaticEntity(self.entity_state(true)?),
            code::WIDE_STATIC_SOUND if is_wide => self.static_sound(true)?,

            code::BLEND if is_extended => {
                M::Blend { entity: self.word()?, mode: bytemuck::cast(self.array::<5>()?) }
            }
            code::NUMBER_STAT if is_extended => {
                M::NumberStat { index: self.byte()?, value: f32::from_le_bytes(self.array()?) }
            }
            code::TEXT_STAT if is_extended => {
                M::TextStat { index: self.byte()?, text: self.text()? }
            }
            code::LIMITS if is_extended => M::Limits(Limits {
                entities: self.word()?,
                baselines: self.word()?,
                static_entities: self.word()?,
            }),
            code::COUNTS if is_extended => M::Counts(bytemuck::cast(self.array::<12>()?)),
            code::RULES if is_extended => M::Rules(Rules {
                gravity: self.finite_float()?,
                edition: Edition::numbered(self.byte()?.into()),
            }),
            code::MOTION if is_extended => {
                let (entity, last_move, len) = (self.word()?, self.word()?, self.byte()?);
                let state = self.rest.split_off(..len.into()).ok_or(ProtocolError::CutShort)?;
                M::Motion { entity, last_move, state }
            }
            code::OBSTACLE if is_extended => M::Obstacle(bytemuck::cast(self.array::<36>()?)),
            code::PLAYER_PING if is_extended => {
                M::PlayerPing { player: self.byte()?, ping: self.word()? }
            }
            _ => return Err(ProtocolError::UnknownMessage(code)),
        })
    }

    fn server_info(&mut self) -> Parsed<ServerInfo<'a>> {
        self.protocol.version = match self.long()? {
            15 => Version::NetQuake,
            666 => Version::FitzQuake,
            999 => Version::Rmq(self.long()? as u32),
            other => return Err(ProtocolError::OtherProtocol(other)),
        };
        Ok(ServerInfo {
            max_clients: self.byte()?,
            deathmatch: self.byte()? != 0,
            title: self.text()?,
            models: self.names("models")?,
            sounds: self.names("sounds")?,
        })
    }

    fn names(&mut self, what: &'static str) -> Parsed<Names<'a>> {
        let (start, limit) = (self.rest, self.protocol.version.max_names());
        for _ in 0..limit {
            let len = start.len() - self.rest.len();
            if self.text()?.is_empty() {
                return Ok(Names(&start[..len]));
            }
        }
        Err(ProtocolError::TooMany(what, limit as u16 - 1))
    }

    fn sound(&mut self) -> Parsed<Sound> {
        let bits = self.byte()?;
        let volume = self.byte_or(bits & sound_bit::VOLUME != 0, Sound::USUAL_VOLUME)?;
        let attenuation =
            self.byte_or(bits & sound_bit::ATTENUATION != 0, Sound::USUAL_ATTENUATION)?;
        let [wide_entity, wide_sound] =
            [sound_bit::WIDE_ENTITY, sound_bit::WIDE_SOUND].map(|bit| bits & bit != 0);
        let (entity, channel) =
            if wide_entity { (self.word()?, self.byte()?) } else { self.entity_and_channel()? };
        let (sound, origin) = (self.number(wide_sound)?, self.point()?);
        Ok(Sound { entity, channel, sound, volume, attenuation, origin })
    }

    fn static_sound(&mut self, is_wide: bool) -> Parsed<ServerMessage<'a>> {
        let (origin, sound) = (self.point()?, self.number(is_wide)?);
        let [volume, attenuation] = self.array()?;
        Ok(ServerMessage::StaticSound { origin, sound, volume, attenuation })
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

    fn entity_state(&mut self, has_bits: bool) -> Parsed<EntityState> {
        let bits = self.byte_or(has_bits, 0)?;
        let has = |bit: u8| bits & bit != 0;
        let model = self.number(has(state_bit::WIDE_MODEL))?;
        let frame = self.number(has(state_bit::WIDE_FRAME))?;
        let [colormap, skin] = self.array()?;
        let (mut origin, mut angles) = (Vec3::ZERO, Vec3::ZERO);
        for axis in 0..3 {
            (origin[axis], angles[axis]) = (self.coordinate()?, self.angle()?);
        }
        let (alpha, scale) = self.alpha_and_scale(has(state_bit::ALPHA), has(state_bit::SCALE))?;
        Ok(EntityState {
            origin,
            angles: angles.into(),
            model,
            frame,
            colormap,
            skin,
            alpha,
            scale,
        })
    }

    fn alpha_and_scale(&mut self, has_alpha: bool, has_scale: bool) -> Parsed<(Alpha, Scale)> {
        let alpha = Alpha(self.byte_or(has_alpha, Alpha::NONE.0)?);
        Ok((alpha, Scale::from_sixteenths(self.byte_or(has_scale, Scale::ONE.sixteenths())?)))
    }

    /// Adds to two bytes of bits the third and the fourth, where there are such.
    #[inline]
    fn more_bits(&mut self, mut bits: u32) -> Parsed<u32> {
        if bits & THIRD_BYTE != 0 && self.protocol.version.is_wide() {
            bits |= u32::from(self.byte()?) << 16;
            bits |= u32::from(self.byte_or(bits & FOURTH_BYTE != 0, 0)?) << 24;
        }
        Ok(bits)
    }

    #[inline]
    fn entity_update(&mut self, first: u8) -> Parsed<EntityUpdate> {
        use update_bit as bit;
        let mut bits = u32::from(first & !code::ENTITY);
        bits |= u32::from(self.byte_or(bits & bit::SECOND_BYTE != 0, 0)?) << 8;
        let bits = self.more_bits(bits)?;
        let has = |bit: u32| bits & bit != 0;
        let entity = if has(bit::WIDE_NUMBER) { self.word()? } else { self.byte()?.into() };
        let model = self.byte_or(has(bit::MODEL), 0)?.into();
        let frame = self.byte_or(has(bit::FRAME), 0)?.into();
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
        let (angles, alpha, scale) = (angles.into(), Alpha::NONE, Scale::ONE);
        let changed = EntityState { origin, angles, model, frame, colormap, skin, alpha, scale };
        let mut update =
            EntityUpdate { entity, effects, next_think: None, bits: bits & bit::FIELDS, changed };
        if bits > 0xffff {
            self.widen_update(&mut update, bits)?;
        }
        Ok(update)
    }

    /// Reads the fields that protocols 666 and 999 add to an update.
    #[inline(never)]
    fn widen_update(&mut self, update: &mut EntityUpdate, bits: u32) -> Parsed<()> {
        use update_bit as bit;
        let (has, state) = (|bit: u32| bits & bit != 0, &mut update.changed);
        (state.alpha, state.scale) = self.alpha_and_scale(has(bit::ALPHA), has(bit::SCALE))?;
        for (number, low, high) in [
            (&mut state.frame, bit::FRAME, bit::FRAME_HIGH),
            (&mut state.model, bit::MODEL, bit::MODEL_HIGH),
        ] {
            let high = self.byte_or(has(high), 0)?;
            *number |= if has(low) { u16::from(high) << 8 } else { 0 };
        }
        update.next_think = has(bit::NEXT_THINK).then(|| self.byte()).transpose()?;
        Ok(())
    }

    fn client_data(&mut self) -> Parsed<ClientData> {
        use data_bit as bit;
        let bits = self.word()?;
        let bits = self.more_bits(bits.into())?;
        let has = |bit: u32| bits & bit != 0;
        let usual_height = ClientData::USUAL_VIEW_HEIGHT as u8;
        let view_height = self.byte_or(has(bit::VIEW_HEIGHT), usual_height)? as i8;
        let ideal_pitch = self.byte_or(has(bit::IDEAL_PITCH), 0)? as i8;
        let (mut punch, mut velocity) = (Vec3::ZERO, Vec3::ZERO);
        for axis in 0..3 {
            punch[axis] = f32::from(self.byte_or(has(bit::PUNCH[axis]), 0)? as i8);
            velocity[axis] = f32::from(self.byte_or(has(bit::VELOCITY[axis]), 0)? as i8) * 16.0;
        }
        let mut data = ClientData {
            view_height,
            ideal_pitch,
            punch: punch.into(),
            velocity,
            items: self.long()? as u32,
            on_ground: has(bit::ON_GROUND),
            in_water: has(bit::IN_WATER),
            weapon_frame: self.byte_or(has(bit::WEAPON_FRAME), 0)?.into(),
            armor: self.byte_or(has(bit::ARMOR), 0)?.into(),
            weapon_model: self.byte_or(has(bit::WEAPON_MODEL), 0)?.into(),
            health: self.word()? as i16,
            ammo: self.byte()?.into(),
            ammo_counts: self.array()?.map(u16::from),
            active_weapon: self.byte()?,
            weapon_alpha: Alpha::NONE,
        };
        if bits > 0xffff {
            for (number, high) in data.wide_numbers().into_iter().zip(bit::HIGH_BYTES) {
                *number |= u16::from(self.byte_or(has(high), 0)?) << 8;
            }
            data.weapon_alpha = Alpha(self.byte_or(has(bit::WEAPON_ALPHA), 0)?);
        }
        Ok(data)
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

    /// A model's, a sound's or a frame's number.
    fn number(&mut self, is_wide: bool) -> Parsed<u16> {
        if is_wide { self.word() } else { self.byte().map(u16::from) }
    }

    /// A float, or 0 in place of one that is infinite or not a number.
    pub(super) fn finite_float(&mut self) -> Parsed<f32> {
        self.array().map(f32::from_le_bytes).map(|it| if it.is_finite() { it } else { 0.0 })
    }

    #[inline]
    fn coordinate(&mut self) -> Parsed<f32> {
        match self.protocol.version.flags() & flag::COORDINATES {
            0 => self.word().map(|eighths| f32::from(eighths as i16) * 0.125),
            flags => self.wide_coordinate(flags),
        }
    }

    #[inline(never)]
    fn wide_coordinate(&mut self, flags: u32) -> Parsed<f32> {
        if flags & flag::FLOAT_COORDINATES != 0 {
            self.finite_float()
        } else if flags & flag::LONG_COORDINATES != 0 {
            self.long().map(|sixteenths| sixteenths as f32 / 16.0)
        } else {
            Ok(f32::from(self.word()? as i16) + f32::from(self.byte()?) / 255.0)
        }
    }

    #[inline]
    fn angle(&mut self) -> Parsed<f32> {
        self.angle_as(self.protocol.version.flags())
    }

    #[inline]
    pub(super) fn angle_as(&mut self, flags: u32) -> Parsed<f32> {
        match flags & flag::ANGLES {
            0 => self.signed().map(|steps| steps * (360.0 / 256.0)),
            flags => self.wide_angle(flags),
        }
    }

    #[inline(never)]
    fn wide_angle(&mut self, flags: u32) -> Parsed<f32> {
        if flags & flag::FLOAT_ANGLES != 0 {
            return self.finite_float();
        }
        self.word().map(|steps| f32::from(steps as i16) * (360.0 / 65536.0))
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
