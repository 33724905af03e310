//! The client's state, and its frame.

use temblor_base::{Angles, Name, Vec3, math};
use temblor_console::{Command, Console, Variables};
use temblor_formats::bsp::Contents;
use temblor_level::Level;
use temblor_net::{Delivery, Outbox};
use temblor_protocol::{ClientMessage, Extensions, Limits, Move, Protocol};
use temblor_render::{Canvas, Extras, LevelScene, Renderer};
use temblor_resources::Assets;
use temblor_sound::{Listener, Mixer};
use temblor_storage::{Cause, LoadError};

use crate::Var;
use crate::clock::Clock;
use crate::controls::{Action, Controls};
use crate::effects::Effects;
use crate::entities::Entities;
use crate::guest::{Playout, Prediction};
use crate::hud::Hud;
use crate::precache::Precache;
use crate::script::{Entry, HudInputs, Script, Stats};
use crate::sky_and_fog::SkyAndFog;
use crate::status::{Intermission, Status};
use crate::styles::LightStyles;
use crate::view::{View, Viewer};
use crate::wheel::{WeaponLists, Wheel};
use crate::{Between, ClientError, Feed, Steering, blend};

/// The most bytes of commands that wait to go to the server.
const MAX_OUTGOING_BYTES: usize = 2048;
/// The step of the handshake after which the server sends the level's ticks.
pub(crate) const LAST_SIGNON: u8 = 3;

/// The parts of the engine that the client works with.
pub struct Host<'h, 'a> {
    /// Models, sounds and demos.
    pub assets: &'h mut Assets<'a>,
    /// Settings come from it; prints and stuffed commands go to it.
    pub console: &'h mut Console,
    /// Sounds go to it.
    pub mixer: &'h mut Mixer,
}

impl Host<'_, '_> {
    pub(crate) fn world(&self) -> Option<Level<'_>> {
        let file = self.assets.library.models.level_files().first();
        file.map(|file| file.level(self.assets.region.view()))
    }
}

/// How far the client has got with a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignonPhase {
    /// There is no game or demo, or it has ended.
    Disconnected,
    /// It waits to be told of a level.
    Connecting,
    /// A new level needs [`Client::load_step`]. In a demo, the last level's memory has been freed.
    Loading,
    /// The level is loaded, and the first tick has yet to come.
    Joining,
    /// There is something to show.
    Playing,
}

/// The client. It is large, so it belongs in a static.
pub struct Client {
    pub(crate) signon_phase: SignonPhase,
    pub(crate) feed: Feed,
    pub(crate) protocol: Protocol,
    /// Whether the server is on another machine.
    pub(crate) is_guest: bool,
    /// The last step of the handshake that the server has completed, from 1 to [`LAST_SIGNON`], or 0.
    pub(crate) signon: u8,
    pub(crate) levels_begun: u32,
    /// What the server has said of the next level's size.
    pub(crate) limits: Option<Limits>,
    /// What errors call the sender of the messages.
    pub(crate) sender: Name,
    /// Whether an entity update has come in this level.
    pub(crate) joined: bool,
    pub(crate) clock: Clock,
    pub(crate) precache: Precache,
    pub(crate) status: Status,
    pub(crate) entities: Entities,
    pub(crate) effects: Effects,
    pub(crate) styles: LightStyles,
    pub(crate) sky_and_fog: SkyAndFog,
    pub(crate) view: View,
    pub(crate) hud: Hud,
    pub(crate) script: Option<Script>,
    pub(crate) stats: Stats,
    pub(crate) controls: Controls,
    pub(crate) playout: Playout,
    pub(crate) prediction: Prediction,
    pub(crate) weapon_lists: WeaponLists,
    wheel: Wheel,
    /// Where a demo's player looked in its last block but one, and in its last.
    pub(crate) recorded_aim: [Angles; 2],
    /// The time of the scene.
    time: f32,
    /// The reliable messages, and the move, that wait to go to the server.
    outgoing: heapless::Vec<u8, MAX_OUTGOING_BYTES>,
    pub(crate) next_move: Option<Move>,
    /// The music that a demo asks for, in place of its levels' own.
    pub(crate) forced_track: Option<u8>,
    /// Whether a demo or another machine's game has ended, and what its commands did has yet to be undone.
    pub(crate) has_left_demo: bool,
}

