//! What the server tells its clients.
//!
//! - `mail` keeps the messages that the game makes in the course of a tick.
//! - `signon` tells a client who is joining about the level.
//! - `snapshot` tells a client who is playing how a tick has left it, and `stats` feeds its HUD.

mod blend;
mod mail;
mod signon;
mod snapshot;
mod stats;

use heapless::VecView;
use temblor_net::{Delivery, Outbox};
use temblor_protocol::{BufferFull, Protocol, Rules, ServerMessage};
use temblor_shared::SharedVar;

pub(crate) use blend::BlendFields;
pub(crate) use mail::{Audience, Mail, Mailbox};
pub(crate) use snapshot::{Leaves, entity_state};
pub(crate) use stats::{Source, Stats};

use crate::Var;
use crate::error::Outcome;
use crate::game::Game;
use crate::players::{ClientId, Departure, Presence};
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

/// A client, and where its messages go.
pub type Recipient<'a> = (ClientId, &'a mut dyn Outbox);

impl<'a> Game<'a> {
    /// Queues a message until the end of the tick.
    pub(crate) fn send(&mut self, audience: Audience, message: ServerMessage<'_>) {
        let sent = self.mail.add(audience, message);
        self.check_sent(sent);
    }

    #[inline]
    pub(crate) fn check_sent(&mut self, sent: Result<(), BufferFull>) {
        if sent.is_err() {
            self.overflow("messages");
        }
    }

    /// A guest who misses a reliable message would have a wrong idea of the game from then on.
    fn check_delivered(&mut self, client: ClientId, sent: Result<(), BufferFull>) -> Outcome {
        if sent.is_err() && client != ClientId::LOCAL {
            return self.drop_player(client, Departure::Overflow);
        }
        self.check_sent(sent);
        Ok(())
    }

    fn signon(&mut self) -> Signon<'_, 'a> {
        Signon {
            vm: &self.vm,
            state: self.state,
            models: &self.assets.library.models,
            ambience: self.mail.mailbox(Audience::Arriving),
            static_entities: self.static_entities,
            baselines: self.baselines,
            entities: self.slots.len(),
            is_deathmatch: self.console.vars.is_on(Var::Deathmatch),
        }
    }

    fn snapshot(&mut self, client: ClientId) -> Snapshot<'_, 'a> {
        let (player, edition) = (client.entity(), self.edition());
        let has_fine_view = self.extras.has_fine_view(&self.vm, player);
        let scale = self.setting(Var::SvIdealPitchScale);
        if !has_fine_view && let Some(pitch) = self.space().ideal_pitch(player, scale) {
            self.vm[player].idealpitch = pitch;
        }
        Snapshot {
            player,
            has_fine_view,
            edition,
            vm: &mut self.vm,
            optional: &self.optional,
            precache: &self.state.precache,
            world: &self.world,
            slots: self.slots,
            leaves: self.leaves,
            baselines: self.baselines,
            pvs: &mut self.state.pvs,
        }
    }

    /// Sends a client as much as fits of the stage of joining that it is due, if any.
    pub(crate) fn send_signon(&mut self, client: ClientId, outbox: &mut dyn Outbox) -> Outcome {
        let connection = &mut self.state.clients[client];
        let Presence::Due(stage, first) = connection.presence else { return Ok(()) };
        let Some(bytes) = outbox.buffer(Delivery::Reliable) else { return Ok(()) };
        let packet = &mut Packet { bytes, protocol: connection.protocol };
        if stage == 1 {
            connection.static_entities = self.state.precache.static_entities;
        }
        let mut sent = match self.signon().write(client, stage, first, packet) {
            Ok(Some(next)) => {
                self.state.clients[client].presence = Presence::Due(stage, next);
                return Ok(());
            }
            outcome => outcome.map(drop),
        };
        self.state.clients[client].presence = Presence::Told(stage);
        if stage == 3 {
            // That says all that the messages which have waited could.
            self.mail.mailbox_mut(Audience::One(client)).clear();
            self.forget_sent(client);
            let is_restored = self.state.is_restored;
            sent = sent.and(self.snapshot(client).write_arrival(packet, is_restored));
        }
        sent = sent.and(packet.add(ServerMessage::Signon(stage)));
        if stage == 3 && self.state.is_over {
            sent = sent.and(packet.add(ServerMessage::Intermission));
        }
        self.check_delivered(client, sent)
    }

