//! The console commands that act on a player or show the level's state.

use core::fmt;

use temblor_base::{Angles, Name, Vec3};
use temblor_console::{Command, Row, commands};
use temblor_protocol::ServerMessage;
use temblor_quakec::{Entity, Fields};

use super::{ClientId, byte, crowd, give, identity};
use crate::Var;
use crate::entities::{FieldsExt, flag, movetype};
use crate::error::Outcome;
use crate::game::Game;
use crate::inspect;
use crate::send::Audience;

/// The longest line that a player says. The rest is dropped.
const MAX_SPEECH_BYTES: usize = 128;

type Action = fn(&mut Game<'_>, ClientId, &Command) -> Outcome;

/// What carries out one of the server's commands, through [`Server::command`](crate::Server::command).
#[derive(Clone, Copy)]
pub struct Handler {
    access: Access,
    action: Action,
}

/// Who may give a command.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Anyone,
    /// Only the local player.
    Host,
    /// Only the local client, and not in a deathmatch.
    Cheat,
}

const fn anyone(action: Action) -> Handler {
    Handler { access: Access::Anyone, action }
}

const fn host(action: Action) -> Handler {
    Handler { access: Access::Host, action }
}

const fn cheat(action: Action) -> Handler {
    Handler { access: Access::Cheat, action }
}

/// The commands that the server runs.
pub const COMMANDS: &[Row<Handler>] = commands! {
    "god [0|1]" QuakeC "Makes the player invulnerable"
        => cheat(|game, client, words| switch_flag(game, client, words, "godmode", flag::GOD)),
    "notarget [0|1]" QuakeC "Hides the player from monsters"
        => cheat(|game, client, words| switch_flag(game, client, words, "notarget", flag::NO_TARGET)),
    "noclip [0|1]" QuakeC "Lets the player fly through walls"
        => cheat(|game, client, words| switch_move(game, client, words, "noclip", movetype::NOCLIP)),
    "fly [0|1]" QuakeC "Lets the player fly"
        => cheat(|game, client, words| switch_move(game, client, words, "flymode", movetype::FLY)),
    "give WHAT [AMOUNT]" QuakeC "Gives a weapon (1 to 8), armour (a), health (h) or ammunition (s, n, r, c)"
        => cheat(give::give),
    "setpos [X Y Z] [PITCH YAW ROLL]" QuakeC "Moves the player, or shows where they are"
        => cheat(set_position),
    "crowd" QuakeC "Prints the setpos that puts the player among the most monsters"
        => cheat(|game, client, _| crowd::show_crowd(game, client.entity())),
    "wake COUNT" QuakeC "Sets the nearest monsters on the player, until so many are awake"
        => cheat(|game, client, words| crowd::wake(game, client.entity(), words.number(1) as usize)),
    "kill" QuakeC "Kills the player" => anyone(|game, client, _| kill(game, client)),
    "pause" QuakeC "Stops or restarts time" => anyone(|game, client, _| pause(game, client)),
    "name [NAME]" QuakeC "Sets or shows the player's name"
        => anyone(identity::change_identity),
    "color [SHIRT] [TROUSERS]" QuakeC "Sets or shows the player's colours, from 0 to 13"
        => anyone(identity::change_identity),
    "say TEXT" QuakeC "Prints a line in the player's name" => anyone(say),
    "status" QuakeC "Shows the level and its players" => anyone(|game, client, _| show_status(game, client)),
    "edictcount" QuakeC "Counts the level's entities" => host(|game, _, _| inspect::show_counts(game)),
    "edicts" QuakeC "Lists the level's entities" => host(|game, _, _| {
        inspect::show_entities(game);
        Ok(())
    }),
    "edict NUMBER" QuakeC "Shows an entity's fields" => host(|game, _, words| {
        match words.number(1) as usize {
            number if number < game.vm.entity_count() => inspect::show_entity(game, Entity(number as u16)),
            number => writeln!(game.console, "There is no entity {number}."),
        }
        Ok(())
    }),
};

/// `impulse` has its row in the client, which puts it in a move, but `cmd` can send it as text.
pub(crate) fn is_player_command(command: &Command) -> bool {
    command.is("impulse") || Row::find(COMMANDS, command.name()).is_some()
}

/// Gives a client's command to the game's `SV_ParseClientCommand`, which passes on what it does not want, or
/// else runs it.
pub(crate) fn offer_command(game: &mut Game<'_>, client: ClientId, command: &Command) -> Outcome {
    let Some(hook) = game.vm.function_named(b"SV_ParseClientCommand") else {
        return run_command(game, client, command);
    };
    let line = game.vm.temporary_text(command.line());
    game.vm.set_argument(0, line);
    game.run_as(client.entity(), hook)
}

