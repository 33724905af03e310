//! Flats: corridors that run for ever, between bedsits and shared kitchens. Bright, crowded and safe.

use super::{Draft, FloorKind};
use crate::actors::Breed;
use crate::art::{Decor, Sound};
use crate::floor::{DoorKind, Purpose};

pub(super) const KIND: FloorKind = FloorKind {
    name: "Flats",
    lay_out,
    public: Decor::Lobby,
    openness: 75,
    gloom: 40,
    lamps: 88,
    fog: 2,
    fog_colour: [14, 13, 11],
    light_colour: [255, 240, 208],
    ambience: Sound::Hum,
    populace: 6,
    sprawl: 4,
    factions: [11, 3, 3, 1, 2],
    dens: 14,
    breeds: &[Breed::Skitter, Breed::Lodger, Breed::Coat],
    ..super::USUAL
};

/// The four corners of a plot that [`corridors`] leaves, as their xs and ys.
pub(super) const QUARTERS: [[[i32; 2]; 2]; 4] =
    [[[1, 6], [1, 6]], [[11, 15], [1, 6]], [[1, 6], [11, 15]], [[11, 15], [11, 15]]];

/// A corridor from side to side, and a branch to each other gate. Returns the first, and then the
/// branch that runs by each quarter.
pub(super) fn corridors(draft: &mut Draft<'_>, decor: Decor) -> (usize, [usize; 4]) {
    draft.is_turned = draft.dice.chance(50);
    let main = draft.room([1, 15], [8, 9], Purpose::Hall, decor);
    let [north, south] = [[1, 6], [11, 15]].map(|ys| draft.room([8, 9], ys, Purpose::Hall, decor));
    [north, south].into_iter().for_each(|branch| draft.join(main, branch, DoorKind::Arch));
    for (side, room) in [main, north, main, south].into_iter().enumerate() {
        draft.gate(side, room, DoorKind::Arch);
    }
    (main, [north, north, south, south])
}

fn lay_out(draft: &mut Draft<'_>) {
    const SHARED: [(Purpose, Decor); 5] = [
        (Purpose::Kitchen, Decor::Washroom),
        (Purpose::Kitchen, Decor::Nursery),
        (Purpose::Work, Decor::Bare),
        (Purpose::Work, Decor::Office),
        (Purpose::Store, Decor::Bare),
    ];
    const PAPERS: [Decor; 3] = [Decor::Parlour, Decor::Bedroom, Decor::Nursery];
    let (main, branches) = corridors(draft, Decor::Corridor);
    for ([xs, ys], branch) in QUARTERS.into_iter().zip(branches) {
        if draft.dice.chance(36) {
            let (purpose, decor) = draft.dice.pick(&SHARED);
            let room = draft.room(xs, ys, purpose, decor);
            draft.join(main, room, DoorKind::Arch);
            draft.join(branch, room, DoorKind::Leaf);
            continue;
        }
        // A parlour on the corridor, with a bedroom and a washroom behind it.
        let (front, back) = if ys[0] == 1 { ([4, 6], [1, 2]) } else { ([11, 12], [14, 15]) };
        let papers = [draft.dice.pick(&PAPERS), draft.dice.pick(&PAPERS)];
        let purpose = if draft.dice.chance(20) { Purpose::Kitchen } else { Purpose::Bed };
        let parlour = draft.room(xs, front, purpose, papers[0]);
        let bedroom = draft.room([xs[0], xs[1] - 3], back, Purpose::Bed, papers[1]);
        let washroom = draft.room([xs[1] - 1, xs[1]], back, Purpose::Toilet, Decor::Washroom);
        for (from, to) in [(main, parlour), (parlour, bedroom), (parlour, washroom)] {
            draft.join(from, to, DoorKind::Leaf);
        }
    }
}
