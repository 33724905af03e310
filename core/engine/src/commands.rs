//! The console commands that the engine runs itself, and the order in which others are asked.

use temblor_base::Printable;
use temblor_client::{Feed, Host};
use temblor_console::Command;
use temblor_formats::protocol::ClientMessage;
use temblor_server::Arrival;

use crate::VERSION;
use crate::director::Director;
use crate::session::PlayError;

type Outcome = Result<(), PlayError>;

struct Entry {
    /// The name, then the arguments, with the optional ones in brackets.
    usage: &'static str,
    run: fn(&mut Director, &mut Host<'_, '_>, &Command) -> Outcome,
}

macro_rules! commands {
    ($($usage:literal => $method:ident,)*) => { &[$(Entry { usage: $usage, run: Director::$method }),*] };
}

const COMMANDS: &[Entry] = commands! {
    "map LEVEL" => map,
    "startmap LEVEL" => start_map,
    "changelevel LEVEL" => change_level,
    "restart" => restart,
    "disconnect" => disconnect,
    "stopdemo" => stop_demo,
    "playdemo DEMO" => play_demo,
    "timedemo DEMO" => time_demo,
    "startdemos [DEMO...]" => start_demos,
    "demos" => resume_demos,
    "exec FILE" => exec,
    "stuffcmds" => stuff_commands,
    "cmd COMMAND" => forward,
    "preset classic|default" => preset,
    "toggleconsole" => toggle_console,
    "version" => version,
    "quit" => quit,
};

impl Director {
    /// Runs a command, whoever's it is.
    pub(crate) fn obey(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        let names_command =
            |entry: &&Entry| entry.usage.split(' ').next().is_some_and(|name| command.is(name));
        if self.session.client.command(command, host.console)
            || host.mixer.command(command, host.console)
        {
            return Ok(());
        }
        if let Some(Entry { usage, run }) = COMMANDS.iter().find(names_command) {
            if command.word_count()
                >= usage.split(' ').take_while(|word| !word.starts_with('[')).count()
            {
                return run(self, host, command);
            }
            writeln!(host.console, "Usage: {usage}");
        } else if !self.session.server.command(host.assets, host.console, command)? {
            host.console.run(command);
        }
        Ok(())
    }

    fn map(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        let name = command.word(1);
        self.take_over();
        self.session.begin_level(host, name.strip_suffix(b".bsp").unwrap_or(name), Arrival::NewGame)
    }

    /// For a game's `quake.rc`: its first level, unless the command line has chosen something.
    fn start_map(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        if self.has_begun { Ok(()) } else { self.map(host, command) }
    }

    fn change_level(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        if !self.needs_game(host, command) {
            return Ok(());
        }
        match self.session.begin_level(host, command.word(1), Arrival::NextLevel) {
            Err(error) if error.is_missing() => {
                let here = self.session.server.level_name();
                self.interface.announce(
                    host.console,
                    format_args!(
                        "{error} You are back at the start of {here}, with all that you had."
                    ),
                );
                self.session.begin_level(host, here.as_bytes(), Arrival::NextLevel)
            }
            begun => begun,
        }
    }

    fn restart(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        let here = self.session.server.level_name();
        if self.needs_game(host, command) {
            self.session.begin_level(host, here.as_bytes(), Arrival::Again)
        } else {
            Ok(())
        }
    }

    /// Says whether a level is running, and warns if not.
    fn needs_game(&self, host: &mut Host<'_, '_>, command: &Command) -> bool {
        let is_running = self.session.server.is_running();
        if !is_running {
            writeln!(host.console, "\"{}\" needs a game in progress.", Printable(command.name()));
        }
        is_running
    }

    fn disconnect(&mut self, host: &mut Host<'_, '_>, _: &Command) -> Outcome {
        self.take_over();
        self.session.stop(host);
        Ok(())
    }

    fn stop_demo(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        if self.session.demo_feed().is_some() { self.disconnect(host, command) } else { Ok(()) }
    }

    fn play_demo(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        self.take_over();
        self.session.begin_demo(host, command.word(1), Feed::Demo)
    }

    fn time_demo(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        self.take_over();
        self.session
            .begin_demo(host, command.word(1), Feed::Timedemo)
            .inspect(|()| self.run.begin_timedemo())
    }

    fn start_demos(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        self.playlist.set(command.words_from(1));
        if self.session.is_idle() && !self.has_failed {
            self.resume_demos(host, command)
        } else {
            Ok(())
        }
    }

    fn resume_demos(&mut self, host: &mut Host<'_, '_>, _: &Command) -> Outcome {
        self.take_over();
        self.next_demo(host);
        Ok(())
    }

    /// A file that cannot be read is only a warning, since games name configs that few players have.
    fn exec(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        let (name, console) = (command.word(1), &mut *host.console);
        let read = host.assets.with_file(name, |assets, text| {
            writeln!(console, "execing {}", Printable(name));
            console.insert(assets.region.get(text));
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
        host.console.insert(self.run.commands.as_bytes());
        self.run.commands.clear();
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
        let departures = temblor_client::DEPARTURES.into_iter();
        if name.eq_ignore_ascii_case(b"classic") {
            departures.for_each(|var| vars.set(var, b"0"));
        } else if name.eq_ignore_ascii_case(b"default") {
            departures.for_each(|var| vars.reset(var));
        } else {
            writeln!(
                host.console,
                "Unknown preset \"{}\". There are classic and default.",
                Printable(name)
            );
        }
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

    fn quit(&mut self, _: &mut Host<'_, '_>, _: &Command) -> Outcome {
        self.run.quit();
        Ok(())
    }
}
