//! What the engine holds of Tower: where in the block the game is, and how far it has loaded.

use core::fmt;

use temblor_base::{GamePath, IoError, Name, Span, math};
use temblor_console::{Command, Console, Variables};
use temblor_formats::FormatError;
use temblor_render::{Canvas, Image, PreparedCells, Renderer};
use temblor_resources::Assets;
use temblor_sound::Mixer;
use temblor_storage::{Cause, Destination, LoadError, open_replaced};

use crate::arrival::{self, Job, STEPS};
use crate::art::Sound;
use crate::audio::Audio;
use crate::auditor::Auditor;
use crate::place::{Offset, length};
use crate::play::Page;
use crate::save::{self, SaveFault};
use crate::view::{Glance, ViewOptions};
use crate::world::{Tally, World};
use crate::{Labels, PlayerInput, Press, Var, script, tiles};

/// A player who has gone further in a tick has been put there.
const LONGEST_STRIDE: f32 = 0.25;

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
    /// The story's chapter, and its ending from 1, or 0 if it has not ended.
    chapter: u32,
    ending: u32,
    /// The rest, since the program started.
    tally: Tally,
}

impl Counters {
    /// Those of no game.
    pub const NONE: Self =
        Self { identities: 0, dead: 0, actors: 0, chapter: 0, ending: 0, tally: Tally::NONE };

    /// Each under its name in the report. There are none if no floor has been audited.
    pub fn named(&self) -> impl Iterator<Item = (&'static str, u32)> + use<> {
        let tally = self.tally;
        let all = [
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
            ("chapter", self.chapter),
            ("ending", self.ending),
        ];
        all.into_iter().filter(move |_| tally.audits > 0)
    }
}

/// What kind of panel is open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PanelKind {
    /// One of several pages, which left and right go through.
    Tabs,
    /// Any other.
    List,
}

/// What a game is made from.
#[derive(Clone, Copy)]
pub enum Origin {
    /// It is new.
    Seed(u32),
    /// A save that has passed [`Tower::check_save`].
    Save(GamePath),
}

#[derive(Clone, Copy)]
enum LoadPhase {
    /// The next step takes the memory.
    Unallocated(Origin),
    Building {
        jobs: &'static [Job],
        done: usize,
        step: usize,
    },
    Done,
}

/// A game. All that is big is in the block, where a level would be.
pub struct Tower {
    phase: LoadPhase,
    world: Span<World>,
    /// Whether the floors are audited, and where that is done once there is memory for it.
    audits: bool,
    auditor: Span<Auditor>,
    picture: Option<PreparedCells>,
    /// The items' pictures and the neighbours' faces.
    icons: Option<Image>,
    audio: Audio,
    /// What has been counted since [`Tower::hand_over`].
    tally: Tally,
    floor: u32,
    showing: Option<PanelKind>,
    /// How far the player walked in the last tick.
    stride: Offset,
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
    /// A game that needs [`Tower::load_step`]. If it `audits`, it checks each floor for the report, which
    /// takes time and memory that a player's game does without.
    pub fn new(origin: Origin, audits: bool) -> Self {
        Self {
            phase: LoadPhase::Unallocated(origin),
            world: Span::EMPTY,
            audits,
            auditor: Span::EMPTY,
            picture: None,
            icons: None,
            audio: Audio::new(),
            tally: Tally::NONE,
            floor: 0,
            showing: None,
            stride: [0.0; 2],
        }
    }

    /// Whether it needs [`Tower::load_step`].
    pub fn is_loading(&self) -> bool {
        !matches!(self.phase, LoadPhase::Done)
    }

    /// The floor that the player is on, as a level's name.
    pub fn floor_name(&self) -> Name {
        let digits = [self.floor / 10 % 10, self.floor % 10].map(|digit| b'0' + digit as u8);
        Name::join(&[b"floor", &digits[usize::from(self.floor < 10)..]]).unwrap_or(Name::EMPTY)
    }

    /// The panel that wants presses, if there is one.
    pub fn showing(&self) -> Option<PanelKind> {
        self.showing
    }

    /// Checks a save, without disturbing the game in progress.
    pub fn check_save(assets: &mut Assets<'_>, path: GamePath) -> Result<(), TowerError> {
        with_save(assets, path, |assets, bytes| save::check(assets.region.get(bytes)).map(drop))
    }

