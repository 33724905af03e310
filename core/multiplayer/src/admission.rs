//! Who may join.

use core::fmt::Write;

use temblor_base::{Address, Name};
use temblor_console::Variables;
use temblor_net::{FORMAT_VERSION, Offer};

use crate::Var;
use crate::error::refusal;

/// What a machine plays, which both ends of a connection must agree on.
#[derive(Clone, Copy)]
pub struct Identity {
    /// Temblor's version.
    pub release: &'static str,
    /// The folder of the game.
    pub game: Name,
    /// Whether that comes with the program, and so differs between its versions.
    pub is_built_in: bool,
}

/// The IPv4 address and the mask that `ban` was given.
pub(crate) type Ban = [[u8; 4]; 2];

/// Why someone may not join however much room there is, as a line.
pub(crate) fn objection(
    from: Address,
    version: u8,
    offer: Option<Offer<'_>>,
    identity: Identity,
    ban: Option<Ban>,
    vars: &Variables,
) -> Option<heapless::String<128>> {
    let is_banned = |[host, mask]: Ban| {
        from.host().len() == 4 && (0..4).all(|at| (from.host()[at] ^ host[at]) & mask[at] == 0)
    };
    let (password, given) = (vars.text(Var::SvPassword), offer.map_or(&b""[..], |it| it.password));
    let (reason, detail) = match offer {
        _ if version != FORMAT_VERSION => (refusal::OTHER_FORMAT, Name::EMPTY),
        _ if ban.is_some_and(is_banned) => (refusal::BANNED, Name::EMPTY),
        Some(offer) if !identity.game.is(offer.game) => (refusal::OTHER_GAME, identity.game),
        Some(offer) if identity.is_built_in && offer.release != identity.release.as_bytes() => {
            (refusal::OTHER_RELEASE, Name::truncated(identity.release.as_bytes()))
        }
        _ if password.is_empty() || given.eq_ignore_ascii_case(password) => return None,
        _ if given.is_empty() => (refusal::NEEDS_PASSWORD, Name::EMPTY),
        _ => (refusal::WRONG_PASSWORD, Name::EMPTY),
    };
    let mut line = heapless::String::new();
    writeln!(line, "{reason}{detail}").ok();
    Some(line)
}
