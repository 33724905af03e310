//! Everyone who lives in the block, or did. Ten bytes stand for each while the player is on another floor.

mod factions;
mod neighbours;
mod travel;

use core::fmt;

use bytemuck::{Pod, Zeroable};

pub(crate) use self::factions::{FACTIONS, Faction, Relations};
pub(crate) use self::neighbours::{NEIGHBOURS, Neighbour};
use crate::dice::{Dice, Topic};
use crate::floor::stored;
use crate::generate::{self, KINDS, ROUNDS};

pub(crate) const IDENTITIES: usize = 100_000;
/// The steward and the trader of the home area, who never leave it.
pub(crate) const STEWARD: PersonId = PersonId(0);
pub(crate) const SHOPKEEPER: PersonId = PersonId(1);

#[rustfmt::skip]
const FIRST_NAMES: [&str; 32] = [
    "Anton", "Ada", "Bram", "Berta", "Casimir", "Cilla", "Dov", "Dorte", "Emil", "Edda", "Fedor", "Frida",
    "Gregor", "Greta", "Hanno", "Hedy", "Ivo", "Ilse", "Jonas", "Jutta", "Lazar", "Lotte", "Milos", "Mira",
    "Osip", "Odile", "Pavo", "Runa", "Tibor", "Tekla", "Viggo", "Zofia",
];
#[rustfmt::skip]
const STEMS: [&str; 32] = [
    "Ash", "Bal", "Brod", "Cor", "Dun", "Eld", "Fen", "Gor", "Hal", "Ist", "Jar", "Kol", "Lem", "Mar", "Nov", "Orl",
    "Pask", "Quil", "Rad", "Sol", "Strel", "Tarn", "Ul", "Vas", "Wend", "Yar", "Zim", "Krem", "Lind", "Most", "Petr", "Rusk",
];
#[rustfmt::skip]
const ENDINGS: [&str; 16] =
    ["ak", "berg", "den", "ek", "er", "ic", "in", "ka", "ley", "mann", "o", "sen", "sky", "ton", "us", "witz"];

stored! {
    Trade { Labourer, Cook, Cleaner, Clerk, Guard, Trader, Steward, Medic, }
}

impl Trade {
    pub(crate) fn name(self) -> &'static str {
        ["labourer", "cook", "cleaner", "clerk", "guard", "trader", "steward", "medic"]
            [self as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct PersonId(pub(crate) u32);

/// The bits of an identity that remember what the player has done.
pub(crate) mod mark {
    /// The player has struck or shot them.
    pub(crate) const WRONGED: u8 = 8;
    /// They no longer have their own thing.
    pub(crate) const PARTED: u8 = 128;
}

/// What someone is called.
pub(crate) struct FullName(PersonId, PersonName);

impl fmt::Display for FullName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Neighbour::of(self.0) {
            Some(neighbour) => f.write_str(neighbour.row().name),
            None => self.1.fmt(f),
        }
    }
}

/// Five bits of first name, which the lowest makes a man's or a woman's, and nine of surname.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct PersonName(u16);

impl PersonName {
    pub(crate) fn is_womans(self) -> bool {
        self.0 & 1 != 0
    }
}

impl fmt::Display for PersonName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bits = usize::from(self.0);
        write!(
            f,
            "{} {}{}",
            FIRST_NAMES[bits % 32],
            STEMS[bits / 32 % 32],
            ENDINGS[bits / 1024 % 16]
        )
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Identity {
    pub(crate) name: PersonName,
    pub(crate) money: u16,
    pub(crate) floor: u8,
    /// The faction, and four bits up the trade. The bit over each is a [`mark`].
    faction_and_trade: u8,
    pub(crate) age: u8,
    pub(crate) level: u8,
    /// 0 is dead, for good.
    pub(crate) health: u8,
    /// To the player, on top of the faction's.
    pub(crate) attitude: i8,
}

