//! The weapons on the wheel: Quake's and its mission packs', or those that a game lists.

use temblor_console::{Command, Console};
use temblor_protocol::Edition;

use crate::status::Status;
use crate::status::item::{self, hipnotic, rogue};

/// The most weapons that a game can put on the wheel.
const MAX_WHEEL_WEAPONS: usize = 10;
/// The longest name of one.
const MAX_WEAPON_NAME: usize = 16;
/// What `wheelweapon` calls each of the four counts of ammunition.
const AMMO_NAMES: [&[u8]; 4] = [b"shells", b"nails", b"rockets", b"cells"];

#[derive(Clone, Copy)]
pub(crate) struct Weapon<'a> {
    pub(crate) name: &'a [u8],
    pub(super) impulse: u8,
    /// The player has it with any of these items, or always if there are none.
    items: u32,
    /// Which ammunition it fires, and how much at least.
    ammo: Option<(u8, u8)>,
    /// Its place among the status bar's pictures.
    pub(crate) picture: Option<u8>,
}

const fn gun(name: &'static str, place: u8, ammo: u8, least: u8) -> Weapon<'static> {
    Weapon {
        name: name.as_bytes(),
        impulse: place + 2,
        items: item::SHOTGUN << place,
        ammo: Some((ammo, least)),
        picture: Some(place),
    }
}

const AXE: Weapon<'_> =
    Weapon { name: b"Axe", impulse: 1, items: item::AXE, ammo: None, picture: None };

/// Quake's eight, and then Hipnotic's two.
const STANDARD: [Weapon<'_>; 10] = [
    gun("Shotgun", 0, 0, 1),
    gun("Double shotgun", 1, 0, 2),
    gun("Nailgun", 2, 1, 1),
    gun("Super nailgun", 3, 1, 2),
    gun("Grenades", 4, 2, 1),
    gun("Rockets", 5, 2, 1),
    gun("Thunderbolt", 6, 3, 1),
    AXE,
    Weapon { impulse: 225, items: hipnotic::LASER, ..gun("Laser cannon", 7, 3, 1) },
    Weapon { impulse: 226, items: hipnotic::HAMMER, ..gun("Mjolnir", 8, 3, 0) },
];

impl Weapon<'_> {
    pub(crate) fn is_owned(&self, status: &Status) -> bool {
        self.items == 0 || status.has(self.items)
    }

    pub(crate) fn is_usable(&self, status: &Status) -> bool {
        self.is_owned(status) && self.rounds(status) >= self.ammo.map(|(_, least)| least.into())
    }

    /// How much the player has of what it fires.
    pub(crate) fn rounds(&self, status: &Status) -> Option<u16> {
        self.ammo.map(|(kind, _)| status.data.ammo_counts[usize::from(kind)])
    }

    /// The same weapon in a mission pack, where its impulse may also stand for a second one.
    fn in_edition(self, edition: Edition) -> Self {
        let items = match (edition, self.items) {
            (Edition::Rogue, item::AXE) => rogue::AXE,
            (Edition::Hipnotic, item::GRENADE_LAUNCHER) => self.items | hipnotic::PROXIMITY_GUN,
            _ => self.items,
        };
        Self { items, ..self }
    }
}

/// The weapons that a game has listed, each with its name beside it.
pub(crate) struct WeaponList(
    heapless::Vec<(heapless::Vec<u8, MAX_WEAPON_NAME>, Weapon<'static>), MAX_WHEEL_WEAPONS>,
);

/// The game's list, and the one that a demo or another machine has put over it.
pub(crate) struct WeaponLists {
    pub(crate) own: WeaponList,
    pub(crate) remote: WeaponList,
}

impl WeaponLists {
    pub(crate) const fn new() -> Self {
        Self { own: WeaponList::new(), remote: WeaponList::new() }
    }

    pub(crate) fn in_force(&self) -> &WeaponList {
        if self.remote.0.is_empty() { &self.own } else { &self.remote }
    }
}

impl WeaponList {
    pub(crate) const fn new() -> Self {
        Self(heapless::Vec::new())
    }

    /// Clockwise from the top.
    pub(crate) fn weapons(&self, edition: Edition) -> impl Iterator<Item = Weapon<'_>> + use<'_> {
        let standard = match edition {
            _ if !self.0.is_empty() => &[],
            Edition::Hipnotic => &STANDARD[..],
            _ => &STANDARD[..8],
        };
        let listed = self.0.iter().map(|(name, weapon)| Weapon { name, ..*weapon });
        standard.iter().map(move |weapon| weapon.in_edition(edition)).chain(listed)
    }

    /// `wheelweapon`. A weapon takes the place of one with the same impulse.
    pub(crate) fn list(&mut self, command: &Command, console: &mut Console) {
        if command.word_count() == 1 {
            return self.0.clear();
        }
        let kind = AMMO_NAMES.iter().position(|name| name.eq_ignore_ascii_case(command.word(4)));
        let impulse = command.number(2) as u8;
        if impulse == 0 || (kind.is_none() && command.word_count() > 4) {
            return writeln!(
                console,
                "Give a name, an impulse, any item bits, and then shells, nails, rockets or cells."
            );
        }
        let least = if command.word_count() > 5 { command.number(5) as u8 } else { 1 };
        let (items, ammo) = (command.number(3) as u32, kind.map(|kind| (kind as u8, least)));
        let name = command.word(1).iter().copied().take(MAX_WEAPON_NAME).collect();
        let entry = (name, Weapon { name: b"", impulse, items, ammo, picture: None });
        if let Some(known) = self.0.iter_mut().find(|(_, known)| known.impulse == impulse) {
            *known = entry;
        } else if self.0.push(entry).is_err() {
            writeln!(console, "The wheel has room for only {MAX_WHEEL_WEAPONS} weapons.");
        }
    }
}
