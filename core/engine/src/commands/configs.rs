//! The commands that run configs and the command line.

use temblor_base::Printable;
use temblor_client::Host;
use temblor_console::{Command, Console, Source, config_piece};
use temblor_games::own_file::{Fault, plain_text};
use temblor_ui::keys;

use crate::director::Director;
use crate::session::Outcome;
use crate::startup::Startup;

/// The configs that a game runs by itself, which are the game's whoever runs them.
const START_CONFIGS: [&[u8]; 4] = [b"quake.rc", b"default.cfg", b"config.cfg", b"autoexec.cfg"];

/// A file that cannot be read is only a warning, since games name configs that few players have.
pub(super) fn exec(director: &mut Director, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
    let (name, console) = (command.word(1), &mut *host.console);
    let offset =
        str::from_utf8(command.word(2)).ok().and_then(|word| word.strip_prefix('@')?.parse().ok());
    if offset.is_none() {
        director.startup.before_config(name, &director.game, console);
    }
    let file = name.rsplit(|&byte| byte == b'/').next().unwrap_or(name);
    let is_start = START_CONFIGS.iter().any(|known| file.eq_ignore_ascii_case(known));
    let read = host.assets.with_source(name, |assets, file| {
        let most = if is_start || !file.is_loose() { Source::Config } else { Source::Script };
        assets.with_part(file, 0, file.size(), |assets, text| {
            if offset.is_none() {
                writeln!(console, "execing {}", Printable(name));
            }
            match plain_text(assets.region.get(text)) {
                Some(text) => {
                    queue(console, command.source().min(most), name, text, offset.unwrap_or(0))
                }
                None => writeln!(console, "{} {}.", Printable(name), Fault::NotText),
            }
            Ok(())
        })
    });
    match read {
        Err(error) if error.is_missing() => {
            writeln!(console, "couldn't exec {}", Printable(name))
        }
        Err(error) => writeln!(console, "{error}"),
        Ok(()) => {}
    }
    Ok(())
}

/// Queues a piece of a config, and after that an `exec NAME @OFFSET` for any more.
#[inline(never)] // The piece takes 16 KiB of stack.
fn queue(console: &mut Console, source: Source, name: &[u8], text: &[u8], offset: usize) {
    let mut piece = heapless::Vec::<u8, { 16 << 10 }>::new();
    if let Some(next) = config_piece(text, offset, &mut piece) {
        let end: heapless::String<24> = heapless::format!("\" @{next}").unwrap_or_default();
        piece.extend([b"exec \"", name, end.as_bytes()].into_iter().flatten().copied());
    }
    console.insert_by(source, &piece);
}

pub(super) fn run_command_line(
    director: &mut Director,
    host: &mut Host<'_, '_>,
    _: &Command,
) -> Outcome {
    let is_due = director.startup.before_command_line(&director.game, host.console);
    host.console.release_deferred();
    if is_due {
        director.run.impose_renderer(&mut host.console.vars);
    }
    Ok(())
}

pub(super) fn reset(director: &mut Director, host: &mut Host<'_, '_>, _: &Command) -> Outcome {
    director.preferences.reset(host.console);
    director.startup.run_again();
    keys::bind_pad(host.console);
    host.console.insert_by(Source::Config, Startup::configs(&director.game));
    Ok(())
}
