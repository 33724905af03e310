//! The loading that a level needs whether it is played or shown by a demo: the client's, then the
//! renderer's, and last the sounds, which have the room that is left.

use core::fmt::{self, Write};

use temblor_base::Name;
use temblor_client::{Client, Host, SignonPhase};
use temblor_render::{Progress, Renderer, Warning};
use temblor_ui::Message;

use super::{Graphics, Outcome, PlayError};

/// How far the progress bar has got once the server, the client and the renderer are done.
pub(super) const SERVER_SHARE: f32 = 0.3;
const CLIENT_DONE: f32 = 0.35;
const RENDERER_DONE: f32 = 0.85;

/// What came of a step of loading, and what it says about whether the session fits in memory.
pub(super) struct LoadStep {
    pub(super) outcome: Outcome,
    /// What to call the thing that does not fit.
    pub(super) subject: Option<Name>,
    /// What it is time to check.
    pub(super) check: Option<FitCheck>,
    /// Whether a lower quality could make it fit.
    pub(super) quality_matters: bool,
}

/// How much is known of what a session needs.
#[derive(Clone, Copy)]
pub(super) enum FitCheck {
    /// Its arena, and the least that its models need.
    Models,
    /// Everything, which includes this much scratch memory.
    Whole(usize),
}

/// The WADs that a level goes without. The player must be told on the screen, since it looks wrong.
#[derive(Default)]
pub(crate) struct MissingWads {
    faults: Message,
    count: u32,
}

impl fmt::Display for MissingWads {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whose = if self.count > 1 { "their" } else { "its" };
        write!(f, "{}Chequers stand in for {whose} textures.", self.faults)
    }
}

impl MissingWads {
    /// Gives them once, if there are any.
    pub(super) fn take(&mut self) -> Option<Self> {
        (self.count > 0).then(|| core::mem::take(self))
    }
}

#[derive(Default)]
pub(super) struct LevelLoader {
    /// Whether the renderer has yet to get the client's level ready.
    is_cooking: bool,
    /// Whether any of its sounds have yet to be tried.
    lacks_sounds: bool,
    /// Which of the client's levels the renderer has begun on.
    level: Option<u32>,
    pub(super) missing_wads: MissingWads,
}

impl LevelLoader {
    pub(super) fn is_loading(&self, client: &Client) -> bool {
        match client.signon_phase() {
            SignonPhase::Disconnected => false,
            SignonPhase::Playing => self.has_work(client),
            _ => true,
        }
    }

    /// Whether [`LevelLoader::step`] has anything to do.
    pub(super) fn has_work(&self, client: &Client) -> bool {
        client.signon_phase() == SignonPhase::Loading
            || ((self.is_cooking || self.lacks_sounds) && client.has_level())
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
            let outcome = part.map(|part| *progress = between(SERVER_SHARE, CLIENT_DONE, part));
            self.lacks_sounds = true;
            return Some(LoadStep::of(outcome, host));
        } else if !self.has_work(client) {
            return None;
        }
        let is_drawn = graphics.is_some();
        let step = match graphics.filter(|_| self.is_cooking) {
            Some((renderer, vram)) => self.cook(host, renderer, vram, progress),
            None => {
                let part = client.load_sounds(host);
                (self.lacks_sounds, *progress) = (part < 1.0, between(RENDERER_DONE, 1.0, part));
                LoadStep::of(Ok(()), host)
            }
        };
        // Until the renderer begins, quality has made no difference to the arena.
        let whole = (is_drawn && !self.has_work(client)).then_some(FitCheck::Whole(0));
        Some(LoadStep { check: whole.or(step.check), quality_matters: true, ..step })
    }

    fn cook(
        &mut self,
        host: &mut Host<'_, '_>,
        renderer: &mut Renderer,
        vram: &mut [u8],
        progress: &mut f32,
    ) -> LoadStep {
        let cooked = renderer.load_step(host.assets, vram).map_err(PlayError::Renderer);
        while let Some(warning) = renderer.take_warning() {
            writeln!(host.console, "{warning}");
            if let Warning::Wad(error) = warning {
                write!(self.missing_wads.faults, "{error} ").ok();
                self.missing_wads.count += 1;
            }
        }
        let mut check = None;
        let outcome = cooked.map(|cooked| match cooked {
            Progress::Part(part) => *progress = between(CLIENT_DONE, RENDERER_DONE, part),
            Progress::Placed => check = Some(FitCheck::Models),
            Progress::Done => self.is_cooking = false,
        });
        LoadStep { check, ..LoadStep::of(outcome, host) }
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
            self.missing_wads.take();
            self.is_cooking = true;
        }
        is_loaded
    }
}

fn between(from: f32, to: f32, part: f32) -> f32 {
    from + (to - from) * part
}

impl LoadStep {
    /// A step of a level's loading that needs no check, and that quality makes no difference to.
    pub(super) fn of(outcome: Outcome, host: &Host<'_, '_>) -> Self {
        let subject = host.assets.library.models.level_files().first().map(|world| world.name);
        Self { outcome, subject, check: None, quality_matters: false }
    }
}
