//! From messages to bytes.

use heapless::VecView;
use temblor_base::text::until_nul;
use temblor_base::{Vec3, math};

use super::{
    COLORED_EXPLOSION, ClientData, EntityState, EntityUpdate, ServerInfo, ServerMessage, Sound,
    TempEntity, VERSION, code, data_bit, sound_bit, update_bit,
};

/// A message did not fit, and none of it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BufferFull;

/// A coordinate as it travels: in eighths, cut towards zero, and wrapping beyond ±4096.
#[inline]
pub fn coordinate_to_short(coordinate: f32) -> i16 {
    (coordinate * 8.0) as i32 as i16
}

/// An angle as it travels: in the nearest 256th of a turn.
#[inline]
pub fn angle_to_byte(degrees: f32) -> u8 {
    let steps = degrees * (256.0 / 360.0);
    (steps + 0.5f32.copysign(steps)) as i32 as u8
}

impl ServerMessage<'_> {
    /// Appends the whole message to a buffer (any `heapless::Vec<u8, N>`), or nothing.
    #[inline]
    pub fn write(&self, buffer: &mut VecView<u8>) -> Result<(), BufferFull> {
        Writer::whole(buffer, |writer| match self {
            Self::Entity(update) => _ = writer.entity_update(update),
            other => _ = writer.message(other),
        })
    }
}

pub(super) struct Writer<'a> {
    buffer: &'a mut VecView<u8>,
    full: bool,
}

fn flag(on: bool, bit: u16) -> u16 {
    if on { bit } else { 0 }
}

