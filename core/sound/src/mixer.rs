//! What is playing.

use core::task::Poll;

use temblor_base::{OutOfMemory, Random, math};
use temblor_console::{Console, Variables};
use temblor_resources::{Assets, Demand};

use crate::Var;
use crate::bank::{self, Bank, Known};
use crate::bus::{Bus, MAX_BEATS};
use crate::muffle::LowPass;
use crate::space::{Attachment, Carrier, Emitter, Gains, Listener, SILENT};
use crate::static_sounds::{AMBIENT_SOUNDS, StaticSounds};
use crate::{Music, SoundId};

/// The most sounds that play at once, apart from static and ambient ones.
pub const MAX_VOICES: usize = 128;
/// The most that the static sounds which share a file add up to, in one ear.
const MAX_LOOP_GAIN: i32 = 510;

/// Whose sound something is. A new sound on a channel ends the old one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// Nobody's, such as an explosion's. It ends nothing.
    World,
    /// An entity's number and one of its channels. Channel 0 ends nothing.
    Entity(u16, u8),
    /// The menu's and the console's, which is full and centred.
    Local,
}

impl Channel {
    fn is_own(self, listener: &Listener) -> bool {
        match self {
            Self::World => false,
            Self::Entity(entity, _) => entity == listener.entity,
            Self::Local => true,
        }
    }
}

struct Voice {
    sound: SoundId,
    channel: Channel,
    emitter: Emitter,
    attachment: Attachment,
    /// The next sample.
    position: u32,
}

impl Voice {
    #[inline]
    fn gains(&self, listener: &Listener) -> Gains {
        if self.channel.is_own(listener) {
            [self.emitter.volume.into(); 2]
        } else {
            self.emitter.gains(listener)
        }
    }

    fn beats_left(&self, bank: &Bank) -> u32 {
        let length = bank.length(self.sound).samples_and_rate();
        length
            .map_or(u32::MAX, |(len, rate)| len.saturating_sub(self.position) / rate.samples_in(1))
    }
}

/// The mixer. It is large, so it belongs in a static.
pub struct Mixer {
    /// The music, which is mixed apart from the sounds.
    pub music: Music,
    bank: Bank,
    voices: heapless::Vec<Voice, MAX_VOICES>,
    static_sounds: StaticSounds,
    listener: Listener,
    bus: Bus,
    muffle: LowPass,
    /// The frames of the last beat that have not been asked for, last first.
    spare: heapless::Vec<[i16; 2], 4>,
    random: Random,
}

impl Mixer {
    /// A silent mixer that knows no sounds.
    pub const fn new() -> Self {
        Self {
            music: Music::new(),
            bank: Bank::new(),
            voices: heapless::Vec::new(),
            static_sounds: StaticSounds::new(),
            listener: Listener::AT_REST,
            bus: Bus::new(),
            muffle: LowPass::OFF,
            spare: heapless::Vec::new(),
            random: Random::new(0),
        }
    }

    /// Stops every sound for a change of game, in which [`Assets::reset`] forgets them.
    pub fn reset(&mut self) {
        self.stop_all();
        self.music.reset();
    }

    /// Stops every sound, and lets the last level's give up their places in the table.
    pub fn begin_level(&mut self, assets: &mut Assets<'_>) {
        self.stop_all();
        bank::begin_level(assets);
        self.random = Random::new(0);
    }

    /// The sound with a name within `sound/`. Nothing is read yet. `None` comes with a warning.
    pub fn register(
        &mut self,
        name: &[u8],
        assets: &mut Assets<'_>,
        console: &mut Console,
    ) -> Option<SoundId> {
        self.bank.register(name, assets).inspect_err(|error| writeln!(console, "{error}")).ok()
    }

    /// Sizes the table of sounds for a level that has registered all of its own.
    pub fn trim(assets: &mut Assets<'_>) -> Result<(), OutOfMemory> {
        assets.trim_slots::<Known>()
    }

    /// Reads a sound now if there is room, instead of when it is first heard.
    pub fn preload(&mut self, sound: SoundId, assets: &mut Assets<'_>, console: &mut Console) {
        self.bank.preload(sound, assets, console);
    }

