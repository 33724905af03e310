//! The contract in hand, from its start to its pay. The first is a fetch with lessons around it.

use bytemuck::{Pod, Zeroable};

use super::offers::{Task, Twist};
use super::{Encounter, Item, Line, Page, line};
use crate::actors::{ActorId, Breed};
use crate::art::{Prop, Sound};
use crate::dice::{Dice, Topic};
use crate::floor::{Floor, Kind, stored};
use crate::generate::FIRST_LOCKER;
use crate::people::{PersonId, STEWARD};
use crate::place::{CellAt, PlotId};
use crate::script::key;
use crate::shift::WAVE_SECONDS;
use crate::story::{Goal, Question};
use crate::systems::{Guide, Quests};
use crate::world::{SECOND, State};

stored! {
    /// Most contracts have only `Away`, and are paid on the spot. An escort goes on to `Lead`.
    Step { Meet, Equip, Eat, Away, Shelter, Back, Lead, }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Contract {
    pub(super) giver: PersonId,
    /// Who it is about.
    pub(super) missing: PersonId,
    pub(super) spare: u16,
    /// Where the work is.
    pub(super) plot: PlotId,
    pub(crate) reward: u16,
    pub(super) task: u8,
    pub(super) step: u8,
    pub(crate) floor: u8,
    /// The kills, meters or seconds that are wanted, or for the first contract the bread that is to be eaten.
    pub(super) count: u8,
    pub(super) parcel: u8,
    pub(super) spare_too: u8,
}

/// The rest of a contract. All zeros is a plain one, as in a save of version 2.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Clauses {
    pub(crate) encounter: Encounter,
    /// Until its deadline, or 0 if it has none.
    pub(crate) ticks_left: u32,
    pub(super) twist: u8,
    /// Whether the one whom it is about has been put in its plot, since the player came to this floor.
    pub(crate) is_placed: u8,
    pub(super) follower: ActorId,
}

impl Clauses {
    pub(crate) fn twist(&self) -> Twist {
        self.twist.into()
    }
}

impl Contract {
    pub(super) fn task(&self) -> Task {
        self.task.into()
    }

    pub(super) fn step(&self) -> Step {
        self.step.into()
    }

    pub(crate) fn is_first(&self) -> bool {
        self.task() == Task::First
    }

    pub(crate) fn is_none(&self) -> bool {
        self.task() == Task::None
    }

    /// Whether someone must stay on their floor for it.
    pub(crate) fn involves(&self, id: PersonId) -> bool {
        !self.is_none()
            && (id == self.giver || (self.task().job().has_person && id == self.missing))
    }

    /// Who the player is to speak to next.
    pub(super) fn sought(&self) -> Option<PersonId> {
        match self.step() {
            _ if self.is_none() => None,
            Step::Meet | Step::Back => Some(self.giver),
            Step::Away if self.task().job().has_person => Some(self.missing),
            _ => None,
        }
    }

    /// For how many seconds something is to be held.
    pub(crate) fn seconds_to_hold(&self) -> Option<u8> {
        (self.task() == Task::Hold).then_some(self.count)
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
}

impl Guide<'_> {
    pub(super) fn contract_objective(&self) -> Line {
        let contract = &self.state.contract;
        let name = self.census.name(contract.sought().unwrap_or(contract.missing));
        match contract.step() {
            Step::Meet => line(format_args!("Talk to {name}, the steward")),
            Step::Equip => line("Search the steward's locker"),
            Step::Eat => line("Open your bag, and eat some bread"),
            Step::Shelter => line("Wait out the Shift in a shelter"),
            Step::Back => line(format_args!("Go back to {name}")),
            Step::Lead => line(format_args!("Lead {name} to the lift")),
            Step::Away => self.wording(contract, 2),
        }
    }

    /// Whether the player is on the floor of the contract's work, with that still to do.
    fn is_at_work(&self) -> bool {
        let contract = &self.state.contract;
        !contract.is_none()
            && contract.step() == Step::Away
            && u32::from(contract.floor) == self.floor.record.number
    }

    /// What the contract has standing on this floor: a prop, or else the parcel.
    pub(super) fn contract_prop(&self) -> Option<(PlotId, Option<Prop>)> {
        let prop = match self.state.contract.task() {
            Task::First | Task::Fetch => None,
            Task::Hold => Some(Prop::Valve),
            Task::Meters => Some(Prop::Clock),
            _ => return None,
        };
        self.is_at_work().then_some((self.state.contract.plot, prop))
    }
}

impl Floor {
    pub(super) fn is_first_locker(&self, at: CellAt) -> bool {
        self.record.number == 0 && at == PlotId::LANDING.cell(FIRST_LOCKER)
    }
}

