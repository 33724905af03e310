//! A level on this machine's server, with the client connected to it.

use temblor_client::{Host, SignonPhase};
use temblor_console::Source;
use temblor_net::Loopback;
use temblor_server::{ClientId, Event, Progress, Server};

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
        let seconds = Server::tick_seconds(host.console);
        input.presses.iter().for_each(|&press| quake.client.press_menu_key(press as u8));
        if input.is_covered {
            quake.client.shut_wheel();
        } else if self.tour_ticks == Some(0)
            || !quake.client.steer(&input.steering, seconds, &host.console.vars)
        {
            return Ok(());
        }
        quake.exchange(stopwatch, host, input.is_covered)
    }
}

impl Quake {
    /// Passes the client's bytes to the server, and the server's back. A `frozen` level's time stands still.
    fn exchange(
        &mut self,
        stopwatch: &mut Stopwatch,
        host: &mut Host<'_, '_>,
        frozen: bool,
    ) -> Outcome {
        let Self { server, client, to_client, recorder, .. } = self;
        stopwatch.lap(FramePhase::Client, host.assets.platform);
        let mut to_server = Loopback::<4096>::new();
        client.send(&mut to_server);
        to_server
            .receive(|bytes| server.receive(host.assets, host.console, ClientId::LOCAL, bytes))?;
        let ticked =
            server.tick(host.assets, host.console, frozen, &mut [(ClientId::LOCAL, to_client)]);
        stopwatch.lap(FramePhase::Server, host.assets.platform);
        to_client.receive(|messages| -> Outcome {
            ticked?;
            client.receive(messages, host)?;
            recorder.add(host.assets.platform, client, messages);
            Ok(())
        })?;
        while let Some(event) = server.next_event() {
            match event {
                Event::ChangeLevel(level) => {
                    host.console.append_line(Source::QuakeC, &[b"changelevel ", level.as_bytes()]);
                }
                Event::Left(ClientId::LOCAL, _) => server.stop(),
                Event::Left(..) => {}
            }
        }
        Ok(())
    }

    /// Brings a recording that has just started up to the level that is being played, if one is.
    pub(crate) fn record_level_so_far(&mut self, host: &mut Host<'_, '_>) {
        let Self { server, client, to_client, recorder, .. } = self;
        if server.is_running() {
            server.recap(host.assets, host.console, to_client, |bytes, platform| {
                recorder.add(platform, client, bytes)
            });
            recorder.add_outlook(host.assets.platform, client);
        }
    }
}
