//! What each of a server's messages does (`CL_ParseServerMessage`).

use temblor_base::{Angles, Name, Vec3};

use temblor_formats::FormatError;
use temblor_protocol::{Limits, MAX_PLAYERS, Reader, ServerInfo, ServerMessage, TempEntity};
use temblor_render::Stain;

use temblor_sound::{Channel, Emitter};
use temblor_storage::Cause;

use crate::Var;
use crate::entities::Pose;
use crate::guest::Playout;
use crate::link::LAST_SIGNON;
use crate::precache::EffectSound;
use crate::status::{Intermission, Player};
use crate::{Client, ClientError, Feed, Host, SignonPhase};

/// The count of particles that stands for an explosion.
const EXPLOSION_COUNT: u8 = 255;

/// How long the face shows pain.
const PAIN_FACE_SECONDS: f32 = 0.2;

fn emitter(origin: Vec3, volume: u8, attenuation: u8) -> Emitter {
    Emitter { origin, volume, attenuation: f32::from(attenuation) / 64.0 }
}

impl Client {
    /// Takes a run of whole messages, in any [`SignonPhase`]. An error disconnects.
    #[inline(never)] // Its caller is compiled for size.
    pub fn receive(&mut self, bytes: &[u8], host: &mut Host<'_, '_>) -> Result<(), ClientError> {
        self.undo_finished_demo(host.console);
        let mut time = self.clock.now();
        let mut reader = Reader::new(bytes, self.link.protocol);
        while let Some(message) = reader.next() {
            let result = match message {
                _ if self.link.phase == SignonPhase::Disconnected => break,
                // A tick of the last level can come after the next level's first message.
                Ok(ServerMessage::Entity(_))
                    if self.link.is_guest && self.link.signon < LAST_SIGNON =>
                {
                    continue;
                }
                Ok(ServerMessage::Entity(ref update)) => {
                    self.entities.update(&mut host.assets.region, update, time);
                    self.link.has_joined = true;
                    continue;
                }
                Ok(ServerMessage::ServerInfo(ref info)) => {
                    self.link.protocol = reader.protocol();
                    self.begin_level(info, host)
                }
                Ok(message) => self.apply(&message, time, host),
                Err(error) => Err(ClientError::Protocol(self.link.sender, error)),
            };
            result.inspect_err(|_| self.disconnect(host.mixer))?;
            time = self.clock.now();
        }
        if self.link.has_joined && self.link.phase == SignonPhase::Joining {
            self.link.phase = SignonPhase::Playing;
        }
        Ok(())
    }

    #[inline(never)]
    fn apply(
        &mut self,
        message: &ServerMessage<'_>,
        time: f32,
        host: &mut Host<'_, '_>,
    ) -> Result<(), ClientError> {
        use ServerMessage as M;
        let reserved = match message {
            _ if self.has_level() || self.link.phase == SignonPhase::Connecting => Ok(()),
            M::Baseline { .. } => self.entities.reserve_baseline(host.assets),
            M::StaticEntity(_) => self.entities.reserve_static(host.assets),
            _ => Ok(()),
        };
        reserved.map_err(|error| Cause::from(error).of(self.status.map.as_bytes()))?;
        let (status, region) = (&mut self.status, &mut host.assets.region);
        match *message {
            M::Nop | M::Entity(_) | M::ServerInfo(_) | M::Motion { .. } | M::Obstacle(_) => {}
            M::PlayerPing { player, ping } => status.edit_player(player, |it| it.ping = Some(ping)),
            M::SkyBox(name) => self.sky_and_fog.set_sky(name),
            M::BonusFlash => self.view.tints.flash_bonus(),
            M::Fog { density, color: [red, green, blue], fade } => {
                let fog = [density, red, green, blue].map(|part| f32::from(part) / 255.0);
                self.sky_and_fog.fade_to(fog, f32::from(fade) / 100.0, time);
            }
            M::Counts(counts) => {
                status.data.counts().into_iter().zip(counts).for_each(|(it, count)| *it = count)
            }
            M::Limits(limits) => self.link.limits = Some(limits),
            M::Rules(rules) => status.rules = Some(rules),
            M::Music { track, .. } => {
                host.mixer.music.play_track(self.playback.forced_track.unwrap_or(track))
            }
            M::Disconnect => self.disconnect(host.mixer),
            M::Signon(step) => self.link.sign_on(step, &host.console.vars),
            M::Time(time) => {
                self.clock.tick(time, self.link.feed == Feed::Demo || self.link.is_guest);
                if self.link.is_guest {
                    self.stats.begin_tick();
                }
                self.entities.begin_tick();
            }
            M::Baseline { entity, state } => self.entities.set_baseline(region, entity, state),
            M::StaticEntity(state) => self.entities.add_static(region, state),
            M::Blend { entity, mode } => self.entities.set_blend(region, entity, mode),
            M::LightStyle { index, pattern } => self.styles.set(index, pattern),

            M::SetView(entity) => status.view_entity = entity,
            M::SetAngles(angles) => self.controls.force_aim(angles),
            M::ClientData(data) => status.set_data(data, time),
            M::Stat { index, value } => {
                status.set_stat(index, value);
                self.stats.set(index, value as f32);
            }
            M::NumberStat { index, value } => self.stats.set(index, value),
            M::TextStat { index, text } => {
                if !self.stats.set_text(index, text) {
                    self.entities.scene.overflow();
                }
            }
            M::KilledMonster => status.monsters.done = status.monsters.done.saturating_add(1),
            M::FoundSecret => status.secrets.done = status.secrets.done.saturating_add(1),
            M::PlayerName { player, name } => {
                status.edit_player(player, |player| player.name = Name::truncated(name));
            }
            M::PlayerFrags { player, frags } => status.edit_player(player, |it| it.frags = frags),
            M::PlayerColors { player, colors } => {
                status.edit_player(player, |player| player.colours = colors);
            }
            M::Pause(paused) => status.paused = paused,
            M::Damage { armor, blood, from } => {
                status.pain_face_until = time + PAIN_FACE_SECONDS;
                let angles = Angles { pitch: -self.controls.aim.pitch, ..self.controls.aim };
                let at = Pose { angles, ..self.entities.viewer };
                self.view.hurt([armor, blood], from, at, &host.console.vars);
            }

            M::Print(text) => {
                if text.first() == Some(&1) && status.players.len() > 1 {
                    host.mixer.play_local(b"misc/talk.wav", host.assets, host.console);
                }
                host.console.print(text);
            }
            M::StuffText(text) => host.console.append_by(self.link.source(), text),
            M::SellScreen => host.console.insert_by(self.link.source(), b"help\n"),
            M::CenterPrint(text) => {
                self.hud.centre.set(text, time, host.console.vars.number(Var::ScrCenterTime));
            }
            M::Intermission => self.begin_intermission(Intermission::Tally, b"", time),
            M::Finale(text) => self.begin_intermission(Intermission::Finale, text, time),
            M::Cutscene(text) => self.begin_intermission(Intermission::Cutscene, text, time),

            M::Sound(sound) => {
                if let Some(id) = self.precache.sound(sound.sound) {
                    let from = emitter(sound.origin, sound.volume, sound.attenuation);
                    host.mixer.play(id, Channel::Entity(sound.entity, sound.channel), from);
                }
            }
            M::StopSound { entity, channel } => host.mixer.stop(Channel::Entity(entity, channel)),
            M::StaticSound { origin, sound, volume, attenuation } => {
                if let Some(id) = self.precache.sound(sound)
                    && !host.mixer.add_static(id, emitter(origin, volume, attenuation))
                {
                    self.entities.scene.overflow();
                }
            }
            M::Particles { origin, count: EXPLOSION_COUNT, .. } => {
                self.effects.particles.explosion(origin);
                self.effects.marks.add(Stain::Scorch, origin);
            }
            M::Particles { origin, direction, count, color } => {
                self.effects.particles.puff(origin, direction, color, count);
                self.effects.marks.bleed(origin, color);
            }
            M::TempEntity(effect) => self.temp_entity(effect, time, host),
        }
        Ok(())
    }

