//! The console commands that open the menus and the console, or change what they set.

use temblor_base::Printable;
use temblor_client::Host;
use temblor_console::{Command, Row, commands};

use crate::menu::{Field, Page, Question};
use crate::preset::Preset;
use crate::{Interface, Situation};

/// What carries out one of the interface's commands, through [`Handler::run`].
#[derive(Clone, Copy)]
pub struct Handler(Kind);

#[derive(Clone, Copy)]
enum Kind {
    Open(Page),
    ToggleConsole,
    ToggleMenu,
    Preset,
}

const fn open(page: Page) -> Handler {
    Handler(Kind::Open(page))
}

/// The interface's commands.
pub const COMMANDS: &[Row<Handler>] = commands! {
    "toggleconsole" QuakeC "Opens or closes the console" => Handler(Kind::ToggleConsole),
    "togglemenu" QuakeC "Opens or closes the menu" => Handler(Kind::ToggleMenu),
    "preset classic|default" QuakeC "Turns off, or back on, all that the 1996 game lacked" => Handler(Kind::Preset),
    "launcher" QuakeC "Opens that page of the menus" => open(Page::Launcher),
    "menu_main" QuakeC "Opens that page of the menus" => open(Page::Main),
    "menu_singleplayer" QuakeC "Opens that page of the menus" => open(Page::SinglePlayer),
    "menu_multiplayer" QuakeC "Opens that page of the menus" => open(Page::Multiplayer),
    "menu_host" QuakeC "Opens that page of the menus" => open(Page::Host),
    "menu_join" Script "Opens that page of the menus" => open(Page::Join),
    "menu_chat" QuakeC "Opens that page of the menus" => open(Page::Chat),
    "messagemode" QuakeC "Asks for a line to say; with 2, to the player's team" => open(Page::Typing(Field::Speech)),
    "messagemode2" QuakeC "Asks for a line to say; with 2, to the player's team" => open(Page::Typing(Field::TeamSpeech)),
    "menu_maps" QuakeC "Opens that page of the menus" => open(Page::Levels),
    "menu_demos" QuakeC "Opens that page of the menus" => open(Page::Demos),
    "menu_load" QuakeC "Opens that page of the menus" => open(Page::Load),
    "menu_save" QuakeC "Opens that page of the menus" => open(Page::Save),
    "menu_options" QuakeC "Opens that page of the menus" => open(Page::Options),
    "menu_controls" QuakeC "Opens that page of the menus" => open(Page::Controls),
    "menu_keys" QuakeC "Opens that page of the menus" => open(Page::Buttons),
    "menu_video" QuakeC "Opens that page of the menus" => open(Page::Picture),
    "menu_effects" QuakeC "Opens that page of the menus" => open(Page::Effects),
    "menu_help" QuakeC "Opens that page of the menus" => open(Page::Help),
    "menu_quit" QuakeC "Opens that page of the menus" => open(Page::Ask(Question::Quit)),
};

impl Handler {
    /// Carries the command out.
    pub fn run(
        self,
        interface: &mut Interface,
        command: &Command,
        host: &mut Host<'_, '_>,
        situation: &Situation<'_>,
    ) {
        match self.0 {
            Kind::Open(page) => interface.open_page(page, host, situation),
            Kind::ToggleConsole => interface.toggle_console(host.console),
            Kind::ToggleMenu => interface.toggle_menu(host, situation),
            Kind::Preset => {
                let (name, source, vars) =
                    (command.word(1), command.source(), &mut host.console.vars);
                if name.eq_ignore_ascii_case(b"classic") {
                    Preset::Classic.apply_by(source, vars);
                } else if name.eq_ignore_ascii_case(b"default") {
                    Preset::Default.apply_by(source, vars);
                } else {
                    let name = Printable(name);
                    writeln!(
                        host.console,
                        "Unknown preset \"{name}\". There are classic and default."
                    );
                }
            }
        }
    }
}
