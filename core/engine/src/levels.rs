//! The commands that start and end levels and demos.

use temblor_base::Printable;
use temblor_client::{Feed, Host};
use temblor_console::{Command, Source};
use temblor_server::{Arrival, Server};

use crate::director::Director;
use crate::retreat::Refuge;
use crate::session::PlayError;

type Outcome = Result<(), PlayError>;

/// The level that a command names, which may be written as its file is.
fn level_named(command: &Command) -> &[u8] {
    match command.word(1).split_last_chunk::<4>() {
        Some((stem, extension)) if extension.eq_ignore_ascii_case(b".bsp") => stem,
        _ => command.word(1),
    }
}

impl Director {
    pub(crate) fn map(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        if self.is_continuing() {
            return Ok(());
        }
        self.begin_new_game(host, level_named(command), command.source()).map(drop)
    }

    /// Says whether it has begun.
    pub(crate) fn begin_new_game(
        &mut self,
        host: &mut Host<'_, '_>,
        level: &[u8],
        source: Source,
    ) -> Result<bool, PlayError> {
        self.take_over();
        if self.session.is_playing() {
            Server::find_level(host.assets, level)?;
        }
        if !self.leave_game(host) {
            return Ok(false);
        }
        self.session.begin_level(host, level, Arrival::NewGame)?;
        self.set_out(None, None);
        self.spare_progress(host, source);
        Ok(true)
    }

    /// For a game's `quake.rc`: its first level, unless the command line or the launcher has chosen
    /// something.
    pub(crate) fn start_map(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        if self.has_begun || self.interface.menu.is_open() {
            Ok(())
        } else if self.is_tower() {
            self.begin_tower(host, self.input.ticks(), command.source());
            Ok(())
        } else {
            self.map(host, command)
        }
    }

    pub(crate) fn change_level(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        if !self.needs_game(host, command) {
            return Ok(());
        }
        match self.session.begin_level(host, level_named(command), Arrival::NextLevel) {
            Err(error) if error.is_missing() => {
                let here = self.session.server.level_name();
                self.interface.announce(
                    host.console,
                    format_args!(
                        "{error} You are back at the start of {here}, with all that you had."
                    ),
                );
                self.session.begin_level(host, here.as_bytes(), Arrival::NextLevel)?;
            }
            begun => begun?,
        }
        self.set_out(Some(Refuge::LevelStart), None);
        Ok(())
    }

    pub(crate) fn restart(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        let here = self.session.server.level_name();
        if self.needs_game(host, command) {
            self.session.begin_level(host, here.as_bytes(), Arrival::Again)?;
            self.set_out(None, None);
        }
        Ok(())
    }

    /// Says whether a level is running, and warns if not.
    pub(crate) fn needs_game(&self, host: &mut Host<'_, '_>, command: &Command) -> bool {
        let is_running = self.session.server.is_running();
        if !is_running {
            writeln!(host.console, "\"{}\" needs a game in progress.", Printable(command.name()));
        }
        is_running
    }

    pub(crate) fn disconnect(&mut self, host: &mut Host<'_, '_>, _: &Command) -> Outcome {
        if self.leave_game(host) {
            self.take_over();
            self.session.stop(host);
        }
        Ok(())
    }

    pub(crate) fn stop_demo(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        if self.session.demo_feed().is_some() { self.disconnect(host, command) } else { Ok(()) }
    }

    pub(crate) fn play_demo(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        if self.is_continuing() {
            return Ok(());
        }
        self.begin_demo(host, command.word(1), Feed::Demo)
    }

    pub(crate) fn time_demo(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        self.begin_demo(host, command.word(1), Feed::Timedemo)
    }

    fn begin_demo(&mut self, host: &mut Host<'_, '_>, name: &[u8], feed: Feed) -> Outcome {
        self.take_over();
        if let Err(error) = self.session.check_demo(host, name) {
            self.complain(error, host);
        } else if self.leave_game(host) {
            self.session.begin_demo(host, name, feed)?;
            if feed == Feed::Timedemo {
                self.run.begin_timedemo();
            }
        }
        Ok(())
    }

    /// The demos play behind a menu that is open.
    pub(crate) fn start_demos(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        self.playlist.set(command.words_from(1));
        if self.session.is_idle() && !self.has_failed {
            self.has_begun = true;
            self.next_demo(host);
        }
        Ok(())
    }

    pub(crate) fn resume_demos(&mut self, host: &mut Host<'_, '_>, _: &Command) -> Outcome {
        if self.leave_game(host) {
            self.take_over();
            self.next_demo(host);
        }
        Ok(())
    }
}
