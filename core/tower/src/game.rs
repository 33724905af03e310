//! What the engine holds of Tower: where in the block the game is, and how far it has loaded.

use core::fmt;

use temblor_base::{GamePath, IoError, Name, Span, math};
use temblor_console::{Command, Console};
use temblor_render::{Canvas, CellStage, Renderer};
use temblor_resources::Assets;
use temblor_sound::Mixer;
use temblor_storage::{Cause, LoadError, open_replaced};

use crate::Var;
use crate::arrival::{self, Job, STEPS};
use crate::art::Sound;
use crate::play::Page;
use crate::save::{self, SaveFault};
use crate::speaker::Speaker;
use crate::view::Lens;
use crate::world::{Tally, World};
use crate::{Labels, Orders, Press, gallery};

/// Why a game cannot begin.
#[derive(Clone, Copy, Debug)]
pub enum TowerError {
    /// One of its own files is wrong, or it does not fit.
    Load(LoadError),
    /// A save is wrong.
    Save(Name, SaveFault),
}

impl fmt::Display for TowerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Load(error) => error.fmt(f),
            Self::Save(path, fault) => write!(f, "{path} {fault}."),
        }
    }
}

/// The report's figures.
#[derive(Clone, Copy, Debug)]
pub struct Counters {
    /// The identities that have a name and an age, the dead included.
    identities: u32,
    /// Those with no health.
    dead: u32,
    /// The people and monsters that are alive on this floor, and the player.
    actors: u32,
    /// The rest, since the program started.
    tally: Tally,
}

impl Counters {
    /// Each under its name in the report.
    pub fn named(&self) -> [(&'static str, u32); 12] {
        let tally = &self.tally;
        [
            ("identities", self.identities),
            ("dead", self.dead),
            ("actors", self.actors),
            ("meals", tally.meals),
            ("fights", tally.fights),
            ("sheltered", tally.sheltered),
            ("shifts", tally.shifts),
            ("cells_changed", tally.cells_changed),
            ("unreachable_rooms", tally.unreachable_rooms),
            ("actors_in_walls", tally.actors_in_walls),
            ("audits", tally.audits),
            ("contracts", tally.contracts),
        ]
    }
}

/// What kind of panel is open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Showing {
    /// One of several pages, which left and right go through.
    Tabs,
    /// Any other.
    List,
}

#[derive(Clone, Copy)]
enum Stage {
    Idle,
    /// The next step takes the memory, for a new game with a seed or for a save.
    New(u32),
    Saved(GamePath),
    Building {
        jobs: &'static [Job],
        done: usize,
        step: usize,
    },
    Playing,
}

/// The game. All that is big is in the block, where a level would be.
pub struct Tower {
    stage: Stage,
    world: Span<World>,
    picture: Option<CellStage>,
    speaker: Speaker,
    /// What the games before this one counted.
    tally: Tally,
    floor: u32,
    showing: Option<Showing>,
}

