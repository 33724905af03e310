//! Saved games.
//!
//! Most of a game is zeros or can be generated, so a save is the rest: each table as runs of zero and
//! other words, and the identities as what has changed in them since they were born.
//!
//! | Part | Contents |
//! | --- | --- |
//! | 80 bytes | The heading with its version, a line for the menu to show, and newlines |
//! | Five tables | The player, contract, Shift, log and story; the floor's seed and changes; its flow fields; its actors; the changes of visited floors |
//! | 250 tables | Each is 400 identities, exclusive-ored with what they were at birth |
//! | Two tables | What has been left in lockers; the six neighbours, which version 2 lacks |
//! | 8 bytes | The 64-bit FNV-1a hash of all the 32-bit words before |
//!
//! A table is the bytes of its `repr(C)` type, as runs: a 16-bit count of zero words, a 16-bit count of other
//! words, and those words. Numbers are little-endian. Each table of version 2 is the start of today's.

use core::fmt::{self, Write};
use core::mem::offset_of;

use bytemuck::{Zeroable, bytes_of, bytes_of_mut};
use temblor_base::{Hasher, IoError};

use crate::actors::{ActorId, Actors, Body};
use crate::floor::{Flows, Memory, Record};
use crate::generate::{ALL_FLOORS, FloorLabel};
use crate::people::{Census, IDENTITIES, Identity, PersonId};
use crate::play::{Lockers, Page};
use crate::world::{SECOND, State, World};

const HEADING: &str = "Temblor Tower save, version ";
/// Goes up whenever a table's layout or a generator changes.
const VERSION: u32 = 3;
/// The oldest that a release wrote. Each of its tables is the start of today's.
const FIRST_VERSION: u32 = 2;
/// The two lines of text are padded to this.
const HEADER_LEN: usize = 80;
/// Identities are written this many at a time.
const BATCH: usize = 400;
/// The most bytes in a save. Runs take at most one word more than their table does.
pub const MAX_LEN: usize = HEADER_LEN
    + size_of::<(State, Record, Flows, Actors, Memory, Census, Lockers)>() * 101 / 100
    + size_of::<u64>();
const _: () = assert!(MAX_LEN < 2_600_000);

/// Why a file cannot be loaded. It reads on from the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveFault {
    /// It could not be read.
    Io(IoError),
    /// It is some other kind of file.
    Foreign,
    /// It is of this version.
    Newer(u32),
    /// Its checksum or its contents are wrong.
    Damaged,
}

impl fmt::Display for SaveFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Foreign => f.write_str("is not a save of Tower"),
            Self::Newer(version) => {
                write!(f, "is of version {version}, which needs a newer Temblor")
            }
            Self::Damaged => f.write_str("is damaged or cut short. Copy it again, or load another"),
        }
    }
}

type Word = [u8; 4];

fn checksum(hasher: &mut Hasher, bytes: &[u8]) {
    bytes.as_chunks().0.iter().for_each(|&word| hasher.word(u32::from_le_bytes(word)));
}

/// Writes a table as runs: a count of zero words, a count of others, and those others.
pub(crate) fn pack(table: &[u8], put: &mut dyn FnMut(&[u8])) {
    let mut words: &[Word] = table.as_chunks().0;
    while !words.is_empty() {
        let zeros = words.iter().take(u16::MAX.into()).take_while(|word| **word == [0; 4]).count();
        let others =
            words[zeros..].iter().take(u16::MAX.into()).take_while(|word| **word != [0; 4]).count();
        put(&(zeros as u32 | (others as u32) << 16).to_le_bytes());
        put(words[zeros..][..others].as_flattened());
        words = &words[zeros + others..];
    }
}

/// Flips the bits of a table that are set in the runs at the start of `file`.
fn unpack(file: &mut &[Word], table: &mut [u8]) -> Option<()> {
    let mut words: &mut [Word] = table.as_chunks_mut().0;
    while !words.is_empty() {
        let counts = u32::from_le_bytes(*file.split_off_first()?) as usize;
        words.split_off_mut(..counts & 0xffff)?;
        let (to, from) = (words.split_off_mut(..counts >> 16)?, file.split_off(..counts >> 16)?);
        to.as_flattened_mut()
            .iter_mut()
            .zip(from.as_flattened())
            .for_each(|(to, from)| *to ^= from);
    }
    Some(())
}

fn ids_in(batch: usize) -> impl Iterator<Item = PersonId> {
    const _: () = assert!(IDENTITIES.is_multiple_of(BATCH));
    (batch * BATCH..(batch + 1) * BATCH).map(|id| PersonId(id as u32))
}

/// Someone with the bits flipped that are set in another.
fn flipped(mut person: Identity, by: &Identity) -> Identity {
    bytes_of_mut(&mut person).iter_mut().zip(bytes_of(by)).for_each(|(byte, by)| *byte ^= by);
    person
}

/// A file that has passed [`check`].
#[derive(Clone, Copy)]
pub(crate) struct Checked<'a> {
    tables: &'a [Word],
    /// Whether it is from before the story.
    pub(crate) is_old: bool,
}