impl Client {
    /// A client with no game.
    pub const fn new() -> Self {
        Self {
            signon_phase: SignonPhase::Disconnected,
            feed: Feed::Live,
            protocol: Protocol::EXTENDED,
            is_guest: false,
            signon: 0,
            levels_begun: 0,
            limits: None,
            sender: Name::EMPTY,
            joined: false,
            clock: Clock::ZERO,
            precache: Precache::new(),
            status: Status::new(),
            entities: Entities::new(),
            effects: Effects::new(),
            styles: LightStyles::new(),
            sky_and_fog: SkyAndFog::CLEAR,
            view: View::new(),
            hud: Hud::new(),
            script: None,
            stats: Stats::new(),
            controls: Controls::new(),
            playout: Playout::NONE,
            prediction: Prediction::new(),
            weapon_lists: WeaponLists::new(),
            wheel: Wheel::SHUT,
            recorded_aim: [Angles::ZERO; 2],
            time: 0.0,
            outgoing: heapless::Vec::new(),
            next_move: None,
            forced_track: None,
            has_left_demo: false,
        }
    }

    /// Starts afresh with a game's status bar and banners, which go into the arena and must be made
    /// permanent. A picture that is missing is left out, and one that is damaged is also a warning.
    pub fn load_pictures(&mut self, renderer: &mut Renderer, host: &mut Host<'_, '_>) {
        self.disconnect(host.mixer);
        (self.view, self.controls, self.weapon_lists) =
            (View::new(), Controls::new(), WeaponLists::new());
        self.hud.art.load(renderer, host);
    }

    /// Whether the game's `pause` is on.
    pub fn is_paused(&self) -> bool {
        self.status.paused
    }

    /// Gets ready for the first message of the server in this program.
    pub fn connect(&mut self, mixer: &mut Mixer) {
        self.listen_to(Name::truncated(b"The server"), Feed::Live, mixer);
    }

    /// Gets ready for the first message of another machine's server, with which `extensions` have been
    /// agreed on. That server is trusted no further than a demo is.
    pub fn connect_as_guest(&mut self, extensions: Extensions, mixer: &mut Mixer) {
        self.connect(mixer);
        (self.is_guest, self.protocol.extensions) = (true, extensions);
    }

    /// Whether the messages come from outside this program: from a demo or another machine.
    pub(crate) fn is_fed_remotely(&self) -> bool {
        self.feed != Feed::Live || self.is_guest
    }

    pub(crate) fn listen_to(&mut self, sender: Name, feed: Feed, mixer: &mut Mixer) {
        self.disconnect(mixer);
        (self.signon_phase, self.sender, self.feed) = (SignonPhase::Connecting, sender, feed);
        self.protocol = if feed == Feed::Live { Protocol::EXTENDED } else { Protocol::DEMO };
        (self.is_guest, self.limits) = (false, None);
    }

    /// Forgets the level and stops its sounds.
    pub fn disconnect(&mut self, mixer: &mut Mixer) {
        mixer.stop_all();
        mixer.music.stop();
        self.forced_track = None;
        self.has_left_demo |=
            self.is_fed_remotely() && self.signon_phase != SignonPhase::Disconnected;
        self.signon_phase = SignonPhase::Disconnected;
        self.outgoing.clear();
        self.forget_level();
    }

    pub(crate) fn forget_level(&mut self) {
        (self.joined, self.clock, self.status) = (false, Clock::ZERO, Status::new());
        (self.script, self.stats, self.signon, self.next_move) = (None, Stats::new(), 0, None);
        self.precache.clear();
        self.entities.clear();
        self.effects.clear();
        self.styles.clear();
        self.sky_and_fog = SkyAndFog::CLEAR;
        self.view.begin_level();
        self.hud.centre.set(b"", 0.0, 0.0);
        self.controls.begin_level();
        (self.wheel, self.playout) = (Wheel::SHUT, Playout::NONE);
        self.prediction.begin_level();
    }

    /// How far it has got.
    pub fn signon_phase(&self) -> SignonPhase {
        self.signon_phase
    }

    /// How many players it knows of.
    pub fn player_count(&self) -> usize {
        self.status.players.iter().filter(|player| !player.name.is_empty()).count()
    }

    /// How many levels it has been told of.
    pub fn levels_begun(&self) -> u32 {
        self.levels_begun
    }

    /// Whether it has loaded the level and been told of its scenery, so that it takes no more of the arena.
    pub fn has_level(&self) -> bool {
        self.signon_phase == SignonPhase::Playing
            || self.signon_phase == SignonPhase::Joining && self.signon >= 2
    }

