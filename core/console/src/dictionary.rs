//! Texts of any length, by name, packed into one array.

use core::ops::Range;

use heapless::Vec;

/// A table of aliases, bindings or variables is full, and keeps what it had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoRoom;

/// Names, in any case, and their texts. Each of both ends with a NUL.
pub(crate) struct Dictionary<const BYTES: usize>(Vec<u8, BYTES>);

impl<const BYTES: usize> Dictionary<BYTES> {
    pub(crate) const fn new() -> Self {
        Self(Vec::new())
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        let mut parts = self.0.split(|&byte| byte == 0);
        core::iter::from_fn(move || parts.next().zip(parts.next()))
    }

    pub(crate) fn get(&self, name: &[u8]) -> Option<&[u8]> {
        self.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, text)| text)
    }

    pub(crate) fn set(&mut self, name: &[u8], text: &[u8]) -> Result<(), NoRoom> {
        let freed = self.place_of(name).map_or(0, |place| place.len());
        if self.0.len() - freed + name.len() + text.len() + 2 > BYTES {
            return Err(NoRoom);
        }
        self.remove(name);
        for part in [name, text] {
            self.0.extend(part.iter().copied().filter(|&byte| byte != 0).chain([0]));
        }
        Ok(())
    }

    /// Whether there was such a name.
    pub(crate) fn remove(&mut self, name: &[u8]) -> bool {
        self.place_of(name).map(|place| drop(self.0.drain(place))).is_some()
    }

    fn place_of(&self, name: &[u8]) -> Option<Range<usize>> {
        let mut end = 0;
        self.iter().find_map(|(known, text)| {
            let start = end;
            end += known.len() + text.len() + 2;
            known.eq_ignore_ascii_case(name).then_some(start..end)
        })
    }
}
