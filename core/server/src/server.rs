//! The server as the engine sees it.

use temblor_base::{Address, GamePath, Hasher, IoError, Name, Platform, Random};
use temblor_console::{Command, Console};
use temblor_formats::FormatError;
use temblor_formats::demo::MAX_BLOCK_BYTES;
use temblor_net::{Delivery, Loopback, Outbox};
use temblor_protocol::Extensions;
use temblor_quakec::{Entity, Vm};
use temblor_resources::{Assets, ModelId, Shape};
use temblor_storage::{Cause, Destination};

use crate::Var;
use crate::builtins::Tallies;
use crate::clock::USUAL_TICK;
use crate::error::{Outcome, ServerError};
use crate::game::{Game, State};
use crate::level::{Entrance, LeastLimits, LoadPhase, OpenLevel, Progress, Tables, file_of};
use crate::players::{
    ClientId, Connection, Departure, Presence, is_player_command, rewind, set_identity,
};
use crate::save::{Refusal, Summary};
use crate::{level, physics, players, save};

/// The way from the server to its local client. It has room for the longest lists of models and sounds,
/// and is as long as a block of a demo can be.
pub type LocalLink = Loopback<MAX_BLOCK_BYTES>;

/// A player, as a query or a scoreboard has them.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    /// Whose it is.
    pub client: ClientId,
    /// What they are called.
    pub name: Name,
    /// The shirt's colour times 16, plus the trousers'.
    pub colors: u8,
    /// Their score.
    pub frags: i16,
    /// Whether they have finished joining the level.
    pub is_playing: bool,
}

/// How the player comes to a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// With nothing (`map`).
    NewGame,
    /// With what they have now (`changelevel`).
    NextLevel,
    /// With what they brought into the last level (`restart`).
    Again,
}

/// How much of a saved game is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restore {
    /// All of it, which needs its level to be as it was.
    Everything,
    /// What the player has, with which they start its level afresh.
    Inventory,
}

/// What [`Server::load_step`] does next.
#[expect(clippy::large_enum_variant, reason = "there is only one, and no heap")]
enum Loading {
    World(Name),
    Code { start: u32, world: ModelId },
    Level(LoadPhase),
}

/// A game of Quake, for up to 16 players, of whom the first may be local.
///
/// After [`Server::begin_level`], call [`Server::load_step`] until it is complete. Then, once a
/// tick, give [`Server::receive`] each client's messages, call [`Server::tick`], [`Server::send`] to each guest, and act on
/// [`Server::next_departure`] and [`Server::take_next_level`]. An error from any of these stops the server, though after one in play the
/// level can be [revived](Server::revive). Nothing that a client gets wrong is such an error.
pub struct Server {
    state: State,
    tables: Option<Tables>,
    loading: Option<Loading>,
    /// The save that the level is loaded for.
    save: Option<Summary>,
    /// What the player brings into the level that is loading, if the game's code is not to say.
    parms: Option<[f32; 16]>,
    /// That of the last level to have been left while it ran.
    way_back: Option<Entrance>,
    /// Whether an error has ended the level, whose tables are still whole.
    has_failed: bool,
}

impl Server {
    /// A server with no game.
    pub const fn new() -> Self {
        Self {
            state: State::new(),
            tables: None,
            loading: None,
            save: None,
            parms: None,
            way_back: None,
            has_failed: false,
        }
    }

    /// Starts to load the level `maps/NAME.bsp`. This calls [`Assets::begin_level`], so the client
    /// must not. If there is no such file, nothing changes and the present level can go on.
    pub fn begin_level(
        &mut self,
        assets: &mut Assets<'_>,
        console: &mut Console,
        name: &[u8],
        arrival: Arrival,
    ) -> Result<(), ServerError> {
        (self.state.leaving, self.state.next_level) = (false, None);
        let file = Self::find_level(assets, name)?;
        if arrival == Arrival::NextLevel {
            self.with_game(assets, console, players::pack_for_next_level)?;
        }
        if self.is_running() {
            self.way_back = Some(Entrance::of(&self.state, &console.vars));
        }
        let goes_on = arrival != Arrival::NewGame && (self.is_running() || self.is_loading());
        if goes_on {
            self.state.clients.change_level();
        } else {
            self.state.clients.begin_game(console.vars.number(Var::MaxPlayers) as usize);
            (self.state.flags, self.state.random) = (0.0, Random::new(0));
        }
        self.state.name = Name::truncated(name);
        (self.tables, self.loading) = (None, Some(Loading::World(file)));
        (self.save, self.state.is_restored, self.state.is_over) = (None, false, false);
        (self.parms, self.has_failed) = (None, false);
        assets.begin_level();
        Ok(())
    }

