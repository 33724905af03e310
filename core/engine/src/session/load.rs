//! Loads a session a step at a time, and again at a lower quality if it does not fit.

use temblor_base::Name;
use temblor_client::Host;
use temblor_render::Renderer;
use temblor_resources::Quality;
use temblor_storage::{Cause, LoadError};

use super::level::FitCheck;
use super::{
    DemoSession, Graphics, LocalSession, Outcome, Play, PlayError, RemoteSession, Session, local,
};
use crate::fit::Shortfall;

impl Play {
    /// Does a fixed amount of loading, and gives up some quality if the session does not fit.
    ///
    /// This overwrites the last level's memory, so the frame that the GE is drawing must be one
    /// without it.
    pub(crate) fn load_step(
        &mut self,
        host: &mut Host<'_, '_>,
        mut graphics: Graphics<'_>,
    ) -> Outcome {
        if self.fit.reload_sound(host) {
            return Ok(());
        }
        let lent = graphics.as_mut().map(|(renderer, vram)| (&mut **renderer, &mut **vram));
        let Self { quake, stopwatch, progress, .. } = self;
        let step = match &mut self.session {
            Session::Idle => return Ok(()),
            Session::Local(local) => local.load_step(quake, stopwatch, host, lent, progress),
            Session::Dedicated => local::load_dedicated(&mut quake.server, host),
            Session::Remote(remote) => remote.load_step(quake, host, lent, progress),
            Session::Demo(demo) => demo.load_step(quake, host, lent, progress),
            Session::Tower(tower) => tower.load_step(host, lent, progress),
        };
        let subject = step.subject.unwrap_or(Name::EMPTY);
        let shortfall = match (step.outcome.as_ref().map_err(PlayError::load_error), step.check) {
            (Err(Some(LoadError { name, cause: Cause::Memory(refused) })), _) => {
                Some(Shortfall::after(step.subject.unwrap_or(name), refused, host))
            }
            (Ok(()), Some(FitCheck::Models)) => Shortfall::foresee(subject, host),
            (Ok(()), Some(FitCheck::Whole(scratch))) => Shortfall::check(subject, scratch, host),
            _ => None,
        };
        let Some(shortfall) = shortfall else {
            return step.outcome.map(|()| self.stop_if_disconnected(host));
        };
        let lower = host.assets.library.quality.lower().filter(|_| step.quality_matters);
        self.fit.set_quality(host, lower.ok_or(PlayError::Memory(shortfall))?);
        if let Some((renderer, _)) = graphics {
            self.cook_again(host, renderer);
        }
        Ok(())
    }

    /// Has the renderer get the level ready afresh, from the next frame on. Says whether there is one.
    fn cook_again(&mut self, host: &mut Host<'_, '_>, renderer: &mut Renderer) -> bool {
        match &mut self.session {
            Session::Local(LocalSession { loader, .. })
            | Session::Remote(RemoteSession { loader, .. })
            | Session::Demo(DemoSession { loader, .. }) => {
                let has_level = loader.cook_again(&self.quake.client, host, renderer);
                self.quake.server.follow_rewind(host.assets);
                has_level
            }
            _ => false,
        }
    }

    /// Loads the level again for a renderer whose settings have changed. Says whether there is one.
    pub(crate) fn follow_renderer(
        &mut self,
        host: &mut Host<'_, '_>,
        renderer: &mut Renderer,
    ) -> bool {
        let has_level = self.cook_again(host, renderer);
        if has_level {
            self.fit.set_quality(host, Quality::Full);
        }
        has_level
    }

    /// Whether only the renderer's part of a level, and the handshake, can be left to load.
    pub(crate) fn is_client_loaded(&self) -> bool {
        self.quake.client.has_level()
    }
}
