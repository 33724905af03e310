//! The console commands that act on a player or show the level's state.

use core::fmt::{self, Write};

use temblor_base::{Angles, Name, Vec3};
use temblor_console::{Command, Row, commands};
use temblor_protocol::ServerMessage;
use temblor_quakec::{Entity, Fields};

use super::{ClientId, byte};
use crate::Var;
use crate::entities::{FieldsExt, flag, movetype, solid};
use crate::error::Outcome;
use crate::game::Game;
use crate::send::Audience;

/// The longest line that a player says. The rest is dropped.
const MAX_SPEECH_BYTES: usize = 128;

type Action = fn(&mut Game<'_>, ClientId, &Command) -> Outcome;

/// What carries out one of the server's commands, through [`Server::command`](crate::Server::command).
#[derive(Clone, Copy)]
pub struct Handler {
    access: Access,
    action: Action,
}

/// Who may give a command.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Anyone,
    /// Only the local player.
    Host,
    /// Only the local client, and not in a deathmatch.
    Cheat,
}

const fn anyone(action: Action) -> Handler {
    Handler { access: Access::Anyone, action }
}

const fn host(action: Action) -> Handler {
    Handler { access: Access::Host, action }
}

const fn cheat(action: Action) -> Handler {
    Handler { access: Access::Cheat, action }
}

/// The commands that the server runs.
pub const COMMANDS: &[Row<Handler>] = commands! {
    "god [0|1]" QuakeC "Makes the player invulnerable"
        => cheat(|game, client, words| game.switch_flag(client, words, "godmode", flag::GOD)),
    "notarget [0|1]" QuakeC "Hides the player from monsters"
        => cheat(|game, client, words| game.switch_flag(client, words, "notarget", flag::NO_TARGET)),
    "noclip [0|1]" QuakeC "Lets the player fly through walls"
        => cheat(|game, client, words| game.switch_move(client, words, "noclip", movetype::NOCLIP)),
    "fly [0|1]" QuakeC "Lets the player fly"
        => cheat(|game, client, words| game.switch_move(client, words, "flymode", movetype::FLY)),
    "give WHAT [AMOUNT]" QuakeC "Gives a weapon (1 to 8), armour (a), health (h) or ammunition (s, n, r, c)"
        => cheat(|game, client, words| game.give(client, words)),
    "setpos [X Y Z] [PITCH YAW ROLL]" QuakeC "Moves the player, or shows where they are"
        => cheat(|game, client, words| game.set_position(client, words)),
    "crowd" QuakeC "Prints the setpos that puts the player among the most monsters"
        => cheat(|game, client, _| game.show_crowd(client.entity())),
    "wake COUNT" QuakeC "Sets the nearest monsters on the player, until so many are awake"
        => cheat(|game, client, words| game.wake(client.entity(), words.number(1) as usize)),
    "kill" QuakeC "Kills the player" => anyone(|game, client, _| game.kill(client)),
    "pause" QuakeC "Stops or restarts time" => anyone(|game, client, _| game.pause(client)),
    "name [NAME]" QuakeC "Sets or shows the player's name"
        => anyone(|game, client, words| game.change_identity(client, words)),
    "color [SHIRT] [TROUSERS]" QuakeC "Sets or shows the player's colours, from 0 to 13"
        => anyone(|game, client, words| game.change_identity(client, words)),
    "say TEXT" QuakeC "Prints a line in the player's name" => anyone(|game, client, words| game.say(client, words)),
    "status" QuakeC "Shows the level and its players" => anyone(|game, client, _| game.show_status(client)),
    "edictcount" QuakeC "Counts the level's entities" => host(|game, _, _| game.show_counts()),
    "edicts" QuakeC "Lists the level's entities" => host(|game, _, _| {
        game.show_entities();
        Ok(())
    }),
    "edict NUMBER" QuakeC "Shows an entity's fields" => host(|game, _, words| {
        match words.number(1) as usize {
            number if number < game.vm.entity_count() => game.show_entity(Entity(number as u16)),
            number => writeln!(game.console, "There is no entity {number}."),
        }
        Ok(())
    }),
};

/// `impulse` has its row in the client, which puts it in a move, but `cmd` can send it as text.
pub(crate) fn is_player_command(command: &Command) -> bool {
    command.is("impulse") || Row::find(COMMANDS, command.name()).is_some()
}

