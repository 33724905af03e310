//! Keeps models' vertices from frame to frame.
//!
//! A monster changes its poses ten times a second, and in between only the GE's weights for them
//! move. So its vertices are made once, and serve every frame and every entity that wants the same.

use temblor_base::ALIGN;

/// The bytes of vertices that are kept. What finds no room is made for each frame.
pub(super) const POSE_BYTES: usize = 384 << 10;
/// The most sets of vertices that are kept.
const MAX_KEPT_POSES: usize = 96;
/// For so many frames after they are made, two poses also serve for the second alone. That spares
/// a copy while a monster waits a tick for its next pose, but a corpse should not be morphed for ever.
const GRACE_FRAMES: u32 = 10;

/// All that a model's vertices depend on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key {
    pub(super) model: u16,
    /// The second, or only, pose.
    pub(super) to: u16,
    /// The first, which is `to` if there is only one.
    pub(super) from: u16,
    /// Which way it faces, for its shades.
    pub(super) turn: u16,
}

struct Entry {
    key: Option<Key>,
    start: usize,
    end: usize,
    /// The frames in which it was made, and last drawn.
    made: u32,
    used: u32,
}

/// Where a set of vertices is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Found {
    /// They are at this offset, and have two poses or not.
    Kept(usize, bool),
    /// They are to be made at this offset.
    Room(usize),
    Nowhere,
}

/// What is in the [`POSE_BYTES`], which are used as a ring.
pub(super) struct PoseCache {
    /// In the order of their offsets.
    entries: heapless::Vec<Entry, MAX_KEPT_POSES>,
    /// How many of those bytes the level has.
    pub(super) room: usize,
    head: usize,
    frame: u32,
}

impl PoseCache {
    pub(super) const fn new() -> Self {
        Self { entries: heapless::Vec::new(), room: POSE_BYTES, head: 0, frame: 0 }
    }

    pub(super) fn next_frame(&mut self) {
        self.frame += 1;
    }

    /// Has nothing be found again. The GE may still be reading it.
    pub(super) fn forget(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.key = None);
    }

    /// Finds some vertices, or else room for their `len` bytes.
    pub(super) fn find(&mut self, wanted: Key, len: usize) -> Found {
        let frame = self.frame;
        let serves = |key: Key, made: u32| {
            (key.to, key.model, key.turn) == (wanted.to, wanted.model, wanted.turn)
                && (key.from == wanted.from
                    || (wanted.from == wanted.to && frame - made < GRACE_FRAMES))
        };
        for entry in &mut self.entries {
            if let Some(key) = entry.key.filter(|&key| serves(key, entry.made)) {
                entry.used = frame;
                return Found::Kept(entry.start, key.from != key.to);
            }
        }
        let len = len.next_multiple_of(ALIGN as usize);
        let Some((index, start)) = self.make_room(len) else { return Found::Nowhere };
        let entry = Entry { key: Some(wanted), start, end: start + len, made: frame, used: frame };
        self.head = entry.end;
        self.entries.insert(index, entry).map_or(Found::Nowhere, |()| Found::Room(start))
    }

    /// Empties the next stretch that neither this frame nor the last has drawn from, and gives its
    /// place among the entries and its offset.
    fn make_room(&mut self, len: usize) -> Option<(usize, usize)> {
        let frame = self.frame;
        let is_busy = |entry: &Entry| frame - entry.used < 2;
        if self.entries.is_full() {
            let stalest = (0..MAX_KEPT_POSES).min_by_key(|&index| self.entries[index].used);
            self.entries.remove(stalest.filter(|&index| !is_busy(&self.entries[index]))?);
        }
        for mut start in [self.head, 0] {
            let mut first = self.entries.partition_point(|entry| entry.end <= start);
            let mut next = first;
            while start + len <= self.room {
                let Some(entry) = self.entries.get(next).filter(|it| it.start < start + len) else {
                    self.entries.drain(first..next);
                    return Some((first, start));
                };
                next += 1;
                if is_busy(entry) {
                    (start, first) = (entry.end, next);
                }
            }
        }
        None
    }
}

/// The pose cache and its memory, during a frame.
pub(super) struct Poses<'a> {
    pub(super) pose_cache: &'a mut PoseCache,
    pub(super) bytes: &'a mut [u8],
    /// Where the GE sees them.
    pub(super) address: u32,
}

#[cfg(test)]
mod tests {
    use super::*;

    const THIRD: usize = POSE_BYTES / 3;

    fn key(from: u16, to: u16) -> Key {
        Key { model: 0, from, to, turn: 0 }
    }

    #[test]
    fn nothing_that_the_ge_may_be_reading_gives_way() {
        let mut pose_cache = PoseCache::new();
        let mut frame = |poses: [u16; 2]| {
            pose_cache.next_frame();
            poses.map(|pose| pose_cache.find(key(pose, pose), THIRD))
        };
        assert_eq!(frame([0, 1]), [Found::Room(0), Found::Room(THIRD)]);
        assert_eq!(frame([2, 3]), [Found::Room(2 * THIRD), Found::Nowhere]);
        assert_eq!(frame([0, 3]), [Found::Kept(0, false), Found::Room(THIRD)]);
    }

    #[test]
    fn a_pair_of_poses_serves_for_its_second_only_while_it_is_new() {
        let mut pose_cache = PoseCache::new();
        pose_cache.find(key(1, 2), THIRD);
        assert_eq!(pose_cache.find(key(2, 2), THIRD), Found::Kept(0, true));
        (0..GRACE_FRAMES).for_each(|_| pose_cache.next_frame());
        assert_eq!(pose_cache.find(key(2, 2), THIRD), Found::Room(THIRD));
        pose_cache.forget();
        assert_eq!(pose_cache.find(key(1, 2), THIRD), Found::Room(2 * THIRD));
    }
}
