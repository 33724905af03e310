//! The loading that a level needs whether it is played or shown by a demo: the client's, then the
//! renderer's.

use temblor_base::Name;
use temblor_client::{Client, Host, SignonPhase};
use temblor_render::{Progress, Renderer, Warning};

use super::{Graphics, Outcome, PlayError};

/// The parts of the progress bar that the server and the client have. The rest is the renderer's.
pub(super) const SERVER_SHARE: f32 = 0.3;
const CLIENT_SHARE: f32 = 0.3;

/// What came of a step of loading, and what it says about whether the session fits in memory.
pub(super) struct LoadStep {
    pub(super) outcome: Outcome,
    /// What to call the thing that does not fit.
    pub(super) subject: Option<Name>,
    /// The scratch memory that it needs, if it is time to check that it fits.
    pub(super) check_with_scratch: Option<usize>,
    /// Whether a lower quality could make it fit.
    pub(super) quality_matters: bool,
}

#[derive(Default)]
pub(super) struct LevelLoader {
    /// Whether the renderer has yet to get the client's level ready.
    is_cooking: bool,
    /// Which of the client's levels the renderer has begun on.
    level: Option<u32>,
    /// What the player must be told on the screen, since the level looks wrong without it.
    pub(super) missing_wad: Option<Warning>,
}

impl LevelLoader {
    pub(super) fn is_loading(&self, client: &Client) -> bool {
        match client.signon_phase() {
            SignonPhase::Disconnected => false,
            SignonPhase::Playing => self.is_cooking,
            _ => true,
        }
    }

    /// Whether [`LevelLoader::step`] has anything to do.
    pub(super) fn has_work(&self, client: &Client) -> bool {
        client.signon_phase() == SignonPhase::Loading || (self.is_cooking && client.has_level())
    }

    /// Does a step of the client's or the renderer's loading. With neither to do, it is the turn of
    /// the handshake, for which this gives nothing.
    pub(super) fn step(
        &mut self,
        client: &mut Client,
        host: &mut Host<'_, '_>,
        graphics: Graphics<'_>,
        progress: &mut f32,
    ) -> Option<LoadStep> {
        if client.signon_phase() == SignonPhase::Loading {
            // A host may go on to another level before a guest has got the last one ready.
            if let Some((renderer, _)) =
                graphics.filter(|_| self.level != Some(client.levels_begun()))
            {
                renderer.begin_level();
                (self.is_cooking, self.level) = (true, Some(client.levels_begun()));
            }
            let part = client.load_step(host).map_err(PlayError::Client);
            let outcome = part.map(|part| *progress = SERVER_SHARE + CLIENT_SHARE * part);
            return Some(LoadStep::of(outcome, host));
        }
        let (renderer, vram) = graphics.filter(|_| self.is_cooking && client.has_level())?;
        let cooked = renderer.load_step(host.assets, vram).map_err(PlayError::Renderer);
        while let Some(warning) = renderer.take_warning() {
            writeln!(host.console, "{warning}");
            if matches!(warning, Warning::Wad(_)) {
                self.missing_wad.get_or_insert(warning);
            }
        }
        let outcome = cooked.map(|cooked| match cooked {
            Progress::Part(part) => {
                *progress = 1.0 - (1.0 - SERVER_SHARE - CLIENT_SHARE) * (1.0 - part)
            }
            Progress::Done => self.is_cooking = false,
        });
        // Until the renderer begins, quality has made no difference to the arena.
        let check_with_scratch = (!self.is_cooking).then_some(0);
        Some(LoadStep { check_with_scratch, quality_matters: true, ..LoadStep::of(outcome, host) })
    }

    /// Has the renderer get the level ready afresh, from the next frame on. Says whether there is one.
    pub(super) fn cook_again(
        &mut self,
        client: &Client,
        host: &mut Host<'_, '_>,
        renderer: &mut Renderer,
    ) -> bool {
        let is_loaded = client.has_level();
        if is_loaded {
            renderer.reload_level(host.assets);
            self.is_cooking = true;
        }
        is_loaded
    }
}

impl LoadStep {
    /// A step of a level's loading that needs no check, and that quality makes no difference to.
    pub(super) fn of(outcome: Outcome, host: &Host<'_, '_>) -> Self {
        let subject = host.assets.library.models.level_files().first().map(|world| world.name);
        Self { outcome, subject, check_with_scratch: None, quality_matters: false }
    }
}
