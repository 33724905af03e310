//! The engine's frame.

use core::fmt::Display;

use temblor_base::{Event, Input, Key, Name, math};
use temblor_client::{Between, Host, Var as ClientVar};
use temblor_console::Console;
use temblor_games::{Goal, Switch, WHERE_GAMES_GO, built_in, default_game, misplaced};
use temblor_render::{Canvas, Drawn, Look, Method, Renderer};
use temblor_resources::{Assets, Library};
use temblor_server::Server;
use temblor_sound::Mixer;
use temblor_storage::{Cause, LoadError, Phase};

use temblor_ui::{Hardware, Var as UiVar};

use crate::cook::MAX_COOK_LIMIT_MIB;
use crate::director::{Director, Saves};
use crate::launch::change_game;
use crate::machine::{Focus, Frame, FrameCost, GpuSettings, Machine, Picture, SAMPLE_RATE, Status};
use crate::options::Options;
use crate::pace::{MAX_SAMPLES, SoundClock, Ticker};
use crate::report::FrameSample;
use crate::screenshot::Shot;
use crate::session::{PlayError, ViewRequest};
use crate::stopwatch::FramePhase;
use crate::throttle::Throttle;
use crate::{Var, recording};

/// The whole of the engine's state, apart from what is in the machine's memory. It is too big for
/// a small stack: keep it in a static, or in a box made on a big one.
pub struct Engine {
    library: Library,
    console: Console,
    mixer: Mixer,
    director: Director,
    renderer: Renderer,
    /// What has drawn the level, once that has been played.
    last_method: Option<Method>,
    canvas: Canvas,
    /// Whether the game is to be paused as soon as it is being played.
    wants_pause: bool,
    ticker: Ticker,
    /// If this frame falls between two ticks, the part of the next that has passed.
    progress: Option<f32>,
    throttle: Throttle,
    sound_clock: SoundClock,
    samples: [[i16; 2]; MAX_SAMPLES],
}

impl Engine {
    /// An engine that has not started.
    pub const fn new() -> Self {
        Self {
            library: Library::new(),
            console: Console::new(crate::variables::VARIABLES),
            mixer: Mixer::new(),
            director: Director::new(),
            renderer: Renderer::new(),
            last_method: None,
            canvas: Canvas::new(),
            wants_pause: false,
            ticker: Ticker::new(),
            progress: None,
            throttle: Throttle::new(),
            sound_clock: SoundClock::new(),
            samples: [[0; 2]; MAX_SAMPLES],
        }
    }

    /// Starts the launcher or the game. A failure becomes [`Status::Failed`] on the next step.
    // Inlined, this and `finish` would hold their stack all through the platform's loop.
    #[inline(never)]
    pub fn start(&mut self, machine: &mut Machine<'_>, options: &Options<'_>) {
        self.console.has_command = |name| crate::dispatch::find(name).is_some();
        let director = &mut self.director;
        director.run.start(options, &mut self.console, machine.platform.now_micros());
        if options.report.is_some() {
            director.play.prepare_report();
        }
        if options.hardware != Hardware::Psp {
            director.interface.expect_keyboard();
        }
        if options.is_dedicated {
            director.play.quake.server.dedicate();
        }
        director.run.report.memory_budget = machine.block.len() as u32;
        let [tape, recording] =
            [options.tape, options.record_tape].map(|path| director.run.path(path));
        if let Err(error) = director.input.start(machine.platform, tape, recording) {
            return director.run.fail(error);
        }

        let assets = &mut Assets::new(machine.block, &mut self.library, machine.platform);
        let game = match options.game {
            Some(name) => Some(Name::truncated(name.as_bytes())),
            None => (!options.wants_launcher()).then(|| default_game(assets.platform)),
        };
        if options.condebug {
            director.log.enable_copy();
        }
        let host = &mut Host { assets, console: &mut self.console, mixer: &mut self.mixer };
        let pack = options.pack.map(|name| Name::truncated(name.as_bytes()));
        let switch =
            Switch { pack, ..game.map_or(Switch::LAUNCHER, |game| Switch::to(game, Goal::Play)) };
        change_game(director, switch, host, &mut self.renderer, machine.block_address);
        if options.game.is_none() && game == Some(built_in::default_game()) {
            let advice = misplaced::anywhere(host.assets.platform);
            let advice = advice.as_ref().map_or(&WHERE_GAMES_GO as &dyn Display, |it| it);
            let text =
                format_args!("There is no game data, so this is the built-in game. {advice}");
            director.interface.announce(host.console, text);
        }
        // A device's starts with anything in it, and drawing never writes green's lowest bit. Until now
        // the platform may have shown something of its own there.
        machine.vram.fill(0);
    }