impl Writer<'_> {
    /// Keeps all that `write` appends, or nothing.
    #[inline]
    pub(super) fn whole(
        buffer: &mut VecView<u8>,
        write: impl FnOnce(&mut Writer<'_>),
    ) -> Result<(), BufferFull> {
        let start = buffer.len();
        let mut writer = Writer { buffer, full: false };
        write(&mut writer);
        if writer.full {
            buffer.truncate(start);
            return Err(BufferFull);
        }
        Ok(())
    }

    fn message(&mut self, message: &ServerMessage<'_>) -> &mut Self {
        use ServerMessage as M;
        match *message {
            M::Nop => self.byte(code::NOP),
            M::Disconnect => self.byte(code::DISCONNECT),
            M::Stat { index, value } => self.bytes(&[code::STAT, index]).long(value),
            M::SetView(entity) => self.byte(code::SET_VIEW).word(entity),
            M::Sound(ref sound) => self.sound(sound),
            M::Time(time) => self.byte(code::TIME).bytes(&time.to_le_bytes()),
            M::Print(text) => self.byte(code::PRINT).text(text),
            M::StuffText(text) => self.byte(code::STUFF_TEXT).text(text),
            M::SetAngles(angles) => {
                self.byte(code::SET_ANGLES).bytes(&Vec3::from(angles).to_array().map(angle_to_byte))
            }
            M::ServerInfo(ref info) => self.server_info(info),
            M::LightStyle { index, pattern } => {
                self.bytes(&[code::LIGHT_STYLE, index]).text(pattern)
            }
            M::PlayerName { player, name } => self.bytes(&[code::PLAYER_NAME, player]).text(name),
            M::PlayerFrags { player, frags } => {
                self.bytes(&[code::PLAYER_FRAGS, player]).word(frags as u16)
            }
            M::PlayerColors { player, colors } => {
                self.bytes(&[code::PLAYER_COLORS, player, colors])
            }
            M::ClientData(ref data) => self.client_data(data),
            M::StopSound { entity, channel } => {
                self.byte(code::STOP_SOUND).entity_and_channel(entity, channel)
            }
            M::Particles { origin, direction, count, color } => {
                let sixteenths = |drift: f32| math::clamp(drift * 16.0, -128.0, 127.0) as i8 as u8;
                self.byte(code::PARTICLES).point(origin);
                self.bytes(&direction.to_array().map(sixteenths)).bytes(&[count, color])
            }
            M::Damage { armor, blood, from } => {
                self.bytes(&[code::DAMAGE, armor, blood]).point(from)
            }
            M::StaticEntity(ref state) => self.byte(code::STATIC_ENTITY).entity_state(state),
            M::Baseline { entity, ref state } => {
                self.byte(code::BASELINE).word(entity).entity_state(state)
            }
            M::TempEntity(effect) => self.byte(code::TEMP_ENTITY).temp_entity(effect),
            M::Pause(paused) => self.bytes(&[code::PAUSE, paused.into()]),
            M::Signon(stage) => self.bytes(&[code::SIGNON, stage]),
            M::CenterPrint(text) => self.byte(code::CENTER_PRINT).text(text),
            M::KilledMonster => self.byte(code::KILLED_MONSTER),
            M::FoundSecret => self.byte(code::FOUND_SECRET),
            M::StaticSound { origin, sound, volume, attenuation } => {
                self.byte(code::STATIC_SOUND).point(origin).bytes(&[sound, volume, attenuation])
            }
            M::Intermission => self.byte(code::INTERMISSION),
            M::Finale(text) => self.byte(code::FINALE).text(text),
            M::Music { track, repeat } => self.bytes(&[code::MUSIC, track, repeat]),
            M::SellScreen => self.byte(code::SELL_SCREEN),
            M::Cutscene(text) => self.byte(code::CUTSCENE).text(text),
            M::Entity(ref update) => self.entity_update(update),
            M::Guise { entity, guise } => self.guise(entity, guise),
            M::NumberStat { index, value } => self.number_stat(index, value),
            M::TextStat { index, text } => self.text_stat(index, text),
        }
    }

    fn server_info(&mut self, info: &ServerInfo<'_>) -> &mut Self {
        self.byte(code::SERVER_INFO).long(VERSION);
        self.bytes(&[info.max_clients, info.deathmatch.into()]).text(info.title);
        self.bytes(info.models.0).byte(0).bytes(info.sounds.0).byte(0)
    }

    fn sound(&mut self, sound: &Sound) -> &mut Self {
        let quiet = sound.volume != Sound::USUAL_VOLUME;
        let fades = sound.attenuation != Sound::USUAL_ATTENUATION;
        let bits = u8::from(quiet) * sound_bit::VOLUME + u8::from(fades) * sound_bit::ATTENUATION;
        self.bytes(&[code::SOUND, bits]);
        self.byte_if(quiet, sound.volume).byte_if(fades, sound.attenuation);
        self.entity_and_channel(sound.entity, sound.channel).byte(sound.sound).point(sound.origin)
    }

    fn entity_and_channel(&mut self, entity: u16, channel: u8) -> &mut Self {
        self.word(entity << 3 | u16::from(channel & 7))
    }

    fn temp_entity(&mut self, effect: TempEntity) -> &mut Self {
        match effect {
            TempEntity::Impact(kind, origin) => self.byte(kind as u8).point(origin),
            TempEntity::ColoredExplosion { origin, first_color, colors } => {
                self.byte(COLORED_EXPLOSION).point(origin).bytes(&[first_color, colors])
            }
            TempEntity::Beam { kind, entity, start, end } => {
                self.byte(kind as u8).word(entity).point(start).point(end)
            }
        }
    }

    fn entity_state(&mut self, state: &EntityState) -> &mut Self {
        self.bytes(&[state.model, state.frame, state.colormap, state.skin]);
        for axis in 0..3 {
            self.coordinate(state.origin[axis]).byte(angle_to_byte(Vec3::from(state.angles)[axis]));
        }
        self
    }

    fn entity_update(&mut self, update: &EntityUpdate) -> &mut Self {
        use update_bit as bit;
        let bits = update.bits | flag(update.entity > 255, bit::WIDE_NUMBER);
        let bits = bits | flag(bits > 255, bit::SECOND_BYTE);
        let has = |bit: u16| bits & bit != 0;
        let [number_low, number_high] = update.entity.to_le_bytes();
        let state = &update.changed;
        self.byte(bits as u8 | code::ENTITY).byte_if(has(bit::SECOND_BYTE), (bits >> 8) as u8);
        self.byte(number_low).byte_if(has(bit::WIDE_NUMBER), number_high);
        self.byte_if(has(bit::MODEL), state.model).byte_if(has(bit::FRAME), state.frame);
        self.byte_if(has(bit::COLORMAP), state.colormap).byte_if(has(bit::SKIN), state.skin);
        self.byte_if(has(bit::EFFECTS), update.effects);
        for axis in 0..3 {
            if has(bit::ORIGIN[axis]) {
                self.coordinate(state.origin[axis]);
            }
            if has(bit::ANGLES[axis]) {
                self.byte(angle_to_byte(Vec3::from(state.angles)[axis]));
            }
        }
        self
    }

    fn client_data(&mut self, data: &ClientData) -> &mut Self {
        use data_bit as bit;
        let signed = |value: f32| value as i32 as u8;
        let punch = Vec3::from(data.punch).to_array().map(signed);
        let velocity = (data.velocity * (1.0 / 16.0)).to_array().map(signed);
        let mut bits = bit::ITEMS
            | bit::WEAPON_MODEL
            | flag(data.view_height != ClientData::USUAL_VIEW_HEIGHT, bit::VIEW_HEIGHT)
            | flag(data.ideal_pitch != 0, bit::IDEAL_PITCH)
            | flag(data.on_ground, bit::ON_GROUND)
            | flag(data.in_water, bit::IN_WATER)
            | flag(data.weapon_frame != 0, bit::WEAPON_FRAME)
            | flag(data.armor != 0, bit::ARMOR);
        for axis in 0..3 {
            bits |= flag(punch[axis] != 0, bit::PUNCH[axis]);
            bits |= flag(velocity[axis] != 0, bit::VELOCITY[axis]);
        }
        let has = |bit: u16| bits & bit != 0;
        self.byte(code::CLIENT_DATA).word(bits);
        self.byte_if(has(bit::VIEW_HEIGHT), data.view_height as u8);
        self.byte_if(has(bit::IDEAL_PITCH), data.ideal_pitch as u8);
        for axis in 0..3 {
            self.byte_if(has(bit::PUNCH[axis]), punch[axis]);
            self.byte_if(has(bit::VELOCITY[axis]), velocity[axis]);
        }
        self.long(data.items as i32).byte_if(has(bit::WEAPON_FRAME), data.weapon_frame);
        self.byte_if(has(bit::ARMOR), data.armor).byte(data.weapon_model);
        self.word(data.health as u16).byte(data.ammo).bytes(&data.ammo_counts);
        self.byte(data.active_weapon)
    }

    #[inline]
    pub(super) fn byte(&mut self, byte: u8) -> &mut Self {
        self.full |= self.buffer.push(byte).is_err();
        self
    }

    #[inline]
    fn byte_if(&mut self, present: bool, byte: u8) -> &mut Self {
        if present { self.byte(byte) } else { self }
    }

    pub(super) fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.full |= self.buffer.extend_from_slice(bytes).is_err();
        self
    }

    #[inline]
    pub(super) fn word(&mut self, word: u16) -> &mut Self {
        self.byte(word as u8).byte((word >> 8) as u8)
    }

    fn long(&mut self, long: i32) -> &mut Self {
        self.bytes(&long.to_le_bytes())
    }

    #[inline]
    fn coordinate(&mut self, coordinate: f32) -> &mut Self {
        self.word(coordinate_to_short(coordinate) as u16)
    }

    fn point(&mut self, point: Vec3) -> &mut Self {
        self.coordinate(point.x).coordinate(point.y).coordinate(point.z)
    }

    pub(super) fn text(&mut self, text: &[u8]) -> &mut Self {
        self.bytes(until_nul(text)).byte(0)
    }
}
