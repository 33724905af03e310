//! The options: what each shows, and what adjusting it changes.

use temblor_base::{Key, math};
use temblor_client::Var as ClientVar;
use temblor_console::{Console, Variables};
use temblor_games::manifest::Words;

use temblor_shared::SharedVar;

use crate::preset::Preset;
use crate::{Hardware, Var};

/// A row that sets something.
#[derive(Clone, Copy)]
pub(super) struct MenuOption<'m> {
    pub(super) help: &'m str,
    pub(super) kind: Kind<'m>,
}

#[derive(Clone, Copy)]
pub(super) enum Kind<'m> {
    Slider(Slider<'m>),
    /// A variable's name, and its values.
    Choice(&'m str, Choices<'m>),
    /// Two labels, whether the second applies, and how to make it so or not.
    Switch(&'static [&'static str; 2], fn(&Variables) -> bool, fn(&mut Console, bool)),
    Preset,
    /// The player's shirt if this is 0, and their trousers if it is 1.
    Cloth(usize),
}

/// The values that a variable can have, and their labels.
#[derive(Clone, Copy)]
pub(super) enum Choices<'m> {
    Table(&'static [(f32, &'static str)]),
    /// The labels of 0, 1 and so on.
    Numbered(Words<'m>),
}

impl<'m> Choices<'m> {
    fn get(self, index: usize) -> Option<(f32, &'m str)> {
        match self {
            Self::Table(values) => values.get(index).copied(),
            Self::Numbered(mut labels) => Some((index as f32, labels.nth(index)?)),
        }
    }

    /// The choice that is some steps on from the one nearest to a number, going round at the ends.
    fn near(self, number: f32, steps: i32) -> (f32, &'m str) {
        let distances = (0..).map_while(|index| self.get(index)).map(|it| (it.0 - number).abs());
        let count = distances.clone().count().max(1) as i32;
        let nearest = distances.zip(0..).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |it| it.1);
        self.get((nearest + steps).rem_euclid(count) as usize).unwrap_or_default()
    }
}

/// A variable that goes in even steps. Its numbers are in hundredths, so that they stay exact.
#[derive(Clone, Copy)]
pub(super) struct Slider<'m> {
    pub(super) variable: &'m str,
    first: i32,
    step: i32,
    pub(super) steps: i32,
    /// Whether it shows its travel as a percentage, instead of the variable.
    pub(super) is_relative: bool,
}

impl<'m> Slider<'m> {
    const fn new(variable: &'m str, [first, last, step]: [i32; 3], is_relative: bool) -> Self {
        Self { variable, first, step, steps: (last - first) / step, is_relative }
    }

    pub(super) fn value(&self, vars: &Variables) -> f32 {
        number(vars, self.variable)
    }

    /// The step nearest to the variable's value.
    pub(super) fn position(&self, vars: &Variables) -> i32 {
        let steps = (self.value(vars) * 100.0 - self.first as f32) / self.step as f32;
        math::round(math::clamp(steps, 0.0, self.steps as f32))
    }

    pub(super) fn move_to(&self, position: i32, vars: &mut Variables) {
        let hundredths = self.first + position.clamp(0, self.steps) * self.step;
        set_number(vars, self.variable, hundredths as f32 / 100.0);
    }
}

fn number(vars: &Variables, name: &str) -> f32 {
    vars.number_named(name.as_bytes()).unwrap_or(0.0)
}

fn set_number(vars: &mut Variables, name: &str, number: f32) {
    if let Some(var) = vars.declared_as(name.as_bytes()) {
        vars.set_number(var, number);
    }
}

impl<'m> MenuOption<'m> {
    pub(super) fn means_something_on(&self, hardware: Hardware) -> bool {
        match self.kind {
            Kind::Choice("sys_clock" | "sys_powersave" | "cook_limit", _) => {
                hardware == Hardware::Psp
            }
            Kind::Choice("vid_pspview" | "vid_fsaa" | "gl_texture_anisotropy", _) => {
                hardware == Hardware::ComputerWithGpu
            }
            _ => true,
        }
    }

    /// What it is set to, unless it is a slider.
    pub(super) fn label(&self, vars: &Variables) -> &'m str {
        match self.kind {
            Kind::Slider(_) => "",
            Kind::Choice(variable, choices) => choices.near(number(vars, variable), 0).1,
            Kind::Switch(labels, is_on, _) => labels[usize::from(is_on(vars))],
            Kind::Preset if Preset::Classic.is_in_force(vars) => "Classic",
            Kind::Preset if Preset::Default.is_in_force(vars) => "Default",
            Kind::Preset => "Mixed",
            Kind::Cloth(part) => DYES[dyes(vars)[part]],
        }
    }

    /// Changes it by one step up or down.
    pub(super) fn adjust(&self, step: i32, console: &mut Console) {
        let vars = &mut console.vars;
        match self.kind {
            Kind::Slider(slider) => slider.move_to(slider.position(vars) + step, vars),
            Kind::Choice(variable, choices) => {
                set_number(vars, variable, choices.near(number(vars, variable), step).0)
            }
            Kind::Switch(_, is_on, set) => {
                let was_on = is_on(vars);
                set(console, !was_on);
            }
            Kind::Preset if Preset::Classic.is_in_force(vars) => Preset::Default.apply(vars),
            Kind::Preset => Preset::Classic.apply(vars),
            Kind::Cloth(part) => {
                let mut dyes = dyes(vars);
                dyes[part] = (dyes[part] as i32 + step).rem_euclid(DYES.len() as i32) as usize;
                console.insert(
                    crate::message(format_args!("color {} {}", dyes[0], dyes[1])).as_bytes(),
                );
            }
        }
    }
}