/// Shows `read` the tables of a save that has passed its checks.
fn with_save<T>(
    assets: &mut Assets<'_>,
    path: GamePath,
    read: impl FnOnce(&mut Assets<'_>, Span<u8>) -> Result<T, SaveFault>,
) -> Result<T, TowerError> {
    let refuse = |fault| TowerError::Save(path.label(), fault);
    let file =
        open_replaced(assets.platform, &path).map_err(|error| refuse(SaveFault::Io(error)))?;
    // One that is too long is read far enough to say what it is.
    let outcome = assets.with_scratch((file.len as usize).min(save::MAX_LEN), |assets, bytes| {
        let filled = assets.platform.read(file, 0, assets.region.get_mut(bytes));
        Ok(filled.map_err(SaveFault::Io).and_then(|()| read(assets, bytes)))
    });
    assets.platform.close(file);
    outcome.map_err(|cause| TowerError::Load(cause.of(path.label().as_bytes())))?.map_err(refuse)
}

impl Tower {
    /// No game.
    pub const fn new() -> Self {
        let (world, speaker) = (Span::EMPTY, Speaker::new());
        Self {
            stage: Stage::Idle,
            world,
            picture: None,
            speaker,
            tally: Tally::NONE,
            floor: 0,
            showing: None,
        }
    }

    /// Whether there is a game, loaded or not.
    pub fn is_running(&self) -> bool {
        !matches!(self.stage, Stage::Idle)
    }

    /// Whether it needs [`Tower::load_step`].
    pub fn is_loading(&self) -> bool {
        !matches!(self.stage, Stage::Idle | Stage::Playing)
    }

    /// The floor that the player is on, as a level's name.
    pub fn floor_name(&self) -> Name {
        let digits = [self.floor / 10 % 10, self.floor % 10].map(|digit| b'0' + digit as u8);
        Name::join(&[b"floor", &digits[usize::from(self.floor < 10)..]]).unwrap_or(Name::EMPTY)
    }

    /// The panel that wants [`Tower::press`], if there is one.
    pub fn showing(&self) -> Option<Showing> {
        self.showing
    }

    /// Ends the game. Its memory is the next level's.
    pub fn stop(&mut self) {
        (self.stage, self.showing) = (Stage::Idle, None);
    }

    /// Starts to make a new game.
    pub fn begin(&mut self, seed: u32) {
        (self.stage, self.showing) = (Stage::New(seed), None);
    }

    /// Checks a save, without disturbing the game in progress.
    pub fn check_save(assets: &mut Assets<'_>, path: GamePath) -> Result<(), TowerError> {
        with_save(assets, path, |assets, bytes| save::check(assets.region.get(bytes)).map(drop))
    }

    /// Starts to load a save.
    pub fn begin_saved(&mut self, path: GamePath) {
        (self.stage, self.showing) = (Stage::Saved(path), None);
    }

    fn world<'a>(&self, assets: &'a mut Assets<'_>) -> Option<&'a mut World> {
        assets
            .region
            .get_mut(self.world)
            .first_mut()
            .filter(|_| matches!(self.stage, Stage::Playing))
    }

    /// Does a fixed amount of loading, and returns the part that is done. `picture` is the renderer
    /// and VRAM, if anything is drawn.
    pub fn load_step(
        &mut self,
        assets: &mut Assets<'_>,
        (mixer, console): (&mut Mixer, &mut Console),
        picture: Option<(&mut Renderer, &mut [u8])>,
    ) -> Result<f32, TowerError> {
        if let Stage::Building { jobs, done, step } = self.stage {
            let world = &mut assets.region.get_mut(self.world)[0];
            let (done, step) =
                if world.work(jobs[done], step) { (done + 1, 0) } else { (done, step + 1) };
            self.stage = if done < jobs.len() {
                Stage::Building { jobs, done, step }
            } else {
                Stage::Playing
            };
            world.effects.fog = world.floor.cell(world.player_at().cell()).fog().into();
            self.follow(world);
            return Ok((done * STEPS + step.min(STEPS)) as f32 / (jobs.len() * STEPS) as f32);
        }
        assets.begin_level();
        self.world = assets
            .alloc(1, "the block")
            .map_err(|error| TowerError::Load(Cause::from(error).of(b"Tower")))?;
        self.picture = None;
        if let Some((renderer, vram)) = picture {
            self.picture = Some(gallery::load(assets, renderer, vram).map_err(TowerError::Load)?);
            self.speaker.load(mixer, assets, console);
        }
        let jobs = match self.stage {
            Stage::Saved(path) => with_save(assets, path, |assets, bytes| {
                let (world, bytes) = assets.region.pair(self.world, bytes);
                world[0]
                    .restore(save::check(bytes)?)
                    .ok_or(SaveFault::Damaged)
                    .map(|()| arrival::SAVED_FLOOR)
            })?,
            Stage::New(seed) => {
                assets.region.get_mut(self.world)[0].floor.record.seed = seed;
                arrival::NEW_GAME
            }
            _ => return Ok(1.0),
        };
        self.stage = Stage::Building { jobs, done: 0, step: 0 };
        Ok(0.0)
    }

    /// Takes in what has just happened to the world, and says whether it has left for another floor.
    fn follow(&mut self, world: &mut World) -> bool {
        let departure = world.state.departure.checked_sub(1);
        if let Some(floor) = departure {
            // What a Shift has done to this floor is checked before it goes.
            if world.is_auditing != 0 || world.state.shift.phase() == crate::shift::Phase::Wave {
                world.audit_at_once();
            }
            world.leave_for(floor);
            world.sound_here(Sound::Lift);
            self.stage = Stage::Building { jobs: arrival::NEW_FLOOR, done: 0, step: 0 };
        }
        self.tally.absorb(&mut world.tally);
        self.floor = world.floor.record.number;
        self.showing = match world.state.panel.page() {
            Page::Closed => None,
            page if !page.tabs().is_empty() => Some(Showing::Tabs),
            _ => Some(Showing::List),
        };
        departure.is_some()
    }

    /// Plays a tick, after the presses that were meant for a panel. Says whether a lift has left.
    pub fn tick(
        &mut self,
        assets: &mut Assets<'_>,
        (mixer, console): (&mut Mixer, &mut Console),
        presses: &[Press],
        orders: &Orders,
    ) -> bool {
        let Some(world) = self.world(assets) else { return false };
        for &press in presses {
            if world.state.panel.is_open()
                && let Some(command) = world.press(press)
            {
                console.insert(command.as_bytes());
            }
        }
        world.tick(orders);
        if self.picture.is_some() {
            self.speaker.play(world, mixer, console);
        }
        self.follow(world)
    }

    /// Runs one of [`COMMANDS`](crate::COMMANDS) or `god`, and says whether there is a game for it.
    pub fn command(
        &mut self,
        assets: &mut Assets<'_>,
        console: &mut Console,
        command: &Command,
    ) -> bool {
        let Some(world) = self.world(assets) else { return false };
        world.obey(command, console);
        self.follow(world);
        true
    }

    /// Replaces a file with the game, unless there is none or the player is dead.
    pub fn save(&self, assets: &mut Assets<'_>, path: &[u8]) -> Option<Result<(), IoError>> {
        self.world(assets).filter(|world| world.state.player.health > 0)?;
        Some(assets.replace_from_block(path, |block, file| {
            block.get(self.world)[0].save(&mut |bytes| file.put(bytes))
        }))
    }

    /// Works out what the player sees, for the renderer's next frame.
    pub fn compose(
        &self,
        assets: &mut Assets<'_>,
        console: &Console,
        fov: f32,
        renderer: &mut Renderer,
    ) {
        let (Some(stage), Stage::Playing) = (self.picture, self.stage) else { return };
        let (world, scene) = assets.region.pair(self.world, stage.scene);
        let (sin, cos) = math::sin_cos(math::clamp(fov, 60.0, 120.0) / 2.0);
        let detail = console.vars.number(Var::TowerDetail) as usize;
        world[0].compose(
            &mut scene[0],
            Lens { tangent: sin / cos, detail, columns: renderer.cell_columns() },
        );
        renderer.show_cells(stage);
    }

    /// Draws what lies over that.
    pub fn draw_hud(&self, assets: &mut Assets<'_>, canvas: &mut Canvas, labels: Labels<'_>) {
        self.world(assets).inspect(|world| world.draw_hud(canvas, labels));
    }

    /// The hash of the whole simulation, if there is a game.
    pub fn state_hash(&self, assets: &mut Assets<'_>) -> Option<u64> {
        self.world(assets).map(|world| world.hash())
    }

    /// Audits the floor as it is now, and counts everyone. There are no figures if no game ever began.
    pub fn count(&mut self, assets: &mut Assets<'_>) -> Option<Counters> {
        let [mut identities, mut dead, mut actors] = [0; 3];
        if let Some(world) = self.world(assets) {
            world.audit_at_once();
            self.tally.absorb(&mut world.tally);
            let people = world.census.0.iter().filter(|person| person.age > 0);
            (identities, dead) = (
                people.clone().count() as u32,
                people.filter(|person| person.health == 0).count() as u32,
            );
            actors = world.actors.living() as u32;
        }
        (self.tally.audits > 0).then_some(Counters { identities, dead, actors, tally: self.tally })
    }
}

impl Default for Tower {
    fn default() -> Self {
        Self::new()
    }
}
