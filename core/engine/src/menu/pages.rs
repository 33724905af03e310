//! What is on each page.

use super::actions::{ACTIONS, Action};
use super::dials::{self, Dial};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Page {
    Launcher,
    Main,
    /// Tower's main menu.
    Tower,
    SinglePlayer,
    Skill,
    /// In place of that, in a game of matches.
    Match,
    Levels,
    Demos,
    Load,
    Save,
    Options,
    Controls,
    Buttons,
    Picture,
    Effects,
    Help,
    Ask(Question),
    /// Something went wrong.
    Message,
}

/// What is not done without asking.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Question {
    Quit,
    Reset,
    LeaveGame,
    NewGame,
    /// Whether to save on a slot that is in use.
    Replace,
    /// Whether to start the level of a save that no longer fits it.
    StartAfresh,
}

impl Question {
    /// Unless it is the menu's message.
    pub(super) fn text(self) -> Option<&'static str> {
        match self {
            Self::Quit => Some("Quit Temblor?"),
            Self::Reset => Some("Reset this game's options and buttons?"),
            Self::LeaveGame => Some("Leave this game?"),
            Self::NewGame => Some("Start a new game? The last one's saves stay in Load."),
            Self::Replace | Self::StartAfresh => None,
        }
    }
}

/// The kinds of new game.
#[derive(Clone, Copy)]
pub(super) enum NewGame {
    /// Of Quake, on this skill.
    Skill(u8),
    Match,
    Tower,
}

