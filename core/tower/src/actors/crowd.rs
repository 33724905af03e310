//! Keeps those who are near the player from standing inside each other.

use super::{ActorId, Layer};
use crate::floor::Kind;
use crate::place::{Offset, STEPS, dot, scaled};
use crate::systems::Npcs;

/// The circles around the player that it is done in, so that a crowd further off cannot use up the cap.
const CIRCLES: [(Layer, f32, f32); 3] =
    [(Layer::Monsters, 0.0, 7.0), (Layer::People, 0.0, 3.5), (Layer::People, 3.5, 7.0)];
/// The most that are looked at in each, and that are kept apart in all.
const MAX_CANDIDATES: usize = 256;
const MAX_JOSTLED: usize = 64;
/// The room that each wants, and the most that one neighbour moves it in a turn.
const ELBOW_ROOM: f32 = 0.5;
const SHOVE: f32 = 0.035;

impl Npcs<'_> {
    pub(super) fn jostle(&mut self) {
        let player = self.actors.player_at();
        let mut crowd = heapless::Vec::<(ActorId, Offset, Offset), MAX_JOSTLED>::new();
        for (layer, inner, outer) in CIRCLES {
            let cap = if crowd.is_full() { 0 } else { MAX_CANDIDATES };
            self.actors.near(layer, (player, outer), cap, &mut |id, actor, squared| {
                if actor.is_alive() && squared >= inner * inner {
                    crowd.push((id, player.to(actor.at()), [0.0; 2])).ok();
                }
            });
        }
        let mut rest = &mut crowd[..];
        while let Some(((id, at, push), others)) = rest.split_first_mut() {
            for (other, there, other_push) in others.iter_mut() {
                let apart = [at[0] - there[0], at[1] - there[1]];
                if dot(apart, apart) < ELBOW_ROOM * ELBOW_ROOM {
                    // Two who are in exactly one place part in a direction of their own.
                    let [east, south] = STEPS[(id.index() + other.index() / 2) % 4];
                    let apart = [apart[0] + east as f32 * 0.01, apart[1] + south as f32 * 0.01];
                    let [x, y] = scaled(apart, SHOVE / (apart[0].abs() + apart[1].abs() + 1e-6));
                    (*push, *other_push) =
                        ([push[0] + x, push[1] + y], [other_push[0] - x, other_push[1] - y]);
                }
            }
            if *id != ActorId::PLAYER && *push != [0.0; 2] {
                let push = push.map(|part| temblor_base::math::clamp(part, -0.1, 0.1));
                let to = self
                    .floor
                    .slide(self.actors[*id].at(), push, |_, cell| cell.kind() == Kind::Door);
                self.actors.put(*id, to);
            }
            rest = others;
        }
    }
}
