//! What is being played: a level on the server or a demo, and the client that shows either; or Tower.

use core::fmt;

use temblor_base::{GamePath, Name, Platform};
use temblor_client::{Client, ClientError, Demo, Feed, Host, Recorder, Stage, Steering};
use temblor_console::Console;
use temblor_render::Renderer;
use temblor_resources::Quality;
use temblor_server::{Arrival, Restore, SaveFault, Server, ServerError};
use temblor_storage::{Cause, LoadError};
use temblor_tower::{MAX_SAVE_LEN, Tower, TowerError};

use crate::fit::Shortfall;
use crate::saves::Unfinished;
use crate::stopwatch::{self, Stopwatch};

/// The parts of the progress bar that the server and the client have. The rest is the renderer's.
const SERVER_SHARE: f32 = 0.3;
const CLIENT_SHARE: f32 = 0.3;

/// Why a level or a demo cannot go on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum PlayError {
    Server(ServerError),
    Client(ClientError),
    Renderer(LoadError),
    Tower(TowerError),
    Memory(Shortfall),
}

impl PlayError {
    fn load_error(&self) -> Option<LoadError> {
        match *self {
            Self::Server(ServerError::Load(error))
            | Self::Client(ClientError::Load(error))
            | Self::Renderer(error)
            | Self::Tower(TowerError::Load(error)) => Some(error),
            _ => None,
        }
    }

    /// Whether a save is sound, but of a level or of code that has changed since.
    pub(crate) fn is_outdated_save(&self) -> bool {
        matches!(
            self,
            Self::Server(ServerError::Save(_, SaveFault::OtherMap | SaveFault::OtherGame(_)))
        )
    }

    /// Whether the only trouble is that there is no such file.
    pub(crate) fn is_missing(&self) -> bool {
        matches!(self, Self::Server(ServerError::Load(error)) | Self::Client(ClientError::Load(error)) if error.is_missing())
    }
}

impl From<ServerError> for PlayError {
    fn from(error: ServerError) -> Self {
        Self::Server(error)
    }
}

impl From<ClientError> for PlayError {
    fn from(error: ClientError) -> Self {
        Self::Client(error)
    }
}

impl fmt::Display for PlayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Server(error) => error.fmt(f),
            Self::Client(error) => error.fmt(f),
            Self::Renderer(error) => error.fmt(f),
            Self::Tower(error) => error.fmt(f),
            Self::Memory(error) => error.fmt(f),
        }
    }
}

pub(crate) struct Session {
    pub(crate) server: Server,
    pub(crate) client: Client,
    pub(crate) tower: Tower,
    pub(crate) recorder: Recorder,
    pub(crate) stopwatch: Stopwatch,
    /// Whether the level is new to the player, who has yet to play a tick of it.
    pub(crate) is_fresh: bool,
    demo: Demo,
    /// How the demo is played, from its start until its end has been noticed.
    demo_feed: Option<Feed>,
    /// Whether the renderer has yet to get the client's level ready.
    is_cooking: bool,
    /// The place of the next sound to be read again, after a change of quality.
    next_sound: Option<usize>,
    /// Whether the level has given up some quality, and the player has yet to be told.
    pub(crate) is_lowered: bool,
    /// Whether the level is drawn by the GE because it does not fit with the software renderer.
    pub(crate) is_span_refused: bool,
    /// How far loading has got, from 0 to 1.
    pub(crate) progress: f32,
}

impl Session {
    pub(crate) const fn new() -> Self {
        Self {
            server: Server::new(),
            client: Client::new(),
            tower: Tower::new(),
            recorder: Recorder::new(),
            stopwatch: Stopwatch::new(),
            is_fresh: false,
            demo: Demo::new(),
            demo_feed: None,
            is_cooking: false,
            next_sound: None,
            is_lowered: false,
            is_span_refused: false,
            progress: 0.0,
        }
    }

    /// Whether there is neither a level nor a demo.
    pub(crate) fn is_idle(&self) -> bool {
        self.client.stage() == Stage::Disconnected && !self.tower.is_running()
    }

    /// Whether the player has a game in hand.
    pub(crate) fn is_playing(&self) -> bool {
        self.server.is_running() || self.tower.is_running()
    }

    pub(crate) fn is_loading(&self) -> bool {
        if self.tower.is_running() {
            return self.tower.is_loading();
        }
        !self.is_idle() && (self.is_cooking || self.client.stage() != Stage::Playing)
    }

    pub(crate) fn demo_feed(&self) -> Option<Feed> {
        self.demo_feed
    }

    /// The level that is being shown, without folder or extension.
    pub(crate) fn map(&self) -> Name {
        if self.tower.is_running() {
            return self.tower.floor_name();
        }
        Name::truncated(self.client.map().stem())
    }

