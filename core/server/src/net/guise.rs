//! The fields that make an entity see-through, in a game that has them.

use temblor_formats::progs::{Progs, Type};
use temblor_formats::protocol::Guise;
use temblor_quakec::Entity;

use crate::game::Game;

/// The places of `alpha`, `rendermode`, `renderamt` and `rendercolor`.
#[derive(Clone, Copy)]
pub(crate) struct GuiseFields {
    alpha: Option<u16>,
    mode: Option<u16>,
    amount: Option<u16>,
    colour: Option<u16>,
}

impl GuiseFields {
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
}

impl Game<'_> {
    #[inline]
    pub(crate) fn guise_of(&self, entity: Entity) -> Guise {
        let GuiseFields { alpha, mode, amount, colour } = self.optional.guise;
        let number = |field| self.optional_number(entity, field).unwrap_or(0.0);
        let (alpha, mode) = (number(alpha), number(mode));
        if alpha == 0.0 && mode == 0.0 {
            return Guise::SOLID;
        }
        let colour = [0, 1, 2].map(|channel| number(colour.and_then(|at| at.checked_add(channel))));
        Guise::of_fields(alpha, mode, number(amount), colour)
    }
}
