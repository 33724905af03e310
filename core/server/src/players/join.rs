//! How players come and go, and what their messages do.

use temblor_base::{Name, Vec3};
use temblor_console::{Command, Source};
use temblor_protocol::{
    ClientMessage, ClientReader, Extensions, Move, ServerMessage, angle_to_byte,
};
use temblor_shared::SharedVar;

use super::{ClientId, Connection, Departure, Presence, byte};
use crate::error::Outcome;
use crate::extras::ExtensionField;
use crate::game::Game;
use crate::send::Audience;

/// An angle as protocol 15 would have carried it.
fn coarse(degrees: f32) -> f32 {
    f32::from(angle_to_byte(degrees) as i8) * (360.0 / 256.0)
}

impl Game<'_> {
    /// Prints text for everyone who is in the level.
    pub(crate) fn announce(&mut self, text: &[u8]) {
        for client in self.state.clients.ids() {
            if self.state.clients[client].presence == Presence::Playing {
                self.send(Audience::One(client), ServerMessage::Print(text));
            }
        }
    }

    /// Has the game say what each player takes to the next level (`SV_SaveSpawnparms`).
    pub(crate) fn pack_for_next_level(&mut self) -> Outcome {
        self.state.flags = self.vm.globals().serverflags;
        for client in self.state.clients.ids() {
            // One who has not had a body here still has what they came with.
            if self.state.clients[client].has_body() {
                self.vm.globals_mut().this = client.entity().into();
                self.run(self.vm.globals().set_change_parms)?;
                self.state.clients[client].parms = self.vm.globals().parms;
            }
        }
        Ok(())
    }

    /// Whether a saved game stands still until its player is back.
    pub(crate) fn awaits_player(&self) -> bool {
        self.state.is_restored && !self.state.clients[ClientId::LOCAL].has_body()
    }

    /// Starts the local player on the way into a level that is ready.
    pub(crate) fn admit_local_player(&mut self) -> Outcome {
        if !self.state.clients[ClientId::LOCAL].is_connected() && !self.state.is_restored {
            self.run(self.vm.globals().set_new_parms)?;
            self.state.clients[ClientId::LOCAL].parms = self.vm.globals().parms;
        }
        let (vars, local) = (&self.console.vars, &mut self.state.clients[ClientId::LOCAL]);
        local.name = Name::truncated(vars.text(SharedVar::ClName));
        local.colors = byte(vars.number(SharedVar::ClColor));
        local.begin_joining();
        Ok(())
    }

    /// Starts a guest on the way into the level, if there is room (`SV_ConnectClient`).
    pub(crate) fn admit_guest(&mut self, extensions: Extensions) -> Outcome<Option<ClientId>> {
        let Some(client) = self.state.clients.vacancy() else { return Ok(None) };
        self.run(self.vm.globals().set_new_parms)?;
        let guest = &mut self.state.clients[client];
        (guest.protocol.extensions, guest.parms) = (extensions, self.vm.globals().parms);
        guest.name = Name::truncated(b"player");
        guest.begin_joining();
        Ok(Some(client))
    }

    /// Takes a player out of the game, and tells the others (`SV_DropClient`).
    pub(crate) fn drop_player(&mut self, client: ClientId, why: Departure) -> Outcome {
        let connection = &mut self.state.clients[client];
        if !connection.is_connected() {
            return Ok(());
        }
        let (had_body, player) = (connection.has_body(), client.slot());
        writeln!(self.console, "{} {why}.", connection.name);
        connection.close(why);
        self.send(Audience::All, ServerMessage::PlayerName { player, name: b"" });
        self.send(Audience::All, ServerMessage::PlayerFrags { player, frags: 0 });
        self.send(Audience::All, ServerMessage::PlayerColors { player, colors: 0 });
        if had_body {
            self.run_as(client.entity(), self.vm.globals().client_disconnect)?;
        }
        Ok(())
    }

    /// Acts on a run of a client's messages.
    pub(crate) fn receive(&mut self, client: ClientId, bytes: &[u8]) -> Outcome {
        for message in ClientReader::new(bytes, self.state.clients[client].protocol) {
            match (message, self.state.clients[client].presence) {
                (_, Presence::Away) => break,
                (Err(error), _) => self.drop_player(client, Departure::Malformed(error))?,
                (Ok(ClientMessage::Disconnect), _) => self.drop_player(client, Departure::Quit)?,
                (Ok(ClientMessage::Move(wish)), Presence::Playing) => self.take_move(client, wish),
                (Ok(ClientMessage::Move(_)), _) => {}
                (Ok(ClientMessage::Command(line)), _) => self.take_command(client, line)?,
            }
        }
        Ok(())
    }

    fn take_command(&mut self, client: ClientId, line: &[u8]) -> Outcome {
        // A message does not say who had it sent, so it makes no choice for the player.
        let command = Command::parse(line).by(Source::QuakeC);
        let presence = &mut self.state.clients[client].presence;
        match (command.name(), *presence) {
            (b"prespawn", Presence::Told(1)) => *presence = Presence::Due(2, 0),
            (b"spawn", Presence::Told(2)) => {
                if !self.state.is_restored {
                    self.spawn_player(client)?;
                }
                self.state.clients[client].presence = Presence::Due(3, 0);
            }
            (b"begin", Presence::Told(3)) => *presence = Presence::Playing,
            // An answer to the last level's stage may still have been on its way.
            (b"prespawn" | b"spawn" | b"begin", _) => {}
            _ => self.run_command(client, &command)?,
        }
        Ok(())
    }

    fn take_move(&mut self, client: ClientId, wish: Move) {
        let player = client.entity();
        let is_fine = self.console.vars.is_on(SharedVar::SvFineAim);
        let body = &mut self.vm[player];
        body.v_angle =
            if is_fine { wish.angles } else { Vec3::from(wish.angles).map(coarse).into() };
        (body.button0, body.button2) = (wish.attack.into(), wish.jump.into());
        // Only the game clears an impulse, so one that comes while it is busy is not lost.
        if wish.impulse != 0 {
            body.impulse = wish.impulse.into();
        }
        if self.extras.are_wanted() {
            body.button1 = wish.uses.into();
            let speeds = [wish.forward, wish.side, wish.up].map(f32::from);
            self.extras.set_vector(&mut self.vm, player, ExtensionField::WishMove, speeds.into());
            self.extras.set_buttons(&mut self.vm, player, wish.buttons);
        }
        self.state.clients[client].last_move = Some(wish);
    }

    /// Has the game give a player a body.
    fn spawn_player(&mut self, client: ClientId) -> Outcome {
        let (Connection { name, colors, parms, .. }, player) =
            (&self.state.clients[client], client.entity());
        let (name, colors, parms) = (*name, *colors, *parms);
        let netname = self.new_string(name.as_bytes())?;
        self.revive(player);
        let body = &mut self.vm[player];
        (body.netname, body.colormap) = (netname, player.0.into());
        body.team = f32::from(colors & 15) + 1.0;
        self.vm.globals_mut().parms = parms;
        self.run_as(player, self.vm.globals().client_connect)?;
        self.run(self.vm.globals().put_client_in_server)?;
        // The newcomer learns this with the rest of the scoreboard.
        for other in self.state.clients.ids().filter(|&other| other != client) {
            let (others, player) = (Audience::One(other), client.slot());
            self.send(others, ServerMessage::PlayerName { player, name: name.as_bytes() });
            self.send(others, ServerMessage::PlayerColors { player, colors });
        }
        Ok(())
    }
}
