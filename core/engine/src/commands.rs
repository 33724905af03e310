//! The console commands that the engine runs itself.

use temblor_base::text::Grouped;
use temblor_base::{Name, Printable};
use temblor_client::Host;
use temblor_console::{Command, Row, Source, commands};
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

pub(crate) type Outcome = Result<(), PlayError>;
pub(crate) type Handler = fn(&mut Director, &mut Host<'_, '_>, &Command) -> Outcome;

/// The configs that a game runs by itself, which are the game's whoever runs them.
const START_CONFIGS: [&[u8]; 4] = [b"quake.rc", b"default.cfg", b"config.cfg", b"autoexec.cfg"];

pub(crate) const COMMANDS: &[Row<Handler>] = commands! {
    "map LEVEL" QuakeC "Starts a new game on a level" => Director::map,
    "startmap LEVEL" QuakeC "Does as map does, unless something else has been asked for" => Director::start_map,
    "changelevel LEVEL" QuakeC "Goes on to a level, with all that the player has" => Director::change_level,
    "restart" QuakeC "Starts this level again" => Director::restart,
    "tower_new [SEED]" Config "Starts a new game of Tower" => Director::new_tower_by_source,
    "save SAVE" QuakeC "Saves the game in the game's folder" => Director::save_by_source,
    "load SAVE [start]" QuakeC "Goes back to a saved game, or to the start of its level with its things" => Director::load_by_source,
    "record NAME [LEVEL] [TRACK]" Shortcut "Records a demo, from now or from the start of a level" => Director::record_by_source,
    "stop" Shortcut "Ends the recording" => Director::stop_recording,
    "disconnect" QuakeC "Ends the level or the demo" => Director::disconnect,
    "stopdemo" QuakeC "Ends the demo" => Director::stop_demo,
    "playdemo DEMO" QuakeC "Plays a demo" => Director::play_demo,
    "timedemo DEMO" Config "Plays a demo as fast as it can be drawn, and times it" => Director::time_demo,
    "benchmark" Script "Times the game's demos, or else the built-in game, and writes a report" => Director::benchmark,
    "startdemos [DEMO...]" QuakeC "Names the demos that play while nobody does" => Director::start_demos,
    "demos" QuakeC "Goes back to those demos" => Director::resume_demos,
    "exec CONFIG" QuakeC "Runs the commands in a file" => Director::exec,
    "stuffcmds" Config "Runs the command line's commands" => Director::stuff_commands,
    "cmd COMMAND" QuakeC "Sends a command to the server" => Director::forward,
    "preset classic|default" QuakeC "Turns off, or back on, all that the 1996 game lacked" => Director::preset,
    "resetcfg" Script "Forgets this game's options and bindings" => Director::reset_preferences,
    "game [GAME]" Config "Names this game; the player can change to another game's folder" => Director::change_to_game,
    "screenshot" Shortcut "Writes a PNG file into the game's folder" => Director::screenshot,
    "toggleconsole" QuakeC "Opens or closes the console" => Director::toggle_console,
    "togglemenu" QuakeC "Opens or closes the menu" => Director::toggle_menu,
    "help [TOPIC]" QuakeC "Explains a command or a variable; alone, outside the console, shows the help pages" => Director::help,
    "cmdlist [PREFIX]" QuakeC "Lists commands" => Director::list_commands,
    "memory" QuakeC "Shows how the memory is shared out" => Director::memory,
    "version" QuakeC "Shows Temblor's version" => Director::version,
    "quit" QuakeC "Leaves Temblor" => Director::quit,
};

/// The commands that open a page of the menu.
pub(crate) const MENUS: &[Row<Page>] = commands! {
    "launcher" QuakeC "Opens the list of games" => Page::Launcher,
    "menu_main" QuakeC "Opens the main menu" => Page::Main,
    "menu_singleplayer" QuakeC "Opens the single player menu" => Page::SinglePlayer,
    "menu_multiplayer" QuakeC "Opens the main menu, as there is no network play" => Page::Main,
    "menu_maps" QuakeC "Opens the list of levels" => Page::Levels,
    "menu_demos" QuakeC "Opens the list of demos" => Page::Demos,
    "menu_load" QuakeC "Opens the list of saves" => Page::Load,
    "menu_save" QuakeC "Opens the slots to save in" => Page::Save,
    "menu_options" QuakeC "Opens the options" => Page::Options,
    "menu_controls" QuakeC "Opens the options of the stick and the mouse" => Page::Controls,
    "menu_keys" QuakeC "Opens the bindings" => Page::Buttons,
    "menu_video" QuakeC "Opens the options of the picture" => Page::Picture,
    "menu_effects" QuakeC "Opens the options of the effects" => Page::Effects,
    "menu_help" QuakeC "Opens the help pages" => Page::Help,
    "menu_quit" QuakeC "Asks whether to quit" => Page::Ask(Question::Quit),
};

