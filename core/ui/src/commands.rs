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
    "launcher" QuakeC "Opens the list of games" => open(Page::Launcher),
    "menu_main" QuakeC "Opens the main menu" => open(Page::Main),
    "menu_singleplayer" QuakeC "Opens the single player menu" => open(Page::SinglePlayer),
    "menu_multiplayer" QuakeC "Opens the multiplayer menu" => open(Page::Multiplayer),
    "menu_host" QuakeC "Opens the page that hosts a game" => open(Page::Host),
    "menu_join" Script "Opens the list of games nearby, and looks for them" => open(Page::Join),
    "menu_chat" QuakeC "Opens the phrases to say" => open(Page::Chat),
    "messagemode" QuakeC "Asks for a line to say" => open(Page::Typing(Field::Speech)),
    "messagemode2" QuakeC "Asks for a line to say to the player's team" => open(Page::Typing(Field::TeamSpeech)),
    "menu_maps" QuakeC "Opens the list of levels" => open(Page::Levels),
    "menu_demos" QuakeC "Opens the list of demos" => open(Page::Demos),
    "menu_load" QuakeC "Opens the list of saves" => open(Page::Load),
    "menu_save" QuakeC "Opens the slots to save in" => open(Page::Save),
    "menu_options" QuakeC "Opens the options" => open(Page::Options),
    "menu_controls" QuakeC "Opens the options of the stick and the mouse" => open(Page::Controls),
    "menu_keys" QuakeC "Opens the bindings" => open(Page::Buttons),
    "menu_video" QuakeC "Opens the options of the picture" => open(Page::Picture),
    "menu_effects" QuakeC "Opens the options of the effects" => open(Page::Effects),
    "menu_help" QuakeC "Opens the help pages" => open(Page::Help),
    "menu_quit" QuakeC "Asks whether to quit" => open(Page::Ask(Question::Quit)),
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
