//! From messages to bytes.

use heapless::VecView;
use temblor_base::text::until_nul;
use temblor_base::{Vec3, math};

use super::version::flag;
use super::{
    Alpha, COLORED_EXPLOSION, ClientData, EntityState, EntityUpdate, Extensions, FOURTH_BYTE,
    Limits, Protocol, Rules, Scale, ServerInfo, ServerMessage, Sound, THIRD_BYTE, TempEntity,
    Version, code, data_bit, sound_bit, state_bit, update_bit,
};

/// A message did not fit, and none of it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BufferFull;

/// A coordinate as protocol 15 has it: in eighths, cut towards zero, and wrapping beyond ±4096.
#[inline]
pub fn coordinate_to_short(coordinate: f32) -> i16 {
    (coordinate * 8.0) as i32 as i16
}

/// An angle as protocol 15 has it: in the nearest 256th of a turn.
#[inline]
pub fn angle_to_byte(degrees: f32) -> u8 {
    nearest(degrees * (256.0 / 360.0)) as u8
}

/// The nearest whole number, with halves away from zero.
#[inline]
pub(super) fn nearest(value: f32) -> i32 {
    (value + 0.5f32.copysign(value)) as i32
}

impl Protocol {
    /// A coordinate's bytes, for a game that puts a message together itself.
    pub fn coordinate(self, coordinate: f32) -> heapless::Vec<u8, 4> {
        let mut bytes = heapless::Vec::new();
        Writer { buffer: &mut bytes, protocol: self, full: false }.coordinate(coordinate);
        bytes
    }

    /// An angle's bytes, for a game that puts a message together itself.
    pub fn angle(self, degrees: f32) -> heapless::Vec<u8, 4> {
        let mut bytes = heapless::Vec::new();
        Writer { buffer: &mut bytes, protocol: self, full: false }.angle(degrees);
        bytes
    }
}

impl ServerMessage<'_> {
    /// Appends the whole message to a buffer (any `heapless::Vec<u8, N>`), or nothing. What the
    /// protocol cannot carry is left out, and a model or sound that it cannot number is 0, for none.
    #[inline]
    pub fn write(&self, buffer: &mut VecView<u8>, protocol: Protocol) -> Result<(), BufferFull> {
        Writer::whole(buffer, protocol, |writer| match self {
            Self::Entity(update) => _ = writer.entity_update(update),
            other => _ = writer.message(other),
        })
    }
}

/// The names of a level's models, and of its sounds.
type Lists<'l, 'n> = [&'l mut dyn Iterator<Item = &'n [u8]>; 2];

impl ServerInfo<'_> {
    /// Writes its message with other lists than its own, which need then never be put together.
    pub fn write_with(
        &self,
        lists: Lists<'_, '_>,
        buffer: &mut VecView<u8>,
        protocol: Protocol,
    ) -> Result<(), BufferFull> {
        Writer::whole(buffer, protocol, |writer| _ = writer.server_info(self, lists))
    }
}

pub(super) struct Writer<'a> {
    buffer: &'a mut VecView<u8>,
    protocol: Protocol,
    full: bool,
}

fn bit_if<T: Default>(on: bool, bit: T) -> T {
    if on { bit } else { T::default() }
}

/// Adds to some bits those that announce their third and fourth bytes.
fn with_more_bytes(bits: u32) -> u32 {
    bits | bit_if(bits > 0xffff, THIRD_BYTE) | bit_if(bits > 0xff_ffff, FOURTH_BYTE)
}

