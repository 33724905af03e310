//! The cavern, where the concrete has gone soft: wide, wet chambers with no doors to shut, lit by what grows there.

use super::draft::LAST;
use super::{Draft, FloorKind};
use crate::actors::Breed;
use crate::art::{Decor, Sound};
use crate::floor::{DoorKind, Kind, Purpose};

pub(super) const KIND: FloorKind = FloorKind {
    name: "Cavern",
    lay_out,
    public: Decor::Ruin,
    openness: 60,
    gloom: 74,
    lamps: 85,
    fog: 6,
    fog_colour: [16, 40, 36],
    light_colour: [190, 255, 225],
    ambience: Sound::Breath,
    populace: 1,
    sprawl: 12,
    factions: [1, 0, 1, 12, 4],
    dens: 75,
    breeds: &[Breed::Skitter, Breed::Boiler, Breed::Ram, Breed::Lodger, Breed::Usher],
    ..super::USUAL
};

fn lay_out(draft: &mut Draft<'_>) {
    let chamber = |draft: &mut Draft<'_>, xs| {
        const USES: [Purpose; 5] = {
            use Purpose::*;
            [Store, Work, Kitchen, Toilet, Bed]
        };
        let purpose = if draft.dice.chance(45) { draft.dice.pick(&USES) } else { Purpose::Hall };
        let ys = [draft.dice.between(6, 7), draft.dice.between(9, 10)];
        let decor = draft.dice.pick(&[Decor::Cave, Decor::Cave, Decor::Gullet]);
        draft.room(xs, ys, purpose, decor)
    };
    let is_double = draft.dice.chance(40);
    let xs = [if is_double { 8 } else { draft.dice.between(5, 7) }, draft.dice.between(9, 11)];
    let main = chamber(draft, xs);
    let west = if is_double { chamber(draft, [3, 4]) } else { main };
    for (side, room) in [west, main, main, main].into_iter().enumerate() {
        draft.gate(side, room, DoorKind::Gap);
    }
    if is_double {
        draft.join(west, main, DoorKind::Gap);
        swell(draft, west, [1, 6]);
    }
    swell(draft, main, [if is_double { 8 } else { 1 }, LAST]);

    let (pool, size) =
        ([draft.dice.between(4, 12), draft.dice.between(4, 12)], draft.dice.between(-3, 9));
    for (x, y) in (-3..=3).flat_map(|y| (-3..=3).map(move |x| (x, y))) {
        if x * x + y * y < size {
            draft.flood([pool[0] + x, pool[1] + y]);
        }
    }
}

/// Eats into the walls around a room, between two xs. A cell only goes once those between it and the
/// room have, which keeps the way back open.
fn swell(draft: &mut Draft<'_>, room: usize, [first, last]: [i32; 2]) {
    let (core, middle) = (draft.plot.rooms[room], draft.plot.rooms[room].middle());
    let outwards = |from: i32, first: i32, last: i32| (from..=last).chain((first..from).rev());
    for y in outwards(middle[1], 1, LAST) {
        for x in outwards(middle[0], first, last) {
            let [inner_x, inner_y] = core.nearest([x, y]);
            let [east, south] = [inner_x - x, inner_y - y];
            let is_open = |at| at == [x, y] || draft.kind_at(at) == Kind::Floor;
            let is_exposed = is_open([x + east.signum(), y]) && is_open([x, y + south.signum()]);
            if is_exposed
                && draft.kind_at([x, y]) == Kind::Wall
                && draft.dice.between(4, 60) > east * east + south * south
            {
                draft.extend([x, y], room);
            }
        }
    }
}