/// Runs a player's command.
pub(crate) fn run_command(game: &mut Game<'_>, client: ClientId, command: &Command) -> Outcome {
    let name = Name::truncated(command.name());
    match Row::find(COMMANDS, command.name()).map(|row| row.handler) {
        Some(handler) if handler.access != Access::Anyone && client != ClientId::LOCAL => {
            game.reply(client, format_args!("Only the host may use {name}."))
        }
        Some(handler) if handler.access == Access::Cheat && game.vm.globals().deathmatch != 0.0 => {
            game.reply(client, format_args!("There is no {name} in a deathmatch."))
        }
        Some(handler) => (handler.action)(game, client, command),
        None if command.is("impulse") => {
            game.vm[client.entity()].impulse = byte(command.number(1)).into();
            Ok(())
        }
        None => game.reply(client, format_args!("Unknown command \"{name}\"")),
    }
}

/// Turns something on or off as a command's argument says, or else the other way from now.
fn switch(
    game: &mut Game<'_>,
    client: ClientId,
    command: &Command,
    (label, is_on): (&str, bool),
    set: impl FnOnce(&mut Fields, bool),
) -> Outcome {
    let on = if command.word_count() > 1 { command.number(1) != 0.0 } else { !is_on };
    set(&mut game.vm[client.entity()], on);
    game.reply(client, format_args!("{label} {}", if on { "ON" } else { "OFF" }))
}

fn switch_flag(
    game: &mut Game<'_>,
    client: ClientId,
    command: &Command,
    label: &str,
    bit: i32,
) -> Outcome {
    let now = (label, game.vm[client.entity()].has(bit));
    switch(game, client, command, now, |body, on| body.set(bit, on))
}

fn switch_move(
    game: &mut Game<'_>,
    client: ClientId,
    command: &Command,
    label: &str,
    to: f32,
) -> Outcome {
    let now = (label, game.vm[client.entity()].movetype == to);
    switch(game, client, command, now, |body, on| {
        body.movetype = if on { to } else { movetype::WALK };
    })
}

/// Puts a player somewhere, at rest and with `noclip` on, as QuakeSpasm does.
fn set_position(game: &mut Game<'_>, client: ClientId, command: &Command) -> Outcome {
    let three = |first: usize| Vec3::from([0, 1, 2].map(|index| command.number(first + index)));
    let body = &mut game.vm[client.entity()];
    if !matches!(command.word_count(), 4 | 7) {
        let (Vec3 { x, y, z }, Angles { pitch, yaw, roll }) = (body.origin, body.v_angle);
        game.reply(client, format_args!("Usage: setpos X Y Z [PITCH YAW ROLL]"))?;
        let now = format_args!("Now: {x:.0} {y:.0} {z:.0} {pitch:.0} {yaw:.0} {roll:.0}");
        return game.reply(client, now);
    }
    (body.origin, body.velocity) = (three(1), Vec3::ZERO);
    if command.word_count() == 7 {
        (body.angles, body.fixangle) = (three(4).into(), 1.0);
    }
    let was = core::mem::replace(&mut body.movetype, movetype::NOCLIP);
    game.link(client.entity());
    if was == movetype::NOCLIP { Ok(()) } else { game.reply(client, format_args!("noclip ON")) }
}

fn kill(game: &mut Game<'_>, client: ClientId) -> Outcome {
    if !game.state.clients[client].has_body() || game.vm[client.entity()].health <= 0.0 {
        return game.reply(client, format_args!("You are dead already."));
    }
    game.run_as(client.entity(), game.vm.globals().client_kill)
}

fn pause(game: &mut Game<'_>, client: ClientId) -> Outcome {
    if !game.console.vars.is_on(Var::Pausable) && !game.state.paused {
        return game.reply(client, format_args!("Pausing is not allowed."));
    }
    game.state.paused = !game.state.paused;
    let name = game.state.clients[client].name;
    game.announce(name.as_bytes());
    game.announce(if game.state.paused { b" paused the game\n" } else { b" unpaused the game\n" });
    game.send(Audience::All, ServerMessage::Pause(game.state.paused));
    Ok(())
}

fn say(game: &mut Game<'_>, client: ClientId, command: &Command) -> Outcome {
    let (name, words) = (game.state.clients[client].name, command.joined_from(1));
    if !words.is_empty() {
        // The first byte asks for the second colour and a beep.
        let line = [b"\x01", name.as_bytes(), b": ", &words].into_iter().flatten().copied();
        let line = line.take(MAX_SPEECH_BYTES - 1).chain(*b"\n");
        game.announce(&line.collect::<heapless::Vec<u8, MAX_SPEECH_BYTES>>());
    }
    Ok(())
}

fn show_status(game: &mut Game<'_>, client: ClientId) -> Outcome {
    let show = |game: &mut Game, line: fmt::Arguments<'_>| match client {
        ClientId::LOCAL => {
            writeln!(game.console, "{line}");
            Ok(())
        }
        guest => game.reply(guest, line),
    };
    let (name, time) = (game.state.name, game.state.clock.now);
    show(game, format_args!("map:  {name}\ntime: {time:.1}"))?;
    for other in game.state.clients.ids() {
        if game.state.clients[other].is_connected() {
            let (name, frags) = (game.state.clients[other].name, game.vm[other.entity()].frags);
            show(game, format_args!("#{} {name}, {frags} frags", other.entity().0))?;
        }
    }
    Ok(())
}
