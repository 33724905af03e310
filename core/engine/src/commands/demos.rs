//! The commands that play, time and record demos.

use temblor_base::{Name, Path, Platform};
use temblor_client::{Feed, Host};
use temblor_console::Command;

use super::{levels, needs_player, saves};
use crate::backups;
use crate::benchmark::Benchmark;
use crate::director::Director;
use crate::recording::{self, Unfinished};
use crate::saves::{Checkpoints, DEMO, consent};
use crate::session::Outcome;
use crate::startup::LastRequest;

pub(super) fn play(director: &mut Director, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
    if director.startup.has_other_goal() || !needs_player(director, host, command) {
        Ok(())
    } else {
        begin(director, host, command.word(1), Feed::Demo)
    }
}

pub(super) fn time(director: &mut Director, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
    if needs_player(director, host, command) {
        begin(director, host, command.word(1), Feed::Timedemo)
    } else {
        Ok(())
    }
}

fn begin(director: &mut Director, host: &mut Host<'_, '_>, name: &[u8], feed: Feed) -> Outcome {
    director.take_over();
    if let Err(error) = director.play.check_demo(host, name) {
        director.complain(error, host);
    } else if director.leave_game(host) {
        director.stop_hosting(&mut host.console.vars);
        director.play.begin_demo(host, name, feed)?;
        if feed == Feed::Timedemo {
            director.run.begin_timedemo();
        }
    }
    Ok(())
}

pub(super) fn stop(director: &mut Director, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
    if director.play.is_demo() { levels::disconnect(director, host, command) } else { Ok(()) }
}

/// The demos play behind a menu that is open.
pub(super) fn start_playlist(
    director: &mut Director,
    host: &mut Host<'_, '_>,
    command: &Command,
) -> Outcome {
    let Director { playlist, play, startup, .. } = director;
    playlist.set(command.words_from(1));
    if play.is_idle()
        && startup.last_request != LastRequest::Failed
        && !play.quake.server.is_dedicated()
    {
        startup.last_request = LastRequest::Begun;
        playlist.play_next(play, host);
    }
    Ok(())
}

pub(super) fn resume_playlist(
    director: &mut Director,
    host: &mut Host<'_, '_>,
    command: &Command,
) -> Outcome {
    if needs_player(director, host, command) && director.leave_game(host) {
        director.take_over();
        director.playlist.play_next(&mut director.play, host);
    }
    Ok(())
}

/// Also how a benchmark goes on in the next game.
pub(super) fn benchmark(
    director: &mut Director,
    host: &mut Host<'_, '_>,
    command: &Command,
) -> Outcome {
    if !needs_player(director, host, command) || !director.leave_game(host) {
        return Ok(());
    }
    director.stop_hosting(&mut host.console.vars);
    director.take_over();
    director.play.stop(host);
    director.benchmark.get_or_insert_with(|| Benchmark::new(command.word(1) == b"all"));
    director.advance_benchmark(host, Ok(()));
    Ok(())
}

pub(super) fn record(
    director: &mut Director,
    host: &mut Host<'_, '_>,
    command: &Command,
) -> Outcome {
    if !needs_player(director, host, command) || !consent(host.console, command) {
        return Ok(());
    }
    let command = &Checkpoints::for_recording(&director.game, host.assets.platform, command);
    let Some(name) = saves::name_to_write(director, host, command.word(1), DEMO) else {
        return Ok(());
    };
    let level = command.word(2);
    if !level.is_empty() {
        if !levels::begin_new_game(director, host, level, command.source())? {
            return Ok(());
        }
    } else if director.playlist.is_running {
        director.take_over();
        director.play.stop(host);
    } else if director.play.is_demo() {
        writeln!(host.console, "A demo cannot be recorded while one plays.");
        return Ok(());
    }
    let track = if command.word_count() > 3 { command.number(3) as i16 } else { -1 };
    let (path, quake) = (director.game.path(&[name.as_bytes(), DEMO]), &mut director.play.quake);
    recording::finish(&mut quake.recorder, host.assets.platform, host.console);
    let start = &mut |platform: &mut dyn Platform| quake.recorder.start(platform, path, track);
    let failure = match backups::create_keeping(host.assets.platform, Path::Data(&path), start) {
        Err(error) => Some(Unfinished(path, error)),
        Ok(kept) => {
            if let Some(kept) = kept {
                writeln!(host.console, "The earlier {path} is now {}.", Name::tail(&kept));
            }
            writeln!(host.console, "Recording to {path}.");
            if !director.play.record_level_so_far(host) {
                writeln!(
                    host.console,
                    "This level is too big to be recorded from its middle. The next one will be."
                );
            }
            recording::take_failure(&mut director.play.quake.recorder, host.assets.platform)
        }
    };
    if let Some(failure) = failure {
        director.complain(failure, host);
    }
    Ok(())
}

pub(super) fn stop_recording(
    director: &mut Director,
    host: &mut Host<'_, '_>,
    _: &Command,
) -> Outcome {
    if !recording::finish(&mut director.play.quake.recorder, host.assets.platform, host.console) {
        writeln!(host.console, "Nothing is being recorded.");
    }
    Ok(())
}