/// The colours that a player can wear, as Quake's palette has them.
const DYES: [&str; 14] = [
    "White", "Brown", "Slate", "Green", "Red", "Mustard", "Orange", "Peach", "Lilac", "Plum",
    "Tan", "Teal", "Yellow", "Blue",
];

/// Those of the player's shirt and trousers.
fn dyes(vars: &Variables) -> [usize; 2] {
    let colors = vars.number(SharedVar::ClColor) as usize;
    [colors >> 4 & 15, colors & 15].map(|dye| dye.min(DYES.len() - 1))
}

/// `range` is the first value, the last, and the step.
pub(super) const fn slider<'m>(
    variable: &'m str,
    range: [i32; 3],
    help: &'m str,
) -> MenuOption<'m> {
    MenuOption { help, kind: Kind::Slider(Slider::new(variable, range, false)) }
}

/// A slider that shows its travel instead of its variable.
const fn percentage<'m>(variable: &'m str, range: [i32; 3], help: &'m str) -> MenuOption<'m> {
    MenuOption { help, kind: Kind::Slider(Slider::new(variable, range, true)) }
}

pub(super) const fn choice<'m>(
    variable: &'m str,
    values: &'static [(f32, &'static str)],
    help: &'m str,
) -> MenuOption<'m> {
    MenuOption { help, kind: Kind::Choice(variable, Choices::Table(values)) }
}

const OFF_OR_ON: &[(f32, &str)] = &[(0.0, "Off"), (1.0, "On")];

pub(super) const SOUND_VOLUME: MenuOption<'_> =
    percentage("volume", [0, 100, 10], "The loudness of sounds");
pub(super) const MUSIC_VOLUME: MenuOption<'_> =
    percentage("bgmvolume", [0, 100, 10], "The loudness of music");
pub(super) const CLOCK: MenuOption<'_> = choice(
    "sys_clock",
    &[(222.0, "222 MHz"), (266.0, "266 MHz"), (300.0, "300 MHz"), (333.0, "333 MHz")],
    "A slower PSP draws fewer frames, but lasts longer",
);
pub(super) const POWER_SAVING: MenuOption<'_> =
    choice("sys_powersave", OFF_OR_ON, "Slows the PSP down while it has time to spare");
/// A PSP stores none, so any limit above 0 is as good as another.
pub(super) const COOKED_FILES: MenuOption<'_> = choice(
    "cook_limit",
    &[(0.0, "Off"), (64.0, "On")],
    "Loads faster from files cooked on a computer",
);
pub(super) const PRESET: MenuOption<'_> =
    MenuOption { help: "Classic turns off all that the 1996 game lacked", kind: Kind::Preset };

pub(super) const SHIRT: MenuOption<'_> =
    MenuOption { help: "As others see you", kind: Kind::Cloth(0) };
pub(super) const TROUSERS: MenuOption<'_> =
    MenuOption { help: "In Quake, they choose your team", kind: Kind::Cloth(1) };

pub(super) const STICK: MenuOption<'_> = MenuOption {
    help: "The face buttons do the other",
    kind: Kind::Switch(&["Looks", "Moves"], |vars| vars.is_on(Var::JoySwapMoveLook), set_layout),
};
pub(super) const TURN_SPEED: MenuOption<'_> = slider(
    "joy_sensitivity_yaw",
    [6000, 42000, 2000],
    "Degrees a second, at the stick's full tilt",
);
pub(super) const TILT_SPEED: MenuOption<'_> = slider(
    "joy_sensitivity_pitch",
    [4000, 22000, 1000],
    "Degrees a second, at the stick's full tilt",
);
pub(super) const DEAD_ZONE: MenuOption<'_> =
    slider("joy_deadzone", [0, 60, 5], "Raise it if the view drifts by itself");
pub(super) const CURVE: MenuOption<'_> =
    slider("joy_exponent", [100, 300, 25], "Higher aims more finely near the stick's middle");
pub(super) const INVERT: MenuOption<'_> = MenuOption {
    help: "Pushing forwards looks down",
    kind: Kind::Switch(&["Off", "On"], |vars| vars.is_on(ClientVar::JoyInvert), set_inverted),
};
pub(super) const MOUSE_SPEED: MenuOption<'_> =
    slider("sensitivity", [100, 1100, 50], "On a computer");
pub(super) const ALWAYS_RUN: MenuOption<'_> =
    choice("cl_alwaysrun", OFF_OR_ON, "The run button then walks");
