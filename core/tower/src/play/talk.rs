//! Talk and trade.

use super::{Item, Perk, Pin, Target};
use crate::actors::{Activity, ActorId, Role, flag};
use crate::art::Sound;
use crate::dice::{Dice, Topic};
use crate::generate::Rule;
use crate::people::{Identity, SHOPKEEPER, Trade, mark};
use crate::script::key;
use crate::systems::{Partner, Quests};
use crate::world::State;

/// With less goodwill than this, nobody has work or goods for the player.
const SHUNNED: i32 = -30;
/// The karma at which people have heard of the player, either way.
const FAME: i32 = 40;

impl State {
    /// What someone thinks of the player, from their faction and for themselves.
    pub(crate) fn goodwill_of(&self, person: &Identity) -> i32 {
        self.regard_of(person.faction()) + i32::from(person.attitude)
    }

    pub(super) fn will_deal(&self, person: &Identity) -> bool {
        self.goodwill_of(person) >= SHUNNED
    }
}

impl<'w> Partner<'w> {
    /// Who the player is talking to.
    pub(crate) fn identity(&self) -> &'w Identity {
        &self.census[self.actors[self.state.panel.with].person_id()]
    }

    pub(crate) fn goodwill(&self) -> i32 {
        self.state.goodwill_of(self.identity())
    }

    /// Whether they buy, and sell a bit of everything.
    pub(super) fn is_trader(&self) -> bool {
        self.identity().trade() == Trade::Trader || self.floor.kind().rule == Rule::Truce
    }

    /// Whether they have something to sell.
    pub(super) fn stocks(&self, item: Item) -> bool {
        self.deals_in(item) || Item::owned_by(self.identity()) == Some(item)
    }

    /// Whether they have any amount of it.
    fn deals_in(&self, item: Item) -> bool {
        use Item::*;
        let id = self.actors[self.state.panel.with].person_id();
        let mut dice = Dice::new(self.floor.record.seed, Topic::Loot).with(id.0).with(item as u32);
        match self.identity().trade() {
            _ if item == Fists
                || item.is_valuable()
                || item.row().chapter > self.state.chapter() =>
            {
                false
            }
            Trade::Trader => {
                id == SHOPKEEPER
                    || matches!(item, Bread | Water | Tea | Bandage | Rounds)
                    || dice.chance(60)
            }
            Trade::Cook => matches!(item, Bread | Stew | Water | Tea),
            Trade::Medic => matches!(item, Bandage | Salve | Tea | Tonic | Mask),
            Trade::Guard => matches!(item, Rounds | Vest),
            _ => self.is_trader() && dice.chance(25),
        }
    }

    /// What a lot of something is worth here, in hundredths of a coupon. That follows the floor's wars and
    /// caravans, and in a market each Shift too.
    fn worth(&self, item: Item) -> u32 {
        let number = self.floor.record.number;
        let mut dice = Dice::new(self.floor.record.seed, Topic::Price)
            .with(number << 8 | item as u32)
            .with(self.state.aftermath.waves.into());
        let swing = if self.floor.kind().rule == Rule::Truce { dice.between(-30, 40) } else { 0 };
        u32::from(item.row().price)
            * (100 + i32::from(self.state.notes(number).scarcity) + swing).max(40) as u32
    }

    /// What they ask for a lot of something. Friends pay less, and so do friends of whoever holds the ground.
    pub(crate) fn asking_price(&self, item: Item) -> u16 {
        let holders = self.floor.owner(self.actors.player_plot());
        let toll = -self.state.regard_of(holders).clamp(-60, 40) / 6;
        let percent = (130 - self.goodwill().clamp(-60, 90) / 3 + toll) as u32;
        (self.worth(item) * (percent - self.state.gear.bonus(Perk::Bargain, percent / 8)))
            .div_ceil(10_000) as u16
    }

    pub(crate) fn offered_price(&self, item: Item) -> u16 {
        (self.worth(item) * (55 + self.goodwill().clamp(-60, 90) / 6) as u32 / 10_000) as u16
    }
}

