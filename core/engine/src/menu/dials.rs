//! The options: what each shows, and what turning it changes.

use temblor_base::{Key, math};
use temblor_client::Var as ClientVar;
use temblor_console::{Console, VarId, Variables};
use temblor_server::Var as ServerVar;
use temblor_sound::Var as SoundVar;

use crate::Var;
use crate::preferences::Preset;

pub(super) struct Dial {
    pub(super) help: &'static str,
    pub(super) kind: Kind,
}

pub(super) enum Kind {
    Slider(Slider),
    /// A variable's values, and their labels.
    Choice(VarId, &'static [(f32, &'static str)]),
    /// Two labels, whether the second applies, and how to make it so or not.
    Switch([&'static str; 2], fn(&Variables) -> bool, fn(&mut Console, bool)),
    Preset,
}

/// A variable that goes in even steps. Its numbers are in hundredths, so that they stay exact.
pub(super) struct Slider {
    pub(super) var: VarId,
    first: i32,
    step: i32,
    pub(super) steps: i32,
    /// Whether it shows its travel as a percentage, instead of the variable.
    pub(super) is_relative: bool,
}

impl Slider {
    /// The step nearest to the variable's value.
    pub(super) fn position(&self, vars: &Variables) -> i32 {
        let steps = (vars.number(self.var) * 100.0 - self.first as f32) / self.step as f32;
        math::round(math::clamp(steps, 0.0, self.steps as f32))
    }

    pub(super) fn move_to(&self, position: i32, vars: &mut Variables) {
        let hundredths = self.first + position.clamp(0, self.steps) * self.step;
        vars.set_number(self.var, hundredths as f32 / 100.0);
    }
}

impl Dial {
    /// What it is set to, unless it is a slider.
    pub(super) fn label(&self, vars: &Variables) -> &'static str {
        match self.kind {
            Kind::Slider(_) => "",
            Kind::Choice(var, values) => values[nearest(values, vars.number(var))].1,
            Kind::Switch(labels, is_on, _) => labels[usize::from(is_on(vars))],
            Kind::Preset if Preset::Classic.is_in_force(vars) => "Classic",
            Kind::Preset if Preset::Default.is_in_force(vars) => "Default",
            Kind::Preset => "Mixed",
        }
    }

    /// Turns it one step up or down.
    pub(super) fn turn(&self, step: i32, console: &mut Console) {
        let vars = &mut console.vars;
        match &self.kind {
            Kind::Slider(slider) => slider.move_to(slider.position(vars) + step, vars),
            &Kind::Choice(var, values) => {
                let next = nearest(values, vars.number(var)) as i32 + step;
                vars.set_number(var, values[next.rem_euclid(values.len() as i32) as usize].0);
            }
            Kind::Switch(_, is_on, set) => {
                let was_on = is_on(vars);
                set(console, !was_on);
            }
            Kind::Preset if Preset::Classic.is_in_force(vars) => Preset::Default.apply(vars),
            Kind::Preset => Preset::Classic.apply(vars),
        }
    }
}

fn nearest(values: &[(f32, &str)], number: f32) -> usize {
    let distance = |index: &usize| (values[*index].0 - number).abs();
    (0..values.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
}

/// `range` is the first value, the last, and the step.
const fn slider(var: VarId, [first, last, step]: [i32; 3], help: &'static str) -> Dial {
    let is_relative = last == 100 || step < 0;
    let steps = (last - first) / step;
    Dial { help, kind: Kind::Slider(Slider { var, first, step, steps, is_relative }) }
}

const fn choice(var: VarId, values: &'static [(f32, &'static str)], help: &'static str) -> Dial {
    Dial { help, kind: Kind::Choice(var, values) }
}

const OFF_OR_ON: &[(f32, &str)] = &[(0.0, "Off"), (1.0, "On")];

pub(super) const SOUND_VOLUME: Dial =
    slider(SoundVar::Volume.id(), [0, 100, 10], "The loudness of sounds");
pub(super) const MUSIC_VOLUME: Dial =
    slider(SoundVar::BgmVolume.id(), [0, 100, 10], "The loudness of music");
pub(super) const CLOCK: Dial = choice(
    Var::SysClock.id(),
    &[(222.0, "222 MHz"), (266.0, "266 MHz"), (300.0, "300 MHz"), (333.0, "333 MHz")],
    "A slower PSP draws fewer frames, but lasts longer",
);
pub(super) const POWER_SAVING: Dial =
    choice(Var::SysPowerSave.id(), OFF_OR_ON, "Slows the PSP down while it has time to spare");
