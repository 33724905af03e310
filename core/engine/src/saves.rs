//! What a player keeps of a game: saves and recordings, in the game's own folder.

use core::fmt;

use temblor_base::{GamePath, IoError, Name, Path, Platform, Printable};
use temblor_client::{Feed, Host};
use temblor_console::{Command, Source};
use temblor_server::{Restore, ServerError};
use temblor_tower::Tower;

use crate::backups;
use crate::director::Director;
use crate::listing::stem;
use crate::own_file::exclusively;
use crate::recent::{self, Entry};
use crate::report::{Message, message};
use crate::retreat::{INTERRUPTED, Refuge};
use crate::session::PlayError;

const SAVE: &[u8] = b".sav";
const DEMO: &[u8] = b".dem";

type Outcome = Result<(), PlayError>;

pub(crate) fn save_path(game: Name, name: &[u8]) -> GamePath {
    GamePath::new(game, &[name, SAVE])
}

impl Director {
    /// The name of a file that the player has named, with or without its extension.
    fn name_for(&mut self, host: &mut Host<'_, '_>, name: &[u8], extension: &[u8]) -> Option<Name> {
        host.console.count_slow_command();
        let name = stem(name, extension).unwrap_or(name);
        if name.len() + extension.len() > Name::CAPACITY || !temblor_storage::stays_inside(name) {
            let name = Printable(name);
            self.complain(
                format_args!("\"{name}\" is too long, or leads out of the game's folder."),
                host,
            );
            return None;
        }
        Name::new(name)
    }

    /// The same for a file to write. A folder that a mod had made could stand in a later file's way.
    fn new_name_for(
        &mut self,
        host: &mut Host<'_, '_>,
        name: &[u8],
        extension: &[u8],
    ) -> Option<Name> {
        let name = self.name_for(host, name, extension)?;
        if name.as_bytes().contains(&b'/') {
            let path = GamePath::new(self.game, &[name.as_bytes(), extension]);
            self.complain(format_args!("{path} cannot be written: its name has a folder."), host);
            return None;
        }
        Some(name)
    }

    /// Gives what the storage says, or else why there is nothing to save.
    #[expect(clippy::result_large_err, reason = "there is no heap")]
    pub(crate) fn write_save(
        &mut self,
        host: &mut Host<'_, '_>,
        path: &[u8],
    ) -> Result<Result<(), IoError>, Message> {
        if self.session.tower.is_running() {
            return self
                .session
                .tower
                .save(host.assets, path)
                .ok_or(message("The dead cannot save."));
        }
        if self.is_level_over() {
            self.session.server.note_level_over();
        }
        self.session.server.save(host.assets, host.console, path).map_err(message)
    }

    pub(crate) fn save(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        let Some(name) = self.new_name_for(host, command.word(1), SAVE) else { return Ok(()) };
        if self.is_level_over() {
            self.interface.announce(host.console, "You can't save once the level is over.");
            return Ok(());
        }
        let path = save_path(self.game, name.as_bytes());
        match self.write_save(host, &path) {
            Err(refusal) => self.interface.announce(host.console, refusal),
            Ok(Err(error)) => self.complain(Unsaved(path.label(), error), host),
            Ok(Ok(())) => {
                writeln!(host.console, "Saved the game to {path}.");
                // A game's own checkpoint does not decide what Continue loads.
                if command.source() >= Source::Shortcut {
                    self.note_newest(host, name);
                }
            }
        }
        Ok(())
    }

    fn is_level_over(&self) -> bool {
        self.session.server.is_running() && self.session.client.is_in_interlude()
    }

    pub(crate) fn note_newest(&mut self, host: &mut Host<'_, '_>, save: Name) {
        self.rescue.note_saved(save);
        let entry = Entry { game: self.game, save, pack: self.pack };
        if let Err(fault) = exclusively(host.assets.platform, |it| recent::note(it, entry)) {
            writeln!(host.console, "Continue will not find this save: temblor.recent {fault}.");
        }
    }

    /// A save that cannot begin to load leaves whatever was being played as it is, and one that fails
    /// later returns to it.
    pub(crate) fn load(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        let Some(name) = self.name_for(host, command.word(1), SAVE) else { return Ok(()) };
        let path = save_path(self.game, name.as_bytes());
        let part =
            if command.word(2) == b"start" { Restore::Inventory } else { Restore::Everything };
        let refuge = if name.is(INTERRUPTED) {
            self.session.server.is_running().then_some(Refuge::LevelStart)
        } else if self.session.is_playing() && self.may_have_save(host, name.as_bytes()) {
            self.make_refuge(host)
        } else {
            None
        };
        let was_playing = self.session.is_playing();
        let Err(error) = self.begin_saved(host, path, part) else {
            self.take_over();
            // A game that goes back to a checkpoint of its own is still the same game.
            let is_asked = command.source() >= Source::Shortcut;
            self.set_out(refuge, is_asked.then_some(name));
            if !is_asked && !was_playing {
                self.spare_progress(host, command.source());
            }
            return Ok(());
        };
        self.drop_refuge(host, refuge);
        match error {
            PlayError::Server(ServerError::Save(..)) | PlayError::Tower(_) => {
                self.complain(error, host)
            }
            _ => self.complain(format_args!("{path} cannot be loaded: {error}"), host),
        }
        Ok(())
    }

    /// After an error, whatever was being played goes on.
    pub(crate) fn begin_saved(
        &mut self,
        host: &mut Host<'_, '_>,
        path: GamePath,
        part: Restore,
    ) -> Outcome {
        if !self.is_tower() {
            return self.session.begin_saved_game(host, path, part);
        }
        Tower::check_save(host.assets, path).map_err(PlayError::Tower)?;
        self.session.stop(host);
        self.session.tower.begin_saved(path);
        Ok(())
    }

    pub(crate) fn record(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        let Some(name) = self.new_name_for(host, command.word(1), DEMO) else { return Ok(()) };
        let level = command.word(2);
        if !level.is_empty() {
            if !self.begin_new_game(host, level, command.source())? {
                return Ok(());
            }
        } else if self.playlist.is_running {
            self.take_over();
            self.session.stop(host);
        } else if let Some(Feed::Demo | Feed::Timedemo) = self.session.demo_feed() {
            writeln!(host.console, "A demo cannot be recorded while one plays.");
            return Ok(());
        }
        let track = if command.word_count() > 3 { command.number(3) as i16 } else { -1 };
        let (path, session) =
            (GamePath::new(self.game, &[name.as_bytes(), DEMO]), &mut self.session);
        session.end_recording(host.assets.platform, host.console);
        let start =
            &mut |platform: &mut dyn Platform| session.recorder.start(platform, path, track);
        match backups::create_keeping(host.assets.platform, Path::Data(&path), start) {
            Err(error) => self.complain(Unfinished(path, error), host),
            Ok(kept) => {
                if let Some(kept) = kept {
                    writeln!(host.console, "The earlier {path} is now {}.", Name::tail(&kept));
                }
                writeln!(host.console, "Recording to {path}.");
                session.record_level_so_far(host);
                self.watch_recording(host);
            }
        }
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

/// A save could not be written.
#[derive(Clone, Copy)]
pub(crate) struct Unsaved(pub(crate) Name, pub(crate) IoError);

impl fmt::Display for Unsaved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The game was not saved: {} {}.", self.0, self.1)
    }
}

/// A recording could not be written.
pub(crate) struct Unfinished(pub(crate) GamePath, pub(crate) IoError);

impl fmt::Display for Unfinished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The recording has stopped: {} {}.", self.0, self.1)
    }
}
