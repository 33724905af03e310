//! What a client is told at the end of each tick.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Angles, Bounds};
use temblor_formats::bsp::{Bsp, Child, Contents, MAX_TREE_DEPTH};
use temblor_formats::protocol::{
    ClientData, EntityState, EntityUpdate, Guise, ServerMessage, effect,
};
use temblor_level::visibility::Pvs;
use temblor_quakec::Entity;

use super::players::{Presence, player_entities};
use super::{Audience, LOCAL_PLAYER, byte};
use crate::entities::{Body, flag, movetype};
use crate::game::Game;

/// An entity that is in this many leaves is sent wherever the player is.
const MAX_ENTITY_LEAVES: usize = 32;
/// The view bobs, so what can be seen from this near the eye is sent too.
const EYE_RADIUS: f32 = 8.0;

/// What it takes to tell a client of an entity.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Appearance {
    /// The box whose leaves those are. They are found only when it has changed and someone looks.
    reach: Bounds,
    leaf_count: u32,
    leaves: [u16; MAX_ENTITY_LEAVES],
    baseline: EntityState,
}

impl Appearance {
    #[inline]
    fn is_in_sight(&mut self, reach: &Bounds, world: &Bsp<'_>, in_sight: &Pvs) -> bool {
        // Whole numbers compare in half the time.
        let bits = |bounds: &Bounds| bytemuck::cast::<_, [u32; 6]>(*bounds);
        if bits(&self.reach).into_iter().zip(bits(reach)).any(|(old, new)| old != new) {
            self.reach = *reach;
            self.find_leaves(world);
        }
        let leaves = &self.leaves[..self.leaf_count as usize];
        leaves.len() == MAX_ENTITY_LEAVES
            || leaves.iter().any(|&leaf| in_sight.contains(leaf.into()))
    }

    fn find_leaves(&mut self, world: &Bsp<'_>) {
        let mut pending = heapless::Vec::<Child, MAX_TREE_DEPTH>::new();
        let (mut next, mut count) = (Some(world.submodels[0].root), 0);
        while let Some(child) = next.filter(|_| count < MAX_ENTITY_LEAVES) {
            if let Some(node) = child.node().map(|node| &world.nodes[node]) {
                let (in_front, behind) = world.planes[node.plane as usize].sides(&self.reach);
                if in_front && behind {
                    // One entry a level, and the tree's depth has been checked.
                    let _ = pending.push(node.children[1]);
                }
                next = Some(node.children[usize::from(!in_front)]);
            } else {
                self.leaves[count] = child.leaf() as u16;
                count += usize::from(world.leaves[child.leaf()].contents != Contents::SOLID);
                next = pending.pop();
            }
        }
        self.leaf_count = count as u32;
    }
}

