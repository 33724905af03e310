//! How players come and go, and what their messages do.

use temblor_base::{Name, Vec3};
use temblor_console::{Command, Source};
use temblor_net::Rate;
use temblor_protocol::{ClientMessage, ClientReader, Move, ServerMessage, angle_to_byte};
use temblor_shared::SharedVar;

use super::{ClientId, Connection, Departure, Presence, byte, commands, identity};
use crate::entities::solid;
use crate::error::Outcome;
use crate::extras::ExtensionField;
use crate::game::Game;
use crate::send::Audience;

/// How often a guest may give a command, by ticks. Each can send a message to all the others.
const COMMAND_RATE: Rate = Rate { burst: 24, interval: 15 };

/// An angle as protocol 15 would have carried it.
fn coarse(degrees: f32) -> f32 {
    f32::from(angle_to_byte(degrees) as i8) * (360.0 / 256.0)
}

/// Has the game say what each player takes to the next level (`SV_SaveSpawnparms`).
pub(crate) fn pack_for_next_level(game: &mut Game<'_>) -> Outcome {
    game.state.flags = game.vm.globals().serverflags;
    for client in game.state.clients.ids() {
        // One who has not had a body here still has what they came with.
        if game.state.clients[client].has_body() {
            game.vm.globals_mut().this = client.entity().into();
            game.run(game.vm.globals().set_change_parms)?;
            game.state.clients[client].parms = game.vm.globals().parms;
        }
    }
    Ok(())
}

/// Whether a saved game stands still until its player is back.
pub(crate) fn awaits_player(game: &Game<'_>) -> bool {
    game.state.is_restored && !game.state.clients[ClientId::LOCAL].has_body()
}

/// Starts the local player on the way into a level that is ready.
pub(crate) fn admit_local_player(game: &mut Game<'_>) -> Outcome {
    if game.state.clients.is_dedicated {
        return Ok(());
    } else if !game.state.clients[ClientId::LOCAL].is_connected() && !game.state.is_restored {
        equip_newcomer(game, ClientId::LOCAL)?;
    }
    let (vars, local) = (&game.console.vars, &mut game.state.clients[ClientId::LOCAL]);
    local.name = Name::truncated(vars.text(SharedVar::ClName));
    (local.colors, local.is_new) = (byte(vars.number(SharedVar::ClColor)), false);
    local.begin_joining();
    Ok(())
}

/// Has the game say what a new player starts with.
fn equip_newcomer(game: &mut Game<'_>, client: ClientId) -> Outcome {
    game.run(game.vm.globals().set_new_parms)?;
    let connection = &mut game.state.clients[client];
    (connection.parms, connection.is_new) = (game.vm.globals().parms, false);
    Ok(())
}

/// Takes a player out of the game, and tells the others (`SV_DropClient`).
pub(crate) fn drop_player(game: &mut Game<'_>, client: ClientId, why: Departure) -> Outcome {
    let connection = &mut game.state.clients[client];
    if !connection.is_connected() {
        return Ok(());
    }
    let (had_body, player) = (connection.has_body(), client.slot());
    writeln!(game.console, "{} {why}.", connection.name);
    connection.close(why);
    game.send(Audience::All, ServerMessage::PlayerName { player, name: b"" });
    game.send(Audience::All, ServerMessage::PlayerFrags { player, frags: 0 });
    game.send(Audience::All, ServerMessage::PlayerColors { player, colors: 0 });
    if had_body {
        game.run_as(client.entity(), game.vm.globals().client_disconnect)?;
        // A game leaves the body for the next player to come, and it must be in nobody's way until then.
        let body = &mut game.vm[client.entity()];
        (body.modelindex, body.solid, body.takedamage) = (0.0, solid::NOT, 0.0);
        body.health = 0.0;
        game.link(client.entity());
    }
    game.vm[client.entity()].frags = 0.0;
    Ok(())
}