/// What a row does.
#[derive(Clone, Copy)]
pub(super) enum Item {
    Open(Page),
    /// Closes the menu, and runs a command that needs a game in progress.
    InGame(&'static str),
    Run(&'static str),
    /// Loads the newest save.
    Continue,
    Benchmark,
    Start(NewGame),
    /// One of the names on the shelf. In a page's table it stands for all of them.
    Listed(usize),
    Dial(&'static Dial),
    Action(&'static Action),
    Yes,
    Back,
}

/// How a row is drawn.
#[derive(Clone, Copy)]
pub(super) enum Style {
    Small,
    Large,
    /// As one of the rows of a game's picture, or else large.
    Art(&'static str, i16),
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) label: &'static str,
    pub(super) item: Item,
    pub(super) style: Style,
}

const fn small(label: &'static str, item: Item) -> Row {
    Row { label, item, style: Style::Small }
}

const fn large(label: &'static str, item: Item) -> Row {
    Row { label, item, style: Style::Large }
}

const fn art(label: &'static str, picture: &'static str, row: i16, page: Page) -> Row {
    Row { label, item: Item::Open(page), style: Style::Art(picture, row) }
}

const fn dial(label: &'static str, dial: &'static Dial) -> Row {
    small(label, Item::Dial(dial))
}

const CONTINUE: Row = small("Continue", Item::Continue);
const LIST: Row = small("", Item::Listed(0));

const LAUNCHER: &[Row] = &[
    CONTINUE,
    LIST,
    small("Benchmark", Item::Benchmark),
    small("Quit", Item::Open(Page::Ask(Question::Quit))),
];

/// The second row of Quake's picture is for network play.
const MAIN: &[Row] = &[
    CONTINUE,
    art("Single player", "mainmenu", 0, Page::SinglePlayer),
    art("Options", "mainmenu", 2, Page::Options),
    art("Help", "mainmenu", 3, Page::Help),
    art("Quit", "mainmenu", 4, Page::Ask(Question::Quit)),
    small("Other games", Item::Open(Page::Launcher)),
    small("Quick load", Item::InGame("load quick")),
    small("Quick save", Item::InGame("save quick")),
];

const TOWER: &[Row] = &[
    CONTINUE,
    large("Resume", Item::InGame("")),
    large("New game", Item::Start(NewGame::Tower)),
    large("Load", Item::Open(Page::Load)),
    large("Save", Item::Open(Page::Save)),
    large("Options", Item::Open(Page::Options)),
    small("Help", Item::Open(Page::Help)),
    small("Other games", Item::Open(Page::Launcher)),
    small("Quit", Item::Open(Page::Ask(Question::Quit))),
];

const SINGLE_PLAYER: &[Row] = &[
    art("New game", "sp_menu", 0, Page::Skill),
    art("Load", "sp_menu", 1, Page::Load),
    art("Save", "sp_menu", 2, Page::Save),
    small("Choose a level", Item::Open(Page::Levels)),
    small("Watch a demo", Item::Open(Page::Demos)),
];

const SKILL: &[Row] = &[
    large("Easy", Item::Start(NewGame::Skill(0))),
    large("Normal", Item::Start(NewGame::Skill(1))),
    large("Hard", Item::Start(NewGame::Skill(2))),
    large("Nightmare", Item::Start(NewGame::Skill(3))),
];

const MATCH: &[Row] = &[
    small("Start", Item::Start(NewGame::Match)),
    small("Map", Item::Open(Page::Levels)),
    dial("Team", &dials::TEAM),
    dial("Play or watch", &dials::SPECTATE),
    dial("Bots", &dials::BOTS),
    dial("Their skill", &dials::BOT_SKILL),
    dial("Rounds to win", &dials::ROUNDS),
    dial("Aim assistance", &dials::AIM_ASSIST),
];

const OPTIONS: &[Row] = &[
    small("Controls...", Item::Open(Page::Controls)),
    small("Buttons...", Item::Open(Page::Buttons)),
    small("Picture...", Item::Open(Page::Picture)),
    small("Effects...", Item::Open(Page::Effects)),
    dial("Sound volume", &dials::SOUND_VOLUME),
    dial("Music volume", &dials::MUSIC_VOLUME),
    dial("CPU clock", &dials::CLOCK),
    dial("Power saving", &dials::POWER_SAVING),
    dial("Loading cache", &dials::COOKED_FILES),
    dial("Preset", &dials::PRESET),
    small("Console", Item::Run("toggleconsole")),
    small("Reset everything", Item::Open(Page::Ask(Question::Reset))),
];

const CONTROLS: &[Row] = &[
    dial("Stick", &dials::STICK),
    dial("Turning speed", &dials::TURN_SPEED),
    dial("Tilting speed", &dials::TILT_SPEED),
    dial("Dead zone", &dials::DEAD_ZONE),
    dial("Response curve", &dials::CURVE),
    dial("Invert look", &dials::INVERT),
    dial("Mouse speed", &dials::MOUSE_SPEED),
    dial("Always run", &dials::ALWAYS_RUN),
    dial("Auto-aim", &dials::AUTO_AIM),
    dial("Weapon wheel", &dials::WEAPON_WHEEL),
];

const PICTURE: &[Row] = &[
    dial("Brightness", &dials::BRIGHTNESS),
    dial("Field of view", &dials::FIELD_OF_VIEW),
    dial("Crosshair", &dials::CROSSHAIR),
    dial("HUD size", &dials::HUD_SIZE),
    dial("HUD shows", &dials::HUD_PARTS),
    dial("Software renderer", &dials::SOFTWARE),
    dial("Filtering", &dials::FILTERING),
    dial("Frame counter", &dials::FRAME_COUNTER),
];

const EFFECTS: &[Row] = &[
    dial("Decals", &dials::DECALS),
    dial("Shadows", &dials::SHADOWS),
    dial("Particles", &dials::PARTICLES),
    dial("Smooth poses", &dials::SMOOTH_POSES),
    dial("Smooth steps", &dials::SMOOTH_STEPS),
    dial("Teleport warp", &dials::TELEPORT_WARP),
    dial("Underwater warp", &dials::WATER_WARP),
    dial("Moving sounds", &dials::MOVING_SOUNDS),
    dial("Muffled sounds", &dials::MUFFLING),
    dial("Coloured light", &dials::COLOURED_LIGHT),
    dial("Fog", &dials::FOG),
    dial("Sky boxes", &dials::SKY_BOXES),
    dial("Clear water", &dials::CLEAR_WATER),
    dial("Glass", &dials::GLASS),
];

const BUTTONS: &[Row] = &{
    let (mut rows, mut index) = ([LIST; ACTIONS.len()], 0);
    while index < rows.len() {
        rows[index] = small(ACTIONS[index].label, Item::Action(&ACTIONS[index]));
        index += 1;
    }
    rows
};

impl Page {
    pub(super) fn rows(self) -> &'static [Row] {
        match self {
            Self::Launcher => LAUNCHER,
            Self::Main => MAIN,
            Self::Tower => TOWER,
            Self::SinglePlayer => SINGLE_PLAYER,
            Self::Skill => SKILL,
            Self::Match => MATCH,
            Self::Levels | Self::Demos | Self::Load | Self::Save => &[LIST],
            Self::Options => OPTIONS,
            Self::Controls => CONTROLS,
            Self::Buttons => BUTTONS,
            Self::Picture => PICTURE,
            Self::Effects => EFFECTS,
            Self::Help => &[],
            Self::Ask(_) => const { &[small("Yes", Item::Yes), small("No", Item::Back)] },
            Self::Message => const { &[small("OK", Item::Back)] },
        }
    }

    /// The picture at its head, where Quake has one, and the words that stand in for that.
    pub(super) fn title(self) -> (Option<&'static str>, &'static str) {
        match self {
            Self::Launcher => (None, "Temblor"),
            Self::Main => (Some("ttl_main"), "Main menu"),
            Self::Tower => (None, "Tower"),
            Self::SinglePlayer => (Some("ttl_sgl"), "Single player"),
            Self::Skill => (Some("ttl_sgl"), "Skill"),
            Self::Match => (None, "Match"),
            Self::Levels => (None, "Levels"),
            Self::Demos => (None, "Demos"),
            Self::Load => (Some("p_load"), "Load"),
            Self::Save => (Some("p_save"), "Save"),
            Self::Options => (Some("p_option"), "Options"),
            Self::Controls => (Some("p_option"), "Controls"),
            Self::Buttons => (Some("ttl_cstm"), "Buttons"),
            Self::Picture => (Some("p_option"), "Picture"),
            Self::Effects => (Some("p_option"), "Effects"),
            Self::Help | Self::Ask(_) | Self::Message => (None, ""),
        }
    }
}
