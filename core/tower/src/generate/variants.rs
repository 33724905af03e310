//! The kinds of floor that have a rule of their own. Each takes the place of one of [`KINDS`](super::KINDS)
//! in some rounds of the ring, and has the people who were born to that.

use super::plans::{CANALS, CELLARS, CHAMBERS, CISTERN, CLOISTER, CUBICLES, SQUARE, STREET};
use super::{FloorKind, Rule, USUAL, cavern, flats, maze, tunnels};
use crate::actors::Breed::*;
use crate::art::{Decor, Sound};

#[rustfmt::skip]
pub(super) const FLOODED: FloorKind = FloorKind {
    name: "Flooded floor", rule: Rule::Current, plans: &[CISTERN, CANALS], finishes: [Decor::Cistern, Decor::Plant],
    public: Decor::Plant, fog: 4, fog_colour: [10, 22, 28], light_colour: [200, 235, 255], ambience: Sound::Drips,
    sprawl: 12, factions: tunnels::KIND.factions, dens: 50, breeds: &[Bather, Skitter, Bather, Boiler, Lodger], ..USUAL
};
#[rustfmt::skip]
pub(super) const DARK: FloorKind = FloorKind {
    name: "Dark floor", rule: Rule::Dark, plans: &[CELLARS, CLOISTER], finishes: [Decor::Cellar, Decor::Bare],
    gloom: 10, lamps: 0, fog: 6, fog_colour: [2, 2, 5], light_colour: [255, 225, 180], ambience: Sound::Breath,
    sprawl: 14, factions: maze::KIND.factions, dens: 55, breeds: &[Moth, Coat, Moth, Lodger, Usher], ..USUAL
};
#[rustfmt::skip]
pub(super) const FLESH: FloorKind = FloorKind {
    name: "Living floor", rule: Rule::Digestion, plans: &[CHAMBERS, CLOISTER], finishes: [Decor::Flesh, Decor::Gullet],
    public: Decor::Ruin, gloom: 76, lamps: 60, fog: 5, fog_colour: [44, 10, 14], light_colour: [255, 215, 205],
    ambience: Sound::Breath, sprawl: 12, factions: cavern::KIND.factions, dens: 55, breeds: &[Skitter, Lodger, Ram, Boiler], ..USUAL
};
#[rustfmt::skip]
pub(super) const RESTLESS: FloorKind = FloorKind {
    name: "Restless floor", rule: Rule::Automaton, plans: &[SQUARE, CUBICLES], finishes: [Decor::Blank, Decor::Inked],
    public: Decor::Office, openness: 80, gloom: 70, lamps: 40, fog: 2, fog_colour: [24, 34, 60], light_colour: [225, 235, 255],
    ambience: Sound::Buzz, sprawl: 14, factions: maze::KIND.factions, dens: 35, breeds: &[Doorman, Boiler, Usher, Ram], ..USUAL
};
#[rustfmt::skip]
pub(super) const MARKET: FloorKind = FloorKind {
    name: "Market", rule: Rule::Truce, plans: &[STREET, STREET, SQUARE], finishes: [Decor::Market, Decor::Parlour],
    public: Decor::Lobby, openness: 90, gloom: 56, lamps: 95, fog: 1, fog_colour: [30, 20, 10], light_colour: [255, 228, 180],
    sprawl: 5, factions: flats::KIND.factions, dens: 0, ..USUAL
};

/// What stands in for a kind in a round, if anything does. The floors nearest home are left plain.
pub(super) fn of(round: u32, kind: usize) -> Option<&'static FloorKind> {
    Some(match (round % 4, kind) {
        _ if !(1..=13).contains(&round) => return None,
        (0 | 2, 0) => &MARKET,
        (1 | 3, 1) => &FLOODED,
        (2 | 3, 2) => &DARK,
        (0, 2) if round > 4 => &RESTLESS,
        (1 | 3, 3) if round > 3 => &FLESH,
        (2, 1) if round > 4 => &RESTLESS,
        _ => return None,
    })
}
