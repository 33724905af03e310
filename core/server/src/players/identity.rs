//! The `name` and `color` commands. The local player's choices are also kept in variables.

use temblor_base::Name;
use temblor_console::{Command, Console};
use temblor_protocol::ServerMessage;
use temblor_quakec::StringRef;
use temblor_shared::SharedVar;

use super::talk::is_letter;
use super::{ClientId, Connection, byte};
use crate::error::Outcome;
use crate::game::Game;
use crate::send::Audience;

/// The longest name of a player.
const MAX_NAME_BYTES: usize = 15;
/// The last of the colours that a player can wear.
const LAST_COLOR: u8 = 13;

/// The shirt's colour times 16, plus the trousers', that a `color` with arguments asks for.
fn colors_in(command: &Command) -> u8 {
    let color = |word: usize| (byte(command.number(word)) & 15).min(LAST_COLOR);
    color(1) << 4 | color(command.word_count().min(3) - 1)
}

/// If a command is `name` or `color`, shows or sets the variable behind it and says so.
pub fn set_identity(console: &mut Console, command: &Command) -> bool {
    let is_name = command.is("name");
    if !is_name && !command.is("color") {
        return false;
    }
    match (is_name, command.word_count()) {
        (true, 1) => {
            let name = Name::truncated(console.vars.text(SharedVar::ClName));
            writeln!(console, "\"name\" is \"{name}\"");
        }
        (true, _) => {
            let mut name = command.joined_from(1);
            name.truncate(MAX_NAME_BYTES);
            console.vars.set_by(command.source(), SharedVar::ClName, &name);
        }
        (false, 1) => {
            let colors = byte(console.vars.number(SharedVar::ClColor));
            writeln!(console, "\"color\" is \"{} {}\"", colors >> 4, colors & 15);
        }
        (false, _) => {
            console.vars.set_number_by(
                command.source(),
                SharedVar::ClColor,
                colors_in(command).into(),
            );
        }
    }
    true
}

pub(super) fn change_identity(game: &mut Game<'_>, client: ClientId, command: &Command) -> Outcome {
    let Connection { mut name, mut colors, .. } = game.state.clients[client];
    if game.state.clients.is_local(client) {
        set_identity(game.console, command);
        name = Name::truncated(game.console.vars.text(SharedVar::ClName));
        colors = byte(game.console.vars.number(SharedVar::ClColor));
    } else if command.is("color") && command.word_count() > 1 {
        colors = colors_in(command);
    } else if command.word_count() > 1 {
        // A game may put a name into a command, which it must not be able to end.
        let mut text = command.joined_from(1);
        text.retain(|&byte| is_letter(byte) && !b"\";".contains(&byte));
        text.truncate(MAX_NAME_BYTES);
        name = if text.is_empty() { name } else { unique(game, client, &text) };
    }

    let (connection, player) = (&mut game.state.clients[client], client.slot());
    let is_renamed = core::mem::replace(&mut connection.name, name).as_bytes() != name.as_bytes();

    if is_renamed {
        game.vm[client.entity()].netname = name_string(game, client)?;
        game.send(Audience::All, ServerMessage::PlayerName { player, name: name.as_bytes() });
    }
    set_colors(game, client, colors);
    Ok(())
}

/// A name, with the guest's number after it if another player has it, as all do who have chosen none.
fn unique(game: &Game<'_>, guest: ClientId, name: &[u8]) -> Name {
    let clients = &game.state.clients;
    let is_taken = clients.ids().any(|other| other != guest && clients[other].name.is(name));
    let number: heapless::String<2> = heapless::format!("{}", guest.entity().0).unwrap_or_default();
    let numbered = Name::join(&[&name[..name.len().min(MAX_NAME_BYTES - 2)], number.as_bytes()]);
    numbered.filter(|_| is_taken).unwrap_or(Name::truncated(name))
}

/// A player's name as a string of the game's. A guest's takes the room of its slot's last one, so that
/// no number of names fills that up.
pub(super) fn name_string(game: &mut Game<'_>, client: ClientId) -> Outcome<StringRef> {
    let (name, slot) = (game.state.clients[client].name, usize::from(client.slot()));
    if game.state.clients.is_local(client) {
        return game.new_string(name.as_bytes());
    }
    game.vm.release_string(game.state.guests_names[slot]);
    let string = game.vm.keep_string(name.as_bytes()).map_err(|fault| game.fault(fault))?;
    game.state.guests_names[slot] = string;
    Ok(string)
}

/// Gives a player a shirt's colour times 16 plus the trousers', and so a team.
pub(crate) fn set_colors(game: &mut Game<'_>, client: ClientId, colors: u8) {
    if core::mem::replace(&mut game.state.clients[client].colors, colors) != colors {
        game.vm[client.entity()].team = f32::from(colors & 15) + 1.0;
        game.send(Audience::All, ServerMessage::PlayerColors { player: client.slot(), colors });
    }
}
