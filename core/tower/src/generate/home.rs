//! The home area, which is drawn by hand and the same for every seed: the landing of floor 0, and the
//! market beside it.

use super::Draft;
use super::furnish::place;
use crate::art::Decor;
use crate::dice::{Dice, Topic};
use crate::floor::{DoorKind, Feature, Purpose};
use crate::place::PlotId;

/// The cell of the landing in which a new game starts, that of the locker in the first contract, and
/// the steward's room.
pub(crate) const HOME_SPOT: [i32; 2] = [2, 5];
pub(crate) const FIRST_LOCKER: [i32; 2] = [15, 14];
pub(crate) const OFFICE: usize = 4;
/// The player's own room there.
pub(crate) const FLAT: usize = 3;

/// A room's xs, ys, purpose and finish, its door from the plot's first room, and each piece of its
/// furniture with the cell and the side that it stands on.
type Plan = ([i32; 2], [i32; 2], Purpose, Decor, DoorKind, &'static [(Feature, [i32; 2], usize)]);

#[rustfmt::skip]
const LANDING: &[Plan] = {
    use Feature::*;
    &[
        ([5, 11], [5, 11], Purpose::Hall, Decor::Lobby, DoorKind::Arch,
            &[(Screen, [9, 5], 1), (Table, [5, 7], 0), (Table, [11, 6], 2), (Screen, [9, 11], 3)]),
        ([6, 6], [2, 3], Purpose::Lift, Decor::Car, DoorKind::Lift, &[]),
        ([11, 15], [1, 3], Purpose::Shelter, Decor::Bunker, DoorKind::Hatch,
            &[(Bed, [13, 1], 1), (Bed, [14, 1], 1), (Sink, [15, 2], 2), (Screen, [12, 1], 1)]),
        ([1, 3], [3, 5], Purpose::Hall, Decor::Parlour, DoorKind::Leaf,
            &[(Bed, [1, 3], 1), (Locker, [3, 3], 1), (Screen, [2, 3], 1), (Sink, [1, 4], 0), (Stove, [1, 5], 0)]),
        ([11, 15], [13, 15], Purpose::Work, Decor::Office, DoorKind::Arch,
            &[(Locker, FIRST_LOCKER, 2), (Table, [12, 15], 3), (Table, [13, 15], 3), (Screen, [14, 13], 1)]),
        ([1, 5], [13, 15], Purpose::Kitchen, Decor::Washroom, DoorKind::Arch,
            &[(Stove, [1, 15], 3), (Stove, [2, 15], 3), (Sink, [4, 15], 3), (Table, [2, 13], 1)]),
        ([13, 15], [10, 11], Purpose::Toilet, Decor::Washroom, DoorKind::Leaf,
            &[(Toilet, [15, 10], 2), (Toilet, [15, 11], 2), (Sink, [14, 10], 1)]),
        ([1, 3], [10, 11], Purpose::Bed, Decor::Bedroom, DoorKind::Leaf,
            &[(Bed, [1, 10], 1), (Bed, [1, 11], 3), (Bed, [2, 11], 3)]),
    ]
};

#[rustfmt::skip]
const MARKET: &[Plan] = {
    use Feature::*;
    &[
        ([2, 14], [5, 11], Purpose::Work, Decor::Corridor, DoorKind::Arch,
            &[(Table, [5, 5], 1), (Table, [6, 5], 1), (Table, [10, 5], 1), (Table, [5, 11], 3), (Bench, [6, 11], 3),
              (Table, [10, 11], 3), (Screen, [14, 6], 2), (Screen, [2, 10], 0), (Bench, [14, 10], 2)]),
        ([1, 4], [1, 3], Purpose::Kitchen, Decor::Washroom, DoorKind::Arch,
            &[(Stove, [1, 1], 1), (Stove, [2, 1], 1), (Sink, [4, 1], 1)]),
        ([12, 15], [1, 3], Purpose::Shelter, Decor::Bunker, DoorKind::Hatch, &[(Bed, [15, 1], 1), (Sink, [13, 1], 1)]),
        ([12, 15], [13, 15], Purpose::Shelter, Decor::Bunker, DoorKind::Hatch, &[(Bed, [15, 15], 3), (Bed, [13, 15], 3)]),
        ([1, 4], [13, 15], Purpose::Store, Decor::Bare, DoorKind::Leaf, &[(Locker, [1, 15], 3), (Locker, [3, 15], 3)]),
    ]
};

pub(super) fn plan_of(plot: PlotId) -> Option<fn(&mut Draft<'_>)> {
    match plot.xy() {
        [0, 0] => Some(|draft| follow(draft, LANDING)),
        [1, 0] => Some(|draft| follow(draft, MARKET)),
        _ => None,
    }
}

/// The landing over again, anywhere.
pub(super) fn copy(draft: &mut Draft<'_>) {
    follow(draft, LANDING);
}

fn follow(draft: &mut Draft<'_>, plans: &[Plan]) {
    (draft.dice, draft.furnished) = (Dice::new(0, Topic::Plot), u16::MAX);
    for &(xs, ys, purpose, decor, door, furniture) in plans {
        match draft.room(xs, ys, purpose, decor) {
            0 => (0..4).for_each(|side| draft.gate(side, 0, door)),
            room => draft.join(0, room, door),
        }
        furniture.iter().for_each(|&(feature, at, side)| place(draft, feature, at, side));
    }
}
