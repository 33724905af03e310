//! Every crate's table of commands as one list, and the running of a command from its row.

use temblor_client::Host;
use temblor_console::{Command, Row};

use crate::commands;
use crate::director::Director;
use crate::session::{NATIVE_COMMANDS, NATIVE_SESSION_COMMANDS, Outcome, Play};
use crate::startup::LastRequest;
use temblor_console::Source;
use temblor_protocol::ClientMessage;

/// What carries a command out.
#[derive(Clone, Copy)]
pub(crate) enum Handler {
    Engine(commands::Handler),
    Interface(temblor_ui::Handler),
    Console(temblor_console::Handler),
    Button(temblor_client::Action),
    Client(temblor_client::Handler),
    Sound(temblor_sound::Handler),
    /// The session, which first has to open its game's memory.
    Session,
}

/// A table's rows by number.
type Table = fn(usize) -> Option<Row<Handler>>;

/// Each table, under its heading in the manual.
pub(crate) const TABLES: [(&str, Table); 8] = [
    ("Games, levels and demos", |at| Some(commands::COMMANDS.get(at)?.map(Handler::Engine))),
    ("Menus", |at| Some(temblor_ui::COMMANDS.get(at)?.map(Handler::Interface))),
    ("Configs", |at| Some(temblor_console::COMMANDS.get(at)?.map(Handler::Console))),
    ("Buttons", |at| Some(temblor_client::BUTTONS.get(at)?.map(Handler::Button))),
    ("The view", |at| Some(temblor_client::COMMANDS.get(at)?.map(Handler::Client))),
    ("Sound", |at| Some(temblor_sound::COMMANDS.get(at)?.map(Handler::Sound))),
    ("In a level", |at| Some(temblor_server::COMMANDS.get(at)?.map(|_| Handler::Session))),
    ("In a built-in game", |at| match at.checked_sub(NATIVE_COMMANDS.len()) {
        None => Some(NATIVE_COMMANDS[at].map(Handler::Engine)),
        Some(at) => Some(NATIVE_SESSION_COMMANDS.get(at)?.map(|_| Handler::Session)),
    }),
];

/// Every command's row.
pub(crate) fn rows() -> impl Iterator<Item = Row<Handler>> {
    TABLES.iter().flat_map(|(_, table)| (0..).map_while(table))
}

/// The row of the command that a word names.
#[inline(never)]
pub(crate) fn find(name: &[u8]) -> Option<Row<Handler>> {
    rows().find(|row| row.is_named(name))
}

/// Runs a command, if its source may. A word that has no row is one that the game's HUD has added, an
/// alias or a variable.
pub(crate) fn run(director: &mut Director, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
    let client = &mut director.play.quake.client;
    let Some(row) = find(command.name()) else {
        if !client.script_command(command, host) {
            host.console.run(command);
        }
        return Ok(());
    };
    match row.handler {
        // A game that has been joined may choose its guest's team, and let go of a button.
        Handler::Session
            if command.is("color")
                && command.source() == Source::Remote
                && director.play.remote().is_some() =>
        {
            director.play.quake.client.say(ClientMessage::Command(command.line()))
        }
        Handler::Button(_)
            if !command.name().starts_with(b"-") && !row.admits(command, host.console) => {}
        Handler::Button(action) => {
            director.play.hold(action, director.game.rules(), command, host.console)
        }
        _ if !row.admits(command, host.console) => {}
        Handler::Engine(run) => run(director, host, command)?,
        Handler::Interface(handler) => {
            let (interface, situation) = director.ui();
            handler.run(interface, command, host, &situation);
        }
        Handler::Console(run) => run(host.console, command),
        Handler::Client(_) if director.play.takes_impulse(command) => {}
        Handler::Client(run) => run(&mut director.play.quake.client, command, host.console),
        Handler::Sound(run) => run(host.mixer, command, host.assets, host.console),
        Handler::Session => run_in_session(director, host, command)?,
    }
    Ok(())
}

/// A command for a game that start-up has yet to begin starts that, and runs once it has loaded.
fn run_in_session(director: &mut Director, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
    let Director { game, play, startup, .. } = director;
    let is_early = startup.is_running() && startup.last_request == LastRequest::None;
    match game.manifest.new_game() {
        _ if play.command(host, game.rules(), command)? => {}
        Some((commands, maker)) if is_early => {
            host.console.insert_by(command.source(), command.line());
            host.console.insert_by(command.source().min(maker), commands.as_bytes());
        }
        _ => Play::refuse(host, command),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_has_two_rows() {
        for row in rows() {
            assert_eq!(rows().filter(|it| it.is_named(row.name())).count(), 1, "{}", row.usage);
        }
    }
}
