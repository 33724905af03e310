//! One tick: input, then commands, then the session. And what follows when a session ends or fails.

use core::fmt::Display;

use temblor_base::{Event, Input, Name, Printable};
use temblor_client::Host;
use temblor_console::{Console, Source};
use temblor_games::{Game, Goal, Switch};
use temblor_multiplayer::JoinError;
use temblor_ui::{Interface, Request, Situation};

use crate::benchmark::{Benchmark, Next};
use crate::input::{self, sticks};
use crate::log::{self, Log};
use crate::machine::{Focus, Status};
use crate::network::Online;
use crate::playlist::Playlist;
use crate::preferences::Preferences;
use crate::run::Run;
use crate::saves::{Checkpoints, Recovery, ResumeSave, SaveFiles, Saving};
use crate::screenshot_queue::ScreenshotQueue;
use crate::session::{Outcome, Play, PlayError, TickInput};
use crate::startup::{LastRequest, Startup};
use crate::{dispatch, recording};

/// Owns the parts that decide what is played, and passes on to each what concerns it.
pub(crate) struct Director {
    pub(crate) game: Game,
    pub(crate) startup: Startup,
    pub(crate) play: Play,
    pub(crate) interface: Interface,
    pub(crate) playlist: Playlist,
    pub(crate) input: input::InputQueue,
    pub(crate) run: Run,
    pub(crate) log: Log,
    pub(crate) preferences: Preferences,
    pub(crate) screenshots: ScreenshotQueue,
    pub(crate) benchmark: Option<Benchmark>,
    pub(crate) resume: ResumeSave,
    pub(crate) recovery: Recovery,
    pub(crate) checkpoints: Checkpoints,
    pub(crate) saving: Option<Saving>,
    pub(crate) online: Online,
    /// The change of game that waits for the GE to finish with this one's memory.
    pub(crate) switch: Option<Switch>,
}

/// The saves, and the policies that act on them.
pub(crate) struct Saves<'s, 'h, 'a> {
    pub(crate) files: SaveFiles<'s, 'h, 'a>,
    pub(crate) resume: &'s mut ResumeSave,
    pub(crate) recovery: &'s mut Recovery,
    pub(crate) checkpoints: &'s mut Checkpoints,
}

impl Director {
    pub(crate) const fn new() -> Self {
        Self {
            game: Game::new(),
            startup: Startup::new(Goal::Play),
            play: Play::new(),
            interface: Interface::new(),
            playlist: Playlist::new(),
            input: input::InputQueue::new(),
            run: Run::new(),
            log: Log::new(),
            preferences: Preferences::new(),
            screenshots: ScreenshotQueue::new(),
            benchmark: None,
            resume: ResumeSave::new(),
            recovery: Recovery::new(),
            checkpoints: Checkpoints::new(),
            saving: None,
            online: Online::new(),
            switch: None,
        }
    }

    /// Lends out the interface, with what it needs to know.
    pub(crate) fn ui(&mut self) -> (&mut Interface, Situation<'_>) {
        let situation = Situation {
            game: &self.game,
            is_playing: self.play.is_playing(),
            is_shared: self.play.is_shared(),
            nearby: self.play.quake.socket.search.found(),
            search_error: self.online.search_error.as_ref().map(|(_, error)| error as _),
            shows_panel: self.play.shows_panel(),
            shows_demo: self.play.is_demo() || self.playlist.is_running,
            is_unattended: self.run.is_unattended,
            hardware: self.run.hardware,
            device: self.interface.device(),
            usages: |visit| dispatch::rows().for_each(|row| visit(row.usage)),
        };
        (&mut self.interface, situation)
    }

    /// Lends out the saves, once any that is on its way has arrived.
    pub(crate) fn saves<'s, 'h, 'a>(&'s mut self, host: &'s mut Host<'h, 'a>) -> Saves<'s, 'h, 'a> {
        self.go_on_saving(host, true);
        self.saves_at_once(host)
    }

    fn saves_at_once<'s, 'h, 'a>(&'s mut self, host: &'s mut Host<'h, 'a>) -> Saves<'s, 'h, 'a> {
        let Self { game, play, interface, resume, recovery, checkpoints, saving, run, .. } = self;
        let files =
            SaveFiles { game, play, host, interface, saving, is_unattended: run.is_unattended };
        Saves { files, resume, recovery, checkpoints }
    }

