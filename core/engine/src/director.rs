//! One tick: input, then commands, then the game. And what happens when something ends.

use temblor_base::Name;
use temblor_client::{Feed, Host};
use temblor_console::{Console, Var};
use temblor_render::Renderer;

use crate::game::{self, GameError};
use crate::input::{self, keys, sticks};
use crate::interface::Interface;
use crate::log::Log;
use crate::machine::Status;
use crate::playlist::Playlist;
use crate::run::Run;
use crate::screen::{Art, COLUMNS};
use crate::session::{PlayError, Session};

/// What a game's start runs if it has no `quake.rc`.
const USUAL_START: &[u8] = b"exec default.cfg\nexec config.cfg\nexec autoexec.cfg\n";

/// All that decides what is played.
pub(crate) struct Director {
    pub(crate) session: Session,
    pub(crate) interface: Interface,
    pub(crate) playlist: Playlist,
    pub(crate) input: input::Feed,
    pub(crate) run: Run,
    pub(crate) log: Log,
    /// Whether any level or demo has been asked for since the game started.
    pub(crate) has_begun: bool,
    /// Whether the last of those ended in an error, which the player has yet to act on.
    pub(crate) has_failed: bool,
}

impl Director {
    pub(crate) const fn new() -> Self {
        Self {
            session: Session::new(),
            interface: Interface::new(),
            playlist: Playlist::new(),
            input: input::Feed::new(),
            run: Run::new(),
            log: Log::new(),
            has_begun: false,
            has_failed: false,
        }
    }

    /// Loads what lasts as long as a game, and queues its configs.
    pub(crate) fn start_game(
        &mut self,
        host: &mut Host<'_, '_>,
        renderer: &mut Renderer,
        game: Name,
        block_address: u32,
    ) -> Result<(), GameError> {
        host.console.scrollback.set_width(COLUMNS);
        game::mount(host.assets, game)?;
        renderer.start(host.assets, block_address)?;
        self.interface.art = Art::load(host.assets, renderer)?;
        self.session.client.load_pictures(renderer, host);
        host.assets.library.memory.keep_permanently();

        host.console.vars.set_number(Var::Registered, host.assets.exists(b"gfx/pop.lmp").into());
        keys::bind_pad(host.console);
        host.console.append(if host.assets.exists(b"quake.rc") {
            b"exec quake.rc\n"
        } else {
            USUAL_START
        });
        host.console.append(b"stuffcmds\n");
        Ok(())
    }

    /// Runs one tick, or as much of it as comes before a level begins to load.
    pub(crate) fn tick(&mut self, host: &mut Host<'_, '_>) {
        let input = match self.input.tick(host.assets.platform) {
            Ok(input) => input,
            Err(error) => return self.run.fail(error),
        };
        for &event in &input.events {
            self.interface.handle(event, host.console, &self.session);
        }
        while let Some(command) = host.console.next_command() {
            let outcome = self.obey(host, &command);
            self.settle(host, outcome);
            self.log.drain(host.console, host.assets.platform);
            if self.session.is_loading() || self.run.status != Status::Running {
                return;
            }
        }
        if !self.session.is_idle() {
            let steering = sticks::steering(&input, &host.console.vars);
            let outcome = self.session.tick(host, &steering, self.interface.covers_game());
            self.settle(host, outcome);
        }
    }

    /// Deals with an error, or with the end of a demo.
    pub(crate) fn settle(&mut self, host: &mut Host<'_, '_>, outcome: Result<(), PlayError>) {
        if let Err(error) = outcome {
            self.abandon(host, error);
        } else if self.session.take_finished_demo().is_some() {
            self.report_timedemo(host.console);
            if self.run.quits_after_demo {
                self.run.quit();
            } else if self.playlist.is_running {
                self.next_demo(host);
            }
        }
    }

    fn abandon(&mut self, host: &mut Host<'_, '_>, error: PlayError) {
        // A level that does not exist has not disturbed the one that is running.
        if !(error.is_missing() && self.session.server.is_running() && !self.session.is_loading()) {
            self.session.stop(host);
        }
        self.run.end_timedemo();
        (self.playlist.is_running, self.has_failed) = (false, true);
        self.interface.announce(host.console, error);
        if self.run.is_unattended { self.run.fail(error) } else { self.run.report.add_error(error) }
    }

    /// Makes way for something that the player has asked for.
    pub(crate) fn take_over(&mut self) {
        self.run.end_timedemo();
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

    /// Whether a run that nobody is watching has nothing more to do.
    pub(crate) fn is_spent(&self, console: &Console) -> bool {
        let run = &self.run;
        match run.frames_left {
            Some(frames) => frames == 0,
            None if self.input.is_playing_tape() => {
                run.is_unattended && self.input.tape_has_ended()
            }
            None => run.is_headless && self.session.is_idle() && !console.has_commands(),
        }
    }
}
