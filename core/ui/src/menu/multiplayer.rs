//! The pages from which a game is hosted, joined and talked in.

use temblor_base::{Abilities, Name};
use temblor_client::Host;
use temblor_games::{Goal, Switch, default_game, is_folder_name};
use temblor_net::Found;

use super::activate::run;
use super::options::{self, MenuOption, choice, slider};
use super::pages::{Item, Page, Row, option, small};

use super::{Confirmable, Field, Menu};
use crate::{Message, Situation, Var, message};

pub(super) const MULTIPLAYER: &[Row<'_>] = &[
    small("Host a game...", Item::Open(Page::Host)),
    small("Join a game...", Item::Open(Page::Join)),
    small("Your name", Item::Type(Field::Name)),
    option("Shirt", options::SHIRT),
    option("Trousers", options::TROUSERS),
];

/// The rows that come before the main menu's own in a game that is shared, and after them.
pub(super) const WHILE_SHARED: [Row<'_>; 2] =
    [small("Chat", Item::Open(Page::Chat)), small("Leave this game", Item::Leave)];

const NETWORK: Row<'_> = option(
    "Network",
    choice(
        "net_adhoc",
        &[(1.0, "Ad hoc"), (0.0, "Wi-Fi")],
        "Ad hoc is from PSP to PSP. Wi-Fi needs a router",
    ),
);

/// The rows that every game is hosted with.
pub(super) const HOST: &[Row<'_>] = &[
    small("Start", Item::Host),
    small("Game or mod", Item::Open(Page::HostedGames)),
    NETWORK,
    option(
        "Players",
        slider("host_players", [200, 1600, 100], "Yourself included. A PSP is good for four"),
    ),
    small("Password", Item::Type(Field::HostsPassword)),
];

const MODE: MenuOption<'_> = choice(
    "host_mode",
    &[(0.0, "Co-op"), (1.0, "Deathmatch"), (2.0, "Teams")],
    "In Teams, those with the same trousers are a team",
);

/// Those that follow, unless the game has options of its own for a new game.
pub(super) const QUAKES_RULES: &[Row<'_>] = &[
    small("Level", Item::Level("")),
    option("Mode", MODE),
    option(
        "Skill",
        choice(
            "skill",
            &[(0.0, "Easy"), (1.0, "Normal"), (2.0, "Hard"), (3.0, "Nightmare")],
            "Of a co-op game",
        ),
    ),
    option(
        "Frag limit",
        slider("host_fraglimit", [0, 10000, 500], "Ends a deathmatch level; 0 is none"),
    ),
    option("Time limit", slider("host_timelimit", [0, 6000, 500], "The same, in minutes")),
];

pub(super) const JOIN: &[Row<'_>] = &[
    small("", Item::Nearby(0)),
    small("Type an address...", Item::Type(Field::Address)),
    small("", Item::Recent(0)),
    NETWORK,
];

const fn phrase(words: &'static str) -> Row<'static> {
    small(words, Item::Say("say"))
}

const fn order(words: &'static str) -> Row<'static> {
    small(words, Item::Say("say_team"))
}

pub(super) const CHAT: &[Row<'_>] = &[
    order("Follow me"),
    order("Wait here"),
    order("I need help"),
    order("I found something"),
    phrase("Yes"),
    phrase("No"),
    phrase("Sorry"),
    phrase("Thanks"),
    phrase("Good game"),
    small("Type to everyone...", Item::Type(Field::Speech)),
    small("Type to your team...", Item::Type(Field::TeamSpeech)),
];

/// A row of the list of games nearby, or what stands in for those.
pub(super) fn describe(game: Option<&Found>, situation: &Situation<'_>) -> Message {
    let Some(Found { name, game, level, players: [players, most], is_locked, ping, .. }) = game
    else {
        return message(if situation.search_error.is_some() {
            "No games nearby"
        } else {
            "Looking for games nearby..."
        });
    };
    let [name, game, level] = [name, game, level].map(message);
    let lock = if *is_locked { "*" } else { " " };
    message(format_args!(
        "{name:15.15} {game:9.9} {level:13.13} {players:2}/{most:<2}{lock}{:4} ms",
        ping.min(&999)
    ))
}

impl Menu {
    /// How many times a row is on its page, where that depends on the network.
    pub(super) fn copies_online(&self, row: &Row<'_>, situation: &Situation<'_>) -> Option<usize> {
        let can_host = !matches!(self.abilities, None | Some(Abilities::JoinOnly));
        Some(match row.item {
            Item::Nearby(_) => situation.nearby.len().max(can_host.into()),
            Item::Recent(_) => self.recent_hosts.len(),
            Item::Open(Page::Host) => can_host.into(),
            Item::Open(Page::Chat) | Item::Leave => situation.is_shared.into(),
            Item::InGame(..) if situation.is_shared => 0,
            // A name is one of a game's settings.
            Item::Type(Field::Name)
            | Item::Option(MenuOption { kind: options::Kind::Cloth(_), .. }) => {
                situation.can_be_shared().into()
            }
            _ if row.label == NETWORK.label => {
                (self.abilities == Some(Abilities::InternetAndAdHoc)).into()
            }
            _ => return None,
        })
    }

    /// Joins a host, in the game that it plays if that is known.
    pub(super) fn join(
        &mut self,
        name: Name,
        game: Name,
        host: &mut Host<'_, '_>,
        situation: &Situation<'_>,
    ) {
        let is_other = is_folder_name(game.as_bytes())
            && (game != situation.game.folder || situation.game.is_launcher);
        let game = if is_other { game } else { default_game(host.assets.platform) };
        if is_other || !situation.can_be_shared() {
            self.carry_out(
                Confirmable::Switch(Switch::to(game, Goal::Join(name))),
                host,
                situation,
            );
        } else {
            run(host, "connect", name.as_bytes());
        }
    }

    /// Queues what makes the next new game one that others can join.
    pub(super) fn queue_hosting(&self, host: &mut Host<'_, '_>, situation: &Situation<'_>) {
        let (players, mode) =
            (host.console.vars.number(Var::HostPlayers), host.console.vars.number(Var::HostMode));
        let has_modes = !self.has_own_rules(situation);
        let [coop, deathmatch, teams] =
            [mode == 0.0, mode != 0.0, mode == 2.0].map(|is| u8::from(is && has_modes));
        let [frags, minutes] = [Var::HostFragLimit, Var::HostTimeLimit]
            .map(|it| host.console.vars.number(it) as u8 * deathmatch);
        let rules = format_args!(
            "coop {coop}; deathmatch {deathmatch}; teamplay {teams}; fraglimit {frags}; timelimit {minutes}"
        );
        host.console.insert(
            message(format_args!("{rules}; maxplayers {}; listen 1", players as u8)).as_bytes(),
        );
    }
}