    /// Starts to load a level. If there is no such level, whatever was being played goes on.
    pub(crate) fn begin_level(
        &mut self,
        host: &mut Host<'_, '_>,
        name: &[u8],
        arrival: Arrival,
    ) -> Result<(), PlayError> {
        self.server.begin_level(host.assets, host.console, name, arrival)?;
        self.join(host, arrival != Arrival::Again);
        Ok(())
    }

    /// Starts to load a saved game. After an error, whatever was being played goes on.
    pub(crate) fn begin_saved_game(
        &mut self,
        host: &mut Host<'_, '_>,
        path: GamePath,
        part: Restore,
    ) -> Result<(), PlayError> {
        self.server.begin_saved_game(host.assets, host.console, path, part)?;
        self.join(host, part == Restore::Inventory);
        Ok(())
    }

    /// Starts to load, from its start, the last level that was left, and says whether it could.
    pub(crate) fn begin_way_back(&mut self, host: &mut Host<'_, '_>) -> bool {
        let has_begun = self.server.begin_way_back(host.assets, host.console);
        if has_begun {
            self.join(host, true);
        }
        has_begun
    }

    fn join(&mut self, host: &mut Host<'_, '_>, is_fresh: bool) {
        self.leave(host);
        self.is_fresh = is_fresh;
        self.recorder.change_level(host.assets.platform);
        self.client.connect(host.mixer);
    }

    /// Brings a recording that has just started up to the level that is being played, if one is.
    pub(crate) fn record_level_so_far(&mut self, host: &mut Host<'_, '_>) {
        let Self { server, client, recorder, .. } = self;
        if server.is_running() {
            server.recap(host.assets, host.console, |bytes, platform| {
                recorder.add(platform, client, bytes)
            });
            recorder.add_outlook(host.assets.platform, client);
        }
    }

    /// Completes the recording, and gives its file if there was one.
    pub(crate) fn end_recording(
        &mut self,
        platform: &mut dyn Platform,
        console: &mut Console,
    ) -> Option<GamePath> {
        let (path, result) = self.recorder.stop(platform)?;
        match result {
            Ok(()) => writeln!(console, "Recorded {path}."),
            Err(error) => writeln!(console, "{}", Unfinished(path, error)),
        }
        Some(path)
    }

    /// Says what would keep a demo from beginning, without disturbing a game in progress.
    pub(crate) fn check_demo(
        &mut self,
        host: &mut Host<'_, '_>,
        name: &[u8],
    ) -> Result<(), ClientError> {
        if self.is_playing() { self.demo.check(name, host.assets) } else { Ok(()) }
    }

    pub(crate) fn begin_demo(
        &mut self,
        host: &mut Host<'_, '_>,
        name: &[u8],
        feed: Feed,
    ) -> Result<(), PlayError> {
        self.stop(host);
        self.demo.open(name, feed, &mut self.client, host)?;
        self.demo_feed = Some(feed);
        Ok(())
    }

    pub(crate) fn stop(&mut self, host: &mut Host<'_, '_>) {
        self.end_recording(host.assets.platform, host.console);
        self.server.stop();
        self.leave(host);
    }

    fn leave(&mut self, host: &mut Host<'_, '_>) {
        self.tower.stop();
        self.demo.close(host.assets);
        self.client.disconnect(host.mixer);
        (self.demo_feed, self.is_cooking, self.progress) = (None, false, 0.0);
        (self.next_sound, self.is_lowered) = (None, false);
        (self.is_fresh, self.is_span_refused) = (false, false);
    }

    /// Does a fixed amount of loading. `picture` is the renderer and VRAM, if anything is drawn.
    ///
    /// This overwrites the last level's memory, so the frame that the GE is drawing must be one
    /// without it. The handshake is part of loading, and the level's time stands still for it.
    pub(crate) fn load_step(
        &mut self,
        host: &mut Host<'_, '_>,
        mut picture: Option<(&mut Renderer, &mut [u8])>,
    ) -> Result<(), PlayError> {
        if let Some(place) = self.next_sound {
            self.next_sound = host.mixer.reload(place, host.assets, host.console);
            return Ok(());
        }
        // Until the renderer begins, quality has made no difference to the arena.
        let was_cooking = self.is_cooking && self.client.stage() != Stage::Loading;
        let lent = picture.as_mut().map(|(renderer, vram)| (&mut **renderer, &mut **vram));
        let outcome = self.load_part(host, lent);
        let world = host.assets.library.models.level_files().first().map(|world| world.name);
        let world = self.tower.is_running().then(|| Name::truncated(b"Tower")).or(world);
        let shortfall = match outcome.as_ref().map_err(PlayError::load_error) {
            Err(Some(LoadError { name, cause: Cause::Memory(refused) })) => {
                Some(Shortfall::after(world.unwrap_or(name), refused, host))
            }
            Ok(()) if was_cooking && !self.is_cooking || self.tower.is_loading() => {
                // A game of Tower that fits must be able to load the longest of its saves.
                let scratch = if self.tower.is_running() { MAX_SAVE_LEN } else { 0 };
                Shortfall::check(world.unwrap_or(Name::EMPTY), scratch, host)
            }
            _ => None,
        };
        let Some(shortfall) = shortfall else { return outcome };
        let may_help = was_cooking || self.tower.is_loading() && outcome.is_ok();
        let lower = host.assets.library.quality.lower().filter(|_| may_help);
        self.set_quality(host, lower.ok_or(PlayError::Memory(shortfall))?);
        if let Some((renderer, _)) = picture {
            self.cook_again(host, renderer);
        }
        Ok(())
    }