pub(super) const COOKED_FILES: Dial = choice(
    Var::CookLimit.id(),
    &[(0.0, "Off"), (64.0, "64 MB"), (128.0, "128 MB"), (256.0, "256 MB"), (512.0, "512 MB")],
    "Room on the stick, for each game, to load faster",
);
pub(super) const PRESET: Dial =
    Dial { help: "Classic turns off all that the 1996 game lacked", kind: Kind::Preset };

pub(super) const TEAM: Dial = choice(
    Var::MatchTeam.id(),
    &[(0.0, "Raiders"), (1.0, "Guards")],
    "Raiders attack. The teams change sides halfway",
);
pub(super) const SPECTATE: Dial = choice(
    Var::Spectate.id(),
    &[(0.0, "Play"), (1.0, "Watch")],
    "Watching leaves the match to the bots",
);
pub(super) const BOTS: Dial =
    slider(Var::Bots.id(), [0, 1000, 100], "Nine make it five a side, or ten if you watch");
pub(super) const BOT_SKILL: Dial = choice(
    Var::BotSkill.id(),
    &[(0.0, "Easy"), (1.0, "Normal"), (2.0, "Hard")],
    "How soon they react, and how well they aim",
);
pub(super) const ROUNDS: Dial =
    slider(Var::MatchScore.id(), [100, 1600, 100], "The first team to win so many has the match");
pub(super) const AIM_ASSIST: Dial = choice(
    Var::AimAssist.id(),
    OFF_OR_ON,
    "Slows the stick over an enemy, and leads near misses to them",
);

pub(super) const STICK: Dial = Dial {
    help: "The face buttons do the other",
    kind: Kind::Switch(["Looks", "Moves"], |vars| vars.is_on(Var::JoySwapMoveLook), set_layout),
};
pub(super) const TURN_SPEED: Dial = slider(
    ClientVar::JoySensitivityYaw.id(),
    [6000, 42000, 2000],
    "Degrees a second, at the stick's full tilt",
);
pub(super) const TILT_SPEED: Dial = slider(
    ClientVar::JoySensitivityPitch.id(),
    [4000, 22000, 1000],
    "Degrees a second, at the stick's full tilt",
);
pub(super) const DEAD_ZONE: Dial =
    slider(Var::JoyDeadZone.id(), [0, 60, 5], "Raise it if the view drifts by itself");
pub(super) const CURVE: Dial = slider(
    Var::JoyExponent.id(),
    [100, 300, 25],
    "Higher aims more finely near the stick's middle",
);
pub(super) const INVERT: Dial = Dial {
    help: "Pushing forwards looks down",
    kind: Kind::Switch(["Off", "On"], |vars| vars.is_on(ClientVar::JoyInvert), set_inverted),
};
pub(super) const MOUSE_SPEED: Dial =
    slider(ClientVar::Sensitivity.id(), [100, 1100, 50], "On a computer");
pub(super) const ALWAYS_RUN: Dial =
    choice(ClientVar::ClAlwaysRun.id(), OFF_OR_ON, "The run button then walks");
/// 0.93 is the original's help.
pub(super) const AUTO_AIM: Dial = choice(
    ServerVar::SvAim.id(),
    &[(1.0, "Off"), (0.93, "On")],
    "Shots rise or dip towards a monster, as in 1996",
);
pub(super) const WEAPON_WHEEL: Dial =
    choice(ClientVar::ClWeaponWheel.id(), OFF_OR_ON, "Hold its button, point, and let go");

pub(super) const BRIGHTNESS: Dial =
    slider(ClientVar::Gamma.id(), [100, 50, -5], "Lifts the shadows");
pub(super) const FIELD_OF_VIEW: Dial =
    slider(ClientVar::Fov.id(), [6000, 12000, 500], "In degrees across a 4:3 screen");
pub(super) const CROSSHAIR: Dial =
    choice(ClientVar::Crosshair.id(), OFF_OR_ON, "Marks the middle of the view");
pub(super) const HUD_SIZE: Dial = choice(
    ClientVar::HudScale.id(),
    &[(1.0, "Small"), (1.25, "Medium"), (1.5, "Large")],
    "The size of the status bar",
);
pub(super) const HUD_PARTS: Dial = choice(
    ClientVar::ViewSize.id(),
    &[(100.0, "Everything"), (110.0, "No inventory"), (120.0, "Nothing")],
    "The parts of the status bar",
);
pub(super) const SOFTWARE: Dial =
    choice(ClientVar::RSpan.id(), OFF_OR_ON, "On has the 256 colours and the look of 1996");
