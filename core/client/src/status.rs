//! What the server has said of the player and of the level's progress.

use temblor_base::{Name, Vec3};
use temblor_console::Variables;
use temblor_protocol::{ClientData, Edition, MAX_PLAYERS, Rules, stat};
use temblor_shared::SharedVar;

/// The bits of [`ClientData::items`] (`IT_*`).
pub(crate) mod item {
    /// The first of seven weapons.
    pub(crate) const SHOTGUN: u32 = 1;
    pub(crate) const GRENADE_LAUNCHER: u32 = 1 << 4;
    /// The first of four kinds of ammunition, of which one is in use.
    pub(crate) const SHELLS: u32 = 1 << 8;
    pub(crate) const AXE: u32 = 1 << 12;
    /// The first of three grades of armour.
    pub(crate) const GREEN_ARMOUR: u32 = 1 << 13;
    /// The first of two keys, which the four power-ups follow.
    pub(crate) const SILVER_KEY: u32 = 1 << 17;
    pub(crate) const INVISIBILITY: u32 = 1 << 19;
    pub(crate) const INVULNERABILITY: u32 = 1 << 20;
    pub(crate) const SUIT: u32 = 1 << 21;
    pub(crate) const QUAD: u32 = 1 << 22;
    /// The first of four.
    pub(crate) const RUNE: u32 = 1 << 28;

    /// Those that Scourge of Armagon adds.
    pub(crate) mod hipnotic {
        pub(crate) const HAMMER: u32 = 1 << 7;
        pub(crate) const PROXIMITY_GUN: u32 = 1 << 16;
        pub(crate) const LASER: u32 = 1 << 23;
        /// The empathy shields follow it.
        pub(crate) const WETSUIT: u32 = 1 << 24;
    }

    /// Those that Dissolution of Eternity adds or moves. Each is the first of a series.
    pub(crate) mod rogue {
        pub(crate) const SHELLS: u32 = 1 << 7;
        pub(crate) const AXE: u32 = 1 << 11;
        pub(crate) const LAVA_NAILGUN: u32 = 1 << 12;
        pub(crate) const GREEN_ARMOUR: u32 = 1 << 23;
        pub(crate) const LAVA_NAILS: u32 = 1 << 26;
        pub(crate) const SHIELD: u32 = 1 << 29;
    }
}

/// What has taken the place of play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Intermission {
    /// The level's totals.
    Tally,
    /// An episode's closing text, under a heading.
    Finale,
    /// Text alone.
    Cutscene,
}

#[derive(Clone, Copy)]
pub(crate) struct Player {
    /// Empty for a free slot.
    pub(crate) name: Name,
    pub(crate) frags: i16,
    pub(crate) colours: u8,
    /// In milliseconds, if the server says.
    pub(crate) ping: Option<u16>,
}

/// So many of so many.
#[derive(Clone, Copy, Default)]
pub(crate) struct Count {
    pub(crate) done: i32,
    pub(crate) total: i32,
}

pub(crate) struct Status {
    pub(crate) data: ClientData,
    /// The velocity one tick earlier.
    pub(crate) last_velocity: Vec3,
    /// When each item was picked up.
    pub(crate) gained_at: [f32; 32],
    /// Until when the face shows pain.
    pub(crate) pain_face_until: f32,
    /// The entity that the player looks out of.
    pub(crate) view_entity: u16,
    pub(crate) players: heapless::Vec<Player, MAX_PLAYERS>,
    pub(crate) deathmatch: bool,
    pub(crate) title: heapless::Vec<u8, 128>,
    /// The level's file.
    pub(crate) map: Name,
    pub(crate) monsters: Count,
    pub(crate) secrets: Count,
    pub(crate) paused: bool,
    pub(crate) intermission: Option<Intermission>,
    /// When the intermission began.
    pub(crate) completed_at: f32,
    /// What the server has said of its settings, which a demo never does.
    pub(crate) rules: Option<Rules>,
}

impl Status {
    pub(crate) const fn new() -> Self {
        const NONE: Count = Count { done: 0, total: 0 };
        Self {
            data: ClientData::NONE,
            last_velocity: Vec3::ZERO,
            gained_at: [0.0; 32],
            pain_face_until: -1.0,
            view_entity: 0,
            players: heapless::Vec::new(),
            deathmatch: false,
            title: heapless::Vec::new(),
            map: Name::EMPTY,
            monsters: NONE,
            secrets: NONE,
            paused: false,
            intermission: None,
            completed_at: 0.0,
            rules: None,
        }
    }

    /// The server's rules, or else what this machine's variables say.
    pub(crate) fn rules(&self, vars: &Variables) -> Rules {
        self.rules.unwrap_or_else(|| Rules {
            gravity: vars.number(SharedVar::SvGravity),
            edition: Edition::numbered(vars.number(SharedVar::MissionPack)),
        })
    }

    /// Whether the player has any of some [`item`]s.
    pub(crate) fn has(&self, items: u32) -> bool {
        self.data.items & items != 0
    }

    pub(crate) fn is_dead(&self) -> bool {
        self.data.health <= 0
    }

    pub(crate) fn set_data(&mut self, data: ClientData, time: f32) {
        let mut gained = data.items & !self.data.items;
        while let Some(gained_at) = self.gained_at.get_mut(gained.trailing_zeros() as usize) {
            *gained_at = time;
            gained &= gained - 1;
        }
        (self.last_velocity, self.data) = (self.data.velocity, data);
    }

    /// The counters that are not named here come afresh with every tick.
    pub(crate) fn set_stat(&mut self, index: u8, value: i32) {
        match index {
            stat::TOTAL_SECRETS => self.secrets.total = value,
            stat::TOTAL_MONSTERS => self.monsters.total = value,
            stat::SECRETS => self.secrets.done = value,
            stat::MONSTERS => self.monsters.done = value,
            _ => {}
        }
    }

    pub(crate) fn edit_player(&mut self, slot: u8, edit: impl FnOnce(&mut Player)) {
        if let Some(player) = self.players.get_mut(usize::from(slot)) {
            edit(player);
        }
    }

    /// The colours of the player that an entity's `colormap` names.
    #[inline]
    pub(crate) fn colours(&self, colormap: u8) -> Option<u8> {
        self.players.get(usize::from(colormap).wrapping_sub(1)).map(|player| player.colours)
    }
}
