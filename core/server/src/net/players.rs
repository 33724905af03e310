//! The players: how they join a level, and what they send.
//!
//! Joining takes three exchanges, each ended by the server's [`ServerMessage::Signon`]:
//!
//! | The client says | The server answers with |
//! | --- | --- |
//! | | the level's models and sounds |
//! | `prespawn` | static entities and sounds, and baselines |
//! | `name`, `color`, `spawn` | scores, light styles, totals and the view's angles |
//! | `begin` | the first tick |

use heapless::Vec;
use temblor_base::{Angles, Name, Vec3};
use temblor_console::Command;
use temblor_formats::protocol::{
    ClientMessage, ClientReader, EntityState, MAX_MODELS, Move, Names, ServerInfo, ServerMessage,
    stat,
};
use temblor_quakec::Entity;
use temblor_shared::SharedVar;

use super::mail::Packet;
use super::{Audience, byte};
use crate::Var;
use crate::error::{Outcome, ServerError};
use crate::extras::Extra;
use crate::game::Game;

/// The entities after the world that are kept for players.
pub(crate) const PLAYER_SLOTS: usize = 1;
/// The player whose client the engine runs.
pub(crate) const LOCAL_PLAYER: Entity = Entity(1);

/// How far a player has got into the level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Presence {
    /// The slot is empty.
    Away,
    /// The player has not been told of this level.
    Travelling,
    /// This stage of joining is complete.
    Joining(u8),
    Playing,
}

pub(crate) struct Player {
    pub(super) presence: Presence,
    pub(super) name: Name,
    /// The shirt's colour times 16, plus the trousers'.
    pub(super) colors: u8,
    /// The score that the clients know.
    pub(super) frags: i16,
    /// What the player brought into the level.
    pub(crate) parms: [f32; 16],
    /// The last move, which holds until the next.
    wish: Option<Move>,
    pub(super) mail: Packet,
}

impl Player {
    pub(crate) const fn new() -> Self {
        Self {
            presence: Presence::Away,
            name: Name::EMPTY,
            colors: 0,
            frags: 0,
            parms: [0.0; 16],
            wish: None,
            mail: Packet::new(),
        }
    }

    /// Whether the game runs this player's entity, which it does from the first exchange on.
    pub(crate) fn is_connected(&self) -> bool {
        self.presence != Presence::Away
    }

    /// Whether the game has put this player in the level.
    pub(crate) fn has_body(&self) -> bool {
        matches!(self.presence, Presence::Joining(3) | Presence::Playing)
    }

    /// Sets off for another level, or else out of the game.
    pub(crate) fn leave_level(&mut self, stays_in_game: bool) {
        let travels = stays_in_game && self.is_connected();
        self.presence = if travels { Presence::Travelling } else { Presence::Away };
        self.wish = None;
    }
}

/// Each player's entity.
pub(super) fn player_entities() -> impl Iterator<Item = Entity> {
    (1..=PLAYER_SLOTS as u16).map(Entity)
}

/// An angle as protocol 15 would have carried it.
fn coarse(degrees: f32) -> f32 {
    f32::from(temblor_formats::protocol::angle_to_byte(degrees) as i8) * (360.0 / 256.0)
}

