//! The five factions, and what they think of each other and of the player.

use bytemuck::{Pod, Zeroable};

pub(crate) struct FactionRow {
    pub(crate) name: &'static str,
    /// Its colour on the map.
    pub(crate) colour: [u8; 3],
    /// How many in a hundred of its people are guards.
    pub(crate) guards: u32,
    /// What it thinks of each faction when nothing has happened, and of a stranger.
    regard: [i8; 5],
    welcome: i8,
    /// What its people say.
    pub(crate) sayings: [&'static str; 3],
}

#[rustfmt::skip]
pub(crate) const FACTIONS: [FactionRow; 5] = [
    FactionRow { name: "Tenants", colour: [176, 140, 96], guards: 5, regard: [100, 30, 30, -10, -36], welcome: 20, sayings: [
        "My mother said there was a window on nine.\nShe said a lot of things.",
        "Our kitchen was here yesterday. Somebody's\nkitchen is here today, so I don't complain.",
        "When the siren goes, leave the soup."] },
    FactionRow { name: "Wardens", colour: [88, 128, 200], guards: 50, regard: [30, 100, 20, -30, -70], welcome: 0, sayings: [
        "A sealed hatch stays sealed. I don't care\nwhose voice it is on the other side.",
        "We count the rooms every morning.\nWe have never got the same number twice.",
        "Keep to the lit side of the corridor."] },
    FactionRow { name: "Fitters", colour: [232, 168, 40], guards: 20, regard: [30, 20, 100, -55, -20], welcome: 5, sayings: [
        "I followed the hot pipe for eleven days.\nIt ends where it starts. It's still hot.",
        "Bring wire to any bench and you have nails.\nNails are the answer to most things.",
        "Nobody poured this concrete. I'd know."] },
    FactionRow { name: "Choir", colour: [168, 120, 216], guards: 20, regard: [-10, -30, -55, 100, 0], welcome: -10, sayings: [
        "It is not a siren. It is the first note.",
        "The house turns over in its sleep,\nand we are what it dreams of.",
        "The tall ones are only shy. Look at them\nand they will wait for you for ever."] },
    FactionRow { name: "Strays", colour: [208, 56, 40], guards: 35, regard: [-36, -70, -20, 0, 100], welcome: -45, sayings: [
        "Had a door once. Had a number on it.",
        "Lockers fill up again after a Shift.\nDon't ask whose things those were.",
        "If a coat is hanging where there's no hook,\nshoot the coat."] },
];

/// At this regard or less, guards attack.
const HOSTILE: i8 = -40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Faction(pub(crate) u8);

impl Faction {
    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0).min(FACTIONS.len() - 1)
    }

    pub(crate) fn row(self) -> &'static FactionRow {
        &FACTIONS[self.index()]
    }
}

/// How far each regard has moved from where it began.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Relations {
    grudges: [[i8; 8]; FACTIONS.len()],
    favour: [i8; 8],
}

impl Relations {
    #[inline]
    pub(crate) fn are_hostile(&self, a: Faction, b: Faction) -> bool {
        a.row().regard[b.index()].saturating_add(self.grudges[a.index()][b.index()]) <= HOSTILE
    }

    /// What a faction thinks of the player.
    pub(crate) fn standing(&self, faction: Faction) -> i8 {
        faction.row().welcome.saturating_add(self.favour[faction.index()])
    }

    /// Whether someone with this attitude of their own would attack the player.
    pub(crate) fn hates_player(&self, faction: Faction, attitude: i8) -> bool {
        self.standing(faction).saturating_add(attitude) <= HOSTILE
    }

    pub(crate) fn please(&mut self, faction: Faction, amount: i8) {
        let favour = &mut self.favour[faction.index()];
        *favour = favour.saturating_add(amount).clamp(-100, 100);
    }

    /// One faction has killed one of another, or taken its ground. Says whether that starts a feud.
    pub(crate) fn wrong(&mut self, a: Faction, b: Faction) -> bool {
        let was_hostile = self.are_hostile(a, b);
        let grudge = (self.grudges[a.index()][b.index()].max(-24)) - 1;
        (self.grudges[a.index()][b.index()], self.grudges[b.index()][a.index()]) = (grudge, grudge);
        !was_hostile && self.are_hostile(a, b)
    }

    /// Lets grudges fade a little, those against the player too.
    pub(crate) fn mend(&mut self) {
        let sore = self.grudges.as_flattened_mut().iter_mut().chain(&mut self.favour);
        sore.filter(|regard| **regard < 0).for_each(|regard| *regard = (*regard + 3).min(0));
    }
}
