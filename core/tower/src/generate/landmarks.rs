//! The plots that every floor has in the same places, and that the Shift leaves alone.

use super::Draft;
use super::flats::{QUARTERS, corridors};
use crate::art::Decor;
use crate::dice::{Dice, Topic};
use crate::floor::{DoorKind, Purpose};
use crate::place::PlotId;

/// Where a floor's landmark is: in one of the plots with shelters that are a short walk from the landing.
pub(crate) fn landmark_plot(seed: u32, floor: u32) -> PlotId {
    const PLOTS: [[i8; 2]; 8] =
        [[2, 2], [-2, -2], [5, 1], [-1, 3], [1, -3], [3, -1], [-3, 1], [-5, -1]];
    let [x, y] = Dice::new(seed, Topic::Landmark).with(floor).pick(&PLOTS);
    PlotId::new(x.into(), y.into())
}

/// The hall around a landmark, with two shelters.
pub(super) fn gallery(draft: &mut Draft<'_>) {
    let hall = draft.room([4, 12], [4, 12], Purpose::Hall, Decor::Gallery);
    (0..4).for_each(|side| draft.gate(side, hall, DoorKind::Arch));
    for (xs, ys) in [([10, 15], [1, 2]), ([1, 6], [14, 15])] {
        let shelter = draft.room(xs, ys, Purpose::Shelter, Decor::Bunker);
        draft.join(hall, shelter, DoorKind::Hatch);
    }
}

/// Four shelters around a crossing.
pub(super) fn shelters(draft: &mut Draft<'_>) {
    let (main, _) = corridors(draft, draft.kind.public);
    for [xs, ys] in QUARTERS {
        let shelter = draft.room(xs, ys, Purpose::Shelter, Decor::Bunker);
        draft.join(main, shelter, DoorKind::Hatch);
    }
}

/// A lift, and a room for every need, so that no flow field is ever without a goal.
pub(super) fn lobby(draft: &mut Draft<'_>) {
    let lobby = draft.room([5, 11], [5, 11], Purpose::Hall, draft.kind.public);
    (0..4).for_each(|side| draft.gate(side, lobby, DoorKind::Arch));
    for (xs, ys, purpose, decor, door) in [
        ([6, 6], [2, 3], Purpose::Lift, Decor::Car, DoorKind::Lift),
        ([10, 15], [1, 3], Purpose::Shelter, Decor::Bunker, DoorKind::Hatch),
        ([1, 6], [13, 15], Purpose::Kitchen, Decor::Washroom, DoorKind::Arch),
        ([10, 14], [13, 15], Purpose::Work, Decor::Bare, DoorKind::Leaf),
        ([13, 15], [10, 11], Purpose::Toilet, Decor::Washroom, DoorKind::Leaf),
        ([1, 3], [2, 6], Purpose::Bed, Decor::Bare, DoorKind::Leaf),
    ] {
        let room = draft.room(xs, ys, purpose, decor);
        draft.join(lobby, room, door);
    }
}
