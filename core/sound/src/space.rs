//! How loud a sound is in each ear.

use temblor_base::{Vec3, math};

/// The distance at which a sound of attenuation 1 has faded away.
const USUAL_REACH: f32 = 1000.0;

/// The loudness in the left and right ears, where 255 is full and 510 the most.
pub(crate) type Gains = [i32; 2];

pub(crate) const SILENT: Gains = [0; 2];

/// Who hears the sounds.
#[derive(Clone, Copy, Debug)]
pub struct Listener {
    /// Where the ears are.
    pub origin: Vec3,
    /// The unit vector from the left ear to the right.
    pub right: Vec3,
    /// The entity whose own sounds are always full and centred.
    pub entity: u16,
    /// How loud water and wind are here, as a level's leaf has it.
    pub ambient: [u8; 2],
    /// Whether the ears are in a liquid.
    pub is_submerged: bool,
}

impl Listener {
    /// Someone at the origin, facing east, who hears no water or wind.
    pub const AT_REST: Self = Self {
        origin: Vec3::ZERO,
        right: Vec3::new(0.0, -1.0, 0.0),
        entity: 0,
        ambient: [0; 2],
        is_submerged: false,
    };
}

/// Where a sound comes from, and how far it carries.
#[derive(Clone, Copy, Debug)]
pub struct Emitter {
    /// Where it is.
    pub origin: Vec3,
    /// 255 is full.
    pub volume: u8,
    /// 1 fades away over 1,000 units, 2 over 500, and 0 never.
    pub attenuation: f32,
}

impl Emitter {
    /// A sound of full volume and the usual reach.
    pub const fn at(origin: Vec3) -> Self {
        Self { origin, volume: u8::MAX, attenuation: 1.0 }
    }

    /// What the listener hears of it (`SND_Spatialize`).
    #[inline]
    pub(crate) fn gains(&self, listener: &Listener) -> Gains {
        let offset = self.origin - listener.origin;
        let (squared, falloff) = (offset.dot(offset), self.attenuation * (1.0 / USUAL_REACH));
        if squared * falloff * falloff < 1.0 {
            let distance = math::sqrt(squared);
            let pan = if distance > 0.0 { listener.right.dot(offset) / distance } else { 0.0 };
            let level = f32::from(self.volume) * (1.0 - distance * falloff);
            [1.0 - pan, 1.0 + pan].map(|side| math::round(level * side).clamp(0, 510))
        } else {
            SILENT
        }
    }
}

/// An entity, as far as its sounds care.
#[derive(Clone, Copy, Debug)]
pub struct Carrier {
    /// Where it is.
    pub origin: Vec3,
    /// The number of its model, which tells it from a later entity with the same number.
    pub model: u16,
}

/// How a sound hangs on its entity.
#[derive(Clone, Copy)]
pub(crate) enum Attachment {
    /// The entity has yet to be looked for.
    New,
    /// It has this model, and the sound is so far from its origin: a door's is at its middle.
    Tied(u16, Vec3),
    /// It was out of sight, so nobody knows how far apart the two are.
    Loose,
}

impl Attachment {
    /// Moves a sound's `origin` along with its entity, if that is in sight.
    #[inline]
    pub(crate) fn pull(&mut self, origin: &mut Vec3, carrier: Option<Carrier>) {
        match (*self, carrier) {
            (Self::New, Some(it)) => *self = Self::Tied(it.model, *origin - it.origin),
            (Self::New, None) => *self = Self::Loose,
            (Self::Tied(model, offset), Some(it)) if it.model == model => {
                *origin = it.origin + offset;
            }
            _ => {}
        }
    }
}