    /// Whether the level's totals, or a story's text, have taken the place of play.
    pub fn is_in_interlude(&self) -> bool {
        self.status.intermission.is_some()
    }

    /// The sky box that a command has put in place of the level's. An empty name is for none.
    pub fn other_sky(&self) -> Option<Name> {
        self.sky_and_fog.other_sky()
    }

    /// Goes back to the level's own sky, and says whether it had another.
    pub fn drop_other_sky(&mut self) -> bool {
        self.sky_and_fog.drop_other_sky()
    }

    /// The level's file, or nothing.
    pub fn map(&self) -> &Name {
        &self.status.map
    }

    /// How many things full tables have dropped since the last call, apart from particles, lights
    /// and voices.
    pub fn take_overflows(&mut self) -> u32 {
        core::mem::take(&mut self.entities.scene.overflows)
    }

    /// In [`SignonPhase::Loading`], reads a few more of the level's models. Returns the part that is done,
    /// from 0 to 1. An error disconnects.
    pub fn load_step(&mut self, host: &mut Host<'_, '_>) -> Result<f32, ClientError> {
        if self.signon_phase != SignonPhase::Loading {
            return Ok(1.0);
        }
        let done = self.precache.load_models(host).inspect_err(|_| self.disconnect(host.mixer))?;
        if done == 1.0 {
            if let Some(world) = host.world() {
                self.sky_and_fog = SkyAndFog::of(&world, &host.console.vars);
            }
            let inputs = HudInputs {
                status: &self.status,
                stats: &self.stats,
                time: 0.0,
                on_pad: false,
                source: self.source(),
            };
            match Script::load(&mut self.script, inputs, host) {
                Err(error @ ClientError::Load(LoadError { cause: Cause::Memory(_), .. })) => {
                    self.disconnect(host.mixer);
                    return Err(error);
                }
                loaded => self.check_script(loaded, host.console),
            }
            self.signon_phase =
                if self.joined { SignonPhase::Playing } else { SignonPhase::Joining };
        }
        Ok(done)
    }

    /// Once it [has a level](Client::has_level), reads a few more of its sounds. Returns the part that is done.
    pub fn load_sounds(&mut self, host: &mut Host<'_, '_>) -> f32 {
        self.precache.load_sounds(host)
    }

    /// Turns the view by one tick's input, and queues that tick's move for a live server. Says
    /// whether the server is to run this tick: the weapon wheel slows time by leaving most out.
    pub fn steer(&mut self, steering: &Steering, seconds: f32, vars: &Variables) -> bool {
        if (self.feed, self.signon_phase) != (Feed::Live, SignonPhase::Playing) {
            return true;
        }
        let (zoom, grip) = (self.stats.zoom(), 1.0 - self.stats.drag());
        let Self { wheel, controls, status, weapon_lists, .. } = self;

        let steering = wheel.turn(steering, controls, weapon_lists.in_force(), status, vars);
        let steering = Steering {
            mouse: steering.mouse.map(|counts| counts * zoom),
            look: steering.look.map(|tilt| tilt * zoom * grip),
            ..steering
        };
        let pace = wheel.pace(status.players.len() <= 1 && !status.deathmatch && !self.is_guest);
        if !self.is_guest {
            self.clock.hold_back(pace.lag);
        }
        if pace.runs_tick {
            let aim = controls.aim;
            let mut wish = controls.steer(&steering, seconds, status, vars);
            if wheel.is_open() && steering.has_one_stick {
                (controls.aim, wish) = (aim, Move { angles: aim, forward: 0, side: 0, ..wish });
            }
            self.next_move = Some(Move { time: self.clock.now(), ..wish });
        }
        pace.runs_tick
    }

    /// Shuts the weapon wheel with nothing chosen, as when a menu comes over the game.
    pub fn shut_wheel(&mut self) {
        self.wheel = Wheel::SHUT;
        if !self.is_guest {
            self.clock.hold_back(0.0);
        }
    }

    /// Queues a reliable message for a live server, such as a command that only it knows.
    pub fn say(&mut self, message: ClientMessage<'_>) {
        let is_heard = self.feed == Feed::Live && self.signon_phase != SignonPhase::Disconnected;
        if is_heard && message.write(&mut self.outgoing, self.protocol).is_err() {
            self.entities.scene.overflow();
        }
    }

