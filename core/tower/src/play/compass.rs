//! Where the player is to go next, and the way there.

use bytemuck::{Pod, Zeroable};

use super::contracts::Step;
use super::offers::Task;
use super::{Line, line};
use crate::actors::{Activity, Actor, ActorId, Body};
use crate::floor::{Aim, Goal, Purpose, Way, stored};
use crate::generate::{FIRST_ANOMALY, FIRST_LOCKER, FloorLabel, landmark_plot};
use crate::people::{PersonId, Trade};
use crate::place::{PlotId, Point, dot};
use crate::story;
use crate::systems::{Guide, Quests};
use crate::world::SECOND;

stored! {
    /// What the player has asked the compass to point to.
    Pin { Task, Trader, Steward, Bed, Workshop, Landmark, Prize, Event, }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Compass {
    /// The [`Sought::code`] of whoever was last looked for, or 0.
    sought: u32,
    /// The actor that was found, or the player if none was.
    found: ActorId,
    pub(crate) pin: u8,
    spare: u8,
}

/// Who is looked for in the table of actors.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sought {
    Person(PersonId),
    Nearest(Trade),
    Monster,
}

/// What the player is after, before it has been looked for.
#[derive(Clone, Copy)]
enum Lead {
    Nothing,
    Floor(u32),
    To(Destination),
    Who(Sought),
}

/// Where the compass points.
#[derive(Clone, Copy)]
pub(crate) enum Destination {
    Room(Purpose),
    Place(Point),
}

impl Compass {
    pub(super) fn found(&self) -> ActorId {
        self.found
    }
}

impl Sought {
    /// Never 0.
    fn code(self) -> u32 {
        match self {
            Self::Person(id) => id.0 | 1 << 31,
            Self::Nearest(trade) => 2 + trade as u32,
            Self::Monster => 1,
        }
    }
}

