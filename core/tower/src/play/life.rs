//! Who the player is, what they have done and seen, and who comes after them.

use core::fmt::Display;

use bytemuck::{Pod, Zeroable};
use temblor_base::text::until_nul;

use super::{Item, Line, NEED_FULL, Player, Upgrade, line};
use crate::actors::{Actor, Body, Breed};
use crate::dice::{Dice, Topic};
use crate::people::{Faction, IDENTITIES, Identity, PersonId};
use crate::script::{Key, key};
use crate::systems::{Guide, Quests};
use crate::world::State;

/// The most things that are remembered as seen.
const MAX_SEEN: usize = 320;
/// Why the player died, if not by a breed: the lines of the text's `deaths`, and then a person.
pub(crate) const BY_SHIFT: u8 = 0;
pub(crate) const BY_WANT: u8 = 1;
pub(crate) const BY_FLOOR: u8 = 2;
const BY_PERSON: u8 = 3;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Life {
    /// Whose identity the player has taken over, or 0 for the first, who is not in the census.
    person: PersonId,
    karma: i16,
    pub(crate) kills: u16,
    pub(crate) contracts: u16,
    pub(crate) rescued: u16,
    pub(crate) deaths: u8,
    /// What last did harm. Breeds follow on from [`BY_PERSON`].
    pub(crate) cause: u8,
    /// Whether the floor that is being made is to be woken on, at home.
    pub(crate) is_waking: u8,
    spare: u8,
}

impl Life {
    pub(crate) fn add_karma(&mut self, amount: i8) {
        self.karma = self.karma.saturating_add(amount.into()).clamp(-100, 100);
    }

    pub(crate) fn count_rescue(&mut self) {
        self.rescued = self.rescued.saturating_add(1);
    }

    pub(super) fn blame(&mut self, attacker: &Actor) {
        self.cause =
            BY_PERSON + if attacker.is_or_was_monster() { 1 + attacker.breed() as u8 } else { 0 };
    }
}

/// The floors, monsters, items, contracts and events that the player has come across.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Discoveries {
    keys: [Key; MAX_SEEN],
    count: u32,
    /// The tick and the name of the last.
    pub(crate) latest: u32,
    newest: [u8; 56],
}

impl Discoveries {
    pub(crate) fn count(&self) -> usize {
        (self.count as usize).min(MAX_SEEN)
    }

    pub(crate) fn newest(&self) -> &[u8] {
        until_nul(&self.newest)
    }
}

impl State {
    /// Counts something as seen, and says whether it is new.
    #[inline(never)]
    pub(crate) fn discover(&mut self, kind: &str, name: &dyn Display) -> bool {
        let (text, seen) = (line(format_args!("{kind}: {name}")), &mut self.discoveries);
        let (key, count) = (Key::of(text.as_bytes()), seen.count());
        let is_new = count < MAX_SEEN && !seen.keys[..count].contains(&key);
        if is_new {
            (seen.keys[count], seen.count, seen.newest) = (key, count as u32 + 1, [0; _]);
            seen.latest = self.tick;
            seen.newest.iter_mut().zip(text.bytes()).for_each(|(to, from)| *to = from);
        }
        is_new
    }

    /// What people have heard of the player, from about −100 to 200.
    pub(crate) fn karma(&self) -> i32 {
        let karma = i32::from(self.life.karma) + 20 * i32::from(self.gear.owns(Upgrade::Cat));
        karma + if self.gear.owns(Upgrade::Window) { karma.max(0) } else { 0 }
    }

    /// What a faction thinks of the player, with what it has heard.
    pub(crate) fn regard_of(&self, faction: Faction) -> i32 {
        i32::from(self.relations.standing(faction)) + self.karma() / 4
    }
}

impl Guide<'_> {
    pub(crate) fn player_identity(&self) -> Identity {
        match self.state.life.person {
            PersonId(0) => Identity::born(self.floor.record.seed, PersonId(2 * IDENTITIES as u32)),
            id => self.census[id],
        }
    }

    /// How the player died, to follow their name.
    pub(crate) fn cause_of_death(&self) -> Line {
        match self.state.life.cause {
            cause @ ..BY_PERSON => line(self.script.line(key!("deaths"), cause.into())),
            BY_PERSON => line("fell out with somebody"),
            breed => line(format_args!(
                "met the wrong {}",
                Breed::from(breed - BY_PERSON - 1).row().name
            )),
        }
    }

    pub(crate) fn score(&self) -> i32 {
        let (life, story) = (&self.state.life, &self.state.story);
        let counts = [
            (story.chapter().into(), 500),
            (story.ending.min(1).into(), 2000),
            (self.friends() as i32, 400),
            (life.rescued.into(), 60),
            (life.contracts.into(), 40),
            (self.state.discoveries.count() as i32, 10),
            (life.kills.into(), 5),
            (self.state.karma(), 5),
            (life.deaths.into(), -500),
        ];
        counts.iter().map(|(count, worth)| count * worth).sum::<i32>().max(0)
    }

    /// Who would take the flat over.
    pub(crate) fn heir(&self) -> Option<PersonId> {
        let mut dice =
            Dice::new(self.floor.record.seed, Topic::Birth).with(self.state.life.deaths.into());
        self.census.sample(0, 2048, &mut dice).find(|&id| !self.state.contract.involves(id))
    }
}

impl Quests<'_> {
    /// Counts what the player has come across, a little in each tick.
    pub(crate) fn take_notice(&mut self) {
        let (slot, here) = (self.state.tick % 64, self.actors.player_plot());
        match Item::all().nth(slot as usize) {
            Some(item) if self.state.player.count(item) > 0 => {
                _ = self.state.discover("item", &item.row().name)
            }
            None if slot == 40 => self.notice_landmark(),
            None if slot == 42 => self.break_lull(),
            None if slot == 44
                && self.state.aftermath.is_infected(self.floor.record.number, here) =>
            {
                _ = self.state.discover("event", &"Spores")
            }
            None if slot == 48 => {
                let foe = self
                    .reach()
                    .nearest_foe()
                    .map(|id| self.actors[id])
                    .filter(|it| it.body() == Body::Monster);
                if let Some(name) = foe.map(|it| it.breed().row().name)
                    && self.state.discover("monster", &name)
                {
                    self.state.note(format_args!("You meet your first {name}."));
                }
            }
            _ => {}
        }
    }

    /// Goes on as the heir, who gets the flat, the bag and half of the coupons, and has less experience.
    pub(crate) fn wake_as_heir(&mut self) {
        let Some(heir) = self.guide().heir() else { return };
        if self.state.life.person != PersonId(0) {
            self.census[self.state.life.person].health = 0;
        }
        self.migration().withdraw(heir);
        if !self.state.contract.is_first() {
            self.drop_contract();
        }
        let State { life, player, gear, story, .. } = self.state;
        *life = Life {
            person: heir,
            karma: life.karma / 2,
            deaths: life.deaths.saturating_add(1),
            is_waking: 1,
            ..*life
        };
        player.level = (player.level - player.level / 4).max(1);
        player.experience = Player::experience_after(player.level - 1);
        (player.money, player.asleep, player.needs, gear.perks) =
            (player.money / 2, 0, [NEED_FULL / 10 * 8; 3], 0);
        story.encounter = Zeroable::zeroed();
        self.state.heal(u8::MAX);
        self.state.departure = 1;
    }
}