    /// The file of a level, if that can be opened.
    pub fn find_level(assets: &mut Assets<'_>, name: &[u8]) -> Result<Name, ServerError> {
        let file = file_of(name).ok_or(Cause::Io(IoError::NotFound).of(name))?;
        Ok(assets.with_source(file.as_bytes(), |_, _| Ok(file))?)
    }

    fn begin_at(
        &mut self,
        assets: &mut Assets<'_>,
        console: &mut Console,
        entrance: &Entrance,
    ) -> Outcome {
        self.begin_level(assets, console, entrance.level.as_bytes(), Arrival::NewGame)?;
        entrance.set_variables(&mut console.vars);
        self.state.flags = entrance.serverflags;
        Ok(())
    }

    /// Starts to load, from its start, the last level that was left for another, and says whether it
    /// could. After a `changelevel` the player has what they left with, and else what they came with.
    pub fn begin_way_back(&mut self, assets: &mut Assets<'_>, console: &mut Console) -> bool {
        let way = self.way_back.take().filter(|way| self.begin_at(assets, console, way).is_ok());
        self.parms = way.map(|way| way.parms);
        way.is_some()
    }

    /// Has a level that an error has ended run again, less what seemed to cause that, and says whether
    /// there is one. The game's code was cut off in the middle, so it is only fit to be saved or left.
    pub fn revive(&mut self) -> bool {
        core::mem::take(&mut self.has_failed)
    }

    /// Starts to load a saved game, as [`Server::begin_level`] does a level. After an error nothing
    /// has changed.
    pub fn begin_saved_game(
        &mut self,
        assets: &mut Assets<'_>,
        console: &mut Console,
        path: GamePath,
        part: Restore,
    ) -> Result<(), ServerError> {
        let save = Summary::read(assets.platform, path)?;
        self.begin_at(assets, console, &save.entrance)?;
        self.state.clients.begin_game(1);
        let is_whole = part == Restore::Everything;
        (self.save, self.state.is_restored, self.state.is_over) =
            (Some(save), is_whole, is_whole && save.is_over);
        Ok(())
    }

    /// Has a save bring the player back to the level's tally. Only the client reads the message with
    /// which a game begins that.
    pub fn note_level_over(&mut self) {
        self.state.is_over = true;
    }

    /// Whether [`Server::save`] would not refuse.
    pub fn can_save(&mut self, assets: &mut Assets<'_>, console: &mut Console) -> bool {
        self.open(assets, console).is_some_and(|game| save::check_saveable(&game).is_ok())
    }

    /// Writes the game to a `path` in the base directory, unless it refuses. Whatever goes wrong,
    /// the save that had that name stays whole.
    pub fn save(
        &mut self,
        assets: &mut Assets<'_>,
        console: &mut Console,
        file: Destination<'_>,
    ) -> Result<Result<(), IoError>, Refusal> {
        let game = &mut self.open(assets, console).ok_or(Refusal::NoGame)?;
        save::check_saveable(game).map(|()| save::save(game, file))
    }

    /// Shows `take` the runs of messages with which the local client would join the level as it
    /// stands, for a recording that starts in the middle of it. Call it while `link` is empty.
    pub fn recap(
        &mut self,
        assets: &mut Assets<'_>,
        console: &mut Console,
        link: &mut LocalLink,
        take: impl FnMut(&[u8], &mut dyn Platform),
    ) {
        if let Some((mut level, bytes)) =
            self.open_level(assets, console).zip(link.buffer(Delivery::Reliable))
        {
            level.sender.recap(&mut level.game, bytes, take);
        }
    }

