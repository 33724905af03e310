//! What a player keeps of a game: saves and recordings, in the game's own folder.

use temblor_base::{IoError, Name, Printable};
use temblor_client::{Feed, Host};
use temblor_console::{Command, Var};
use temblor_server::{Arrival, ServerError};
use temblor_world::open_replaced;

use crate::director::Director;
use crate::listing::stem;
use crate::report::message;
use crate::session::PlayError;
use crate::{game, recent};

/// The save that is made as each level starts.
const AUTOSAVE: &[u8] = b"autosave";
const SAVE: &[u8] = b".sav";
const DEMO: &[u8] = b".dem";

type Outcome = Result<(), PlayError>;

impl Director {
    /// The path of a file that the player has named, with or without its extension.
    fn path_for(&mut self, host: &mut Host<'_, '_>, name: &[u8], extension: &[u8]) -> Option<Name> {
        host.console.count_slow_command();
        let name = stem(name, extension).unwrap_or(name);
        let path = Name::join(&[self.game.as_bytes(), b"/", name, extension]);
        let path = path.filter(|_| temblor_world::stays_inside(name));
        if path.is_none() {
            let name = Printable(name);
            self.complain(
                format_args!("\"{name}\" is too long, or leads out of the game's folder."),
                host,
            );
        }
        path
    }

    /// The same for a file to write. A folder that a mod had made could stand in a later file's way.
    fn new_path_for(
        &mut self,
        host: &mut Host<'_, '_>,
        name: &[u8],
        extension: &[u8],
    ) -> Option<Name> {
        let path = self.path_for(host, name, extension)?;
        if name.contains(&b'/') {
            self.complain(format_args!("{path} cannot be written: its name has a folder."), host);
            return None;
        }
        Some(path)
    }

    /// If there is nothing to save, a player who `has_asked` is told why.
    fn write_save(
        &mut self,
        host: &mut Host<'_, '_>,
        path: Name,
        has_asked: bool,
    ) -> Option<Result<(), IoError>> {
        let saved = if self.session.tower.is_running() {
            self.session.tower.save(host.assets, path).ok_or(message("The dead cannot save."))
        } else {
            self.session.server.save(host.assets, host.console, path).map_err(message)
        };
        match saved {
            Err(refusal) if has_asked => self.interface.announce(host.console, refusal),
            _ => return saved.ok(),
        }
        None
    }

    pub(crate) fn save(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        let Some(path) = self.new_path_for(host, command.word(1), SAVE) else { return Ok(()) };
        if self.is_level_over() {
            self.interface.announce(host.console, "You can't save once the level is over.");
            return Ok(());
        }
        match self.write_save(host, path, true) {
            None => {}
            Some(Err(error)) => {
                self.complain(format_args!("The game was not saved: {path} {error}."), host)
            }
            Some(Ok(())) => {
                writeln!(host.console, "Saved the game to {path}.");
                // A game's own checkpoint does not decide what Continue loads.
                if command.source() >= temblor_console::Source::Shortcut {
                    self.note_newest(host, command.word(1));
                }
            }
        }
        Ok(())
    }

    /// Saves a level that has just begun.
    pub(crate) fn autosave(&mut self, host: &mut Host<'_, '_>) {
        if core::mem::take(&mut self.session.is_fresh) && host.console.vars.is_on(Var::Autosave) {
            self.save_unasked(host, AUTOSAVE);
        }
    }

    /// Says whether the storage took a save, if there is anything to save. The player has not asked
    /// for it, so a failure does not stop the game.
    pub(crate) fn save_unasked(&mut self, host: &mut Host<'_, '_>, name: &[u8]) -> Option<bool> {
        let path = Name::join(&[self.game.as_bytes(), b"/", name, SAVE])?;
        if self.is_level_over() {
            self.session.server.note_level_over();
        }
        let written = self.write_save(host, path, false)?;
        match written {
            Ok(()) => self.note_newest(host, name),
            Err(error) => {
                self.interface.mention(host.console, format_args!("No autosave: {path} {error}."))
            }
        }
        Some(written.is_ok())
    }

    fn is_level_over(&self) -> bool {
        self.session.server.is_running() && self.session.client.is_in_interlude()
    }

    /// A level that only comes with starting the game replaces neither the autosave nor what
    /// "Continue" loads. A script that has turned `autosave` on has asked for that.
    pub(crate) fn spare_progress(&mut self, host: &mut Host<'_, '_>) {
        if self.preferences.is_starting() && !self.run.is_unattended {
            let (platform, game) = (&mut *host.assets.platform, self.game);
            let newest = recent::newest(platform, Some(game)).map(|[_, save]| save);
            let is_there = |save: Name| {
                let path = game::file_in(game, &[save.as_bytes(), SAVE]);
                open_replaced(platform, &path).map(|file| platform.close(file)).is_ok()
            };
            if newest.into_iter().chain([Name::truncated(AUTOSAVE)]).any(is_there) {
                self.session.is_fresh = false;
                self.rescue.note_unasked();
            }
        }
    }

    fn note_newest(&mut self, host: &mut Host<'_, '_>, name: &[u8]) {
        let name = Name::truncated(stem(name, SAVE).unwrap_or(name));
        if let Err(fault) = recent::note(host.assets.platform, self.game, name) {
            writeln!(host.console, "Continue will not find this save: temblor.recent {fault}.");
        }
    }

    /// A save that cannot begin to load leaves whatever was being played as it is.
    pub(crate) fn load(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        let Some(path) = self.path_for(host, command.word(1), SAVE) else { return Ok(()) };
        if self.is_tower() {
            self.load_tower(host, path);
            return Ok(());
        }
        match self.session.begin_saved_game(host, path) {
            Ok(()) => self.take_over(),
            Err(error @ ServerError::Save(..)) => self.complain(error, host),
            Err(error) => self.complain(format_args!("{path} cannot be loaded: {error}"), host),
        }
        Ok(())
    }

    pub(crate) fn record(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        let Some(path) = self.new_path_for(host, command.word(1), DEMO) else { return Ok(()) };
        let level = command.word(2);
        if !level.is_empty() {
            self.take_over();
            self.session.begin_level(host, level, Arrival::NewGame)?;
        } else if self.playlist.is_running {
            self.take_over();
            self.session.stop(host);
        } else if let Some(Feed::Demo | Feed::Timedemo) = self.session.demo_feed() {
            writeln!(host.console, "A demo cannot be recorded while one plays.");
            return Ok(());
        }
        let track = if command.word_count() > 3 { command.number(3) as i16 } else { -1 };
        self.session.begin_recording(host, path, track);
        self.watch_recording(host);
        Ok(())
    }

    pub(crate) fn stop_recording(&mut self, host: &mut Host<'_, '_>, _: &Command) -> Outcome {
        if self.session.end_recording(host.assets.platform, host.console).is_none() {
            writeln!(host.console, "Nothing is being recorded.");
        }
        Ok(())
    }

    /// Ends a recording that the storage has refused. The game goes on.
    pub(crate) fn watch_recording(&mut self, host: &mut Host<'_, '_>) {
        if self.session.recorder.has_failed()
            && let Some((path, Err(error))) = self.session.recorder.stop(host.assets.platform)
        {
            self.complain(Unfinished(path, error), host);
        }
    }
}

/// A recording could not be written.
pub(crate) struct Unfinished(pub(crate) Name, pub(crate) IoError);

impl core::fmt::Display for Unfinished {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "The recording has stopped: {} {}.", self.0, self.1)
    }
}
