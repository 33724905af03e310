//! A demo, which feeds the client in place of a server.

use temblor_base::math;
use temblor_client::{Feed, Host};
use temblor_server::Server;

use super::level::{LevelLoader, LoadStep};
use super::{Graphics, Outcome, PlayError, Quake};

pub(super) struct DemoSession {
    pub(super) loader: LevelLoader,
    /// Whether it goes by the clock, or as fast as it can be drawn.
    pub(super) feed: Feed,
    /// The part of the next tick that frames have played already.
    ahead: f32,
}

impl DemoSession {
    pub(super) fn open(
        quake: &mut Quake,
        host: &mut Host<'_, '_>,
        name: &[u8],
        feed: Feed,
    ) -> Result<Self, PlayError> {
        quake.demo.open(name, feed, quake.to_client.lend(), &mut quake.client, host)?;
        Ok(Self { loader: LevelLoader::default(), feed, ahead: 0.0 })
    }

    pub(super) fn load_step(
        &mut self,
        quake: &mut Quake,
        host: &mut Host<'_, '_>,
        graphics: Graphics<'_>,
        progress: &mut f32,
    ) -> LoadStep {
        self.loader.step(&mut quake.client, host, graphics, progress).unwrap_or_else(|| {
            let fed = quake.demo.feed(quake.to_client.lend(), &mut quake.client, 0.0, host);
            LoadStep::of(fed.map_err(PlayError::Client), host)
        })
    }

    pub(super) fn tick(&mut self, quake: &mut Quake, host: &mut Host<'_, '_>) -> Outcome {
        let outcome = self.play_until(1.0, quake, host);
        self.ahead = 0.0;
        outcome
    }

    /// Plays on to a part of the next tick.
    pub(super) fn play_until(
        &mut self,
        part: f32,
        quake: &mut Quake,
        host: &mut Host<'_, '_>,
    ) -> Outcome {
        let part = math::max(part, self.ahead);
        let seconds =
            Server::tick_seconds(host.console) * (part - core::mem::replace(&mut self.ahead, part));
        Ok(quake.demo.feed(quake.to_client.lend(), &mut quake.client, seconds, host)?)
    }
}