impl Writer<'_> {
    /// Keeps all that `write` appends, or nothing.
    #[inline]
    pub(super) fn whole(
        buffer: &mut VecView<u8>,
        protocol: Protocol,
        write: impl FnOnce(&mut Writer<'_>),
    ) -> Result<(), BufferFull> {
        let start = buffer.len();
        let mut writer = Writer { buffer, protocol, full: false };
        write(&mut writer);
        if writer.full {
            buffer.truncate(start);
            return Err(BufferFull);
        }
        Ok(())
    }

    fn message(&mut self, message: &ServerMessage<'_>) -> &mut Self {
        use ServerMessage as M;
        let is_wide = self.protocol.version.is_wide();
        match *message {
            M::Nop => self.byte(code::NOP),
            M::Disconnect => self.byte(code::DISCONNECT),
            M::Stat { index, value } => self.bytes(&[code::STAT, index]).long(value),
            M::SetView(entity) => self.byte(code::SET_VIEW).word(entity),
            M::Sound(ref sound) => self.sound(sound),
            M::Time(time) => self.byte(code::TIME).float(time),
            M::Print(text) => self.byte(code::PRINT).text(text),
            M::StuffText(text) => self.byte(code::STUFF_TEXT).text(text),
            M::SetAngles(angles) => {
                self.byte(code::SET_ANGLES).angle(angles.pitch).angle(angles.yaw).angle(angles.roll)
            }
            M::ServerInfo(ref info) => {
                self.server_info(info, [&mut info.models.iter(), &mut info.sounds.iter()])
            }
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
            M::StaticEntity(ref state) => {
                let bits = self.state_bits(state);
                self.byte(if bits == 0 { code::STATIC_ENTITY } else { code::WIDE_STATIC_ENTITY });
                self.entity_state(state, bits)
            }
            M::Baseline { entity, ref state } => {
                let bits = self.state_bits(state);
                self.byte(if bits == 0 { code::BASELINE } else { code::WIDE_BASELINE });
                self.word(entity).entity_state(state, bits)
            }
            M::TempEntity(effect) => self.byte(code::TEMP_ENTITY).temp_entity(effect),
            M::Pause(paused) => self.bytes(&[code::PAUSE, paused.into()]),
            M::Signon(stage) => self.bytes(&[code::SIGNON, stage]),
            M::CenterPrint(text) => self.byte(code::CENTER_PRINT).text(text),
            M::KilledMonster => self.byte(code::KILLED_MONSTER),
            M::FoundSecret => self.byte(code::FOUND_SECRET),
            M::StaticSound { origin, sound, volume, attenuation } => {
                let is_wide = is_wide && sound > 255;
                self.byte(if is_wide { code::WIDE_STATIC_SOUND } else { code::STATIC_SOUND });
                self.point(origin).number(is_wide, sound).bytes(&[volume, attenuation])
            }
            M::Intermission => self.byte(code::INTERMISSION),
            M::Finale(text) => self.byte(code::FINALE).text(text),
            M::Music { track, repeat } => self.bytes(&[code::MUSIC, track, repeat]),
            M::SellScreen => self.byte(code::SELL_SCREEN),
            M::Cutscene(text) => self.byte(code::CUTSCENE).text(text),
            M::Entity(ref update) => self.entity_update(update),

            M::SkyBox(name) if is_wide => self.byte(code::SKY_BOX).text(name),
            M::BonusFlash if is_wide => self.byte(code::BONUS_FLASH),
            M::Fog { density, color, fade } if is_wide => {
                self.bytes(&[code::FOG, density]).bytes(&color).word(fade as u16)
            }
            // An engine that knows only protocol 15 would take these messages for an error.
            M::SkyBox(name) => {
                self.byte(code::STUFF_TEXT).bytes(b"sky \"").bytes(name).text(b"\"\n")
            }
            M::BonusFlash => self.byte(code::STUFF_TEXT).text(b"bf\n"),
            M::Fog { density, color: [red, green, blue], fade } => {
                let [density, red, green, blue] =
                    [density, red, green, blue].map(|it| u32::from(it) * 10_000 / 255);
                let line: heapless::String<64> =
                    heapless::format!("fog {density}e-4 {red}e-4 {green}e-4 {blue}e-4 {fade}e-2\n")
                        .unwrap_or_default();
                self.byte(code::STUFF_TEXT).text(line.as_bytes())
            }
            M::Blend { .. }
            | M::NumberStat { .. }
            | M::TextStat { .. }
            | M::Limits(_)
            | M::Counts(_)
            | M::Rules(_)
            | M::Motion { .. }
            | M::Obstacle(_)
            | M::PlayerPing { .. } => self.extension(message),
        }
    }

    fn extension(&mut self, message: &ServerMessage<'_>) -> &mut Self {
        use Extensions::{Comments, Messages};
        use ServerMessage as M;
        match (self.protocol.extensions, *message) {
            (Comments, M::Blend { entity, mode }) => self.blend_comment(entity, mode),
            (Comments, M::NumberStat { index, value }) => self.number_comment(index, value),
            (Comments, M::TextStat { index, text }) => self.text_comment(index, text),
            (Comments, M::Counts(counts)) => self.counts_comment(counts),
            (Messages, M::Blend { entity, mode }) => {
                self.byte(code::BLEND).word(entity).bytes(bytemuck::bytes_of(&mode))
            }
            (Messages, M::NumberStat { index, value }) => {
                self.bytes(&[code::NUMBER_STAT, index]).float(value)
            }
            (Messages, M::TextStat { index, text }) => {
                self.bytes(&[code::TEXT_STAT, index]).text(text)
            }
            (Messages, M::Limits(Limits { entities, baselines, static_entities })) => {
                self.byte(code::LIMITS).word(entities).word(baselines).word(static_entities)
            }
            (Messages, M::Counts(counts)) => {
                self.byte(code::COUNTS).bytes(bytemuck::bytes_of(&counts))
            }
            (Messages, M::Rules(Rules { gravity, edition })) => {
                self.byte(code::RULES).float(gravity).byte(edition as u8)
            }
            (Messages, M::Motion { entity, last_move, state }) => {
                self.byte(code::MOTION).word(entity).word(last_move);
                self.byte(state.len() as u8).bytes(state)
            }
            (Messages, M::Obstacle(obstacle)) => {
                self.byte(code::OBSTACLE).bytes(bytemuck::bytes_of(&obstacle))
            }
            (Messages, M::PlayerPing { player, ping }) => {
                self.bytes(&[code::PLAYER_PING, player]).word(ping)
            }
            _ => self,
        }
    }

    fn server_info(&mut self, info: &ServerInfo<'_>, lists: Lists<'_, '_>) -> &mut Self {
        let version = self.protocol.version;
        self.byte(code::SERVER_INFO).long(version.number());
        if let Version::Rmq(flags) = version {
            self.long(flags as i32);
        }
        self.bytes(&[info.max_clients, info.deathmatch.into()]).text(info.title);
        for list in lists {
            list.for_each(|name| _ = self.text(name));
            self.byte(0);
        }
        self
    }

    fn sound(&mut self, sound: &Sound) -> &mut Self {
        let quiet = sound.volume != Sound::USUAL_VOLUME;
        let fades = sound.attenuation != Sound::USUAL_ATTENUATION;
        let is_wide = self.protocol.version.is_wide();
        let wide_entity = is_wide && (sound.entity >= 1 << 13 || sound.channel >= 8);
        let wide_sound = is_wide && sound.sound > 255;
        let bits = bit_if(quiet, sound_bit::VOLUME)
            | bit_if(fades, sound_bit::ATTENUATION)
            | bit_if(wide_entity, sound_bit::WIDE_ENTITY)
            | bit_if(wide_sound, sound_bit::WIDE_SOUND);
        self.bytes(&[code::SOUND, bits]);
        self.byte_if(quiet, sound.volume).byte_if(fades, sound.attenuation);
        if wide_entity {
            self.word(sound.entity).byte(sound.channel);
        } else {
            self.entity_and_channel(sound.entity, sound.channel);
        }
        self.number(wide_sound, sound.sound).point(sound.origin)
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

    /// The [`state_bit`]s that a baseline or a static entity needs.
    fn state_bits(&self, state: &EntityState) -> u8 {
        let bits = bit_if(state.model > 255, state_bit::WIDE_MODEL)
            | bit_if(state.frame > 255, state_bit::WIDE_FRAME)
            | bit_if(state.alpha != Alpha::NONE, state_bit::ALPHA)
            | bit_if(state.scale != Scale::ONE, state_bit::SCALE);
        bit_if(self.protocol.version.is_wide(), bits)
    }

    fn entity_state(&mut self, state: &EntityState, bits: u8) -> &mut Self {
        let has = |bit: u8| bits & bit != 0;
        let [frame_low, frame_high] = state.frame.to_le_bytes();
        self.byte_if(bits != 0, bits).number(has(state_bit::WIDE_MODEL), state.model);
        self.byte(frame_low).byte_if(has(state_bit::WIDE_FRAME), frame_high);
        self.bytes(&[state.colormap, state.skin]);
        for axis in 0..3 {
            self.coordinate(state.origin[axis]).angle(Vec3::from(state.angles)[axis]);
        }
        self.byte_if(has(state_bit::ALPHA), state.alpha.0);
        self.byte_if(has(state_bit::SCALE), state.scale.sixteenths())
    }

    /// The third and fourth bytes of some bits, where they have them.
    fn more_bits(&mut self, bits: u32) -> &mut Self {
        self.byte_if(bits & THIRD_BYTE != 0, (bits >> 16) as u8);
        self.byte_if(bits & FOURTH_BYTE != 0, (bits >> 24) as u8)
    }

    fn entity_update(&mut self, update: &EntityUpdate) -> &mut Self {
        use update_bit as bit;
        let state = &update.changed;
        let (bits, model) = if self.protocol.version.is_wide() {
            let more = bit_if(state.frame > 255, bit::FRAME_HIGH)
                | bit_if(state.model > 255, bit::MODEL_HIGH)
                | bit_if(update.next_think.is_some(), bit::NEXT_THINK);
            (with_more_bytes(update.bits | more), state.model as u8)
        } else {
            (update.bits & 0xffff, state.model.try_into().unwrap_or(0))
        };
        let bits = bits | bit_if(update.entity > 255, bit::WIDE_NUMBER);
        let bits = bits | bit_if(bits > 255, bit::SECOND_BYTE);
        let has = |bit: u32| bits & bit != 0;
        let [number_low, number_high] = update.entity.to_le_bytes();
        self.byte(bits as u8 | code::ENTITY).byte_if(has(bit::SECOND_BYTE), (bits >> 8) as u8);
        if has(THIRD_BYTE) {
            self.more_bits(bits);
        }
        self.byte(number_low).byte_if(has(bit::WIDE_NUMBER), number_high);
        self.byte_if(has(bit::MODEL), model).byte_if(has(bit::FRAME), state.frame as u8);
        self.byte_if(has(bit::COLORMAP), state.colormap).byte_if(has(bit::SKIN), state.skin);
        self.byte_if(has(bit::EFFECTS), update.effects);
        for axis in 0..3 {
            if has(bit::ORIGIN[axis]) {
                self.coordinate(state.origin[axis]);
            }
            if has(bit::ANGLES[axis]) {
                self.angle(Vec3::from(state.angles)[axis]);
            }
        }
        if has(THIRD_BYTE) {
            self.byte_if(has(bit::ALPHA), state.alpha.0);
            self.byte_if(has(bit::SCALE), state.scale.sixteenths());
            self.byte_if(has(bit::FRAME_HIGH), (state.frame >> 8) as u8);
            self.byte_if(has(bit::MODEL_HIGH), (state.model >> 8) as u8);
            self.byte_if(has(bit::NEXT_THINK), update.next_think.unwrap_or(0));
        }
        self
    }

    fn client_data(&mut self, data: &ClientData) -> &mut Self {
        use data_bit as bit;
        let mut data = *data;
        if !self.protocol.version.is_wide() {
            data.weapon_model = bit_if(data.weapon_model <= 255, data.weapon_model);
            (data.weapon_frame, data.weapon_alpha) = (data.weapon_frame & 255, Alpha::NONE);
            data.wide_numbers().into_iter().for_each(|number| *number = (*number).min(255));
        }
        let high_bytes = data.wide_numbers().map(|number| (*number >> 8) as u8);
        let signed = |value: f32| value as i32 as u8;
        let punch = Vec3::from(data.punch).to_array().map(signed);
        let velocity = (data.velocity * (1.0 / 16.0)).to_array().map(signed);
        let mut bits = bit::ITEMS
            | bit::WEAPON_MODEL
            | bit_if(data.view_height != ClientData::USUAL_VIEW_HEIGHT, bit::VIEW_HEIGHT)
            | bit_if(data.ideal_pitch != 0, bit::IDEAL_PITCH)
            | bit_if(data.on_ground, bit::ON_GROUND)
            | bit_if(data.in_water, bit::IN_WATER)
            | bit_if(data.weapon_frame != 0, bit::WEAPON_FRAME)
            | bit_if(data.armor != 0, bit::ARMOR)
            | bit_if(data.weapon_alpha != Alpha::NONE, bit::WEAPON_ALPHA);
        for (byte, high) in high_bytes.into_iter().zip(bit::HIGH_BYTES) {
            bits |= bit_if(byte != 0, high);
        }
        for axis in 0..3 {
            bits |= bit_if(punch[axis] != 0, bit::PUNCH[axis]);
            bits |= bit_if(velocity[axis] != 0, bit::VELOCITY[axis]);
        }
        let bits = with_more_bytes(bits);
        let has = |bit: u32| bits & bit != 0;
        self.byte(code::CLIENT_DATA).word(bits as u16).more_bits(bits);
        self.byte_if(has(bit::VIEW_HEIGHT), data.view_height as u8);
        self.byte_if(has(bit::IDEAL_PITCH), data.ideal_pitch as u8);
        for axis in 0..3 {
            self.byte_if(has(bit::PUNCH[axis]), punch[axis]);
            self.byte_if(has(bit::VELOCITY[axis]), velocity[axis]);
        }
        self.long(data.items as i32).byte_if(has(bit::WEAPON_FRAME), data.weapon_frame as u8);
        self.byte_if(has(bit::ARMOR), data.armor as u8).byte(data.weapon_model as u8);
        self.word(data.health as u16).byte(data.ammo as u8);
        self.bytes(&data.ammo_counts.map(|count| count as u8)).byte(data.active_weapon);
        for byte in high_bytes {
            self.byte_if(byte != 0, byte);
        }
        self.byte_if(has(bit::WEAPON_ALPHA), data.weapon_alpha.0)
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

    pub(super) fn float(&mut self, float: f32) -> &mut Self {
        self.bytes(&float.to_le_bytes())
    }

    /// A model's or a sound's number.
    fn number(&mut self, is_wide: bool, number: u16) -> &mut Self {
        if is_wide { self.word(number) } else { self.byte(number.try_into().unwrap_or(0)) }
    }

    #[inline]
    fn coordinate(&mut self, coordinate: f32) -> &mut Self {
        match self.protocol.version.flags() & flag::COORDINATES {
            0 => self.word(coordinate_to_short(coordinate) as u16),
            flags => self.wide_coordinate(flags, coordinate),
        }
    }

    #[inline(never)]
    fn wide_coordinate(&mut self, flags: u32, coordinate: f32) -> &mut Self {
        if flags & flag::FLOAT_COORDINATES != 0 {
            self.float(coordinate)
        } else if flags & flag::LONG_COORDINATES != 0 {
            self.long(nearest(coordinate * 16.0))
        } else {
            let cut = coordinate as i32;
            let whole = cut.saturating_sub((cut as f32 > coordinate).into());
            self.word(whole as u16).byte(nearest((coordinate - whole as f32) * 255.0) as u8)
        }
    }

    #[inline]
    fn angle(&mut self, degrees: f32) -> &mut Self {
        self.angle_as(self.protocol.version.flags(), degrees)
    }

    #[inline(never)]
    pub(super) fn angle_as(&mut self, flags: u32, degrees: f32) -> &mut Self {
        match flags & flag::ANGLES {
            0 => self.byte(angle_to_byte(degrees)),
            flag::SHORT_ANGLES => self.word(nearest(degrees * (65536.0 / 360.0)) as u16),
            _ => self.float(degrees),
        }
    }

    fn point(&mut self, point: Vec3) -> &mut Self {
        self.coordinate(point.x).coordinate(point.y).coordinate(point.z)
    }

    pub(super) fn text(&mut self, text: &[u8]) -> &mut Self {
        self.bytes(until_nul(text)).byte(0)
    }
}
