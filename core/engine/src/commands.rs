//! The console commands that the engine runs itself, and the order in which others are asked.

use temblor_base::text::Grouped;
use temblor_base::{Name, Printable};
use temblor_client::Host;
use temblor_console::Command;
use temblor_formats::protocol::ClientMessage;

use crate::director::Director;
use crate::game::{self, GameError, Switch};
use crate::input::keys;
use crate::menu::{Page, Question};
use crate::misplaced::Survey;
use crate::own_file::{Fault, plain_text};
use crate::preferences::Preset;
use crate::session::PlayError;
use crate::{VERSION, manual};

type Outcome = Result<(), PlayError>;

struct Entry {
    /// The name, then the arguments, with the optional ones in brackets.
    usage: &'static str,
    help: &'static str,
    run: fn(&mut Director, &mut Host<'_, '_>, &Command) -> Outcome,
}

macro_rules! commands {
    ($($usage:literal $help:literal => $method:ident,)*) => {
        &[$(Entry { usage: $usage, help: $help, run: Director::$method }),*]
    };
}

/// The names of the arguments say how the console completes them. `docs/console.md` is made from the rows.
const COMMANDS: &[Entry] = commands! {
    "map LEVEL" "Starts a new game on a level" => map,
    "startmap LEVEL" "Does as map does, unless something else has been asked for" => start_map,
    "changelevel LEVEL" "Goes on to a level, with all that the player has" => change_level,
    "restart" "Starts this level again" => restart,
    "tower_new [SEED]" "Starts a new game of Tower" => new_tower,
    "save SAVE" "Saves the game in the game's folder" => save,
    "load SAVE" "Goes back to a saved game" => load,
    "record NAME [LEVEL] [TRACK]" "Records a demo, from now or from the start of a level" => record,
    "stop" "Ends the recording" => stop_recording,
    "disconnect" "Ends the level or the demo" => disconnect,
    "stopdemo" "Ends the demo" => stop_demo,
    "playdemo DEMO" "Plays a demo" => play_demo,
    "timedemo DEMO" "Plays a demo as fast as it can be drawn, and times it" => time_demo,
    "benchmark" "Times the game's demos, or else the built-in game, and writes a report" => benchmark,
    "startdemos [DEMO...]" "Names the demos that play while nobody does" => start_demos,
    "demos" "Goes back to those demos" => resume_demos,
    "exec CONFIG" "Runs the commands in a file" => exec,
    "stuffcmds" "Runs the command line's commands" => stuff_commands,
    "cmd COMMAND" "Sends a command to the server" => forward,
    "preset classic|default" "Turns off, or back on, all that the 1996 game lacked" => preset,
    "resetcfg" "Forgets this game's options and bindings" => reset_preferences,
    "game [GAME]" "Changes to another game's folder, or names this one" => change_to_game,
    "screenshot" "Writes a PNG file into the game's folder" => screenshot,
    "toggleconsole" "Opens or closes the console" => toggle_console,
    "togglemenu" "Opens or closes the menu" => toggle_menu,
    "help [TOPIC]" "Explains a command or a variable; alone, outside the console, shows the help pages" => help,
    "cmdlist [PREFIX]" "Lists commands" => list_commands,
    "memory" "Shows how the memory is shared out" => memory,
    "version" "Shows Temblor's version" => version,
    "quit" "Leaves Temblor" => quit,
};

/// The commands that open a page of the menu.
const MENUS: &[(&str, &str, Page)] = &[
    ("launcher", "Opens the list of games", Page::Launcher),
    ("menu_main", "Opens the main menu", Page::Main),
    ("menu_singleplayer", "Opens the single player menu", Page::SinglePlayer),
    ("menu_multiplayer", "Opens the main menu, as there is no network play", Page::Main),
    ("menu_maps", "Opens the list of levels", Page::Levels),
    ("menu_demos", "Opens the list of demos", Page::Demos),
    ("menu_load", "Opens the list of saves", Page::Load),
    ("menu_save", "Opens the slots to save in", Page::Save),
    ("menu_options", "Opens the options", Page::Options),
    ("menu_controls", "Opens the options of the stick and the mouse", Page::Controls),
    ("menu_keys", "Opens the bindings", Page::Buttons),
    ("menu_video", "Opens the options of the picture", Page::Picture),
    ("menu_effects", "Opens the options of the effects", Page::Effects),
    ("menu_help", "Opens the help pages", Page::Help),
    ("menu_quit", "Asks whether to quit", Page::Ask(Question::Quit)),
];

/// How each of the engine's commands is typed, and what it does.
pub(crate) fn manual() -> impl Iterator<Item = (&'static str, &'static str)> {
    let menus = MENUS.iter().map(|&(name, help, _)| (name, help));
    COMMANDS.iter().map(|entry| (entry.usage, entry.help)).chain(menus)
}

impl Director {
    /// Runs a command, whoever's it is.
    pub(crate) fn obey(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        let names_command =
            |entry: &&Entry| entry.usage.split(' ').next().is_some_and(|name| command.is(name));
        if self.session.client.command(command, host.console)
            || host.mixer.command(command, host.console)
            || self.obey_in_tower(host, command)
        {
            return Ok(());
        }
        if let Some(Entry { usage, run, .. }) = COMMANDS.iter().find(names_command) {
            if command.word_count()
                >= usage.split(' ').take_while(|word| !word.starts_with('[')).count()
            {
                return run(self, host, command);
            }
            writeln!(host.console, "Usage: {usage}");
        } else if let Some(&(.., page)) = MENUS.iter().find(|(name, ..)| command.is(name)) {
            self.interface.open_menu(page, host, &self.situation());
        } else if !self.session.server.command(host.assets, host.console, command)?
            && !self.session.client.script_command(command, host)?
        {
            host.console.run(command);
        }
        Ok(())
    }

