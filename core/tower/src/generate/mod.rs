//! Makes plots. A kind of floor is a row of [`KINDS`] and a function that lays out rooms on a [`Draft`].
//!
//! That function only carves rooms, joins them and names the room of each gate. The rest is common to
//! all: which gates there are, protected plots, furniture, containers, light, fog and dens.

mod annexes;
mod cavern;
mod draft;
mod flats;
mod furnish;
mod home;
mod landmarks;
mod maze;
mod plans;
mod tunnels;
mod variants;

pub(crate) use self::annexes::{ANNEXES, ANOMALIES, Annex, FIRST_ANOMALY};
use self::draft::Draft;
pub(crate) use self::home::{FIRST_LOCKER, FLAT, HOME_SPOT, OFFICE};
pub(crate) use self::landmarks::landmark_plot;
use self::plans::Plan;
use core::fmt;

use crate::actors::Breed;
use crate::art::{Decor, Sound};
use crate::dice::{Dice, Topic};
use crate::floor::{Cell, Change, Plot, Zone};
use crate::people::FACTIONS;
use crate::place::{PLOT_CELLS, PlotId, STEPS};

/// Every so many plots, an avenue runs from lift to lift.
const AVENUE: i32 = 8;
/// How many floors there are of each kind.
pub(crate) const ROUNDS: u32 = 16;
/// The floors, which are a ring: above the last comes the first.
pub(crate) const FLOORS: u32 = ROUNDS * KINDS.len() as u32;

/// The ring's floors, and after those the half landings and the anomalies.
pub(crate) const ALL_FLOORS: u32 = FLOORS + ANNEXES.len() as u32;

/// What is different about living on a kind of floor. `hazards` enforces it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rule {
    None,
    /// The water shocks, at intervals.
    Current,
    /// Monsters notice a lit lamp from far off, and little else.
    Dark,
    /// Standing still hurts.
    Digestion,
    /// Each plot is a cell of an automaton, with one plan while it is live and another while it is not.
    Automaton,
    /// Nobody starts a fight, everyone trades, and prices swing.
    Truce,
}

pub(crate) struct FloorKind {
    pub(crate) name: &'static str,
    pub(crate) rule: Rule,
    lay_out: fn(&mut Draft<'_>),
    /// If that is [`plans::lay_out`], what it picks from, and how it finishes halls and other rooms.
    plans: &'static [Plan],
    finishes: [Decor; 2],
    /// How the plots with lifts and shelters are finished.
    public: Decor,
    /// The chance in a hundred of a gate that is not needed.
    openness: u32,
    /// The light where no lamp shines, and the chance in a hundred that a lamp works.
    gloom: u8,
    lamps: u32,
    /// The usual fog, from 0 to 15.
    fog: u8,
    pub(crate) fog_colour: [u8; 3],
    pub(crate) light_colour: [u8; 3],
    pub(crate) ambience: Sound,
    /// Its share of the inhabitants, and how many plots from the landing most of them live.
    pub(crate) populace: u8,
    pub(crate) sprawl: i32,
    /// Each faction's share of its people and its ground.
    pub(crate) factions: [u8; FACTIONS.len()],
    /// The chance in a hundred that a plot near the landing has a den, and what lives in those,
    /// the mildest first.
    pub(crate) dens: u32,
    pub(crate) breeds: &'static [Breed],
}

/// What a row leaves unsaid.
const USUAL: FloorKind = FloorKind {
    name: "",
    rule: Rule::None,
    lay_out: plans::lay_out,
    plans: &[],
    finishes: [Decor::Bare; 2],
    public: Decor::Bare,
    openness: 65,
    gloom: 44,
    lamps: 85,
    fog: 3,
    fog_colour: [14, 13, 11],
    light_colour: [255, 245, 225],
    ambience: Sound::Hum,
    populace: 0,
    sprawl: 3,
    factions: [8, 2, 3, 2, 0],
    dens: 40,
    breeds: &[Breed::Skitter],
};

/// The kinds that the ring is laid out in, and that the Shift draws on. Saves hold no cells, so these
/// and their order can never change.
pub(crate) const KINDS: &[FloorKind] = &[flats::KIND, tunnels::KIND, maze::KIND, cavern::KIND];

/// Each round of floors has every kind once. The first round starts with flats, which are home.
fn turn_of(seed: u32, round: u32) -> u32 {
    if round == 0 { 0 } else { Dice::new(seed, Topic::Floor).with(round).below(KINDS.len() as u32) }
}

/// `has_variants` is false in a game that was begun before there were any.
pub(crate) fn kind_of(seed: u32, has_variants: bool, floor: u32) -> &'static FloorKind {
    if let Some(annex) = Annex::of(floor) {
        return &annex.kind;
    }
    let count = KINDS.len() as u32;
    let kind = ((floor % count + turn_of(seed, floor / count)) % count) as usize;
    variants::of(floor / count, kind).filter(|_| has_variants).unwrap_or(&KINDS[kind])
}

/// A floor as the lift's panel names it.
pub(crate) struct FloorLabel(pub(crate) u32);

impl fmt::Display for FloorLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Annex::of(self.0) {
            Some(annex) => f.write_str(annex.label),
            None => self.0.fmt(f),
        }
    }
}

