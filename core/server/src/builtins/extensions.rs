//! The built-ins that later engines added and mods have come to use, under the same numbers.

use temblor_base::{Bounds, Vec3};
use temblor_quakec::{Entity, StringRef, axes_along, is_library_extension};

use super::senses::Wanted;
use crate::error::{Outcome, Problem};
use crate::game::Game;

/// What `checkextension` admits to, besides the library's. Each is there in full.
const EXTENSIONS: &[&str] = &[
    "DP_QC_COPYENTITY",
    "DP_QC_CVAR_STRING",
    "DP_QC_FINDCHAIN",
    "DP_QC_FINDCHAINFLAGS",
    "DP_QC_FINDCHAINFLOAT",
    "DP_QC_FINDFLAGS",
    "DP_QC_FINDFLOAT",
    "DP_QC_RANDOMVEC",
    "DP_QC_TRACEBOX",
    "DP_QC_VECTORVECTORS",
    "DP_REGISTERCVAR",
];

impl Game<'_> {
    #[inline(never)] // This keeps the original's built-ins close together.
    pub(super) fn extension(&mut self, number: u32) -> Outcome {
        let field = |index| self.vm.argument::<u32>(index);
        match number {
            // The 2021 release first gave these numbers to `centerprint`, `bprint` and `sprint`.
            90..=92 if self.optional.prints_from_90 => match number {
                91 => self.print_to_all(),
                _ => self.print_to_one(number == 90),
            },
            90 => self.trace_for_game([0, 3, 4], Bounds::new(self.vector(1), self.vector(2))),
            91 => self.random_vector(),
            93 => self.register_variable(self.string(0), self.string(1)),
            98 => self.find(self.entity(0), field(1), Wanted::Number(self.number(2))),
            449 => self.find(self.entity(0), field(1), Wanted::Bits(self.number(2) as i32)),
            402 => self.find_chain(field(0), Wanted::Text(self.string(1))),
            403 => self.find_chain(field(0), Wanted::Number(self.number(1))),
            450 => self.find_chain(field(0), Wanted::Bits(self.number(1) as i32)),
            99 => {
                let is_named = |known: &&str| known.as_bytes().eq_ignore_ascii_case(self.text(0));
                self.give_truth(
                    EXTENSIONS.iter().any(is_named) || is_library_extension(self.text(0)),
                );
            }
            400 => self.copy_entity(self.entity(0), self.entity(1)),
            432 => {
                let (forward, globals) = (self.vector(0).normalized(), self.vm.globals_mut());
                [globals.v_forward, globals.v_right, globals.v_up] = axes_along(forward);
            }
            448 => {
                let value = self.console.vars.text_named(self.vm.string(self.string(0)));
                let value = self.vm.temporary_text(value.unwrap_or_default());
                self.vm.set_result(value);
            }
            _ if self.own_builtin(number) => {}
            _ => return Err(self.code_error(Problem::NoSuchBuiltin(number))),
        }
        Ok(())
    }

    /// `randomvec`: a point inside the unit ball.
    fn random_vector(&mut self) {
        loop {
            let point = Vec3::ZERO.map(|_| self.state.random.fraction() * 2.0 - 1.0);
            if point.dot(point) < 1.0 {
                return self.vm.set_result(point);
            }
        }
    }

    /// `registercvar`, which says whether the variable is new.
    fn register_variable(&mut self, name: StringRef, value: StringRef) {
        let is_made = self.console.vars.register(self.vm.string(name), self.vm.string(value));
        self.give_truth(is_made);
    }

    fn copy_entity(&mut self, from: Entity, to: Entity) {
        if to != Entity::WORLD {
            self.vm.copy_entity(from, to);
            self.link(to);
        }
    }
}