impl Game<'_> {
    /// Runs a player's command.
    pub(crate) fn run_command(&mut self, client: ClientId, command: &Command) -> Outcome {
        let name = Name::truncated(command.name());
        match Row::find(COMMANDS, command.name()).map(|row| row.handler) {
            Some(handler) if handler.access != Access::Anyone && client != ClientId::LOCAL => {
                self.reply(client, format_args!("Only the host may use {name}."))
            }
            Some(handler)
                if handler.access == Access::Cheat && self.vm.globals().deathmatch != 0.0 =>
            {
                self.reply(client, format_args!("There is no {name} in a deathmatch."))
            }
            Some(handler) => (handler.action)(self, client, command),
            None if command.is("impulse") => {
                self.vm[client.entity()].impulse = byte(command.number(1)).into();
                Ok(())
            }
            None => self.reply(client, format_args!("Unknown command \"{name}\"")),
        }
    }

    /// Prints a short line for a player.
    pub(super) fn reply(&mut self, client: ClientId, text: fmt::Arguments<'_>) -> Outcome {
        let mut line = heapless::String::<128>::new();
        writeln!(line, "{text}").ok();
        self.send(Audience::One(client), ServerMessage::Print(line.as_bytes()));
        Ok(())
    }

    /// Turns something on or off as a command's argument says, or else the other way from now.
    fn switch(
        &mut self,
        client: ClientId,
        command: &Command,
        (label, is_on): (&str, bool),
        set: impl FnOnce(&mut Fields, bool),
    ) -> Outcome {
        let on = if command.word_count() > 1 { command.number(1) != 0.0 } else { !is_on };
        set(&mut self.vm[client.entity()], on);
        self.reply(client, format_args!("{label} {}", if on { "ON" } else { "OFF" }))
    }

    fn switch_flag(
        &mut self,
        client: ClientId,
        command: &Command,
        label: &str,
        bit: i32,
    ) -> Outcome {
        let now = (label, self.vm[client.entity()].has(bit));
        self.switch(client, command, now, |body, on| body.set(bit, on))
    }

    fn switch_move(
        &mut self,
        client: ClientId,
        command: &Command,
        label: &str,
        to: f32,
    ) -> Outcome {
        let now = (label, self.vm[client.entity()].movetype == to);
        self.switch(client, command, now, |body, on| {
            body.movetype = if on { to } else { movetype::WALK };
        })
    }

    /// Puts a player somewhere, at rest and with `noclip` on, as QuakeSpasm does.
    fn set_position(&mut self, client: ClientId, command: &Command) -> Outcome {
        let three = |first: usize| Vec3::from([0, 1, 2].map(|index| command.number(first + index)));
        let body = &mut self.vm[client.entity()];
        if !matches!(command.word_count(), 4 | 7) {
            let (Vec3 { x, y, z }, Angles { pitch, yaw, roll }) = (body.origin, body.v_angle);
            self.reply(client, format_args!("Usage: setpos X Y Z [PITCH YAW ROLL]"))?;
            let now = format_args!("Now: {x:.0} {y:.0} {z:.0} {pitch:.0} {yaw:.0} {roll:.0}");
            return self.reply(client, now);
        }
        (body.origin, body.velocity) = (three(1), Vec3::ZERO);
        if command.word_count() == 7 {
            (body.angles, body.fixangle) = (three(4).into(), 1.0);
        }
        let was = core::mem::replace(&mut body.movetype, movetype::NOCLIP);
        self.link(client.entity());
        if was == movetype::NOCLIP { Ok(()) } else { self.reply(client, format_args!("noclip ON")) }
    }

    fn kill(&mut self, client: ClientId) -> Outcome {
        if !self.state.clients[client].has_body() || self.vm[client.entity()].health <= 0.0 {
            return self.reply(client, format_args!("You are dead already."));
        }
        self.run_as(client.entity(), self.vm.globals().client_kill)
    }

    fn pause(&mut self, client: ClientId) -> Outcome {
        if !self.console.vars.is_on(Var::Pausable) && !self.state.paused {
            return self.reply(client, format_args!("Pausing is not allowed."));
        }
        self.state.paused = !self.state.paused;
        let name = self.state.clients[client].name;
        self.announce(name.as_bytes());
        self.announce(if self.state.paused {
            b" paused the game\n"
        } else {
            b" unpaused the game\n"
        });
        self.send(Audience::All, ServerMessage::Pause(self.state.paused));
        Ok(())
    }

    fn say(&mut self, client: ClientId, command: &Command) -> Outcome {
        let (name, words) = (self.state.clients[client].name, command.joined_from(1));
        if !words.is_empty() {
            // The first byte asks for the second colour and a beep.
            let line = [b"\x01", name.as_bytes(), b": ", &words].into_iter().flatten().copied();
            let line = line.take(MAX_SPEECH_BYTES - 1).chain(*b"\n");
            self.announce(&line.collect::<heapless::Vec<u8, MAX_SPEECH_BYTES>>());
        }
        Ok(())
    }

    fn show_status(&mut self, client: ClientId) -> Outcome {
        let show = |game: &mut Self, line: fmt::Arguments<'_>| match client {
            ClientId::LOCAL => {
                writeln!(game.console, "{line}");
                Ok(())
            }
            guest => game.reply(guest, line),
        };
        let (name, time) = (self.state.name, self.state.clock.now);
        show(self, format_args!("map:  {name}\ntime: {time:.1}"))?;
        for other in self.state.clients.ids() {
            if self.state.clients[other].is_connected() {
                let (name, frags) = (self.state.clients[other].name, self.vm[other.entity()].frags);
                show(self, format_args!("#{} {name}, {frags} frags", other.entity().0))?;
            }
        }
        Ok(())
    }

    fn show_counts(&mut self) -> Outcome {
        let count = |counts: fn(&Fields) -> bool| {
            let entities = [Entity::WORLD].into_iter().chain(self.entities_after(Entity::WORLD));
            entities.filter(|&entity| counts(&self.vm[entity])).count()
        };
        for (label, count) in [
            ("capacity", self.slots.len()),
            ("num_edicts", self.vm.entity_count()),
            ("active", count(|_| true)),
            ("view", count(|body| body.modelindex != 0.0)),
            ("touch", count(|body| body.solid != solid::NOT)),
            ("step", count(|body| body.movetype == movetype::STEP)),
            ("awake", count(super::crowd::is_awake)),
        ] {
            writeln!(self.console, "{label:10}: {count}");
        }
        Ok(())
    }

    pub(crate) fn show_entities(&mut self) {
        (0..self.vm.entity_count() as u16).for_each(|number| self.show_entity(Entity(number)));
    }

    pub(crate) fn show_entity(&mut self, entity: Entity) {
        if self.exists(entity) {
            write!(self.console, "\nEDICT {}:\n{}", entity.0, self.vm.show(entity));
        } else {
            writeln!(self.console, "\nEDICT {}: FREE", entity.0);
        }
    }
}
