//! The game's text, in one array: its constants, a ring of temporary strings, and those made for
//! the level. Each ends with a NUL.

use core::fmt::{self, Write};

use heapless::String;
use temblor_base::text::until_nul;

use crate::{Fault, StringRef, Vm};

/// How many results of `ftos` and `vtos` are alive at once.
const TEMPORARY_STRINGS: usize = 16;
/// Room for one of them. Three of the largest numbers fit.
const TEMPORARY_BYTES: usize = 144;

pub(crate) struct StringHeap {
    first_temporary: usize,
    next_temporary: usize,
    /// The byte after the last string made.
    top: usize,
}

impl StringHeap {
    /// One NUL follows the constants, in case the last of them lacks its own.
    pub(crate) fn after(constant_bytes: usize) -> Self {
        let first_temporary = constant_bytes + 1;
        let top = first_temporary + TEMPORARY_STRINGS * TEMPORARY_BYTES;
        Self { first_temporary, next_temporary: 0, top }
    }

    #[inline]
    pub(crate) fn top(&self) -> usize {
        self.top
    }
}

/// Whether two strings read the same. One that lies outside `text` is empty.
#[inline]
pub(crate) fn equal(text: &[u8], a: u32, b: u32) -> bool {
    let byte = |at: usize| text.get(at).copied().unwrap_or(0);
    let (mut a, mut b) = (a as usize, b as usize);
    while a != b && byte(a) == byte(b) {
        if byte(a) == 0 {
            return true;
        }
        (a, b) = (a + 1, b + 1);
    }
    a == b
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
        until_nul(self.strings_in_use().get(string.0 as usize..).unwrap_or_default())
    }

    /// Whether a string is null or has no text, without measuring it.
    #[inline]
    pub fn is_empty(&self, string: StringRef) -> bool {
        is_empty(self.strings_in_use(), string.0)
    }

    /// Whether two strings read the same.
    #[inline]
    pub fn strings_equal(&self, a: StringRef, b: StringRef) -> bool {
        equal(self.strings_in_use(), a.0, b.0)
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

    /// Makes a short string that lasts until sixteen more have been made.
    pub fn temporary_string(&mut self, text: fmt::Arguments<'_>) -> StringRef {
        let mut written = String::<{ TEMPORARY_BYTES - 1 }>::new();
        written.write_fmt(text).ok();
        let heap = &mut self.state.strings;
        let start = heap.first_temporary + heap.next_temporary * TEMPORARY_BYTES;
        heap.next_temporary = (heap.next_temporary + 1) % TEMPORARY_STRINGS;
        self.text[start..][..written.len()].copy_from_slice(written.as_bytes());
        self.text[start + written.len()] = 0;
        StringRef(start as u32)
    }
}
