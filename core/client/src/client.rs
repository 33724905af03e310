//! The client's state, and how a game, a level and a tick's move come and go.

use temblor_base::Name;
use temblor_console::{Console, Variables};
use temblor_level::Level;
use temblor_net::{Delivery, Outbox};
use temblor_protocol::{ClientMessage, Extensions, Move};
use temblor_render::Renderer;
use temblor_resources::Assets;
use temblor_sound::Mixer;
use temblor_storage::{Cause, LoadError};

use crate::clock::Clock;
use crate::controls::Controls;
use crate::demo::Playback;
use crate::effects::Effects;
use crate::entities::Entities;
use crate::guest::{Playout, Prediction};
use crate::hud::Hud;
use crate::link::ServerLink;
use crate::precache::Precache;
use crate::script::{HudInputs, Script, Stats};
use crate::sky_and_fog::SkyAndFog;
use crate::status::Status;
use crate::styles::LightStyles;
use crate::view::View;
use crate::wheel::{WeaponLists, Wheel};
use crate::{ClientError, Feed, SignonPhase, Steering};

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

/// The client. It is large, so it belongs in a static.
pub struct Client {
    pub(crate) link: ServerLink,
    pub(crate) playback: Playback,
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
    pub(crate) wheel: Wheel,
    /// The time of the scene.
    pub(crate) time: f32,
}

impl Client {
    /// A client with no game.
    pub const fn new() -> Self {
        Self {
            link: ServerLink::new(),
            playback: Playback::NONE,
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
            time: 0.0,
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
        (self.link.is_guest, self.link.protocol.extensions) = (true, extensions);
    }

    pub(crate) fn listen_to(&mut self, sender: Name, feed: Feed, mixer: &mut Mixer) {
        self.disconnect(mixer);
        self.link.open(sender, feed);
    }

    /// Forgets the level and stops its sounds.
    pub fn disconnect(&mut self, mixer: &mut Mixer) {
        mixer.stop_all();
        mixer.music.stop();
        self.playback.forced_track = None;
        self.link.close();
        self.forget_level();
    }

    pub(crate) fn forget_level(&mut self) {
        self.link.forget_level();
        (self.clock, self.status, self.script, self.stats) =
            (Clock::ZERO, Status::new(), None, Stats::new());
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
        self.link.phase
    }

    /// How many players it knows of.
    pub fn player_count(&self) -> usize {
        self.status.players.iter().filter(|player| !player.name.is_empty()).count()
    }

    /// How many levels it has been told of.
    pub fn levels_begun(&self) -> u32 {
        self.link.levels_begun
    }

    /// Whether it has loaded the level and been told of its scenery, so that it takes no more of the arena.
    pub fn has_level(&self) -> bool {
        self.link.is_playing() || self.link.phase == SignonPhase::Joining && self.link.signon >= 2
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
            + core::mem::take(&mut self.link.overflows)
    }

    /// In [`SignonPhase::Loading`], reads a few more of the level's models. Returns the part that is done,
    /// from 0 to 1. An error disconnects.
    pub fn load_step(&mut self, host: &mut Host<'_, '_>) -> Result<f32, ClientError> {
        if self.link.phase != SignonPhase::Loading {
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
                source: self.link.source(),
            };
            match Script::load(&mut self.script, inputs, host) {
                Err(error @ ClientError::Load(LoadError { cause: Cause::Memory(_), .. })) => {
                    self.disconnect(host.mixer);
                    return Err(error);
                }
                loaded => self.check_script(loaded, host.console),
            }
            self.link.phase =
                if self.link.has_joined { SignonPhase::Playing } else { SignonPhase::Joining };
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
        if (self.link.feed, self.link.phase) != (Feed::Live, SignonPhase::Playing) {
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
        let pace =
            wheel.pace(status.players.len() <= 1 && !status.deathmatch && !self.link.is_guest);
        if !self.link.is_guest {
            self.clock.hold_back(pace.lag);
        }
        if pace.runs_tick {
            let aim = controls.aim;
            let mut wish = controls.steer(&steering, seconds, status, vars);
            if wheel.is_open() && steering.has_one_stick {
                (controls.aim, wish) = (aim, Move { angles: aim, forward: 0, side: 0, ..wish });
            }
            self.link.next_move = Some(Move { time: self.clock.now(), ..wish });
        }
        pace.runs_tick
    }

    /// Shuts the weapon wheel with nothing chosen, as when a menu comes over the game.
    pub fn shut_wheel(&mut self) {
        self.wheel = Wheel::SHUT;
        if !self.link.is_guest {
            self.clock.hold_back(0.0);
        }
    }

    /// Queues a reliable message for a live server, such as a command that only it knows.
    pub fn say(&mut self, message: ClientMessage<'_>) {
        self.link.say(message);
    }

    /// Hands over what is queued for the server.
    pub fn send(&mut self, outbox: &mut dyn Outbox) {
        if let Some(bytes) = outbox.buffer(Delivery::Unreliable).filter(|_| self.link.is_guest) {
            self.prediction.write(self.playout.newest, bytes, self.link.protocol);
        }
        self.link.send(outbox);
    }
}

impl Default for Client {
    fn default() -> Self {
        Self::new()
    }
}
