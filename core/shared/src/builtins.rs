//! The built-ins about the console that a game and its HUD both have.

use temblor_console::{Command, Console};
use temblor_quakec::Vm;

/// What they remember from call to call.
pub struct ConsoleBuiltins {
    /// What `argv` reads, once a line has been split.
    words: Option<Command>,
}

impl ConsoleBuiltins {
    /// Before any line has been split.
    pub const NEW: Self = Self { words: None };

    /// Runs a built-in if it is one of these, and says whether it was.
    #[inline(never)]
    pub fn call(&mut self, number: u32, vm: &mut Vm<'_>, console: &mut Console) -> bool {
        let (first, words) = (|| vm.string(vm.argument(0)), self.words.as_ref());
        let text = match number {
            // `argv` and `cvar_string`
            442 => words.map(|words| words.argv(vm.argument(0))),
            448 => console.vars.text_named(first()),
            _ => {
                let result = match number {
                    // `registercvar`, which says whether the variable is new.
                    93 => console.vars.register(first(), vm.string(vm.argument(1))).into(),
                    294 => console.kind_of(first()).into(),
                    // `tokenize`, `tokenize_console` and `argc`
                    441 | 514 => self.words.insert(Command::parse(first())).word_count(),
                    902 => words.map_or(0, Command::word_count),
                    _ => return false,
                };
                vm.set_result(result as f32);
                return true;
            }
        };
        let text = vm.temporary_text(text.unwrap_or_default());
        vm.set_result(text);
        true
    }
}
