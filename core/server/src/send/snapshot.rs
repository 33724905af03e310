//! What a client is told at the end of each tick.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Angles, Bounds, Vec3};
use temblor_formats::bsp::{Bsp, Child, Contents, MAX_TREE_DEPTH};
use temblor_level::Level;
use temblor_level::visibility::Pvs;
use temblor_protocol::{
    Alpha, BufferFull, ClientData, Edition, EntityState, EntityUpdate, ServerMessage, effect,
};
use temblor_quakec::{Entity, Fields, Vm};

use super::Packet;
use crate::entities::{FieldsExt, Slot, flag, movetype};
use crate::extras::optional_number;
use crate::game::OptionalFields;
use crate::level::Precache;
use crate::players::byte;

/// An entity that is in this many leaves is sent wherever the player is.
const MAX_ENTITY_LEAVES: usize = 32;
/// The view bobs, so what can be seen from this near the eye is sent too.
const EYE_RADIUS: f32 = 8.0;

/// The leaves that an entity is in, which decide who is told of it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Leaves {
    /// The box whose leaves those are. They are found only when it has changed and someone looks.
    reach: Bounds,
    leaf_count: u32,
    leaves: [u16; MAX_ENTITY_LEAVES],
}

/// The lowest and the highest of an entity's [`Leaves`]. Leaves that are near each other mostly have
/// numbers that are too, so this rules most entities out without a look at them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LeafSpan([u16; 2]);

impl LeafSpan {
    /// It rules nothing out: the solid leaf is no entity's.
    pub(crate) const UNKNOWN: Self = Self([0; 2]);
    const NONE: Self = Self([u16::MAX, 0]);

    #[inline]
    fn may_be_in(self, pvs: &Pvs) -> bool {
        let [first, last] = self.0.map(usize::from);
        first == 0 || pvs.contains_any(first, last)
    }
}

impl Leaves {
    fn span(&self) -> LeafSpan {
        let widen = |LeafSpan([low, high]), &leaf| LeafSpan([low.min(leaf), high.max(leaf)]);
        match &self.leaves[..self.leaf_count as usize] {
            leaves if leaves.len() == MAX_ENTITY_LEAVES => LeafSpan::UNKNOWN,
            leaves => leaves.iter().fold(LeafSpan::NONE, widen),
        }
    }

    #[inline]
    fn is_in_sight(&mut self, reach: &Bounds, world: &Bsp<'_>, pvs: &Pvs) -> bool {
        // Whole numbers compare in half the time.
        let bits = |bounds: &Bounds| bytemuck::cast::<_, [u32; 6]>(*bounds);
        if bits(&self.reach).into_iter().zip(bits(reach)).any(|(old, new)| old != new) {
            self.reach = *reach;
            self.find_leaves(world);
        }
        let leaves = &self.leaves[..self.leaf_count as usize];
        leaves.len() == MAX_ENTITY_LEAVES || leaves.iter().any(|&leaf| pvs.contains(leaf.into()))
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

/// How an entity looks, given a number for its model.
#[inline]
pub(crate) fn entity_state(body: &Fields, model: u16) -> EntityState {
    EntityState {
        origin: body.origin,
        angles: body.angles,
        model,
        frame: body.frame as i32 as u16,
        colormap: byte(body.colormap),
        skin: byte(body.skin),
        ..EntityState::default()
    }
}

/// How a guest's snapshot differs from the local player's.
#[derive(Clone, Copy)]
pub(super) struct Interest<'a> {
    /// Only players, brushes and what is within this are sent.
    pub(super) range: Option<f32>,
    /// The entities that have had a muzzle flash since the last snapshot.
    pub(super) flashes: &'a [u16],
}

impl Interest<'_> {
    fn excludes(self, body: &Fields, eye: Vec3) -> bool {
        let is_near = |range| (body.origin - eye).length() < range;
        !(self.range.is_none_or(is_near) || body.movetype == movetype::PUSH || body.colormap != 0.0)
    }
}

/// The level as one player sees it at the end of a tick. Writing it clears the fields that ask for
/// something to be shown once.
pub(super) struct Snapshot<'s, 'a> {
    pub(super) player: Entity,
    /// Whether the weapon's kick travels as a stat.
    pub(super) has_fine_view: bool,
    pub(super) edition: Edition,
    pub(super) vm: &'s mut Vm<'a>,
    pub(super) optional: &'s OptionalFields,
    pub(super) precache: &'s Precache,
    pub(super) world: &'s Level<'a>,
    pub(super) slots: &'s mut [Slot],
    pub(super) leaves: &'s mut [Leaves],
    pub(super) baselines: &'s [EntityState],
    /// Room for the leaves that the player may see, which are worked out afresh each time.
    pub(super) pvs: &'s mut Pvs,
}

impl Snapshot<'_, '_> {
    /// Tells a player who has just got a body where to look, and how they are.
    pub(super) fn write_arrival(
        &mut self,
        packet: &mut Packet<'_>,
        is_restored: bool,
    ) -> Result<(), BufferFull> {
        // A player who has yet to move looks where the game has turned their body.
        let body = &self.vm[self.player];
        let view =
            if is_restored && body.v_angle != Angles::ZERO { body.v_angle } else { body.angles };
        packet.add(ServerMessage::SetAngles(Angles { roll: 0.0, ..view }))?;
        super::write_forced_angles(&mut self.vm[self.player], packet);
        self.write_own_state(packet)
    }