    /// Hands over what is queued for the server. While a level loads, that waits, so that the server
    /// sends no more of it.
    pub fn send(&mut self, outbox: &mut dyn Outbox) {
        if let Some(bytes) =
            outbox.buffer(Delivery::Reliable).filter(|_| self.signon_phase != SignonPhase::Loading)
            && bytes.extend_from_slice(&self.outgoing).is_ok()
        {
            self.outgoing.clear();
        }
        if let Some(bytes) = outbox.buffer(Delivery::Unreliable).filter(|_| self.is_guest) {
            self.prediction.write(self.playout.newest, bytes, self.protocol);
        }
        if let Some((wish, bytes)) = self.next_move.take().zip(outbox.buffer(Delivery::Unreliable))
            && ClientMessage::Move(wish).write(bytes, self.protocol).is_err()
        {
            self.entities.scene.overflow();
        }
    }

    /// Works out a frame, `seconds` of real time after the last, and tells the mixer where the ears
    /// are. A timedemo goes by its own time instead, so that its pictures are always the same.
    #[inline(never)] // Its caller is compiled for size.
    pub fn advance(&mut self, seconds: f32, between: Between, host: &mut Host<'_, '_>) {
        if self.signon_phase != SignonPhase::Playing {
            return;
        }
        let vars = &host.console.vars;
        // A demo is fed in every frame, and nobody steers it.
        let is_steered = self.feed == Feed::Live && !self.status.paused && !self.wheel.is_open();
        let Between { behind, mouse } = if is_steered { between } else { Between::default() };
        let between = Between { behind, mouse: mouse.map(|counts| counts * self.stats.zoom()) };
        let frame_time = self.clock.frame(!vars.is_on(Var::ClNoLerp), behind * (1.0 / 60.0));
        let seconds = if self.feed == Feed::Timedemo { frame_time.elapsed } else { seconds };
        let seconds = math::clamp(seconds, 0.0, 1.0);
        if self.feed != Feed::Live {
            let [from, to] = self.recorded_aim;
            self.controls.aim = blend::turn(from, to, frame_time.fraction);
        }
        let Self { precache, status, entities, effects, .. } = self;
        effects.particles.advance(frame_time.elapsed, status.rules(vars).gravity);
        effects.lights.advance(frame_time.time);
        effects.marks.advance();
        let has_teleported = entities.teleport(&effects.teleports, status.view_entity);
        effects.teleports.clear();
        let flashes =
            entities.advance(&frame_time, &mut host.assets.region, precache, status, vars, effects);
        if vars.is_on(Var::SndFollow) {
            host.mixer.follow(|number| entities.carrier(&host.assets.region, number));
        }
        let drawn_at = |number| entities.carrier(&host.assets.region, number).map(|it| it.origin);
        if self.is_guest
            && let Some((origin, body)) =
                self.prediction.place(seconds, behind, drawn_at).zip(self.prediction.body())
        {
            (entities.viewer.origin, status.last_velocity) = (origin, body.velocity);
            let data = &mut status.data;
            (data.velocity, data.on_ground, data.view_height) =
                (body.velocity, body.on_ground, body.eye_height as i8);
        }
        let body = entities.viewer;
        effects.beams.advance(
            frame_time.time,
            status.view_entity,
            body.origin,
            &mut entities.scene,
        );
        effects.particles.mark_shown();
        self.styles.advance(frame_time.time);
        self.hud.advance(seconds);
        self.time = frame_time.time;

        let weapon = precache.model(status.data.weapon_model);
        let has_bars = !self.script.as_ref().is_some_and(|script| script.has(Entry::DrawHud));
        let aim = self.stats.turn(self.controls.aim_between(between, vars), frame_time.fraction);
        let viewer = Viewer { body, aim, weapon, flashes, has_bars, status, vars };
        self.view.place(&viewer, &frame_time);
        if has_teleported && vars.is_on(Var::RTeleportWarp) {
            self.view.warp = 1.0;
        }
        let world = host.world();
        if let Some(world) = &world
            && vars.is_on(Var::ChaseActive)
        {
            self.view.chase(&viewer, world);
        }
        let (origin, right) = (self.view.camera.origin, self.view.camera.angles.axes().right);
        let (contents, ambient) = world.map_or((Contents::EMPTY, [0; 2]), |world| {
            let leaf = &world.leaves[world.leaf_at(origin)];
            (leaf.contents, [leaf.ambient[0], leaf.ambient[1]])
        });
        self.view.expose(&viewer, contents, frame_time.time, seconds);
        self.view.camera.tangents = self.view.camera.tangents.map(|it| it * self.stats.zoom());
        let (entity, is_submerged) = (status.view_entity, self.view.is_wet);
        host.mixer.listen(Listener { origin, right, entity, ambient, is_submerged }, seconds, vars);
    }

