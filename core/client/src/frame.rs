//! What the client shows of its state: the view, the scene and the HUD.

use temblor_base::{Vec3, math};
use temblor_console::{Command, Console, Variables};
use temblor_formats::bsp::Contents;
use temblor_render::{Canvas, Extras, LevelScene, Renderer};
use temblor_sound::Listener;

use crate::controls::Action;
use crate::script::{Entry, HudInputs};
use crate::status::Intermission;
use crate::view::Viewer;
use crate::{Between, Client, ClientError, Feed, Host, Var, blend};

impl Client {
    /// Works out a frame, `seconds` of real time after the last, and tells the mixer where the ears
    /// are. A timedemo goes by its own time instead, so that its pictures are always the same.
    #[inline(never)] // Its caller is compiled for size.
    pub fn advance(&mut self, seconds: f32, between: Between, host: &mut Host<'_, '_>) {
        if !self.link.is_playing() {
            return;
        }
        let vars = &host.console.vars;
        // A demo is fed in every frame, and nobody steers it.
        let is_steered =
            self.link.feed == Feed::Live && !self.status.paused && !self.wheel.is_open();
        let Between { behind, mouse } = if is_steered { between } else { Between::default() };
        let between = Between { behind, mouse: mouse.map(|counts| counts * self.stats.zoom()) };
        let frame_time = self.clock.frame(!vars.is_on(Var::ClNoLerp), behind * (1.0 / 60.0));
        let seconds = if self.link.feed == Feed::Timedemo { frame_time.elapsed } else { seconds };
        let seconds = math::clamp(seconds, 0.0, 1.0);
        if self.link.feed != Feed::Live {
            let [from, to] = self.playback.aim;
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
        if self.link.is_guest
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
        if let Some(body) = body.filter(|_| self.link.is_playing()) {
            let eye = body.origin + Vec3::UP * f32::from(self.status.data.view_height);
            self.styles.advance(self.clock.now() + seconds);
            let gamma = host.console.vars.number(Var::Gamma);
            renderer.light_level(host.assets, eye, &self.styles.levels, gamma);
        }
    }

    /// What [`Client::advance`] worked out, in [`SignonPhase::Playing`](crate::SignonPhase::Playing).
    pub fn scene(&self, vars: &Variables) -> Option<LevelScene<'_>> {
        self.link.is_playing().then(|| LevelScene {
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

    /// Draws what lies over and around the scene, in [`SignonPhase::Playing`](crate::SignonPhase::Playing). `on_pad` says which keys a
    /// game's own HUD names.
    #[inline(never)] // Its caller is compiled for size.
    pub fn draw_hud(&mut self, canvas: &mut Canvas, host: &mut Host<'_, '_>, on_pad: bool) {
        if !self.link.is_playing() {
            return;
        }
        let (scores, source) = (self.controls.is_down(Action::ShowScores), self.link.source());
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
    pub(crate) fn check_script(&mut self, outcome: Result<(), ClientError>, console: &mut Console) {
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
            source: self.link.source(),
        };
        let obeyed =
            self.script.as_mut().map_or(Ok(false), |script| script.obey(command, inputs, host));
        self.check_script(obeyed.map(drop), host.console);
        obeyed.unwrap_or(true)
    }
}
