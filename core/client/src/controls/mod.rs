//! From buttons, mouse and sticks to the player's aim and a move for the server.

mod button;
mod drift;

use temblor_base::{Angles, Vec3, math};
use temblor_console::{Command, Source, Variables};
use temblor_protocol::Move;
use temblor_shared::SharedVar;

use crate::status::Status;
use crate::{Between, Var};
pub use button::Action;
use button::Button;
use drift::PitchDrift;

/// How far the server can make the view lean.
const MOST_ROLL: f32 = 50.0;
/// Stands for the key that holds a demo's button.
pub(crate) const REMOTE_KEY: &[u8] = b"remote";

/// What the mouse and the sticks did during a tick. All of it counts rightwards and downwards, as
/// [`Input`](temblor_base::Input) does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Steering {
    /// The mouse's movement, in counts.
    pub mouse: [f32; 2],
    /// The stick that walks, from −1 to 1, after its dead zone and curve.
    pub walk: [f32; 2],
    /// The stick that looks, likewise.
    pub look: [f32; 2],
    /// Whether the player holds a pad with one stick, whose thumb also has to open the weapon wheel.
    pub has_one_stick: bool,
}

/// One player's held buttons and aim. The client has one, and so does a game that needs no client.
pub struct Controls {
    /// Where the player looks.
    pub(crate) aim: Angles,
    /// What the next move asks of the game, or 0.
    pub impulse: u8,
    buttons: [Button; Action::COUNT],
    drift: PitchDrift,
    /// The pitch and the yaw by which all but the mouse turned the aim in the last tick.
    glide: [f32; 2],
}

impl Default for Controls {
    fn default() -> Self {
        Self::new()
    }
}

impl Controls {
    /// With nothing held.
    pub const fn new() -> Self {
        Self {
            aim: Angles::ZERO,
            impulse: 0,
            buttons: [const { Button::new() }; Action::COUNT],
            drift: PitchDrift::Free(0.0),
            glide: [0.0; 2],
        }
    }

    pub(crate) fn begin_level(&mut self) {
        (self.aim, self.drift) = (Angles::ZERO, PitchDrift::Free(0.0));
    }

    pub(crate) fn is_down(&self, action: Action) -> bool {
        self.buttons[action as usize].is_down()
    }

    /// Whether it has gone down since the last tick.
    pub(crate) fn was_pressed(&self, action: Action) -> bool {
        self.buttons[action as usize].pressed
    }

    /// Obeys a button's command. The word after that, as in `+forward 119`, tells apart the keys that hold it.
    pub fn hold(&mut self, action: Action, command: &Command, vars: &Variables) {
        let key = if command.source() == Source::Remote { REMOTE_KEY } else { command.word(1) };
        if command.name().starts_with(b"+") {
            self.press(action, key);
        } else {
            self.release(action, key, vars);
        }
    }

    /// One tick's input for a game that has no server: a move whose angles are how far to turn.
    pub fn relative_move(&mut self, steering: &Steering, seconds: f32, vars: &Variables) -> Move {
        self.aim = Angles::ZERO;
        self.steer(steering, seconds, &Status::new(), vars)
    }

    pub(crate) fn press(&mut self, action: Action, key: &[u8]) {
        self.buttons[action as usize].press(key);
    }

    pub(crate) fn release(&mut self, action: Action, key: &[u8], vars: &Variables) {
        self.buttons[action as usize].release(key);
        if action == Action::MouseLook && !self.is_down(action) && vars.is_on(Var::LookSpring) {
            self.centre_view(vars);
        }
    }

    pub(crate) fn centre_view(&mut self, vars: &Variables) {
        self.drift.release(vars);
    }

    fn share(&self, action: Action) -> f32 {
        self.buttons[action as usize].share()
    }

    /// From −1 to 1.
    fn axis(&self, positive: Action, negative: Action) -> f32 {
        self.share(positive) - self.share(negative)
    }

