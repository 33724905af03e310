//! A jitter buffer: the snapshots that have come from another machine, and have yet to be shown.
//!
//! The client's clock stops whenever the buffer is empty, so on a bad link it falls behind until a
//! snapshot is usually waiting. While snapshots wait longer than they need to, the clock runs a little fast.

use bytemuck::{Pod, Zeroable};
use temblor_base::{OutOfMemory, Region, Span};
use temblor_net::MAX_UNRELIABLE_BYTES;
use temblor_protocol::delta::{self, Header};
use temblor_resources::Memory;

use super::Snapshot;

/// How many snapshots are kept, whether shown or not. A delta refers at most half as many back.
const KEPT: u32 = 16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Held {
    number: u16,
    len: u16,
    /// The tick in which it came.
    tick: u32,
    bytes: [u8; MAX_UNRELIABLE_BYTES],
}

impl Held {
    fn bytes(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
    }
}

pub(crate) struct Playout {
    ring: Span<Held>,
    /// How many have come in this level, and how many have been shown.
    came: u32,
    shown: u32,
    tick: u32,
    /// The tick in which the last one came.
    last_tick: u32,
    /// The ticks that the last one to be shown had waited.
    waited: u32,
    /// The number of the last one, if they have numbers.
    pub(crate) newest: Option<u16>,
}

impl Playout {
    pub(crate) const NONE: Self = Self {
        ring: Span::EMPTY,
        came: 0,
        shown: 0,
        tick: 0,
        last_tick: 0,
        waited: 0,
        newest: None,
    };

    /// Takes a level's ring from the block.
    pub(crate) fn new(memory: &mut Memory) -> Result<Self, OutOfMemory> {
        Ok(Self { ring: memory.alloc(KEPT as usize, "the host's snapshots")?, ..Self::NONE })
    }

    /// Keeps a message, and leaves its plain messages in `snapshot`, unless it is the difference from a
    /// snapshot that is not at hand.
    pub(super) fn hold(
        &mut self,
        numbered: Option<(Header, &[u8])>,
        message: &[u8],
        snapshot: &mut Snapshot,
        region: &mut Region<'_>,
    ) -> Option<()> {
        let (Header { number, age }, rest) =
            numbered.unwrap_or((Header { number: 0, age: 0 }, message));
        let ring =
            Some(self.ring).filter(|ring| !ring.is_empty()).map(|ring| region.get_mut(ring))?;
        if age == 0 {
            snapshot.extend_from_slice(rest).ok()?;
        } else {
            let mut kept = ring.iter().take(self.came.min(KEPT) as usize);
            let earlier = kept.find(|held| held.number == number.wrapping_sub(age.into()))?;
            delta::decode(earlier.bytes(), rest, snapshot)?;
        }
        let held = &mut ring[(self.came % KEPT) as usize];
        (held.number, held.len, held.tick) = (number, snapshot.len() as u16, self.tick);
        held.bytes[..snapshot.len()].copy_from_slice(snapshot);
        (self.came, self.last_tick, self.newest) =
            (self.came + 1, self.tick, numbered.map(|_| number));
        Some(())
    }

    /// Whether one must be shown now, to make room.
    pub(super) fn is_crowded(&self) -> bool {
        self.came - self.shown >= KEPT
    }

    /// Gives the next to be shown, and says whether there is one.
    pub(super) fn take(&mut self, snapshot: &mut Snapshot, region: &Region<'_>) -> bool {
        if self.shown == self.came {
            return false;
        }
        let held = &region.get(self.ring)[(self.shown % KEPT) as usize];
        (self.shown, self.waited) = (self.shown + 1, self.tick - held.tick);
        snapshot.clear();
        snapshot.extend_from_slice(held.bytes()).is_ok()
    }

    /// Counts a tick of some length, and gives the game's time that is to be shown in it.
    pub(super) fn pass(&mut self, seconds: f32) -> f32 {
        self.tick += 1;
        seconds
            * match self.waited {
                0..2 => 1.0,
                2..4 => 1.001,
                4..7 => 1.02,
                7..12 => 1.1,
                12.. => 1.5,
            }
    }

    pub(super) fn ticks_without(&self) -> u32 {
        self.tick - self.last_tick
    }
}