/// Checks a whole file's version and checksum.
pub(crate) fn check(file: &[u8]) -> Result<Checked<'_>, SaveFault> {
    let rest = file.strip_prefix(HEADING.as_bytes()).ok_or(SaveFault::Foreign)?;
    let version = temblor_base::text::leading_number(rest) as u32;
    if version > VERSION {
        return Err(SaveFault::Newer(version));
    }
    let (body, sum) = file.split_last_chunk().ok_or(SaveFault::Damaged)?;
    let mut hasher = Hasher::new();
    checksum(&mut hasher, body);
    match body.get(HEADER_LEN..).map(<[u8]>::as_chunks) {
        Some((tables, [])) if hasher.finish() == u64::from_le_bytes(*sum) => {
            Ok(Checked { tables, is_old: version <= FIRST_VERSION })
        }
        _ => Err(SaveFault::Damaged),
    }
}

impl World {
    pub(crate) fn save(&self, write: &mut dyn FnMut(&[u8])) {
        let mut hasher = Hasher::new();
        let mut put = |bytes: &[u8]| {
            checksum(&mut hasher, bytes);
            write(bytes);
        };
        let mut header = heapless::String::<HEADER_LEN>::new();
        let (floor, level, minutes) = (
            FloorLabel(self.floor.record.number),
            self.state.player.level,
            self.state.tick / SECOND / 60,
        );
        writeln!(header, "{HEADING}{VERSION}\nFloor {floor}, level {level}, {minutes} min").ok();
        while header.push('\n').is_ok() {}
        put(header.as_bytes());

        let Self { state, flows, actors, memory, floor, .. } = self;
        for table in [
            bytes_of(state),
            bytes_of(&floor.record),
            bytes_of(flows),
            bytes_of(actors),
            bytes_of(memory),
        ] {
            pack(table, &mut put);
        }
        for batch in 0..IDENTITIES / BATCH {
            let mut changes = [Identity::zeroed(); BATCH];
            for (id, change) in ids_in(batch).zip(&mut changes) {
                if self.census.may_have_changed(id) {
                    *change = flipped(Identity::born(floor.record.seed, id), &self.census[id]);
                }
            }
            pack(bytemuck::cast_slice(&changes), &mut put);
        }
        pack(bytes_of(&self.lockers), &mut put);
        pack(bytes_of(&self.census.neighbours), &mut put);
        write(&hasher.finish().to_le_bytes());
    }

    /// Fills an empty world from what [`check`] returned. Its floor then needs building.
    pub(crate) fn restore(
        &mut self,
        Checked { tables: mut file, is_old }: Checked<'_>,
    ) -> Option<()> {
        let Self { state, flows, actors, memory, floor, .. } = self;
        for (table, old_len) in [
            (bytes_of_mut(state), offset_of!(State, story)),
            (bytes_of_mut(&mut floor.record), offset_of!(Record, has_variants)),
            (bytes_of_mut(flows), size_of::<Flows>()),
            (bytes_of_mut(actors), size_of::<Actors>()),
            (bytes_of_mut(memory), Memory::VERSION_2_LEN),
        ] {
            unpack(&mut file, if is_old { &mut table[..old_len] } else { table })?;
        }
        for batch in 0..IDENTITIES / BATCH {
            let mut changes = [Identity::zeroed(); BATCH];
            unpack(&mut file, bytemuck::cast_slice_mut(&mut changes))?;
            for (id, change) in ids_in(batch).zip(&changes) {
                self.census.set_born(floor.record.seed, id);
                if bytes_of(change) != bytes_of(&Identity::zeroed()) {
                    self.census[id] = flipped(self.census[id], change);
                }
            }
        }
        unpack(&mut file, bytes_of_mut(&mut self.lockers))?;
        match is_old {
            true => self.census.add_neighbours(),
            false => unpack(&mut file, bytes_of_mut(&mut self.census.neighbours))?,
        }
        if is_old && state.panel.page() == Page::Offer {
            // It was one offer, in words that no longer match any of the three.
            state.panel.open(Page::Offer, state.panel.with);
        }
        let is_sound = floor.record.number < ALL_FLOORS
            && actors[ActorId::PLAYER].body() == Body::Player
            && state.player.is_sound();
        (file.is_empty() && is_sound).then_some(())
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::vec::Vec;

    use super::*;
    use crate::dice::{Dice, Topic};

    #[test]
    fn runs_give_a_table_back_and_are_never_much_longer_than_it() {
        let mut dice = Dice::new(3, Topic::Loot);
        for zeros in [0, 50, 99, 100] {
            let table: Vec<u32> =
                (0..70_000).map(|_| if dice.chance(zeros) { 0 } else { dice.bits() }).collect();
            let (table, mut file) = (bytemuck::cast_slice::<_, u8>(&table), Vec::new());
            pack(table, &mut |bytes| file.extend_from_slice(bytes));
            assert!(file.len() <= table.len() + 8);
            let mut copy = std::vec![0; table.len()];
            unpack(&mut file.as_chunks().0, &mut copy).unwrap();
            assert!(copy == table);
        }
    }
}
