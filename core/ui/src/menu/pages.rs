//! What is on each page. The main menu, and the two that lead to a new game, come from the manifest.

use temblor_console::Source;
use temblor_games::manifest::{self, Action, Effect, PageName, Style};

use super::options::{self, Choices, Kind, MenuOption};
use super::{Field, multiplayer};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Page {
    Launcher,
    Main,
    SinglePlayer,
    NewGame,
    Multiplayer,
    Host,
    /// The games that can be hosted.
    HostedGames,
    Join,
    Chat,
    Typing(Field),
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
    /// What the stick is for, before a first game.
    Stick,
}

impl Question {
    /// Its words, unless those are the menu's message.
    pub(super) fn text(self) -> Option<&'static str> {
        match self {
            Self::Quit => Some("Quit Temblor?"),
            Self::Reset => Some("Reset this game's options and buttons?"),
            Self::LeaveGame => Some("Leave this game?"),
            Self::NewGame => Some("Start a new game? The last one's saves stay in Load."),
            Self::Stick => Some(
                "Is the stick to look or to move? The four face buttons do the other. \
                 You can change this in Options, Controls.",
            ),
            Self::Replace | Self::StartAfresh => None,
        }
    }
}

/// What a row does.
#[derive(Clone, Copy)]
pub(super) enum Item<'m> {
    Open(Page),
    /// Closes the menu, and runs commands that need a game in progress, with their maker's rights.
    InGame(&'m str, Source),
    Run(&'static str),
    /// Leaves a shared game.
    Leave,
    /// Loads the newest save.
    Continue,
    Benchmark,
    /// Starts a new game, on a skill if one is given.
    Begin(Option<u8>),
    /// Starts a new game with commands, with their maker's rights.
    Play(&'m str, Source),
    /// Makes the stick move, or else look, and starts the game that is waiting.
    Layout(bool),
    /// Starts a new game that others can join.
    Host,
    /// Joins one of the games nearby, or one of the recent hosts. In a page's table each stands for all.
    Nearby(usize),
    Recent(usize),
    /// Says the row's label, with a command.
    Say(&'static str),
    /// Asks for a line, and shows what it is now.
    Type(Field),
    /// Opens the list of levels, and shows the one that a variable holds, or else the menu's own.
    Level(&'m str),
    /// One of the names in the [`FileList`](super::FileList). In a page's table it stands for all of them.
    Listed(usize),
    Option(MenuOption<'m>),
    Action(Action<'m>),
    Yes,
    Back,
}

#[derive(Clone, Copy)]
pub(super) struct Row<'m> {
    pub(super) label: &'m str,
    pub(super) item: Item<'m>,
    pub(super) style: Style<'m>,
}

impl<'m> From<manifest::Row<'m>> for Row<'m> {
    fn from(manifest::Row { label, effect, style, maker }: manifest::Row<'m>) -> Self {
        let item = match effect {
            Effect::Open(page) => Item::Open(page.into()),
            Effect::Continue => Item::Continue,
            Effect::InGame(commands) => Item::InGame(commands, maker),
            Effect::Begin => Item::Begin(None),
            Effect::Play(commands) => Item::Play(commands, maker),
            Effect::Skill(skill) => Item::Begin(Some(skill)),
            Effect::Level(variable) => Item::Level(variable),
            Effect::Slider(variable, help, range) => {
                Item::Option(options::slider(variable, range, help))
            }
            Effect::Choice(variable, help, labels) => Item::Option(MenuOption {
                help,
                kind: Kind::Choice(variable, Choices::Numbered(labels)),
            }),
        };
        Self { label, item, style }
    }
}

impl From<PageName> for Page {
    fn from(name: PageName) -> Self {
        match name {
            PageName::Main => Self::Main,
            PageName::SinglePlayer => Self::SinglePlayer,
            PageName::NewGame => Self::NewGame,
            PageName::Multiplayer => Self::Multiplayer,
            PageName::Levels => Self::Levels,
            PageName::Demos => Self::Demos,
            PageName::Load => Self::Load,
            PageName::Save => Self::Save,
            PageName::Options => Self::Options,
            PageName::Help => Self::Help,
            PageName::Launcher => Self::Launcher,
            PageName::Quit => Self::Ask(Question::Quit),
        }
    }
}

pub(super) const fn small<'m>(label: &'m str, item: Item<'m>) -> Row<'m> {
    Row { label, item, style: Style::Small }
}

pub(super) const fn option<'m>(label: &'m str, option: MenuOption<'m>) -> Row<'m> {
    small(label, Item::Option(option))
}

const LIST: Row<'_> = small("", Item::Listed(0));
const QUIT: Row<'_> = small("Quit", Item::Open(Page::Ask(Question::Quit)));

const LAUNCHER: &[Row<'_>] = &[
    small("Continue", Item::Continue),
    LIST,
    small("Multiplayer", Item::Open(Page::Multiplayer)),
    small("Benchmark", Item::Benchmark),
    QUIT,
];

/// The rows that every main menu has, whatever its manifest says, so that no game can hold the player.
const ESSENTIALS: &[Row<'_>] = &[
    small("Options", Item::Open(Page::Options)),
    small("Other games", Item::Open(Page::Launcher)),
    QUIT,
];

const OPTIONS: &[Row<'_>] = &[
    small("Controls...", Item::Open(Page::Controls)),
    small("Buttons...", Item::Open(Page::Buttons)),
    small("Picture...", Item::Open(Page::Picture)),
    small("Effects...", Item::Open(Page::Effects)),
    option("Sound volume", options::SOUND_VOLUME),
    option("Music volume", options::MUSIC_VOLUME),
    option("CPU clock", options::CLOCK),
    option("Power saving", options::POWER_SAVING),
    option("Loading cache", options::COOKED_FILES),
    option("Preset", options::PRESET),
    small("Console", Item::Run("toggleconsole")),
    small("Reset everything", Item::Open(Page::Ask(Question::Reset))),
];

const CONTROLS: &[Row<'_>] = &[
    option("Stick", options::STICK),
    option("Turning speed", options::TURN_SPEED),
    option("Tilting speed", options::TILT_SPEED),
    option("Dead zone", options::DEAD_ZONE),
    option("Response curve", options::CURVE),
    option("Invert look", options::INVERT),
    option("Mouse speed", options::MOUSE_SPEED),
    option("Always run", options::ALWAYS_RUN),
    option("Auto-aim", options::AUTO_AIM),
    option("Weapon wheel", options::WEAPON_WHEEL),
];

const PICTURE: &[Row<'_>] = &[
    option("Brightness", options::BRIGHTNESS),
    option("Field of view", options::FIELD_OF_VIEW),
    option("Crosshair", options::CROSSHAIR),
    option("HUD size", options::HUD_SIZE),
    option("HUD shows", options::HUD_PARTS),
    option("PSP view", options::PSP_VIEW),
    option("Smooth edges", options::MULTISAMPLING),
    option("Anisotropy", options::ANISOTROPY),
    option("Software renderer", options::SOFTWARE),
    option("Filtering", options::FILTERING),
    option("Frame counter", options::FRAME_COUNTER),
];

const EFFECTS: &[Row<'_>] = &[
    option("Decals", options::DECALS),
    option("Shadows", options::SHADOWS),
    option("Particles", options::PARTICLES),
    option("Smooth poses", options::SMOOTH_POSES),
    option("Smooth steps", options::SMOOTH_STEPS),
    option("Teleport warp", options::TELEPORT_WARP),
    option("Underwater warp", options::WATER_WARP),
    option("Moving sounds", options::MOVING_SOUNDS),
    option("Muffled sounds", options::MUFFLING),
    option("Coloured light", options::COLOURED_LIGHT),
    option("Fog", options::FOG),
    option("Sky boxes", options::SKY_BOXES),
    option("Clear water", options::CLEAR_WATER),
    option("Glass", options::GLASS),
];

/// The name of each variable that an option of the engine's own sets by name.
pub fn option_variables() -> impl Iterator<Item = &'static str> {
    [OPTIONS, CONTROLS, PICTURE, EFFECTS, multiplayer::HOST, multiplayer::QUAKES_RULES]
        .into_iter()
        .flatten()
        .filter_map(|row| match row.item {
            Item::Option(MenuOption { kind: Kind::Slider(slider), .. }) => Some(slider.variable),
            Item::Option(MenuOption { kind: Kind::Choice(variable, _), .. }) => Some(variable),
            _ => None,
        })
}

impl Page {
    /// What the manifest calls it, if that is where its rows are.
    pub(super) fn in_manifest(self) -> Option<PageName> {
        match self {
            Self::Main => Some(PageName::Main),
            Self::SinglePlayer => Some(PageName::SinglePlayer),
            Self::NewGame => Some(PageName::NewGame),
            _ => None,
        }
    }

    /// The engine's own rows, which come after any of the manifest's.
    pub(super) fn rows(self) -> &'static [Row<'static>] {
        match self {
            Self::Launcher => LAUNCHER,
            Self::Main => ESSENTIALS,
            Self::Levels | Self::Demos | Self::Load | Self::Save | Self::HostedGames => &[LIST],
            Self::Multiplayer => multiplayer::MULTIPLAYER,
            Self::Host => multiplayer::HOST,
            Self::Join => multiplayer::JOIN,
            Self::Chat => multiplayer::CHAT,
            Self::Options => OPTIONS,
            Self::Controls => CONTROLS,
            Self::Picture => PICTURE,
            Self::Effects => EFFECTS,
            Self::SinglePlayer | Self::NewGame | Self::Buttons | Self::Help | Self::Typing(_) => {
                &[]
            }
            Self::Ask(Question::Stick) => {
                const { &[small("Look", Item::Layout(false)), small("Move", Item::Layout(true))] }
            }
            Self::Ask(_) => const { &[small("Yes", Item::Yes), small("No", Item::Back)] },
            Self::Message => const { &[small("OK", Item::Back)] },
        }
    }

    /// The picture at its head, where Quake has one, and the words that stand in for that.
    pub(super) fn title(self) -> (Option<&'static str>, &'static str) {
        match self {
            Self::Launcher => (None, "Temblor"),
            Self::Multiplayer => (Some("p_multi"), "Multiplayer"),
            Self::Host | Self::HostedGames => (None, "Host a game"),
            Self::Join => (None, "Join a game"),
            Self::Chat => (None, "Chat"),
            Self::Levels => (None, "Levels"),
            Self::Demos => (None, "Demos"),
            Self::Load => (Some("p_load"), "Load"),
            Self::Save => (Some("p_save"), "Save"),
            Self::Options => (Some("p_option"), "Options"),
            Self::Controls => (Some("p_option"), "Controls"),
            Self::Buttons => (Some("ttl_cstm"), "Buttons"),
            Self::Picture => (Some("p_option"), "Picture"),
            Self::Effects => (Some("p_option"), "Effects"),
            _ => (None, ""),
        }
    }
}
