//! What the player has gained for good: perks from levels, and upgrades from a bench or the catalogue.
//! Their names are in the text, in the order of these tables.

use bytemuck::{Pod, Zeroable};

use super::Item;
use super::items::{Use, Weapon};
use crate::dice::{Dice, Topic};
use crate::floor::stored;
use crate::world::State;

stored! {
    Perk {
        Solid, Legs, HeavyHand, SteadyEye, LongArms, Bargain, Appetite, FirstAid, Thrift, Furniture, References, SoftShoes,
        SecondWind, ThickSkin, BowlingArm, CellarEyes,
    }
}

const PERKS: u32 = Perk::CellarEyes as u32 + 1;

stored! {
    /// Those before `Pot` are made at a bench, and the rest are for the player's flat.
    Upgrade { Edge, Grip, Head, Bores, Loads, Rifling, Felt, Lining, Pot, Bed, Geranium, Wireless, Tube, Cat, Window, }
}

/// Each one's price, and whether it needs the one before it.
#[rustfmt::skip]
const UPGRADES: [(u16, bool); 15] = [
    (90, false), (280, true), (1100, true), (140, false), (480, true), (1500, true), (350, false), (1300, true),
    (80, false), (160, false), (260, false), (400, false), (600, false), (1200, false), (3000, false),
];

impl Upgrade {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..UPGRADES.len() as u8).map(Self::from)
    }

    pub(crate) fn price(self) -> u16 {
        UPGRADES[self as usize].0
    }

    pub(crate) fn is_for_flat(self) -> bool {
        self as u8 >= Self::Pot as u8
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Gear {
    /// A bit for each.
    pub(super) perks: u16,
    upgrades: u16,
    pub(super) is_lamp_out: u8,
    spare: [u8; 3],
}

impl Gear {
    #[inline]
    pub(crate) fn has(&self, perk: Perk) -> bool {
        self.perks >> perk as u8 & 1 != 0
    }

    pub(crate) fn owns(&self, upgrade: Upgrade) -> bool {
        self.upgrades >> upgrade as u8 & 1 != 0
    }

    pub(super) fn can_add(&self, upgrade: Upgrade) -> bool {
        !self.owns(upgrade)
            && (!UPGRADES[upgrade as usize].1 || self.owns((upgrade as u8 - 1).into()))
    }

    /// How many it has of a run of upgrades.
    fn tiers(&self, first: Upgrade, count: u8) -> u32 {
        (self.upgrades >> first as u8 & ((1 << count) - 1)).count_ones()
    }

    /// `yes` with a perk, and else nothing.
    pub(crate) fn bonus(&self, perk: Perk, yes: u32) -> u32 {
        if self.has(perk) { yes } else { 0 }
    }
}

impl State {
    /// Whether a level's perk has yet to be chosen.
    pub(crate) fn is_owed_perk(&self) -> bool {
        self.perks_owed() > 0
    }

    pub(crate) fn perks_owed(&self) -> u32 {
        u32::from(self.player.level).min(PERKS).saturating_sub(self.gear.perks.count_ones() + 1)
    }

    /// The three that are on offer. They stay the same until one is taken.
    pub(super) fn offered_perks(&self, seed: u32) -> impl Iterator<Item = Perk> {
        let mut dice = Dice::new(seed, Topic::Perk).with(self.gear.perks.into());
        let (first, stride) = (dice.below(PERKS), 1 + 2 * dice.below(PERKS / 2));
        let all = (0..PERKS).map(move |step| Perk::from(((first + step * stride) % PERKS) as u8));
        all.filter(|&perk| !self.gear.has(perk)).take(3)
    }

    /// Says whether the player could pay.
    pub(super) fn buy_upgrade(&mut self, upgrade: Upgrade) -> bool {
        let Some(left) = self.player.money.checked_sub(upgrade.price()) else { return false };
        (self.player.money, self.gear.upgrades) = (left, self.gear.upgrades | 1 << upgrade as u8);
        true
    }

    pub(crate) fn full_health(&self) -> u8 {
        let extra = self.gear.bonus(Perk::Solid, 25) as u8
            + 10 * u8::from(self.gear.owns(Upgrade::Geranium));
        92 + 8 * self.player.level.min(super::player::MAX_LEVEL) + extra
    }

    pub(crate) fn heal(&mut self, amount: u8) {
        self.player.health = self.player.health.saturating_add(amount).min(self.full_health());
    }

    /// The harm of each of a weapon's blows in the player's hands.
    pub(crate) fn damage_of(&self, weapon: &Weapon) -> u8 {
        let gear = &self.gear;
        let percent = match (weapon.missile, weapon.ammunition) {
            (Some(_), _) => gear.bonus(Perk::BowlingArm, 50),
            (_, Some(_)) => gear.bonus(Perk::SteadyEye, 25) + 17 * gear.tiers(Upgrade::Bores, 3),
            _ => gear.bonus(Perk::HeavyHand, 33) + 20 * gear.tiers(Upgrade::Edge, 3),
        };
        (u32::from(weapon.blow.damage) * (31 + u32::from(self.player.level)) * (100 + percent)
            / 3200)
            .min(255) as u8
    }

    /// The hundredths of a blow that never reach the player.
    pub(crate) fn armour(&self) -> u32 {
        let worn = Item::all().filter(|&item| self.player.count(item) > 0).map(|item| {
            match item.row().usage {
                Use::Armour(percent) => percent.into(),
                _ => 0,
            }
        });
        worn.max().unwrap_or(0)
            + self.gear.bonus(Perk::ThickSkin, 12)
            + 6 * self.gear.tiers(Upgrade::Felt, 2)
    }

    pub(crate) fn has_light(&self) -> bool {
        self.player.count(Item::Lamp) > 0 && self.gear.is_lamp_out == 0
    }
}
