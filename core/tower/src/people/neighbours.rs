//! The six people of the story. They live on the home landing, and go wherever a chapter needs them.

use bytemuck::Zeroable;

use super::{Census, IDENTITIES, Identity, PersonId, Trade};
use crate::floor::stored;
use crate::script::{Key, key};

stored! {
    Neighbour { Oda, Bruno, Pim, Hanne, Marit, Liev, }
}

pub(crate) struct NeighbourRow {
    pub(crate) name: &'static str,
    /// Their entry in the text.
    pub(crate) key: Key,
    age: u8,
    faction: u8,
    trade: Trade,
    /// Their room on the landing.
    pub(crate) room: u8,
    /// In cells.
    pub(crate) height: f32,
}

#[rustfmt::skip]
pub(crate) const NEIGHBOURS: [NeighbourRow; 6] = [
    NeighbourRow { name: "Oda Pell", key: key!("oda"), age: 83, faction: 0, trade: Trade::Cook, room: 5, height: 0.82 },
    NeighbourRow { name: "Bruno Kesh", key: key!("bruno"), age: 58, faction: 2, trade: Trade::Labourer, room: 0, height: 0.95 },
    NeighbourRow { name: "Pim", key: key!("pim"), age: 11, faction: 4, trade: Trade::Cleaner, room: 0, height: 0.68 },
    NeighbourRow { name: "Hanne Stroh", key: key!("hanne"), age: 46, faction: 1, trade: Trade::Clerk, room: 2, height: 0.95 },
    NeighbourRow { name: "Marit Voll", key: key!("marit"), age: 51, faction: 0, trade: Trade::Medic, room: 7, height: 0.9 },
    NeighbourRow { name: "Cantor Liev", key: key!("liev"), age: 67, faction: 3, trade: Trade::Clerk, room: 0, height: 0.98 },
];

impl Neighbour {
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..NEIGHBOURS.len() as u8).map(Self::from)
    }

    #[inline]
    pub(crate) fn of(id: PersonId) -> Option<Self> {
        id.0.checked_sub(IDENTITIES as u32)
            .map(|index| Self::from((index % NEIGHBOURS.len() as u32) as u8))
    }

    pub(crate) fn id(self) -> PersonId {
        PersonId(IDENTITIES as u32 + self as u32)
    }

    pub(crate) fn row(self) -> &'static NeighbourRow {
        &NEIGHBOURS[self as usize]
    }
}

impl Census {
    /// Gives a new game, or one from before the story, its neighbours.
    pub(crate) fn add_neighbours(&mut self) {
        for (person, row) in self.neighbours.iter_mut().zip(&NEIGHBOURS) {
            let faction_and_trade = row.faction | (row.trade as u8) << 4 | super::mark::PARTED;
            // Their own regard makes up for what their faction thinks of a stranger.
            let attitude = if row.faction > 2 { 50 } else { 20 };
            *person = Identity {
                faction_and_trade,
                age: row.age,
                level: 1,
                health: 100,
                attitude,
                ..Identity::zeroed()
            };
        }
    }

    pub(crate) fn is_alive(&self, neighbour: Neighbour) -> bool {
        self.neighbours[neighbour as usize].health > 0
    }
}
