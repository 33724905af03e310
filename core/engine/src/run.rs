//! One run of the program: what its command line asked for, how it is timed, and how it ends.

use core::fmt::{self, Write};

use temblor_base::{Name, Path};
use temblor_client::Var as ClientVar;
use temblor_console::{Console, Source, Variables};
use temblor_multiplayer::Var as NetVar;
use temblor_server::Var as ServerVar;
use temblor_ui::{Hardware, Message, message};

use crate::machine::{FrameCost, Machine, Picture, Status};
use crate::options::{ArgumentPath, Options, RendererName};
use crate::report::{FrameSample, Report};
use crate::screenshot::{self, Shot};
use crate::speeds::Speeds;
use crate::stopwatch::{self, Stopwatch};

/// What is said of a full table that does not name itself.
pub const OVERFLOW_NOTICE: &str =
    "The level has too many sounds or models at once: some were dropped.";

/// What the report's timings are of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Timed {
    Level,
    Timedemo,
    /// A timedemo that has ended, whose figures stand.
    Done,
}

/// Defers all that is written to it.
struct Deferring<'c>(&'c mut Console);

impl Write for Deferring<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.defer(text.as_bytes()).map_err(|_| fmt::Error)
    }
}

pub(crate) struct Run {
    pub(crate) report: Report,
    pub(crate) speeds: Speeds,
    pub(crate) status: Status,
    pub(crate) is_headless: bool,
    /// Whether a script is in charge, so that an error ends the run.
    pub(crate) is_unattended: bool,
    pub(crate) draws: bool,
    pub(crate) hardware: Hardware,
    /// What `--renderer` asks of every game, and the size of the span renderer's frames.
    renderer: Option<RendererName>,
    pub(crate) span_size: [u16; 2],
    pub(crate) quits_after_demo: bool,
    /// What `--listen` and `--port` ask of every game.
    pub(crate) players: Option<u8>,
    port: Option<u16>,
    /// The frames that are still to be played, if the command line gave a number.
    pub(crate) frames_left: Option<u32>,
    pub(crate) last_picture: Option<Picture>,
    report_path: Option<ArgumentPath>,
    screenshot_path: Option<ArgumentPath>,
    failure: Option<Message>,
    timed: Timed,
    frame_began: u64,
    /// What is known of the frame that is under way, if it is one that counts.
    sample: Option<FrameSample>,
    /// When the level that has yet to be shown began to load.
    load_began: Option<u64>,
    overflow_notice: OverflowNotice,
}

/// Whether the player has been told that this level drops things.
#[derive(Clone, Copy, PartialEq)]
enum OverflowNotice {
    Needless,
    /// It waits for the end of a load.
    Due,
    Given,
}

impl Run {
    pub(crate) const fn new() -> Self {
        Self {
            report: Report::new(),
            speeds: Speeds::new(),
            status: Status::Running,
            is_headless: false,
            is_unattended: false,
            draws: false,
            renderer: None,
            hardware: Hardware::Psp,
            span_size: [0; 2],
            quits_after_demo: false,
            players: None,
            port: None,
            frames_left: None,
            last_picture: None,
            report_path: None,
            screenshot_path: None,
            failure: None,
            timed: Timed::Level,
            frame_began: 0,
            sample: None,
            load_began: None,
            overflow_notice: OverflowNotice::Needless,
        }
    }

    pub(crate) fn start(&mut self, options: &Options<'_>, console: &mut Console, now: u64) {
        (self.is_headless, self.is_unattended, self.draws) =
            (options.headless, options.is_unattended(), !options.no_draw);
        (self.quits_after_demo, self.frames_left, self.frame_began) =
            (options.quit_after_demo, options.frames, now);
        (self.players, self.port) = (options.players, options.port);
        (self.renderer, self.span_size, self.hardware) =
            (options.renderer, options.span_size(), options.hardware);
        (self.report_path, self.screenshot_path) =
            (self.path(options.report), self.path(options.screenshot));
        if options.commands().any(|command| writeln!(Deferring(console), "{command}").is_err()) {
            self.fail(
                "The command line has too many commands. Put them in a file, and +exec that.",
            );
        }
    }

    /// Adds a command to those that wait for a game's configs to run.
    pub(crate) fn defer(&mut self, console: &mut Console, parts: &[&[u8]]) {
        if console.defer_line(parts).is_err() {
            self.fail("There are too many commands to carry into another game.");
        }
    }

    /// Sets the renderer that the command line names, if it names one. That is done before a game's
    /// configs and again after them.
    pub(crate) fn impose_renderer(&self, vars: &mut Variables) {
        if let Some(renderer) = self.renderer {
            vars.set_number_by(
                Source::Config,
                ClientVar::RSpan,
                (renderer == RendererName::Span).into(),
            );
        }
        if self.renderer == Some(RendererName::Gpu) {
            vars.set_number_by(Source::Config, temblor_ui::Var::VidPspView, 0.0);
        }
    }

    /// Sets what the command line asks of the network, before a game's configs. As in id's engine, a game
    /// for several is a deathmatch unless `coop` is set.
    pub(crate) fn impose_network(&self, vars: &mut Variables) {
        if let Some(players) = self.players {
            vars.set_number(ServerVar::MaxPlayers, players.into());
            vars.set_number(ServerVar::Deathmatch, (players > 1).into());
            vars.set_number(NetVar::Listen, 1.0);
        }
        self.port.into_iter().for_each(|port| vars.set_number(NetVar::Port, port.into()));
    }

