//! What every plot gets once its rooms are carved: furniture, containers, lamps, light and fog.

use super::Draft;
use super::draft::LAST;
use crate::art::{Decor, Trim};
use crate::floor::{Feature, Kind, MAX_CONTAINERS, MAX_ROOMS, Purpose, Room, Zone};
use crate::place::STEPS;

/// The light that a lamp adds, by the square of the distance from it.
const GLOW: [u8; 19] = [112, 78, 58, 0, 34, 27, 0, 0, 14, 11, 9, 0, 0, 5, 0, 0, 0, 0, 2];

fn furniture_of(purpose: Purpose) -> &'static [Feature] {
    use Feature::*;
    match purpose {
        Purpose::Kitchen => &[Stove, Sink, Table, Stove, Locker, Table],
        Purpose::Toilet => &[Sink, Toilet, Toilet],
        Purpose::Shelter => &[Sink, Bed, Screen, Bed, Locker, Bed],
        Purpose::Work => &[Bench, Bench, Screen, Locker, Bench],
        Purpose::Bed => &[Bed, Screen, Locker, Bed, Table],
        Purpose::Store => &[Locker, Locker, Table, Locker],
        Purpose::Lift | Purpose::Hall => &[],
    }
}

/// Stands something against a side of a cell. A container that the plot has no room for is left out.
pub(super) fn place(draft: &mut Draft<'_>, feature: Feature, at: [i32; 2], side: usize) {
    if feature == Feature::Locker {
        let count = usize::from(draft.plot.container_count);
        if count == MAX_CONTAINERS {
            return;
        }
        draft.plot.containers[count] = at.map(|part| part as u8);
        draft.plot.container_count += 1;
    }
    draft.cell(at).set_feature(feature);
    draft.cell(at).set_facing(side);
}

pub(super) fn complete(draft: &mut Draft<'_>, zone: Zone) {
    let is_shifted = zone == Zone::Shifted;
    let is_kept = zone as u8 >= Zone::Protected as u8;
    let blight = draft.dice.pick(&[Decor::Ruin, Decor::Ruin, Decor::Gullet]);
    let blighted = if is_shifted { draft.dice.bits() | draft.dice.bits() << 16 } else { 0 };
    let fog = draft.kind.fog + draft.dice.below(3) as u8 + if is_shifted { 4 } else { 0 };
    let (fog, gloom) =
        if is_kept { (fog / 2, draft.kind.gloom + 10) } else { (fog, draft.kind.gloom) };
    for cell in draft.cells.iter_mut() {
        if !cell.is_wall() {
            cell.light = if cell.kind() == Kind::Door { gloom + 22 } else { gloom };
            cell.set_fog(fog.min(15));
            if blighted >> cell.slot() & 1 != 0 {
                cell.decor = blight as u8;
            }
        }
    }
    for slot in 0..usize::from(draft.plot.room_count).min(MAX_ROOMS) {
        let room = draft.plot.rooms[slot];
        if draft.furnished >> slot & 1 == 0 {
            furnish(draft, &room);
        }
        let working = if is_kept {
            100
        } else {
            draft.kind.lamps.saturating_sub(if is_shifted { 25 } else { 0 })
        };
        hang_lamps(draft, &room, slot, working);
    }
}

/// Goes out from the room's rectangle to a wall for each piece, and keeps it clear of doors and passages.
fn furnish(draft: &mut Draft<'_>, room: &Room) {
    let [width, depth] = [0, 1].map(|axis| usize::from(room.high[axis] - room.low[axis]) + 1);
    for &feature in furniture_of(room.purpose()).iter().take(1 + width * depth / 3) {
        for _ in 0..6 {
            let side = draft.dice.below(4) as usize;
            let mut at = [0, 1]
                .map(|axis| draft.dice.between(room.low[axis].into(), room.high[axis].into()));
            let beside =
                |[x, y]: [i32; 2], side: usize| [x + STEPS[side % 4][0], y + STEPS[side % 4][1]];
            while draft.kind_at(beside(at, side)) == Kind::Floor {
                at = beside(at, side);
            }
            let around = [0, 1, 2, 3].map(|turn| draft.kind_at(beside(at, side + turn)));
            let is_passage = around[1] == Kind::Wall && around[3] == Kind::Wall;
            let is_free =
                draft.kind_at(at) == Kind::Floor && draft.cell(at).feature() == Feature::None;
            if is_free && around[0] == Kind::Wall && !is_passage && !around.contains(&Kind::Door) {
                place(draft, feature, at, side);
                break;
            }
        }
    }
}

/// Spaces lamps evenly, about four cells apart.
fn hang_lamps(draft: &mut Draft<'_>, room: &Room, slot: usize, working: u32) {
    // Only a room with passages or hollows has cells outside its rectangle.
    let [left, top, right, bottom] = match draft.sprawling >> slot & 1 {
        0 => [room.low[0], room.low[1], room.high[0], room.high[1]].map(i32::from),
        _ => [0, 0, LAST, LAST],
    };
    let line = |axis: usize| {
        let (low, len) =
            (i32::from(room.low[axis]), i32::from(room.high[axis] - room.low[axis]) + 1);
        let count = (len + 2) / 4 + i32::from(len == 1);
        (0..count).map(move |lamp| low + (2 * lamp + 1) * len / (2 * count))
    };
    for at in line(1).flat_map(|y| line(0).map(move |x| [x, y])) {
        if !draft.dice.chance(working) {
            continue;
        }
        let cell = draft.cell(at);
        let is_wild = cell.finish().trim == Trim::Wild;
        if cell.feature() == Feature::None {
            cell.set_feature(if is_wild { Feature::Fungus } else { Feature::Lamp });
        }
        for y in (at[1] - 3).max(top)..(at[1] + 3).min(bottom) + 1 {
            for x in (at[0] - 3).max(left)..(at[0] + 3).min(right) + 1 {
                let cell = draft.cell([x, y]);
                if cell.slot() == slot && !matches!(cell.kind(), Kind::Wall | Kind::Door) {
                    let squared = (x - at[0]).pow(2) + (y - at[1]).pow(2);
                    cell.light = cell.light.saturating_add(GLOW[squared as usize]).min(190);
                }
            }
        }
    }
}
