//! What is being played. Each kind of [`Session`] has its own state, and all have one surface:
//! [load](Play::load_step), [tick](Play::tick), [view](Play::view), [command](Play::command),
//! [save](Play::save) and [report](Play::report). `begin` has the ways from one session to the next.

mod begin;
mod demo;
mod error;
mod level;
mod load;
mod local;
mod remote;
mod tower;

use temblor_base::{IoError, Name};
use temblor_client::{Action, Between, Client, Demo, Feed, Host, Recorder, SignonPhase, Steering};
use temblor_console::{Command, Console, Variables};
use temblor_games::built_in::Rules;
use temblor_multiplayer::{Guests, Identity, Remote, Socket};
use temblor_protocol::ClientMessage;
use temblor_render::{Canvas, Renderer, Scene};
use temblor_server::{LocalLink, Server};
use temblor_storage::Destination;
use temblor_ui::{Gesture, InputDevice, Message, message};

use crate::fit::Fit;
use crate::report::Report;
use crate::stopwatch::Stopwatch;
use demo::DemoSession;
pub(crate) use error::PlayError;

use local::LocalSession;
use remote::RemoteSession;
pub(crate) use temblor_tower::Var as NativeVar;
pub(crate) use tower::{COMMANDS as NATIVE_COMMANDS, SESSION_COMMANDS as NATIVE_SESSION_COMMANDS};
use tower::{TowerInput, TowerRecord, TowerSession};

/// The renderer and VRAM, if anything is drawn.
pub(crate) type Graphics<'g> = Option<(&'g mut Renderer, &'g mut [u8])>;
pub(crate) type Outcome = Result<(), PlayError>;

enum Session {
    Idle,
    /// A level on this machine's server.
    Local(LocalSession),
    /// The same with no player here.
    Dedicated,
    /// A level on another machine's.
    Remote(RemoteSession),
    Demo(DemoSession),
    Tower(TowerSession),
}

/// The parts of Quake's engine. They outlast a session, as the player's things go on to the next level,
/// and held buttons and a recording do too.
pub(crate) struct Quake {
    pub(crate) server: Server,
    pub(crate) client: Client,
    /// The client's inbox, which a demo fills if there is no server. The network borrows it in between.
    to_client: LocalLink,
    pub(crate) recorder: Recorder,
    demo: Demo,
    pub(crate) socket: Socket,
    pub(crate) guests: Guests,
    pub(crate) identity: Identity,
}

/// A tick's input, after the interface has taken what is its own.
pub(crate) struct TickInput<'i> {
    pub(crate) steering: Steering,
    /// What has been pressed for the game's own panel.
    pub(crate) presses: &'i [Gesture],
    /// Whether a menu or the console lies over the game, whose time then stands still unless it is shared.
    pub(crate) is_covered: bool,
}

/// What a frame is to show of a session.
#[derive(Clone, Copy)]
pub(crate) struct ViewRequest {
    /// The time since the last frame.
    pub(crate) seconds: f32,
    pub(crate) between: Between,
    pub(crate) shows_hud: bool,
    /// Whether the canvas will be drawn. A HUD in QuakeC runs even if not.
    pub(crate) draws: bool,
    pub(crate) device: InputDevice,
}

/// The session, and what outlasts it.
pub(crate) struct Play {
    session: Session,
    pub(crate) quake: Quake,
    tower_record: TowerRecord,
    tower_input: TowerInput,
    pub(crate) fit: Fit,
    pub(crate) stopwatch: Stopwatch,
    /// How far loading has got, from 0 to 1.
    pub(crate) progress: f32,
}

impl Play {
    pub(crate) const fn new() -> Self {
        Self {
            session: Session::Idle,
            quake: Quake {
                server: Server::new(),
                client: Client::new(),
                to_client: LocalLink::new(),
                recorder: Recorder::new(),
                demo: Demo::new(),
                socket: Socket::new(),
                guests: Guests::new(),
                identity: Identity {
                    release: crate::VERSION,
                    game: Name::EMPTY,
                    is_built_in: false,
                },
            },
            tower_record: TowerRecord::new(),
            tower_input: TowerInput::new(),
            fit: Fit::new(),
            stopwatch: Stopwatch::new(),
            progress: 0.0,
        }
    }

    /// Has sessions take the figures that cost time, because a report will be written.
    pub(crate) fn prepare_report(&mut self) {
        self.tower_record.audits = true;
    }

    pub(crate) fn is_idle(&self) -> bool {
        matches!(self.session, Session::Idle)
    }

    pub(crate) fn is_demo(&self) -> bool {
        matches!(self.session, Session::Demo(_))
    }

    /// Whether the player has a game in hand.
    pub(crate) fn is_playing(&self) -> bool {
        match self.session {
            Session::Idle | Session::Demo(_) => false,
            Session::Local(_) | Session::Dedicated => self.quake.server.is_running(),
            Session::Remote(_) => self.quake.client.signon_phase() == SignonPhase::Playing,
            Session::Tower(_) => true,
        }
    }