    /// Counts what the client and the renderer have dropped in a frame. The player is told once in a level.
    pub(crate) fn count_overflows(&mut self, count: u32, is_loading: bool, console: &mut Console) {
        self.report.overflows = self.report.overflows.saturating_add(count);
        let notice = &mut self.overflow_notice;
        if is_loading && *notice == OverflowNotice::Given {
            *notice = OverflowNotice::Needless;
        }
        if count > 0 && *notice == OverflowNotice::Needless {
            *notice = OverflowNotice::Due;
        }
        if !is_loading && *notice == OverflowNotice::Due {
            *notice = OverflowNotice::Given;
            writeln!(console, "{OVERFLOW_NOTICE}");
        }
    }

    /// Keeps a path from the command line. One that is too long is a failure.
    pub(crate) fn path(&mut self, path: Option<&str>) -> Option<ArgumentPath> {
        path?.try_into().inspect_err(|_| self.fail("A path on the command line is too long.")).ok()
    }

    /// Ends the run with an error. The first is the one that is shown.
    pub(crate) fn fail(&mut self, error: impl fmt::Display) {
        self.report.add_error(&error);
        self.failure.get_or_insert_with(|| message(error));
        self.status = Status::Failed;
    }

    pub(crate) fn quit(&mut self) {
        if self.status == Status::Running {
            self.status = Status::Quit;
        }
    }

    pub(crate) fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// Completes the last frame's timing, and returns how long that frame took.
    pub(crate) fn begin_frame(&mut self, now: u64, stopwatch: &mut Stopwatch) -> u32 {
        let split = stopwatch.restart(now);
        let elapsed_micros = now
            .saturating_sub(core::mem::replace(&mut self.frame_began, now))
            .try_into()
            .unwrap_or(u32::MAX);
        if let Some(sample) = self.sample.take() {
            if let Some(began) = self.load_began.take() {
                self.report.load_micros = now.saturating_sub(began);
            }
            let sample = FrameSample { elapsed_micros, ..sample };
            let sample =
                FrameSample { split: stopwatch::completed(split, sample.work_micros()), ..sample };
            self.speeds.add(&sample);
            if self.timed != Timed::Done {
                self.report.add_frame(sample);
            }
        }
        elapsed_micros
    }

    /// Notes a frame that went on loading.
    pub(crate) fn count_loading(&mut self) {
        if self.load_began.is_none() {
            self.load_began = Some(self.frame_began);
            // Only a script's report is about the timedemo, whatever came after it.
            if self.timed == Timed::Done && !self.is_unattended {
                self.timed = Timed::Level;
            }
            if self.timed == Timed::Level {
                self.report.restart_timing();
            }
        }
    }

    /// Notes a frame of play that stands for so many of `--frames`, with the level that it showed if any.
    pub(crate) fn count_frame(&mut self, map: Option<Name>, sample: FrameSample, count: u32) {
        self.sample = Some(sample);
        match map {
            Some(map) => self.report.map = map,
            None => self.load_began = None,
        }
        self.frames_left = self.frames_left.map(|frames| frames.saturating_sub(count));
    }

    pub(crate) fn add_cost(&mut self, FrameCost { idle_micros, ge }: FrameCost) {
        // A load's time leaves out its waits for vblank, as a frame's does.
        self.load_began = self.load_began.map(|began| began + u64::from(idle_micros));
        self.sample = self.sample.map(|sample| FrameSample { idle_micros, ge, ..sample });
        ge.inspect(|ge| self.report.add_faults(ge.faults));
    }

    pub(crate) fn begin_timedemo(&mut self) {
        self.report.restart_timing();
        self.timed = Timed::Timedemo;
    }

    /// Says whether a timedemo was being timed, and keeps its figures.
    pub(crate) fn end_timedemo(&mut self) -> bool {
        let was_timing = self.timed == Timed::Timedemo;
        if was_timing {
            self.timed = Timed::Done;
        }
        was_timing
    }

    /// Ends a timedemo, if one was being timed, and prints its figures.
    pub(crate) fn print_timedemo(&mut self, console: &mut Console) {
        if self.end_timedemo() {
            let (frames, seconds, fps) =
                (self.report.frames(), self.report.seconds(), self.report.fps());
            writeln!(console, "{frames} frames {seconds} seconds {fps} fps");
        }
    }

    /// Writes the last frame, if the command line asks for it and that has yet to be done.
    pub(crate) fn write_screenshot(&mut self, last: Option<Shot<'_>>, machine: &mut Machine<'_>) {
        let Some(path) = self.screenshot_path.take() else { return };
        match last.map(|shot| screenshot::write(machine, Path::Argument(&path), shot)) {
            Some(Ok(())) => {}
            Some(Err(error)) => self.fail(format_args!("The screenshot {path} {error}.")),
            None if self.failure.is_some() || !self.draws => {}
            None => self
                .fail(format_args!("The screenshot {path} was not written: no frame was drawn.")),
        }
    }

    /// Writes the screenshot and the report, and returns the exit status.
    pub(crate) fn finish(&mut self, machine: &mut Machine<'_>) -> u8 {
        self.report.frame_hash =
            self.last_picture.and_then(|picture| Some(picture.indexed?.hash(machine.block)));
        self.write_screenshot(self.last_picture.map(Shot::Picture), machine);
        if let Some(path) = self.report_path.take()
            && let Err(error) = self.report.write(machine.platform, Path::Argument(&path))
        {
            self.fail(format_args!("The report {path} {error}."));
        }
        self.failure.is_some().into()
    }
}
