//! The saves that the player has not thought to make: as a level starts, when a game is left, and
//! while the battery is low.

use temblor_base::{Event, Input, IoError, Name, Path};
use temblor_client::Host;
use temblor_console::Source;

use crate::Var;
use crate::director::Director;
use crate::menu::Wish;
use crate::saves::{Unsaved, save_path};
use crate::{backups, recent};

/// The save that is made as each level starts.
const AUTOSAVE: &[u8] = b"autosave";
/// The one that is made on leaving. It is apart from that, since it may be of a moment before death.
const RESUME: &[u8] = b"resume";
/// Where a new game's first save waits while the last game's make way. No list shows it.
const NEWCOMER: &[u8] = b".new";
/// The ticks of play between two saves on a low battery.
const MINUTE: u32 = 60 * 60;
/// The ticks of play after which a game that the player has not asked for is worth saving.
const LEAST_PLAY: u32 = 5 * 60;

/// What is known of the game in progress.
pub(crate) struct Rescue {
    /// The ticks that have been played since it was begun, loaded or saved.
    unsaved_ticks: u32,
    /// The ticks since the player first did anything in it.
    played_ticks: Option<u32>,
    /// Whether the player has not asked for it, and has others saved.
    is_unasked: bool,
    /// Whether [`AUTOSAVE`] and [`RESUME`] are its own to replace.
    owns_saves: bool,
    /// The save that it was last written to or loaded from.
    last_save: Name,
    /// Whether the player has just been told that it cannot be saved.
    has_warned: bool,
    /// How the menu and the battery were at the last look.
    was_in_menu: bool,
    was_low: bool,
}

