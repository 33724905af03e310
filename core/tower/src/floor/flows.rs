//! The flow fields that everyone shares: for each goal, the gate by which to leave each plot. Within a
//! plot, its own table of rooms and doors takes over.
//!
//! A field is rebuilt in place, a little each tick. Whatever has been rebuilt leads to a goal without
//! leaving what has been, and gates never move, so a field that is half new is still good to follow.

use bytemuck::{Pod, Zeroable};

use super::{Aim, Floor, Purpose};
use crate::place::{PLOTS, PlotId, STEPS};

const GOALS: usize = Purpose::Store as usize + 1;
const DESTINATION: usize = GOALS - 1;
const EVERY_GOAL: u32 = (1 << GOALS) - 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The nearest plot with such a room.
    Any(Purpose),
    /// The plot that the player's contract leads to.
    Destination,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Flows {
    /// The floor's version when `stale` was last filled.
    version: u32,
    /// A bit for each field that waits to be rebuilt.
    stale: u32,
    /// The field that is being rebuilt, plus 1, or 0.
    building: u16,
    /// How many plots have been looked at for goals, and how many queued ones spread from.
    surveyed: u16,
    spread: u16,
    queued: u16,
    destination: [PlotId; 2],
    queue: [PlotId; PLOTS],
    seen: [u8; PLOTS / 8],
    gates: [[u8; PLOTS]; GOALS],
}

impl Flows {
    /// The plots that are visited in a tick. A field takes two visits to each.
    pub(crate) const TICK_WORK: usize = 384;

    /// Starts afresh, for a new floor.
    pub(crate) fn reset(&mut self, floor: &Floor) {
        bytemuck::write_zeroes(self);
        (self.version, self.stale) = (floor.record.version, EVERY_GOAL);
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.stale == 0 && self.building == 0
    }

    /// Has the destination's field lead to a plot, and says whether it does yet.
    pub(crate) fn seek(&mut self, plot: PlotId) -> bool {
        if self.destination[0] != plot {
            (self.destination[0], self.stale) = (plot, self.stale | 1 << DESTINATION);
        }
        self.leads_to(plot)
    }

    pub(crate) fn leads_to(&self, plot: PlotId) -> bool {
        self.destination[1] == plot
    }

    /// Where to go in a plot. `selector` chooses among rooms.
    #[inline]
    pub(crate) fn aim(&self, floor: &Floor, plot: PlotId, goal: Goal, selector: u32) -> Aim {
        let (field, room) = match goal {
            Goal::Any(purpose) => {
                (purpose as usize % GOALS, floor.plot(plot).room_for(purpose, selector))
            }
            Goal::Destination => (DESTINATION, None),
        };
        let side = usize::from(self.gates[field][plot.index()]);
        // A plot that has just lost its goal has no gate to offer until its field is rebuilt.
        let onwards = if side < 4 { Aim::Gate(side) } else { Aim::Room(0) };
        room.map_or(onwards, Aim::Room)
    }

    pub(crate) fn advance(&mut self, floor: &Floor, work: usize) {
        if self.building == 0 && !self.begin(floor) {
            return;
        }
        let field = usize::from(self.building - 1) % GOALS;
        for _ in 0..work {
            if usize::from(self.surveyed) < PLOTS {
                let plot = PlotId::nth(self.surveyed.into());
                self.surveyed += 1;
                let is_goal = match field {
                    DESTINATION => plot == self.destination[1],
                    _ => floor.plot(plot).purposes[field] != 0,
                };
                if is_goal {
                    self.reach(field, plot, u8::MAX);
                }
            } else if self.spread < self.queued {
                let plot = self.queue[usize::from(self.spread) % PLOTS];
                self.spread += 1;
                for side in (0..4).filter(|&side| floor.plot(plot).has_gate(side)) {
                    self.reach(field, plot.step(STEPS[side]), side as u8 ^ 2);
                }
            } else {
                return self.building = 0;
            }
        }
    }

    /// Starts on the next stale field, if there is one. The destination's goes first.
    fn begin(&mut self, floor: &Floor) -> bool {
        if self.stale == 0 && self.version != floor.record.version {
            (self.version, self.stale) = (floor.record.version, EVERY_GOAL & !(1 << DESTINATION));
        }
        let Some(field) = self.stale.checked_ilog2() else { return false };
        if field as usize == DESTINATION {
            self.destination[1] = self.destination[0];
        }
        self.stale &= !(1 << field);
        (self.building, self.surveyed, self.spread, self.queued) = (field as u16 + 1, 0, 0, 0);
        self.seen.fill(0);
        true
    }

    #[inline]
    fn reach(&mut self, field: usize, plot: PlotId, gate: u8) {
        let (seen, bit) = (&mut self.seen[plot.index() / 8], 1 << (plot.index() % 8));
        if *seen & bit == 0 {
            *seen |= bit;
            self.gates[field][plot.index()] = gate;
            self.queue[usize::from(self.queued) % PLOTS] = plot;
            self.queued = self.queued.wrapping_add(1);
        }
    }
}
