//! The console commands that act on a game in progress.

use temblor_console::{Command, Console, Row, commands};

use crate::generate::{ANOMALIES, FIRST_ANOMALY, FLOORS};
use crate::place::CellAt;
use crate::play::Page;
use crate::story::CHAPTERS;
use crate::world::World;

/// What carries out one of Tower's commands, through [`Tower::command`](crate::Tower::command). It
/// gives `None` if the arguments make no sense.
#[derive(Clone, Copy)]
pub struct Handler(fn(&mut World, &Command, &mut Console) -> Option<()>);

/// Tower's own commands.
pub const COMMANDS: &[Row<Handler>] = commands! {
    "tower_floor NUMBER" Config "Goes to a floor of Tower" => Handler(World::go_to_floor),
    "tower_chapter NUMBER [BEAT]" Config "Goes to a chapter of Tower's story, from 1 to 7" => Handler(World::go_to_chapter),
    "tower_anomaly NUMBER" Config "Goes to one of Tower's anomalies, from 1 to 7" => Handler(World::go_to_anomaly),
    "tower_shift [SECONDS]" Config "Sounds the siren, for a Shift of from 20 to 300 seconds"
        => Handler(World::force_shift),
    "tower_crowd ACTORS" Config "Brings people from other floors until so many are alive on this one"
        => Handler(|world, command, _| number(command, 1).map(|count| world.migration().crowd(count.max(0) as usize))),
    "tower_goto X Y [BEARING]" Config "Moves the player to a cell, or to the nearest that is open"
        => Handler(World::go_to_cell),
    "tower_status" Config "Prints where the player is, and all that the screen says"
        => Handler(|world, _, console| {
            world.hud(None).print_status(console);
            Some(())
        }),
    "tower_bag" Config "Opens or closes the bag" => Handler(|world, _, _| world.toggle_page(Page::Bag)),
    "tower_map" Config "Opens or closes the map" => Handler(|world, _, _| world.toggle_page(Page::Map)),
};

/// A word as a whole number of any size, which a float would round.
pub fn whole_number(word: &[u8]) -> Option<i64> {
    str::from_utf8(word).ok()?.parse().ok()
}

fn number(command: &Command, word: usize) -> Option<i32> {
    whole_number(command.word(word))
        .map(|number| number.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
}

impl World {
    /// Runs one of [`COMMANDS`], or `god`, whose row is the server's.
    pub(crate) fn obey(&mut self, command: &Command, console: &mut Console) {
        if let Some(row) = Row::find(COMMANDS, command.name()) {
            if row.handler.0(self, command, console).is_none() {
                writeln!(console, "Usage: {}", row.usage);
            }
        } else if command.is("god") {
            let is_god = number(command, 1).map_or(self.state.player.is_god == 0, |it| it != 0);
            self.state.player.is_god = is_god.into();
            writeln!(console, "godmode {}", if is_god { "ON" } else { "OFF" });
        }
    }

    fn go_to_floor(&mut self, command: &Command, console: &mut Console) -> Option<()> {
        let wanted = whole_number(command.word(1))?;
        let floor = wanted.rem_euclid(FLOORS.into());
        if floor != wanted {
            writeln!(console, "The {FLOORS} floors are a ring, so that is floor {floor}.");
        }
        self.state.departure = floor as u32 + 1;
        Some(())
    }

    fn force_shift(&mut self, command: &Command, console: &mut Console) -> Option<()> {
        let seconds = if command.word_count() > 1 { Some(number(command, 1)?) } else { None };
        if !self.state.sound_siren(
            &self.floor,
            &self.actors,
            seconds.map(|seconds| seconds.max(0) as u32),
        ) {
            writeln!(console, "A Shift is under way already.");
        }
        Some(())
    }

    fn go_to_cell(&mut self, command: &Command, _: &mut Console) -> Option<()> {
        let at = CellAt::new(number(command, 1)?, number(command, 2)?);
        let is_wall = self.floor.cell(at).is_wall();
        let at = if is_wall { self.floor.nearest_opening(at) } else { at.centre() };
        self.actors.put(crate::actors::ActorId::PLAYER, at);
        let player = &mut self.state.player;
        player.arrive(number(command, 3).map_or(player.bearing, |bearing| (bearing % 360) as f32));
        Some(())
    }

    fn toggle_page(&mut self, page: Page) -> Option<()> {
        self.toggle(page);
        Some(())
    }

    /// Goes to the start of a chapter or to one of its beats, and to the floor that that is on.
    fn go_to_chapter(&mut self, command: &Command, _: &mut Console) -> Option<()> {
        let chapter = usize::try_from(number(command, 1)?).ok().filter(|&it| it > 0)?;
        let index =
            if command.word_count() > 2 { usize::try_from(number(command, 2)?).ok()? } else { 0 };
        let beat = CHAPTERS.get(chapter)?.beats.get(index)?;
        self.quests().drop_contract();
        self.state.story.go_to(chapter as u8, index as u8);
        self.state.departure = self.guide().floor_of_beat(beat) + 1;
        Some(())
    }

    fn go_to_anomaly(&mut self, command: &Command, _: &mut Console) -> Option<()> {
        let index =
            u32::try_from(number(command, 1)?).ok().filter(|it| (1..=ANOMALIES).contains(it))?;
        self.state.departure = FIRST_ANOMALY + index;
        Some(())
    }
}
