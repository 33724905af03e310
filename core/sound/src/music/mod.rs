//! Music, streamed from the game's `music` folder. `docs/play/quake-and-mods.md` is its manual.
//!
//! `stream` reads ahead, `wav`, `mp3` or the platform decodes a block at a time, and `track` brings
//! that to the mixer's rate.
//!
//! Music uses none of the block, and no frame waits for it: if the storage falls behind, the music
//! does. A PSP's hardware decodes 44,100 Hz stereo MP3s. `nanomp3` decodes all others, and takes
//! over a track if the hardware keeps failing.

mod mp3;
mod stream;
mod track;
mod wav;

use temblor_base::{IoError, Name, TrackError, math};
use temblor_console::Console;
use temblor_resources::Assets;
use temblor_storage::{Cause, LoadError, Source};

use crate::OUTPUT_RATE;
use crate::Var;
use track::{Buffers, Search, Track};

/// The kinds of file that are looked for, best first. Only a platform can decode the last two.
const EXTENSIONS: [&[u8]; 4] = [b".mp3", b".wav", b".ogg", b".flac"];

/// The frames of output between tries at a track whose storage has gone away.
const RETRY_LEN: usize = 2 * OUTPUT_RATE as usize;

/// What is to be played next.
#[derive(Clone, Copy)]
struct Request {
    /// The file, with or without its extension.
    name: Name,
    loops: bool,
    /// Whether the player typed the name, and should be told if there is no such file.
    is_typed: bool,
}

/// A file whose header is on its way.
struct Opening {
    name: Name,
    source: Source,
    search: Search,
    loops: bool,
}

struct Playing {
    name: Name,
    source: Source,
    track: Track,
    has_warned: bool,
}

/// The music player. Files are opened and closed in [`Music::mix`] alone.
pub struct Music {
    opening: Option<Opening>,
    playing: Option<Playing>,
    /// Whether what is playing is to end, and what is to follow it.
    is_stopping: bool,
    request: Option<Request>,
    /// A track that the storage has cut off, and the frames until it is tried again.
    interrupted: Option<(Request, usize)>,
    is_paused: bool,
    /// What `music_loop` says.
    loops: bool,
    has_told_to_convert: bool,
    buffers: Buffers,
}

impl Music {
    pub(crate) const fn new() -> Self {
        Self {
            opening: None,
            playing: None,
            is_stopping: false,
            request: None,
            interrupted: None,
            is_paused: false,
            loops: true,
            has_told_to_convert: false,
            buffers: Buffers::new(),
        }
    }

    /// Stops, and forgets what the last game asked for.
    pub(crate) fn reset(&mut self) {
        self.stop();
        (self.loops, self.has_told_to_convert) = (true, false);
    }

    /// Ends the music.
    pub fn stop(&mut self) {
        (self.is_stopping, self.request, self.is_paused) = (true, None, false);
        self.interrupted = None;
    }

    /// Starts what was a track of Quake's CD (`svc_cdtrack`).
    pub fn play_track(&mut self, number: u8) {
        self.play_number(number, self.loops);
    }

    pub(crate) fn play_number(&mut self, number: u8, loops: bool) {
        let digits = [number / 100, number / 10 % 10, number % 10].map(|digit| b'0' + digit);
        self.play(&[b"music/track", &digits[usize::from(number < 100)..]], loops, false);
    }

    fn play(&mut self, name: &[&[u8]], loops: bool, is_typed: bool) {
        self.stop();
        self.request = Name::join(name).map(|name| Request { name, loops, is_typed });
    }

    /// Starts a file of the `music` folder.
    pub(crate) fn play_named(&mut self, name: &[u8]) {
        self.play(&[b"music/", name], self.loops, true);
    }

    pub(crate) fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    pub(crate) fn loops(&self) -> bool {
        self.loops
    }

    pub(crate) fn set_looping(&mut self, loops: bool) {
        self.loops = loops;
        self.request.iter_mut().for_each(|request| request.loops = loops);
        self.interrupted.iter_mut().for_each(|(request, _)| request.loops = loops);
        self.opening.iter_mut().for_each(|opening| opening.loops = loops);
        self.playing.iter_mut().for_each(|playing| playing.track.loops = loops);
    }

