//! Wars and caravans on the player's floor. There is one at a time, a short walk away, and it ends with
//! or without the player.

use bytemuck::{Pod, Zeroable};

use crate::actors::{Activity, ActorId, Actors, BEATEN, Body, Role};
use crate::dice::{Dice, Topic};
use crate::floor::{Kind, Purpose, stored};
use crate::generate::{FLOORS, Rule, depth};
use crate::people::{FACTIONS, Faction, Trade, mark};
use crate::place::PlotId;
use crate::script::key;
use crate::story::{Consequence, Question};
use crate::systems::Quests;
use crate::world::SECOND;

/// The seconds from one to the next, that one waits for the player, and that it can then go on for.
const GAP: u16 = 420;
const WAIT: u16 = 70;
const LIMIT: u16 = 150;
const MAX_MEMBERS: usize = 8;

stored! {
    EventKind { None, War, Caravan, }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Event {
    /// In a war the two bands alternate.
    members: [ActorId; MAX_MEMBERS],
    ground: PlotId,
    /// The seconds for which it has been waiting or going on, or since the last.
    seconds: u16,
    kind: u8,
    has_begun: u8,
    /// The faction that the player fights for, plus 1, or 1 if the player guards the caravan.
    joined: u8,
    /// The faction of whoever the player spoke to last.
    pub(crate) addressed: u8,
    sides: [u8; 2],
    /// How many there have been.
    count: u16,
}

impl Event {
    fn kind(&self) -> EventKind {
        self.kind.into()
    }

    pub(crate) fn name(&self) -> &'static str {
        if self.kind() == EventKind::War { "The war" } else { "The caravan" }
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.has_begun != 0
    }

    /// Whether the player has joined a war against a faction.
    pub(crate) fn is_against(&self, faction: Faction) -> bool {
        self.joined != 0 && self.joined - 1 != faction.0
    }

    /// Its members who are still on their feet.
    fn standing(self, actors: &Actors) -> impl Iterator<Item = ActorId> + Clone {
        self.members.into_iter().filter(move |&id| {
            let actor = &actors[id];
            actor.body() == Body::Person
                && matches!(actor.role(), Role::Fighter | Role::Porter)
                && actor.health >= BEATEN
        })
    }

    /// The one to go to: the first, or once the player is in a war the first foe.
    pub(crate) fn spokesman(&self, actors: &Actors) -> Option<ActorId> {
        let is_at_war = self.kind() == EventKind::War && self.joined != 0;
        self.standing(actors).find(|&id| !is_at_war || self.is_against(actors[id].faction()))
    }

    pub(crate) fn plot(&self, actors: &Actors) -> Option<PlotId> {
        self.spokesman(actors).map(|id| actors[id].at().plot())
    }

    pub(crate) fn guard_caravan(&mut self) {
        (self.joined, self.has_begun, self.seconds) = (1, 1, 0);
    }

    /// Forgets one that was on the floor that has been left.
    pub(crate) fn leave(&mut self) {
        let seconds = if self.kind() == EventKind::None { self.seconds } else { GAP / 2 };
        *self = Self { count: self.count, seconds, ..Self::zeroed() };
    }
}

