//! The values that a game offers to its own HUD, which are sent whenever they change.

use bytemuck::{Pod, Zeroable};
use temblor_base::Hasher;
use temblor_formats::progs::Type;
use temblor_protocol::{ServerMessage, is_after, stat};
use temblor_quakec::{Entity, StringRef, Vm};

use super::Packet;
use crate::extras::{ExtensionField, ExtensionFields};

/// The longest text that is sent. The rest is dropped.
const MAX_TEXT_BYTES: usize = 127;
/// The most bytes of them in a guest's snapshot, give or take one.
const MAX_SNAPSHOT_SHARE: usize = 320;
/// What is noted of a value that the client may not have. No arithmetic makes this NaN.
const UNSENT: u32 = u32::MAX;

/// Where a value comes from.
#[derive(Clone, Copy)]
pub(crate) enum Source {
    /// One of the player's fields (`clientstat`).
    Field(u32),
    /// A global (`globalstat`).
    Global(u32),
    /// This number or string (`setstat`, `setstattext`).
    Word(u32),
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Offer {
    /// The [`Source`]'s place in its list, counting from 1, or 0 for none.
    source: u8,
    /// 1 for a string, 2 for an entity, 0 for a number.
    kind: u8,
    /// The number of the guest's first snapshot to have had `sent`, until that is acknowledged. Or else 0.
    since: u16,
    /// What the source holds.
    word: u32,
    /// The number that the client has, or the hash of a text that may change.
    sent: u32,
}

/// One player's stats.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Stats {
    offers: [Offer; stat::COUNT],
    /// No offer is beyond this.
    end: u32,
}

impl Stats {
    /// Makes a source the value of a stat, or of three if it is a vector.
    pub(crate) fn offer(&mut self, index: usize, kind: Type, source: Source) {
        let offers = self.offers.get_mut(index..).unwrap_or_default();
        for (offer, next) in offers.iter_mut().zip(0..kind.words() as u32) {
            (offer.source, offer.word) = match source {
                Source::Field(field) => (1, field.saturating_add(next)),
                Source::Global(global) => (2, global.saturating_add(next)),
                Source::Word(word) => (3, word),
            };
            offer.kind = u8::from(kind == Type::String) + 2 * u8::from(kind == Type::Entity);
            self.end = self.end.max(index as u32 + next + 1);
        }
    }

    /// Has everything sent again.
    pub(super) fn forget_sent(&mut self) {
        self.offers.iter_mut().for_each(|offer| offer.sent = UNSENT);
    }

    /// Writes those that the client lacks, as far as they fit. For a guest, `snapshots` has the numbers of
    /// this one and of the last that it has, and a value is repeated until it is known to have come.
    pub(super) fn write_changes(
        &mut self,
        vm: &Vm<'_>,
        extras: &ExtensionFields,
        player: Entity,
        snapshots: Option<(u16, Option<u16>)>,
        packet: &mut Packet<'_>,
    ) {
        if extras.has_fine_view(vm, player) {
            let zoom = Some(extras.number(vm, player, ExtensionField::ViewZoom))
                .filter(|&zoom| zoom > 0.0);
            let ([pitch, yaw], punch) = (stat::VIEW_TURN, vm[player].punchangle);
            for (index, value) in [
                (stat::VIEW_ZOOM, zoom.unwrap_or(1.0) * 255.0),
                (stat::AIM_DRAG, extras.number(vm, player, ExtensionField::AimDrag)),
                (stat::MENU_IMPULSE, extras.number(vm, player, ExtensionField::MenuImpulse)),
                (pitch, punch.x),
                (yaw, punch.y),
            ] {
                self.offer(index.into(), Type::Float, Source::Word(value.to_bits()));
            }
        }
        let limit = packet.bytes.len() + MAX_SNAPSHOT_SHARE;
        for index in 0..self.end as usize {
            let offer = &mut self.offers[index];
            let word = match offer.source {
                0 => continue,
                1 => vm.entity_words(player).get(offer.word as usize).copied().unwrap_or(0),
                2 => vm.global(offer.word as usize),
                _ => offer.word,
            };
            let (index, mut digest) = (index as u8, word);
            let is_fixed = offer.kind != 1 || vm.is_constant(bytemuck::cast(word));
            if is_fixed && offer.sent == word && offer.since == 0 {
                continue;
            }
            let message = match offer.kind {
                0 => ServerMessage::NumberStat { index, value: f32::from_bits(word) },
                1 => {
                    let text = vm.string(bytemuck::cast::<u32, StringRef>(word));
                    let (text, mut hasher) =
                        (&text[..text.len().min(MAX_TEXT_BYTES)], Hasher::new());
                    hasher.bytes(text);
                    digest = if is_fixed { word } else { hasher.finish() as u32 };
                    ServerMessage::TextStat { index, text }
                }
                _ => ServerMessage::NumberStat { index, value: word as f32 },
            };
            let Some((snapshot, acknowledged)) = snapshots else {
                if offer.sent != digest && packet.add(message).is_ok() {
                    offer.sent = digest;
                }
                continue;
            };
            if offer.sent != digest {
                (offer.sent, offer.since) = (digest, snapshot.max(1));
            } else if acknowledged.is_some_and(|it| !is_after(offer.since, it)) {
                offer.since = 0;
            }
            if offer.since != 0 && (packet.bytes.len() > limit || packet.add(message).is_err()) {
                offer.sent = UNSENT;
            }
        }
    }
}
