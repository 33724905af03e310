//! The built-ins with which the game talks to players and to the console.

use temblor_base::{Name, Printable, math};
use temblor_protocol::{ServerMessage, Sound};
use temblor_quakec::{Entity, StringRef};
use temblor_shared::SharedVar;

use crate::entities::FieldsExt;
use crate::error::{Outcome, Problem, ServerError};
use crate::game::Game;
use crate::level::StaticEntity;
use crate::players::{ClientId, byte};
use crate::send::{Audience, Mail, entity_state};

/// A volume and an attenuation as they travel.
fn loudness(volume: f32, attenuation: f32) -> (u8, u8) {
    ((volume * 255.0) as u8, math::min(attenuation * 64.0, 255.0) as u8)
}

impl Game<'_> {
    /// The client whose player an argument must be.
    pub(super) fn client_argument(&mut self, entity: Entity) -> Outcome<ClientId> {
        let client = self.state.clients.of_entity(entity);
        client
            .ok_or_else(|| self.code_error(Problem::BadArgument("an entity that is not a player")))
    }

    /// `bprint`.
    #[inline(never)]
    pub(super) fn print_to_all(&mut self) {
        self.announce(&self.vm.joined_text(0));
    }

    /// `sprint` and `centerprint`.
    #[inline(never)]
    pub(super) fn print_to_one(&mut self, centred: bool) {
        let (player, text) = (self.entity(0), self.vm.joined_text(1));
        let Some(client) = self.state.clients.of_entity(player) else {
            return self.tell_developer(format_args!("The game prints to what is not a player."));
        };
        let message = if centred { ServerMessage::CenterPrint } else { ServerMessage::Print };
        self.send(Audience::One(client), message(&text));
    }

    /// `dprint`.
    #[inline(never)]
    pub(super) fn print_to_developer(&mut self) {
        if self.console.vars.is_on(SharedVar::Developer) {
            self.console.print(&self.vm.joined_text(0));
        }
    }

    /// `error`, which ends the game.
    #[inline(never)]
    pub(super) fn error(&mut self) -> ServerError {
        let text = self.vm.joined_text(0);
        self.complain(&text);
        self.code_error(Problem::GaveUp(Name::truncated(text.trim_ascii())))
    }

    /// `objerror`, which only ends `self`.
    #[inline(never)]
    pub(super) fn object_error(&mut self) {
        self.complain(&self.vm.joined_text(0));
        self.remove(self.this());
    }

    fn complain(&mut self, text: &[u8]) {
        let function = Printable(self.vm.current_function().unwrap_or_default());
        writeln!(self.console, "Error in {function}: {}", Printable(text.trim_ascii()));
        self.show_entity(self.this());
    }

    /// `stuffcmd`.
    pub(super) fn stuff_command(&mut self) -> Outcome {
        let client = self.client_argument(self.entity(0))?;
        let text = self.vm.string(self.string(1));
        let sent = self.mail.add(Audience::One(client), ServerMessage::StuffText(text));
        self.check_sent(sent);
        Ok(())
    }

    /// `lightstyle`.
    pub(super) fn light_style(&mut self, index: i32, pattern: StringRef) {
        let Some(style) = self.state.precache.light_styles.get_mut(index as usize) else {
            return self.tell_developer(format_args!("There is no light style {index}."));
        };
        *style = pattern;
        if !self.state.spawning {
            let (index, pattern) = (index as u8, self.vm.string(pattern));
            let message = ServerMessage::LightStyle { index, pattern };
            let sent = self.mail.add(Audience::All, message);
            self.check_sent(sent);
        }
    }

    /// `particle`.
    pub(super) fn particle(&mut self) {
        let (origin, direction) = (self.vector(0), self.vector(1));
        let (color, count) = (byte(self.number(2)), byte(self.number(3)));
        let message = ServerMessage::Particles { origin, direction, count, color };
        // Particles that do not fit are not missed.
        self.mail.add(Audience::Present, message).ok();
    }

    /// `sound`.
    pub(super) fn sound(&mut self) {
        if let Some(sound) = self.precached_sound(self.string(2)) {
            let loudness = loudness(self.number(3), self.number(4));
            self.start_sound(
                Audience::Present,
                self.entity(0),
                byte(self.number(1)),
                sound,
                loudness,
            );
        }
    }

    /// `playersound`, which has no place, and which only one player hears.
    pub(super) fn player_sound(&mut self) {
        let client = self.state.clients.of_entity(self.entity(0));
        if let Some((client, sound)) = client.zip(self.precached_sound(self.string(1))) {
            let loudness = loudness(self.number(2), 0.0);
            self.start_sound(Audience::One(client), client.entity(), 0, sound, loudness);
        }
    }

    /// Plays a sound that the engine knows by name, if the game has it.
    pub(crate) fn play_own_sound(&mut self, entity: Entity, name: &[u8]) {
        let mut sounds = self.state.precache.sounds.iter();
        if let Some(index) = sounds.position(|&listed| self.vm.string(listed) == name) {
            self.start_sound(Audience::Present, entity, 0, index as u16 + 1, loudness(1.0, 1.0));
        }
    }

    fn start_sound(
        &mut self,
        audience: Audience,
        entity: Entity,
        channel: u8,
        sound: u16,
        loudness: (u8, u8),
    ) {
        let (origin, (volume, attenuation)) = (self.vm[entity].centre(), loudness);
        let sound = Sound { entity: entity.0, channel, sound, volume, attenuation, origin };
        self.send(audience, ServerMessage::Sound(sound));
    }

    /// `ambientsound`.
    pub(super) fn ambient_sound(&mut self) {
        if let Some(sound) = self.precached_sound(self.string(1)) {
            let (volume, attenuation) = loudness(self.number(2), self.number(3));
            let origin = self.vector(0);
            let message = ServerMessage::StaticSound { origin, sound, volume, attenuation };
            self.send(Audience::Arriving, message);
        }
    }

    fn precached_sound(&mut self, name: StringRef) -> Option<u16> {
        let number = self.state.precache.sound_number(&self.vm, name);
        if number.is_none() {
            let name = Printable(self.vm.string(name));
            writeln!(self.console, "The game plays \"{name}\" without precaching it.");
        }
        number
    }

    /// `makestatic`.
    pub(super) fn make_static(&mut self, entity: Entity) -> Outcome {
        let model = self.precached_model(self.vm[entity].model)? as u16;
        let state = entity_state(&self.vm[entity], model);
        let blend = self.optional.blend.mode_of(&self.vm, entity);
        if let Some(place) = self.static_entities.get_mut(self.state.precache.static_entities) {
            *place = StaticEntity { state, blend, padding: [0; 3] };
            self.state.precache.static_entities += 1;
        } else {
            self.overflow("static entities");
        }
        self.remove(entity);
        Ok(())
    }

    /// `WriteByte` and its kin, by number, with which the game puts messages together itself.
    pub(super) fn write_part(&mut self, builtin: u32) -> Outcome {
        let audience = match self.number(0) as i32 {
            0 => Audience::Present,
            1 => {
                let player = self.vm.resolve(self.vm.globals().msg_entity);
                Audience::One(self.client_argument(player)?)
            }
            2 => Audience::All,
            3 => Audience::Arriving,
            _ => return Err(self.code_error(Problem::BadArgument("an unknown destination"))),
        };
        let (number, string, entity) = (self.number(1), self.string(1), self.entity(1));
        let whole = (number as i32).to_le_bytes();
        let packet = self.mail.mailbox_mut(audience);
        let sent = match builtin {
            52 | 53 => packet.add_part(&whole[..1]),
            54 => packet.add_part(&whole[..2]),
            55 => packet.add_part(&whole),
            56 => packet.add_part(&Mail::PROTOCOL.coordinate(number)),
            57 => packet.add_part(&Mail::PROTOCOL.angle(number)),
            58 => packet.add_part(self.vm.string(string)).and(packet.add_part(&[0])),
            _ => packet.add_part(&entity.0.to_le_bytes()),
        };
        self.check_sent(sent);
        Ok(())
    }
}
