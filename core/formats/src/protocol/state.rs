//! The state that a server sends every tick.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Angles, Vec3};

use super::update_bit as bit;

/// What a client knows of an entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct EntityState {
    /// Where it is.
    pub origin: Vec3,
    /// How it is turned.
    pub angles: Angles,
    /// Its model's number in the level's list, or 0 for none.
    pub model: u8,
    /// The model's frame.
    pub frame: u8,
    /// The player whose colours it wears, from 1, or 0.
    pub colormap: u8,
    /// The model's skin.
    pub skin: u8,
}

/// How an entity differs from its baseline during one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EntityUpdate {
    /// The entity's number.
    pub entity: u16,
    /// See [`effect`](super::effect).
    pub effects: u8,
    /// Which fields of `changed` count. The others are zero.
    pub(super) bits: u16,
    pub(super) changed: EntityState,
}

impl EntityUpdate {
    /// A move that is no longer than this on an axis is not worth sending.
    const SLACK: f32 = 0.1;

    /// The update that takes `baseline` to `state`. `steps` is for [`Self::steps`].
    #[inline]
    pub fn between(
        entity: u16,
        baseline: &EntityState,
        state: &EntityState,
        effects: u8,
        steps: bool,
    ) -> Self {
        let flag = |on: bool, bit: u16| if on { bit } else { 0 };
        let mut bits = flag(steps, bit::STEPS)
            | flag(effects != 0, bit::EFFECTS)
            | flag(state.model != baseline.model, bit::MODEL)
            | flag(state.frame != baseline.frame, bit::FRAME)
            | flag(state.colormap != baseline.colormap, bit::COLORMAP)
            | flag(state.skin != baseline.skin, bit::SKIN);
        let moved = state.origin - baseline.origin;
        let (angles, usual) = (Vec3::from(state.angles), Vec3::from(baseline.angles));
        for axis in 0..3 {
            bits |= flag(moved[axis].abs() > Self::SLACK, bit::ORIGIN[axis]);
            bits |= flag(angles[axis] != usual[axis], bit::ANGLES[axis]);
        }
        let whole = Self { entity, effects, bits, changed: *state };
        Self { changed: whole.apply(&EntityState::zeroed()), ..whole }
    }

    /// Whether the entity moves in steps, as monsters do, and so is not to be blended from one
    /// tick to the next (`U_NOLERP`).
    #[inline]
    pub fn steps(&self) -> bool {
        self.bits & bit::STEPS != 0
    }

    /// The entity's state, with the baseline's value for each field that was not sent.
    #[inline]
    pub fn apply(&self, baseline: &EntityState) -> EntityState {
        let byte = |bit: u16, sent: u8, usual: u8| if self.bits & bit != 0 { sent } else { usual };
        let vector = |bits: [u16; 3], sent: Vec3, usual: Vec3| {
            let pick = |axis| if self.bits & bits[axis] != 0 { sent[axis] } else { usual[axis] };
            Vec3::new(pick(0), pick(1), pick(2))
        };
        let sent = &self.changed;
        EntityState {
            origin: vector(bit::ORIGIN, sent.origin, baseline.origin),
            angles: vector(bit::ANGLES, sent.angles.into(), baseline.angles.into()).into(),
            model: byte(bit::MODEL, sent.model, baseline.model),
            frame: byte(bit::FRAME, sent.frame, baseline.frame),
            colormap: byte(bit::COLORMAP, sent.colormap, baseline.colormap),
            skin: byte(bit::SKIN, sent.skin, baseline.skin),
        }
    }
}

/// The state of the client's own player.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ClientData {
    /// The eye's height above the origin.
    pub view_height: i8,
    /// The pitch that suits the slope ahead.
    pub ideal_pitch: i8,
    /// The weapon's kick, in whole degrees.
    pub punch: Angles,
    /// The velocity, which travels in multiples of 16.
    pub velocity: Vec3,
    /// A bit for each weapon, key, power-up and rune held.
    pub items: u32,
    /// Whether the player stands on something.
    pub on_ground: bool,
    /// Whether the player is in a liquid up to the waist.
    pub in_water: bool,
    /// The weapon model's frame.
    pub weapon_frame: u8,
    /// The armour left.
    pub armor: u8,
    /// The weapon model's number in the level's list, or 0 for none.
    pub weapon_model: u8,
    /// The health left.
    pub health: i16,
    /// The ammunition for the weapon in hand.
    pub ammo: u8,
    /// Shells, nails, rockets and cells.
    pub ammo_counts: [u8; 4],
    /// The weapon in hand, as the game's [`Edition`](super::Edition) numbers it.
    pub active_weapon: u8,
}

impl ClientData {
    /// The eye's height unless the server says otherwise.
    pub(crate) const USUAL_VIEW_HEIGHT: i8 = 22;
    /// The same as [`Default::default`], for constants.
    pub const NONE: Self = Self {
        view_height: 0,
        ideal_pitch: 0,
        punch: Angles::ZERO,
        velocity: Vec3::ZERO,
        items: 0,
        on_ground: false,
        in_water: false,
        weapon_frame: 0,
        armor: 0,
        weapon_model: 0,
        health: 0,
        ammo: 0,
        ammo_counts: [0; 4],
        active_weapon: 0,
    };
}
