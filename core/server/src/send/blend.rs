//! The fields that make an entity see-through, in a game that has them.

use temblor_formats::progs::{Progs, Type};
use temblor_protocol::{Alpha, BlendMode, BufferFull, EntityState, ServerMessage};
use temblor_quakec::{Entity, Vm};

use super::Packet;
use crate::entities::Slot;
use crate::extras::optional_number;

/// The places of `alpha`, `rendermode`, `renderamt` and `rendercolor`.
#[derive(Clone, Copy)]
pub(crate) struct BlendFields {
    alpha: Option<u16>,
    mode: Option<u16>,
    amount: Option<u16>,
    colour: Option<u16>,
}

impl BlendFields {
    pub(crate) fn of(progs: &Progs<'_>) -> Self {
        let place = |name: &[u8], kind| {
            progs.field_named(name).filter(|field| field.kind() == kind).map(|field| field.offset)
        };
        Self {
            alpha: place(b"alpha", Type::Float),
            mode: place(b"rendermode", Type::Float),
            amount: place(b"renderamt", Type::Float),
            colour: place(b"rendercolor", Type::Vector),
        }
    }

    #[inline]
    pub(crate) fn mode_of(&self, vm: &Vm<'_>, entity: Entity, slot: Slot) -> BlendMode {
        let Self { alpha, mode, amount, colour } = *self;
        let number = |field| optional_number(vm, entity, field).unwrap_or(0.0);
        let (alpha, mode) = (number(alpha), number(mode));
        if alpha == 0.0 && mode == 0.0 {
            return slot.alpha.blend_mode();
        }
        let colour = [0, 1, 2].map(|channel| number(colour.and_then(|at| at.checked_add(channel))));
        BlendMode::of_fields(alpha, mode, number(amount), colour)
    }
}

impl Packet<'_> {
    /// Puts how an entity is blended into its state if the protocol can carry that, and gives what is left.
    #[inline]
    pub(super) fn fold_blend(&self, state: &mut EntityState, mode: BlendMode) -> BlendMode {
        let alpha = Alpha::of(mode).filter(|_| self.protocol.version.is_wide());
        alpha.inspect(|&alpha| state.alpha = alpha).map_or(mode, |_| BlendMode::SOLID)
    }

    /// Follows the message about an entity, which is otherwise solid.
    #[inline]
    pub(super) fn add_blend(&mut self, entity: u16, mode: BlendMode) -> Result<(), BufferFull> {
        if mode.is_solid() { Ok(()) } else { self.add(ServerMessage::Blend { entity, mode }) }
    }
}
