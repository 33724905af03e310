//! The saves and demos that a game's configs and QuakeC may write. Their names have a prefix that none
//! of the player's have, so a game can never replace a file that is not its own.

use temblor_base::paths::leads_down;
use temblor_base::{Path, Platform, Printable};
use temblor_client::Host;
use temblor_console::{Command, Source};

use crate::commands::Outcome;
use crate::director::Director;
use crate::listing::{starts_with, stem};
use crate::{backups, game};

/// Starts the name of what a game writes by itself. The console's own key is in it, so a player does not
/// type it by chance.
const GAME_PREFIX: &[u8] = b"mod~";
/// Starts the name of what the player writes through a config's binding or alias.
const SHORTCUT_PREFIX: &[u8] = b"key~";
/// The slot that every game's `default.cfg` binds a key to.
const QUICK: &[u8] = b"quick";
const SAVE: &[u8] = b".sav";
const DEMO: &[u8] = b".dem";

/// The most saves with either prefix in a game's folder, the most bytes in one, and the most in all.
const MAX_CHECKPOINTS: usize = 48;
const MAX_CHECKPOINT_BYTES: u32 = 4 << 20;
const MAX_CHECKPOINTS_BYTES: u32 = 32 << 20;
/// A game may write so many in a row, and then one in each so many ticks.
const CHECKPOINT_BURST: u32 = 3;
const CHECKPOINT_TICKS: u32 = 10 * 60;

/// How many checkpoints a game has written lately.
pub(crate) struct CheckpointRate {
    /// The tick at which it may write a whole burst again.
    rested_at: u32,
}

impl CheckpointRate {
    pub(crate) const fn new() -> Self {
        Self { rested_at: 0 }
    }

    /// Counts one more, if there may be one.
    fn admits(&mut self, now: u32) -> bool {
        let rested_at = self.rested_at.max(now).saturating_add(CHECKPOINT_TICKS);
        let is_due = rested_at - now <= CHECKPOINT_BURST * CHECKPOINT_TICKS;
        if is_due {
            self.rested_at = rested_at;
        }
        is_due
    }
}

/// A command with a prefix on the name of its file.
fn with_prefix(prefix: &[u8], command: &Command) -> Command {
    let [name, file, level, track] = [0, 1, 2, 3].map(|word| command.word(word));
    let parts = [name, b" \"", prefix, file, b"\" \"", level, b"\" ", track];
    let line: heapless::Vec<u8, 512> = parts.into_iter().flatten().copied().take(512).collect();
    Command::parse(&line).by(command.source())
}

/// The file that a command names, without its extension.
fn named<'c>(command: &'c Command, extension: &[u8]) -> &'c [u8] {
    stem(command.word(1), extension).unwrap_or(command.word(1))
}

fn length_of(platform: &mut dyn Platform, path: &[u8]) -> Option<u32> {
    leads_down(path).then(|| backups::len_of(platform, Path::Data(path)).ok()?)?
}

impl Director {
    /// `save`. Of the player's slots, a config's binding reaches only the quick one.
    pub(crate) fn save_by_source(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        let (name, is_asked) = (named(command, SAVE), host.console.take_consent(command));
        let is_players = command.source().is_players();
        if is_players && [GAME_PREFIX, SHORTCUT_PREFIX].iter().any(|it| starts_with(name, it)) {
            writeln!(
                host.console,
                "Names that start as \"{}\" does are the game's.",
                Printable(name)
            );
        } else if is_players || (is_asked && name.eq_ignore_ascii_case(QUICK)) {
            self.save(host, command)?;
        } else if is_asked {
            self.save_checkpoint(host, SHORTCUT_PREFIX, command)?;
        } else if self.checkpoint_rate.admits(self.input.ticks()) {
            self.save_checkpoint(host, GAME_PREFIX, &command.clone().by(Source::QuakeC))?;
        } else {
            host.console.count_slow_command();
            writeln!(host.console, "No checkpoint: the game asks for them too often.");
        }
        Ok(())
    }

