//! The things that can be carried. An item is a row of the table.

use temblor_render::Tile;

use crate::art::{self, Sound};
use crate::dice::Dice;
use crate::floor::stored;
use crate::people::{Identity, Trade};

/// One use of a weapon, a fist or a jaw.
pub(crate) struct Attack {
    pub(crate) damage: u8,
    pub(crate) reach: f32,
    /// The ticks until the next.
    pub(crate) ticks: u8,
    pub(crate) sound: Sound,
}

pub(crate) struct Weapon {
    pub(crate) blow: Attack,
    /// How many blows one use is, and how far to the side each can stray for each cell that it goes.
    pub(crate) pellets: u8,
    pub(crate) spread: f32,
    pub(crate) ammunition: Option<Item>,
    /// At rest and in use.
    pub(crate) tile: Tile,
}

pub(crate) enum Use {
    /// It is only for selling, or for loading into something.
    None,
    Wield(Weapon),
    /// What it gives back of food, water and sleep, in hundredths, and of health.
    Consume([u8; 3], u8),
}

pub(crate) struct ItemRow {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    /// For a whole lot.
    pub(crate) price: u16,
    /// How many are found, bought or sold at once, and the most that can be carried.
    pub(crate) lot: u8,
    pub(crate) most: u8,
    /// How often it is in a container, against the others.
    rarity: u8,
    pub(crate) usage: Use,
}

const fn melee(damage: u8, ticks: u8, tile: Tile) -> Use {
    let blow = Attack { damage, reach: 1.45, ticks, sound: Sound::Swing };
    Use::Wield(Weapon { blow, pellets: 1, spread: 0.0, ammunition: None, tile })
}

const fn gun(
    [damage, pellets, ticks]: [u8; 3],
    spread: f32,
    ammunition: Item,
    sound: Sound,
    tile: Tile,
) -> Use {
    let blow = Attack { damage, reach: 18.0, ticks, sound };
    Use::Wield(Weapon { blow, pellets, spread, ammunition: Some(ammunition), tile })
}

macro_rules! items {
    ($($item:ident $name:literal price $price:literal lot $lot:literal most $most:literal found $rarity:literal
        $usage:expr, $about:literal;)*) => {
        stored! { Item { $($item,)* } }
        const ROWS: &[ItemRow] = &[$(ItemRow {
            name: $name, about: $about, price: $price, lot: $lot, most: $most, rarity: $rarity, usage: $usage,
        }),*];
    };
}

items! {
    Fists "Fists" price 0 lot 1 most 1 found 0 melee(8, 24, art::FIST), "You were issued two.";
    Pipe "Length of pipe" price 8 lot 1 most 3 found 3 melee(19, 32, art::CUDGEL), "Still warm from the wall.";
    Cleaver "Cleaver" price 45 lot 1 most 3 found 2 melee(28, 26, art::CLEAVER), "From a kitchen that is gone.";
    Pistol "Warden's pistol" price 70 lot 1 most 3 found 2
        gun([24, 1, 22], 0.012, Item::Rounds, Sound::Pistol, art::PISTOL), "Fires rounds, and fires them straight.";
    Shotgun "Pipe gun" price 160 lot 1 most 3 found 1
        gun([12, 7, 54], 0.11, Item::Shells, Sound::Shotgun, art::SHOTGUN), "Fires shells. Clears a corridor.";
    Nailer "Nail driver" price 220 lot 1 most 3 found 1
        gun([10, 1, 7], 0.045, Item::Nails, Sound::Nailer, art::NAILER), "Fires nails for as long as you have them.";
    Rounds "Rounds" price 12 lot 6 most 120 found 14 Use::None, "For a pistol.";
    Shells "Shells" price 16 lot 4 most 48 found 7 Use::None, "For a pipe gun.";
    Nails "Nails" price 12 lot 20 most 240 found 6 Use::None, "For a nail driver.";
    Bread "Grey bread" price 5 lot 1 most 9 found 18 Use::Consume([30, 0, 0], 4), "Food. Mostly.";
    Stew "Tinned stew" price 11 lot 1 most 9 found 9 Use::Consume([65, 10, 0], 12), "A proper meal.";
    Fungus "Wall fungus" price 3 lot 1 most 9 found 5 Use::Consume([10, 0, 0], 0), "Two make a stew, on any stove.";
    Water "Flask of water" price 4 lot 1 most 9 found 16 Use::Consume([0, 55, 0], 0), "Tastes of pipe.";
    Tea "Black tea" price 9 lot 1 most 9 found 7 Use::Consume([0, 30, 30], 2), "Puts off thirst, and sleep.";
    Bandage "Bandage" price 10 lot 1 most 9 found 12 Use::Consume([0, 0, 0], 30), "Gives back 30 health.";
    Salve "Medic's tin" price 32 lot 1 most 4 found 3 Use::Consume([0, 0, 0], 90), "Gives back 90 health.";
    Wire "Copper wire" price 8 lot 1 most 20 found 12 Use::None, "Sells, or makes nails at a bench.";
    Valve "Brass valve" price 26 lot 1 most 20 found 5 Use::None, "Traders pay well for it.";
    Ledger "Old ledger" price 44 lot 1 most 20 found 2 Use::None, "Your name is in it. Worth selling.";
    Gland "Warm gland" price 64 lot 1 most 20 found 0 Use::None, "Do not ask what the buyers want it for.";
}

/// A bag has a count for each of this many.
pub(crate) const MAX_ITEMS: usize = 32;
const _: () = assert!(ROWS.len() <= MAX_ITEMS);

impl Item {
    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..ROWS.len() as u8).map(Self::from)
    }

    /// What chance has put in a container or a pocket.
    pub(crate) fn found(dice: &mut Dice) -> Self {
        Self::from(dice.weighted(ROWS.iter().map(|row| row.rarity)) as u8)
    }

    /// What someone fights with.
    pub(crate) fn carried_by(person: &Identity) -> Self {
        match person.trade() {
            Trade::Guard if person.level > 3 => Self::Pistol,
            Trade::Guard => Self::Pipe,
            _ => Self::Fists,
        }
    }

    pub(crate) fn row(self) -> &'static ItemRow {
        &ROWS[self as usize]
    }

    pub(crate) fn weapon(self) -> Option<&'static Weapon> {
        if let Use::Wield(weapon) = &self.row().usage { Some(weapon) } else { None }
    }
}