    pub(crate) fn set_quality(&mut self, host: &mut Host<'_, '_>, quality: Quality) {
        if host.assets.library.quality != quality {
            host.assets.set_quality(quality);
            (self.next_sound, self.is_lowered) = (Some(0), quality < Quality::Full);
        }
    }

    fn load_part(
        &mut self,
        host: &mut Host<'_, '_>,
        picture: Option<(&mut Renderer, &mut [u8])>,
    ) -> Result<(), PlayError> {
        if self.tower.is_loading() {
            let outcome = self.tower.load_step(host.assets, (host.mixer, host.console), picture);
            self.progress = outcome.map_err(PlayError::Tower)?;
        } else if self.server.is_loading() {
            if let temblor_server::Progress::Partial(part) =
                self.server.load_step(host.assets, host.console)?
            {
                self.progress = SERVER_SHARE * part;
            }
        } else if self.client.stage() == Stage::Loading {
            if let Some((renderer, _)) = picture.filter(|_| !self.is_cooking) {
                renderer.begin_level();
                self.is_cooking = true;
            }
            self.progress = SERVER_SHARE + CLIENT_SHARE * self.client.load_step(host)?;
        } else if let Some((renderer, vram)) = picture.filter(|_| self.is_cooking) {
            let progress = renderer.load_step(host.assets, vram);
            while let Some(warning) = renderer.take_warning() {
                writeln!(host.console, "{warning}");
            }
            match progress.map_err(PlayError::Renderer)? {
                temblor_render::Progress::Part(part) => {
                    self.progress = 1.0 - (1.0 - SERVER_SHARE - CLIENT_SHARE) * (1.0 - part)
                }
                temblor_render::Progress::Done => self.is_cooking = false,
            }
        } else if self.demo_feed.is_some() {
            self.demo.feed(&mut self.client, 0.0, host)?;
        } else {
            self.exchange(host, true)?;
        }
        Ok(())
    }

    /// Whether only the renderer and the handshake can be left to do.
    pub(crate) fn is_client_loaded(&self) -> bool {
        matches!(self.client.stage(), Stage::Joining | Stage::Playing)
    }

    /// Has the renderer get the level ready afresh, from the next frame on. Says whether there is one.
    pub(crate) fn cook_again(&mut self, host: &mut Host<'_, '_>, renderer: &mut Renderer) -> bool {
        let is_loaded = self.is_client_loaded();
        if is_loaded {
            renderer.reload_level(host.assets);
            self.is_cooking = true;
        }
        is_loaded
    }

    /// Plays one tick. A level that is `frozen` takes no input, and its time stands still.
    pub(crate) fn tick(
        &mut self,
        host: &mut Host<'_, '_>,
        steering: &Steering,
        frozen: bool,
    ) -> Result<(), PlayError> {
        let seconds = Server::tick_seconds(host.console);
        if self.demo_feed.is_some() {
            return Ok(self.demo.feed(&mut self.client, seconds, host)?);
        }
        if frozen {
            self.client.shut_wheel();
        } else if !self.client.steer(steering, seconds, &host.console.vars) {
            return Ok(());
        }
        self.exchange(host, frozen)
    }

    /// Passes the client's bytes to the server, and the server's back.
    fn exchange(&mut self, host: &mut Host<'_, '_>, frozen: bool) -> Result<(), PlayError> {
        let Self { server, client, recorder, stopwatch, .. } = self;
        stopwatch.lap(stopwatch::Stage::Client, host.assets.platform);
        client.send(|bytes| server.receive(host.assets, host.console, bytes))?;
        let messages = server.tick(host.assets, host.console, frozen)?;
        stopwatch.lap(stopwatch::Stage::Server, host.assets.platform);
        client.receive(messages, host)?;
        recorder.add(host.assets.platform, client, messages);
        if self.is_idle() || !self.server.is_running() {
            self.stop(host);
        }
        Ok(())
    }

    /// How the demo that has just come to its end was played, once.
    pub(crate) fn take_finished_demo(&mut self) -> Option<Feed> {
        self.demo_feed.take_if(|_| !self.demo.is_playing())
    }
}
