//! Texts of any length, by name, packed into one array.

use core::ops::Range;

use heapless::Vec;

use crate::Source;

/// A table or the queue of commands is full, and keeps what it had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoRoom;

#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub(crate) name: &'a [u8],
    pub(crate) text: &'a [u8],
    pub(crate) maker: Source,
}

impl Entry<'_> {
    /// The bytes that it takes.
    fn size(&self) -> usize {
        self.name.len() + self.text.len() + 3
    }
}

/// Each entry is a byte for its maker, a name in any case, a NUL, a text and a NUL.
pub(crate) struct Dictionary<const BYTES: usize>(Vec<u8, BYTES>);

fn entries(bytes: &[u8]) -> impl Iterator<Item = Entry<'_>> {
    let mut parts = bytes.split(|&byte| byte == 0);
    core::iter::from_fn(move || {
        let (&maker, name) = parts.next()?.split_first()?;
        Some(Entry { name, text: parts.next()?, maker: Source::from_byte(maker) })
    })
}

fn find<'a>(bytes: &'a [u8], name: &[u8]) -> Option<(Range<usize>, Entry<'a>)> {
    let mut end = 0;
    entries(bytes).find_map(|entry| {
        end += entry.size();
        entry.name.eq_ignore_ascii_case(name).then(|| (end - entry.size()..end, entry))
    })
}

impl<const BYTES: usize> Dictionary<BYTES> {
    pub(crate) const fn new() -> Self {
        Self(Vec::new())
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Entry<'_>> {
        entries(&self.0)
    }

    pub(crate) fn get(&self, name: &[u8]) -> Option<Entry<'_>> {
        find(&self.0, name).map(|(_, entry)| entry)
    }

    /// The bytes that would be in use with an entry set.
    pub(crate) fn len_with(&self, entry: Entry<'_>) -> usize {
        self.0.len() - self.get(entry.name).map_or(0, |old| old.size()) + entry.size()
    }

    pub(crate) fn set(&mut self, entry: Entry<'_>) -> Result<(), NoRoom> {
        if self.len_with(entry) > BYTES {
            return Err(NoRoom);
        }
        self.remove(entry.name);
        self.0.push(entry.maker as u8).ok();
        for part in [entry.name, entry.text] {
            self.0.extend(part.iter().copied().filter(|&byte| byte != 0).chain([0]));
        }
        Ok(())
    }

    /// Whether there was such a name.
    pub(crate) fn remove(&mut self, name: &[u8]) -> bool {
        let place = find(&self.0, name).map(|(place, _)| place);
        place.map(|place| drop(self.0.drain(place))).is_some()
    }

    /// Gives every entry the same maker.
    pub(crate) fn credit_all_to(&mut self, maker: Source) {
        let names = self.0.split_mut(|&byte| byte == 0).step_by(2);
        names.filter_map(<[u8]>::first_mut).for_each(|byte| *byte = maker as u8);
    }
}
