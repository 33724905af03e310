//! The game's text, in one array: its constants, a ring of temporary strings, and those made for
//! the level. Each ends with a NUL.
//!
//! A string that the game keeps and may release lies in a slot of 16, 32, … bytes. Before the slot
//! is a byte that gives its size while it is in use; any other string follows a NUL. A released
//! slot reads as empty, and holds the place of the next that is free.

use core::cell::Cell;
use core::fmt::{self, Write};

use heapless::String;
use temblor_base::text::until_nul;

use crate::interpreter::spend;
use crate::{Fault, StringRef, Vm};

/// How many results of `ftos` and `vtos` are alive at once.
const TEMPORARY_STRINGS: usize = 16;
/// The longest text that a built-in makes. The rest is dropped.
pub(crate) const MAX_STRING_BYTES: usize = 1023;
const TEMPORARY_BYTES: usize = MAX_STRING_BYTES + 1;
/// Comparing this much of two strings is part of a statement. More is charged for.
const FREE_BYTES: usize = 32;
/// What making the text of a number costs, in statements.
const FORMATTING_COST: usize = 128;
/// The sizes of slot, each twice the last.
const SMALLEST_SLOT: usize = 16;
const SLOT_SIZES: usize = (TEMPORARY_BYTES / SMALLEST_SLOT).ilog2() as usize + 1;

pub(crate) struct StringHeap {
    first_temporary: usize,
    next_temporary: usize,
    /// The byte after the last string made.
    top: usize,
    /// The first free slot of each size, or 0.
    free: [u32; SLOT_SIZES],
}

impl StringHeap {
    /// One NUL follows the constants, in case the last of them lacks its own.
    pub(crate) fn after(constant_bytes: usize) -> Self {
        let first_temporary = constant_bytes + 1;
        let top = first_temporary + TEMPORARY_STRINGS * TEMPORARY_BYTES;
        Self { first_temporary, next_temporary: 0, top, free: [0; SLOT_SIZES] }
    }

    #[inline]
    pub(crate) fn top(&self) -> usize {
        self.top
    }
}

/// Whether two strings read the same. One that lies outside `text` is empty.
#[inline]
pub(crate) fn equal(text: &[u8], [first, second]: [u32; 2], budget: &Cell<i32>) -> bool {
    let byte = |at: usize| text.get(at).copied().unwrap_or(0);
    let (mut a, mut b) = (first as usize, second as usize);
    while a != b && byte(a) == byte(b) && byte(a) != 0 {
        (a, b) = (a + 1, b + 1);
    }
    if a - first as usize > FREE_BYTES {
        spend(budget, a - first as usize);
    }
    byte(a) == byte(b)
}

#[inline]
pub(crate) fn is_empty(text: &[u8], string: u32) -> bool {
    string == 0 || text.get(string as usize).is_none_or(|&byte| byte == 0)
}

impl Vm<'_> {
    pub(crate) fn reset_strings(&mut self) {
        let constants = self.progs.strings;
        self.state.strings = StringHeap::after(constants.len());
        self.text[..constants.len()].copy_from_slice(constants);
        self.text[constants.len()..self.state.strings.top].fill(0);
    }

    #[inline]
    pub(crate) fn strings_in_use(&self) -> &[u8] {
        &self.text[..self.state.strings.top]
    }

    pub(crate) fn made_strings(&self) -> &[u8] {
        &self.strings_in_use()[self.progs.strings.len()..]
    }

    /// A string's text.
    #[inline]
    pub fn string(&self, string: StringRef) -> &[u8] {
        let text = until_nul(self.strings_in_use().get(string.0 as usize..).unwrap_or_default());
        self.spend(text.len());
        text
    }

    /// Whether a string is null or has no text, without measuring it.
    #[inline]
    pub fn is_empty(&self, string: StringRef) -> bool {
        is_empty(self.strings_in_use(), string.0)
    }

    /// Whether a string is one of the program's own, whose text never changes.
    #[inline]
    pub fn is_constant(&self, string: StringRef) -> bool {
        (string.0 as usize) < self.state.strings.first_temporary
    }

    /// Whether two strings read the same.
    #[inline]
    pub fn strings_equal(&self, a: StringRef, b: StringRef) -> bool {
        equal(self.strings_in_use(), [a.0, b.0], &self.state.budget)
    }

    /// Makes a string that lasts as long as the level.
    pub fn new_string(&mut self, text: impl IntoIterator<Item = u8>) -> Result<StringRef, Fault> {
        let start = self.state.strings.top;
        let mut end = start;
        for byte in text.into_iter().chain([0]) {
            *self.text.get_mut(end).ok_or(Fault::TooMuchText)? = byte;
            end += 1;
        }
        self.state.strings.top = end;
        Ok(StringRef(start as u32))
    }

    /// Makes a string that lasts until [`Vm::release_string`] (`strzone`).
    pub fn keep_string(&mut self, text: &[u8]) -> Result<StringRef, Fault> {
        let text = &text[..text.len().min(MAX_STRING_BYTES)];
        let size = (text.len() + 1).div_ceil(SMALLEST_SLOT).next_power_of_two().ilog2() as usize;
        let (free, len) = (self.state.strings.free[size] as usize, SMALLEST_SLOT << size);
        let start = match self.strings_in_use().get(free..).and_then(|rest| rest.get(..len)) {
            Some(&[_, a, b, c, d, ..]) if free != 0 => {
                self.state.strings.free[size] = u32::from_le_bytes([a, b, c, d]);
                free
            }
            _ => self.new_string(core::iter::repeat_n(0, len))?.0 as usize + 1,
        };
        self.text[start - 1] = size as u8 + 1;
        Ok(self.put_string(start, text))
    }

    /// Frees a string from [`Vm::keep_string`], and leaves any other alone.
    pub fn release_string(&mut self, StringRef(start): StringRef) {
        let heap = &mut self.state.strings;
        let first_made = heap.first_temporary + TEMPORARY_STRINGS * TEMPORARY_BYTES;
        if start as usize > first_made
            && let Some([mark @ 1..=u8::MAX, first, a, b, c, d, ..]) =
                self.text.get_mut(start as usize - 1..heap.top)
            && let Some(free) = heap.free.get_mut(usize::from(*mark - 1))
        {
            [*a, *b, *c, *d] = core::mem::replace(free, start).to_le_bytes();
            (*mark, *first) = (0, 0);
        }
    }

    /// Makes a string that lasts until sixteen more have been made.
    pub fn temporary_text(&mut self, text: &[u8]) -> StringRef {
        let heap = &mut self.state.strings;
        let start = heap.first_temporary + heap.next_temporary * TEMPORARY_BYTES;
        heap.next_temporary = (heap.next_temporary + 1) % TEMPORARY_STRINGS;
        self.put_string(start, &text[..text.len().min(MAX_STRING_BYTES)])
    }

    /// The same, of a short text. Three of the largest numbers fit.
    pub fn temporary_string(&mut self, text: fmt::Arguments<'_>) -> StringRef {
        let mut written = String::<143>::new();
        written.write_fmt(text).ok();
        self.spend(FORMATTING_COST);
        self.temporary_text(written.as_bytes())
    }

    fn put_string(&mut self, start: usize, text: &[u8]) -> StringRef {
        self.spend(text.len());
        self.text[start..][..text.len()].copy_from_slice(text);
        self.text[start + text.len()] = 0;
        StringRef(start as u32)
    }
}
