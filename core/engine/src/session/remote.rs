//! A level on another machine's server, with the client connected to it.

use temblor_client::{Host, SignonPhase};
use temblor_multiplayer::{Recipient, Remote};
use temblor_server::Server;

use super::level::{LevelLoader, LoadStep};
use super::{Graphics, Outcome, PlayError, Quake, TickInput};
use crate::stopwatch::{FramePhase, Stopwatch};

pub(super) struct RemoteSession {
    pub(super) loader: LevelLoader,
    pub(super) link: Remote,
    /// Whether the last step of loading had nothing to do but wait for the other machine.
    pub(super) is_waiting: bool,
}

impl RemoteSession {
    pub(super) fn new(name: &[u8]) -> Self {
        Self { loader: LevelLoader::default(), link: Remote::new(name), is_waiting: true }
    }

    pub(super) fn is_loading(&self, quake: &Quake) -> bool {
        self.link.address().is_none() || self.loader.is_loading(&quake.client)
    }

    /// The client says nothing until the level is ready, so that its player is not put there before.
    pub(super) fn load_step(
        &mut self,
        quake: &mut Quake,
        host: &mut Host<'_, '_>,
        graphics: Graphics<'_>,
        progress: &mut f32,
    ) -> LoadStep {
        let step = self.loader.step(&mut quake.client, host, graphics, progress);
        self.is_waiting = step.is_none();
        let step = step.unwrap_or_else(|| LoadStep::of(Ok(()), host));
        if step.outcome.is_err() {
            return step;
        }
        let outcome = self.receive(quake, host, self.is_waiting);
        let may_speak = self.is_waiting && !self.loader.has_work(&quake.client);
        self.send(quake, host, may_speak);
        LoadStep { outcome, ..step }
    }

    pub(super) fn tick(
        &mut self,
        quake: &mut Quake,
        stopwatch: &mut Stopwatch,
        host: &mut Host<'_, '_>,
        input: &TickInput<'_>,
    ) -> Outcome {
        self.receive(quake, host, true)?;
        if quake.client.signon_phase() == SignonPhase::Playing {
            quake.steer(input, host);
            quake.client.pass_tick(
                Server::tick_seconds(host.console),
                host,
                &mut quake.recorder,
            )?;
        }
        self.send(quake, host, true);
        stopwatch.lap(FramePhase::Client, host.assets.platform);
        Ok(())
    }

    fn receive(&mut self, quake: &mut Quake, host: &mut Host<'_, '_>, is_waiting: bool) -> Outcome {
        let Quake { client, recorder, socket, identity, to_client, .. } = quake;
        let heard = self.link.receive(
            Recipient { client, recorder, is_waiting },
            *identity,
            socket,
            to_client.lend(),
            host,
        )?;
        heard.map_err(PlayError::Join)
    }

    fn send(&mut self, quake: &mut Quake, host: &mut Host<'_, '_>, may_speak: bool) {
        let Quake { client, socket, to_client, .. } = quake;
        self.link.send(client, may_speak, socket, to_client.lend(), host.assets);
    }
}