    /// Does a fixed amount of the loading.
    pub fn load_step(
        &mut self,
        assets: &mut Assets<'_>,
        console: &mut Console,
    ) -> Result<Progress, ServerError> {
        let progress = self.load(assets, console).inspect_err(|_| self.stop())?;
        if progress == Progress::Complete {
            self.loading = None;
            let player = &mut self.state.clients[ClientId::LOCAL];
            player.parms = self.parms.take().unwrap_or(player.parms);
        }
        Ok(progress)
    }

    fn load(&mut self, assets: &mut Assets<'_>, console: &mut Console) -> Outcome<Progress> {
        match (&mut self.loading, &mut self.tables) {
            (Some(Loading::World(file)), _) => {
                let start = assets.library.memory.top();
                self.loading = Some(Loading::Code { start, world: load_world(assets, file)? });
                Ok(Progress::Partial(LoadPhase::START * 0.75))
            }
            (&mut Some(Loading::Code { start, world }), tables) => {
                let least = self.save.map_or(LeastLimits::NONE, |save| save.least);
                let least = LeastLimits {
                    least_entities: console.vars.number(Var::MaxEdicts) as usize,
                    ..least
                };
                let tables = tables.insert(Tables::new(assets, start, least, &self.state.clients)?);
                let game = &mut tables.open(&mut self.state, assets, console).game;
                if let Some(save) = self.save.take_if(|_| !game.state.is_restored) {
                    level::create_world(game, world)?;
                    self.parms = Some(save::recover_parms(game, save)?);
                }
                self.save.as_ref().map_or(Ok(()), |save| save::compare_with(game, save))?;
                let spawning = level::create_world(game, world)?;
                self.loading = Some(Loading::Level(spawning));
                Ok(Progress::Partial(LoadPhase::START))
            }
            (Some(Loading::Level(spawning)), Some(tables)) => spawning
                .step(&mut tables.open(&mut self.state, assets, console), self.save.as_ref()),
            _ => Ok(Progress::Complete),
        }
    }

    /// Has its games go without a local player.
    pub fn dedicate(&mut self) {
        self.state.clients.is_dedicated = true;
    }

    /// Whether they do.
    pub fn is_dedicated(&self) -> bool {
        self.state.clients.is_dedicated
    }

    /// How many guests the game has room for.
    pub fn guest_slots(&self) -> usize {
        if self.is_running() || self.is_loading() { self.state.clients.guests().count() } else { 0 }
    }

    /// Its players.
    pub fn standings(&self) -> impl Iterator<Item = Standing> {
        let clients = &self.state.clients;
        clients.ids().filter(|&id| clients[id].is_connected()).map(|client| {
            let Connection { name, colors, frags, presence, .. } = clients[client];
            Standing { client, name, colors, frags, is_playing: presence == Presence::Playing }
        })
    }

    /// One of its guests, if it has any.
    pub fn any_guest(&self) -> Option<ClientId> {
        self.state.clients.guests().find(|&guest| self.state.clients[guest].is_connected())
    }

    /// Lets a guest into the game, unless it is full. `extensions` are those agreed on.
    pub fn connect(&mut self, address: Address, extensions: Extensions) -> Option<ClientId> {
        self.state.clients.admit(address, extensions)
    }

    /// Notes the milliseconds that a guest's datagrams take there and back.
    pub fn set_ping(&mut self, guest: ClientId, ping: u16) {
        self.state.clients[guest].ping = ping;
    }

    /// Takes a guest out of the game.
    pub fn disconnect(
        &mut self,
        assets: &mut Assets<'_>,
        console: &mut Console,
        guest: ClientId,
        why: Departure,
    ) -> Result<(), ServerError> {
        if !self.is_running() && self.state.clients[guest].is_connected() {
            self.state.clients[guest].close(why);
        }
        self.with_game(assets, console, |game| players::drop_player(game, guest, why))
    }

