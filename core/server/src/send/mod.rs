//! What the server tells its clients.
//!
//! - `post` queues the messages that the game makes in the course of a tick, and `mail` keeps them.
//! - `signon` tells a client who is joining about the level.
//! - `snapshot` tells a client who is playing how a tick has left it, and `stats` feeds its HUD.
//! - `guest` makes datagrams of those, and `motion` adds what a guest predicts its movement from.

mod blend;
mod guest;
mod mail;
mod motion;
mod post;
mod signon;
mod snapshot;
mod stats;

use heapless::VecView;
use temblor_level::visibility::Pvs;
use temblor_net::{Delivery, Outbox};
use temblor_protocol::{BufferFull, EntityState, Protocol, Rules, ServerMessage};
use temblor_quakec::{Entity, Fields};
use temblor_shared::SharedVar;
use temblor_storage::Cause;

pub(crate) use blend::BlendFields;
pub(crate) use guest::GuestFile;
pub(crate) use mail::{Audience, Mail, Mailbox};
pub(crate) use snapshot::{LeafSpan, Leaves, entity_state};
pub(crate) use stats::{Source, Stats};

use crate::Var;
use crate::error::Outcome;
use crate::game::Game;
use crate::players::{self, ClientId, Departure, Presence};
use signon::Signon;
use snapshot::Snapshot;

/// A buffer of an [`Outbox`], and the protocol of its client.
struct Packet<'a> {
    bytes: &'a mut VecView<u8>,
    protocol: Protocol,
}

impl Packet<'_> {
    #[inline]
    fn add(&mut self, message: ServerMessage<'_>) -> Result<(), BufferFull> {
        message.write(self.bytes, self.protocol)
    }
}

/// A guest who misses a reliable message would have a wrong idea of the game from then on.
fn check_delivered(game: &mut Game<'_>, client: ClientId, sent: Result<(), BufferFull>) -> Outcome {
    if sent.is_err() && !game.state.clients.is_local(client) {
        return players::drop_player(game, client, Departure::Overflow);
    }
    game.check_sent(sent);
    Ok(())
}

/// Has a client told again of all that is sent only when it changes.
fn forget_sent(game: &mut Game<'_>, client: ClientId) {
    game.stats[usize::from(client.slot())].forget_sent();
    game.state.clients[client].rules = None;
}

/// The tables that only messages to clients are made with.
pub(crate) struct Sender<'a> {
    /// For each entity.
    pub(crate) leaves: &'a mut [Leaves],
    /// For the entities that a level starts with. The others have a blank one.
    pub(crate) baselines: &'a mut [EntityState],
    /// Room for the leaves that one client may see.
    pub(crate) pvs: &'a mut Pvs,
    /// For each slot, if the level is shared.
    pub(crate) guests: &'a mut [GuestFile],
}

