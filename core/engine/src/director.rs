//! One tick: input, then commands, then the game. And what happens when something ends.

use temblor_base::{Event, Name};
use temblor_client::Host;
use temblor_console::{Console, Source};
use temblor_formats::protocol::Edition;
use temblor_render::Renderer;
use temblor_shared::SharedVar;

use crate::Var;
use crate::benchmark::Benchmark;
use crate::checkpoints::CheckpointRate;
use crate::game::{self, BUILT_IN, GameError, Switch};
use crate::input::{self, keys, sticks};
use crate::interface::Interface;
use crate::log::Log;
use crate::machine::Status;
use crate::menu::Situation;
use crate::misplaced::{self, Survey};
use crate::playlist::Playlist;
use crate::preferences::Preferences;
use crate::rescue::Rescue;
use crate::retreat::Retreat;
use crate::run::Run;
use crate::screen::COLUMNS;
use crate::session::Session;
use crate::shutter::Shutter;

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
    pub(crate) preferences: Preferences,
    pub(crate) shutter: Shutter,
    pub(crate) benchmark: Benchmark,
    pub(crate) rescue: Rescue,
    pub(crate) checkpoint_rate: CheckpointRate,
    pub(crate) retreat: Retreat,
    /// The game whose files are in use.
    pub(crate) game: Name,
    /// The mission pack that it is laid over.
    pub(crate) pack: Option<Name>,
    /// Whether the game only lends its art to the launcher.
    is_launcher: bool,
    /// Whether the game was started in order to load a save, or to run the benchmark.
    is_continued: bool,
    /// The change of game that waits for the GE to finish with this one's memory.
    pub(crate) switch: Option<Switch>,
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
            preferences: Preferences::new(),
            shutter: Shutter::new(),
            benchmark: Benchmark::new(),
            rescue: Rescue::new(),
            checkpoint_rate: CheckpointRate::new(),
            retreat: Retreat::new(),
            game: Name::EMPTY,
            pack: None,
            is_launcher: false,
            is_continued: false,
            switch: None,
            has_begun: false,
            has_failed: false,
        }
    }

    pub(crate) fn situation(&self) -> Situation {
        Situation {
            game: self.game,
            pack: self.pack,
            is_launcher: self.is_launcher,
            is_playing: self.session.is_playing(),
            shows_panel: self.session.tower.showing().is_some(),
            shows_demo: self.session.demo_feed().is_some() || self.playlist.is_running,
            is_unattended: self.run.is_unattended,
            hands: self.interface.hands,
        }
    }

    /// Leaves one game for another. If that cannot start, a player is back at the launcher.
    pub(crate) fn change_game(
        &mut self,
        switch: Switch,
        host: &mut Host<'_, '_>,
        renderer: &mut Renderer,
        block_address: u32,
    ) {
        self.save_for_resuming(host);
        self.preferences.try_again();
        self.keep_preferences(host);
        let Err(error) = self.start_game(switch, host, renderer, block_address) else {
            let is_launcher = switch.game.is_none();
            if is_launcher && let Some(misplaced) = misplaced::anywhere(host.assets.platform) {
                self.interface.announce(host.console, misplaced);
            }
            return;
        };
        let platform = &mut *host.assets.platform;
        let misplaced = match error {
            GameError::NoFolder(folder) if folder.is(game::QUAKE) => misplaced::anywhere(platform),
            GameError::Load(error) if error.is_missing() => misplaced::anywhere(platform),
            GameError::Unplayable(game) => {
                Survey::of(platform, game.as_bytes()).obstacle(platform, game)
            }
            _ => None,
        };
        let error = misplaced.as_ref().map_or(&error as &dyn core::fmt::Display, |it| it);
        let game = self.game;
        self.run.commands.clear();
        if self.run.is_unattended
            || switch.game.is_none()
            || self.start_game(Switch::LAUNCHER, host, renderer, block_address).is_err()
        {
            return self.run.fail(error);
        }
        self.complain(format_args!("{game} cannot start. {error}"), host);
    }

    /// Loads what lasts as long as a game, in place of the last one's, and queues its configs.
    fn start_game(
        &mut self,
        switch: Switch,
        host: &mut Host<'_, '_>,
        renderer: &mut Renderer,
        block_address: u32,
    ) -> Result<(), GameError> {
        self.session.stop(host);
        self.take_over();
        (self.rescue, self.retreat, self.pack) = (Rescue::new(), Retreat::new(), switch.pack);
        host.mixer.reset();
        host.console.start_afresh();
        host.console.scrollback.set_width(COLUMNS);
        (self.playlist, self.preferences, self.has_begun) =
            (Playlist::new(), Preferences::new(), false);
        (self.game, self.is_launcher) =
            (switch.game.unwrap_or(Name::truncated(BUILT_IN)), switch.game.is_none());
        self.is_continued = switch.save.is_some() || switch.benchmarks;

        if let Some(game) = switch.game {
            let survey = Survey::of(host.assets.platform, game.as_bytes());
            let obstacle = survey.obstacle(host.assets.platform, game);
            match obstacle.or(survey.unread(game)) {
                Some(_) if obstacle.is_some() && !game::is_built_in(game) => {
                    return Err(GameError::Unplayable(game));
                }
                Some(misplaced) => writeln!(host.console, "{misplaced}"),
                None => {}
            }
        }
        game::mount(host.assets, switch.game, switch.pack)?;
        renderer.start(host.assets, block_address, self.run.span_size)?;
        self.interface.start_afresh(renderer.load_picture(host.assets, b"gfx/loading.lmp").ok());
        self.session.client.load_pictures(renderer, host);
        host.assets.library.memory.keep_permanently();
        self.log.follow(switch.game);

        host.console
            .vars
            .set_number(Var::Registered, host.assets.files().exists(b"gfx/pop.lmp").into());
        let edition = Edition::of_folder(switch.pack.unwrap_or(self.game).as_bytes());
        host.console.vars.set_number(SharedVar::MissionPack, (edition as u8).into());
        // A script's run leaves no files that it has not asked for.
        host.console.vars.set_number(Var::Autosave, (!self.run.is_unattended).into());
        keys::bind_pad(host.console);
        host.console.forget_changes();
        if let Some(game) = switch.game {
            self.preferences = Preferences::load(game, host.assets.platform, host.console);
        }
        let has_script = !self.is_tower() && host.assets.files().exists(b"quake.rc");
        let start = if has_script { b"exec quake.rc\n" } else { self.usual_start() };
        let first_level: &[u8] = if self.is_tower() { b"startmap tower" } else { b"" };
        host.console.append_line(Source::Config, &[start, b"stuffcmds\n", first_level]);
        self.run.impose_renderer(&mut host.console.vars);
        if let Some(save) = switch.save {
            self.run.defer(&[b"load \"", save.as_bytes(), b"\""]);
        }
        if switch.benchmarks {
            self.run.defer(&[b"benchmark"]);
        }
        if switch.opens_menu {
            let situation = self.situation();
            self.interface.menu.open(situation.first_page(), host, &situation);
        }
        Ok(())
    }

    /// The commands that run a game's configs.
    pub(crate) fn usual_start(&self) -> &'static [u8] {
        if self.is_tower() { crate::tower::CONFIGS } else { USUAL_START }
    }

    /// Whether the game's configs are running on the way to a save, which what they start would displace.
    pub(crate) fn is_continuing(&self) -> bool {
        self.is_continued && self.preferences.is_starting()
    }

    /// Whether a tick can run.
    pub(crate) fn is_ready(&self) -> bool {
        self.run.status == Status::Running && !self.session.is_loading() && self.switch.is_none()
    }

    /// Runs one tick, or as much of it as comes before something begins to load.
    pub(crate) fn tick(&mut self, host: &mut Host<'_, '_>) {
        let input = match self.input.tick(host.assets.platform) {
            Ok(input) => input,
            Err(error) => return self.run.fail(error),
        };
        self.watch_recording(host);
        let depth = self.interface.depth();
        // Loading a level can set variables too.
        self.preferences.after_commands(host.console, self.run.is_unattended);
        self.interface.tick(&input, host, self.situation());
        self.preferences.after_input(
            host.console,
            input.events.iter().any(|event| matches!(event, Event::Down(_))),
        );
        self.grant_wish(host);
        self.watch_benchmark(host);
        self.run_commands(host);
        if self.is_ready() {
            self.play(&input, host);
        }
        if self.is_ready() {
            self.watch_play(&input, host);
        }
        self.preferences.after_commands(host.console, self.run.is_unattended);
        self.session.client.undo_finished_demo(host.console);
        let is_pause = self.interface.is_at_rest() || self.interface.depth() < depth;
        if self.preferences.is_due(is_pause || host.assets.platform.writes_in_background()) {
            self.keep_preferences(host);
        }
    }

    fn run_commands(&mut self, host: &mut Host<'_, '_>) {
        while self.is_ready() {
            self.session.client.undo_finished_demo(host.console);
            let Some(command) = host.console.next_command() else { break };
            let outcome = self.obey(host, &command);
            self.preferences.after_command(host.console, self.run.is_unattended);
            self.settle(host, outcome);
            self.log.drain(host.console, host.assets.platform);
        }
        // A game's configs greet the player, and warn of other engines' commands.
        if self.preferences.is_starting() && self.playlist.is_running {
            self.interface.hush(host.console);
        }
    }

    /// Plays the level or the demo. With neither, it is the next demo's turn, or else the menu's.
    fn play(&mut self, input: &temblor_base::Input, host: &mut Host<'_, '_>) {
        let is_covered = self.interface.covers_game();
        let presses = core::mem::take(&mut self.interface.presses);
        let steering = sticks::steering(input, self.interface.hands.on_pad, &host.console.vars);
        if self.session.tower.is_running() {
            if !is_covered {
                self.session.tick_tower(host, &steering, &presses);
            }
        } else if !self.session.is_idle() {
            let outcome = self.session.tick(host, &steering, is_covered);
            self.settle(host, outcome);
        } else if !is_covered && self.playlist.is_running {
            self.next_demo(host);
        } else if !is_covered && !host.console.has_commands() {
            let situation = self.situation();
            self.interface.menu.open(situation.first_page(), host, &situation);
        }
    }

    /// Writes the player's choices, if any are new.
    pub(crate) fn keep_preferences(&mut self, host: &mut Host<'_, '_>) {
        if let Err(error) = self.preferences.store(host.assets.platform, host.console) {
            self.interface.announce(host.console, error);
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
            None => {
                run.is_headless
                    && self.session.is_idle()
                    && self.switch.is_none()
                    && !console.has_commands()
            }
        }
    }
}