impl Game<'_> {
    #[inline]
    pub(crate) fn player(&self, entity: Entity) -> Option<&Player> {
        self.state.players.get(entity.index().wrapping_sub(1))
    }

    /// The record of an entity that is known to be a player.
    pub(super) fn seat(&mut self, player: Entity) -> &mut Player {
        &mut self.state.players[player.index() - 1]
    }

    /// Prints text for everyone who is in the level.
    pub(crate) fn announce(&mut self, text: &[u8]) {
        for player in player_entities() {
            if self.seat(player).presence == Presence::Playing {
                self.send(Audience::One(player), ServerMessage::Print(text));
            }
        }
    }

    /// Has the game say what each player takes to the next level (`SV_SaveSpawnparms`).
    pub(crate) fn pack_for_next_level(&mut self) -> Outcome {
        self.state.flags = self.vm.globals().serverflags;
        for player in player_entities() {
            // One who has not had a body here still has what they came with.
            if self.seat(player).has_body() {
                self.vm.globals_mut().this = player.into();
                self.run(self.vm.globals().set_change_parms)?;
                self.seat(player).parms = self.vm.globals().parms;
            }
        }
        Ok(())
    }

    /// Whether a saved game stands still until its player is back.
    pub(crate) fn awaits_player(&self) -> bool {
        self.state.is_restored && self.state.players.iter().all(|player| !player.has_body())
    }

    /// Starts the local player on the way into a level that is ready.
    pub(crate) fn admit_players(&mut self) -> Outcome {
        if !self.seat(LOCAL_PLAYER).is_connected() && !self.state.is_restored {
            self.run(self.vm.globals().set_new_parms)?;
            self.seat(LOCAL_PLAYER).parms = self.vm.globals().parms;
        }
        let name = Name::truncated(self.console.vars.text(SharedVar::ClName));
        let colors = byte(self.setting(SharedVar::ClColor));
        let seat = self.seat(LOCAL_PLAYER);
        (seat.name, seat.colors, seat.frags) = (name, colors, 0);
        self.complete_stage(LOCAL_PLAYER, 1);
        Ok(())
    }

    #[inline(never)] // The lists take 32 KiB of stack.
    fn describe_level(&mut self) {
        type List = Vec<u8, { MAX_MODELS * (Name::CAPACITY + 1) }>;
        fn add(list: &mut List, name: &[u8]) {
            list.extend(name.iter().copied().take(Name::CAPACITY).chain([0]));
        }
        let (mut models, mut sounds) = (List::new(), List::new());
        for listed in self.state.precache.models.iter().filter(|listed| listed.number != 0) {
            add(&mut models, self.assets.library.models[listed.id].name.as_bytes());
        }
        self.state.precache.sounds.iter().for_each(|&name| add(&mut sounds, self.vm.string(name)));
        let info = ServerInfo {
            max_clients: PLAYER_SLOTS as u8,
            deathmatch: self.console.vars.is_on(Var::Deathmatch),
            title: self.vm.string(self.vm[Entity::WORLD].message),
            models: Names(&models),
            sounds: Names(&sounds),
        };
        let sent = ServerMessage::ServerInfo(info).write(&mut self.state.mail.outgoing);
        self.check_sent(sent);
        let track = byte(self.vm[Entity::WORLD].sounds);
        self.send_now(ServerMessage::Music { track, repeat: track });
        self.send_now(ServerMessage::SetView(LOCAL_PLAYER.0));
    }

    fn complete_stage(&mut self, player: Entity, stage: u8) {
        self.seat(player).presence = Presence::Joining(stage);
        self.send_stage(stage, Some(player).filter(|_| stage == 3));
    }

    /// Sends what a stage of joining tells of the level, which changes nothing in it unless a
    /// `newcomer` is told of themselves too.
    pub(crate) fn send_stage(&mut self, stage: u8, newcomer: Option<Entity>) {
        match stage {
            1 => self.describe_level(),
            2 => self.send_scenery(),
            _ => self.send_standings(),
        }
        if let Some(player) = newcomer {
            // A player who has yet to move looks where the game has turned their body.
            let body = &self.vm[player];
            let view = if self.state.is_restored && body.v_angle != Angles::ZERO {
                body.v_angle
            } else {
                body.angles
            };
            self.send_now(ServerMessage::SetAngles(Angles { roll: 0.0, ..view }));
            self.send_own_state(player);
        }
        self.send_now(ServerMessage::Signon(stage));
    }

    /// Acts on all that a player's client has sent.
    pub(crate) fn receive(&mut self, player: Entity, bytes: &[u8]) -> Outcome {
        for message in ClientReader::new(bytes) {
            match (message.map_err(ServerError::Client)?, self.seat(player).presence) {
                (_, Presence::Away) => break,
                (ClientMessage::Move(wish), Presence::Playing) => self.take_move(player, wish),
                (ClientMessage::Move(_), _) => {}
                (ClientMessage::Disconnect, _) => self.drop_player(player)?,
                (ClientMessage::Command(line), presence) => {
                    // A message does not say who had it sent, so it makes no choice for the player.
                    let command = Command::parse(line).by(temblor_console::Source::QuakeC);
                    match (command.name(), presence) {
                        (b"prespawn", Presence::Joining(1)) => self.complete_stage(player, 2),
                        (b"spawn", Presence::Joining(2)) => self.put_in_level(player)?,
                        (b"begin", Presence::Joining(3)) => {
                            self.seat(player).presence = Presence::Playing;
                        }
                        _ => self.obey(player, &command)?,
                    }
                }
            }
        }
        Ok(())
    }

    fn take_move(&mut self, player: Entity, wish: Move) {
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
            self.set_extra_vector(player, Extra::WishMove, speeds.into());
            self.set_buttons(player, wish.buttons);
        }
        self.seat(player).wish = Some(wish);
    }

    /// Turns each player's latest wish into velocity.
    pub(crate) fn steer_players(&mut self) {
        for player in player_entities() {
            if let Player { presence: Presence::Playing, wish, .. } = *self.seat(player) {
                self.steer(player, &wish.unwrap_or_default());
            }
        }
    }

    fn drop_player(&mut self, player: Entity) -> Outcome {
        let had_body = self.seat(player).presence == Presence::Playing;
        self.seat(player).leave_level(false);
        if had_body { self.run_as(player, self.vm.globals().client_disconnect) } else { Ok(()) }
    }

    fn send_scenery(&mut self) {
        let mail = &mut self.state.mail;
        let sent = mail.arriving.copy_to(&mut mail.outgoing);
        self.check_sent(sent);
        for index in 0..self.state.precache.decorations {
            let decoration = self.decorations[index];
            let model = self.state.precache.client_model(decoration.model as usize);
            if model != 0 {
                self.send_now(ServerMessage::StaticEntity(EntityState {
                    model,
                    ..decoration.state
                }));
                self.send_guise(0, decoration.guise);
            }
        }
        self.send_baselines();
    }

    /// Gives a player a body, unless a save has, and tells them how things stand.
    fn put_in_level(&mut self, player: Entity) -> Outcome {
        if !self.state.is_restored {
            self.embody(player)?;
        }
        // What follows says all that those messages could.
        self.seat(player).mail.clear();
        self.complete_stage(player, 3);
        if self.state.is_over {
            self.send_now(ServerMessage::Intermission);
        }
        Ok(())
    }

    fn embody(&mut self, player: Entity) -> Outcome {
        let Player { name, colors, parms, .. } = *self.seat(player);
        let netname = self.new_string(name.as_bytes())?;
        self.revive(player);
        let body = &mut self.vm[player];
        (body.netname, body.colormap) = (netname, player.0.into());
        body.team = f32::from(colors & 15) + 1.0;
        self.vm.globals_mut().parms = parms;
        self.run_as(player, self.vm.globals().client_connect)?;
        self.run(self.vm.globals().put_client_in_server)
    }

    fn send_standings(&mut self) {
        self.send_now(ServerMessage::Time(self.state.clock.now));
        for (slot, other) in (0..).zip(player_entities()) {
            let Player { name, colors, frags, .. } = *self.seat(other);
            self.send_now(ServerMessage::PlayerName { player: slot, name: name.as_bytes() });
            self.send_now(ServerMessage::PlayerFrags { player: slot, frags });
            self.send_now(ServerMessage::PlayerColors { player: slot, colors });
        }
        for (index, pattern) in (0..).zip(self.state.precache.light_styles) {
            let message = ServerMessage::LightStyle { index, pattern: self.vm.string(pattern) };
            let sent = message.write(&mut self.state.mail.outgoing);
            self.check_sent(sent);
        }
        self.stats.forget_sent();
        let globals = self.vm.globals();
        for (index, value) in [
            (stat::TOTAL_SECRETS, globals.total_secrets),
            (stat::TOTAL_MONSTERS, globals.total_monsters),
            (stat::SECRETS, globals.found_secrets),
            (stat::MONSTERS, globals.killed_monsters),
        ] {
            self.send_now(ServerMessage::Stat { index, value: value as i32 });
        }
    }
}
