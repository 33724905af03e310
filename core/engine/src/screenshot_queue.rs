//! The `screenshot` command. The CPU may read a frame only once the GE has finished it, which is two
//! steps after the one that made it.

use temblor_base::{GamePath, IoError, Name, Path, Platform, Printable};
use temblor_console::Console;
use temblor_games::{starts_with, stem};
use temblor_ui::message;

use crate::machine::{Machine, Picture};
use crate::screenshot::{self, Shot};

const PREFIX: &str = "temblor";

pub(crate) struct ScreenshotQueue {
    /// The game that wants a picture of the next frame.
    wanted: Option<Name>,
    /// The same for the last two steps, older first, each with its frame.
    in_flight: [Option<(Name, Picture)>; 2],
}

impl ScreenshotQueue {
    pub(crate) const fn new() -> Self {
        Self { wanted: None, in_flight: [None; 2] }
    }

    pub(crate) fn request(&mut self, game: Name) {
        self.wanted = Some(game);
    }

    /// Takes note of the frame that this step has made.
    pub(crate) fn note_frame(&mut self, picture: Option<Picture>) {
        if let Some(picture) = picture
            && let Some(game) = self.wanted.take()
        {
            self.in_flight[1] = Some((game, picture));
        }
    }

    /// Starts a step, and writes the picture that is ready, if one is.
    pub(crate) fn advance(&mut self, machine: &mut Machine<'_>, console: &mut Console) {
        let [ready, drawing] = self.in_flight;
        self.in_flight = [drawing, None];
        if let Some((game, picture)) = ready {
            write(game, Shot::Picture(picture), machine, console);
        }
    }

    /// Whether one is wanted of the frame that the last step has made.
    pub(crate) fn wants_last_frame(&self) -> bool {
        self.in_flight[1].is_some()
    }

    /// Writes that from the pixels that a platform has drawn. If no frame follows, they serve for the next too.
    pub(crate) fn take_pixels(
        &mut self,
        shot: Shot<'_>,
        is_last: bool,
        machine: &mut Machine<'_>,
        console: &mut Console,
    ) {
        let due = self.in_flight[1].take().map(|(game, _)| game);
        for game in due.into_iter().chain(self.wanted.take_if(|_| is_last)) {
            write(game, shot, machine, console);
        }
    }

    /// Writes all that are due, once the GE has finished. `last` is the run's last frame.
    pub(crate) fn finish(
        &mut self,
        last: Option<Picture>,
        machine: &mut Machine<'_>,
        console: &mut Console,
    ) {
        self.advance(machine, console);
        self.note_frame(last);
        (0..self.in_flight.len()).for_each(|_| self.advance(machine, console));
    }
}

fn write(game: Name, shot: Shot<'_>, machine: &mut Machine<'_>, console: &mut Console) {
    let name = match first_free_number(machine.platform, game) {
        Ok(number) => message(format_args!("{PREFIX}{number:04}.png")),
        // Any name might be that of an earlier one.
        Err(error) => return writeln!(console, "No screenshot: {game} {error}."),
    };
    let path = GamePath::new(game, &[name.as_bytes()]);
    match screenshot::write(machine, Path::Data(&path), shot) {
        Ok(()) => writeln!(console, "Wrote {}", Printable(&path)),
        Err(error) => writeln!(console, "{} {error}.", Printable(&path)),
    }
}

/// The number after the highest that a game's screenshots have.
fn first_free_number(platform: &mut dyn Platform, game: Name) -> Result<u64, IoError> {
    let number_of = |name: &[u8]| {
        let stem = stem(name, b".png").filter(|stem| starts_with(stem, PREFIX.as_bytes()))?;
        core::str::from_utf8(&stem[PREFIX.len()..]).ok()?.parse::<u32>().ok()
    };
    let mut free = 0;
    let mut visit = |name: &[u8], _| {
        free = number_of(name).map_or(free, |number| free.max(u64::from(number) + 1))
    };
    match platform.list(game.as_bytes(), &mut visit) {
        Ok(()) | Err(IoError::NotFound) => Ok(free),
        Err(error) => Err(error),
    }
}