impl Game<'_> {
    #[inline]
    pub(crate) fn state_of(&self, entity: Entity) -> EntityState {
        let body = &self.vm[entity];
        EntityState {
            origin: body.origin,
            angles: body.angles,
            model: self.state.precache.client_model(body.modelindex as usize),
            frame: byte(body.frame),
            colormap: byte(body.colormap),
            skin: byte(body.skin),
        }
    }

    /// Notes how each entity looks, so that a tick need only say what differs.
    pub(crate) fn take_baselines(&mut self) {
        for entity in (0..self.vm.entity_count() as u16).map(Entity) {
            let state = self.state_of(entity);
            if self.exists(entity) && state.model != 0 {
                self.appearances[entity.index()].baseline = state;
            }
        }
    }

    pub(super) fn send_baselines(&mut self) {
        for entity in 0..self.vm.entity_count() as u16 {
            let state = self.appearances[usize::from(entity)].baseline;
            if state.model != 0 {
                self.send_now(ServerMessage::Baseline { entity, state });
            }
        }
    }

    /// Puts the tick's messages together (`SV_SendClientMessages`).
    pub(crate) fn send_tick(&mut self) {
        for (slot, player) in (0..).zip(player_entities()) {
            let frags = self.vm[player].frags as i16;
            if core::mem::replace(&mut self.seat(player).frags, frags) != frags {
                self.send(Audience::All, ServerMessage::PlayerFrags { player: slot, frags });
            }
        }
        let state = &mut *self.state;
        let sent = state.players[LOCAL_PLAYER.index() - 1].mail.add_packet(&state.mail.all);
        self.check_sent(sent);

        if self.seat(LOCAL_PLAYER).presence == Presence::Playing {
            self.send_now(ServerMessage::Time(self.state.clock.now));
            self.send_own_state(LOCAL_PLAYER);
            self.send_stats(LOCAL_PLAYER);
            self.send_entities(LOCAL_PLAYER);
            let (mail, own) = (&mut self.state.mail, &mut self.state.players[0].mail);
            let sent =
                own.copy_to(&mut mail.outgoing).and(mail.present.copy_to(&mut mail.outgoing));
            own.clear();
            self.check_sent(sent);
        }
        self.state.mail.all.clear();
        self.state.mail.present.clear();
    }

    /// Sends the entities that a player may see, and puts out every muzzle flash.
    fn send_entities(&mut self, player: Entity) {
        self.state.mail.in_sight.set_from_sphere(&self.world, self.vm[player].eye(), EYE_RADIUS);
        for entity in (1..self.vm.entity_count() as u16).map(Entity) {
            if !self.exists(entity) {
                continue;
            }
            let body = &mut self.vm[entity];
            let effects = if body.effects == 0.0 { 0 } else { body.effects as i32 };
            if effects as u8 & effect::MUZZLE_FLASH != 0 {
                body.effects = (effects & !i32::from(effect::MUZZLE_FLASH)) as f32;
            }
            let (body, appearance) = (&self.vm[entity], &mut self.appearances[entity.index()]);
            let is_sent = entity == player
                || (body.modelindex != 0.0
                    && !self.vm.is_empty(body.model)
                    && appearance.is_in_sight(&body.reach, &self.world, &self.state.mail.in_sight));
            if is_sent {
                let (baseline, steps) = (appearance.baseline, body.movetype == movetype::STEP);
                let state = self.state_of(entity);
                let update =
                    EntityUpdate::between(entity.0, &baseline, &state, effects as u8, steps);
                self.send_now(ServerMessage::Entity(update));
                self.send_guise(entity.0, self.guise_of(entity));
            }
        }
    }

    /// Follows the message about an entity, which is otherwise solid.
    #[inline]
    pub(super) fn send_guise(&mut self, entity: u16, guise: Guise) {
        if !guise.is_solid() {
            self.send_now(ServerMessage::Guise { entity, guise });
        }
    }

    /// Sends what only a player knows of itself (`SV_WriteClientdataToMessage`).
    pub(super) fn send_own_state(&mut self, player: Entity) {
        let body = &self.vm[player];
        if body.dmg_take != 0.0 || body.dmg_save != 0.0 {
            let (armor, blood) = (byte(body.dmg_save), byte(body.dmg_take));
            let from = self.vm[self.vm.resolve(body.dmg_inflictor)].centre();
            self.send_now(ServerMessage::Damage { armor, blood, from });
            (self.vm[player].dmg_take, self.vm[player].dmg_save) = (0.0, 0.0);
        }
        if !self.has_fine_view(player) {
            self.survey_slope(player);
        }
        if core::mem::take(&mut self.vm[player].fixangle) != 0.0 {
            self.send_now(ServerMessage::SetAngles(self.vm[player].angles));
        }

        let body = &self.vm[player];
        let more_items = match self.optional_number(player, self.optional.items2) {
            Some(items) => (items as u32) << 23,
            None => (self.vm.globals().serverflags as u32) << 28,
        };
        let data = ClientData {
            view_height: byte(body.view_ofs.z) as i8,
            ideal_pitch: byte(body.idealpitch) as i8,
            punch: if self.has_fine_view(player) { Angles::ZERO } else { body.punchangle.into() },
            velocity: body.velocity,
            items: body.items as i32 as u32 | more_items,
            on_ground: body.has(flag::ON_GROUND),
            in_water: body.waterlevel >= 2.0,
            weapon_frame: byte(body.weaponframe),
            armor: body.armorvalue as u8,
            weapon_model: self.client_model_named(body.weaponmodel),
            health: body.health as i16,
            ammo: body.currentammo as u8,
            ammo_counts: body.ammo.map(|count| count as u8),
            active_weapon: self.edition().weapon_to_byte(body.weapon as u32),
        };
        self.send_now(ServerMessage::ClientData(data));
    }
}
