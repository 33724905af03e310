//! The commands with which players talk, and ask after each other.

use core::fmt;

use temblor_base::{Name, Printable};
use temblor_console::{Command, Variables};
use temblor_protocol::ServerMessage;
use temblor_shared::SharedVar;

use super::{ClientId, Departure, Presence, drop_player};
use crate::Var;
use crate::error::Outcome;
use crate::game::Game;
use crate::send::Audience;

/// The longest line that a player says. The rest is dropped.
const MAX_SPEECH_BYTES: usize = 128;

/// A player, or else the console of a dedicated server.
pub(crate) type Speaker = Option<ClientId>;

/// What a game is listed as: `hostname`, or else the name of the player who hosts it.
pub fn host_name(vars: &Variables) -> Name {
    let chosen = Some(vars.text(Var::HostName)).filter(|name| !name.is_empty());
    Name::truncated(chosen.unwrap_or(vars.text(SharedVar::ClName)))
}

/// Whether a byte of what a player has written is a letter, and so cannot start another line.
pub(super) fn is_letter(byte: u8) -> bool {
    byte >= b' ' && !matches!(byte & 0x7f, b'\n' | b'\r')
}

/// Prints a line for whoever has given a command.
pub(super) fn answer(game: &mut Game<'_>, speaker: Speaker, line: fmt::Arguments<'_>) -> Outcome {
    match speaker.filter(|&client| !game.state.clients.is_local(client)) {
        Some(guest) => return game.reply(guest, line),
        None => writeln!(game.console, "{line}"),
    }
    Ok(())
}

/// Prints the words of a command from `first` on, for the players that `hears`.
fn speak(
    game: &mut Game<'_>,
    speaker: Speaker,
    (command, first, manner): (&Command, usize, &[u8]),
    hears: &dyn Fn(&Game<'_>, ClientId) -> bool,
) -> Outcome {
    let name =
        speaker.map_or(host_name(&game.console.vars), |client| game.state.clients[client].name);
    let words = command.joined_from(first);
    if words.is_empty() {
        return Ok(());
    }
    let text = [name.as_bytes(), manner, b": ", &words].into_iter().flatten().copied();
    // The first byte asks for the second colour and a beep.
    let line = [1].into_iter().chain(text.filter(|&byte| is_letter(byte)));
    let line: heapless::Vec<u8, MAX_SPEECH_BYTES> =
        line.take(MAX_SPEECH_BYTES - 1).chain(*b"\n").collect();
    for client in game.state.clients.ids() {
        if game.state.clients[client].presence == Presence::Playing && hears(game, client) {
            game.send(Audience::One(client), ServerMessage::Print(&line));
        }
    }
    if game.state.clients.is_dedicated {
        game.console.print(&line);
    }
    Ok(())
}

pub(super) fn say(game: &mut Game<'_>, speaker: Speaker, command: &Command) -> Outcome {
    speak(game, speaker, (command, 1, b""), &|_, _| true)
}

/// Where there are no teams, everyone hears.
pub(super) fn say_to_team(game: &mut Game<'_>, speaker: Speaker, command: &Command) -> Outcome {
    let has_teams = game.console.vars.is_on(Var::Teamplay) || game.extras.are_wanted();
    let Some(team) = speaker.filter(|_| has_teams).map(|client| game.vm[client.entity()].team)
    else {
        return say(game, speaker, command);
    };
    speak(game, speaker, (command, 1, b" (team)"), &|game, other| {
        game.vm[other.entity()].team == team
    })
}

/// The player that a command names, by their name or as `# NUMBER`, and the next word's place.
fn player_named(
    game: &mut Game<'_>,
    speaker: Speaker,
    command: &Command,
) -> Outcome<Option<(ClientId, usize)>> {
    let (number, next) = match command.word(1) {
        b"#" => (command.number(2), 3),
        [b'#', digits @ ..] => (temblor_base::text::leading_number(digits), 2),
        _ => (0.0, 2),
    };
    let clients = &game.state.clients;
    let is_named =
        |id: ClientId| f32::from(id.entity().0) == number || clients[id].name.is(command.word(1));
    let found = clients.ids().find(|&id| clients[id].is_connected() && is_named(id));
    if found.is_none() {
        answer(
            game,
            speaker,
            format_args!("There is no player {}.", Printable(&command.joined_from(1))),
        )?;
    }
    Ok(found.map(|id| (id, next)))
}

pub(super) fn tell(game: &mut Game<'_>, speaker: Speaker, command: &Command) -> Outcome {
    let Some((hearer, first)) = player_named(game, speaker, command)? else { return Ok(()) };
    let hears = |_: &Game<'_>, other| other == hearer || Some(other) == speaker;
    speak(game, speaker, (command, first, b" (aside)"), &hears)
}

pub(super) fn kick(game: &mut Game<'_>, speaker: Speaker, command: &Command) -> Outcome {
    match player_named(game, speaker, command)? {
        Some((host, _)) if game.state.clients.is_local(host) => {
            answer(game, speaker, format_args!("The host cannot be kicked."))
        }
        Some((guest, _)) => drop_player(game, guest, Departure::Kicked),
        None => Ok(()),
    }
}

pub(super) fn show_pings(game: &mut Game<'_>, speaker: Speaker, _: &Command) -> Outcome {
    answer(game, speaker, format_args!("Client ping times:"))?;
    for other in game.state.clients.ids() {
        let connection = &game.state.clients[other];
        if let (true, ping, name) = (connection.is_connected(), connection.ping, connection.name) {
            answer(game, speaker, format_args!("{ping:4} {name}"))?;
        }
    }
    Ok(())
}

/// Only the host is shown the guests' addresses.
pub(super) fn show_status(game: &mut Game<'_>, speaker: Speaker, _: &Command) -> Outcome {
    let (clients, level, time) = (&game.state.clients, game.state.name, game.state.clock.now);
    let is_host = speaker.is_none_or(|client| clients.is_local(client));
    if clients.is_shared() {
        let (name, most) = (host_name(&game.console.vars), clients.slots());
        let count = clients.ids().filter(|&id| clients[id].is_connected()).count();
        answer(game, speaker, format_args!("host: {name}\nplayers: {count} active ({most} max)"))?;
    }
    answer(game, speaker, format_args!("map:  {level}\ntime: {time:.1}"))?;
    for other in game.state.clients.ids() {
        let connection = &game.state.clients[other];
        let (name, ping, address) = (connection.name, connection.ping, connection.address);
        let link = fmt::from_fn(|f| match address {
            Some(address) if is_host => write!(f, ", {ping} ms, {address}"),
            Some(_) => write!(f, ", {ping} ms"),
            None => Ok(()),
        });
        if connection.is_connected() {
            let (number, frags) = (other.entity().0, game.vm[other.entity()].frags);
            answer(game, speaker, format_args!("#{number} {name}, {frags} frags{link}"))?;
        }
    }
    Ok(())
}
