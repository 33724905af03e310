//! Checks that every room can be walked to from the landing, lifts included.
//!
//! It floods the cells themselves and takes nothing from the doors or the flow fields, so it catches a
//! generator whose tables say one thing and whose walls another. It is no part of the game's state.

use bytemuck::{Pod, Zeroable};

use super::Floor;
use crate::place::{CellAt, PLOT_CELLS, PLOTS, PlotId};

/// The most cells on the flood's front. A floor with no walls at all has 4,096.
const MAX_FRONT: usize = 1 << 14;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Audit {
    /// How many plots have had their marks cleared, and then their rooms looked at.
    cleared: u32,
    counted: u32,
    head: u32,
    tail: u32,
    unreachable: u32,
    front: [CellAt; MAX_FRONT],
    reached: [[u32; PLOT_CELLS / 32]; PLOTS],
}

impl Audit {
    pub(crate) fn begin(&mut self) {
        (self.cleared, self.counted, self.head, self.tail, self.unreachable) = (0, 0, 0, 0, 0);
    }

    /// Visits so many cells or plots. Once it is through, it gives the number of rooms out of reach.
    pub(crate) fn advance(&mut self, floor: &Floor, work: usize) -> Option<u32> {
        for _ in 0..work {
            if let Some(marks) = self.reached.get_mut(self.cleared as usize) {
                (*marks, self.cleared) = ([0; _], self.cleared + 1);
            } else if self.cleared as usize == PLOTS {
                self.cleared += 1;
                let landing = floor.plot(PlotId::LANDING).rooms[0].middle();
                self.reach(floor, PlotId::LANDING.cell(landing));
            } else if self.head < self.tail {
                let at = self.front[self.head as usize % MAX_FRONT];
                self.head += 1;
                let [x, y] = at.xy();
                self.reach(floor, CellAt::new(x - 1, y));
                self.reach(floor, CellAt::new(x + 1, y));
                self.reach(floor, CellAt::new(x, y - 1));
                self.reach(floor, CellAt::new(x, y + 1));
            } else if (self.counted as usize) < PLOTS {
                let plot = PlotId::nth(self.counted as usize);
                let cells = floor.plot(plot).rooms().iter().map(|room| plot.cell(room.middle()));
                self.unreachable += cells.filter(|&at| !self.is_reached(at)).count() as u32;
                self.counted += 1;
            } else {
                return Some(self.unreachable);
            }
        }
        None
    }

    #[inline(always)]
    fn is_reached(&self, at: CellAt) -> bool {
        self.reached.as_flattened()[at.index() / 32] & 1 << (at.index() % 32) != 0
    }

    /// A cell that a full front has no room for stays unreached, so the audit can only be too strict.
    #[inline(always)]
    fn reach(&mut self, floor: &Floor, at: CellAt) {
        if !self.is_reached(at)
            && !floor.cell(at).is_wall()
            && ((self.tail - self.head) as usize) < MAX_FRONT
        {
            self.reached.as_flattened_mut()[at.index() / 32] |= 1 << (at.index() % 32);
            self.front[self.tail as usize % MAX_FRONT] = at;
            self.tail += 1;
        }
    }
}
