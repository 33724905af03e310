//! The models and sounds that a level names, by their numbers in its messages.

use temblor_formats::FormatError;
use temblor_protocol::{Beam, MAX_NAMES, ServerInfo};
use temblor_resources::{ModelId, Shape};
use temblor_sound::{Mixer, SoundId};
use temblor_storage::{Cause, LoadError};

use crate::Host;

/// How many models or sounds one step of loading reads.
const FILES_PER_STEP: usize = 4;

/// The sounds that the client plays by itself, whether or not the level names them.
#[derive(Clone, Copy)]
pub(crate) enum EffectSound {
    Ricochet1,
    Ricochet2,
    Ricochet3,
    Tink,
    Explosion,
    Spit,
    Flame,
}

const EFFECT_SOUNDS: [&[u8]; 7] = [
    b"weapons/ric1.wav",
    b"weapons/ric2.wav",
    b"weapons/ric3.wav",
    b"weapons/tink1.wav",
    b"weapons/r_exp3.wav",
    b"wizard/hit.wav",
    b"hknight/hit.wav",
];

/// A model that has been loaded.
#[derive(Clone, Copy)]
pub(crate) struct Model {
    pub(crate) id: ModelId,
    /// Its trail and spin.
    pub(crate) flags: u8,
    /// Whether it is an MDL.
    pub(crate) is_alias: bool,
}

pub(crate) struct Precache {
    named: heapless::Vec<ModelId, MAX_NAMES>,
    /// As many of `named` as have been loaded.
    models: heapless::Vec<Model, MAX_NAMES>,
    /// The level's sounds, then the [`EFFECT_SOUNDS`].
    sounds: heapless::Vec<Option<SoundId>, { MAX_NAMES + EFFECT_SOUNDS.len() }>,
    named_sounds: usize,
    sounds_loaded: usize,
    /// Each kind of beam that has been seen, and its model unless that is unusable.
    beams: heapless::LinearMap<Beam, Option<ModelId>, 4>,
}

impl Precache {
    pub(crate) const fn new() -> Self {
        Self {
            named: heapless::Vec::new(),
            models: heapless::Vec::new(),
            sounds: heapless::Vec::new(),
            named_sounds: 0,
            sounds_loaded: 0,
            beams: heapless::LinearMap::new(),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.named.clear();
        self.models.clear();
        self.sounds.clear();
        self.beams.clear();
        (self.named_sounds, self.sounds_loaded) = (0, 0);
    }

    /// Takes a level's names. Nothing is read yet.
    pub(crate) fn register(
        &mut self,
        info: &ServerInfo<'_>,
        host: &mut Host<'_, '_>,
    ) -> Result<(), LoadError> {
        for name in info.models.iter().take(MAX_NAMES) {
            self.named.extend([host.assets.register_model(name)?]);
        }
        let names = info.sounds.iter().take(MAX_NAMES).chain(EFFECT_SOUNDS);
        self.sounds.extend(names.map(|name| host.mixer.register(name, host.assets, host.console)));
        self.named_sounds = self.sounds.len() - EFFECT_SOUNDS.len();
        let trimmed = host.assets.trim_slots::<temblor_resources::Model>();
        let map = info.models.iter().next().unwrap_or_default();
        trimmed.and(Mixer::trim(host.assets)).map_err(|error| Cause::from(error).of(map))
    }

    /// Reads a few more models, and returns the part of them all that is done.
    pub(crate) fn load_models(&mut self, host: &mut Host<'_, '_>) -> Result<f32, LoadError> {
        let mut files = 0;
        while files < FILES_PER_STEP {
            let Some(&id) = self.named.get(self.models.len()) else { return Ok(1.0) };
            let model = host.assets.load_model(id)?;
            let is_world = matches!(model.shape(), Shape::Brush { file: 0, submodel: 0 });
            if self.models.is_empty() && !is_world {
                return Err(Cause::from(FormatError::NotA("a level")).of(model.name.as_bytes()));
            }
            let is_alias = matches!(model.shape(), Shape::Alias(_));
            self.models.extend([Model { id, flags: model.flags as u8, is_alias }]);
            files += usize::from(!model.name.as_bytes().starts_with(b"*"));
        }
        Ok(self.models.len() as f32 / (self.named.len() + 1) as f32)
    }

    /// The same for sounds. Water and wind come first, since they may be heard at once.
    pub(crate) fn load_sounds(&mut self, host: &mut Host<'_, '_>) -> f32 {
        if self.sounds_loaded == 0 {
            let leaves = host.world().map(|world| world.leaves).unwrap_or_default();
            let loudest = leaves.iter().skip(1).fold([0; 2], |[water, wind], leaf| {
                [leaf.ambient[0].max(water), leaf.ambient[1].max(wind)]
            });
            host.mixer.preload_ambient(loudest, host.assets, host.console);
        }
        for &sound in self.sounds.iter().skip(self.sounds_loaded).take(FILES_PER_STEP) {
            match sound {
                Some(sound) if self.sounds_loaded < self.named_sounds => {
                    host.mixer.preload(sound, host.assets, host.console);
                }
                Some(effect) => host.mixer.preload_optional(effect, host.assets, host.console),
                None => {}
            }
            self.sounds_loaded += 1;
        }
        (self.sounds_loaded + 1) as f32 / (self.sounds.len() + 1) as f32
    }

    #[inline]
    pub(crate) fn model(&self, number: u16) -> Option<Model> {
        self.models.get(usize::from(number).wrapping_sub(1)).copied()
    }

    pub(crate) fn sound(&self, number: u16) -> Option<SoundId> {
        *self.sounds[..self.named_sounds].get(usize::from(number).wrapping_sub(1))?
    }

    pub(crate) fn effect_sound(&self, effect_sound: EffectSound) -> Option<SoundId> {
        *self.sounds.get(self.named_sounds + effect_sound as usize)?
    }

    /// A beam's model, which a game need not have named. One that is missing is a warning.
    pub(crate) fn beam(&mut self, kind: Beam, host: &mut Host<'_, '_>) -> Option<ModelId> {
        if let Some(&known) = self.beams.get(&kind) {
            return known;
        }
        let name: &[u8] = match kind {
            Beam::Lightning1 => b"progs/bolt.mdl",
            Beam::Lightning2 => b"progs/bolt2.mdl",
            Beam::Lightning3 => b"progs/bolt3.mdl",
            Beam::Grapple => b"progs/beam.mdl",
        };
        let id = host.assets.register_model(name);
        let loaded = id.and_then(|id| host.assets.load_model(id).map(|_| id));
        let model = loaded.inspect_err(|error| writeln!(host.console, "{error}")).ok();
        self.beams.insert(kind, model).ok();
        model
    }
}
