//! Hands the game's sounds to the mixer.

use temblor_base::Vec3;
use temblor_console::Console;
use temblor_resources::Assets;
use temblor_sound::{Channel, Emitter, Listener, Mixer, SoundId};

use crate::art::{SOUND_FILES, Sound};
use crate::effects::EARSHOT;
use crate::place::heading;
use crate::shift::Phase;
use crate::world::World;

/// The mixer's units in a cell, which make a sound fade away at the edge of earshot.
const UNITS: f32 = 1000.0 / EARSHOT;
/// The player's number to the mixer, whose sounds are full and centred.
const OWN: u16 = 1;

pub(crate) struct Audio {
    sounds: [Option<SoundId>; SOUND_FILES.len()],
    /// What is looping: the floor's own sound, or the Shift's.
    looping: Option<Sound>,
}

impl Audio {
    pub(crate) const fn new() -> Self {
        Self { sounds: [None; _], looping: None }
    }

    pub(crate) fn load(
        &mut self,
        mixer: &mut Mixer,
        assets: &mut Assets<'_>,
        console: &mut Console,
    ) {
        mixer.begin_level(assets);
        self.sounds = core::array::from_fn(|index| {
            mixer.register(SOUND_FILES[index].as_bytes(), assets, console)
        });
        self.sounds.iter().flatten().for_each(|&sound| mixer.preload(sound, assets, console));
        self.looping = None;
    }

    /// The listener stays at the origin, since a floor has no edges to measure from.
    pub(crate) fn play(&mut self, world: &mut World, mixer: &mut Mixer, console: &Console) {
        let [east, south] = heading(world.state.player.bearing);
        let listener =
            Listener { right: Vec3::new(-south, east, 0.0), entity: OWN, ..Listener::AT_REST };
        mixer.listen(listener, 0.0, &console.vars);
        for (sound, at) in world.effects.take_sounds() {
            let [x, y] = world.actors.player_at().to(at);
            let is_muffled = !world.floor.sees(world.actors.player_at(), at);
            let emitter = Emitter {
                volume: if is_muffled { 80 } else { 220 },
                ..Emitter::at(Vec3::new(x, y, 0.0) * UNITS)
            };
            self.sounds[sound].inspect(|&sound| mixer.play(sound, Channel::World, emitter));
        }
        let (wanted, volume) = match world.state.shift.phase() {
            Phase::Calm => (world.floor.kind().ambience, 90),
            Phase::Siren => (Sound::Siren, 150),
            Phase::Wave => (Sound::Rumble, 210),
        };
        if self.looping.replace(wanted) != Some(wanted) {
            let emitter = Emitter { volume, ..Emitter::at(Vec3::ZERO) };
            self.sounds[wanted as usize]
                .inspect(|&sound| mixer.play(sound, Channel::Entity(OWN, 1), emitter));
        }
    }
}