    /// Where the buttons that move or look point, rightwards and downwards.
    pub(crate) fn bearing(&self) -> [f32; 2] {
        use Action::*;
        let any = |pair: [Action; 2]| f32::from(pair.iter().any(|&action| self.is_down(action)));
        [
            any([MoveRight, Right]) - any([MoveLeft, Left]),
            any([Back, LookDown]) - any([Forward, LookUp]),
        ]
    }

    /// Turns the aim by a tick's input, and returns that tick's move (`CL_BaseMove`).
    pub(crate) fn steer(
        &mut self,
        steering: &Steering,
        seconds: f32,
        status: &Status,
        vars: &Variables,
    ) -> Move {
        let runs = self.is_down(Action::Speed) != vars.is_on(Var::ClAlwaysRun);
        let mouse = steering.mouse.map(|counts| counts * vars.number(Var::Sensitivity));
        let (mouse_turn, mouse_wish) = self.split_mouse(mouse, vars);
        let wish = self.wish(steering.walk, runs, vars) + mouse_wish;
        self.glide = [0.0; 2];
        if !status.paused {
            let [tilt, turn] =
                self.turn_rates(steering.look, runs, vars).map(|rate| rate * seconds);
            let (mut tilt, turn) = (tilt + mouse_turn[0], turn + mouse_turn[1]);
            let mouse_looks = self.mouse_looks(vars) && mouse != [0.0; 2];
            if tilt != 0.0 || mouse_looks || self.is_down(Action::KeyLook) {
                self.drift = PitchDrift::Held(0.0);
            } else if status.data.on_ground {
                let error = f32::from(status.data.ideal_pitch) - self.aim.pitch;
                let walking = wish.x.abs() >= vars.number(Var::ClForwardSpeed);
                tilt = self.drift.step(error, walking, seconds, vars);
            } else {
                self.drift.stall();
            }
            let pitch = self.aim.pitch;
            self.aim = self.turned(tilt, turn, vars);
            self.glide = [self.aim.pitch - pitch - mouse_turn[0], turn - mouse_turn[1]];
        }
        let [forward, side, up] = wish.to_array().map(|speed| speed as i16);
        let is_held = |button| self.share(button) > 0.0;
        let [attack, jump, uses] = [Action::Attack, Action::Jump, Action::Use].map(is_held);
        let more = [Action::Button6, Action::Button5, Action::Button4, Action::Button3];
        let buttons =
            more.into_iter().fold(0, |bits, button| bits << 1 | u8::from(is_held(button)));
        self.buttons.iter_mut().for_each(Button::end_tick);
        let impulse = core::mem::take(&mut self.impulse);
        Move {
            time: 0.0,
            angles: self.aim,
            forward,
            side,
            up,
            attack,
            jump,
            uses,
            buttons,
            impulse,
        }
    }

    /// The speeds that the keys and the stick ask for: forwards, rightwards and upwards.
    fn wish(&self, [right, back]: [f32; 2], runs: bool, vars: &Variables) -> Vec3 {
        let mut keys = Vec3::new(
            self.share(Action::Forward) * vars.number(Var::ClForwardSpeed)
                - self.share(Action::Back) * vars.number(Var::ClBackSpeed),
            self.axis(Action::MoveRight, Action::MoveLeft) * vars.number(Var::ClSideSpeed),
            self.axis(Action::MoveUp, Action::MoveDown) * vars.number(Var::ClUpSpeed),
        );
        if self.is_down(Action::KeyLook) {
            keys.x = 0.0;
        }
        if self.is_down(Action::Strafe) {
            keys.y += self.axis(Action::Right, Action::Left) * vars.number(Var::ClSideSpeed);
        }
        // A stick pushed all the way asks for no more than the server allows, so that all of its
        // travel makes a difference.
        let factor = if runs { vars.number(Var::ClMoveSpeedKey) } else { 1.0 };
        let full = math::min(
            vars.number(Var::ClForwardSpeed) * factor,
            vars.number(SharedVar::SvMaxSpeed),
        );
        keys * factor + Vec3::new(-back, right, 0.0) * full
    }

