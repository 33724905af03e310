//! A game of Tower, which takes the place of both the server and the client.

use temblor_base::{GamePath, IoError, Key, Name, Printable, math};
use temblor_client::{Action, Controls, Host, Steering, Var as ClientVar};
use temblor_console::{Command, Console, Row, Source, Variables, commands};
use temblor_games::built_in::{self, Rules};
use temblor_render::{Canvas, Renderer, SCREEN_HEIGHT, Scene};
use temblor_shared::SharedVar;
use temblor_storage::Destination;
pub(crate) use temblor_tower::COMMANDS as SESSION_COMMANDS;
use temblor_tower::{
    Counters, Glance, Labels, MAX_SAVE_LEN, Origin, PanelKind, PlayerInput, Press, Tower,
    whole_number,
};
use temblor_ui::{Gesture, HINTS_HEIGHT, InputDevice, draw_hints};

use super::level::{FitCheck, LoadStep};
use super::{Graphics, Outcome, PlayError, Session, TickInput, ViewRequest};
use crate::commands::Handler;
use crate::director::Director;
use crate::stopwatch::{FramePhase, Stopwatch};

/// The impulses that change weapons, as in Quake.
const NEXT_WEAPON: u8 = 10;
const PREVIOUS_WEAPON: u8 = 12;
/// The height of Tower's own gauges, which the hints go above.
const GAUGES_HEIGHT: i16 = 24;
/// The server's commands that act on one of Quake's levels, and so have nothing to act on in Tower.
const FOR_LEVELS: &str = "pause kill noclip notarget fly give status";

/// The commands that need no game of Tower to be running.
pub(crate) const COMMANDS: &[Row<Handler>] = commands! {
    "tower_new [SEED]" Config "Starts a new game of Tower" => new_game,
};

/// What outlasts a game of Tower.
pub(super) struct TowerRecord {
    /// Whether floors are audited, which only a report has a use for.
    pub(super) audits: bool,
    counters: Counters,
}

impl TowerRecord {
    pub(super) const fn new() -> Self {
        Self { audits: false, counters: Counters::NONE }
    }

    /// Takes over what a game has counted.
    pub(super) fn add(&mut self, session: &mut TowerSession) {
        session.tower.hand_over(&mut self.counters);
    }

    pub(super) fn counters(&self) -> impl Iterator<Item = (&'static str, u32)> {
        self.counters.named()
    }
}

/// Tower's held buttons. They answer to the same commands and settings as Quake's, and outlast a game, so
/// that a key stays held while a save loads.
pub(super) struct TowerInput(Controls);

impl TowerInput {
    pub(super) const fn new() -> Self {
        Self(Controls::new())
    }

    pub(super) fn hold(&mut self, action: Action, command: &Command, vars: &Variables) {
        self.0.hold(action, command, vars);
    }

    pub(super) fn takes_impulse(&mut self, command: &Command) -> bool {
        if command.is("impulse") {
            self.0.impulse = command.number(1) as i32 as u8;
        }
        command.is("impulse")
    }

    /// What the player asks for in this tick.
    fn read(&mut self, steering: &Steering, vars: &Variables) -> PlayerInput {
        let wish = self.0.relative_move(steering, 1.0 / 60.0, vars);
        let run = vars.number(SharedVar::SvMaxSpeed);
        PlayerInput {
            turn: -wish.angles.yaw,
            tilt: -wish.angles.pitch,
            walk: [wish.forward, wish.side]
                .map(|speed| math::clamp(f32::from(speed) / run, -1.0, 1.0)),
            attacks: wish.attack,
            uses: wish.uses,
            cycle: i8::from(wish.impulse == NEXT_WEAPON)
                - i8::from(wish.impulse == PREVIOUS_WEAPON),
        }
    }
}