pub(super) const FILTERING: Dial =
    choice(Var::RFilter.id(), OFF_OR_ON, "Off shows the square texels of the original");
pub(super) const FRAME_COUNTER: Dial =
    choice(Var::ScrShowFps.id(), OFF_OR_ON, "Shows the frames drawn in a second");

pub(super) const COLOURED_LIGHT: Dial =
    choice(ClientVar::RColouredLight.id(), OFF_OR_ON, "In levels that come with a .lit file");
pub(super) const FOG: Dial = choice(ClientVar::RFog.id(), OFF_OR_ON, "In levels that ask for it");
pub(super) const SKY_BOXES: Dial =
    choice(ClientVar::RSkyBox.id(), OFF_OR_ON, "Off shows the moving clouds of the original");
pub(super) const CLEAR_WATER: Dial =
    choice(ClientVar::RClearWater.id(), OFF_OR_ON, "In levels that were made for it");
pub(super) const GLASS: Dial =
    choice(ClientVar::RAlpha.id(), OFF_OR_ON, "Off makes windows and ghosts solid");
pub(super) const DECALS: Dial =
    choice(ClientVar::RDecals.id(), OFF_OR_ON, "Bullet holes, blood and scorches stay on walls");
pub(super) const SHADOWS: Dial =
    choice(ClientVar::RShadows.id(), OFF_OR_ON, "Round ones, under monsters and items");
pub(super) const PARTICLES: Dial = choice(
    ClientVar::RCubes.id(),
    &[(0.0, "Squares"), (1.0, "Cubes")],
    "Cubes take the light around them",
);
pub(super) const SMOOTH_POSES: Dial =
    choice(ClientVar::RLerpModels.id(), OFF_OR_ON, "Off shows ten poses a second, as in 1996");
pub(super) const SMOOTH_STEPS: Dial =
    choice(ClientVar::RLerpMove.id(), OFF_OR_ON, "Monsters glide and turn between their steps");
pub(super) const TELEPORT_WARP: Dial =
    choice(ClientVar::RTeleportWarp.id(), OFF_OR_ON, "The view twists as you arrive");
pub(super) const WATER_WARP: Dial = choice(
    ClientVar::RRipple.id(),
    &[(0.0, "Swell"), (1.0, "Ripple")],
    "What a liquid does to the view",
);
pub(super) const MOVING_SOUNDS: Dial =
    choice(ClientVar::SndFollow.id(), OFF_OR_ON, "A sound goes along with what makes it");
pub(super) const MUFFLING: Dial =
    choice(SoundVar::SndMuffle.id(), OFF_OR_ON, "Sounds are dull under water");

/// The face buttons, and what each does while the stick looks and while it moves.
const FACE_BUTTONS: [(Key, [&[u8]; 2]); 4] = [
    (Key::PAD_TRIANGLE, [b"+forward", b"+lookup"]),
    (Key::PAD_CROSS, [b"+back", b"+lookdown"]),
    (Key::PAD_SQUARE, [b"+moveleft", b"+left"]),
    (Key::PAD_CIRCLE, [b"+moveright", b"+right"]),
];

fn set_layout(console: &mut Console, stick_moves: bool) {
    console.vars.set_number(Var::JoySwapMoveLook, stick_moves.into());
    for (button, commands) in FACE_BUTTONS {
        console.bindings.bind(button, commands[usize::from(stick_moves)]).ok();
    }
    if console.vars.is_on(ClientVar::JoyInvert) {
        flip_face_buttons(console);
    }
}

fn set_inverted(console: &mut Console, is_inverted: bool) {
    let pitch = console.vars.number(ClientVar::MPitch).abs();
    console.vars.set_number(ClientVar::MPitch, if is_inverted { -pitch } else { pitch });
    console.vars.set_number(ClientVar::JoyInvert, is_inverted.into());
    flip_face_buttons(console);
}

/// Has those that look up look down, and the reverse.
fn flip_face_buttons(console: &mut Console) {
    for (button, _) in FACE_BUTTONS {
        let opposite: &[u8] = match console.bindings.get(button) {
            Some(b"+lookup") => b"+lookdown",
            Some(b"+lookdown") => b"+lookup",
            _ => continue,
        };
        console.bindings.bind(button, opposite).ok();
    }
}
