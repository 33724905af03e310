//! Making a game and its floors, a fixed amount of work at a time.

use crate::actors::{Actor, Body};
use crate::floor::{Flows, Purpose};
use crate::generate::{ALL_FLOORS, FloorLabel, HOME_SPOT, Rule};
use crate::people::{IDENTITIES, Neighbour, PersonId};
use crate::place::{PLOTS, PLOTS_ACROSS, PlotId};
use crate::script::key;
use crate::world::World;

/// A floor wakes no more monsters than this. The dens nearest the landing come first.
const MAX_MONSTERS: u32 = 600;

/// A part of the work, and how many steps its share of the progress bar is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Job {
    Births,
    Plots,
    Player,
    People,
    Neighbours,
    Monsters,
    Flows,
}

pub(crate) const NEW_GAME: &[Job] = &[
    Job::Births,
    Job::Plots,
    Job::Player,
    Job::People,
    Job::Neighbours,
    Job::Monsters,
    Job::Flows,
];
pub(crate) const NEW_FLOOR: &[Job] = NEW_GAME.split_at(1).1;
/// A save has all the rest.
pub(crate) const SAVED_FLOOR: &[Job] = &[Job::Plots];
/// But one of version 2 has no neighbours.
pub(crate) const OLD_SAVED_FLOOR: &[Job] = &[Job::Plots, Job::Neighbours];

/// The steps into which a long job is cut.
pub(crate) const STEPS: usize = 8;

impl World {
    /// Leaves this floor for another, which then needs [`NEW_FLOOR`].
    pub(crate) fn leave_for(&mut self, floor: u32) {
        self.actors.fold(&mut self.census);
        self.inventory().free_lost_lockers();
        self.memory.exchange(&mut self.floor.record, floor % ALL_FLOORS);
        self.lockers.recall_plots(&mut self.floor.record);
        self.state.departure = 0;
        self.state.panel.close();
        self.state.event.leave();
        self.state.clauses.is_placed = 0;
        bytemuck::write_zeroes(&mut self.state.compass);
        bytemuck::write_zeroes(&mut self.state.hazards);
        bytemuck::write_zeroes(&mut self.state.scene);
        bytemuck::write_zeroes(&mut self.state.missiles);
        bytemuck::write_zeroes(&mut self.effects);
    }

    /// Does a job's `step`th step, and says whether that was its last.
    pub(crate) fn work(&mut self, job: Job, step: usize) -> bool {
        let share = |total: usize| total * step / STEPS..total * (step + 1) / STEPS;
        let (seed, number) = (self.floor.record.seed, self.floor.record.number);
        match job {
            Job::Births => {
                self.census.add_neighbours();
                for id in share(IDENTITIES).map(|index| PersonId(index as u32)) {
                    self.census.set_born(seed, id);
                    self.state.residents[usize::from(self.census[id].floor)] += 1;
                }
            }
            Job::Plots => share(PLOTS).for_each(|index| self.floor.build(PlotId::nth(index))),
            Job::People => {
                for id in share(IDENTITIES).map(|index| PersonId(index as u32)) {
                    if self.census[id].lives_on(number) {
                        self.migration().spawn_at_home(id);
                    }
                }
            }
            Job::Player => {
                self.place_player();
                self.inventory().recall_lockers();
                self.migration().settle();
                return true;
            }
            Job::Neighbours => {
                for neighbour in Neighbour::all().filter(|_| number == 0) {
                    if self.guide().actor_of(neighbour).is_none()
                        && !self.guide().is_elsewhere(neighbour)
                    {
                        self.quests().place_neighbour(neighbour, PlotId::LANDING);
                    }
                }
                return true;
            }
            Job::Monsters => {
                let mut spawned = 0;
                for plot in
                    (0..(PLOTS_ACROSS - 1).pow(2)).map(|count| PlotId::LANDING.spiral(count))
                {
                    spawned += if spawned < MAX_MONSTERS {
                        self.actors.spawn_den(&self.floor, &mut self.state, plot)
                    } else {
                        0
                    };
                }
                self.flows.reset(&self.floor);
                return true;
            }
            Job::Flows => {
                self.flows.advance(&self.floor, 64 * Flows::TICK_WORK);
                return self.flows.is_settled();
            }
        }
        step + 1 == STEPS
    }

    /// A new player wakes at home, and any other steps out of the lift.
    fn place_player(&mut self) {
        let is_new = self.state.player.level == 0;
        let is_heir = core::mem::take(&mut self.state.life.is_waking) != 0;
        let landing = self.floor.plot(PlotId::LANDING);
        let lift = landing.rooms[landing.room_for(Purpose::Lift, 0).unwrap_or(0)].middle();
        let (cell, bearing) = if is_new || is_heir { (HOME_SPOT, 0.0) } else { (lift, 90.0) };
        self.actors.add(Actor::new(Body::Player, PlotId::LANDING.cell(cell).centre()));
        self.state.player.arrive(bearing);
        // Only a death or a command takes the player off a floor in the middle of a Shift.
        if is_new || !self.state.shift.is_calm() {
            self.state.calm_down(&mut self.floor);
        }
        let (number, kind) = (self.floor.record.number, self.floor.kind());
        self.state.note(format_args!("Floor {}: {}.", FloorLabel(number), kind.name));
        self.state.discover("floor", &kind.name);
        if kind.rule != Rule::None {
            self.state.note(self.script.line(key!("rules"), kind.rule as usize));
        }
        if is_heir {
            self.state.note(format_args!(
                "You are {}. The flat is yours now.",
                self.guide().player_identity().name
            ));
        }
        if is_new {
            self.state.note("You wake. Somebody wants you. Follow the arrow.");
        }
    }
}
