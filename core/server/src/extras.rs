//! The fields with which a game asks for more than Quake's movement. `docs/modding.md` explains them.
//!
//! Old mods have fields of every name, so none of these counts unless a game has both `top_speed`
//! and `wish_move`.

use temblor_base::Vec3;
use temblor_formats::progs::{Progs, Type};
use temblor_quakec::Entity;

use crate::game::Game;

#[derive(Clone, Copy)]
pub(crate) enum Extra {
    TopSpeed,
    WishMove,
    Crouched,
    Ladder,
    /// The first of [`BUTTONS`].
    Button3,
    ViewZoom = Self::Button3 as isize + BUTTONS as isize,
    AimDrag,
    NavRole,
    NavTarget,
}

/// How many buttons there are from `button3` on.
pub(crate) const BUTTONS: usize = 4;

const FIELDS: [(&[u8], Type); 12] = [
    (b"top_speed", Type::Float),
    (b"wish_move", Type::Vector),
    (b"crouched", Type::Float),
    (b"ladder", Type::Vector),
    (b"button3", Type::Float),
    (b"button4", Type::Float),
    (b"button5", Type::Float),
    (b"button6", Type::Float),
    (b"viewzoom", Type::Float),
    (b"aim_drag", Type::Float),
    (b"nav_role", Type::Float),
    (b"nav_target", Type::Vector),
];

/// Beyond the end of any entity.
const ABSENT: u32 = u32::MAX / 2;

/// Where in an entity each is.
#[derive(Clone, Copy)]
pub(crate) struct Extras([u32; FIELDS.len()]);

impl Extras {
    pub(crate) fn of(progs: &Progs<'_>) -> Self {
        let found = Self(FIELDS.map(|(name, kind)| {
            let field = progs.field_named(name).filter(|field| field.kind() == kind);
            field.map_or(ABSENT, |field| field.offset.into())
        }));
        if found.has(Extra::TopSpeed) && found.has(Extra::WishMove) {
            found
        } else {
            Self([ABSENT; FIELDS.len()])
        }
    }

    #[inline]
    pub(crate) fn has(&self, extra: Extra) -> bool {
        self.0[extra as usize] != ABSENT
    }

    /// Whether the game has asked for any of this.
    #[inline]
    pub(crate) fn are_wanted(&self) -> bool {
        self.has(Extra::TopSpeed)
    }
}

impl Game<'_> {
    /// A field's number, or 0 if the game lacks the field.
    #[inline]
    pub(crate) fn extra(&self, entity: Entity, extra: Extra) -> f32 {
        self.word(entity, self.extras.0[extra as usize])
    }

    pub(crate) fn extra_vector(&self, entity: Entity, extra: Extra) -> Vec3 {
        [0, 1, 2].map(|axis| self.word(entity, self.extras.0[extra as usize] + axis)).into()
    }

    pub(crate) fn set_extra(&mut self, entity: Entity, extra: Extra, value: f32) {
        self.set_words(entity, self.extras.0[extra as usize], &[value]);
    }

    pub(crate) fn set_extra_vector(&mut self, entity: Entity, extra: Extra, value: Vec3) {
        self.set_words(entity, self.extras.0[extra as usize], &value.to_array());
    }

    /// Sets `button3` and those after it, from the lowest bit up.
    pub(crate) fn set_buttons(&mut self, entity: Entity, bits: u8) {
        for button in 0..BUTTONS {
            let field = self.extras.0[Extra::Button3 as usize + button];
            self.set_words(entity, field, &[(bits >> button & 1).into()]);
        }
    }

    #[inline]
    fn word(&self, entity: Entity, field: u32) -> f32 {
        self.vm.entity_words(entity).get(field as usize).map_or(0.0, |&word| f32::from_bits(word))
    }

    fn set_words(&mut self, entity: Entity, field: u32, values: &[f32]) {
        let words = self.vm.entity_words_mut(entity).get_mut(field as usize..).unwrap_or_default();
        words.iter_mut().zip(values).for_each(|(word, value)| *word = value.to_bits());
    }
}
