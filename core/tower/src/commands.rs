//! The console commands that act on a game in progress.

use temblor_base::{Printable, math};
use temblor_console::{Command, Console};

use crate::generate::FLOORS;
use crate::place::{CellAt, length};
use crate::play::Page;
use crate::world::World;

/// How each is typed, and what it does.
pub const COMMANDS: &[(&str, &str)] = &[
    ("tower_floor NUMBER", "Goes to a floor of Tower"),
    ("tower_shift [SECONDS]", "Sounds the siren, for a Shift of from 20 to 300 seconds"),
    ("tower_crowd ACTORS", "Brings people from other floors until so many are alive on this one"),
    ("tower_goto X Y [BEARING]", "Moves the player to a cell, or to the nearest that is open"),
    ("tower_status", "Shows where the player is, and the way that the compass points"),
    ("tower_bag", "Opens or closes the bag"),
    ("tower_map", "Opens or closes the map"),
];

/// A word as a whole number of any size, which a float would round.
pub fn whole_number(word: &[u8]) -> Option<i64> {
    str::from_utf8(word).ok()?.parse().ok()
}

impl World {
    /// Runs one of [`COMMANDS`], or `god`.
    pub(crate) fn obey(&mut self, command: &Command, console: &mut Console) {
        let number = |word: usize| {
            whole_number(command.word(word))
                .map(|number| number.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
        };
        let mut name: heapless::Vec<u8, 16> = command.name().iter().copied().take(16).collect();
        name.make_ascii_lowercase();
        match (&name[..], number(1), number(2)) {
            (b"tower_floor", ..) if let Some(wanted) = whole_number(command.word(1)) => {
                let floor = wanted.rem_euclid(FLOORS.into());
                if floor != wanted {
                    writeln!(console, "The {FLOORS} floors are a ring, so that is floor {floor}.");
                }
                self.state.departure = floor as u32 + 1
            }
            (b"tower_shift", seconds, _) if seconds.is_some() || command.word_count() == 1 => {
                if !self.sound_siren(seconds.map(|seconds| seconds.max(0) as u32)) {
                    writeln!(console, "A Shift is under way already.");
                }
            }
            (b"tower_crowd", Some(count), _) => self.crowd(count.max(0) as usize),
            (b"tower_goto", Some(x), Some(y)) => {
                let at = CellAt::new(x, y);
                let at = if self.floor.cell(at).is_wall() {
                    self.floor.nearest_opening(at)
                } else {
                    at.centre()
                };
                self.actors.put(crate::actors::ActorId::PLAYER, at);
                self.state.player.arrive(
                    number(3).map_or(self.state.player.bearing, |bearing| (bearing % 360) as f32),
                );
            }
            (b"tower_status", ..) => self.print_status(console),
            (b"tower_bag", ..) => self.toggle(Page::Bag),
            (b"tower_map", ..) => self.toggle(Page::Map),
            (b"god", wanted, _) => {
                let is_god = wanted.map_or(self.state.player.is_god == 0, |wanted| wanted != 0);
                self.state.player.is_god = is_god.into();
                writeln!(console, "godmode {}", if is_god { "ON" } else { "OFF" });
            }
            _ => {
                let usage = COMMANDS.iter().find(|(usage, _)| usage.as_bytes().starts_with(&name));
                writeln!(console, "Usage: {}", usage.map_or("", |(usage, _)| usage));
            }
        }
    }

    fn print_status(&self, console: &mut Console) {
        let (player, at, record) = (&self.state.player, self.player_at(), &self.floor.record);
        let ([x, y], bearing) = (at.cell().xy(), math::round(player.bearing));
        writeln!(
            console,
            "seed {} floor {} cell {x} {y} bearing {bearing} health {}",
            record.seed, record.number, player.health
        );
        writeln!(console, "task: {}", self.objective());
        if let Some(way) = self.waypoint().map(|next| at.to(next)) {
            let turn =
                math::round(math::wrap_degrees(math::atan2(way[1], way[0]) - player.bearing));
            writeln!(console, "compass: {turn} degrees {} cm", math::round(200.0 * length(way)));
        }
        match self.target() {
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
            Some(target) => writeln!(console, "use: {}", self.prompt(target)),
            None => {}
        }
    }
}