    /// A file that cannot be read is only a warning, since games name configs that few players have.
    fn exec(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        let (name, console) = (command.word(1), &mut *host.console);
        self.preferences.before_config(name, console);
        let read = host.assets.with_file(name, |assets, text| {
            writeln!(console, "execing {}", Printable(name));
            match plain_text(assets.region.get(text)) {
                Some(text) => console.insert(text),
                None => writeln!(console, "{} {}.", Printable(name), Fault::NotText),
            }
            Ok(())
        });
        match read {
            Err(error) if error.is_missing() => {
                writeln!(console, "couldn't exec {}", Printable(name))
            }
            Err(error) => writeln!(console, "{error}"),
            Ok(()) => {}
        }
        Ok(())
    }

    fn stuff_commands(&mut self, host: &mut Host<'_, '_>, _: &Command) -> Outcome {
        self.preferences.before_command_line(host.console);
        // The second one does nothing, but shows `game` where these end.
        if !self.run.commands.is_empty() {
            host.console.insert(b"stuffcmds");
            host.console.insert(&self.run.commands);
            self.run.commands.clear();
        }
        Ok(())
    }

    fn forward(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        if self.needs_game(host, command) {
            self.session.client.say(ClientMessage::Command(&command.joined_from(1)));
        }
        Ok(())
    }

    fn preset(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        let (name, vars) = (command.word(1), &mut host.console.vars);
        if name.eq_ignore_ascii_case(b"classic") {
            Preset::Classic.apply(vars);
        } else if name.eq_ignore_ascii_case(b"default") {
            Preset::Default.apply(vars);
        } else {
            writeln!(
                host.console,
                "Unknown preset \"{}\". There are classic and default.",
                Printable(name)
            );
        }
        Ok(())
    }

    fn reset_preferences(&mut self, host: &mut Host<'_, '_>, _: &Command) -> Outcome {
        self.preferences.reset(host.console);
        keys::bind_pad(host.console);
        host.console.insert(self.usual_start());
        Ok(())
    }

    /// The commands after this one wait for the new game's configs, as the command line's do. The
    /// rest of the old game's `quake.rc` is dropped.
    fn change_to_game(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        let (name, situation) = (Name::truncated(command.word(1)), self.situation());
        // A mod can give this command, so a folder that is no game's is out of its reach.
        let exists = |host: &mut Host<'_, '_>| {
            let survey = Survey::of(host.assets.platform, name.as_bytes());
            survey.looks_like_a_game() || survey.obstacle(host.assets.platform, name).is_some()
        };
        if name.is_empty() || (name == self.game && !situation.is_launcher) {
            writeln!(host.console, "The game is {}.", self.game);
        } else if game::is_built_in(name) || (game::is_folder_name(command.word(1)) && exists(host))
        {
            self.leave_for(name, host);
        } else {
            self.complain(GameError::NoFolder(name), host);
        }
        Ok(())
    }

    pub(crate) fn leave_for(&mut self, game: Name, host: &mut Host<'_, '_>) {
        while let Some(next) = host.console.take_queued().filter(|next| !next.is("stuffcmds")) {
            self.run.defer(&[next.line()]);
        }
        self.switch = Some(Switch::to(game));
    }

    fn memory(&mut self, host: &mut Host<'_, '_>, _: &Command) -> Outcome {
        let memory = &host.assets.library.memory;
        let [size, taken, free, cached] =
            [memory.size(), memory.taken(), memory.size() - memory.taken(), memory.cached_bytes()]
                .map(Grouped);
        writeln!(host.console, "Of {size} bytes, the game and the level keep {taken}.");
        writeln!(host.console, "{free} are free, and the cache has {cached} of those.");
        Ok(())
    }

    fn screenshot(&mut self, host: &mut Host<'_, '_>, _: &Command) -> Outcome {
        if self.run.draws {
            self.shutter.press(self.game);
        } else {
            writeln!(host.console, "There is no picture with --no-draw.");
        }
        Ok(())
    }

    fn toggle_menu(&mut self, host: &mut Host<'_, '_>, _: &Command) -> Outcome {
        self.interface.toggle_menu(host, &self.situation());
        Ok(())
    }

    fn help(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        let situation = self.situation();
        if command.word_count() > 1 {
            manual::explain(command.word(1), host.console);
        } else if self.interface.shows_console() {
            manual::list(b"", host.console);
        } else {
            self.interface.turn_to_menu(host.console).open_manual(host, &situation);
        }
        Ok(())
    }

    fn list_commands(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        manual::list(command.word(1), host.console);
        Ok(())
    }

    fn toggle_console(&mut self, host: &mut Host<'_, '_>, _: &Command) -> Outcome {
        self.interface.toggle_console(host.console);
        Ok(())
    }

    fn version(&mut self, host: &mut Host<'_, '_>, _: &Command) -> Outcome {
        writeln!(host.console, "Temblor {VERSION}");
        Ok(())
    }

    /// A key can be pressed by accident, so then the player is asked.
    fn quit(&mut self, host: &mut Host<'_, '_>, _: &Command) -> Outcome {
        if self.run.is_unattended
            || self.preferences.is_starting()
            || self.interface.shows_console()
        {
            self.run.quit();
        } else {
            self.interface.open_menu(Page::Ask(Question::Quit), host, &self.situation());
        }
        Ok(())
    }
}
