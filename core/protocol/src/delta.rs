//! A snapshot as its difference from an earlier one, which the client is known to have.
//!
//! A snapshot is the ordinary messages of one tick, so nothing else knows of deltas. After a [`Header`]
//! come steps, each of which starts with a byte:
//!
//! | Byte | Step |
//! | --- | --- |
//! | `00nnnnnn` | Copy n + 1 bytes of the earlier snapshot |
//! | `010nnnnn` | Pass over n + 1 of them |
//! | `011nnnnn` | Add the n + 1 bytes that follow |
//! | `1mmmmmmm` | For each bit of m, from the lowest to the last 1: replace a byte with the next that follows, or for a 0 copy it |

use core::ops::Range;

use heapless::VecView;

use crate::write::Writer;
use crate::{BufferFull, Protocol, Reader, ServerMessage, code};

/// The longest snapshot. With its header, it fits in a datagram that no link has to split.
pub const MAX_SNAPSHOT_BYTES: usize = 1396;

const COPY: u8 = 0;
const SKIP: u8 = 0x40;
const ADD: u8 = 0x60;
const PATCH: u8 = 0x80;
/// The most bytes in a copy, in a patch, and in the other steps.
const MAX_COPY: usize = 64;
const MAX_PATCH: usize = 7;
const MAX_OTHER: usize = 32;

/// What a snapshot starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// Its number, which wraps.
    pub number: u16,
    /// How many snapshots back the earlier one is. With 0 there is none, and plain messages follow.
    pub age: u8,
}

impl Header {
    /// The header of an unreliable message and what follows, if it is a snapshot of this kind.
    pub fn split(message: &[u8]) -> Option<(Self, &[u8])> {
        let [code::SNAPSHOT, low, high, age, ref rest @ ..] = *message else { return None };
        Some((Self { number: u16::from_le_bytes([low, high]), age }, rest))
    }

    fn to_bytes(self) -> [u8; 4] {
        let [low, high] = self.number.to_le_bytes();
        [code::SNAPSHOT, low, high, self.age]
    }
}

/// What a snapshot's messages are sorted by: their group, the entity or stat that they are about, and
/// whether they add to the message before. Messages of two snapshots that have the same place are compared.
type Place = (u8, u16, bool);

/// Events have no place.
fn place_of(message: &ServerMessage<'_>) -> Option<Place> {
    use ServerMessage as M;
    Some(match *message {
        M::Motion { .. } => (0, 0, false),
        M::Obstacle(obstacle) => (1, obstacle.entity, false),
        M::Time(_) => (2, 0, false),
        M::ClientData(_) => (3, 0, false),
        M::Counts(_) => (3, 0, true),
        M::NumberStat { index, .. } | M::TextStat { index, .. } => (4, index.into(), false),
        M::Entity(update) => (5, update.entity, false),
        M::Blend { entity, .. } => (5, entity, true),
        _ => return None,
    })
}

/// The messages of a snapshot, each with its [place](place_of).
struct Pieces<'a> {
    reader: Reader<'a>,
    len: usize,
}

impl Iterator for Pieces<'_> {
    type Item = (Option<Place>, Range<usize>);

    #[inline(never)]
    fn next(&mut self) -> Option<Self::Item> {
        let start = self.len - self.reader.rest().len();
        let place = self.reader.next()?.ok().as_ref().and_then(place_of);
        Some((place, start..self.len - self.reader.rest().len()))
    }
}

/// Appends a snapshot, as its difference from `earlier` unless that would be no shorter.
pub fn encode(
    header: Header,
    [earlier, snapshot]: [&[u8]; 2],
    protocol: Protocol,
    into: &mut VecView<u8>,
) -> Result<(), BufferFull> {
    let start = into.len();
    let is_short = header.age > 0
        && Writer::whole(into, protocol, |writer| {
            write_steps([earlier, snapshot], protocol, writer.bytes(&header.to_bytes()))
        })
        .is_ok_and(|()| into.len() - start < snapshot.len());
    if is_short {
        return Ok(());
    }
    into.truncate(start);
    let header = Header { age: 0, ..header }.to_bytes();
    Writer::whole(into, protocol, |writer| _ = writer.bytes(&header).bytes(snapshot))
}

fn write_steps([earlier, snapshot]: [&[u8]; 2], protocol: Protocol, writer: &mut Writer<'_>) {
    let pieces = |bytes| Pieces { reader: Reader::new(bytes, protocol), len: bytes.len() };
    let mut olds = pieces(earlier).peekable();
    // The stretches of the two that line up, and whose steps have yet to be written.
    let (mut old_run, mut new_run) = (0..0, 0..0);
    for (place, new) in pieces(snapshot).filter(|(place, _)| place.is_some()) {
        while olds.next_if(|(other, _)| *other < place).is_some() {}
        let Some((_, old)) = olds.next_if(|(other, old)| *other == place && old.len() == new.len())
        else {
            continue;
        };
        if (old.start, new.start) != (old_run.end, new_run.end) {
            write_changes(&earlier[old_run.clone()], &snapshot[new_run.clone()], writer);
            for skipped in earlier[old_run.end..old.start].chunks(MAX_OTHER) {
                writer.byte(SKIP | (skipped.len() - 1) as u8);
            }
            write_additions(&snapshot[new_run.end..new.start], writer);
            (old_run.start, new_run.start) = (old.start, new.start);
        }
        (old_run.end, new_run.end) = (old.end, new.end);
    }
    write_changes(&earlier[old_run], &snapshot[new_run.clone()], writer);
    write_additions(&snapshot[new_run.end..], writer);
}