    /// The degrees a second by which the keys and the stick change the pitch and the yaw.
    fn turn_rates(&self, [right, down]: [f32; 2], runs: bool, vars: &Variables) -> [f32; 2] {
        let unless = |off: bool, share: f32| if off { 0.0 } else { share };
        let key_tilt = self.axis(Action::LookDown, Action::LookUp)
            + unless(!self.is_down(Action::KeyLook), self.axis(Action::Back, Action::Forward));
        let key_turn = unless(self.is_down(Action::Strafe), self.axis(Action::Left, Action::Right));
        let factor = if runs { vars.number(Var::ClAngleSpeedKey) } else { 1.0 };
        let down = if vars.is_on(Var::JoyInvert) { -down } else { down };
        [
            key_tilt * factor * vars.number(Var::ClPitchSpeed)
                + down * vars.number(Var::JoySensitivityPitch),
            key_turn * factor * vars.number(Var::ClYawSpeed)
                - right * vars.number(Var::JoySensitivityYaw),
        ]
    }

    fn mouse_looks(&self, vars: &Variables) -> bool {
        self.is_down(Action::MouseLook) || vars.is_on(Var::FreeLook)
    }

    /// Turns the view as the server says. A pitch that it has asked for stays.
    pub(crate) fn force_aim(&mut self, aim: Angles) {
        (self.aim, self.glide) = (aim, [0.0; 2]);
        if aim.pitch != 0.0 {
            self.drift = PitchDrift::Held(0.0);
        }
    }

    /// Each of the mouse's axes either turns or walks: the degrees of pitch and yaw, and the speeds.
    fn split_mouse(&self, [right, down]: [f32; 2], vars: &Variables) -> ([f32; 2], Vec3) {
        let (looks, strafes) = (self.mouse_looks(vars), self.is_down(Action::Strafe));
        let (mut turn, mut wish) = ([0.0; 2], Vec3::ZERO);
        if strafes || (looks && vars.is_on(Var::LookStrafe)) {
            wish.y = right * vars.number(Var::MSide);
        } else {
            turn[1] = -right * vars.number(Var::MYaw);
        }
        if looks && !strafes {
            turn[0] = down * vars.number(Var::MPitch);
        } else {
            wish.x = -down * vars.number(Var::MForward);
        }
        (turn, wish)
    }

    /// The degrees of pitch and yaw that a frame adds to the aim: what the keys and the sticks have yet to
    /// be seen to do, which is taken off, and what the mouse has done since the tick.
    pub fn turns_between(&self, between: Between, vars: &Variables) -> [[f32; 2]; 2] {
        let mouse = between.mouse.map(|counts| counts * vars.number(Var::Sensitivity));
        [self.glide.map(|degrees| -degrees * between.behind), self.split_mouse(mouse, vars).0]
    }

    /// The aim that a frame shows.
    pub(crate) fn aim_between(&self, between: Between, vars: &Variables) -> Angles {
        match self.turns_between(between, vars) {
            [[0.0, 0.0], [0.0, 0.0]] => self.aim,
            [glide, mouse] => self.turned(glide[0] + mouse[0], glide[1] + mouse[1], vars),
        }
    }

    fn turned(&self, tilt: f32, turn: f32, vars: &Variables) -> Angles {
        let sane = |degrees: f32| if degrees.abs() < 1e6 { degrees } else { 0.0 };
        let (highest, lowest) = (vars.number(Var::ClMinPitch), vars.number(Var::ClMaxPitch));
        Angles {
            pitch: sane(math::clamp(self.aim.pitch + sane(tilt), highest, lowest)),
            yaw: math::wrap_degrees(self.aim.yaw + sane(turn)),
            roll: math::clamp(self.aim.roll, -MOST_ROLL, MOST_ROLL),
        }
    }
}
