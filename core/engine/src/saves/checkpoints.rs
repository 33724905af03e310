//! The saves and demos that a game's configs and QuakeC may write. Their names have a prefix that none
//! of the player's have, so a game can never replace a file that is not its own.

use temblor_base::paths::leads_down;
use temblor_base::{Path, Platform, Printable};
use temblor_console::{Command, Console, Source};
use temblor_games::{Game, starts_with, stem};

use super::{DEMO, ENGINE_PREFIX, Placement, SAVE, SaveFiles};
use crate::backups;

/// Starts the name of what a game writes by itself. The console's own key is in it, so a player does not
/// type it by chance.
const GAME_PREFIX: &[u8] = b"mod~";
/// Starts the name of what the player writes through a config's binding or alias.
const SHORTCUT_PREFIX: &[u8] = b"key~";
/// The slot that every game's `default.cfg` binds a key to.
const QUICK: &[u8] = b"quick";

/// The most saves with either prefix in a game's folder, the most bytes in one, and the most in all.
const MAX_CHECKPOINTS: usize = 48;
const MAX_CHECKPOINT_MIB: u32 = 4;
const MAX_CHECKPOINTS_BYTES: u32 = 32 << 20;
/// A game may write so many in a row, and then one in each so many ticks.
const CHECKPOINT_BURST: u32 = 3;
const CHECKPOINT_TICKS: u32 = 10 * 60;

/// Where a `save` command writes, and how.
pub(crate) struct SaveTarget {
    /// The command, with the name that it has been given.
    pub(crate) command: Command,
    pub(crate) placement: Placement<'static>,
}

/// How many saves a game has caused lately.
struct Rate {
    /// The tick at which it may cause a whole burst again.
    rested_at: u32,
}

impl Rate {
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

/// Decides which file each source of commands gets, and how often.
pub(crate) struct Checkpoints {
    /// Of the saves that a game asks for, and of those that come with its changes of level and its loads.
    asked: Rate,
    automatic: Rate,
    /// Whether the quick save that this run found has been kept as a backup.
    has_kept_quick: bool,
    /// How many saves a config has made under their own names.
    plain_saves: u32,
}

impl Checkpoints {
    pub(crate) const fn new() -> Self {
        let (asked, automatic) = (Rate { rested_at: 0 }, Rate { rested_at: 0 });
        Self { asked, automatic, has_kept_quick: false, plain_saves: 0 }
    }

    /// Whether a change of level or a load may come with its automatic save at a tick.
    pub(crate) fn admits_automatic_save(&mut self, source: Source, now: u32) -> bool {
        source.is_players() || self.automatic.admits(now)
    }

    /// Whether a game has written this save by itself.
    pub(crate) fn is_games(name: &[u8]) -> bool {
        starts_with(name, GAME_PREFIX)
    }

    /// Where a `save` may write at a tick. If nowhere, says why. Of the player's slots, a config's
    /// binding reaches only the quick one, and keeps what it first finds there. In a headless run a
    /// config is the script, so its first few saves have their own names if those are free and no slot's.
    pub(crate) fn target_of(
        &mut self,
        files: &mut SaveFiles<'_, '_, '_>,
        command: &Command,
        now: u32,
        is_headless: bool,
    ) -> Option<SaveTarget> {
        let console = &mut *files.host.console;
        let (name, is_asked) = (named(command, SAVE), console.take_consent(command));
        let is_players = command.source().is_players();
        if is_players
            && [GAME_PREFIX, SHORTCUT_PREFIX, ENGINE_PREFIX].iter().any(|it| starts_with(name, it))
        {
            writeln!(console, "Names that start as \"{}\" does are the game's.", Printable(name));
            None
        } else if is_players || (is_asked && name.eq_ignore_ascii_case(QUICK)) {
            let keeps = !is_players && !self.has_kept_quick;
            let placement = if keeps { Placement::Displace(&[QUICK]) } else { Placement::Replace };
            Some(SaveTarget { command: command.clone(), placement })
        } else if is_asked {
            checkpoint(files, SHORTCUT_PREFIX, command)
        } else if is_headless
            && command.source() == Source::Config
            && self.plain_saves < CHECKPOINT_BURST
            && is_free(files.game, files.host.assets.platform, name)
        {
            self.plain_saves += 1;
            Some(SaveTarget {
                command: command.clone(),
                placement: Placement::ReplaceIfUnder(MAX_CHECKPOINT_MIB),
            })
        } else if self.asked.admits(now) {
            checkpoint(files, GAME_PREFIX, &command.clone().by(Source::QuakeC))
        } else {
            console.count_slow_command();
            writeln!(console, "No checkpoint: the game asks for them too often.");
            None
        }
    }

