//! Plots that are drawn as tables of rooms. Chance picks a plan, turns and mirrors it, and says what its
//! side rooms are for.

use super::{Draft, Rule};
use crate::floor::{DoorKind, Purpose};
use crate::place::PLOT_SIDE;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Hall,
    /// A hall under water, but for some stepping stones.
    Pool,
    /// A room for any purpose.
    Side,
    Bay,
}

/// A room's first and last x, its first and last y, its use, and the earlier room that it opens from.
type RoomPlan = ([u8; 4], Use, u8);

pub(super) struct Plan {
    rooms: &'static [RoomPlan],
    /// The room of each gate.
    gates: [u8; 4],
    /// What is between its halls, and at its other rooms.
    doors: [DoorKind; 2],
}

macro_rules! plans {
    ($($(#[$doc:meta])* $name:ident $gates:tt $hall:ident $side:ident: $($extent:tt $use:ident $from:literal),*;)*) => {$(
        $(#[$doc])*
        pub(super) const $name: Plan = Plan {
            rooms: &[$(($extent, Use::$use, $from)),*], gates: $gates, doors: [DoorKind::$hall, DoorKind::$side],
        };
    )*};
}

plans! {
    CISTERN [0, 0, 0, 0] Arch Leaf: [3, 13, 5, 11] Pool 0, [1, 5, 1, 3] Side 0, [11, 15, 13, 15] Side 0;
    CANALS [0, 1, 0, 2] Arch Leaf: [1, 15, 7, 9] Pool 0, [7, 9, 1, 5] Pool 0, [7, 9, 11, 15] Pool 0,
        [11, 14, 2, 5] Side 0, [2, 5, 11, 14] Side 0, [2, 5, 3, 5] Hall 0;
    CELLARS [1, 2, 3, 4] Arch Leaf: [6, 10, 6, 10] Hall 0, [1, 4, 7, 9] Hall 0, [7, 9, 1, 4] Hall 0, [12, 15, 7, 9] Hall 0,
        [7, 9, 12, 15] Hall 0, [1, 5, 1, 4] Side 2, [11, 15, 12, 15] Side 4, [12, 15, 2, 5] Side 3;
    /// A passage that goes round a room.
    CLOISTER [1, 0, 2, 3] Gap Arch: [3, 13, 2, 4] Hall 0, [2, 4, 6, 10] Hall 0, [12, 14, 6, 10] Hall 0, [3, 13, 12, 14] Hall 1,
        [6, 10, 6, 10] Side 3;
    /// Four chambers, like a heart's.
    CHAMBERS [1, 2, 3, 4] Gap Gap: [6, 10, 6, 10] Hall 0, [2, 4, 7, 12] Hall 0, [4, 9, 2, 4] Hall 0, [12, 14, 4, 9] Hall 0,
        [7, 12, 12, 14] Hall 0, [1, 5, 14, 15] Side 1;
    STREET [0, 0, 0, 0] Arch Arch: [1, 15, 6, 10] Hall 0, [1, 3, 2, 4] Side 0, [5, 6, 2, 4] Side 0, [10, 11, 2, 4] Side 0,
        [13, 15, 2, 4] Side 0, [1, 3, 12, 14] Side 0, [5, 6, 12, 14] Side 0, [10, 15, 12, 14] Side 0;
    SQUARE [0, 0, 0, 0] Gap Gap: [2, 14, 2, 14] Hall 0;
    CUBICLES [1, 2, 3, 4] Gap Gap: [6, 10, 6, 10] Hall 0, [1, 4, 6, 10] Hall 0, [6, 10, 1, 4] Hall 0, [12, 15, 6, 10] Hall 0,
        [6, 10, 12, 15] Hall 0, [1, 4, 1, 4] Hall 1, [12, 15, 1, 4] Hall 2, [12, 15, 12, 15] Hall 3, [1, 4, 12, 15] Hall 4;
    /// Long halls, side by side.
    DRYING_ROOMS [0, 1, 0, 2] Arch Leaf: [1, 15, 7, 9] Hall 0, [2, 14, 2, 5] Hall 0, [2, 14, 11, 12] Hall 0,
        [1, 5, 14, 15] Side 2, [11, 15, 14, 15] Side 2;
    PLUNGE [0, 0, 0, 0] Arch Leaf: [4, 12, 4, 12] Pool 0, [1, 2, 4, 5] Side 0, [1, 2, 11, 12] Side 0, [14, 15, 4, 5] Side 0,
        [14, 15, 11, 12] Side 0, [4, 6, 1, 2] Side 0, [10, 12, 14, 15] Side 0;
    ARCADE [1, 0, 2, 0] Arch Leaf: [6, 10, 1, 15] Hall 0, [1, 4, 7, 9] Hall 0, [12, 15, 7, 9] Hall 0, [1, 4, 1, 5] Side 0,
        [12, 15, 1, 5] Side 0, [1, 4, 11, 15] Side 0, [12, 15, 11, 15] Side 0;
    STACKS [0, 1, 0, 2] Gap Leaf: [1, 15, 7, 9] Hall 0, [8, 8, 1, 5] Hall 0, [8, 8, 11, 15] Hall 0, [2, 2, 1, 5] Hall 0,
        [4, 4, 1, 5] Hall 0, [6, 6, 1, 5] Hall 0, [10, 10, 1, 5] Hall 0, [12, 15, 2, 5] Side 0, [1, 4, 11, 14] Side 0,
        [6, 6, 11, 15] Hall 0, [10, 10, 11, 15] Hall 0, [12, 12, 11, 15] Hall 0, [14, 14, 11, 15] Hall 0;
    BAYS [0, 1, 0, 2] Arch Arch: [1, 15, 7, 9] Hall 0, [8, 8, 1, 5] Hall 0, [8, 8, 11, 15] Hall 0, [1, 2, 3, 5] Bay 0,
        [4, 6, 2, 5] Bay 0, [10, 12, 2, 5] Bay 0, [14, 15, 3, 5] Side 0, [1, 2, 11, 13] Side 0, [4, 6, 11, 14] Bay 0,
        [10, 12, 11, 14] Bay 0, [14, 15, 11, 13] Bay 0;
    STUDIOS [0, 1, 0, 2] Arch Arch: [2, 14, 6, 10] Hall 0, [3, 13, 1, 4] Hall 0, [3, 13, 12, 15] Hall 0;
    /// Grand rooms that open into each other.
    ENFILADE [1, 3, 2, 4] Arch Leaf: [5, 11, 5, 11] Hall 0, [1, 3, 4, 12] Hall 0, [13, 15, 4, 12] Hall 0, [5, 11, 1, 3] Hall 0,
        [5, 11, 13, 15] Hall 0, [13, 15, 1, 2] Side 2, [1, 3, 14, 15] Side 1;
}

pub(super) fn lay_out(draft: &mut Draft<'_>) {
    const USES: [Purpose; 6] = {
        use Purpose::*;
        [Store, Store, Work, Kitchen, Toilet, Bed]
    };
    let kind = draft.kind;
    let is_automaton = kind.rule == Rule::Automaton;
    let index =
        if is_automaton { draft.is_live.into() } else { draft.dice.below(kind.plans.len() as u32) };
    let (plan, is_mirrored) = (&kind.plans[index as usize], draft.dice.chance(50));
    draft.is_turned = draft.dice.chance(50);
    for &(extent, usage, from) in plan.rooms {
        let [left, right, top, bottom] = extent.map(i32::from);
        let xs =
            if is_mirrored { [right, left].map(|x| PLOT_SIDE as i32 - x) } else { [left, right] };
        let purpose = match usage {
            Use::Hall | Use::Pool => Purpose::Hall,
            Use::Side => draft.dice.pick(&USES),
            Use::Bay => Purpose::Bed,
        };
        let side = usize::from(purpose != Purpose::Hall);
        let decor = kind.finishes[if is_automaton { index as usize } else { side }];
        let room = draft.room(xs, [top, bottom], purpose, decor);
        if room > 0 {
            draft.join(from.into(), room, plan.doors[side]);
        }
        for y in (top..bottom + 1).filter(|_| usage == Use::Pool) {
            for x in (xs[0]..xs[1] + 1).filter(|x| (x + 2 * y) % 7 != 0) {
                draft.flood([x, y]);
            }
        }
    }
    for (side, room) in plan.gates.into_iter().enumerate() {
        draft.gate(
            if is_mirrored && side % 2 == 0 { side ^ 2 } else { side },
            room.into(),
            plan.doors[0],
        );
    }
}
