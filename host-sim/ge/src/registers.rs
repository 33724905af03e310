//! The state that commands set.

use std::cell::Cell;

use super::command;

/// A matrix that is uploaded an element at a time.
#[derive(Clone, Copy, Default)]
pub(super) struct Upload {
    pub(super) elements: [f32; 16],
    next: usize,
}

/// The last value of every command. All start at zero, as `sceGuInit` leaves them.
pub(super) struct Registers {
    values: [u32; 256],
    /// Whether each has a value, other than zero, that the running list did not give it.
    inherited: [bool; 256],
    inherited_in_use: Cell<Option<u8>>,
    /// The world, view and projection matrices.
    pub(super) matrices: [Upload; 3],
}

impl Default for Registers {
    fn default() -> Self {
        Self {
            values: [0; 256],
            inherited: [false; 256],
            inherited_in_use: Cell::new(None),
            matrices: Default::default(),
        }
    }
}

impl Registers {
    pub(super) fn begin_list(&mut self) {
        self.inherited = self.values.map(|value| value != 0);
    }

    pub(super) fn set(&mut self, command: u8, value: u32) {
        self.values[usize::from(command)] = value;
        self.inherited[usize::from(command)] = false;
        if let command::WORLD_INDEX..=command::PROJECTION_DATA = command {
            let step = usize::from(command - command::WORLD_INDEX);
            let matrix = &mut self.matrices[step / 2];
            if step % 2 == 0 {
                matrix.next = value as usize % 16;
            } else if let Some(element) = matrix.elements.get_mut(matrix.next) {
                *element = f32::from_bits(value << 8);
                matrix.next += 1;
            }
        }
    }

    pub(super) fn has_used_inherited(&self) -> bool {
        self.inherited_in_use.get().is_some()
    }

    pub(super) fn get(&self, command: u8) -> u32 {
        if self.inherited[usize::from(command)] {
            self.inherited_in_use.set(Some(command));
        }
        self.values[usize::from(command)]
    }

    pub(super) fn is_on(&self, command: u8) -> bool {
        self.get(command) & 1 != 0
    }

    /// A value as the top 24 bits of a float.
    pub(super) fn float(&self, command: u8) -> f32 {
        f32::from_bits(self.get(command) << 8)
    }

    /// The floats of a run of commands.
    pub(super) fn floats<const N: usize>(&self, first: u8) -> [f32; N] {
        std::array::from_fn(|index| self.float(first + index as u8))
    }

    /// A value's three bytes, lowest first.
    pub(super) fn bytes(&self, command: u8) -> [u8; 3] {
        let [low, middle, high, _] = self.get(command).to_le_bytes();
        [low, middle, high]
    }

    /// A colour, with the alpha that another command holds.
    pub(super) fn rgba(&self, colour: u8, alpha: u8) -> [u8; 4] {
        (self.get(colour) | self.get(alpha) << 24).to_le_bytes()
    }

    /// An address, from its low 24 bits and the command that holds the rest in bits 16 to 19.
    pub(super) fn address(&self, low: u32, top: u8) -> u32 {
        (self.get(top) << 8 & 0x0f00_0000) | low
    }

    /// A command whose value from an earlier list has been used since the last call.
    pub(super) fn take_inherited(&self) -> Option<u8> {
        self.inherited_in_use.take()
    }
}
