//! Every crate's table of commands as one list, and the running of a command from its row.

use temblor_client::Host;
use temblor_console::{Command, Row};

use crate::commands::{self, Outcome};
use crate::director::Director;
use crate::menu::Page;

/// What carries a command out.
#[derive(Clone, Copy)]
pub(crate) enum Handler {
    Engine(commands::Handler),
    Menu(Page),
    Console(temblor_console::Handler),
    Client(temblor_client::Handler),
    Sound(temblor_sound::Handler),
    /// The server or Tower, which first have to open their game's memory.
    Game,
}

/// A table's rows by number.
type Table = fn(usize) -> Option<Row<Handler>>;

/// Each table, under its heading in the manual.
pub(crate) const TABLES: [(&str, Table); 8] = [
    ("Games, levels and demos", |at| Some(commands::COMMANDS.get(at)?.map(Handler::Engine))),
    ("Menus", |at| Some(commands::MENUS.get(at)?.map(Handler::Menu))),
    ("Configs", |at| Some(temblor_console::COMMANDS.get(at)?.map(Handler::Console))),
    ("Buttons", |at| Some(temblor_client::BUTTONS.get(at)?.map(Handler::Client))),
    ("The view", |at| Some(temblor_client::COMMANDS.get(at)?.map(Handler::Client))),
    ("Sound", |at| Some(temblor_sound::COMMANDS.get(at)?.map(Handler::Sound))),
    ("In a level", |at| Some(temblor_server::COMMANDS.get(at)?.map(|_| Handler::Game))),
    ("In Tower", |at| Some(temblor_tower::COMMANDS.get(at)?.map(|_| Handler::Game))),
];

/// Every command's row.
pub(crate) fn rows() -> impl Iterator<Item = Row<Handler>> {
    TABLES.iter().flat_map(|(_, table)| (0..).map_while(table))
}

/// The row of the command that a word names.
#[inline(never)]
pub(crate) fn find(name: &[u8]) -> Option<Row<Handler>> {
    rows().find(|row| row.is_named(name))
}

impl Director {
    /// Runs a command, if its source may. A word that has no row is one that the game's HUD has added,
    /// an alias or a variable.
    pub(crate) fn obey(&mut self, host: &mut Host<'_, '_>, command: &Command) -> Outcome {
        let Some(row) = find(command.name()) else {
            if !self.session.client.script_command(command, host)? {
                host.console.run(command);
            }
            return Ok(());
        };
        match row.handler {
            _ if !row.admits(command, host.console) => {}
            Handler::Engine(run) => return run(self, host, command),
            Handler::Menu(page) => self.interface.open_menu(page, host, &self.situation()),
            Handler::Console(run) => run(host.console, command),
            Handler::Client(run) => run(&mut self.session.client, command, host.console),
            Handler::Sound(run) => run(host.mixer, command, host.console),
            Handler::Game if self.obey_in_tower(host, command) => {}
            Handler::Game => _ = self.session.server.command(host.assets, host.console, command)?,
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_has_two_rows() {
        for row in rows() {
            assert_eq!(rows().filter(|it| it.is_named(row.name())).count(), 1, "{}", row.usage);
        }
    }
}