impl Sender<'_> {
    /// Notes how each entity looks now. A tick need only say how it differs from that.
    pub(crate) fn take_baselines(&mut self, game: &Game<'_>) {
        for entity in (0..game.vm.entity_count().min(self.baselines.len()) as u16).map(Entity) {
            let body = &game.vm[entity];
            let model = game.state.precache.client_model(body.modelindex as usize);
            if game.exists(entity) && model != 0 {
                self.baselines[entity.index()] = entity_state(body, model);
            }
        }
    }

    fn signon<'s, 'a>(&'s self, game: &'s Game<'a>) -> Signon<'s, 'a> {
        Signon {
            vm: &game.vm,
            state: game.state,
            texts: game.assets.texts(),
            ambience: game.mail.mailbox(Audience::Arriving),
            static_entities: game.static_entities,
            baselines: self.baselines,
            is_deathmatch: game.console.vars.is_on(Var::Deathmatch),
        }
    }

    fn snapshot<'s, 'a>(
        &'s mut self,
        game: &'s mut Game<'a>,
        client: ClientId,
    ) -> Snapshot<'s, 'a> {
        let (player, edition) = (client.entity(), game.edition());
        let has_fine_view = game.extras.has_fine_view(&game.vm, player);
        let scale = game.setting(Var::SvIdealPitchScale);
        if !has_fine_view && let Some(pitch) = game.space().ideal_pitch(player, scale) {
            game.vm[player].idealpitch = pitch;
        }
        Snapshot {
            player,
            has_fine_view,
            edition,
            vm: &mut game.vm,
            optional: &game.optional,
            precache: &game.state.precache,
            world: &game.world,
            slots: game.slots,
            leaves: self.leaves,
            baselines: self.baselines,
            pvs: self.pvs,
        }
    }

    /// Sends a client as much as fits of the stage of joining that it is due, if any.
    pub(crate) fn send_signon(
        &mut self,
        game: &mut Game<'_>,
        client: ClientId,
        outbox: &mut dyn Outbox,
    ) -> Outcome {
        let connection = &mut game.state.clients[client];
        let Presence::Due(stage, first) = connection.presence else { return Ok(()) };
        let Some(bytes) = outbox.buffer(Delivery::Reliable) else { return Ok(()) };
        connection.protocol.version = game.mail.version();
        let packet = &mut Packet { bytes, protocol: connection.protocol };
        if stage == 1 {
            connection.static_entities = game.state.precache.static_entities;
        }
        let mut sent = match self.signon(game).write(client, stage, first, packet) {
            Ok(Some(next)) => {
                game.state.clients[client].presence = Presence::Due(stage, next);
                return Ok(());
            }
            outcome => outcome.map(drop),
        };
        if stage == 1 && sent.is_err() && game.state.clients.is_local(client) {
            let what = "bytes of names of models and sounds";
            return Err(Cause::TableFull(what, packet.bytes.capacity())
                .of(game.state.name.as_bytes())
                .into());
        }
        game.state.clients[client].presence = Presence::Told(stage);
        if stage == 3 {
            // That says all that the messages which have waited could. A guest's game has gone on meanwhile.
            if game.state.clients.is_local(client) {
                game.mail.mailbox_mut(Audience::One(client)).clear();
            }
            forget_sent(game, client);
            let is_restored = game.state.is_restored;
            sent = sent.and(self.snapshot(game, client).write_arrival(packet, is_restored));
        }
        sent = sent.and(packet.add(ServerMessage::Signon(stage)));
        if stage == 3 && game.state.is_over {
            sent = sent.and(packet.add(ServerMessage::Intermission));
        }
        check_delivered(game, client, sent)
    }

    /// Shows `take` the runs of messages with which the local player would join the level as it
    /// stands. They are put together in `bytes`.
    pub(crate) fn recap(
        &mut self,
        game: &mut Game<'_>,
        bytes: &mut VecView<u8>,
        mut take: impl FnMut(&[u8], &mut dyn temblor_base::Platform),
    ) {
        let (client, packet) = (
            ClientId::LOCAL,
            &mut Packet { bytes, protocol: game.state.clients[ClientId::LOCAL].protocol },
        );
        game.state.clients[client].static_entities = game.state.precache.static_entities;
        for stage in 1..=3 {
            let mut next = Some(0);
            while let Some(first) = next {
                let written = self.signon(game).write(client, stage, first, packet);
                next = written.unwrap_or(None);
                let end =
                    if next.is_none() { packet.add(ServerMessage::Signon(stage)) } else { Ok(()) };
                game.check_sent(written.and(end));
                take(packet.bytes, game.assets.platform);
                packet.bytes.clear();
            }
        }
        forget_sent(game, client);
    }

    /// Tells the local player of the tick that has just run, and keeps what the guests must hear
    /// (`SV_SendClientMessages`).
    pub(crate) fn send_tick(
        &mut self,
        game: &mut Game<'_>,
        local: Option<&mut dyn Outbox>,
    ) -> Outcome {
        for client in game.state.clients.ids() {
            let (connection, frags) =
                (&mut game.state.clients[client], game.vm[client.entity()].frags as i16);
            // A mod's bots play in the slots that are empty.
            let has_score = connection.has_body() || !connection.is_connected();
            if has_score && core::mem::replace(&mut connection.frags, frags) != frags {
                game.send(
                    Audience::All,
                    ServerMessage::PlayerFrags { player: client.slot(), frags },
                );
            }
        }
        let shared = game.mail.share_out(&game.state.clients);
        game.check_sent(shared);
        let local =
            local.filter(|_| game.state.clients[ClientId::LOCAL].presence == Presence::Playing);
        if game.state.clients.is_shared() {
            self.note_tick(game, local.is_none());
        }
        if let Some(bytes) = local.and_then(|outbox| outbox.buffer(Delivery::Reliable)) {
            let protocol = game.state.clients[ClientId::LOCAL].protocol;
            let sent = self.write_local_tick(game, &mut Packet { bytes, protocol });
            game.check_sent(sent);
        }
        game.mail.mailbox_mut(Audience::Present).clear();
        for guest in game.state.clients.guests() {
            if game.mail.mailbox(Audience::One(guest)).has_lost_any() {
                players::drop_player(game, guest, Departure::Overflow)?;
            }
        }
        Ok(())
    }

    fn write_local_tick(
        &mut self,
        game: &mut Game<'_>,
        packet: &mut Packet<'_>,
    ) -> Result<(), BufferFull> {
        let (client, own) = (ClientId::LOCAL, Audience::One(ClientId::LOCAL));
        let waiting = game.mail.mailbox(own).len() + game.mail.mailbox(Audience::Present).len();
        let mut sent = packet.add(ServerMessage::Time(game.state.clock.now));
        write_forced_angles(&mut game.vm[client.entity()], packet);
        let mut snapshot = self.snapshot(game, client);
        sent = sent.and(snapshot.write_own_state(packet));
        sent = sent.and(snapshot.write_entities(packet, waiting, None));
        write_rules(game, client, packet);
        game.stats[0].write_changes(&game.vm, game.extras, client.entity(), None, packet);
        if game.state.clients.is_shared() {
            write_ping(game, game.state.ticks, 12, packet);
        }
        game.mail.mailbox_mut(own).move_to(packet.bytes);
        sent.and(game.mail.mailbox(Audience::Present).copy_to(packet.bytes))
    }
}

/// Turns a player's view if the game has set `fixangle`.
fn write_forced_angles(body: &mut Fields, packet: &mut Packet<'_>) {
    if body.fixangle == 0.0 || packet.add(ServerMessage::SetAngles(body.angles)).is_ok() {
        body.fixangle = 0.0;
    }
}

/// Writes the rules, unless the client knows them.
fn write_rules(game: &mut Game<'_>, client: ClientId, packet: &mut Packet<'_>) {
    let rules = Rules { gravity: game.setting(SharedVar::SvGravity), edition: game.edition() };
    let known = &mut game.state.clients[client].rules;
    if *known != Some(rules) && packet.add(ServerMessage::Rules(rules)).is_ok() {
        *known = Some(rules);
    }
}

/// Writes each player's ping in turn, one for each `period` of a count.
fn write_ping(game: &Game<'_>, count: u32, period: u32, packet: &mut Packet<'_>) {
    let clients = &game.state.clients;
    let turn = clients.ids().nth((count / period) as usize % clients.slots());
    if let Some(id) = turn.filter(|_| count.is_multiple_of(period)) {
        packet.add(ServerMessage::PlayerPing { player: id.slot(), ping: clients[id].ping }).ok();
    }
}