    /// Gives a guest whatever is due to it. That can be a snapshot only if a tick `has_run` just now.
    pub fn send(
        &mut self,
        assets: &mut Assets<'_>,
        console: &mut Console,
        (guest, outbox): (ClientId, &mut dyn Outbox),
        has_run: bool,
    ) -> Result<(), ServerError> {
        self.with_level(assets, console, |level| {
            level.sender.send_to_guest(&mut level.game, guest, has_run, outbox)
        })
    }

    /// Takes a run of whole messages from a client. Bytes that are no message drop that client.
    pub fn receive(
        &mut self,
        assets: &mut Assets<'_>,
        console: &mut Console,
        client: ClientId,
        bytes: &[u8],
    ) -> Result<(), ServerError> {
        self.with_game(assets, console, |game| players::receive(game, client, bytes))
    }

    /// Runs one tick, and tells the local client of it. While the game is `frozen`, as it is behind a
    /// menu, or paused, clients hear from it but its time stands still.
    #[inline(never)] // Its caller is compiled for size.
    pub fn tick(
        &mut self,
        assets: &mut Assets<'_>,
        console: &mut Console,
        frozen: bool,
        mut local: Option<&mut dyn Outbox>,
    ) -> Result<(), ServerError> {
        self.with_level(assets, console, |OpenLevel { game, physics, sender }| {
            game.state.ticks = game.state.ticks.wrapping_add(1);
            if let Some(outbox) = &mut local {
                sender.send_signon(game, ClientId::LOCAL, *outbox)?;
            }
            if !frozen && !game.state.paused && !players::awaits_player(game) {
                game.state.clock.begin_tick(Self::tick_seconds(game.console));
                game.vm.globals_mut().frametime = game.state.clock.tick;
                if game.state.clock.runs_players() {
                    physics::steer_players(game);
                }
                physics.advance(game)?;
                rewind::remember(game);
            }
            sender.send_tick(game, local)
        })
    }

    /// Whether the game is close to using all the entities that it has room for.
    pub fn wants_more_entities(&self) -> bool {
        self.is_running() && self.tables.as_ref().is_some_and(Tables::are_crowded)
    }

    /// Makes room for more entities between ticks, if `room` more bytes of the arena are enough.
    pub fn add_entities(&mut self, assets: &mut Assets<'_>, room: usize) {
        self.tables.iter_mut().for_each(|tables| tables.grow(assets, room));
    }

    /// Must follow any rewinding of the arena in play, since more entities may lie at its top.
    pub fn follow_rewind(&mut self, assets: &mut Assets<'_>) {
        self.tables.iter_mut().for_each(|tables| tables.follow_rewind(assets));
    }

    /// A client that is no longer connected, and whose link can be closed.
    pub fn next_departure(&mut self) -> Option<(ClientId, Departure)> {
        self.state.clients.take_departure()
    }

    /// The level that the game has asked for since the last call, without folder or extension.
    pub fn take_next_level(&mut self) -> Option<Name> {
        self.state.next_level.take()
    }

    /// The game's time that a tick takes: `host_framerate`, or else 1/60 s.
    pub fn tick_seconds(console: &Console) -> f32 {
        Some(console.vars.number(Var::HostFramerate)).filter(|&set| set > 0.0).unwrap_or(USUAL_TICK)
    }

    /// The game's time that the next tick will take, which is longer while a level settles.
    pub fn next_tick_seconds(&self, console: &Console) -> f32 {
        let usual = Self::tick_seconds(console);
        if self.is_running() { self.state.clock.next_tick(usual) as f32 } else { usual }
    }

    /// Runs a console command if it is one of the server's, such as `god`, and says whether it was.
    /// The client can send the same commands.
    pub fn command(
        &mut self,
        assets: &mut Assets<'_>,
        console: &mut Console,
        command: &Command,
    ) -> Result<bool, ServerError> {
        if !is_player_command(command) {
            return Ok(false);
        }
        if self.is_running() {
            self.with_game(assets, console, |game| {
                let is_speech = command.is("say") || command.is("say_team");
                match (!game.state.clients.is_dedicated).then_some(ClientId::LOCAL) {
                    Some(host) if is_speech => players::offer_command(game, host, command),
                    speaker => players::run_command(game, speaker, command),
                }
            })?;
        } else if !set_identity(console, command) {
            writeln!(console, "\"{}\" needs a game in progress.", Name::truncated(command.name()));
        }
        Ok(true)
    }