/// The floor of a round that is of a kind.
pub(crate) fn floor_of(seed: u32, round: u32, kind: usize) -> u32 {
    let count = KINDS.len() as u32;
    round * count + (kind as u32 + count - turn_of(seed, round)) % count
}

/// How many floors from home one is. Monsters are tougher further off, and contracts pay more.
pub(crate) fn depth(floor: u32) -> u32 {
    Annex::of(floor)
        .map_or((floor % FLOORS).min(FLOORS - floor % FLOORS), |annex| annex.depth.into())
}

/// All that a plot depends on.
pub(crate) struct Site {
    pub(crate) seed: u32,
    pub(crate) has_variants: bool,
    pub(crate) floor: u32,
    pub(crate) plot: PlotId,
    pub(crate) change: Change,
}

impl Site {
    fn dice(&self, topic: Topic, plot: PlotId) -> Dice {
        Dice::new(self.seed, topic).with(self.floor << 16 | plot.index() as u32)
    }

    /// Its state in a floor's automaton, which each rewriting flips.
    pub(crate) fn is_live(&self) -> bool {
        (self.dice(Topic::Floor, self.plot).bits() ^ u32::from(self.change.era)) & 1 != 0
    }

    /// Whether a plot has its west gate and its north one. Every plot has one or the other, and going
    /// west and north always ends on an avenue, so all are connected.
    fn own_gates(&self, plot: PlotId, openness: u32) -> [bool; 2] {
        let ([x, y], mut dice) = (plot.xy(), self.dice(Topic::Gate, plot));
        let needed = dice.below(2) as usize;
        let is_avenue = [y % AVENUE == 0, x % AVENUE == 0];
        [0, 1].map(|side| dice.chance(openness) || side == needed || is_avenue[side])
    }

    /// Who has a plot that nobody has taken. Districts are three plots square.
    fn first_owner(&self, kind: &FloorKind) -> u8 {
        let [x, y] = self.plot.step([1, 1]).xy().map(|part| part / 3);
        if self.floor == 0 && [x, y] == [0, 0] {
            return 0;
        }
        self.dice(Topic::District, PlotId::new(x, y)).weighted(kind.factions.into_iter()) as u8
    }

    /// The breed that has its den here, plus 1. Dens are thickest around the landing, but for home's.
    fn den(&self, kind: &FloorKind, dice: &mut Dice) -> u8 {
        let chance = match PlotId::LANDING.ring_of(self.plot) {
            _ if self.change.era > 0 => 30,
            0..=6 if self.floor == 0 => 0,
            0..=8 => kind.dens,
            _ => 2,
        };
        // The worse breeds keep further from the landing, and from home.
        let danger = (PlotId::LANDING.ring_of(self.plot) + depth(self.floor)) / 2
            + u32::from(self.change.era);
        let breeds = &kind.breeds[..(danger as usize).clamp(1, kind.breeds.len())];
        if dice.chance(chance) { dice.pick(breeds) as u8 + 1 } else { 0 }
    }
}

/// Generates a plot's tables and its cells.
pub(crate) fn build(site: &Site, plot: &mut Plot, cells: &mut [Cell; PLOT_CELLS]) {
    let (native, is_live) = (kind_of(site.seed, site.has_variants, site.floor), site.is_live());
    // An automaton's plot has only its two states, however often it has been rewritten.
    let era = if native.rule == Rule::Automaton { 0 } else { site.change.era };
    let site = &Site { change: Change { era, ..site.change }, ..*site };
    let gates_of = |plot| site.own_gates(plot, native.openness);
    let [west, north] = gates_of(site.plot);
    let [east, south] = [2, 3].map(|side| gates_of(site.plot.step(STEPS[side]))[side - 2]);
    let mut dice = site.dice(Topic::Plot, site.plot).with(site.change.era.into());

    let [x, y] = site.plot.xy();
    let authored = home::plan_of(site.plot).filter(|_| site.floor == 0);
    let landmark: Option<fn(&mut Draft<'_>)> = match () {
        () if x % AVENUE == 0 && y % AVENUE == 0 => Some(landmarks::lobby),
        () if (x + 3 * y) % AVENUE == 0
            && site.has_variants
            && site.plot == landmark_plot(site.seed, site.floor) =>
        {
            Some(landmarks::gallery)
        }
        // No plot is more than two from one of these.
        () if (x + 3 * y) % AVENUE == 0 => Some(landmarks::shelters),
        () => None,
    };
    let zone = match () {
        () if authored.is_some() => Zone::Home,
        () if landmark.is_some() => Zone::Protected,
        () if site.change.era > 0 => Zone::Shifted,
        () => Zone::Ordinary,
    };
    let is_foreign = zone == Zone::Shifted && dice.chance(55);
    let kind = if is_foreign { &KINDS[dice.below(KINDS.len() as u32) as usize] } else { native };
    let den = if authored.or(landmark).is_none() { site.den(kind, &mut dice) } else { 0 };
    let owner = site.change.taker.checked_sub(1).unwrap_or_else(|| site.first_owner(native));

    let mut draft = Draft::new((plot, cells), dice, kind, [west, north, east, south]);
    draft.is_live = is_live;
    draft.blank(zone, owner);
    authored.or(landmark).unwrap_or(kind.lay_out)(&mut draft);
    furnish::complete(&mut draft, zone);
    plot.den = den;
    plot.find_ways();
}