pub(super) struct TowerSession {
    tower: Tower,
    /// Whether a lift has left for a floor that has yet to be autosaved.
    pub(super) is_new: bool,
    /// The ticks that are left, if this is the benchmark's tour.
    pub(super) tour_ticks: Option<u32>,
}

impl TowerSession {
    fn new(origin: Origin, record: &TowerRecord) -> Self {
        Self { tower: Tower::new(origin, record.audits), is_new: false, tour_ticks: None }
    }

    pub(super) fn tour(tour_ticks: Option<u32>, record: &TowerRecord) -> Self {
        Self { tour_ticks, ..Self::new(Origin::Seed(1), record) }
    }

    /// Checks a save without disturbing the game in progress, and gives the session that will load it.
    pub(super) fn saved(
        host: &mut Host<'_, '_>,
        path: GamePath,
        record: &TowerRecord,
    ) -> Result<Self, PlayError> {
        Tower::check_save(host.assets, path).map_err(PlayError::Tower)?;
        Ok(Self::new(Origin::Save(path), record))
    }

    pub(super) fn is_loading(&self) -> bool {
        self.tower.is_loading()
    }

    pub(super) fn shows_panel(&self) -> bool {
        self.tower.showing().is_some()
    }

    pub(super) fn map(&self) -> Name {
        self.tower.floor_name()
    }

    pub(super) fn load_step(
        &mut self,
        host: &mut Host<'_, '_>,
        graphics: Graphics<'_>,
        progress: &mut f32,
    ) -> LoadStep {
        let part = self.tower.load_step(host.assets, host.mixer, host.console, graphics);
        let outcome = part.map(|part| *progress = part).map_err(PlayError::Tower);
        LoadStep {
            subject: Some(Name::truncated(b"Tower")),
            // A game that fits must be able to load the longest of its saves.
            check: self.is_loading().then_some(FitCheck::Whole(MAX_SAVE_LEN)),
            quality_matters: outcome.is_ok(),
            outcome,
        }
    }

    pub(super) fn tick(
        &mut self,
        buttons: &mut TowerInput,
        stopwatch: &mut Stopwatch,
        host: &mut Host<'_, '_>,
        input: &TickInput<'_>,
    ) {
        if input.is_covered {
            return;
        }
        self.tour_ticks = self.tour_ticks.map(|ticks| ticks.saturating_sub(1));
        let player = buttons.read(&input.steering, &host.console.vars);
        stopwatch.lap(FramePhase::Client, host.assets.platform);
        let presses = &mut input.presses.iter().filter_map(|&gesture| press_of(gesture));
        self.is_new = self.tower.tick(host.assets, host.mixer, host.console, presses, &player)
            && self.tour_ticks.is_none();
        stopwatch.lap(FramePhase::Server, host.assets.platform);
    }

    pub(super) fn view(
        &self,
        buttons: &TowerInput,
        host: &mut Host<'_, '_>,
        canvas: &mut Canvas,
        renderer: &Renderer,
        request: ViewRequest,
    ) {
        if request.shows_hud && request.draws {
            self.draw_hud(canvas, host, request.device);
        }
        let vars = &host.console.vars;
        let turns = buttons.0.turns_between(request.between, vars).map(|turn| turn.map(|it| -it));
        let glance = Glance { behind: request.between.behind, turns };
        self.tower.compose(
            host.assets,
            vars,
            vars.number(ClientVar::Fov),
            renderer.cell_columns(),
            glance,
        );
    }

