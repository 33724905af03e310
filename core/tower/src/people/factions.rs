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
}

#[rustfmt::skip]
pub(crate) const FACTIONS: [FactionRow; 5] = [
    FactionRow { name: "Tenants", colour: [176, 140, 96], guards: 5, regard: [100, 30, 30, -10, -36], welcome: 20 },
    FactionRow { name: "Wardens", colour: [88, 128, 200], guards: 50, regard: [30, 100, 20, -30, -70], welcome: 0 },
    FactionRow { name: "Fitters", colour: [232, 168, 40], guards: 20, regard: [30, 20, 100, -55, -20], welcome: 5 },
    FactionRow { name: "Choir", colour: [168, 120, 216], guards: 20, regard: [-10, -30, -55, 100, 0], welcome: -10 },
    FactionRow { name: "Strays", colour: [208, 56, 40], guards: 35, regard: [-36, -70, -20, 0, 100], welcome: -45 },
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
    favour: [i8; FACTIONS.len()],
    spare: u8,
    /// A bit for each pair whose war has been declared, until its grudge has wholly faded.
    wars: [u8; 2],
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
        let (wars, bit) = (u16::from_le_bytes(self.wars), Self::pair_bit(a.index(), b.index()));
        let is_new = !was_hostile && self.are_hostile(a, b) && wars & bit == 0;
        self.wars = (wars | if is_new { bit } else { 0 }).to_le_bytes();
        is_new
    }

    /// The same in either order.
    fn pair_bit(a: usize, b: usize) -> u16 {
        1 << (a.max(b) * (a.max(b) + 1) / 2 + a.min(b))
    }

    /// Lets grudges fade a little, those against the player too.
    pub(crate) fn mend(&mut self) {
        let sore = self.grudges.as_flattened_mut().iter_mut().chain(&mut self.favour);
        sore.filter(|regard| **regard < 0).for_each(|regard| *regard = (*regard + 3).min(0));
        for (a, b) in (0..FACTIONS.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            if self.grudges[a][b] == 0 {
                self.wars = (u16::from_le_bytes(self.wars) & !Self::pair_bit(a, b)).to_le_bytes();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_war_is_declared_once_in_whichever_order_until_there_has_been_peace() {
        let (mut relations, pair) = (Relations::zeroed(), [Faction(0), Faction(4)]);
        let mut quarrel = |minutes| {
            (0..minutes).for_each(|_| relations.mend());
            (0..5).filter(|&blow| relations.wrong(pair[blow % 2], pair[1 - blow % 2])).count()
        };
        // They are 4 from war, and a minute mends 3.
        assert_eq!([0, 1, 2, 9].map(&mut quarrel), [1, 0, 0, 1]);
    }
}
