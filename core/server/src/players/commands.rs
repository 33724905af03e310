//! The console commands that act on a player or show the level's state.

use temblor_base::{Angles, Name, Vec3};
use temblor_console::{Command, Row, commands};
use temblor_protocol::ServerMessage;
use temblor_quakec::{Entity, Fields};

use super::talk::{self, Speaker};
use super::{ClientId, byte, crowd, give, identity};
use crate::Var;
use crate::entities::{FieldsExt, flag, movetype};
use crate::error::Outcome;
use crate::game::Game;
use crate::inspect;
use crate::send::Audience;

type OnPlayer = fn(&mut Game<'_>, ClientId, &Command) -> Outcome;
type OnGame = fn(&mut Game<'_>, Speaker, &Command) -> Outcome;

#[derive(Clone, Copy)]
enum Action {
    /// It acts on the player who gives it.
    OnPlayer(OnPlayer),
    /// A dedicated server's console can give it too.
    OnGame(OnGame),
}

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
    /// No guest.
    Host,
    /// No guest, and not in a deathmatch.
    Cheat,
}

const fn own(action: OnPlayer) -> Handler {
    Handler { access: Access::Anyone, action: Action::OnPlayer(action) }
}

const fn anyone(action: OnGame) -> Handler {
    Handler { access: Access::Anyone, action: Action::OnGame(action) }
}

const fn host(action: OnGame) -> Handler {
    Handler { access: Access::Host, action: Action::OnGame(action) }
}

const fn cheat(action: OnPlayer) -> Handler {
    Handler { access: Access::Cheat, action: Action::OnPlayer(action) }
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
    "kill" QuakeC "Kills the player" => own(|game, client, _| kill(game, client)),
    "pause" QuakeC "Stops or restarts time" => host(|game, speaker, _| pause(game, speaker)),
    "name [NAME]" QuakeC "Sets or shows the player's name"
        => own(identity::change_identity),
    "color [SHIRT] [TROUSERS]" QuakeC "Sets or shows the player's colours, from 0 to 13"
        => own(identity::change_identity),
    "say TEXT" QuakeC "Prints a line in the player's name" => anyone(talk::say),
    "say_team TEXT" QuakeC "Prints a line for the player's team alone" => anyone(talk::say_to_team),
    "tell PLAYER TEXT" QuakeC "Prints a line for one player, who may be given as #NUMBER" => anyone(talk::tell),
    "kick PLAYER" Script "Sends a guest away" => host(talk::kick),
    "ping" QuakeC "Shows each player's delay in milliseconds" => anyone(talk::show_pings),
    "status" QuakeC "Shows the level and its players" => anyone(talk::show_status),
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
        return run_command(game, Some(client), command);
    };
    let line = game.vm.temporary_text(command.line());
    game.vm.set_argument(0, line);
    game.run_as(client.entity(), hook)
}

/// Runs a command.
pub(crate) fn run_command(game: &mut Game<'_>, speaker: Speaker, command: &Command) -> Outcome {
    let name = Name::truncated(command.name());
    let is_guest = speaker.is_some_and(|client| !game.state.clients.is_local(client));
    match (Row::find(COMMANDS, command.name()).map(|row| row.handler), speaker) {
        (Some(handler), Some(guest)) if handler.access != Access::Anyone && is_guest => {
            game.reply(guest, format_args!("Only the host may use {name}."))
        }
        (Some(Handler { action: Action::OnGame(action), .. }), _) => action(game, speaker, command),
        (_, None) => {
            talk::answer(game, None, format_args!("A dedicated server has no player for {name}."))
        }
        (Some(handler), Some(client))
            if handler.access == Access::Cheat && game.vm.globals().deathmatch != 0.0 =>
        {
            game.reply(client, format_args!("There is no {name} in a deathmatch."))
        }
        (Some(Handler { action: Action::OnPlayer(action), .. }), Some(client)) => {
            action(game, client, command)
        }
        (None, Some(client)) if command.is("impulse") => {
            game.vm[client.entity()].impulse = byte(command.number(1)).into();
            Ok(())
        }
        (None, Some(client)) => game.reply(client, format_args!("Unknown command \"{name}\"")),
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

fn pause(game: &mut Game<'_>, speaker: Speaker) -> Outcome {
    if !game.console.vars.is_on(Var::Pausable) && !game.state.paused {
        return talk::answer(game, speaker, format_args!("Pausing is not allowed."));
    }
    game.state.paused = !game.state.paused;
    let name =
        speaker.map_or(talk::host_name(&game.console.vars), |it| game.state.clients[it].name);
    game.announce(name.as_bytes());
    game.announce(if game.state.paused { b" paused the game\n" } else { b" unpaused the game\n" });
    game.send(Audience::All, ServerMessage::Pause(game.state.paused));
    Ok(())
}
