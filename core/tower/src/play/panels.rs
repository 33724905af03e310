//! The panels that stop time while the player chooses from them: what is on each, and what a press does.

use bytemuck::{Pod, Zeroable};
use temblor_base::text::until_nul;

use super::offers::OFFERS;
use super::{Item, LINE_LEN, Perk, Pin, Upgrade};
use crate::actors::{ActorId, flag};
use crate::art::Sound;
use crate::floor::stored;
use crate::generate::ALL_FLOORS;
use crate::people::{Neighbour, Trade};
use crate::world::World;

/// How many rows left and right move by, on a page that has no tabs.
const LEAP: usize = 8;

stored! {
    Page { Closed, Bag, Status, Map, Log, Talk, Offer, Buy, Sell, Lift, Death, Take, Put, Ways, People, Passage, Perks, Bench, Catalogue, Ending, }
}

impl Page {
    /// The pages that left and right go through from this one, and their names.
    pub(crate) fn tabs(self) -> &'static [(Self, &'static str)] {
        use Page::*;
        match self {
            Bag | Status | Map | Log | People | Ways => &[
                (Bag, "Bag"),
                (Status, "Status"),
                (Map, "Map"),
                (Log, "Log"),
                (People, "People"),
                (Ways, "Go to"),
            ],
            Take | Put => &[(Take, "Take out"), (Put, "Put in")],
            _ => &[],
        }
    }
}

/// What a button means to a panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    /// To the row above.
    Up,
    /// To the row below.
    Down,
    /// To the page before.
    Left,
    /// To the page after.
    Right,
    /// Do what the row says.
    Confirm,
    /// Go back.
    Cancel,
    /// A tap on a row, which goes to it or, once there, does what it says.
    Row(u8),
}

/// A row of a panel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Choice {
    Use(Item),
    Buy(Item),
    Sell(Item),
    Take(Item),
    Put(Item),
    Open(Page),
    Floor(u32),
    Accept(u8),
    Pin(Pin),
    Perk(Perk),
    Upgrade(Upgrade),
    Neighbour(Neighbour),
    NextPage,
    Answer(u8),
    MakeNails,
    Wake,
    Abandon,
    GiveBread,
    Leave,
    LoadGame,
    NewGame,
}

