//! The console's commands for sound.

use temblor_base::{Name, math};
use temblor_console::{Command, Console, Row, commands};
use temblor_resources::Assets;

use crate::{Channel, Emitter, Mixer};

/// Carries out one of the mixer's commands.
pub type Handler = fn(&mut Mixer, &Command, &mut Assets<'_>, &mut Console);

/// The commands for sounds and music.
pub const COMMANDS: &[Row<Handler>] = commands! {
    "play SOUND" Remote "Plays a file of the sound folder" => Mixer::play_named,
    "playvol SOUND VOLUME" Remote "Plays one at a volume from 0 to 1" => Mixer::play_at_volumes,
    "stopsound" Remote "Stops every sound" => |mixer, _, _, _| mixer.stop_all(),
    "music NAME" Remote "Plays a track of the music folder"
        => |mixer, command, _, _| mixer.music.play_named(command.word(1)),
    "music_stop" Remote "Stops the music" => |mixer, _, _, _| mixer.music.stop(),
    "music_pause" Remote "Pauses the music" => |mixer, _, _, _| mixer.music.set_paused(true),
    "music_resume" Remote "Lets paused music go on" => |mixer, _, _, _| mixer.music.set_paused(false),
    "music_loop [0|1|toggle]" QuakeC "Sets or shows whether music starts again at its end" => Mixer::loop_music,
    "cd play|loop|stop|pause|resume [TRACK]" Remote
        "Plays a numbered track once or in a loop, or stops, pauses or resumes it" => Mixer::cd,
};

impl Mixer {
    fn play_named(&mut self, command: &Command, assets: &mut Assets<'_>, console: &mut Console) {
        command.words_from(1).for_each(|name| self.play_here(name, 1.0, assets, console));
    }

    fn play_at_volumes(
        &mut self,
        command: &Command,
        assets: &mut Assets<'_>,
        console: &mut Console,
    ) {
        for word in (1..command.word_count()).step_by(2) {
            self.play_here(command.word(word), command.number(word + 1), assets, console);
        }
    }

    fn loop_music(&mut self, command: &Command, _: &mut Assets<'_>, console: &mut Console) {
        let (says, music) = (|word| says(command, word), &mut self.music);
        let is_on = says("1") || says("on") || (says("toggle") && !music.loops());
        if is_on || says("0") || says("off") || says("toggle") {
            music.set_looping(is_on);
        }
        writeln!(console, "Music {}.", if music.loops() { "loops" } else { "plays once" });
    }

    fn cd(&mut self, command: &Command, _: &mut Assets<'_>, console: &mut Console) {
        let says = |word| says(command, word);
        if says("stop") {
            self.music.stop();
        } else if says("pause") || says("resume") {
            self.music.set_paused(says("pause"));
        } else if (says("play") || says("loop")) && command.word_count() > 2 {
            self.music.play_number(command.number(2) as u8, says("loop"));
        } else {
            writeln!(console, "Usage: cd play|loop|stop|pause|resume [TRACK]");
        }
    }

    fn play_here(
        &mut self,
        name: &[u8],
        volume: f32,
        assets: &mut Assets<'_>,
        console: &mut Console,
    ) {
        let extension: &[u8] = if name.contains(&b'.') { b"" } else { b".wav" };
        let whole = Name::join(&[name, extension]);
        if let Some(sound) =
            self.register(whole.as_ref().map_or(name, Name::as_bytes), assets, console)
        {
            let volume = math::round(math::clamp(volume, 0.0, 1.0) * 255.0) as u8;
            let emitter = Emitter { volume, ..Emitter::at(self.listener().origin) };
            self.play(sound, Channel::World, emitter);
        }
    }
}

/// Whether a command's first argument is a word, in any case.
fn says(command: &Command, word: &str) -> bool {
    command.word(1).eq_ignore_ascii_case(word.as_bytes())
}
