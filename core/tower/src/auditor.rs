//! Checks the floors that are played, for a report. A player's game has no auditor.

use bytemuck::{Pod, Zeroable};

use crate::floor::Audit;
use crate::shift::Phase;
use crate::world::{Tally, World};

/// The cells that an audit visits in a tick of play.
const TICK_WORK: usize = 600;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Auditor {
    /// Whether a wave has changed the floor since the last audit.
    is_due: u32,
    audit: Audit,
}

impl Auditor {
    /// Audits the floor, a little in each tick, once a wave has passed.
    pub(crate) fn after_tick(&mut self, world: &World, tally: &mut Tally) {
        if world.state.shift.phase() == Phase::Wave {
            self.audit.begin();
            self.is_due = 1;
        } else if self.is_due != 0 {
            self.advance(world, tally, TICK_WORK);
        }
    }

    /// Checks what a wave has done to the floor before that goes.
    pub(crate) fn before_leaving(&mut self, world: &World, tally: &mut Tally) {
        if self.is_due != 0 {
            self.audit_now(world, tally);
        }
    }

    pub(crate) fn audit_now(&mut self, world: &World, tally: &mut Tally) {
        self.audit.begin();
        self.advance(world, tally, usize::MAX);
    }

    fn advance(&mut self, World { floor, actors, .. }: &World, tally: &mut Tally, work: usize) {
        if let Some(unreachable) = self.audit.advance(floor, work) {
            let living = actors.all().iter().filter(|actor| actor.is_alive());
            let walled = living.filter(|actor| floor.cell(actor.at().cell()).is_wall()).count();
            tally.unreachable_rooms += unreachable;
            tally.actors_in_walls += walled as u32;
            (tally.audits, self.is_due) = (tally.audits + 1, 0);
        }
    }
}
