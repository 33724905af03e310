//! `save` and `load`.

use temblor_base::{Name, Printable};
use temblor_client::Host;
use temblor_console::{Command, Source};
use temblor_games::stem;
use temblor_server::Restore;

use crate::director::{Director, Saves};
use crate::saves::{Checkpoints, Recovery, SAVE, SaveTarget, Saving, Unsaved};
use crate::session::Outcome;

/// The name of a file that a command has named, with or without its extension. A bad one is an error.
fn name_to_read(
    director: &mut Director,
    host: &mut Host<'_, '_>,
    name: &[u8],
    extension: &[u8],
) -> Option<Name> {
    host.console.count_slow_command();
    let name = stem(name, extension).unwrap_or(name);
    if name.len() + extension.len() > Name::CAPACITY || !temblor_storage::stays_inside(name) {
        let name = Printable(name);
        director.complain(
            format_args!("\"{name}\" is too long, or leads out of the game's folder."),
            host,
        );
        return None;
    }
    Name::new(name)
}

/// The same for a file to write. A folder that a mod had made could stand in a later file's way.
pub(super) fn name_to_write(
    director: &mut Director,
    host: &mut Host<'_, '_>,
    name: &[u8],
    extension: &[u8],
) -> Option<Name> {
    let name = name_to_read(director, host, name, extension)?;
    let fault = match name.as_bytes() {
        text if text.contains(&b'/') => "has a folder",
        // The menus would take it for another file.
        text if stem(text, extension).is_some() => "has its extension twice",
        _ => return Some(name),
    };
    let path = director.game.path(&[name.as_bytes(), extension]);
    director.complain(format_args!("{path} cannot be written: its name {fault}."), host);
    None
}

pub(super) fn save(director: &mut Director, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
    let (now, is_headless) = (director.input.ticks(), director.run.is_headless);
    let Saves { mut files, checkpoints, .. } = director.saves(host);
    if let Some(target) = checkpoints.target_of(&mut files, command, now, is_headless) {
        write(director, host, target);
    }
    Ok(())
}

fn write(director: &mut Director, host: &mut Host<'_, '_>, target: SaveTarget) {
    let Some(name) = name_to_write(director, host, target.command.word(1), SAVE) else { return };
    if director.play.is_level_over() {
        return director.interface.announce(host.console, "You can't save once the level is over.");
    }
    let Saves { mut files, .. } = director.saves(host);
    let path = files.path(name.as_bytes());
    match files.write(name.as_bytes(), target.placement, true) {
        Err(refusal) => director.interface.announce(host.console, refusal),
        Ok(Err(error)) => director.complain(Unsaved(path.label(), error), host),
        Ok(Ok(())) => {
            director.saving = Some(Saving::Game { name, target: Some(target), age: 0 });
            director.go_on_saving(host, false);
        }
    }
}

/// A save that cannot begin to load leaves whatever was being played as it is, and one that fails
/// later returns to it.
pub(super) fn load(director: &mut Director, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
    if director.play.is_shared() {
        writeln!(host.console, "Leave this game before you load another: others share it.");
        return Ok(());
    } else if !super::needs_player(director, host, command) || !director.go_on_saving(host, true) {
        return Ok(());
    }
    director.stop_hosting(&mut host.console.vars);
    let command = &Checkpoints::for_loading(&director.game, host.assets.platform, command);
    let Some(name) = name_to_read(director, host, command.word(1), SAVE) else { return Ok(()) };
    let part = if command.word(2) == b"start" { Restore::Inventory } else { Restore::Everything };
    let (source, now) = (command.source(), director.input.ticks());
    let Saves { mut files, resume, recovery, checkpoints } = director.saves(host);
    // A game that goes back to a checkpoint of its own is still the same game. Any other save that it
    // loads by itself ends the player's.
    let is_asked = source >= Source::Shortcut;
    let is_same_game = files.play.is_playing() && Checkpoints::is_games(name.as_bytes());
    if !is_asked && !is_same_game {
        resume.save(&mut files);
    }
    let fallback = match is_asked || checkpoints.admits_automatic_save(source, now) {
        true => Recovery::prepare_to_load(&mut files, resume, name),
        false => None,
    };
    let path = files.path(name.as_bytes());
    let Err(error) = files.begin_loading(name.as_bytes(), part) else {
        recovery.begin_loading(resume, fallback, is_asked.then_some(name));
        if !is_asked && !is_same_game {
            resume.begin_game();
            resume.note_unasked(&mut files, source);
        }
        director.take_over();
        return Ok(());
    };
    Recovery::discard(&mut files, fallback);
    if error.names_save() {
        director.complain(error, host);
    } else {
        director.complain(format_args!("{path} cannot be loaded: {error}"), host);
    }
    Ok(())
}
