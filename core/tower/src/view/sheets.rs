//! The pages that are mostly figures: an item's, the player's status, an obituary and an epilogue.

use core::fmt::Display;

use temblor_render::{Canvas, GLYPH, Rect};

use super::hud::{AMBER, ROW, gauge, width_of, write};
use super::pages::{LEFT, PANE, RIGHT, mood};
use crate::generate::FloorLabel;
use crate::people::{FACTIONS, Faction, Neighbour};
use crate::play::{Item, Use, line};
use crate::script::key;
use crate::story::LONE_ENDING;
use crate::systems::Hud;
use crate::world::SECOND;

/// Writes lines one under another.
struct Sheet<'a> {
    canvas: &'a mut Canvas,
    y: i16,
}

impl Sheet<'_> {
    #[inline(never)]
    fn add(&mut self, text: &dyn Display, is_gold: bool) {
        write(self.canvas, [LEFT, self.y], &line(text), is_gold);
        self.y += ROW + 2;
    }
}

fn repute(karma: i32) -> &'static str {
    match karma {
        ..=-40 => "feared",
        -39..=-10 => "talked about",
        -9..10 => "hardly noticed",
        10..40 => "well spoken of",
        _ => "loved",
    }
}

impl Hud<'_> {
    pub(super) fn draw_item_stats(&self, canvas: &mut Canvas, mut y: i16, item: Item) {
        let (state, row) = (&self.world.state, item.row());
        let mut figure = |name: &str, value: u32| {
            if value > 0 {
                let value = line(value);
                write(canvas, [PANE, y], name, false);
                write(canvas, [RIGHT - width_of(&value), y], &value, true);
                y += ROW;
            }
        };
        match &row.usage {
            Use::Wield(weapon) => {
                figure("Harm", u32::from(state.damage_of(weapon)) * u32::from(weapon.pellets));
                figure("Per minute", 60 * SECOND / u32::from(weapon.blow.ticks));
                figure("Reach, m", (2.0 * weapon.blow.reach + 0.5) as u32);
                figure(
                    "Shots",
                    weapon
                        .ammunition
                        .filter(|&it| it != item)
                        .map_or(0, |it| state.player.count(it).into()),
                );
            }
            Use::Consume(relief, health) => {
                ["Food %", "Water %", "Sleep %"]
                    .into_iter()
                    .zip(relief)
                    .for_each(|(name, &part)| figure(name, part.into()));
                figure("Health", (*health).into());
            }
            Use::Armour(percent) => figure("Stops %", (*percent).into()),
            Use::None | Use::Carry => {}
        }
        figure("Worth", row.price.into());
        figure("You have", state.player.count(item).into());
    }

    /// Like the obituary and the epilogue, it returns the row of the screen that comes after it.
    pub(super) fn draw_status(&self, canvas: &mut Canvas, y: i16) -> i16 {
        let (state, record, guide) =
            (&self.world.state, &self.world.floor.record, self.world.guide());
        let (player, chapter, mut sheet) = (&state.player, state.chapter(), Sheet { canvas, y });
        sheet.add(
            &format_args!(
                "Chapter {chapter}: {}",
                self.world.script.line(key!("chapters"), chapter.into())
            ),
            false,
        );
        sheet.add(&guide.objective(), true);
        let (label, people) = (FloorLabel(record.number), state.residents_of(record.number));
        sheet.add(
            &format_args!("Floor {label}: {}. {people} live here.", self.world.floor.kind().name),
            false,
        );
        sheet.add(
            &format_args!(
                "Health {} of {}. Armour {}%. Seed {}.",
                player.health,
                state.full_health(),
                state.armour(),
                record.seed
            ),
            false,
        );
        sheet.add(
            &format_args!(
                "Karma {}: {}. Score {}.",
                state.karma(),
                repute(state.karma()),
                guide.score()
            ),
            false,
        );
        gauge(
            sheet.canvas,
            Rect::new(RIGHT - 120, sheet.y + 2, 120, 4),
            [player.experience, player.next_level()],
            AMBER,
        );
        sheet.add(
            &format_args!(
                "Level {}. Experience {} of {}.",
                player.level,
                player.experience,
                player.next_level()
            ),
            false,
        );
        sheet.y += 6;
        let factions = (0..FACTIONS.len() as u8).map(Faction);
        for faction in factions.clone() {
            let [red, green, blue] = faction.row().colour;
            sheet.canvas.fill(Rect::new(LEFT, sheet.y, GLYPH, GLYPH), [red, green, blue, 255]);
            let mut text = line(format_args!(
                "  {:8} {:9}",
                faction.row().name,
                mood(state.regard_of(faction))
            ));
            for (count, enemy) in factions
                .clone()
                .filter(|&other| state.relations.are_hostile(faction, other))
                .enumerate()
            {
                text.push_str(if count == 0 { "at war with " } else { ", " })
                    .and_then(|()| text.push_str(enemy.row().name))
                    .ok();
            }
            sheet.add(&text, false);
        }
        sheet.y + 8
    }

    fn add_record(&self, sheet: &mut Sheet<'_>) {
        let (state, life) = (&self.world.state, &self.world.state.life);
        let minutes = state.tick / SECOND / 60;
        sheet.y += 6;
        sheet.add(
            &format_args!(
                "{} h {} min. Chapter {}. Level {}. Karma {}.",
                minutes / 60,
                minutes % 60,
                state.chapter(),
                state.player.level,
                state.karma()
            ),
            false,
        );
        sheet.add(
            &format_args!(
                "Contracts {}. Monsters {}. Rescues {}. Friends {}.",
                life.contracts,
                life.kills,
                life.rescued,
                self.world.guide().friends()
            ),
            false,
        );
        sheet.add(&format_args!("Score: {}", self.world.guide().score()), true);
        sheet.y += 10;
    }

    pub(super) fn draw_obituary(&self, canvas: &mut Canvas, y: i16) -> i16 {
        let (guide, state, mut sheet) =
            (self.world.guide(), &self.world.state, Sheet { canvas, y: y + 6 });
        let person = guide.player_identity();
        sheet.add(&format_args!("{}, {}, of the home landing,", person.name, person.age), false);
        sheet.add(
            &format_args!(
                "{} on floor {}.",
                guide.cause_of_death(),
                FloorLabel(self.world.floor.record.number)
            ),
            false,
        );
        sheet.add(&format_args!("The deceased was {}.", repute(state.karma())), false);
        sheet.add(&self.world.script.any(key!("epitaphs"), 0, state.player.experience), false);
        self.add_record(&mut sheet);
        sheet.y
    }

    pub(super) fn draw_epilogue(&self, canvas: &mut Canvas, y: i16) -> i16 {
        let mut sheet = Sheet { canvas, y };
        for it in Neighbour::all() {
            let (key, line) = match self.world.guide().is_friend(it) {
                true if self.world.state.story.ending == LONE_ENDING => (key!("left"), it as usize),
                true => (it.row().key, 1),
                false => (it.row().key, if self.world.census.is_alive(it) { 2 } else { 3 }),
            };
            sheet.add(&self.world.script.line(key, line), false);
        }
        self.add_record(&mut sheet);
        sheet.y
    }
}
