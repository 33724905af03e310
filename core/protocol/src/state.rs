//! The state that a server sends every tick.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Angles, Vec3};

use super::{Alpha, update_bit as bit};

/// How much bigger than its model an entity is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Scale(
    /// Sixteenths, less 16 and wrapping, so that zeroed memory is [`Scale::ONE`].
    u8,
);

impl Scale {
    /// The model's own size.
    pub const ONE: Self = Self(0);

    /// The scale that is so many sixteenths, which is how it travels.
    pub const fn from_sixteenths(sixteenths: u8) -> Self {
        Self(sixteenths.wrapping_sub(16))
    }

    /// What a game's `scale` field asks for, in which 0 is the model's own size.
    pub fn of_field(scale: f32) -> Self {
        if scale == 0.0 { Self::ONE } else { Self::from_sixteenths((scale * 16.0) as u8) }
    }

    /// What lengths are multiplied by.
    #[inline]
    pub fn factor(self) -> f32 {
        f32::from(self.sixteenths()) * (1.0 / 16.0)
    }

    /// The scale in sixteenths.
    pub const fn sixteenths(self) -> u8 {
        self.0.wrapping_add(16)
    }
}

/// What a client knows of an entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct EntityState {
    /// Where it is.
    pub origin: Vec3,
    /// How it is turned.
    pub angles: Angles,
    /// Its model's number in the level's list, or 0 for none.
    pub model: u16,
    /// The model's frame.
    pub frame: u16,
    /// The player whose colours it wears, from 1, or 0.
    pub colormap: u8,
    /// The model's skin.
    pub skin: u8,
    /// How see-through it is. Protocol 15 leaves this out.
    pub alpha: Alpha,
    /// How big it is drawn. Protocol 15 leaves this out.
    pub scale: Scale,
}

/// How an entity differs from its baseline during one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EntityUpdate {
    /// The entity's number.
    pub entity: u16,
    /// See [`effect`](super::effect).
    pub effects: u8,
    /// The time until it next thinks, in 255ths of a second, if that is not the usual tenth.
    /// Protocol 15 leaves this out.
    pub next_think: Option<u8>,
    /// Which fields of `changed` count. The others are zero.
    pub(super) bits: u32,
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
        let flag = |on: bool, bit: u32| if on { bit } else { 0 };
        let mut bits = flag(steps, bit::STEPS)
            | flag(effects != 0, bit::EFFECTS)
            | flag(state.model != baseline.model, bit::MODEL)
            | flag(state.frame != baseline.frame, bit::FRAME)
            | flag(state.colormap != baseline.colormap, bit::COLORMAP)
            | flag(state.skin != baseline.skin, bit::SKIN)
            | flag(state.alpha != baseline.alpha, bit::ALPHA)
            | flag(state.scale != baseline.scale, bit::SCALE);
        let moved = state.origin - baseline.origin;
        let (angles, usual) = (Vec3::from(state.angles), Vec3::from(baseline.angles));
        for axis in 0..3 {
            bits |= flag(moved[axis].abs() > Self::SLACK, bit::ORIGIN[axis]);
            bits |= flag(angles[axis] != usual[axis], bit::ANGLES[axis]);
        }
        let whole = Self { entity, effects, next_think: None, bits, changed: *state };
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
        let vector = |bits: [u32; 3], sent: Vec3, usual: Vec3| {
            let pick = |axis| if self.bits & bits[axis] != 0 { sent[axis] } else { usual[axis] };
            Vec3::new(pick(0), pick(1), pick(2))
        };
        let sent = &self.changed;
        let source = |bit: u32| if self.bits & bit != 0 { sent } else { baseline };
        EntityState {
            origin: vector(bit::ORIGIN, sent.origin, baseline.origin),
            angles: vector(bit::ANGLES, sent.angles.into(), baseline.angles.into()).into(),
            model: source(bit::MODEL).model,
            frame: source(bit::FRAME).frame,
            colormap: source(bit::COLORMAP).colormap,
            skin: source(bit::SKIN).skin,
            alpha: source(bit::ALPHA).alpha,
            scale: source(bit::SCALE).scale,
        }
    }
}

/// The state of the client's own player. In protocol 15, armour and ammunition stop at 255.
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
    pub weapon_frame: u16,
    /// The armour left.
    pub armor: u16,
    /// The weapon model's number in the level's list, or 0 for none.
    pub weapon_model: u16,
    /// The health left.
    pub health: i16,
    /// The ammunition for the weapon in hand.
    pub ammo: u16,
    /// Shells, nails, rockets and cells.
    pub ammo_counts: [u16; 4],
    /// The weapon in hand, as the game's [`Edition`](super::Edition) numbers it.
    pub active_weapon: u8,
    /// How see-through the weapon is. Protocol 15 leaves this out.
    pub weapon_alpha: Alpha,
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
        weapon_alpha: Alpha::NONE,
    };

    /// The armour, the ammunition in hand, and the four stocks.
    pub fn counts(&mut self) -> [&mut u16; 6] {
        let [_, counts @ .., _] = self.wide_numbers();
        counts
    }

    /// The numbers that protocols 666 and 999 add a high byte to, in the order of those bytes.
    pub(crate) fn wide_numbers(&mut self) -> [&mut u16; 8] {
        let Self { weapon_model, armor, ammo, ammo_counts, weapon_frame, .. } = self;
        let [shells, nails, rockets, cells] = ammo_counts;
        [weapon_model, armor, ammo, shells, nails, rockets, cells, weapon_frame]
    }
}
