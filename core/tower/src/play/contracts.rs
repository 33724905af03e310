//! Contracts: fetch a parcel, clear out monsters, or find a person. The first is a fetch with lessons
//! around it.

use bytemuck::{Pod, Zeroable};

use super::{Item, Line, line};
use crate::actors::{ActorId, Body};
use crate::art::Sound;
use crate::dice::{Dice, Topic};
use crate::floor::Floor;
use crate::floor::{Aim, Goal, Purpose, Way, Zone, stored};
use crate::generate::{FIRST_LOCKER, FLOORS};
use crate::people::{PersonId, STEWARD};
use crate::place::{CellAt, PlotId, Point, dot};
use crate::shift::WAVE_SECONDS;
use crate::systems::Guide;
use crate::world::State;
use crate::world::{SECOND, World};

/// The identities that are looked at for someone to find.
const SEARCH: usize = 2048;
const PARCELS: [&str; 4] = ["box of fuses", "pump gasket", "ration book", "jar of keys"];

stored! {
    Task { First, None, Fetch, Clear, Find, }
}

stored! {
    /// Only the first contract has any but `Away` and `Back`.
    Step { Meet, Equip, Eat, Away, Shelter, Back, }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Contract {
    giver: PersonId,
    /// Who is to be found.
    missing: PersonId,
    /// The actor that the compass follows, or the player for none.
    tracked: ActorId,
    /// Where the parcel lies.
    plot: PlotId,
    pub(super) reward: u16,
    task: u8,
    step: u8,
    floor: u8,
    /// The kills that are still wanted, or for the first contract the bread that is to be eaten.
    count: u8,
    parcel: u8,
    /// Whether `tracked` has been looked for since it last changed.
    is_tracked: u8,
}

/// Where the compass points.
#[derive(Clone, Copy)]
pub(crate) enum Destination {
    Room(Purpose),
    Place(Point),
}

impl Contract {
    fn task(&self) -> Task {
        self.task.into()
    }

    fn step(&self) -> Step {
        self.step.into()
    }

    fn go_on_to(&mut self, step: Step) {
        self.step = step as u8;
        self.lose_track();
    }

    pub(crate) fn lose_track(&mut self) {
        (self.tracked, self.is_tracked) = (ActorId::PLAYER, 0);
    }

    pub(crate) fn is_first(&self) -> bool {
        self.task() == Task::First
    }

    pub(super) fn is_none(&self) -> bool {
        self.task() == Task::None
    }

    /// Whether someone must stay on their floor for it.
    pub(crate) fn involves(&self, id: PersonId) -> bool {
        !self.is_none() && (id == self.giver || (self.task() == Task::Find && id == self.missing))
    }

    /// Who the player is to speak to next.
    fn sought(&self) -> Option<PersonId> {
        match (self.task(), self.step()) {
            (Task::None, _) => None,
            (_, Step::Meet | Step::Back) => Some(self.giver),
            (Task::Find, _) => Some(self.missing),
            _ => None,
        }
    }

    pub(crate) fn seeks(&self, id: PersonId) -> bool {
        self.sought() == Some(id)
    }

    pub(super) fn count_kill(&mut self, floor: u32) {
        if self.task() == Task::Clear && u32::from(self.floor) == floor {
            self.count = self.count.saturating_sub(1);
        }
    }

    pub(super) fn count_meal(&mut self, item: Item) {
        if self.step() == Step::Eat && item == Item::Bread {
            self.count = 0;
        }
    }

    fn parcel_name(&self) -> &'static str {
        PARCELS[usize::from(self.parcel) % PARCELS.len()]
    }
}

