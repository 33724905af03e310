//! Cooks a game's files ahead of time, with the very code that a level's loading runs.

use core::fmt;

use temblor_base::{IoError, Name, Platform};
use temblor_games::{FolderScan, Game, GameError, is_folder_name, starts_with, stem};
use temblor_render::{Progress, Renderer};
use temblor_resources::{Assets, Library, Shape};
use temblor_storage::{LoadError, Phase, StoreError};

use crate::machine::{DEFAULT_BLOCK_LEN, Machine, SCREEN_HEIGHT, SCREEN_WIDTH};

/// What `cook_limit` is until a player changes it.
pub const DEFAULT_COOK_LIMIT_MIB: u16 = 512;
/// The most that it can be. The PSP's offsets in a file have 31 bits.
pub const MAX_COOK_LIMIT_MIB: u16 = 2047;

/// As much of the engine as it takes to cook. Like the engine, it is too big for a small stack.
pub struct Cook {
    library: Library,
    renderer: Renderer,
}

/// What became of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cooked {
    /// It has been cooked, and kept in the folder that it is from.
    Afresh,
    /// What was cooked of it before is whole and up to date.
    Already,
}

/// Why a game or a file could not be cooked.
#[derive(Clone, Copy, Debug)]
pub struct CookError(Reason);

#[derive(Clone, Copy, Debug)]
enum Reason {
    Game(GameError),
    StoreError(Name, StoreError),
}

impl Cook {
    /// One that has no game.
    pub const fn new() -> Self {
        Self { library: Library::new(), renderer: Renderer::new() }
    }

    /// Whether a folder of the base directory has anything that a game is made of.
    pub fn is_game(platform: &mut dyn Platform, folder: &[u8]) -> bool {
        is_folder_name(folder) && FolderScan::of(platform, folder).looks_like_a_game()
    }

    /// Whether a game's file with this name is a level, a model or a sound.
    pub fn wants(name: &[u8]) -> bool {
        let is_model = [b".bsp", b".mdl", b".spr"].iter().any(|end| stem(name, *end).is_some());
        temblor_storage::stays_inside(name) && (is_model || is_sound(name))
    }

    /// Turns to a game, as `--game` does, and shows `visit` the name of each file in its PAKs.
    /// None of its folders is given over `limit_mib` of cooked files.
    pub fn start(
        &mut self,
        machine: &mut Machine<'_>,
        game: &[u8],
        limit_mib: u16,
        visit: &mut dyn FnMut(&[u8]),
    ) -> Result<(), CookError> {
        let assets = &mut Assets::new(machine.block, &mut self.library, machine.platform);
        Game::new()
            .mount(assets, Some(Name::truncated(game)), None)
            .map_err(Reason::Game)
            .map_err(CookError)?;
        assets.library.cooks_for = Some(DEFAULT_BLOCK_LEN);
        let size = [SCREEN_WIDTH as u16, SCREEN_HEIGHT as u16];
        self.renderer.start(assets, machine.block_address, size)?;
        assets.library.memory.keep_permanently();
        assets.files().list_packed(visit);
        // All of it is one load, so that a folder which fills up is not started afresh half-way.
        assets.enter(Phase::Loading { limit: u32::from(limit_mib.min(MAX_COOK_LIMIT_MIB)) << 20 });
        Ok(())
    }

    /// Cooks a file that [`Cook::wants`].
    pub fn file(&mut self, machine: &mut Machine<'_>, name: &[u8]) -> Result<Cooked, CookError> {
        let assets = &mut Assets::new(machine.block, &mut self.library, machine.platform);
        let kept = assets.library.cooked.entries_written;
        // Nothing is being drawn, so all that the cache has may go.
        (0..2).for_each(|_| assets.library.memory.next_frame());
        assets.begin_level();
        assets.library.cooked.last_error = None;
        if is_sound(name) {
            temblor_sound::cook(assets, name)?;
        } else {
            cook_model(assets, (&mut self.renderer, machine.vram), name)?;
        }
        let outcome = if self.library.cooked.entries_written == kept {
            Cooked::Already
        } else {
            Cooked::Afresh
        };
        self.refusal(name).map(|()| outcome)
    }

    /// Lists all that has been cooked of the game, without which the engine will not find it.
    pub fn finish(&mut self, machine: &mut Machine<'_>) -> Result<(), CookError> {
        self.library.cooked.last_error = None;
        Assets::new(machine.block, &mut self.library, machine.platform).enter(Phase::Idle);
        self.refusal(b"The index")
    }

    fn refusal(&self, name: &[u8]) -> Result<(), CookError> {
        let last_error = self.library.cooked.last_error;
        last_error
            .map_or(Ok(()), |why| Err(CookError(Reason::StoreError(Name::truncated(name), why))))
    }
}

impl Default for Cook {
    fn default() -> Self {
        Self::new()
    }
}

fn is_sound(name: &[u8]) -> bool {
    starts_with(name, b"sound/") && stem(name, b".wav").is_some()
}

fn cook_model(
    assets: &mut Assets<'_>,
    (renderer, vram): (&mut Renderer, &mut [u8]),
    name: &[u8],
) -> Result<(), LoadError> {
    let id = assets.register_model(name)?;
    if !matches!(assets.load_model(id)?.shape(), Shape::Brush { .. }) {
        return renderer.cook_model(assets, id);
    }
    // A wrong guess only leaves the other form to be cooked when it is first needed.
    let has_start = assets.level(0).entities.windows(11).any(|word| word == b"info_player");
    if has_start && !starts_with(name, b"maps/b_") {
        renderer.begin_level();
    } else {
        renderer.begin_props();
    }
    while renderer.load_step(assets, vram)? != Progress::Done {}
    Ok(())
}

impl CookError {
    /// Whether the trouble is with the folder of cooked files, and so not this file's alone.
    pub fn is_of_storage(&self) -> bool {
        matches!(self.0, Reason::StoreError(..))
    }
}

impl From<LoadError> for CookError {
    fn from(error: LoadError) -> Self {
        Self(Reason::Game(error.into()))
    }
}

impl fmt::Display for CookError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, why) = match self.0 {
            Reason::Game(error) => return error.fmt(f),
            Reason::StoreError(name, why) => (name, why),
        };
        write!(f, "{name} cannot be kept: ")?;
        match why {
            StoreError::NoRoom => {
                f.write_str("its folder's cooked files have reached their limit.")
            }
            StoreError::Io(IoError::Full) => f.write_str("the storage is full."),
            StoreError::Io(error) => write!(f, "the folder that it is from {error}."),
        }
    }
}

impl core::error::Error for CookError {}
