//! What follows when a level or a demo ends, fails or makes way for another.

use core::fmt::Display;

use temblor_client::{Feed, Host};
use temblor_console::Console;

use crate::director::Director;
use crate::log;
use crate::session::PlayError;

impl Director {
    /// Returns a player to the menu with an error, or ends a script's run with it.
    pub(crate) fn complain(&mut self, error: impl Display, host: &mut Host<'_, '_>) {
        self.interface.complain(&error, host, &self.situation());
        if self.run.is_unattended {
            return self.run.fail(error);
        }
        self.run.report.add_error(&error);
        log::keep_error(host.assets.platform, self.game, error);
    }

    /// Deals with an error, or with the end of a demo.
    pub(crate) fn settle(&mut self, host: &mut Host<'_, '_>, outcome: Result<(), PlayError>) {
        if let Err(error) = outcome {
            self.abandon(host, error);
        } else if self.session.take_finished_demo().is_some() {
            self.report_timedemo(host.console);
            if self.benchmark.trial.is_some() {
                self.end_trial(host);
            } else if self.run.quits_after_demo {
                self.run.quit();
            } else if self.playlist.is_running && !self.interface.covers_game() {
                // Loading would hold up a player who is in the menu.
                self.next_demo(host);
            }
        }
    }

    fn abandon(&mut self, host: &mut Host<'_, '_>, error: PlayError) {
        // A level that could not begin has not disturbed the game that is running.
        let goes_on = (error.is_missing() || matches!(error, PlayError::Server(_)))
            && self.session.is_playing()
            && !self.session.is_loading();
        let outdated = self.retreat.save.filter(|_| error.is_outdated_save());
        let refuge = if goes_on { None } else { self.fall_back(host) };
        self.run.end_timedemo();
        self.benchmark.trial = None;
        (self.playlist.is_running, self.has_failed) = (false, true);
        match refuge {
            Some(refuge) => self.complain(format_args!("{error} {refuge}"), host),
            None => self.complain(error, host),
        }
        if let Some(save) = outdated {
            let situation = self.situation();
            self.interface.turn_to_menu(host.console).offer_start(save, error, host, &situation);
        }
    }

    /// Makes way for something that the player has asked for.
    pub(crate) fn take_over(&mut self) {
        self.run.end_timedemo();
        self.benchmark.trial = None;
        self.interface.make_way();
        (self.playlist.is_running, self.has_begun, self.has_failed) = (false, true, false);
    }

    /// Plays the playlist's next demo. One that cannot be opened only ends the list.
    pub(crate) fn next_demo(&mut self, host: &mut Host<'_, '_>) {
        let begun = self
            .playlist
            .advance()
            .map(|demo| self.session.begin_demo(host, demo.as_bytes(), Feed::Demo));
        self.playlist.is_running = matches!(begun, Some(Ok(())));
        if let Some(Err(error)) = begun {
            writeln!(host.console, "{error}");
        }
    }

    fn report_timedemo(&mut self, console: &mut Console) {
        if self.run.end_timedemo() {
            let report = &self.run.report;
            writeln!(
                console,
                "{} frames {} seconds {} fps",
                report.frames(),
                report.seconds(),
                report.fps()
            );
        }
    }
}