    pub(crate) fn is_loading(&self) -> bool {
        match &self.session {
            Session::Idle => false,
            Session::Local(LocalSession { loader, .. })
            | Session::Demo(DemoSession { loader, .. }) => loader.is_loading(&self.quake.client),
            Session::Dedicated => self.quake.server.is_loading(),
            Session::Remote(remote) => remote.is_loading(&self.quake),
            Session::Tower(tower) => tower.is_loading(),
        }
    }

    /// The link to the machine whose game this one has joined, or is joining.
    pub(crate) fn remote(&self) -> Option<&Remote> {
        if let Session::Remote(remote) = &self.session { Some(&remote.link) } else { None }
    }

    /// Whether loading has nothing to do but wait for that machine.
    pub(crate) fn is_waiting(&self) -> bool {
        matches!(&self.session, Session::Remote(remote) if remote.is_waiting && remote.is_loading(&self.quake))
    }

    /// Whether others are in the game, or can join it.
    pub(crate) fn is_shared(&self) -> bool {
        self.remote().is_some() || self.quake.guests.port().is_some()
    }

    /// Whether it is being timed, so that frames follow each other as fast as they can be made, with one
    /// tick in each.
    pub(crate) fn is_timed(&self) -> bool {
        match &self.session {
            Session::Local(LocalSession { tour_ticks, .. })
            | Session::Tower(TowerSession { tour_ticks, .. }) => tour_ticks.is_some(),
            Session::Demo(demo) => demo.feed == Feed::Timedemo,
            _ => false,
        }
    }

    /// Whether a panel of the game's own wants the keys that steer a menu.
    pub(crate) fn shows_panel(&self) -> bool {
        match &self.session {
            Session::Tower(tower) => tower.shows_panel(),
            Session::Local(_) | Session::Remote(_) => self.quake.client.shows_menu(),
            _ => false,
        }
    }

    /// The WADs that the level which has just loaded goes without, once.
    pub(crate) fn take_missing_wads(&mut self) -> Option<level::MissingWads> {
        match &mut self.session {
            Session::Local(LocalSession { loader, .. })
            | Session::Remote(RemoteSession { loader, .. }) => loader.missing_wads.take(),
            _ => None,
        }
    }

    /// The level that is being shown, without folder or extension.
    pub(crate) fn map(&self) -> Option<Name> {
        match &self.session {
            Session::Idle => None,
            Session::Dedicated => Some(self.quake.server.level_name()),
            Session::Local(_) | Session::Remote(_) | Session::Demo(_) => {
                Some(Name::truncated(self.quake.client.map().stem()))
            }
            Session::Tower(tower) => Some(tower.map()),
        }
    }

    /// Whether the player has just come to a place that is new to them, once.
    pub(crate) fn take_arrival(&mut self) -> bool {
        match &mut self.session {
            Session::Local(LocalSession { is_new, .. })
            | Session::Tower(TowerSession { is_new, .. }) => core::mem::take(is_new),
            _ => false,
        }
    }

    /// Stops a demo or a tour that has come to its end, and says whether there was one.
    pub(crate) fn take_ending(&mut self, host: &mut Host<'_, '_>) -> bool {
        let has_ended = match &self.session {
            Session::Local(LocalSession { tour_ticks, .. })
            | Session::Tower(TowerSession { tour_ticks, .. }) => *tour_ticks == Some(0),
            Session::Demo(_) => !self.quake.demo.is_playing(),
            _ => false,
        };
        if has_ended {
            self.stop(host);
        }
        has_ended
    }

    /// Brings a recording that has just started up to the level that is being played, if one is. Says
    /// whether it could.
    pub(crate) fn record_level_so_far(&mut self, host: &mut Host<'_, '_>) -> bool {
        let Session::Remote(remote) = &self.session else {
            self.quake.record_level_so_far(host);
            return true;
        };
        remote.link.record_level_so_far(&self.quake.client, &mut self.quake.recorder, host.assets)
    }

    /// Obeys a button's command. Tower's buttons go down only in its own game, and come up in any.
    pub(crate) fn hold(
        &mut self,
        action: Action,
        rules: Rules,
        command: &Command,
        console: &Console,
    ) {
        self.quake.client.hold(action, command, console);
        if rules == Rules::Tower || command.name().starts_with(b"-") {
            self.tower_input.hold(action, command, &console.vars);
        }
    }

    /// Takes an `impulse` for a session that has its own input, and says whether it did.
    pub(crate) fn takes_impulse(&mut self, command: &Command) -> bool {
        matches!(self.session, Session::Tower(_)) && self.tower_input.takes_impulse(command)
    }

