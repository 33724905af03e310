//! `temblor music`: turns Ogg Vorbis and FLAC tracks into WAVs, which a PSP plays.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};
use temblor_host::Track;

use crate::tool::{Arguments, Tool, complain, printable, replace, say};

const USAGE: &str = "Usage: temblor music DIR\n\n\
    Writes a WAV beside each Ogg or FLAC file in DIR/music, or in the music folder of each game in DIR.";

/// Does what the arguments after `music` ask, and returns the exit status.
pub(crate) fn run(arguments: &[&OsStr]) -> u8 {
    let tool = Tool { name: "music", usage: USAGE, flags: &[], settings: &[] };
    tool.run(arguments, |arguments| parse(arguments).map(convert_all))
}

fn parse(arguments: &Arguments) -> Result<&Path> {
    let [folder] = arguments.words()[..] else { bail!("music takes one folder.") };
    Ok(Path::new(folder))
}

fn convert_all(folder: &Path) -> Result<()> {
    let tracks = find_tracks(folder)?;
    let name = folder.display();
    ensure!(
        !tracks.is_empty(),
        "There is no .ogg or .flac file in {name}/music, or in that of a game there."
    );
    let mut failures = 0;
    for (number, track) in (1..).zip(&tracks) {
        // Progress that nobody reads is no reason to stop.
        let name = printable(track.as_os_str().as_encoded_bytes());
        let begun = write!(io::stdout(), "[{number}/{}] {name}: ", tracks.len());
        begun.and_then(|()| io::stdout().flush()).ok();
        match convert(track) {
            Ok(outcome) => say(outcome),
            Err(error) => {
                say("failed");
                complain(format_args!("{}: {error:#}.", track.display()));
                failures += 1;
            }
        }
    }
    ensure!(failures == 0, "{failures} of {} tracks could not be converted.", tracks.len());
    Ok(())
}

/// The Ogg and FLAC files of a music folder, of a game's, or of those of every game in a folder.
fn find_tracks(folder: &Path) -> Result<Vec<PathBuf>> {
    let inside = entries(folder).with_context(|| format!("{} cannot be read", folder.display()))?;
    // Not all that is beside a game is a folder, or the player's to look in.
    let deeper: Vec<_> = inside.iter().flat_map(|game| entries(game).unwrap_or_default()).collect();
    let itself = std::path::absolute(folder)?;
    let mut tracks = Vec::new();
    for music in [itself].iter().chain(&inside).chain(&deeper).filter(|path| path.is_dir()) {
        if music.file_name().is_some_and(|name| name.eq_ignore_ascii_case("music")) {
            let files =
                entries(music).with_context(|| format!("{} cannot be read", music.display()));
            tracks
                .extend(files?.into_iter().filter(|file| is_a(file, "ogg") || is_a(file, "flac")));
        }
    }
    Ok(tracks)
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn is_a(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Converts a track unless it can be played already, and says which.
fn convert(track: &Path) -> Result<String> {
    let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
    let stem = |path: &Path| path.file_stem().map(|stem| stem.to_ascii_lowercase());
    let is_twin =
        |file: &PathBuf| stem(file) == stem(track) && (is_a(file, "wav") || is_a(file, "mp3"));
    if let Some(twin) = entries(track.parent().unwrap_or(track))?.into_iter().find(is_twin) {
        return Ok(format!("{} is there already", name(&twin)));
    }
    let input = fs::read(track).context("it cannot be read")?;
    let wav = track.with_extension("wav");
    let seconds = replace(&wav, |file| transcode(input, BufWriter::new(file)))?;
    Ok(format!("wrote {} ({}:{:02})", name(&wav), seconds / 60, seconds % 60))
}

/// Returns the track's length in seconds.
pub(crate) fn transcode(input: Vec<u8>, output: impl Write + Seek) -> Result<u32> {
    const UNWRITTEN: &str = "its WAV cannot be written";
    let damaged = |_| anyhow!("it is damaged, or is neither Ogg Vorbis nor FLAC. Copy it again");
    let mut track = Track::new(input).map_err(damaged)?;
    let channels = if track.is_mono { 1 } else { 2 };
    let spec = WavSpec {
        channels,
        sample_rate: track.rate,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let (mut writer, mut block) =
        (WavWriter::new(output, spec).context(UNWRITTEN)?, [[0; 2]; 1024]);
    while let len @ 1.. = track.decode(&mut block).map_err(damaged)? {
        ensure!(writer.len() < 1 << 29, "its WAV would be over a gibibyte");
        let mut samples = block[..len].iter().flat_map(|pair| &pair[..channels.into()]);
        samples.try_for_each(|&sample| writer.write_sample(sample)).context(UNWRITTEN)?;
    }
    ensure!(writer.duration() > 0, "it is damaged, and has no sound. Copy it again");
    let seconds = writer.duration() / spec.sample_rate;
    writer.finalize().context(UNWRITTEN)?;
    Ok(seconds)
}
