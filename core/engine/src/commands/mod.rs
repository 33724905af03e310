//! The console commands that the engine runs itself.

mod configs;
mod demos;
mod levels;
mod network;
mod saves;

use temblor_base::text::Grouped;
use temblor_base::{Name, Printable};
use temblor_client::Host;
use temblor_console::{Command, Row, Source, commands};
use temblor_games::{FolderScan, GameError, built_in, is_folder_name};

use crate::director::Director;
use crate::saves::consent;
use crate::session::Outcome;
use crate::{VERSION, manual};

pub(crate) type Handler = fn(&mut Director, &mut Host<'_, '_>, &Command) -> Outcome;

pub(crate) const COMMANDS: &[Row<Handler>] = commands! {
    "map LEVEL" QuakeC "Starts a new game on a level" => levels::map,
    "startmap [LEVEL]" QuakeC "Starts a new game, unless something else has been asked for" => levels::start_map,
    "changelevel LEVEL" QuakeC "Goes on to a level, with all that the player has" => levels::change_level,
    "restart" QuakeC "Starts this level again" => levels::restart,
    "save SAVE" QuakeC "Saves the game in the game's folder" => saves::save,
    "load SAVE [start]" QuakeC "Goes back to a saved game, or to the start of its level with its things" => saves::load,
    "record NAME [LEVEL] [TRACK]" Shortcut "Records a demo, from now or from the start of a level" => demos::record,
    "stop" Shortcut "Ends the recording" => demos::stop_recording,
    "disconnect" QuakeC "Ends the level or the demo, or leaves another machine's game" => levels::disconnect,
    "connect HOST[:PORT]" Script "Joins another machine's game" => network::connect,
    "slist" Script "Lists the games nearby" => network::list_games,
    "ban [ADDRESS|off] [MASK]" Script "Keeps an address, or a range of them, from joining" => network::ban,
    "net_stats" QuakeC "Counts what has been sent and received" => network::show_traffic,
    "stopdemo" QuakeC "Ends the demo" => demos::stop,
    "playdemo DEMO" QuakeC "Plays a demo" => demos::play,
    "timedemo DEMO" Config "Plays a demo as fast as it can be drawn, and times it" => demos::time,
    "benchmark [all]" Script "Times the game's demos, or else a built-in game, and writes a report. With all, the built-in games follow" => demos::benchmark,
    "startdemos [DEMO...]" QuakeC "Names the demos that play while nobody does" => demos::start_playlist,
    "demos" QuakeC "Goes back to those demos" => demos::resume_playlist,
    "exec CONFIG" QuakeC "Runs the commands in a file" => configs::exec,
    "stuffcmds" Config "Runs the command line's commands" => configs::run_command_line,
    "cmd COMMAND" QuakeC "Sends a command to the server" => levels::forward,
    "resetcfg" Script "Forgets this game's options and bindings" => configs::reset,
    "game [GAME]" Config "Names this game; the player can change to another game's folder" => change_game,
    "screenshot" Shortcut "Writes a PNG file into the game's folder" => screenshot,
    "help [TOPIC]" QuakeC "Explains a command or a variable; alone, outside the console, shows the help pages" => help,
    "cmdlist [PREFIX]" QuakeC "Lists commands" => list_commands,
    "memory" QuakeC "Shows how the memory is shared out" => memory,
    "version" QuakeC "Shows Temblor's version" => version,
    "quit" QuakeC "Leaves Temblor" => quit,
};

/// Whether there is a game of some name to change to.
pub(crate) fn has_game(name: Name, host: &mut Host<'_, '_>) -> bool {
    let platform = &mut *host.assets.platform;
    built_in::named(name).is_some()
        || is_folder_name(name.as_bytes()) && {
            let scan = FolderScan::of(platform, name.as_bytes());
            scan.looks_like_a_game() || scan.obstacle(platform, name).is_some()
        }
}

/// Says whether this is no dedicated server, and warns if it is.
fn needs_player(director: &Director, host: &mut Host<'_, '_>, command: &Command) -> bool {
    let is_dedicated = director.play.quake.server.is_dedicated();
    if is_dedicated {
        writeln!(
            host.console,
            "A dedicated server has no player for {}.",
            Printable(command.name())
        );
    }
    !is_dedicated
}

fn change_game(director: &mut Director, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
    let (name, game) = (Name::truncated(command.word(1)), &director.game);

    if name.is_empty() || (name == game.folder && !game.is_launcher) {
        writeln!(host.console, "The game is {}.", game.folder);
    } else if !command.source().is_players() {
        writeln!(host.console, "{} may not change the game.", command.source());
    } else if has_game(name, host) {
        director.leave_for(name, b"", host);
    } else {
        director.complain(GameError::NoFolder(name), host);
    }
    Ok(())
}

fn memory(_: &mut Director, host: &mut Host<'_, '_>, _: &Command) -> Outcome {
    let memory = &host.assets.library.memory;
    let free = memory.size() - memory.taken() + memory.spare();
    let [size, taken, spare, free, cached] =
        [memory.size(), memory.taken(), memory.spare(), free, memory.cached_bytes()].map(Grouped);
    writeln!(host.console, "Of {size} bytes, the game and the level keep {taken}.");
    writeln!(
        host.console,
        "{free} are free, counting {spare} of those that are kept for more entities."
    );
    writeln!(host.console, "The cache has {cached}.");
    Ok(())
}

fn screenshot(director: &mut Director, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
    if !director.run.draws {
        writeln!(host.console, "There is no picture with --no-draw.");
    } else if consent(host.console, command) {
        director.screenshots.request(director.game.folder);
    }
    Ok(())
}

fn help(director: &mut Director, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
    let (interface, situation) = director.ui();
    if command.word_count() > 1 {
        manual::explain(command.word(1), host.console);
    } else if interface.shows_console() {
        manual::list(b"", host.console);
    } else {
        interface.open_help(host, &situation);
    }
    Ok(())
}

fn list_commands(_: &mut Director, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
    manual::list(command.word(1), host.console);
    Ok(())
}

fn version(_: &mut Director, host: &mut Host<'_, '_>, _: &Command) -> Outcome {
    writeln!(host.console, "Temblor {VERSION}");
    Ok(())
}

/// A key can be pressed by accident, and a game can ask at any time, so then the player is asked.
fn quit(director: &mut Director, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
    let is_meant = director.run.is_unattended
        || (director.startup.is_running() && command.source() >= Source::Config)
        || (director.interface.shows_console() && command.source().is_players());
    if !is_meant {
        let (interface, situation) = director.ui();
        interface.ask_to_quit(host, &situation);
    } else if director.leave_game(host) {
        director.run.quit();
    }
    Ok(())
}