impl Guide<'_> {
    /// What a steward has for the player. It stays the same until a contract ends.
    pub(super) fn offer(&self, giver: PersonId) -> Contract {
        let (record, player) = (&self.floor.record, &self.state.player);
        let mut dice =
            Dice::new(record.seed, Topic::Contract).with(giver.0).with(player.contracts.into());
        let away = dice.between(1, 3) * dice.pick(&[1, 1, -1]);
        let floor = (record.number + FLOORS).wrapping_add_signed(away) % FLOORS;
        let missing = self.census.sample(floor, SEARCH, &mut dice).next();
        let (task, ring, count) = (
            dice.pick(&[Task::Fetch, Task::Clear, Task::Find]),
            dice.between(2, 4),
            dice.between(3, 6),
        );
        let task = if task == Task::Find && missing.is_none() { Task::Fetch } else { task };
        let effort = if task == Task::Clear { 12 * count } else { 14 * ring };
        Contract {
            giver,
            missing: missing.unwrap_or(giver),
            plot: PlotId::LANDING
                .spiral(((2 * ring - 1).pow(2) + dice.between(0, 8 * ring - 1)) as u32),
            reward: (15
                + effort
                + 8 * away.abs()
                + 5 * crate::generate::depth(floor) as i32
                + 4 * i32::from(player.level)) as u16,
            task: task as u8,
            step: Step::Away as u8,
            floor: floor as u8,
            count: count as u8,
            parcel: dice.below(4) as u8,
            ..Contract::zeroed()
        }
    }

    /// What is to be done, in the words of whoever offers it.
    pub(super) fn terms(&self, contract: &Contract) -> Line {
        let (floor, reward, count) = (contract.floor, contract.reward, contract.count);
        let kind = crate::generate::kind_of(self.floor.record.seed, floor.into()).name;
        let task = match contract.task() {
            Task::Clear => line(format_args!("Something is breeding. Kill {count} of them")),
            Task::Find => line(format_args!(
                "{} has stopped writing. Find them",
                self.census[contract.missing].name
            )),
            _ => line(format_args!("A courier dropped a {}. Fetch it", contract.parcel_name())),
        };
        line(format_args!("{task}\non floor {floor} ({kind}).\nIt pays {reward} coupons."))
    }

    /// The next thing to do, in a line.
    pub(crate) fn objective(&self) -> Line {
        let contract = &self.state.contract;
        let name = self.census[contract.sought().unwrap_or(contract.giver)].name;
        if let Some(floor) =
            self.destination_floor().filter(|&floor| floor != self.floor.record.number)
        {
            return line(format_args!("Take the lift to floor {floor}"));
        }
        match (contract.task(), contract.step()) {
            (Task::None, _) => line("Ask a steward for work"),
            (_, Step::Meet) => line(format_args!("Talk to {name}, the steward")),
            (_, Step::Equip) => line("Search the steward's locker"),
            (_, Step::Eat) => line("Open your bag, and eat some bread"),
            (_, Step::Shelter) => line("Wait out the Shift in a shelter"),
            (_, Step::Back) => line(format_args!("Go back to {name}")),
            (Task::Clear, _) => line(format_args!("Kill {} more", contract.count)),
            (Task::Find, _) => line(format_args!("Find {name}")),
            _ => line(format_args!("Fetch the {}", contract.parcel_name())),
        }
    }

    pub(crate) fn destination_floor(&self) -> Option<u32> {
        let contract = &self.state.contract;
        match (contract.task(), contract.step()) {
            (Task::None, _) | (_, Step::Eat | Step::Shelter) => None,
            (_, Step::Away) => Some(contract.floor.into()),
            _ => Some(self.census[contract.giver].floor.into()),
        }
    }

    /// Where the parcel lies, if that is on this floor. A Shift moves it with its room.
    pub(crate) fn parcel(&self) -> Option<Point> {
        let contract = &self.state.contract;
        let is_out =
            matches!(contract.task(), Task::First | Task::Fetch) && contract.step() == Step::Away;
        (is_out && u32::from(contract.floor) == self.floor.record.number)
            .then(|| contract.plot.cell(self.floor.plot(contract.plot).rooms[0].middle()).centre())
    }

    /// A shelter comes before any contract.
    pub(crate) fn destination(&self) -> Option<Destination> {
        let contract = &self.state.contract;
        if !self.state.shift.is_calm() {
            let is_safe = self.floor.cell(self.actors.player_at().cell()).zone() == Zone::Shelter;
            return (!is_safe).then_some(Destination::Room(Purpose::Shelter));
        }
        if self.destination_floor().is_some_and(|floor| floor != self.floor.record.number) {
            return Some(Destination::Room(Purpose::Lift));
        }
        let locker =
            (contract.step() == Step::Equip).then(|| PlotId::LANDING.cell(FIRST_LOCKER).centre());
        let tracked =
            (contract.tracked != ActorId::PLAYER).then(|| self.actors[contract.tracked].at());
        locker.or(self.parcel()).or(tracked).map(Destination::Place)
    }

    /// The place to walk towards next, by the same fields and tables that everyone uses.
    pub(crate) fn waypoint(&self) -> Option<Point> {
        let from = self.actors.player_at();
        let (aim, end) = match self.destination()? {
            Destination::Room(purpose) => {
                (self.flows.aim(self.floor, from.plot(), Goal::Any(purpose), 0), None)
            }
            Destination::Place(at) if at.plot() == from.plot() => {
                (Aim::Room(self.floor.room_at(at.cell())), Some(at))
            }
            Destination::Place(at) if self.flows.leads_to(at.plot()) => {
                (self.flows.aim(self.floor, from.plot(), Goal::Destination, 0), None)
            }
            Destination::Place(_) => return None,
        };
        match self.floor.way(from, aim) {
            Way::To(_)
                if end.is_some()
                    && aim == Aim::Room(self.floor.room_at(from.cell()))
                    && self.floor.sees(from, end?) =>
            {
                end
            }
            Way::To(next) | Way::Out(next) => Some(next),
            Way::Here => end,
        }
    }
}

impl Floor {
    pub(super) fn is_first_locker(&self, at: CellAt) -> bool {
        self.record.number == 0 && at == PlotId::LANDING.cell(FIRST_LOCKER)
    }
}

