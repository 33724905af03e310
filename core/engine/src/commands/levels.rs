//! The commands that start and end levels.

use temblor_base::Printable;
use temblor_client::Host;
use temblor_console::{Command, Source};
use temblor_games::stem;
use temblor_protocol::ClientMessage;
use temblor_server::{Arrival, Server};

use crate::director::Director;
use crate::saves::Fallback;
use crate::session::{Outcome, PlayError};
use crate::startup::LastRequest;

/// The level that a command names, which may be written as its file is.
fn level_named(command: &Command) -> &[u8] {
    stem(command.word(1), b".bsp").unwrap_or(command.word(1))
}

pub(super) fn map(director: &mut Director, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
    if !director.startup.has_other_goal() {
        begin_new_game(director, host, level_named(command), command.source())?;
    }
    Ok(())
}

/// Says whether it has begun.
pub(super) fn begin_new_game(
    director: &mut Director,
    host: &mut Host<'_, '_>,
    level: &[u8],
    source: Source,
) -> Result<bool, PlayError> {
    director.take_over();
    if director.play.is_playing() {
        Server::find_level(host.assets, level)?;
    }
    if !director.leave_game(host) {
        return Ok(false);
    }
    director.play.begin_level(host, level, Arrival::NewGame)?;
    director.recovery.begin_loading(&mut director.resume, None, None);
    director.note_new_game(host, source);
    Ok(true)
}

/// For a game's start-up: a new game as its manifest starts one, or else on a level, unless the command
/// line or the launcher has chosen something.
pub(super) fn start_map(
    director: &mut Director,
    host: &mut Host<'_, '_>,
    command: &Command,
) -> Outcome {
    match director.game.manifest.new_game() {
        _ if director.startup.last_request != LastRequest::None
            || director.interface.is_menu_open() => {}
        Some((commands, maker)) => {
            host.console.insert_by(command.source().min(maker), commands.as_bytes())
        }
        None if command.word_count() > 1 => map(director, host, command)?,
        None => writeln!(host.console, "This game needs a level: startmap LEVEL"),
    }
    Ok(())
}

pub(super) fn change_level(
    director: &mut Director,
    host: &mut Host<'_, '_>,
    command: &Command,
) -> Outcome {
    if !needs_level(director, host, command) {
        return Ok(());
    }
    let Director { play, interface, recovery, resume, .. } = director;
    match play.begin_level(host, level_named(command), Arrival::NextLevel) {
        Err(error) if error.is_missing() => {
            let here = play.quake.server.level_name();
            let text =
                format_args!("{error} You are back at the start of {here}, with all that you had.");
            interface.announce(host.console, text);
            play.begin_level(host, here.as_bytes(), Arrival::NextLevel)?;
        }
        begun => begun?,
    }
    recovery.begin_loading(resume, Some(Fallback::LevelStart), None);
    if !director.checkpoints.admits_automatic_save(command.source(), director.input.ticks()) {
        director.play.take_arrival();
    }
    Ok(())
}

pub(super) fn restart(
    director: &mut Director,
    host: &mut Host<'_, '_>,
    command: &Command,
) -> Outcome {
    let here = director.play.quake.server.level_name();
    if needs_level(director, host, command) {
        director.play.begin_level(host, here.as_bytes(), Arrival::Again)?;
        director.recovery.begin_loading(&mut director.resume, None, None);
    }
    Ok(())
}

pub(super) fn forward(
    director: &mut Director,
    host: &mut Host<'_, '_>,
    command: &Command,
) -> Outcome {
    if director.play.remote().is_some() || needs_level(director, host, command) {
        director.play.quake.client.say(ClientMessage::Command(&command.joined_from(1)));
    }
    Ok(())
}

pub(super) fn disconnect(director: &mut Director, host: &mut Host<'_, '_>, _: &Command) -> Outcome {
    if director.leave_game(host) {
        director.take_over();
        director.stop_hosting(&mut host.console.vars);
        director.play.stop(host);
    }
    Ok(())
}

/// Says whether a level is running, and warns if not.
fn needs_level(director: &Director, host: &mut Host<'_, '_>, command: &Command) -> bool {
    let is_running = director.play.quake.server.is_running();
    if !is_running {
        writeln!(host.console, "\"{}\" needs a game in progress.", Printable(command.name()));
    }
    is_running
}
