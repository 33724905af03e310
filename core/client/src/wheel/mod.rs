//! The weapon wheel: hold a button, point, and let go.
//!
//! To the game it is only an impulse. Time is slowed by running fewer ticks, not shorter ones, so
//! the same moves give the same game with or without it.

mod weapon_list;

use temblor_base::math;
use temblor_console::Variables;

use crate::Steering;
use crate::Var;
use crate::controls::{Action, Controls};
use crate::status::Status;
pub(crate) use weapon_list::{Weapon, WeaponList, WeaponLists};

/// The ticks that the button is held for before the wheel opens. Less is a tap.
const HOLD_TICKS: u32 = 10;
/// What a tap asks for.
const PREVIOUS_WEAPON: u8 = 12;
/// While time is slowed, one tick in so many is run.
const SLOWNESS: u32 = 4;
/// The mouse's counts from the middle to the rim.
const MOUSE_TRAVEL: f32 = 80.0;
/// The part of the way to the rim from which the mouse points at something.
const LEAST_REACH: f32 = 0.3;

pub(crate) struct Wheel {
    /// For how many ticks the button has been down.
    held: u32,
    /// For how many the wheel has been open.
    open: u32,
    /// Within the unit circle, rightwards and downwards.
    pub(crate) pointer: [f32; 2],
    /// The place of the weapon that was last pointed at, clockwise from the top.
    pub(crate) choice: Option<usize>,
}

/// How a tick of real time is spent.
pub(crate) struct Pace {
    pub(crate) runs_tick: bool,
    /// The part of the game's last tick that is not to be shown yet.
    pub(crate) lag: f32,
}

impl Wheel {
    pub(crate) const SHUT: Self = Self { held: 0, open: 0, pointer: [0.0; 2], choice: None };

    pub(crate) fn is_open(&self) -> bool {
        self.open > 0
    }

    /// Takes a tick's input, and returns what is left of it for the player's body.
    pub(crate) fn turn(
        &mut self,
        steering: &Steering,
        controls: &mut Controls,
        weapon_list: &WeaponList,
        status: &Status,
        vars: &Variables,
    ) -> Steering {
        if !controls.is_down(Action::WeaponWheel) {
            if self.is_open() {
                let chosen = self
                    .choice
                    .and_then(|place| weapon_list.weapons(status.rules(vars).edition).nth(place));
                if let Some(weapon) = chosen.filter(|weapon| weapon.is_usable(status)) {
                    controls.impulse = weapon.impulse;
                }
            } else if self.held > 0 || controls.was_pressed(Action::WeaponWheel) {
                controls.impulse = PREVIOUS_WEAPON;
            }
            *self = Self::SHUT;
            return *steering;
        }
        if status.is_dead() || status.intermission.is_some() || status.paused {
            *self = Self::SHUT;
            return *steering;
        }
        self.held = self.held.saturating_add(1);
        if self.held <= HOLD_TICKS || !vars.is_on(Var::ClWeaponWheel) {
            return *steering;
        }
        self.open = self.open.wrapping_add(1);
        self.point(
            steering,
            controls.bearing(),
            weapon_list.weapons(status.rules(vars).edition).count(),
        );
        Steering { mouse: [0.0; 2], look: [0.0; 2], ..*steering }
    }

    /// A stick or a button says where to point, and the mouse how far to move the pointer.
    fn point(&mut self, steering: &Steering, buttons: [f32; 2], places: usize) {
        let pushes = [steering.look, steering.walk, buttons];
        let pushes = &pushes[..if steering.has_one_stick { pushes.len() } else { 1 }];
        let pushed = pushes.iter().find(|&&push| push != [0.0; 2]);
        let moved = [0, 1].map(|axis| self.pointer[axis] + steering.mouse[axis] / MOUSE_TRAVEL);
        let [x, y] = *pushed.unwrap_or(&moved);
        let length = math::sqrt(x * x + y * y);
        if !(length > 0.0 && length.is_finite()) {
            return;
        }
        let reach = if pushed.is_some() { 1.0 } else { math::min(length, 1.0) };
        self.pointer = [x, y].map(|part| part * reach / length);
        if reach >= LEAST_REACH {
            let place = math::round(math::atan2(x, -y) * places as f32 / 360.0);
            self.choice = place.checked_rem_euclid(places as i32).map(|place| place as usize);
        }
    }

    /// Time is slowed only for a player who `is_alone`.
    pub(crate) fn pace(&self, is_alone: bool) -> Pace {
        if !(self.is_open() && is_alone) {
            return Pace { runs_tick: true, lag: 0.0 };
        }
        let phase = (self.open - 1) % SLOWNESS;
        Pace { runs_tick: phase == 0, lag: (SLOWNESS - 1 - phase) as f32 / SLOWNESS as f32 }
    }
}