    /// Makes one frame.
    pub fn step(&mut self, machine: &mut Machine<'_>, input: &Input) -> Frame<'_> {
        let now = machine.platform.now_micros();
        let micros = self.director.run.begin_frame(now, &mut self.director.play.stopwatch);
        self.library.next_frame();
        let pausing = self.press_start_to_pause(input);
        self.director.input.gather(pausing.as_ref().unwrap_or(input), micros);
        self.director.interface.count_frame(micros);
        self.director.interface.point_at_row(input.pointer.and_then(|it| self.canvas.row_at(it)));
        self.progress = None;
        self.director.screenshots.advance(machine, &mut self.console);
        let was_loading = self.director.play.is_loading();
        self.announce_phase(machine);
        let ticks = self.simulate(machine, micros);
        self.announce_phase(machine);

        let Director { play, run, switch, .. } = &self.director;
        let (is_loading, is_timedemo) = (play.is_loading(), self.director.play.is_timed());
        let (mut picture, mut samples) = (None, 0);
        // The last frame of a run stays on the screen, for the screenshot. So does a game's, since
        // the next step overwrites all that the GE would read.
        if run.status == Status::Running && switch.is_none() && run.frames_left != Some(0) {
            picture = self.present(machine, ticks, micros, was_loading || is_loading);
            // The GE is still drawing the last level, from memory that the cache may now take.
            if was_loading || !is_loading {
                samples = self.mix(machine, now, ticks);
                self.director.play.stopwatch.lap(FramePhase::Sound, machine.platform);
            }
        }
        let director = &mut self.director;
        director.screenshots.note_frame(picture);
        if !is_loading && director.is_finished(&self.console) {
            director.run.quit();
        }
        director.log.drain(&mut self.console, machine.platform);
        let (vars, is_online) = (&self.console.vars, director.is_online());
        let is_hurried = (director.run.is_headless && !is_online) || is_loading || is_timedemo;
        let paced = !is_hurried || director.play.is_waiting();
        let cpu_mhz = math::clamp(vars.number(Var::SysClock), 222.0, 333.0) as u32;
        // Whatever is timed runs at full speed, so that its figures mean the same from run to run.
        let is_timed = !paced || director.run.is_unattended || vars.is_on(Var::RSpeeds);
        let may_slow = vars.is_on(Var::SysPowerSave) && !is_timed && !is_online;
        let focus = director.focus();
        Frame {
            picture,
            samples: &self.samples[..samples],
            paced,
            has_waited: self.library.has_waited,
            is_online,
            wants_mouse: matches!(focus, Focus::Game | Focus::Panel),
            focus,
            gpu: (!vars.is_on(UiVar::VidPspView)).then(|| GpuSettings {
                samples: vars.number(UiVar::VidFsaa) as u8,
                anisotropy: vars.number(UiVar::GlTextureAnisotropy) as u8,
            }),
            wants_pixels: director.screenshots.wants_last_frame(),
            cpu_mhz,
            enough_mhz: self.throttle.next_mhz(micros, cpu_mhz, may_slow),
            status: director.run.status,
        }
    }

    /// Queues a line as if the player had typed it into the console.
    pub fn run_command(&mut self, line: &str) {
        self.console.append_line(temblor_console::Source::Player, &[line.as_bytes()]);
    }

    /// Tells the player something, on the screen and in the console.
    pub fn announce(&mut self, text: &str) {
        self.director.interface.announce(&mut self.console, text);
    }

    /// Opens the menu over a game in progress, for a player who has been away, as in the system's own
    /// menu or during sleep. A level that is loading is finished first. A script's run goes on.
    pub fn pause(&mut self) {
        self.wants_pause = true;
    }

    /// Says that files have come to the base directory or gone from it. The launcher and a game's menu show
    /// that at once, and a game in progress once it has been chosen again.
    pub fn notice_files(&mut self) {
        self.director.game.is_stale = true;
    }

    /// What the game's list of controls calls the action that a key is bound to.
    pub fn action_of(&self, key: Key) -> Option<&str> {
        let (manifest, command) = (&self.director.game.manifest, self.console.bindings.get(key)?);
        let mut actions = manifest.menus(manifest.conditions(&self.console.vars)).actions();
        actions.find(|it| command.eq_ignore_ascii_case(it.command.as_bytes())).map(|it| it.label)
    }

    /// Takes the red, green and blue of the last picture, row by row, from a platform that has drawn it outside
    /// VRAM, and writes the screenshot that is [wanted](Frame::wants_pixels). Before [`Engine::finish`] it `is_last`,
    /// and serves for `--screenshot` too.
    pub fn take_pixels(
        &mut self,
        machine: &mut Machine<'_>,
        width: usize,
        pixels: &[[u8; 3]],
        is_last: bool,
    ) {
        let (Director { screenshots, run, .. }, shot) =
            (&mut self.director, Shot::Pixels(width, pixels));
        screenshots.take_pixels(shot, is_last, machine, &mut self.console);
        if is_last {
            run.write_screenshot(Some(shot), machine);
        }
    }

    /// The input that pauses the game, if that is due. As input, it gets into a tape that is recorded.
    fn press_start_to_pause(&mut self, input: &Input) -> Option<Input> {
        let Director { play, interface, run, input: feed, .. } = &self.director;
        let is_scripted = run.is_unattended || feed.is_playing_tape() && !feed.tape_has_ended();
        let is_due = !play.is_loading() && core::mem::take(&mut self.wants_pause);
        (is_due && play.is_playing() && !interface.covers_game() && !is_scripted).then(|| {
            let mut input = input.clone();
            input.events.retain(|event| matches!(event, Event::Up(_)));
            input.events.truncate(temblor_base::MAX_EVENTS - 2);
            input.events.extend([Event::Down, Event::Up].map(|event| event(Key::PAD_START)));
            input
        })
    }

    /// Tells the library how files are to be read from now on.
    fn announce_phase(&mut self, machine: &mut Machine<'_>) {
        let (play, vars) = (&self.director.play, &self.console.vars);
        let phase = if play.is_loading() {
            let mib = math::clamp(vars.number(Var::CookLimit), 0.0, MAX_COOK_LIMIT_MIB.into());
            Phase::Loading { limit: (mib as u32) << 20 }
        } else if play.is_idle() {
            Phase::Idle
        } else {
            Phase::Playing
        };
        Assets::new(machine.block, &mut self.library, machine.platform).enter(phase);
    }

    /// Does some loading, or runs the ticks that are due, and returns how many those were.
    fn simulate(&mut self, machine: &mut Machine<'_>, micros: u32) -> u32 {
        let assets = &mut Assets::new(machine.block, &mut self.library, machine.platform);
        let host = &mut Host { assets, console: &mut self.console, mixer: &mut self.mixer };
        let director = &mut self.director;
        if director.run.status != Status::Running || director.run.frames_left == Some(0) {
            return 0;
        }
        if let Some(switch) = director.switch.take() {
            change_game(director, switch, host, &mut self.renderer, machine.block_address);
            return 0;
        }
        if director.network_wait().is_some_and(|(_, may_cancel)| may_cancel)
            && director.input.take_cancel()
        {
            director.play.stop(host);
        }
        if let Err(error) = director.tend_network(host) {
            director.settle(host, Err(error));
            return 0;
        }
        let (is_online, Director { play, run, .. }) = (director.is_online(), &mut *director);
        let wants_span = host.console.vars.is_on(ClientVar::RSpan);
        play.fit.is_span_refused &= wants_span;
        let method =
            if wants_span && !play.fit.is_span_refused { Method::Span } else { Method::Ge };
        let is_coloured = host.console.vars.is_on(ClientVar::RColouredLight);
        let is_changed = self.renderer.choose(method, is_coloured)
            | self.renderer.choose_sky(play.quake.client.other_sky());
        if is_changed && run.draws && play.follow_renderer(host, &mut self.renderer) {
            return 0;
        }
        if play.is_loading() {
            let outcome =
                play.load_step(host, run.draws.then_some((&mut self.renderer, machine.vram)));
            match (outcome, self.last_method) {
                // A level that was being played goes on with the renderer that it fitted.
                (Err(error @ PlayError::Memory(_)), Some(last)) if last != method => {
                    host.console.vars.set_number(ClientVar::RSpan, (last == Method::Span).into());
                    director.interface.announce(host.console, error);
                }
                (Err(PlayError::Memory(_)), _) if director.play.quake.client.drop_other_sky() => {
                    writeln!(host.console, "There is no room for another sky.");
                }
                (Err(PlayError::Memory(_)), _)
                    if method == Method::Span && may_draw_with_ge_instead(director) =>
                {
                    director.play.fit.is_span_refused = true
                }
                _ => director.settle(host, outcome),
            }
            // Behind the loading screen, so that the level's first frame is no slower than the rest.
            if director.is_ready() {
                let Saves { mut files, resume, recovery, .. } = director.saves(host);
                files.play.fit.explain(files.interface, files.host);
                recovery.finish_loading(&mut files, resume);
                let seconds = director.play.quake.server.next_tick_seconds(host.console);
                director.play.quake.client.light_level(seconds, host, &mut self.renderer);
            }
            return 0;
        }
        let is_in_step =
            (run.is_headless || run.frames_left.is_some() || play.is_timed()) && !is_online;
        let due = if is_in_step {
            1
        } else {
            self.ticker.ticks(micros).min(run.frames_left.unwrap_or(u32::MAX))
        };
        let mut ticks = 0;
        while ticks < due && director.is_ready() {
            director.tick(host);
            self.last_method = director.is_ready().then_some(method);
            ticks += 1;
            if director.is_finished(host.console) {
                break;
            }
        }
        self.progress = self.ticker.progress().filter(|_| !is_in_step && director.is_ready());
        if let Some(part) = self.progress {
            let outcome = director.play.play_until(part, host);
            director.settle(host, outcome);
        }
        ticks
    }

    /// Works out what the frame shows, and writes its display list.
    fn present(
        &mut self,
        machine: &mut Machine<'_>,
        ticks: u32,
        micros: u32,
        is_loading: bool,
    ) -> Option<Picture> {
        let assets = &mut Assets::new(machine.block, &mut self.library, machine.platform);
        let host = &mut Host { assets, console: &mut self.console, mixer: &mut self.mixer };
        let director = &mut self.director;
        let passed = self.progress.map_or(ticks as f32, |_| micros as f32 * 60e-6);
        let seconds = passed * Server::tick_seconds(host.console);
        let between = self
            .progress
            .filter(|_| !director.interface.covers_game())
            .map(|part| Between { behind: 1.0 - part, mouse: director.input.waiting_mouse() });
        host.assets.library.is_drawing = true;
        self.canvas.erase();

        if is_loading {
            director.interface.draw_loading(&mut self.canvas, host.console, director.play.progress);
            if let Some((text, may_cancel)) = director.network_wait() {
                director.interface.draw_wait(&mut self.canvas, &text, may_cancel);
            }
        } else {
            let (draws, is_idle) = (director.run.draws, director.play.is_idle());
            let (shows_hud, device) =
                (!director.interface.hides_hud(), director.interface.device());
            let request = ViewRequest {
                seconds,
                between: between.unwrap_or_default(),
                shows_hud,
                draws,
                device,
            };
            director.play.view(host, &mut self.canvas, &self.renderer, request);
            let (interface, situation) = director.ui();
            interface.advance(host.console, ticks, is_idle);
            if draws {
                interface.draw(&mut self.canvas, host, &situation, is_idle);
            }
            if host.console.vars.is_on(Var::RSpeeds) {
                let run = &director.run;
                run.speeds.draw(&mut self.canvas, &run.report, &host.assets.library.memory);
            }
        }
        director.play.stopwatch.lap(FramePhase::Client, host.assets.platform);
        // Online, a run keeps real time, and `--frames` counts its ticks.
        let counted = if director.is_online() { ticks } else { 1 };
        let Director { play, interface, run, .. } = director;
        let vars = &host.console.vars;
        let scene = if is_loading { None } else { play.scene(vars) };
        let look = Look {
            gamma: vars.number(ClientVar::Gamma),
            unlit: vars.is_on(Var::RFullbright),
            blends_groups: vars.is_on(ClientVar::RLerpModels),
            smooth: vars.is_on(Var::RFilter),
            keeps_height: vars.is_on(ClientVar::FovAdapt),
            fog: vars.is_on(ClientVar::RFog),
            sky_boxes: vars.is_on(ClientVar::RSkyBox),
            blends_entities: vars.is_on(ClientVar::RAlpha),
            liquids: vars.is_on(ClientVar::RClearWater).then(|| {
                [Var::RWaterAlpha, Var::RSlimeAlpha, Var::RLavaAlpha, Var::RTeleAlpha]
                    .map(|var| vars.number(var))
            }),
        };
        let drawn = run
            .draws
            .then(|| self.renderer.draw(host.assets, scene.as_ref(), &self.canvas, look))
            .flatten();
        play.stopwatch.lap(FramePhase::Draw, host.assets.platform);

        let (draws, vertices, overflows) =
            drawn.map_or((0, 0, 0), |drawn| (drawn.draws, drawn.vertices, drawn.overflows));
        run.count_overflows(
            overflows + play.quake.client.take_overflows(),
            is_loading,
            host.console,
        );
        if is_loading {
            run.count_loading();
        } else {
            run.count_frame(
                play.map(),
                FrameSample { draws, vertices, ..FrameSample::default() },
                counted,
            );
        }
        let picture = drawn.map(|Drawn { list, framebuffer, indexed, .. }| Picture {
            list,
            framebuffer,
            indexed,
        });
        run.last_picture = picture.or(run.last_picture);
        match drawn.and_then(|it| it.error) {
            Some(error @ LoadError { cause: Cause::Io(_), .. }) => {
                let advice =
                    if run.hardware == Hardware::Psp { " Is the Memory Stick in?" } else { "" };
                interface.mention(host.console, format_args!("{error}{advice}"));
            }
            Some(error) => self.director.settle(host, Err(PlayError::Renderer(error))),
            None => {}
        }
        picture
    }

    /// Mixes the sound that is due, and returns the number of its samples.
    fn mix(&mut self, machine: &mut Machine<'_>, now: u64, ticks: u32) -> usize {
        let count = match &self.director.run {
            run if !run.draws => 0,
            run if run.is_headless => MAX_SAMPLES.min((ticks * SAMPLE_RATE / 60) as usize),
            _ => self.sound_clock.samples(now),
        };
        let assets = &mut Assets::new(machine.block, &mut self.library, machine.platform);
        self.mixer.mix(&mut self.samples[..count], assets, &mut self.console);
        let play = &self.director.play;
        let heard = if play.is_loading() || play.quake.client.is_paused() { 0 } else { count };
        self.mixer.music.mix(&mut self.samples[..heard], assets, &mut self.console);
        count
    }

    /// Takes the cost of the last step's frame, once that has been submitted.
    pub fn frame_done(&mut self, cost: FrameCost) {
        self.throttle.idle_micros = cost.idle_micros;
        self.director.run.add_cost(cost);
    }

    /// Why the status is [`Status::Failed`], in words for the player.
    pub fn failure(&self) -> Option<&str> {
        self.director.run.failure()
    }

    /// Waits for a save that is being written in the background.
    fn finish_saving(&mut self, machine: &mut Machine<'_>) {
        let assets = &mut Assets::new(machine.block, &mut self.library, machine.platform);
        let host = &mut Host { assets, console: &mut self.console, mixer: &mut self.mixer };
        self.director.go_on_saving(host, true);
    }

    /// Stores the settings, and saves a game that is in progress where "Continue" finds it, in case the
    /// program is about to be ended. A level that is loading is finished first. The GE must have finished.
    pub fn save_progress(&mut self, machine: &mut Machine<'_>) {
        self.finish_saving(machine);
        let Director { run, play, preferences, .. } = &mut self.director;
        preferences.try_again();
        if let Err(error) = preferences.store(machine.platform, &mut self.console) {
            writeln!(self.console, "{error}");
        }
        if run.status == Status::Quit || !(play.is_playing() || play.quake.server.is_loading()) {
            return;
        }
        while self.console.vars.is_on(Var::Autosave) && self.director.play.is_loading() {
            self.step(machine, &Input::default());
            if self.director.run.status != Status::Running
                || self.director.run.frames_left.is_some()
            {
                return;
            }
        }
        let assets = &mut Assets::new(machine.block, &mut self.library, machine.platform);
        let host = &mut Host { assets, console: &mut self.console, mixer: &mut self.mixer };
        self.director.save_for_resuming(host);
    }

    /// Writes what the run leaves behind, and returns its exit status. The GE must have finished. If
    /// the player has not quit, as with HOME, that includes [the game](Engine::save_progress).
    #[inline(never)]
    pub fn finish(&mut self, machine: &mut Machine<'_>) -> u8 {
        self.save_progress(machine);
        let Director { play, run, screenshots, .. } = &mut self.director;
        run.begin_frame(machine.platform.now_micros(), &mut play.stopwatch);
        recording::finish(&mut play.quake.recorder, machine.platform, &mut self.console);
        screenshots.finish(run.last_picture, machine, &mut self.console);
        let assets = &mut Assets::new(machine.block, &mut self.library, machine.platform);
        play.report(
            &mut Host { assets, console: &mut self.console, mixer: &mut self.mixer },
            &mut run.report,
        );
        let host = &mut Host { assets, console: &mut self.console, mixer: &mut self.mixer };
        self.director.run.report.net = self.director.net_figures();
        self.director.go_offline(host);
        let Director { run, input, log, .. } = &mut self.director;
        assets.enter(Phase::Idle);
        run.report.reads_in_play = assets.library.reads_in_play;
        run.report.memory_peak = assets.library.memory.peak();
        log.drain(&mut self.console, machine.platform);
        if let Err(error) = input.finish(machine.platform) {
            run.fail(error);
        }
        run.finish(machine)
    }
}

/// Whether the level that the software renderer could not fit may have the GE's. A script that asks
/// for a level, and whatever is timed, would then report on the wrong one.
fn may_draw_with_ge_instead(Director { play, run, recovery, .. }: &Director) -> bool {
    let is_measured = play.is_timed() || run.is_unattended && recovery.save.is_none();
    run.draws && play.is_client_loaded() && !is_measured
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}
