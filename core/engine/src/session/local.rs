//! A level on this machine's server, with the client connected to it unless that server is dedicated.

use temblor_client::{Host, SignonPhase, Steering};
use temblor_console::Source;
use temblor_net::{Loopback, Outbox};
use temblor_server::{ClientId, Progress, Server};

use super::level::{LevelLoader, LoadStep, SERVER_SHARE};
use super::{Graphics, Outcome, PlayError, Quake, TickInput};
use crate::stopwatch::{FramePhase, Stopwatch};

pub(super) struct LocalSession {
    pub(super) loader: LevelLoader,
    /// Whether the level is new to the player, and has yet to be autosaved.
    pub(super) is_new: bool,
    /// The ticks that are left, if this is the benchmark's tour.
    pub(super) tour_ticks: Option<u32>,
}

impl LocalSession {
    pub(super) fn join(
        quake: &mut Quake,
        host: &mut Host<'_, '_>,
        is_new: bool,
        tour_ticks: Option<u32>,
    ) -> Self {
        quake.recorder.change_level(host.assets.platform);
        quake.client.connect(host.mixer);
        Self { loader: LevelLoader::default(), is_new: is_new && tour_ticks.is_none(), tour_ticks }
    }

    /// Whether the client or the server has hung up.
    pub(super) fn is_over(Quake { server, client, .. }: &Quake) -> bool {
        client.signon_phase() == SignonPhase::Disconnected
            || !(server.is_running() || server.is_loading())
    }

    /// The handshake is the last part of loading, and the level's time stands still for it.
    pub(super) fn load_step(
        &mut self,
        quake: &mut Quake,
        stopwatch: &mut Stopwatch,
        host: &mut Host<'_, '_>,
        graphics: Graphics<'_>,
        progress: &mut f32,
    ) -> LoadStep {
        if quake.server.is_loading() {
            let loaded = quake.server.load_step(host.assets, host.console);
            if let Ok(Progress::Partial(part)) = loaded {
                *progress = SERVER_SHARE * part;
            }
            return LoadStep::of(loaded.map(drop).map_err(PlayError::Server), host);
        }
        let step = self.loader.step(&mut quake.client, host, graphics, progress);
        step.unwrap_or_else(|| LoadStep::of(quake.exchange(stopwatch, host, true), host))
    }

    pub(super) fn tick(
        &mut self,
        quake: &mut Quake,
        stopwatch: &mut Stopwatch,
        host: &mut Host<'_, '_>,
        input: &TickInput<'_>,
    ) -> Outcome {
        self.tour_ticks = self.tour_ticks.map(|ticks| ticks.saturating_sub(1));
        let is_frozen = input.is_covered && quake.guests.port().is_none();
        if (self.tour_ticks == Some(0) && !input.is_covered) || !quake.steer(input, host) {
            return Ok(());
        }
        quake.exchange(stopwatch, host, is_frozen)
    }
}

/// Loads a dedicated server's level, which no client here has to.
pub(super) fn load_dedicated(server: &mut Server, host: &mut Host<'_, '_>) -> LoadStep {
    let loaded = server.load_step(host.assets, host.console);
    LoadStep::of(loaded.map(drop).map_err(PlayError::Server), host)
}

impl Quake {
    /// Gives the client a tick's input, and says whether the server is to run that tick. Behind the menu, the
    /// player of a game that others share stands still.
    pub(super) fn steer(&mut self, input: &TickInput<'_>, host: &mut Host<'_, '_>) -> bool {
        let (seconds, vars) = (Server::tick_seconds(host.console), &host.console.vars);
        input.presses.iter().for_each(|&press| self.client.press_menu_key(press.number()));
        if !input.is_covered {
            return self.client.steer(&input.steering, seconds, vars);
        }
        self.client.shut_wheel();
        if self.guests.port().is_some() || !self.server.is_running() {
            self.client.steer(&Steering::default(), seconds, vars);
        }
        true
    }

    /// Passes the clients' bytes to the server, and the server's back. A `frozen` level's time stands still.
    pub(super) fn exchange(
        &mut self,
        stopwatch: &mut Stopwatch,
        host: &mut Host<'_, '_>,
        frozen: bool,
    ) -> Outcome {
        stopwatch.lap(FramePhase::Client, host.assets.platform);
        self.hear_guests(host)?;
        let Self { server, client, to_client, recorder, .. } = self;
        let mut to_server = Loopback::<4096>::new();
        if !server.is_dedicated() {
            client.send(&mut to_server);
            to_server.receive(|bytes| {
                server.receive(host.assets, host.console, ClientId::LOCAL, bytes)
            })?;
        }
        let local = (!server.is_dedicated()).then_some(&mut *to_client as &mut dyn Outbox);
        let ticked = server.tick(host.assets, host.console, frozen, local);
        stopwatch.lap(FramePhase::Server, host.assets.platform);
        to_client.receive(|messages| -> Outcome {
            ticked?;
            Ok(client.receive_and_record(messages, host, recorder)?)
        })?;
        if self.guests.port().is_some() {
            stopwatch.lap(FramePhase::Client, host.assets.platform);
            self.tell_guests(host, true)?;
            stopwatch.lap(FramePhase::Server, host.assets.platform);
        }
        self.part_with_leavers(host);
        if let Some(level) = self.server.take_next_level() {
            host.console.append_line(Source::QuakeC, &[b"changelevel ", level.as_bytes()]);
        }
        Ok(())
    }

    /// Takes what has come from other machines, if they can join.
    pub(crate) fn hear_guests(&mut self, host: &mut Host<'_, '_>) -> Outcome {
        let Self { server, guests, socket, identity, to_client, .. } = self;
        if guests.port().is_none() {
            return Ok(());
        }
        guests
            .receive(server, *identity, socket, to_client.lend(), host)?
            .map_err(PlayError::Socket)
    }

    /// Sends them what is due, which after a tick that `has_run` may be a snapshot.
    pub(crate) fn tell_guests(&mut self, host: &mut Host<'_, '_>, has_run: bool) -> Outcome {
        let Self { server, guests, socket, to_client, .. } = self;
        Ok(guests.send(server, has_run, socket, to_client.lend(), host)?)
    }

    /// Closes the links of the clients that the server has dropped.
    pub(crate) fn part_with_leavers(&mut self, host: &mut Host<'_, '_>) {
        while let Some((client, why)) = self.server.next_departure() {
            if client == ClientId::LOCAL && !self.server.is_dedicated() {
                self.server.stop();
            }
            self.guests.part(client, why, &mut self.socket, host.assets);
        }
    }

    /// Brings a recording that has just started up to the level that is being played, if one is.
    pub(super) fn record_level_so_far(&mut self, host: &mut Host<'_, '_>) {
        let Self { server, client, to_client, recorder, .. } = self;
        if server.is_running() {
            server.recap(host.assets, host.console, to_client, |bytes, platform| {
                recorder.add(platform, client, bytes)
            });
            recorder.add_client_state(host.assets.platform, client);
        }
    }
}