    /// Shows `take` the runs of messages with which the local player would join the level as it
    /// stands. They are put together in `bytes`.
    pub(crate) fn recap(
        &mut self,
        bytes: &mut VecView<u8>,
        mut take: impl FnMut(&[u8], &mut dyn temblor_base::Platform),
    ) {
        let (client, packet) =
            (ClientId::LOCAL, &mut Packet { bytes, protocol: Protocol::EXTENDED });
        self.state.clients[client].static_entities = self.state.precache.static_entities;
        for stage in 1..=3 {
            let mut next = Some(0);
            while let Some(first) = next {
                let written = self.signon().write(client, stage, first, packet);
                next = written.unwrap_or(None);
                let end =
                    if next.is_none() { packet.add(ServerMessage::Signon(stage)) } else { Ok(()) };
                self.check_sent(written.and(end));
                take(packet.bytes, self.assets.platform);
                packet.bytes.clear();
            }
        }
        self.forget_sent(client);
    }

    /// Has a client told again of all that is sent only when it changes.
    fn forget_sent(&mut self, client: ClientId) {
        self.stats[usize::from(client.slot())].forget_sent();
        self.state.clients[client].rules = None;
    }

    /// Tells each recipient of the tick that has just run (`SV_SendClientMessages`).
    pub(crate) fn send_tick(&mut self, recipients: &mut [Recipient<'_>]) -> Outcome {
        for client in self.state.clients.ids() {
            let (connection, frags) =
                (&mut self.state.clients[client], self.vm[client.entity()].frags as i16);
            if connection.has_body() && core::mem::replace(&mut connection.frags, frags) != frags {
                self.send(
                    Audience::All,
                    ServerMessage::PlayerFrags { player: client.slot(), frags },
                );
            }
        }
        let shared = self.mail.share_out(&self.state.clients);
        self.check_sent(shared);

        let is_playing =
            |game: &Self, client| game.state.clients[client].presence == Presence::Playing;
        let last = recipients.iter().rposition(|&(client, _)| is_playing(self, client));
        for (index, (client, outbox)) in recipients.iter_mut().enumerate() {
            if is_playing(self, *client) {
                self.send_snapshot(*client, *outbox, Some(index) == last);
            }
        }
        self.mail.mailbox_mut(Audience::Present).clear();
        for guest in self.state.clients.ids().skip(1) {
            if self.mail.mailbox(Audience::One(guest)).has_lost_any() {
                self.drop_player(guest, Departure::Overflow)?;
            }
        }
        Ok(())
    }

    /// What is reliable and finds the outbox busy waits for a later tick.
    fn send_snapshot(&mut self, client: ClientId, outbox: &mut dyn Outbox, is_last: bool) {
        let (protocol, time) = (self.state.clients[client].protocol, self.state.clock.now);
        let rules = Rules { gravity: self.setting(SharedVar::SvGravity), edition: self.edition() };
        let (own, broadcast) = (Audience::One(client), Audience::Present);
        let waiting = self.mail.mailbox(own).len() + self.mail.mailbox(broadcast).len();

        let mut snapshot = self.snapshot(client);
        let Some(bytes) = outbox.buffer(Delivery::Unreliable) else { return };
        let mut sent = Packet { bytes, protocol }.add(ServerMessage::Time(time));
        if let Some(bytes) = outbox.buffer(Delivery::Reliable) {
            snapshot.write_forced_angles(&mut Packet { bytes, protocol });
        }
        let Some(bytes) = outbox.buffer(Delivery::Unreliable) else { return };
        let packet = &mut Packet { bytes, protocol };
        sent = sent.and(snapshot.write_own_state(packet));
        sent = sent.and(snapshot.write_entities(packet, waiting, is_last));

        if let Some(bytes) = outbox.buffer(Delivery::Reliable) {
            let (packet, known) =
                (&mut Packet { bytes, protocol }, &mut self.state.clients[client].rules);
            if *known != Some(rules) && packet.add(ServerMessage::Rules(rules)).is_ok() {
                *known = Some(rules);
            }
            let stats = &mut self.stats[usize::from(client.slot())];
            stats.write_changes(&self.vm, self.extras, client.entity(), packet);
            self.mail.mailbox_mut(own).move_to(packet.bytes);
        }
        if let Some(bytes) = outbox.buffer(Delivery::Unreliable) {
            sent = sent.and(self.mail.mailbox(broadcast).copy_to(bytes));
        }
        // A guest's datagram is small, and what does not fit in it is as good as lost on the way.
        if client == ClientId::LOCAL {
            self.check_sent(sent);
        }
    }
}
