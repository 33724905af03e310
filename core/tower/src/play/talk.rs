//! Talk and trade.

use super::{Item, Page, line};
use crate::actors::{Activity, ActorId, flag};
use crate::art::Sound;
use crate::dice::{Dice, Topic};
use crate::people::{Identity, SHOPKEEPER, Trade};
use crate::systems::Partner;
use crate::world::World;

impl<'w> Partner<'w> {
    /// Who the player is talking to.
    pub(crate) fn identity(&self) -> &'w Identity {
        &self.census[self.actors[self.state.panel.with].person_id()]
    }

    /// What they think of the player, from their faction and for themselves.
    pub(crate) fn goodwill(&self) -> i32 {
        i32::from(self.state.relations.standing(self.identity().faction()))
            + i32::from(self.identity().attitude)
    }

    /// Whether they have something to sell.
    pub(super) fn stocks(&self, item: Item) -> bool {
        let id = self.actors[self.state.panel.with].person_id();
        let mut dice = Dice::new(self.floor.record.seed, Topic::Loot).with(id.0).with(item as u32);
        match self.identity().trade() {
            Trade::Trader => {
                item.row().price > 0
                    && (item as u8) < Item::Wire as u8
                    && (id == SHOPKEEPER || dice.chance(55))
            }
            Trade::Cook => matches!(item, Item::Bread | Item::Stew | Item::Water | Item::Tea),
            Trade::Medic => matches!(item, Item::Bandage | Item::Salve | Item::Tea),
            Trade::Guard => item == Item::Rounds,
            _ => false,
        }
    }

    /// What they ask for a lot of something. Friends pay less.
    pub(crate) fn asking_price(&self, item: Item) -> u16 {
        (u32::from(item.row().price) * (130 - self.goodwill().clamp(-60, 90) / 3) as u32)
            .div_ceil(100) as u16
    }

    pub(crate) fn offered_price(&self, item: Item) -> u16 {
        (u32::from(item.row().price) * (55 + self.goodwill().clamp(-60, 90) / 6) as u32 / 100)
            as u16
    }
}

impl World {
    pub(super) fn greet(&mut self, id: ActorId) {
        self.state.panel.open(Page::Talk, id);
        self.effects.sound(&self.actors, Sound::Voice, self.actors[id].at());
        let (actor, mut dice) = (self.actors[id], Dice::new(self.state.tick, Topic::Turn));
        let words = match actor.activity() {
            _ if self.state.contract.seeks(actor.person_id()) => self.meet(),
            _ if self.partner().goodwill() < -30 => "I know what you are. Keep walking.",
            Activity::Flee => "Not now! Run!",
            Activity::Hide => "Hush. It goes by quicker if you don't listen.",
            _ if actor.health < 50 => "It got a piece of me. I need a bed, or a bandage.",
            _ if actor.needs[0] > 200 => "Is there a kitchen that way? There used to be.",
            _ => dice.pick(&actor.faction().row().sayings),
        };
        self.state.panel.say(words);
    }

    pub(super) fn hear_offer(&mut self) {
        let offer = self.guide().offer(self.actors[self.state.panel.with].person_id());
        let terms = self.guide().terms(&offer);
        self.state.panel.open(Page::Offer, self.state.panel.with);
        self.state.panel.say(&terms);
    }

    pub(super) fn accept_offer(&mut self) {
        self.state.contract = self.guide().offer(self.actors[self.state.panel.with].person_id());
        self.state.panel.close();
        self.state.note(line(format_args!("New contract, for {} coupons.", {
            self.state.contract.reward
        })));
    }

    /// Bread makes a friend of anyone, once.
    pub(super) fn give_bread(&mut self) {
        let actor = &mut self.actors[self.state.panel.with];
        if self.state.player.lose(Item::Bread, 1) {
            (actor.flags, actor.needs[0]) = (actor.flags | flag::SPENT, 0);
            let person = &mut self.census[actor.person_id()];
            person.attitude = person.attitude.saturating_add(25);
            self.state.relations.please(person.faction(), 2);
            self.state.panel.say("For me? I won't forget it. I forget most things.");
            self.state.panel.cursor = 0;
        }
    }

    pub(super) fn deal(&mut self, item: Item, is_buying: bool) {
        let price = if is_buying {
            self.partner().asking_price(item)
        } else {
            self.partner().offered_price(item)
        };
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
            .sound_here(&self.actors, if refusal.is_empty() { Sound::Coins } else { Sound::Click });
    }
}