impl Identity {
    /// Who someone is as a game begins.
    pub(crate) fn born(seed: u32, id: PersonId) -> Self {
        let mut dice = Dice::new(seed, Topic::Birth).with(id.0);
        let kind = dice.weighted(KINDS.iter().map(|kind| kind.populace));
        let floor = generate::floor_of(seed, dice.below(ROUNDS), kind) as u8;
        let faction = Faction(dice.weighted(KINDS[kind].factions.into_iter()) as u8);
        let trade = match dice.chance(faction.row().guards) {
            true => Trade::Guard as u8,
            false => dice.weighted([30, 16, 16, 22, 0, 8, 5, 3].into_iter()) as u8,
        };
        let (floor, faction_and_trade) = match id {
            STEWARD => (0, (Trade::Steward as u8) << 4),
            SHOPKEEPER => (0, (Trade::Trader as u8) << 4),
            _ => (floor, faction.0 | trade << 4),
        };
        let [age, level, attitude, money] = dice.bits().to_le_bytes();
        Self {
            name: PersonName(dice.bits() as u16),
            money: u16::from(money / 8)
                + if faction_and_trade >> 4 == Trade::Trader as u8 { 150 } else { 2 },
            floor,
            faction_and_trade,
            age: 17 + age / 4,
            level: 1 + level / 64,
            health: 100,
            attitude: (attitude / 8) as i8 - 12,
        }
    }

    pub(crate) fn faction(&self) -> Faction {
        Faction(self.faction_and_trade & 7)
    }

    pub(crate) fn trade(&self) -> Trade {
        (self.faction_and_trade >> 4 & 7).into()
    }

    pub(crate) fn has(&self, mark: u8) -> bool {
        self.faction_and_trade & mark != 0
    }

    pub(crate) fn set(&mut self, mark: u8) {
        self.faction_and_trade |= mark;
    }

    pub(crate) fn lives_on(&self, floor: u32) -> bool {
        self.health > 0 && u32::from(self.floor) == floor
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Census {
    people: [Identity; IDENTITIES],
    /// The story's people, whose ids follow on.
    pub(crate) neighbours: [Identity; NEIGHBOURS.len()],
    /// A bit for each of `people` who may no longer be as they were born. A save looks at no others.
    changed: [u32; IDENTITIES.div_ceil(32)],
}

impl core::ops::Index<PersonId> for Census {
    type Output = Identity;

    #[inline]
    fn index(&self, id: PersonId) -> &Identity {
        match self.people.get(id.0 as usize) {
            Some(person) => person,
            None => &self.neighbours[(id.0 as usize - IDENTITIES) % NEIGHBOURS.len()],
        }
    }
}

impl core::ops::IndexMut<PersonId> for Census {
    #[inline]
    fn index_mut(&mut self, id: PersonId) -> &mut Identity {
        match self.people.get_mut(id.0 as usize) {
            Some(person) => {
                self.changed[id.0 as usize / 32] |= 1 << (id.0 % 32);
                person
            }
            None => &mut self.neighbours[(id.0 as usize - IDENTITIES) % NEIGHBOURS.len()],
        }
    }
}

impl Census {
    pub(crate) fn people(&self) -> &[Identity; IDENTITIES] {
        &self.people
    }

    /// Makes someone as they were born, which a save need not hold.
    pub(crate) fn set_born(&mut self, seed: u32, id: PersonId) {
        self.people[id.0 as usize] = Identity::born(seed, id);
    }

    #[inline]
    pub(crate) fn may_have_changed(&self, id: PersonId) -> bool {
        self.changed[id.0 as usize / 32] >> (id.0 % 32) & 1 != 0
    }

    pub(crate) fn name(&self, id: PersonId) -> FullName {
        FullName(id, self[id].name)
    }

    /// The living of a floor among `count` identities, from one that chance picks.
    pub(crate) fn sample(
        &self,
        floor: u32,
        count: usize,
        dice: &mut Dice,
    ) -> impl Iterator<Item = PersonId> + use<'_> {
        let first = 2 + dice.below((IDENTITIES - count - 2) as u32);
        (first..first + count as u32).map(PersonId).filter(move |&id| self[id].lives_on(floor))
    }
}
