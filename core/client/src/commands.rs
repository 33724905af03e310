//! The console's commands that the client runs.

use temblor_base::math;
use temblor_console::{Command, Console, Row, Source, commands};

use crate::Client;
use crate::Var;
use crate::controls::{Action, REMOTE_KEY};
use crate::view::lens::VIEW_SIZES;
use crate::view::tint::ColorShift;
use crate::wheel::{WeaponList, WeaponLists};

/// Carries out one of the client's commands.
pub type Handler = fn(&mut Client, &Command, &mut Console);

/// The commands that last while a key is held.
pub const BUTTONS: &[Row<Action>] = commands! {
    "+forward" QuakeC "Walks forwards" => Action::Forward,
    "+back" QuakeC "Walks backwards" => Action::Back,
    "+moveleft" QuakeC "Steps to the left" => Action::MoveLeft,
    "+moveright" QuakeC "Steps to the right" => Action::MoveRight,
    "+moveup" QuakeC "Swims up" => Action::MoveUp,
    "+movedown" QuakeC "Swims down" => Action::MoveDown,
    "+left" QuakeC "Turns left" => Action::Left,
    "+right" QuakeC "Turns right" => Action::Right,
    "+lookup" QuakeC "Looks up" => Action::LookUp,
    "+lookdown" QuakeC "Looks down" => Action::LookDown,
    "+strafe" QuakeC "Makes turning sidestep instead" => Action::Strafe,
    "+speed" QuakeC "Runs, or walks if cl_alwaysrun is on" => Action::Speed,
    "+klook" QuakeC "Makes the forward and back keys look" => Action::KeyLook,
    "+mlook" QuakeC "Makes the mouse look up and down" => Action::MouseLook,
    "+attack" QuakeC "Fires" => Action::Attack,
    "+jump" QuakeC "Jumps, or swims up" => Action::Jump,
    "+use" QuakeC "Uses what is in front, in a game that has a use for it" => Action::Use,
    "+button3" QuakeC "Holds a game's own third button, such as crouch" => Action::Button3,
    "+button4" QuakeC "Holds its fourth, such as reload" => Action::Button4,
    "+button5" QuakeC "For a mod's own use" => Action::Button5,
    "+button6" QuakeC "For a mod's own use" => Action::Button6,
    "+showscores" Remote "Shows kills and secrets" => Action::ShowScores,
    "+weaponwheel" QuakeC "Opens the weapon wheel; a tap is the previous weapon" => Action::WeaponWheel,
};

/// The client's other commands.
pub const COMMANDS: &[Row<Handler>] = commands! {
    "wheelweapon [NAME IMPULSE] [ITEMS] [AMMO] [LEAST]" Remote
        "Puts a game's own weapon on the wheel; alone, brings back Quake's"
        => Client::list_weapon,
    "impulse NUMBER" QuakeC "Asks the game for something: 1 to 8 a weapon, 10 the next, 12 the one before"
        => |client, command, _| client.controls.impulse = command.number(1) as i32 as u8,
    "centerview" QuakeC "Levels the view smoothly"
        => |client, _, console| client.controls.centre_view(&console.vars),
    "force_centerview" QuakeC "Levels the view at once" => |client, _, _| client.controls.aim.pitch = 0.0,
    "viewpos" QuakeC "Shows where the player is, and where they look" => Client::show_position,
    "bf" Remote "Flashes the screen, as a pickup does" => |client, _, _| client.view.tints.flash_bonus(),
    "v_cshift [RED GREEN BLUE STRENGTH]" Remote "Tints the view" => Client::tint,
    "fog [DENSITY] [RED GREEN BLUE] [SECONDS]" Remote "Shows the level's fog, or fades to another"
        => |client, command, console| client.sky_and_fog.fog_command(command, console, client.clock.now()),
    "sky [NAME]" Remote "Shows or changes the level's sky box"
        => |client, command, console| client.sky_and_fog.sky_command(command, console),
    "sizeup" Remote "Adds 10 to viewsize" => |_, command, console| resize(10.0, command, console),
    "sizedown" Remote "Takes 10 from viewsize" => |_, command, console| resize(-10.0, command, console),
    // Servers send this before a new level, but the level's first message says all that is needed.
    "reconnect" Remote "Does nothing; servers send it before a new level" => |_, _, _| {},
    "menu_credits" Remote "Does nothing; the 2021 release sends it at its end" => |_, _, _| {},
    "ctfscores" Remote "Does nothing; the 2021 release's Capture the Flag sends it" => |_, _, _| {},
};

impl Client {
    /// Undoes all that the commands of a demo or of another machine did, if that has been left since the
    /// last call.
    pub fn undo_finished_demo(&mut self, console: &mut Console) {
        if core::mem::take(&mut self.link.has_left_remote) {
            console.undo_remote();
            self.view.tints.set_remote_air(None);
            self.weapon_lists.remote = WeaponList::new();
            self.controls.release(Action::ShowScores, REMOTE_KEY, &console.vars);
        }
    }

    /// Obeys one of [`BUTTONS`].
    pub fn hold(&mut self, action: Action, command: &Command, console: &Console) {
        self.controls.hold(action, command, &console.vars);
    }

    fn list_weapon(&mut self, command: &Command, console: &mut Console) {
        let WeaponLists { own, remote } = &mut self.weapon_lists;
        let list = if command.source() == Source::Remote { remote } else { own };
        list.list(command, console);
    }

    fn show_position(&mut self, _: &Command, console: &mut Console) {
        let told = self.entities.origin_of(self.status.view_entity);
        let Some(origin) = self.prediction.body().map(|body| body.origin).or(told) else {
            return writeln!(console, "\"viewpos\" needs a game in progress.");
        };
        let [[x, y, z], [pitch, yaw, roll]] =
            [origin, self.controls.aim.into()].map(|vector| vector.to_array().map(|it| it as i32));
        writeln!(console, "Viewpos: ({x} {y} {z}) {pitch} {yaw} {roll}");
    }

    fn tint(&mut self, command: &Command, _: &mut Console) {
        let shift = ColorShift([1, 2, 3].map(|word| command.number(word) as u8), command.number(4));
        match command.source() {
            Source::Remote => self.view.tints.set_remote_air(Some(shift)),
            _ => self.view.tints.set_air(shift),
        }
    }
}

fn resize(step: f32, command: &Command, console: &mut Console) {
    let vars = &mut console.vars;
    let size = math::clamp(vars.number(Var::ViewSize) + step, VIEW_SIZES[0], VIEW_SIZES[1]);
    vars.set_number_by(command.source(), Var::ViewSize, size);
}