    pub(super) fn scene(&self) -> Option<Scene<'_>> {
        self.tower.scene().map(Scene::Cells)
    }

    fn draw_hud(&self, canvas: &mut Canvas, host: &mut Host<'_, '_>, device: InputDevice) {
        let [uses, bag] = [&b"+use"[..], b"tower_bag"].map(|command| {
            str::from_utf8(host.console.bindings.label_for(command, device.on_pad)).unwrap_or("?")
        });
        self.tower.draw_hud(host.assets, canvas, Labels { uses, bag, is_touch: device.is_touch });
        if let Some(showing) = self.tower.showing() {
            let [yes, no] =
                if device.on_pad { device.yes_and_no() } else { [Key::ENTER, Key::ESCAPE] };
            let turn = if device.on_pad { Key::PAD_RIGHT } else { Key::RIGHT };
            let hints = [(yes, "Choose"), (no, "Back"), (turn, "Next page")];
            let hints = &hints[..2 + usize::from(showing == PanelKind::Tabs)];
            draw_hints(canvas, SCREEN_HEIGHT - GAUGES_HEIGHT - HINTS_HEIGHT, hints);
        }
    }

    /// Says whether it has dealt with a command.
    pub(super) fn command(&mut self, host: &mut Host<'_, '_>, command: &Command) -> bool {
        if FOR_LEVELS.split(' ').any(|name| command.is(name)) {
            writeln!(host.console, "\"{}\" does nothing in Tower.", Printable(command.name()));
            return true;
        }
        wants(command, true) && self.tower.command(host.assets, host.console, command)
    }

    /// Gives nothing if the player is dead.
    pub(super) fn save(
        &self,
        host: &mut Host<'_, '_>,
        file: Destination<'_>,
    ) -> Option<Result<(), IoError>> {
        self.tower.save(host.assets, file)
    }

    /// Brings the record up to date, and gives the hash of the simulation.
    pub(super) fn report(&mut self, host: &mut Host<'_, '_>, record: &mut TowerRecord) -> u64 {
        self.tower.take_census(host.assets, &mut record.counters);
        record.add(self);
        self.tower.state_hash(host.assets).unwrap_or(0)
    }
}

/// Whether a command is for a game of Tower. `god` is the server's too, unless `is_towers_turn`.
pub(super) fn wants(command: &Command, is_towers_turn: bool) -> bool {
    Row::find(SESSION_COMMANDS, command.name()).is_some() || (is_towers_turn && command.is("god"))
}

pub(super) fn refuse(console: &mut Console, command: &Command) {
    writeln!(console, "\"{}\" needs a game of Tower.", Printable(command.name()));
}

/// What a key means to one of Tower's panels.
fn press_of(gesture: Gesture) -> Option<Press> {
    Some(match gesture {
        Gesture::Up => Press::Up,
        Gesture::Down => Press::Down,
        Gesture::Left | Gesture::PageUp => Press::Left,
        Gesture::Right | Gesture::PageDown => Press::Right,
        Gesture::Confirm => Press::Confirm,
        Gesture::Cancel => Press::Cancel,
        Gesture::Row(row) => Press::Row(row),
        Gesture::Erase => return None,
    })
}

/// `tower_new`. With no seed it takes the number of ticks so far, which a player cannot repeat and a
/// tape does. Outside Tower it is a change of game, which is the player's to make.
fn new_game(director: &mut Director, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
    let is_here = director.game.rules() == Rules::Tower;
    let seed = match command.word(1) {
        b"" => Some(director.input.ticks()),
        word => whole_number(word).and_then(|seed| seed.try_into().ok()),
    };
    match seed {
        _ if !is_here && !host.console.allows(command, Source::Script) => {}
        _ if !is_here && command.word_count() == 1 => {
            writeln!(host.console, "Give a seed, to leave this game for Tower.")
        }
        Some(_) if !is_here => {
            director.leave_for(built_in::with_rules(Rules::Tower), command.line(), host)
        }
        Some(seed) if director.leave_game(host) => {
            director.take_over();
            let play = &mut director.play;
            play.stop(host);
            play.session =
                Session::Tower(TowerSession::new(Origin::Seed(seed), &play.tower_record));
            director.note_new_game(host, command.source());
        }
        Some(_) => {}
        None => {
            let word = Printable(command.word(1));
            director.complain(format_args!("The seed {word} is not from 0 to {}.", u32::MAX), host);
        }
    }
    Ok(())
}
