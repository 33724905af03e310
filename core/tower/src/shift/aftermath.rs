//! What a Shift leaves until the next: plots that are infected, and glass growing in some of those.

use bytemuck::{Pod, Zeroable};

use crate::dice::{Dice, Topic};
use crate::generate::depth;
use crate::place::PlotId;
use crate::play::Item;
use crate::systems::Quests;
use crate::world::State;

const MAX_INFECTED: usize = 6;
/// The first so many have glass.
const PRIZES: usize = 2;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Aftermath {
    /// The landing, which no Shift rewrites, stands for none.
    plots: [PlotId; MAX_INFECTED],
    floor: u8,
    count: u8,
    /// The waves that there have been.
    pub(crate) waves: u16,
}

impl Aftermath {
    pub(super) fn begin_wave(&mut self) {
        *self = Self { waves: self.waves.wrapping_add(1), ..Self::zeroed() };
    }

    pub(super) fn infect(&mut self, floor: u32, plot: PlotId) {
        if let Some(slot) = self.plots.get_mut(usize::from(self.count)) {
            (*slot, self.floor, self.count) = (plot, floor as u8, self.count + 1);
        }
    }

    fn on(&self, floor: u32, most: usize) -> impl Iterator<Item = PlotId> {
        let plots =
            self.plots.into_iter().take(if u32::from(self.floor) == floor { most } else { 0 });
        plots.filter(|&plot| plot != PlotId::LANDING)
    }

    pub(crate) fn is_infected(&self, floor: u32, plot: PlotId) -> bool {
        self.on(floor, MAX_INFECTED).any(|infected| infected == plot)
    }
}

impl State {
    /// The plots of a floor in which glass is growing.
    pub(crate) fn prizes(&self, floor: u32) -> impl Iterator<Item = PlotId> {
        self.aftermath.on(floor, PRIZES)
    }
}

impl Quests<'_> {
    /// Breaking off the glass cures its plot, and brings what lives there.
    pub(crate) fn take_prize(&mut self, plot: PlotId) {
        self.state
            .aftermath
            .plots
            .iter_mut()
            .filter(|it| **it == plot)
            .for_each(|it| *it = PlotId::LANDING);
        let found = Item::found(&mut Dice::new(self.state.tick, Topic::Loot), self.state.chapter());
        self.state.compass.pin = 0;
        self.state.discover("event", &"Shift glass");
        self.state.note("The glass comes away, and the air clears.");
        self.state.learn(self.effects, self.actors, 20 + depth(self.floor.record.number));
        self.inventory().receive_reward(&[Item::Glass, found], 0);
        self.ambush(plot, self.local_breed(), 1);
    }
}
