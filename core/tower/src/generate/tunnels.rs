//! Service tunnels: drains with water down the middle, which slows whoever wades it, crawlways, and plant
//! rooms full of stores. Long sight lines suit things that shoot and things that charge.

use super::{Draft, FloorKind};
use crate::actors::Breed;
use crate::art::{Decor, Sound};
use crate::floor::{DoorKind, Purpose};

pub(super) const KIND: FloorKind = FloorKind {
    name: "Service tunnels",
    lay_out,
    public: Decor::Plant,
    openness: 45,
    gloom: 24,
    lamps: 72,
    fog: 5,
    fog_colour: [20, 12, 6],
    light_colour: [255, 204, 140],
    ambience: Sound::Drips,
    populace: 3,
    sprawl: 15,
    factions: [2, 2, 10, 1, 4],
    dens: 55,
    breeds: &[Breed::Skitter, Breed::Lodger, Breed::Boiler, Breed::Skitter, Breed::Ram],
    ..super::USUAL
};

fn lay_out(draft: &mut Draft<'_>) {
    const USES: [Purpose; 7] = {
        use Purpose::*;
        [Store, Store, Work, Work, Kitchen, Toilet, Bed]
    };
    draft.is_turned = draft.dice.chance(50);
    let drain = draft.room([1, 15], [7, 9], Purpose::Hall, Decor::Sewer);
    if draft.dice.chance(75) {
        let bridge = draft.dice.between(3, 13);
        (2..15).filter(|&x| x != bridge).for_each(|x| draft.flood([x, 8]));
    }
    draft.gate(0, drain, DoorKind::Arch);
    draft.gate(2, drain, DoorKind::Arch);
    for (side, ys) in [(1, [1, 5]), (3, [11, 15])] {
        let crawlway = draft.room([8, 8], ys, Purpose::Hall, Decor::Plant);
        draft.join(drain, crawlway, DoorKind::Arch);
        draft.gate(side, crawlway, DoorKind::Arch);
        for first in [1, 10] {
            if draft.dice.chance(50) {
                let xs = [first + draft.dice.between(0, 2), first + draft.dice.between(4, 5)];
                let ys = [ys[0] + draft.dice.between(0, 1), ys[1] - draft.dice.between(0, 1)];
                let (purpose, from) = (draft.dice.pick(&USES), draft.dice.pick(&[drain, crawlway]));
                let room = draft.room(xs, ys, purpose, Decor::Plant);
                draft.join(from, room, DoorKind::Leaf);
            }
        }
    }
}