impl Quests<'_> {
    pub(crate) fn follow_event(&mut self) {
        if self.state.tick % SECOND != 29 {
            return;
        }
        self.state.event.seconds = self.state.event.seconds.saturating_add(1);
        let event = self.state.event;
        match event.kind() {
            EventKind::None if event.seconds >= GAP => self.begin_event(),
            EventKind::None => {}
            _ if !self.state.shift.is_calm() => self.end_event(),
            _ if !event.has_begun() && event.seconds >= WAIT => {
                (self.state.event.has_begun, self.state.event.seconds) = (1, 0)
            }
            _ if !event.has_begun() => {}
            EventKind::War => self.wage_war(),
            EventKind::Caravan => self.drive_caravan(),
        }
    }

    fn begin_event(&mut self) {
        let mut dice = Dice::new(self.floor.record.seed, Topic::Event).with(self.state.tick);
        let plot = self.actors.player_plot().spiral(9 + dice.below(16));
        let has_time = self.state.shift.is_calm() && self.state.shift.left > 200 * SECOND;
        if !has_time
            || self.state.chapter() == 0
            || self.floor.record.number >= FLOORS
            || self.floor.is_protected(plot)
        {
            return;
        }
        let (count, holders) = (self.state.event.count.wrapping_add(1), self.floor.owner(plot));
        let is_war = count % 2 == 0 && self.floor.kind().rule != Rule::Truce;
        let others = (1..FACTIONS.len() as u8)
            .map(|step| Faction((holders.0 + step) % FACTIONS.len() as u8));
        let rivals = others
            .max_by_key(|&it| (self.state.relations.are_hostile(holders, it), dice.bits()))
            .unwrap_or(holders);
        let kind = if is_war { EventKind::War } else { EventKind::Caravan };
        let mut event = Event {
            kind: kind as u8,
            ground: plot,
            sides: [holders.0, rivals.0],
            count,
            ..Event::zeroed()
        };
        for (index, member) in
            event.members.iter_mut().enumerate().take(if is_war { MAX_MEMBERS } else { 4 })
        {
            let (at, faction) = (
                self.floor.spot(plot, 0, &mut dice),
                if is_war { event.sides[index % 2] } else { 0 },
            );
            let trade = if is_war { Trade::Guard } else { Trade::Labourer };
            if let Some(id) = self
                .migration()
                .summon(at, &mut dice, &|it| it.trade() == trade && it.faction().0 == faction)
            {
                self.actors[id].cast_as(if is_war { Role::Fighter } else { Role::Porter });
                *member = id;
            }
        }
        self.state.event = event;
        match is_war {
            true => self.state.note(format_args!(
                "{} and {} square up nearby. See your map.",
                holders.row().name,
                rivals.row().name
            )),
            false => self.state.note("A caravan nearby wants a guard. See your map."),
        }
    }

    /// Has a member put the event's question, if that is still open. Says whether it has.
    pub(crate) fn address_event(&mut self, id: ActorId) -> bool {
        let (key, question) = match self.actors[id].role() {
            _ if self.state.event.joined != 0 => return false,
            Role::Fighter => (key!("war"), Question::War),
            Role::Porter => (key!("caravan"), Question::Caravan),
            _ => return false,
        };
        self.state.event.addressed = self.actors[id].faction().0;
        self.state.discover("event", &self.state.event.name());
        self.state.hear(self.script, id, key, 0, question);
        true
    }

    pub(crate) fn join_war(&mut self) {
        let event = &mut self.state.event;
        (event.joined, event.has_begun, event.seconds) = (event.addressed.saturating_add(1), 1, 0);
    }

    pub(crate) fn rob_caravan(&mut self) {
        for id in self.state.event.members {
            if self.actors[id].role() == Role::Porter {
                let person = &mut self.census[self.actors[id].person_id()];
                person.attitude = -100;
                person.set(mark::WRONGED);
            }
        }
        self.state.relations.please(Faction(0), -15);
        self.change_prices(40);
        self.end_event();
    }

    fn wage_war(&mut self) {
        let event = self.state.event;
        let band = |side: usize| {
            heapless::Vec::<ActorId, MAX_MEMBERS>::from_iter(
                event
                    .standing(self.actors)
                    .filter(|&id| self.actors[id].faction().0 == event.sides[side]),
            )
        };
        let bands = [band(0), band(1)];
        if bands.iter().all(|band| !band.is_empty()) && event.seconds < LIMIT {
            for (side, band) in bands.iter().enumerate() {
                for (index, &id) in band.iter().enumerate() {
                    if self.actors[id].activity() != Activity::Fight {
                        self.actors.engage(id, bands[1 - side][index % bands[1 - side].len()]);
                    }
                }
            }
            return;
        }
        let side = usize::from(bands[1].len() > bands[0].len());
        let [winners, losers] =
            [side, 1 - side].map(|side| Faction(event.sides[side] % FACTIONS.len() as u8));
        for plot in (0..9).map(|count| event.ground.spiral(count)) {
            if !self.floor.is_safe(plot.cell([0, 0]).centre()) {
                self.floor.hand_over(plot, winners);
            }
        }
        self.state.note(format_args!(
            "The {} beat the {}, and hold the ground.",
            winners.row().name,
            losers.row().name
        ));
        let has_won = event.joined != 0 && !event.is_against(winners);
        self.change_prices(if has_won { -20 } else { 15 });
        if has_won {
            use Consequence::*;
            self.bring_about(&[
                Regard(winners.0, 20),
                Regard(losers.0, -10),
                Experience(50),
                Coupons(self.event_pay()),
            ]);
        }
        self.end_event();
    }

    fn drive_caravan(&mut self) {
        let event = self.state.event;
        let Some(leader) = event
            .spokesman(self.actors)
            .map(|id| self.actors[id].at())
            .filter(|_| event.seconds < LIMIT)
        else {
            self.state.note("The caravan is lost. Prices here will rise.");
            self.change_prices(25);
            return self.end_event();
        };
        let is_guarded = event.joined != 0 && leader.is_within(16.0, self.actors.player_at());
        if self.floor.cell(leader.cell()).kind() == Kind::Lift {
            self.state.note("The caravan is in. Prices here will fall.");
            self.change_prices(if is_guarded { -30 } else { -10 });
            if is_guarded {
                use Consequence::*;
                self.bring_about(&[
                    Regard(0, 10),
                    Karma(5),
                    Experience(50),
                    Coupons(self.event_pay()),
                ]);
            }
            return self.end_event();
        }
        for id in event.members {
            let actor = &mut self.actors[id];
            if actor.role() == Role::Porter
                && actor.is_alive()
                && !matches!(actor.activity(), Activity::Seek | Activity::Fight)
            {
                actor.begin(Activity::Seek, Purpose::Lift as u8, u8::MAX);
            }
        }
        if is_guarded && event.seconds % 14 == 5 {
            self.ambush(leader.plot(), self.local_breed(), 2);
        }
    }

    fn event_pay(&self) -> i16 {
        70 + 5 * depth(self.floor.record.number) as i16
    }

    fn change_prices(&mut self, percent: i8) {
        let scarcity = &mut self.state.notes_mut(self.floor.record.number).scarcity;
        *scarcity = scarcity.saturating_add(percent).clamp(-35, 80);
    }

    fn end_event(&mut self) {
        for id in self.state.event.members {
            if matches!(self.actors[id].role(), Role::Fighter | Role::Porter) {
                self.release(id);
            }
        }
        self.state.event = Event { count: self.state.event.count, ..Event::zeroed() };
    }
}