fn write_additions(bytes: &[u8], writer: &mut Writer<'_>) {
    for added in bytes.chunks(MAX_OTHER) {
        writer.byte(ADD | (added.len() - 1) as u8).bytes(added);
    }
}

/// The two are equally long.
fn write_changes(mut old: &[u8], mut new: &[u8], writer: &mut Writer<'_>) {
    while !new.is_empty() {
        let pairs = old.iter().zip(new);
        let alike = pairs.clone().take(MAX_COPY).take_while(|(old, new)| old == new).count();
        let done = if alike >= MAX_PATCH.min(new.len()) {
            writer.byte(COPY | (alike - 1) as u8);
            alike
        } else {
            let changes = pairs.take(MAX_PATCH).enumerate().filter(|(_, (old, new))| old != new);
            let mask = changes.clone().fold(0u8, |mask, (at, _)| mask | 1 << at);
            changes.fold(writer.byte(PATCH | mask), |writer, (_, (_, &new))| writer.byte(new));
            mask.ilog2() as usize + 1
        };
        (old, new) = (&old[done..], &new[done..]);
    }
}

/// Appends the snapshot that some steps make of an earlier one, unless they make no sense.
pub fn decode(mut earlier: &[u8], mut steps: &[u8], into: &mut VecView<u8>) -> Option<()> {
    while let Some(&step) = steps.split_off_first() {
        match step {
            COPY..SKIP => into.extend_from_slice(earlier.split_off(..=step.into())?).ok()?,
            SKIP..ADD => _ = earlier.split_off(..=(step - SKIP).into())?,
            ADD..PATCH => into.extend_from_slice(steps.split_off(..=(step - ADD).into())?).ok()?,
            PATCH.. => {
                for bit in 0..=(step - PATCH).checked_ilog2()? {
                    let old = earlier.split_off_first()?;
                    let new = if step >> bit & 1 != 0 { steps.split_off_first()? } else { old };
                    into.push(*new).ok()?;
                }
            }
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use heapless::Vec;
    use temblor_base::{Random, Vec3};

    use super::*;
    use crate::{EntityState, EntityUpdate};

    type Bytes = Vec<u8, { MAX_SNAPSHOT_BYTES + 4 }>;

    /// Of 60 entities, one in `restless` has come, gone or moved since the snapshot of any other call.
    fn snapshot(restless: u32, random: &mut Random) -> Bytes {
        let mut bytes = Bytes::new();
        ServerMessage::Time(random.below(99) as f32).write(&mut bytes, Protocol::PLAIN).unwrap();
        for entity in 1..=60 {
            let change = if random.below(restless) == 0 { random.below(9) } else { 1 };
            let origin = Vec3::new(f32::from(entity), change as f32, (change / 4) as f32);
            let state = EntityState { origin, model: 3, ..EntityState::default() };
            let update = EntityUpdate::between(entity, &EntityState::default(), &state, 0, false);
            if change != 0 {
                ServerMessage::Entity(update).write(&mut bytes, Protocol::PLAIN).unwrap();
            }
        }
        ServerMessage::Print(&b"event"[..random.below(6) as usize])
            .write(&mut bytes, Protocol::PLAIN)
            .unwrap();
        bytes
    }

    #[test]
    fn a_snapshot_comes_back_whole_and_costs_little_if_little_has_changed() {
        let mut random = Random::new(1);
        for restless in [1, 3, 30, 1000].repeat(50) {
            let [earlier, later] = [(); 2].map(|()| snapshot(restless, &mut random));
            let (mut sent, mut decoded) = (Bytes::new(), Bytes::new());
            encode(Header { number: 7, age: 2 }, [&earlier, &later], Protocol::PLAIN, &mut sent)
                .unwrap();
            match Header::split(&sent).unwrap() {
                (Header { number: 7, age: 0 }, whole) => decoded.extend_from_slice(whole).unwrap(),
                (_, steps) => decode(&earlier, steps, &mut decoded).unwrap(),
            }
            assert_eq!(decoded, later);
            assert!(sent.len() <= if restless >= 30 { later.len() / 4 } else { later.len() + 4 });
        }
    }

    #[test]
    fn steps_that_go_beyond_either_snapshot_are_refused() {
        for steps in [
            &[COPY | 4][..],
            &[SKIP | 4],
            &[ADD | 2, 1],
            &[PATCH],
            &[PATCH | 3, 1],
            &[PATCH | 64, 1],
        ] {
            assert_eq!(decode(&[0; 4], steps, &mut Bytes::new()), None, "{steps:?}");
        }
        assert_eq!(decode(&[0; 4], &[COPY | 3], &mut Vec::<u8, 3>::new()), None);
    }
}