    /// Adds the next stretch of music to `frames`. With none, it only opens and reads ahead.
    pub fn mix(&mut self, frames: &mut [[i16; 2]], assets: &mut Assets<'_>, console: &mut Console) {
        if core::mem::take(&mut self.is_stopping) {
            self.close(assets);
        }
        if let Some(request) = self.request.take()
            && let Err(error) = self.open(request, assets, console)
        {
            writeln!(console, "{error}");
        }
        if let Some((request, wait)) = self.interrupted.filter(|_| self.opening.is_none()) {
            let left = wait.checked_sub(frames.len());
            self.interrupted = Some((request, left.unwrap_or(RETRY_LEN)));
            if left.is_none() {
                // The player has been told once.
                self.open(request, assets, console).ok();
            }
        }
        if let Some(opening) = self.opening.take() {
            self.read_header(opening, assets, console);
        }
        let Some(Playing { name, source, track, has_warned }) = &mut self.playing else { return };
        let volume = math::clamp(console.vars.number(Var::BgmVolume), 0.0, 1.0);
        let gain = math::round(volume * 256.0);
        let is_still = self.is_paused || gain == 0 || console.vars.is_on(Var::NoSound);
        let frames = if is_still { &mut [] } else { frames };
        let result = track.add_to(frames, gain, source, &mut self.buffers, assets);
        if let Some(cause) = result.err().or(track.flaw().map(Into::into))
            && !core::mem::replace(has_warned, true)
        {
            writeln!(console, "{}", cause.of(name.as_bytes()));
        }
        if let Err(Cause::Io(IoError::Failed | IoError::NotFound)) = result {
            let request = Request { name: *name, loops: track.loops, is_typed: false };
            self.interrupted = Some((request, RETRY_LEN));
        }
        if result.is_err() || track.has_ended() {
            self.close(assets);
        }
    }

    fn close(&mut self, assets: &mut Assets<'_>) {
        let opening = self.opening.take().map(|opening| opening.source);
        if let Some(source) = self.playing.take().map(|playing| playing.source).or(opening) {
            source.close(assets.platform);
        }
    }

    fn open(
        &mut self,
        request: Request,
        assets: &mut Assets<'_>,
        console: &mut Console,
    ) -> Result<(), LoadError> {
        let Some((name, source)) = find(&request.name, assets)? else {
            if request.is_typed {
                writeln!(console, "There is no music called {}.", request.name);
            }
            return Ok(());
        };
        let (loops, search) = (request.loops, Search::START);
        if !is_for_platform(&name) {
            self.opening = Some(Opening { name, source, search, loops });
            return Ok(());
        }
        match assets.platform.open_track(source.file, source.start..source.start + source.size()) {
            Ok(rate) => {
                let track = Track::of_platform(rate, loops);
                (self.playing, self.interrupted) =
                    (Some(Playing { name, source, track, has_warned: false }), None);
            }
            Err(TrackError::NoDecoder) => {
                source.close(assets.platform);
                if !core::mem::replace(&mut self.has_told_to_convert, true) || request.is_typed {
                    writeln!(
                        console,
                        "To hear {name}, run \"temblor music DIR\" on the game's folder."
                    );
                }
            }
            Err(error) => {
                source.close(assets.platform);
                return Err(track::cause_of(error).of(name.as_bytes()));
            }
        }
        Ok(())
    }

    fn read_header(
        &mut self,
        mut opening: Opening,
        assets: &mut Assets<'_>,
        console: &mut Console,
    ) {
        let Opening { name, loops, .. } = opening;
        let file = (&opening.source, &mut opening.search);
        match Track::open(&name, file, &mut self.buffers, assets, console) {
            Ok(mut track) => {
                (track.loops, self.interrupted) = (loops, None);
                self.playing =
                    Some(Playing { name, source: opening.source, track, has_warned: false });
            }
            Err(Cause::Pending) => self.opening = Some(opening),
            Err(cause) => {
                opening.source.close(assets.platform);
                if self.interrupted.is_none() {
                    writeln!(console, "{}", cause.of(name.as_bytes()));
                }
            }
        }
    }
}

/// Opens a track's file. A mod's comes before `id1`'s, whatever their kinds.
fn find(name: &Name, assets: &mut Assets<'_>) -> Result<Option<(Name, Source)>, LoadError> {
    let bytes = name.as_bytes();
    let named = EXTENSIONS.into_iter().find(|extension| has_extension(name, extension));
    let stem = &bytes[..bytes.len() - named.map_or(0, |extension| extension.len())];
    // The name of such a file also stands for what it was converted to.
    let is_meant = |&kind: &&[u8]| named.is_none_or(|it| it == kind) || is_for_platform(name);
    let kinds = EXTENSIONS.into_iter().filter(is_meant);
    let names: heapless::Vec<_, 4> = kinds.filter_map(|kind| Name::join(&[stem, kind])).collect();
    assets.files().open_any(&names)
}

fn is_for_platform(name: &Name) -> bool {
    EXTENSIONS[2..].iter().any(|extension| has_extension(name, extension))
}

fn has_extension(name: &Name, extension: &[u8]) -> bool {
    let start = name.as_bytes().len().saturating_sub(extension.len());
    name.as_bytes()[start..].eq_ignore_ascii_case(extension)
}
