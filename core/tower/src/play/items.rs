//! The things that can be carried. An item is a row of the table, and a line of the text's `items`.

use temblor_render::Tile;

use crate::actors::MissileKind;
use crate::art::{self, Sound};
use crate::dice::Dice;
use crate::floor::stored;
use crate::people::{Identity, Trade, mark};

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
    /// What it becomes in the air, if it is thrown.
    pub(crate) missile: Option<MissileKind>,
    /// At rest and in use.
    pub(crate) tile: Tile,
}

impl Weapon {
    pub(crate) fn is_gun(&self) -> bool {
        self.ammunition.is_some() && self.missile.is_none()
    }
}

pub(crate) enum Use {
    /// It is only for selling, or for loading into something.
    None,
    Wield(Weapon),
    /// What it gives back of food, water and sleep, in hundredths, and of health.
    Consume([u8; 3], u8),
    /// The hundredths of a blow that it stops. The best in the bag is worn.
    Armour(u8),
    /// It works from the bag.
    Carry,
}

pub(crate) struct ItemRow {
    pub(crate) name: &'static str,
    /// For a whole lot.
    pub(crate) price: u16,
    /// How many are found, bought or sold at once, and the most that can be carried.
    pub(crate) lot: u8,
    pub(crate) most: u8,
    /// How often it is in a container, against the others.
    rarity: u8,
    /// The first chapter in which traders and lockers have it.
    pub(crate) chapter: u8,
    pub(crate) usage: Use,
}

const fn melee(damage: u8, ticks: u8, tile: Tile) -> Use {
    let blow = Attack { damage, reach: 1.45, ticks, sound: Sound::Swing };
    Use::Wield(Weapon { blow, pellets: 1, spread: 0.0, ammunition: None, missile: None, tile })
}

const fn gun(
    [damage, pellets, ticks]: [u8; 3],
    spread: f32,
    ammunition: Item,
    sound: Sound,
    tile: Tile,
) -> Use {
    let blow = Attack { damage, reach: 18.0, ticks, sound };
    Use::Wield(Weapon { blow, pellets, spread, ammunition: Some(ammunition), missile: None, tile })
}

const fn thrown(damage: u8, item: Item, missile: MissileKind, frame: u8) -> Use {
    let (blow, tile) = (
        Attack { damage, reach: 9.0, ticks: 45, sound: Sound::Swing },
        art::frame(art::THROWN, frame),
    );
    Use::Wield(Weapon {
        blow,
        pellets: 1,
        spread: 0.0,
        ammunition: Some(item),
        missile: Some(missile),
        tile,
    })
}

macro_rules! items {
    ($($item:ident $name:literal price $price:literal lot $lot:literal most $most:literal found $rarity:literal
        from $chapter:literal         $usage:expr;)*) => {
        stored! { Item { $($item,)* } }
        const ROWS: &[ItemRow] = &[$(ItemRow {
            name: $name, price: $price, lot: $lot, most: $most, rarity: $rarity,
            chapter: $chapter, usage: $usage,
        }),*];
    };
}

