//! The way back to a game that an error has ended.
//!
//! Loading overwrites the level in progress, so what could bring that back is settled first: a
//! save, or failing that the level's start, which needs no storage.

use core::fmt;

use temblor_base::Name;
use temblor_server::{Arrival, Restore};

use super::{Placement, ResumeSave, SaveFiles};

/// The save that holds a game while another loads. It stays only if neither could be loaded.
const INTERRUPTED: &[u8] = b"auto~interrupted";
/// The ticks of play after which a fault in the game's code is taken to be behind it.
const PROBATION_TICKS: u32 = 5 * 60;

/// Where the player can be brought back to. It reads on from an error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fallback {
    /// To [`INTERRUPTED`].
    Save,
    LevelStart,
}

impl fmt::Display for Fallback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Save => "The game goes on from where you were.",
            Self::LevelStart => "You are back at the start of your level, with your things.",
        })
    }
}

/// What to go back to if the game that is loading or running fails.
pub(crate) struct Recovery {
    /// Where to go if what is loading fails.
    fallback: Option<Fallback>,
    /// The player's save that is loading.
    pub(crate) save: Option<Name>,
    /// Whether it is [`INTERRUPTED`] that is loading.
    is_returning: bool,
    /// The last fallback from a fault in the game's code, and the ticks that have been played since.
    probation: Option<(Fallback, u32)>,
}

impl Recovery {
    pub(crate) const fn new() -> Self {
        Self { fallback: None, save: None, is_returning: false, probation: None }
    }

    pub(crate) fn count_tick(&mut self) {
        self.probation.take_if(|(_, ticks)| {
            *ticks += 1;
            *ticks >= PROBATION_TICKS
        });
    }

    pub(crate) fn forget_faults(&mut self) {
        self.probation = None;
    }

    /// Makes the fallback that is needed before a save is loaded over the game in progress.
    pub(crate) fn prepare_to_load(
        files: &mut SaveFiles<'_, '_, '_>,
        resume: &ResumeSave,
        save: Name,
    ) -> Option<Fallback> {
        if save.is(INTERRUPTED) {
            files.play.quake.server.is_running().then_some(Fallback::LevelStart)
        } else if files.play.is_playing() && files.may_exist(save.as_bytes()) {
            Self::prepare(files, resume)
        } else {
            None
        }
    }

    /// Makes the best fallback that there can be for the game in progress. A script has none, since an
    /// error ends its run.
    fn prepare(files: &mut SaveFiles<'_, '_, '_>, resume: &ResumeSave) -> Option<Fallback> {
        if files.is_unattended || resume.is_intro() {
            return None;
        }
        let written = files.write(INTERRUPTED, Placement::Replace, false).ok()?;
        Some(if written.is_ok() { Fallback::Save } else { Fallback::LevelStart })
    }

    /// Clears away a fallback that is no longer needed.
    pub(crate) fn discard(files: &mut SaveFiles<'_, '_, '_>, fallback: Option<Fallback>) {
        if fallback == Some(Fallback::Save) {
            files.remove(INTERRUPTED);
        }
    }

    /// Notes that something has begun to load, which is a `save` of the player's or else a level.
    pub(crate) fn begin_loading(
        &mut self,
        resume: &mut ResumeSave,
        fallback: Option<Fallback>,
        save: Option<Name>,
    ) {
        *self = Self { fallback, save, is_returning: false, ..*self };
        resume.set_unsaved(false);
    }

    /// Does what is due once loading is over, which includes the autosave.
    pub(crate) fn finish_loading(
        &mut self,
        files: &mut SaveFiles<'_, '_, '_>,
        resume: &mut ResumeSave,
    ) {
        let mut fallback = self.fallback.take();
        if core::mem::take(&mut self.is_returning) {
            resume.set_unsaved(true);
            fallback = Some(Fallback::Save);
        }
        Self::discard(files, fallback);
        if let Some(save) = self.save.take() {
            resume.note_loaded(save);
            self.forget_faults();
        }
        resume.save_arrival(files);
    }

    /// Ends what has failed, and starts on the way back to the player's game if there is one.
    pub(crate) fn fall_back(
        &mut self,
        files: &mut SaveFiles<'_, '_, '_>,
        resume: &mut ResumeSave,
    ) -> Option<Fallback> {
        let fallback = self.fallback;
        if !files.is_unattended && !files.play.is_loading() && files.play.quake.server.revive() {
            let fallback = self.outlive_fault(files, resume);
            self.probation = fallback.map(|fallback| (fallback, 0));
            if fallback.is_none() {
                files.play.stop(files.host);
            }
            return fallback;
        }
        // The fault is in the picture or the sound, unless nothing has been played.
        resume.save(files);
        files.play.stop(files.host);
        self.begin_loading(resume, None, None);
        match fallback.filter(|_| !files.is_unattended)? {
            Fallback::Save if self.return_to_save(files, resume) => fallback,
            _ => files
                .play
                .begin_way_back(files.host, files.game.rules())
                .then_some(Fallback::LevelStart),
        }
    }

    /// The game's code has been cut off. Loading a save of it clears that away, and gives a full table
    /// more room. If the fault comes straight back, it is the turn of the level's start.
    fn outlive_fault(
        &mut self,
        files: &mut SaveFiles<'_, '_, '_>,
        resume: &mut ResumeSave,
    ) -> Option<Fallback> {
        let tried = self.probation.map(|(fallback, _)| fallback);
        if tried == Some(Fallback::LevelStart) || resume.is_intro() {
            return None;
        }
        if tried.is_none() {
            // If the fault stays, this is all that will be left of the level.
            resume.save(files);
        }
        if tried.is_none()
            && Self::prepare(files, resume) == Some(Fallback::Save)
            && self.return_to_save(files, resume)
        {
            return Some(Fallback::Save);
        }
        self.begin_loading(resume, None, None);
        let SaveFiles { play, host, .. } = files;
        let here = play.quake.server.level_name();
        let has_packed = play.quake.server.can_save(host.assets, host.console)
            && play.begin_level(host, here.as_bytes(), Arrival::NextLevel).is_ok();
        if !has_packed {
            play.quake.server.revive();
            play.begin_level(host, here.as_bytes(), Arrival::Again).ok()?;
        }
        Some(Fallback::LevelStart)
    }

    fn return_to_save(
        &mut self,
        files: &mut SaveFiles<'_, '_, '_>,
        resume: &mut ResumeSave,
    ) -> bool {
        let has_begun = files.begin_loading(INTERRUPTED, Restore::Everything).is_ok();
        self.begin_loading(resume, has_begun.then_some(Fallback::LevelStart), None);
        self.is_returning = has_begun;
        has_begun
    }
}
