//! How the panels look: their frames, their words and their lists.

use temblor_base::Printable;
use temblor_render::{Canvas, GLYPH, Rect, SCREEN_WIDTH};

use super::hud::{AMBER, ROW, width_of, write};
use crate::actors::ActorId;
use crate::generate::FloorLabel;
use crate::people::Neighbour;
use crate::play::{Choice, Item, LINE_LEN, Line, Page, line};
use crate::script::{key, wrap};
use crate::systems::Hud;
use crate::world::SECOND;

pub(super) const LEFT: i16 = 16;
pub(super) const RIGHT: i16 = SCREEN_WIDTH - LEFT;
/// The foot of a panel, over the row of hints and the gauges.
const BOTTOM: i16 = 230;
const BACKGROUND: [u8; 4] = [10, 11, 12, 216];
/// The left edge of the picture and the figures beside a list.
pub(super) const PANE: i16 = 352;
/// The most rows of speech.
pub(crate) const SPEECH_ROWS: usize = 4;
/// The pixels along an item's picture and along a face, which follow the items down the sheet.
const ICON: i16 = 32;
pub(super) const FACE: i16 = 64;

pub(super) fn mood(goodwill: i32) -> &'static str {
    match goodwill {
        ..=-40 => "hostile",
        -39..0 => "wary",
        0..40 => "civil",
        _ => "friendly",
    }
}