    #[inline(never)]
    fn begin_level(
        &mut self,
        info: &ServerInfo<'_>,
        host: &mut Host<'_, '_>,
    ) -> Result<(), ClientError> {
        let no_level = Cause::from(FormatError::Damaged("it names no level"));
        let map = info.models.iter().next().ok_or(no_level.of(self.link.sender.as_bytes()))?;
        self.forget_level();
        (self.link.phase, self.link.levels_begun) =
            (SignonPhase::Loading, self.link.levels_begun.wrapping_add(1));
        host.mixer.begin_level(host.assets);
        if self.link.is_remote() {
            host.assets.begin_level();
        }
        // Some may come once the level is under way, when tables can no longer grow.
        let growing = Limits { baselines: 256, static_entities: 512, ..Limits::MAX };
        let limits = self.link.limits.take().unwrap_or(growing);
        let allocated = self.entities.allocate(&mut host.assets.library.memory, limits);
        allocated.map_err(|error| Cause::from(error).of(map))?;
        if self.link.is_guest {
            let playout = Playout::new(&mut host.assets.library.memory);
            self.playout = playout.map_err(|error| Cause::from(error).of(map))?;
        }
        let status = &mut self.status;
        let nobody = Player { name: Name::EMPTY, frags: 0, colours: 0, ping: None };
        status.players.resize(usize::from(info.max_clients).min(MAX_PLAYERS), nobody).ok();
        status.title.extend(info.title.iter().copied().take(status.title.capacity()));
        (status.map, status.deathmatch) = (Name::truncated(map), info.deathmatch);
        for piece in [&b"\n\x1d"[..], &[0x1e; 38], b"\x1f\n\n"] {
            host.console.print(piece);
        }
        let gold: heapless::Vec<u8, 129> = b"\x02".iter().chain(&status.title).copied().collect();
        host.console.print(&gold);
        host.console.print(b"\n");
        Ok(self.precache.register(info, host)?)
    }

    fn begin_intermission(&mut self, intermission: Intermission, text: &[u8], time: f32) {
        (self.status.intermission, self.status.completed_at) = (Some(intermission), time);
        self.hud.centre.set(text, time, 0.0);
    }

    fn temp_entity(&mut self, effect: TempEntity, time: f32, host: &mut Host<'_, '_>) {
        let (effect_sound, origin) = match effect {
            TempEntity::Impact(kind, origin) => (self.effects.impact(kind, origin, time), origin),
            TempEntity::ColoredExplosion { origin, first_color, colors } => {
                self.effects.particles.coloured_explosion(origin, first_color, colors);
                self.effects.lights.blast(origin, time);
                self.effects.marks.add(Stain::Scorch, origin);
                (Some(EffectSound::Explosion), origin)
            }
            TempEntity::Beam { kind, entity, start, end } => {
                if let Some(model) = self.precache.beam(kind, host)
                    && !self.effects.beams.fire(entity, model, [start, end], time)
                {
                    self.entities.scene.overflow();
                }
                return;
            }
        };
        if let Some(sound) =
            effect_sound.and_then(|effect_sound| self.precache.effect_sound(effect_sound))
        {
            host.mixer.play(sound, Channel::World, Emitter::at(origin));
        }
    }
}
