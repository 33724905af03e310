//! What a client is told as it joins a level.
//!
//! Joining takes three stages, each ended by a [`ServerMessage::Signon`]:
//!
//! | The client says | The server answers with |
//! | --- | --- |
//! | | the level's models and sounds |
//! | `prespawn` | static entities and sounds, and baselines |
//! | `name`, `color`, `spawn` | scores, light styles, totals and the view's angles |
//! | `begin` | the first tick |

use temblor_formats::localisation::look_up;
use temblor_protocol::{BufferFull, EntityState, Limits, Names, ServerInfo, ServerMessage, stat};
use temblor_quakec::{Entity, Vm};

use super::{Mailbox, Packet};
use crate::game::State;
use crate::level::StaticEntity;
use crate::players::{ClientId, Connection, byte};

/// A level, as far as a client who joins it needs to know.
pub(super) struct Signon<'s, 'a> {
    pub(super) vm: &'s Vm<'a>,
    pub(super) state: &'s State,
    pub(super) texts: &'s [u8],
    /// The level's ambient sounds, and whatever else the game has left for those who arrive.
    pub(super) ambience: &'s Mailbox,
    pub(super) static_entities: &'s [StaticEntity],
    pub(super) baselines: &'s [EntityState],
    pub(super) is_deathmatch: bool,
}

impl Signon<'_, '_> {
    /// Writes a stage from its item `first` on, and gives the item to go on from unless it is done.
    /// Only the second stage is ever split.
    pub(super) fn write(
        &self,
        client: ClientId,
        stage: u8,
        first: usize,
        packet: &mut Packet<'_>,
    ) -> Result<Option<usize>, BufferFull> {
        match stage {
            1 => self.write_lists(client, packet).map(|()| None),
            2 => self.write_scenery(&self.state.clients[client], first, packet),
            _ => self.write_standings(packet).map(|()| None),
        }
    }

    fn write_lists(&self, client: ClientId, packet: &mut Packet<'_>) -> Result<(), BufferFull> {
        let (State { precache, clients, .. }, world) = (self.state, &self.vm[Entity::WORLD]);
        let numbered = precache.models.iter().filter(|listed| listed.number != 0);
        let mut models = numbered.map(|listed| self.vm.string(listed.name));
        let mut sounds = precache.sounds.iter().map(|&name| self.vm.string(name));
        packet.add(ServerMessage::Limits(Limits {
            entities: Limits::MAX.entities,
            baselines: self.baselines.len() as u16,
            static_entities: clients[client].static_entities as u16,
        }))?;
        let info = ServerInfo {
            max_clients: clients.slots() as u8,
            deathmatch: self.is_deathmatch,
            title: look_up(self.texts, self.vm.string(world.message)),
            models: Names(&[]),
            sounds: Names(&[]),
        };
        info.write_with([&mut models, &mut sounds], packet.bytes, packet.protocol)?;
        let track = byte(world.sounds);
        packet.add(ServerMessage::Music { track, repeat: track })?;
        packet.add(ServerMessage::SetView(client.entity().0))
    }

    /// The items are the ambience, each static entity, and each baseline.
    fn write_scenery(
        &self,
        connection: &Connection,
        first: usize,
        packet: &mut Packet<'_>,
    ) -> Result<Option<usize>, BufferFull> {
        /// More than a static entity and its blending take, or a baseline, with the stage's end.
        const ITEM_BYTES: usize = 64;
        /// The longest reliable message that the old ports take.
        const GUESTS_BYTES: usize = 8000;
        let limit =
            if connection.address.is_some() { GUESTS_BYTES } else { packet.bytes.capacity() };
        if first == 0 {
            self.ambience.copy_to(packet.bytes)?;
        }
        let statics = &self.static_entities[..connection.static_entities];
        for item in first.max(1)..=statics.len() + self.baselines.len() {
            if packet.bytes.len() + ITEM_BYTES > limit {
                return Ok(Some(item));
            }
            if let Some(&StaticEntity { state, blend, .. }) = statics.get(item - 1) {
                let model = self.state.precache.client_model(state.model.into());
                if model != 0 {
                    let mut state = EntityState { model, ..state };
                    let blend = packet.fold_blend(&mut state, blend);
                    packet.add(ServerMessage::StaticEntity(state))?;
                    packet.add_blend(0, blend)?;
                }
            } else {
                let entity = item - 1 - statics.len();
                if self.baselines[entity].model != 0 {
                    let (entity, state) = (entity as u16, self.baselines[entity]);
                    packet.add(ServerMessage::Baseline { entity, state })?;
                }
            }
        }
        Ok(None)
    }

    fn write_standings(&self, packet: &mut Packet<'_>) -> Result<(), BufferFull> {
        packet.add(ServerMessage::Time(self.state.clock.now))?;
        for client in self.state.clients.ids() {
            let (&Connection { name, colors, frags, .. }, player) =
                (&self.state.clients[client], client.slot());
            packet.add(ServerMessage::PlayerName { player, name: name.as_bytes() })?;
            packet.add(ServerMessage::PlayerFrags { player, frags })?;
            packet.add(ServerMessage::PlayerColors { player, colors })?;
        }
        for (index, pattern) in (0..).zip(self.state.precache.light_styles) {
            packet.add(ServerMessage::LightStyle { index, pattern: self.vm.string(pattern) })?;
        }
        if self.state.paused {
            packet.add(ServerMessage::Pause(true))?;
        }
        let globals = self.vm.globals();
        let totals = [
            (stat::TOTAL_SECRETS, globals.total_secrets),
            (stat::TOTAL_MONSTERS, globals.total_monsters),
            (stat::SECRETS, globals.found_secrets),
            (stat::MONSTERS, globals.killed_monsters),
        ];
        let mut totals = totals.into_iter();
        totals.try_for_each(|(index, total)| {
            packet.add(ServerMessage::Stat { index, value: total as i32 })
        })
    }
}
