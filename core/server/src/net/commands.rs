//! The console commands that act on a player or show the level's state.

use core::fmt::{self, Write};

use temblor_base::{Angles, Name, Vec3};
use temblor_console::{Command, Console, Row, commands};
use temblor_formats::protocol::ServerMessage;
use temblor_quakec::{Entity, Fields};
use temblor_shared::SharedVar;

use super::players::player_entities;
use super::{Audience, byte};
use crate::Var;
use crate::entities::{Body, flag, movetype, solid};
use crate::error::Outcome;
use crate::game::Game;

/// The longest name of a player.
const MAX_NAME_BYTES: usize = 15;
/// The longest line that a player says. The rest is dropped.
const MAX_SPEECH_BYTES: usize = 128;
/// The last of the colours that a player can wear.
const LAST_COLOR: u8 = 13;

type Action = fn(&mut Game<'_>, Entity, &Command) -> Outcome;

/// What carries out one of the server's commands, through [`Server::command`](crate::Server::command).
#[derive(Clone, Copy)]
pub struct Handler {
    /// Whether a deathmatch refuses it.
    is_cheat: bool,
    action: Action,
}

const fn cheat(action: Action) -> Handler {
    Handler { is_cheat: true, action }
}

const fn fair(action: Action) -> Handler {
    Handler { is_cheat: false, action }
}

/// The commands that the server runs.
pub const COMMANDS: &[Row<Handler>] = commands! {
    "god [0|1]" QuakeC "Makes the player invulnerable"
        => cheat(|game, player, words| game.switch_flag(player, words, "godmode", flag::GOD)),
    "notarget [0|1]" QuakeC "Hides the player from monsters"
        => cheat(|game, player, words| game.switch_flag(player, words, "notarget", flag::NO_TARGET)),
    "noclip [0|1]" QuakeC "Lets the player fly through walls"
        => cheat(|game, player, words| game.switch_move(player, words, "noclip", movetype::NOCLIP)),
    "fly [0|1]" QuakeC "Lets the player fly"
        => cheat(|game, player, words| game.switch_move(player, words, "flymode", movetype::FLY)),
    "give WHAT [AMOUNT]" QuakeC "Gives a weapon (1 to 8), armour (a), health (h) or ammunition (s, n, r, c)"
        => cheat(|game, player, words| game.give(player, words)),
    "setpos [X Y Z] [PITCH YAW ROLL]" QuakeC "Moves the player, or shows where they are"
        => cheat(|game, player, words| game.set_position(player, words)),
    "crowd" QuakeC "Prints the setpos that puts the player among the most monsters"
        => cheat(|game, player, _| game.show_crowd(player)),
    "wake COUNT" QuakeC "Sets the nearest monsters on the player, until so many are awake"
        => cheat(|game, player, words| game.wake(player, words.number(1) as usize)),
    "kill" QuakeC "Kills the player" => fair(|game, player, _| game.kill(player)),
    "pause" QuakeC "Stops or restarts time" => fair(|game, player, _| game.pause(player)),
    "name [NAME]" QuakeC "Sets or shows the player's name"
        => fair(|game, player, words| game.change_identity(player, words)),
    "color [SHIRT] [TROUSERS]" QuakeC "Sets or shows the player's colours, from 0 to 13"
        => fair(|game, player, words| game.change_identity(player, words)),
    "say TEXT" QuakeC "Prints a line in the player's name" => fair(|game, player, words| game.say(player, words)),
    "status" QuakeC "Shows the level and its players" => fair(|game, _, _| game.show_status()),
    "edictcount" QuakeC "Counts the level's entities" => fair(|game, _, _| game.show_counts()),
    "edicts" QuakeC "Lists the level's entities" => fair(|game, _, _| {
        game.show_entities();
        Ok(())
    }),
    "edict NUMBER" QuakeC "Shows an entity's fields" => fair(|game, _, words| {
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

/// If a command is `name` or `color`, shows or sets the variable behind it and says so.
pub(crate) fn set_identity(console: &mut Console, command: &Command) -> bool {
    let color = |word: usize| (byte(command.number(word)) & 15).min(LAST_COLOR);
    let (is_name, words) = (command.is("name"), command.word_count());
    if !is_name && !command.is("color") {
        return false;
    }
    match (is_name, words) {
        (true, 1) => {
            let name = Name::truncated(console.vars.text(SharedVar::ClName));
            writeln!(console, "\"name\" is \"{name}\"");
        }
        (true, _) => {
            let name = command.joined_from(1);
            console.vars.set_by(
                command.source(),
                SharedVar::ClName,
                &name[..name.len().min(MAX_NAME_BYTES)],
            );
        }
        (false, 1) => {
            let colors = byte(console.vars.number(SharedVar::ClColor));
            writeln!(console, "\"color\" is \"{} {}\"", colors >> 4, colors & 15);
        }
        (false, _) => {
            let colors = color(1) << 4 | color(words.min(3) - 1);
            console.vars.set_number_by(command.source(), SharedVar::ClColor, colors.into());
        }
    }
    true
}

impl Game<'_> {
    /// Runs a player's command.
    pub(crate) fn obey(&mut self, player: Entity, command: &Command) -> Outcome {
        let name = Name::truncated(command.name());
        match Row::find(COMMANDS, command.name()).map(|row| row.handler) {
            Some(handler) if handler.is_cheat && self.vm.globals().deathmatch != 0.0 => {
                self.reply(player, format_args!("There is no {name} in a deathmatch."))
            }
            Some(handler) => (handler.action)(self, player, command),
            None if command.is("impulse") => {
                self.vm[player].impulse = byte(command.number(1)).into();
                Ok(())
            }
            None => self.reply(player, format_args!("Unknown command \"{name}\"")),
        }
    }

    /// Prints a short line for a player.
    pub(super) fn reply(&mut self, player: Entity, text: fmt::Arguments<'_>) -> Outcome {
        let mut line = heapless::String::<128>::new();
        writeln!(line, "{text}").ok();
        self.send(Audience::One(player), ServerMessage::Print(line.as_bytes()));
        Ok(())
    }

    /// Turns something on or off as a command's argument says, or else the other way from now.
    fn switch(
        &mut self,
        player: Entity,
        command: &Command,
        (label, is_on): (&str, bool),
        set: impl FnOnce(&mut Fields, bool),
    ) -> Outcome {
        let on = if command.word_count() > 1 { command.number(1) != 0.0 } else { !is_on };
        set(&mut self.vm[player], on);
        self.reply(player, format_args!("{label} {}", if on { "ON" } else { "OFF" }))
    }

    fn switch_flag(&mut self, player: Entity, command: &Command, label: &str, bit: i32) -> Outcome {
        let now = (label, self.vm[player].has(bit));
        self.switch(player, command, now, |body, on| body.set(bit, on))
    }

    fn switch_move(&mut self, player: Entity, command: &Command, label: &str, to: f32) -> Outcome {
        let now = (label, self.vm[player].movetype == to);
        self.switch(player, command, now, |body, on| {
            body.movetype = if on { to } else { movetype::WALK };
        })
    }

    /// Puts a player somewhere, at rest and with `noclip` on, as QuakeSpasm does.
    fn set_position(&mut self, player: Entity, command: &Command) -> Outcome {
        let three = |first: usize| Vec3::from([0, 1, 2].map(|index| command.number(first + index)));
        let body = &mut self.vm[player];
        if !matches!(command.word_count(), 4 | 7) {
            let (Vec3 { x, y, z }, Angles { pitch, yaw, roll }) = (body.origin, body.v_angle);
            self.reply(player, format_args!("Usage: setpos X Y Z [PITCH YAW ROLL]"))?;
            let now = format_args!("Now: {x:.0} {y:.0} {z:.0} {pitch:.0} {yaw:.0} {roll:.0}");
            return self.reply(player, now);
        }
        (body.origin, body.velocity) = (three(1), Vec3::ZERO);
        if command.word_count() == 7 {
            (body.angles, body.fixangle) = (three(4).into(), 1.0);
        }
        let was = core::mem::replace(&mut body.movetype, movetype::NOCLIP);
        self.link(player);
        if was == movetype::NOCLIP { Ok(()) } else { self.reply(player, format_args!("noclip ON")) }
    }

    fn kill(&mut self, player: Entity) -> Outcome {
        if self.vm[player].health <= 0.0 {
            return self.reply(player, format_args!("You are dead already."));
        }
        self.run_as(player, self.vm.globals().client_kill)
    }

    fn pause(&mut self, player: Entity) -> Outcome {
        if !self.console.vars.is_on(Var::Pausable) && !self.state.paused {
            return self.reply(player, format_args!("Pausing is not allowed."));
        }
        self.state.paused = !self.state.paused;
        let name = self.seat(player).name;
        self.announce(name.as_bytes());
        self.announce(if self.state.paused {
            b" paused the game\n"
        } else {
            b" unpaused the game\n"
        });
        self.send(Audience::All, ServerMessage::Pause(self.state.paused));
        Ok(())
    }

    fn change_identity(&mut self, player: Entity, command: &Command) -> Outcome {
        set_identity(self.console, command);
        let slot = player.0 as u8 - 1;
        let name = Name::truncated(self.console.vars.text(SharedVar::ClName));
        if self.seat(player).name.as_bytes() != name.as_bytes() {
            self.seat(player).name = name;
            self.vm[player].netname = self.new_string(name.as_bytes())?;
            let message = ServerMessage::PlayerName { player: slot, name: name.as_bytes() };
            self.send(Audience::All, message);
        }
        let colors = byte(self.setting(SharedVar::ClColor));
        if core::mem::replace(&mut self.seat(player).colors, colors) != colors {
            self.vm[player].team = f32::from(colors & 15) + 1.0;
            self.send(Audience::All, ServerMessage::PlayerColors { player: slot, colors });
        }
        Ok(())
    }

    fn say(&mut self, player: Entity, command: &Command) -> Outcome {
        let (name, words) = (self.seat(player).name, command.joined_from(1));
        if !words.is_empty() {
            // The first byte asks for the second colour and a beep.
            let line = [b"\x01", name.as_bytes(), b": ", &words].into_iter().flatten().copied();
            let line = line.take(MAX_SPEECH_BYTES - 1).chain(*b"\n");
            self.announce(&line.collect::<heapless::Vec<u8, MAX_SPEECH_BYTES>>());
        }
        Ok(())
    }

    fn show_status(&mut self) -> Outcome {
        let (name, time) = (self.state.name, self.state.clock.now);
        writeln!(self.console, "map:  {name}\ntime: {time:.1}");
        for player in player_entities() {
            if self.seat(player).is_connected() {
                let (name, frags) = (self.seat(player).name, self.vm[player].frags);
                writeln!(self.console, "#{} {name}, {frags} frags", player.0);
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