impl Quests<'_> {
    pub(crate) fn accept(&mut self, giver: PersonId, index: u8) {
        (self.state.contract, self.state.clauses) = self.guide().offer(giver, index);
        let (title, reward) =
            (self.guide().wording(&self.state.contract, 0), self.state.contract.reward);
        self.state.discover("contract", &title);
        self.state.note(format_args!("New contract: {title}, for {reward} coupons."));
        self.state.panel.close();
    }

    pub(crate) fn follow_contract(&mut self) {
        let contract = self.state.contract;
        let is_lost = |id: PersonId| contract.involves(id) && self.census[id].health == 0;
        // The tube pays for any other, whatever becomes of the steward.
        if is_lost(contract.giver) && (contract.is_first() || contract.step() == Step::Back) {
            self.state.note("Whoever gave you your contract is dead.");
            return self.drop_contract();
        } else if contract.task().job().has_person
            && is_lost(contract.missing)
            && contract.step() != Step::Back
        {
            self.state.note(format_args!(
                "{} is dead. You are too late.",
                self.census.name(contract.missing)
            ));
            self.state.contract.reward /= 2;
            return if contract.task() == Task::Find {
                self.complete_contract()
            } else {
                self.drop_contract()
            };
        }
        if self.state.clauses.ticks_left == 1 {
            self.state.contract.reward /= 2;
            self.state.note("The deadline has passed. It pays half now.");
        }
        self.state.clauses.ticks_left = self.state.clauses.ticks_left.saturating_sub(1);
        match contract.step() {
            _ if contract.is_none() => {}
            Step::Equip if self.floor.record.number == 0 => {
                self.state.contract.count = 1;
                if self.floor.is_looted(PlotId::LANDING.cell(FIRST_LOCKER)) {
                    self.go_on_to(Step::Eat);
                }
            }
            Step::Eat if contract.count == 0 || self.state.player.count(Item::Bread) == 0 => {
                self.go_on_to(Step::Away)
            }
            Step::Shelter if self.state.shift.is_calm() => self.go_on_to(Step::Back),
            Step::Lead => self.escort(),
            Step::Away if self.guide().is_at_work() => self.work(),
            _ => {}
        }
    }

    fn go_on_to(&mut self, step: Step) {
        self.state.contract.step = step as u8;
        self.effects.congratulate(self.actors, Sound::Coins);
    }

    /// One of the breeds that live on this floor.
    pub(crate) fn local_breed(&self) -> Breed {
        let breeds = self.floor.kind().breeds;
        let breed = Dice::new(self.state.contract.reward.into(), Topic::Spawn)
            .pick(&breeds[..breeds.len().min(3)]);
        if breed == Breed::Usher { Breed::Lodger } else { breed }
    }

    fn work(&mut self) {
        let (contract, player) = (self.state.contract, self.actors.player_at());
        let (plot, mut encounter) = (contract.plot, self.state.clauses.encounter);
        let is_there = self.floor.middle_of(plot).is_within(0.8, player);
        if player.plot() == plot && self.state.shift.is_calm() {
            self.spring_twist(is_there);
        }
        let is_done = match contract.task() {
            Task::First if is_there => {
                self.go_on_to(Step::Shelter);
                self.state.sound_siren(self.floor, self.actors, Some(WAVE_SECONDS[0]));
                false
            }
            Task::Fetch => is_there && self.state.contract.plot == plot,
            Task::Meters if is_there => {
                self.state.contract.count = contract.count.saturating_sub(1);
                self.move_work(2);
                contract.count <= 1
            }
            Task::Clear => contract.count == 0,
            Task::Hold => self.hold(&mut encounter, plot, self.local_breed(), contract.count),
            Task::Nest => {
                self.slay(&mut encounter, plot, [Breed::Matron, Breed::Skitter], contract.count)
            }
            Task::Evict => self.slay(
                &mut encounter,
                plot,
                [Breed::Doorman, self.local_breed()],
                contract.count,
            ),
            _ => false,
        };
        self.state.clauses.encounter = encounter;
        if is_done {
            self.complete_contract();
        }
    }

    /// Moves the work so many plots each way round the landing, and a little towards it.
    fn move_work(&mut self, plots: i32) {
        let [east, south] = self.state.contract.plot.to(PlotId::LANDING).map(i32::signum);
        let plot = self.state.contract.plot.step([plots * south + east, south - plots * east]);
        self.state.contract.plot =
            if plot == self.state.contract.plot { plot.step([plots; 2]) } else { plot };
        self.go_on_to(Step::Away);
    }

    fn spring_twist(&mut self, is_there: bool) {
        let (Contract { plot, .. }, task, breed) =
            (self.state.contract, self.state.contract.task(), self.local_breed());
        match (self.state.clauses.twist(), task) {
            (Twist::Danger, _) => self.state.note("You were expected."),
            (Twist::Lie, Task::Fetch) if is_there => {
                self.state.note(self.script.line(key!("job.lie.fetch"), 0));
                self.move_work(2);
            }
            (Twist::Lie, Task::Fetch | Task::Find) | (Twist::None | Twist::Deadline, _) => return,
            (Twist::Lie, _) => self.state.note(self.script.line(key!("job.lie.other"), 0)),
        }
        self.spring_ambush(plot, breed);
    }

    fn spring_ambush(&mut self, plot: PlotId, breed: Breed) {
        let is_lie = self.state.clauses.twist() == Twist::Lie;
        self.state.discover("event", &if is_lie { "A steward's lie" } else { "An ambush" });
        self.state.clauses.twist = Twist::None as u8;
        self.ambush(plot, breed, breed.row().pack + 1);
    }

    fn escort(&mut self) {
        let (id, missing) = (self.state.clauses.follower, self.state.contract.missing);
        if !self.actors[id].is_person(missing) {
            // The player has left them behind.
            self.state.contract.step = Step::Away as u8;
        } else if self.floor.cell(self.actors.player_at().cell()).kind() == Kind::Lift
            && self.actors[id].at().is_within(4.0, self.actors.player_at())
        {
            self.complete_contract();
        } else if self.state.tick.is_multiple_of(15 * SECOND) && self.state.shift.is_calm() {
            self.ambush(self.actors.player_plot(), self.local_breed(), 1);
        }
    }

    /// Moves the contract on, since the player has spoken to the one that it seeks.
    pub(super) fn meet(&mut self, id: ActorId) {
        let (contract, script) = (self.state.contract, self.script);
        let key = match (contract.step(), contract.task()) {
            (Step::Meet, _) => {
                self.state.contract = Contract {
                    giver: STEWARD,
                    floor: 1,
                    plot: PlotId::new(2, 0),
                    reward: 40,
                    ..contract
                };
                self.go_on_to(Step::Equip);
                key!("first.meet")
            }
            (Step::Back, _) => {
                self.complete_contract();
                if !contract.is_first() {
                    return self.state.say(id, "That's done, then. Count it if you like.");
                }
                self.inventory().receive_reward(&[Item::Pistol, Item::Rounds, Item::Rounds], 0);
                key!("first.paid")
            }
            (_, Task::Debt) => {
                return self.state.hear(script, id, key!("job.arrears"), 0, Question::Arrears);
            }
            (_, Task::Escort) => {
                self.state.clauses.follower = id;
                self.enlist(id);
                self.go_on_to(Step::Lead);
                key!("job.met")
            }
            (_, task) => {
                let is_lie = self.state.clauses.twist() == Twist::Lie;
                if is_lie {
                    self.spring_ambush(self.actors[id].at().plot(), self.local_breed());
                }
                self.complete_contract();
                if task == Task::Deliver {
                    key!("job.delivered")
                } else if is_lie {
                    key!("job.lie.find")
                } else {
                    key!("job.found")
                }
            }
        };
        self.state.say(id, script.any(key, 0, contract.missing.0));
    }

    pub(crate) fn complete_contract(&mut self) {
        let contract = self.state.contract;
        if !contract.is_first() && contract.step() != Step::Back {
            self.state.note(self.script.line(contract.task().job().key, 3));
        }
        self.drop_contract();
        self.tally.contracts += 1;
        self.state.life.contracts = self.state.life.contracts.saturating_add(1);
        let story = &mut self.state.story;
        if story.beat().is_some_and(|beat| matches!(beat.goal, Goal::Work(_))) {
            story.count = story.count.saturating_add(1);
        }
        self.state.relations.please(self.census[contract.giver].faction(), 8);
        self.state.player.money = self.state.player.money.saturating_add(contract.reward);
        self.state.note(format_args!("Contract complete: {} coupons.", contract.reward));
        self.effects.congratulate(self.actors, Sound::Reward);
        self.state.learn(self.effects, self.actors, 25 + u32::from(contract.reward) / 6);
    }

    /// Ends the contract, done or not.
    pub(crate) fn drop_contract(&mut self) {
        let follower = self.state.clauses.follower;
        if self.actors[follower].is_person(self.state.contract.missing) {
            self.release(follower);
        }
        self.state.end_contract();
    }
}

impl State {
    pub(crate) fn end_contract(&mut self) {
        self.contract =
            Contract { task: Task::None as u8, step: Step::Away as u8, ..Contract::zeroed() };
        self.clauses = Clauses::zeroed();
        self.player.contracts = self.player.contracts.wrapping_add(1);
    }

    /// Opens a conversation with some words.
    pub(super) fn say(&mut self, speaker: ActorId, words: &str) {
        self.panel.open(Page::Talk, speaker);
        self.panel.say(words);
    }
}