impl Quests<'_> {
    pub(super) fn greet(&mut self, id: ActorId) {
        self.effects.sound(self.actors, Sound::Voice, self.actors[id].at());
        let (actor, script, chapter) = (self.actors[id], self.script, self.state.chapter());
        let is_exposed = !self.state.shift.is_calm() && !self.floor.is_shelter(actor.at());
        let is_dawdling = is_exposed && actor.activity() != Activity::Flee;
        if id == self.state.compass.found()
            && matches!(self.guide().pin(), Pin::Trader | Pin::Steward)
        {
            self.state.compass.pin = Pin::Task as u8;
        }
        if self.state.contract.sought() == Some(actor.person_id()) {
            return self.meet(id);
        } else if self.guide().seeks(actor.person_id()) && actor.role() != Role::Follower {
            return self.play_beat(Target::Person(id));
        } else if self.address_event(id) || (is_dawdling && self.take_along(id)) {
            return;
        }
        let person = &mut self.census[actor.person_id()];
        if person.trade() == Trade::Trader {
            person.money = person.money.max(100 * u16::from(chapter));
        }
        let (person, luck) = (*person, Dice::new(self.state.tick, Topic::Turn).bits());
        let (state, is_gossip) = (|index| script.line(key!("say.states"), index), luck >> 30 == 0);
        let any = |key| script.any(key, 0, luck);
        let words = match (actor.activity(), actor.neighbour()) {
            _ if person.has(mark::WRONGED) && person.attitude < 0 => any(key!("say.wronged")),
            _ if !self.state.will_deal(&person) => any(key!("say.hated")),
            (Activity::Flee, _) => state(0),
            (Activity::Hide, _) => state(1),
            (_, Some(neighbour)) => script.any(neighbour.row().key, 4, luck),
            _ if actor.health < 50 => state(2),
            _ if actor.needs[0] > 200 => state(3),
            _ if is_gossip && self.state.story.ending != 0 => any(key!("say.ended")),
            _ if is_gossip && self.state.karma() >= FAME => any(key!("say.saint")),
            _ if self.state.karma() <= -FAME => any(key!("say.villain")),
            _ => {
                let key = key!("say.").and(&[b'0' + actor.faction().index() as u8]);
                if self.state.goodwill_of(&person) < 15 {
                    script.line(key, luck as usize % 3)
                } else {
                    any(key)
                }
            }
        };
        self.state.say(id, words);
    }

    /// Bread makes a friend of anyone, once.
    pub(super) fn give_bread(&mut self) {
        let actor = &mut self.actors[self.state.panel.with];
        if self.state.player.lose(Item::Bread, 1) {
            (actor.flags, actor.needs[0]) = (actor.flags | flag::SPENT, 0);
            let person = &mut self.census[actor.person_id()];
            person.attitude = person.attitude.saturating_add(25);
            self.state.relations.please(person.faction(), 2);
            self.state.life.add_karma(1);
            self.state.panel.say("For me? I won't forget it. I forget most things.");
            self.state.panel.cursor = 0;
        }
    }

    pub(super) fn deal(&mut self, item: Item, is_buying: bool) {
        let terms = Partner {
            state: self.state,
            floor: self.floor,
            actors: self.actors,
            census: self.census,
        };
        let price = if is_buying { terms.asking_price(item) } else { terms.offered_price(item) };
        let is_their_own = !terms.deals_in(item);
        let partner = &mut self.census[self.actors[self.state.panel.with].person_id()];
        let player = &mut self.state.player;
        let refusal = match is_buying {
            true if player.money < price => "Come back when you have the coupons.",
            true if player.room_for(item) < item.row().lot => "Where would you put it?",
            false if partner.money < price => "I haven't that many coupons.",
            false if player.money > u16::MAX - price => "You can't carry any more coupons.",
            false if !player.lose(item, item.row().lot) => "That isn't a full lot.",
            _ => "",
        };
        if refusal.is_empty() {
            partner.set(if is_buying && is_their_own { mark::PARTED } else { 0 });
            let [payer, payee] = if is_buying {
                player.gain(item, item.row().lot);
                [&mut player.money, &mut partner.money]
            } else {
                [&mut partner.money, &mut player.money]
            };
            (*payer, *payee) = (*payer - price, payee.saturating_add(price));
        }
        self.state.panel.say(refusal);
        self.effects
            .sound_here(self.actors, if refusal.is_empty() { Sound::Coins } else { Sound::Click });
    }
}
