//! The games that come with the engine.

use temblor_base::Name;

/// What simulates a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rules {
    /// The server, running the game's `progs.dat`.
    QuakeC,
    /// `temblor-tower`.
    Tower,
}

/// A game whose files are in the program. A folder of its name only adds to those.
pub struct BuiltIn {
    /// That name.
    pub folder: &'static [u8],
    /// What simulates it.
    pub rules: Rules,
    /// What the benchmark times in it.
    pub tour: Tour,
    /// How its saves begin, unless they are in Quake's format.
    pub save_heading: Option<&'static str>,
    /// How the names begin of the settings and commands that no other game has.
    pub own_names: &'static [&'static str],
    pub(crate) manifest: &'static str,
    /// A mod that has this file is derived from the game, and inherits its manifest.
    pub(crate) mod_marker: Option<&'static [u8]>,
}

/// A stretch of a game that plays itself.
pub struct Tour {
    /// Its level, if the rules have levels.
    pub level: &'static [u8],
    /// The commands that begin it there.
    pub begins: &'static [u8],
    /// Those that undo them.
    pub ends: &'static [u8],
}

/// The first is played when there is no other and on GoldSrc's maps, and lends the launcher its art.
pub const GAMES: &[BuiltIn] = &[
    BuiltIn {
        folder: b"strike",
        rules: Rules::QuakeC,
        tour: Tour { level: b"kasbah", begins: b"spectate 1", ends: b"spectate 0" },
        save_heading: None,
        own_names: &["bots", "bot_skill", "friend_skill", "match_", "aim_assist", "career1_"],
        manifest: include_str!("../manifests/strike.cfg"),
        mod_marker: Some(b"match.cfg"),
    },
    BuiltIn {
        folder: b"tower",
        rules: Rules::Tower,
        tour: Tour {
            level: b"",
            begins: b"god; tower_goto 33 8 0; tower_shift 20; +attack; +forward; +right",
            ends: b"-attack; -forward; -right",
        },
        save_heading: Some("Temblor Tower save"),
        own_names: &["tower_"],
        manifest: include_str!("../manifests/tower.cfg"),
        mod_marker: None,
    },
];

/// The name of the game that is played when there is no other.
pub fn default_game() -> Name {
    Name::truncated(GAMES[0].folder)
}

/// The built-in game of a name.
pub fn named(folder: Name) -> Option<&'static BuiltIn> {
    GAMES.iter().find(|game| folder.is(game.folder))
}

/// The name of the first built-in game with some rules.
pub fn with_rules(rules: Rules) -> Name {
    GAMES
        .iter()
        .find(|game| game.rules == rules)
        .map_or(Name::EMPTY, |it| Name::truncated(it.folder))
}