    /// Ends the game. This must come before anything else resets the level's memory.
    pub fn stop(&mut self) {
        (self.tables, self.loading, self.has_failed) = (None, None, false);
        self.state.clients.close_guests_from(0);
    }

    /// Whether a level has been begun and is not yet complete.
    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// Whether a level is complete and has not been stopped.
    pub fn is_running(&self) -> bool {
        self.tables.is_some() && !self.is_loading() && !self.has_failed
    }

    /// The last level begun, without folder or extension.
    pub fn level_name(&self) -> Name {
        self.state.name
    }

    /// How many things full tables have dropped since the server was made.
    pub fn overflows(&self) -> u32 {
        self.state.overflows
    }

    /// What games have counted since the server was made.
    pub fn tallies(&self) -> &Tallies {
        &self.state.tallies
    }

    /// Shows `look` the running game's entities and globals.
    pub fn inspect<T>(
        &mut self,
        assets: &mut Assets<'_>,
        console: &mut Console,
        look: impl FnOnce(&mut Vm<'_>) -> T,
    ) -> Option<T> {
        self.open(assets, console).map(|mut game| look(&mut game.vm))
    }

    /// A hash of the running game: every field and global, which entities exist, the time and the
    /// random state.
    pub fn state_hash(&mut self, assets: &mut Assets<'_>, console: &mut Console) -> Option<u64> {
        let (game, mut hasher) = (self.open(assets, console)?, Hasher::new());
        game.vm.hash_into(&mut hasher);
        game.entities_after(Entity::WORLD).for_each(|entity| hasher.word(entity.0.into()));
        hasher.bytes(&game.state.clock.exact.to_le_bytes());
        hasher.word(game.state.random.state());
        Some(hasher.finish())
    }

    fn open<'a>(
        &'a mut self,
        assets: &'a mut Assets<'_>,
        console: &'a mut Console,
    ) -> Option<Game<'a>> {
        self.open_level(assets, console).map(|level| level.game)
    }

    fn open_level<'a>(
        &'a mut self,
        assets: &'a mut Assets<'_>,
        console: &'a mut Console,
    ) -> Option<OpenLevel<'a>> {
        let tables = self.tables.as_mut().filter(|_| self.loading.is_none() && !self.has_failed)?;
        Some(tables.open(&mut self.state, assets, console))
    }

    /// Does part of a tick's work on the running game, if there is one.
    fn with_game<T: Default>(
        &mut self,
        assets: &mut Assets<'_>,
        console: &mut Console,
        work: impl FnOnce(&mut Game<'_>) -> Outcome<T>,
    ) -> Outcome<T> {
        self.with_level(assets, console, |level| work(&mut level.game))
    }

    fn with_level<T: Default>(
        &mut self,
        assets: &mut Assets<'_>,
        console: &mut Console,
        work: impl FnOnce(&mut OpenLevel<'_>) -> Outcome<T>,
    ) -> Outcome<T> {
        let Some(mut level) = self.open_level(assets, console) else { return Ok(T::default()) };
        let outcome = work(&mut level).inspect_err(|error| level.game.remove_cause(error));
        self.has_failed = outcome.is_err();
        outcome
    }
}

impl Default for Server {
    fn default() -> Self {
        Self::new()
    }
}

/// Reads a level's world, which cannot be done while it is lent out.
fn load_world(assets: &mut Assets<'_>, file: &Name) -> Outcome<ModelId> {
    let world = assets.register_model(file.as_bytes())?;
    let Shape::Brush { file: 0, .. } = assets.load_model(world)?.shape() else {
        return Err(Cause::from(FormatError::NotA("a level")).of(file.as_bytes()).into());
    };

    Ok(world)
}
