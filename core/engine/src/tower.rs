//! Where Tower meets the engine: its commands, its saves, its buttons and what lies over its view.

use temblor_base::{Key, Name, Printable};
use temblor_client::{Host, Steering};
use temblor_console::{Command, Source};
use temblor_render::Canvas;
use temblor_shared::SharedVar;
use temblor_tower::{Labels, Orders, Press, Showing, Tower, whole_number};

use crate::director::Director;
use crate::game::TOWER;
use crate::input::gestures::{Gesture, Hands};
use crate::screen::{HINTS_HEIGHT, draw_hints};
use crate::session::{PlayError, Session};
use crate::stopwatch::Stage;

/// What starts it, in place of a `quake.rc`.
pub(crate) const CONFIGS: &[u8] =
    b"exec default.cfg\nexec tower/buttons.cfg\nexec config.cfg\nexec autoexec.cfg\n";
/// The impulses that change weapons, as in Quake.
const NEXT_WEAPON: u8 = 10;
const LAST_WEAPON: u8 = 12;
/// The height of Tower's own gauges, which the hints go above.
const GAUGES_HEIGHT: i16 = 24;

/// The commands that act on one of Quake's levels, and so have nothing to act on in Tower.
const FOR_LEVELS: &str = "pause kill noclip notarget fly give status restart changelevel";

type Outcome = Result<(), PlayError>;

/// What a key means to one of Tower's panels.
pub(crate) fn press_of(gesture: Gesture) -> Option<Press> {
    Some(match gesture {
        Gesture::Up => Press::Up,
        Gesture::Down => Press::Down,
        Gesture::Left | Gesture::PageUp => Press::Left,
        Gesture::Right | Gesture::PageDown => Press::Right,
        Gesture::Confirm => Press::Confirm,
        Gesture::Cancel => Press::Cancel,
        Gesture::Erase => return None,
    })
}

impl Director {
    pub(crate) fn is_tower(&self) -> bool {
        self.game.is(TOWER)
    }

    /// With no seed it takes the number of ticks so far, which a player cannot repeat and a tape does.
    pub(crate) fn new_tower(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        let seed = match command.word(1) {
            b"" => Some(self.input.ticks()),
            word => whole_number(word).and_then(|seed| seed.try_into().ok()),
        };
        match seed {
            _ if !self.is_tower() && command.word_count() == 1 => {
                writeln!(host.console, "Give a seed, to leave this game for Tower.")
            }
            Some(_) if !self.is_tower() => {
                self.leave_for(Name::truncated(TOWER), command.line(), host)
            }
            Some(seed) => self.begin_tower(host, seed, command.source()),
            None => {
                let word = Printable(command.word(1));
                self.complain(format_args!("The seed {word} is not from 0 to {}.", u32::MAX), host);
            }
        }
        Ok(())
    }

    pub(crate) fn begin_tower(&mut self, host: &mut Host<'_, '_>, seed: u32, source: Source) {
        if !self.leave_game(host) {
            return;
        }
        self.take_over();
        self.session.stop(host);
        self.session.tower.begin(seed);
        self.spare_progress(host, source);
    }

    /// Runs a command if it is for a game of Tower. One that comes before any game starts the first.
    pub(crate) fn obey_in_tower(&mut self, host: &mut Host<'_, '_>, command: &Command) -> bool {
        if self.session.tower.is_running() && FOR_LEVELS.split(' ').any(|name| command.is(name)) {
            writeln!(host.console, "\"{}\" does nothing in Tower.", Printable(command.name()));
            return true;
        }
        let is_its_own = temblor_tower::COMMANDS.iter().any(|row| row.is_named(command.name()));
        let is_quakes = self.session.server.is_running() || !self.is_tower();
        if !is_its_own && (is_quakes || !command.is("god")) {
            return false;
        }
        if self.is_tower() && !self.has_begun && self.preferences.is_starting() {
            self.begin_tower(host, self.input.ticks(), command.source());
            host.console.insert_by(command.source(), command.line());
        } else if !self.session.tower.command(host.assets, host.console, command) {
            writeln!(host.console, "\"{}\" needs a game of Tower.", Printable(command.name()));
        }
        true
    }
}

impl Session {
    /// Plays a tick with the same buttons, sticks and settings that Quake has.
    pub(crate) fn tick_tower(
        &mut self,
        host: &mut Host<'_, '_>,
        steering: &Steering,
        presses: &[Press],
    ) {
        let vars = &host.console.vars;
        let wish = self.client.steer_alone(steering, 1.0 / 60.0, vars);
        let run = vars.number(SharedVar::SvMaxSpeed);
        let orders = Orders {
            turn: -wish.angles.yaw,
            tilt: -wish.angles.pitch,
            walk: [wish.forward, wish.side]
                .map(|speed| temblor_base::math::clamp(f32::from(speed) / run, -1.0, 1.0)),
            attacks: wish.attack,
            uses: wish.uses,
            cycle: i8::from(wish.impulse == NEXT_WEAPON) - i8::from(wish.impulse == LAST_WEAPON),
        };
        self.stopwatch.lap(Stage::Client, host.assets.platform);
        self.is_fresh = self.tower.tick(host.assets, (host.mixer, host.console), presses, &orders);
        self.stopwatch.lap(Stage::Server, host.assets.platform);
    }
}

pub(crate) fn draw_hud(tower: &Tower, canvas: &mut Canvas, host: &mut Host<'_, '_>, hands: Hands) {
    if !tower.is_running() {
        return;
    }
    let [uses, bag] = [&b"+use"[..], b"tower_bag"].map(|command| {
        str::from_utf8(host.console.bindings.label_for(command, hands.on_pad)).unwrap_or("?")
    });
    tower.draw_hud(host.assets, canvas, Labels { uses, bag });
    if let Some(showing) = tower.showing() {
        let [yes, no] = if hands.on_pad { hands.yes_and_no() } else { [Key::ENTER, Key::ESCAPE] };
        let turn = if hands.on_pad { Key::PAD_RIGHT } else { Key::RIGHT };
        let hints = [(yes, "Choose"), (no, "Back"), (turn, "Next page")];
        let bottom = temblor_render::SCREEN_HEIGHT - GAUGES_HEIGHT;
        draw_hints(
            canvas,
            bottom - HINTS_HEIGHT,
            &hints[..2 + usize::from(showing == Showing::Tabs)],
        );
    }
}