impl Director {
    /// A file that cannot be read is only a warning, since games name configs that few players have.
    fn exec(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        let (name, console) = (command.word(1), &mut *host.console);
        self.preferences.before_config(name, console);
        let file = name.rsplit(|&byte| byte == b'/').next().unwrap_or(name);
        let is_start = START_CONFIGS.iter().any(|known| file.eq_ignore_ascii_case(known));
        let read = host.assets.with_source(name, |assets, file| {
            let most = if is_start || !file.is_loose() { Source::Config } else { Source::Script };
            assets.with_part(file, 0, file.size(), |assets, text| {
                writeln!(console, "execing {}", Printable(name));
                match plain_text(assets.region.get(text)) {
                    Some(text) => console.insert_by(command.source().min(most), text),
                    None => writeln!(console, "{} {}.", Printable(name), Fault::NotText),
                }
                Ok(())
            })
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
        if !self.run.commands.is_empty() {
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
        let (name, source, vars) = (command.word(1), command.source(), &mut host.console.vars);
        if name.eq_ignore_ascii_case(b"classic") {
            Preset::Classic.apply_by(source, vars);
        } else if name.eq_ignore_ascii_case(b"default") {
            Preset::Default.apply_by(source, vars);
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
        host.console.insert_by(Source::Config, self.usual_start());
        Ok(())
    }

    /// Outside Tower this is a change of game, which is the player's to make.
    fn new_tower_by_source(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        if self.is_tower() || host.console.allows(command, Source::Script) {
            self.new_tower(host, command)?;
        }
        Ok(())
    }

    fn change_to_game(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        let (name, situation) = (Name::truncated(command.word(1)), self.situation());
        let exists = |host: &mut Host<'_, '_>| {
            let survey = Survey::of(host.assets.platform, name.as_bytes());
            survey.looks_like_a_game() || survey.obstacle(host.assets.platform, name).is_some()
        };
        if name.is_empty() || (name == self.game && !situation.is_launcher) {
            writeln!(host.console, "The game is {}.", self.game);
        } else if !command.source().is_players() {
            writeln!(host.console, "{} may not change the game.", command.source());
        } else if game::is_built_in(name) || (game::is_folder_name(command.word(1)) && exists(host))
        {
            self.leave_for(name, b"", host);
        } else {
            self.complain(GameError::NoFolder(name), host);
        }
        Ok(())
    }

    /// The command `first`, and those that the player has typed, run after the new game's configs, as
    /// the command line's do. All that came from the old game's folder are dropped.
    pub(crate) fn leave_for(&mut self, game: Name, first: &[u8], host: &mut Host<'_, '_>) {
        if !self.leave_game(host) {
            // They were meant for the other game's files.
            return host.console.discard_players();
        }
        if !first.is_empty() {
            self.run.defer(&[first]);
        }
        while let Some(next) = host.console.take_queued() {
            let name = Printable(next.name());
            match next.source() {
                Source::Player => self.run.defer(&[next.line()]),
                Source::Script if !next.name().starts_with(b"-") => {
                    writeln!(host.console, "{} may not use \"{name}\" in {game}.", next.source())
                }
                _ => {}
            }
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

    fn screenshot(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        if !self.run.draws {
            writeln!(host.console, "There is no picture with --no-draw.");
        } else if self.is_asked_for(host, command) {
            self.shutter.press(self.game);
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

    /// A key can be pressed by accident, and a game can ask at any time, so then the player is asked.
    fn quit(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        if self.run.is_unattended
            || (self.preferences.is_starting() && command.source() >= Source::Config)
            || (self.interface.shows_console() && command.source().is_players())
        {
            if self.leave_game(host) {
                self.run.quit();
            }
        } else {
            self.interface.open_menu(Page::Ask(Question::Quit), host, &self.situation());
        }
        Ok(())
    }
}
