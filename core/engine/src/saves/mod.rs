//! Saved games. [`SaveFiles`] writes and loads them, and three policies decide when: [`ResumeSave`] for
//! the automatic ones, [`Recovery`] for the way back after an error, and [`Checkpoints`] for a game's own.

mod checkpoints;
mod recovery;
mod resume;
mod saving;

use core::fmt;

use temblor_base::{GamePath, IoError, Name, Path};
use temblor_client::Host;
use temblor_games::own_file::{Fault, exclusively};
use temblor_games::recent::{self, Entry};
use temblor_games::{Game, save_path};
use temblor_server::Restore;
use temblor_storage::Destination;
use temblor_ui::{Interface, Message, message};

use crate::backups;
use crate::session::{Outcome, Play};
pub(crate) use checkpoints::{Checkpoints, SaveTarget, consent};
pub(crate) use recovery::{Fallback, Recovery};
pub(crate) use resume::ResumeSave;
pub(crate) use saving::Saving;

/// The extensions of a save and of a demo.
pub(crate) const SAVE: &[u8] = b".sav";
pub(crate) const DEMO: &[u8] = b".dem";
/// Starts the names of the saves that the engine keeps for itself, which no command can write.
const ENGINE_PREFIX: &[u8] = b"auto~";
/// Where a save waits until it is known to be whole, before it displaces others. No list shows it.
const PENDING: &[u8] = b".new";

/// What becomes of the file that a save is written over.
#[derive(Clone, Copy)]
pub(crate) enum Placement<'a> {
    Replace,
    /// These saves become backups.
    Displace(&'a [&'a [u8]]),
    /// It stays unless the new one is within so many MiB.
    ReplaceIfUnder(u32),
}

/// The saves in a game's folder, and the session that they are written from and loaded into.
pub(crate) struct SaveFiles<'s, 'h, 'a> {
    pub(crate) game: &'s Game,
    pub(crate) play: &'s mut Play,
    pub(crate) host: &'s mut Host<'h, 'a>,
    /// Where the player is told of saves that they have not asked for.
    pub(crate) interface: &'s mut Interface,
    /// Where a write that [may lag](Destination::may_lag) must be noted.
    pub(crate) saving: &'s mut Option<Saving>,
    /// Whether a script is in charge, for which an error ends the run.
    pub(crate) is_unattended: bool,
}

impl SaveFiles<'_, '_, '_> {
    pub(crate) fn path(&self, name: &[u8]) -> GamePath {
        save_path(self.game.folder, name)
    }

    /// Whether there is such a save, or the storage will not say.
    fn may_exist(&mut self, name: &[u8]) -> bool {
        let path = self.path(name);
        backups::len_of(self.host.assets.platform, Path::Data(&path)) != Ok(None)
    }

    /// Gives what the storage says, or else why there is nothing to save. `may_lag` is as in a
    /// [`Destination`], but a save that displaces others is always waited for.
    #[expect(clippy::result_large_err, reason = "there is no heap")]
    pub(crate) fn write(
        &mut self,
        name: &[u8],
        placement: Placement<'_>,
        may_lag: bool,
    ) -> Result<Result<(), IoError>, Message> {
        let path = self.path(name);
        let file = Destination { may_lag, ..Destination::new(&path) };
        match placement {
            Placement::Replace => self.play.save(self.host, file),
            Placement::ReplaceIfUnder(mib) => {
                match self
                    .play
                    .save(self.host, Destination { max_len: (mib as usize) << 20, ..file })?
                {
                    Err(IoError::TooLong) => {
                        Err(message(format_args!("No checkpoint: it is over {mib} MiB.")))
                    }
                    written => Ok(written),
                }
            }
            Placement::Displace(names) => {
                let pending = self.path(PENDING);
                let written = self.play.save(self.host, Destination::new(&pending))?;
                let (game, platform) = (self.game.folder, &mut *self.host.assets.platform);
                let placed = written.and_then(|()| {
                    names
                        .iter()
                        .try_for_each(|it| backups::rotate(platform, &save_path(game, it)))?;
                    platform.rename(Path::Data(&pending), Path::Data(&path))
                });
                Ok(placed.inspect_err(|_| self.remove(PENDING)))
            }
        }
    }

    /// After an error, whatever was being played goes on.
    pub(crate) fn begin_loading(&mut self, name: &[u8], part: Restore) -> Outcome {
        let path = self.path(name);
        self.play.begin_saved(self.host, self.game.rules(), path, part)
    }

    fn remove(&mut self, name: &[u8]) {
        let path = self.path(name);
        self.host.assets.platform.remove(Path::Data(&path)).ok();
    }

    /// Makes a save the one that "Continue" loads.
    fn make_newest(&mut self, save: Name, may_lag: bool) {
        let entry = Entry { game: self.game.folder, save, pack: self.game.pack };
        if let Err(fault) =
            exclusively(self.host.assets.platform, |it| recent::note(it, entry, may_lag))
        {
            self.tell_unnoted(fault);
        }
    }

    fn tell_unnoted(&mut self, fault: Fault) {
        writeln!(self.host.console, "Continue will not find this save: temblor.recent {fault}.");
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
