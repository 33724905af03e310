//! The kinds of contract, and the three that a steward offers.

use bytemuck::Zeroable;

use super::contracts::{Clauses, Contract, Step};
use super::{Line, Perk, line};
use crate::dice::{Dice, Topic};
use crate::floor::stored;
use crate::generate::{FLOORS, FloorLabel, depth};
use crate::people::{PersonId, Trade};
use crate::place::PlotId;
use crate::script::{Key, fill, key};
use crate::systems::Guide;
use crate::world::SECOND;

pub(crate) const OFFERS: u8 = 3;
/// The identities that are looked at for someone to find.
const SEARCH: usize = 2048;
const PARCELS: [&str; 4] = ["box of fuses", "pump gasket", "ration book", "jar of keys"];

stored! {
    /// From `Fetch` on they are the rows of [`JOBS`], and each chapter brings two more.
    Task { First, None, Fetch, Clear, Find, Deliver, Hold, Nest, Meters, Escort, Debt, Evict, }
}

stored! {
    Twist {
        None,
        /// It pays half after that.
        Deadline,
        /// Monsters are waiting.
        Danger,
        /// It is worse than the steward says.
        Lie,
    }
}

pub(super) struct Job {
    pub(super) key: Key,
    /// Before distance, depth and twist.
    pay: u8,
    /// The least and the most of whatever it counts.
    count: [u8; 2],
    /// Whether it is about someone.
    pub(super) has_person: bool,
}

#[rustfmt::skip]
const JOBS: [Job; 10] = [
    Job { key: key!("job.fetch"), pay: 20, count: [0, 0], has_person: false },
    Job { key: key!("job.clear"), pay: 50, count: [5, 9], has_person: false },
    Job { key: key!("job.find"), pay: 20, count: [0, 0], has_person: true },
    Job { key: key!("job.deliver"), pay: 25, count: [0, 0], has_person: true },
    Job { key: key!("job.hold"), pay: 65, count: [40, 60], has_person: false },
    Job { key: key!("job.nest"), pay: 110, count: [3, 3], has_person: false },
    Job { key: key!("job.meters"), pay: 55, count: [3, 4], has_person: false },
    Job { key: key!("job.escort"), pay: 60, count: [0, 0], has_person: true },
    Job { key: key!("job.debt"), pay: 45, count: [0, 0], has_person: true },
    Job { key: key!("job.evict"), pay: 120, count: [1, 2], has_person: false },
];

impl Task {
    pub(super) fn job(self) -> &'static Job {
        &JOBS[(self as usize).saturating_sub(Self::Fetch as usize)]
    }
}

impl Guide<'_> {
    /// One of a steward's offers. They stay the same until a contract ends.
    pub(crate) fn offer(&self, giver: PersonId, index: u8) -> (Contract, Clauses) {
        let (record, player) = (&self.floor.record, &self.state.player);
        let mut dice =
            Dice::new(record.seed, Topic::Contract).with(giver.0).with(player.contracts.into());
        let kinds =
            (2 + 2 * u32::from(self.state.chapter())).clamp(OFFERS.into(), JOBS.len() as u32);
        let task =
            Task::from(Task::Fetch as u8 + ((dice.below(kinds) + u32::from(index)) % kinds) as u8);
        dice = dice.with(index.into());
        let range = self.state.story.range() as i32;
        let away = dice.between(1, range).max(dice.between(1, range)) * dice.pick(&[1, 1, -1]);
        let is_local = (1..FLOORS).contains(&record.number) && dice.chance(25);
        let floor =
            if is_local { record.number } else { FLOORS.wrapping_add_signed(away) % FLOORS };
        let mut people =
            self.census.sample(floor, if task.job().has_person { SEARCH } else { 0 }, &mut dice);
        let missing = people.find(|&id| id != giver && self.census[id].trade() != Trade::Guard);
        let task = match task {
            Task::Clear if self.floor.kind_of(floor).dens == 0 => Task::Fetch,
            _ if task.job().has_person && missing.is_none() => Task::Fetch,
            _ => task,
        };
        let twist = match (
            task,
            dice.pick(&[Twist::None, Twist::None, Twist::Deadline, Twist::Danger, Twist::Lie]),
        ) {
            (Task::Deliver, _) => Twist::Deadline,
            (Task::Clear, Twist::Danger | Twist::Lie) => Twist::None,
            (_, twist) => twist,
        };
        let (job, ring) = (task.job(), dice.between(3, 5));
        let pay =
            u32::from(job.pay) + 6 * ring as u32 + 3 * depth(floor) + 2 * u32::from(player.level);
        let percent = [100, 130, 140, 120][twist as usize]
            + if self.state.gear.has(Perk::References) { 20 } else { 0 };
        let contract = Contract {
            giver,
            missing: missing.unwrap_or(giver),
            plot: PlotId::LANDING
                .spiral(((2 * ring - 1).pow(2) + dice.between(0, 8 * ring - 1)) as u32),
            reward: (pay * percent / 100) as u16,
            task: task as u8,
            step: Step::Away as u8,
            floor: floor as u8,
            count: dice.between(job.count[0].into(), job.count[1].into()) as u8,
            parcel: dice.below(4) as u8,
            ..Contract::zeroed()
        };
        let minutes = if twist != Twist::Deadline {
            0
        } else if job.pay < 50 {
            3
        } else {
            5
        };
        (
            contract,
            Clauses { ticks_left: minutes * 60 * SECOND, twist: twist as u8, ..Clauses::zeroed() },
        )
    }

    /// One of the lines of a contract's entry, filled in.
    pub(crate) fn wording(&self, contract: &Contract, index: usize) -> Line {
        let (job, floor) = (contract.task().job(), u32::from(contract.floor));
        let subject = match job.has_person {
            true => line(self.census.name(contract.missing)),
            false => line(PARCELS[usize::from(contract.parcel) % PARCELS.len()]),
        };
        let place =
            line(format_args!("floor {} ({})", FloorLabel(floor), self.floor.kind_of(floor).name));
        fill(self.script.line(job.key, index), &[&subject, &place, &contract.count])
    }

    /// What is to be done, in the words of whoever offers it.
    pub(crate) fn terms(&self, (contract, clauses): &(Contract, Clauses)) -> Line {
        let twist = if clauses.twist() == Twist::None {
            ""
        } else {
            self.script.line(key!("twists"), clauses.twist.into())
        };
        line(format_args!(
            "{} {}",
            self.wording(contract, 1),
            fill(twist, &[&(clauses.ticks_left / 60 / SECOND)])
        ))
    }
}
