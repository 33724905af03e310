//! The panels that stop time while the player chooses from them: what is on each, and what a press does.

use bytemuck::{Pod, Zeroable};
use temblor_base::text::until_nul;

use super::items::MAX_ITEMS;
use super::{Item, LINE_LEN};
use crate::actors::{ActorId, flag};
use crate::art::Sound;
use crate::floor::stored;
use crate::generate::FLOORS;
use crate::people::Trade;
use crate::world::World;

/// How many floors up or down a lift goes. It also goes home.
const LIFT_RANGE: i32 = 3;

stored! {
    Page { Closed, Bag, Status, Map, Log, Talk, Offer, Buy, Sell, Lift, Death, Take, Put, }
}

impl Page {
    /// The pages that left and right go through from this one, and their names.
    pub(crate) fn tabs(self) -> &'static [(Self, &'static str)] {
        use Page::*;
        match self {
            Bag | Status | Map | Log => {
                &[(Bag, "Bag"), (Status, "Status"), (Map, "Map"), (Log, "Log")]
            }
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
    AskForWork,
    Accept,
    Abandon,
    GiveBread,
    Leave,
    /// A console command, and what it is called.
    Command(&'static str, &'static str),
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

    pub(super) fn say(&mut self, words: &str) {
        self.words.fill(0);
        self.words.iter_mut().zip(words.bytes()).for_each(|(to, from)| *to = from);
    }

    pub(crate) fn words(&self) -> &[u8] {
        until_nul(&self.words)
    }
}

impl World {
    pub(crate) fn choices(&self) -> heapless::Vec<Choice, MAX_ITEMS> {
        let (mut choices, player, contract) =
            (heapless::Vec::new(), &self.state.player, &self.state.contract);
        let mut add = |is_offered: bool, choice| {
            if is_offered && !choices.contains(&choice) {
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
                let (is_willing, trade) =
                    (self.partner().goodwill() >= -30, self.partner().identity().trade());
                add(
                    is_willing && trade == Trade::Steward && contract.is_none(),
                    Choice::AskForWork,
                );
                add(
                    is_willing && Item::all().any(|item| self.partner().stocks(item)),
                    Choice::Open(Page::Buy),
                );
                add(is_willing && trade == Trade::Trader, Choice::Open(Page::Sell));
                add(true, Choice::Leave);
                add(
                    player.count(Item::Bread) > 0
                        && !self.actors[self.state.panel.with].is(flag::SPENT),
                    Choice::GiveBread,
                );
            }
            Page::Offer => {
                [Choice::Accept, Choice::Leave].into_iter().for_each(|choice| add(true, choice))
            }
            Page::Lift => {
                let here = self.floor.record.number;
                let near = (-LIFT_RANGE..=LIFT_RANGE)
                    .rev()
                    .map(|step| (here + FLOORS).wrapping_add_signed(step) % FLOORS);
                near.chain([0]).for_each(|floor| add(floor != here, Choice::Floor(floor)));
            }
            Page::Death => {
                add(true, Choice::Command("menu_load", "Load a game"));
                add(true, Choice::Command("tower_new", "Start again"));
            }
            Page::Closed | Page::Map | Page::Log => {}
        }
        choices
    }

    /// Opens one of the player's own pages, or closes it if it is open.
    pub(crate) fn toggle(&mut self, page: Page) {
        match self.state.panel.page() {
            Page::Closed if self.state.player.health > 0 => {
                self.state.panel.open(page, ActorId::PLAYER)
            }
            open if open == page => self.state.panel.close(),
            _ => {}
        }
    }

    /// Opens the lift's panel at the floor that the contract wants.
    pub(super) fn call_lift(&mut self) {
        self.state.panel.open(Page::Lift, ActorId::PLAYER);
        let is_wanted =
            |choice: &Choice| self.guide().destination_floor().map(Choice::Floor) == Some(*choice);
        self.state.panel.cursor = self.choices().iter().position(is_wanted).unwrap_or(0) as u8;
    }

    /// Returns a console command, if that is what was chosen.
    pub(crate) fn press(&mut self, press: Press) -> Option<&'static str> {
        let (choices, panel) = (self.choices(), &mut self.state.panel);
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
            (Press::Cancel, _) if matches!(page, Page::Buy | Page::Sell) => {
                panel.open(Page::Talk, panel.with);
                panel.say("Anything else?");
            }
            (Press::Cancel, _) if page != Page::Death => panel.close(),
            (Press::Confirm, _) => return self.choose_row(*choices.get(cursor)?),
            _ => return None,
        }
        self.effects.sound_here(&self.actors, Sound::Click);
        None
    }

    fn choose_row(&mut self, choice: Choice) -> Option<&'static str> {
        match choice {
            Choice::Use(item) => self.inventory().use_item(item),
            Choice::Buy(item) => self.deal(item, true),
            Choice::Sell(item) => self.deal(item, false),
            Choice::Take(item) => self.inventory().take_out(item),
            Choice::Put(item) => self.inventory().put_away(item),
            Choice::Open(page) => self.state.panel.open(page, self.state.panel.with),
            Choice::Floor(floor) => self.state.departure = floor + 1,
            Choice::AskForWork => self.hear_offer(),
            Choice::Accept => self.accept_offer(),
            Choice::Abandon => {
                self.state.end_contract();
                self.state.note("You tear up your contract.");
            }
            Choice::GiveBread => self.give_bread(),
            Choice::Leave => self.state.panel.close(),
            Choice::Command(command, _) => return Some(command),
        }
        self.state.panel.cursor =
            self.state.panel.cursor.min(self.choices().len().saturating_sub(1) as u8);
        None
    }
}