/// 0.93 is the original's help.
pub(super) const AUTO_AIM: MenuOption<'_> = choice(
    "sv_aim",
    &[(1.0, "Off"), (0.93, "On")],
    "Shots rise or dip towards a monster, as in 1996",
);
pub(super) const WEAPON_WHEEL: MenuOption<'_> =
    choice("cl_weaponwheel", OFF_OR_ON, "Hold its button, point, and let go");

pub(super) const BRIGHTNESS: MenuOption<'_> =
    percentage("gamma", [100, 50, -5], "Lifts the shadows");
pub(super) const FIELD_OF_VIEW: MenuOption<'_> =
    slider("fov", [6000, 12000, 500], "In degrees across a 4:3 screen");
pub(super) const CROSSHAIR: MenuOption<'_> =
    choice("crosshair", OFF_OR_ON, "Marks the middle of the view");
pub(super) const HUD_SIZE: MenuOption<'_> = choice(
    "hud_scale",
    &[(1.0, "Small"), (1.25, "Medium"), (1.5, "Large")],
    "The size of the status bar",
);
pub(super) const HUD_PARTS: MenuOption<'_> = choice(
    "viewsize",
    &[(100.0, "Everything"), (110.0, "No inventory"), (120.0, "Nothing")],
    "The parts of the status bar",
);
pub(super) const SOFTWARE: MenuOption<'_> =
    choice("r_span", OFF_OR_ON, "On has the 256 colours and the look of 1996");
pub(super) const PSP_VIEW: MenuOption<'_> =
    choice("vid_pspview", OFF_OR_ON, "On is the PSP's own picture, of 480 by 272 pixels");
pub(super) const MULTISAMPLING: MenuOption<'_> =
    choice("vid_fsaa", &[(0.0, "Off"), (4.0, "On")], "Multisampling takes the steps out of edges");
pub(super) const ANISOTROPY: MenuOption<'_> = choice(
    "gl_texture_anisotropy",
    &[(1.0, "Off"), (2.0, "2x"), (4.0, "4x"), (8.0, "8x"), (16.0, "16x")],
    "Keeps textures sharp at a slant, with Filtering on",
);
pub(super) const FILTERING: MenuOption<'_> =
    choice("r_filter", OFF_OR_ON, "Off shows the square texels of the original");
pub(super) const FRAME_COUNTER: MenuOption<'_> =
    choice("scr_showfps", OFF_OR_ON, "Shows the frames drawn in a second");

pub(super) const COLOURED_LIGHT: MenuOption<'_> =
    choice("r_colouredlight", OFF_OR_ON, "In levels that come with a .lit file");
pub(super) const FOG: MenuOption<'_> = choice("r_fog", OFF_OR_ON, "In levels that ask for it");
pub(super) const SKY_BOXES: MenuOption<'_> =
    choice("r_skybox", OFF_OR_ON, "Off shows the moving clouds of the original");
pub(super) const CLEAR_WATER: MenuOption<'_> =
    choice("r_clearwater", OFF_OR_ON, "In levels that were made for it");
pub(super) const GLASS: MenuOption<'_> =
    choice("r_alpha", OFF_OR_ON, "Off makes windows and ghosts solid");
pub(super) const DECALS: MenuOption<'_> =
    choice("r_decals", OFF_OR_ON, "Bullet holes, blood and scorches stay on walls");
pub(super) const SHADOWS: MenuOption<'_> =
    choice("r_shadows", OFF_OR_ON, "Round ones, under monsters and items");
pub(super) const PARTICLES: MenuOption<'_> =
    choice("r_cubes", &[(0.0, "Squares"), (1.0, "Cubes")], "Cubes take the light around them");
pub(super) const SMOOTH_POSES: MenuOption<'_> =
    choice("r_lerpmodels", OFF_OR_ON, "Off shows ten poses a second, as in 1996");
pub(super) const SMOOTH_STEPS: MenuOption<'_> =
    choice("r_lerpmove", OFF_OR_ON, "Monsters glide and turn between their steps");
pub(super) const TELEPORT_WARP: MenuOption<'_> =
    choice("r_teleportwarp", OFF_OR_ON, "The view twists as you arrive");
pub(super) const WATER_WARP: MenuOption<'_> =
    choice("r_ripple", &[(0.0, "Swell"), (1.0, "Ripple")], "What a liquid does to the view");
pub(super) const MOVING_SOUNDS: MenuOption<'_> =
    choice("snd_follow", OFF_OR_ON, "A sound goes along with what makes it");
pub(super) const MUFFLING: MenuOption<'_> =
    choice("snd_muffle", OFF_OR_ON, "Sounds are dull under water");

/// The face buttons, and what each does while the stick looks and while it moves.
const FACE_BUTTONS: [(Key, [&[u8]; 2]); 4] = [
    (Key::PAD_TRIANGLE, [b"+forward", b"+lookup"]),
    (Key::PAD_CROSS, [b"+back", b"+lookdown"]),
    (Key::PAD_SQUARE, [b"+moveleft", b"+left"]),
    (Key::PAD_CIRCLE, [b"+moveright", b"+right"]),
];

pub(super) fn set_layout(console: &mut Console, stick_moves: bool) {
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
