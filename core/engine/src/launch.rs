//! Leaving one game for another.

use core::fmt::Display;

use temblor_base::{Name, Path, Platform};
use temblor_client::Host;
use temblor_console::Source;
use temblor_games::misplaced::{self, Misplaced};
use temblor_games::{FolderScan, GameError, Goal, QUAKE, Switch, built_in};
use temblor_protocol::Edition;
use temblor_render::Renderer;
use temblor_resources::load_texts;
use temblor_shared::SharedVar;
use temblor_ui::{COLUMNS, keys};

use crate::Var;
use crate::benchmark::Benchmark;
use crate::director::Director;
use crate::playlist::Playlist;
use crate::preferences::Preferences;
use crate::saves::{Recovery, ResumeSave};
use crate::startup::Startup;

/// Leaves one game for another. If that cannot start, a player is back at the launcher.
pub(crate) fn change_game(
    director: &mut Director,
    switch: Switch,
    host: &mut Host<'_, '_>,
    renderer: &mut Renderer,
    block_address: u32,
) {
    // Without the storage, not even the launcher could be started again.
    let platform = &mut *host.assets.platform;
    if let Err(error) = platform.open(Path::BuiltIn).map(|file| platform.close(file))
        && !director.startup.is_running()
    {
        host.console.drop_deferred();
        return director.complain(format_args!("Temblor's own files {error}. Try again."), host);
    }
    director.save_for_resuming(host);
    director.preferences.try_again();
    director.store_preferences(host);
    let Err(error) = start_game(director, switch, host, renderer, block_address) else {
        if switch.game.is_none()
            && let Some(misplaced) = misplaced::anywhere(host.assets.platform)
        {
            director.interface.announce(host.console, misplaced);
        }
        return;
    };
    let misplaced = likely_cause(error, host.assets.platform);
    let error = misplaced.as_ref().map_or(&error as &dyn Display, |it| it);
    let game = director.game.folder;
    host.console.drop_deferred();
    if switch.goal == Goal::Benchmark && built_in::named(game).is_none() {
        director
            .benchmark
            .get_or_insert_with(|| Benchmark::new(true))
            .note_failed_start(game, error);
        let next = Switch::to(Name::truncated(built_in::GAMES[0].folder), Goal::Benchmark);
        if start_game(director, next, host, renderer, block_address).is_ok() {
            return;
        }
        director.benchmark = None;
    }
    if director.run.is_unattended
        || switch.game.is_none()
        || start_game(director, Switch::LAUNCHER, host, renderer, block_address).is_err()
    {
        return director.run.fail(error);
    }
    director.complain(format_args!("{game} cannot start. {error}"), host);
}

/// The misplaced data that would explain an error.
fn likely_cause(error: GameError, platform: &mut dyn Platform) -> Option<Misplaced> {
    match error {
        GameError::NoFolder(folder) if folder.is(QUAKE) => misplaced::anywhere(platform),
        GameError::Load(error) if error.is_missing() => misplaced::anywhere(platform),
        GameError::Unplayable(game) => {
            FolderScan::of(platform, game.as_bytes()).obstacle(platform, game)
        }
        _ => None,
    }
}

/// Loads what lasts as long as a game, in place of the last one's, and queues its configs.
fn start_game(
    director: &mut Director,
    switch: Switch,
    host: &mut Host<'_, '_>,
    renderer: &mut Renderer,
    block_address: u32,
) -> Result<(), GameError> {
    director.play.stop(host);
    director.go_offline(host);
    director.take_over();
    (director.resume, director.recovery) = (ResumeSave::new(), Recovery::new());
    (director.playlist, director.preferences) = (Playlist::new(), Preferences::new());
    director.startup = Startup::new(switch.goal);
    host.mixer.reset();
    host.console.start_afresh();
    host.console.scrollback.set_width(COLUMNS);

    let Director { game, play, interface, run, .. } = director;
    if let Some(folder) = switch.game {
        game.folder = folder;
        let scan = FolderScan::of(host.assets.platform, folder.as_bytes());
        let obstacle = scan.obstacle(host.assets.platform, folder);
        match obstacle.or(scan.unread(folder)) {
            Some(_) if obstacle.is_some() && built_in::named(folder).is_none() => {
                return Err(GameError::Unplayable(folder));
            }
            Some(misplaced) => writeln!(host.console, "{misplaced}"),
            None => {}
        }
    }
    game.mount(host.assets, switch.game, switch.pack)?;
    let declared = game.manifest.declare_variables(&mut host.console.vars);
    declared.map_err(|error| GameError::Manifest(game.folder, error))?;
    renderer.start(host.assets, block_address, run.span_size)?;
    interface.start_afresh(renderer.load_picture(host.assets, b"gfx/loading.lmp").ok());
    play.quake.client.load_pictures(renderer, host);
    if let Some(Err(error)) =
        switch.game.filter(|&it| built_in::named(it).is_none()).map(|_| load_texts(host.assets))
    {
        writeln!(host.console, "{error}");
    }
    host.assets.library.memory.keep_permanently();
    director.log.follow(switch.game);
    queue_configs(director, switch, host);
    Ok(())
}

/// Sets what the engine decides before a game's configs run, and queues those and what comes after them.
fn queue_configs(director: &mut Director, switch: Switch, host: &mut Host<'_, '_>) {
    let (Director { game, run, interface, .. }, Host { assets, console, .. }) =
        (&mut *director, &mut *host);
    console.vars.set_number(Var::Registered, assets.files().exists(b"gfx/pop.lmp").into());
    let edition = Edition::of_folder(switch.pack.unwrap_or(game.folder).as_bytes());
    console.vars.set_number(SharedVar::MissionPack, (edition as u8).into());
    // A script's run leaves no files that it has not asked for.
    console.vars.set_number(Var::Autosave, (!run.is_unattended).into());
    keys::bind_pad(console);
    console.forget_changes();
    run.impose_renderer(&mut console.vars);
    run.impose_network(&mut console.vars);
    if run.players.is_some() && game.rules() != built_in::Rules::QuakeC {
        let refusal = format_args!("{} is for one player, and cannot be hosted.", game.folder);
        if run.is_unattended { run.fail(refusal) } else { interface.announce(console, refusal) }
    }

    let has_script = game.manifest.start().is_none() && assets.files().exists(b"quake.rc");
    console.append_line(
        Source::Config,
        &[if has_script { b"exec quake.rc" } else { Startup::configs(game) }],
    );
    console.append_line(Source::Config, &[b"stuffcmds"]);
    if game.manifest.new_game().is_some() {
        console.append_line(Source::Config, &[b"startmap"]);
    }
    match switch.goal {
        Goal::Load(save) => run.defer(console, &[b"load \"", save.as_bytes(), b"\""]),
        Goal::Benchmark => run.defer(console, &[b"benchmark all"]),
        Goal::Host => run.defer(console, &[b"menu_host"]),
        Goal::Join(name) => run.defer(console, &[b"connect \"", name.as_bytes(), b"\""]),
        Goal::Play | Goal::Menu => {}
    }
    if let Some(folder) = switch.game {
        director.preferences = Preferences::load(folder, assets.platform, console);
    }
    if matches!(switch.goal, Goal::Menu | Goal::Load(_) | Goal::Host | Goal::Join(_)) {
        let (interface, situation) = director.ui();
        interface.open_first_page(host, &situation);
    }
}
