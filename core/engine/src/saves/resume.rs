//! The saves that the player has not thought to make: as a level starts, when a game is left, and
//! while the battery is low.

use temblor_base::{Event, Input, IoError, Name};
use temblor_console::Source;
use temblor_games::recent;

use super::{Placement, SaveFiles, Saving, Unsaved};
use crate::Var;

/// The save that is made as each level starts.
const AUTOSAVE: &[u8] = b"autosave";
/// The one that is made on leaving. It is apart from that, since it may be of a moment before death.
const RESUME: &[u8] = b"resume";
/// Those two of a game that a mod has begun by itself, which must never displace the player's.
const GAMES_OWN: [&[u8]; 2] = [b"auto~start", b"auto~resume"];
/// The ticks of play between two saves on a low battery.
const MINUTE: u32 = 60 * 60;
/// The ticks of play after which a game that the player has not asked for is worth saving.
const LEAST_PLAY: u32 = 5 * 60;

/// Decides when the game in progress is saved for "Continue".
pub(crate) struct ResumeSave {
    /// The ticks that have been played since it was begun, loaded or saved.
    unsaved_ticks: u32,
    /// The ticks since the player first did anything in it.
    played_ticks: Option<u32>,
    /// Whether the player has not asked for it, and has others saved.
    is_unasked: bool,
    /// The names of its saves at a level's start and on leaving.
    slots: [&'static [u8]; 2],
    /// Whether those are its own to replace.
    owns_saves: bool,
    /// The save that it was last written to or loaded from.
    last_save: Name,
    /// Whether the player has just been told that it cannot be saved.
    has_warned: bool,
    /// How the menu and the battery were at the last look.
    was_in_menu: bool,
    was_low: bool,
}

impl ResumeSave {
    pub(crate) const fn new() -> Self {
        Self {
            unsaved_ticks: 0,
            played_ticks: None,
            is_unasked: false,
            slots: [AUTOSAVE, RESUME],
            owns_saves: false,
            last_save: Name::EMPTY,
            has_warned: false,
            was_in_menu: false,
            was_low: false,
        }
    }

    /// Forgets the last game.
    pub(crate) fn begin_game(&mut self) {
        *self = Self { was_low: self.was_low, ..Self::new() };
    }

    /// A save other than the newest may well be of another game than the automatic ones are.
    pub(super) fn note_loaded(&mut self, save: Name) {
        let owns_saves = self.owns_saves && save == self.last_save && self.slots != GAMES_OWN;
        self.begin_game();
        self.owns_saves = owns_saves || save.is(AUTOSAVE) || save.is(RESUME);
        (self.played_ticks, self.last_save) = (Some(0), save);
    }

    /// Notes that the game has been saved as it was `age` ticks ago.
    pub(super) fn note_saved(&mut self, save: Name, age: u32) {
        (self.unsaved_ticks, self.last_save) = (self.unsaved_ticks.min(age), save);
        self.is_unasked &= self.is_untouched();
    }

    /// Says whether there is anything that no save has. There is not while a level is on its way.
    pub(crate) fn set_unsaved(&mut self, is_unsaved: bool) {
        self.unsaved_ticks = is_unsaved.into();
    }

    /// Whether it has run by itself, as an intro does.
    fn is_untouched(&self) -> bool {
        self.played_ticks.is_none()
    }

    /// Whether it is no game of the player's, and must displace none.
    pub(super) fn is_intro(&self) -> bool {
        self.is_unasked && self.is_untouched()
    }

    fn is_worth_saving(&self) -> bool {
        !self.is_unasked || self.played_ticks >= Some(LEAST_PLAY)
    }

    /// Counts a tick of a game, and saves when the battery becomes low and each minute from then on.
    pub(crate) fn tick(&mut self, files: &mut SaveFiles<'_, '_, '_>, input: &Input) {
        let is_in_menu = files.interface.is_menu_open();
        let acts = input.events.iter().any(|event| matches!(event, Event::Down(_)))
            || input.stick.iter().any(|tilt| tilt.abs() > 0.5);
        if !core::mem::replace(&mut self.was_in_menu, is_in_menu) && !is_in_menu && acts {
            self.played_ticks.get_or_insert(0);
        }
        if !files.interface.covers_game() {
            (self.unsaved_ticks, self.has_warned) = (self.unsaved_ticks + 1, false);
            self.played_ticks = self.played_ticks.map(|ticks| ticks.saturating_add(1));
            if let Some(Saving::Game { age, .. }) = files.saving {
                *age += 1;
            }
        }
        if files.saving.is_some() {
            return;
        }
        let is_low = files.host.assets.platform.is_battery_low();
        let is_news = !core::mem::replace(&mut self.was_low, is_low) && is_low;
        if is_news {
            let more = if self.save_in_play(files) {
                " The game is being saved, and will be every minute."
            } else {
                ""
            };
            files.interface.mention(files.host.console, format_args!("The battery is low.{more}"));
        } else if is_low && self.unsaved_ticks >= MINUTE && self.unsaved_ticks.is_multiple_of(60) {
            self.save_in_play(files);
        }
    }