/// Acts on a run of a client's messages.
pub(crate) fn receive(game: &mut Game<'_>, client: ClientId, bytes: &[u8]) -> Outcome {
    for message in ClientReader::new(bytes, game.state.clients[client].protocol) {
        match (message, game.state.clients[client].presence) {
            (_, Presence::Away) => break,
            (Err(error), _) => drop_player(game, client, Departure::Malformed(error))?,
            (Ok(ClientMessage::Disconnect), _) => drop_player(game, client, Departure::Quit)?,
            (Ok(ClientMessage::Move(wish)), Presence::Playing) => take_move(game, client, wish),
            (Ok(ClientMessage::NumberedMove(number, wish)), Presence::Playing) => {
                game.state.clients[client].moves.push(number, wish)
            }
            (Ok(ClientMessage::Acknowledge(number)), _) => {
                game.state.clients[client].acknowledged = Some(number)
            }
            (Ok(ClientMessage::Command(line)), _) => take_command(game, client, line)?,
            (Ok(_), _) => {}
        }
    }
    Ok(())
}

fn take_command(game: &mut Game<'_>, client: ClientId, line: &[u8]) -> Outcome {
    // A message does not say who had it sent, so it makes no choice for the player.
    let command = Command::parse(line).by(Source::QuakeC);
    let (is_local, ticks) = (game.state.clients.is_local(client), game.state.ticks);
    let Connection { presence, commands: allowance, .. } = &mut game.state.clients[client];
    match (command.name(), *presence) {
        (b"prespawn", Presence::Told(1)) => *presence = Presence::Due(2, 0),
        (b"spawn", Presence::Told(2)) => {
            if !game.state.is_restored {
                spawn_player(game, client)?;
            }
            game.state.clients[client].presence = Presence::Due(3, 0);
        }
        (b"begin", Presence::Told(3)) => *presence = Presence::Playing,
        // An answer to the last level's stage may still have been on its way.
        (b"prespawn" | b"spawn" | b"begin", _) => {}
        // Other engines send settings of their own as they join.
        _ if !is_local
            && *presence != Presence::Playing
            && !command.is("name")
            && !command.is("color") => {}
        _ if is_local || allowance.take(COMMAND_RATE, ticks.into()) => {
            commands::offer_command(game, client, &command)?
        }
        _ => {}
    }
    Ok(())
}

/// Gives a player's entity the aim and the buttons of a move.
pub(crate) fn take_move(game: &mut Game<'_>, client: ClientId, wish: Move) {
    let (player, wish) = (client.entity(), crate::builtins::answer_prompt(game, client, wish));
    let is_fine =
        game.console.vars.is_on(SharedVar::SvFineAim) || !game.state.clients.is_local(client);
    let body = &mut game.vm[player];
    body.v_angle = if is_fine { wish.angles } else { Vec3::from(wish.angles).map(coarse).into() };
    (body.button0, body.button2) = (wish.attack.into(), wish.jump.into());
    // Only the game clears an impulse, so one that comes while it is busy is not lost.
    if wish.impulse != 0 {
        body.impulse = wish.impulse.into();
    }
    if game.extras.are_wanted() {
        body.button1 = wish.uses.into();
        let speeds = [wish.forward, wish.side, wish.up].map(f32::from);
        game.extras.set_vector(&mut game.vm, player, ExtensionField::WishMove, speeds.into());
        game.extras.set_buttons(&mut game.vm, player, wish.buttons);
    }
    game.state.clients[client].last_move = Some(wish);
}

/// Has the game give a player a body.
fn spawn_player(game: &mut Game<'_>, client: ClientId) -> Outcome {
    if game.state.clients[client].is_new {
        writeln!(game.console, "{} has joined.", game.state.clients[client].name);
        equip_newcomer(game, client)?;
    }
    let (Connection { name, colors, parms, .. }, player) =
        (&game.state.clients[client], client.entity());
    let (name, colors, parms) = (*name, *colors, *parms);
    let netname = identity::name_string(game, client)?;
    game.revive(player);
    game.prompts[usize::from(client.slot())] = bytemuck::Zeroable::zeroed();
    let body = &mut game.vm[player];
    (body.netname, body.colormap) = (netname, player.0.into());
    body.team = f32::from(colors & 15) + 1.0;
    game.vm.globals_mut().parms = parms;
    game.run_as(player, game.vm.globals().client_connect)?;
    game.run(game.vm.globals().put_client_in_server)?;
    game.mail.mailbox_mut(Audience::One(client)).clear();
    // The newcomer learns this with the rest of the scoreboard.
    for other in game.state.clients.ids().filter(|&other| other != client) {
        let (others, player) = (Audience::One(other), client.slot());
        game.send(others, ServerMessage::PlayerName { player, name: name.as_bytes() });
        game.send(others, ServerMessage::PlayerColors { player, colors });
    }
    Ok(())
}