impl Rescue {
    pub(crate) const fn new() -> Self {
        Self {
            unsaved_ticks: 0,
            played_ticks: None,
            is_unasked: false,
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
    pub(crate) fn note_loaded(&mut self, save: Name) {
        let owns_saves = self.owns_saves && save == self.last_save;
        self.begin_game();
        self.owns_saves = owns_saves || save.is(AUTOSAVE) || save.is(RESUME);
        (self.played_ticks, self.last_save) = (Some(0), save);
    }

    pub(crate) fn note_saved(&mut self, save: Name) {
        (self.unsaved_ticks, self.last_save) = (0, save);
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
    pub(crate) fn is_intro(&self) -> bool {
        self.is_unasked && self.is_untouched()
    }
}

impl Director {
    /// Counts a tick, and saves when the battery becomes low and each minute from then on.
    pub(crate) fn watch_play(&mut self, input: &Input, host: &mut Host<'_, '_>) {
        if !self.session.is_playing() || self.benchmark.trial.is_some() {
            return;
        }
        let (rescue, is_in_menu) = (&mut self.rescue, self.interface.menu.is_open());
        let acts = input.events.iter().any(|event| matches!(event, Event::Down(_)))
            || input.stick.iter().any(|tilt| tilt.abs() > 0.5);
        if !core::mem::replace(&mut rescue.was_in_menu, is_in_menu) && !is_in_menu && acts {
            rescue.played_ticks.get_or_insert(0);
        }
        if !self.interface.covers_game() {
            (rescue.unsaved_ticks, rescue.has_warned) = (rescue.unsaved_ticks + 1, false);
            rescue.played_ticks = rescue.played_ticks.map(|ticks| ticks.saturating_add(1));
            self.retreat.count_tick();
        }
        let is_low = host.assets.platform.is_battery_low();
        let is_news = !core::mem::replace(&mut rescue.was_low, is_low) && is_low;
        if is_news {
            let is_saved = self.save_for_resuming(host);
            let more = if is_saved { " The game is saved, and will be every minute." } else { "" };
            self.interface.mention(host.console, format_args!("The battery is low.{more}"));
        } else if is_low && rescue.unsaved_ticks >= MINUTE && rescue.unsaved_ticks % 60 == 0 {
            self.save_for_resuming(host);
        }
    }

    /// Saves a level that has just begun.
    pub(crate) fn save_fresh_level(&mut self, host: &mut Host<'_, '_>) {
        if core::mem::take(&mut self.session.is_fresh) && !self.rescue.is_intro() {
            let saved = self.save_unasked(host, AUTOSAVE);
            self.mention_failure(host, saved);
        }
    }

    /// Saves the game where "Continue" finds it, and says whether it did. One with nothing new in it
    /// is not saved.
    pub(crate) fn save_for_resuming(&mut self, host: &mut Host<'_, '_>) -> bool {
        let saved = self.save_progress(host);
        self.mention_failure(host, saved);
        matches!(saved, Some(Ok(())))
    }

    /// Saves the game in progress, which is about to end, and says whether it may. If the storage
    /// refuses, it may once the player knows.
    pub(crate) fn leave_game(&mut self, host: &mut Host<'_, '_>) -> bool {
        if let Some(Err(unsaved)) = self.save_progress(host)
            && !self.run.is_unattended
            && !core::mem::replace(&mut self.rescue.has_warned, true)
        {
            self.complain(format_args!("{unsaved} Choose again to leave it all the same."), host);
            return false;
        }
        self.rescue.begin_game();
        self.retreat.forget_faults();
        true
    }

    /// Does what the menu has asked for.
    pub(crate) fn grant_wish(&mut self, host: &mut Host<'_, '_>) {
        let Some(wish) = self.interface.menu.wish.take() else { return };
        // That is a load, whose save this game's must not replace.
        if matches!(wish, Wish::Switch(to) if to.save.is_some() && to.game == Some(self.game)) {
            self.rescue.set_unsaved(false);
        }
        match wish {
            _ if !self.leave_game(host) => {}
            Wish::Switch(switch) => self.switch = Some(switch),
            Wish::Quit => self.run.quit(),
        }
    }

    /// A game that comes with starting up, or that a mod begins by itself, replaces no save and is not
    /// what "Continue" loads until it has been played. A script that has turned `autosave` on has asked for that.
    pub(crate) fn spare_progress(&mut self, host: &mut Host<'_, '_>, source: Source) {
        if (self.preferences.is_starting() || source < Source::Shortcut) && !self.run.is_unattended
        {
            let newest = recent::newest(host.assets.platform, Some(self.game));
            self.rescue.is_unasked = self.has_automatic_saves(host)
                || newest.is_some_and(|it| self.may_have_save(host, it.save.as_bytes()));
        }
    }

    fn has_automatic_saves(&self, host: &mut Host<'_, '_>) -> bool {
        [AUTOSAVE, RESUME].into_iter().any(|name| self.may_have_save(host, name))
    }

    pub(crate) fn may_have_save(&self, host: &mut Host<'_, '_>, name: &[u8]) -> bool {
        backups::len_of(host.assets.platform, Path::Data(&save_path(self.game, name))) != Ok(None)
    }

    fn save_progress(&mut self, host: &mut Host<'_, '_>) -> Option<Result<(), Unsaved>> {
        let Rescue { unsaved_ticks, played_ticks, is_unasked, .. } = self.rescue;
        if unsaved_ticks == 0 || is_unasked && played_ticks < Some(LEAST_PLAY) {
            return None;
        }
        // Storage that has refused is not tried again at once.
        self.save_unasked(host, RESUME).inspect(|saved| self.rescue.set_unsaved(saved.is_err()))
    }

    /// Gives nothing if there is nothing to save, or `autosave` is off.
    fn save_unasked(
        &mut self,
        host: &mut Host<'_, '_>,
        name: &[u8],
    ) -> Option<Result<(), Unsaved>> {
        if !host.console.vars.is_on(Var::Autosave) {
            return None;
        }
        let path = save_path(self.game, name);
        host.assets.platform.lock();
        let written = self.write_automatic_save(host, &path);
        host.assets.platform.unlock();
        if written?.is_ok() {
            self.rescue.owns_saves = true;
            self.note_newest(host, Name::truncated(name));
        }
        Some(written?.map_err(|error| Unsaved(path.label(), error)))
    }

    /// Another game's automatic saves make way for it, once it is known to fit.
    fn write_automatic_save(
        &mut self,
        host: &mut Host<'_, '_>,
        path: &[u8],
    ) -> Option<Result<(), IoError>> {
        let newcomer = save_path(self.game, NEWCOMER);
        let displaces = !self.rescue.owns_saves && self.has_automatic_saves(host);
        let mut written = self.write_save(host, if displaces { &newcomer } else { path }).ok()?;
        if displaces && written.is_ok() {
            let platform = &mut *host.assets.platform;
            written = [AUTOSAVE, RESUME]
                .into_iter()
                .try_for_each(|name| backups::rotate(platform, &save_path(self.game, name)))
                .and_then(|()| platform.rename(Path::Data(&newcomer), Path::Data(path)))
                .inspect_err(|_| _ = platform.remove(Path::Data(&newcomer)));
        }
        Some(written)
    }

    /// The player has not asked for the save, so its failure does not stop the game.
    fn mention_failure(&mut self, host: &mut Host<'_, '_>, saved: Option<Result<(), Unsaved>>) {
        if let Some(Err(Unsaved(path, error))) = saved {
            self.interface.mention(host.console, format_args!("No autosave: {path} {error}."));
        }
    }
}