    /// As [`ResumeSave::save`], without waiting for the storage if no other game's saves are in the way.
    fn save_in_play(&mut self, files: &mut SaveFiles<'_, '_, '_>) -> bool {
        if !self.owns_saves || !self.has_progress() || !files.host.console.vars.is_on(Var::Autosave)
        {
            return self.save(files);
        }
        let (slot, name) = (self.slots[1], Name::truncated(self.slots[1]));
        match files.write(slot, Placement::Replace, true) {
            Ok(Ok(())) => *files.saving = Some(Saving::Game { name, target: None, age: 0 }),
            Ok(Err(error)) => self.note_failure(files, Unsaved(files.path(slot).label(), error)),
            Err(_) => {}
        }
        files.saving.is_some()
    }

    /// Tells of a save in play that has failed. The next is tried in a minute.
    pub(super) fn note_failure(&mut self, files: &mut SaveFiles<'_, '_, '_>, unsaved: Unsaved) {
        self.set_unsaved(true);
        mention_failure(files, Some(Err(unsaved)));
    }

    fn has_progress(&self) -> bool {
        self.unsaved_ticks > 0 && self.is_worth_saving()
    }

    /// Saves a level that has just loaded, if it is new to the player.
    pub(super) fn save_arrival(&mut self, files: &mut SaveFiles<'_, '_, '_>) {
        if files.play.take_arrival() && self.is_worth_saving() {
            let saved = self.save_unasked(files, self.slots[0]);
            mention_failure(files, saved);
        }
    }

    /// Saves the game where "Continue" finds it, and says whether it did. One with nothing new in it
    /// is not saved.
    pub(crate) fn save(&mut self, files: &mut SaveFiles<'_, '_, '_>) -> bool {
        let saved = self.save_progress(files);
        mention_failure(files, saved);
        matches!(saved, Some(Ok(())))
    }

    /// Saves the game in progress, which is about to end. If the storage refuses, the game must go on
    /// until the player has been told and asks again.
    pub(crate) fn leave_game(&mut self, files: &mut SaveFiles<'_, '_, '_>) -> Result<(), Unsaved> {
        if let Some(Err(unsaved)) = self.save_progress(files)
            && !files.is_unattended
            && !core::mem::replace(&mut self.has_warned, true)
        {
            return Err(unsaved);
        }
        self.begin_game();
        Ok(())
    }

    /// Notes that the player has not asked for the game that is beginning. It replaces no save, and is
    /// not what "Continue" loads, until it has been played. A script that has turned `autosave` on has
    /// asked for that.
    pub(crate) fn note_unasked(&mut self, files: &mut SaveFiles<'_, '_, '_>, source: Source) {
        if !files.is_unattended {
            let newest = recent::newest(files.host.assets.platform, Some(files.game.folder));
            self.is_unasked = self.has_earlier_saves(files)
                || newest.is_some_and(|it| files.may_exist(it.save.as_bytes()));
            if self.is_unasked && !source.is_players() {
                self.slots = GAMES_OWN;
            }
        }
    }

    fn save_progress(&mut self, files: &mut SaveFiles<'_, '_, '_>) -> Option<Result<(), Unsaved>> {
        if !self.has_progress() {
            return None;
        }
        // Storage that has refused is not tried again at once.
        self.save_unasked(files, self.slots[1]).inspect(|saved| self.set_unsaved(saved.is_err()))
    }

    /// Gives nothing if there is nothing to save, or `autosave` is off.
    fn save_unasked(
        &mut self,
        files: &mut SaveFiles<'_, '_, '_>,
        name: &[u8],
    ) -> Option<Result<(), Unsaved>> {
        if !files.host.console.vars.is_on(Var::Autosave) {
            return None;
        }
        files.host.assets.platform.lock();
        let written = self.write_automatic_save(files, name);
        files.host.assets.platform.unlock();
        if written?.is_ok() {
            self.owns_saves = true;
            files.make_newest(Name::truncated(name), false);
            self.note_saved(Name::truncated(name), 0);
        }
        Some(written?.map_err(|error| Unsaved(files.path(name).label(), error)))
    }

    /// Another game's automatic saves make way for it, once it is known to fit.
    fn write_automatic_save(
        &self,
        files: &mut SaveFiles<'_, '_, '_>,
        name: &[u8],
    ) -> Option<Result<(), IoError>> {
        let displaces = !self.owns_saves && self.has_earlier_saves(files);
        let placement =
            if displaces { Placement::Displace(&self.slots) } else { Placement::Replace };
        files.write(name, placement, false).ok()
    }

    fn has_earlier_saves(&self, files: &mut SaveFiles<'_, '_, '_>) -> bool {
        self.slots.into_iter().any(|name| files.may_exist(name))
    }
}

/// The player has not asked for the save, so its failure does not stop the game.
fn mention_failure(files: &mut SaveFiles<'_, '_, '_>, saved: Option<Result<(), Unsaved>>) {
    if let Some(Err(Unsaved(path, error))) = saved {
        files.interface.mention(files.host.console, format_args!("No autosave: {path} {error}."));
    }
}