    /// Plays one tick.
    pub(crate) fn tick(&mut self, host: &mut Host<'_, '_>, input: &TickInput<'_>) -> Outcome {
        let Self { quake, tower_input, stopwatch, .. } = self;
        match &mut self.session {
            Session::Idle => {}
            Session::Local(local) => local.tick(quake, stopwatch, host, input)?,
            Session::Dedicated => quake.exchange(stopwatch, host, false)?,
            Session::Remote(remote) => remote.tick(quake, stopwatch, host, input)?,
            Session::Demo(demo) => demo.tick(quake, host)?,
            Session::Tower(tower) => tower.tick(tower_input, stopwatch, host, input),
        }
        if self.quake.server.wants_more_entities() {
            self.quake.server.add_entities(host.assets, Fit::room(host.assets));
        }
        self.stop_if_disconnected(host);
        Ok(())
    }

    /// Plays a demo on to a part of the next tick. Only what is shown of any other session goes between ticks.
    pub(crate) fn play_until(&mut self, part: f32, host: &mut Host<'_, '_>) -> Outcome {
        match &mut self.session {
            Session::Demo(demo) => demo.play_until(part, &mut self.quake, host),
            _ => Ok(()),
        }
    }

    fn stop_if_disconnected(&mut self, host: &mut Host<'_, '_>) {
        if matches!(self.session, Session::Local(_)) && LocalSession::is_over(&self.quake) {
            self.stop(host);
        }
    }

    /// Works out a frame, and draws its HUD.
    pub(crate) fn view(
        &mut self,
        host: &mut Host<'_, '_>,
        canvas: &mut Canvas,
        renderer: &Renderer,
        request: ViewRequest,
    ) {
        match &self.session {
            Session::Idle | Session::Dedicated => {}
            Session::Local(_) | Session::Remote(_) | Session::Demo(_) => {
                self.quake.client.advance(request.seconds, request.between, host);
                if request.shows_hud {
                    self.quake.client.name_menu_keys(request.device.menu_keys());
                    self.quake.client.draw_hud(canvas, host, request.device.on_pad);
                }
            }
            Session::Tower(tower) => tower.view(&self.tower_input, host, canvas, renderer, request),
        }
    }

    /// What [`Play::view`] worked out, for the renderer.
    pub(crate) fn scene(&self, vars: &Variables) -> Option<Scene<'_>> {
        match &self.session {
            Session::Idle | Session::Dedicated => None,
            Session::Local(_) | Session::Remote(_) | Session::Demo(_) => {
                self.quake.client.scene(vars).map(Scene::Level)
            }
            Session::Tower(tower) => tower.scene(),
        }
    }

    /// Runs a command of the server's table or of [`NATIVE_SESSION_COMMANDS`]. Says whether it is done
    /// with, which it is not if it is for a built-in game's own rules and no such game is running.
    pub(crate) fn command(
        &mut self,
        host: &mut Host<'_, '_>,
        rules: Rules,
        command: &Command,
    ) -> Result<bool, PlayError> {
        let is_towers = rules == Rules::Tower && !self.quake.server.is_running();
        if let Session::Tower(tower) = &mut self.session
            && tower.command(host, command)
        {
            return Ok(true);
        } else if tower::wants(command, is_towers) {
            return Ok(false);
        } else if let Session::Remote(_) = self.session {
            if !temblor_server::set_identity(host.console, command) || command.word_count() > 1 {
                self.quake.client.say(ClientMessage::Command(command.line()));
            }
            return Ok(true);
        }
        self.quake.server.command(host.assets, host.console, command)?;
        Ok(true)
    }

    /// Says that a command for which [`Play::command`] had no game was not run.
    pub(crate) fn refuse(host: &mut Host<'_, '_>, command: &Command) {
        tower::refuse(host.console, command);
    }

    /// Replaces a file with the game. Gives what the storage says, or else why there is nothing to save.
    #[expect(clippy::result_large_err, reason = "there is no heap")]
    pub(crate) fn save(
        &mut self,
        host: &mut Host<'_, '_>,
        file: Destination<'_>,
    ) -> Result<Result<(), IoError>, Message> {
        if let Session::Tower(tower) = &self.session {
            return tower.save(host, file).ok_or(message("The dead cannot save."));
        } else if let Session::Remote(_) = self.session {
            return Err(message("You can't save another machine's game."));
        }
        if self.is_level_over() {
            self.quake.server.note_level_over();
        }
        self.quake.server.save(host.assets, host.console, file).map_err(message)
    }

    /// Whether the player is looking at a finished level's scores or closing text.
    pub(crate) fn is_level_over(&self) -> bool {
        self.quake.server.is_running() && self.quake.client.is_in_interlude()
    }

    /// Adds the hash of the simulation, and what the games have counted since the program started.
    pub(crate) fn report(&mut self, host: &mut Host<'_, '_>, report: &mut Report) {
        let server = &mut self.quake.server;
        report.state_hash = server.state_hash(host.assets, host.console).unwrap_or(0);
        report.tallies = server.tallies().clone();
        report.overflows = report.overflows.saturating_add(server.overflows());
        if let Session::Tower(tower) = &mut self.session {
            report.state_hash = tower.report(host, &mut self.tower_record);
        }
        report.counters = self.tower_record.counters().collect();
    }
}
