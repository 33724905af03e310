//! The floors that are not in the ring: the story's half landings, and the anomalies. They are numbered
//! on from its last floor.

use super::plans::{
    ARCADE, BAYS, CELLARS, CHAMBERS, CUBICLES, DRYING_ROOMS, ENFILADE, PLUNGE, SQUARE, STACKS,
    STUDIOS,
};
use super::variants::{DARK, FLESH, FLOODED, MARKET, RESTLESS};
use super::{FLOORS, FloorKind, Rule, USUAL, home};
use crate::actors::Breed::*;
use crate::art::{Decor, Sound};

pub(crate) const ANOMALIES: u32 = 7;
pub(crate) const FIRST_ANOMALY: u32 = FLOORS + ANNEXES.len() as u32 - ANOMALIES;

pub(crate) struct Annex {
    pub(crate) label: &'static str,
    /// How far from home it counts as.
    pub(crate) depth: u8,
    pub(crate) kind: FloorKind,
}

impl Annex {
    pub(crate) fn of(floor: u32) -> Option<&'static Self> {
        ANNEXES.get(floor.checked_sub(FLOORS)? as usize)
    }
}

const ANOMALY: FloorKind = FloorKind { openness: 90, dens: 30, ambience: Sound::Buzz, ..USUAL };

#[rustfmt::skip]
pub(crate) static ANNEXES: [Annex; 14] = [
    Annex { label: "2a", depth: 2, kind: FloorKind {
        name: "The Laundry", plans: &[DRYING_ROOMS], finishes: [Decor::Laundry, Decor::Plant], public: Decor::Washroom,
        gloom: 60, fog: 7, fog_colour: [96, 100, 104], ambience: Sound::Drips, populace: 5, factions: [10, 0, 2, 0, 0],
        dens: 30, breeds: &[Skitter, Coat, Boiler], ..USUAL } },
    Annex { label: "5a", depth: 5, kind: FloorKind {
        name: "The Baths", plans: &[PLUNGE], finishes: [Decor::Baths, Decor::Washroom], public: Decor::Baths, gloom: 54,
        fog_colour: [14, 44, 48], light_colour: [200, 255, 245], populace: 2, sprawl: 2, factions: [1, 0, 10, 0, 0], dens: 40,
        breeds: &[Bather, Bather, Skitter, Lodger], ..FLOODED } },
    Annex { label: "12a", depth: 12, kind: FloorKind {
        name: "The Arcade", plans: &[ARCADE], finishes: [Decor::Arcade, Decor::Bedroom], public: Decor::Arcade,
        fog_colour: [36, 14, 30], light_colour: [255, 215, 225], populace: 24, sprawl: 6, factions: [3, 2, 1, 1, 8], dens: 12,
        breeds: &[Doorman, Coat], ..MARKET } },
    Annex { label: "17a", depth: 17, kind: FloorKind {
        name: "The Registry", plans: &[STACKS], finishes: [Decor::Stacks, Decor::Office], public: Decor::Stacks, gloom: 16,
        lamps: 6, populace: 2, sprawl: 2, factions: [1, 10, 0, 0, 0], dens: 40, breeds: &[Moth, Coat, Moth, Doorman], ..DARK } },
    Annex { label: "24a", depth: 24, kind: FloorKind {
        name: "The Lying-In Ward", plans: &[BAYS], finishes: [Decor::Ward, Decor::Flesh], public: Decor::Ward, gloom: 56,
        lamps: 80, light_colour: [240, 255, 215], populace: 3, sprawl: 2, factions: [4, 0, 0, 6, 0], dens: 35,
        breeds: &[Skitter, Lodger, Lodger, Ram], ..FLESH } },
    Annex { label: "31a", depth: 31, kind: FloorKind {
        name: "The Drawing Office", plans: &[STUDIOS, CUBICLES], finishes: [Decor::Drafting, Decor::Inked], public: Decor::Drafting,
        lamps: 80, fog_colour: [70, 96, 150], populace: 2, sprawl: 2, factions: [0, 0, 5, 5, 0], dens: 28,
        breeds: &[Skitter, Boiler, Doorman, Knocker], ..RESTLESS } },
    Annex { label: "9a", depth: 32, kind: FloorKind {
        name: "The Old Nine", plans: &[ENFILADE], finishes: [Decor::Salon, Decor::Parlour], public: Decor::Salon, openness: 85,
        gloom: 84, lamps: 50, fog_colour: [120, 104, 70], light_colour: [255, 244, 200], ambience: Sound::Breath, dens: 28,
        breeds: &[Moth, Coat, Usher], ..USUAL } },
    Annex { label: "No. 4", depth: 2, kind: FloorKind {
        name: "Your Landing", lay_out: home::copy, public: Decor::Lobby, breeds: &[Lodger], ..ANOMALY } },
    Annex { label: "No. 11", depth: 4, kind: FloorKind {
        name: "The Cloakroom", plans: &[STACKS], finishes: [Decor::Cloakroom; 2], public: Decor::Cloakroom, dens: 100,
        breeds: &[Coat], ..ANOMALY } },
    Annex { label: "No. 17", depth: 8, kind: FloorKind {
        name: "The Puddle", rule: Rule::Current, plans: &[PLUNGE], finishes: [Decor::Parlour, Decor::Nursery], public: Decor::Parlour,
        ambience: Sound::Drips, breeds: &[Bather], ..ANOMALY } },
    Annex { label: "No. 23", depth: 12, kind: FloorKind {
        name: "The Theatre", plans: &[ENFILADE], finishes: [Decor::Theatre; 2], public: Decor::Theatre, gloom: 60,
        fog_colour: [30, 2, 4], breeds: &[Usher], ..ANOMALY } },
    Annex { label: "No. 38", depth: 16, kind: FloorKind {
        name: "The Blank", plans: &[SQUARE], finishes: [Decor::Blank; 2], public: Decor::Blank, gloom: 82, lamps: 0, fog: 9,
        fog_colour: [220, 214, 200], breeds: &[Knocker], ..ANOMALY } },
    Annex { label: "No. 52", depth: 20, kind: FloorKind {
        name: "The Afternoons", plans: &[CELLARS], finishes: [Decor::Nursery, Decor::Bedroom], public: Decor::Nursery,
        light_colour: [255, 170, 90], dens: 40, breeds: &[Moth], ..DARK } },
    Annex { label: "No. 64", depth: 24, kind: FloorKind {
        name: "The Seam", plans: &[CHAMBERS], finishes: [Decor::Ruin, Decor::Flesh], fog_colour: [50, 14, 60], dens: 35,
        breeds: &[Ram, Knocker], ..FLESH } },
];