items! {
    Fists "Fists" price 0 lot 1 most 1 found 0 from 0 melee(8, 24, art::FIST);
    Pipe "Length of pipe" price 8 lot 1 most 3 found 3 from 0 melee(19, 32, art::CUDGEL);
    Cleaver "Cleaver" price 45 lot 1 most 3 found 2 from 1 melee(28, 26, art::CLEAVER);
    Pistol "Warden's pistol" price 70 lot 1 most 3 found 2 from 0
        gun([24, 1, 22], 0.012, Item::Rounds, Sound::Pistol, art::PISTOL);
    Shotgun "Pipe gun" price 320 lot 1 most 3 found 1 from 2
        gun([12, 7, 54], 0.11, Item::Shells, Sound::Shotgun, art::SHOTGUN);
    Nailer "Nail driver" price 640 lot 1 most 3 found 1 from 4
        gun([10, 1, 7], 0.045, Item::Nails, Sound::Nailer, art::NAILER);
    Rounds "Rounds" price 12 lot 6 most 120 found 14 from 0 Use::None;
    Shells "Shells" price 16 lot 4 most 48 found 7 from 2 Use::None;
    Nails "Nails" price 12 lot 20 most 240 found 6 from 4 Use::None;
    Bread "Grey bread" price 5 lot 1 most 9 found 18 from 0 Use::Consume([30, 0, 0], 4);
    Stew "Tinned stew" price 11 lot 1 most 9 found 9 from 0 Use::Consume([65, 10, 0], 12);
    Fungus "Wall fungus" price 3 lot 1 most 9 found 5 from 0 Use::Consume([10, 0, 0], 0);
    Water "Flask of water" price 4 lot 1 most 9 found 16 from 0 Use::Consume([0, 55, 0], 0);
    Tea "Black tea" price 9 lot 1 most 9 found 7 from 0 Use::Consume([0, 30, 30], 2);
    Bandage "Bandage" price 10 lot 1 most 9 found 12 from 0 Use::Consume([0, 0, 0], 30);
    Salve "Medic's tin" price 32 lot 1 most 4 found 3 from 0 Use::Consume([0, 0, 0], 90);
    Wire "Copper wire" price 8 lot 1 most 20 found 12 from 0 Use::None;
    Valve "Brass valve" price 26 lot 1 most 20 found 5 from 0 Use::None;
    Ledger "Old ledger" price 44 lot 1 most 20 found 2 from 0 Use::None;
    Gland "Warm gland" price 64 lot 1 most 20 found 0 from 0 Use::None;
    Axe "Fire axe" price 380 lot 1 most 3 found 0 from 3 melee(52, 40, art::AXE);
    Rifle "Curtain-rod rifle" price 900 lot 1 most 3 found 0 from 5
        gun([72, 1, 48], 0.0, Item::Rounds, Sound::Shotgun, art::RIFLE);
    Brick "Brick" price 3 lot 1 most 9 found 9 from 1 thrown(34, Item::Brick, MissileKind::Brick, 0);
    Bottle "Lamp-oil bottle" price 22 lot 1 most 9 found 3 from 2
        thrown(64, Item::Bottle, MissileKind::Bottle, 1);
    Vest "Quilted vest" price 110 lot 1 most 1 found 0 from 1 Use::Armour(20);
    Plate "Warden's plate" price 700 lot 1 most 1 found 0 from 4 Use::Armour(40);
    Lamp "Hand lamp" price 130 lot 1 most 1 found 0 from 2 Use::Carry;
    Waders "Waders" price 150 lot 1 most 1 found 0 from 2 Use::Carry;
    Mask "Dust mask" price 260 lot 1 most 1 found 0 from 3 Use::Carry;
    Tonic "Night nurse's tonic" price 40 lot 1 most 4 found 2 from 3 Use::Consume([20, 20, 80], 40);
    Glass "Shift glass" price 80 lot 1 most 20 found 0 from 0 Use::None;
    Photograph "Photograph" price 30 lot 1 most 20 found 2 from 1 Use::None;
}

/// A bag has a count for each of this many.
pub(crate) const MAX_ITEMS: usize = 32;
const _: () = assert!(ROWS.len() <= MAX_ITEMS);

impl Item {
    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..ROWS.len() as u8).map(Self::from)
    }

    /// What chance has put in a container or a pocket, in a chapter of the story.
    pub(crate) fn found(dice: &mut Dice, chapter: u8) -> Self {
        let weights = ROWS.iter().map(|row| if row.chapter <= chapter { row.rarity } else { 0 });
        Self::from(dice.weighted(weights) as u8)
    }

    /// The same in a game that was begun before the story, whose lockers hold what they always have.
    pub(crate) fn found_before_story(dice: &mut Dice) -> Self {
        Self::from(dice.weighted(ROWS[..Self::Axe as usize].iter().map(|row| row.rarity)) as u8)
    }

    /// Whether it is only of use to sell.
    pub(crate) fn is_valuable(self) -> bool {
        matches!(self, Self::Valve | Self::Ledger | Self::Gland | Self::Glass | Self::Photograph)
    }

    /// The one thing of their own that someone has, unless they have parted with it.
    pub(crate) fn owned_by(person: &Identity) -> Option<Self> {
        use Item::*;
        const BY_TRADE: [[Item; 3]; 8] = [
            [Brick, Wire, Pipe],
            [Stew, Cleaver, Fungus],
            [Water, Bottle, Valve],
            [Ledger, Tea, Photograph],
            [Shells, Bandage, Rounds],
            [Valve, Tea, Tonic],
            [Ledger, Photograph, Tea],
            [Salve, Tonic, Bandage],
        ];
        (!person.has(mark::PARTED))
            .then(|| BY_TRADE[person.trade() as usize][usize::from(person.age % 3)])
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
