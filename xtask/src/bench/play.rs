//! What every scene of live play is held to on the device model: with music, at 333 and at 222 MHz.

use anyhow::{Context, Result, ensure};
use temblor_device::Flip;
use temblor_tests::{Outcome, TestDir};

use super::Psps;
use super::psps::{FRAME_RATE, cpu_p99, dear_ge_row, times};
use super::table::Row;

/// Half a second at 44,100 Hz in stereo, which the Media Engine decodes.
const TONES: &[u8] = include_bytes!("../../../core/sound/tests/tones/stereo.mp3");
/// Its tag, and the frame that says how long it is.
const TONES_HEADER_LEN: usize = 102 + 417;
const MP3_FRAME_RATE: f64 = 44_100.0 / 1152.0;
/// Quake's CD ends with this track.
const LAST_TRACK: u32 = 11;

/// Gives a game half a minute for each track, which is long enough to be read from the stick in play.
pub(super) fn add_music(test_dir: &TestDir, game: &str) {
    let track = TONES[TONES_HEADER_LEN..].repeat(60);
    for number in 0..=LAST_TRACK {
        test_dir.write(&format!("{game}/music/track{number:02}.mp3"), &track);
    }
}

/// Judges a modelled run at full speed, and makes and judges the same at 222 MHz.
pub(super) fn judge(
    psps: &Psps,
    test_dir: &TestDir,
    scene: &str,
    arguments: &str,
    fast: &Outcome,
) -> Result<[Row; 5]> {
    let slow = psps.run_modelled(test_dir, &format!("+sys_clock 222 {arguments}"))?;
    for (run, mhz) in [(fast, 333), (&slow, 222)] {
        ensure!(run.record.clock_mhz == mhz, "{scene} did not run at {mhz} MHz");
    }
    let music = music_share(fast)?.min(music_share(&slow)?);
    let [on_time, torn] = shares(timed_flips(&slow)?);
    println!("{:19} 222 MHz  {} | {on_time:.1}% on time, {torn:.1}% torn", "", times(&slow));
    let name = |what| format!("{scene}: {what}");
    Ok([
        Row::at_most(name("CPU p99, modelled"), 8.0, cpu_p99(fast), "ms"),
        Row::at_most(name("slowest frame, modelled"), 16.7, fast.report().frame_ms.max, "ms"),
        dear_ge_row(scene, fast),
        Row::at_least(name("on time at 222 MHz"), 99.0, on_time, "%"),
        // Opening a track may take a few of the first frames.
        Row::at_least(name("time with music"), 90.0, music, "%"),
    ])
}

/// The pictures of the frames that the report times. The last is shown on leaving, out of step.
fn timed_flips(run: &Outcome) -> Result<&[Flip]> {
    let flips = &run.record.flips;
    let first = flips.len().checked_sub(run.report().frames as usize);
    let timed = first.and_then(|first| flips.get(first..flips.len().checked_sub(1)?));
    timed.filter(|timed| !timed.is_empty()).context("frames were timed that were never shown")
}

/// The percentage of the timed frames for which music was decoded.
fn music_share(run: &Outcome) -> Result<f64> {
    let flips = timed_flips(run)?;
    let frames = flips[0].frame..flips[flips.len() - 1].frame;
    let decoded = run.record.mp3_frames.iter().filter(|frame| frames.contains(frame)).count();
    Ok(100.0 * decoded as f64 / (MP3_FRAME_RATE * frames.len() as f64 / FRAME_RATE))
}

/// Of the screen's frames from the first picture to the last: the percentage that got a new one, and
/// the percentage that got one partway down.
fn shares(flips: &[Flip]) -> [f64; 2] {
    let count = f64::from(flips[flips.len() - 1].frame - flips[0].frame + 1);
    let frames = flips.chunk_by(|a, b| a.frame == b.frame);
    let torn = frames.clone().filter(|flips| flips.iter().any(|flip| flip.is_torn));
    [frames.count(), torn.count()].map(|some| 100.0 * some as f64 / count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_pictures_in_one_of_the_screens_frames_do_not_make_up_for_none_in_another() {
        let flips = [(10, false), (11, false), (13, false), (13, true), (14, false)];
        assert_eq!(shares(&flips.map(|(frame, is_torn)| Flip { frame, is_torn })), [80.0, 20.0]);
    }
}