    pub(crate) fn focus(&self) -> Focus {
        match (self.interface.covers_game() || !self.play.is_playing(), self.play.shows_panel()) {
            (true, _) if self.interface.wants_every_key() => Focus::Text,
            (true, _) => Focus::Menu,
            (false, true) => Focus::Panel,
            (false, false) => Focus::Game,
        }
    }

    /// Whether a tick can run.
    pub(crate) fn is_ready(&self) -> bool {
        self.run.status == Status::Running && !self.play.is_loading() && self.switch.is_none()
    }

    /// Runs one tick, or as much of it as comes before something begins to load.
    pub(crate) fn tick(&mut self, host: &mut Host<'_, '_>) {
        let input = match self.input.tick(host.assets.platform) {
            Ok(input) => input,
            Err(error) => return self.run.fail(error),
        };
        if let Some(error) =
            recording::take_failure(&mut self.play.quake.recorder, host.assets.platform)
        {
            self.complain(error, host);
        }
        if self.game.is_stale && !self.play.is_playing() && !self.startup.is_running() {
            self.follow_files(host);
        }
        self.go_on_saving(host, false);
        let depth = self.interface.depth();
        // Loading a level can set variables too.
        self.note_changes(host.console);
        self.startup.after_commands(host.console);
        self.take_input(&input, host);
        self.run_commands(host);
        if self.is_ready() {
            self.advance(&input, host);
        }
        if self.is_ready() && self.play.is_playing() && !self.play.is_timed() {
            let Saves { mut files, resume, recovery, .. } = self.saves_at_once(host);
            if !files.interface.covers_game() {
                recovery.count_tick();
            }
            resume.tick(&mut files, &input);
        } else if !self.is_ready() {
            // No tick will come to follow a save up while a level loads.
            self.go_on_saving(host, true);
        }
        self.note_changes(host.console);
        self.startup.after_commands(host.console);
        self.play.quake.client.undo_finished_demo(host.console);
        let is_pause = self.interface.is_at_rest() || self.interface.depth() < depth;
        if self.preferences.is_due(is_pause || host.assets.platform.writes_in_background()) {
            self.store_preferences(host);
        }
    }

    /// Shows the files that have come or gone. A game's are mounted again, and its menu opens.
    fn follow_files(&mut self, host: &mut Host<'_, '_>) {
        let Game { folder, pack, is_launcher, is_stale, .. } = &mut self.game;
        *is_stale = false;
        self.switch = (!*is_launcher).then_some(Switch {
            game: Some(*folder),
            pack: *pack,
            goal: Goal::Menu,
        });
        let (interface, situation) = self.ui();
        interface.refresh(host, &situation);
    }

    /// Takes what commands have changed for the player's choices, unless a script or start-up ran them.
    fn note_changes(&mut self, console: &mut Console) {
        if self.run.is_unattended || self.startup.is_running() {
            console.forget_changes();
        }
        self.preferences.keep_changes(console);
    }

    /// Gives the interface a tick's input, and does what the menu asks for.
    fn take_input(&mut self, input: &Input, host: &mut Host<'_, '_>) {
        let (interface, situation) = self.ui();
        interface.tick(input, host, situation);
        // What the menu changes is always the player's choice.
        self.preferences.keep_changes(host.console);
        if input.events.iter().any(|event| matches!(event, Event::Down(_))) {
            self.startup.after_press();
        }
        let Some(request) = self.interface.take_request() else { return };
        if !self.go_on_saving(host, true) {
            return;
        }
        // That is a load, whose save this game's must not replace.
        if let Request::Switch(Switch { game, goal: Goal::Load(_), .. }) = request
            && game == Some(self.game.folder)
        {
            self.resume.set_unsaved(false);
        }
        match request {
            _ if !self.leave_game(host) => {}
            Request::Switch(switch) => self.switch = Some(switch),
            Request::Quit => self.run.quit(),
        }
    }

    fn run_commands(&mut self, host: &mut Host<'_, '_>) {
        while self.is_ready() && !self.online.holds_commands() {
            self.play.quake.client.undo_finished_demo(host.console);
            let Some(command) = host.console.next_command() else { break };
            let outcome = dispatch::run(self, host, &command);
            self.note_changes(host.console);
            self.settle(host, outcome);
            self.log.drain(host.console, host.assets.platform);
        }
        // A game's configs greet the player, and warn of other engines' commands.
        if self.startup.is_running() && self.playlist.is_running {
            self.interface.clear_notices(host.console);
        }
    }