    /// Reads one more of the level's sounds again, after a change of quality. `place` starts at 0, and
    /// the next is returned until there is none.
    pub fn reload(
        &mut self,
        place: usize,
        assets: &mut Assets<'_>,
        console: &mut Console,
    ) -> Option<usize> {
        let sound = bank::next_tried(assets, place)?;
        self.preload(sound, assets, console);
        Some(usize::from(sound.0) + 1)
    }

    /// Adds what the level's sounds ask of the cache.
    pub fn add_demand(assets: &Assets<'_>, demand: &mut Demand) {
        bank::add_demand(assets, demand);
    }

    /// Preloads a sound that a game need not have unless it plays it.
    pub fn preload_optional(
        &mut self,
        id: SoundId,
        assets: &mut Assets<'_>,
        console: &mut Console,
    ) {
        let path = id.path(assets);
        if id.clip(assets).is_some() || assets.files().exists(path.as_bytes()) {
            self.preload(id, assets, console);
        }
    }

    /// Preloads water and wind, if a level's leaves are anywhere as loud as `loudest` says.
    pub fn preload_ambient(
        &mut self,
        loudest: [u8; 2],
        assets: &mut Assets<'_>,
        console: &mut Console,
    ) {
        for (name, _) in AMBIENT_SOUNDS.into_iter().zip(loudest).filter(|&(_, level)| level > 0) {
            if let Some(sound) = self.register(name, assets, console) {
                self.preload_optional(sound, assets, console);
            }
        }
    }

    /// Starts a sound, unless it is out of earshot. Either way it ends the channel's last one.
    pub fn play(&mut self, sound: SoundId, channel: Channel, emitter: Emitter) {
        if !matches!(channel, Channel::World | Channel::Entity(_, 0)) {
            self.stop(channel);
        }
        let mut voice = Voice { sound, channel, emitter, attachment: Attachment::New, position: 0 };
        if voice.gains(&self.listener) == SILENT {
            return;
        }
        // Twins that start together would only sound like one that is louder.
        if let Some((len, rate)) = self.bank.length(sound).samples_and_rate()
            && self.voices.iter().any(|twin| twin.sound == sound && twin.position == 0)
        {
            voice.position = self.random.below(len.min(rate.hertz() / 10));
        }
        if let Err(voice) = self.voices.push(voice) {
            let (bank, listener) = (&self.bank, &self.listener);
            let may_take = |old: &Voice| channel.is_own(listener) || !old.channel.is_own(listener);
            let victims = self.voices.iter_mut().filter(|old| may_take(old));
            if let Some(victim) = victims.min_by_key(|old| old.beats_left(bank)) {
                *victim = voice;
            }
        }
    }

    /// Starts a sound of the menu's or the console's, by its name within `sound/`.
    pub fn play_local(&mut self, name: &[u8], assets: &mut Assets<'_>, console: &mut Console) {
        if let Some(sound) = self.register(name, assets, console) {
            self.play(sound, Channel::Local, Emitter::at(self.listener.origin));
        }
    }

    /// Adds a sound that loops until the level ends, and says whether there was room for it.
    #[must_use]
    pub fn add_static(&mut self, sound: SoundId, emitter: Emitter) -> bool {
        self.static_sounds.add_static(sound, emitter).is_some()
    }

    /// Ends the sound on a channel.
    pub fn stop(&mut self, channel: Channel) {
        if let Some(index) = self.voices.iter().position(|voice| voice.channel == channel) {
            self.voices.swap_remove(index);
        }
    }

    /// Ends every sound, static ones too.
    pub fn stop_all(&mut self) {
        self.voices.clear();
        self.static_sounds.clear();
        self.muffle.is_wanted = false;
    }

    /// Says who hears the sounds, `seconds` after the last call.
    pub fn listen(&mut self, listener: Listener, seconds: f32, vars: &Variables) {
        self.listener = listener;
        self.muffle.is_wanted = listener.is_submerged && vars.is_on(Var::SndMuffle);
        self.static_sounds.fade(listener.ambient, seconds, vars);
    }