impl Guide<'_> {
    pub(crate) fn pin(&self) -> Pin {
        Some(self.state.compass.pin.into()).filter(|&pin| self.can_pin(pin)).unwrap_or(Pin::Task)
    }

    /// Whether this floor has such a thing, as far as the player knows.
    pub(crate) fn can_pin(&self, pin: Pin) -> bool {
        match pin {
            Pin::Trader | Pin::Steward => self.state.residents_of(self.floor.record.number) > 0,
            Pin::Landmark | Pin::Prize | Pin::Event => self.pinned_plot(pin).is_some(),
            _ => true,
        }
    }

    pub(crate) fn pinned_plot(&self, pin: Pin) -> Option<PlotId> {
        let record = &self.floor.record;
        match pin {
            Pin::Landmark => self
                .state
                .notes(record.number)
                .is_worth_a_visit()
                .then(|| landmark_plot(record.seed, record.number)),
            Pin::Prize => self.state.prizes(record.number).next(),
            Pin::Event => self.state.event.plot(self.actors),
            _ => None,
        }
    }

    fn lead(&self) -> Lead {
        let here = self.floor.record.number;
        let middle = |plot| Lead::To(Destination::Place(self.floor.middle_of(plot)));
        let (floor, lead) = match self.pin() {
            Pin::Trader => return Lead::Who(Sought::Nearest(Trade::Trader)),
            Pin::Steward => return Lead::Who(Sought::Nearest(Trade::Steward)),
            Pin::Bed => return Lead::To(Destination::Room(Purpose::Bed)),
            Pin::Workshop => return Lead::To(Destination::Room(Purpose::Work)),
            Pin::Event => {
                return self.state.event.spokesman(self.actors).map_or(Lead::Nothing, |id| {
                    Lead::To(Destination::Place(self.actors[id].at()))
                });
            }
            pin @ (Pin::Landmark | Pin::Prize) => {
                return self.pinned_plot(pin).map_or(Lead::Nothing, middle);
            }
            Pin::Task if here >= FIRST_ANOMALY => return middle(super::lift::BOOK_PLOT),
            Pin::Task if self.state.contract.is_none() => self.story_lead(),
            Pin::Task => self.contract_lead(),
        };
        if floor == here { lead } else { Lead::Floor(floor) }
    }

    /// A plot's middle, or the monster that has been brought out there.
    fn lair(&self, plot: PlotId, encounter: &super::Encounter) -> Lead {
        let leader = encounter.leader(self.actors).map(|id| self.actors[id].at());
        Lead::To(Destination::Place(leader.unwrap_or(self.floor.middle_of(plot))))
    }

    fn contract_lead(&self) -> (u32, Lead) {
        let (contract, here) = (&self.state.contract, self.floor.record.number);
        match (contract.step(), contract.sought()) {
            (_, Some(id)) => (self.census[id].floor.into(), Lead::Who(Sought::Person(id))),
            (Step::Equip, _) => {
                (0, Lead::To(Destination::Place(PlotId::LANDING.cell(FIRST_LOCKER).centre())))
            }
            (Step::Lead, _) => (here, Lead::To(Destination::Room(Purpose::Lift))),
            (Step::Away, _) if contract.task() == Task::Clear => {
                (contract.floor.into(), Lead::Who(Sought::Monster))
            }
            (Step::Away, _) => {
                (contract.floor.into(), self.lair(contract.plot, &self.state.clauses.encounter))
            }
            _ => (here, Lead::Nothing),
        }
    }

    fn story_lead(&self) -> (u32, Lead) {
        let story = &self.state.story;
        match (
            story.beat().filter(|beat| !matches!(beat.goal, story::Goal::Work(_))),
            self.story_seeks(),
        ) {
            (Some(beat), Some(who)) => {
                (self.floor_of_beat(beat), Lead::Who(Sought::Person(who.id())))
            }
            (Some(beat), None) => {
                (self.floor_of_beat(beat), self.lair(beat.plot(), &story.encounter))
            }
            (None, _) => {
                let (compass, steward) = (&self.state.compass, Sought::Nearest(Trade::Steward));
                let has_none = compass.sought == steward.code() && compass.found == ActorId::PLAYER;
                (if has_none { 0 } else { self.floor.record.number }, Lead::Who(steward))
            }
        }
    }

    /// The next thing to do, in a line.
    pub(crate) fn objective(&self) -> Line {
        match (self.lead(), self.pin()) {
            (Lead::Floor(floor), _) => {
                line(format_args!("Take the lift to floor {}", FloorLabel(floor)))
            }
            (_, Pin::Task) if self.floor.record.number >= FIRST_ANOMALY => {
                line("Sign the inspection book")
            }
            (_, Pin::Task) if self.state.contract.is_none() => self.story_objective(),
            (_, Pin::Task) => self.contract_objective(),
            (_, pin) => line(format_args!("To: {}", self.pin_name(pin))),
        }
    }

    pub(crate) fn pin_name(&self, pin: Pin) -> &str {
        match pin {
            Pin::Task => "Your task",
            Pin::Trader => "A trader",
            Pin::Steward => "A steward",
            Pin::Bed => "A bed",
            Pin::Workshop => "A workshop",
            Pin::Landmark => self.landmark_name(),
            Pin::Prize => "Shift glass",
            Pin::Event => self.state.event.name(),
        }
    }

    /// The floor that the lift is to be taken to.
    pub(crate) fn destination_floor(&self) -> Option<u32> {
        if let Lead::Floor(floor) = self.lead() { Some(floor) } else { None }
    }

    /// Whether the contract or the story is waiting for the player to speak to someone.
    pub(crate) fn seeks(&self, id: PersonId) -> bool {
        self.state.contract.sought() == Some(id)
            || (self.story_seeks().is_some_and(|it| it.id() == id) && self.beat_here().is_some())
    }

    /// Whether someone is wanted in any way, and so comes before the crowd around them.
    pub(crate) fn is_wanted(&self, id: ActorId) -> bool {
        let actor = &self.actors[id];
        let is_found =
            id == self.state.compass.found || self.state.scene.is_straggler(self.actors, id);
        actor.body() == Body::Person
            && (is_found
                || self.seeks(actor.person_id())
                || self.state.event.spokesman(self.actors) == Some(id))
    }

    /// A shelter comes before any task.
    pub(crate) fn destination(&self) -> Option<Destination> {
        if !self.state.shift.is_calm() {
            let is_safe = self.floor.is_shelter(self.actors.player_at());
            return (!is_safe).then_some(Destination::Room(Purpose::Shelter));
        }
        match self.lead() {
            Lead::Nothing => None,
            Lead::Floor(_) => Some(Destination::Room(Purpose::Lift)),
            Lead::To(destination) => Some(destination),
            Lead::Who(sought) => self.found(sought).map(|actor| Destination::Place(actor.at())),
        }
    }

    fn found(&self, sought: Sought) -> Option<&Actor> {
        let Compass { sought: code, found, .. } = self.state.compass;
        Some(&self.actors[found])
            .filter(|actor| code == sought.code() && self.matches(sought, actor))
    }

    fn matches(&self, sought: Sought, actor: &Actor) -> bool {
        match (sought, actor.body()) {
            (Sought::Monster, Body::Monster) => true,
            (Sought::Person(id), Body::Person) => actor.person_id() == id,
            (Sought::Nearest(trade), Body::Person) => {
                actor.trade() == trade && self.state.will_deal(&self.census[actor.person_id()])
            }
            _ => false,
        }
    }

    /// The place to walk towards next, by the same fields and tables that everyone uses.
    pub(crate) fn waypoint(&self) -> Option<Point> {
        let from = self.actors.player_at();
        let Some(destination) = self.destination() else {
            return self
                .hatch()
                .filter(|_| self.state.scene.is_knocking())
                .map(|(hatch, _)| hatch.centre());
        };
        let (aim, end) = match destination {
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

impl Quests<'_> {
    /// Looks through the table for whoever the compass is to follow: at once when that changes or they die,
    /// and otherwise every four seconds.
    pub(crate) fn follow_compass(&mut self) {
        let compass = self.state.compass;
        self.state.compass.pin = self.guide().pin() as u8;
        match self.guide().lead() {
            Lead::Who(sought) => {
                let has_gone =
                    compass.found != ActorId::PLAYER && self.guide().found(sought).is_none();
                if compass.sought != sought.code()
                    || has_gone
                    || self.state.tick % (4 * SECOND) == 3
                {
                    self.look_for(sought);
                }
            }
            Lead::To(Destination::Room(_))
                if compass.pin != Pin::Task as u8
                    && self.state.shift.is_calm()
                    && self.guide().waypoint().is_none() =>
            {
                self.state.compass.pin = Pin::Task as u8;
            }
            Lead::Floor(_) => {}
            _ => (self.state.compass.sought, self.state.compass.found) = (0, ActorId::PLAYER),
        }
        if let Some(Destination::Place(at)) = self.guide().destination() {
            self.flows.seek(at.plot());
        }
    }

    fn look_for(&mut self, sought: Sought) {
        let (from, guide) = (self.actors.player_at(), self.guide());
        let (mut found, mut least) = (ActorId::PLAYER, f32::MAX);
        for (index, actor) in
            self.actors.all().iter().enumerate().filter(|(_, actor)| guide.matches(sought, actor))
        {
            // Whoever it points to already is kept, unless another is much nearer.
            let (id, offset) = (ActorId::nth(index), from.to(actor.at()));
            let distance =
                dot(offset, offset) * if id == self.state.compass.found { 0.4 } else { 1.0 };
            if distance < least {
                (found, least) = (id, distance);
            }
        }
        (self.state.compass.sought, self.state.compass.found) = (sought.code(), found);
        let contract = self.state.contract;
        if found == ActorId::PLAYER {
            self.state.compass.pin = Pin::Task as u8;
        } else if sought == Sought::Person(contract.missing)
            && contract.step() == Step::Away
            && self.state.clauses.is_placed == 0
        {
            self.state.clauses.is_placed = 1;
            self.actors.put(found, self.floor.middle_of(contract.plot));
            self.actors[found].home = contract.plot;
            self.actors[found].needs = [0; 3];
            self.actors[found].begin(Activity::Idle, 0, 120);
        }
    }
}