impl Choice {
    /// The item that the row is about, if any.
    pub(crate) fn item(self) -> Option<Item> {
        match self {
            Self::Use(item)
            | Self::Buy(item)
            | Self::Sell(item)
            | Self::Take(item)
            | Self::Put(item) => Some(item),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Panel {
    /// Who is being talked to.
    pub(crate) with: ActorId,
    page: u8,
    pub(crate) cursor: u8,
    /// What they last said.
    words: [u8; 4 * LINE_LEN],
}

impl Panel {
    pub(crate) fn page(&self) -> Page {
        self.page.into()
    }

    pub(crate) fn is_open(&self) -> bool {
        self.page() != Page::Closed
    }

    pub(crate) fn open(&mut self, page: Page, with: ActorId) {
        *self = Self { with, page: page as u8, ..Self::zeroed() };
    }

    pub(crate) fn close(&mut self) {
        *self = Self::zeroed();
    }

    pub(crate) fn say(&mut self, words: &str) {
        self.words.fill(0);
        self.words.iter_mut().zip(words.bytes()).for_each(|(to, from)| *to = from);
    }

    pub(crate) fn words(&self) -> &[u8] {
        until_nul(&self.words)
    }
}

impl World {
    pub(crate) fn choices(&self) -> heapless::Vec<Choice, { ALL_FLOORS as usize }> {
        let (mut choices, player, contract) =
            (heapless::Vec::new(), &self.state.player, &self.state.contract);
        let mut add = |is_offered: bool, choice| {
            if is_offered {
                choices.push(choice).ok();
            }
        };
        match self.state.panel.page() {
            Page::Bag => {
                Item::all().for_each(|item| add(player.count(item) > 0, Choice::Use(item)))
            }
            Page::Buy => {
                Item::all().for_each(|item| add(self.partner().stocks(item), Choice::Buy(item)))
            }
            Page::Sell => Item::all().for_each(|item| {
                add(player.count(item) > 0 && item.row().price > 0, Choice::Sell(item))
            }),
            Page::Take => {
                Item::all().for_each(|item| add(self.lockers.count(item) > 0, Choice::Take(item)))
            }
            Page::Put => Item::all().for_each(|item| {
                add(player.count(item) > 0 && item != Item::Fists, Choice::Put(item))
            }),
            Page::Status => {
                add(!contract.is_none() && !contract.is_first(), Choice::Leave);
                add(!contract.is_none() && !contract.is_first(), Choice::Abandon);
            }
            Page::Talk => {
                let (is_willing, trade) = (
                    self.state.will_deal(self.partner().identity()),
                    self.partner().identity().trade(),
                );
                add(
                    is_willing && trade == Trade::Steward && contract.is_none(),
                    Choice::Open(Page::Offer),
                );
                add(
                    is_willing && Item::all().any(|item| self.partner().stocks(item)),
                    Choice::Open(Page::Buy),
                );
                add(is_willing && self.partner().is_trader(), Choice::Open(Page::Sell));
                add(true, Choice::Leave);
                add(
                    player.count(Item::Bread) > 0
                        && !self.actors[self.state.panel.with].is(flag::SPENT),
                    Choice::GiveBread,
                );
            }
            Page::Offer => {
                (0..OFFERS).for_each(|index| add(true, Choice::Accept(index)));
                add(true, Choice::Leave);
            }
            Page::Lift => self.guide().lift_floors(&mut |floor| add(true, Choice::Floor(floor))),
            Page::Death => {
                add(self.guide().heir().is_some(), Choice::Wake);
                add(true, Choice::LoadGame);
                add(true, Choice::NewGame);
            }
            Page::Ending => {
                add(true, Choice::Leave);
                add(true, Choice::NewGame);
            }
            Page::Ways => (0..=Pin::Event as u8)
                .map(Pin::from)
                .for_each(|pin| add(self.guide().can_pin(pin), Choice::Pin(pin))),
            Page::People => Neighbour::all().for_each(|it| add(true, Choice::Neighbour(it))),
            Page::Perks => self
                .state
                .offered_perks(self.floor.record.seed)
                .for_each(|perk| add(true, Choice::Perk(perk))),
            page @ (Page::Bench | Page::Catalogue) => {
                add(page == Page::Bench, Choice::MakeNails);
                let is_offered = |it: Upgrade| {
                    it.is_for_flat() == (page == Page::Catalogue) && self.state.gear.can_add(it)
                };
                Upgrade::all().for_each(|it| add(is_offered(it), Choice::Upgrade(it)));
                add(true, Choice::Leave);
            }
            Page::Passage => {
                let answers = if self.state.passage.is_on_last_page(&self.script) {
                    self.state.answers().len()
                } else {
                    0
                };
                add(answers == 0, Choice::NextPage);
                (0..answers as u8).for_each(|index| add(true, Choice::Answer(index)));
            }
            Page::Closed | Page::Map | Page::Log => {}
        }
        choices
    }

    /// Opens one of the player's own pages, or closes it if it is open. A perk that is owed comes before the bag.
    pub(crate) fn toggle(&mut self, page: Page) {
        match self.state.panel.page() {
            Page::Closed
                if self.state.player.health > 0
                    && page == Page::Bag
                    && self.state.is_owed_perk() =>
            {
                self.state.panel.open(Page::Perks, ActorId::PLAYER)
            }
            Page::Closed if self.state.player.health > 0 => {
                self.state.panel.open(page, ActorId::PLAYER)
            }
            open if open == page => self.state.panel.close(),
            _ => {}
        }
    }

    /// Opens the lift's panel at the floor that the player's task is on, or else near home.
    pub(super) fn call_lift(&mut self) {
        self.state.panel.open(Page::Lift, ActorId::PLAYER);
        let is_wanted =
            |choice: &Choice| self.guide().destination_floor().map(Choice::Floor) == Some(*choice);
        let choices = self.choices();
        let middle = if choices.len() > LEAP { choices.len() / 2 } else { 0 };
        self.state.panel.cursor = choices.iter().position(is_wanted).unwrap_or(middle) as u8;
    }

    /// Returns a console command, if that is what was chosen.
    pub(crate) fn press(&mut self, press: Press) -> Option<&'static str> {
        let (choices, must_be_read, panel) =
            (self.choices(), self.state.passage.must_be_read(), &mut self.state.panel);
        let (page, count) = (panel.page(), choices.len().max(1));
        let cursor = usize::from(panel.cursor).min(count - 1);
        let tabs = page.tabs();
        let tab = tabs.iter().position(|tab| tab.0 == page);
        match (press, tab) {
            (Press::Up, _) => panel.cursor = ((cursor + count - 1) % count) as u8,
            (Press::Down, _) => panel.cursor = ((cursor + 1) % count) as u8,
            (Press::Left, Some(tab)) => {
                panel.open(tabs[(tab + tabs.len() - 1) % tabs.len()].0, panel.with)
            }
            (Press::Right, Some(tab)) => panel.open(tabs[(tab + 1) % tabs.len()].0, panel.with),
            (Press::Left, None) => panel.cursor = cursor.saturating_sub(LEAP) as u8,
            (Press::Right, None) => panel.cursor = (cursor + LEAP).min(count - 1) as u8,
            (Press::Cancel, _) if page == Page::Passage && must_be_read => return None,
            (Press::Cancel, _) if page == Page::Perks => panel.open(Page::Bag, ActorId::PLAYER),
            (Press::Cancel, _) if matches!(page, Page::Buy | Page::Sell) => {
                panel.open(Page::Talk, panel.with);
                panel.say("Anything else?");
            }
            (Press::Cancel, _) if page != Page::Death => panel.close(),
            (Press::Row(row), _) if usize::from(row) != cursor => {
                panel.cursor = row.min(count as u8 - 1)
            }
            (Press::Confirm | Press::Row(_), _) => return self.choose_row(*choices.get(cursor)?),
            _ => return None,
        }
        self.effects.sound_here(&self.actors, Sound::Click);
        None
    }

    fn choose_row(&mut self, choice: Choice) -> Option<&'static str> {
        match choice {
            Choice::Use(item) => self.inventory().use_item(item),
            Choice::Buy(item) => self.quests().deal(item, true),
            Choice::Sell(item) => self.quests().deal(item, false),
            Choice::Take(item) => self.inventory().take_out(item),
            Choice::Put(item) => self.inventory().put_away(item),
            Choice::Open(page) => self.state.panel.open(page, self.state.panel.with),
            Choice::Floor(floor) => self.state.ride_to(floor),
            Choice::Accept(index) => {
                let giver = self.actors[self.state.panel.with].person_id();
                self.quests().accept(giver, index);
            }
            Choice::Abandon => {
                self.quests().drop_contract();
                self.state.note("You tear up your contract.");
            }
            Choice::Pin(pin) => {
                self.state.compass.pin = pin as u8;
                self.state.panel.close();
            }
            Choice::Perk(perk) => {
                self.state.gear.perks |= 1 << perk as u8;
                self.effects.sound_here(&self.actors, Sound::Reward);
                if !self.state.is_owed_perk() {
                    self.state.panel.close();
                }
            }
            Choice::Upgrade(upgrade) => {
                let is_bought = self.state.buy_upgrade(upgrade);
                self.effects
                    .sound_here(&self.actors, if is_bought { Sound::Coins } else { Sound::Click });
            }
            Choice::Neighbour(_) => {}
            Choice::NextPage => self.state.turn_page(&self.script),
            Choice::Answer(index) => self.quests().answer(index),
            Choice::MakeNails => self.inventory().make_nails(),
            Choice::Wake => self.quests().wake_as_heir(),
            Choice::GiveBread => self.quests().give_bread(),
            Choice::Leave => self.state.panel.close(),
            Choice::LoadGame => return Some("menu_load"),
            Choice::NewGame => return Some("tower_new"),
        }
        self.state.panel.cursor =
            self.state.panel.cursor.min(self.choices().len().saturating_sub(1) as u8);
        None
    }
}
