//! The console's commands for sound.

use temblor_base::{Name, math};
use temblor_console::{Command, Console};

use crate::{Channel, Emitter, Mixer};

impl Mixer {
    /// Runs `play`, `playvol`, `stopsound` or a command for music, and says whether it was one.
    pub fn command(&mut self, command: &Command, console: &mut Console) -> bool {
        if command.is("play") {
            command.words_from(1).for_each(|name| self.play_here(name, 1.0, console));
        } else if command.is("playvol") {
            for word in (1..command.word_count()).step_by(2) {
                self.play_here(command.word(word), command.number(word + 1), console);
            }
        } else if command.is("stopsound") {
            self.stop_all();
        } else {
            return self.music.command(command, console);
        }
        true
    }

    fn play_here(&mut self, name: &[u8], volume: f32, console: &mut Console) {
        let extension: &[u8] = if name.contains(&b'.') { b"" } else { b".wav" };
        let whole = Name::join(&[name, extension]);
        if let Some(sound) = self.register(whole.as_ref().map_or(name, Name::as_bytes), console) {
            let volume = math::round(math::clamp(volume, 0.0, 1.0) * 255.0) as u8;
            let emitter = Emitter { volume, ..Emitter::at(self.listener().origin) };
            self.play(sound, Channel::World, emitter);
        }
    }
}