    /// Writes what only a player knows of itself (`SV_WriteClientdataToMessage`).
    pub(super) fn write_own_state(&mut self, packet: &mut Packet<'_>) -> Result<(), BufferFull> {
        let (vm, player) = (&mut *self.vm, self.player);
        let body = &vm[player];
        if body.dmg_take != 0.0 || body.dmg_save != 0.0 {
            let (armor, blood) = (byte(body.dmg_save), byte(body.dmg_take));
            let from = vm[vm.resolve(body.dmg_inflictor)].centre();
            (vm[player].dmg_take, vm[player].dmg_save) = (0.0, 0.0);
            packet.add(ServerMessage::Damage { armor, blood, from })?;
        }

        let body = &vm[player];
        let more_items = match optional_number(vm, player, self.optional.items2) {
            Some(items) => (items as u32) << 23,
            None => (vm.globals().serverflags as u32) << 28,
        };
        let weapon = self.precache.model_number(vm, body.weaponmodel).unwrap_or(0);
        let mode = self.optional.blend.mode_of(vm, player, self.slots[player.index()]);
        let mut data = ClientData {
            view_height: byte(body.view_ofs.z) as i8,
            ideal_pitch: byte(body.idealpitch) as i8,
            punch: if self.has_fine_view { Angles::ZERO } else { body.punchangle.into() },
            velocity: body.velocity,
            items: body.items as i32 as u32 | more_items,
            on_ground: body.has(flag::ON_GROUND),
            in_water: body.waterlevel >= 2.0,
            weapon_frame: body.weaponframe as i32 as u16,
            armor: body.armorvalue as u16,
            weapon_model: self.precache.client_model(weapon),
            health: body.health as i16,
            ammo: body.currentammo as u16,
            ammo_counts: body.ammo.map(|count| count as u16),
            active_weapon: self.edition.weapon_to_byte(body.weapon as u32),
            weapon_alpha: Alpha::of(mode).unwrap_or_default(),
        };
        packet.add(ServerMessage::ClientData(data))?;
        let counts = data.counts().map(|count| *count);
        let is_cut = !packet.protocol.version.is_wide() && counts.iter().any(|&count| count > 255);
        if is_cut { packet.add(ServerMessage::Counts(counts)) } else { Ok(()) }
    }

    /// Writes the entities that the player may see, leaving room for `waiting` bytes of other
    /// messages. The local player's snapshot puts out every muzzle flash.
    pub(super) fn write_entities(
        &mut self,
        packet: &mut Packet<'_>,
        waiting: usize,
        guest: Option<Interest<'_>>,
    ) -> Result<(), BufferFull> {
        /// More than an update and its blending take.
        const ENTITY_BYTES: usize = 56;
        let (vm, capacity, mut outcome) = (&mut *self.vm, packet.bytes.capacity(), Ok(()));
        let limit = capacity - waiting.min(capacity / 2);
        let eye = vm[self.player].eye();
        self.pvs.set_from_sphere(self.world, eye, EYE_RADIUS);
        for entity in (1..vm.entity_count() as u16).map(Entity) {
            let (slot, is_own) = (&mut self.slots[entity.index()], entity == self.player);
            if !slot.is_in_use()
                || !(vm.is_written_lately(entity) || slot.leaves.may_be_in(self.pvs) || is_own)
            {
                continue;
            }
            let effects = if vm[entity].effects == 0.0 { 0 } else { vm[entity].effects as i32 };
            if effects as u8 & effect::MUZZLE_FLASH != 0 && guest.is_none() {
                vm[entity].effects = (effects & !i32::from(effect::MUZZLE_FLASH)) as f32;
            }
            let (body, leaves) = (&vm[entity], &mut self.leaves[entity.index()]);
            let has_model = body.modelindex != 0.0;
            let is_in_sight = has_model && leaves.is_in_sight(&body.reach, self.world, self.pvs);
            if !is_in_sight {
                slot.leaves = if has_model { leaves.span() } else { LeafSpan::NONE };
            }
            let is_seen = is_own
                || (is_in_sight
                    && !vm.is_empty(body.model)
                    && !guest.is_some_and(|it| it.excludes(body, eye)));
            if is_seen && packet.bytes.len() + ENTITY_BYTES > limit {
                outcome = Err(BufferFull);
            } else if is_seen {
                let baseline = &self.baselines.get(entity.index()).copied().unwrap_or_default();
                let model = self.precache.client_model(body.modelindex as usize);
                let mut state = EntityState {
                    scale: self.optional.scale_of(vm, entity),
                    ..entity_state(body, model)
                };
                let mode = self.optional.blend.mode_of(vm, entity, self.slots[entity.index()]);
                let mode = packet.fold_blend(&mut state, mode);
                let steps = body.movetype == movetype::STEP;
                let has_flashed = guest.is_some_and(|it| it.flashes.contains(&entity.0));
                let update = EntityUpdate::between(
                    entity.0,
                    baseline,
                    &state,
                    effects as u8 & self.optional.effects
                        | if has_flashed { effect::MUZZLE_FLASH } else { 0 },
                    steps,
                );
                packet.add(ServerMessage::Entity(update))?;
                packet.add_blend(entity.0, mode)?;
            }
        }
        outcome
    }
}
