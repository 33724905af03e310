//! What a guest is sent. It gets a snapshot every few ticks, in one datagram.
//!
//! A guest that has Temblor's extensions gets each as its difference from one that it has acknowledged,
//! with what it needs to predict its own movement.

use bytemuck::{Pod, Zeroable};
use heapless::{Vec, VecView};
use temblor_base::math;
use temblor_net::{Delivery, FRAGMENT_BYTES, Outbox};
use temblor_protocol::delta::{self, Header, MAX_SNAPSHOT_BYTES};
use temblor_protocol::{Extensions, ServerMessage, effect};
use temblor_quakec::Entity;

use super::snapshot::Interest;
use super::{Audience, Packet, Sender, motion};
use crate::Var;
use crate::error::Outcome;
use crate::game::Game;
use crate::players::{ClientId, Connection, Presence};

/// The snapshots that are kept to take differences from: 400 ms of them, as a rule.
const KEPT: usize = 8;
/// The most bytes of sounds and effects in a snapshot. Any more are as good as lost on the way.
const MAX_EVENT_BYTES: usize = 512;
const MAX_FLASHES: usize = 16;
/// The most ticks between two snapshots.
const LONGEST_PERIOD: f32 = 6.0;
/// QuakeSpasm must have run `reconnect` before it hears of the next level, which takes it a frame. It also
/// ends its game on any reliable message while it loads.
const LEAVING_TICKS: u8 = 12;
/// While not all in sight fits in a snapshot, only what is within this is sent, or within less.
const LONGEST_RANGE: f32 = 4096.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Sent {
    number: u16,
    len: u16,
    bytes: [u8; MAX_SNAPSHOT_BYTES],
}

/// What has happened since a guest's last snapshot.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Backlog {
    events: [u8; MAX_EVENT_BYTES],
    events_len: u32,
    /// The entities that have had a muzzle flash, and then zeros.
    flashes: [u16; MAX_FLASHES],
}

/// What a level keeps for a guest's slot.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct GuestFile {
    /// By their numbers, in a ring.
    sent: [Sent; KEPT],
    backlog: Backlog,
    /// By how much the range is less than [`LONGEST_RANGE`]. With 0 it has no limit.
    shortfall: f32,
}