    fn world<'a>(&self, assets: &'a mut Assets<'_>) -> Option<&'a mut World> {
        assets.region.get_mut(self.world).first_mut().filter(|_| !self.is_loading())
    }

    /// Has the auditor do something, if there is one.
    fn audit(&mut self, assets: &mut Assets<'_>, work: fn(&mut Auditor, &World, &mut Tally)) {
        if !self.auditor.is_empty() {
            let (world, auditor) = assets.region.pair(self.world, self.auditor);
            work(&mut auditor[0], &world[0], &mut self.tally);
        }
    }

    /// Does a fixed amount of loading, and returns the part that is done. `picture` is the renderer
    /// and VRAM, if anything is drawn.
    pub fn load_step(
        &mut self,
        assets: &mut Assets<'_>,
        mixer: &mut Mixer,
        console: &mut Console,
        picture: Option<(&mut Renderer, &mut [u8])>,
    ) -> Result<f32, TowerError> {
        let origin = match self.phase {
            LoadPhase::Unallocated(origin) => origin,
            LoadPhase::Building { jobs, done, step } => {
                return Ok(self.build(assets, jobs, done, step));
            }
            LoadPhase::Done => return Ok(1.0),
        };
        assets.begin_level();
        let no_room = |error| TowerError::Load(Cause::from(error).of(b"Tower"));
        self.world = assets.alloc(1, "the block").map_err(no_room)?;
        if self.audits {
            self.auditor = assets.alloc(1, "the audit").map_err(no_room)?;
        }
        assets
            .with_file(script::FILE, |assets, file| {
                let (world, file) = assets.region.pair(self.world, file);
                Ok(world[0].script.load(file).ok_or(FormatError::Damaged(
                    "it is too long, or is not plain ASCII in entries",
                ))?)
            })
            .map_err(TowerError::Load)?;
        if let Some((renderer, vram)) = picture {
            self.picture = Some(tiles::load(assets, renderer, vram).map_err(TowerError::Load)?);
            self.icons =
                Some(renderer.load_picture(assets, tiles::ICONS).map_err(TowerError::Load)?);
            self.audio.load(mixer, assets, console);
        }
        let jobs = match origin {
            Origin::Save(path) => with_save(assets, path, |assets, bytes| {
                let (world, bytes) = assets.region.pair(self.world, bytes);
                let file = save::check(bytes)?;
                world[0].restore(file).ok_or(SaveFault::Damaged)?;
                Ok(if file.is_old { arrival::OLD_SAVED_FLOOR } else { arrival::SAVED_FLOOR })
            })?,
            Origin::Seed(seed) => {
                let record = &mut assets.region.get_mut(self.world)[0].floor.record;
                (record.seed, record.has_variants) = (seed, 1);
                arrival::NEW_GAME
            }
        };
        self.phase = LoadPhase::Building { jobs, done: 0, step: 0 };
        Ok(0.0)
    }

    /// Does a step of the job after those that are `done`, and returns the part of all that is done.
    fn build(
        &mut self,
        assets: &mut Assets<'_>,
        jobs: &'static [Job],
        done: usize,
        step: usize,
    ) -> f32 {
        let world = &mut assets.region.get_mut(self.world)[0];
        let (done, step) =
            if world.work(jobs[done], step) { (done + 1, 0) } else { (done, step + 1) };
        world.effects.fog = world.floor.cell(world.actors.player_at().cell()).fog().into();
        if done < jobs.len() {
            self.phase = LoadPhase::Building { jobs, done, step };
        } else {
            self.phase = LoadPhase::Done;
            self.audit(assets, Auditor::audit_now);
        }
        self.follow(assets);
        (done * STEPS + step.min(STEPS)) as f32 / (jobs.len() * STEPS) as f32
    }

    /// Takes in what has just happened to the world, and says whether it has left for another floor.
    fn follow(&mut self, assets: &mut Assets<'_>) -> bool {
        let departure = assets.region.get(self.world)[0].state.departure.checked_sub(1);
        if departure.is_some() {
            self.audit(assets, Auditor::before_leaving);
        }
        let world = &mut assets.region.get_mut(self.world)[0];
        if let Some(floor) = departure {
            world.leave_for(floor);
            world.effects.sound_here(&world.actors, Sound::Lift);
            self.phase = LoadPhase::Building { jobs: arrival::NEW_FLOOR, done: 0, step: 0 };
        }
        self.tally.absorb(&mut world.tally);
        self.floor = world.floor.record.number;
        self.showing = match world.state.panel.page() {
            Page::Closed => None,
            page if !page.tabs().is_empty() => Some(PanelKind::Tabs),
            _ => Some(PanelKind::List),
        };
        departure.is_some()
    }