    /// Notes that a save has been written. A key's older one of that name would be loaded instead of it.
    pub(crate) fn note_written(&mut self, files: &mut SaveFiles<'_, '_, '_>, target: &SaveTarget) {
        self.has_kept_quick |= matches!(target.placement, Placement::Displace(_));
        if target.command.source().is_players() {
            let stale = files.game.path(&[SHORTCUT_PREFIX, named(&target.command, SAVE), SAVE]);
            backups::rotate(files.host.assets.platform, &stale).ok();
        }
    }

    /// A `load` as it is meant. Where several have saved under one name, each source gets the file that
    /// it wrote.
    pub(crate) fn for_loading(
        game: &Game,
        platform: &mut dyn Platform,
        command: &Command,
    ) -> Command {
        let prefixes: [&[u8]; 3] = match command.source() {
            Source::Player | Source::Script => [b"", SHORTCUT_PREFIX, GAME_PREFIX],
            Source::Shortcut => [SHORTCUT_PREFIX, b"", GAME_PREFIX],
            _ => [GAME_PREFIX, SHORTCUT_PREFIX, b""],
        };
        let exists = |prefix: &&[u8]| {
            length_of(platform, &game.path(&[prefix, named(command, SAVE), SAVE])).is_some()
        };
        match prefixes.into_iter().find(exists) {
            None | Some(b"") => command.clone(),
            Some(prefix) => with_prefix(prefix, command),
        }
    }

    /// A `record` as it may run. A config's binding does not displace a demo that is there, which may
    /// be the player's.
    pub(crate) fn for_recording(
        game: &Game,
        platform: &mut dyn Platform,
        command: &Command,
    ) -> Command {
        let is_taken = !command.source().is_players()
            && length_of(platform, &game.path(&[named(command, DEMO), DEMO])).is_some();
        if is_taken { with_prefix(SHORTCUT_PREFIX, command) } else { command.clone() }
    }
}

/// Whether the player has asked for the file that a command writes. If not, says so.
pub(crate) fn consent(console: &mut Console, command: &Command) -> bool {
    let is_asked = console.take_consent(command);
    if !is_asked {
        writeln!(console, "{} writes one file each time that it is used.", command.source());
    }
    is_asked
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

/// Whether a save's name is one that no menu writes, and that nobody has used.
fn is_free(game: &Game, platform: &mut dyn Platform, name: &[u8]) -> bool {
    let is_slot = matches!(name, [b's' | b'S', b'0'..=b'9', ..])
        || [QUICK, b"auto", b"resume"].iter().any(|it| starts_with(name, it));
    !is_slot
        && !name.is_empty()
        && name.iter().all(u8::is_ascii_alphanumeric)
        && [b"", GAME_PREFIX, SHORTCUT_PREFIX].iter().all(|prefix| {
            matches!(
                backups::len_of(platform, Path::Data(&game.path(&[prefix, name, SAVE]))),
                Ok(None)
            )
        })
}

/// The checkpoint with a prefix that a `save` names, if there is room for it. If not, says so.
fn checkpoint(
    files: &mut SaveFiles<'_, '_, '_>,
    prefix: &[u8],
    command: &Command,
) -> Option<SaveTarget> {
    let command = with_prefix(prefix, command);
    if has_room(files.game, files.host.assets.platform, prefix, named(&command, SAVE)) {
        return Some(SaveTarget {
            command,
            placement: Placement::ReplaceIfUnder(MAX_CHECKPOINT_MIB),
        });
    }
    let (game, prefix, mib) = (files.game.folder, Printable(prefix), MAX_CHECKPOINTS_BYTES >> 20);
    let advice = format_args!(
        "No checkpoint: the limit is {MAX_CHECKPOINTS}, or {mib} MiB. Delete some of {game}/{prefix}*.sav."
    );
    files.interface.mention(files.host.console, advice);
    None
}

/// Whether the other checkpoints leave room for one of a name, however long it turns out.
#[inline(never)] // The list must be off the stack before the save is written.
fn has_room(game: &Game, platform: &mut dyn Platform, prefix: &[u8], name: &[u8]) -> bool {
    let mut others = heapless::Vec::<_, MAX_CHECKPOINTS>::new();
    let mut visit = |file: &[u8], _| {
        let is_other = |it: &[u8]| starts_with(it, prefix) && !it.eq_ignore_ascii_case(name);
        if stem(file, SAVE).is_some_and(is_other) {
            others.push(game.path(&[file])).ok();
        }
    };
    platform.list(game.folder.as_bytes(), &mut visit).ok();
    // Unlike opening each, this takes slow storage only one more listing.
    let lengths = others.iter().filter_map(|path| {
        let (file, _) = platform.find(Path::Data(path)).ok()?;
        platform.close(file);
        Some(file.len)
    });
    !others.is_full()
        && lengths.fold(MAX_CHECKPOINT_MIB << 20, u32::saturating_add) <= MAX_CHECKPOINTS_BYTES
}