impl Sender<'_> {
    /// Keeps what the guests must hear of a tick. Unless the local player's snapshot is to do that, it
    /// `puts_out` every muzzle flash.
    pub(super) fn note_tick(&mut self, game: &mut Game<'_>, puts_out: bool) {
        let mut flashes = Vec::<u16, MAX_FLASHES>::new();
        let flash = i32::from(effect::MUZZLE_FLASH);
        for entity in (1..game.vm.entity_count() as u16).map(Entity) {
            if game.vm.is_written_lately(entity) && game.vm[entity].effects as i32 & flash != 0 {
                let effects = &mut game.vm[entity].effects;
                flashes.push(entity.0).ok();
                *effects = (*effects as i32 & if puts_out { !flash } else { !0 }) as f32;
            }
        }
        let events = game.mail.mailbox(Audience::Present).messages();
        for guest in game.state.clients.guests() {
            let backlog = &mut self.guests[usize::from(guest.slot())].backlog;
            if let Some(room) =
                backlog.events[backlog.events_len as usize..].get_mut(..events.len())
            {
                room.copy_from_slice(events);
                backlog.events_len += events.len() as u32;
            }
            let free = backlog.flashes.iter_mut().filter(|entity| **entity == 0);
            free.zip(&flashes).for_each(|(place, &entity)| *place = entity);
        }
    }

    /// Sends a guest whatever is due. There is a snapshot only if a tick `has_run` since the last call.
    pub(crate) fn send_to_guest(
        &mut self,
        game: &mut Game<'_>,
        guest: ClientId,
        has_run: bool,
        outbox: &mut dyn Outbox,
    ) -> Outcome {
        let clients = &mut game.state.clients;
        let is_host_in =
            clients.is_dedicated || clients[ClientId::LOCAL].presence == Presence::Playing;
        let Connection { presence, protocol, .. } = &mut clients[guest];
        match *presence {
            Presence::Leaving(ticks) => {
                let Some(bytes) = outbox.buffer(Delivery::Reliable) else { return Ok(()) };
                if ticks == 0 {
                    ServerMessage::StuffText(b"reconnect\n").write(bytes, *protocol).ok();
                }
                *presence = if ticks < LEAVING_TICKS {
                    Presence::Leaving(ticks + 1)
                } else {
                    Presence::Due(1, 0)
                };
            }
            // A guest loads the level while the host does, but the host is the first in it.
            Presence::Due(stage, _) if stage == 1 || is_host_in => {
                self.guests[usize::from(guest.slot())] = GuestFile::zeroed();
                self.send_signon(game, guest, outbox)?;
            }
            Presence::Playing if has_run => {
                let period =
                    math::clamp(game.setting(Var::SysTicRate) * 60.0 + 0.5, 1.0, LONGEST_PERIOD);
                // Guests take turns, which spreads the work over the ticks.
                if game.state.ticks.wrapping_add(guest.slot().into()).is_multiple_of(period as u32)
                {
                    self.send_guests_snapshot(game, guest, outbox);
                }
                if let Some(bytes) = outbox.buffer(Delivery::Reliable) {
                    let packet =
                        &mut Packet { bytes, protocol: game.state.clients[guest].protocol };
                    super::write_forced_angles(&mut game.vm[guest.entity()], packet);
                    super::write_rules(game, guest, packet);
                    game.mail.mailbox_mut(Audience::One(guest)).move_to(packet.bytes);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn send_guests_snapshot(
        &mut self,
        game: &mut Game<'_>,
        guest: ClientId,
        outbox: &mut dyn Outbox,
    ) {
        let Some(datagram) = outbox.buffer(Delivery::Unreliable) else { return };
        let connection = &mut game.state.clients[guest];
        connection.snapshot = connection.snapshot.wrapping_add(1);
        let Connection { protocol, snapshot: number, acknowledged, .. } = *connection;
        let is_extended = protocol.extensions == Extensions::Messages;
        // The old ports, which know only protocol 15, take no more than a fragment's length.
        let (mut short, mut long) =
            (Vec::<u8, FRAGMENT_BYTES>::new(), Vec::<u8, MAX_SNAPSHOT_BYTES>::new());
        let bytes: &mut VecView<u8> =
            if is_extended || protocol.version.is_wide() { &mut long } else { &mut short };
        self.write_snapshot(game, guest, &mut Packet { bytes, protocol });
        if !is_extended {
            datagram.extend_from_slice(bytes).ok();
            return;
        }
        let sent = &mut self.guests[usize::from(guest.slot())].sent;
        let earlier = acknowledged.map(|it| (it, &sent[usize::from(it) % KEPT]));
        let earlier = earlier.filter(|(it, kept)| kept.number == *it && kept.len > 0);
        let (age, earlier) = earlier.map_or((0, &[][..]), |(it, kept)| {
            (number.wrapping_sub(it) as u8, &kept.bytes[..kept.len.into()])
        });
        delta::encode(Header { number, age }, [earlier, bytes], protocol, datagram).ok();
        let kept = &mut sent[usize::from(number) % KEPT];
        (kept.number, kept.len) = (number, bytes.len() as u16);
        kept.bytes[..bytes.len()].copy_from_slice(bytes);
    }

    /// What does not fit is left out.
    fn write_snapshot(&mut self, game: &mut Game<'_>, guest: ClientId, packet: &mut Packet<'_>) {
        let (slot, is_extended) =
            (usize::from(guest.slot()), packet.protocol.extensions == Extensions::Messages);
        let backlog = core::mem::replace(&mut self.guests[slot].backlog, Backlog::zeroed());
        let (events, shortfall) =
            (&backlog.events[..backlog.events_len as usize], self.guests[slot].shortfall);
        motion::write(game, guest, packet);
        packet.add(ServerMessage::Time(game.state.clock.now)).ok();
        self.snapshot(game, guest).write_own_state(packet).ok();
        if is_extended {
            let Connection { snapshot, acknowledged, .. } = game.state.clients[guest];
            let (stats, numbers) = (&mut game.stats[slot], Some((snapshot, acknowledged)));
            stats.write_changes(&game.vm, game.extras, guest.entity(), numbers, packet);
            super::write_ping(game, game.state.clients[guest].snapshot.into(), 4, packet);
        }
        let range = (shortfall > 0.0).then_some(LONGEST_RANGE - shortfall);
        let interest = Some(Interest { range, flashes: &backlog.flashes });
        let fits =
            self.snapshot(game, guest).write_entities(packet, events.len(), interest).is_ok();
        packet.bytes.extend_from_slice(events).ok();
        let range = range.unwrap_or(LONGEST_RANGE) * if fits { 1.01 } else { 0.8 };
        self.guests[slot].shortfall = LONGEST_RANGE - math::clamp(range, 256.0, LONGEST_RANGE);
    }
}
