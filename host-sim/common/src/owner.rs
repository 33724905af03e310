//! Tells from its contents whose a save or a settings file is, once it has left its game's folder.

use std::collections::BTreeSet;

use temblor_engine::{EntryKind, Path, Platform};
use temblor_formats::progs::{Layout, Progs, Type};
use temblor_games::built_in::{self, Rules};
use temblor_games::recent::{self, Entry};
use temblor_games::{Game, save_path};
use temblor_resources::{Assets, Library};

use crate::games::{self, DEFAULT_GAME, QUAKE};

/// How much of a file's start [`owner_of`] needs.
pub const TELLING_LEN: usize = 256 << 10;

/// Room for a game's PAK directories and its code.
const BLOCK_LEN: usize = 16 << 20;
/// The lines of a save before the name of its level: its version, its title, 16 parms and the skill.
pub(crate) const LINES_BEFORE_LEVEL: usize = 19;

/// The game of a base directory that a save or a settings file belongs to, which is Quake unless it
/// shows otherwise. `None` for any other file. This needs a mebibyte of stack.
pub fn owner_of(file: &[u8], base: &mut dyn Platform) -> Option<String> {
    let text = String::from_utf8_lossy(file).replace("\r\n", "\n").replace('\r', "\n");
    let text = text.trim_start_matches('\u{feff}');
    let is_settings = || text.lines().any(|line| line.trim().starts_with("// Temblor's settings"));
    let owner = match text.lines().next()?.trim() {
        heading if let Some(game) = games::with_heading(heading) => Some(game.into()),
        heading if heading.parse::<u32>().is_ok() => owner_of_save(text, base),
        _ if is_settings() => owner_of_settings(text, base),
        _ => return None,
    };
    Some(owner.unwrap_or(QUAKE.into()))
}

/// Keeps "Continue" from offering a save whose game or level has gone. This needs a mebibyte of stack.
pub fn forget_unplayable_saves(base: &mut dyn Platform) {
    let (mut block, mut library) = (vec![0u128; BLOCK_LEN / 16], Box::new(Library::new()));
    let is_playable = |base: &mut dyn Platform, &Entry { game, save, pack }: &Entry| {
        let start = start_of(base, &save_path(game, save.as_bytes())).unwrap_or_default();
        let assets = &mut Assets::new(bytemuck::cast_slice_mut(&mut block), &mut library, base);
        let is_playable = built_in::named(game).is_some_and(|it| it.rules != Rules::QuakeC)
            || Game::new().mount(assets, Some(game), pack).is_ok()
                && level_of(&String::from_utf8_lossy(&start))
                    .is_some_and(|level| assets.files().exists(level.as_bytes()));
        assets.reset();
        is_playable
    };
    // A list that cannot be read offers nothing.
    recent::retain(base, is_playable).ok();
}

fn start_of(base: &mut dyn Platform, path: &[u8]) -> Option<Vec<u8>> {
    let file = base.open(Path::Data(path)).ok()?;
    let mut start = vec![0; TELLING_LEN.min(file.len as usize)];
    let read = base.read(file, 0, &mut start);
    base.close(file);
    read.ok().map(|()| start)
}

/// The file of a save's level.
fn level_of(save: &str) -> Option<String> {
    Some(format!("maps/{}.bsp", save.lines().nth(LINES_BEFORE_LEVEL)?.trim()))
}

/// A save lists its code's globals, which tell one mod from another. Among games with the same code,
/// the one that has the level is taken.
fn owner_of_save(text: &str, base: &mut dyn Platform) -> Option<String> {
    let level = level_of(text)?;
    let globals = text.lines().map(str::trim).skip_while(|&line| line != "{").skip(1);
    let globals = globals.take_while(|&line| line != "}");
    let saved: BTreeSet<_> = globals.filter_map(|line| line.split('"').nth(1)).collect();
    best_game(base, |assets| {
        let percent = with_progs(assets, |progs| {
            let is_written = |kind| matches!(kind, Type::Float | Type::String | Type::Entity);
            let own = progs.global_definitions.iter();
            let own: BTreeSet<_> = own
                .filter(|global| global.is_saved() && is_written(global.kind()))
                .filter_map(|global| str::from_utf8(progs.name(global.name)).ok())
                .collect();
            let all = own.union(&saved).count().max(1);
            100 * own.intersection(&saved).count() / all
        });
        // An update to a game adds or drops a few.
        Some((percent.filter(|&percent| percent >= 80)?, assets.files().exists(level.as_bytes())))
    })
}

/// A settings file has only what the player changed, so many say nothing of their game.
fn owner_of_settings(text: &str, base: &mut dyn Platform) -> Option<String> {
    let lines = || text.lines().map(str::trim);
    let variables = lines().filter_map(|line| line.strip_prefix("seta ")?.split(' ').next());
    let variables: Vec<_> = variables.map(str::as_bytes).collect();
    let count_known = |assets: &mut Assets<'_>| {
        let count = with_progs(assets, |progs| {
            let strings: BTreeSet<_> = progs.strings.split(|&byte| byte == 0).collect();
            variables.iter().filter(|name| strings.contains(*name)).count()
        });
        count.filter(|&count| count > 0)
    };
    best_game(base, count_known).or_else(|| lines().find_map(games::named_in).map(Into::into))
}

/// The game that scores highest. Of equals, Quake and then the default game come before mods.
fn best_game<S: Ord>(
    base: &mut dyn Platform,
    mut score: impl FnMut(&mut Assets<'_>) -> Option<S>,
) -> Option<String> {
    let mut games = BTreeSet::from([DEFAULT_GAME.to_owned()]);
    let mut add = |name: &[u8], kind| {
        games
            .extend(str::from_utf8(name).ok().filter(|_| kind == EntryKind::Folder).map(Into::into))
    };
    base.list(b"", &mut add).ok();
    let (mut block, mut library) = (vec![0u128; BLOCK_LEN / 16], Box::new(Library::new()));
    let assets = &mut Assets::new(bytemuck::cast_slice_mut(&mut block), &mut library, base);
    let scored = games.into_iter().filter_map(|game| {
        let [is_quake, is_default] = [QUAKE, DEFAULT_GAME].map(|it| game.eq_ignore_ascii_case(it));
        assets.reset();
        match (is_quake, is_default) {
            (true, _) => {}
            (_, true) => assets.mount_built_in().ok()?,
            _ => _ = assets.mount_folder(QUAKE.as_bytes()),
        }
        assets.mount_folder(game.as_bytes()).ok()?;
        Some((score(assets)?, is_quake, is_default, game))
    });
    let best = scored.max();
    assets.reset();
    best.map(|(.., game)| game)
}

fn with_progs<T>(assets: &mut Assets<'_>, read: impl FnOnce(Progs<'_>) -> T) -> Option<T> {
    let place = assets.load_file(b"progs.dat").ok()?;
    let file = assets.region.get(place);
    Some(read(Layout::check(file).ok()?.view(file)))
}