    fn save_checkpoint(
        &mut self,
        host: &mut Host<'_, '_>,
        prefix: &[u8],
        command: &Command,
    ) -> Outcome {
        let command = &with_prefix(prefix, command);
        let name = named(command, SAVE);
        if !self.has_room_for_checkpoint(host.assets.platform, prefix, name) {
            let (game, prefix, mib) = (self.game, Printable(prefix), MAX_CHECKPOINTS_BYTES >> 20);
            let advice = format_args!(
                "No checkpoint: the limit is {MAX_CHECKPOINTS}, or {mib} MiB. Delete some of {game}/{prefix}*.sav."
            );
            self.interface.mention(host.console, advice);
            return Ok(());
        }
        self.save(host, command)?;
        let (platform, path) =
            (&mut *host.assets.platform, game::file_in(self.game, &[name, SAVE]));
        if length_of(platform, &path) > Some(MAX_CHECKPOINT_BYTES) {
            platform.remove(Path::Data(&path)).ok();
            let mib = MAX_CHECKPOINT_BYTES >> 20;
            self.interface
                .mention(host.console, format_args!("No checkpoint: it is over {mib} MiB."));
        }
        Ok(())
    }

    /// Whether the others leave room for one of a name, however long it turns out.
    #[inline(never)] // The list must be off the stack before the save is written.
    fn has_room_for_checkpoint(
        &self,
        platform: &mut dyn Platform,
        prefix: &[u8],
        name: &[u8],
    ) -> bool {
        let mut others = heapless::Vec::<_, MAX_CHECKPOINTS>::new();
        let mut visit = |file: &[u8], _| {
            let is_other = |it: &[u8]| starts_with(it, prefix) && !it.eq_ignore_ascii_case(name);
            if stem(file, SAVE).is_some_and(is_other) {
                others.push(game::file_in(self.game, &[file])).ok();
            }
        };
        platform.list(self.game.as_bytes(), &mut visit).ok();
        let lengths = others.iter().filter_map(|path| length_of(platform, path));
        !others.is_full()
            && lengths.fold(MAX_CHECKPOINT_BYTES, u32::saturating_add) <= MAX_CHECKPOINTS_BYTES
    }

    /// `load`. Where several have saved under one name, each source gets the file that it wrote.
    pub(crate) fn load_by_source(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        let prefixes: [&[u8]; 3] = match command.source() {
            Source::Player | Source::Script => [b"", SHORTCUT_PREFIX, GAME_PREFIX],
            Source::Shortcut => [SHORTCUT_PREFIX, b"", GAME_PREFIX],
            _ => [GAME_PREFIX, SHORTCUT_PREFIX, b""],
        };
        match prefixes.into_iter().find(|it| self.has_file(host, &[it, named(command, SAVE), SAVE]))
        {
            None | Some(b"") => self.load(host, command),
            Some(prefix) => self.load(host, &with_prefix(prefix, command)),
        }
    }

    /// `record`. A config's binding does not displace a demo that is there, which may be the player's.
    pub(crate) fn record_by_source(
        &mut self,
        host: &mut Host<'_, '_>,
        command: &Command,
    ) -> Outcome {
        if !self.is_asked_for(host, command) {
            Ok(())
        } else if !command.source().is_players()
            && self.has_file(host, &[named(command, DEMO), DEMO])
        {
            self.record(host, &with_prefix(SHORTCUT_PREFIX, command))
        } else {
            self.record(host, command)
        }
    }

    /// Whether the player has asked for the file that a command writes. If not, says so.
    pub(crate) fn is_asked_for(&self, host: &mut Host<'_, '_>, command: &Command) -> bool {
        let is_asked = host.console.take_consent(command);
        if !is_asked {
            writeln!(
                host.console,
                "{} writes one file each time that it is used.",
                command.source()
            );
        }
        is_asked
    }

    fn has_file(&self, host: &mut Host<'_, '_>, name: &[&[u8]]) -> bool {
        length_of(host.assets.platform, &game::file_in(self.game, name)).is_some()
    }
}