impl Hud<'_> {
    /// Its choices are `step` pixels apart.
    pub(super) fn draw_panel(&self, canvas: &mut Canvas, step: i16) {
        let (state, guide) = (&self.world.state, self.world.guide());
        let (panel, page, choices) = (&state.panel, state.panel.page(), self.world.choices());
        let chosen = choices.get(usize::from(panel.cursor)).copied();
        let is_speech = matches!(page, Page::Talk | Page::Offer | Page::Passage);
        // A conversation is only as tall as its answers need.
        let top = if is_speech { BOTTOM - 77 - step * choices.len().clamp(1, 5) as i16 } else { 6 };
        self.draw_vitals(canvas);
        canvas.fill(Rect::new(0, top, SCREEN_WIDTH, BOTTOM + 18 - top), BACKGROUND);
        canvas.fill(Rect::new(LEFT, top + 19, RIGHT - LEFT, 1), AMBER);
        let mut y = top + 27;
        if is_speech || matches!(page, Page::Buy | Page::Sell) {
            let terms = match chosen {
                Some(Choice::Accept(index)) => {
                    guide.terms(&guide.offer(self.world.actors[panel.with].person_id(), index))
                }
                _ => Line::new(),
            };
            let words = match (page, panel.words()) {
                _ if !terms.is_empty() => terms.as_bytes(),
                (Page::Buy, _) if choices.is_empty() => b"That was all I had.",
                (Page::Buy, []) => b"What will you have?",
                (Page::Sell, []) => b"What are you selling? This is what I pay.",
                (_, words) => words,
            };
            for (row, words) in (0..).zip(wrap(words, LINE_LEN).take(SPEECH_ROWS)) {
                canvas.text(LEFT, y + row * ROW, words);
            }
            y += if is_speech { SPEECH_ROWS as i16 * ROW + 5 } else { ROW + 4 };
        }
        self.draw_heading(canvas, top, is_speech);
        match page {
            Page::Status => y = self.draw_status(canvas, y),
            Page::Death => y = self.draw_obituary(canvas, y),
            Page::Ending => y = self.draw_epilogue(canvas, y),
            Page::Map => self.draw_map(canvas, y - 3),
            Page::Take if choices.is_empty() => {
                write(canvas, [LEFT, y], "The locker is empty.", false)
            }
            Page::Put | Page::Sell if choices.is_empty() => {
                write(canvas, [LEFT, y], "You have nothing to spare.", false)
            }
            Page::Log => {
                for (row, (tick, text)) in (0..).zip(state.journal.lines()) {
                    let text = line(format_args!(
                        "{:2}m {}",
                        state.tick.wrapping_sub(tick) / SECOND / 60,
                        Printable(text)
                    ));
                    write(canvas, [8, y + row * (ROW + 1)], &text, row == 0);
                }
            }
            _ => {}
        }
        self.draw_choices(canvas, &choices, y, step);
    }

    /// A title, whoever is speaking, or a row of tabs.
    fn draw_heading(&self, canvas: &mut Canvas, top: i16, is_speech: bool) {
        let state = &self.world.state;
        let (panel, page) = (&state.panel, state.panel.page());
        let title = match page {
            Page::Lift => {
                line(format_args!("Lift, at floor {}", FloorLabel(self.world.floor.record.number)))
            }
            Page::Death => line("Obituary"),
            Page::Ending => line(
                self.world
                    .script
                    .line(key!("endings"), usize::from(state.story.ending).wrapping_sub(1)),
            ),
            Page::Perks => match state.perks_owed() {
                ..=1 => line(format_args!("Level {}: choose a perk", state.player.level)),
                owed => line(format_args!("Level {}: choose {owed} perks", state.player.level)),
            },
            Page::Bench => line("Workbench"),
            Page::Catalogue => line("Home improvements, by tube"),
            Page::Passage if panel.with == ActorId::PLAYER => {
                line(Printable(state.passage.title()))
            }
            Page::Talk | Page::Offer | Page::Buy | Page::Sell | Page::Passage => {
                self.introduce(canvas, top, is_speech)
            }
            _ => {
                for (x, (tab, name)) in (LEFT..).step_by(75).zip(page.tabs().iter().copied()) {
                    if tab == page {
                        canvas.fill(Rect::new(x, top + 3, 72, 16), [120, 76, 24, 255]);
                    }
                    write(canvas, [x + (72 - width_of(name)) / 2, top + 7], name, false);
                }
                Line::new()
            }
        };
        write(canvas, [LEFT, top + 7], &title, true);
    }

    /// Says what whoever is speaking thinks of the player, shows a neighbour's face, and returns who it is.
    fn introduce(&self, canvas: &mut Canvas, top: i16, has_room: bool) -> Line {
        let (actor, person) =
            (&self.world.actors[self.world.state.panel.with], self.world.partner().identity());
        let about = line(format_args!(
            "{}, {}",
            person.faction().row().name,
            mood(self.world.partner().goodwill())
        ));
        write(canvas, [RIGHT - width_of(&about), top + 7], &about, false);
        let name = self.world.census.name(actor.person_id());
        match actor.neighbour() {
            Some(neighbour) => {
                if has_room {
                    self.draw_face(canvas, [LEFT, top - FACE], neighbour);
                }
                line(format_args!("{name}, {}", person.age))
            }
            None => line(format_args!("{name}, {}, {}", person.age, person.trade().name())),
        }
    }

    fn draw_face(&self, canvas: &mut Canvas, [x, y]: [i16; 2], neighbour: Neighbour) {
        let index = neighbour as i16;
        let part = Rect::new(index % 4 * FACE, 4 * ICON + index / 4 * FACE, FACE, FACE);
        self.icons.inspect(|icons| canvas.image(x, y, &icons.part(part)));
    }

    fn draw_item(&self, canvas: &mut Canvas, top: i16, item: Item) {
        let index = item as i16;
        let (part, place) = (
            Rect::new(index % 8 * ICON, index / 8 * ICON, ICON, ICON),
            Rect::new(PANE + 24, top + 4, FACE, FACE),
        );
        canvas.fill(Rect::new(PANE, top - 2, RIGHT - PANE, FACE + 12), [52, 48, 42, 255]);
        self.icons.inspect(|icons| canvas.stretched(place, &icons.part(part), u8::MAX));
        self.draw_item_stats(canvas, top + FACE + 16, item);
    }

    fn draw_choices(&self, canvas: &mut Canvas, choices: &[Choice], top: i16, step: i16) {
        let cursor = usize::from(self.world.state.panel.cursor);
        let about = choices.get(cursor).map_or("", |&choice| self.explain(choice));
        write(canvas, [LEFT, BOTTOM - ROW], about, true);
        let right = match choices.get(cursor) {
            Some(choice) if let Some(item) = choice.item() => {
                self.draw_item(canvas, top, item);
                PANE - 12
            }
            Some(&Choice::Neighbour(neighbour)) => {
                self.draw_face(canvas, [PANE + 24, top], neighbour);
                PANE - 12
            }
            _ => RIGHT,
        };
        let room = ((BOTTOM - top) / step - i16::from(!about.is_empty())).max(1) as usize;
        let first = (cursor + room / 2 + 1).min(choices.len()).saturating_sub(room);
        for (y, (index, &choice)) in
            (top..).step_by(step as usize).zip(choices.iter().enumerate().skip(first).take(room))
        {
            let place = Rect::new(LEFT - 4, y - 2, right - LEFT + 8, step);
            canvas.mark_row(place, index as u8);
            if index == cursor {
                canvas.fill(place, [96, 60, 20, 255]);
            }
            let y = place.y + (step - GLYPH) / 2;
            let [label, detail] = self.describe(choice);
            write(canvas, [LEFT, y], &label, false);
            write(canvas, [right - width_of(&detail), y], &detail, true);
        }
        if choices.len() > room {
            let [start, end] = [first, first + room]
                .map(|row| (row * room * step as usize / choices.len()) as i16);
            canvas.fill(Rect::new(right + 6, top - 2 + start, 2, end - start), AMBER);
        }
    }
}
