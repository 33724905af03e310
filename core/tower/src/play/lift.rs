//! Where the lift goes, and where it stops instead.

use bytemuck::{Pod, Zeroable};

use crate::dice::{Dice, Topic};
use crate::generate::{ANOMALIES, FIRST_ANOMALY, FLOORS, depth};
use crate::place::PlotId;
use crate::script::key;
use crate::story::Question;
use crate::systems::{Guide, Quests};
use crate::world::{SECOND, State};

/// Where an anomaly's inspection book is.
pub(super) const BOOK_PLOT: PlotId = PlotId::new(4, 3);
/// How many floors up or down the lift goes from one that is out of its range.
const CRAWL: u32 = 3;
/// What a ride takes off the Shift's clock.
const RIDE: u32 = 15 * SECOND;
/// The least time from one anomaly to the next.
const ANOMALY_GAP: u32 = 19 * 60 * SECOND;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Lift {
    /// When it last stopped wrongly, how often it has, and the floor that it was going to.
    stopped: u32,
    anomalies: u8,
    bound_for: u8,
    spare: [u8; 2],
}

impl Guide<'_> {
    /// The lift's buttons, from the top down. A game that was begun before the story keeps the ones that it had.
    pub(super) fn lift_floors(&self, add: &mut dyn FnMut(u32)) {
        let (record, story) = (&self.floor.record, &self.state.story);
        let (here, wanted) = (record.number, self.destination_floor());
        let crawls = here < FLOORS && (record.has_variants == 0 || depth(here) > story.range());
        for floor in (0..FLOORS).map(|row| (FLOORS + FLOORS / 2 - row) % FLOORS) {
            let is_over = |landing: &u32| {
                if *landing == FIRST_ANOMALY - 1 { floor == 9 } else { floor == depth(*landing) }
            };
            let is_near = crawls && depth((floor + FLOORS - here) % FLOORS) <= CRAWL;
            let is_served = depth(floor) <= story.range() || is_near || wanted == Some(floor);
            story
                .landings()
                .filter(is_over)
                .chain(is_served.then_some(floor))
                .filter(|&it| it != here)
                .for_each(&mut *add);
        }
    }
}

impl State {
    /// Sets off for a floor. Now and then the lift stops at the next anomaly instead, but never when the
    /// player has a deadline.
    pub(super) fn ride_to(&mut self, floor: u32) {
        let is_due = self.tick.wrapping_sub(self.lift.stopped) > ANOMALY_GAP
            && u32::from(self.lift.anomalies) < ANOMALIES;
        self.shift.hasten(RIDE);
        self.departure = floor + 1;
        if is_due
            && self.chapter() > self.lift.anomalies.saturating_sub(1)
            && self.clauses.ticks_left == 0
            && Dice::new(self.tick, Topic::Travel).chance(60)
        {
            self.departure = FIRST_ANOMALY + u32::from(self.lift.anomalies) + 1;
            self.lift = Lift {
                stopped: self.tick,
                anomalies: self.lift.anomalies + 1,
                bound_for: floor as u8,
                spare: [0; 2],
            };
        }
    }

    pub(crate) fn leave_anomaly(&mut self) {
        self.departure = u32::from(self.lift.bound_for) % FIRST_ANOMALY + 1;
    }
}

impl Quests<'_> {
    pub(super) fn read_book(&mut self) {
        let (script, index) = (self.script, self.floor.record.number.saturating_sub(FIRST_ANOMALY));
        self.state.read(
            script,
            script.line(key!("anomaly.book"), 0),
            key!("anomaly.sign"),
            0,
            Question::Anomaly,
        );
        self.state.panel.say(script.line(key!("anomaly.pages"), index as usize));
    }
}
