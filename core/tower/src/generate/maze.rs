//! The maze: office passages one cell wide, all alike, where nothing is seen until it is close.

use super::{Draft, FloorKind};
use crate::actors::Breed;
use crate::art::{Decor, Sound};
use crate::floor::{DoorKind, GATE, Purpose};
use crate::place::STEPS;

pub(super) const KIND: FloorKind = FloorKind {
    name: "Maze",
    lay_out,
    public: Decor::Office,
    openness: 25,
    gloom: 30,
    lamps: 50,
    fog: 7,
    fog_colour: [22, 21, 10],
    light_colour: [250, 255, 200],
    ambience: Sound::Buzz,
    populace: 2,
    sprawl: 14,
    factions: [2, 5, 1, 3, 8],
    dens: 60,
    breeds: &[Breed::Coat, Breed::Lodger, Breed::Usher, Breed::Skitter, Breed::Usher],
    ..super::USUAL
};

/// Where the four lines of junctions can be, each way. One is the gates'.
const LINES: [[i32; 4]; 3] = [[2, 5, GATE, 12], [3, GATE, 11, 14], [1, 4, GATE, 13]];

fn lay_out(draft: &mut Draft<'_>) {
    const USES: [Purpose; 6] = {
        use Purpose::*;
        [Store, Store, Work, Kitchen, Toilet, Bed]
    };
    let [xs, ys] = [draft.dice.pick(&LINES), draft.dice.pick(&LINES)];
    for (y, x) in ys.into_iter().flat_map(|y| xs.map(|x| (y, x))) {
        let is_nook = draft.dice.chance(16);
        let purpose = if is_nook { draft.dice.pick(&USES) } else { Purpose::Hall };
        let [xs, ys] = [x, y].map(|first| [first, first + i32::from(is_nook)]);
        draft.room(xs, ys, purpose, Decor::Office);
    }
    let middle = |lines: [i32; 4]| lines.iter().position(|&line| line == GATE).unwrap_or(0);
    let (column, row) = (middle(xs), 4 * middle(ys));
    for (side, room) in [row, column, row + 3, 12 + column].into_iter().enumerate() {
        draft.gate(side, room, DoorKind::Gap);
    }

    // A walk that backs up only when it must leaves long, winding passages.
    let mut path = heapless::Vec::<usize, 16>::new();
    path.extend([draft.dice.below(16) as usize]);
    let mut visited = 1_u16 << path[0];
    while let Some(&room) = path.last() {
        let first = draft.dice.below(4) as usize;
        let next = (first..first + 4).find_map(|side| {
            let [east, south] = STEPS[side % 4];
            let [x, y] = [room as i32 % 4 + east, room as i32 / 4 + south];
            let is_new =
                (0..4).contains(&x) && (0..4).contains(&y) && visited & 1 << (4 * y + x) == 0;
            is_new.then(|| (4 * y + x) as usize)
        });
        let Some(next) = next else {
            path.pop();
            continue;
        };
        let kind = if draft.dice.chance(12) { DoorKind::Leaf } else { DoorKind::Gap };
        draft.join(room, next, kind);
        visited |= 1 << next;
        path.extend([next]);
    }
}
