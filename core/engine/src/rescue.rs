//! Saves a game that the player has not thought to: on HOME, and while the battery is low.

use temblor_client::Host;
use temblor_console::Var;

use crate::director::Director;

/// The save's name. It is apart from the autosave, since it may be of a moment before death.
const RESUME: &[u8] = b"resume";
/// The ticks of play between two saves on a low battery, and in a level that came with starting the
/// game before it is worth the place of an earlier save.
const MINUTE: u32 = 60 * 60;

pub(crate) struct Rescue {
    /// The ticks that have been played since the game was begun, loaded or last saved here.
    unsaved_ticks: u32,
    /// Whether the player has not asked for this game, and has others saved.
    is_unasked: bool,
    /// Whether the battery was low at the last look.
    was_low: bool,
}

impl Rescue {
    pub(crate) const fn new() -> Self {
        Self { unsaved_ticks: 0, is_unasked: false, was_low: false }
    }

    pub(crate) fn begin_game(&mut self) {
        (self.unsaved_ticks, self.is_unasked) = (0, false);
    }

    pub(crate) fn note_unasked(&mut self) {
        self.is_unasked = true;
    }
}

impl Director {
    /// Counts a tick, and saves when the battery becomes low and each minute from then on.
    pub(crate) fn watch_battery(&mut self, host: &mut Host<'_, '_>) {
        if !self.session.is_playing() {
            return;
        }
        let (rescue, is_low) = (&mut self.rescue, host.assets.platform.is_battery_low());
        rescue.unsaved_ticks += u32::from(!self.interface.covers_game());
        let is_news = !core::mem::replace(&mut rescue.was_low, is_low) && is_low;
        if is_news {
            let is_saved = self.save_for_resuming(host);
            let more = if is_saved { " The game is saved, and will be every minute." } else { "" };
            self.interface.mention(host.console, format_args!("The battery is low.{more}"));
        } else if is_low && rescue.unsaved_ticks >= MINUTE && rescue.unsaved_ticks % 60 == 0 {
            self.save_for_resuming(host);
        }
    }

    /// Says whether the game was saved. One with nothing new in it is not.
    pub(crate) fn save_for_resuming(&mut self, host: &mut Host<'_, '_>) -> bool {
        let least = if self.rescue.is_unasked { MINUTE } else { 1 };
        let is_wanted =
            host.console.vars.is_on(Var::Autosave) && self.rescue.unsaved_ticks >= least;
        let Some(is_saved) = is_wanted.then(|| self.save_unasked(host, RESUME)).flatten() else {
            return false;
        };
        // Storage that has refused is not tried again at once.
        self.rescue.begin_game();
        is_saved
    }
}
