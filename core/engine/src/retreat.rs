//! The way back to a game that an error has ended.
//!
//! Loading overwrites the level in progress, so what could bring that back is settled first: a
//! save, or failing that the level's start, which needs no storage.

use core::fmt;

use temblor_base::{Name, Path};
use temblor_client::Host;
use temblor_server::{Arrival, Restore};

use crate::director::Director;
use crate::saves::save_path;

/// The save that holds a game while another loads. It stays only if neither could be loaded.
pub(crate) const INTERRUPTED: &[u8] = b"interrupted";
/// The ticks of play after which a fault in the game's code is taken to be behind it.
const PROBATION_TICKS: u32 = 5 * 60;

/// Where the player can be brought back to. It reads on from an error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Refuge {
    /// To [`INTERRUPTED`].
    Save,
    LevelStart,
}

impl fmt::Display for Refuge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Save => "The game goes on from where you were.",
            Self::LevelStart => "You are back at the start of your level, with your things.",
        })
    }
}

pub(crate) struct Retreat {
    /// Where to go if what is loading fails.
    refuge: Option<Refuge>,
    /// The player's save that is loading.
    pub(crate) save: Option<Name>,
    /// Whether it is [`INTERRUPTED`] that is loading.
    is_returning: bool,
    /// The last refuge from a fault in the game's code, and the ticks that have been played since.
    probation: Option<(Refuge, u32)>,
}

impl Retreat {
    pub(crate) const fn new() -> Self {
        Self { refuge: None, save: None, is_returning: false, probation: None }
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
}

impl Director {
    /// Makes the best refuge that there can be for the game in progress. A script has none, since an
    /// error ends its run.
    pub(crate) fn make_refuge(&mut self, host: &mut Host<'_, '_>) -> Option<Refuge> {
        if self.run.is_unattended || self.rescue.is_intro() {
            return None;
        }
        let written = self.write_save(host, &save_path(self.game, INTERRUPTED)).ok()?;
        Some(if written.is_ok() { Refuge::Save } else { Refuge::LevelStart })
    }

    pub(crate) fn drop_refuge(&mut self, host: &mut Host<'_, '_>, refuge: Option<Refuge>) {
        if refuge == Some(Refuge::Save) {
            host.assets.platform.remove(Path::Data(&save_path(self.game, INTERRUPTED))).ok();
        }
    }

    /// Notes that something has begun to load, which is a `save` of the player's or else a level.
    pub(crate) fn set_out(&mut self, refuge: Option<Refuge>, save: Option<Name>) {
        self.retreat = Retreat { refuge, save, is_returning: false, ..self.retreat };
        self.rescue.set_unsaved(false);
    }

    /// Does what is due once loading is over.
    pub(crate) fn autosave(&mut self, host: &mut Host<'_, '_>) {
        let refuge = self.retreat.refuge.take();
        if core::mem::take(&mut self.retreat.is_returning) {
            self.rescue.set_unsaved(true);
            self.drop_refuge(host, Some(Refuge::Save));
        } else {
            self.drop_refuge(host, refuge);
        }
        if let Some(save) = self.retreat.save.take() {
            self.rescue.note_loaded(save);
            self.retreat.forget_faults();
        }
        self.save_fresh_level(host);
    }

    /// Ends what has failed, and starts on the way back to the player's game if there is one.
    pub(crate) fn fall_back(&mut self, host: &mut Host<'_, '_>) -> Option<Refuge> {
        let refuge = self.retreat.refuge;
        if !self.run.is_unattended && !self.session.is_loading() && self.session.server.revive() {
            let refuge = self.outlive_fault(host);
            self.retreat.probation = refuge.map(|refuge| (refuge, 0));
            if refuge.is_none() {
                self.session.stop(host);
            }
            return refuge;
        }
        // The fault is in the picture or the sound, unless nothing has been played.
        self.save_for_resuming(host);
        self.session.stop(host);
        self.set_out(None, None);
        match refuge.filter(|_| !self.run.is_unattended)? {
            Refuge::Save if self.return_to_save(host) => refuge,
            _ if self.is_tower() => None,
            _ => self.session.begin_way_back(host).then_some(Refuge::LevelStart),
        }
    }

    /// The game's code has been cut off. Loading a save of it clears that away, and gives a full table
    /// more room. If the fault comes straight back, it is the turn of the level's start.
    fn outlive_fault(&mut self, host: &mut Host<'_, '_>) -> Option<Refuge> {
        let tried = self.retreat.probation.map(|(refuge, _)| refuge);
        if tried == Some(Refuge::LevelStart) || self.rescue.is_intro() {
            return None;
        }
        if tried.is_none()
            && self.make_refuge(host) == Some(Refuge::Save)
            && self.return_to_save(host)
        {
            return Some(Refuge::Save);
        }
        self.set_out(None, None);
        let (here, session) = (self.session.server.level_name(), &mut self.session);
        let has_packed = session.server.can_save(host.assets, host.console)
            && session.begin_level(host, here.as_bytes(), Arrival::NextLevel).is_ok();
        if !has_packed {
            session.server.revive();
            session.begin_level(host, here.as_bytes(), Arrival::Again).ok()?;
        }
        Some(Refuge::LevelStart)
    }

    fn return_to_save(&mut self, host: &mut Host<'_, '_>) -> bool {
        let path = save_path(self.game, INTERRUPTED);
        let has_begun = self.begin_saved(host, path, Restore::Everything).is_ok();
        self.set_out(has_begun.then_some(Refuge::LevelStart), None);
        self.retreat.is_returning = has_begun;
        has_begun
    }
}