    /// Plays a tick, after the presses that were meant for a panel. Says whether a lift has left.
    pub fn tick(
        &mut self,
        assets: &mut Assets<'_>,
        mixer: &mut Mixer,
        console: &mut Console,
        presses: &mut dyn Iterator<Item = Press>,
        input: &PlayerInput,
    ) -> bool {
        let Some(world) = self.world(assets) else { return false };
        for press in presses {
            if world.state.panel.is_open()
                && let Some(command) = world.press(press)
            {
                console.insert(command.as_bytes());
            }
        }
        let from = world.actors.player_at();
        world.tick(input);
        let stride = from.to(world.actors.player_at());
        self.stride = if length(stride) < LONGEST_STRIDE { stride } else { [0.0; 2] };
        if self.picture.is_some() {
            self.audio.play(world, mixer, console);
        }
        self.audit(assets, Auditor::after_tick);
        self.follow(assets)
    }

    /// Runs one of [`COMMANDS`](crate::COMMANDS) or `god`, and says whether the game had loaded for it.
    pub fn command(
        &mut self,
        assets: &mut Assets<'_>,
        console: &mut Console,
        command: &Command,
    ) -> bool {
        let Some(world) = self.world(assets) else { return false };
        world.obey(command, console);
        self.follow(assets);
        true
    }

    /// Replaces a file with the game, unless there is none or the player is dead.
    pub fn save(
        &self,
        assets: &mut Assets<'_>,
        to: Destination<'_>,
    ) -> Option<Result<(), IoError>> {
        self.world(assets).filter(|world| world.state.player.health > 0)?;
        Some(assets.replace_from_block(to, |block, file| {
            block.get(self.world)[0].save(&mut |bytes| file.put(bytes))
        }))
    }

    /// Works out what the player sees, with a field of view in degrees and a ray for each of some columns.
    pub fn compose(
        &self,
        assets: &mut Assets<'_>,
        vars: &Variables,
        fov: f32,
        columns: usize,
        glance: Glance,
    ) {
        let Some(prepared) = self.scene() else { return };
        let (world, scene) = assets.region.pair(self.world, prepared.scene);
        let (sin, cos) = math::sin_cos(math::clamp(fov, 60.0, 120.0) / 2.0);
        let detail = vars.number(Var::TowerDetail) as usize;
        world[0].compose(
            &mut scene[0],
            ViewOptions { tangent: sin / cos, detail, columns, glance, stride: self.stride },
        );
    }

    /// Where that is, for the renderer.
    pub fn scene(&self) -> Option<PreparedCells> {
        self.picture.filter(|_| !self.is_loading())
    }

    /// Draws what lies over that.
    pub fn draw_hud(&self, assets: &mut Assets<'_>, canvas: &mut Canvas, labels: Labels<'_>) {
        self.world(assets).inspect(|world| world.hud(self.icons).draw_hud(canvas, labels));
    }

    /// The hash of the whole simulation, if there is a game.
    pub fn state_hash(&self, assets: &mut Assets<'_>) -> Option<u64> {
        self.world(assets).map(|world| world.hash())
    }

    /// Audits the floor as it is now, and counts everyone.
    pub fn take_census(&mut self, assets: &mut Assets<'_>, counters: &mut Counters) {
        let Some(world) = self.world(assets) else { return };
        let people = world.census.people().iter().filter(|person| person.age > 0);
        counters.identities = people.clone().count() as u32;
        counters.dead = people.filter(|person| person.health == 0).count() as u32;
        (counters.chapter, counters.ending) =
            (world.state.chapter().into(), world.state.story.ending.into());
        counters.actors = world.actors.living() as u32;
        self.audit(assets, Auditor::audit_now);
    }

    /// Moves what this game has counted to counters that outlast it.
    pub fn hand_over(&mut self, counters: &mut Counters) {
        counters.tally.absorb(&mut self.tally);
    }
}