    /// Has the renderer light a level that has just loaded, for a frame that comes `seconds` later.
    pub fn light_level(&mut self, seconds: f32, host: &mut Host<'_, '_>, renderer: &mut Renderer) {
        let body = self.entities.carrier(&host.assets.region, self.status.view_entity);
        if let Some(body) = body.filter(|_| self.signon_phase == SignonPhase::Playing) {
            let eye = body.origin + Vec3::UP * f32::from(self.status.data.view_height);
            self.styles.advance(self.clock.now() + seconds);
            let gamma = host.console.vars.number(Var::Gamma);
            renderer.light_level(host.assets, eye, &self.styles.levels, gamma);
        }
    }

    /// What [`Client::advance`] worked out, in [`SignonPhase::Playing`].
    pub fn scene(&self, vars: &Variables) -> Option<LevelScene<'_>> {
        (self.signon_phase == SignonPhase::Playing).then(|| LevelScene {
            camera: self.view.camera,
            time: self.time,
            entities: if vars.is_on(Var::RDrawEntities) {
                &self.entities.scene.entities
            } else {
                &[]
            },
            weapon: self.view.weapon,
            lights: if vars.is_on(Var::RDynamic) { self.effects.lights.shining() } else { &[] },
            styles: &self.styles.levels,
            particles: self.effects.particles.visible(),
            fog: self.sky_and_fog.fog(self.time, vars),
            tint: self.view.tint,
            wavers: self.view.wavers,
            extras: Extras {
                marks: vars.is_on(Var::RDecals).then(|| self.effects.marks.due()),
                cubes: vars.is_on(Var::RCubes),
                ripples: self.view.wavers && vars.is_on(Var::RRipple),
                warp: self.view.warp,
            },
        })
    }

    /// Draws what lies over and around the scene, in [`SignonPhase::Playing`]. `on_pad` says which keys a
    /// game's own HUD names.
    #[inline(never)] // Its caller is compiled for size.
    pub fn draw_hud(&mut self, canvas: &mut Canvas, host: &mut Host<'_, '_>, on_pad: bool) {
        if self.signon_phase != SignonPhase::Playing {
            return;
        }
        let (scores, source) = (self.controls.is_down(Action::ShowScores), self.source());
        let entries: &[_] = match self.status.intermission {
            None => &[Entry::DrawHud, Entry::DrawScores],
            Some(Intermission::Tally) => &[Entry::DrawScores],
            Some(_) => &[],
        };
        let mut script =
            self.script.as_mut().filter(|it| entries.first().is_some_and(|&first| it.has(first)));
        let painter = self.hud.painter(canvas, &self.status, &host.console.vars, self.time);
        painter.draw(self.view.camera.viewport, scores, script.is_some());
        let inputs =
            HudInputs { status: &self.status, stats: &self.stats, time: self.time, on_pad, source };
        let drawn = script.iter_mut().try_for_each(|script| {
            entries.iter().try_for_each(|&entry| script.draw(entry, canvas, scores, inputs, host))
        });
        if self.wheel.is_open() {
            let painter = self.hud.painter(canvas, &self.status, &host.console.vars, self.time);
            painter.wheel(&self.wheel, self.weapon_lists.in_force(), script.is_some());
        }
        self.check_script(drawn, host.console);
    }

    /// A game's own HUD that has failed gives way to Quake's for the rest of the level.
    fn check_script(&mut self, outcome: Result<(), ClientError>, console: &mut Console) {
        if let Err(error) = outcome {
            writeln!(console, "{error} Quake's status bar is shown instead.");
            self.script = None;
        }
    }

    /// Runs a command if the game's own HUD has added it, and says whether it had.
    pub fn script_command(&mut self, command: &Command, host: &mut Host<'_, '_>) -> bool {
        let inputs = HudInputs {
            status: &self.status,
            stats: &self.stats,
            time: self.time,
            on_pad: false,
            source: self.source(),
        };
        let obeyed =
            self.script.as_mut().map_or(Ok(false), |script| script.obey(command, inputs, host));
        self.check_script(obeyed.map(drop), host.console);
        obeyed.unwrap_or(true)
    }
}

impl Default for Client {
    fn default() -> Self {
        Self::new()
    }
}
