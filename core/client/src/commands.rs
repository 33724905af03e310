//! The console's commands that the client runs.

use temblor_base::math;
use temblor_console::{Command, Console, Var, Variables};

use crate::Client;
use crate::controls::Action;
use crate::view::lens::VIEW_SIZES;

type Run = fn(&mut Client, &Command, &mut Console);

const COMMANDS: [(&str, Run); 9] = [
    ("impulse", |client, command, _| client.controls.impulse = command.number(1) as i32 as u8),
    ("wheelweapon", |client, command, console| client.arsenal.list(command, console)),
    ("centerview", |client, _, console| client.controls.centre_view(&console.vars)),
    ("force_centerview", |client, _, _| client.controls.aim.pitch = 0.0),
    ("bf", |client, _, _| client.view.tints.flash_bonus()),
    ("v_cshift", |client, command, _| {
        let colour = [1, 2, 3].map(|word| command.number(word) as u8);
        client.view.tints.set_air(colour, command.number(4));
    }),
    ("sizeup", |_, _, console| resize(&mut console.vars, 10.0)),
    ("sizedown", |_, _, console| resize(&mut console.vars, -10.0)),
    // Servers send this before a new level, but the level's first message says all that is needed.
    ("reconnect", |_, _, _| {}),
];

impl Client {
    /// Runs one of the client's commands, and says whether it was one. The word after a button's
    /// command, as in `+forward 119`, tells apart the keys that hold it.
    pub fn command(&mut self, command: &Command, console: &mut Console) -> bool {
        let button = command.name().split_first().filter(|(sign, _)| b"+-".contains(sign));
        match button.and_then(|(&sign, name)| Some((sign, Action::named(name)?))) {
            Some((b'+', action)) => self.controls.press(action, command.word(1)),
            Some((_, action)) => self.controls.release(action, command.word(1), &console.vars),
            None => match COMMANDS.iter().find(|(name, _)| command.is(name)) {
                Some((_, run)) => run(self, command, console),
                None => return false,
            },
        }
        true
    }
}

fn resize(vars: &mut Variables, step: f32) {
    let size = math::clamp(vars.number(Var::ViewSize) + step, VIEW_SIZES[0], VIEW_SIZES[1]);
    vars.set_number(Var::ViewSize, size);
}
