//! Games and HUDs of one function, written in a line or two.

use std::mem::offset_of;

use temblor_formats::progs::{Type, op};
use temblor_fuzz::{Played, Trial};
use temblor_quakec::{Fields, Globals};
use temblor_testkit::Assembler;

use crate::PLAY;

/// The global that holds a built-in's result.
pub(crate) const RESULT: u16 = 1;
pub(crate) const DONE: [u16; 4] = [op::DONE, 0, 0, 0];

pub(crate) struct Code {
    pub(crate) file: Assembler,
    pub(crate) lines: Vec<[u16; 4]>,
}

impl Code {
    pub(crate) fn new() -> Self {
        let mut file = Assembler::new();
        file.field("classname", Type::String, Some(offset_of!(Fields, classname) / 4));
        for global in offset_of!(Globals, main) / 4..size_of::<Globals>() / 4 {
            file.set(global as u16, file.function_count());
        }
        file.function("nothing", 0..0, 0, &[DONE]);
        Self { file, lines: Vec::new() }
    }

    /// A global with a number, which is also the vector that has it thrice.
    pub(crate) fn number(&mut self, number: f32) -> u16 {
        self.file.numbers(&[number; 3])
    }

    pub(crate) fn text(&mut self, text: &str) -> u16 {
        let text = self.file.text(text);
        self.file.words(&[text, 0, 0])
    }

    /// Calls a built-in, and gives a global that keeps its result.
    pub(crate) fn call(&mut self, builtin: i32, arguments: &[u16]) -> u16 {
        let places = arguments.iter().zip((4..).step_by(3));
        self.lines.extend(places.map(|(&from, to)| [op::STORE_V, from, to, 0]));
        let (function, kept) = (self.file.builtin(builtin), self.number(0.0));
        self.lines.push([op::CALL0 + arguments.len() as u16, function, 0, 0]);
        self.lines.push([op::STORE_V, RESULT, kept, 0]);
        kept
    }

    /// Sets the field that is so many bytes into an entity.
    pub(crate) fn set(&mut self, entity: u16, field: usize, value: u16) {
        let (field, address) = (self.file.words(&[field as u32 / 4]), self.number(0.0));
        self.lines.push([op::ADDRESS, entity, field, address]);
        self.lines.push([op::STOREP_F, value, address, 0]);
    }

    /// Repeats what `body` writes, which gets the global that counts down.
    pub(crate) fn repeat(&mut self, times: f32, body: impl FnOnce(&mut Self, u16)) -> &mut Self {
        let [times, count, one] = [times, 0.0, 1.0].map(|number| self.number(number));
        self.lines.push([op::STORE_F, times, count, 0]);
        let start = self.lines.len();
        body(self, count);
        self.lines.push([op::SUB_F, count, one, count]);
        self.lines.push([op::IF, count, start.wrapping_sub(self.lines.len()) as u16, 0]);
        self
    }

    /// Makes the lines so far a function, and gives a global that holds it.
    pub(crate) fn end(&mut self, name: &str) -> u16 {
        let function = self.file.next_function();
        self.lines.push(DONE);
        self.file.function(name, 0..0, 0, &std::mem::take(&mut self.lines));
        function
    }

    /// Makes the lines so far `PutClientInServer`, which also brings the player to life.
    pub(crate) fn end_arrival(&mut self) {
        let (player, health) = (self.player(), self.number(100.0));
        self.file.field("health", Type::Float, Some(offset_of!(Fields, health) / 4));
        self.set(player, offset_of!(Fields, health), health);
        self.end_entry("PutClientInServer", offset_of!(Globals, put_client_in_server));
    }

    /// Makes the lines so far the function that the engine finds so many bytes into the globals.
    pub(crate) fn end_entry(&mut self, name: &str, global: usize) {
        self.file.set((global / 4) as u16, self.file.function_count());
        self.end(name);
    }

    /// A global with the player's entity.
    pub(crate) fn player(&mut self) -> u16 {
        self.file.words(&[1, 0, 0])
    }

    /// Plays the room, with the lines so far as `worldspawn`.
    pub(crate) fn spawn(&mut self) -> Played {
        self.end("worldspawn");
        let trial = Trial::new().scripted().with("strike/progs.dat", self.file.file());
        trial.play(&format!("{PLAY} +cl_nocsqc 1 +map room"))
    }

    /// Plays a demo, with the lines so far as its HUD.
    pub(crate) fn draw(&mut self) -> Played {
        self.end("CSQC_DrawHud");
        crate::show_with("csprogs.dat", self.file.file())
    }
}
