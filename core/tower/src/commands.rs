//! The console commands that act on a game in progress.

use temblor_base::{Printable, math};
use temblor_console::{Command, Console, Row, commands};

use crate::generate::FLOORS;
use crate::place::{CellAt, length};
use crate::play::Page;
use crate::world::World;

/// What carries out one of Tower's commands, through [`Tower::command`](crate::Tower::command). It
/// gives `None` if the arguments make no sense.
#[derive(Clone, Copy)]
pub struct Handler(fn(&mut World, &Command, &mut Console) -> Option<()>);

/// Tower's own commands.
pub const COMMANDS: &[Row<Handler>] = commands! {
    "tower_floor NUMBER" Config "Goes to a floor of Tower" => Handler(World::go_to_floor),
    "tower_shift [SECONDS]" Config "Sounds the siren, for a Shift of from 20 to 300 seconds"
        => Handler(World::force_shift),
    "tower_crowd ACTORS" Config "Brings people from other floors until so many are alive on this one"
        => Handler(|world, command, _| number(command, 1).map(|count| world.migration().crowd(count.max(0) as usize))),
    "tower_goto X Y [BEARING]" Config "Moves the player to a cell, or to the nearest that is open"
        => Handler(World::go_to_cell),
    "tower_status" Config "Shows where the player is, and the way that the compass points"
        => Handler(|world, _, console| {
            world.print_status(console);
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

    fn print_status(&self, console: &mut Console) {
        let (player, at, record) =
            (&self.state.player, self.actors.player_at(), &self.floor.record);
        let ([x, y], bearing) = (at.cell().xy(), math::round(player.bearing));
        writeln!(
            console,
            "seed {} floor {} cell {x} {y} bearing {bearing} health {}",
            record.seed, record.number, player.health
        );
        writeln!(console, "task: {}", self.guide().objective());
        if let Some(way) = self.guide().waypoint().map(|next| at.to(next)) {
            let turn =
                math::round(math::wrap_degrees(math::atan2(way[1], way[0]) - player.bearing));
            writeln!(console, "compass: {turn} degrees {} cm", math::round(200.0 * length(way)));
        }
        match self.reach().target() {
            _ if self.state.panel.is_open() => writeln!(
                console,
                "panel: {:?} {}",
                self.state.panel.page(),
                Printable(
                    self.state
                        .panel
                        .words()
                        .split(|&code| code == b'\n')
                        .next()
                        .unwrap_or_default()
                )
            ),
            Some(target) => writeln!(console, "use: {}", self.reach().prompt(target)),
            None => {}
        }
    }
}
