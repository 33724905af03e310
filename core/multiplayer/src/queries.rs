//! The answers to those who ask what is being played.

use temblor_base::{Address, Platform};
use temblor_console::Variables;
use temblor_net::{Control, Player, Summary};
use temblor_server::{ClientId, Server, host_name};

use crate::{Identity, Socket, Var};

/// The variables that anyone may ask for.
const RULES: [&str; 10] = [
    "deathmatch",
    "coop",
    "skill",
    "teamplay",
    "fraglimit",
    "timelimit",
    "noexit",
    "sv_gravity",
    "sv_friction",
    "sv_maxspeed",
];

/// All that the answers are made from.
pub(crate) struct QueryResponder<'a> {
    pub(crate) server: &'a Server,
    pub(crate) vars: &'a Variables,
    pub(crate) identity: Identity,
    /// How long a player has been there.
    pub(crate) seconds_of: &'a dyn Fn(ClientId) -> i32,
}

impl QueryResponder<'_> {
    /// Answers a datagram, if it is a query that has an answer.
    pub(crate) fn answer(
        &self,
        query: Control<'_>,
        from: Address,
        socket: &mut Socket,
        platform: &mut dyn Platform,
    ) {
        let Self { server, vars, .. } = *self;
        match query {
            Control::ServerQuery => {
                let own = platform.network().and_then(|network| network.address_seen_by(from));
                let address: heapless::String<32> =
                    own.and_then(|it| heapless::format!("{it}").ok()).unwrap_or_default();
                let (name, level) = (host_name(vars), server.level_name());
                let slots = server.guest_slots() + usize::from(!server.is_dedicated());
                let summary = Summary {
                    address: address.as_bytes(),
                    name: name.as_bytes(),
                    level: level.as_bytes(),
                    players: [server.standings().count() as u8, slots as u8],
                    game: self.identity.game.as_bytes(),
                    is_locked: !vars.text(Var::SvPassword).is_empty(),
                };
                socket.tell(platform, from, Control::Server(summary));
            }
            Control::PlayerQuery(index) if let Some(it) = server.standings().nth(index.into()) => {
                let (name, seconds) = (it.name.as_bytes(), (self.seconds_of)(it.client));
                let player = Player {
                    index,
                    name,
                    colors: it.colors.into(),
                    frags: it.frags.into(),
                    seconds,
                };
                socket.tell(platform, from, Control::Player(player));
            }
            Control::RuleQuery(after) => {
                let mut rules = RULES.iter().map(|name| name.as_bytes());
                if after.is_empty() || rules.any(|name| name == after) {
                    let rule =
                        rules.next().map(|name| [name, vars.text_named(name).unwrap_or_default()]);
                    socket.tell(platform, from, Control::Rule(rule));
                }
            }
            _ => {}
        }
    }
}