    /// Plays a tick of the session. With none, it is the next demo's turn, or else the menu's.
    fn advance(&mut self, input: &Input, host: &mut Host<'_, '_>) {
        let (is_covered, presses) = (self.interface.covers_game(), self.interface.take_presses());
        if is_covered && let Some(benchmark) = self.benchmark.take() {
            benchmark.end_tour(host.console);
            self.run.end_timedemo();
            self.play.stop(host);
            self.interface
                .announce(host.console, "The benchmark was stopped, and has written no report.");
        } else if !self.play.is_idle() {
            self.play.take_missing_wads().into_iter().for_each(|it| self.interface.footnote(it));
            let steering =
                sticks::steering(input, self.interface.device().on_pad, &host.console.vars);
            let outcome =
                self.play.tick(host, &TickInput { steering, presses: &presses, is_covered });
            self.settle(host, outcome);
        } else if self.play.quake.server.is_dedicated() {
            if !host.console.has_commands() && self.startup.last_request == LastRequest::None {
                host.console.append(b"map start\n");
            }
        } else if !is_covered && self.playlist.is_running {
            self.playlist.play_next(&mut self.play, host);
        } else if !is_covered && !host.console.has_commands() {
            let (interface, situation) = self.ui();
            interface.open_first_page(host, &situation);
        }
    }

    /// Deals with an error, or with the end of a demo.
    pub(crate) fn settle(&mut self, host: &mut Host<'_, '_>, outcome: Outcome) {
        if let Err(error) = outcome {
            self.abandon(host, error);
        } else if self.play.take_ending(host) {
            self.run.print_timedemo(host.console);
            if self.benchmark.is_some() {
                self.advance_benchmark(host, Ok(()));
            } else if self.run.quits_after_demo {
                self.run.quit();
            } else if self.playlist.is_running
                && !self.interface.covers_game()
                && !host.assets.is_loading()
            {
                // Loading would hold up a player who is in the menu. So would demos that end as they load.
                self.playlist.play_next(&mut self.play, host);
            }
        }
    }

    /// Takes the figures or the failure of what the benchmark has timed, if anything, and goes on.
    #[inline(never)] // The benchmark's text is on the stack.
    pub(crate) fn advance_benchmark(&mut self, host: &mut Host<'_, '_>, outcome: Outcome) {
        let Self { benchmark: Some(benchmark), game, play, run, .. } = self else { return };
        if !benchmark.is_travelling() {
            benchmark.note(game, outcome.map(|()| &run.report), host.console);
        }
        match benchmark.advance(game, play, host) {
            Next::Timing => {
                run.begin_timedemo();
                self.interface.footnote("This is the benchmark. Opening the menu stops it.");
            }
            Next::Game(game) => self.switch = Some(Switch::to(game, Goal::Benchmark)),
            Next::Report => {
                let written = benchmark.write(&run.report, host);
                self.benchmark = None;
                match written {
                    Err(error) => self.complain(error, host),
                    Ok(news) => {
                        let (interface, situation) = self.ui();
                        interface.complain(news, host, &situation);
                    }
                }
                if self.run.quits_after_demo {
                    self.run.quit();
                }
            }
        }
    }

    fn abandon(&mut self, host: &mut Host<'_, '_>, error: PlayError) {
        if self.benchmark.as_ref().is_some_and(|it| !it.is_travelling()) {
            self.run.end_timedemo();
            self.play.stop(host);
            return self.advance_benchmark(host, Err(error));
        }
        // A level that could not begin has not disturbed the game that is running.
        let goes_on = (error.is_missing() || matches!(error, PlayError::Server(_)))
            && self.play.is_playing()
            && !self.play.is_loading();
        if let (PlayError::Join(failure), Some(remote)) = (error, self.play.remote()) {
            return self.lose_host(JoinError { host: remote.name(), failure }, host);
        }
        let outdated = self.recovery.save.filter(|_| error.is_outdated_save());
        let Saves { mut files, resume, recovery, .. } = self.saves(host);
        let fallback = if goes_on { None } else { recovery.fall_back(&mut files, resume) };
        self.run.end_timedemo();
        (self.benchmark, self.playlist.is_running) = (None, false);
        self.startup.last_request = LastRequest::Failed;
        if self.play.is_idle() || matches!(error, PlayError::Socket(_)) {
            self.stop_hosting(&mut host.console.vars);
        }
        match fallback {
            Some(fallback) => self.complain(format_args!("{error} {fallback}"), host),
            None => self.complain(error, host),
        }
        if let Some(save) = outdated {
            let (interface, situation) = self.ui();
            interface.offer_level_start(save, &error, host, &situation);
        }
    }