impl World {
    pub(crate) fn follow_contract(&mut self) {
        let contract = self.state.contract;
        let bread = self.state.player.count(Item::Bread);
        let is_at_parcel =
            self.guide().parcel().is_some_and(|at| at.is_within(0.8, self.actors.player_at()));
        let is_lost = |id: PersonId| contract.involves(id) && self.census[id].health == 0;
        let next = match (contract.task(), contract.step()) {
            _ if is_lost(contract.giver) => {
                self.state.note("Whoever gave you your contract is dead.");
                return self.state.end_contract();
            }
            (Task::None, _) => None,
            (_, Step::Equip) if self.floor.record.number == 0 => {
                self.state.contract.count = 1;
                self.floor.is_looted(PlotId::LANDING.cell(FIRST_LOCKER)).then_some(Step::Eat)
            }
            (_, Step::Eat) => (contract.count == 0 || bread == 0).then_some(Step::Away),
            (_, Step::Shelter) => self.state.shift.is_calm().then_some(Step::Back),
            (Task::Clear, Step::Away) => (contract.count == 0).then_some(Step::Back),
            (Task::Find, Step::Away) if is_lost(contract.missing) => {
                self.state.note("Word comes that you are too late. Take the news back.");
                self.state.contract.reward /= 2;
                Some(Step::Back)
            }
            _ if is_at_parcel => {
                self.state.note(format_args!("Got: the {}", contract.parcel_name()));
                Some(if contract.is_first() { Step::Shelter } else { Step::Back })
            }
            _ => None,
        };
        if let Some(step) = next {
            self.state.contract.go_on_to(step);
            self.effects.gain = 20;
            self.effects.sound_here(&self.actors, Sound::Coins);
            if step == Step::Shelter {
                self.state.sound_siren(&self.floor, &self.actors, Some(WAVE_SECONDS[0]));
            }
        }
        self.track();
        if let Some(Destination::Place(at)) = self.guide().destination() {
            self.flows.seek(at.plot());
        }
    }

    /// Looks through the table for whom to follow: once when the contract moves on, and for monsters,
    /// or the nearest steward, every four seconds.
    fn track(&mut self) {
        let (contract, from) = (self.state.contract, self.actors.player_at());
        let is_hunt = contract.task() == Task::Clear && contract.step() == Step::Away;
        let is_due = (is_hunt || contract.is_none()) && self.state.tick % (4 * SECOND) == 3;
        if contract.is_tracked != 0 && !is_due {
            return;
        }
        let (sought, mut least) = (contract.sought(), f32::MAX);
        (self.state.contract.tracked, self.state.contract.is_tracked) = (ActorId::PLAYER, 1);
        for (index, actor) in self.actors.all().iter().enumerate() {
            let is_wanted = match actor.body() {
                Body::Monster => is_hunt,
                Body::Person if contract.is_none() => {
                    actor.trade() == crate::people::Trade::Steward
                }
                Body::Person => sought == Some(actor.person_id()),
                _ => false,
            };
            if is_wanted
                && let offset = from.to(actor.at())
                && dot(offset, offset) < least
            {
                (self.state.contract.tracked, least) = (ActorId::nth(index), dot(offset, offset));
            }
        }
    }

    /// Moves the contract on, since the player has spoken to the one that it seeks, and returns their words.
    pub(super) fn meet(&mut self) -> &'static str {
        let contract = self.state.contract;
        match contract.step() {
            Step::Meet => {
                let (floor, plot) = (1, PlotId::new(2, 0));
                self.state.contract =
                    Contract { giver: STEWARD, floor, plot, reward: 40, ..contract };
                self.state.contract.go_on_to(Step::Equip);
                "You're awake. Good: the lights are going, and our\nfuses are lying in the tunnels on floor 1.\nTake what's in my locker, and eat before you go.\nIf the siren sounds, run for a shelter."
            }
            Step::Back => {
                self.state.end_contract();
                self.tally.contracts += 1;
                self.state.relations.please(self.census[contract.giver].faction(), 8);
                self.inventory().receive_reward(
                    if contract.is_first() {
                        &[Item::Pistol, Item::Rounds, Item::Rounds]
                    } else {
                        &[]
                    },
                    contract.reward,
                );
                self.state.note("Contract complete.");
                self.effects.sound_here(&self.actors, Sound::Reward);
                self.state.learn(&mut self.effects, &self.actors, contract.reward.into());
                match contract.is_first() {
                    true => {
                        "So you've seen it move, and you came back anyway.\nHave the pistol. Any steward will have work for you,\nand the screens say when the next Shift is due."
                    }
                    false => "That's done, then. Count it if you like.",
                }
            }
            _ => {
                self.state.contract.go_on_to(Step::Back);
                "They sent someone? I only went out for salt.\nTell them I live here now. I think I always have."
            }
        }
    }
}

impl State {
    pub(crate) fn end_contract(&mut self) {
        self.contract =
            Contract { task: Task::None as u8, step: Step::Away as u8, ..Contract::zeroed() };
        self.player.contracts = self.player.contracts.wrapping_add(1);
    }
}
