//! The fields with which a game asks for more than Quake's movement. `docs/mod/quakec.md` explains them.
//!
//! Old mods have fields of every name, so none of these counts unless a game has both `top_speed`
//! and `wish_move`.

use temblor_base::Vec3;
use temblor_formats::progs::{Progs, Type};
use temblor_quakec::{Entity, Vm};

#[derive(Clone, Copy)]
pub(crate) enum ExtensionField {
    TopSpeed,
    WishMove,
    Crouched,
    Ladder,
    /// The first of [`BUTTONS`].
    Button3,
    ViewZoom = Self::Button3 as isize + BUTTONS as isize,
    AimDrag,
    MenuImpulse,
    NavRole,
    NavTarget,
}

/// How many buttons there are from `button3` on.
pub(crate) const BUTTONS: usize = 4;

const FIELDS: [(&[u8], Type); 13] = [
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
    (b"menu_impulse", Type::Float),
    (b"nav_role", Type::Float),
    (b"nav_target", Type::Vector),
];

/// Beyond the end of any entity.
const ABSENT: u32 = u32::MAX / 2;

/// Where in an entity each is.
#[derive(Clone, Copy)]
pub(crate) struct ExtensionFields([u32; FIELDS.len()]);

impl ExtensionFields {
    pub(crate) fn of(progs: &Progs<'_>) -> Self {
        let found = Self(FIELDS.map(|(name, kind)| {
            let field = progs.field_named(name).filter(|field| field.kind() == kind);
            field.map_or(ABSENT, |field| field.offset.into())
        }));
        if found.has(ExtensionField::TopSpeed) && found.has(ExtensionField::WishMove) {
            found
        } else {
            Self([ABSENT; FIELDS.len()])
        }
    }

    #[inline]
    pub(crate) fn has(&self, extra: ExtensionField) -> bool {
        self.0[extra as usize] != ABSENT
    }

    /// Whether the game has asked for any of this.
    #[inline]
    pub(crate) fn are_wanted(&self) -> bool {
        self.has(ExtensionField::TopSpeed)
    }

    /// Whether a player's zoom and recoil travel as stats, since protocol 15 has whole degrees.
    pub(crate) fn has_fine_view(&self, vm: &Vm<'_>, player: Entity) -> bool {
        self.number(vm, player, ExtensionField::TopSpeed) > 0.0
    }

    /// A field's number, or 0 if the game lacks the field.
    #[inline]
    pub(crate) fn number(&self, vm: &Vm<'_>, entity: Entity, extra: ExtensionField) -> f32 {
        word(vm, entity, self.0[extra as usize])
    }

    pub(crate) fn vector(&self, vm: &Vm<'_>, entity: Entity, extra: ExtensionField) -> Vec3 {
        [0, 1, 2].map(|axis| word(vm, entity, self.0[extra as usize] + axis)).into()
    }

    pub(crate) fn set_number(
        &self,
        vm: &mut Vm<'_>,
        entity: Entity,
        extra: ExtensionField,
        value: f32,
    ) {
        set_words(vm, entity, self.0[extra as usize], &[value]);
    }

    pub(crate) fn set_vector(
        &self,
        vm: &mut Vm<'_>,
        entity: Entity,
        extra: ExtensionField,
        value: Vec3,
    ) {
        set_words(vm, entity, self.0[extra as usize], &value.to_array());
    }

    /// Sets `button3` and those after it, from the lowest bit up.
    pub(crate) fn set_buttons(&self, vm: &mut Vm<'_>, entity: Entity, bits: u8) {
        for button in 0..BUTTONS {
            let field = self.0[ExtensionField::Button3 as usize + button];
            set_words(vm, entity, field, &[(bits >> button & 1).into()]);
        }
    }
}

/// An entity's number in a field that only some games have.
#[inline]
pub(crate) fn optional_number(vm: &Vm<'_>, entity: Entity, field: Option<u16>) -> Option<f32> {
    vm.entity_words(entity).get(usize::from(field?)).copied().map(f32::from_bits)
}

#[inline]
fn word(vm: &Vm<'_>, entity: Entity, field: u32) -> f32 {
    vm.entity_words(entity).get(field as usize).map_or(0.0, |&word| f32::from_bits(word))
}

fn set_words(vm: &mut Vm<'_>, entity: Entity, field: u32, values: &[f32]) {
    let words = vm.entity_words_mut(entity).get_mut(field as usize..).unwrap_or_default();
    words.iter_mut().zip(values).for_each(|(word, value)| *word = value.to_bits());
}