    /// Returns a player to the menu with an error, or ends a script's run with it.
    pub(crate) fn complain(&mut self, error: impl Display, host: &mut Host<'_, '_>) {
        let (error, (interface, situation)): (&dyn Display, _) = (&error, self.ui());
        interface.complain(error, host, &situation);
        // A slip at a dedicated server's console must not end everyone's game.
        let goes_on = self.play.quake.server.is_dedicated() && self.play.is_playing();
        if self.run.is_unattended && !goes_on {
            return self.run.fail(error);
        }
        self.run.report.add_error(error);
        log::keep_error(host.assets.platform, self.game.folder, error);
    }

    /// Makes way for a level or a demo that has been asked for.
    pub(crate) fn take_over(&mut self) {
        self.run.end_timedemo();
        self.interface.make_way();
        self.benchmark.take_if(|it| !it.is_travelling());
        self.playlist.is_running = false;
        self.startup.last_request = LastRequest::Begun;
    }

    /// Saves the game in progress, which is about to end, and says whether it may.
    pub(crate) fn leave_game(&mut self, host: &mut Host<'_, '_>) -> bool {
        if !self.go_on_saving(host, true) {
            return false;
        }
        let Saves { mut files, resume, .. } = self.saves(host);
        let left = resume.leave_game(&mut files);
        match left {
            Ok(()) => self.recovery.forget_faults(),
            Err(unsaved) => self
                .complain(format_args!("{unsaved} Choose again to leave it all the same."), host),
        }
        left.is_ok()
    }

    /// Notes who has begun a game. One that comes with start-up, or that a mod begins by itself, must
    /// not displace the player's.
    pub(crate) fn note_new_game(&mut self, host: &mut Host<'_, '_>, source: Source) {
        if self.startup.is_running() || !source.is_players() {
            let Saves { mut files, resume, .. } = self.saves(host);
            resume.note_unasked(&mut files, source);
        }
    }

    /// Leaves for another game. The command `first`, and those that the player has typed, run after its
    /// configs, as the command line's do. All that came from the old game's folder are dropped.
    pub(crate) fn leave_for(&mut self, game: Name, first: &[u8], host: &mut Host<'_, '_>) {
        if !self.leave_game(host) {
            // They were meant for the other game's files.
            return host.console.discard_players();
        }
        let console = &mut *host.console;
        if !first.is_empty() {
            self.run.defer(console, &[first]);
        }
        while let Some(next) = console.take_queued() {
            let name = Printable(next.name());
            match next.source() {
                Source::Player => self.run.defer(console, &[next.line()]),
                Source::Script if !next.name().starts_with(b"-") => {
                    writeln!(console, "{} may not use \"{name}\" in {game}.", next.source())
                }
                _ => {}
            }
        }
        self.switch = Some(Switch::to(game, Goal::Play));
    }

    /// Saves the game in progress where "Continue" finds it.
    pub(crate) fn save_for_resuming(&mut self, host: &mut Host<'_, '_>) {
        let Saves { mut files, resume, .. } = self.saves(host);
        resume.save(&mut files);
    }

    /// Writes the player's choices, if any are new.
    pub(crate) fn store_preferences(&mut self, host: &mut Host<'_, '_>) {
        if let Err(error) = self.preferences.store(host.assets.platform, host.console) {
            self.interface.announce(host.console, error);
        }
    }

    /// Whether a run that nobody is watching has nothing more to do.
    pub(crate) fn is_finished(&self, console: &Console) -> bool {
        let run = &self.run;
        match run.frames_left {
            Some(frames) => frames == 0,
            None if self.input.is_playing_tape() => {
                run.is_unattended && self.input.tape_has_ended()
            }
            None => {
                run.is_headless
                    && self.play.is_idle()
                    && self.switch.is_none()
                    && !self.is_online()
                    && !console.has_commands()
            }
        }
    }
}
