//! How the panels look.

use temblor_base::Printable;
use temblor_render::{Canvas, GLYPH, Rect, SCREEN_WIDTH};

use super::hud::{AMBER, ROW, gauge, width_of, write};
use crate::generate::kind_of;
use crate::people::{FACTIONS, Faction};
use crate::play::{Choice, Line, Page, line};
use crate::systems::Hud;
use crate::world::SECOND;

const LEFT: i16 = 16;
const RIGHT: i16 = SCREEN_WIDTH - LEFT;
/// The foot of a panel, over the row of hints and the gauges.
const BOTTOM: i16 = 230;
const BACKGROUND: [u8; 4] = [10, 11, 12, 216];

fn mood(goodwill: i32) -> &'static str {
    match goodwill {
        ..=-40 => "hostile",
        -39..0 => "wary",
        0..40 => "civil",
        _ => "friendly",
    }
}

impl Hud<'_> {
    pub(super) fn draw_panel(&self, canvas: &mut Canvas) {
        let (panel, page) = (&self.world.state.panel, self.world.state.panel.page());
        let top = if matches!(page, Page::Talk | Page::Offer | Page::Death) { 108 } else { 6 };
        self.draw_vitals(canvas);
        canvas.fill(Rect::new(0, top, SCREEN_WIDTH, BOTTOM + 18 - top), BACKGROUND);
        canvas.fill(Rect::new(LEFT, top + 19, RIGHT - LEFT, 1), AMBER);
        let mut y = top + 27;
        let title = match page {
            Page::Lift => line(format_args!("Lift, at floor {}", self.world.floor.record.number)),
            Page::Death => line(format_args!(
                "You died on floor {}. The block goes on.",
                self.world.floor.record.number
            )),
            Page::Talk | Page::Offer | Page::Buy | Page::Sell => {
                let person = self.world.partner().identity();
                let about = line(format_args!(
                    "{}, {}",
                    person.faction().row().name,
                    mood(self.world.partner().goodwill())
                ));
                write(canvas, [RIGHT - width_of(&about), top + 7], &about, false);
                for (row, words) in (0..).zip(panel.words().split(|&code| code == b'\n')) {
                    canvas.text(LEFT, y + row * ROW, words);
                }
                y += if top > 6 { 4 * ROW + 4 } else { ROW + 4 };
                line(format_args!("{}, {}, {}", person.name, person.age, person.trade().name()))
            }
            _ => {
                for (x, (tab, name)) in (LEFT..).step_by(80).zip(page.tabs().iter().copied()) {
                    if tab == page {
                        canvas.fill(Rect::new(x, top + 3, 72, 16), [120, 76, 24, 255]);
                    }
                    write(canvas, [x + (72 - width_of(name)) / 2, top + 7], name, false);
                }
                Line::new()
            }
        };
        write(canvas, [LEFT, top + 7], &title, true);
        match page {
            Page::Status => y = self.draw_status(canvas, y),
            Page::Map => self.draw_map(canvas, y),
            Page::Take | Page::Put | Page::Sell if self.world.choices().is_empty() => {
                let text = if page == Page::Take {
                    "The locker is empty."
                } else {
                    "You have nothing to spare."
                };
                write(canvas, [LEFT, y], text, false);
            }
            Page::Log => {
                for (row, (tick, text)) in (0..).zip(self.world.state.journal.lines()) {
                    let text = line(format_args!(
                        "{:2}m {}",
                        self.world.state.tick.wrapping_sub(tick) / SECOND / 60,
                        Printable(text)
                    ));
                    write(canvas, [8, y + row * (ROW + 1)], &text, row == 0);
                }
            }
            _ => {}
        }
        self.draw_choices(canvas, y);
    }

    fn draw_choices(&self, canvas: &mut Canvas, top: i16) {
        let (choices, cursor) = (self.world.choices(), usize::from(self.world.state.panel.cursor));
        let about = match choices.get(cursor) {
            Some(Choice::Put(_)) if self.world.lockers.is_full() => {
                "Too many lockers in use. Empty one first."
            }
            Some(
                Choice::Use(item)
                | Choice::Buy(item)
                | Choice::Sell(item)
                | Choice::Take(item)
                | Choice::Put(item),
            ) => item.row().about,
            _ => "",
        };
        write(canvas, [LEFT, BOTTOM - ROW], about, true);
        let room = ((BOTTOM - top) / (ROW + 1) - i16::from(!about.is_empty())).max(1) as usize;
        let first = (cursor + 2).min(choices.len()).saturating_sub(room);
        for (y, (index, &choice)) in
            (top..).step_by(ROW as usize + 1).zip(choices.iter().enumerate().skip(first).take(room))
        {
            if index == cursor {
                canvas.fill(
                    Rect::new(LEFT - 4, y - 2, RIGHT - LEFT + 8, GLYPH + 4),
                    [96, 60, 20, 255],
                );
            }
            let [label, detail] = self.describe(choice);
            write(canvas, [LEFT, y], &label, false);
            write(canvas, [RIGHT - width_of(&detail), y], &detail, true);
        }
    }

    fn describe(&self, choice: Choice) -> [Line; 2] {
        let player = &self.world.state.player;
        let for_sale = |item: crate::play::Item, price: u16| {
            let (row, count) = (item.row(), player.count(item));
            [line(format_args!("{:17} x{:<3} (you have {count})", row.name, row.lot)), line(price)]
        };
        let label = match choice {
            Choice::Use(item) if item == player.weapon() => {
                return [line(item.row().name), line("in hand")];
            }
            Choice::Use(item) => return [line(item.row().name), line(player.count(item))],
            Choice::Buy(item) => return for_sale(item, self.world.partner().asking_price(item)),
            Choice::Sell(item) => return for_sale(item, self.world.partner().offered_price(item)),
            Choice::Take(item) | Choice::Put(item) => {
                let (stored, carried) = (self.world.lockers.count(item), player.count(item));
                return [
                    line(item.row().name),
                    line(format_args!("locker {stored:3}   bag {carried:3}")),
                ];
            }
            Choice::Floor(floor) => {
                let (kind, people) = (
                    kind_of(self.world.floor.record.seed, floor).name,
                    self.world.state.residents[floor as usize % 256],
                );
                let mark = if self.world.guide().destination_floor() == Some(floor) {
                    "contract"
                } else if floor == 0 {
                    "home"
                } else {
                    ""
                };
                return [
                    line(format_args!("Floor {floor:<3} {kind:16} {people:5} people")),
                    line(mark),
                ];
            }
            Choice::Open(Page::Buy) => "What are you selling?",
            Choice::Open(_) => "I have things to sell.",
            Choice::AskForWork => "Is there any work?",
            Choice::Accept => "I'll do it.",
            Choice::Abandon => "Tear up the contract",
            Choice::GiveBread => "Have some bread.",
            Choice::Leave if self.world.state.panel.page() == Page::Status => "Close",
            Choice::Leave => "Goodbye.",
            Choice::Command(_, label) => label,
        };
        [line(label), Line::new()]
    }

    /// Returns the row of the screen after its last.
    fn draw_status(&self, canvas: &mut Canvas, top: i16) -> i16 {
        let (player, record) = (&self.world.state.player, &self.world.floor.record);
        let lines = [
            self.world.guide().objective(),
            line(format_args!(
                "Floor {}: {}. {} people live here.",
                record.number,
                self.world.floor.kind().name,
                self.world.state.residents[record.number as usize % 256]
            )),
            line(format_args!(
                "Health {} of {}. Seed {}.",
                player.health,
                player.full_health(),
                record.seed
            )),
            line(format_args!(
                "Level {}. Experience {} of {}.",
                player.level,
                player.experience,
                player.next_level()
            )),
        ];
        (0..)
            .zip(&lines)
            .for_each(|(row, text)| write(canvas, [LEFT, top + row * (ROW + 3)], text, row == 0));
        gauge(
            canvas,
            Rect::new(LEFT, top + 55, 200, 4),
            [player.experience, player.next_level()],
            AMBER,
        );
        let factions = (0..FACTIONS.len() as u8).map(Faction);
        for (y, faction) in (top + 72..).step_by(ROW as usize + 3).zip(factions.clone()) {
            let ([red, green, blue], relations) =
                (faction.row().colour, &self.world.state.relations);
            canvas.fill(Rect::new(LEFT, y, GLYPH, GLYPH), [red, green, blue, 255]);
            let mut text = line(format_args!(
                "{:8} {:9}",
                faction.row().name,
                mood(relations.standing(faction).into())
            ));
            for (count, enemy) in
                factions.clone().filter(|&other| relations.are_hostile(faction, other)).enumerate()
            {
                text.push_str(if count == 0 { "at war with " } else { ", " })
                    .and_then(|()| text.push_str(enemy.row().name))
                    .ok();
            }
            write(canvas, [LEFT + 2 * GLYPH, y], &text, false);
        }
        top + 152
    }
}
