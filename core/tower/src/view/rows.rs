//! What each row of a panel says.

use core::fmt::Display;

use crate::generate::FloorLabel;
use crate::play::{Choice, Item, Line, Page, Pin, Twist, line};
use crate::script::key;
use crate::story::LONE_ENDING;
use crate::systems::Hud;

#[inline(never)]
fn row(label: &dyn Display, detail: &dyn Display) -> [Line; 2] {
    [line(label), line(detail)]
}

impl Hud<'_> {
    /// A row's left and right ends.
    pub(crate) fn describe(&self, choice: Choice) -> [Line; 2] {
        let (world, state, guide, script) =
            (self.world, &self.world.state, self.world.guide(), &self.world.script);
        let player = &state.player;
        let for_sale = |item: Item, price: u16| match item.row().lot {
            1 => row(&item.row().name, &price),
            lot => row(&format_args!("{} x{lot}", item.row().name), &price),
        };
        let label = match choice {
            Choice::Use(item) if item == player.weapon() => {
                return row(&item.row().name, &"in hand");
            }
            Choice::Use(Item::Lamp) => {
                return row(&Item::Lamp.row().name, &if state.has_light() { "lit" } else { "out" });
            }
            Choice::Use(item) => return row(&item.row().name, &player.count(item)),
            Choice::Buy(item) => return for_sale(item, world.partner().asking_price(item)),
            Choice::Sell(item) => return for_sale(item, world.partner().offered_price(item)),
            Choice::Take(item) | Choice::Put(item) => {
                let (stored, carried) = (world.lockers.count(item), player.count(item));
                return row(&item.row().name, &format_args!("locker {stored:3}   bag {carried:3}"));
            }
            Choice::Floor(floor) => {
                let (label, kind, people) = (
                    line(FloorLabel(floor)),
                    world.floor.kind_of(floor).name,
                    state.residents_of(floor),
                );
                let mark = if guide.destination_floor() == Some(floor) {
                    "your task"
                } else if floor == 0 {
                    "home"
                } else {
                    ""
                };
                return row(
                    &format_args!("Floor {:3} {kind:18} {people:5} people", label.as_str()),
                    &mark,
                );
            }
            Choice::Accept(index) => {
                let (contract, clauses) =
                    guide.offer(world.actors[state.panel.with].person_id(), index);
                let risk = match clauses.twist() {
                    Twist::Deadline => ", urgent",
                    Twist::Danger => ", risky",
                    Twist::None | Twist::Lie => "",
                };
                let label =
                    format_args!("{}, floor {}{risk}", guide.wording(&contract, 0), contract.floor);
                return row(&label, &format_args!("{} coupons", contract.reward));
            }
            Choice::Pin(pin) => {
                return row(
                    &guide.pin_name(pin),
                    &if pin == guide.pin() { "following" } else { "" },
                );
            }
            Choice::Upgrade(upgrade) => {
                return row(&script.line(key!("upgrades"), 2 * upgrade as usize), &upgrade.price());
            }
            Choice::Neighbour(it) => {
                let standing = match () {
                    () if !world.census.is_alive(it) => "dead",
                    () if guide.is_friend(it) => "a friend",
                    () => "",
                };
                return row(&it.row().name, &standing);
            }
            Choice::Answer(index) => {
                let is_open =
                    state.answers().get(usize::from(index)).is_some_and(|it| guide.can_afford(it));
                return row(
                    &script.line(state.passage.key.answer(index), 0),
                    &if is_open { "" } else { "you can't" },
                );
            }
            Choice::MakeNails => {
                return row(
                    &"Make 20 nails from wire",
                    &format_args!("{} wire", player.count(Item::Wire)),
                );
            }
            Choice::Wake => {
                let heir = &world.census[guide.heir().unwrap_or(crate::people::STEWARD)];
                return row(
                    &format_args!("Wake as {}, {}, {}", heir.name, heir.age, heir.trade().name()),
                    &"",
                );
            }
            Choice::Perk(perk) => script.line(key!("perks"), 2 * perk as usize),
            Choice::NextPage if state.passage.is_on_last_page(script) => "Close",
            Choice::NextPage => "Go on",
            Choice::Open(Page::Buy) => "What are you selling?",
            Choice::Open(Page::Offer) => "Is there any work?",
            Choice::Open(_) => "I have things to sell.",
            Choice::Abandon => "Tear up the contract",
            Choice::GiveBread => "Have some bread.",
            Choice::Leave if matches!(state.panel.page(), Page::Talk | Page::Offer) => "Goodbye.",
            Choice::Leave if state.panel.page() == Page::Ending => match state.story.ending {
                LONE_ENDING => "Climb back in",
                _ => "Go on living here",
            },
            Choice::Leave => "Close",
            Choice::LoadGame => "Load a game",
            Choice::NewGame => "Start again",
        };
        row(&label, &"")
    }

    /// What is said under the list about the row that is chosen.
    pub(super) fn explain(&self, choice: Choice) -> &str {
        let script = &self.world.script;
        match choice {
            Choice::Put(_) if self.world.lockers.is_full() => {
                "Too many lockers in use. Empty one first."
            }
            _ if let Some(item) = choice.item() => script.line(key!("items"), item as usize),
            Choice::Perk(perk) => script.line(key!("perks"), 2 * perk as usize + 1),
            Choice::Upgrade(upgrade) => script.line(key!("upgrades"), 2 * upgrade as usize + 1),
            Choice::Neighbour(it) => {
                script.line(it.row().key, if self.world.census.is_alive(it) { 0 } else { 3 })
            }
            Choice::Pin(Pin::Task) => "The arrow follows your contract, or else the story.",
            Choice::Pin(_) => "The arrow leads there, and then back to your task.",
            Choice::Wake => "They get the flat, the bag and half of the coupons.",
            _ => "",
        }
    }
}
