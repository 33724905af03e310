//! What follows a save once it is on the storage, which a PSP writes to while the game goes on.

use core::task::Poll;

use temblor_base::Name;
use temblor_client::Host;
use temblor_console::Source;
use temblor_games::own_file::Fault;

use super::{SaveTarget, Unsaved};
use crate::director::{Director, Saves};

/// What the platform may still be writing.
#[expect(clippy::large_enum_variant, reason = "there is no heap")]
pub(crate) enum Saving {
    Game {
        name: Name,
        /// The `save` that asked for it. An automatic one has none.
        target: Option<SaveTarget>,
        /// The ticks that have been played since.
        age: u32,
    },
    /// The note of which save is the newest.
    Newest,
}

impl Director {
    /// Does what is due of a save that has been begun, or all of it if this `waits`. Gives false if a
    /// `save` has just failed, which the player must see before they give the game up.
    pub(crate) fn go_on_saving(&mut self, host: &mut Host<'_, '_>, waits: bool) -> bool {
        while self.saving.is_some()
            && let Poll::Ready(written) = host.assets.poll_replacing(waits)
        {
            let saving = self.saving.take();
            let Saves { mut files, resume, checkpoints, .. } = self.saves(host);
            let Some(Saving::Game { name, target, age }) = saving else {
                written.unwrap_or_else(|error| files.tell_unnoted(Fault::Io(error)));
                continue;
            };
            let path = files.path(name.as_bytes());
            match (written.map_err(|error| Unsaved(path.label(), error)), &target) {
                (Err(unsaved), Some(_)) => {
                    self.complain(unsaved, host);
                    return false;
                }
                (Err(unsaved), None) => resume.note_failure(&mut files, unsaved),
                (Ok(()), _) => {
                    if let Some(target) = &target {
                        writeln!(files.host.console, "Saved the game to {path}.");
                        checkpoints.note_written(&mut files, target);
                    }
                    // A game's own checkpoint does not decide what Continue loads.
                    if target.is_none_or(|it| it.command.source() >= Source::Shortcut) {
                        resume.note_saved(name, age);
                        files.make_newest(name, true);
                        *files.saving = Some(Saving::Newest);
                    }
                }
            }
        }
        true
    }
}