    /// Moves entities' sounds along with them. `find` gives an entity by its number, if it is in
    /// sight. The sounds of one that is not stay where they are.
    #[inline]
    pub fn follow(&mut self, find: impl Fn(u16) -> Option<Carrier>) {
        for voice in &mut self.voices {
            if let Channel::Entity(number, _) = voice.channel {
                voice.attachment.pull(&mut voice.emitter.origin, find(number));
            }
        }
    }

    pub(crate) fn listener(&self) -> &Listener {
        &self.listener
    }

    /// Fills `frames` with the next stretch of sound, left and right. How the stretches are cut
    /// makes no difference to the sound. Whatever is heard and not in the cache is read.
    pub fn mix(&mut self, frames: &mut [[i16; 2]], assets: &mut Assets<'_>, console: &mut Console) {
        self.fill(frames, assets, console);
        self.muffle.apply(frames);
    }

    fn fill(&mut self, frames: &mut [[i16; 2]], assets: &mut Assets<'_>, console: &mut Console) {
        let (early, frames) = frames.split_at_mut(frames.len().min(self.spare.len()));
        early.fill_with(|| self.spare.pop().unwrap_or_default());
        if frames.is_empty() {
            return;
        }
        self.static_sounds.gather(&self.listener, &mut self.bank, assets);
        let (mut whole, late) = frames.as_chunks_mut();
        let mut beats = whole.len() + usize::from(!late.is_empty());
        while beats > 0 {
            let pass = beats.min(MAX_BEATS);
            self.sum(pass as u32, assets, console);
            let (now, later) = whole.split_at_mut(pass.min(whole.len()));
            self.bus.drain(now, 0);
            if now.len() < pass {
                let mut beat = [[[0; 2]; 4]];
                self.bus.drain(&mut beat, now.len());
                self.spare.extend(beat[0].into_iter().rev());
                late.fill_with(|| self.spare.pop().unwrap_or_default());
            }
            (whole, beats) = (later, beats - pass);
        }
    }

    /// Puts the next beats of all that can be heard on the bus, and moves everything on.
    fn sum(&mut self, beats: u32, assets: &mut Assets<'_>, console: &mut Console) {
        let volume = math::clamp(console.vars.number(Var::Volume), 0.0, 1.0);
        // Gains count 255ths and the bus 256ths.
        let volume = math::round(volume * (256.0 * 65_536.0 / 255.0));
        let volume = if console.vars.is_on(Var::NoSound) { 0 } else { volume };
        let Self { bank, bus, listener, .. } = self;
        let mut advance = |assets: &mut Assets<'_>,
                           console: &mut Console,
                           sound: SoundId,
                           mut position,
                           gains: Gains| {
            let gains = gains.map(|gain| (gain * volume + 0x8000) >> 16);
            let clip = if gains[0] | gains[1] == 0 {
                sound.clip(assets)?
            } else {
                // One that is on its way back into the cache goes on when it has arrived.
                let Poll::Ready(fetched) = bank.fetch(sound, assets, console) else {
                    return Some(position);
                };
                let (clip, samples) = fetched?;
                // It may have come back shorter, at another quality.
                position = if position < clip.len { position } else { 0 };
                if clip.len > 0 {
                    bus.add((&clip, assets.region.get(samples)), position, gains, beats);
                }
                clip
            };
            clip.after(position, clip.rate.samples_in(beats))
        };
        self.voices.retain_mut(|voice| {
            let next = advance(assets, console, voice.sound, voice.position, voice.gains(listener));
            next.map(|position| voice.position = position).is_some()
        });
        for sound in &mut self.static_sounds.loops {
            if sound.is_playable(assets, console) {
                let gains = sound.gains.map(|gain| gain.min(MAX_LOOP_GAIN));
                let next = advance(assets, console, sound.sound, sound.position, gains);
                sound.position = next.unwrap_or(0);
            }
        }
    }
}

impl Default for Mixer {
    fn default() -> Self {
        Self::new()
    }
}
