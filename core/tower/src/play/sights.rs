//! Each floor's landmark, the cabinet beside it, and the terminals that tell of both.

use bytemuck::{Pod, Zeroable};

use super::{Item, line};
use crate::art::{Prop, Sound};
use crate::dice::{Dice, Topic};
use crate::generate::{FIRST_ANOMALY, depth, landmark_plot};
use crate::place::CellAt;
use crate::script::{Key, fill, key};
use crate::story::Consequence;
use crate::systems::{Guide, Quests};
use crate::world::State;

/// The regard at which a faction opens its cabinets and its hatches to the player.
pub(crate) const TRUSTED: i32 = 40;

/// The bits of [`FloorNotes::sights`].
const KNOWN: u8 = 1;
const VISITED: u8 = 2;
const UNLOCKED: u8 = 4;
const EMPTIED: u8 = 8;

/// The little that is kept of a floor besides its plots.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FloorNotes {
    sights: u8,
    /// The hundredths by which its prices are up.
    pub(crate) scarcity: i8,
}

impl FloorNotes {
    /// Whether the player knows of its landmark, and would get something there.
    pub(crate) fn is_worth_a_visit(&self) -> bool {
        self.sights & (KNOWN | VISITED) == KNOWN || self.sights & (UNLOCKED | EMPTIED) == UNLOCKED
    }
}

pub(crate) struct Landmark {
    key: Key,
    pub(super) prop: Prop,
    gives: &'static [Consequence],
}

#[rustfmt::skip]
const LANDMARKS: [Landmark; 8] = {
    use Consequence::*;
    [
        Landmark { key: key!("sight.clock"), prop: Prop::Clock, gives: &[Experience(40), Delay(5)] },
        Landmark { key: key!("sight.tree"), prop: Prop::Tree, gives: &[Experience(60), Restore] },
        Landmark { key: key!("sight.statue"), prop: Prop::Statue, gives: &[Experience(160)] },
        Landmark { key: key!("sight.bell"), prop: Prop::Bell, gives: &[Experience(40), Regard(u8::MAX, 10), Karma(4)] },
        Landmark { key: key!("sight.letters"), prop: Prop::Papers, gives: &[Experience(40), Coupons(90)] },
        Landmark { key: key!("sight.spring"), prop: Prop::Valve, gives: &[Experience(40), Restore, Gift(Item::Tonic), Gift(Item::Water)] },
        Landmark { key: key!("sight.window"), prop: Prop::Painting, gives: &[Experience(40), Gift(Item::Photograph), Gift(Item::Photograph)] },
        Landmark { key: key!("sight.cat"), prop: Prop::Cat, gives: &[Experience(40), Gift(Item::Glass)] },
    ]
};

impl State {
    pub(crate) fn notes(&self, floor: u32) -> &FloorNotes {
        &self.floors[floor as usize % self.floors.len()]
    }

    pub(crate) fn notes_mut(&mut self, floor: u32) -> &mut FloorNotes {
        &mut self.floors[floor as usize % self.floors.len()]
    }
}

impl Guide<'_> {
    pub(super) fn landmark(&self) -> &'static Landmark {
        let record = &self.floor.record;
        &LANDMARKS
            [(record.seed % 8 + 3 * record.number + record.number / 8) as usize % LANDMARKS.len()]
    }

    pub(crate) fn landmark_name(&self) -> &str {
        self.script.line(self.landmark().key, 0)
    }
}

impl Quests<'_> {
    /// Puts the landmark on the map once the player is near it.
    pub(crate) fn notice_landmark(&mut self) {
        let (seed, number) = (self.floor.record.seed, self.floor.record.number);
        let is_near = self.actors.player_plot().ring_of(landmark_plot(seed, number)) <= 1;
        if is_near
            && number < FIRST_ANOMALY
            && self.state.chapter() > 0
            && self.state.notes(number).sights & KNOWN == 0
        {
            self.state.notes_mut(number).sights |= KNOWN;
            self.state.note(format_args!(
                "A sign points to {}.",
                self.script.line(self.guide().landmark().key, 0)
            ));
        }
    }

    pub(super) fn visit_landmark(&mut self) {
        let (number, landmark, script) =
            (self.floor.record.number, self.guide().landmark(), self.script);
        let (sights, name) = (self.state.notes(number).sights, script.line(landmark.key, 0));
        let holders = self.floor.owner(self.actors.player_plot());
        self.state.compass.pin = 0;
        self.state.notes_mut(number).sights |= KNOWN | VISITED;
        if sights & VISITED == 0 {
            self.state.discover("landmark", &name);
            self.state.show(script, name, script.line(landmark.key, 1));
            self.bring_about(landmark.gives);
            let is_trusted = self.state.regard_of(holders) >= TRUSTED;
            self.state.notes_mut(number).sights |= if is_trusted { UNLOCKED } else { 0 };
            self.state.note(if is_trusted || sights & UNLOCKED != 0 {
                "Its cabinet is unlocked. Look again."
            } else {
                "It has a locked cabinet, too."
            });
        } else if sights & EMPTIED != 0 {
            self.state.show(script, name, script.line(landmark.key, 1));
        } else if sights & UNLOCKED != 0 || self.state.regard_of(holders) >= TRUSTED {
            self.state.notes_mut(number).sights |= EMPTIED;
            let mut dice = Dice::new(self.floor.record.seed, Topic::Loot).with(number);
            let found = [(); 2].map(|()| Item::found(&mut dice, self.state.chapter()));
            self.state.show(script, name, script.line(key!("sight.open"), 0));
            self.inventory().receive_reward(
                &[Item::Salve, Item::Rounds, Item::Rounds, found[0], found[1]],
                30 + 4 * depth(number) as u16,
            );
        } else {
            self.state.show(
                script,
                name,
                &fill(script.line(key!("sight.locked"), 0), &[&holders.row().name]),
            );
        }
    }

    /// A floor's first terminal tells where its landmark is, and one in three unlocks the cabinet there.
    pub(super) fn use_terminal(&mut self, at: CellAt) {
        let (number, script) = (self.floor.record.number, self.script);
        let mut dice = Dice::new(self.floor.record.seed, Topic::Landmark)
            .with(number << 24 | at.index() as u32);
        let (sights, name) =
            (self.state.notes(number).sights, script.line(self.guide().landmark().key, 0));
        let (bit, text) = match dice.chance(34) {
            _ if number >= FIRST_ANOMALY => {
                (0, line("THIS SCREEN IS NOT HERE. PLEASE STOP READING IT."))
            }
            _ if sights & KNOWN == 0 => {
                (KNOWN, fill(script.line(key!("terminal.directory"), 0), &[&name]))
            }
            true if sights & (UNLOCKED | EMPTIED) == 0 => {
                (UNLOCKED, fill(script.line(key!("terminal.release"), 0), &[&name]))
            }
            _ => (0, line(script.any(key!("terminal.notices"), 0, dice.bits()))),
        };
        self.state.notes_mut(number).sights |= bit;
        self.state.show(script, "Terminal", &text);
        self.effects.sound_here(self.actors, Sound::Click);
    }
}
